#include "cli/check/repo/relevance.h"

#include "cli/check/repo/kustomization.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool MayBearOnData(const Catalog& catalog, const Json& object, bool goes) {
  const auto group = ApiGroupOf(object);
  const auto kind = Text(At(object, "kind"));
  // A patch or a values file may change anything.
  if (kind.empty() || kind == "ConfigMap" || kind == "OCIRepository" || Text(At(object, "apiVersion")) == "builtin")
    return true;
  if (kind == "Namespace" || kind == "CustomResourceDefinition") return goes;
  if (kind == "Secret" || group == "kustomize.toolkit.fluxcd.io") return false;
  if (catalog.Listed(group, kind) != nullptr) return true;
  const std::string spec = IsCustomGroup(group) ? Lower(Dump(At(object, "spec"))) : "";
  return std::ranges::any_of(
      std::array{"storage", "disk", "volume", "persisten", "image", "version", "helm", "chart", "path"},
      [&](const char* word) { return spec.find(word) != std::string::npos; });
}

bool FileMayBearOnData(const Catalog& catalog, const RepoFile* file, bool goes) {
  return file != nullptr &&
         (!file->error().empty() || std::ranges::any_of(file->documents(), [&](const Document& document) {
           return MayBearOnData(catalog, document.value, goes);
         }));
}

// The list of resources is dropped, because a change to it already shows as added or removed files.
Json WithoutResources(const RepoFile* kustomization) {
  Json rest = kustomization == nullptr || !kustomization->first().is_object() ? Json::object() : kustomization->first();
  for (const char* key : {"apiVersion", "kind", "resources", "bases"}) rest.erase(key);
  return rest;
}

bool TransformsOtherwise(const RepoFile* before, const RepoFile* after) {
  const bool brings_only_itself = (before == nullptr || after == nullptr) &&
                                  At((before == nullptr ? after : before)->first(), "kind") != "Component";
  return !brings_only_itself && WithoutResources(before) != WithoutResources(after);
}

// A remote base may hold anything.
Json::array_t RemoteResourcesOf(const RepoFile* kustomization) {
  Json::array_t entries = Items(At(kustomization == nullptr ? Null() : kustomization->first(), "resources"));
  std::erase_if(entries, [](const Json& entry) { return Text(entry).find_first_of(":?") == std::string_view::npos; });
  return entries;
}

bool ListsWhatIsMissing(const Tree& tree, const std::string& path) {
  const RepoFile& file = *tree.Find(path);
  return !file.error().empty() || std::ranges::any_of(Items(At(file.first(), "resources")), [&](const Json& entry) {
    const auto listed = ResolveIn(FolderOf(path), Text(entry));
    return listed && !Contains(Text(entry), ':') && tree.Find(*listed) == nullptr && !KustomizationIn(tree, *listed);
  });
}

bool ListsWhatIsUnknown(const Tree& after, const std::string& path, const RepoFile* old_file,
                        const RepoFile* new_file) {
  return (new_file != nullptr && ListsWhatIsMissing(after, path)) ||
         RemoteResourcesOf(old_file) != RemoteResourcesOf(new_file);
}

}  // namespace

bool MayAffectData(const Catalog& catalog, const Tree& before, const Tree& after, const RenderTarget* old_target,
                   const RenderTarget* new_target) {
  const RenderTarget none;
  const RenderTarget& was = old_target == nullptr ? none : *old_target;
  const RenderTarget& is = new_target == nullptr ? none : *new_target;
  if (was.kind == RenderTarget::Kind::kChart || is.kind == RenderTarget::Kind::kChart) return true;
  RepoPaths files = was.files;
  files.insert(is.files.begin(), is.files.end());
  bool is_transformed =
      old_target != nullptr && new_target != nullptr && (was.flux != is.flux || was.argo.options != is.argo.options);
  for (const std::string& path : files) {
    const RepoFile* old_file = was.files.contains(path) ? before.Find(path) : nullptr;
    const RepoFile* new_file = is.files.contains(path) ? after.Find(path) : nullptr;
    if (old_file == new_file) continue;
    if (!IsKustomizationFile(path)) {
      if (FileMayBearOnData(catalog, old_file, new_file == nullptr) || FileMayBearOnData(catalog, new_file, false))
        return true;
      continue;
    }
    if (ListsWhatIsUnknown(after, path, old_file, new_file)) return true;
    is_transformed = is_transformed || TransformsOtherwise(old_file, new_file);
  }
  return is_transformed && std::ranges::any_of(is.files, [&](const std::string& path) {
           const RepoFile* file = after.Find(path);
           return IsKustomizationFile(path) ? file->Mentions("helmCharts") : FileMayBearOnData(catalog, file, false);
         });
}

}  // namespace stateguard
