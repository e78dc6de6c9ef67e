#include "server/runtime/file_reloader.h"

#include "policies/document/files.h"
#include "policies/values/text.h"
#include "server/runtime/log.h"

namespace stateguard {

FileReloader::FileReloader(std::string what, std::vector<std::filesystem::path> paths, std::function<void()> load,
                           Metrics& metrics, const std::function<bool()>& fall_back)
    : what_(std::move(what)),
      paths_(std::move(paths)),
      load_(std::move(load)),
      metrics_(&metrics),
      tried_(Fingerprint()),
      last_seen_(tried_) {
  try {
    load_();
  } catch (const std::exception& error) {
    if (!fall_back || !fall_back()) throw;
    NoteFailure(error);
  }
}

void FileReloader::NoteFailure(const std::exception& error) {
  failure_.Set(
      std::make_shared<const std::string>(Concat("a reload failed, so the last good state is in use: ", error.what())));
  metrics_->CountReloadFailure(what_);
  LogError("reload failed; the last good state stays in use", {{"what", what_}, {"error", error.what()}});
}

std::string FileReloader::Failure() const {
  const auto failure = failure_.Get();
  return failure ? *failure : "";
}

size_t FileReloader::Fingerprint() const {
  std::string all;
  for (const auto& path : paths_) {
    // A pipe, as from <(...), can be read only once.
    std::error_code ignored;
    if (path.empty() || path == "-" || std::filesystem::is_other(path, ignored)) continue;
    try {
      for (const auto& file : ListDocumentFiles(path)) all += Concat(file.string(), '\0', ReadFile(file), '\0');
    } catch (const std::exception& error) {
      all += error.what();
    }
  }
  return std::hash<std::string>()(all);
}

void FileReloader::Poll() {
  const size_t seen = Fingerprint();
  if (std::exchange(last_seen_, seen) != seen || std::exchange(tried_, seen) == seen) return;
  try {
    load_();
    failure_.Set(nullptr);
    LogInfo("reloaded", {{"what", what_}});
  } catch (const std::exception& error) {
    NoteFailure(error);
  }
}

}  // namespace stateguard
