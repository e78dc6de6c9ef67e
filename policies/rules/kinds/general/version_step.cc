// Many databases convert their files only from the release before. This reads the version at `path`, and the evidence
// of the version that runs.

#include "policies/rules/guarded_field.h"
#include "policies/rules/rule.h"
#include "policies/values/version.h"

namespace stateguard {
namespace {

struct VersionStep {
  GuardedField field;
  std::vector<Version> series{};

  [[nodiscard]] bool Skips(const Version& from, const Version& to) const {
    if (series.empty()) return to.numbers[0] - from.numbers[0] > 1;
    return std::ranges::any_of(series,
                               [&](const Version& step) { return from.Truncated(2) < step && step < to.Truncated(2); });
  }

  Faults operator()(const Context& context) const {
    Faults faults;
    for (const auto& move : field.Moves(context, std::partial_ordering::greater)) {
      const auto from = ParseVersion(ScalarText(move.baseline));
      const auto to = ParseVersion(ScalarText(*move.change.new_value));
      if (from && to && Skips(*from, *to)) faults.push_back(move.ToFault());
    }
    return faults;
  }
};

Rule LoadVersionStep(const Config& policy, Binder& binder) {
  VersionStep rule{GuardedField(policy, binder, ValueType::kVersion)};
  for (const Config& item : policy["series"].List()) {
    const auto version = ParseVersion(item.String());
    if (!version) item.Fail(R"(a series is a version such as "4.2")");
    rule.series.push_back(*version);
  }
  return rule;
}

}  // namespace

RuleKind VersionStepKind() {
  return {
      "version-step",
      "An upgrade must not skip a major version.",
      WithGuardedFieldKeys({{"series", "string[]", "The releases that must not be skipped, in place of the majors."}}),
      {Operation::kUpdate},
      LoadVersionStep};
}

}  // namespace stateguard
