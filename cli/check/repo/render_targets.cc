#include "cli/check/repo/render_targets.h"

#include <fnmatch.h>

#include "cli/check/repo/kustomization.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the folder of this repository that a Flux Kustomization applies.
std::optional<std::string> FluxFolder(const Tree& tree, const Json& object) {
  const Json& source = At(object, "spec", "sourceRef");
  if (ApiGroupOf(object) != "kustomize.toolkit.fluxcd.io" || At(source, "kind") == "OCIRepository") return std::nullopt;
  const auto path = Text(At(object, "spec", "path"));
  auto folder = ResolveIn("", path.substr(path.starts_with('/') ? 1 : 0));
  // The root of any other repository is "./" too, so that path counts only for the source flux-system.
  const bool is_ours = folder && (!folder->empty() || At(source, "name") == "flux-system");
  return is_ours && tree.HasFolder(*folder) ? folder : std::nullopt;
}

// Records which files and folders of one tree include which others.
class Graph {
 public:
  explicit Graph(const Tree& tree) : tree_(&tree) {
    std::vector<std::string> deployers;
    for (const auto& [path, file] : tree.files) {
      const std::string folder = FolderOf(path);
      if (KustomizationIn(tree, folder) == path)
        Include(references_[folder] = ReferencesOf(tree, folder, file->first()));
      if (FileNameOf(path) == "Chart.yaml") charts_.insert(folder);
      if (IsYamlOrJson(path) && (file->Mentions("toolkit.fluxcd.io") || file->Mentions("argoproj.io")))
        deployers.push_back(path);
    }
    for (const std::string& path : deployers) NoteReleases(path);
    for (const std::string& path : deployers) NoteAppliedFolders(path);
  }

  [[nodiscard]] const RepoPaths& included() const { return included_; }
  [[nodiscard]] const RepoPaths& argo_folders() const { return argo_folders_; }

  void AddClosure(const std::string& path, RepoPaths& files) const {
    if (tree_->Find(path) != nullptr) {
      const auto inputs = inputs_.find(path);
      if (files.insert(path).second && inputs != inputs_.end())
        files.insert(inputs->second.begin(), inputs->second.end());
    } else if (const auto own = KustomizationIn(*tree_, path)) {
      if (!files.insert(*own).second) return;
      for (const std::string& reference : references_.at(path)) AddClosure(reference, files);
    } else if (charts_.contains(path)) {
      files.merge(FilesOfChart(*tree_, path));
    }
  }

  // Returns the folders that Applications apply in both trees, and to which one of them gives kustomize options.
  [[nodiscard]] RepoPaths FoldersWithOptions(const Graph& other) const {
    RepoPaths folders;
    for (const auto& [folder, source] : argo_sources_) {
      if (!IsEmpty(source.options) && other.argo_sources_.contains(folder)) folders.insert(folder);
    }
    return folders;
  }

  // Files that only an abandoned Flux Kustomization applied are added to `abandoned`. Each of `with_options` is
  // rendered once for each of its Applications.
  [[nodiscard]] RenderTargets FindRenderTargets(RepoPaths& abandoned, const RepoPaths& with_options) const {
    for (const auto& [file, target] : flux_) {
      if (abandoned.contains(file)) abandoned.insert(target.files.begin(), target.files.end());
    }
    RenderTargets targets;
    for (const auto& [file, target] : flux_) {
      if (abandoned.contains(file)) continue;
      // Two clusters may apply one folder, each with values of its own.
      RenderTarget& added = targets[Concat(target.folder, " for ", file, " ", Text(At(target.flux, "name")))] = target;
      added.files.insert(file);
    }
    for (const auto& [folder, references] : references_) {
      const std::string own = KustomizationIn(*tree_, folder).value_or("");
      const bool is_part = included_.contains(folder) || At(tree_->Find(own)->first(), "kind") == "Component";
      if ((is_part && !argo_folders_.contains(folder)) || abandoned.contains(own) || IsInChart(folder)) continue;
      if (with_options.contains(folder)) {
        AddForEachApplication(folder, targets);
      } else {
        AddClosure(folder, (targets[folder] = {.folder = folder}).files);
      }
    }
    for (const std::string& folder : charts_) AddChart(folder, targets);
    for (const auto& [key, target] : targets)
      std::erase_if(abandoned, [&](const std::string& path) { return target.files.contains(path); });
    return targets;
  }

  [[nodiscard]] RepoPaths Unlisted(const RenderTargets& targets) const {
    RepoPaths parents;
    for (const std::string& folder : argo_folders_) parents.insert(FolderOf(folder));
    for (const auto& [file, target] : flux_) {
      // A base is used by overlays that lie beside it, so it says nothing about those.
      for (const std::string& path : target.files) {
        if (IsKustomizationFile(path) && !FileNameOf(FolderOf(path)).starts_with("base"))
          parents.insert(FolderOf(FolderOf(path)));
      }
    }
    RepoPaths unlisted;
    for (const auto& [key, target] : targets) {
      if (target.flux.is_null() && !argo_folders_.contains(target.folder) && parents.contains(FolderOf(target.folder)))
        unlisted.insert(target.folder);
    }
    return unlisted;
  }

