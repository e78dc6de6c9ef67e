// Kubernetes refuses a pod whose request is above its limit, so the operator cannot replace it. This reads the
// resources anywhere in a spec.

#include "policies/rules/kinds/generic/placement.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool ExceedsLimit(const Json& resources, const char* name) {
  const Json& limit = At(resources, "limits", name);
  // An operator that decodes into a plain Go struct treats a limit of zero as no limit.
  return std::is_gt(CompareSizes(At(resources, "requests", name), limit)) && AmountOf(limit) > 0;
}

Faults FindRequestsAboveLimits(const Context& context) {
  Faults faults;
  WalkChanges(context.root->Field("spec"), [&](const Pair& pair) {
    if (pair.new_value->is_null()) return false;
    if (!LastField(pair.path).ends_with("resources")) return true;
    for (const char* name : kComputeResources) {
      if (!ExceedsLimit(*pair.new_value, name) || ExceedsLimit(*pair.old_value, name)) continue;
      const Pair request = pair.Field("requests").Field(name);
      faults.push_back({.path = request.path,
                        .change = Concat(Show(*request.new_value), ", with a limit of ",
                                         Show(At(*pair.new_value, "limits", name)))});
    }
    return true;
  });
  return faults;
}

Rule LoadRequestBounds(const Config& /*policy*/, Binder& binder) {
  binder.Reads("spec");
  return FindRequestsAboveLimits;
}

}  // namespace

RuleKind RequestBoundsKind() {
  return {"request-bounds",
          "Reports a request for CPU or memory, anywhere in a spec, that an edit leaves above its limit.",
          {},
          {Operation::kUpdate},
          LoadRequestBounds};
}

}  // namespace stateguard
