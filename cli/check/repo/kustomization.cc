#include "cli/check/repo/kustomization.h"

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array kFileNames = {"kustomization.yaml", "kustomization.yml", "Kustomization"};
constexpr std::array kIncluding = {"resources", "bases", "components"};
constexpr std::array kPlugins = {"generators", "transformers", "validators"};
// Under these keys, kustomize and its built-in plugins take the name of a file.
constexpr std::array kNamingFiles = {"resources",
                                     "bases",
                                     "components",
                                     "generators",
                                     "transformers",
                                     "validators",
                                     "crds",
                                     "configurations",
                                     "path",
                                     "paths",
                                     "files",
                                     "envs",
                                     "env",
                                     "patches",
                                     "patchesstrategicmerge",
                                     "targetfilepath",
                                     "valuesfile",
                                     "additionalvaluesfiles",
                                     "charthome",
                                     "confighome"};

// kustomize reads its keys in any letter case.
void VisitFileNames(const Json& value, bool names_file, const std::function<void(std::string_view)>& visit) {
  const auto text = Text(value);
  if (names_file && !text.empty() && !Contains(text, '\n')) visit(text);
  // A generator's file may be given as KEY=FILE.
  if (names_file && Contains(text, '=') && !Contains(text, '\n')) visit(text.substr(text.find('=') + 1));
  for (const Json& item : Items(value)) VisitFileNames(item, names_file, visit);
  for (const auto& [key, member] : Members(value)) {
    if (key != "valuesInline") VisitFileNames(member, Contains(kNamingFiles, Lower(key)), visit);
  }
}

bool IsRemote(std::string_view name) {
  return name.find("://") != std::string_view::npos || Contains(name, '@') ||
         name.find("::") != std::string_view::npos || Lower(name).starts_with("github.com");
}

bool StaysInside(const Tree& tree, const std::string& folder, const Json& value, bool may_fetch) {
  bool stays = true;
  VisitFileNames(value, false, [&](std::string_view name) {
    const auto path = ResolveIn(folder, name);
    const bool is_local =
        path && (tree.Find(*path) != nullptr || tree.HasFolder(*path)) && name.find("://") == std::string_view::npos;
    if (!is_local) stays = stays && path && (!IsRemote(name) || (may_fetch && !name.starts_with("file:")));
  });
  return stays;
}

// Returns the configuration of a plugin, whether `entry` names a file or holds the YAML itself.
std::vector<Document> PluginsAt(const Tree& tree, const std::string& folder, std::string_view entry) {
  if (const RepoFile* file = tree.Find(ResolveIn(folder, entry).value_or(""))) return file->documents();
  try {
    return Contains(entry, '\n') ? ReadDocuments(entry, "") : std::vector<Document>();
  } catch (const InputError&) {
    return {};
  }
}

std::string ChartFolder(const std::string& folder, const Json& kustomization, const Json& chart) {
  const auto home = Text(At(kustomization, "helmGlobals", "chartHome"));
  return ResolveIn(folder, Concat(home.empty() ? "charts" : home, "/", Text(At(chart, "name")))).value_or("");
}

// Makes each remote chart that can be fetched a local one, and returns their folders.
RepoPaths FetchCharts(const std::string& folder, Json& kustomization, const ChartFetcher& fetch) {
  RepoPaths fetched;
  const std::vector<RemoteChart> charts = ChartsListedIn({{"helmCharts", At(kustomization, "helmCharts")}});
  for (size_t i = 0; i < charts.size(); ++i) {
    Json& chart = kustomization["helmCharts"][i];
    const std::string home = ChartFolder(folder, kustomization, chart);
    if (charts[i].repository.empty() || home.empty() || !fetch(charts[i], home)) continue;
    chart.erase("repo");
    chart.erase("version");
    fetched.insert(home);
  }
  return fetched;
}

}  // namespace

std::optional<std::string> KustomizationIn(const Tree& tree, const std::string& folder) {
  for (const char* name : kFileNames) {
    if (std::string path = InFolder(folder, name); tree.Find(path) != nullptr) return path;
  }
  return std::nullopt;
}

