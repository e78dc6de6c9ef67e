#include "policies/rules/text_template.h"

#include "policies/rules/lookup.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Splits a command into words and removes their quotes. Returns nothing if it uses any shell syntax other than quotes.
std::vector<std::string> WordsOf(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  bool in_placeholder = false;
  for (const char c : command) {
    if (quote == 0) in_placeholder = c == '{' || (in_placeholder && c != '}');
    const bool is_quoted = in_placeholder || (quote != 0 && c != quote);
    if (!is_quoted && Contains(std::string_view("|;&<>$\\"), c)) return {};
    if (!is_quoted && (c == '\'' || c == '"')) {
      quote = quote == 0 ? c : '\0';
    } else if (!is_quoted && c == ' ') {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

// Finds the next { that opens a placeholder. A { that is followed by a quote or a } is JSON.
size_t FindPlaceholder(std::string_view text) {
  size_t open = text.find('{');
  while (open != std::string_view::npos &&
         (text.substr(open).starts_with("{\"") || text.substr(open).starts_with("{}")))
    open = text.find('{', open + 1);
  return open;
}

}  // namespace

TextTemplate::Pieces TextTemplate::ReadPieces(std::string_view text, const Config& config, Binder& binder) {
  static constexpr std::array<std::string_view, 8> kPlaceholders = {"name", "namespace", "key",    "outerKey",
                                                                    "old",  "new",       "claims", "statefulSet"};
  Pieces pieces;
  while (!text.empty()) {
    const size_t open = FindPlaceholder(text);
    Piece& piece = pieces.emplace_back(Piece{.text = std::string(text.substr(0, open))});
    if (open == std::string_view::npos) break;
    const size_t close = text.find('}', open);
    if (close == std::string_view::npos) config.Fail("a { is not closed");
    const auto placeholder = text.substr(open + 1, close - open - 1);
    text.remove_prefix(close + 1);
    piece.placeholder = static_cast<Placeholder>(std::ranges::find(kPlaceholders, placeholder) - kPlaceholders.begin());
    if (piece.placeholder == Placeholder::kClaims || piece.placeholder == Placeholder::kStatefulSet) {
      const std::string lookup = piece.placeholder == Placeholder::kClaims ? "claims" : "set";
      if (!binder.HasLookup(lookup)) config.Fail(Concat("{", placeholder, "} needs a lookup named ", lookup));
    }
    if (piece.placeholder != Placeholder::kPath) continue;
    if (!placeholder.starts_with('.') && !placeholder.starts_with("$.")) {
      config.Fail(
          Concat("unknown placeholder {", placeholder, "}; accepted: ", Join(kPlaceholders, ", "), ", .PATH, $.PATH"));
    }
    try {
      piece.path = FieldPath::Parse(placeholder.substr(placeholder.starts_with('.') ? 1 : 0));
    } catch (const InputError& error) {
      config.Fail(error.what());
    }
    binder.Record(piece.path, config.line());
  }
  return pieces;
}

TextTemplate::TextTemplate(const Config& config, Binder& binder) : source_(Trim(config.StringOr(""))) {
  std::string_view rest = source_;
  for (size_t from = 0;;) {
    const size_t open = std::min({rest.find("`kubectl ", from), rest.find("`stateguard migrate ", from),
                                  rest.find("`stateguard recreate ", from)});
    const size_t close = open == std::string_view::npos ? open : rest.find('`', open + 1);
    if (close == std::string_view::npos) break;
    const auto words = WordsOf(rest.substr(0, close).substr(open + 1));
    from = close + 1;
    if (words.size() < 2) continue;
    Segment& segment = segments_.emplace_back(Segment{ReadPieces(rest.substr(0, open), config, binder)});
    for (const std::string& word : words) segment.arguments.push_back(ReadPieces(word, config, binder));
    rest.remove_prefix(std::exchange(from, 0));
  }
  segments_.push_back({ReadPieces(rest, config, binder)});
}

std::vector<std::string> TextTemplate::NamesOf(Placeholder placeholder, const Context& context) {
  const LookupResult result = Look(context, placeholder == Placeholder::kClaims ? "claims" : "set");
  std::vector<std::string> names;
  names.reserve(result.objects.size());
  for (const Json* object : result.objects) names.emplace_back(NameOf(*object));
  if (!names.empty()) return names;
  // The unknown parts become capitals, which no object's name has, so the command fails rather than act on the wrong
  // object.
  std::string pattern = result.name.empty() ? "*" : result.name;
  std::ranges::replace(pattern, '#', 'N');
  std::ranges::replace(pattern, '*', 'X');
  return {pattern};
}

std::string TextTemplate::Fill(const Piece& piece, const Context& context, Side side, const Fault& fault) {
  switch (piece.placeholder) {
    case Placeholder::kName: return context.edit->name;
    case Placeholder::kNamespace: return context.edit->ns;
    case Placeholder::kKey: return context.entry->key;
    case Placeholder::kOuterKey: return context.outer == nullptr ? "" : context.outer->entry->key;
    case Placeholder::kOld: return fault.before;
    case Placeholder::kNew: return fault.after;
    case Placeholder::kClaims:
    case Placeholder::kStatefulSet: {
      const auto names = NamesOf(piece.placeholder, context);
      return Abridged(names, names.size());
    }
    case Placeholder::kPath: return ScalarText(context.Get(piece.path, side));
    case Placeholder::kNone: break;
  }
  return "";
}

std::string TextTemplate::Fill(const Pieces& pieces, const Context& context, const Fault& fault) {
  constexpr size_t kMaxValueBytes = 253;
  std::string text;
  for (const Piece& piece : pieces) {
    text += piece.text;
    // "Keep (unset)" would be nonsense, so the advice becomes "Keep it unset".
    const bool keeps_nothing =
        piece.placeholder == Placeholder::kOld && fault.before == Show(Null()) && text.ends_with("eep ");
    text += keeps_nothing ? "it unset" : OneLine(Fill(piece, context, Side::kLatest, fault), kMaxValueBytes);
  }
  return text;
}

std::string TextTemplate::NameOfPlaceholder(const Piece& piece, bool in_command) {
  static constexpr std::array<std::pair<const char*, const char*>, 8> kNames = {{{"NAME", "NAME"},
                                                                                 {"NAMESPACE", "its namespace"},
                                                                                 {"ENTRY", "ENTRY"},
                                                                                 {"GROUP", "GROUP"},
                                                                                 {"OLD", "the old value"},
                                                                                 {"NEW", "the new value"},
                                                                                 {"PVC...", "its PVCs"},
                                                                                 {"STATEFULSET", "its StatefulSet"}}};
  if (piece.placeholder == Placeholder::kNone) return "";
  if (piece.placeholder != Placeholder::kPath) {
    const auto& [word, words] = kNames.at(static_cast<size_t>(piece.placeholder));
    return in_command ? word : words;
  }
  std::string name = piece.path.steps().empty() ? "value" : piece.path.steps().back().name;
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  return name;
}

std::string TextTemplate::Described() const {
  std::string text;
  for (const Segment& segment : segments_) {
    for (const Piece& piece : segment.prose) {
      text += piece.text;
      const bool is_in_code = std::ranges::count(text, '`') % 2 == 1;
      text += NameOfPlaceholder(piece, is_in_code || text.empty() || text.ends_with(". "));
    }
    std::vector<std::string> words;
    for (const Pieces& argument : segment.arguments) {
      std::string& word = words.emplace_back();
      for (const Piece& piece : argument) word += piece.text + NameOfPlaceholder(piece, true);
    }
    if (!words.empty()) text += AsCode(ShellCommand(words));
  }
  return text;
}

std::string TextTemplate::RenderCommand(const std::vector<Pieces>& arguments, const Context& context,
                                        const Fault& fault) {
  std::vector<std::string> words;
  bool names_namespace = false;
  for (const Pieces& argument : arguments) {
    const Piece& first = argument.front();
    names_namespace = names_namespace || first.text == "-n" || first.text == "-A" ||
                      first.text.starts_with("--namespace") || first.text == "--all-namespaces";
    if (argument.size() == 1 &&
        (first.placeholder == Placeholder::kClaims || first.placeholder == Placeholder::kStatefulSet)) {
      for (const std::string& name : NamesOf(first.placeholder, context)) words.push_back(first.text + name);
    } else {
      words.push_back(Fill(argument, context, fault));
    }
  }
  const std::string_view ns = names_namespace ? std::string_view() : context.edit->ns;
  const std::vector<std::string> rest(words.begin() + 1, words.end());
  return words.front() == "kubectl" ? Kubectl(ns, rest) : OwnCommand(ns, rest);
}

std::string TextTemplate::Render(const Context& context, const Fault& fault) const {
  std::string text;
  for (const Segment& segment : segments_) {
    text += Fill(segment.prose, context, fault);
    if (!segment.arguments.empty()) text += AsCode(RenderCommand(segment.arguments, context, fault));
  }
  return text;
}

std::optional<std::string> TextTemplate::RenderName(const Context& context, Side side,
                                                    std::string (*fold)(std::string_view)) const {
  std::string name;
  for (const Segment& segment : segments_) {
    for (const Piece& piece : segment.prose) {
      // A lookup whose name depends on its own result would recurse forever.
      if (piece.placeholder == Placeholder::kClaims || piece.placeholder == Placeholder::kStatefulSet)
        return std::nullopt;
      const std::string value = fold(Fill(piece, context, side, {}));
      if (value.empty() && piece.placeholder != Placeholder::kNone) return std::nullopt;
      name += piece.text + value;
    }
  }
  return name;
}

}  // namespace stateguard
