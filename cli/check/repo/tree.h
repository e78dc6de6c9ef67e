#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "policies/document/document.h"
#include "policies/document/files.h"

namespace stateguard {

// One file of a repository. It is read and parsed at most once, by whichever thread needs it first.
class RepoFile {
 public:
  RepoFile(std::string path, std::filesystem::path on_disk) : path_(std::move(path)), on_disk_(std::move(on_disk)) {}
  RepoFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool Mentions(std::string_view words) const { return text().find(words) != std::string::npos; }
  // Reports whether an unchanged file is worth parsing. That takes forty times its size in memory.
  [[nodiscard]] bool MayHoldObjects() const { return text().size() < 3'000'000 && Mentions("apiVersion"); }
  // The list is empty if the file cannot be read as YAML, and then `error` says why.
  [[nodiscard]] const std::vector<Document>& documents() const;
  [[nodiscard]] const std::string& error() const;
  // Returns the value of the file's first document, or null.
  [[nodiscard]] const Json& first() const { return documents().empty() ? Null() : documents().front().value; }

 private:
  std::string path_;
  std::filesystem::path on_disk_;
  mutable std::once_flag read_;
  mutable std::once_flag parsed_;
  mutable std::string text_;
  mutable std::vector<Document> documents_;
  mutable std::string error_;
};

using RepoPaths = std::set<std::string>;

// The files of one revision, by their paths from the repository's root, which is "". Two revisions share the RepoFile
// of an unchanged file.
struct Tree {
  std::map<std::string, std::shared_ptr<const RepoFile>, std::less<>> files;

  // Returns null if there is no such file.
  [[nodiscard]] const RepoFile* Find(std::string_view path) const;
  [[nodiscard]] bool HasFolder(const std::string& folder) const;
  // Returns the files at any depth beneath the folder.
  [[nodiscard]] std::vector<std::string> Beneath(const std::string& folder) const;
};

RepoPaths ChangedPaths(const Tree& before, const Tree& after);

// Resolves `reference` relative to `folder`. Returns nothing if it is absolute or leaves the repository.
std::optional<std::string> ResolveIn(const std::string& folder, std::string_view reference);
std::string FolderOf(std::string_view path);
std::string_view FileNameOf(std::string_view path);
std::string InFolder(const std::string& folder, std::string_view name);
bool LiesIn(std::string_view path, std::string_view folder);

}  // namespace stateguard
