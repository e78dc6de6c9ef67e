#include "policies/rules/lookup.h"

#include "policies/values/text.h"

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
  config.Fail(Concat("a lookup of ", kind, " needs 'group' and 'resource'"));
}

// Names are joined with dashes, so "a-b" with the pool "c" and "a" with the pool "b-c" give the same PVC name, and a
// glob matches even more. An object whose label or owner names another resource is no evidence about this one.
bool BelongsToNeighbour(const Json& object, const Lookup& lookup, const Context& context) {
  constexpr size_t kMaxLabelBytes = 63;
  if ((lookup.type != ClaimType() && lookup.type != StatefulSetType()) || !lookup.ns.source().empty()) return false;
  const Edit& edit = *context.edit;
  for (const std::string& label : context.name_labels) {
    const auto named = Label(object, label);
    if (!named.empty() && !lookup.labels.contains(label) && edit.name.size() <= kMaxLabelBytes)
      return FoldToDns(named) != FoldToDns(edit.name);
  }
  bool owned_by_another = false;
  for (const Json& owner : OwnersOf(object)) {
    if (Text(At(owner, "kind")) != edit.kind) continue;
    if (Text(At(owner, "name")) == edit.name) return false;
    owned_by_another = true;
  }
  return owned_by_another;
}

std::string FoldToLabel(std::string_view text) {
  const auto is_plain = [](char c) { return c != ' ' && !FoldToDns({&c, 1}).empty(); };
  return std::ranges::all_of(text, is_plain) && !text.starts_with('_') && !text.ends_with('_') ? std::string(text)
                                                                                               : FoldToDns(text);
}

// Returns no queries if a placeholder has no value.
std::vector<Query> QueriesOf(const Lookup& lookup, const Context& context) {
  const Side side = context.entry->in_old ? lookup.side : Side::kNew;
  // As with any reference in Kubernetes, a namespace that is left out is the object's own.
  Query query{.type = lookup.type, .ns = lookup.ns.RenderName(context, side).value_or("")};
  if (query.ns.empty()) query.ns = context.edit->ns;
  for (const auto& [label, text] : lookup.labels) {
    auto value = text.RenderName(context, side);
    if (!value) return {};
    query.labels[label] = std::move(*value);
  }
  std::vector<Query> queries(std::max<size_t>(lookup.names.size(), 1), query);
  for (size_t i = 0; i < lookup.names.size(); ++i) {
    auto name = lookup.names[i].RenderName(context, side);
    if (!name) return {};
    queries[i].name = std::move(*name);
  }
  // Unlike a name, a label may have capitals and underscores, and some operators keep them.
  auto as_written = query.labels;
  for (const auto& [label, text] : lookup.labels)
    as_written[label] = text.RenderName(context, side, FoldToLabel).value_or("");
  for (size_t i = 0, count = queries.size(); i < count && as_written != query.labels; ++i)
    queries.emplace_back(queries[i]).labels = as_written;
  return queries;
}

LookupResult RunLookup(const Lookup& lookup, const Context& context) {
  const std::vector<Query> queries = QueriesOf(lookup, context);
  if (queries.empty()) return {{.status = Reading::Status::kSkipped}};
  const Query& query = queries.front();
  std::vector<const Json*> own;
  for (const Query& each : queries) {
    Reading found = context.cluster->Read(each);
    if (!found.found() && !found.absent()) return {std::move(found), lookup.type.kind, query.name};
    for (const Json* object : found.objects) {
      if (!BelongsToNeighbour(*object, lookup, context) && (&each == &query || !Contains(own, object)))
        own.push_back(object);
    }
  }
  Reading reading = Reading::Of(std::move(own));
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
      {"name", "string[]", "The name, with placeholders. `#` stands for digits and `*` for any text."},
      {"namespace", "string",
       "Another namespace, with placeholders. If a placeholder is empty, the object's own namespace is used."},
      {"labels", "{string}", "Labels that it must have, with placeholders."},
      {"part", "string",
       "A path in each object whose value is used instead of the object, such as one volumeClaimTemplate."},
      {"of", "string", "The side that fills the placeholders; `old` by default.", false, {"old", "new"}},
  };
  return kKeys;
}

Lookups LoadLookups(const Config& config, Binder& binder) {
  Lookups lookups;
  for (const auto& [name, item] : config.Map()) {
    item.Expect(LookupKeys());
    Lookup lookup{.type = LoadLookupType(item), .ns = TextTemplate(item["namespace"], binder)};
    for (const Config& text : item["name"].List()) lookup.names.emplace_back(text, binder);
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
