#include "cli/check/repo/overlays.h"

#include <atomic>
#include <future>
#include <thread>

#include "cli/check/repo/application_sets.h"
#include "cli/check/repo/argo_options.h"
#include "cli/check/repo/kustomization.h"
#include "cli/check/repo/moves.h"
#include "cli/check/repo/releases.h"
#include "cli/check/repo/relevance.h"
#include "cli/common/manifests.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void InParallel(size_t count, const std::function<void(size_t)>& work) {
  constexpr unsigned kMaxThreads = 8;
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> threads(std::clamp(std::thread::hardware_concurrency(), 1U, kMaxThreads));
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (size_t i = next++; i < count; i = next++) work(i);
    });
  }
  for (auto& thread : threads) thread.get();
}

void AddManifests(const RepoFile* file, std::vector<Document>& side) {
  if (file == nullptr) return;
  std::ranges::copy_if(file->documents(), std::back_inserter(side),
                       [](const Document& document) { return IsManifest(document.value); });
}

std::vector<const Document*> PointersTo(const std::vector<Document>& documents) {
  std::vector<const Document*> pointers;
  pointers.reserve(documents.size());
  for (const Document& document : documents) pointers.push_back(&document);
  return pointers;
}

// A render target that the change affects, on each side on which it exists.
struct Reached {
  std::string name;
  std::array<const RenderTarget*, 2> targets{};
  RepoPaths changed{};
  std::array<Rendering, 2> renderings{};
};

std::vector<Unchecked> UncheckedPartsOf(const Reached& one) {
  const auto& [was, is] = one.renderings;
  const std::string name = one.name.empty() ? "." : one.name;
  if (was.is_partial || is.is_partial) {
    return {{*one.changed.begin(), Concat("The plugins or remote parts of ", name, " were left out."),
             AdviceToFetch(is.missing.empty() ? was : is)}};
  }
  if (was.error.empty()) return {};
  return {{*one.changed.begin(), Concat(name, " did not render before the change: ", was.error),
           "Its files were compared one by one. Repair it in a change of its own."}};
}

class OverlayBuilder {
 public:
  OverlayBuilder(const ExpandedTrees& trees, const Selection& selection, const Catalog& catalog,
                 const RenderOptions& options)
      : expanded_(trees),
        trees_{&trees.before, &trees.after},
        selection_(selection),
        catalog_(catalog),
        options_(options),
        changed_(ChangedPaths(trees.before, trees.after)) {
    std::erase_if(changed_, [&](const std::string& path) { return IsExcluded(path, selection.excluded); });
  }

  Overlays Build() {
    if (changed_.empty()) return {};
    targets_ = FindRenderTargets(*trees_[0], *trees_[1], expanded_.unfollowed.empty());
    applications_ = ArgoDeployers(*trees_[0], *trees_[1]);
    std::vector<Reached> reached = ReachedTargets();
    InParallel(reached.size() * 2, [&](size_t i) {
      Reached& one = reached[i / 2];
      if (const RenderTarget* target = one.targets.at(i % 2))
        one.renderings.at(i % 2) = RenderWhole(*trees_.at(i % 2), *target, options_);
    });
    for (Reached& one : reached) AddRendered(one);
    AddLooseFiles();
    DropRenderedOptions(reached);
    NoteBrokenFiles();
    NoteApplicationSets();
    FollowMoves(result_.overlays);
    std::vector<std::vector<std::string>> errors(result_.overlays.size());
    InParallel(errors.size(),
               [&](size_t i) { errors[i] = ExpandReleases(*trees_[0], *trees_[1], result_.overlays[i], options_); });
    for (const auto& some : errors) result_.errors.insert(result_.errors.end(), some.begin(), some.end());
    FollowMoves(result_.overlays);
    return std::move(result_);
  }

 private:
  [[nodiscard]] Deployer DeployerOfFolder(const std::string& folder) const {
    const auto found = applications_.find(folder);
    return found == applications_.end() ? Deployer() : found->second;
  }

