#include "cli/check/repo/deployers.h"

#include "policies/model/helm_release.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Flux takes a label as well as an annotation, in either case.
bool TellsFlux(const Json& object, std::string_view name, std::string_view value) {
  const std::string key = Concat("kustomize.toolkit.fluxcd.io/", name);
  return Lower(Annotation(object, key)) == value || Lower(Label(object, key)) == value;
}

bool FluxIgnores(const Json& object) {
  return TellsFlux(object, "reconcile", "disabled") || TellsFlux(object, "ssa", "ignore");
}

bool FluxKeeps(const Deployer& flux, const Json& object) {
  if (TellsFlux(object, "prune", "disabled") || FluxIgnores(object)) return true;
  if (flux.is_removed && At(flux.resource, "spec", "suspend") == true) return true;
  const auto policy = flux.is_removed ? Text(At(flux.resource, "spec", "deletionPolicy")) : "";
  return policy.empty() || policy == "MirrorPrune" ? At(flux.resource, "spec", "prune") == false : policy == "Orphan";
}

bool HasSyncOption(const Json& application, std::string_view option) {
  return std::ranges::any_of(Items(At(application, "spec", "syncPolicy", "syncOptions")),
                             [&](const Json& each) { return Text(each) == option; });
}

// An option of the Application is the default for an object that does not set it.
bool IsOffForArgo(const Deployer& argo, const Json& object, std::string_view option) {
  const std::vector<std::string> own = Split(Annotation(object, "argocd.argoproj.io/sync-options"), ',');
  const auto set =
      std::ranges::find_if(own, [&](const std::string& each) { return each.starts_with(Concat(option, "=")); });
  return set == own.end() ? HasSyncOption(argo.resource, Concat(option, "=false")) : set->ends_with("=false");
}

// Argo CD heeds Helm's annotation, and spares CRDs, when the Application is deleted, but not when it prunes.
bool ArgoKeeps(const Deployer& argo, const Json& object) {
  if (argo.is_removed) {
    return !UninstallsWhenDeleted(argo.resource) || IsOffForArgo(argo, object, "Delete") || IsKeptByHelm(object) ||
           At(object, "kind") == "CustomResourceDefinition";
  }
  const Json& automated = At(argo.resource, "spec", "syncPolicy", "automated");
  return At(automated, "prune") != true || At(automated, "enabled") == false || IsOffForArgo(argo, object, "Prune");
}

// Without RespectIgnoreDifferences, the next sync applies such a field after all.
void KeepIgnoredFields(const Json& application, const Json& before, Json& after) {
  if (!HasSyncOption(application, "RespectIgnoreDifferences=true")) return;
  for (const Json& rule : Items(At(application, "spec", "ignoreDifferences"))) {
    const auto fits = [&](const char* key, std::string_view value) {
      return Text(At(rule, key)).empty() || Text(At(rule, key)) == value;
    };
    if (!MatchesGlob(Text(At(rule, "group")), ApiGroupOf(before)) ||
        !MatchesGlob(Text(At(rule, "kind")), Text(At(before, "kind"))) || !fits("name", NameOf(before)) ||
        !(NamespaceOf(before).empty() || fits("namespace", NamespaceOf(before))))
      continue;
    for (const Json& text : Items(At(rule, "jsonPointers"))) {
      try {
        const Json::json_pointer pointer{std::string(Text(text))};
        if (before.contains(pointer)) {
          after[pointer] = before[pointer];
        } else if (after.contains(pointer)) {
          after[pointer] = nullptr;
        }
      } catch (const Json::exception&) {
        continue;  // Argo CD skips a pointer that it cannot apply, too.
      }
    }
  }
}

}  // namespace

Deployer DeployerOfRelease(const Json& release, bool is_removed) {
  return {ArgoSourcesOf(release).empty() ? Deployer::Tool::kHelm : Deployer::Tool::kArgo, release, is_removed};
}

std::map<std::string, Deployer> ArgoDeployers(const Tree& before, const Tree& after) {
  std::map<std::string, Deployer> deployers;
  for (const Tree* tree : {&before, &after}) {
    for (const auto& [path, file] : tree->files) {
      if (!IsYamlOrJson(path) || !file->Mentions("argoproj.io/v1") || !file->Mentions("destination")) continue;
      for (const Document& document : file->documents()) {
        for (const Json* source : ArgoSourcesOf(document.value)) {
          const auto folder = source->contains("path") ? ResolveIn("", Text(At(*source, "path"))) : std::nullopt;
          if (folder) deployers[*folder] = {Deployer::Tool::kArgo, document.value, tree == &before};
        }
      }
    }
  }
  return deployers;
}

bool Keeps(const Deployer& deployer, const Json& object) {
  switch (deployer.tool) {
    case Deployer::Tool::kHelm: return IsKeptByHelm(object);
    case Deployer::Tool::kFlux: return FluxKeeps(deployer, object);
    case Deployer::Tool::kArgo: return ArgoKeeps(deployer, object);
    case Deployer::Tool::kUnknown: break;
  }
  return IsKeptByHelm(object) || FluxKeeps(deployer, object) || IsOffForArgo(deployer, object, "Prune");
}

bool MakesSecret(const Json& object, const Json& secret) {
  const auto kind = Text(At(object, "kind"));
  const auto target = Text(At(object, "spec", "target", "name"));
  return At(secret, "kind") == "Secret" && kind != "Secret" && kind.ends_with("Secret") &&
         NamespaceOf(object) == NamespaceOf(secret) && (target.empty() ? NameOf(object) : target) == NameOf(secret);
}

Json AsApplied(const Deployer& deployer, const Json& before, Json after) {
  if (deployer.tool == Deployer::Tool::kArgo) KeepIgnoredFields(deployer.resource, before, after);
  const bool may_be_flux = deployer.tool == Deployer::Tool::kFlux || deployer.tool == Deployer::Tool::kUnknown;
  if (may_be_flux && (FluxIgnores(after) || TellsFlux(after, "ssa", "ifnotpresent"))) return before;
  return after;
}

}  // namespace stateguard
