// Most operators ignore a disk edit that Kubernetes cannot carry out, or stall on it. This finds sizes and
// StorageClasses anywhere in a spec by their names, and reads the resource's PVCs.

#include "policies/model/helm_release.h"
#include "policies/rules/kinds/generic/disk_fields.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/storage/owned_objects.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Reading ClaimsOfField(const Context& context, const DiskField& field) {
  Reading claims = OwnedObjects(context.storage(), *context.edit).Claims();
  claims.objects = NamedAfter(field.pair.path, context.edit->name, std::move(claims.objects));
  return claims;
}

// Unless a PVC shows otherwise, a volume with such a name is assumed to be recreated each time.
bool SoundsDisposable(const DiskField& field) {
  return std::ranges::any_of(WordsOfFields(field.pair.path), [](const std::string& word) {
    return Contains(std::array{"cache", "work", "scratch", "staging", "tmp", "temp"}, word);
  });
}

// Pipelines and data movers make new PVCs for each run.
bool MakesScratchVolumes(const Edit& edit) {
  return edit.group.ends_with("tekton.dev") || edit.group == "volsync.backube" || MatchesGlob("*Workflow*", edit.kind);
}

Fault ShownBy(const DiskField& field, const Json& claim, const Json& value) {
  Fault fault = Changed(field.pair);
  fault.detail = Concat("PVC ", NameOf(claim), " has ", Show(value), ".");
  fault.before = Show(value);
  return fault;
}

// The PVCs that are found may belong to several disks. So the new size is too small if all of them are larger, or if
// one is larger and could have been created with the old size.
std::optional<Fault> FindShrink(const Context& context, const DiskField& field) {
  const Json& before = *field.pair.old_value;
  const Json& after = *field.pair.new_value;
  if (!field.is_size || after.is_null() || std::is_eq(CompareSizes(before, after))) return std::nullopt;
  if (field.with_its_disk && CountDisks(At(*context.root->old_value, "spec")) > 0) return std::nullopt;
  const Reading claims = ClaimsOfField(context, field);
  if (!claims.found() && SoundsDisposable(field)) return std::nullopt;
  if (!claims.found())
    return std::is_lt(CompareSizes(after, before)) ? std::optional(Changed(field.pair)) : std::nullopt;
  const auto is_larger = [&](const Json* claim) { return std::is_gt(CompareSizes(FloorOf(*claim), after)); };
  const bool all_are_larger = std::ranges::all_of(claims.objects, is_larger);
  const auto claim = std::ranges::find_if(claims.objects, [&](const Json* candidate) {
    return all_are_larger || (is_larger(candidate) && std::is_lteq(CompareSizes(FloorOf(*candidate), before)));
  });
  if (claim == claims.objects.end()) return std::nullopt;
  return ShownBy(field, **claim, FloorOf(**claim));
}

std::optional<Fault> FindClassChange(const Context& context, const DiskField& field) {
  if (field.is_size || field.with_its_disk) return std::nullopt;
  const auto before = Text(*field.pair.old_value);
  const auto after = Text(*field.pair.new_value);
  const Reading claims = ClaimsOfField(context, field);
  if (!claims.found() && SoundsDisposable(field)) return std::nullopt;
  // A chart passes a newly set class on to the PVCs, which got the default one.
  const bool is_of_chart = context.edit->kind == "HelmValues" || HelmReleaseOf(context.edit->old_object);
  const bool differs =
      !after.empty() && (!before.empty() || (is_of_chart && Text(DefaultClassName(*context.cluster)) != after));
  if (!claims.found()) return differs ? std::optional(Changed(field.pair)) : std::nullopt;
  const Json wanted = after.empty() ? DefaultClassName(*context.cluster) : Json(after);
  if (wanted.is_null()) return std::nullopt;
  const bool none_has_it =
      std::ranges::none_of(claims.objects, [&](const Json* claim) { return ClassOf(*claim) == wanted; });
  const auto claim = std::ranges::find_if(claims.objects, [&](const Json* candidate) {
    return none_has_it || (ClassOf(*candidate) != wanted && Text(ClassOf(*candidate)) == before);
  });
  if (claim == claims.objects.end()) return std::nullopt;
  return ShownBy(field, **claim, ClassOf(**claim));
}

std::optional<Fault> FindBlockedGrowth(const Context& context, const DiskField& field) {
  const Json& before = *field.pair.old_value;
  const Json& after = *field.pair.new_value;
  if (!field.is_size || !std::is_gt(CompareSizes(after, before))) return std::nullopt;
  Reading claims = ClaimsOfField(context, field);
  if (!claims.found() && Text(*field.named_class).empty()) return std::nullopt;
  const auto has_old_size = [&](const Json* claim) { return std::is_eq(CompareSizes(RequestOf(*claim), before)); };
  if (std::ranges::any_of(claims.objects, has_old_size)) std::erase_if(claims.objects, std::not_fn(has_old_size));
  const auto reason = WhyCannotGrow(*context.cluster, claims, *field.named_class,
                                    [&](const Json& request) { return std::is_lt(CompareSizes(request, after)); });
  if (!reason) return std::nullopt;
  return FaultOfBlockedGrowth(field.pair, *reason);
}

