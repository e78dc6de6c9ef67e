#include "cli/check/repo/argo_options.h"

#include "policies/model/helm_release.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Parses [NAME=]IMAGE[:TAG][@DIGEST], as `kustomize edit set image` does.
Json ImageEntryOf(std::string_view text) {
  Json entry = Json::object();
  if (const size_t at = text.find('@'); at != std::string_view::npos) {
    entry["digest"] = text.substr(at + 1);
    text = text.substr(0, at);
  }
  // A colon before the last slash is a registry's port.
  if (const size_t colon = text.find_last_of(":/="); colon != std::string_view::npos && text[colon] == ':') {
    entry["newTag"] = text.substr(colon + 1);
    text = text.substr(0, colon);
  }
  const size_t equals = text.find('=');
  entry["name"] = text.substr(0, equals);
  if (equals != std::string_view::npos) entry["newName"] = text.substr(equals + 1);
  return entry;
}

// Replaces the entry of the same name. A value of `*` keeps what that entry had.
void PutEntry(Json& kustomization, const char* key, Json entry) {
  Json::array_t entries = Items(At(kustomization, key));
  const auto is_replaced = [&](const Json& each) { return At(each, "name") == At(entry, "name"); };
  const auto old = std::ranges::find_if(entries, is_replaced);
  for (const char* field : {"newName", "newTag", "digest"}) {
    if (At(entry, field) == "*") entry[field] = old == entries.end() ? Null() : At(*old, field);
  }
  std::erase_if(entries, is_replaced);
  entries.push_back(std::move(entry));
  kustomization[key] = std::move(entries);
}

void AppendEntries(Json& kustomization, const char* key, const Json::array_t& more) {
  if (more.empty()) return;
  Json::array_t entries = Items(At(kustomization, key));
  std::ranges::copy_if(more, std::back_inserter(entries),
                       [&](const Json& each) { return !Contains(Items(At(kustomization, key)), each); });
  kustomization[key] = std::move(entries);
}

}  // namespace

Json WithArgoOptions(Json kustomization, const Json& options) {
  if (!kustomization.is_object()) return kustomization;
  for (const char* key : {"namePrefix", "nameSuffix", "namespace"}) {
    if (!Text(At(options, key)).empty()) kustomization[key] = At(options, key);
  }
  for (const Json& image : Items(At(options, "images"))) PutEntry(kustomization, "images", ImageEntryOf(Text(image)));
  for (const Json& replicas : Items(At(options, "replicas"))) {
    if (const auto count = ParseInteger(ScalarText(At(replicas, "count"))))
      PutEntry(kustomization, "replicas", {{"name", At(replicas, "name")}, {"count", *count}});
  }
  if (const Json& labels = At(options, "commonLabels"); !IsEmpty(labels)) {
    const Json entry = {{"pairs", labels},
                        {"includeSelectors", At(options, "labelWithoutSelector") != true},
                        {"includeTemplates", At(options, "labelIncludeTemplates") == true}};
    AppendEntries(kustomization, "labels", Json::array_t(1, entry));
  }
  if (const Json& annotations = At(options, "commonAnnotations"); !IsEmpty(annotations))
    kustomization["commonAnnotations"].merge_patch(annotations);
  for (const char* key : {"patches", "components"}) AppendEntries(kustomization, key, Items(At(options, key)));
  return kustomization;
}

void DropArgoOptions(Json& object, const RepoPaths& folders) {
  if (ArgoSourcesOf(object).empty()) return;
  const auto drop = [&](Json& source) {
    if (folders.contains(ResolveIn("", Text(At(source, "path"))).value_or(""))) source.erase("kustomize");
  };
  Json& spec = object["spec"];
  if (spec.contains("source")) drop(spec["source"]);
  if (At(spec, "sources").is_array()) std::ranges::for_each(spec["sources"].get_ref<Json::array_t&>(), drop);
}

}  // namespace stateguard
