#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/pairing.h"

namespace stateguard {

// What a rule sees in an edit. The rule's policy turns it into a Finding.
struct Fault {
  FieldPath path{};
  std::string change{};  // This is a text such as "0.25 -> 0.26" or "removed".
  std::string detail{};  // This sentence says what a lookup showed.
  std::string before{};  // `before` and `after` fill a policy's {old} and {new} placeholders.
  std::string after{};
  std::string remedy{};  // If this is empty, the policy's own remedy is used.
  // These three mean the same as in a Finding.
  std::string fate{};
  std::optional<std::string> afterwards{};
  std::vector<const Json*> trashed_claims{};
  // This prefixes the remedy with any step that has to come first. It is called last, so its lookups cannot affect the
  // verdict.
  std::function<std::string(const std::string& remedy)> revise_remedy{};
  bool repairable = true;
  // The old and new objects alone prove the fault, so a failed lookup does not weaken it.
  bool self_evident = false;
  // The edit may be intended, or can be reverted, so a denial would go too far.
  bool only_warns = false;
  // A service account that is not a deployer gets only a warning.
  bool spares_service_accounts = false;
  // The edit destroys data that the trash cannot keep, so people and deployers are denied even by a policy that warns.
  bool irreversible = false;
  // This says whether the fault is about the protect label itself, which wins over stateguard.dev/disposable.
  enum class Protection : uint8_t { kNone, kInherited, kOwnLabel };
  Protection protection = Protection::kNone;
  // These are the releases that first reported and first denied this fault, if they are later than its policy's.
  std::string_view since{};
  std::string_view denied_since{};
  // This names the object whose protect label covers the PVCs at stake, or is "" if there is none. If it is unset, the
  // edited object's own PVCs are looked up.
  std::optional<std::string> protected_by{};
  // For a cluster-scoped object, this is the namespace whose data is at stake.
  std::string ns{};
};
using Faults = std::vector<Fault>;

// Formats a value for a message: short, on one line, and a map only as "{...}".
std::string Show(const Json& value);

// Returns a fault at the pair's path. Its change reads "OLD -> NEW", or only "NEW" if the entry is new.
Fault Changed(const Pair& pair);

}  // namespace stateguard
