#include "cli/check/repo/renderer.h"

#include <fstream>

#include "cli/check/repo/kustomization.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/runtime/subprocess.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

// A folder that a tool sees in place of the repository and of the user's home.
class Scratch {
 public:
  explicit Scratch(const RenderOptions& options) : options_(&options) {
    std::string name = (fs::temp_directory_path() / "stateguard-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    top_ = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(top_, ignored);
  }

  [[nodiscard]] fs::path PathOf(const std::string& path) const { return top_ / "repo" / path; }

  void Write(const std::string& path, std::string_view text) const {
    fs::create_directories(PathOf(path).parent_path());
    std::ofstream file(PathOf(path), std::ios::binary);
    if (!(file << text).flush()) throw InputError("cannot write " + PathOf(path).string());
  }

  // Unless fetching is allowed, the tool finds no git, and its requests go to a proxy that cannot exist.
  [[nodiscard]] Finished Run(std::vector<std::string> arguments) const {
    const std::string name = fs::path(arguments.front()).filename();
    std::vector<std::string> environment = {"HOME=" + top_.string(), "TMPDIR=" + top_.string(),
                                            "PATH=", "HTTP_PROXY=http://127.0.0.1:0", "HTTPS_PROXY=http://127.0.0.1:0"};
    if (options_->may_fetch)
      environment = InheritedEnvironment({"HELM_PLUGINS=" + (top_ / "none").string(), "GIT_ALLOW_PROTOCOL=https:ssh"});
    Finished result =
        RunProgram({.arguments = std::move(arguments), .environment = std::move(environment), .folder = PathOf("")},
                   Clock::now() + options_->time_limit);
    if (result.timed_out)
      throw InputError(Concat(name, " did not finish in ", FormatSpan(options_->time_limit), "; see --tool-timeout"));
    const std::string prefix = PathOf("").string();
    for (size_t at = 0; (at = result.errors.find(prefix, at)) != std::string::npos;)
      result.errors.erase(at, prefix.size());
    return result;
  }

 private:
  const RenderOptions* options_;
  fs::path top_;
};

std::string Needed(const char* tool, std::string_view purpose) {
  const auto path = FindProgram(tool);
  if (!path) throw InputError(Concat(tool, " is not on PATH, and is needed to render ", purpose));
  return *path;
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
void HideSecrets(const Tree& tree, const Root& root, std::string& errors) {
  for (const std::string& path : root.files) {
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

Rendering RenderKustomize(const Tree& tree, const Root& root, const RenderOptions& options) {
  const Scratch scratch(options);
  bool is_partial = false;
  bool needs_helm = false;
  bool is_confined = true;
  const auto write_confined = [&](const std::string& path, const Json& kustomization) {
    const auto confined = Confine(tree, FolderOf(path), kustomization, options.may_fetch);
    is_confined = is_confined && confined;
    if (!confined) return;
    is_partial = is_partial || confined->lacks_something;
    needs_helm = needs_helm || confined->needs_helm;
    scratch.Write(path, Dump(confined->kustomization));
  };
  for (const std::string& path : root.files) {
    const RepoFile& file = *tree.Find(path);
    if (!IsKustomizationFile(path)) {
      if (FileNameOf(path) != "values.schema.json") scratch.Write(path, file.text());
    } else if (file.error().empty()) {
      write_confined(path, file.first());
    } else {
      return {.error = file.error()};
    }
  }
  const std::string folder = root.flux.is_null() ? root.folder : ".stateguard-flux";
  if (!root.flux.is_null()) write_confined(InFolder(folder, "kustomization.yaml"), FluxKustomization(tree, root));
  if (!is_confined) return {.error = "it names a file outside the repository", .is_partial = true};

  const auto kustomize = FindProgram("kustomize");
  std::vector<std::string> command = {kustomize.value_or(""), "build"};
  if (!kustomize) command = {Needed("kubectl", root.folder + ", unless kustomize is"), "kustomize"};
  // Lifting the load restrictor is safe, because the copy holds only files of the repository.
  command.insert(command.end(), {"--load-restrictor=LoadRestrictionsNone", "./" + folder});
  if (needs_helm) command.insert(command.end(), {"--enable-helm", "--helm-command=" + Needed("helm", root.folder)});
  Finished result = scratch.Run(command);
  if (needs_helm &&
      (MatchesGlob("*helm version -c*", result.errors) || MatchesGlob("*requires helm V3*", result.errors))) {
    command.back() = "--helm-command=" + HelmThatPassesForThree(scratch, Needed("helm", root.folder));
    result = scratch.Run(std::move(command));
  }
  if (!result.ok()) HideSecrets(tree, root, result.errors);
  Rendering rendering = ReadRendered(result, "kustomize", Substitute(result.output, At(root.flux, "postBuild")));
  rendering.is_partial = is_partial;
  return rendering;
}

void CopyChart(const Scratch& scratch, const Tree& tree, const std::string& folder, const std::string& to,
               int depth = 0) {
  constexpr int kMaxDepthOfCharts = 4;
  for (const std::string& path : tree.Beneath(folder)) {
    // A values schema is left out, because it may refer to other schemas by URL.
    if (FileNameOf(path) != "values.schema.json")
      scratch.Write(InFolder(to, path.substr(InFolder(folder, "").size())), tree.Find(path)->text());
  }
  for (const auto& [name, path] : LocalDependencies(tree, folder)) {
    if (depth < kMaxDepthOfCharts) CopyChart(scratch, tree, path, Concat(to, "/charts/local-", name), depth + 1);
  }
}

Rendering RunHelm(const Scratch& scratch, const std::string& chart, const HelmRelease& release, const Json& values,
                  bool may_fetch) {
  const std::string helm = Needed("helm", "the chart " + release.chart);
  scratch.Write("values.json", Dump(values.is_object() ? values : Json::object()));
  const std::string name = FoldToDns(release.name);
  std::vector<std::string> command = {
      helm,         "template",       "--values=values.json",
      "--no-hooks", "--include-crds", "--namespace=" + (release.ns.empty() ? "default" : release.ns)};
  if (may_fetch) command.emplace_back("--dependency-update");
  command.insert(command.end(), {"--", name.empty() ? "release" : name, chart});
  const Finished result = scratch.Run(std::move(command));
  Rendering rendering = ReadRendered(result, "helm", result.output);
  rendering.is_partial = rendering.error.find("missing in charts/") != std::string::npos;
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
    const Scratch scratch(options);
    CopyChart(scratch, tree, *folder, "chart");
    return RunHelm(scratch, "./chart", release, values, options.may_fetch);
  }
  const auto named = FindNamedChart(release, options);
  return named ? std::optional(RunHelm(Scratch(options), *named, release, values, false)) : std::nullopt;
}

Rendering RenderRoot(const Tree& tree, const Root& root, const RenderOptions& options) {
  if (root.kind == Root::Kind::kKustomize) return RenderKustomize(tree, root, options);
  const RepoFile* values = tree.Find(root.values_file);
  if (values != nullptr && !values->error().empty()) return {.error = values->error()};
  const std::string name(Text(At(tree.Find(InFolder(root.folder, "Chart.yaml"))->first(), "name")));
  const HelmRelease release{.name = name, .chart = name, .path = "./" + root.folder};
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
