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
  std::string repo_path{};           // This is the file's path from the root of its repository.
  std::vector<std::string> hints{};  // Only the last denial of an object has hints.
};

// Returns the finding as a paragraph of text.
std::string Described(const Reported& item, std::string_view level);

// A part of a change that could not be rendered or read.
struct Unchecked {
  std::string file;
  std::string what;
  std::string remedy;

  [[nodiscard]] std::string Text() const;
  auto operator<=>(const Unchecked&) const = default;
};

struct Report {
  size_t objects = 0;
  std::vector<Reported> findings;
  size_t omitted = 0;
  std::set<std::string> skipped;                 // These policies needed a cluster, and there was none.
  std::set<std::string> unread;                  // These say what could not be read from the cluster, and why.
  std::map<std::string, size_t> skipped_inputs;  // The key says what kind of input was skipped.
  std::set<Unchecked> unchecked;
  std::set<std::string> errors;  // These say what the change has broken.
  std::string link_base;         // A file's path is appended to this URL.

  // Returns the findings that it added.
  std::span<Reported> Add(const Decision& decision);
  [[nodiscard]] Verdict verdict() const;
  [[nodiscard]] Json ToJson() const;
  [[nodiscard]] std::string Totals() const;
  // Returns the closing lines, which say what was left out and give the totals.
  [[nodiscard]] std::string Summary() const;
};

}  // namespace stateguard
