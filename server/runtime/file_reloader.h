#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "server/runtime/metrics.h"

namespace stateguard {

// Calls `load` when some files change. It compares their contents, which also sees through the symlink swap
// of a mounted ConfigMap or Secret.
class FileReloader {
 public:
  // Loads once, and lets that failure through: there is no good state to keep yet.
  FileReloader(std::string what, std::vector<std::filesystem::path> paths, std::function<void()> load,
               Metrics& metrics);

  // A change counts once two calls in a row have seen it, so that a file is not read half-written.
  void Poll();

 private:
  [[nodiscard]] size_t Fingerprint() const;

  std::string what_;
  std::vector<std::filesystem::path> paths_;
  std::function<void()> load_;
  Metrics* metrics_;
  size_t tried_;
  size_t last_seen_;
};

}  // namespace stateguard
