#include "policies/rules/predicate.h"

#include <array>

#include "policies/values/text.h"

namespace stateguard {
namespace {

using OneTest = std::function<Truth(const Json&, const Context&, Side)>;

OneTest AmongTest(const Config& config, Binder& binder, ValueType type, bool wanted) {
  std::vector<Operand> operands;
  for (const Config& item : config.List()) operands.emplace_back(item, binder);
  return [=](const Json& value, const Context& context, Side side) {
    Truth among = Truth::kFalse;
    for (const Operand& operand : operands) {
      for (const Json& other : operand.Values(context, side))
        among = Or(among, other.is_null() ? Truth::kUnknown : TruthOf(Equal(type, value, other)));
    }
    return wanted ? among : Not(among);
  };
}

OneTest OrderTest(const Config& config, Binder& binder, ValueType type, bool (*accepts)(std::partial_ordering)) {
  return [=, bound = Operand(config, binder)](const Json& value, const Context& context, Side side) {
    const auto order = Compare(type, value, bound.Largest(context, side, type));
    return value.is_null() || order == std::partial_ordering::unordered ? Truth::kUnknown : TruthOf(accepts(order));
  };
}

constexpr std::array<std::string_view, 5> kShapeNames = {"map", "list", "string", "number", "boolean"};

std::string_view ShapeOf(const Json& value) {
  if (value.is_object()) return "map";
  return value.is_array() ? "list" : value.type_name();
}

template <typename Test>
OneTest PlainTest(bool wanted, const Test& predicate) {
  return
      [=](const Json& value, const Context& /*context*/, Side /*side*/) { return TruthOf(predicate(value) == wanted); };
}

}  // namespace

Keys WithPredicateKeys(Keys keys) {
  const Keys tests = {
      ValueTypeKey(),
      ExtractKey(),
      {"present", "boolean", "Whether the field is there."},
      {"equals", "operand", "It equals this."},
      {"oneOf", "operand[]", "It equals one of these."},
      {"noneOf", "operand[]", "It equals none of these."},
      {"atLeast", "operand", "It is this or more."},
      {"atMost", "operand", "It is this or less."},
      {"below", "operand", "It is less than this."},
      {"matches", "string", "All of it matches this POSIX extended regular expression."},
      {"odd", "boolean", "Whether it is an odd number."},
      {"readable", "boolean", "Whether it can be read `as` that type."},
      {"is",
       "string",
       "It is written as this, for a field that has no schema.",
       false,
       {kShapeNames.begin(), kShapeNames.end()}},
  };
  keys.insert(keys.end(), tests.begin(), tests.end());
  return keys;
}

Predicate::Predicate(const Config& config, Binder& binder) {
  const ValueType type = LoadValueType(config, ValueType::kExact);
  const ValueType ordered = LoadValueType(config, ValueType::kNumber);
  if (config["extract"]) extract_ = Pattern::ForExtracting(config["extract"]);
  const auto flag = [&](std::string_view key, auto predicate) {
    if (config[key]) tests_.push_back(PlainTest(config[key].BoolOr(true), predicate));
  };
  flag("present", [](const Json& value) { return !value.is_null(); });
  flag("odd", [](const Json& value) { return Integer(value).value_or(0) % 2 != 0; });
  flag("readable", [type](const Json& value) { return IsReadable(type, value); });
  if (config["equals"]) tests_.push_back(AmongTest(config["equals"], binder, type, true));
  if (config["oneOf"]) tests_.push_back(AmongTest(config["oneOf"], binder, type, true));
  if (config["noneOf"]) tests_.push_back(AmongTest(config["noneOf"], binder, type, false));
  if (config["atLeast"])
    tests_.push_back(OrderTest(config["atLeast"], binder, ordered, [](auto order) { return std::is_gteq(order); }));
  if (config["atMost"])
    tests_.push_back(OrderTest(config["atMost"], binder, ordered, [](auto order) { return std::is_lteq(order); }));
  if (config["below"])
    tests_.push_back(OrderTest(config["below"], binder, ordered, [](auto order) { return std::is_lt(order); }));
  if (config["is"]) {
    tests_.push_back(PlainTest(true, [shape = kShapeNames.at(config["is"].Choice(kShapeNames))](const Json& value) {
      return ShapeOf(value) == shape;
    }));
  }
  if (config["matches"]) {
    tests_.push_back(PlainTest(true, [pattern = Pattern::ForWholeText(config["matches"])](const Json& value) {
      return pattern.Matches(ScalarText(value));
    }));
  }
  for (const char* key : {"equals", "oneOf", "noneOf", "atLeast", "atMost", "below"}) {
    for (const Config& item : config[key].List()) {
      const Operand operand(item, binder);
      reads_entry_ = reads_entry_ || operand.reads_entry();
      reads_outer_ = reads_outer_ || operand.reads_outer();
    }
  }
  if (tests_.size() == 1 && config["equals"].List().size() == 1 && !extract_ && !config["as"])
    exact_match_.emplace(config["equals"].List().front(), binder);
}

Truth Predicate::Passes(const Json& value, const Context& context, Side side) const {
  const Json part = extract_ ? extract_->Extract(value) : Json();
  Truth result = Truth::kTrue;
  for (auto test = tests_.begin(); test != tests_.end() && result != Truth::kFalse; ++test)
    result = And(result, (*test)(extract_ ? part : value, context, side));
  return result;
}

std::vector<std::string> DescribeTests(const Config& config) {
  std::vector<std::string> phrases;
  for (const auto& [key, yes, no] : {std::tuple("present", "is set", "is absent"),
                                     {"odd", "is odd", "is even"},
                                     {"readable", "can be read", "cannot be read"}}) {
    if (config[key]) phrases.emplace_back(config[key].BoolOr(true) ? yes : no);
  }
  for (const auto& [key, words] : {std::pair("equals", "is "),
                                   {"oneOf", "is one of "},
                                   {"noneOf", "is not "},
                                   {"atLeast", "is at least "},
                                   {"atMost", "is at most "},
                                   {"below", "is below "},
                                   {"is", "is a "},
                                   {"matches", "matches "}}) {
    std::vector<std::string> operands;
    for (const Config& item : config[key].List()) operands.push_back(DescribeOperand(item));
    if (!operands.empty()) phrases.push_back(words + Join(operands, ", "));
  }
  return phrases;
}

}  // namespace stateguard
