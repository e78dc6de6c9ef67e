#include "cli/check/repo/chart_cache.h"

#include "cli/check/repo/application_sets.h"
#include "cli/check/repo/scratch.h"
#include "cli/common/sha256.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

// Returns the chart's folder name in the cache. A version range may resolve to a newer chart later, so its name changes
// every day.
std::string EntryOf(const RemoteChart& chart) {
  const bool is_exact =
      MatchesGlob("*.*.*", chart.version) && chart.version.find_first_of("*xX^~<>|, ") == std::string::npos;
  const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count();
  const std::string key =
      Concat(chart.repository, " ", chart.name, " ", chart.version, is_exact ? "" : " " + std::to_string(today));
  return Concat(FoldToDns(chart.name), "-", Sha256(key));
}

}  // namespace

ChartCache::ChartCache(const fs::path& folder, const Tree& merge_base, std::chrono::seconds time_limit)
    : folder_(fs::absolute(folder)),
      sources_(ChartSourcesIn(ExpandApplicationSets({}, merge_base).after)),
      time_limit_(time_limit) {}

ChartCache::Fetched ChartCache::Get(const RemoteChart& chart) {
  if (chart.repository.empty()) return {.error = "the repository does not say where it comes from"};
  if (!sources_.contains(chart.repository)) return {.error = "the merge base does not name its source"};
  // Helm would take a name with a scheme for a URL.
  if (ResolveIn("", chart.name) != chart.name || chart.name.empty() || Contains(chart.name, ':'))
    return {.error = "that is not the name of a chart"};
  const fs::path entry = folder_ / EntryOf(chart);
  const std::scoped_lock lock(mutex_);
  if (!errors_.contains(entry)) errors_[entry] = fs::exists(entry) ? "" : Pull(chart, entry);
  return {entry, errors_[entry]};
}

std::string ChartCache::Pull(const RemoteChart& chart, const fs::path& to) const {
  // Another run may share the cache, so the chart is unpacked in a temporary folder and then renamed into place.
  const Scratch scratch(folder_);
  std::vector<std::string> command = {NeededProgram("helm", "the chart " + chart.name), "pull", "--untar",
                                      "--untardir=" + scratch.PathOf("").string()};
  const size_t at = std::min(chart.version.find('@'), chart.version.size());
  if (at == chart.version.size() && at > 0) command.push_back("--version=" + chart.version);
  if (sources_.at(chart.repository)) command.emplace_back("--plain-http");
  if (chart.repository.starts_with("oci://")) {
    command.push_back(Concat(chart.repository, "/", chart.name, chart.version.substr(at)));
  } else {
    command.insert(command.end(), {"--repo=" + chart.repository, "--", chart.name});
  }
  const Finished result = scratch.Run(std::move(command), Network::kOn, time_limit_);
  if (!result.ok()) return "helm pull: " + result.Failure();
  // A values schema is left out, because it may refer to other schemas by URL.
  for (const fs::path& path : std::vector<fs::path>(fs::recursive_directory_iterator(scratch.PathOf("")), {})) {
    if (path.filename() == kValuesSchema) fs::remove(path);
  }
  std::error_code lost_the_race;
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(scratch.PathOf("")), {})) {
    if (fs::exists(path / "Chart.yaml")) fs::rename(path, to, lost_the_race);
  }
  return fs::exists(to) ? "" : "helm pull gave no chart";
}

}  // namespace stateguard
