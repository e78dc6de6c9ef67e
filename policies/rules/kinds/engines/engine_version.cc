// An operator rolls out whatever version it is given, and a database does not start on files that it cannot read. This
// reads the version or image at `path`, and asks the table of engines.

#include "policies/engines/image.h"
#include "policies/rules/guarded_field.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct EngineVersion {
  std::string name;
  GuardedField field;
  std::vector<Evidence> applied;
  std::string steps;
  bool keeps_remedy;

  // Returns the version in effect. After a failed upgrade, that differs from the old version in the spec.
  [[nodiscard]] std::optional<VersionRange> InEffect(const Engine& engine, const Context& context,
                                                     const Pair& change) const {
    for (const Evidence& evidence : applied) {
      for (const Json& value : evidence.Values(context, change.path)) {
        if (auto version = VersionInField(engine, ScalarText(value))) return version;
      }
    }
    return VersionInField(engine, ScalarText(*change.old_value));
  }

  Faults operator()(const Context& context) const {
    const Engine* engine = context.engines->Find(name);
    if (engine == nullptr) return {};
    Faults faults;
    for (const Pair& change : field.Changed(context)) {
      const auto to = VersionInField(*engine, ScalarText(*change.new_value));
      const auto from = to ? InEffect(*engine, context, change) : std::nullopt;
      if (!from || !to) continue;
      const Refusal* refusal = engine->Refuses(*from, *to);
      if (refusal == nullptr || (!steps.empty() && refusal->up != (steps == "up"))) continue;
      faults.push_back(OfRefusal(*refusal, change.path, *from, *to));
      if (keeps_remedy) faults.back().remedy.clear();
    }
    return faults;
  }
};

Rule LoadEngineVersion(const Config& policy, Binder& binder) {
  binder.NamesEngine(policy["engine"].String());
  return EngineVersion{policy["engine"].String(), GuardedField(policy, binder, ValueType::kExact),
                       LoadApplied(policy, binder, ValueType::kExact), policy["steps"].StringOr(""),
                       policy["ownRemedy"].BoolOr(false)};
}

}  // namespace

RuleKind EngineVersionKind() {
  return {.name = "engine-version",
          .doc =
              "A version or an image must take only the steps that the engine's files can. The table of engines words "
              "the advice.",
          .keys = WithGuardedFieldKeys({{"engine", "string", "Its name in that table.", true},
                                        {"steps", "string", "Only those in this direction.", false, {"up", "down"}},
                                        {"ownRemedy", "boolean", "Give the policy's remedy, and not the table's."}}),
          .operations = {Operation::kUpdate},
          .load = LoadEngineVersion};
}

}  // namespace stateguard
