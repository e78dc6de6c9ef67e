#include "cli/migrate/statefulset/recovery.h"

#include "cli/migrate/statefulset/claim_holds.h"
#include "cli/migrate/statefulset/copy_checks.h"
#include "cli/migrate/statefulset/replacement.h"
#include "cli/migrate/statefulset/saved_copy.h"
#include "policies/model/fault.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::vector<std::string> DescribeCopy(const Json& statefulset) {
  const Json& spec = At(statefulset, "spec");
  std::vector<std::string> lines;
  for (const auto& [key, value] : Members(spec)) {
    if (key != "template" && key != "volumeClaimTemplates") lines.push_back(Concat(key, ": ", Dump(value)));
  }
  for (const Json& container : Items(At(spec, "template", "spec", "containers")))
    lines.push_back(Concat("container ", Text(At(container, "name")), ": ", Text(At(container, "image"))));
  for (const Json& claim_template : TemplatesOf(statefulset))
    lines.push_back(Concat("volumeClaimTemplate ", NameOf(claim_template), ": ", Show(RequestOf(claim_template))));
  for (const auto& [key, value] : Members(At(statefulset, "metadata", "labels")))
    lines.push_back(Concat("label ", key, ": ", Text(value)));
  // The value of an annotation may hold a whole manifest, with its passwords.
  for (const auto& [key, value] : Members(At(statefulset, "metadata", "annotations")))
    lines.push_back(Concat("annotation ", key));
  return lines;
}

}  // namespace

Leftovers FindLeftovers(const PlanClient& client) {
  Leftovers left{client.Get(ConfigMapType(), CopyName(client.target()))};
  if (left.config_map.is_null()) return left;
  if (const Json live = client.StatefulSet(); IsTerminating(live)) AwaitDeletion(client, live);
  left.is_gone = client.StatefulSet().is_null();
  return left;
}

Plan PlanOfRecovery(const PlanClient& client, const Json& config_map) {
  const CheckedCopy copy = CheckCopy(client, CopyIn(config_map));
  const auto create = [&client, copy] {
    if (!copy.is_sealed) SaveCopy(client, copy.statefulset);
    HoldClaims(client, copy.statefulset);
    CreateFromCopy(client, copy.statefulset, true);
  };
  return {Concat("An earlier run was cut off. Plan: create ", KindAndName(copy.statefulset),
                 " from the copy in ConfigMap ", CopyName(client.target()), ", with"),
          {{DescribeCopy(copy.statefulset), create}},
          {copy.is_sealed
               ? "The copy is the one that grow recorded on the PVCs, and it matches the orphaned pods."
               : "Its replicas and templates match the orphaned pods and PVCs. Nothing vouches for the rest, so read "
                 "it. Its owners, finalizers and stateguard.dev/ keys other than protect are left out."}};
}

}  // namespace stateguard
