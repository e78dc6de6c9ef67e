#include "policies/document/preparsed.h"

namespace stateguard {
namespace {

// Lists the line of each value, depth first. Json sorts a map's keys, so the rank of each key is stored too, which
// preserves the order as written.
void Flatten(const Json& value, const Lines& lines, Json::array_t& flat) {
  flat.emplace_back(lines.line);
  for (size_t i = 0; i < Items(value).size(); ++i) Flatten(value[i], lines.Item(i), flat);
  if (!value.is_object()) return;
  for (const Lines& child : lines.children) {
    const auto member = Members(value).find(child.key);
    flat.emplace_back(std::distance(Members(value).begin(), member));
    Flatten(member->second, child, flat);
  }
}

Lines Unflatten(const Json& value, std::string key, const Json& flat, size_t& at) {
  Lines lines{flat.at(at++).get<int>(), std::move(key)};
  for (const Json& item : Items(value)) lines.children.push_back(Unflatten(item, "", flat, at));
  for (size_t i = 0; i < Members(value).size(); ++i) {
    const auto& [name, member] = *std::next(Members(value).begin(), flat.at(at++).get<ptrdiff_t>());
    lines.children.push_back(Unflatten(member, name, flat, at));
  }
  return lines;
}

}  // namespace

std::string Preparsed(const std::vector<Document>& documents) {
  Json all = Json::array();
  for (const Document& document : documents) {
    Json::array_t flat;
    Flatten(document.value, document.lines, flat);
    all.push_back({{"value", document.value}, {"lines", std::move(flat)}});
  }
  return all.dump();
}

std::vector<Document> ReadPreparsed(std::string_view text, const std::string& file) {
  std::vector<Document> documents;
  for (Json& entry : Json::parse(text)) {
    size_t at = 0;
    Lines lines = Unflatten(entry.at("value"), "", entry.at("lines"), at);
    documents.push_back({std::move(entry.at("value")), std::move(lines), file});
  }
  return documents;
}

}  // namespace stateguard
