#include "cli/check/repo/application_sets.h"

#include <fnmatch.h>

#include "policies/model/helm_release.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// These are the parameters that a generator gives for one Application. Nested names are joined with dots, which suits
// templates with and without `goTemplate`.
struct Parameters {
  std::map<std::string, std::string, std::less<>> values{};
  std::string file{};
};

void Flatten(const Json& value, const std::string& name, Parameters& into) {
  for (const auto& [key, member] : Members(value)) Flatten(member, name.empty() ? key : Concat(name, ".", key), into);
  for (size_t i = 0; const Json& item : Items(value)) Flatten(item, Concat(name, ".", std::to_string(i++)), into);
  if (!value.is_structured()) into.values[name] = ScalarText(value);
}

// Turns `.a.b`, `a[1]` and `index .a 1` into the name of a parameter.
std::string NameIn(std::string_view expression) {
  std::string name(Trim(expression));
  if (const auto words = Split(name, ' '); words.size() == 3 && words[0] == "index")
    name = Concat(words[1], ".", words[2]);
  std::ranges::replace(name, '[', '.');
  std::erase_if(name, [](char each) { return each == ']' || each == '"'; });
  return name.substr(name.starts_with('.') ? 1 : 0);
}

// Replaces each {{...}} placeholder with its parameter. Returns false if a placeholder names no parameter.
bool Fill(Json& value, const Parameters& parameters) {
  bool is_filled = true;
  if (value.is_structured()) {
    for (Json& each : value) is_filled = Fill(each, parameters) && is_filled;
  }
  if (!value.is_string()) return is_filled;
  auto& text = value.get_ref<std::string&>();
  for (size_t start = 0, end = 0;
       (start = text.find("{{", start)) != std::string::npos && (end = text.find("}}", start)) != std::string::npos;) {
    const auto found = parameters.values.find(NameIn(std::string_view(text).substr(start + 2, end - start - 2)));
    if (found == parameters.values.end()) return false;
    text.replace(start, end + 2 - start, found->second);
    start += found->second.size();
  }
  return true;
}

void AddPath(const Json& git, const std::string& folder, Parameters& parameters) {
  const auto prefix = Text(At(git, "pathParamPrefix"));
  const std::string name = Concat(prefix, prefix.empty() ? "" : ".", "path");
  Flatten({{"path", folder},
           {"basename", FileNameOf(folder)},
           {"basenameNormalized", FoldToDns(FileNameOf(folder))},
           {"filename", FileNameOf(parameters.file)},
           {"filenameNormalized", FoldToDns(FileNameOf(parameters.file))},
           {"segments", Split(folder, '/')}},
          name, parameters);
  Flatten(Split(folder, '/'), name, parameters);
  parameters.values[name] = folder;
  Json values = At(git, "values");
  if (Fill(values, parameters)) Flatten(values, "values", parameters);
}

bool IsChosen(const Json& patterns, const std::string& path, int flags) {
  bool is_chosen = false;
  for (const Json& pattern : Items(patterns)) {
    if (fnmatch(ScalarText(At(pattern, "path")).c_str(), path.c_str(), flags) != 0) continue;
    if (At(pattern, "exclude") == true) return false;
    is_chosen = true;
  }
  return is_chosen;
}

// The generator's repository is assumed to be this one. In the pattern of a file, a star also matches a slash.
void GenerateFromGit(const Tree& tree, const Json& git, std::vector<Parameters>& all) {
  RepoPaths folders;
  for (const auto& [path, file] : tree.files) {
    for (std::string folder = FolderOf(path); !folder.empty() && folders.insert(folder).second;)
      folder = FolderOf(folder);
    if (!IsChosen(At(git, "files"), path, 0)) continue;
    for (const Json& entry : file->first().is_array() ? file->first() : Json::array({file->first()})) {
      Flatten(entry, "", all.emplace_back(Parameters{.file = path}));
      AddPath(git, FolderOf(path), all.back());
    }
  }
  for (const std::string& folder : folders) {
    if (IsChosen(At(git, "directories"), folder, FNM_PATHNAME | FNM_PERIOD)) AddPath(git, folder, all.emplace_back());
  }
}

