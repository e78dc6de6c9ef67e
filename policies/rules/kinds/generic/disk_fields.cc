#include "policies/rules/kinds/generic/disk_fields.h"

#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool SpeaksOfDisks(std::string_view name) {
  return MentionsAny(name, {"storage", "disk", "volume", "persisten", "pvc", "claim"});
}

// Fields with these names hold scratch space, a limit, or a volume that is recreated each time.
bool LeadsAwayFromDisks(std::string_view name) {
  return MentionsAny(name, {"ephemeral", "emptydir", "limit", "memory", "cpu", "quota", "hugepages"}) ||
         name == "env" || name == "labels" || name == "annotations";
}

// A replica count is often called `size` too, so only a value that is too large for a count is taken for bytes.
bool LooksLikeBytes(const Json& value) {
  std::string text = ScalarText(value);
  if (text.ends_with("iB")) text.pop_back();
  const auto quantity = ParseQuantity(text);
  return quantity && *quantity >= Decimal(1'000'000);
}

bool NamesClass(std::string_view name) { return name.ends_with("storageclass") || name.ends_with("storageclassname"); }

// Returns the map's StorageClass field, or null if it has none. An empty value counts, as it still shows that the map
// is about a disk.
const Json* ClassIn(const Json& map) {
  const auto& members = Members(map);
  const auto found = std::ranges::find_if(members, [](const auto& member) { return NamesClass(Lower(member.first)); });
  return found == members.end() ? nullptr : &found->second;
}

// What the path to a field reveals about that field.
struct Way {
  std::string name{};
  bool about_disks = false;  // The field's parent is about disks.
  bool about_snapshots = false;
  bool with_its_disk = false;
  const Json* named_class = &Null();
};

bool IsDiskSize(const Way& way) {
  const std::string& name = way.name;
  if (name == "size" || name == "capacity") return way.about_disks;
  if (name == "storage" || name == "disk") return true;
  const bool ends_as_size = name.ends_with("size") || name.ends_with("capacity") || name.ends_with("request");
  const bool is_minimum = MentionsAny(name, {"min"}) && !MentionsAny(name, {"minio", "admin"});
  return ends_as_size && SpeaksOfDisks(name) && !is_minimum &&
         !MentionsAny(name, {"cache", "buffer", "max", "block", "chunk", "segment"});
}

bool IsStorageClass(const Way& way) {
  return NamesClass(way.name) || (way.about_disks && (way.name == "class" || way.name == "classname"));
}

// Adding or removing a pool or a component brings its disks along, which does not count as a change to a disk.
bool IsDiskOfItsOwn(const Pair& pair, const Way& way) {
  const auto is_count = [&](const char* key) {
    return At(*pair.old_value, key).is_number() || At(*pair.new_value, key).is_number();
  };
  return (SpeaksOfDisks(way.name) || way.about_disks) &&
         std::ranges::none_of(std::array{"replicas", "replicaCount", "instances", "count"}, is_count);
}

class DiskFinder {
 public:
  explicit DiskFinder(bool in_new_pools) : in_new_pools_(in_new_pools) {}

  std::vector<DiskField> Find(const Pair& spec) {
    Walk(spec, {});
    return std::move(fields_);
  }

 private:
  void Walk(const Pair& pair, Way way) {
    const Json& before = *pair.old_value;
    const Json& after = *pair.new_value;
    if (Same(before, after) || LeadsAwayFromDisks(way.name)) return;
    if (!before.is_structured() && !after.is_structured()) {
      Note(pair, way);
      return;
    }
    if ((before.is_null() || after.is_null()) && !way.with_its_disk && !in_new_pools_) {
      if (!IsDiskOfItsOwn(pair, way)) return;
      way.with_its_disk = !Contains(std::array{"resources", "requests", "spec"}, way.name);
    }
    // A component that was disabled has no PV yet.
    if (At(before, "enabled") == false) return;
    const bool is_list = before.is_array() || after.is_array();
    const Json* named_class = ClassIn(after);
    if (named_class != nullptr) way.named_class = named_class;
    // Other names may stand between the disk and its size, as in storage.data.size.
    const bool about_disks =
        SpeaksOfDisks(way.name) || (way.about_disks && !MentionsAny(way.name, {"cache", "buffer", "config"}));
    const bool has_class = named_class != nullptr || ClassIn(before) != nullptr;
    for (const Pair& child : ChildrenOf(pair)) {
      Way inner = way;
      if (!is_list) {
        inner.name = LastField(child.path);
        inner.about_disks =
            about_disks || (has_class && !child.old_value->is_structured() && !child.new_value->is_structured());
        // The size or class of a snapshot does not describe a disk, but some databases keep their snapshots on a PVC.
        inner.about_snapshots =
            MentionsAny(inner.name, {"snapshot"}) || (way.about_snapshots && !MentionsAny(inner.name, {"claim"}));
      }
      Walk(child, std::move(inner));
    }
  }

  void Note(const Pair& pair, const Way& way) {
    if (way.about_snapshots) return;
    const auto is_size = [](const Json* value) { return value->is_null() || LooksLikeBytes(*value); };
    if (IsDiskSize(way) && is_size(pair.old_value) && is_size(pair.new_value)) {
      fields_.push_back({pair, true, way.with_its_disk, way.named_class});
    } else if (IsStorageClass(way) && Text(*pair.old_value) != Text(*pair.new_value)) {
      fields_.push_back({pair, false, way.with_its_disk, way.named_class});
    }
  }

  bool in_new_pools_;
  std::vector<DiskField> fields_;
};

}  // namespace

std::vector<DiskField> ChangedDiskFields(const Pair& spec) { return DiskFinder(false).Find(spec); }

std::vector<DiskField> DiskSizesIn(const Pair& place) {
  std::vector<DiskField> fields = DiskFinder(true).Find({.path = place.path, .new_value = place.new_value});
  std::erase_if(fields, std::not_fn(&DiskField::is_size));
  return fields;
}

size_t CountDisks(const Json& value) { return DiskSizesIn({.new_value = &value}).size(); }

}  // namespace stateguard