  [[nodiscard]] Deployer DeployerOfTarget(const RenderTarget& target, bool is_removed) const {
    if (!target.argo.application.is_null()) return {Deployer::Tool::kArgo, target.argo.application, is_removed};
    if (target.flux.is_null()) return DeployerOfFolder(target.folder);
    return {Deployer::Tool::kFlux, {{"spec", target.flux}}, is_removed};
  }

  [[nodiscard]] bool IsParkedOnBothSides(const std::string& path) const {
    return IsParked(*trees_[0], path) && IsParked(*trees_[1], path);
  }

  std::vector<Reached> ReachedTargets() {
    std::map<std::string, Reached> all;
    for (const size_t side : {0U, 1U}) {
      for (const auto& [key, target] : side == 0 ? targets_.before : targets_.after) {
        Reached& one = all.try_emplace(key, Reached{target.values_file.empty() ? target.folder : target.values_file})
                           .first->second;
        one.targets.at(side) = &target;
        if (changed_.contains(target.argo.file)) one.changed.insert(target.argo.file);
        std::ranges::set_intersection(target.files, changed_, std::inserter(one.changed, one.changed.end()));
        std::ranges::set_intersection(target.files, changed_,
                                      std::inserter(in_targets_.at(side), in_targets_.at(side).end()));
      }
    }
    std::vector<Reached> reached;
    for (auto& [key, one] : all) {
      // If a render target appears or disappears with no change to its own files, a file that lists it must have
      // changed.
      const bool stays = one.targets[0] != nullptr && one.targets[1] != nullptr;
      if (one.changed.empty() && !stays) one.changed = changed_;
      const bool is_wanted =
          selection_.Wants(one.name) ||
          std::ranges::any_of(one.changed, [&](const std::string& path) { return selection_.Wants(path); });
      if (!one.changed.empty() && is_wanted && !IsExcluded(one.name, selection_.excluded) &&
          MayAffectData(catalog_, *trees_[0], *trees_[1], one.targets[0], one.targets[1]))
        reached.push_back(std::move(one));
    }
    return reached;
  }

  void NoteWhetherApplied(const Reached& one, Overlay& overlay) const {
    const bool is_removed = one.targets[1] == nullptr;
    overlay.is_parked = IsParked(*trees_[0], one.name) && (is_removed || IsParked(*trees_[1], one.name));
    if (!is_removed || !targets_.unlisted.contains(one.name)) return;
    overlay.is_parked = true;
    overlay.unchecked.push_back({*one.changed.begin(),
                                 Concat(one.name, " is removed, and nothing here applied it, unlike its neighbours."),
                                 "If it was applied from elsewhere, see whether that prunes its PVCs."});
  }

  void AddRendered(Reached& one) {
    const auto& [was, is] = one.renderings;
    if (!is.error.empty() && !is.is_partial && was.error.empty() &&
        (one.targets[0] != nullptr || one.targets[1]->kind != RenderTarget::Kind::kChart))
      result_.errors.push_back(Concat(one.name.empty() ? "." : one.name, ": ", is.error));
    Overlay overlay{.name = one.name, .changed = one.changed};
    const bool is_rendered = was.error.empty() && is.error.empty();
    for (const size_t side : {0U, 1U}) {
      const RenderTarget* target = one.targets.at(side);
      std::vector<Document>& documents = side == 0 ? overlay.before : overlay.after;
      if (target == nullptr) continue;
      overlay.deployer = DeployerOfTarget(*target, one.targets[1] == nullptr);
      if (is_rendered) documents = std::move(one.renderings.at(side).documents);
      for (const std::string& path : target->files) {
        if (IsKustomizationFile(path) && (!is_rendered || was.is_partial || is.is_partial))
          std::ranges::move(ValuesOfKustomization(*trees_.at(side), path), std::back_inserter(documents));
      }
    }
    overlay.unchecked = UncheckedPartsOf(one);
    if (overlay.deployer.tool == Deployer::Tool::kUnknown) NoteWhetherApplied(one, overlay);
    if (!is_rendered) {
      // The render target's files can still be compared one by one.
      ++result_.skipped_inputs["roots that do not render"];
      unrendered_.insert(one.changed.begin(), one.changed.end());
    } else if (was.is_partial || is.is_partial) {
      ++result_.skipped_inputs["plugins or remote parts of roots"];
    }
    result_.overlays.push_back(std::move(overlay));
  }

