#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/core/finding.h"
#include "policies/rules/binder.h"
#include "policies/rules/context.h"

namespace stateguard {

// Text with blanks: {name}, {namespace}, {key}, {outerKey}, {old}, {new}, {.path.in.entry}, {$.path.in.object}.
class TextTemplate {
 public:
  TextTemplate() = default;
  TextTemplate(const Config& config, Binder& binder);

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] std::string Render(const Context& context, const Finding& finding) const;
  // As the name of an object: each value is folded to DNS form, as operators do, which also keeps it from
  // acting as a glob. Empty if a value is missing.
  [[nodiscard]] std::optional<std::string> RenderName(const Context& context, Side side) const;

 private:
  enum class Blank : uint8_t { kName, kNamespace, kKey, kOuterKey, kOld, kNew, kPath, kNone };
  struct Piece {
    std::string text;
    Blank blank = Blank::kNone;  // Follows the text.
    FieldPath path{};
  };

  static std::string Fill(const Piece& piece, const Context& context, Side side, const Finding& finding);

  std::string source_;
  std::vector<Piece> pieces_;
};

// Lower case, with a dash for each underscore or space, and without what a DNS name cannot hold.
std::string FoldToDns(std::string_view text);

}  // namespace stateguard
