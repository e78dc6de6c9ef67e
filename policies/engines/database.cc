#include "policies/engines/database.h"

#include <ranges>

#include "policies/engines/image.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool MayBeConfigured(const Layout& layout, const Container& container) {
  return std::ranges::any_of(layout.config, [&](const std::string& config) {
    if (config.starts_with('-')) return container.HasFlag(config);
    return std::ranges::any_of(Items(At(container.spec(), "volumeMounts")), [&](const Json& mount) {
      const std::string path = CleanPath(Text(At(mount, "mountPath")));
      return IsWithin(path, config) || IsWithin(config, path);
    });
  });
}

// Reports whether these images have different layouts in different versions. If so, a tag without a version leaves the
// default data folder unknown.
bool DependsOnVersion(const Engine& engine, const Layout& layout) {
  return std::ranges::any_of(
      engine.layouts, [&](const Layout& other) { return other.since && other.repositories == layout.repositories; });
}

DataPlace PlaceOfData(const Database& database) {
  const Container& container = database.container;
  const Layout& layout = *database.layout;
  auto [folder, given] = container.Read(layout.data);
  const bool layout_is_known = database.version || !DependsOnVersion(*database.engine, layout);
  if (!folder || !folder->starts_with('/') || folder->find_first_of(",{") != folder->find("{major}") ||
      (!given && !layout_is_known))
    return {};
  constexpr std::string_view kMajor = "{major}";
  if (const size_t at = folder->find(kMajor); at != std::string::npos && database.version)
    folder->replace(at, kMajor.size(), std::to_string(database.version->Major()));
  DataPlace place = PlaceOfFolder(*database.workload, container, *folder,
                                  layout_is_known ? layout.volumes : std::vector<std::string>());
  const auto is_unknown = [&](const std::string& program) {
    return program.ends_with(".sh") && !Contains(database.engine->programs, program);
  };
  const bool has_config_file = std::ranges::any_of(Items(At(container.spec(), "args")),
                                                   [](const Json& word) { return Text(word).ends_with(".conf"); });
  place.certain = given || (Items(At(container.spec(), "envFrom")).empty() && !MayBeConfigured(layout, container) &&
                            !has_config_file && std::ranges::none_of(container.programs(), is_unknown));
  return place;
}

// An engine's image also contains its clients, so the image alone does not show that a container runs the server.
bool IsServer(const Database& database) {
  const auto& programs = database.container.programs();
  const auto starts_it = [&](const std::string& program) {
    return Contains(database.engine->programs, program) || (program.ends_with(".sh") && database.place.OnDisk());
  };
  return !database.container.HasFlag("--sentinel") && !database.container.Passes(database.engine->elsewhere) &&
         (programs.empty() || std::ranges::any_of(programs, starts_it));
}

std::optional<Database> ByImage(const EngineTable& table, const Json& workload, const Container& container,
                                bool extension = false) {
  const Image image(container.image());
  for (const Engine& engine : table.engines()) {
    const Layout* layout = engine.is_extension == extension ? LayoutOf(engine, image) : nullptr;
    if (layout == nullptr) continue;
    Database database{&engine, layout, &workload, container, VersionInTag(engine, *layout, image.tag)};
    database.place = PlaceOfData(database);
    return database;
  }
  return std::nullopt;
}

// An image with an unknown name is assumed to be built on the official image, which is the engine's last layout.
std::optional<Database> AsBuildOf(const Engine& engine, const Json& workload, const Container& container) {
  if (engine.is_extension || engine.layouts.empty() || engine.layouts.back().repositories.empty()) return std::nullopt;
  const Image image(container.image());
  Database database{&engine, &engine.layouts.back(), &workload, container};
  for (const Layout& layout : engine.layouts) {
    if (!database.version && !layout.version_after.empty()) database.version = VersionInTag(engine, layout, image.tag);
  }
  if (!database.version) database.version = VersionInTag(engine, *database.layout, image.tag);
  for (const Layout& layout : engine.layouts | std::views::reverse) {
    if (layout.repositories == database.layout->repositories && layout.since && database.version &&
        database.version->low >= *layout.since)
      database.layout = &layout;
  }
  const auto has = [&](const std::string& name) { return !container.Variable(name).is_null(); };
  const bool has_own_variable = std::ranges::any_of(engine.variables, has);
  database.place = PlaceOfData(database);
  const auto speaks_of_it = [&](const std::string& word) {
    return word.starts_with(engine.name) || word.starts_with("pg") || word.ends_with("db") || word.ends_with("sql") ||
           word == "database";
  };
  const bool has_usual_folder =
      IsWithin(database.place.folder, CleanPath(database.layout->data.fallback.value_or("/?")));
  database.doubtful_version = !has_usual_folder && std::ranges::none_of(WordsOfName(image.name()), speaks_of_it);
  // Clients get the password variables too, but they mount no volume at the server's data folder.
  if (!has_own_variable && !(database.place.OnDisk() && std::ranges::any_of(database.layout->first_start, has)))
    return std::nullopt;
  if (!database.place.OnDisk() && !container.Read(database.layout->data).given) database.place = {};
  return database;
}

