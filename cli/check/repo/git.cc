#include "cli/check/repo/git.h"

#include <sstream>

#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/runtime/subprocess.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> SplitAtNul(const std::string& text) {
  std::vector<std::string> fields;
  std::istringstream stream(text);
  for (std::string field; std::getline(stream, field, '\0');) fields.push_back(std::move(field));
  return fields;
}

using Links = std::map<std::string, std::string>;

// Returns where a link ends, or nothing if it leaves the repository or goes in a circle.
std::optional<std::string> Follow(const Links& links, std::string path) {
  constexpr int kMaxHops = 40;
  for (int hop = 0; hop < kMaxHops; ++hop) {
    std::string link = path;
    while (!link.empty() && !links.contains(link)) link = FolderOf(link);
    if (link.empty()) return path;
    const auto next = ResolveIn(FolderOf(link), links.at(link) + path.substr(link.size()));
    if (!next) break;
    path = *next;
  }
  return std::nullopt;
}

// Links to files come first, so that a linked folder has them too.
void AddLinks(Tree& tree, const Links& links) {
  for (const auto& [path, target] : links) {
    const auto file = tree.files.find(Follow(links, path).value_or(""));
    if (file != tree.files.end()) tree.files[path] = file->second;
  }
  for (const auto& [path, target] : links) {
    const auto folder = Follow(links, path);
    if (!folder || LiesIn(path, *folder)) continue;
    for (const std::string& inside : tree.Beneath(*folder))
      tree.files[path + inside.substr(folder->size())] = tree.files[inside];
  }
}

}  // namespace

std::string Repository::Git(std::vector<std::string> arguments, std::string input) const {
  const std::string action = arguments.front();
  arguments.insert(arguments.begin(),
                   {"git", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"});
  Finished result = RunProgram({.arguments = std::move(arguments),
                                .environment = InheritedEnvironment({"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1"}),
                                .folder = root_,
                                .input = std::move(input)},
                               Clock::now() + time_limit_);
  if (!result.ok()) throw InputError(Concat("git ", action, ": ", result.Failure()));
  return std::move(result.output);
}

Repository::Repository(std::chrono::seconds time_limit) : time_limit_(time_limit) {
  root_ = std::string(Trim(Git({"rev-parse", "--show-toplevel"})));
  Links links;
  for (const std::string& path : SplitAtNul(Git({"ls-files", "-z", "--cached", "--others", "--exclude-standard"}))) {
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(root_ / path, ignored);
    if (fs::is_symlink(status)) links[path] = fs::read_symlink(root_ / path, ignored).string();
    if (fs::is_regular_file(status)) work_tree_.files[path] = std::make_shared<RepoFile>(path, root_ / path);
  }
  AddLinks(work_tree_, links);
  for (const std::string& entry : SplitAtNul(Git({"ls-files", "-z", "-t"}))) {
    if (entry.starts_with("S ") && work_tree_.Find(entry.substr(2)) == nullptr) sparse_.insert(entry.substr(2));
  }
}

std::string Repository::MergeBase(const std::string& revision) const {
  try {
    return std::string(Trim(Git({"merge-base", "--end-of-options", revision, "HEAD"})));
  } catch (const InputError& error) {
    throw InputError(Concat("found no merge base with '", revision, "'. In a shallow clone, fetch its history first. ",
                            error.what()));
  }
}

Tree Repository::TreeAt(const std::string& commit) const {
  // For each file that may differ from the work tree's, git prints ":MODE MODE BLOB BLOB STATUS" and then the path.
  const std::vector<std::string> differences = SplitAtNul(Git({"diff-index", "--raw", "-z", "--no-renames", commit}));
  RepoPaths differing;
  for (size_t i = 1; i < differences.size(); i += 2) differing.insert(differences[i]);
  Tree tree;
  std::vector<std::pair<std::string, bool>> wanted;
  std::string blobs;
  // Each entry is "MODE TYPE BLOB<tab>PATH".
  for (const std::string& entry : SplitAtNul(Git({"ls-tree", "-r", "-z", commit}))) {
    const std::string path = entry.substr(entry.find('\t') + 1);
    const std::vector<std::string> fields = Split(entry.substr(0, entry.find('\t')), ' ');
    if (fields.at(1) != "blob" || sparse_.contains(path)) continue;
    const bool is_link = fields[0] == "120000";
    if (is_link || differing.contains(path)) {
      wanted.emplace_back(path, is_link);
      blobs += fields.at(2) + "\n";
    } else if (const auto same = work_tree_.files.find(path); same != work_tree_.files.end()) {
      tree.files.insert(*same);
    }
  }
  // For each blob, git prints "BLOB blob SIZE", the bytes, and a line break.
  const std::string batch = Git({"cat-file", "--batch"}, std::move(blobs));
  Links links;
  size_t at = 0;
  for (const auto& [path, is_link] : wanted) {
    const size_t end = batch.find('\n', at);
    const auto size = ParseInteger(Split(std::string_view(batch).substr(at, end - at), ' ').back());
    if (!size)
      throw InputError(Concat("the repository lacks ", path, " of ", commit, ". In a partial clone, fetch it first."));
    std::string text = batch.substr(end + 1, static_cast<size_t>(*size));
    at = end + text.size() + 2;
    const RepoFile* now = work_tree_.Find(path);
    if (is_link) {
      links[path] = std::move(text);
    } else {
      const bool is_same = now != nullptr && now->text() == text;
      tree.files[path] = is_same ? work_tree_.files.find(path)->second : std::make_shared<RepoFile>(path, text);
    }
  }
  AddLinks(tree, links);
  return tree;
}

std::vector<Unchecked> Repository::UnseenChanges(const std::string& commit) const {
  const std::vector<std::string> differences =
      SplitAtNul(Git({"diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty", commit}));
  std::vector<Unchecked> unseen;
  for (size_t i = 1; i < differences.size(); i += 2) {
    const std::string& path = differences[i];
    if (MatchesGlob(":160000 *", differences[i - 1]) || MatchesGlob(":# 160000 *", differences[i - 1])) {
      unseen.push_back({path, "This submodule has changed.", "Run the check inside it, against its old commit."});
    } else if (sparse_.contains(path) && IsYamlOrJson(path)) {
      unseen.push_back({path, "It has changed, and the sparse checkout lacks it.", "Check it out."});
    }
  }
  return unseen;
}

std::vector<std::string> Repository::Trailers(const std::string& base, std::string_view key) const {
  return Split(Git({"log", Concat("--format=%(trailers:key=", key, ",valueonly,unfold)"), base + "..HEAD", "--"}),
               '\n');
}

std::vector<std::string> Repository::BeforeRecentChanges(const std::string& base, const RepoPaths& paths) const {
  constexpr std::chrono::seconds kRecent = std::chrono::days(30);
  const int64_t made = ParseInteger(Trim(Git({"log", "-1", "--format=%ct", base, "--"}))).value_or(0);
  std::vector<std::string> arguments = {"log", "--first-parent", "--max-count=5", "--format=%ct %P", base, "--"};
  arguments.insert(arguments.end(), paths.begin(), paths.end());
  std::vector<std::string> parents;
  for (const std::string& line : Split(Git(std::move(arguments)), '\n')) {
    const std::vector<std::string> fields = Split(line, ' ');
    if (fields.size() > 1 && made - ParseInteger(fields[0]).value_or(0) <= kRecent.count())
      parents.push_back(fields[1]);
  }
  return parents;
}

}  // namespace stateguard
