#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "server/runtime/current.h"
#include "server/runtime/metrics.h"

namespace stateguard {

// Calls `load` when some files change. It compares their contents, which also sees through the symlink swap
// of a mounted ConfigMap or Secret.
class FileReloader {
 public:
  // Loads the files once. If that fails, it throws, unless `fall_back` finds an earlier good state.
  FileReloader(std::string what, std::vector<std::filesystem::path> paths, std::function<void()> load, Metrics& metrics,
               const std::function<bool()>& fall_back = {});

  // A change counts once two calls in a row have seen it, so that a file is not read half-written.
  void Poll();
  // Says why the files are not in use, or returns "" if they are. Any thread may call it.
  [[nodiscard]] std::string Failure() const;

 private:
  [[nodiscard]] size_t Fingerprint() const;
  void NoteFailure(const std::exception& error);

  std::string what_;
  std::vector<std::filesystem::path> paths_;
  std::function<void()> load_;
  Metrics* metrics_;
  size_t tried_;
  size_t last_seen_;
  Current<const std::string> failure_;
};

}  // namespace stateguard
