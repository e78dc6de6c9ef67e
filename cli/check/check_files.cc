#include "cli/check/check_inputs.h"
#include "cli/common/manifest_files.h"
#include "policies/document/files.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

struct Unreadable {
  std::string digest;
  std::string error;
  bool is_manifest;  // The file was named on the command line, or looks like a manifest.
};

struct FileSide {
  std::vector<Document> documents;
  std::vector<Unreadable> unreadable;
  size_t strays = 0;
};

void ReadFileInto(const fs::path& file, bool is_named, FileSide& side) {
  const std::string bytes = ReadInput(file);
  try {
    std::vector<Document> documents = ReadDocuments(bytes, NameOfInput(file), Dialect::kKubectl);
    // A folder may hold values files and the like beside its manifests.
    const auto is_stray = [](const Document& document) {
      return At(document.value, "kind").is_null() ||
             (At(document.value, "apiVersion").is_null() && At(document.value, "metadata").is_null());
    };
    if (!is_named && std::erase_if(documents, is_stray) > 0) ++side.strays;
    std::ranges::move(documents, std::back_inserter(side.documents));
  } catch (const InputError& error) {
    side.unreadable.push_back({Digest(bytes), error.what(), is_named || LooksLikeManifest(bytes)});
  }
}

FileSide ReadSide(const Paths& paths, const std::vector<std::string>& excluded) {
  FileSide side;
  for (const fs::path& path : paths) {
    for (const fs::path& file : ListDocumentFiles(path)) {
      if (file == path || !IsExcluded(file.lexically_relative(path).string(), excluded))
        ReadFileInto(file, file == path, side);
    }
  }
  return side;
}

void ReportUnreadable(const FileSide& old_side, const FileSide& new_side, Outcome& outcome) {
  auto& skipped_inputs = outcome.report.skipped_inputs;
  const auto is_in = [](const FileSide& side, const Unreadable& file) {
    return std::ranges::find(side.unreadable, file.digest, &Unreadable::digest) != side.unreadable.end();
  };
  if (new_side.strays > 0) skipped_inputs["files that are no manifests"] += new_side.strays;
  for (const Unreadable& file : new_side.unreadable) {
    if (!file.is_manifest) {
      ++skipped_inputs["files that are no manifests"];
    } else if (is_in(old_side, file)) {
      ++skipped_inputs["unreadable files that have not changed"];
    } else {
      outcome.errors.push_back(file.error);
    }
  }
  // The objects of an unreadable old file pass as creates, so that the file can be repaired. The report says so.
  for (const Unreadable& file : old_side.unreadable) {
    if (file.is_manifest && !is_in(new_side, file))
      outcome.report.unread.insert("the old side: " + Printable(file.error));
  }
}

// Returns the file's path from the root of the repository around the current folder. A file of the old side gets the
// path of its counterpart on the new side.
std::string RepoPathOf(const std::string& file, const CheckCommand& command) {
  if (file == NameOfInput("-")) return command.stdin_path;
  fs::path path = file;
  for (size_t i = 0; i < std::min(command.old_side.size(), command.new_side.size()); ++i) {
    const fs::path inside = path.lexically_relative(command.old_side[i]);
    if (inside.empty() || *inside.begin() == ".." || (inside != "." && !fs::is_directory(command.new_side[i])))
      continue;
    if (command.new_side[i] == "-") return command.stdin_path;
    path = inside == "." ? command.new_side[i] : command.new_side[i] / inside;
    break;
  }
  fs::path root = fs::current_path();
  while (root.has_relative_path() && !fs::exists(root / ".git")) root = root.parent_path();
  // A pipe, as from <(helm template), has no canonical path.
  std::error_code ignored;
  const fs::path relative = fs::weakly_canonical(fs::absolute(path), ignored)
                                .lexically_relative(root.has_relative_path() ? root : fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? path.filename().string() : relative.string();
}

}  // namespace

Outcome CheckFiles(const CheckCommand& command, CheckSetup& setup) {
  if (command.old_side.empty() && command.new_side.empty())
    throw InputError("give --git, or --new with --old or --live");
  const auto pipes = [](const Paths& paths) { return std::ranges::count(paths, "-"); };
  if (pipes(command.old_side) + pipes(command.new_side) + pipes(command.objects) > 1)
    throw InputError("only one of --old, --new and --objects can be standard input");
  FileSide old_side = ReadSide(command.old_side, command.excluded);
  FileSide new_side = ReadSide(command.new_side, command.excluded);
  Outcome outcome;
  ReportUnreadable(old_side, new_side, outcome);
  Comparison comparison(setup, old_side.documents, new_side.documents, outcome);
  if (!outcome.errors.empty()) return outcome;
  for (const ManifestPair& pair : comparison.pairs()) {
    const Document& shown = pair.new_side == nullptr ? *pair.old_side : *pair.new_side;
    ++outcome.report.objects;
    for (Reported& item : outcome.report.Add(comparison.Judge(pair.old_side, pair.new_side))) {
      item.file = shown.file;
      item.line = shown.LineOf(item.ruling.finding->path);
      item.repo_path = RepoPathOf(shown.file, command);
    }
  }
  return outcome;
}

}  // namespace stateguard
