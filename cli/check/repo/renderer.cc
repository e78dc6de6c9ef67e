#include "cli/check/repo/renderer.h"

#include "cli/check/repo/argo_options.h"
#include "cli/check/repo/kustomization.h"
#include "cli/check/repo/scratch.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

Finished RunTool(const Scratch& scratch, std::vector<std::string> arguments, const RenderOptions& options) {
  const std::string name = fs::path(arguments.front()).filename();
  Finished result =
      scratch.Run(std::move(arguments), options.may_fetch ? Network::kOn : Network::kOff, options.time_limit);
  if (result.timed_out)
    throw InputError(Concat(name, " did not finish in ", FormatSpan(options.time_limit), "; see --tool-timeout"));
  return result;
}

// Copies a remote chart to `path`. Otherwise `missing` says why not, if fetching was asked for.
bool PutFetchedChart(const Scratch& scratch, const RemoteChart& chart, const std::string& path,
                     const RenderOptions& options, std::string& missing) {
  if (!options.chart_cache) return false;
  const ChartCache::Fetched fetched = options.chart_cache->Get(chart);
  if (fetched.error.empty()) {
    scratch.Copy(fetched.folder, path);
  } else {
    missing = Concat("The chart ", chart.name, " was not fetched: ", fetched.error, ".");
  }
  return fetched.error.empty();
}

Rendering ReadRendered(const Finished& result, std::string_view tool, std::string_view text) {
  if (!result.ok()) return {.error = Concat(tool, ": ", result.Failure())};
  try {
    return {.documents = ReadDocuments(text, "", Dialect::kKubectl)};
  } catch (const InputError& error) {
    return {.error = Concat("the output of ", tool, error.what())};
  }
}

std::vector<std::string> SecretsIn(const Json& object) {
  std::string text;
  for (const char* field : {"data", "stringData"}) {
    if (At(object, "kind") != "Secret") continue;
    for (const auto& [key, value] : Members(At(object, field))) text += ScalarText(value) + "\n";
  }
  for (const Json& generator : Items(At(object, "secretGenerator"))) {
    for (const Json& literal : Items(At(generator, "literals")))
      text += Concat(Text(literal).substr(Text(literal).find('=') + 1), "\n");
  }
  std::vector<std::string> lines = Split(text, '\n');
  constexpr size_t kShortestSecret = 4;
  std::erase_if(lines, [](const std::string& line) { return line.size() < kShortestSecret; });
  return lines;
}

// kustomize quotes the object that it fails on, and a report is public.
void HideSecrets(const Tree& tree, const RenderTarget& target, std::string& errors) {
  for (const std::string& path : target.files) {
    for (const Document& document : tree.Find(path)->documents()) {
      for (const std::string& secret : SecretsIn(document.value)) {
        for (size_t at = 0; (at = errors.find(secret, at)) != std::string::npos;)
          errors.replace(at, secret.size(), "***");
      }
    }
  }
}

// The kustomize of kubectl 1.34 asks Helm for its version in a way that Helm 4 refuses. All its other calls work.
std::string HelmThatPassesForThree(const Scratch& scratch, const std::string& helm) {
  const std::string path = ".stateguard-helm/three";
  scratch.Write(path, "#!/bin/sh\n[ \"$1\" = version ] || exec \"${0%/*}/helm\" \"$@\"\necho v3.0.0\n");
  fs::permissions(scratch.PathOf(path), fs::perms::owner_all);
  fs::create_symlink(fs::absolute(helm), scratch.PathOf(path).replace_filename("helm"));
  return scratch.PathOf(path);
}

// What the copy of a render target's kustomizations needs, and what it lacks.
struct Copied {
  bool is_partial = false;
  bool needs_helm = false;
  bool is_confined = true;
  std::string missing{};
};

void WriteKustomization(const Scratch& scratch, const Tree& tree, const std::string& path, const Json& kustomization,
                        const RenderOptions& options, Copied& copied) {
  std::map<std::string, std::string> versions;
  const auto fetch = [&](const RemoteChart& chart, const std::string& folder) {
    // kustomize would look for two versions of one chart in the same folder.
    return versions.try_emplace(folder, chart.version).first->second == chart.version &&
           PutFetchedChart(scratch, chart, folder, options, copied.missing);
  };
  const auto confined = Confine(tree, FolderOf(path), kustomization, options.may_fetch, fetch);
  copied.is_confined = copied.is_confined && confined;
  if (!confined) return;
  copied.is_partial = copied.is_partial || confined->lacks_something;
  copied.needs_helm = copied.needs_helm || confined->needs_helm;
  scratch.Write(path, Dump(confined->kustomization));
}

std::vector<std::string> KustomizeCommand(const std::string& needed_for) {
  if (const auto kustomize = FindProgram("kustomize")) return {*kustomize, "build"};
  return {NeededProgram("kubectl", needed_for + ", unless kustomize is"), "kustomize"};
}

