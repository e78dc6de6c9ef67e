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

// The line of a value, and of each value inside it.
struct Lines {
  int line = 1;
  std::string key{};  // Under which the value stands in its map.
  std::vector<Lines> children{};

  // Of a member or item; of the value itself if it has no such child.
  [[nodiscard]] const Lines& Member(std::string_view name) const;
  [[nodiscard]] const Lines& Item(size_t index) const;
};

struct Document {
  Json value;
  Lines lines;
  std::string file;

  // The line of a place, or of the nearest thing around it that the document has.
  [[nodiscard]] int LineOf(const FieldPath& path) const;
  // "FILE:LINE".
  [[nodiscard]] std::string Where() const;
};

using DocumentSink = std::function<void(Document)>;

// Manifests have to mean what they mean to kubectl, with its oddities: `<<` replaces the keys before it, the key `on`
// is "true", and a byte that is no UTF-8 is a replacement character. Our own files keep the meaning that they had.
enum class Dialect : uint8_t { kOwn, kKubectl };

// Reads YAML or JSON: UTF-8 or UTF-16, YAML 1.1 scalars, anchors and merge keys. Empty documents are skipped, and a
// top-level `items` list is handed over item by item, as it is read. Throws InputError with file, line and cause.
void ReadDocuments(std::string_view bytes, const std::string& file, const DocumentSink& sink,
                   Dialect dialect = Dialect::kOwn);
std::vector<Document> ReadDocuments(std::string_view bytes, const std::string& file, Dialect dialect = Dialect::kOwn);

// "FILE:LINE: cause", as an InputError.
[[noreturn]] void FailAt(std::string_view file, int line, std::string_view cause);

}  // namespace stateguard