std::optional<Database> ByVariables(const EngineTable& table, const Json& workload, const Container& container) {
  const std::vector<std::string> words = WordsOfName(Image(container.image()).name());
  if (std::ranges::any_of(words, [&](const std::string& word) { return table.IsHelper(word); })) return std::nullopt;
  std::optional<Database> found;
  for (const Engine& engine : table.engines()) {
    auto database = AsBuildOf(engine, workload, container);
    if (!database) continue;
    if (Contains(words, engine.name)) return database;
    // Two engines share these variables, so the tag might be of either.
    if (found) database->version.reset();
    found = std::move(database);
  }
  return found;
}

bool HasContainer(const Json& workload, const Container& container) {
  return std::ranges::any_of(std::array{"initContainers", "containers"}, [&](const char* list) {
    return std::ranges::any_of(Items(At(PodSpecOf(workload), list)),
                               [&](const Json& spec) { return Text(At(spec, "name")) == container.name(); });
  });
}

Truth IsUpgradeStep(const Database& database, const Container& step, const Json& before) {
  const UpgradeSteps& known = database.engine->upgrade_steps;
  const Image image(step.image());
  if (std::ranges::any_of(known.repositories, [&](const std::string& glob) { return image.IsFrom(glob); })) {
    // A container left over from an earlier upgrade converts to an older version, so it does not count. A tag such as
    // 14-to-17 names two versions, and is not compared.
    const auto target =
        Contains(WordsOfName(image.tag), "to") ? std::nullopt : VersionInTag(*database.engine, {}, image.tag);
    return TruthOf(!target || !database.version || target->Major() >= database.version->Major());
  }
  const std::string line = Dump(At(step.spec(), "command")) + Dump(At(step.spec(), "args"));
  const auto is_run = [&](const std::string& word) { return line.find(word) != std::string::npos; };
  const auto is_set = [&](std::string_view entry) {
    const size_t equals = entry.find('=');
    return equals == std::string_view::npos
               ? !step.Variable(entry).is_null()
               : At(step.Variable(entry.substr(0, equals)), "value") == entry.substr(equals + 1);
  };
  if (std::ranges::any_of(known.commands, is_run) || std::ranges::any_of(known.env, is_set)) return Truth::kTrue;
  const bool says_so =
      MatchesGlob("*upgrad*", step.name()) || (MatchesGlob("*migrat*", step.name()) && !HasContainer(before, step));
  const bool may_be =
      says_so && step.name() != database.container.name() && !DiskMountsOf(*database.workload, step).empty();
  return may_be ? Truth::kUnknown : Truth::kFalse;
}

std::vector<const Json*> PossibleUpgradeSteps(const Database& database) {
  // This stand-in has no version and no container name, so it accepts every step that any database of the pod would.
  const Database any{database.engine, database.layout, database.workload, Container(Null())};
  std::vector<const Json*> steps;
  for (const char* list : {"initContainers", "containers"}) {
    for (const Json& spec : Items(At(PodSpecOf(*database.workload), list))) {
      if (IsUpgradeStep(any, Container(spec), Null()) != Truth::kFalse) steps.push_back(&spec);
    }
  }
  return steps;
}

Truth HasUpgradeContainer(const Database& database, const Json& before) {
  const auto [steps, is_new] = database.upgrade_steps->try_emplace(database.engine);
  if (is_new) steps->second = PossibleUpgradeSteps(database);
  Truth result = Truth::kFalse;
  for (auto step = steps->second.begin(); step != steps->second.end() && result != Truth::kTrue; ++step)
    result = Or(result, IsUpgradeStep(database, Container(**step), before));
  return result;
}

