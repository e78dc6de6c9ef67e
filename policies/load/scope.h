#pragma once

#include <functional>
#include <map>
#include <memory>

#include "policies/rules/condition.h"
#include "policies/rules/lookup.h"

namespace stateguard {

// The entries that a policy judges one by one, such as the pools of a cluster. They may stand in several
// places of the object.
struct Scope {
  struct Place {
    std::shared_ptr<const Scope> within{};
    FieldPath path{};
    Conditions where{};
    Lookups lookups{};
  };
  std::vector<Place> places{};
  // These are the entries' paths from the root, to which a policy's own paths are appended.
  std::vector<FieldPath> spellings{};
  Uses uses{};
};

using Scopes = std::map<std::string, std::shared_ptr<const Scope>, std::less<>>;

// The names that a pack has defined so far, which its later parts may use.
struct PackNames {
  NamedConditions conditions{};
  std::map<std::string, std::string, std::less<>> sources{};
  Lookups lookups{};
  Scopes scopes{};
};

const Keys& PlaceKeys();
std::shared_ptr<const Scope> LoadScope(const Config& config, const PackNames& names);
// Loads the value of `each`, which is the name of a scope or a path. Returns null if it is absent.
std::shared_ptr<const Scope> LoadEach(const Config& config, const PackNames& names);
// Returns the entries of a volume's `each`, or else the whole object, with the volume's own conditions and lookups.
std::shared_ptr<const Scope> LoadVolumeScope(const Config& volume, const PackNames& names);

// Returns a binder that knows the pack's names, and the places and lookups of `scope`, which may be null.
Binder BinderFor(const Scope* scope, const PackNames& names, Uses& uses);

// Calls `visit` for each entry that exists on either side.
void ForEachEntry(const Scope& scope, const Context& object, const std::function<void(const Context&)>& visit);

}  // namespace stateguard
