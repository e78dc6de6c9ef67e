#include <istream>
#include <streambuf>

#include "policies/document/document_builder.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A stream over a string that knows which line its reader has reached.
class LineCountingBuffer final : public std::streambuf {
 public:
  explicit LineCountingBuffer(const std::string& text) : counted_(text.data()) {
    char* begin = const_cast<char*>(text.data());  // setg needs a mutable pointer, but nothing writes through it.
    setg(begin, begin, begin + text.size());
  }

  // The parser reads one character past a number, so the last character read does not count.
  int Line() {
    for (; counted_ + 1 < gptr(); ++counted_) line_ += *counted_ == '\n' ? 1 : 0;
    return line_;
  }

 private:
  const char* counted_;
  int line_ = 1;
};

class JsonEvents final : public Json::json_sax_t {
 public:
  JsonEvents(LineCountingBuffer& buffer, DocumentBuilder& builder) : buffer_(buffer), builder_(builder) {}

  bool null() override { return Scalar(nullptr); }
  bool boolean(bool value) override { return Scalar(value); }
  bool number_integer(int64_t value) override { return Scalar(value); }
  bool number_unsigned(uint64_t value) override { return Scalar(value); }
  bool number_float(double value, const std::string& /*text*/) override { return Scalar(value); }
  bool string(std::string& value) override { return Scalar(value); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(Json::object()); }
  bool start_array(size_t /*size*/) override { return Open(Json::array()); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    builder_.Close();
    return true;
  }
  bool key(std::string& name) override {
    builder_.Key(name, buffer_.Line());
    return true;
  }
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    // The message leaves out the library's own position, and the text that it last read, which may be a secret.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    if (const size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    builder_.Fail(buffer_.Line(), Concat("not valid JSON: ", OneLine(cause, 200)));
  }

 private:
  bool Scalar(Json value) {
    builder_.Scalar(std::move(value), buffer_.Line());
    return true;
  }
  bool Open(Json container) {
    builder_.Open(std::move(container), buffer_.Line());
    return true;
  }

  LineCountingBuffer& buffer_;
  DocumentBuilder& builder_;
};

}  // namespace

void ReadJsonEvents(const std::string& text, DocumentBuilder& builder) {
  LineCountingBuffer buffer(text);
  std::istream stream(&buffer);
  JsonEvents events(buffer, builder);
  // A file may hold several objects in a row, which `jq` writes and kubectl accepts.
  while (!(stream >> std::ws).eof()) Json::sax_parse(stream, &events, Json::input_format_t::json, false);
}

}  // namespace stateguard
