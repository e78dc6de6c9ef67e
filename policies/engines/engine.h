#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "policies/engines/version_range.h"

namespace stateguard {

// Where a container's value for something can stand. Flags win over variables, and earlier names over later ones.
struct Setting {
  std::vector<std::string> env{};
  std::vector<std::string> flags{};
  std::optional<std::string> fallback{};
  std::vector<std::string> one_of{};  // Globs, for a setting that is a test.
  std::string why{};                  // For one that is fixed on disk.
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
  std::string upgrades_from{};  // It also takes old files from this folder, beside those in its data folder.
  std::vector<std::string> first_start{};
  std::optional<int64_t> user{};  // The files belong to this uid unless the pod names another.
};

// Version steps that an engine's files cannot take.
struct Refusal {
  bool up = true;
  std::string of{};           // Another engine, whose files these are.
  size_t across_numbers = 0;  // The step changes one of the first so many numbers.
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
  std::vector<int64_t> majors{};  // The least and the greatest, or none.
  bool cache = false;
  std::vector<std::string> variables{};
  std::vector<std::string> programs{};
  std::vector<Layout> layouts{};
  UpgradeSteps upgrade_steps{};
  Setting votes{};
  Setting keeps_nothing{};
  Setting elsewhere{};  // If this holds, an application keeps its database on another server.
  // The engine's first start fails on a folder that holds anything. If there is a version, it is the first that copes.
  bool needs_empty_folder = false;
  std::optional<Version> copes_from{};
  bool is_extension = false;  // It runs inside another engine, and only its version steps are judged.
  std::vector<Setting> fixed{};
  std::vector<Refusal> refusals{};

  // Why the files of `from` will not do for `to`, whichever versions the two stand for. Null if they may.
  [[nodiscard]] const Refusal* Refuses(const VersionRange& from, const VersionRange& to) const;
  // The same for the files of another engine.
  [[nodiscard]] const Refusal* RefusesFilesOf(const Engine& other, const VersionRange& version) const;
};

class EngineTable {
 public:
  // An engine of a known name adds its lists in front of the known ones.
  void Add(Engine engine);
  void AddHelpers(const std::vector<std::string>& words) { helpers_.insert(words.begin(), words.end()); }
  void Add(const EngineTable& other);

  [[nodiscard]] const std::vector<Engine>& engines() const { return engines_; }
  [[nodiscard]] const Engine* Find(std::string_view name) const;
  [[nodiscard]] bool IsHelper(std::string_view word) const { return helpers_.contains(word); }

  // A container that has neither such an image nor such a variable is no engine. Both are quick.
  [[nodiscard]] bool MayBeImage(std::string_view image) const;
  [[nodiscard]] bool MayBeVariable(std::string_view name) const { return variables_.contains(name); }

 private:
  std::vector<Engine> engines_;
  std::set<std::string, std::less<>> helpers_;
  std::set<std::string, std::less<>> image_names_;
  std::set<std::string, std::less<>> variables_;
};

}  // namespace stateguard