Json TemplateOf(const Json& set, const Json& generator) {
  Json application = At(set, "spec", "template");
  MergeValues(application, At(generator, "template"));
  MergeValues(application, {{"apiVersion", At(set, "apiVersion")}, {"kind", "Application"}});
  const Json& policy = At(set, "spec", "syncPolicy");
  const FieldPath finalizers = FieldPath::Parse("metadata.finalizers");
  if (At(policy, "applicationsSync") == "create-only" || At(policy, "applicationsSync") == "create-update") {
    finalizers.Set(application, nullptr);  // The Application is never deleted, so neither are its objects.
  } else if (IsEmpty(finalizers.Get(application)) && At(policy, "preserveResourcesOnDeletion") != true) {
    finalizers.Set(application, Json::array({kResourcesFinalizer}));
  }
  for (const char* unread : {"metadata.labels", "metadata.annotations", "spec.info"})
    FieldPath::Parse(unread).Set(application, nullptr);
  return application;
}

struct Generated {
  Json application;
  std::string file;
};

// Returns the Applications that an ApplicationSet generates, or nothing if any part of it cannot be expanded.
std::optional<std::vector<Generated>> ApplicationsOf(const Tree& tree, const Json& set) {
  // A pattern that matches every file of a large repository must not multiply the work.
  constexpr size_t kMaxApplications = 5000;
  std::vector<Generated> generated;
  for (const Json& generator : Items(At(set, "spec", "generators"))) {
    const Json& list = At(generator, "list", "elements");
    const Json& git = At(generator, "git");
    if ((list.is_null() && git.is_null()) || generator.size() > 1 || !At(generator, "list", "elementsYaml").is_null() ||
        !At(set, "spec", "templatePatch").is_null())
      return std::nullopt;
    std::vector<Parameters> all;
    for (const Json& element : Items(list)) Flatten(element, "", all.emplace_back());
    if (!git.is_null()) GenerateFromGit(tree, git, all);
    for (const Parameters& parameters : all) {
      generated.push_back({TemplateOf(set, generator.front()), parameters.file});
      if (!Fill(generated.back().application, parameters) || generated.size() > kMaxApplications) return std::nullopt;
    }
  }
  return generated;
}

void AddApplications(const Tree& tree, const std::string& path, const Json& set, Tree& into, ExpandedTrees& trees) {
  const auto generated = ApplicationsOf(tree, set);
  if (!generated) {
    trees.unfollowed.insert(path);
    return;
  }
  for (const auto& [application, file] : *generated) {
    // The folder is hidden, so that no render target takes it in.
    const std::string name =
        InFolder(FolderOf(path), Concat(".applications/", FoldToDns(NameOf(application)), ".json"));
    if (into.files.contains(name)) continue;
    const std::string text = Dump(application);
    const auto old = trees.before.files.find(name);
    const bool is_same = old != trees.before.files.end() && old->second->text() == text;
    into.files[name] = is_same ? old->second : std::make_shared<const RepoFile>(name, text);
    trees.origins[name].insert({path, file.empty() ? path : file});
  }
}

}  // namespace

ExpandedTrees ExpandApplicationSets(const Tree& before, const Tree& after) {
  ExpandedTrees trees{before, after};
  for (const auto& [tree, into] : {std::pair(&before, &trees.before), {&after, &trees.after}}) {
    for (const auto& [path, file] : tree->files) {
      if (!IsYamlOrJson(path) || !file->Mentions("ApplicationSet") || !file->MayHoldObjects()) continue;
      for (const Document& document : file->documents()) {
        if (At(document.value, "kind") == "ApplicationSet" && ApiGroupOf(document.value) == "argoproj.io")
          AddApplications(*tree, path, document.value, *into, trees);
      }
    }
  }
  // If an ApplicationSet could be expanded on one side only, its Applications are dropped from both sides, so that they
  // do not look created or deleted.
  for (const auto& [name, origins] : trees.origins) {
    if (std::ranges::none_of(origins, [&](const std::string& path) { return trees.unfollowed.contains(path); }))
      continue;
    trees.before.files.erase(name);
    trees.after.files.erase(name);
  }
  return trees;
}

}  // namespace stateguard