  // Adds a file's own objects, on each side on which it belongs to no target that was rendered.
  void AddLooseFile(const std::string& path, Overlay& overlay) const {
    for (const size_t side : {0U, 1U}) {
      const RepoFile* file = trees_.at(side)->Find(path);
      const bool is_elsewhere = in_targets_.at(side).contains(path) && !unrendered_.contains(path);
      if (file == nullptr || is_elsewhere || (side == 1 && targets_.abandoned.contains(path))) continue;
      std::vector<Document>& documents = side == 0 ? overlay.before : overlay.after;
      AddManifests(file, documents);
      if (file->first().is_object() && !IsManifest(file->first()) && Lower(path).find("values") != std::string::npos)
        documents.push_back(ValuesObject(path, *file));
    }
  }

  // Returns, by folder, the changed files that belong to no rendered target, and the changed charts and values files
  // that the folder's releases name.
  [[nodiscard]] std::map<std::string, RepoPaths> LooseChanges() const {
    std::map<std::string, RepoPaths> folders;
    RepoPaths of_releases;
    for (const auto& [path, file] : trees_[1]->files) {
      const auto target_has_it = [&path](const auto& target) { return target.second.files.contains(path); };
      if (!IsYamlOrJson(path) ||
          !(file->Mentions("valueFiles") || file->Mentions("path") || file->Mentions("GitRepository")) ||
          !(file->Mentions("argoproj.io") || file->Mentions("helm.toolkit")) ||
          std::ranges::any_of(targets_.after, target_has_it))
        continue;
      for (const std::string& input : InputsOfReleases(*trees_[1], *file)) {
        if (!changed_.contains(input)) continue;
        of_releases.insert(input);
        if (selection_.Wants(path) || selection_.Wants(input)) folders[FolderOf(path)].insert(input);
      }
    }
    for (const std::string& path : changed_) {
      const bool is_in_target = std::ranges::all_of(std::array{0U, 1U}, [&](size_t side) {
        return trees_.at(side)->Find(path) == nullptr || in_targets_.at(side).contains(path);
      });
      if ((!is_in_target || unrendered_.contains(path)) && !of_releases.contains(path) && IsYamlOrJson(path) &&
          !IsKustomizationFile(path) && selection_.Wants(path))
        folders[FolderOf(path)].insert(path);
    }
    return folders;
  }

  void AddLooseFiles() {
    for (const auto& [folder, changed] : LooseChanges()) {
      Overlay whole{.name = folder, .changed = changed, .deployer = DeployerOfFolder(folder)};
      whole.is_parked = std::ranges::all_of(changed, [&](const std::string& path) {
        return !in_targets_[0].contains(path) && !in_targets_[1].contains(path) && IsParkedOnBothSides(path);
      });
      RepoPaths paths = changed;
      for (const std::string& path : trees_[1]->Beneath(folder)) {
        if (FolderOf(path) == folder && IsYamlOrJson(path) && !IsKustomizationFile(path) && !changed_.contains(path) &&
            !targets_.abandoned.contains(path) && trees_[1]->Find(path)->MayHoldObjects())
          paths.insert(path);
      }
      std::erase_if(paths, [&folder](const std::string& path) { return FolderOf(path) != folder; });
      for (const std::string& path : paths) AddLooseFile(path, whole);
      if (AmbiguousManifests(PointersTo(whole.before), PointersTo(whole.after)).empty()) {
        result_.overlays.push_back(std::move(whole));
        continue;
      }
      // The folder holds variants of the same objects, so each changed file is compared by itself.
      for (const std::string& path : paths) {
        if (changed.contains(path))
          AddLooseFile(path, result_.overlays.emplace_back(
                                 Overlay{.name = path, .changed = {path}, .deployer = whole.deployer}));
      }
    }
  }

