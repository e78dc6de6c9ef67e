#pragma once

#include <optional>
#include <string>

#include "policies/model/edit.h"

namespace stateguard {

// The trash keeps the earlier version of a Secret as a copy in stateguard's own namespace. The copy has the same data,
// and this annotation. It is a stored format, so later releases must read it.
struct KeptSecret {
  static constexpr int kVersion = 1;
  std::string ns{};
  std::string name{};
  std::string type{};
  bool is_immutable = false;
  Json metadata{};  // This holds the labels, and those annotations that cannot repeat a value.
  bool was_deleted = false;
  std::string user{};
  Time time{};
  std::chrono::seconds keep_for{};
};

// Every copy has this label. Its value is the namespace that the Secret was in.
inline constexpr std::string_view kKeptSecretLabel = "stateguard.dev/kept-secret-of";

// Returns the copy of the Secret as it was before `edit`. Its name stands for that version, so a request that is sent
// again gives the same copy.
Json CopyOfSecret(const Edit& edit, std::chrono::seconds keep_for, Time now);

// Returns nothing if the annotation is missing, damaged, or of a later version.
std::optional<KeptSecret> ReadKeptSecret(const Json& copy);

// Returns the Secret that the copy was made of.
Json SecretFromCopy(const Json& copy, const KeptSecret& kept);

// Returns when the copy may be erased, or nothing while one of `kept_volumes` may need it.
std::optional<Time> ExpiryOfSecret(const KeptSecret& kept, const std::vector<Json>& kept_volumes,
                                   std::chrono::seconds keep_for);

}  // namespace stateguard
