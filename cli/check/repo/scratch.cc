#include "cli/check/repo/scratch.h"

#include <fstream>

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

Scratch::Scratch(const std::filesystem::path& parent) {
  std::filesystem::create_directories(parent);
  std::string name = (parent / "stateguard-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  top_ = name;
  std::filesystem::create_directories(PathOf(""));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(top_, ignored);
}

void Scratch::Write(const std::string& path, std::string_view text) const {
  std::filesystem::create_directories(PathOf(path).parent_path());
  std::ofstream file(PathOf(path), std::ios::binary);
  if (!(file << text).flush()) throw InputError("cannot write " + PathOf(path).string());
}

void Scratch::Copy(const std::filesystem::path& folder, const std::string& path) const {
  std::filesystem::remove_all(PathOf(path));
  std::filesystem::create_directories(PathOf(path));
  std::filesystem::copy(folder, PathOf(path), std::filesystem::copy_options::recursive);
}

Finished Scratch::Run(std::vector<std::string> arguments, Network network, std::chrono::seconds time_limit) const {
  std::vector<std::string> environment = {"HOME=" + top_.string(), "TMPDIR=" + top_.string(),
                                          "PATH=", "HTTP_PROXY=http://127.0.0.1:0", "HTTPS_PROXY=http://127.0.0.1:0"};
  if (network == Network::kOn) {
    environment =
        InheritedEnvironment({"HELM_PLUGINS=" + (top_ / "none").string(),
                              "HELM_CACHE_HOME=" + (top_ / "cache").string(), "GIT_ALLOW_PROTOCOL=https:ssh"});
  }
  Finished result =
      RunProgram({.arguments = std::move(arguments), .environment = std::move(environment), .folder = PathOf("")},
                 Clock::now() + time_limit);
  const std::string prefix = PathOf("").string();
  for (size_t at = 0; (at = result.errors.find(prefix, at)) != std::string::npos;)
    result.errors.erase(at, prefix.size());
  return result;
}

std::string NeededProgram(const char* tool, std::string_view purpose) {
  const auto path = FindProgram(tool);
  if (!path) throw InputError(Concat(tool, " is not on PATH, and is needed to render ", purpose));
  return *path;
}

}  // namespace stateguard