Rendering RenderKustomize(const Tree& tree, const RenderTarget& target, const RenderOptions& options) {
  const Scratch scratch;
  Copied copied;
  for (const std::string& path : target.files) {
    if (!IsKustomizationFile(path) && FileNameOf(path) != kValuesSchema) scratch.Write(path, tree.Find(path)->text());
  }
  for (const std::string& path : target.files) {
    if (!IsKustomizationFile(path)) continue;
    const RepoFile& file = *tree.Find(path);
    if (!file.error().empty()) return {.error = file.error()};
    const Json& argo_options = FolderOf(path) == target.folder ? target.argo.options : Null();
    WriteKustomization(scratch, tree, path, WithArgoOptions(file.first(), argo_options), options, copied);
  }
  const std::string folder = target.flux.is_null() ? target.folder : ".stateguard-flux";
  if (!target.flux.is_null())
    WriteKustomization(scratch, tree, InFolder(folder, "kustomization.yaml"), FluxKustomization(tree, target), options,
                       copied);
  if (!copied.is_confined) return {.error = "it names a file outside the repository", .is_partial = true};

  std::vector<std::string> command = KustomizeCommand(target.folder);
  // Lifting the load restrictor is safe, because the copy holds only files of the repository.
  command.insert(command.end(), {"--load-restrictor=LoadRestrictionsNone", "./" + folder});
  if (copied.needs_helm)
    command.insert(command.end(), {"--enable-helm", "--helm-command=" + NeededProgram("helm", target.folder)});
  Finished result = RunTool(scratch, command, options);
  if (copied.needs_helm &&
      (MatchesGlob("*helm version -c*", result.errors) || MatchesGlob("*requires helm V3*", result.errors))) {
    command.back() = "--helm-command=" + HelmThatPassesForThree(scratch, NeededProgram("helm", target.folder));
    result = RunTool(scratch, std::move(command), options);
  }
  if (!result.ok()) HideSecrets(tree, target, result.errors);
  Rendering rendering = ReadRendered(result, "kustomize", Substitute(result.output, At(target.flux, "postBuild")));
  rendering.is_partial = copied.is_partial;
  rendering.missing = copied.missing;
  return rendering;
}

void CopyChart(const Scratch& scratch, const Tree& tree, const std::string& folder, const std::string& to,
               const RenderOptions& options, std::string& missing, int depth = 0) {
  constexpr int kMaxDepthOfCharts = 4;
  for (const std::string& path : tree.Beneath(folder)) {
    if (FileNameOf(path) != kValuesSchema)
      scratch.Write(InFolder(to, path.substr(InFolder(folder, "").size())), tree.Find(path)->text());
  }
  for (const auto& [name, path] : LocalDependencies(tree, folder)) {
    if (depth < kMaxDepthOfCharts)
      CopyChart(scratch, tree, path, Concat(to, "/charts/local-", name), options, missing, depth + 1);
  }
  const RepoFile* own = tree.Find(InFolder(folder, "Chart.yaml"));
  for (size_t i = 0; const RemoteChart& chart : ChartsListedIn(own == nullptr ? Null() : own->first())) {
    const std::string vendored = InFolder(folder, "charts/" + chart.name);
    if (!chart.repository.empty() && !tree.HasFolder(vendored) &&
        tree.Find(Concat(vendored, "-", chart.version, ".tgz")) == nullptr)
      PutFetchedChart(scratch, chart, Concat(to, "/charts/remote-", std::to_string(i++)), options, missing);
  }
}

// Flux takes only inline patches and images from a post-renderer, so it cannot name a file.
Rendering PostRender(Rendering rendering, const Json& renderer, const HelmRelease& release,
                     const RenderOptions& options) {
  std::string objects;
  for (Document& document : rendering.documents) {
    // kustomize quotes the object that it fails on, and a report is public.
    if (At(document.value, "kind") == "Secret")
      document.value.merge_patch({{"data", nullptr}, {"stringData", nullptr}});
    objects += Concat("---\n", Dump(document.value), "\n");
  }
  Json kustomization = {{"resources", {"objects.yaml"}}, {"images", Items(At(renderer, "images"))}};
  for (const Json& patch : Items(At(renderer, "patches")))
    kustomization["patches"].push_back({{"patch", At(patch, "patch")}, {"target", At(patch, "target")}});
  const Scratch scratch;
  scratch.Write("objects.yaml", objects);
  scratch.Write("kustomization.yaml", Dump(kustomization));
  const Finished result = RunTool(scratch, KustomizeCommand("the post-renderer of " + release.name), options);
  return ReadRendered(result, "its post-renderer", result.output);
}