bool IsKustomizationFile(std::string_view path) { return Contains(kFileNames, FileNameOf(path)); }

RepoPaths ReferencesOf(const Tree& tree, const std::string& folder, const Json& kustomization) {
  RepoPaths references;
  const auto note = [&](std::string_view name) {
    const auto path = ResolveIn(folder, name);
    if (path && (tree.Find(*path) != nullptr || KustomizationIn(tree, *path))) references.insert(*path);
  };
  VisitFileNames(kustomization, false, note);
  for (const char* key : kPlugins) {
    for (const Json& entry : Items(At(kustomization, key))) {
      for (const Document& plugin : PluginsAt(tree, folder, Text(entry))) VisitFileNames(plugin.value, false, note);
    }
  }
  for (const Json& chart : Items(At(kustomization, "helmCharts"))) {
    const std::string path = ChartFolder(folder, kustomization, chart);
    if (tree.Find(InFolder(path, "Chart.yaml")) != nullptr) references.insert(path);
  }
  return references;
}

bool IsParked(const Tree& tree, const std::string& path) {
  for (std::string folder = path; !folder.empty();) {
    folder = FolderOf(folder);
    const auto own = KustomizationIn(tree, folder);
    if (!own) continue;
    if (folder == FolderOf(path) && !tree.HasFolder(path)) return true;
    const std::string name = path.substr(InFolder(folder, "").size());
    return std::ranges::any_of(Split(tree.Find(*own)->text(), '\n'), [&](const std::string& line) {
      const std::vector<std::string> words =
          Split(line.substr(std::min(line.find_first_not_of("#- "), line.size())), ' ');
      return line.starts_with('#') && !words.empty() && ResolveIn("", words.front()) == name;
    });
  }
  return false;
}

std::optional<Confined> Confine(const Tree& tree, const std::string& folder, Json kustomization, bool may_fetch,
                                const ChartFetcher& fetch) {
  if (!kustomization.is_object()) return Confined{std::move(kustomization)};
  bool lacks = false;
  const auto keep_only = [&](Json& list, const std::function<bool(const Json&)>& is_kept) {
    if (list.is_array() && std::erase_if(list.get_ref<Json::array_t&>(), std::not_fn(is_kept)) > 0) lacks = true;
  };
  const auto is_built_in = [&](const Document& plugin) {
    return At(plugin.value, "apiVersion") == "builtin" && !Text(At(plugin.value, "kind")).starts_with("Helm") &&
           StaysInside(tree, folder, plugin.value, may_fetch);
  };
  // Secrets are not generated, because their files are often not committed, and each new value gives them a new name.
  if (kustomization.contains("secretGenerator")) kustomization["secretGenerator"] = Json::array();
  const RepoPaths fetched = FetchCharts(folder, kustomization, fetch);
  const Json written = kustomization;
  for (auto& [key, value] : kustomization.get_ref<Json::object_t&>()) {
    if (Contains(kIncluding, Lower(key))) {
      keep_only(value, [&](const Json& entry) { return StaysInside(tree, folder, {{"path", entry}}, may_fetch); });
    } else if (Contains(kPlugins, Lower(key))) {
      keep_only(value, [&](const Json& entry) {
        const std::vector<Document> plugins = PluginsAt(tree, folder, Text(entry));
        return !plugins.empty() && std::ranges::all_of(plugins, is_built_in);
      });
    } else if (Lower(key).starts_with("helmchart")) {
      keep_only(value, [&](const Json& chart) {
        const std::string home = ChartFolder(folder, written, chart);
        const bool is_here = fetched.contains(home) || tree.Find(InFolder(home, "Chart.yaml")) != nullptr;
        return key == "helmCharts" && (may_fetch || (At(chart, "repo").is_null() && is_here));
      });
    }
  }
  if (!StaysInside(tree, folder, kustomization, may_fetch)) return std::nullopt;
  const bool needs_helm = !IsEmpty(At(kustomization, "helmCharts"));
  return Confined{std::move(kustomization), lacks, needs_helm};
}

}  // namespace stateguard
