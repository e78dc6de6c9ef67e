// Two pods on one PVC corrupt a database, or the second waits for ever for a disk that one node holds. This reads a
// workload's replicas, strategy and volumes, and its PVCs and PVs.

#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/block_storage.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns maxSurge or maxUnavailable as a number of pods. The field is a count or a percentage, and 25% by default.
int64_t RollingLimit(const Json& deployment, std::string_view field, bool round_up) {
  const Json& limit = At(deployment, "spec", "strategy", "rollingUpdate", field);
  if (const auto count = Integer(limit)) return *count;
  const auto text = Text(limit);
  const int64_t percent = std::clamp<int64_t>(ParseInteger(text.substr(0, text.find('%'))).value_or(25), 0, 100);
  return ((std::clamp<int64_t>(ReplicasOf(deployment), 0, 1'000'000) * percent) + (round_up ? 99 : 0)) / 100;
}

bool RollsWithSurge(const Json& workload) {
  return DeploymentType().Describes(workload) && At(workload, "spec", "strategy", "type") != "Recreate" &&
         RollingLimit(workload, "maxSurge", true) > 0;
}

bool IsTiedToOneNode(const Json& volume) {
  const std::string affinity = Dump(At(volume, "spec", "nodeAffinity"));
  return !At(volume, "spec", "local").is_null() || !At(volume, "spec", "hostPath").is_null() ||
         affinity.find("hostname") != std::string::npos || affinity.find("node\"") != std::string::npos;
}

// Reports whether a second pod would wait for ever for a disk that the first one holds.
bool BlocksSecondPod(const Context& context, std::string_view name) {
  const Json& claim = context.storage().Get(ClaimType(), context.edit->ns, name);
  const auto& modes = Items(At(claim, "spec", "accessModes"));
  if (Contains(modes, "ReadWriteOncePod")) return true;
  const Json& pod = PodSpecOf(*context.root->new_value);
  if (modes.size() != 1 || modes.front() != "ReadWriteOnce" || !Text(At(pod, "nodeName")).empty() ||
      !At(pod, "nodeSelector", "kubernetes.io/hostname").is_null() ||
      !IsEmpty(At(pod, "affinity", "podAffinity", kRequiredTerms)))
    return false;
  const Json& volume = context.storage().Get(VolumeType(), "", Text(At(claim, "spec", "volumeName")));
  if (volume.is_null() && context.edit->operation == Operation::kCreate)
    return AttachesToOneNode(StorageClassFor(context.storage(), claim));
  const bool needs_no_attaching =
      !At(volume, "spec", "nfs").is_null() || MatchesGlob("*nfs*", Text(At(volume, "spec", "csi", "driver")));
  return !IsTiedToOneNode(volume) && !needs_no_attaching;
}

// An application may choose its database in a file that no manifest shows. If its PVC is ReadWriteMany, the database
// has most likely been moved to a separate server.
bool MayShareFiles(const Context& context, const Database& database) {
  return !database.engine->elsewhere.one_of.empty() &&
         Contains(Items(At(context.storage().Get(ClaimType(), context.edit->ns, database.place.claim), "spec",
                           "accessModes")),
                  "ReadWriteMany");
}

// Says what goes wrong if two pods mount the PVC. Returns "" if nothing does.
std::string HarmOfSharing(const Context& context, const std::vector<Database>& databases, std::string_view claim,
                          bool rolls) {
  for (const Database& database : databases) {
    // A subPathExpr may give each pod its own folder.
    if (database.place.OnDisk() && database.place.claim == claim &&
        database.place.inside.find("$(") == std::string::npos && !MayShareFiles(context, database))
      return Concat("Two ", database.engine->title, " servers on PVC ", Show(claim),
                    " lock each other out, or damage its files.");
  }
  const Json& workload = *context.root->new_value;
  // If maxUnavailable covers all replicas, the old pod stops at once and releases the disk.
  const bool resolves_itself = rolls && RollingLimit(workload, "maxUnavailable", false) >= ReplicasOf(workload);
  if (resolves_itself || !BlocksSecondPod(context, claim)) return "";
  return Concat("PVC ", Show(claim), " attaches to one node, so a second pod on another one waits for ever.");
}