Rendering RunHelm(const Scratch& scratch, const std::string& chart, const HelmRelease& release, const Json& values,
                  const RenderOptions& options) {
  const std::string helm = NeededProgram("helm", "the chart " + release.chart);
  scratch.Write("values.json", Dump(values.is_object() ? values : Json::object()));
  const std::string name = FoldToDns(release.name);
  std::vector<std::string> command = {
      helm,         "template",       "--values=values.json",
      "--no-hooks", "--include-crds", "--namespace=" + (release.ns.empty() ? "default" : release.ns)};
  if (options.may_fetch && chart == "./chart") command.emplace_back("--dependency-update");
  command.insert(command.end(), {"--", name.empty() ? "release" : name, chart});
  const Finished result = RunTool(scratch, std::move(command), options);
  Rendering rendering = ReadRendered(result, "helm", result.output);
  rendering.is_partial = rendering.error.find("missing in charts/") != std::string::npos;
  for (const Json& renderer : release.post_renderers) {
    if (!rendering.documents.empty()) rendering = PostRender(std::move(rendering), renderer, release, options);
  }
  // Secrets are dropped, because charts often generate their values at random.
  std::erase_if(rendering.documents, [](const Document& document) { return At(document.value, "kind") == "Secret"; });
  for (Document& document : rendering.documents) {
    const FieldPath ns = FieldPath::Parse("metadata.namespace");
    if (!release.ns.empty() && ns.Get(document.value).is_null()) ns.Set(document.value, release.ns);
  }
  return rendering;
}

std::optional<fs::path> FindNamedChart(const HelmRelease& release, const RenderOptions& options) {
  const std::string name(FileNameOf(release.chart));
  if (name.empty() || name.starts_with('.') || Contains(release.version, '/')) return std::nullopt;
  for (const fs::path& folder : options.chart_folders) {
    for (const std::string& candidate :
         {Concat(name, "-", release.version, ".tgz"), Concat(name, "-", release.version), name}) {
      // A chart without a version cannot stand for both sides of a bump, so fetching is better.
      if (candidate == name && options.chart_cache && !release.version.empty()) continue;
      std::error_code ignored;
      if (fs::exists(folder / candidate, ignored)) return fs::absolute(folder / candidate);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rendering> RenderRelease(const Tree& tree, const HelmRelease& release, const Json& values,
                                       const RenderOptions& options) {
  const auto folder = release.path.empty() ? std::nullopt : ResolveIn("", release.path);
  if (folder && tree.Find(InFolder(*folder, "Chart.yaml")) != nullptr) {
    const Scratch scratch;
    std::string missing;
    CopyChart(scratch, tree, *folder, "chart", options, missing);
    Rendering rendering = RunHelm(scratch, "./chart", release, values, options);
    rendering.missing = missing;
    return rendering;
  }
  if (const auto named = FindNamedChart(release, options)) {
    Rendering rendering = RunHelm(Scratch(), *named, release, values, options);
    rendering.named_chart = *named;
    return rendering;
  }
  if (!options.chart_cache || !release.path.empty()) return std::nullopt;
  const Scratch scratch;
  Rendering lacking{.error = "it was not fetched", .is_partial = true};
  if (!PutFetchedChart(scratch, RemoteChartOf(release), "fetched", options, lacking.missing)) return lacking;
  return RunHelm(scratch, "./fetched", release, values, options);
}

std::string AdviceToFetch(const Rendering& rendering) {
  if (!rendering.missing.empty()) return rendering.missing + " Put it into the repository, or give --charts DIR.";
  return "Give --fetch-charts DIR for remote charts, or --fetch for remote bases. Plugins never run.";
}

Rendering RenderWhole(const Tree& tree, const RenderTarget& target, const RenderOptions& options) {
  if (target.kind == RenderTarget::Kind::kKustomize) return RenderKustomize(tree, target, options);
  const RepoFile* values = tree.Find(target.values_file);
  if (values != nullptr && !values->error().empty()) return {.error = values->error()};
  const std::string name(Text(At(tree.Find(InFolder(target.folder, "Chart.yaml"))->first(), "name")));
  const HelmRelease release{.name = name, .chart = name, .path = "./" + target.folder};
  return RenderRelease(tree, release, values == nullptr ? Null() : values->first(), options).value_or(Rendering());
}

std::string Substitute(std::string_view text, const Json& post_build) {
  if (post_build.is_null()) return std::string(text);
  std::string result;
  for (size_t start = 0;
       (start = text.find("${")) != std::string_view::npos && text.find('}', start) != std::string_view::npos;) {
    const auto whole = text.substr(start, text.find('}', start) + 1 - start);
    const auto inside = whole.substr(2, whole.size() - 3);
    const size_t colon = std::min(inside.find(":="), inside.find(":-"));
    const Json& given = At(post_build, "substitute", inside.substr(0, colon));
    const bool is_escaped = start > 0 && text[start - 1] == '$';
    // A value may also come from a ConfigMap or a Secret, and then the default proves nothing.
    const bool has_default =
        colon != std::string_view::npos && IsEmpty(At(post_build, "substituteFrom")) && !Contains(inside, '$');
    result += text.substr(0, start);
    if (is_escaped || (given.is_null() && !has_default)) {
      result += whole;
    } else {
      result += given.is_null() ? std::string(inside.substr(colon + 2)) : ScalarText(given);
    }
    text.remove_prefix(start + whole.size());
  }
  return result += text;
}

}  // namespace stateguard
