#include "policies/rules/condition.h"

#include "policies/rules/field_test.h"
#include "policies/rules/lookup.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Outcome = Condition::Outcome;
using Skipped = Condition::Skipped;

// Named conditions may use each other, so without limits a few lines could expand without end.
constexpr int kMaxConditionDepth = 12;
constexpr int kMaxConditions = 1000;

// `decisive` is the answer that ends the search: true for `anyOf`, and false for `allOf`.
Outcome Fold(const Conditions& conditions, Truth decisive, const Context& context, Side side, Skipped skipped) {
  Outcome result{Not(decisive)};
  for (const Condition& condition : conditions) {
    Outcome outcome = condition.evaluate(context, side, skipped);
    if (outcome.truth == decisive) return outcome;
    if (outcome.truth == Truth::kUnknown) result.truth = Truth::kUnknown;
    if (result.detail.empty()) result.detail = std::move(outcome.detail);
  }
  return result;
}

bool LooksUp(const Conditions& conditions) { return std::ranges::any_of(conditions, &Condition::looks_up); }

Condition Combined(Conditions parts, Truth decisive) {
  if (parts.size() == 1) return std::move(parts.front());
  const bool looks_up = LooksUp(parts);
  std::string description = Concat("(", Describe(parts, decisive == Truth::kTrue ? "or" : "and"), ")");
  const bool reads_entry = std::ranges::any_of(parts, &Condition::reads_entry);
  const bool reads_outer = std::ranges::any_of(parts, &Condition::reads_outer);
  return {[parts = std::move(parts), decisive](const Context& context, Side side, Skipped skipped) {
            return Fold(parts, decisive, context, side, skipped);
          },
          looks_up, std::move(description), reads_entry, reads_outer};
}

// A condition about the whole object has the same answer for every entry.
Condition Remembered(Condition condition) {
  if (condition.reads_entry || condition.reads_outer || condition.looks_up) return condition;
  auto plain = std::make_shared<const decltype(condition.evaluate)>(std::move(condition.evaluate));
  condition.evaluate = [plain](const Context& context, Side side, Skipped skipped) {
    return *context.Once(plain.get(), side, [&] { return (*plain)(context, side, skipped); });
  };
  return condition;
}

// Evaluates a `some` or `none` condition.
struct Quantifier {
  std::string lookup{};
  FieldPath path{};
  std::optional<Side> own_side{};
  Conditions where{};
  int64_t at_least = 1;
  bool negated = false;

  [[nodiscard]] std::vector<Pair> ItemsInObject(const Context& context, Side side) const {
    const Pair& base = context.Base(path);
    const bool is_old = side == Side::kOld || (side == Side::kLatest && !base.in_new);
    std::vector<Pair> items = Expand(base, path);
    std::erase_if(items, [&](const Pair& item) { return (is_old ? item.old_value : item.new_value)->is_null(); });
    return items;
  }

  Outcome operator()(const Context& context, Side side, Skipped skipped) const {
    side = own_side.value_or(side);
    const LookupResult found = Look(context, lookup);
    if (!lookup.empty() && !HasAnswered(found, skipped)) return {Truth::kUnknown};
    std::vector<Pair> items = lookup.empty() ? ItemsInObject(context, side) : std::vector<Pair>();
    for (const Json* object : found.objects) {
      for (const Json* item : path.GetAll(*object))
        items.push_back({.old_value = item, .new_value = item, .key = std::string(NameOf(*object))});
    }
    int64_t sure = 0;
    int64_t open = 0;
    for (const Pair& item : items) {
      const Truth truth = Fold(where, Truth::kFalse, context.Inner(item), side, skipped).truth;
      open += truth == Truth::kUnknown ? 1 : 0;
      if (truth == Truth::kTrue && ++sure == at_least)
        return {TruthOf(!negated), lookup.empty() ? "" : Concat(found.kind, " ", item.key, " shows that.")};
    }
    return {sure + open >= at_least ? Truth::kUnknown : TruthOf(negated)};
  }
};

const Keys& QuantifierKeys() {
  static const Keys kKeys = {
      {"some", "items",
       "One of these items passes all of `where`. With `atLeast`, that many must pass. `in` chooses the side."},
      {"none", "items", "None of these items passes all of `where`."},
      {"where", "condition[]",
       "The conditions of `some` or `none`. Their paths start at the item. Without them, any item passes."},
      {"anyOf", "condition[]", "One of these holds."},
      {"allOf", "condition[]", "All of these hold."},
  };
  return kKeys;
}

class ConditionLoader {
 public:
  // Flattens names, nested lists and `allOf` into one list of conditions that must all hold.
  Conditions All(const Config& config, Binder& binder, int depth = 0) {
    Conditions conditions;
    for (const Config& item : config.List()) {
      if (depth > kMaxConditionDepth || ++count_ > kMaxConditions)
        item.Fail("the conditions nest too deeply or are too many; does a named one use itself?");
      if (item.value().is_object() && !item["allOf"]) {
        conditions.push_back(Remembered(One(item, binder, depth + 1)));
        continue;
      }
      if (item.value().is_object()) ExpectOnly(item, {"allOf"});
      const Config listed = item.value().is_object() ? Filled(item["allOf"]) : item;
      const Config members = item.value().is_string() ? binder.NamedCondition(item) : listed;
      if (members.value().is_primitive() && !members.value().is_string()) item.Fail("a condition is a map, or a name");
      std::ranges::move(All(members, binder, depth + 1), std::back_inserter(conditions));
    }
    return LookupsLast(std::move(conditions));
  }

