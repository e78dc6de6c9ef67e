#include "policies/document/json_writer.h"

#include <algorithm>

namespace stateguard {
namespace {

void AppendByLibrary(const Json& value, std::string& out) {
  out += value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void AppendQuoted(std::string_view text, std::string& out) {
  const auto is_special = [](unsigned char c) { return c < ' ' || c >= 0x80 || c == '"' || c == '\\'; };
  const size_t start = out.size();
  out += '"';
  for (std::string_view rest = text;;) {
    const auto plain = static_cast<size_t>(std::ranges::find_if(rest, is_special) - rest.begin());
    out += rest.substr(0, plain);
    if (plain == rest.size()) break;
    const char c = rest[plain];
    if (c != '"' && c != '\\' && c != '\n') {
      out.resize(start);
      AppendByLibrary(text, out);
      return;
    }
    out += '\\';
    out += c == '\n' ? 'n' : c;
    rest.remove_prefix(plain + 1);
  }
  out += '"';
}

// The bracket replaces the trailing comma, if there is one.
void AppendClosing(char bracket, std::string& out) {
  if (out.back() == ',') out.pop_back();
  out += bracket;
}

}  // namespace

void AppendJson(const Json& value, std::string& out) {
  if (value.is_string()) {
    AppendQuoted(Text(value), out);
  } else if (value.is_boolean()) {
    out += value == true ? "true" : "false";
  } else if (value.is_array()) {
    out += '[';
    for (const Json& item : Items(value)) {
      AppendJson(item, out);
      out += ',';
    }
    AppendClosing(']', out);
  } else if (value.is_object()) {
    out += '{';
    for (const auto& [name, member] : Members(value)) {
      AppendQuoted(name, out);
      out += ':';
      AppendJson(member, out);
      out += ',';
    }
    AppendClosing('}', out);
  } else {
    AppendByLibrary(value, out);
  }
}

void ObjectWriter::AddKey(std::string_view key) {
  constexpr size_t kUsualBytes = 1000;
  if (out_.size() == 1) out_.reserve(kUsualBytes);
  AppendQuoted(key, out_);
  out_ += ':';
}

ObjectWriter& ObjectWriter::Add(std::string_view key, std::string_view text) {
  AddKey(key);
  AppendQuoted(text, out_);
  out_ += ',';
  return *this;
}

ObjectWriter& ObjectWriter::AddWritten(std::string_view key, std::string_view json) {
  AddKey(key);
  out_ += json;
  out_ += ',';
  return *this;
}

std::string ObjectWriter::Finish() {
  AppendClosing('}', out_);
  return std::exchange(out_, "{");
}

}  // namespace stateguard
