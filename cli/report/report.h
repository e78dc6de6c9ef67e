#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "policies/admit/decision.h"

namespace stateguard {

// One finding of `check` or `scan`, with the object that it is about.
struct Reported {
  Ruling ruling;
  std::string subject;
  Json object;
  std::string file{};
  int line = 0;
  std::string repo_path{};           // The file, from the root of its repository.
  std::vector<std::string> hints{};  // On the last denial of an object.
};

struct Report {
  size_t objects = 0;
  std::vector<Reported> findings;
  size_t omitted = 0;
  std::set<std::string> skipped;                 // Policies that needed a cluster.
  std::set<std::string> unread;                  // What a cluster would not show, and why.
  std::map<std::string, size_t> skipped_inputs;  // By what it is.

  // Returns the findings that it added.
  std::span<Reported> Add(const Decision& decision);
  [[nodiscard]] Verdict verdict() const;
  [[nodiscard]] Json ToJson() const;
  // What was left out, and the totals.
  [[nodiscard]] std::string Summary() const;
};

}  // namespace stateguard
