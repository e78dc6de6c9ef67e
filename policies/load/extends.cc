#include "policies/load/extends.h"

#include "policies/document/config.h"
#include "policies/load/volume.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A value with its lines, which also hold the order of a map's keys.
struct Node {
  Json value;
  Lines lines;

  [[nodiscard]] Node Member(std::string_view key) const { return {At(value, key), lines.Member(key)}; }

  // A single value counts as a list of one.
  [[nodiscard]] std::vector<Node> List() const {
    if (!value.is_array()) return value.is_null() ? std::vector<Node>() : std::vector{*this};
    std::vector<Node> items;
    items.reserve(value.size());
    for (size_t i = 0; i < value.size(); ++i) items.push_back({value[i], lines.Item(i)});
    return items;
  }

  // A null member removes the key.
  void Set(const std::string& key, Node member) {
    const auto place = std::ranges::find(lines.children, key, &Lines::key);
    if (member.value.is_null()) {
      value.erase(key);
      if (place != lines.children.end()) lines.children.erase(place);
      return;
    }
    value[key] = std::move(member.value);
    member.lines.key = key;
    (place == lines.children.end() ? lines.children.emplace_back() : *place) = std::move(member.lines);
  }
};

Node ListOf(const std::vector<Node>& items, int line) {
  Node list{Json::array(), {.line = line}};
  for (const Node& item : items) {
    list.value.push_back(item.value);
    list.lines.children.push_back(item.lines);
  }
  return list;
}

void MoveToLine(Lines& lines, int line) {
  lines.line = line;
  for (Lines& child : lines.children) MoveToLine(child, line);
}

// An inherited policy loses `seen`, because what was seen on one operator has not been seen on another.
Node Adopted(Node policy, std::string_view heir) {
  if (!policy.value.is_object()) return policy;
  policy.Set("seen", {});
  if (const std::string id(Text(At(policy.value, "id"))); Contains(id, '/'))
    policy.value["id"] = Concat(heir, id.substr(id.find('/')));
  for (const std::string_view key : kOutcomeKeys) {
    if (At(policy.value, key).is_object()) policy.Set(std::string(key), Adopted(policy.Member(key), heir));
  }
  return policy;
}

Node Overlaid(Node base, const Node& changes) {
  if (!base.value.is_object() || !changes.value.is_object()) return changes;
  base.lines.line = changes.lines.line;
  for (const Lines& key : changes.lines.children) base.Set(key.key, changes.Member(key.key));
  return base;
}

// An outcome is a policy too, so it is changed key by key as well.
Node OverlaidItem(const Node& base, const Node& changes) {
  Node merged = Overlaid(base, changes);
  for (const std::string_view key : kOutcomeKeys) {
    if (At(changes.value, key).is_object())
      merged.Set(std::string(key), Overlaid(base.Member(key), changes.Member(key)));
  }
  return merged;
}

std::vector<Node> MergedByKey(std::vector<Node> inherited, const std::vector<Node>& own, std::string_view key) {
  const auto count = std::ssize(inherited);
  for (const Node& item : own) {
    const auto same = std::find_if(inherited.begin(), inherited.begin() + count,
                                   [&](const Node& other) { return At(other.value, key) == At(item.value, key); });
    if (same == inherited.begin() + count) {
      inherited.push_back(item);
    } else {
      *same = OverlaidItem(*same, item);
    }
  }
  return inherited;
}

void DropUnwanted(const Config& config, std::vector<Node>& policies) {
  for (const Config& name : config["without"].List()) {
    const std::string id = Concat(NameOf(config.value()), "/", name.String());
    if (std::erase_if(policies, [&](const Node& policy) { return At(policy.value, "id") == id; }) == 0)
      name.Fail(Concat(config["extends"].String(), " has no '", name.String(), "' under 'policies'"));
  }
}

Document Inherit(const Document& heir, Document parent) {
  const Config config(heir);
  const int line = config["extends"].line();
  MoveToLine(parent.lines, line);
  const Node own{heir.value, heir.lines};
  Node base{std::move(parent.value), std::move(parent.lines)};
  for (const char* key : {"metadata", "removed"}) base.Set(key, {});
  for (const char* key : {"volumes", "engine", "quorum", "busy", "policies"}) {
    std::vector<Node> items = base.Member(key).List();
    for (Node& item : items) item = Adopted(std::move(item), NameOf(heir.value));
    if (std::string_view(key) == "policies") DropUnwanted(config, items);
    base.Set(key, ListOf(items, line));
  }

  Node merged = Overlaid(base, own);
  for (const char* key : {"sources", "conditions", "lookups", "scopes"}) {
    if (config[key]) merged.Set(key, Overlaid(base.Member(key), own.Member(key)));
  }
  std::vector<Node> steps = base.Member("effective").List();
  std::ranges::move(own.Member("effective").List(), std::back_inserter(steps));
  merged.Set("effective", ListOf(steps, line));
  for (const auto& [list, key] : {std::pair("volumes", "name"), {"policies", "id"}})
    merged.Set(list, ListOf(MergedByKey(base.Member(list).List(), own.Member(list).List(), key), line));
  for (const char* key : {"extends", "without"}) merged.Set(key, {});
  return {std::move(merged.value), std::move(merged.lines), heir.file};
}

Document WithAncestors(Document pack, const FindParent& find, int depth) {
  constexpr int kMaxDepth = 8;
  const Config extends = Config(pack)["extends"];
  if (!extends) return pack;
  if (depth == kMaxDepth) extends.Fail("these packs extend each other in a circle, or more than 8 deep");
  auto parent = find(pack, extends.String());
  if (!parent) extends.Fail(Concat("there is no pack '", extends.String(), "' to extend"));
  return Inherit(pack, WithAncestors(std::move(*parent), find, depth + 1));
}

}  // namespace

Document WithInherited(Document pack, const FindParent& find) { return WithAncestors(std::move(pack), find, 0); }

}  // namespace stateguard
