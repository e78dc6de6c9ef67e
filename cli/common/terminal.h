#pragma once

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "policies/model/finding.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

// Returns "deny", "warn" or "note", in colour if standard output is a terminal and NO_COLOR is not set.
inline std::string Painted(Verdict verdict) {
  const char* no_color = secure_getenv("NO_COLOR");
  if (verdict == Verdict::kAllow) return "note";
  if (isatty(STDOUT_FILENO) == 0 || (no_color != nullptr && *no_color != '\0')) return std::string(NameOf(verdict));
  return Concat(verdict == Verdict::kDeny ? "\033[1;31m" : "\033[1;33m", NameOf(verdict), "\033[0m");
}

// Rewrites one line of standard error, if that is a terminal. Empty text clears it.
inline void ShowProgress(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\033[K" << text << std::flush;
}

// Throws InputError if standard input has ended.
inline bool AskToGoOn() {
  std::cout << "Go on? [y/N] " << std::flush;
  std::string answer;
  // If a manifest came through standard input, the answer comes from the terminal.
  std::ifstream terminal;
  if (std::cin.eof() || feof(stdin) != 0) terminal.open("/dev/tty");
  if (!std::getline(terminal.is_open() ? terminal : std::cin, answer))
    throw InputError("there is nobody to ask; give --yes");
  return Lower(Trim(answer)) == "y" || Lower(Trim(answer)) == "yes";
}

// Prints rows of equal length, with each column as wide as its widest cell.
inline void PrintColumns(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : rows) {
    for (size_t i = 0; i + 1 < row.size(); ++i) std::cout << row[i] << std::string(widths[i] + 2 - row[i].size(), ' ');
    std::cout << row.back() << "\n";
  }
}

}  // namespace stateguard
