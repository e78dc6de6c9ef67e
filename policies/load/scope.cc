#include "policies/load/scope.h"

#include "policies/values/text.h"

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

// `claims` and `statefulSet` are short for the lookups `claims` and `set`. Kubernetes names a PVC
// TEMPLATE-STATEFULSET-ORDINAL, so together they also give the lookup `template`.
Json LookupsByName(const Config& place) {
  Json lookups = Json::object();
  const std::vector<std::string> claims = place["claims"].Strings();
  const std::string set = place["statefulSet"].StringOr("");
  if (!claims.empty()) lookups["claims"] = {{"kind", ClaimType().kind}, {"name", claims}};
  if (!set.empty()) lookups["set"] = {{"kind", StatefulSetType().kind}, {"name", set}};
  const std::string tail = Concat("-", set, "-#");
  if (claims.empty() || set.empty() || !claims.front().ends_with(tail)) return lookups;
  const std::string name = claims.front().substr(0, claims.front().size() - tail.size());
  if (name == "{key}" || FoldToDns(name) == name) {
    lookups["template"] = lookups["set"];
    lookups["template"]["part"] = Concat("spec.volumeClaimTemplates[metadata.name=", name, "]");
  }
  return lookups;
}

// Adds the conditions and lookups that a place or a volume declares. `binder` must start at its entries.
void DescribePlace(const Config& config, Binder binder, Scope::Place& place) {
  std::ranges::move(LoadConditions(config["where"], binder), std::back_inserter(place.where));
  const Document by_name = config.Derive(LookupsByName(config));
  for (const Config& lookups : {Config(by_name), config["lookups"]}) {
    for (auto& [name, lookup] : LoadLookups(lookups, binder)) place.lookups.insert_or_assign(name, std::move(lookup));
  }
}

const Scope& ScopeNamed(const Config& config, const Scopes& scopes, std::string_view otherwise = "") {
  if (const auto found = scopes.find(config.String()); found != scopes.end()) return *found->second;
  std::vector<std::string_view> accepted;
  for (const auto& [name, scope] : scopes) accepted.emplace_back(name);
  if (!otherwise.empty()) accepted.push_back(otherwise);
  config.Fail(Concat("unknown scope '", config.String(), "'; ",
                     accepted.empty() ? "none stands above this one" : "accepted: " + Join(accepted, ", ")));
}

void AddPlace(const Config& config, const PackNames& names, Scope& scope) {
  config.Expect(PlaceKeys());
  Scope::Place place;
  if (const Config within = config["within"]) {
    scope.uses.Add(ScopeNamed(within, names.scopes).uses);
    place.within = names.scopes.at(within.String());
  }
  Binder outer = BinderFor(place.within.get(), names, scope.uses);
  place.path = outer.Path(config["path"]);
  const std::vector<FieldPath> spellings = outer.Spell(place.path);
  DescribePlace(config, outer.At(spellings), place);
  scope.spellings.insert(scope.spellings.end(), spellings.begin(), spellings.end());
  scope.places.push_back(std::move(place));
}

}  // namespace

const Keys& PlaceKeys() {
  static const Keys kKeys = {
      {"path", "string",
       "The entries, as in `spec.pools[name]` or `spec.groups.*`; or a single one, as in `spec.master`.", true},
      {"within", "string", "An earlier scope, at whose entries `path` starts."},
      {"where", "condition[]", "An entry counts only on a side where these hold."},
      {"claims", "string[]",
       "How its PVCs are named, with placeholders; `#` stands for digits. Gives the lookup `claims`."},
      {"statefulSet", "string",
       "How its StatefulSet is named. Gives the lookup `set`, and with `claims` the lookup `template`."},
      {"lookups", "{lookup}", "How to find anything else that belongs to an entry."},
  };
  return kKeys;
}

std::shared_ptr<const Scope> LoadScope(const Config& config, const PackNames& names) {
  auto scope = std::make_shared<Scope>();
  for (const Config& item : config.List()) {
    if (!item.value().is_string()) {
      AddPlace(item, names, *scope);
      continue;
    }
    const Scope& earlier = ScopeNamed(item, names.scopes);
    scope->places.insert(scope->places.end(), earlier.places.begin(), earlier.places.end());
    scope->spellings.insert(scope->spellings.end(), earlier.spellings.begin(), earlier.spellings.end());
    scope->uses.Add(earlier.uses);
  }
  if (scope->places.empty()) config.Fail("a scope needs a 'path'");
  return scope;
}

std::shared_ptr<const Scope> LoadEach(const Config& config, const PackNames& names) {
  if (!config) return nullptr;
  if (names.scopes.contains(config.String()) || config.String().find_first_of(".[") == std::string::npos) {
    ScopeNamed(config, names.scopes, "a path");
    return names.scopes.at(config.String());
  }
  auto scope = std::make_shared<Scope>();
  Binder binder(scope->uses, names.conditions);
  scope->places.push_back({.path = binder.Path(config)});
  scope->spellings = binder.Spell(scope->places.front().path);
  return scope;
}

std::shared_ptr<const Scope> LoadVolumeScope(const Config& volume, const PackNames& names) {
  const auto each = LoadEach(volume["each"], names);
  auto scope = std::make_shared<Scope>(each ? *each : Scope{.places = {{}}, .spellings = {{}}});
  for (Scope::Place& place : scope->places) DescribePlace(volume, BinderFor(scope.get(), names, scope->uses), place);
  return scope;
}

Binder BinderFor(const Scope* scope, const PackNames& names, Uses& uses) {
  Binder binder(uses, names.conditions);
  for (const auto& [name, lookup] : names.lookups) binder.DeclareLookup(name);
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
