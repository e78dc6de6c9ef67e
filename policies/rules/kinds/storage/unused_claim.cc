// A PVC that nothing mounts may hold data that was left behind, and it is paid for. This reads the workloads and pods
// of its namespace.

#include "policies/rules/rule.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults FindUnusedClaim(const Context& context) {
  const Json& claim = context.edit->new_object;
  if (At(claim, "status", "phase") != "Bound" || !HoldsData(claim, Null()) ||
      IsInUse(context.storage(), context.edit->ns, claim))
    return {};
  const auto created = ParseTime(Text(At(claim, "metadata", "creationTimestamp")));
  return {
      {.path = FieldPath::Parse("status.capacity.storage"),
       .change = Concat(SizeOf(claim), created ? Concat(", ", FormatSpan(context.edit->time - *created), " old") : "",
                        ", and not in use")}};
}

Rule LoadUnusedClaim(const Config& /*policy*/, Binder& binder) {
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType(), &DaemonSetType(), &CronJobType(), &PodType()})
    binder.Reads(*type);
  return FindUnusedClaim;
}

}  // namespace

RuleKind UnusedClaimKind() {
  return {"unused-claim",
          "Finds a bound PVC that no workload, pod or resource uses, with its size and age.",
          {},
          {Operation::kScan},
          LoadUnusedClaim};
}

}  // namespace stateguard
