#pragma once

#include <map>
#include <string>

#include "policies/rules/text_template.h"

namespace stateguard {

// Says how to find the objects that belong to an entry, such as its PVCs, its StatefulSet, or a StorageClass that it
// names.
struct Lookup {
  ResourceType type;
  std::vector<TextTemplate> names{};  // An empty list matches any name.
  TextTemplate ns{};
  std::map<std::string, TextTemplate> labels{};
  FieldPath part{};
  Side side = Side::kOld;
};

const Keys& LookupKeys();

// This also declares the lookups' names to `binder`.
Lookups LoadLookups(const Config& config, Binder& binder);

struct LookupResult : Reading {
  std::string kind{};
  std::string name{};
};

// Runs the nearest lookup of that name, for the entry that declares it. If a placeholder in it has no value, the lookup
// counts as skipped.
LookupResult Look(const Context& context, std::string_view name);

}  // namespace stateguard
