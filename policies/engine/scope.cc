#include "policies/engine/scope.h"

#include "policies/core/text.h"

namespace stateguard {
namespace {

void DeclareLookups(const Scope& scope, Binder& binder) {
  for (const Scope::Place& place : scope.places) {
    for (const auto& [name, lookup] : place.lookups) binder.DeclareLookup(name);
    if (place.within) DeclareLookups(*place.within, binder);
  }
}

// An entry is on a side only if it has a value there that `where` accepts.
std::vector<Pair> EntriesAt(const Scope::Place& place, const Context& outer) {
  std::vector<Pair> entries = Expand(outer.Base(place.path), place.path);
  for (Pair& entry : entries) {
    const auto exists = [&](const Json& value, Side side) {
      return !value.is_null() && AllHold(place.where, outer.Inner(entry), side);
    };
    const bool in_old = exists(*entry.old_value, Side::kOld);
    entry.in_new = exists(*entry.new_value, Side::kNew);
    entry.in_old = in_old;
    if (!entry.in_old) entry.old_value = &Null();
    if (!entry.in_new) entry.new_value = &Null();
  }
  std::erase_if(entries, [](const Pair& entry) { return !entry.in_old && !entry.in_new; });
  return entries;
}

}  // namespace

const Keys& PlaceKeys() {
  static const Keys kKeys = {
      {"path", "string",
       "The entries, as in `spec.pools[name]` or `spec.groups.*`; or a single one, as in `spec.master`.", true},
      {"within", "string", "An earlier scope, at whose entries `path` starts."},
      {"where", "condition[]", "An entry counts only on a side where these hold."},
      {"lookups", "{lookup}", "How to find what belongs to an entry."},
  };
  return kKeys;
}

std::shared_ptr<const Scope> LoadScope(const Config& config, const Scopes& earlier, const Lookups& pack_lookups) {
  auto scope = std::make_shared<Scope>();
  for (const Config& item : config.List()) {
    item.Expect(PlaceKeys());
    Scope::Place place;
    if (const Config within = item["within"]) {
      const auto found = earlier.find(within.String());
      if (found == earlier.end()) within.Fail(Concat("no scope named '", within.String(), "' stands above this one"));
      place.within = found->second;
      scope->uses.Add(place.within->uses);
    }
    Binder outer = BinderFor(place.within.get(), pack_lookups, scope->uses);
    place.path = outer.Path(item["path"]);
    const std::vector<FieldPath> spellings = outer.Spell(place.path);
    Binder inner = outer.At(spellings);
    place.where = LoadConditions(item["where"], inner);
    place.lookups = LoadLookups(item["lookups"], inner);
    scope->spellings.insert(scope->spellings.end(), spellings.begin(), spellings.end());
    scope->places.push_back(std::move(place));
  }
  if (scope->places.empty()) config.Fail("a scope needs a 'path'");
  return scope;
}

std::shared_ptr<const Scope> ScopeOfPath(const Config& config) {
  auto scope = std::make_shared<Scope>();
  Binder binder(scope->uses);
  scope->places.push_back({.path = binder.Path(config)});
  scope->spellings = binder.Spell(scope->places.front().path);
  return scope;
}

Binder BinderFor(const Scope* scope, const Lookups& pack_lookups, Uses& uses) {
  Binder binder(uses);
  for (const auto& [name, lookup] : pack_lookups) binder.DeclareLookup(name);
  if (scope == nullptr) return binder;
  DeclareLookups(*scope, binder);
  return binder.At(scope->spellings);
}

void ForEachEntry(const Scope& scope, const Context& object, const std::function<void(const Context&)>& visit) {
  for (const Scope::Place& place : scope.places) {
    const auto visit_entries = [&](const Context& outer) {
      const std::vector<Pair> entries = EntriesAt(place, outer);
      for (const Pair& entry : entries) {
        Context context = outer.Inner(entry);
        context.siblings = entries;
        context.lookups = &place.lookups;
        visit(context);
      }
    };
    if (place.within) {
      ForEachEntry(*place.within, object, visit_entries);
    } else {
      visit_entries(object);
    }
  }
}

}  // namespace stateguard
