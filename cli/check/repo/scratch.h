#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "server/runtime/subprocess.h"

namespace stateguard {

enum class Network : uint8_t { kOff, kOn };

// A temporary folder that a tool sees in place of the repository and of the user's home.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::filesystem::path PathOf(const std::string& path) const { return top_ / "repo" / path; }
  void Write(const std::string& path, std::string_view text) const;
  void Copy(const std::filesystem::path& folder, const std::string& path) const;

  // Without the network, the tool finds no git, and its requests go to a proxy that cannot exist.
  [[nodiscard]] Finished Run(std::vector<std::string> arguments, Network network,
                             std::chrono::seconds time_limit) const;

 private:
  std::filesystem::path top_;
};

// Returns the tool's path. Throws InputError if it is not on PATH.
std::string NeededProgram(const char* tool, std::string_view purpose);

}  // namespace stateguard
