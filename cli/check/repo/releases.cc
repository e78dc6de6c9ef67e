#include "cli/check/repo/releases.h"

#include "cli/check/repo/blame.h"
#include "cli/common/manifests.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct Release {
  Document* document;
  HelmRelease what;
  std::optional<Rendering> rendering{};
};

// The key is a resource's kind, name and namespace, and the release's position among those of that resource.
using Releases = std::map<std::pair<std::string, size_t>, Release>;

// Returns the text that an entry of Flux's valuesFrom names, or null.
const Json& ValuesFrom(const Json& source, const Json& release, const std::vector<Document>& overlay) {
  const auto found = std::ranges::find_if(overlay, [&](const Document& document) {
    const auto ns = NamespaceOf(document.value);
    return At(source, "kind") == "ConfigMap" && At(document.value, "kind") == "ConfigMap" &&
           NameOf(document.value) == Text(At(source, "name")) &&
           (ns == NamespaceOf(release) || ns.empty() || NamespaceOf(release).empty());
  });
  const auto key = Text(At(source, "valuesKey"));
  return found == overlay.end() ? Null() : At(found->value, "data", key.empty() ? "values.yaml" : key);
}

Json AllValuesOf(const HelmRelease& release, const Json& resource, const Tree& tree,
                 const std::vector<Document>& overlay) {
  Json values;
  for (const std::string& path : ValuesFilesOf(tree, release)) MergeValues(values, tree.Find(path)->first());
  const auto& sources = Items(At(resource, "spec", "valuesFrom"));
  for (const Json& source : sources) {
    if (!source.contains("targetPath")) MergeValues(values, ValuesInText(Text(ValuesFrom(source, resource, overlay))));
  }
  MergeValues(values, release.values.Get(resource));
  for (const Json& source : sources) {
    const Json& text = ValuesFrom(source, resource, overlay);
    if (source.contains("targetPath") && !text.is_null()) SetValue(values, Text(At(source, "targetPath")), text);
  }
  return values;
}

// Returns the overlay's releases, and merges each one's values files and ConfigMaps into its inline values.
Releases GatherReleases(const Tree& tree, std::vector<Document>& overlay) {
  Releases releases;
  for (Document& document : overlay) {
    GatherValues(document.value);
    const std::string name = Concat(KindAndName(document.value), " ", NamespaceOf(document.value));
    for (size_t i = 0; HelmRelease& release : HelmReleasesOf(document.value)) {
      for (const Document& source : overlay) TakeSource(source.value, document.value, release);
      release.values.Set(document.value, AllValuesOf(release, document.value, tree, overlay));
      releases.emplace(std::pair(name, i++), Release{&document, release});
    }
  }
  return releases;
}

// Returns what Flux recognizes an installed release by. If any of it changes, Flux uninstalls the release first.
Json IdentityOf(const Tree& tree, const Release& release) {
  const Json& resource = release.document->value;
  const RepoFile* chart = tree.Find(ResolveIn("", release.what.path + "/Chart.yaml").value_or(""));
  const auto storage = Text(At(resource, "spec", "storageNamespace"));
  return Json::array({release.what.name, release.what.ns, storage.empty() ? NamespaceOf(resource) : storage,
                      chart == nullptr ? FileNameOf(release.what.chart) : Text(At(chart->first(), "name"))});
}

bool IsReinstalled(const Tree& before, const Release& old, const Tree& after, const Release& fresh) {
  if (ApiGroupOf(old.document->value) != "helm.toolkit.fluxcd.io") return false;
  Json was = IdentityOf(before, old);
  const Json is = IdentityOf(after, fresh);
  // A chartRef names a source, and not the chart in it.
  if (At(old.document->value, "spec").contains("chartRef") || At(fresh.document->value, "spec").contains("chartRef"))
    was.back() = is.back();
  return was != is;
}

// An Application's path may also lead to plain manifests, which are judged as files.
bool IsOfOtherRepository(const Tree& tree, const HelmRelease& release) {
  return !release.chart.empty() || !tree.HasFolder(ResolveIn("", release.path).value_or(release.path));
}

