#include "policies/rules/binder.h"

#include "policies/values/text.h"

namespace stateguard {

std::vector<FieldPath> PathUse::Spellings() const {
  if (path.rooted()) return {path.Slice(0, path.steps().size())};
  if (!places) return {path};
  std::vector<FieldPath> spellings = *places;
  for (FieldPath& spelling : spellings) spelling = spelling.steps().empty() ? path : spelling.Then(path.steps());
  return spellings;
}

void Uses::Add(const Uses& other) {
  paths.insert(paths.end(), other.paths.begin(), other.paths.end());
  types.insert(other.types.begin(), other.types.end());
}

Binder Binder::At(std::vector<FieldPath> places) const {
  Binder inner = *this;
  inner.places_ = std::make_shared<const std::vector<FieldPath>>(std::move(places));
  return inner;
}

Binder Binder::Inside(std::vector<FieldPath> places) const {
  Binder inner = At(std::move(places));
  inner.outer_places_ = places_;
  return inner;
}

FieldPath Binder::OuterPath(const Config& config) {
  if (!outer_places_) config.Fail("'outer' goes only under 'some', 'none' or 'having'");
  Binder outer = *this;
  outer.places_ = *outer_places_;
  return outer.Path(config);
}

std::vector<FieldPath> Binder::Spell(const FieldPath& path) const { return PathUse{path, places_}.Spellings(); }

FieldPath Binder::Path(const Config& config) {
  FieldPath path = config.Path();
  Record(path, config.line());
  return path;
}

std::vector<FieldPath> Binder::Paths(const Config& config) {
  std::vector<FieldPath> paths;
  for (const Config& item : config.List()) paths.push_back(Path(item));
  return paths;
}

void Binder::Record(const FieldPath& path, int line) {
  if (path.rooted() || !places_ || !places_->empty()) uses_->paths.push_back({path, places_, line});
}

FieldPath Binder::Reads(std::string_view path) {
  FieldPath parsed = FieldPath::Parse(path);
  Record(parsed, 0);
  return parsed;
}

void Binder::ReadsDatabases() {
  for (const char* path : {"spec.template", "spec.volumeClaimTemplates", "spec.replicas", "spec.selector", "status"})
    Reads(path);
}

void Binder::ReadsStorage() {
  uses_->types.insert({ClaimType(), VolumeType(), StorageClassType(), StatefulSetType(), DeploymentType()});
}

Config Binder::NamedCondition(const Config& name) const {
  if (const auto found = conditions_->find(name.String()); found != conditions_->end()) return found->second;
  std::vector<std::string_view> names;
  for (const auto& [known, condition] : *conditions_) names.emplace_back(known);
  name.Fail(Concat("unknown condition '", name.String(), "'; ",
                   names.empty() ? "none is named under 'conditions'" : "accepted: " + Join(names, ", ")));
}

std::string Binder::LookupName(const Config& config) const {
  std::string name = config.String();
  if (!lookups_.contains(name)) {
    const std::string accepted =
        lookups_.empty() ? "none is declared under 'lookups'" : "accepted: " + Join(lookups_, ", ");
    config.Fail(Concat("unknown lookup '", name, "'; ", accepted));
  }
  return name;
}

}  // namespace stateguard
