#pragma once

#include <string>
#include <string_view>

namespace stateguard {

// Converts a text file to UTF-8 with "\n" line ends and no byte order mark. Throws an InputError that names the line if
// the bytes are neither UTF-8 nor UTF-16 text.
std::string DecodeText(std::string_view bytes, std::string_view file, bool replaces_bad_bytes);

}  // namespace stateguard