std::string AdviceFor(const Release& release) {
  if (release.rendering && !release.rendering->is_partial)
    return "It did not render before the change: " + release.rendering->error;
  if (release.rendering) return AdviceToFetch(*release.rendering);
  return "Give --fetch-charts DIR, or put it into a folder with `helm pull` and give --charts DIR.";
}

Unchecked OfUnrendered(const Tree& before, const Tree& after, const Overlay& overlay, const Release& old,
                       const Release& fresh) {
  const auto named = [](const HelmRelease& release) {
    return std::string(Trim(Concat(release.chart.empty() ? release.path : release.chart, " ", release.version)));
  };
  const std::string was = named(old.what);
  const std::string is = named(fresh.what);
  const Json& resource = fresh.document->value;
  return {Blame(before, after, overlay, resource, FieldPath::Parse("spec"), false).file,
          Concat("The chart ", was, was == is ? "" : " -> " + is, " of ", KindAndName(resource),
                 " was not rendered, so only its values were read."),
          AdviceFor(fresh.rendering ? fresh : old)};
}

Unchecked OfUnversionedChart(const Tree& before, const Tree& after, const Overlay& overlay, const Release& fresh) {
  const Json& resource = fresh.document->value;
  return {Blame(before, after, overlay, resource, FieldPath::Parse("spec"), false).file,
          Concat(KindAndName(resource), " has another version of the chart ", fresh.what.chart,
                 ", but one copy of it stood for both."),
          "Give --fetch-charts DIR, or put both versions under --charts as NAME-VERSION."};
}

Json Shaped(std::string_view name, const Json& values) {
  return {{"apiVersion", kApiVersion}, {"kind", "HelmValues"}, {"metadata", {{"name", name}}}, {"spec", values}};
}

// Replaces each rendered release with its objects. A HelmRelease or an Application stays in the overlay if one of its
// releases was not rendered.
void PutInPlace(Releases& releases, std::vector<Document>& overlay) {
  std::set<const Document*> staying;
  for (const auto& [key, release] : releases) {
    if (!release.rendering) staying.insert(release.document);
  }
  std::vector<Document> rendered;
  for (auto& [key, release] : releases) {
    if (!release.rendering) continue;
    if (staying.contains(release.document)) {
      release.what.values.Set(release.document->value, nullptr);
    } else {
      release.document->value = nullptr;
    }
    std::ranges::move(release.rendering->documents, std::back_inserter(rendered));
  }
  std::erase_if(overlay, [](const Document& document) { return document.value.is_null(); });
  std::ranges::move(rendered, std::back_inserter(overlay));
}

bool Render(const Tree& tree, Release& release, const RenderOptions& options) {
  if (options.chart_cache && release.what.repository.empty()) {
    // Two clusters may each have a source of this name, and then nothing says which one is meant.
    std::map<std::pair<std::string, std::string>, HelmRelease> choices;
    for (const Json* source : FluxSourcesIn(tree)) {
      if (HelmRelease choice = release.what; TakeSource(*source, release.document->value, choice))
        choices.try_emplace({choice.repository, choice.version}, choice);
    }
    if (choices.size() == 1) release.what = choices.begin()->second;
  }
  release.rendering = RenderRelease(tree, release.what, release.what.values.Get(release.document->value), options);
  return release.rendering && release.rendering->error.empty();
}

bool HasChanged(const Tree& before, const Release& old, const Tree& after, const Release& fresh,
                const RepoPaths& changed) {
  const std::string folder = ResolveIn("", old.what.path).value_or("");
  const auto is_changed = [&](const std::string& path) { return changed.contains(path); };
  return !Same(old.document->value, fresh.document->value) || old.what.version != fresh.what.version ||
         old.what.chart != fresh.what.chart || old.what.repository != fresh.what.repository ||
         (!old.what.path.empty() && (std::ranges::any_of(FilesOfChart(before, folder), is_changed) ||
                                     std::ranges::any_of(FilesOfChart(after, folder), is_changed)));
}

