#include "policies/load/engine_table.h"

#include "policies/engines/image.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Setting LoadSetting(const Config& config) {
  if (!config) return {};
  config.Expect(SettingKeys());
  return {config["env"].Strings(), config["flags"].Strings(),
          config["default"] ? std::optional(config["default"].String()) : std::nullopt, config["oneOf"].Strings(),
          config["why"].StringOr("")};
}

Layout LoadLayout(const Config& config) {
  config.Expect(LayoutKeys());
  for (const Config& repository : config["repositories"].List()) {
    const std::string glob = repository.String();
    if (IsGlob(Image(glob).name()) || !Image(glob).tag.empty())
      repository.Fail("a repository has no tag, and no glob in its last part");
  }
  return {.repositories = config["repositories"].Strings(),
          .tags = config["tags"].Strings(),
          .version_after = config["versionAfter"].StringOr(""),
          .own_versions = config["ownVersions"].BoolOr(false),
          .since = config["since"].AsVersion(),
          .data = LoadSetting(config["data"]),
          .volumes = config["volumes"].Strings(),
          .config = config["config"].Strings(),
          .upgrades = config["upgrades"].BoolOr(false),
          .upgrades_from = config["upgradesFrom"].StringOr(""),
          .first_start = config["firstStart"].Strings(),
          .user = config["user"] ? std::optional(config["user"].Integer()) : std::nullopt};
}

// A series is written as "8.0" or "8.18..8.19".
VersionRange LoadSeries(const Config& config) {
  const std::string text = config.String();
  const size_t dots = text.find("..");
  const auto first = ParseVersionRange(text.substr(0, dots));
  const auto last = dots == std::string::npos ? first : ParseVersionRange(text.substr(dots + 2));
  if (!first || !last) config.Fail(R"(a series is a version such as "8.0", or two such as "8.18..8.19")");
  return {first->low, last->high, text};
}

Refusal LoadRefusal(const Config& config) {
  static constexpr std::array<std::string_view, 3> kNumbers = {"major", "minor", "patch"};
  config.Expect(RefusalKeys());
  if (config["of"] ? config["step"] || config["across"] || config["skipping"]
                   : !config["step"] || !config["across"] == !config["skipping"])
    config.Fail("a refused step needs 'step' with either 'across' or 'skipping', or else 'of'");
  Refusal refusal{.up = config["step"].StringOr("") == "up",
                  .of = config["of"].StringOr(""),
                  .from = config["from"].AsVersion(),
                  .below = config["below"].AsVersion(),
                  .only_warns = config["action"].StringOr("deny") == "warn",
                  .why = config["why"].String(),
                  .instead = config["instead"].String(),
                  .source = config["source"].StringOr(""),
                  .ran = config["ran"].Strings()};
  if (config["across"].value().is_array()) {
    for (const Config& first : config["across"].List()) refusal.across.push_back(LoadSeries(first).low);
  } else if (config["across"]) {
    refusal.across_numbers = config["across"].Choice(kNumbers) + 1;
  }
  for (const Config& series : config["skipping"].List()) refusal.skipping.push_back(LoadSeries(series));
  return refusal;
}

}  // namespace

const Keys& EngineFactsKeys() {
  static const Keys kKeys = {
      {"name", "string",
       "The engine's name. If the engine is known already, these lists are added in front of its own.", true},
      {"title", "string", "What people call it."},
      {"source", "string[]", "The evidence for its images and variables."},
      {"majors", "integer[]",
       "The least and the greatest first number of its versions. Without them, no tag is ordered."},
      {"cache", "boolean", "It is normal to run it without a PVC."},
      {"variables", "string[]",
       "Environment variables that only its server gets. A container with an unknown image and one of these is treated "
       "as the last `images` entry."},
      {"programs", "string[]", "The programs that start its server. A container that runs anything else is a client."},
      {"images", "image[]", "The engine's images. The first that matches counts."},
      {"upgradeSteps", "upgradeSteps", "What converts its files, in any container of the pod."},
      {"votes", "setting", "Its members vote if this has a value of `oneOf`."},
      {"keepsNothing", "setting", "A member needs no PVC if this has a value of `oneOf`."},
      {"elsewhere", "setting", "An application keeps its database on another server if this has a value of `oneOf`."},
      {"needsEmptyFolder", "boolean", "Its first start fails on a data folder that holds lost+found."},
      {"emptyFolderOnlyIn", "string", "Narrows `needsEmptyFolder` to one series of versions, such as `5.7`."},
      {"extension", "boolean", "It runs inside another engine's container, and only its version steps are judged."},
      {"firstStart", "string[]", "The `firstStart` of each of its images that has none."},
      {"fixed", "setting[]", "Settings that cannot change once the data has been written."},
      {"refuses", "step[]", "The version steps that its files cannot take. The first that fits counts."},
      {"takes", "string[]", "Steps, as `FROM -> TO`, that `scripts/check-engines` has seen work."},
  };
  return kKeys;
}

