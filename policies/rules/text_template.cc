#include "policies/rules/text_template.h"

#include "policies/core/error.h"
#include "policies/core/text.h"

namespace stateguard {

TextTemplate::TextTemplate(const Config& config, Binder& binder) : source_(Trim(config.StringOr(""))) {
  static constexpr std::array<std::string_view, 6> kBlanks = {"name", "namespace", "key", "outerKey", "old", "new"};
  for (std::string_view rest = source_; !rest.empty();) {
    const size_t open = rest.find('{');
    Piece& piece = pieces_.emplace_back(Piece{.text = std::string(rest.substr(0, open))});
    if (open == std::string_view::npos) break;
    const size_t close = rest.find('}', open);
    if (close == std::string_view::npos) config.Fail("a { is not closed");
    const auto blank = rest.substr(open + 1, close - open - 1);
    rest.remove_prefix(close + 1);
    piece.blank = static_cast<Blank>(std::ranges::find(kBlanks, blank) - kBlanks.begin());
    if (piece.blank != Blank::kPath) continue;
    if (!blank.starts_with('.') && !blank.starts_with("$.")) {
      config.Fail(Concat("unknown blank {", blank, "}; accepted: ", Join(kBlanks, ", "), ", .PATH, $.PATH"));
    }
    try {
      piece.path = FieldPath::Parse(blank.substr(blank.starts_with('.') ? 1 : 0));
    } catch (const InputError& error) {
      config.Fail(error.what());
    }
    binder.Record(piece.path, config.Where());
  }
}

std::string TextTemplate::Fill(const Piece& piece, const Context& context, Side side, const Finding& finding) {
  switch (piece.blank) {
    case Blank::kName: return context.edit->name;
    case Blank::kNamespace: return context.edit->ns;
    case Blank::kKey: return context.entry->key;
    case Blank::kOuterKey: return context.outer == nullptr ? "" : context.outer->entry->key;
    case Blank::kOld: return finding.before;
    case Blank::kNew: return finding.after;
    case Blank::kPath: return ScalarText(context.Get(piece.path, side));
    case Blank::kNone: break;
  }
  return "";
}

std::string TextTemplate::Render(const Context& context, const Finding& finding) const {
  constexpr size_t kMaxValueBytes = 253;
  std::string text;
  for (const Piece& piece : pieces_) {
    text += piece.text + OneLine(Fill(piece, context, Side::kLatest, finding), kMaxValueBytes);
  }
  return text;
}

std::optional<std::string> TextTemplate::RenderName(const Context& context, Side side) const {
  std::string name;
  for (const Piece& piece : pieces_) {
    const std::string value = FoldToDns(Fill(piece, context, side, {}));
    if (value.empty() && piece.blank != Blank::kNone) return std::nullopt;
    name += piece.text + value;
  }
  return name;
}

std::string FoldToDns(std::string_view text) {
  std::string folded;
  for (const char c : Lower(text)) {
    if (c == '_' || c == ' ') folded += '-';
    if (IsDigit(c) || (c >= 'a' && c <= 'z') || c == '-' || c == '.') folded += c;
  }
  return folded;
}

}  // namespace stateguard
