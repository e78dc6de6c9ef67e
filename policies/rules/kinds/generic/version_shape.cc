// A database does not start on files of a version that it cannot read. This finds versions and images anywhere in a
// spec, and reads the workloads that run them.

#include "policies/engines/history.h"
#include "policies/engines/image.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/storage/owned_objects.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A changed field that holds a version or an image.
struct VersionEdit {
  FieldPath path;
  VersionRange from;
  VersionRange to;
  const Engine* engine = nullptr;
};

// A name such as "postgresql", "PerconaXtraDBCluster" or "redisVersion" names an engine, but "KafkaConnect" does not.
bool NamesEngine(const std::string& name, const Engine& engine) {
  const size_t at = name.find(engine.name);
  if (at == std::string::npos) return false;
  std::string_view rest = std::string_view(name).substr(at + engine.name.size());
  if (rest.starts_with("ql") || rest.starts_with("db")) rest.remove_prefix(2);
  return Contains(std::array{"", "cluster", "server", "instance", "failover", "replication", "version", "image"}, rest);
}

// Returns the image that a field holds. For a bare tag, the fields beside it supply the repository.
std::string ImageAt(const Pair& field, const Json& parent, const Json& value) {
  const std::string name = LastField(field.path);
  if (Contains(Text(value), ':')) return std::string(Text(value));
  if (name.ends_with("version") && name != "version") return "";
  for (const char* key : {"repository", "image", "baseImage", "name"}) {
    if (!Text(At(parent, key)).empty()) return Concat(Text(At(parent, key)), ":", ScalarText(value));
  }
  return "";
}

const Engine* EngineByName(const Context& context, const FieldPath& path) {
  std::vector<std::string> names;
  for (const FieldPath::Step& step : path.steps()) names.insert(names.begin(), Lower(step.name));
  // A version that is nested deeper belongs to some other component.
  constexpr size_t kDepthOfOwnVersion = 3;
  const bool is_own = path.steps().size() < kDepthOfOwnVersion || names[1] == "image";
  names.resize(std::min(names.size(), kDepthOfOwnVersion));
  if (is_own && path.steps().size() <= kDepthOfOwnVersion) names.push_back(Lower(context.edit->kind));
  for (const Engine& engine : context.engines->engines()) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return NamesEngine(name, engine); })) return &engine;
  }
  return nullptr;
}

std::optional<VersionEdit> ReadVersionEdit(const Context& context, const Pair& field) {
  const std::string name = LastField(field.path);
  const auto is_of_helper = [&](const std::string& word) {
    return context.engines->IsHelper(word) || Contains(std::array{"chart", "api", "cr", "protocol", "metadata"}, word);
  };
  if (!(name.ends_with("version") || name.ends_with("tag") || MentionsAny(name, {"image"})) ||
      std::ranges::any_of(WordsOfFields(field.path), is_of_helper))
    return std::nullopt;
  const FieldPath around = field.path.Slice(0, field.path.steps().size() - 1);
  const std::string old_image = ImageAt(field, around.Get(*context.root->old_value), *field.old_value);
  const std::string new_image = ImageAt(field, around.Get(*context.root->new_value), *field.new_value);
  const std::string before = old_image.empty() ? ScalarText(*field.old_value) : old_image;
  const std::string after = new_image.empty() ? ScalarText(*field.new_value) : new_image;

  const auto& engines = context.engines->engines();
  const auto by_image = std::ranges::find_if(
      engines, [&](const Engine& engine) { return LayoutOf(engine, Image(old_image)) != nullptr; });
  // Two builds of one engine read the same files, but the versions of two programs say nothing about each other.
  if (Image(old_image).name() != Image(new_image).name() &&
      (by_image == engines.end() || LayoutOf(*by_image, Image(new_image)) == nullptr))
    return std::nullopt;
  const Engine* engine = by_image == engines.end() ? EngineByName(context, field.path) : &*by_image;
  if (engine != nullptr) {
    const auto from = VersionInField(*engine, before);
    const auto to = VersionInField(*engine, after);
    if (from && to) return VersionEdit{field.path, *from, *to, engine};
  }
  if (Image(old_image).name() != Image(new_image).name()) return std::nullopt;
  const auto from = ParseVersionRange(old_image.empty() ? before : Image(before).tag);
  const auto to = ParseVersionRange(new_image.empty() ? after : Image(after).tag);
  if (!from || !to) return std::nullopt;
  return VersionEdit{field.path, *from, *to};
}

bool RunsVersion(const Json& workload, const VersionRange& version) {
  return std::ranges::any_of(Items(At(PodSpecOf(workload), "containers")), [&](const Json& container) {
    const auto tagged = ParseVersionRange(Image(Text(At(container, "image"))).tag);
    return tagged && tagged->Overlaps(version);
  });
}

