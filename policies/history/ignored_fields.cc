#include <cmath>

#include "policies/engines/image.h"
#include "policies/history/changed_fields.h"
#include "policies/history/troubles.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/storage/claims.h"
#include "policies/storage/workloads.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// One changed field, as a Change records it.
struct ChangedField {
  FieldPath path;
  Dimension dimension;
  std::string before;
  std::string after;

  // An operator may round a size, or write it in another unit.
  [[nodiscard]] bool Means(std::string_view written, const Json& value) const {
    if (written.empty() || value.is_null()) return false;
    if (dimension == Dimension::kStorageClass || dimension == Dimension::kCount) return ScalarText(value) == written;
    if (dimension != Dimension::kImage)
      return std::abs(AmountIn(value) - AmountIn(written)) <= AmountIn(written) / 1000;
    const Image image(Text(value));
    const Image wanted(written);
    if (!wanted.tag.empty()) return image.name() == wanted.name() && image.tag == wanted.tag;
    const size_t at = image.tag.find(written);
    const size_t end = at + written.size();
    return at != std::string_view::npos && (at == 0 || (!IsDigit(image.tag[at - 1]) && image.tag[at - 1] != '.')) &&
           (end == image.tag.size() || !IsDigit(image.tag[end]));
  }
};

// One of the values in effect, and the object that has it.
struct LiveValue {
  const Json* holder;
  Json value;
};

std::vector<LiveValue> LiveValuesInPods(const ChangedField& changed, const std::vector<const Json*>& holders) {
  std::vector<LiveValue> seen;
  const char* resource = changed.dimension == Dimension::kCpu ? "cpu" : "memory";
  const bool is_limit = Contains(WordsOfFields(changed.path), "limits");
  const bool is_request = Contains(WordsOfFields(changed.path), "requests");
  for (const Json* holder : holders) {
    for (const char* list : {"containers", "initContainers"}) {
      for (const Json& container : Items(At(PodSpecOf(*holder), list))) {
        if (changed.dimension == Dimension::kImage) {
          seen.push_back({holder, At(container, "image")});
          continue;
        }
        if (!is_limit) seen.push_back({holder, At(container, "resources", "requests", resource)});
        if (!is_request) seen.push_back({holder, At(container, "resources", "limits", resource)});
      }
    }
  }
  return seen;
}

std::vector<LiveValue> LiveValuesOf(const ChangedField& changed, const Json& object, const Running& running) {
  const auto narrowed = [&](const std::vector<const Json*>& all) {
    return NamedAfter(changed.path, NameOf(object), all);
  };
  std::vector<LiveValue> seen;
  if (changed.dimension == Dimension::kSize || changed.dimension == Dimension::kStorageClass) {
    for (const Json* claim : narrowed(running.claims))
      seen.push_back({claim, changed.dimension == Dimension::kSize ? RequestOf(*claim) : ClassOf(*claim)});
    return seen;
  }
  const std::vector<const Json*> holders = narrowed(running.workloads.empty() ? running.pods : running.workloads);
  if (changed.dimension != Dimension::kCount) return LiveValuesInPods(changed, holders);
  // A count may be spread over several StatefulSets, as over racks.
  int64_t total = 0;
  for (const Json* holder : holders) {
    total += ReplicasOf(*holder);
    if (!running.workloads.empty()) seen.push_back({holder, ReplicasOf(*holder)});
  }
  if (!holders.empty()) seen.push_back({holders.front(), total});
  return seen;
}

// The names of the PVCs of one volumeClaimTemplate differ only in the ordinal at the end.
std::string_view StemOf(const Json& claim) {
  return NameOf(claim).substr(0, NameOf(claim).find_last_not_of("0123456789") + 1);
}

