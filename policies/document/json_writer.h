#pragma once

#include <string>
#include <string_view>

#include "policies/document/json.h"

// The same bytes as Json::dump, several times quicker. The library decodes each character of a string.
namespace stateguard {

void AppendJson(const Json& value, std::string& out);

// Writes the members of an object as they come, for what is built only to be sent.
class ObjectWriter {
 public:
  ObjectWriter& Add(std::string_view key, std::string_view text);
  // `json` is already written.
  ObjectWriter& AddWritten(std::string_view key, std::string_view json);
  [[nodiscard]] std::string Finish();

 private:
  void AddKey(std::string_view key);

  std::string out_ = "{";
};

}  // namespace stateguard
