// A data source fills a PVC only at creation, so Kubernetes refuses a change. This reads `spec.dataSource` and
// `spec.dataSourceRef`.

#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string NameSource(const Json& source) {
  return source.is_null() ? "none" : Show(Concat(Text(At(source, "kind")), " ", Text(At(source, "name"))));
}

// After admission, Kubernetes fills each of the two fields from the other, and drops a dataSource of a kind that it
// does not know.
Faults FindChangedSource(const Context& context) {
  const Json& before = At(*context.root->old_value, "spec");
  const Json& after = At(*context.root->new_value, "spec");
  const auto either = [](const Json& spec, const char* field, const char* other) -> const Json& {
    return At(spec, field).is_null() ? At(spec, other) : At(spec, field);
  };
  const Json& kind = At(after, "dataSource", "kind");
  const bool is_dropped = either(before, "dataSource", "dataSourceRef").is_null() &&
                          At(after, "dataSourceRef").is_null() && kind != "PersistentVolumeClaim" &&
                          kind != "VolumeSnapshot";
  // Whether a source in another namespace is kept depends on a feature gate.
  if (is_dropped || !Text(At(after, "dataSourceRef", "namespace")).empty()) return {};
  for (const auto& [field, other] : {std::pair("dataSourceRef", "dataSource"), {"dataSource", "dataSourceRef"}}) {
    const Json& from = either(before, field, other);
    const Json& to = either(after, field, other);
    const auto is_same = [&](const char* key) { return Text(At(from, key)) == Text(At(to, key)); };
    if (std::ranges::all_of(std::array{"apiGroup", "kind", "name"}, is_same)) continue;
    const bool is_written = !At(after, field).is_null() || At(after, other).is_null();
    return {{.path = FieldPath::Parse("spec").Field(is_written ? field : other),
             .change = Concat(NameSource(from), " -> ", NameSource(to)),
             .before = NameSource(from),
             .after = NameSource(to)}};
  }
  return {};
}

Rule LoadClaimSource(const Config& /*policy*/, Binder& binder) {
  binder.Reads("spec.dataSource");
  binder.Reads("spec.dataSourceRef");
  return FindChangedSource;
}

}  // namespace

RuleKind ClaimSourceKind() {
  return {"claim-source",
          "Reports a changed `dataSource` or `dataSourceRef` of a PVC.",
          {},
          {Operation::kUpdate},
          LoadClaimSource};
}

}  // namespace stateguard
