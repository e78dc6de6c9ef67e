#include <yaml-cpp/binary.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <array>
#include <charconv>
#include <sstream>

#include "policies/document/document_builder.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// kubectl parses a key like any other scalar and then turns it back into text. A fraction gets the precision of a
// float.
std::string KeyForKubectl(const std::string& text) {
  const Json value = ResolvePlainScalar(text);
  if (!value.is_number_float()) return value.is_null() ? text : ScalarText(value);
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value.get<float>()).ptr};
}

class YamlEvents final : public YAML::EventHandler {
 public:
  explicit YamlEvents(DocumentBuilder& builder) : builder_(builder) {}

  [[nodiscard]] int last_line() const { return last_line_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // On a token that starts nothing, such as a lone comma, yaml-cpp yields empty documents for ever.
    if (mark.pos == document_position_) builder_.Fail(mark.line + 1, "a character here cannot start a YAML value");
    document_position_ = mark.pos;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { OnScalar(mark, "?", anchor, "null"); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { builder_.Alias(Line(mark), anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    const bool is_text = tag == "!" || tag.ends_with(":str");
    const bool as_kubectl = builder_.dialect() == Dialect::kKubectl;
    if (builder_.WantsKey()) {
      builder_.Anchor(text, Line(mark), anchor);
      builder_.Key(is_text || !as_kubectl ? text : KeyForKubectl(text), Line(mark), !is_text && text == "<<");
    } else if (as_kubectl && tag.ends_with(":binary")) {
      const std::vector<unsigned char> bytes = YAML::DecodeBase64(text);
      builder_.Scalar(std::string(bytes.begin(), bytes.end()), Line(mark), anchor);
    } else {
      builder_.Scalar(is_text ? Json(text) : ResolvePlainScalar(text), Line(mark), anchor);
    }
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    builder_.Open(Json::array(), Line(mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    builder_.Open(Json::object(), Line(mark), anchor);
  }
  void OnSequenceEnd() override { builder_.Close(); }
  void OnMapEnd() override { builder_.Close(); }

 private:
  int Line(const YAML::Mark& mark) { return last_line_ = mark.line + 1; }

  DocumentBuilder& builder_;
  int document_position_ = -1;
  int last_line_ = 1;
};

template <typename Number, typename... Base>
std::optional<Number> ReadWhole(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Json ResolveNumber(std::string text) {
  std::erase(text, '_');
  const bool negative = text.starts_with('-');
  const std::string_view body = std::string_view(text).substr(negative || text.starts_with('+') ? 1 : 0);
  if (body.empty() || (!IsDigit(body[0]) && body[0] != '.')) return nullptr;
  std::optional<uint64_t> whole = ReadWhole<uint64_t>(body, body[0] == '0' ? 8 : 10);
  for (const auto& [prefix, base] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
    if (body.starts_with(prefix)) whole = ReadWhole<uint64_t>(body.substr(2), base);
  }
  if (whole && !negative) return *whole;
  if (whole && *whole <= INT64_MAX) return -static_cast<int64_t>(*whole);
  if (const auto real = ReadWhole<double>(body)) return negative ? -*real : *real;
  return nullptr;
}

// yaml-cpp reads ahead, so its error is far from an unclosed quote. This finds the first line, from `from_line` on,
// that has an odd number of quotes.
int LineOfOpenQuote(std::string_view text, int from_line) {
  int line = 1;
  for (; !text.empty(); ++line) {
    const auto row = text.substr(0, text.find('\n'));
    const bool open = std::ranges::count(row, '"') % 2 == 1 || std::ranges::count(row, '\'') % 2 == 1;
    if (line >= from_line && open && !Trim(row).starts_with('#')) return line;
    text.remove_prefix(std::min(text.size(), row.size() + 1));
  }
  return from_line;
}

}  // namespace

Json ResolvePlainScalar(const std::string& text) {
  constexpr std::array kNulls = {"", "~", "null", "Null", "NULL"};
  constexpr std::array kTrue = {"y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE"};
  constexpr std::array kFalse = {"n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE"};
  if (text.size() <= 5) {
    if (Contains(kNulls, text)) return nullptr;
    if (Contains(kTrue, text)) return true;
    if (Contains(kFalse, text)) return false;
  }
  if (!IsDigit(text[0]) && text[0] != '-' && text[0] != '+' && text[0] != '.') return text;
  const Json number = ResolveNumber(text);
  return number.is_null() ? Json(text) : number;
}

void ReadYamlEvents(std::string text, DocumentBuilder& builder) {
  // yaml-cpp accepts the end of the text as a closing quote. A final document marker makes it report the open quote.
  text += text.ends_with('\n') ? "---\n" : "\n---\n";
  const int last_line = std::max(1, static_cast<int>(std::ranges::count(text, '\n')) - 1);
  std::istringstream stream(std::move(text));
  YamlEvents events(builder);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
    }
  } catch (const YAML::DeepRecursion& error) {
    builder.Fail(events.last_line(),
                 Concat("nested ", std::to_string(error.depth()), " levels deep, which is too deep"));
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) {
      builder.Fail(LineOfOpenQuote(stream.str(), events.last_line()), "a quote is not closed");
    }
    // The message is cut at its colon, because the rest quotes the file and may hold a password.
    builder.Fail(std::clamp(error.mark.line + 1, 1, last_line),
                 Concat("not valid YAML: ", error.msg.substr(0, error.msg.find(": "))));
  }
}

}  // namespace stateguard
