#pragma once

#include <string>
#include <string_view>

#include "policies/document/json.h"

// Appends the same bytes as Json::dump. It is several times faster, because the library decodes every character of a
// string.
namespace stateguard {

void AppendJson(const Json& value, std::string& out);

// Serializes an object member by member, which saves building a Json that would only be sent.
class ObjectWriter {
 public:
  ObjectWriter& Add(std::string_view key, std::string_view text);
  // `json` must already be serialized.
  ObjectWriter& AddWritten(std::string_view key, std::string_view json);
  [[nodiscard]] std::string Finish();

 private:
  void AddKey(std::string_view key);

  std::string out_ = "{";
};

}  // namespace stateguard
