#include "policies/load/short_policies.h"

#include "policies/rules/field_test.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The item's own keys win over the defaults.
Json FilledInWith(const Config& item, const Keys& needed, Json defaults) {
  if (!item.value().is_object()) item.Fail("expected a map");
  for (const Key& key : needed) {
    if (key.required && !item[key.name]) item.Fail(Concat("'", key.name, "' is missing"));
  }
  defaults.update(item.value());
  return defaults;
}

void Rename(Json& map, const char* from, const char* to) {
  map[to] = map[from];
  map.erase(from);
}

Json OfEngine(const Config& item, const std::string& pack) {
  Json policy = FilledInWith(item, PackEngineKeys(),
                             {{"id", pack + "/version-step"},
                              {"rule", "engine-version"},
                              {"category", "outage"},
                              {"harm", "The database's files cannot take this version step."},
                              {"remedy", "Keep {old}."}});
  Rename(policy, "name", "engine");
  Rename(policy, "version", "path");
  return policy;
}

Json OfQuorum(const Config& item, const std::string& pack) {
  return FilledInWith(item, PackQuorumKeys(),
                      {{"id", pack + "/quorum"},
                       {"rule", "quorum"},
                       {"category", "outage"},
                       {"action", "warn"},
                       {"harm", "Those who are left are no majority of the members, so the cluster loses its quorum."},
                       {"remedy", "Remove one member at a time."}});
}

Json OfBusy(const Config& item, const std::string& pack) {
  Json policy =
      FilledInWith(item, PackBusyKeys(),
                   {{"id", pack + "/busy"},
                    {"rule", "frozen"},
                    {"category", "stuck"},
                    {"fields", "spec"},
                    {"showValues", false},
                    {"sparesOperators", true},
                    {"harm", "The operator is still carrying out the last edit, and may lose this one or stall on it."},
                    {"remedy", "Wait until it has finished."}});
  Json when = Json::array({{{"in", "old"}}});
  for (const Key& key : FieldTestKeys()) {
    if (!item[key.name]) continue;
    when[0][std::string(key.name)] = item[key.name].value();
    policy.erase(std::string(key.name));
  }
  for (const Config& more : item["when"].List()) when.push_back(more.value());
  policy["when"] = std::move(when);
  Rename(policy, "fields", "path");
  return policy;
}

}  // namespace

const Keys& PackEngineKeys() {
  static const Keys kKeys = {
      {"name", "string", "As in the table of engines.", true},
      {"version", "string[]",
       "The path of its version or image. Any other key of an `engine-version` policy may follow.", true},
  };
  return kKeys;
}

const Keys& PackQuorumKeys() {
  static const Keys kKeys = {{"path", "string", "The count. Any other key of a `quorum` policy may follow.", true}};
  return kKeys;
}

const Keys& PackBusyKeys() {
  static const Keys kKeys = {
      {"path", "string[]", "With the other keys of a condition: what shows it in the stored object.", true},
      {"fields", "string[]",
       "What must not change meanwhile; `spec` by default. Any other key of a `frozen` policy may follow: `unless` is "
       "for the edit that gets the user out of trouble."},
  };
  return kKeys;
}

std::vector<Document> ShortPolicies(const Config& pack, const std::string& name) {
  std::vector<Document> policies;
  for (const auto& [key, whole] : {std::pair("engine", &OfEngine), {"quorum", &OfQuorum}}) {
    for (const Config& item : pack[key].List()) policies.push_back(item.Derive(whole(item, name)));
  }
  return policies;
}

std::vector<Document> BusyPolicies(const Config& pack, const std::string& name) {
  std::vector<Document> policies;
  for (const Config& item : pack["busy"].List()) policies.push_back(item.Derive(OfBusy(item, name)));
  return policies;
}

}  // namespace stateguard