 private:
  void Include(const RepoPaths& paths) { included_.insert(paths.begin(), paths.end()); }

  void NoteReleases(const std::string& path) {
    const RepoFile& file = *tree_->Find(path);
    if (charts_.empty() && !file.Mentions("valueFiles")) return;
    const RepoPaths& inputs = inputs_[path] = InputsOfReleases(*tree_, file);
    of_releases_.insert(inputs.begin(), inputs.end());
  }

  void NoteAppliedFolders(const std::string& path) {
    const RepoFile& file = *tree_->Find(path);
    if (!file.Mentions("Application") && !file.Mentions("kustomize.toolkit")) return;
    for (const Document& document : file.documents()) {
      for (const Json* source : ArgoSourcesOf(document.value)) {
        const auto folder = ResolveIn("", Text(At(*source, "path")));
        if (!folder || folder->empty()) continue;
        argo_folders_.insert(*folder);
        argo_sources_.emplace(*folder, ArgoSource{path, document.value, At(*source, "kustomize")});
      }
      const auto folder = FluxFolder(*tree_, document.value);
      if (!folder) continue;
      RenderTarget target{.folder = *folder, .flux = At(document.value, "spec")};
      target.flux["name"] = NameOf(document.value);
      const RepoPaths references = ReferencesOf(*tree_, "flux", FluxKustomization(*tree_, target));
      Include(references);
      for (const std::string& reference : references) AddClosure(reference, target.files);
      flux_.emplace_back(path, std::move(target));
    }
  }

  [[nodiscard]] ArgoSource WithoutMissingComponents(const std::string& folder, ArgoSource source) const {
    if (At(source.options, "ignoreMissingComponents") != true) return source;
    Json::array_t components = Items(At(source.options, "components"));
    std::erase_if(components, [&](const Json& each) {
      const auto path = ResolveIn(folder, Text(each));
      return !path || !tree_->HasFolder(*path);
    });
    source.options["components"] = std::move(components);
    return source;
  }

  void AddForEachApplication(const std::string& folder, RenderTargets& targets) const {
    for (auto [it, end] = argo_sources_.equal_range(folder); it != end; ++it) {
      const ArgoSource source = WithoutMissingComponents(folder, it->second);
      // Two clusters may each have an Application of one name, and one Application may name a folder twice.
      std::string key = Concat(folder, " for ", source.file, " ", NameOf(source.application));
      while (targets.contains(key)) key += " again";
      RenderTarget& target = targets[key] = {.folder = folder, .argo = source};
      AddClosure(folder, target.files);
      for (const std::string& reference : ReferencesOf(*tree_, folder, source.options))
        AddClosure(reference, target.files);
    }
  }

  [[nodiscard]] bool IsInChart(const std::string& folder) const {
    return std::ranges::any_of(charts_, [&](const std::string& chart) {
      return LiesIn(folder, InFolder(chart, "templates")) || LiesIn(folder, InFolder(chart, "charts"));
    });
  }

  void AddChart(const std::string& folder, RenderTargets& targets) const {
    const std::string own = InFolder(folder, "Chart.yaml");
    if (IsInChart(folder) || included_.contains(folder) || of_releases_.contains(own) ||
        At(tree_->Find(own)->first(), "type") == "library")
      return;
    const RenderTarget& plain =
        targets[own] = {.kind = RenderTarget::Kind::kChart, .folder = folder, .files = FilesOfChart(*tree_, folder)};
    for (const std::string& path : tree_->Beneath(folder)) {
      const std::string name = path.substr(InFolder(folder, "").size());
      const bool holds_values = name.find("values") < name.find('/') || name.starts_with("values/");
      if (holds_values && name != "values.yaml" && !name.ends_with(".json") && IsYamlOrJson(name))
        (targets[path] = plain).values_file = path;
    }
  }

  const Tree* tree_;
  std::map<std::string, RepoPaths> references_;  // The key is the folder of a kustomization.
  std::map<std::string, RepoPaths> inputs_;      // The key is a file that has Helm releases.
  std::vector<std::pair<std::string, RenderTarget>> flux_;
  std::multimap<std::string, ArgoSource> argo_sources_;  // The key is the folder that the source applies.
  RepoPaths charts_;
  RepoPaths included_;
  RepoPaths argo_folders_;
  RepoPaths of_releases_;
};

// Lists the manifests beneath a folder, as Flux does for a folder without a kustomization.
Json ManifestsBeneath(const Tree& tree, const std::string& top) {
  RepoPaths entries;
  for (const std::string& path : tree.Beneath(top)) {
    std::optional<std::string> outermost;
    for (std::string folder = FolderOf(path); folder.size() > top.size(); folder = FolderOf(folder)) {
      if (KustomizationIn(tree, folder)) outermost = folder;
    }
    const bool is_hidden = Concat("/", path.substr(top.size())).find("/.") != std::string::npos;
    if (outermost || (IsYamlOrJson(path) && !is_hidden && tree.Find(path)->Mentions("apiVersion")))
      entries.insert("../" + outermost.value_or(path));
  }
  return entries;
}

