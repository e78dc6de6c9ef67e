#pragma once

#include <array>
#include <string>

#include "policies/core/field_path.h"
#include "policies/core/json.h"
#include "policies/core/pairing.h"

namespace stateguard {

// What a policy asks for, and what a decision comes to. In order of severity.
enum class Verdict : uint8_t { kAllow, kWarn, kDeny };
inline constexpr std::array<std::string_view, 3> kVerdictNames = {"allow", "warn", "deny"};
inline std::string_view NameOf(Verdict verdict) { return kVerdictNames.at(static_cast<size_t>(verdict)); }

// What a policy reports. A rule fills in the first group, and the engine the second.
struct Finding {
  FieldPath path{};
  std::string change{};  // "0.25 -> 0.26", "removed".
  std::string detail{};  // What a look-up showed, as a sentence.
  std::string before{};  // The two values as shown, for a policy's {old} and {new}.
  std::string after{};
  std::string remedy{};  // Left empty for the policy's own.
  bool repairable = true;

  std::string policy{};
  std::string harm{};
  Verdict verdict = Verdict::kDeny;
  bool data_loss = false;
  // Kubernetes is going to refuse the edit, whatever stateguard answers.
  bool refused = false;
  // Why the verdict is not the policy's own: "repaired", "overridden".
  std::string note{};
};

// A value as a message shows it: short, on one line, and a map only as "{...}".
std::string Show(const Json& value);

// "OLD -> NEW" at the pair's place, or only the new value where the entry is new.
Finding Changed(const Pair& pair);

}  // namespace stateguard
