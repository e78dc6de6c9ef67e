#include "cli/grow/plan_text.h"

#include "cli/grow/grow_checks.h"
#include "cli/grow/saved_copy.h"
#include "policies/model/fault.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {

void PrintPlan(const GrowClient& client, const Json& live, const GrowPlan& plan) {
  const GrowRequest& request = client.request();
  client.Say(Concat("Plan for StatefulSet ", request.ns, "/", request.name, ":"));
  if (plan.has_leftovers)
    client.Say(Concat("  Clean up after an earlier run: release its PVCs, and discard ConfigMap ", CopyName(request)));
  for (const Json* claim : plan.small_claims)
    client.Say(Concat("  Raise PVC ", NameOf(*claim), ": ", Show(RequestOf(*claim)), " -> ", request.size));
  if (plan.awaits_resize) client.Say(Concat("  Wait until every PV has ", request.size));
  if (plan.recreates) {
    client.Say(Concat("  Save it in ConfigMap ", CopyName(request), ", and hold its PVCs against garbage collection"));
    client.Say(Concat("  Make it again around its running pods, with ", request.size, " in the template ",
                      NameOf(TemplatesOf(live)[ChooseTemplate(live, request)])));
  }
  client.Say("No pod restarts. A PV that has grown cannot shrink again.");
}

void PrintRecoveryPlan(const GrowClient& client, const CheckedCopy& copy) {
  const Json& spec = At(copy.statefulset, "spec");
  client.Say(Concat("An earlier run was cut off. Plan: create ", KindAndName(copy.statefulset),
                    " from the copy in ConfigMap ", CopyName(client.request()), ", with"));
  for (const auto& [key, value] : Members(spec)) {
    if (key != "template" && key != "volumeClaimTemplates") client.Say(Concat("  ", key, ": ", Dump(value)));
  }
  for (const Json& container : Items(At(spec, "template", "spec", "containers")))
    client.Say(Concat("  container ", Text(At(container, "name")), ": ", Text(At(container, "image"))));
  for (const Json& claim_template : TemplatesOf(copy.statefulset))
    client.Say(Concat("  volumeClaimTemplate ", NameOf(claim_template), ": ", Show(RequestOf(claim_template))));
  for (const auto& [key, value] : Members(At(copy.statefulset, "metadata", "labels")))
    client.Say(Concat("  label ", key, ": ", Text(value)));
  // The value of an annotation may hold a whole manifest, with its passwords.
  for (const auto& [key, value] : Members(At(copy.statefulset, "metadata", "annotations")))
    client.Say(Concat("  annotation ", key));
  client.Say(copy.is_sealed
                 ? "The copy is the one that grow recorded on the PVCs, and it matches the orphaned pods."
                 : "Its replicas and templates match the orphaned pods and PVCs. Nothing vouches for the rest, so read "
                   "it. Its owners, finalizers and stateguard.dev/ keys other than protect are left out.");
}

}  // namespace stateguard