// The edit that introduces the fault is reported, and so is the first rollout, in case that warning was missed. Later
// rollouts are not, and neither is a change between two manifests, which cannot show that it is the first.
bool IsFirstRollout(const Json& before, const Json& after) {
  return !IsEmpty(At(before, "status")) && ReplicasOf(before) > 0 &&
         ParseInteger(Annotation(before, "deployment.kubernetes.io/revision")).value_or(1) <= 1 &&
         !Same(At(before, "spec", "template"), At(after, "spec", "template"));
}

Faults FindTwoWriters(const Context& context, bool of_rollout) {
  const Json& before = *context.root->old_value;
  const Json& after = *context.root->new_value;
  if (of_rollout ? !RollsWithSurge(after) || ReplicasOf(after) == 0 : ReplicasOf(before) > 1 || ReplicasOf(after) <= 1)
    return {};
  // A new workload with several replicas is reported for its replica count instead, which is the greater fault.
  if (of_rollout && before.is_null() && ReplicasOf(after) > 1) return {};
  const std::vector<Database> databases = DatabasesOf(*context.engines, after);
  for (const std::string_view claim : ClaimsNamedBy(after)) {
    if (of_rollout && RollsWithSurge(before) && Contains(ClaimsNamedBy(before), claim) &&
        !IsFirstRollout(before, after))
      continue;
    std::string harm = HarmOfSharing(context, databases, claim, of_rollout);
    if (harm.empty()) continue;
    Fault fault = of_rollout ? Fault{.path = FieldPath::Parse("spec.strategy"),
                                     .change = "each new pod starts beside the old one"}
                             : Changed(context.root->Field("spec").Field("replicas"));
    fault.detail = std::move(harm);
    return {fault};
  }
  return {};
}

Faults FindOtherServer(const Context& context) {
  const Json& workload = *context.root->new_value;
  for (const Database& database : DatabasesOf(*context.engines, workload)) {
    const DataPlace& place = database.place;
    if (!place.OnDisk() || place.claim.empty() || place.inside.find("$(") != std::string::npos ||
        ReplicasOf(workload) == 0 || Contains(ClaimsNamedBy(*context.root->old_value), place.claim))
      continue;
    const auto has_same_files = [&](const Database& other) {
      return other.engine == database.engine && other.place.claim == place.claim && other.place.inside == place.inside;
    };
    for (const Json* other : WorkloadsOf(context.storage(), context.edit->ns, place.claim)) {
      if (KindAndName(*other) == KindAndName(workload) || ReplicasOf(*other) == 0 ||
          std::ranges::none_of(DatabasesOf(*context.engines, *other), has_same_files))
        continue;
      return {{.path = PathInContainer(database, "volumeMounts"),
               .change = Concat("shares PVC ", Show(place.claim), " with ", KindAndName(*other)),
               .detail = Concat("Both run ", database.engine->title, " on the same folder.")}};
    }
  }
  return {};
}

Rule LoadTwoWriters(const Config& policy, Binder& binder) {
  binder.ReadsDatabases();
  binder.Reads("spec.strategy");
  for (const ResourceType* type : {&ClaimType(), &VolumeType(), &StorageClassType()}) binder.Reads(*type);
  if (policy["by"].String() == "another-workload") return FindOtherServer;
  return [of_rollout = policy["by"].String() == "rollout"](const Context& context) {
    return FindTwoWriters(context, of_rollout);
  };
}

}  // namespace

RuleKind TwoWritersKind() {
  return {
      .name = "two-writers",
      .doc = "Reports two pods on one PVC that an engine keeps its data on, or that attaches to one node at a time.",
      .keys = {{"by", "string", "What puts them there.", true, {"rollout", "scale", "another-workload"}}},
      .operations = {Operation::kCreate, Operation::kUpdate, Operation::kScan},
      .load = LoadTwoWriters,
      .skips_plain_rollouts = true};
}

}  // namespace stateguard
