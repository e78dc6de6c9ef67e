#pragma once

#include <string>
#include <vector>

#include "policies/engines/database.h"

namespace stateguard {

// A key of a Secret that sets a variable which the database reads only when it initializes an empty data folder.
struct FirstStartKey {
  std::string key;
  std::string variable;
};

// Finds the keys that the container gets by a secretKeyRef, by `envFrom`, or as a mounted file that NAME_FILE names.
std::vector<FirstStartKey> FirstStartKeys(const Database& database, std::string_view secret);

}  // namespace stateguard
