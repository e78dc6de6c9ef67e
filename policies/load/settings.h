#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "policies/load/pack.h"
#include "policies/model/marks.h"

namespace stateguard {

// A set of users and groups. Each name is a glob.
struct Subjects {
  std::vector<std::string> users{};
  std::vector<std::string> groups{};

  [[nodiscard]] bool Includes(const User& user) const;
};

std::vector<std::string> DefaultDeployers();

// In `actions`, this prefix marks the name of a category.
inline constexpr std::string_view kCategoryPrefix = "category:";

struct HistorySettings {
  std::chrono::seconds keep_for = std::chrono::days(30);
  std::chrono::seconds follow_up_for = std::chrono::minutes(30);
};

// The contents of the `--config` file.
struct Settings {
  enum class Action : uint8_t { kOff, kWarn, kDeny };

  Mode default_mode = Mode::kEnforce;
  std::optional<Mode> forced_mode{};  // `check --mode` sets this, and it wins over labels.
  std::optional<Version> policies_as_of{};
  std::optional<TrashSettings> trash = TrashSettings();        // This is empty if the trash is off.
  std::optional<HistorySettings> history = HistorySettings();  // This is empty if the history is off.
  bool repair = false;
  bool hold_restarts = false;
  bool fail_open = false;
  bool restrict_pods = true;
  bool secrets = false;  // Secrets are sent from every namespace, and not only from those with the label.
  std::map<std::string, Action, std::less<>> actions{};
  std::map<std::string, Version, std::less<>> operator_versions{};
  std::vector<std::string> exempt_namespaces{};
  Subjects exempt{};
  std::optional<Subjects> overriders{};  // If this is empty, anyone who may edit the object may override.
  Subjects deployers{.users = DefaultDeployers()};
  std::vector<Match> generic_resources{};
  bool editable_claim_templates = false;
  std::vector<std::string> excluded_files{};
  std::vector<std::string> chart_folders{};
  // There is one message here for each unknown policy id or pack name. A later release may have removed the name, so it
  // must not stop the server.
  std::vector<std::string> unknown_names{};

  // Reports whether enforcing namespaces refuse a delete while stateguard is down or the trash cannot keep its PV.
  [[nodiscard]] bool HoldsDeletes() const;
};

const Keys& SettingsKeys();
const Keys& ExemptKeys();
const Keys& TrashKeys();
const Keys& HistoryKeys();
const Keys& CheckKeys();
const Keys& SubjectsKeys();

// Loads the value of the key `trash`, which may be absent. Throws InputError.
std::optional<TrashSettings> LoadTrash(const Config& config);
// Throws InputError.
Settings LoadSettings(const Config& config, const Packs& packs);

}  // namespace stateguard