  Conditions Any(const Config& config, Binder& binder, int depth = 0) {
    Conditions conditions;
    for (const Config& item : config.List()) conditions.push_back(Combined(All(item, binder, depth), Truth::kFalse));
    return LookupsLast(std::move(conditions));
  }

 private:
  static Conditions LookupsLast(Conditions conditions) {
    std::stable_partition(conditions.begin(), conditions.end(), std::not_fn(&Condition::looks_up));
    return conditions;
  }

  static Config Filled(Config members) {
    if (members.List().empty()) members.Fail("this needs at least one condition");
    return members;
  }

  static void ExpectOnly(const Config& config, const std::vector<std::string_view>& names) {
    Keys keys = ConditionKeys();
    std::erase_if(keys, [&](const Key& key) { return !Contains(names, key.name); });
    config.Expect(keys);
  }

  Condition One(const Config& config, Binder& binder, int depth) {
    config.Expect(ConditionKeys());
    if (config["some"] || config["none"]) return Quantified(config, binder, depth);
    if (!config["anyOf"]) {
      config.Expect(FieldTestKeys());
      return LoadFieldTest(config, binder);
    }
    ExpectOnly(config, {"anyOf"});
    return Combined(Any(Filled(config["anyOf"]), binder, depth), Truth::kTrue);
  }

  Condition Quantified(const Config& config, Binder& binder, int depth) {
    Quantifier rule{.negated = !config["some"]};
    ExpectOnly(config, {rule.negated ? "none" : "some", "where", "in", rule.negated ? "" : "atLeast"});
    const Config items = config[rule.negated ? "none" : "some"];
    if (config["in"]) rule.own_side = static_cast<Side>(config["in"].Choice(kSideNames));
    if (config["atLeast"]) rule.at_least = config["atLeast"].Integer();
    if (rule.at_least < 1) config["atLeast"].Fail("'atLeast' must be 1 or more here");
    if (items.value().is_object()) {
      items.Expect(ItemsKeys());
      rule.lookup = binder.LookupName(items["lookup"]);
      if (items["path"]) rule.path = items["path"].Path();
    } else {
      rule.path = binder.Path(items);
      if (!rule.path.HasWildcard()) items.Fail("this must name the items, as in spec.pools[name] or spec.zones[*]");
    }
    Binder inner = binder.Inside(rule.lookup.empty() ? binder.Spell(rule.path) : std::vector<FieldPath>());
    rule.where = All(config["where"], inner, depth);
    const bool looks_up = !rule.lookup.empty() || LooksUp(rule.where);
    std::string description = DescribeQuantifier(rule);
    const bool reads_entry = !rule.path.rooted() || std::ranges::any_of(rule.where, &Condition::reads_outer);
    return {std::move(rule), looks_up, std::move(description), reads_entry, false};
  }

  static std::string DescribeQuantifier(const Quantifier& rule) {
    std::string text = rule.negated ? "there is no " : "there is some ";
    if (rule.at_least > 1) text = Concat("there are at least ", std::to_string(rule.at_least), " of ");
    if (rule.own_side) text += Concat(kSideNames.at(static_cast<size_t>(*rule.own_side)), " ");
    text += rule.path.steps().empty() ? "object" : rule.path.ToString();
    if (!rule.lookup.empty()) text += Concat(" of the lookup '", rule.lookup, "'");
    return rule.where.empty() ? text : Concat(text, " for which (", Describe(rule.where, "and"), ")");
  }

  int count_ = 0;
};

}  // namespace

const Keys& ConditionKeys() {
  static const Keys kKeys = [] {
    Keys keys = FieldTestKeys();
    std::ranges::copy(QuantifierKeys(), std::back_inserter(keys));
    return keys;
  }();
  return kKeys;
}

const Keys& ItemsKeys() {
  static const Keys kKeys = {
      {"lookup", "string", "The items are the objects that this lookup finds.", true},
      {"path", "string", "The items are what this path finds in those objects."},
  };
  return kKeys;
}

Conditions LoadConditions(const Config& config, Binder& binder) { return ConditionLoader().All(config, binder); }
Conditions LoadAlternatives(const Config& config, Binder& binder) { return ConditionLoader().Any(config, binder); }

bool AllHold(const Conditions& conditions, const Context& context, Side side) {
  return Fold(conditions, Truth::kFalse, context, side, Skipped::kFails).truth == Truth::kTrue;
}

Truth AnyHolds(const Conditions& alternatives, const Context& context, bool may_look_up) {
  Truth result = Truth::kFalse;
  for (const Condition& condition : alternatives) {
    if (result == Truth::kTrue || (condition.looks_up && !may_look_up)) break;
    result = Or(result, condition.evaluate(context, Side::kLatest, Skipped::kFindsNothing).truth);
  }
  return result;
}

std::string Describe(const Conditions& conditions, std::string_view word) {
  std::vector<std::string_view> parts;
  parts.reserve(conditions.size());
  for (const Condition& condition : conditions) parts.emplace_back(condition.description);
  return Join(parts, Concat(", ", word, " "));
}

}  // namespace stateguard
