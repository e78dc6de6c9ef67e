#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stateguard {

// When a read fails, these functions throw an InputError with the path and the cause.

// Returns the bytes of a file, or of standard input if the path is "-".
std::string ReadFile(const std::filesystem::path& path);

bool IsYamlOrJson(std::string_view path);

// Returns `path` itself if it is a file, or else the YAML and JSON files beneath it, sorted. Hidden entries are
// skipped, which covers .git and the ..data folders of a mounted ConfigMap.
std::vector<std::filesystem::path> ListDocumentFiles(const std::filesystem::path& path);

struct NamedText {
  std::string name;
  std::string text;
};
// Reads every file that ListDocumentFiles finds.
std::vector<NamedText> ReadDocumentFiles(const std::vector<std::filesystem::path>& paths);

}  // namespace stateguard