bool HasTemplatedApplications(const Tree& tree) {
  return std::ranges::any_of(tree.files, [](const auto& file) {
    return file.first.find("templates/") != std::string::npos && file.second->Mentions("kind: Application");
  });
}

}  // namespace

Json FluxKustomization(const Tree& tree, const RenderTarget& target) {
  Json kustomization = {{"resources", KustomizationIn(tree, target.folder) ? Json::array({"../" + target.folder})
                                                                           : ManifestsBeneath(tree, target.folder)}};
  for (const Json& component : Items(At(target.flux, "components")))
    kustomization["components"].push_back(Concat("../", InFolder(target.folder, Text(component))));
  for (const auto& [from, to] : {std::pair("targetNamespace", "namespace"),
                                 {"namePrefix", "namePrefix"},
                                 {"nameSuffix", "nameSuffix"},
                                 {"patches", "patches"},
                                 {"images", "images"}}) {
    if (!At(target.flux, from).is_null()) kustomization[to] = At(target.flux, from);
  }
  return kustomization;
}

std::map<std::string, std::string> LocalDependencies(const Tree& tree, const std::string& folder) {
  constexpr std::string_view kScheme = "file://";
  std::map<std::string, std::string> folders;
  const RepoFile* chart = tree.Find(InFolder(folder, "Chart.yaml"));
  for (const Json& dependency : Items(At(chart == nullptr ? Null() : chart->first(), "dependencies"))) {
    const auto repository = Text(At(dependency, "repository"));
    const auto path =
        repository.starts_with(kScheme) ? ResolveIn(folder, repository.substr(kScheme.size())) : std::nullopt;
    if (path && !LiesIn(*path, InFolder(folder, "charts"))) folders[FoldToDns(Text(At(dependency, "name")))] = *path;
  }
  return folders;
}

RepoPaths FilesOfChart(const Tree& tree, const std::string& folder) {
  RepoPaths files;
  RepoPaths seen;
  for (std::vector<std::string> waiting = {folder}; !waiting.empty();) {
    const std::string next = std::move(waiting.back());
    waiting.pop_back();
    if (!seen.insert(next).second) continue;
    for (std::string& path : tree.Beneath(next)) files.insert(std::move(path));
    for (const auto& [name, path] : LocalDependencies(tree, next)) waiting.push_back(path);
  }
  return files;
}

std::vector<std::string> ValuesFilesOf(const Tree& tree, const HelmRelease& release) {
  std::vector<std::string> paths;
  for (const std::string& name : release.values_files) {
    const std::string pattern = ResolveIn("", name).value_or("");
    const size_t wildcard = pattern.find_first_of("*?[");
    if (tree.Find(pattern) != nullptr) {
      paths.push_back(pattern);
    } else if (wildcard != std::string::npos) {
      const int flags = pattern.find("**") == std::string::npos ? FNM_PATHNAME : 0;
      std::ranges::copy_if(tree.Beneath(FolderOf(pattern.substr(0, wildcard))), std::back_inserter(paths),
                           [&](const std::string& path) { return fnmatch(pattern.c_str(), path.c_str(), flags) == 0; });
    }
  }
  return paths;
}

RepoPaths InputsOfReleases(const Tree& tree, const RepoFile& file) {
  RepoPaths inputs;
  for (const Document& document : file.documents()) {
    for (const HelmRelease& release : HelmReleasesOf(document.value)) {
      const auto folder = ResolveIn("", release.path);
      if (folder && !release.path.empty() && tree.Find(InFolder(*folder, "Chart.yaml")) != nullptr)
        inputs.merge(FilesOfChart(tree, *folder));
      for (std::string& path : ValuesFilesOf(tree, release)) inputs.insert(std::move(path));
    }
  }
  return inputs;
}

TargetsOfChange FindRenderTargets(const Tree& before, const Tree& after, bool knows_all_sets) {
  const Graph old_graph(before);
  const Graph new_graph(after);
  TargetsOfChange targets;
  for (const std::string& path : old_graph.included()) {
    if (!new_graph.included().contains(path)) new_graph.AddClosure(path, targets.abandoned);
  }
  for (const std::string& folder : old_graph.argo_folders()) {
    if (knows_all_sets && !new_graph.argo_folders().contains(folder) && !new_graph.included().contains(folder) &&
        KustomizationIn(after, folder) && !HasTemplatedApplications(after))
      new_graph.AddClosure(folder, targets.abandoned);
  }
  RepoPaths with_options = old_graph.FoldersWithOptions(new_graph);
  with_options.merge(new_graph.FoldersWithOptions(old_graph));
  RepoPaths none;
  targets.before = old_graph.FindRenderTargets(none, with_options);
  if (knows_all_sets) targets.unlisted = old_graph.Unlisted(targets.before);
  targets.after = new_graph.FindRenderTargets(targets.abandoned, with_options);
  return targets;
}

}  // namespace stateguard
