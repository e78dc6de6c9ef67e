#pragma once

#include <functional>
#include <span>
#include <vector>

#include "policies/model/fault.h"
#include "policies/rules/binder.h"
#include "policies/rules/context.h"

namespace stateguard {

// One loaded use of a rule kind. It is called from many threads, and must expect any type in any field.
using Rule = std::function<Faults(const Context&)>;

// A plugin: one way to compare. Each lives in kinds/, and has one line in registry.cc.
struct RuleKind {
  std::string_view name;
  std::string_view doc;
  // Checked before `load` is called. They also make the JSON Schema and the reference.
  Keys keys;
  // What its policies judge unless they say otherwise.
  std::vector<Operation> operations;
  Rule (*load)(const Config& policy, Binder& binder);
  // Judges operators, whom every other kind leaves alone.
  bool holds_operators = false;
  // An update of a StatefulSet that runs no known engine and names no PVC is nothing to it.
  bool needs_engine = false;
  // Its policies judge the delete of every kind, whatever their pack matches.
  bool judges_any_kind = false;
  // Its policies may match Secrets, since it shows nothing of their values.
  bool judges_secrets = false;
};

std::span<const RuleKind> RuleKinds();
// Those that any pack can use come first among them. Each of the rest is one built-in check.
std::span<const RuleKind> ReusableRuleKinds();

}  // namespace stateguard
