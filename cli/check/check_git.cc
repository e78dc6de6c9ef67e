#include "cli/check/check_inputs.h"
#include "cli/check/repo/blame.h"
#include "policies/admit/message.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

// The deployer leaves such an object in the cluster when its manifest is removed.
bool IsNeverPruned(const Json& object) {
  const auto options = Annotation(object, "argocd.argoproj.io/sync-options");
  const auto marks = [&](std::string_view key, std::string_view value) {
    return Annotation(object, key) == value || Label(object, key) == value;
  };
  return marks("helm.sh/resource-policy", "keep") || marks("kustomize.toolkit.fluxcd.io/prune", "disabled") ||
         options.find("Prune=false") != std::string_view::npos;
}

bool DeniesBy(const Decision& decision, const Finding& finding) {
  return std::ranges::any_of(decision.rulings, [&](const Ruling& ruling) {
    return ruling.enforced == Verdict::kDeny && ruling.finding->policy == finding.policy &&
           ruling.finding->path == finding.path;
  });
}

// A rename gives two findings, and its rollback gives their mirror image, so a match of either policy or path counts.
bool DeniesNear(const Decision& decision, const Finding& finding) {
  return std::ranges::any_of(decision.rulings, [&](const Ruling& ruling) {
    return ruling.enforced == Verdict::kDeny &&
           (ruling.finding->policy == finding.policy || ruling.finding->path == finding.path);
  });
}

class GitCheck {
 public:
  GitCheck(const CheckCommand& command, const Repository& repository, CheckSetup& setup, std::string base)
      : repository_(repository),
        setup_(setup),
        base_(std::move(base)),
        before_(repository.TreeAt(base_)),
        options_(command.render),
        selection_{.excluded = command.excluded} {
    for (const std::string& folder : setup.catalog->settings().chart_folders) {
      if (const auto inside = ResolveIn("", folder)) options_.chart_folders.push_back(repository.root() / *inside);
    }
    for (const fs::path& path : command.paths) {
      const auto inside =
          ResolveIn("", fs::weakly_canonical(fs::absolute(path)).lexically_relative(repository.root()).string());
      const auto has_it = [&](const Tree& tree) { return tree.Find(*inside) != nullptr || tree.HasFolder(*inside); };
      if (!inside || (!has_it(before_) && !has_it(repository.work_tree())))
        throw InputError(Concat(path.string(), " is in neither side of the repository"));
      selection_.paths.push_back(*inside);
    }
  }

  Outcome Run() {
    Overlays overlays = OverlaysOfChange(before_, repository_.work_tree(), selection_, *setup_.catalog, options_);
    outcome_.errors = std::move(overlays.errors);
    outcome_.report.skipped_inputs = std::move(overlays.skipped_inputs);
    for (Overlay& overlay : overlays.overlays) JudgeOverlay(overlay);
    // A change to a base gives the same finding in each overlay that names no namespace of its own.
    std::set<std::string> seen;
    std::erase_if(outcome_.report.findings, [&](const Reported& item) {
      return !seen.insert(Concat(item.file, ":", std::to_string(item.line), item.subject, Headline(item.ruling)))
                  .second;
    });
    return std::move(outcome_);
  }

 private:
  void JudgeOverlay(Overlay& overlay) {
    for (Document& document : overlay.after) {
      if (document.file.empty()) document.file = Concat("what ", overlay.name.empty() ? "." : overlay.name, " renders");
    }
    Comparison comparison(setup_, overlay.before, overlay.after, outcome_);
    for (const auto& [was, is] : comparison.pairs()) {
      if (is == nullptr ? !overlay.prunes || IsNeverPruned(was->value) : was != nullptr && Same(was->value, is->value))
        continue;
      ++outcome_.report.objects;
      for (Reported& item : outcome_.report.Add(comparison.Judge(was, is))) {
        const Finding& finding = *item.ruling.finding;
        Json object = (is == nullptr ? was : is)->value;
        GatherValues(object);
        const Spot spot = Blame(before_, repository_.work_tree(), overlay, object, finding.path, is == nullptr);
        item.repo_path = item.file = spot.file;
        item.line = spot.line;
        if (item.ruling.denies() && was != nullptr && is != nullptr &&
            Undoes(overlay, comparison, {was, is}, finding)) {
          item.ruling = {item.ruling.finding, Verdict::kWarn, Ruling::Reason::kUndoing, Verdict::kWarn};
          item.hints.clear();
        }
      }
    }
  }

  // Reports whether a recent commit made a change that a cluster would have refused, and this change reverts it.
  bool Undoes(const Overlay& overlay, Comparison& comparison, const ManifestPair& pair, const Finding& finding) {
    for (const std::string& commit : repository_.BeforeRecentChanges(base_, overlay.changed)) {
      const auto [entry, is_new] = earlier_.try_emplace({commit, overlay.name});
      if (is_new) {
        const Selection only{.paths = {overlay.name}, .excluded = selection_.excluded};
        entry->second = OverlaysOfChange(repository_.TreeAt(commit), before_, only, *setup_.catalog, options_);
      }
      for (const Overlay& then : entry->second.overlays) {
        for (const Document& earlier : then.before) {
          const Json& object = pair.old_side->value;
          const bool is_it = then.name == overlay.name && KindAndName(earlier.value) == KindAndName(object) &&
                             (NamespaceOf(earlier.value).empty() || NamespaceOf(earlier.value) == NamespaceOf(object));
          if (is_it && !DeniesBy(comparison.Judge(&earlier, pair.new_side), finding) &&
              DeniesNear(comparison.Judge(&earlier, pair.old_side), finding))
            return true;
        }
      }
    }
    return false;
  }

  const Repository& repository_;
  CheckSetup& setup_;
  std::string base_;
  Tree before_;
  RenderOptions options_;
  Selection selection_;
  std::map<std::pair<std::string, std::string>, Overlays> earlier_;
  Outcome outcome_;
};

}  // namespace

Outcome CheckRepository(CheckCommand& command, const Repository& repository, CheckSetup& setup) {
  const std::string base = repository.MergeBase(command.revision);
  for (const std::string& trailer : repository.Trailers(base, "Stateguard-Allow")) command.allowed.push_back(trailer);
  return GitCheck(command, repository, setup, base).Run();
}

}  // namespace stateguard
