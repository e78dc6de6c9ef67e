#include "cli/grow/grow.h"

#include "cli/grow/claim_holds.h"
#include "cli/grow/grow_checks.h"
#include "cli/grow/plan_text.h"
#include "cli/grow/recreate.h"
#include "cli/grow/resize.h"
#include "cli/grow/saved_copy.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

Json ExistingStatefulSet(const GrowClient& client) {
  Json live = client.StatefulSet();
  if (live.is_null() || IsTerminating(live))
    throw InputError(Concat("there is no StatefulSet ", client.request().ns, "/", client.request().name));
  return live;
}

bool HasSmallTemplate(const Json& statefulset, const GrowRequest& request) {
  return IsSmall(TemplatesOf(statefulset)[ChooseTemplate(statefulset, request)], request);
}

// The copy is deleted last, so that a run which is interrupted here finds it again.
void CleanUp(const GrowClient& client, const Json& copy) {
  RestoreFieldOwners(client, copy);
  ReleaseClaims(client);
  DeleteCopy(client);
}

void CreateAndCleanUp(const GrowClient& client, const Json& copy) {
  CreateStatefulSet(client, copy);
  CheckNoReplicaIsLost(client, ExistingStatefulSet(client), HeldClaims(client));
  CleanUp(client, copy);
}

// Finishes a run that was interrupted while the StatefulSet was gone. Returns whether the user agreed.
bool Recover(const GrowClient& client, const Json& config_map, const std::function<bool()>& agrees) {
  const CheckedCopy copy = CheckCopy(client, CopyIn(config_map));
  PrintRecoveryPlan(client, copy);
  if (!agrees()) return false;
  if (!copy.is_sealed) SaveCopy(client, copy.statefulset);
  HoldClaims(client, copy.statefulset);
  CreateAndCleanUp(client, copy.statefulset);
  return true;
}

// Admission may refuse any step, so the steps are tried as dry runs before the first real write.
void CheckPlan(const GrowClient& client, const Json& live, const GrowPlan& plan, const StorageFacts& facts) {
  if (plan.small_claims.empty() && !plan.recreates) return;
  CheckStatefulSet(live, facts);
  if (plan.recreates) CheckFinalizers(live);
  LiveReader reader(client.cluster(), Clock::now() + std::chrono::minutes(1), std::chrono::minutes(1));
  CheckClassesAndQuota(reader, client.request(), plan.small_claims);
  for (const Json* claim : plan.small_claims) DryRunResize(client, *claim);
  if (plan.recreates) DryRunRecreate(client, live);
}

// `config_map` is what an earlier run has left, or null. Nothing is created from it. Returns whether the user agreed.
bool GrowExisting(const GrowClient& client, const Json& config_map, const StorageFacts& facts,
                  const std::function<bool()>& agrees) {
  const GrowRequest& request = client.request();
  const Json live = ExistingStatefulSet(client);
  const std::vector<Json> held = HeldClaims(client);
  if (!config_map.is_null()) CheckNoReplicaIsLost(client, live, held);
  GrowPlan plan{.has_leftovers = !config_map.is_null() || !held.empty(), .recreates = HasSmallTemplate(live, request)};
  const std::vector<Json> claims = ClaimsToGrow(client, live);
  for (const Json& claim : claims) {
    if (IsSmall(claim, request)) plan.small_claims.push_back(&claim);
    if (!HasGrown(claim, request)) plan.awaits_resize = true;
  }
  if (!plan.has_leftovers && !plan.awaits_resize && !plan.recreates) {
    client.Say(Concat(KindAndName(live), " and its PVCs have ", request.size, "."));
    return true;
  }
  CheckPlan(client, live, plan, facts);
  PrintPlan(client, live, plan);
  if (!agrees()) return false;

  if (plan.has_leftovers) CleanUp(client, CopyIn(config_map));
  ResizeClaims(client, live);
  if (plan.recreates) {
    const Json copy = OrphanStatefulSet(client, UidOf(live), facts);
    AwaitDeletion(client, UidOf(live));
    CreateAndCleanUp(client, copy);
    // Until the delete, a scale-up may still have made PVCs from the old template.
    if (std::ranges::any_of(ClaimsToGrow(client, copy), [&](const Json& claim) { return !HasGrown(claim, request); }))
      ResizeClaims(client, copy);
  }
  if (HasSmallTemplate(ExistingStatefulSet(client), request))
    throw std::runtime_error(
        "somebody else has put the old size back into the StatefulSet; suspend the deployer, and run this again");
  client.Say(Concat("Done. Now write ", request.size, " into the manifest or the chart's values."));
  return true;
}

}  // namespace

bool Grow(Cluster& cluster, const GrowRequest& request, const StorageFacts& facts, const std::function<bool()>& agrees,
          std::ostream& out) {
  const GrowClient client(cluster, request, out);
  const Json config_map = client.Get(ConfigMapType(), CopyName(request));
  bool is_gone = false;
  if (!config_map.is_null()) {
    if (const Json live = client.StatefulSet(); IsTerminating(live)) AwaitDeletion(client, UidOf(live));
    is_gone = client.StatefulSet().is_null();
  }
  const bool has_recovered = is_gone && Recover(client, config_map, agrees);
  if (is_gone == has_recovered && GrowExisting(client, has_recovered ? Null() : config_map, facts, agrees)) return true;
  client.Say(has_recovered ? "Nothing else was changed." : "Nothing was changed.");
  return false;
}

}  // namespace stateguard
