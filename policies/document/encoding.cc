#include "policies/document/encoding.h"

#include <algorithm>
#include <cstdint>

#include "policies/document/document.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

[[noreturn]] void FailAfter(std::string_view decoded, std::string_view file, std::string_view cause) {
  FailAt(file, static_cast<int>(std::ranges::count(decoded, '\n')) + 1, cause);
}

void AppendUtf8(uint32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const uint32_t trailing = 1U + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
  for (uint32_t i = trailing; i-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

std::string FromUtf16(std::string_view bytes, bool big_endian, std::string_view file) {
  std::string text;
  const auto take = [&]() -> uint32_t {
    if (bytes.size() < 2) FailAfter(text, file, "the UTF-16 text ends in the middle of a character");
    const uint32_t first = static_cast<unsigned char>(bytes[0]);
    const uint32_t second = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return big_endian ? (first << 8U) | second : (second << 8U) | first;
  };
  while (!bytes.empty()) {
    uint32_t code = take();
    if ((code & 0xF800U) == 0xD800U) {
      const uint32_t low = take();
      if (code >= 0xDC00 || (low & 0xFC00U) != 0xDC00U) FailAfter(text, file, "this is not valid UTF-16");
      code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
    }
    AppendUtf8(code, text);
  }
  return text;
}

std::string CleanUtf8(std::string_view bytes, std::string_view file, bool replaces) {
  std::string text;
  text.reserve(bytes.size() + 8);
  while (!bytes.empty()) {
    const char c = bytes[0];
    const size_t length = CharacterLength(bytes);
    if (length == 0) {
      if (!replaces) FailAfter(text, file, "this is not UTF-8; save the file as UTF-8");
      text += "\uFFFD";
    } else if (c == '\r') {
      if (!bytes.starts_with("\r\n")) text += '\n';
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') {
      FailAfter(text, file, "a control character; this is not a YAML or JSON text file");
    } else if (!bytes.starts_with(kUtf8Mark) || (!text.empty() && text.back() != '\n')) {
      // Files joined with `cat` can have a byte order mark at the start of any line, and it is dropped there too.
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
  return text;
}

}  // namespace

std::string DecodeText(std::string_view bytes, std::string_view file, bool replaces_bad_bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  if (big_endian || bytes.starts_with("\xFF\xFE")) return CleanUtf8(FromUtf16(bytes, big_endian, file), file, false);
  return CleanUtf8(bytes, file, replaces_bad_bytes);
}

}  // namespace stateguard
