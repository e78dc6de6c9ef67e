#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "policies/document/document.h"

namespace stateguard {

// Serializes documents with their line numbers, in a form that is many times faster to read than YAML.
std::string Preparsed(const std::vector<Document>& documents);
std::vector<Document> ReadPreparsed(std::string_view text, const std::string& file);

}  // namespace stateguard
