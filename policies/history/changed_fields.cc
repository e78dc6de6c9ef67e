#include "policies/history/changed_fields.h"

#include "policies/rules/kinds/generic/disk_fields.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array kCounts = {"replicas", "replicacount", "replicascount", "instances",
                                "size",     "members",      "count",         "servers"};

// These fields hold settings for the database itself, under keys that the user chooses.
bool IsFreeForm(const std::string& name) {
  return name == "env" || name == "args" || name == "command" || name == "files" || name == "users" ||
         MentionsAny(name, {"annotations", "settings", "parameters", "properties", "secret", "password", "credential",
                            "envvar", "extraenv", "envfrom", "options", "overrides", "-yaml"}) ||
         name.ends_with("args") || name == "additionalconfig" || name == "extraconfig";
}

bool IsPlainWord(const Json& value) {
  const std::string text = ScalarText(value);
  return value.is_null() || (!text.empty() && text.size() <= 253 && text.find_first_of(" \n=") == std::string::npos &&
                             text.find("://") == std::string::npos);
}

std::optional<Dimension> DimensionOf(const Pair& leaf, const std::vector<DiskField>& disks) {
  if (!IsPlainWord(*leaf.old_value) || !IsPlainWord(*leaf.new_value)) return std::nullopt;
  const auto disk = std::ranges::find_if(disks, [&](const DiskField& field) { return field.pair.path == leaf.path; });
  if (disk != disks.end()) return disk->is_size ? Dimension::kSize : Dimension::kStorageClass;
  const auto both = [&](const auto& passes) {
    return (leaf.old_value->is_null() || passes(*leaf.old_value)) &&
           (leaf.new_value->is_null() || passes(*leaf.new_value));
  };
  const std::string name = LastField(leaf.path);
  const auto is_amount = [](const Json& value) { return AmountIn(value) > 0; };
  if ((name == "cpu" || name == "cpus") && both(is_amount)) return Dimension::kCpu;
  if (name == "memory" && both(is_amount)) return Dimension::kMemory;
  if (Contains(kCounts, name) && both([](const Json& value) { return value.is_number_integer(); }))
    return Dimension::kCount;
  const bool is_version = name.ends_with("version") && name != "apiversion";
  if (name.ends_with("image") || name == "imagename" || name == "tag" || is_version) return Dimension::kImage;
  return std::nullopt;
}

// Returns zero unless the value is a pool that is meant to run.
int64_t CountOfPool(const Json& value) {
  if (At(value, "enabled") == false || CountDisks(value) == 0) return 0;
  for (const auto& [key, count] : Members(value)) {
    if (Contains(kCounts, Lower(key)) && count.is_number_integer()) return AsCount(count);
  }
  return 0;
}

// Returns `is`, `old` and `new`, as far as they may be recorded.
Json ValuesOf(const Pair& pair, const std::vector<DiskField>& disks) {
  Json values = Json::object();
  const bool is_leaf = !pair.old_value->is_structured() && !pair.new_value->is_structured();
  const bool is_open = !IsFreeForm(LastField(pair.path));
  const auto dimension = is_leaf && is_open && pair.OnBothSides() ? DimensionOf(pair, disks) : std::nullopt;
  if (dimension) values["is"] = kDimensionNames.at(static_cast<size_t>(*dimension));
  for (const auto& [key, value] : {std::pair("old", pair.old_value), {"new", pair.new_value}}) {
    if (is_leaf && (dimension ? !value->is_null() : value->is_boolean())) values[key] = Printable(ScalarText(*value));
    const bool is_alone = pair.old_value->is_null() || pair.new_value->is_null();
    if (const int64_t count = is_alone && is_open ? CountOfPool(*value) : 0; count > 0)
      values = {{"is", kDimensionNames.at(static_cast<size_t>(Dimension::kPool))}, {key, std::to_string(count)}};
  }
  return values;
}

}  // namespace

double AmountIn(const Json& value) {
  std::string text = ScalarText(value);
  if (text.size() > 2 && text.ends_with('B')) text.pop_back();
  return AmountOf(text);
}

Json::array_t ChangedFields(const Edit& update) {
  const Pair spec = Pair{.old_value = &update.old_object, .new_value = &update.new_object}.Field("spec");
  const std::vector<DiskField> disks = ChangedDiskFields(spec);
  Json::array_t fields;
  WalkChanges(spec, [&](const Pair& pair) {
    const bool is_leaf = !pair.old_value->is_structured() && !pair.new_value->is_structured();
    const bool is_closed = IsFreeForm(LastField(pair.path)) || !pair.OnBothSides();
    const bool is_pool = (pair.old_value->is_null() && CountOfPool(*pair.new_value) > 0) ||
                         (pair.new_value->is_null() && CountOfPool(*pair.old_value) > 0);
    if (!is_leaf && !is_closed && !is_pool && !ChildrenOf(pair).empty()) return true;
    if (is_leaf && pair.old_value->is_string() && pair.new_value->is_string() && MeansTheSame(pair)) return false;
    fields.push_back(ValuesOf(pair, disks));
    fields.back()["path"] = OneLine(pair.path.ToString(), 250);
    return false;
  });
  std::ranges::stable_partition(fields, [](const Json& field) { return field.contains("is"); });
  return fields;
}

}  // namespace stateguard
