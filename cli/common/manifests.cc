#include "cli/common/manifests.h"

#include <map>
#include <set>
#include <tuple>

#include "policies/document/projection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Identity = std::tuple<std::string_view, std::string_view, std::string_view>;
using ByNamespace = std::map<std::string_view, const Document*>;

Identity IdentityOf(const Json& object) { return {ApiGroupOf(object), Text(At(object, "kind")), NameOf(object)}; }

std::map<Identity, ByNamespace> IndexManifests(const std::vector<const Document*>& documents) {
  std::map<Identity, ByNamespace> index;
  for (const Document* document : documents) {
    const Json& object = document->value;
    if (NameOf(object).empty()) continue;
    const auto [first, is_new] = index[IdentityOf(object)].emplace(NamespaceOf(object), document);
    if (!is_new) {
      FailAt(document->file, document->lines.line,
             Concat(Text(At(object, "kind")), " ", NameOf(object), " is given twice; the first is at ",
                    first->second->Where()));
    }
  }
  return index;
}

Json MergeApplied(const Json& stored, const Json& last, const Json& manifest) {
  if (!stored.is_object() || !manifest.is_object()) return manifest;
  Json merged = stored;
  for (const auto& [name, value] : Members(last)) {
    if (!manifest.contains(name)) merged.erase(name);
  }
  for (const auto& [name, value] : Members(manifest))
    merged[name] = MergeApplied(At(stored, name), At(last, name), value);
  return merged;
}

}  // namespace

bool IsManifest(const Json& value) {
  return !Text(At(value, "apiVersion")).empty() && !Text(At(value, "kind")).empty();
}

bool LooksLikeManifest(std::string_view text) {
  const auto has = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
  const auto has_key = [&](std::string_view key) {
    return text.starts_with(Concat(key, ":")) || has(Concat("\n", key, ":")) || has(Concat("\"", key, "\":"));
  };
  return has_key("apiVersion") && has_key("kind") && !has("{{") && !has("{%") && !has("#{");
}

bool IsExcluded(std::string_view path, const std::vector<std::string>& globs) {
  const std::string whole = Concat("/", path, "/");
  return std::ranges::any_of(globs, [&](const std::string& glob) {
    std::vector<std::string> parts = Split(glob, '/');
    std::erase(parts, ".");
    std::string pattern = Concat("*/", Join(parts, "/"), "/*");
    for (size_t at = 0; (at = pattern.find("/**/")) != std::string::npos;) pattern.replace(at, 4, "/*");
    return MatchesGlob(pattern, whole);
  });
}

void CheckManifest(const Document& document) {
  const Json& object = document.value;
  const auto fail = [&](std::string_view path, std::string_view cause) {
    FailAt(document.file, document.LineOf(FieldPath::Parse(path)), cause);
  };
  if (!object.is_object()) fail("kind", "this is no Kubernetes object: it must be a map with apiVersion and kind");
  for (const std::string_view key : {"apiVersion", "kind"}) {
    if (Text(At(object, key)).empty()) fail(key, Concat("this is no Kubernetes object: '", key, "' is missing"));
  }
  for (const std::string_view key : {"name", "namespace"}) {
    const Json& value = At(object, "metadata", key);
    if (!value.is_null() && !value.is_string())
      fail(Concat("metadata.", key), Concat("metadata.", key, " must be text; put it in quotes"));
  }
}

std::vector<ManifestPair> PairManifests(const std::vector<const Document*>& old_side,
                                        const std::vector<const Document*>& new_side) {
  auto unpaired = IndexManifests(old_side);
  const auto news = IndexManifests(new_side);
  std::vector<ManifestPair> pairs;
  for (const Document* document : new_side) {
    ManifestPair& pair = pairs.emplace_back(ManifestPair{.new_side = document});
    const auto same_name = unpaired.find(IdentityOf(document->value));
    if (same_name == unpaired.end() || same_name->second.empty()) continue;
    ByNamespace& olds = same_name->second;
    auto old = olds.find(NamespaceOf(document->value));
    if (old == olds.end() && (NamespaceOf(document->value).empty() || olds.contains(""))) {
      if (olds.size() > 1 || news.at(same_name->first).size() > 1) {
        FailAt(document->file, document->lines.line,
               Concat(NameOf(document->value), " stands in several namespaces, and once in none; give --namespace"));
      }
      old = olds.begin();
    }
    if (old == olds.end()) continue;
    pair.old_side = old->second;
    olds.erase(old);
  }
  for (const Document* document : old_side) {
    if (unpaired[IdentityOf(document->value)].contains(NamespaceOf(document->value)))
      pairs.push_back({.old_side = document});
  }
  return pairs;
}

std::vector<SameNameManifests> AmbiguousManifests(const std::vector<const Document*>& old_side,
                                                  const std::vector<const Document*>& new_side) {
  std::map<Identity, SameNameManifests> same_name;
  for (const Document* document : old_side) same_name[IdentityOf(document->value)][0].push_back(document);
  for (const Document* document : new_side) same_name[IdentityOf(document->value)][1].push_back(document);
  std::vector<SameNameManifests> ambiguous;
  for (const auto& [identity, sides] : same_name) {
    bool repeats = false;
    bool lacks_namespace = false;
    for (const auto& side : sides) {
      std::set<std::string_view> namespaces;
      for (const Document* document : side)
        repeats = !namespaces.insert(NamespaceOf(document->value)).second || repeats;
      lacks_namespace = lacks_namespace || namespaces.contains("");
    }
    const bool may_be_either = lacks_namespace && std::max(sides[0].size(), sides[1].size()) > 1;
    if (repeats || may_be_either || std::get<2>(identity).empty()) ambiguous.push_back(sides);
  }
  return ambiguous;
}

Json Applied(const Json& stored, const Json& manifest) {
  Json last = ParseJson(Annotation(stored, kLastApplied)).value_or(Json());
  // kubectl records the namespace even where the manifest has none.
  FieldPath::Parse("metadata.namespace").Set(last, nullptr);
  return MergeApplied(stored, last, manifest);
}

}  // namespace stateguard
