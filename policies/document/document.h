#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "policies/document/field_path.h"
#include "policies/document/json.h"

namespace stateguard {

// The largest object that etcd takes (1.5 MiB) has fewer than 800,000 nodes, and real ones have thousands.
// The limit holds for each object, and for all that a file's aliases add.
inline constexpr size_t kMaxNodes = 1'000'000;

// The line number of a value, and those of the values inside it.
struct Lines {
  int line = 1;
  std::string key{};  // This is the value's key in its parent map.
  std::vector<Lines> children{};

  // These return the lines of a member or an item, or those of the value itself if it has no such child.
  [[nodiscard]] const Lines& Member(std::string_view name) const;
  [[nodiscard]] const Lines& Item(size_t index) const;
};

struct Document {
  Json value;
  Lines lines;
  std::string file;

  // Returns the line of the field at `path`, or that of its nearest parent if the document lacks the field.
  [[nodiscard]] int LineOf(const FieldPath& path) const;
  // Returns "FILE:LINE".
  [[nodiscard]] std::string Where() const;
};

using DocumentSink = std::function<void(Document)>;

// A manifest must mean what it means to kubectl, oddities included: `<<` replaces the keys before it, the key `on` is
// "true", and invalid UTF-8 becomes a replacement character. Stateguard's own files have none of these oddities.
enum class Dialect : uint8_t { kOwn, kKubectl };

// Reads YAML or JSON: UTF-8 or UTF-16, YAML 1.1 scalars, anchors and merge keys. Empty documents are skipped, and a
// top-level `items` list is handed over item by item, as it is read. Throws InputError with file, line and cause.
void ReadDocuments(std::string_view bytes, const std::string& file, const DocumentSink& sink,
                   Dialect dialect = Dialect::kOwn);
std::vector<Document> ReadDocuments(std::string_view bytes, const std::string& file, Dialect dialect = Dialect::kOwn);

// Throws an InputError with the text "FILE:LINE: cause".
[[noreturn]] void FailAt(std::string_view file, int line, std::string_view cause);

}  // namespace stateguard
