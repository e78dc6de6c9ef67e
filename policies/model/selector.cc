#include "policies/model/selector.h"

#include "policies/values/text.h"

namespace stateguard {

bool MeetsExpression(const Json& expression, const Json& value) {
  const auto op = Text(At(expression, "operator"));
  const auto& values = Items(At(expression, "values"));
  if (op == "Exists" || op == "DoesNotExist") return value.is_null() == (op == "DoesNotExist");
  if (op == "In" || op == "NotIn") return Contains(values, value) == (op == "In");
  const auto number = ParseInteger(Text(value));
  const auto bound = values.empty() ? std::nullopt : ParseInteger(Text(values.front()));
  return number && bound && (op == "Gt" ? *number > *bound : *number < *bound);
}

bool Selects(const Json& selector, const Json& object) {
  const Json& labels = At(object, "metadata", "labels");
  const auto is_on_object = [&](const auto& label) { return At(labels, label.first) == label.second; };
  const auto is_met = [&](const Json& test) { return MeetsExpression(test, At(labels, Text(At(test, "key")))); };
  return std::ranges::all_of(Members(At(selector, "matchLabels")), is_on_object) &&
         std::ranges::all_of(Items(At(selector, "matchExpressions")), is_met);
}

std::map<std::string, std::string> AsLabels(const Json& labels) {
  std::map<std::string, std::string> result;
  for (const auto& [label, value] : Members(labels)) result[label] = Text(value);
  return result;
}

}  // namespace stateguard