// Reports whether one of the StatefulSets has the template, or has more templates than the old spec accounts for.
bool HasTemplateAlready(const Context& context, const DiskField& field, const std::vector<const Json*>& sets) {
  const auto& steps = field.pair.path.steps();
  const auto entry = std::find_if(steps.rbegin(), steps.rend(),
                                  [](const auto& step) { return step.kind != FieldPath::Step::Kind::kField; });
  // This finds the nearest parent that the old object has, such as the pool or the list of templates.
  size_t depth = steps.size();
  while (depth > 1 && IsEmpty(field.pair.path.Slice(0, depth).Get(*context.root->old_value))) --depth;
  const size_t known = CountDisks(field.pair.path.Slice(0, depth).Get(*context.root->old_value));
  const bool is_named = !field.pair.OnBothSides() && entry != steps.rend() && !entry->value.empty();
  return std::ranges::any_of(sets, [&](const Json* set) {
    const auto is_it = [&](const Json& claim_template) { return MentionsAny(NameOf(claim_template), {entry->value}); };
    return is_named ? std::ranges::any_of(TemplatesOf(*set), is_it) : TemplatesOf(*set).size() > known;
  });
}

std::optional<Fault> FindTemplateChange(const Context& context, const DiskField& field) {
  const auto is_for_copies = [](const std::string& word) {
    return MentionsAny(word, {"backup", "repo", "restore", "dump"});
  };
  if (!field.is_size || !field.with_its_disk || std::ranges::any_of(WordsOfFields(field.pair.path), is_for_copies))
    return std::nullopt;
  const Json& before = *field.pair.old_value;
  if (before.is_null()) {
    const auto sets = NamedAfter(field.pair.path, context.edit->name,
                                 OwnedObjects(context.storage(), *context.edit).StatefulSets().objects);
    if (sets.empty() || HasTemplateAlready(context, field, sets)) return std::nullopt;
    return Fault{.path = field.pair.path,
                 .change = Concat("a disk of ", Show(*field.pair.new_value), " is added"),
                 .detail = Concat(KindAndName(*sets.front()), " has no such volumeClaimTemplate.")};
  }
  const Reading claims = ClaimsOfField(context, field);
  const auto claim = std::ranges::find_if(
      claims.objects, [&](const Json* candidate) { return std::is_eq(CompareSizes(RequestOf(*candidate), before)); });
  if (claim == claims.objects.end()) return std::nullopt;
  return Fault{.path = field.pair.path,
               .change = Concat("the disk of ", Show(before), " is dropped"),
               .detail = Concat("PVC ", NameOf(**claim), " is in use for it.")};
}

// The PVCs that are found may belong to several disks, so each size of the spec must be met by those of one template.
Faults FindDrift(const Context& context) {
  const std::vector<DiskField> sizes = DiskSizesIn(context.root->Field("spec"));
  Faults faults;
  for (const DiskField& field : sizes) {
    const Json& size = *field.pair.new_value;
    const auto is_for_copies = [](const std::string& word) { return MentionsAny(word, {"backup", "restore", "dump"}); };
    if (context.IsLeftToPack(field.pair.path) || SoundsDisposable(field) || AmountOf(size) == 0 ||
        std::ranges::any_of(WordsOfFields(field.pair.path), is_for_copies))
      continue;
    const std::vector<const Json*> claims = ClaimsOfField(context, field).objects;
    const auto has = [](const Json& claim, const Json& value) {
      return std::is_eq(CompareSizes(RequestOf(claim), value));
    };
    const auto is_for_another = [&](const Json* claim) {
      return std::ranges::any_of(sizes, [&](const DiskField& other) { return has(*claim, *other.pair.new_value); });
    };
    // It is normal for PVCs to have been grown by hand past a template that matches the spec.
    const auto is_in_template = [&](const Json* set) {
      return std::ranges::any_of(TemplatesOf(*set), [&](const Json& each) { return has(each, size); });
    };
    const auto stray = std::ranges::find_if_not(claims, is_for_another);
    if (stray == claims.end() || std::ranges::any_of(claims, [&](const Json* claim) { return has(*claim, size); }))
      continue;
    if (std::is_gt(CompareSizes(RequestOf(**stray), size)) &&
        std::ranges::any_of(OwnedObjects(context.storage(), *context.edit).StatefulSets().objects, is_in_template))
      continue;
    faults.push_back(
        {.path = field.pair.path,
         .change = Concat(Show(size), ", but PVC ", NameOf(**stray), " asks for ", Show(RequestOf(**stray)))});
  }
  return faults;
}

constexpr std::array<std::string_view, 4> kFinds = {"shrink", "class-change", "blocked-growth", "template-change"};

Rule LoadStorageShape(const Config& policy, Binder& binder) {
  binder.Reads("spec");
  binder.ReadsStorage();
  constexpr std::array kFinders = {FindShrink, FindClassChange, FindBlockedGrowth, FindTemplateChange};
  return [find = kFinders.at(policy["finds"].Choice(kFinds))](const Context& context) {
    Faults faults;
    if (MakesScratchVolumes(*context.edit)) return faults;
    for (const DiskField& field : ChangedDiskFields(context.root->Field("spec"))) {
      if (context.IsLeftToPack(field.pair.path)) continue;
      if (auto fault = find(context, field)) faults.push_back(std::move(*fault));
    }
    return faults;
  };
}

}  // namespace

RuleKind ShapeDriftKind() {
  return {"shape-drift",
          "Finds a disk size, anywhere in a spec, that none of the resource's PVCs has.",
          {},
          {Operation::kScan},
          [](const Config& /*policy*/, Binder& binder) -> Rule {
            binder.Reads("spec");
            binder.ReadsStorage();
            return FindDrift;
          }};
}

RuleKind StorageShapeKind() {
  return {"storage-shape",
          "Finds disk sizes and StorageClasses anywhere in a spec, by the names that operators commonly give them, "
          "and compares them with the PVCs that the resource has.",
          {{"finds", "string", "What is reported.", true, {kFinds.begin(), kFinds.end()}}},
          {Operation::kUpdate},
          LoadStorageShape};
}

}  // namespace stateguard
