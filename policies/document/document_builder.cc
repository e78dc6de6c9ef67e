#include "policies/document/document_builder.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

// A long string costs as much memory as many nodes, and aliases can repeat it.
size_t NodesIn(std::string_view text) { return 1 + (text.size() / 64); }

std::string TooManyNodes() {
  return Concat("more than ", std::to_string(kMaxNodes), " nodes once aliases are expanded");
}

std::string TooDeep() { return Concat("nested more than ", std::to_string(kMaxDepth), " levels deep"); }

}  // namespace

bool DocumentBuilder::WantsKey() const {
  return !open_.empty() && open_.back().node.value.is_object() && !open_.back().key;
}

void DocumentBuilder::Key(std::string name, int line, bool merges) {
  Frame& map = open_.back();
  map.node.size += NodesIn(name) - 1;
  map.key = std::move(name);
  map.key_line = line;
  map.key_merges = merges;
}

void DocumentBuilder::Scalar(Json value, int line, size_t anchor) {
  Anchor(anchor != 0 ? value : Json(), line, anchor);
  const size_t size = NodesIn(Text(value));
  Place({.value = std::move(value), .lines = {.line = line}, .size = size});
}

void DocumentBuilder::Anchor(Json value, int line, size_t anchor) {
  if (anchor == 0) return;
  const size_t size = NodesIn(Text(value));
  anchors_[anchor] = {.value = std::move(value), .lines = {.line = line}, .size = size};
}

void DocumentBuilder::Alias(int line, size_t anchor) {
  const auto found = anchors_.find(anchor);
  if (found == anchors_.end()) Fail(line, "an alias refers to the value that holds it");
  const Node& node = found->second;
  copied_nodes_ += node.size;
  if (copied_nodes_ > kMaxNodes) Fail(line, TooManyNodes());
  if (open_.size() + node.height > kMaxDepth) Fail(line, TooDeep());
  if (WantsKey() && !node.value.is_structured()) {
    Key(ScalarText(node.value), line);
  } else {
    Place(node);
  }
}

void DocumentBuilder::Open(Json empty_container, int line, size_t anchor) {
  if (open_.size() >= kMaxDepth) Fail(line, TooDeep());
  open_.push_back(
      {.node = {.value = std::move(empty_container), .lines = {.line = line}, .height = 1}, .anchor = anchor});
}

void DocumentBuilder::Close() {
  Frame frame = std::move(open_.back());
  open_.pop_back();
  if (frame.anchor != 0) {
    copied_nodes_ += frame.node.size;
    if (copied_nodes_ > kMaxNodes) Fail(frame.node.lines.line, TooManyNodes());
    anchors_[frame.anchor] = frame.node;
  }
  Place(std::move(frame.node));
}

void DocumentBuilder::Place(Node node) {
  if (WantsKey()) Fail(node.lines.line, "a map or list is used as a key; is this a template that was not rendered?");
  if (open_.empty() || InTopLevelItems()) {
    if (open_.empty()) anchors_.clear();
    HandOver(std::move(node));
    return;
  }
  Frame& parent = open_.back();
  parent.node.size += node.size;
  parent.node.height = std::max(parent.node.height, node.height + 1);
  if (parent.node.size > kMaxNodes) Fail(node.lines.line, TooManyNodes());
  if (parent.node.value.is_object()) {
    PlaceMember(parent, std::move(node));
  } else {
    parent.node.value.push_back(std::move(node.value));
    parent.node.lines.children.push_back(std::move(node.lines));
  }
}

void DocumentBuilder::HandOver(Node node) {
  const Json& value = node.value;
  if (!open_.empty() && value.is_object() && !value.contains("kind") && !value.contains("apiVersion")) {
    untyped_items_.push_back(std::move(node));
  } else if (!open_.empty() || !At(value, "items").is_array() || !IsEmpty(At(value, "items"))) {
    if (!value.is_null()) sink_({std::move(node.value), std::move(node.lines), file_});
  } else {
    const auto kind = Text(At(value, "kind"));
    constexpr std::string_view kList = "List";
    for (Node& item : std::exchange(untyped_items_, {})) {
      if (kind.ends_with(kList) && kind != kList)
        item.value.update(
            {{"apiVersion", At(value, "apiVersion")}, {"kind", kind.substr(0, kind.size() - kList.size())}});
      sink_({std::move(item.value), std::move(item.lines), file_});
    }
  }
}

void DocumentBuilder::PlaceMember(Frame& map, Node node) const {
  const std::string key = std::exchange(map.key, std::nullopt).value_or("");
  if (map.key_merges) {
    Merge(map, node);
  } else if (const bool was_merged = map.merged.erase(key) > 0; was_merged || !map.node.value.contains(key)) {
    if (was_merged) std::erase_if(map.node.lines.children, [&](const Lines& child) { return child.key == key; });
    map.node.value[key] = std::move(node.value);
    node.lines.key = key;
    node.lines.line = map.key_line;
    map.node.lines.children.push_back(std::move(node.lines));
  } else if (!Same(At(map.node.value, key), node.value)) {
    // A repeated key is an error because tools disagree about which value counts.
    Fail(map.key_line, Concat("the key '", OneLine(key, 80), "' is repeated with another value; the first is on line ",
                              std::to_string(map.node.lines.Member(key).line)));
  }
}

// When `<<` merges a list of maps, the first map that has a key wins.
void DocumentBuilder::Merge(Frame& map, const Node& sources) const {
  std::set<std::string_view> brought;
  const bool is_list = sources.value.is_array();
  for (size_t i = 0; i < (is_list ? sources.value.size() : 1); ++i) {
    const Json& source = is_list ? sources.value[i] : sources.value;
    const Lines& lines = is_list ? sources.lines.Item(i) : sources.lines;
    if (!source.is_object()) Fail(lines.line, "'<<' merges only a map or a list of maps");
    for (const Lines& member : lines.children) {
      const bool is_there = map.node.value.contains(member.key);
      if (!brought.insert(member.key).second || (is_there && dialect_ == Dialect::kOwn)) continue;
      if (is_there) std::erase_if(map.node.lines.children, [&](const Lines& child) { return child.key == member.key; });
      map.node.value[member.key] = At(source, member.key);
      map.node.lines.children.push_back(member);
      map.merged.insert(member.key);
    }
  }
}

bool DocumentBuilder::InTopLevelItems() const {
  if (open_.size() != 2 || open_[0].key != "items" || !open_[1].node.value.is_array()) return false;
  // kubectl prints `kind` after `items`.
  const Json& kind = At(open_[0].node.value, "kind");
  return kind.is_null() || Text(kind).ends_with("List");
}

}  // namespace stateguard
