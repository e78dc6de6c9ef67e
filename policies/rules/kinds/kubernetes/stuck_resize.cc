// A resize that has failed leaves the disk as small as it was, and nothing alerts. This reads a PVC's request, capacity
// and conditions.

#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"
#include "policies/values/timestamp.h"

namespace stateguard {
namespace {

// Returns the latest time at which the request can have been written, if the PVC has managedFields.
std::optional<Time> TimeOfRequest(const Json& claim) {
  std::optional<Time> latest;
  for (const Json& entry : Items(At(claim, "metadata", "managedFields"))) {
    if (!At(entry, "fieldsV1", "f:spec", "f:resources", "f:requests", "f:storage").is_null())
      latest = std::max(latest, ParseTime(Text(At(entry, "time"))));
  }
  return latest;
}

std::optional<std::string> HowResizeIsStuck(const Json& claim, Time now, std::chrono::minutes patience) {
  if (!IsResizing(claim)) return std::nullopt;
  for (const char* type : {"FileSystemResizePending", "Resizing"}) {
    const Json& condition = TrueCondition(claim, type);
    if (condition.is_null()) continue;
    const auto since = ParseTime(Text(At(condition, "lastTransitionTime")));
    if (!since) return type;
    return now - *since > patience ? std::optional(Concat(type, " since ", FormatTime(*since))) : std::nullopt;
  }
  const auto asked = TimeOfRequest(claim);
  if (asked && now - *asked <= patience) return std::nullopt;
  return "no resizer has reported on it";
}

Rule LoadStuckResize(const Config& policy, Binder& binder) {
  binder.Reads("status");
  binder.Reads("metadata.managedFields");
  const int64_t minutes = policy["afterMinutes"].Integer();
  if (minutes < 0 || minutes > INT32_MAX) policy["afterMinutes"].Fail("'afterMinutes' is out of range");
  return [size = binder.Reads("spec.resources.requests.storage"), minutes](const Context& context) -> Faults {
    const Json& claim = *context.root->new_value;
    auto how = HowResizeFailed(claim);
    if (!how) how = HowResizeIsStuck(claim, context.edit->time, std::chrono::minutes(minutes));
    if (!how) return {};
    return {{.path = size,
             .change = Concat(Show(RequestOf(claim)), ", but the PV has ", Show(CapacityOf(claim)), ": ", *how)}};
  };
}

}  // namespace

RuleKind StuckResizeKind() {
  return {"stuck-resize",
          "Finds a PVC whose resize has failed, or has not ended.",
          {{"afterMinutes", "integer", "How long a resize may take.", true}},
          {Operation::kScan},
          LoadStuckResize};
}

}  // namespace stateguard