std::optional<Trouble> JudgeChangedField(const ChangedField& changed, const Json& object, const Running& running) {
  const std::vector<LiveValue> seen = LiveValuesOf(changed, object, running);
  const auto is_old = [&](const LiveValue& one) {
    return changed.Means(changed.before, one.value) && !changed.Means(changed.after, one.value);
  };
  const bool is_of_disks = changed.dimension == Dimension::kSize || changed.dimension == Dimension::kStorageClass;
  const auto has_arrived = [&](const LiveValue& one) {
    // A resize has arrived only if it has reached all PVCs of a disk.
    return changed.Means(changed.after, one.value) &&
           (!is_of_disks || std::ranges::none_of(seen, [&](const LiveValue& other) {
             return is_old(other) && StemOf(*other.holder) == StemOf(*one.holder);
           }));
  };
  if (std::ranges::any_of(seen, has_arrived)) return std::nullopt;
  const auto stale = changed.before.empty() && is_of_disks ? seen.begin() : std::ranges::find_if(seen, is_old);
  if (stale == seen.end()) return std::nullopt;
  // An operator moves the data off a member before it removes it, and may check the cluster before an upgrade.
  const bool may_be_slow =
      changed.dimension == Dimension::kImage ||
      (changed.dimension == Dimension::kCount && ParseInteger(changed.after) < ParseInteger(changed.before));
  return Trouble{Outcome::kIgnored, may_be_slow ? Trouble::Wait::kLong : Trouble::Wait::kAWhile,
                 Concat(changed.path.ToString(), " is ", changed.after, ", but ",
                        ClaimType().Describes(*stale->holder) ? Concat("PVC ", NameOf(*stale->holder))
                                                              : KindAndName(*stale->holder),
                        " still has ", Show(stale->value), ".")};
}

// The names of the workloads and their number of pods must both show that the pool has not come or gone.
std::optional<Trouble> JudgePool(const ChangedField& changed, const Json& object, const Running& running,
                                 int64_t pods_before) {
  const bool is_added = changed.before.empty();
  if (running.workloads.empty() || running.wanted != pods_before || is_added == changed.path.Get(object).is_null())
    return std::nullopt;
  const auto is_its_own = [&](const Json* workload) {
    return IsNamedAfter(changed.path.steps().back(), NameOf(object), *workload) && ReplicasOf(*workload) > 0;
  };
  const auto own = std::ranges::find_if(running.workloads, is_its_own);
  if (is_added != (own == running.workloads.end())) return std::nullopt;
  if (is_added)
    return Trouble{Outcome::kIgnored, Trouble::Wait::kAWhile,
                   Concat(changed.path.ToString(), " is new, but has no pods.")};
  return Trouble{Outcome::kIgnored, Trouble::Wait::kLong,
                 Concat(changed.path.ToString(), " is removed, but ", KindAndName(**own), " still has its pods.")};
}

// These parts of a spec are about something other than the pods and PVCs that run.
bool IsAboutSomethingElse(const FieldPath& path) {
  return std::ranges::any_of(WordsOfFields(path), [](const std::string& word) {
    return MentionsAny(word, {"backup", "restore", "job", "topic", "index", "bootstrap", "autoscal", "default",
                              "protocol", "compat"}) ||
           word == "init" || word == "min" || word == "max" || word == "metadata";
  });
}

}  // namespace

Troubles IgnoredFields(const Json& fields, const Json& object, const Running& running, int64_t pods_before) {
  Troubles troubles;
  const Json& spec = At(object, "spec");
  const auto is_on = [&](const char* key) { return At(spec, key) == true; };
  if (!IsCustomGroup(ApiGroupOf(object)) ||
      std::ranges::any_of(std::array{"paused", "pause", "suspend", "stopped", "unmanaged"}, is_on))
    return troubles;
  for (const Json& field : Items(fields)) {
    const auto* dimension = std::ranges::find(kDimensionNames, Text(At(field, "is")));
    if (dimension == kDimensionNames.end()) continue;
    try {
      const ChangedField changed{FieldPath::Parse(Text(At(field, "path"))),
                                 static_cast<Dimension>(dimension - kDimensionNames.begin()),
                                 std::string(Text(At(field, "old"))), std::string(Text(At(field, "new")))};
      const bool is_pool = changed.dimension == Dimension::kPool;
      const bool is_current = !changed.after.empty() && ScalarText(changed.path.Get(object)) == changed.after;
      if ((!is_pool && !is_current) || IsAboutSomethingElse(changed.path)) continue;
      if (auto trouble =
              is_pool ? JudgePool(changed, object, running, pods_before) : JudgeChangedField(changed, object, running))
        troubles.push_back(std::move(*trouble));
    } catch (const InputError&) {
      continue;  // The path was too long to be recorded whole.
    }
  }
  return troubles;
}

}  // namespace stateguard
