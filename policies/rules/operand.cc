#include "policies/rules/operand.h"

namespace stateguard {

const Keys& OperandKeys() {
  static const Keys kKeys = {
      {"path", "string", "The value at this path; the largest number, if there are several."},
      {"count", "string", "The length of the list at this path; of the longest, if there are several."},
      {"in", "string", "The side to read; by default the one being tested.", false, {"old", "new"}},
  };
  return kKeys;
}

Operand::Operand(const Config& config, Binder& binder) {
  if (!config.value().is_object()) {
    literal_ = config.value();
    return;
  }
  config.Expect(OperandKeys());
  counts_ = static_cast<bool>(config["count"]);
  if (counts_ == static_cast<bool>(config["path"])) config.Fail("give one of 'path' and 'count'");
  path_ = binder.Path(config[counts_ ? "count" : "path"]);
  if (config["in"]) side_ = static_cast<Side>(config["in"].Choice(kSideNames));
}

Json Operand::Resolve(const Context& context, Side side) const {
  if (!path_) return literal_;
  const Json& base = context.Base(*path_, side_.value_or(side));
  if (!counts_ && !path_->HasWildcard()) return path_->Get(base);
  int64_t largest = 0;
  for (const Json* value : path_->GetAll(base))
    largest = std::max<int64_t>(largest, counts_ ? std::ssize(Items(*value)) : Integer(*value).value_or(0));
  return largest;
}

}  // namespace stateguard