// The resource's workloads show whether the old version has written any files.
struct RunningVersions {
  std::vector<const Json*> of_old;
  bool undoes = false;
};

RunningVersions AskWorkloads(const Context& context, const VersionEdit& edit) {
  const OwnedObjects own(context.storage(), *context.edit);
  std::vector<const Json*> running = own.Workloads();
  if (running.empty()) running = own.Pods();
  running = NamedAfter(edit.path, context.edit->name, std::move(running));
  RunningVersions versions;
  std::ranges::copy_if(running, std::back_inserter(versions.of_old),
                       [&](const Json* workload) { return RunsVersion(*workload, edit.from); });
  const auto got_there = [](const Json* workload) {
    if (PodType().Describes(*workload)) return IsReadyPod(*workload);
    return IsReadyOrUnknown(*workload) &&
           At(*workload, "status", "currentRevision") == At(*workload, "status", "updateRevision");
  };
  const auto runs_wanted = [&](const Json* workload) { return RunsVersion(*workload, edit.to); };
  versions.undoes = versions.of_old.empty()
                        ? std::ranges::any_of(running, runs_wanted)
                        : edit.to.Precedes(edit.from) && std::ranges::none_of(versions.of_old, got_there);
  return versions;
}

// In a version with three numbers, the second marks a release. In one with two, the second is usually a patch.
bool LowersRelease(const VersionEdit& edit) {
  const size_t numbers = std::ranges::count(edit.from.text, '.') > 1 ? 2 : 1;
  return edit.to.high.Truncated(numbers) < edit.from.low.Truncated(numbers);
}

std::optional<Fault> JudgeVersion(const Context& context, VersionEdit edit) {
  const bool lowers = LowersRelease(edit);
  const auto refusal_of = [&]() -> const Refusal* {
    const Refusal* refusal = edit.engine == nullptr ? nullptr : edit.engine->Refuses(edit.from, edit.to);
    return refusal != nullptr && refusal->up && context.operator_upgrades ? nullptr : refusal;
  };
  const bool may_step_too_far = edit.engine == nullptr && edit.from.Major() != edit.to.Major();
  if (refusal_of() == nullptr && !lowers && !may_step_too_far) return std::nullopt;
  const RunningVersions versions = AskWorkloads(context, edit);
  const bool keeps_data =
      std::ranges::any_of(versions.of_old, [](const Json* workload) { return HasClaims(*workload); });
  if (versions.undoes || (!versions.of_old.empty() && !keeps_data)) return std::nullopt;
  for (const Json* workload : versions.of_old) {
    for (const Database& database : DatabasesOf(*context.engines, *workload)) {
      if (edit.engine == nullptr && database.version && database.version->Overlaps(edit.from))
        edit.engine = database.engine;
    }
  }
  if (const Refusal* refusal = refusal_of()) {
    Fault fault = OfRefusal(*refusal, edit.path, edit.from, edit.to);
    fault.change = Concat(edit.engine->title, " ", fault.change);
    fault.remedy.clear();  // The table's advice is for a workload that no operator manages.
    return fault;
  }
  const bool table_knows = edit.engine != nullptr && !std::ranges::all_of(edit.engine->refusals, &Refusal::up);
  if (!lowers || table_knows || (edit.engine == nullptr && !keeps_data)) return std::nullopt;
  return Fault{.path = edit.path,
               .change = Concat(edit.from.text, " -> ", edit.to.text),
               .detail = "Few databases can read the files of a later release.",
               .before = edit.from.text,
               .after = edit.to.text};
}

Faults FindVersionSteps(const Context& context) {
  Faults faults;
  WalkChanges(context.root->Field("spec"), [&](const Pair& pair) {
    if (pair.old_value->is_null() || pair.new_value->is_null()) return false;
    if (pair.old_value->is_structured() || context.IsLeftToPack(pair.path)) return true;
    auto edit = ReadVersionEdit(context, pair);
    if (auto fault = edit ? JudgeVersion(context, std::move(*edit)) : std::nullopt) faults.push_back(std::move(*fault));
    return false;
  });
  return faults;
}

Rule LoadVersionShape(const Config& /*policy*/, Binder& binder) {
  binder.Reads("spec");
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType(), &PodType()}) binder.Reads(*type);
  return FindVersionSteps;
}

}  // namespace

RuleKind VersionShapeKind() {
  return {"version-shape",
          "Finds versions and images anywhere in a spec, and reports a version step that the running database's files "
          "cannot take.",
          {},
          {Operation::kUpdate},
          LoadVersionShape};
}

}  // namespace stateguard
