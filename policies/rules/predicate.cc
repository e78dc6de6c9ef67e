#include "policies/rules/predicate.h"

#include <regex.h>

#include <array>
#include <memory>
#include <mutex>

#include "policies/values/text.h"

namespace stateguard {
namespace {

using OneTest = std::function<std::optional<bool>(const Json&, const Context&, Side)>;

// POSIX rather than std::regex, which recurses once for each character of its input.
class Pattern {
 public:
  explicit Pattern(const Config& config) : source_(Concat("^(", config.String(), ")$")) {
    if (!Compile()) config.Fail("'matches' must be a POSIX extended regular expression");
  }

  [[nodiscard]] bool Matches(const std::string& text) const {
    constexpr size_t kMaxBytes = 4096;
    // A compiled one is large, and a cluster has few of the operators.
    std::call_once(once_, [&] {
      compiled_ = Compile();
      if (!compiled_) throw std::bad_alloc();
    });
    return text.size() <= kMaxBytes && !Contains(text, '\0') &&
           regexec(compiled_.get(), text.c_str(), 0, nullptr, 0) == 0;
  }

 private:
  [[nodiscard]] std::shared_ptr<regex_t> Compile() const {
    auto regex = std::make_unique<regex_t>();
    if (regcomp(regex.get(), source_.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return nullptr;
    return {regex.release(), [](regex_t* done) { regfree(std::unique_ptr<regex_t>(done).get()); }};
  }

  std::string source_;
  mutable std::once_flag once_;
  mutable std::shared_ptr<regex_t> compiled_;
};

OneTest AmongTest(const Config& config, Binder& binder, ValueType type, bool wanted) {
  std::vector<Operand> operands;
  for (const Config& item : config.List()) operands.emplace_back(item, binder);
  return [=](const Json& value, const Context& context, Side side) -> std::optional<bool> {
    bool unknown = false;
    for (const Operand& operand : operands) {
      const Json other = operand.Resolve(context, side);
      unknown = unknown || other.is_null();
      if (!other.is_null() && Equal(type, value, other)) return wanted;
    }
    return unknown ? std::nullopt : std::optional(!wanted);
  };
}

OneTest OrderTest(const Config& config, Binder& binder, ValueType type, bool (*accepts)(std::partial_ordering)) {
  return [=, bound = Operand(config, binder)](const Json& value, const Context& context,
                                              Side side) -> std::optional<bool> {
    const auto order = Compare(type, value, bound.Resolve(context, side));
    if (value.is_null() || order == std::partial_ordering::unordered) return std::nullopt;
    return accepts(order);
  };
}

constexpr std::array<std::string_view, 5> kShapeNames = {"map", "list", "string", "number", "boolean"};

std::string_view ShapeOf(const Json& value) {
  if (value.is_object()) return "map";
  return value.is_array() ? "list" : value.type_name();
}

template <typename Test>
OneTest PlainTest(bool wanted, const Test& predicate) {
  return [=](const Json& value, const Context& /*context*/, Side /*side*/) { return predicate(value) == wanted; };
}

}  // namespace

Keys WithPredicateKeys(Keys keys) {
  const Keys tests = {
      ValueTypeKey(),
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
    tests_.push_back(PlainTest(true, [pattern = std::make_shared<Pattern>(config["matches"])](const Json& value) {
      return pattern->Matches(ScalarText(value));
    }));
  }
}

std::optional<bool> Predicate::Passes(const Json& value, const Context& context, Side side) const {
  std::optional<bool> result = true;
  for (const auto& test : tests_) {
    const auto passed = test(value, context, side);
    if (passed == false) return false;
    if (!passed) result.reset();
  }
  return result;
}

}  // namespace stateguard
