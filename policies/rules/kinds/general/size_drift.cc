// A size edit that an operator has dropped shows only in the PVCs. This compares the size at `path` with the PVCs and
// with their volumeClaimTemplate.

#include "policies/rules/lookup.h"
#include "policies/rules/rule.h"
#include "policies/rules/value_type.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct SizeDrift {
  FieldPath path;
  ValueType type;
  std::string claims;
  std::string claim_template;

  [[nodiscard]] std::optional<std::string> Drift(const Json& size, const Context& context) const {
    const auto order = [&](const Json& claim) {
      return MayEqual(type, RequestOf(claim), size) ? std::partial_ordering::equivalent
                                                    : Compare(type, RequestOf(claim), size);
    };
    const Json& stored = Look(context, claim_template).first();
    // It is normal for PVCs to have been grown by hand past a template that matches the spec.
    const bool larger_is_normal = !stored.is_null() && !std::is_gt(order(stored));
    const Reading found = Look(context, claims);
    for (const Json* claim : found.objects) {
      if (std::is_lt(order(*claim)) || (std::is_gt(order(*claim)) && !larger_is_normal)) {
        return Concat("PVC ", NameOf(*claim), " asks for ", Show(RequestOf(*claim)));
      }
    }
    const bool differs = std::is_lt(order(stored)) || std::is_gt(order(stored));
    if (found.absent() && differs) return "the StatefulSet asks for " + Show(RequestOf(stored));
    return std::nullopt;
  }

  Faults operator()(const Context& context) const {
    Faults faults;
    for (const Pair& place : Expand(context.Base(path), path)) {
      if (place.new_value->is_null()) continue;
      if (const auto drift = Drift(*place.new_value, context))
        faults.emplace_back(Changed(place)).change += ", but " + *drift;
    }
    return faults;
  }
};

Rule LoadSizeDrift(const Config& policy, Binder& binder) {
  return SizeDrift{binder.Path(policy["path"]), LoadValueType(policy, ValueType::kQuantity),
                   binder.LookupName(policy["claims"]),
                   policy["template"] ? binder.LookupName(policy["template"]) : ""};
}

}  // namespace

RuleKind SizeDriftKind() {
  return {"size-drift",
          "Finds a disk size that its PVCs do not have.",
          {
              {"path", "string", "The size.", true},
              ValueTypeKey(),
              {"claims", "string", "The lookup that finds the disk's PVCs.", true},
              {"template", "string",
               "The lookup that finds the volumeClaimTemplate. While that is no larger than the size, larger PVCs are "
               "normal."},
          },
          {Operation::kScan},
          LoadSizeDrift};
}

}  // namespace stateguard
