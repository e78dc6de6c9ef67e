#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "policies/load/settings.h"
#include "policies/model/object_store.h"

namespace stateguard {

// One edit with its right answer, from a PolicyCases document.
struct Case {
  // kPass means that this policy reports nothing, and kAllow that no policy does.
  enum class Expect : uint8_t { kAllow, kPass, kWarn, kDeny, kRepair };

  std::string policy;
  std::string name;
  std::string where;
  Edit edit;
  std::vector<Json> cluster;
  std::vector<ResourceType> unavailable;
  Settings settings;
  bool has_own_settings = false;
  std::optional<Version> server_version;
  Expect expect = Expect::kAllow;
  std::optional<bool> data_loss;
  std::vector<std::string> mentions;
  Json patched;  // This is the whole object after the repair, or null.

  [[nodiscard]] ObjectStore MakeCluster(const std::function<Json(const Json&)>& kept = std::identity()) const;
};

const Keys& CasesKeys();
const Keys& CaseKeys();
const Keys& CaseClaimKeys();

// Throws InputError.
std::vector<Case> LoadCases(const Document& document, const Packs& packs);

}  // namespace stateguard
