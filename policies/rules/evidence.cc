#include "policies/rules/evidence.h"

#include "policies/rules/lookup.h"
#include "policies/storage/claims.h"

namespace stateguard {
namespace {

const Json& ValueInClaim(const Json& claim, const ValueType& type, const FieldPath& place) {
  if (type.is_size) return FloorOf(claim);
  if (type == ValueType::kStorageClass) return ClassOf(claim);
  return place.steps().empty() ? Null() : At(claim, "spec", place.steps().back().name);
}

}  // namespace

const Keys& EvidenceKeys() {
  static const Keys kKeys = {
      {"lookup", "string",
       "The lookup whose objects show the value in effect. Without `path` or `under`, it must find PVCs or "
       "volumeClaimTemplates, which show their size, their "
       "StorageClass, or the field of their spec that has the same name."},
      {"path", "string",
       "The path of the value in those objects. Without `lookup`, it is a path in the stored object."},
      {"under", "string",
       "The path at which those objects hold a copy of the entry. The guarded path is followed from there."},
      {"count", "boolean", "The value is the number of objects found."},
  };
  return kKeys;
}

Evidence::Evidence(const Config& config, Binder& binder, ValueType type) : type_(type) {
  config.Expect(EvidenceKeys());
  is_prefix_ = static_cast<bool>(config["under"]);
  counts_ = config["count"].BoolOr(false);
  if (!config["lookup"]) {
    if (!config["path"]) config.Fail("evidence needs 'lookup' or 'path'");
    path_ = binder.Path(config["path"]);
    return;
  }
  lookup_ = binder.LookupName(config["lookup"]);
  if (const Config path = config[is_prefix_ ? "under" : "path"]) path_ = path.Path();
}

std::vector<Json> Evidence::Values(const Context& context, const FieldPath& place) const {
  std::vector<Json> values;
  const auto add_all = [&](const FieldPath& path, const Json& base) {
    for (const Json* value : path.GetAll(base)) values.push_back(*value);
  };
  if (path_ && lookup_.empty()) add_all(*path_, context.Base(*path_, Side::kOld));
  const Reading found = Look(context, lookup_);
  if (counts_ && found.found()) return std::vector<Json>(1, found.objects.size());
  const size_t depth = place.steps().size();
  const FieldPath in_entry = place.Slice(std::min(depth, context.entry->path.steps().size()), depth);
  for (const Json* object : found.objects) {
    if (!path_) {
      values.push_back(ValueInClaim(*object, type_, place));
    } else if (path_->HasWildcard()) {
      add_all(*path_, *object);
    } else {
      values.push_back(is_prefix_ ? in_entry.Get(path_->Get(*object)) : path_->Get(*object));
    }
  }
  return values;
}

std::vector<Evidence> LoadApplied(const Config& config, Binder& binder, ValueType type) {
  std::vector<Evidence> applied;
  for (const Config& item : config["applied"].List()) applied.emplace_back(item, binder, type);
  if (type == ValueType::kStorageClass && !applied.empty()) binder.Reads(StorageClassType());
  return applied;
}

Key AppliedEntriesKey() {
  return {"applied", "evidence[]",
          "Where the keys of the entries that really exist can be seen. An edit that returns to them passes."};
}

std::map<std::string, size_t> AppliedEntries(const std::vector<Evidence>& applied, const Context& context) {
  std::map<std::string, size_t> positions;
  for (const Evidence& evidence : applied) {
    for (const Json& value : evidence.Values(context)) {
      if (std::string key = FoldToDns(ScalarText(value)); !key.empty())
        positions.try_emplace(std::move(key), positions.size());
    }
  }
  return positions;
}

}  // namespace stateguard
