#include "cli/check/manifest_edit.h"

#include "policies/document/pairing.h"
#include "policies/model/helm_release.h"
#include "policies/model/selector.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool HoldsVariable(const Json& value) {
  if (value.is_structured()) return std::ranges::any_of(value, HoldsVariable);
  return Text(value).find("${") != std::string_view::npos;
}

void TakeUnknownsAsUnchanged(const Json& old_object, Json& new_object) {
  if (!HoldsVariable(old_object) && !HoldsVariable(new_object)) return;
  const Json written = new_object;
  const auto never_equal = [](const Pair& /*leaf*/) { return false; };
  for (const Pair& leaf : DifferingLeaves({.old_value = &old_object, .new_value = &written}, never_equal)) {
    // An entry that is added or removed is a real change, whatever variables it holds.
    if (leaf.OnBothSides() && (HoldsVariable(*leaf.old_value) || HoldsVariable(*leaf.new_value)))
      leaf.path.Set(new_object, *leaf.old_value);
  }
}

bool IsValidClaim(const Json& claim) {
  const auto is_one_of = [](const Json& value, std::initializer_list<std::string_view> choices) {
    return Contains(choices, Text(value)) || HoldsVariable(value);
  };
  const auto is_mode = [&](const Json& mode) {
    return is_one_of(mode, {"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"});
  };
  const auto& modes = Items(At(claim, "spec", "accessModes"));
  const auto name = Text(At(claim, "spec", "storageClassName"));
  return !modes.empty() && std::ranges::all_of(modes, is_mode) &&
         is_one_of(At(claim, "spec", "volumeMode"), {"", "Filesystem", "Block"}) &&
         (FoldToDns(name) == name || Contains(name, '$')) &&
         (HoldsVariable(RequestOf(claim)) || ParseQuantity(ScalarText(RequestOf(claim))) > Decimal());
}

bool HasReadableCount(const Json& workload) {
  const Json& replicas = At(workload, "spec", "replicas");
  return replicas.is_null() || Integer(replicas) || HoldsVariable(replicas);
}

bool CanBeStored(const Json& object) {
  if (ClaimType().Describes(object)) return IsValidClaim(object);
  if (!StatefulSetType().Describes(object)) return true;
  const Json& selector = At(object, "spec", "selector");
  return HasReadableCount(object) && !IsEmpty(selector) && Selects(selector, At(object, "spec", "template")) &&
         std::ranges::all_of(TemplatesOf(object), IsValidClaim);
}

}  // namespace

Edit EditOfManifests(Json old_object, Json new_object) {
  GatherValues(old_object);
  GatherValues(new_object);
  if (!old_object.is_null() && !new_object.is_null()) {
    // If both manifests are incomplete, they may be patches that another tool completes, so they are still compared.
    if (UidOf(old_object).empty() && !CanBeStored(old_object) && CanBeStored(new_object)) {
      old_object = nullptr;
    } else {
      TakeUnknownsAsUnchanged(old_object, new_object);
    }
  }
  return EditBetween(std::move(old_object), std::move(new_object));
}

bool RestsOnUnknownText(const Finding& finding, const Edit& edit) {
  return std::ranges::any_of(std::array{&edit.old_object, &edit.new_object}, [&](const Json* side) {
    const Json& value = finding.path.Get(*side);
    return !value.is_structured() && HoldsVariable(value);
  });
}

void CheckCounts(const Document& document) {
  const Json& object = document.value;
  if ((StatefulSetType().Describes(object) || DeploymentType().Describes(object)) && !HasReadableCount(object))
    FailAt(document.file, document.LineOf(FieldPath::Parse("spec.replicas")),
           "spec.replicas must be a whole number, without quotes");
}

}  // namespace stateguard
