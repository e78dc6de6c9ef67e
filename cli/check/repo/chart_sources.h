#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/check/repo/tree.h"
#include "policies/model/helm_release.h"

namespace stateguard {

// A chart in a chart repository or an OCI registry.
struct RemoteChart {
  std::string repository;  // The URL has a scheme and no slash at its end. It is empty if it is not known.
  std::string name;
  std::string version;
};

// A chart is rendered without this file, because it may refer to other schemas by URL.
inline constexpr std::string_view kValuesSchema = "values.schema.json";

RemoteChart RemoteChartOf(const HelmRelease& release);
// Returns the charts that a Chart.yaml depends on or that a kustomization inflates, in their order, local ones too.
std::vector<RemoteChart> ChartsListedIn(const Json& file);

// If `object` is the HelmRepository or OCIRepository that the HelmRelease `resource` refers to, this fills in where
// `release` gets its chart, and returns true.
bool TakeSource(const Json& object, const Json& resource, HelmRelease& release);
// Returns the HelmRepositories and OCIRepositories of the whole tree.
std::vector<const Json*> FluxSourcesIn(const Tree& tree);

// Returns the URL of every source of charts that the tree names, and whether it is to be reached without TLS.
std::map<std::string, bool> ChartSourcesIn(const Tree& tree);

}  // namespace stateguard
