#pragma once

#include <map>
#include <string>

#include "policies/rules/text_template.h"

namespace stateguard {

// How to find the objects that belong to an entry: its PVCs, its StatefulSet, a StorageClass that it names.
struct Lookup {
  ResourceType type;
  std::vector<TextTemplate> names{};  // Empty for any.
  TextTemplate ns{};
  std::map<std::string, TextTemplate> labels{};
  FieldPath part{};
  Side side = Side::kOld;
};

const Keys& LookupKeys();

// Also declares their names to `binder`.
Lookups LoadLookups(const Config& config, Binder& binder);

struct LookupResult : Reading {
  std::string kind{};
  std::string name{};
};

// Runs the nearest lookup of that name, for the entry that declares it. One whose name cannot be filled in
// counts as skipped.
LookupResult Look(const Context& context, std::string_view name);

}  // namespace stateguard
