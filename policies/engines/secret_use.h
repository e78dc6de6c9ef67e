#pragma once

#include <string>
#include <vector>

#include "policies/storage/storage.h"

namespace stateguard {

// One way in which the pods of a workload read a Secret.
struct SecretUse {
  const Json* workload;    // This is a StatefulSet, a Deployment, or a pod that belongs to neither.
  std::string key{};       // If this is empty, they read every key.
  std::string variable{};  // This is the variable that gets the key, or the prefix of all of them.
  bool is_optional = false;
};

// Returns the uses of that Secret by the workloads of its namespace.
std::vector<SecretUse> UsesOfSecret(const Storage& storage, std::string_view ns, std::string_view name);

// Reports whether the name of a key or of a variable says that it encrypts stored data. Keys for sessions, cookies,
// tokens and traffic do not, and may rotate.
bool EncryptsStoredData(std::string_view name);

// Reports whether `key` reaches the pods through that use, and encrypts their stored data.
bool IsUsedToEncrypt(const SecretUse& use, std::string_view key);

}  // namespace stateguard
