#include "policies/storage/storage.h"

#include "policies/values/text.h"

namespace stateguard {

std::string_view OwnerLabels::OwnerOf(const Json& object) const {
  const auto is_on_object = [&](const auto& label) { return Label(object, label.first) == label.second; };
  return std::ranges::all_of(labels, is_on_object) ? Label(object, name_label) : "";
}

const Json& Storage::Get(const ResourceType& type, std::string_view ns, std::string_view name) const {
  if (name.empty() || IsGlob(name)) return Null();
  return cluster->Read({.type = type, .ns = std::string(ns), .name = std::string(name)}).first();
}

Reading Storage::List(const ResourceType& type, std::string_view ns) const {
  return cluster->Read({.type = type, .ns = std::string(ns)});
}

Reading Storage::ListIfInstalled(const ResourceType& type, std::string_view ns) const {
  return cluster->Read({.type = type, .ns = std::string(ns), .is_one_of_many_kinds = true});
}

const Json& Storage::Owner(const Json& reference, std::string_view ns) const {
  Query query{.type = ResourceType::Of(reference),
              .ns = std::string(ns),
              .name = std::string(Text(At(reference, "name"))),
              .may_fail = true};
  if (query.name.empty() || IsGlob(query.name) || query.type.kind == "Secret") return Null();
  query.type.version = VersionOfKind(reference);
  for (const ResourceType* known : {&StatefulSetType(), &ReplicaSetType()}) {
    if (known->Describes(reference)) query.type = *known;
  }
  const Json& owner = cluster->Read(query).first();
  return RefersTo(reference, owner) ? owner : Null();
}

const Json& Storage::LabelledOwner(const Json& object, std::string_view ns) const {
  for (const OwnerLabels& owner : facts->owners) {
    if (const Json& found = Get(owner.type, ns, owner.OwnerOf(object)); !found.is_null()) return found;
  }
  return Null();
}

bool RefersTo(const Json& reference, const Json& object) {
  const auto uid = Text(At(reference, "uid"));
  if (!uid.empty() && !UidOf(object).empty()) return uid == UidOf(object);
  return !object.is_null() && At(reference, "kind") == At(object, "kind") &&
         Text(At(reference, "name")) == NameOf(object);
}

}  // namespace stateguard
