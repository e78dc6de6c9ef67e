#include "cli/check/repo/tree.h"

#include "policies/document/files.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

const std::string& RepoFile::text() const {
  std::call_once(read_, [&] {
    try {
      if (!on_disk_.empty()) text_ = ReadFile(on_disk_);
    } catch (const InputError& error) {
      error_ = error.what();
    }
  });
  return text_;
}

const std::vector<Document>& RepoFile::documents() const {
  std::call_once(parsed_, [&] {
    try {
      documents_ = ReadDocuments(text(), path_, Dialect::kKubectl);
    } catch (const InputError& error) {
      error_ = error.what();
    }
  });
  return documents_;
}

const std::string& RepoFile::error() const {
  std::ignore = documents();
  return error_;
}

const RepoFile* Tree::Find(std::string_view path) const {
  const auto found = files.find(path);
  return found == files.end() ? nullptr : found->second.get();
}

bool Tree::HasFolder(const std::string& folder) const {
  const auto first = files.lower_bound(InFolder(folder, ""));
  return first != files.end() && first->first.starts_with(InFolder(folder, ""));
}

std::vector<std::string> Tree::Beneath(const std::string& folder) const {
  const std::string prefix = InFolder(folder, "");
  std::vector<std::string> paths;
  for (auto it = files.lower_bound(prefix); it != files.end() && it->first.starts_with(prefix); ++it)
    paths.push_back(it->first);
  return paths;
}

RepoPaths ChangedPaths(const Tree& before, const Tree& after) {
  RepoPaths changed;
  for (const auto& [path, file] : before.files) {
    if (after.Find(path) != file.get()) changed.insert(path);
  }
  for (const auto& [path, file] : after.files) {
    if (before.Find(path) == nullptr) changed.insert(path);
  }
  return changed;
}

std::optional<std::string> ResolveIn(const std::string& folder, std::string_view reference) {
  if (reference.starts_with('/')) return std::nullopt;
  std::vector<std::string> parts = Split(folder, '/');
  for (std::string& part : Split(reference, '/')) {
    if (part == ".." && parts.empty()) return std::nullopt;
    if (part == "..") {
      parts.pop_back();
    } else if (part != ".") {
      parts.push_back(std::move(part));
    }
  }
  return Join(parts, "/");
}

std::string FolderOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
}

std::string_view FileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string InFolder(const std::string& folder, std::string_view name) {
  return Concat(folder, folder.empty() ? "" : "/", name);
}

bool LiesIn(std::string_view path, std::string_view folder) {
  return folder.empty() || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

}  // namespace stateguard
