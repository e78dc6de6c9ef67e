#pragma once

#include <optional>
#include <vector>

#include "policies/rules/condition.h"
#include "policies/rules/text_template.h"

namespace stateguard {

// One step from what a manifest says to what its operator makes of it: a default, an inherited value, an
// override. Rules compare the results, so writing out a default changes nothing.
class EffectiveStep {
 public:
  EffectiveStep(const Config& config, Binder& binder);

  [[nodiscard]] bool Changes(const Json& object, const Edit& edit) const;
  void Apply(Json& object, const Edit& edit) const;

 private:
  // Calls `visit` with each parent and the effective value of its field, until `visit` returns true.
  template <typename Visit>
  bool AnyResolved(const Json& object, const Edit& edit, Visit visit) const;
  [[nodiscard]] Json Resolve(Json value, const Context& parent) const;

  FieldPath parent_;
  FieldPath field_;
  Conditions when_;
  std::vector<std::pair<std::string, Json>> synonyms_;
  std::optional<FieldPath> overridden_by_;
  std::optional<FieldPath> from_;
  std::vector<std::string> atomic_;
  Json default_;
  std::optional<TextTemplate> default_text_;
  std::vector<Operand> at_least_;
};

const Keys& EffectiveKeys();
// Returns the object with the steps applied, or nothing if they change nothing, as for most objects from an API server.
std::optional<Json> Effective(const std::vector<EffectiveStep>& steps, const Json& object, const Edit& edit);

}  // namespace stateguard
