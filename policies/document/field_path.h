#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "policies/document/json.h"

namespace stateguard {

// A place in an object, or a pattern of places:
//   spec.size                 a field                 labels["a.b/c"]     a field with dots in its name
//   pools[name=hot]           one entry, by key       pools[2]            one entry, by position
//   pools[name]               every entry, by key     pools[*]            every entry, by position
//   groups.*                  every member of a map   spec.**.claimName   at any depth
// A leading `$.` marks a path as starting at the object, where it would otherwise start at an entry.
class FieldPath {
 public:
  struct Step {
    enum class Kind : uint8_t { kField, kIndex, kSelect, kEachKeyed, kEachItem, kEachMember, kAnyDepth };
    Kind kind = Kind::kField;
    std::string name{};   // This is the field's name, or the dotted key of a list.
    std::string value{};  // A kSelect step picks the entry whose key has this value.
    size_t index = 0;

    [[nodiscard]] bool IsWildcard() const { return kind >= Kind::kEachKeyed; }
    bool operator==(const Step&) const = default;
  };

  FieldPath() = default;

  // Throws InputError if `text` is not a path.
  static FieldPath Parse(std::string_view text);
  [[nodiscard]] std::string ToString() const;

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_ ? *steps_ : kNoSteps; }
  [[nodiscard]] bool rooted() const { return rooted_; }
  [[nodiscard]] bool HasWildcard() const;

  [[nodiscard]] FieldPath Then(const Step& step) const;
  [[nodiscard]] FieldPath Then(std::span<const Step> more) const;
  [[nodiscard]] FieldPath Field(std::string_view name) const;
  // Returns the steps from `begin` up to, but not including, `end`.
  [[nodiscard]] FieldPath Slice(size_t begin, size_t end) const;
  // Returns a copy in which `key` replaces each selector value that is written `{key}`.
  [[nodiscard]] FieldPath WithKey(std::string_view key) const;

  // Returns the value at the path, or null. A pattern gives its first match.
  [[nodiscard]] const Json& Get(const Json& root) const;
  // Returns every non-null value that the pattern matches.
  [[nodiscard]] std::vector<const Json*> GetAll(const Json& root) const;
  // Writes `value` and creates missing parents. A null value erases the field. Returns false if a value of another type
  // is in the way.
  bool Set(Json& root, Json value) const;
  // Reports whether this pattern matches `place` or one of its parents.
  [[nodiscard]] bool Covers(const FieldPath& place) const;

  bool operator==(const FieldPath& other) const { return rooted_ == other.rooted_ && steps() == other.steps(); }

 private:
  FieldPath(std::vector<Step> steps, bool rooted)
      : steps_(std::make_shared<const std::vector<Step>>(std::move(steps))), rooted_(rooted) {}

  static const std::vector<Step> kNoSteps;
  std::shared_ptr<const std::vector<Step>> steps_;  // The steps are shared because packs hold many copies of each path.
  bool rooted_ = false;
};

// Returns the child that `step` names, or null. The step must not be a wildcard.
const Json& Follow(const Json& value, const FieldPath::Step& step);

// Returns a list entry's key as text. `dotted_key` is a path such as "metadata.name".
std::string KeyOf(const Json& entry, std::string_view dotted_key);

}  // namespace stateguard
