#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/document/field_path.h"

namespace stateguard {

// What a Flux HelmRelease, an Argo CD Application or a K3s HelmChart asks Helm for.
struct HelmRelease {
  std::string name{};
  std::string ns{};
  std::string chart{};
  std::string version{};
  std::string repository{};                 // This is the chart repository's URL. It is empty for Flux.
  std::string path{};                       // This is the chart's path, if the chart comes from a Git repository.
  std::vector<std::string> values_files{};  // These paths start at the root of that repository.
  FieldPath values{};                       // This is the field that holds the object's inline values.
  Json::array_t post_renderers{};           // Each has kustomize's `patches` and `images`.
};
// Returns the releases that the object asks for. An Application has one for each source that has a chart or a path.
// HelmReleaseOf returns the first.
std::vector<HelmRelease> HelmReleasesOf(const Json& object);
std::optional<HelmRelease> HelmReleaseOf(const Json& object);

// Reports whether the object has the annotation by which Helm leaves it in place.
bool IsKeptByHelm(const Json& object);

// Argo CD deletes an Application's objects with it only if it has this finalizer, which may have a suffix.
inline constexpr std::string_view kResourcesFinalizer = "resources-finalizer.argocd.argoproj.io";
bool HasResourcesFinalizer(const Json& application);
// Reports whether deleting the resource deletes what it has deployed.
bool UninstallsWhenDeleted(const Json& release);

// Returns the sources of an Argo CD Application, and nothing for any other kind.
std::vector<const Json*> ArgoSourcesOf(const Json& object);

// Merges all of a release's inline values, whether given as text, as a map or one by one, into one map at `values`.
void GatherValues(Json& object);

// Merges `over` into `values`, as Helm merges one values file into another.
void MergeValues(Json& values, const Json& over);
// Sets one value, as Helm's --set does.
void SetValue(Json& values, std::string_view name, const Json& value);
// Returns the map that the YAML text holds, or null.
Json ValuesInText(std::string_view text);

}  // namespace stateguard
