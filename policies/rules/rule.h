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

// A plugin that implements one way to compare. Each has a file in kinds/ and one line in registry.cc.
struct RuleKind {
  std::string_view name;
  std::string_view doc;
  // A policy is checked against these keys before `load` is called. They also generate the JSON Schema and the
  // reference.
  Keys keys;
  // Its policies judge these operations unless they name others.
  std::vector<Operation> operations;
  Rule (*load)(const Config& policy, Binder& binder);
  // This kind judges the writes of operators, which every other kind leaves alone.
  bool holds_operators = false;
  // This kind ignores an update of a StatefulSet that runs no known engine and names no PVC, as long as all its pods
  // are ready and keep their users, mounts and nodes.
  bool skips_plain_rollouts = false;
  // Its policies judge the delete of every kind, whatever their pack matches.
  bool judges_any_kind = false;
  // Its policies may match Secrets, since the rule shows none of their values.
  bool judges_secrets = false;
  // It follows a delete to all the objects that go with it, so it is not asked about any of those.
  bool follows_deletes = false;
};

std::span<const RuleKind> RuleKinds();
// Returns the rule kinds that any pack can use, which come first in RuleKinds. Each of the others is one built-in
// check.
std::span<const RuleKind> ReusableRuleKinds();

}  // namespace stateguard
