#include "policies/model/object_store.h"

#include "policies/values/text.h"

namespace stateguard {

void ObjectStore::Add(Json object) {
  if (object.is_null()) return;
  const Kind kind(ApiGroupOf(object), Text(At(object, "kind")));
  Json& slot = objects_[kind][std::string(NamespaceOf(object))][std::string(NameOf(object))];
  slot = std::move(object);
  by_label_.clear();
}

void ObjectStore::Withhold(const ResourceType& type, Reading failure) {
  withheld_[{type.group, type.kind}] = std::move(failure);
}

const std::vector<const Json*>& ObjectStore::Candidates(const ByName& objects, const Query& query) {
  static const std::vector<const Json*> kNone;
  const std::vector<const Json*>* fewest = &kNone;
  for (const auto& [label, value] : query.labels) {
    const auto [index, is_new] = by_label_.try_emplace({&objects, label});
    if (is_new) {
      for (const auto& [name, object] : objects) index->second[Label(object, label)].push_back(&object);
    }
    const auto holders = index->second.find(value);
    if (holders == index->second.end()) return kNone;
    if (fewest == &kNone || holders->second.size() < fewest->size()) fewest = &holders->second;
  }
  return *fewest;
}

Reading ObjectStore::Read(const Query& query) {
  const Kind kind(query.type.group, query.type.kind);
  if (const auto withheld = withheld_.find(kind); withheld != withheld_.end()) return withheld->second;
  const auto namespaces = objects_.find(kind);
  if (namespaces == objects_.end()) return {};

  // Names are sorted, so only those that start with the glob's literal prefix are visited.
  const std::string prefix = query.name.substr(0, query.name.find_first_of("*#"));
  std::vector<const Json*> found;
  const auto search = [&](const ByName& objects) {
    if (!query.labels.empty()) {
      std::ranges::copy_if(Candidates(objects, query), std::back_inserter(found),
                           [&](const Json* object) { return query.Matches(*object); });
      return;
    }
    for (auto it = objects.lower_bound(prefix); it != objects.end() && it->first.starts_with(prefix); ++it) {
      if (query.Matches(it->second)) found.push_back(&it->second);
      if (!IsGlob(query.name)) break;
    }
  };
  if (query.ns.empty() || !query.type.namespaced) {
    for (const auto& [ns, objects] : namespaces->second) search(objects);
  } else {
    for (const std::string& ns : {query.ns, std::string()}) {
      if (const auto objects = namespaces->second.find(ns); objects != namespaces->second.end())
        search(objects->second);
    }
  }
  return Reading::Of(std::move(found));
}

}  // namespace stateguard
