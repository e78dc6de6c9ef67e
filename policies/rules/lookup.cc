#include "policies/rules/lookup.h"

#include "policies/core/text.h"

namespace stateguard {
namespace {

ResourceType LoadLookupType(const Config& config) {
  const std::string kind = config["kind"].String();
  if (config["resource"]) {
    return {.group = config["group"].StringOr(""),
            .version = config["version"].StringOr(""),
            .kind = kind,
            .resource = config["resource"].String(),
            .namespaced = config["namespaced"].BoolOr(true)};
  }
  for (const ResourceType* known : {&ClaimType(), &StatefulSetType(), &StorageClassType()}) {
    if (known->kind == kind) return *known;
  }
  config.Fail(Concat("a look-up of ", kind, " needs 'group' and 'resource'"));
}

LookupResult RunLookup(const Lookup& lookup, const Context& context) {
  const Side side = context.entry->in_old ? lookup.side : Side::kNew;
  Query query{.type = lookup.type, .ns = context.edit->ns};
  const auto unnamed = [] { return LookupResult{{.status = Reading::Status::kSkipped}}; };
  if (!lookup.name.source().empty()) {
    auto name = lookup.name.RenderName(context, side);
    if (!name) return unnamed();
    query.name = std::move(*name);
  }
  for (const auto& [label, text] : lookup.labels) {
    auto value = text.RenderName(context, side);
    if (!value) return unnamed();
    query.labels[label] = std::move(*value);
  }
  Reading reading = context.cluster->Read(query);
  if (reading.found() && !lookup.part.steps().empty()) {
    const FieldPath part = lookup.part.WithKey(context.entry->key);
    std::vector<const Json*> parts;
    for (const Json* object : reading.objects) std::ranges::copy(part.GetAll(*object), std::back_inserter(parts));
    reading = Reading::Of(std::move(parts));
  }
  return {std::move(reading), lookup.type.kind, query.name};
}

}  // namespace

const Keys& LookupKeys() {
  static const Keys kKeys = {
      {"kind", "string",
       "The kind. All but PersistentVolumeClaim, StatefulSet and StorageClass also need `group` and `resource`.", true},
      {"group", "string", "Its API group."},
      {"version", "string", "Its version; by default the one that the cluster prefers."},
      {"resource", "string", "Its plural."},
      {"namespaced", "boolean", "False for a cluster-scoped kind."},
      {"name", "string", "The name, with blanks. `#` stands for digits and `*` for any text."},
      {"labels", "{string}", "Labels that it must have, with blanks."},
      {"part", "string", "A path in each object that stands in for it, such as one claim template."},
      {"of", "string", "The side that fills the blanks; `old` by default.", false, {"old", "new"}},
  };
  return kKeys;
}

Lookups LoadLookups(const Config& config, Binder& binder) {
  Lookups lookups;
  for (const auto& [name, item] : config.Map()) {
    item.Expect(LookupKeys());
    Lookup lookup{.type = LoadLookupType(item), .name = TextTemplate(item["name"], binder)};
    if (lookup.type.kind == "Secret") item.Fail("stateguard reads no Secrets");
    for (const auto& [label, text] : item["labels"].Map()) lookup.labels[label] = TextTemplate(text, binder);
    if (item["part"]) lookup.part = item["part"].Path();
    lookup.side = static_cast<Side>(item["of"].Choice(kSideNames));
    binder.Reads(lookup.type);
    binder.DeclareLookup(name);
    lookups.emplace(name, std::move(lookup));
  }
  return lookups;
}

LookupResult Look(const Context& context, std::string_view name) {
  for (const Context* level = &context; level != nullptr; level = level->outer) {
    if (level->lookups == nullptr) continue;
    if (const auto found = level->lookups->find(name); found != level->lookups->end())
      return RunLookup(found->second, *level);
  }
  return {};
}

}  // namespace stateguard