  // The generic checks would otherwise guess at options whose real effect is judged already.
  void DropRenderedOptions(const std::vector<Reached>& reached) {
    RepoPaths folders;
    for (const Reached& one : reached) {
      const RenderTarget* target = one.targets[1];
      const bool is_rendered = one.renderings[0].error.empty() && one.renderings[1].error.empty();
      if (is_rendered && target != nullptr && !target->argo.application.is_null()) folders.insert(target->folder);
    }
    for (Overlay& overlay : result_.overlays) {
      for (auto* side : {&overlay.before, &overlay.after}) {
        for (Document& document : *side) DropArgoOptions(document.value, folders);
      }
    }
  }

  void NoteBrokenFiles() {
    for (const std::string& path : changed_) {
      const RepoFile* file = trees_[1]->Find(path);
      if (file == nullptr || !IsYamlOrJson(path) || !selection_.Wants(path)) continue;
      if (!file->error().empty() && LooksLikeManifest(file->text()) && path.find("templates/") == std::string::npos) {
        const RepoFile* old = trees_[0]->Find(path);
        if (old == nullptr || old->error().empty()) {
          result_.errors.push_back(file->error());
        } else {
          result_.unchecked.push_back(
              {path, "It was unreadable before the change, too: " + file->error(), "Repair it."});
        }
      } else if (!in_targets_[1].contains(path) && !IsManifest(file->first())) {
        ++result_.skipped_inputs["files that are no manifests"];
      }
    }
  }

  // A finding must point at a file that the repository has.
  void NoteApplicationSets() {
    for (Overlay& overlay : result_.overlays) {
      for (const auto& [generated, origins] : expanded_.origins) {
        if (overlay.changed.erase(generated) > 0) overlay.changed.insert(origins.begin(), origins.end());
      }
    }
    for (const std::string& path : expanded_.unfollowed) {
      if (!changed_.contains(path) || !selection_.Wants(path)) continue;
      result_.unchecked.push_back(
          {path, "Only the list and Git generators of an ApplicationSet are followed, with plain placeholders.",
           "Compare the output of `argocd appset generate` with --old and --new."});
    }
  }

  const ExpandedTrees& expanded_;
  std::array<const Tree*, 2> trees_;
  const Selection& selection_;
  const Catalog& catalog_;
  const RenderOptions& options_;
  RepoPaths changed_;
  TargetsOfChange targets_;
  std::map<std::string, Deployer> applications_;
  std::array<RepoPaths, 2> in_targets_;  // These are the changed files that belong to a render target, on each side.
  RepoPaths unrendered_;
  Overlays result_;
};

}  // namespace

bool Selection::Wants(const std::string& path) const {
  return paths.empty() || std::ranges::any_of(paths, [&](const std::string& wanted) { return LiesIn(path, wanted); });
}

const Deployer& Overlay::DeployerOf(const Json& old_object) const {
  // The object may have been given a namespace since it was rendered.
  for (const std::string_view ns : {NamespaceOf(old_object), std::string_view()}) {
    const auto found = of_releases.find({KindAndName(old_object), std::string(ns)});
    if (found != of_releases.end()) return *found->second;
  }
  return deployer;
}

Overlays OverlaysOfChange(const Tree& before, const Tree& after, const Selection& selection, const Catalog& catalog,
                          const RenderOptions& options) {
  return OverlayBuilder(ExpandApplicationSets(before, after), selection, catalog, options).Build();
}

}  // namespace stateguard
