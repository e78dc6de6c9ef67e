#include "policies/rules/operand.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array<std::string_view, 3> kOperandSources = {"path", "outer", "count"};

}  // namespace

const Keys& OperandKeys() {
  static const Keys kKeys = {
      {"path", "string",
       "The value at this path. With a wildcard, `equals`, `oneOf` and `noneOf` take every value, and other tests the "
       "largest."},
      {"outer", "string",
       "Under `some`, `none` or `having`, this works like `path`, but starts at the entry around them."},
      {"count", "string", "The length of the list at this path. If there are several lists, the longest counts."},
      {"in", "string", "The side to read; by default the one being tested.", false, {"old", "new"}},
      ExtractKey(),
  };
  return kKeys;
}

Operand::Operand(const Config& config, Binder& binder) {
  if (!config.value().is_object()) {
    literal_ = config.value();
    return;
  }
  config.Expect(OperandKeys());
  const auto is_given = [&](std::string_view key) { return static_cast<bool>(config[key]); };
  if (std::ranges::count_if(kOperandSources, is_given) != 1) config.Fail("give one of 'path', 'outer' and 'count'");
  const auto* const key = std::ranges::find_if(kOperandSources, is_given);
  source_ = static_cast<Source>(key - kOperandSources.begin());
  path_ = source_ == Source::kOuter ? binder.OuterPath(config[*key]) : binder.Path(config[*key]);
  if (config["in"]) side_ = static_cast<Side>(config["in"].Choice(kSideNames));
  if (config["extract"]) extract_ = Pattern::ForExtracting(config["extract"]);
}

std::vector<Json> Operand::Values(const Context& context, Side side) const {
  if (source_ == Source::kLiteral) return std::vector<Json>(1, literal_);
  const Json& base = (source_ == Source::kOuter ? *context.outer : context).Base(path_, side_.value_or(side));
  if (source_ == Source::kCount) {
    size_t longest = 0;
    for (const Json* list : path_.GetAll(base)) longest = std::max(longest, Items(*list).size());
    return std::vector<Json>(1, longest);
  }
  std::vector<Json> values;
  for (const Json* value : path_.HasWildcard() ? path_.GetAll(base) : std::vector{&path_.Get(base)})
    values.push_back(extract_ ? extract_->Extract(*value) : *value);
  return values;
}

Json Operand::Largest(const Context& context, Side side, const ValueType& type) const {
  std::vector<Json> values = Values(context, side);
  if (values.empty()) return 0;
  Json* largest = values.data();
  for (Json& value : values) {
    const auto order = Compare(type, value, *largest);
    if (order == std::partial_ordering::unordered) return nullptr;
    if (std::is_gt(order)) largest = &value;
  }
  return std::move(*largest);
}

std::string DescribeOperand(const Config& config) {
  if (!config.value().is_object()) return config.value() == "" ? "empty" : ScalarText(config.value());
  std::string text = config["in"] ? Concat("the ", config["in"].String(), " ") : "";
  if (config["outer"]) text += Concat("entry's ", config["outer"].String());
  if (config["outer"] && !config["in"]) text.insert(0, "the ");
  text += config["path"].StringOr(config["count"].StringOr(""));
  if (config["count"]) return "the length of " + text;
  return config["extract"] ? Concat("the part /", config["extract"].String(), "/ of ", text) : text;
}

}  // namespace stateguard
