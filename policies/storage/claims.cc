#include "policies/storage/claims.h"

#include <set>

#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kHasNoClass = "A PVC without a StorageClass cannot grow.";
constexpr std::string_view kCopyToLarger = "Keep the size. For more room, copy the data to a new and larger PVC.";

}  // namespace
namespace {

bool IsBelowRequest(const Json& claim) { return std::is_lt(CompareSizes(CapacityOf(claim), RequestOf(claim))); }

}  // namespace

std::partial_ordering CompareSizes(const Json& a, const Json& b) {
  const auto left = ParseQuantity(ScalarText(a));
  const auto right = ParseQuantity(ScalarText(b));
  if (!left || !right) return std::partial_ordering::unordered;
  return *left <=> *right;
}

double AmountOf(const Json& quantity) { return ParseQuantity(ScalarText(quantity)).value_or(Decimal()).Approximate(); }

const Json& RequestOf(const Json& claim) { return At(claim, "spec", "resources", "requests", "storage"); }

const Json& CapacityOf(const Json& claim) { return At(claim, "status", "capacity", "storage"); }

const Json& ClassOf(const Json& claim) {
  const Json& annotated = At(claim, "metadata", "annotations", "volume.beta.kubernetes.io/storage-class");
  return annotated.is_null() ? At(claim, "spec", "storageClassName") : annotated;
}

const Json& FloorOf(const Json& claim) {
  // If only the node's part of the resize is left, the disk itself has already grown.
  const bool volume_grew = !TrueCondition(claim, "FileSystemResizePending").is_null() ||
                           Text(At(claim, "status", "allocatedResourceStatuses", "storage")).starts_with("NodeResize");
  return IsBelowRequest(claim) && !volume_grew ? CapacityOf(claim) : RequestOf(claim);
}

const Json& TrueCondition(const Json& object, std::string_view type) {
  for (const Json& condition : Items(At(object, "status", "conditions"))) {
    if (Text(At(condition, "type")) == type && At(condition, "status") == "True") return condition;
  }
  return Null();
}

bool HasDataSource(const Json& claim) {
  return !IsEmpty(At(claim, "spec", "dataSource")) || !IsEmpty(At(claim, "spec", "dataSourceRef"));
}

bool NamesSourceOfData(const Json& claim) {
  return HasDataSource(claim) || !Text(At(claim, "spec", "volumeName")).empty() ||
         !IsEmpty(At(claim, "spec", "selector"));
}

bool IsResizing(const Json& claim) {
  return IsBelowRequest(claim) || !TrueCondition(claim, "Resizing").is_null() ||
         !TrueCondition(claim, "FileSystemResizePending").is_null() ||
         !At(claim, "status", "allocatedResourceStatuses", "storage").is_null();
}

std::optional<std::string> HowResizeFailed(const Json& claim) {
  const auto state = Text(At(claim, "status", "allocatedResourceStatuses", "storage"));
  if (state.ends_with("Infeasible") || state.ends_with("Failed")) return std::string(state);
  for (const char* type : {"ControllerResizeError", "NodeResizeError"}) {
    if (!TrueCondition(claim, type).is_null()) return type;
  }
  return std::nullopt;
}

Json DefaultClassName(ClusterReader& cluster) {
  const auto created = [](const Json& object) { return Text(At(object, "metadata", "creationTimestamp")); };
  const Json* newest = &Null();
  for (const Json* candidate : cluster.Read({.type = StorageClassType()}).objects) {
    const bool is_default = Annotation(*candidate, "storageclass.kubernetes.io/is-default-class") == "true" ||
                            Annotation(*candidate, "storageclass.beta.kubernetes.io/is-default-class") == "true";
    if (is_default && (newest->is_null() || created(*candidate) > created(*newest))) newest = candidate;
  }
  return At(*newest, "metadata", "name");
}

std::optional<std::string> WhyCannotExpand(ClusterReader& cluster, std::string_view class_name) {
  if (class_name.empty()) return std::string(kHasNoClass);
  if (FoldToDns(class_name) != class_name) return std::nullopt;
  const Reading reading = cluster.Read({.type = StorageClassType(), .name = std::string(class_name)});
  if (reading.absent()) return Concat("StorageClass ", class_name, " does not exist.");
  if (!reading.found() || At(reading.first(), "allowVolumeExpansion") == true) return std::nullopt;
  return Concat("StorageClass ", class_name, " does not have allowVolumeExpansion: true.");
}

std::optional<std::string> WhyCannotGrow(ClusterReader& cluster, const Reading& claims, const Json& named_class,
                                         const std::function<bool(const Json& request)>& has_to_grow) {
  std::set<std::string> classes;
  for (const Json* claim : claims.objects) {
    if (has_to_grow(RequestOf(*claim))) classes.emplace(Text(ClassOf(*claim)));
  }
  if (!claims.found() && !claims.unavailable()) {
    const Json name = Text(named_class).empty() ? DefaultClassName(cluster) : named_class;
    if (!name.is_null()) classes.emplace(Text(name));
  }
  for (const std::string& name : classes) {
    if (auto reason = WhyCannotExpand(cluster, name)) return reason;
  }
  return std::nullopt;
}

std::string AdviceDespite(const std::optional<std::string>& reason, const std::string& advice) {
  if (!reason) return advice;
  if (reason == kHasNoClass) return Concat(*reason, " ", kCopyToLarger);
  return Concat("The PVCs cannot grow yet: ", *reason, " If its driver can expand, allow that first. Then: ", advice);
}

Fault FaultOfBlockedGrowth(const Pair& change, std::string reason) {
  Fault fault = Changed(change);
  if (reason == kHasNoClass) fault.remedy = kCopyToLarger;
  fault.detail = std::move(reason);
  return fault;
}

}  // namespace stateguard
