#include "cli/check/repo/releases.h"

#include "cli/common/manifests.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct Release {
  Document* document;
  HelmRelease what;
  std::optional<Rendering> rendering{};
};

Json ValuesFromConfigMaps(const Json& release, const std::vector<Document>& overlay) {
  Json values;
  for (const Json& source : Items(At(release, "spec", "valuesFrom"))) {
    const auto key = Text(At(source, "valuesKey"));
    for (const Document& document : overlay) {
      if (At(source, "kind") == "ConfigMap" && At(document.value, "kind") == "ConfigMap" &&
          !source.contains("targetPath") && NameOf(document.value) == Text(At(source, "name")))
        MergeValues(values, ValuesInText(Text(At(document.value, "data", key.empty() ? "values.yaml" : key))));
    }
  }
  return values;
}

// Returns the overlay's releases, and merges each one's values files and ConfigMaps into its inline values.
std::map<std::string, Release> GatherReleases(const Tree& tree, std::vector<Document>& overlay) {
  std::map<std::string, Release> releases;
  for (Document& document : overlay) {
    const auto release = HelmReleaseOf(document.value);
    if (!release) continue;
    GatherValues(document.value);
    Json values;
    for (const std::string& name : release->values_files) {
      if (const RepoFile* file = tree.Find(ResolveIn("", name).value_or(""))) MergeValues(values, file->first());
    }
    MergeValues(values, ValuesFromConfigMaps(document.value, overlay));
    MergeValues(values, release->values.Get(document.value));
    release->values.Set(document.value, std::move(values));
    releases.emplace(Concat(KindAndName(document.value), " ", NamespaceOf(document.value)),
                     Release{&document, *release});
  }
  return releases;
}

Json Shaped(std::string_view name, const Json& values) {
  return {{"apiVersion", kApiVersion}, {"kind", "HelmValues"}, {"metadata", {{"name", name}}}, {"spec", values}};
}

void PutInPlace(std::map<std::string, Release>& releases, std::vector<Document>& overlay) {
  std::vector<Document> rendered;
  for (auto& [key, release] : releases) {
    if (!release.rendering) continue;
    release.document->value = nullptr;
    std::ranges::move(release.rendering->documents, std::back_inserter(rendered));
  }
  std::erase_if(overlay, [](const Document& document) { return document.value.is_null(); });
  std::ranges::move(rendered, std::back_inserter(overlay));
}

}  // namespace

std::vector<std::string> ExpandReleases(const Tree& before, const Tree& after, Overlay& overlay,
                                        const RenderOptions& options) {
  auto olds = GatherReleases(before, overlay.before);
  auto news = GatherReleases(after, overlay.after);
  const auto render = [&](const Tree& tree, Release& release) {
    release.rendering = RenderRelease(tree, release.what, release.what.values.Get(release.document->value), options);
    return release.rendering && release.rendering->error.empty();
  };
  std::vector<std::string> errors;
  for (auto& [key, old] : olds) {
    const auto found = news.find(key);
    Release* fresh = found == news.end() ? nullptr : &found->second;
    const std::string folder = ResolveIn("", old.what.path).value_or("");
    const auto has_changed = [&](const std::string& path) { return overlay.changed.contains(path); };
    const bool chart_differs =
        !old.what.path.empty() && (std::ranges::any_of(FilesOfChart(before, folder), has_changed) ||
                                   std::ranges::any_of(FilesOfChart(after, folder), has_changed));
    if (fresh != nullptr && !chart_differs && Same(old.document->value, fresh->document->value)) continue;
    if (render(before, old) && (fresh == nullptr || render(after, *fresh))) continue;
    if (fresh != nullptr && fresh->rendering && !fresh->rendering->is_partial)
      errors.push_back(Concat(overlay.name, ": ", KindAndName(fresh->document->value), ": ", fresh->rendering->error));
    old.rendering.reset();
    if (fresh != nullptr) fresh->rendering.reset();
  }
  // A new release is rendered too, because objects may have moved into it from another.
  for (auto& [key, fresh] : news) {
    if (!olds.contains(key) && !render(after, fresh)) fresh.rendering.reset();
  }
  PutInPlace(olds, overlay.before);
  PutInPlace(news, overlay.after);
  return errors;
}

Document ValuesObject(const std::string& path, const RepoFile& file) {
  return {.value = Shaped(path, file.first()), .lines = {}, .file = ""};
}

std::vector<Document> ValuesOfKustomization(const Tree& tree, const std::string& path) {
  std::vector<Document> documents;
  for (const Json& chart : Items(At(tree.Find(path)->first(), "helmCharts"))) {
    Json values;
    Json::array_t names = Items(At(chart, "additionalValuesFiles"));
    names.insert(names.begin(), At(chart, "valuesFile"));
    for (const Json& name : names) {
      if (const RepoFile* file = tree.Find(ResolveIn(FolderOf(path), Text(name)).value_or("")))
        MergeValues(values, file->first());
    }
    MergeValues(values, At(chart, "valuesInline"));
    const auto name = Text(At(chart, chart.contains("releaseName") ? "releaseName" : "name"));
    documents.push_back({.value = Shaped(InFolder(FolderOf(path), name), values), .lines = {}, .file = ""});
  }
  return documents;
}

}  // namespace stateguard
