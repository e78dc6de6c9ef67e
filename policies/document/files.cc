#include "policies/document/files.h"

#include <array>
#include <cstdio>
#include <memory>

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

[[noreturn]] void CannotRead(const std::filesystem::path& path, const std::error_code& error) {
  throw InputError(Concat("cannot read ", path.string(), ": ", error.message()));
}

std::string ReadToEnd(std::FILE* stream, const std::filesystem::path& path) {
  std::string bytes;
  std::array<char, 16384> block{};
  while (std::feof(stream) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream));
    if (std::ferror(stream) != 0) CannotRead(path, {errno, std::generic_category()});
  }
  return bytes;
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  if (path == "-") return ReadToEnd(stdin, path);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) CannotRead(path, {errno, std::generic_category()});
  return ReadToEnd(file.get(), path);
}

bool IsYamlOrJson(std::string_view path) {
  const std::string name = Lower(path);
  return name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".json");
}

std::vector<std::filesystem::path> ListDocumentFiles(const std::filesystem::path& path) {
  std::error_code error;
  if (path == "-" || !std::filesystem::is_directory(path, error)) return {path};
  std::vector<std::filesystem::path> files;
  for (std::filesystem::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (IsYamlOrJson(entry->path().native()) && !entry->is_directory(error)) {
      files.push_back(entry->path());
    }
    if (error) CannotRead(entry->path(), error);
  }
  if (error) CannotRead(path, error);
  std::ranges::sort(files);
  return files;
}

std::vector<NamedText> ReadDocumentFiles(const std::vector<std::filesystem::path>& paths) {
  std::vector<NamedText> files;
  for (const auto& path : paths) {
    for (const auto& file : ListDocumentFiles(path)) files.push_back({file.string(), ReadFile(file)});
  }
  return files;
}

}  // namespace stateguard
