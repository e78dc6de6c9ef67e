#include "policies/rules/kinds/engines/database_edit.h"

#include "policies/values/text.h"

namespace stateguard {

Faults JudgeDatabases(const Context& context,
                      const std::function<Faults(const Database& before, const Database& after)>& judge,
                      decltype(&DatabasesOf) find) {
  const std::vector<Database> stored = find(*context.engines, *context.root->old_value);
  if (stored.empty()) return {};
  const std::vector<Database> sent = find(*context.engines, *context.root->new_value);
  Faults faults;
  for (const Database& before : stored) {
    const Database* after = Counterpart(before, sent);
    if (after != nullptr && Counterpart(*after, stored) == &before)
      std::ranges::move(judge(before, *after), std::back_inserter(faults));
  }
  return faults;
}

FieldPath PathInContainer(const Json& container, std::string_view field) {
  const FieldPath::Step entry{
      .kind = FieldPath::Step::Kind::kSelect, .name = "name", .value = std::string(Text(At(container, "name")))};
  return FieldPath::Parse("spec.template.spec.containers").Then(entry).Field(field);
}

Fault OfRefusal(const Refusal& refusal, FieldPath path, const VersionRange& from, const VersionRange& to) {
  return {.path = std::move(path),
          .change = Concat(from.text, " -> ", to.text),
          .detail = refusal.why,
          .before = from.text,
          .after = to.text,
          .remedy = refusal.instead,
          .only_warns = refusal.only_warns};
}

}  // namespace stateguard