// Leaves both sides unrendered unless both render. Returns the error if the change has broken the chart.
std::optional<std::string> RenderBoth(const Tree& before, Release& old, const Tree& after, Release& fresh,
                                      Overlay& overlay, const RenderOptions& options) {
  if (Render(before, old, options) && Render(after, fresh, options) && old.rendering && fresh.rendering) {
    const auto& chart = fresh.rendering->named_chart;
    if (!chart.empty() && chart == old.rendering->named_chart && old.what.version != fresh.what.version)
      overlay.unchecked.push_back(OfUnversionedChart(before, after, overlay, fresh));
    return std::nullopt;
  }
  std::optional<std::string> error;
  if (fresh.rendering && !fresh.rendering->is_partial) {
    error = Concat(overlay.name, ": ", KindAndName(fresh.document->value), ": ", fresh.rendering->error);
  } else if (old.rendering || IsOfOtherRepository(after, fresh.what)) {
    overlay.unchecked.push_back(OfUnrendered(before, after, overlay, old, fresh));
  }
  old.rendering.reset();
  fresh.rendering.reset();
  return error;
}

// Flux's chartRef lets releases of other overlays share an OCIRepository, which holds the version.
void NoteSharedSources(const Tree& before, const Tree& after, const Releases& releases, Overlay& overlay) {
  for (const Document& source : overlay.after) {
    const Json& is = source.value;
    const auto has_other_version = [&](const Document& was) {
      return KindAndName(was.value) == KindAndName(is) && NamespaceOf(was.value) == NamespaceOf(is) &&
             At(was.value, "spec", "ref") != At(is, "spec", "ref");
    };
    const auto uses_it = [&](const auto& entry) {
      return Text(At(entry.second.document->value, "spec", "chartRef", "name")) == NameOf(is);
    };
    if (At(is, "kind") != "OCIRepository" || std::ranges::none_of(overlay.before, has_other_version) ||
        std::ranges::any_of(releases, uses_it))
      continue;
    overlay.unchecked.push_back(
        {Blame(before, after, overlay, is, FieldPath::Parse("spec.ref"), false).file,
         Concat(KindAndName(is), " has another version. What uses it elsewhere was not rendered."),
         "Keep it beside the HelmRelease that uses it."});
  }
}

void NoteDeployer(const Release& old, Deployer deployer, Overlay& overlay) {
  const auto shared = std::make_shared<const Deployer>(std::move(deployer));
  const auto note = [&](const Document& document) {
    overlay.of_releases[{KindAndName(document.value), std::string(NamespaceOf(document.value))}] = shared;
  };
  if (old.rendering) {
    std::ranges::for_each(old.rendering->documents, note);
  } else if (shared->reinstalls) {
    note(*old.document);
  }
}

}  // namespace

std::vector<std::string> ExpandReleases(const Tree& before, const Tree& after, Overlay& overlay,
                                        const RenderOptions& options) {
  Releases olds = GatherReleases(before, overlay.before);
  Releases news = GatherReleases(after, overlay.after);
  std::vector<std::string> errors;
  for (auto& [key, old] : olds) {
    const auto resource = news.find({key.first, 0});
    const bool is_removed = resource == news.end();
    if (is_removed && (Keeps(overlay.deployer, old.document->value) || !UninstallsWhenDeleted(old.document->value)))
      continue;
    Deployer deployer = DeployerOfRelease((is_removed ? old : resource->second).document->value, is_removed);
    if (const auto found = news.find(key); found == news.end()) {
      if (!Render(before, old, options)) old.rendering.reset();
    } else if (Release& fresh = found->second; HasChanged(before, old, after, fresh, overlay.changed)) {
      deployer.reinstalls = IsReinstalled(before, old, after, fresh);
      if (auto error = RenderBoth(before, old, after, fresh, overlay, options)) errors.push_back(std::move(*error));
    }
    NoteDeployer(old, std::move(deployer), overlay);
  }
  // A new release is rendered too, because objects may have moved into it from another.
  for (auto& [key, fresh] : news) {
    if (!olds.contains(key) && !Render(after, fresh, options)) fresh.rendering.reset();
  }
  NoteSharedSources(before, after, news, overlay);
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
