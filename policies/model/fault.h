#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/pairing.h"

namespace stateguard {

// What a rule sees in an edit. Its policy makes a Finding of it.
struct Fault {
  FieldPath path{};
  std::string change{};  // "0.25 -> 0.26", "removed".
  std::string detail{};  // What a lookup showed, as a sentence.
  std::string before{};  // The two values as shown, for a policy's {old} and {new}.
  std::string after{};
  std::string remedy{};  // Left empty for the policy's own.
  // These three are as in a Finding.
  std::string fate{};
  std::optional<std::string> afterwards{};
  std::vector<const Json*> trashed_claims{};
  // This puts first what has to be done before the remedy can work. It is called last, so its lookups have no say in
  // the verdict.
  std::function<std::string(const std::string& remedy)> revise_remedy{};
  bool repairable = true;
  // Old and new alone prove it, whatever a failed lookup would have shown.
  bool self_evident = false;
  // It may be meant, or can be undone, so a denial would go too far.
  bool only_warns = false;
  // A service account that is no deployer gets only a warning.
  bool spares_service_accounts = false;
  // It destroys data that the trash cannot keep, so people and deployers are denied even by a policy that warns.
  bool irreversible = false;
  // The finding is about the protect label itself, which wins over stateguard.dev/disposable.
  enum class Protection : uint8_t { kNone, kInherited, kOwnLabel };
  Protection protection = Protection::kNone;
  // The releases that first reported and first denied this, where they are later than its policy.
  std::string_view since{};
  std::string_view denied_since{};
  // Who has marked the PVCs at stake as protected, or "" for nobody. Left unset, those of the object count.
  std::optional<std::string> protected_by{};
  // For an object that is cluster-scoped: the namespace whose data is at stake.
  std::string ns{};
};
using Faults = std::vector<Fault>;

// A value as a message shows it: short, on one line, and a map only as "{...}".
std::string Show(const Json& value);

// "OLD -> NEW" at the pair's place, or only the new value where the entry is new.
Fault Changed(const Pair& pair);

}  // namespace stateguard
