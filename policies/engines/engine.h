#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "policies/engines/version_range.h"

namespace stateguard {

// The flags and environment variables that can set one option of an engine. Flags win over variables, and earlier names
// over later ones.
struct Setting {
  std::vector<std::string> env{};
  std::vector<std::string> flags{};
  std::optional<std::string> fallback{};
  std::vector<std::string> one_of{};  // If the setting is a test, its value must match one of these globs.
  std::string why{};                  // For a setting in Engine::fixed, this says what happens when it changes.
};

// How some images of an engine are built.
struct Layout {
  std::vector<std::string> repositories{};
  std::vector<std::string> tags{};
  std::string version_after{};
  bool own_versions = false;
  std::optional<Version> since{};
  Setting data{};
  std::vector<std::string> volumes{};
  std::vector<std::string> config{};
  bool upgrades = false;
  std::string upgrades_from{};  // The image also converts old files from this folder, besides its data folder.
  std::vector<std::string> first_start{};
  std::optional<int64_t> user{};  // The files belong to this uid unless the pod names another.
};

// Version steps that an engine's files cannot take.
struct Refusal {
  bool up = true;
  std::string of{};           // If this is set, the refusal is about the files of that other engine.
  size_t across_numbers = 0;  // A step is refused if it changes any of this many leading version numbers.
  std::vector<Version> across{};
  std::vector<VersionRange> skipping{};
  std::optional<Version> from{};
  std::optional<Version> below{};
  bool only_warns = false;
  std::string why{};
  std::string instead{};
  std::string source{};
  std::vector<std::string> ran{};
};

struct UpgradeSteps {
  std::vector<std::string> repositories{};
  std::vector<std::string> commands{};
  std::vector<std::string> env{};
};

// What is known of one database engine.
struct Engine {
  std::string name{};
  std::string title{};
  std::vector<int64_t> majors{};  // These are the lowest and the highest major version, if they are known.
  bool cache = false;
  std::vector<std::string> variables{};
  std::vector<std::string> programs{};
  std::vector<Layout> layouts{};
  UpgradeSteps upgrade_steps{};
  Setting votes{};
  Setting keeps_nothing{};
  Setting elsewhere{};  // If this holds, an application keeps its database on another server.
  // The engine's first start fails unless its data folder is empty.
  bool needs_empty_folder = false;
  std::optional<VersionRange> empty_folder_only_in{};
  bool is_extension = false;  // It runs inside another engine, and only its version steps are judged.
  std::vector<Setting> fixed{};
  std::vector<Refusal> refusals{};

  // Returns the reason why version `to` cannot start on the files of `from`, whichever versions the two ranges stand
  // for. Returns null if it may be able to.
  [[nodiscard]] const Refusal* Refuses(const VersionRange& from, const VersionRange& to) const;
  // Works like Refuses, for files that another engine wrote.
  [[nodiscard]] const Refusal* RefusesFilesOf(const Engine& other, const VersionRange& version) const;
};

class EngineTable {
 public:
  // If the table already has an engine of that name, the new engine's lists go in front of its lists.
  void Add(Engine engine);
  void AddHelpers(const std::vector<std::string>& words) { helpers_.insert(words.begin(), words.end()); }
  void Add(const EngineTable& other);

  [[nodiscard]] const std::vector<Engine>& engines() const { return engines_; }
  [[nodiscard]] const Engine* Find(std::string_view name) const;
  [[nodiscard]] bool IsHelper(std::string_view word) const { return helpers_.contains(word); }

  // These two checks are quick. A container that passes neither of them runs no engine.
  [[nodiscard]] bool MayBeImage(std::string_view image) const;
  [[nodiscard]] bool MayBeVariable(std::string_view name) const { return variables_.contains(name); }

 private:
  std::vector<Engine> engines_;
  std::set<std::string, std::less<>> helpers_;
  std::set<std::string, std::less<>> image_names_;
  std::set<std::string, std::less<>> variables_;
};

}  // namespace stateguard
