#include "cli/check/repo/chart_sources.h"

#include "cli/check/repo/kustomization.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Argo CD writes a registry without a scheme. Helm's "@name" and "alias:name" mean a repository of the user's own.
std::string UrlOf(std::string_view written) {
  while (written.ends_with('/')) written.remove_suffix(1);
  if (written.empty() || written.starts_with('@') || written.starts_with("alias:")) return "";
  if (written.find("://") == std::string_view::npos) return Concat("oci://", written);
  const bool is_remote =
      written.starts_with("https://") || written.starts_with("http://") || written.starts_with("oci://");
  return std::string(is_remote ? written : "");
}

bool IsFluxSource(const Json& object) {
  return ApiGroupOf(object) == "source.toolkit.fluxcd.io" &&
         (At(object, "kind") == "HelmRepository" || At(object, "kind") == "OCIRepository");
}

// The URL of an OCIRepository ends in the chart's name.
std::string UrlOfFluxSource(const Json& source) {
  const std::string url = UrlOf(Text(At(source, "spec", "url")));
  return At(source, "kind") == "OCIRepository" ? FolderOf(url) : url;
}

}  // namespace

RemoteChart RemoteChartOf(const HelmRelease& release) {
  if (release.chart.starts_with("oci://"))
    return {FolderOf(release.chart), std::string(FileNameOf(release.chart)), release.version};
  return {UrlOf(release.repository), release.chart, release.version};
}

std::vector<RemoteChart> ChartsListedIn(const Json& file) {
  std::vector<RemoteChart> charts;
  for (const auto& [list, url] : {std::pair("dependencies", "repository"), {"helmCharts", "repo"}}) {
    for (const Json& chart : Items(At(file, list)))
      charts.push_back({UrlOf(Text(At(chart, url))), ScalarText(At(chart, "name")), ScalarText(At(chart, "version"))});
  }
  return charts;
}

bool TakeSource(const Json& object, const Json& resource, HelmRelease& release) {
  const Json& direct = At(resource, "spec", "chartRef");
  const Json& reference = direct.is_null() ? At(resource, "spec", "chart", "spec", "sourceRef") : direct;
  const auto ns = At(reference, "namespace").is_null() ? NamespaceOf(resource) : Text(At(reference, "namespace"));
  if (At(object, "kind") != At(reference, "kind") || !IsFluxSource(object) ||
      NameOf(object) != Text(At(reference, "name")) ||
      !(ns == NamespaceOf(object) || ns.empty() || NamespaceOf(object).empty()))
    return false;
  release.repository = UrlOfFluxSource(object);
  if (direct.is_null()) return true;
  const Json& wanted = At(object, "spec", "ref");
  release.chart = FileNameOf(UrlOf(Text(At(object, "spec", "url"))));
  release.version = ScalarText(At(wanted, wanted.contains("semver") ? "semver" : "tag"));
  if (wanted.contains("digest")) release.version += Concat("@", Text(At(wanted, "digest")));
  return true;
}

std::vector<const Json*> FluxSourcesIn(const Tree& tree) {
  std::vector<const Json*> sources;
  for (const auto& [path, file] : tree.files) {
    if (!IsYamlOrJson(path) || !file->Mentions("source.toolkit.fluxcd.io/") || !file->MayHoldObjects()) continue;
    for (const Document& document : file->documents()) {
      if (IsFluxSource(document.value)) sources.push_back(&document.value);
    }
  }
  return sources;
}

std::map<std::string, bool> ChartSourcesIn(const Tree& tree) {
  std::map<std::string, bool> sources;
  for (const Json* source : FluxSourcesIn(tree))
    sources[UrlOfFluxSource(*source)] = At(*source, "spec", "insecure") == true;
  for (const auto& [path, file] : tree.files) {
    if (FileNameOf(path) == "Chart.yaml" || (IsKustomizationFile(path) && file->Mentions("helmCharts"))) {
      for (const RemoteChart& chart : ChartsListedIn(file->first())) sources.try_emplace(chart.repository);
    } else if (IsYamlOrJson(path) && (file->Mentions("argoproj.io/") || file->Mentions("helm.cattle.io/")) &&
               file->MayHoldObjects()) {
      for (const Document& document : file->documents()) {
        for (const HelmRelease& release : HelmReleasesOf(document.value))
          sources.try_emplace(RemoteChartOf(release).repository);
      }
    }
  }
  sources.erase("");
  return sources;
}

}  // namespace stateguard
