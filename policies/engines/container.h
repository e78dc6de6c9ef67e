#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/document/json.h"
#include "policies/engines/engine.h"

namespace stateguard {

// What a container's spec says that it runs, and with which settings.
class Container {
 public:
  explicit Container(const Json& spec);

  struct Value {
    std::optional<std::string> text{};  // This is unset if the value is unknown, as when it is in a Secret.
    bool given = false;                 // This is false if the value is the default.
  };
  [[nodiscard]] Value Read(const Setting& setting) const;
  [[nodiscard]] bool Passes(const Setting& test) const;

  [[nodiscard]] const Json& spec() const { return *spec_; }
  [[nodiscard]] std::string_view name() const { return Text(At(*spec_, "name")); }
  [[nodiscard]] std::string_view image() const { return Text(At(*spec_, "image")); }
  // Returns the last entry of `env` that has that name, or null.
  [[nodiscard]] const Json& Variable(std::string_view name) const;
  [[nodiscard]] bool HasFlag(const std::string& flag) const { return Flag(flag).has_value(); }
  // Returns the base names of the programs that `command` and `args` start. The list is empty if the container leaves
  // that to the image's entrypoint.
  [[nodiscard]] const std::vector<std::string>& programs() const { return programs_; }
  // Replaces each $(NAME) in `text` for which `env` has a literal value.
  [[nodiscard]] std::string Expand(std::string text) const;

 private:
  [[nodiscard]] std::optional<std::string> Flag(const std::string& flag) const;

  const Json* spec_;
  std::vector<std::string> words_;
  std::vector<std::string> programs_;
};

}  // namespace stateguard
