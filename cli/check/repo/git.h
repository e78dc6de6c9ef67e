#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/check/repo/tree.h"
#include "cli/report/report.h"

namespace stateguard {

// The Git repository around the current folder. It is only read, and each call may throw InputError.
class Repository {
 public:
  explicit Repository(std::chrono::seconds time_limit);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  // The work tree includes untracked files that are not ignored.
  [[nodiscard]] const Tree& work_tree() const { return work_tree_; }

  [[nodiscard]] std::string MergeBase(const std::string& revision) const;
  [[nodiscard]] Tree TreeAt(const std::string& commit) const;
  // Returns the changes since the commit that neither tree shows.
  [[nodiscard]] std::vector<Unchecked> UnseenChanges(const std::string& commit) const;
  // Returns the values of one trailer in the commits since `base`.
  [[nodiscard]] std::vector<std::string> Trailers(const std::string& base, std::string_view key) const;
  // Returns the parents of the last commits up to `base` that touched one of the files, the latest first.
  [[nodiscard]] std::vector<std::string> BeforeRecentChanges(const std::string& base, const RepoPaths& paths) const;

 private:
  [[nodiscard]] std::string Git(std::vector<std::string> arguments, std::string input = "") const;

  std::chrono::seconds time_limit_;
  std::filesystem::path root_;
  Tree work_tree_;
  RepoPaths sparse_;  // A sparse checkout has left these out.
};

}  // namespace stateguard