std::vector<Database> AsOnePod(std::vector<Database> databases) {
  if (databases.empty()) return databases;
  const auto steps = std::make_shared<decltype(Database::upgrade_steps)::element_type>();
  for (size_t i = 0; i < databases.size(); ++i) {
    databases[i].position = i;
    databases[i].upgrade_steps = steps;
  }
  return databases;
}

}  // namespace

bool Database::KeepsData() const {
  const bool is_in_doubt =
      place.kind == DataPlace::Kind::kUnknown || (place.kind == DataPlace::Kind::kNowhere && !place.certain);
  return place.OnDisk() || (is_in_doubt && !DiskMountsOf(*workload, container).empty());
}

std::vector<Database> DatabasesOf(const EngineTable& table, const Json& workload) {
  const auto is_telling = [&](const Json& entry) { return table.MayBeVariable(Text(At(entry, "name"))); };
  std::vector<Database> by_image;
  std::vector<Database> by_variables;
  for (const Json& spec : Items(At(PodSpecOf(workload), "containers"))) {
    const bool may_be_image = table.MayBeImage(Text(At(spec, "image")));
    const bool has_variable = std::ranges::any_of(Items(At(spec, "env")), is_telling);
    if (!may_be_image && !has_variable) continue;
    const Container container(spec);
    auto database = ByImage(table, workload, container);
    std::vector<Database>& list = database ? by_image : by_variables;
    if (!database && has_variable) database = ByVariables(table, workload, container);
    if (database && IsServer(*database)) list.push_back(std::move(*database));
  }
  // A sidecar is often given the server's variables.
  for (Database& database : by_variables) {
    if (std::ranges::find(by_image, database.engine, &Database::engine) == by_image.end())
      by_image.push_back(std::move(database));
  }
  return AsOnePod(std::move(by_image));
}

std::vector<Database> ExtensionsOf(const EngineTable& table, const Json& workload) {
  std::vector<Database> extensions;
  for (const Database& host : DatabasesOf(table, workload)) {
    auto extension = ByImage(table, workload, host.container, true);
    if (!extension) continue;
    extension->place = host.place;
    extensions.push_back(std::move(*extension));
  }
  return AsOnePod(std::move(extensions));
}

const Database* Counterpart(const Database& database, const std::vector<Database>& others) {
  // Most containers keep their place, and searching for each would be quadratic.
  const Database* found = database.position < others.size() ? &others[database.position] : nullptr;
  if (found != nullptr && found->engine == database.engine && found->container.name() == database.container.name())
    return found;
  for (const Database& other : others) {
    if (other.engine != database.engine) continue;
    if (other.container.name() == database.container.name()) return &other;
    found = &other;
  }
  return std::ranges::count(others, database.engine, &Database::engine) == 1 ? found : nullptr;
}

bool ShareData(const Database& before, const Database& after) {
  if (!before.KeepsData()) return false;
  if (before.place.OnDisk() && after.place.OnDisk() && before.place.disk == after.place.disk &&
      before.place.inside == after.place.inside)
    return true;
  // Nothing but the tag has changed, though a later image may look in another folder.
  const auto folder = [](const Database& database) {
    const Container::Value value = database.container.Read(database.layout->data);
    return value.given ? value.text : "";
  };
  return Image(before.container.image()).name() == Image(after.container.image()).name() &&
         folder(before) == folder(after) &&
         DiskMountsOf(*before.workload, before.container) == DiskMountsOf(*after.workload, after.container);
}

Truth BringsUpgradeStep(const Database& database, const Json& before) {
  return database.layout->upgrades ? Truth::kTrue : HasUpgradeContainer(database, before);
}

bool FetchesFilesOf(const Database& after, const Database& before) {
  // The spec does not show where an upgrade container looks for the old files, so it is assumed to find them.
  if (!after.layout->upgrades) return HasUpgradeContainer(after, *before.workload) == Truth::kTrue;
  if (after.layout->upgrades_from.empty()) return false;
  const DataPlace source = PlaceOfFolder(*after.workload, after.container, after.layout->upgrades_from, {});
  return source.disk == before.place.disk && source.inside == before.place.inside;
}

}  // namespace stateguard
