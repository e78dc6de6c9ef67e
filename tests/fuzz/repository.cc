#include "cli/check/repo/application_sets.h"
#include "cli/check/repo/argo_options.h"
#include "cli/check/repo/blame.h"
#include "cli/check/repo/declared_storage.h"
#include "cli/check/repo/kustomization.h"
#include "cli/check/repo/releases.h"
#include "cli/check/repo/relevance.h"
#include "policies/values/text.h"
#include "tests/fuzz/targets.h"

namespace stateguard {
namespace {

// A file is given as its text, as one document, or as a list of documents. Null removes it.
Tree WithFiles(Tree tree, const Json& files) {
  for (const auto& [path, content] : Members(files)) {
    if (path.empty() || ResolveIn("", path) != path) continue;
    std::string text = content.is_object() ? Dump(content, 1) : std::string(Text(content));
    for (const Json& document : Items(content)) text += Concat("---\n", Dump(document, 1), "\n");
    tree.files[path] = std::make_shared<const RepoFile>(path, std::move(text));
    if (content.is_null()) tree.files.erase(path);
  }
  return tree;
}

void ReadKustomization(const Tree& tree, const std::string& folder, const Json& kustomization) {
  for (const std::string& path : ReferencesOf(tree, folder, kustomization))
    Insist(ResolveIn("", path).has_value(), "a reference stays in the repository");
  Confine(tree, folder, kustomization, false, [](const RemoteChart& /*chart*/, const std::string& to) {
    Insist(ResolveIn("", to).has_value(), "a chart is put into the copy");
    return true;
  });
}

void ReadObject(const ExpandedTrees& trees, const Json& object) {
  for (HelmRelease& release : HelmReleasesOf(object)) {
    for (const Json* source : FluxSourcesIn(trees.after)) TakeSource(*source, object, release);
    for (const std::string& path : ValuesFilesOf(trees.after, release))
      Insist(trees.after.Find(path) != nullptr, "a values file exists");
    RemoteChartOf(release);
  }
  Json gathered = object;
  GatherValues(gathered);
  std::vector<Deployer> deployers = {DeployerOfRelease(object, true)};
  for (const auto& [folder, deployer] : ArgoDeployers(trees.before, trees.after)) deployers.push_back(deployer);
  for (const Deployer& deployer : deployers) {
    Keeps(deployer, object);
    AsApplied(deployer, object, gathered);
  }
  const Overlay overlay{.name = "", .changed = ChangedPaths(trees.before, trees.after)};
  for (const bool goes : {false, true})
    Insist(Blame(trees.before, trees.after, overlay, object, FieldPath::Parse("spec.values"), goes).line >= 1,
           "a finding has a line");
}

}  // namespace

// This is all that is read from a repository before kustomize or Helm runs.
void FuzzRepository(std::string_view bytes) {
  const std::vector<Document> commits = DocumentsIn(bytes);
  if (commits.empty()) return;
  const Tree before = WithFiles({}, commits.front().value);
  const ExpandedTrees same = ExpandApplicationSets(before, before);
  Insist(ChangedPaths(same.before, same.after).empty(), "equal trees generate equal Applications");

  const ExpandedTrees trees = ExpandApplicationSets(before, WithFiles(before, commits.back().value));
  const Tree& tree = trees.after;
  for (const auto& [url, is_plain] : ChartSourcesIn(tree))
    Insist(url.starts_with("http") || url.starts_with("oci"), "a source of charts is remote");
  DeclaredStorage(trees.before, tree);
  for (const auto& [key, target] : FindRenderTargets(trees.before, tree, true).after) {
    for (const std::string& path : target.files) Insist(tree.Find(path) != nullptr, "a render target's files exist");
    MayAffectData(FuzzedCatalog(), trees.before, tree, nullptr, &target);
    if (const auto own = KustomizationIn(tree, target.folder))
      ReadKustomization(tree, target.folder, WithArgoOptions(tree.Find(*own)->first(), target.argo.options));
    if (!target.flux.is_null()) ReadKustomization(tree, "flux", FluxKustomization(tree, target));
  }
  for (const std::string& path : ChangedPaths(trees.before, tree)) {
    IsParked(tree, path);
    const RepoFile* file = tree.Find(path);
    if (file == nullptr) continue;
    InputsOfReleases(tree, *file);
    for (const Document& document : file->documents()) ReadObject(trees, document.value);
    if (!IsKustomizationFile(path)) continue;
    ReadKustomization(tree, FolderOf(path), file->first());
    ValuesOfKustomization(tree, path);
  }
}

}  // namespace stateguard
