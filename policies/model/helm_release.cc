#include "policies/model/helm_release.h"

#include "policies/document/document.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool IsOfKind(const Json& object, std::string_view group, std::string_view kind) {
  return Text(At(object, "kind")) == kind && ApiGroupOf(object) == group;
}

std::string FirstText(std::initializer_list<const Json*> values) {
  const auto* found = std::ranges::find_if(values, [](const Json* value) { return !ScalarText(*value).empty(); });
  return found == values.end() ? "" : ScalarText(**found);
}

HelmRelease OfFlux(const Json& object) {
  const Json& spec = At(object, "spec");
  const Json& chart = At(spec, "chart", "spec");
  const auto target = Text(At(spec, "targetNamespace"));
  const Json default_name = Concat(target, target.empty() ? "" : "-", NameOf(object));
  HelmRelease release{.name = FirstText({&At(spec, "releaseName"), &default_name}),
                      .ns = std::string(target.empty() ? NamespaceOf(object) : target),
                      .chart = FirstText({&At(chart, "chart"), &At(spec, "chartRef", "name")}),
                      .version = ScalarText(At(chart, "version")),
                      .values = FieldPath::Parse("spec.values")};
  for (const Json& each : Items(At(spec, "postRenderers"))) release.post_renderers.push_back(At(each, "kustomize"));
  if (At(chart, "sourceRef", "kind") != "GitRepository") return release;
  release.path = release.chart;
  for (const Json& file : Items(At(chart, "valuesFiles"))) release.values_files.emplace_back(Text(file));
  return release;
}

HelmRelease OfArgo(const Json& object, const Json& source, size_t index) {
  const bool is_listed = &source != &At(object, "spec", "source");
  const std::string place = is_listed ? Concat("spec.sources[", std::to_string(index), "]") : "spec.source";
  HelmRelease release{.name = FirstText({&At(source, "helm", "releaseName"), &At(object, "metadata", "name")}),
                      .ns = ScalarText(At(object, "spec", "destination", "namespace")),
                      .chart = ScalarText(At(source, "chart")),
                      .version = ScalarText(At(source, "targetRevision")),
                      .repository = source.contains("chart") ? ScalarText(At(source, "repoURL")) : "",
                      .path = ScalarText(At(source, "path")),
                      .values = FieldPath::Parse(place + ".helm.values")};
  for (const Json& file : Items(At(source, "helm", "valueFiles"))) {
    const auto name = Text(file);
    // "$values/FILE" starts at the root of another source, which is assumed to be this repository.
    if (name.starts_with('$') || name.starts_with('/')) {
      release.values_files.emplace_back(name.substr(name.find('/') + 1));
    } else if (!release.path.empty()) {
      release.values_files.push_back(Concat(release.path, "/", name));
    }
  }
  return release;
}

}  // namespace

void SetValue(Json& values, std::string_view name, const Json& value) {
  try {
    const FieldPath path = FieldPath::Parse(name);
    const Json typed = At(ValuesInText(Concat("value: ", ScalarText(value))), "value");
    if (!path.HasWildcard()) path.Set(values, typed.is_boolean() || typed.is_number_integer() ? typed : value);
  } catch (const InputError&) {
    return;  // Helm accepts names that FieldPath does not. Such a value is skipped, and the others still count.
  }
}

std::vector<const Json*> ArgoSourcesOf(const Json& object) {
  if (!IsOfKind(object, "argoproj.io", "Application")) return {};
  if (const Json& only = At(object, "spec", "source"); only.is_object()) return {&only};
  std::vector<const Json*> sources;
  for (const Json& source : Items(At(object, "spec", "sources"))) sources.push_back(&source);
  return sources;
}

std::vector<HelmRelease> HelmReleasesOf(const Json& object) {
  if (IsOfKind(object, "helm.toolkit.fluxcd.io", "HelmRelease")) return {OfFlux(object)};
  if (IsOfKind(object, "helm.cattle.io", "HelmChart")) {
    return {HelmRelease{.name = std::string(NameOf(object)),
                        .ns = ScalarText(At(object, "spec", "targetNamespace")),
                        .chart = ScalarText(At(object, "spec", "chart")),
                        .version = ScalarText(At(object, "spec", "version")),
                        .repository = ScalarText(At(object, "spec", "repo")),
                        .values = FieldPath::Parse("spec.valuesContent")}};
  }
  std::vector<HelmRelease> releases;
  const std::vector<const Json*> sources = ArgoSourcesOf(object);
  for (size_t i = 0; i < sources.size(); ++i) {
    const Json& source = *sources[i];
    if (source.contains("helm") || source.contains("chart") || source.contains("path"))
      releases.push_back(OfArgo(object, source, i));
  }
  return releases;
}

std::optional<HelmRelease> HelmReleaseOf(const Json& object) {
  const std::vector<HelmRelease> releases = HelmReleasesOf(object);
  return releases.empty() ? std::nullopt : std::optional(releases.front());
}

bool IsKeptByHelm(const Json& object) { return Lower(Trim(Annotation(object, "helm.sh/resource-policy"))) == "keep"; }

bool HasResourcesFinalizer(const Json& application) {
  return std::ranges::any_of(Items(At(application, "metadata", "finalizers")),
                             [](const Json& finalizer) { return Text(finalizer).starts_with(kResourcesFinalizer); });
}

bool UninstallsWhenDeleted(const Json& release) {
  return ArgoSourcesOf(release).empty() ? At(release, "spec", "suspend") != true : HasResourcesFinalizer(release);
}

Json ValuesInText(std::string_view text) {
  try {
    const std::vector<Document> documents = ReadDocuments(text, "values", Dialect::kKubectl);
    return !documents.empty() && documents.front().value.is_object() ? documents.front().value : Json();
  } catch (const InputError&) {
    return nullptr;
  }
}

void MergeValues(Json& values, const Json& over) {
  if (over.is_object() && !values.is_object()) values = Json::object();
  for (const auto& [key, value] : Members(over)) {
    if (value.is_object()) {
      MergeValues(values[key], value);
    } else {
      values[key] = value;
    }
  }
}

void GatherValues(Json& object) {
  for (const HelmRelease& release : HelmReleasesOf(object)) {
    const FieldPath beside = release.values.Slice(0, release.values.steps().size() - 1);
    // Argo CD does not read `values` where there is a `valuesObject`.
    const Json& as_object = At(beside.Get(object), "valuesObject");
    const Json& written = as_object.is_null() ? release.values.Get(object) : as_object;
    Json values = written.is_string() ? ValuesInText(Text(written)) : written;
    for (const Json& one : Items(At(beside.Get(object), "parameters")))
      SetValue(values, Text(At(one, "name")), At(one, "value"));
    for (const auto& [name, value] : Members(At(beside.Get(object), "set"))) SetValue(values, name, value);
    for (const char* gathered : {"valuesObject", "parameters", "set"}) beside.Field(gathered).Set(object, nullptr);
    release.values.Set(object, std::move(values));
  }
}

}  // namespace stateguard
