#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "policies/document/document.h"
#include "policies/values/version.h"

namespace stateguard {

// One key that a map of a pack, a case or the settings may have. The same table checks files, and generates
// the JSON Schema and the reference.
struct Key {
  std::string_view name;
  // The type is string, boolean, integer, any, map, or a name in docs/schemas. T[] means one T or a list of them, and
  // {T} means a map of them.
  std::string_view type;
  std::string_view doc;
  bool required = false;
  std::vector<std::string_view> choices{};
};
using Keys = std::vector<Key>;

// A value in a file that a person wrote. On a wrong value, each accessor throws an InputError that names the file, the
// line and what it would accept. A Config points into its Document, which must outlive it.
class Config {
 public:
  explicit Config(const Document& document) : value_(&document.value), lines_(&document.lines), file_(&document.file) {}

  // Refuses an unknown key, a missing required one, and a value that is not among a key's choices.
  void Expect(const Keys& keys) const;

  Config operator[](std::string_view key) const;
  explicit operator bool() const { return !value_->is_null(); }

  [[nodiscard]] const Json& value() const { return *value_; }
  [[nodiscard]] std::string String() const;
  [[nodiscard]] std::string StringOr(std::string_view fallback) const;
  [[nodiscard]] bool BoolOr(bool fallback) const;
  [[nodiscard]] int64_t Integer() const;
  [[nodiscard]] FieldPath Path() const;
  // Returns the position of the value among `choices`, or `fallback` if the value is absent.
  [[nodiscard]] size_t Choice(std::span<const std::string_view> choices, size_t fallback = 0) const;
  // Returns the items of a list. A single value counts as a list of one, and an absent value as an empty list.
  [[nodiscard]] std::vector<Config> List() const;
  [[nodiscard]] std::vector<std::string> Strings() const;
  // Returns the members of a map in the order in which they were written.
  [[nodiscard]] std::vector<std::pair<std::string, Config>> Map() const;

  [[nodiscard]] std::optional<Version> AsVersion() const;

  // Wraps a generated value in a Document that reports every mistake at this value's line.
  [[nodiscard]] Document Derive(Json value) const;

  [[nodiscard]] int line() const { return lines_->line; }
  [[nodiscard]] std::string Where() const;
  [[noreturn]] void Fail(std::string_view cause) const;

 private:
  Config(const Config& parent, std::string name, const Json& value, const Lines& lines)
      : value_(&value), lines_(&lines), file_(parent.file_), name_(std::move(name)) {}
  [[noreturn]] void FailExpecting(std::string_view what) const;

  const Json* value_;
  const Lines* lines_;
  const std::string* file_;
  std::string name_ = "the document";
};

inline constexpr std::string_view kApiVersion = "stateguard.dev/v1alpha1";

}  // namespace stateguard
