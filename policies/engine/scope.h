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
  // For binding the paths of a policy that uses it.
  std::vector<FieldPath> spellings{};
  Uses uses{};
};

using Scopes = std::map<std::string, std::shared_ptr<const Scope>, std::less<>>;

const Keys& PlaceKeys();
std::shared_ptr<const Scope> LoadScope(const Config& config, const Scopes& earlier, const Lookups& pack_lookups);
// `each: PATH`, a scope with no name.
std::shared_ptr<const Scope> ScopeOfPath(const Config& config);

// A binder that knows the pack's look-ups, and the places and look-ups of `scope`, which may be null.
Binder BinderFor(const Scope* scope, const Lookups& pack_lookups, Uses& uses);

// Calls `visit` for each entry that exists on either side.
void ForEachEntry(const Scope& scope, const Context& object, const std::function<void(const Context&)>& visit);

}  // namespace stateguard
