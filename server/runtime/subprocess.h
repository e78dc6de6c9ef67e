#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/runtime/clock.h"

namespace stateguard {

// A program to be run directly, never through a shell.
struct Program {
  std::vector<std::string> arguments;    // The program's name comes first.
  std::vector<std::string> environment;  // Each entry is NAME=VALUE.
  std::filesystem::path folder{};
  std::string input{};
  bool shows_errors = false;  // The program writes to our standard error, so its errors are not captured.
};

struct Finished {
  int status = 0;
  bool timed_out = false;  // This is also set if the program's output exceeded the size limit.
  std::string output{};
  std::string errors{};

  [[nodiscard]] bool ok() const { return status == 0 && !timed_out; }
  // Says on one line why the program failed.
  [[nodiscard]] std::string Failure() const;
};

// Runs the program, and kills it at the deadline. Throws InputError if it cannot be started.
Finished RunProgram(Program program, Deadline deadline);

// Returns this process's environment, with the variables in `own` added or replaced.
std::vector<std::string> InheritedEnvironment(std::vector<std::string> own);
// Returns "" if the variable is not set.
std::string EnvironmentVariable(const char* name);

// Searches only the absolute folders of PATH, so that a checkout cannot supply the program.
std::optional<std::string> FindProgram(std::string_view name);

}  // namespace stateguard
