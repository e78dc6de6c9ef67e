#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>

#include "cli/check/repo/chart_sources.h"

namespace stateguard {

// Fetches charts with `helm pull`, and keeps them in a folder. A pull request must not choose whom the runner talks to,
// so only the sources that the merge base names are used.
class ChartCache {
 public:
  ChartCache(const std::filesystem::path& folder, const Tree& merge_base, std::chrono::seconds time_limit);

  struct Fetched {
    std::filesystem::path folder{};  // This holds the unpacked chart, unless there is an error.
    std::string error{};
  };
  // It may be called from many threads.
  Fetched Get(const RemoteChart& chart);

 private:
  [[nodiscard]] std::string Pull(const RemoteChart& chart, const std::filesystem::path& to) const;

  std::filesystem::path folder_;
  std::map<std::string, bool> sources_;
  std::chrono::seconds time_limit_;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::string> errors_;
};

}  // namespace stateguard
