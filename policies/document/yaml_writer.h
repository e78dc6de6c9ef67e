#pragma once

#include <string>

#include "policies/document/json.h"

namespace stateguard {

// Writes block-style YAML that ReadDocuments and kubectl read back as the same value.
std::string ToYaml(const Json& value);

}  // namespace stateguard
