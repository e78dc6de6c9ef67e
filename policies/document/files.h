#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stateguard {

// What reads throws InputError with the path and the cause.

// The bytes of a file, or of standard input for "-".
std::string ReadFile(const std::filesystem::path& path);

bool IsYamlOrJson(std::string_view path);

// `path` itself, or the YAML and JSON files beneath it, in order. Hidden entries are skipped, which
// covers .git and the ..data folders of a mounted ConfigMap.
std::vector<std::filesystem::path> ListDocumentFiles(const std::filesystem::path& path);

struct NamedText {
  std::string name;
  std::string text;
};
// All that ListDocumentFiles finds.
std::vector<NamedText> ReadDocumentFiles(const std::vector<std::filesystem::path>& paths);

}  // namespace stateguard
