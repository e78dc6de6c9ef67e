#include "policies/core/text.h"
#include "policies/rules/kinds/kinds.h"

namespace stateguard {
namespace {

struct Ordinals {
  int64_t begin;
  int64_t end;

  static Ordinals Of(const Json& spec) {
    const auto read = [](const Json& value) { return std::clamp<int64_t>(Integer(value).value_or(0), 0, INT32_MAX); };
    const int64_t begin = read(At(spec, "ordinals", "start"));
    return {begin, begin + read(At(spec, "replicas"))};
  }
};

Findings FindScaledAwayClaims(const Context& context) {
  constexpr size_t kMaxNames = 3;
  const Pair spec = context.root->Field("spec");
  const Ordinals before = Ordinals::Of(*spec.old_value);
  const Ordinals after = Ordinals::Of(*spec.new_value);
  const auto& templates = Items(At(*spec.old_value, "volumeClaimTemplates"));
  std::vector<std::string> names;
  size_t total = 0;
  for (const Ordinals gone : {Ordinals{before.begin, std::min(before.end, after.begin)},
                              Ordinals{std::max(before.begin, after.end), before.end}}) {
    if (gone.begin >= gone.end || templates.empty()) continue;
    total += static_cast<size_t>(gone.end - gone.begin) * templates.size();
    for (int64_t ordinal = gone.begin; ordinal < gone.end && names.size() < kMaxNames; ++ordinal) {
      for (const Json& claim : templates) {
        if (names.size() < kMaxNames)
          names.push_back(Concat(NameOf(claim), "-", context.edit->name, "-", std::to_string(ordinal)));
      }
    }
  }
  if (total == 0) return {};
  Finding finding =
      Changed(before.begin == after.begin ? spec.Field("replicas") : spec.Field("ordinals").Field("start"));
  finding.change += " deletes " + Abridged(names, total);
  return {finding};
}

Rule LoadScaledAwayClaims(const Config& /*policy*/, Binder& binder) {
  for (const auto* path : {"spec.replicas", "spec.ordinals", "spec.volumeClaimTemplates"}) binder.Reads(path);
  return FindScaledAwayClaims;
}

}  // namespace

RuleKind ScaledAwayClaimsKind() {
  return {"scaled-away-claims",
          "Names the claims of the replicas that leave a StatefulSet's range of ordinals.",
          {},
          {Operation::kUpdate},
          LoadScaledAwayClaims};
}

}  // namespace stateguard
