#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/model/fault.h"
#include "policies/rules/binder.h"
#include "policies/rules/context.h"
#include "policies/values/text.h"

namespace stateguard {

// Text with placeholders: {name}, {namespace}, {key}, {outerKey}, {old}, {new}, {claims}, {statefulSet},
// {.path.in.entry} and {$.path.in.object}. A command of kubectl, `migrate` or `recreate` in backticks gets the object's
// namespace, and quotes where its values need them.
class TextTemplate {
 public:
  TextTemplate() = default;
  TextTemplate(const Config& config, Binder& binder);

  [[nodiscard]] const std::string& source() const { return source_; }
  // Returns the text with words in place of the placeholders, for use where there is no edit.
  [[nodiscard]] std::string Described() const;
  [[nodiscard]] std::string Render(const Context& context, const Fault& fault) const;
  // Renders the name of an object. Each value is folded to DNS form, as operators do, which also keeps it from acting
  // as a glob. Returns nothing if a value is missing.
  [[nodiscard]] std::optional<std::string> RenderName(const Context& context, Side side,
                                                      std::string (*fold)(std::string_view) = FoldToDns) const;

 private:
  enum class Placeholder : uint8_t {
    kName,
    kNamespace,
    kKey,
    kOuterKey,
    kOld,
    kNew,
    kClaims,
    kStatefulSet,
    kPath,
    kNone
  };
  struct Piece {
    std::string text;
    Placeholder placeholder = Placeholder::kNone;  // The placeholder follows the text.
    FieldPath path{};
  };
  using Pieces = std::vector<Piece>;
  struct Segment {
    Pieces prose{};
    std::vector<Pieces> arguments{};  // These belong to the command that follows the prose, if there is one.
  };

  static Pieces ReadPieces(std::string_view text, const Config& config, Binder& binder);
  static std::string NameOfPlaceholder(const Piece& piece, bool in_command);
  static std::vector<std::string> NamesOf(Placeholder placeholder, const Context& context);
  static std::string Fill(const Piece& piece, const Context& context, Side side, const Fault& fault);
  static std::string Fill(const Pieces& pieces, const Context& context, const Fault& fault);
  static std::string RenderCommand(const std::vector<Pieces>& arguments, const Context& context, const Fault& fault);

  std::string source_;
  std::vector<Segment> segments_;
};

}  // namespace stateguard