const Keys& LayoutKeys() {
  static const Keys kKeys = {
      {"repositories", "string[]",
       "The last parts of the image's name, so that any mirror fits. `*` may stand in all but the very last.", true},
      {"tags", "string[]", "Globs of tags that only this maker uses. With one, the very last part is enough."},
      {"versionAfter", "string", "The text in the tag that the version follows, as `pg` in `2.14-pg16`."},
      {"ownVersions", "boolean", "The tag is not the engine's version."},
      {"since", "string", "Only for tags of at least this version."},
      {"data", "setting", "The data folder. `{major}` may stand in its default."},
      {"volumes", "string[]", "The image's own VOLUME lines, which hide a PVC on a parent folder."},
      {"config", "string[]", "Paths and flags of config files that may move the data folder unseen."},
      {"upgrades", "boolean", "The image converts older files itself."},
      {"upgradesFrom", "string", "With `upgrades`: a folder beside its data folder from which it takes old files."},
      {"user", "integer", "The uid that the image runs its server as."},
      {"firstStart", "string[]", "Variables that count only on an empty data folder."},
  };
  return kKeys;
}

const Keys& SettingKeys() {
  static const Keys kKeys = {
      {"env", "string[]", "The variables that set it. Earlier ones win."},
      {"flags", "string[]", "The flags that set it, which win over variables."},
      {"default", "string", "Its value if no variable or flag sets it."},
      {"oneOf", "string[]",
       "For a test of the setting, these are globs of its value. Only the empty glob matches an unset value."},
      {"why", "string", "For a setting under `fixed`, this says what happens when it changes."},
      {"source", "string", "The evidence for that."},
  };
  return kKeys;
}

const Keys& RefusalKeys() {
  static const Keys kKeys = {
      {"step", "string", "Its direction.", false, {"up", "down", "either"}},
      {"of", "string",
       "In place of a step: another engine, whose files this one cannot take over `from` a version on."},
      {"across", "string[]", "`major`, `minor` or `patch`; or a list of versions, each the first with a new format."},
      {"skipping", "string[]", "Series that must be run on the way, as `8.0` or `8.18..8.19`."},
      {"from", "string", "Only if the lower version is at least this."},
      {"below", "string", "Only if the lower version is below this."},
      {"action", "string", "`warn` for a step that is unsupported, and may work.", false, {"warn", "deny"}},
      {"why", "string", "What goes wrong.", true},
      {"instead", "string", "What to do.", true},
      {"source", "string", "The evidence for the step."},
      {"ran", "string[]", "Steps, as `FROM -> TO`, that `scripts/check-engines` has seen refused."},
  };
  return kKeys;
}

const Keys& UpgradeStepsKeys() {
  static const Keys kKeys = {
      {"repositories", "string[]", "Images that do it."},
      {"commands", "string[]", "Words in a command that does it."},
      {"env", "string[]", "Variables that ask for it, as `NAME` or `NAME=VALUE`."},
  };
  return kKeys;
}

Engine LoadEngine(const Config& config) {
  config.Expect(EngineFactsKeys());
  Engine engine{.name = config["name"].String(),
                .title = config["title"].StringOr(config["name"].String()),
                .cache = config["cache"].BoolOr(false),
                .variables = config["variables"].Strings(),
                .programs = config["programs"].Strings(),
                .votes = LoadSetting(config["votes"]),
                .keeps_nothing = LoadSetting(config["keepsNothing"]),
                .elsewhere = LoadSetting(config["elsewhere"]),
                .needs_empty_folder = config["needsEmptyFolder"].BoolOr(false),
                .empty_folder_only_in =
                    config["emptyFolderOnlyIn"] ? std::optional(LoadSeries(config["emptyFolderOnlyIn"])) : std::nullopt,
                .is_extension = config["extension"].BoolOr(false)};
  for (const Config& major : config["majors"].List()) engine.majors.push_back(major.Integer());
  if (config["majors"] && engine.majors.size() != 2) config["majors"].Fail("'majors' has two numbers, as in [9, 25]");
  for (const Config& item : config["images"].List()) {
    Layout& layout = engine.layouts.emplace_back(LoadLayout(item));
    if (!item["firstStart"]) layout.first_start = config["firstStart"].Strings();
  }
  for (const Config& item : config["fixed"].List()) engine.fixed.push_back(LoadSetting(item));
  for (const Config& item : config["refuses"].List()) {
    Refusal refusal = engine.refusals.emplace_back(LoadRefusal(item));
    if (item["step"].StringOr("") != "either") continue;
    refusal.up = true;
    engine.refusals.push_back(std::move(refusal));
  }
  if (const Config steps = config["upgradeSteps"]) {
    steps.Expect(UpgradeStepsKeys());
    engine.upgrade_steps = {steps["repositories"].Strings(), steps["commands"].Strings(), steps["env"].Strings()};
  }
  return engine;
}

}  // namespace stateguard
