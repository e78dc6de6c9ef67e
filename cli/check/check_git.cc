#include "cli/check/check_inputs.h"
#include "cli/check/repo/blame.h"
#include "cli/check/repo/declared_storage.h"
#include "policies/admit/message.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

void MakeWarning(Reported& item, Ruling::Reason reason, std::string remedy) {
  Finding finding = *item.ruling.finding;
  finding.remedy = std::move(remedy);
  item.ruling = {Share(std::move(finding)), Verdict::kWarn, reason, Verdict::kWarn};
  item.hints.clear();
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
    if (!command.chart_cache.empty())
      options_.chart_cache = std::make_shared<ChartCache>(command.chart_cache, before_, options_.time_limit);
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
    Report& report = outcome_.report;
    report.unchecked.insert(overlays.unchecked.begin(), overlays.unchecked.end());
    for (const Unchecked& unseen : repository_.UnseenChanges(base_)) {
      if (selection_.Wants(unseen.file) && !IsExcluded(unseen.file, selection_.excluded))
        report.unchecked.insert(unseen);
    }
    if (!overlays.overlays.empty()) {
      for (Json& object : DeclaredStorage(before_, repository_.work_tree()))
        setup_.declared.Add(WithDefaults(std::move(object)));
    }
    std::ranges::stable_partition(overlays.overlays, [](const Overlay& overlay) { return !overlay.is_parked; });
    for (Overlay& overlay : overlays.overlays) JudgeOverlay(overlay);
    return std::move(outcome_);
  }

 private:
  void JudgeOverlay(Overlay& overlay) {
    outcome_.report.unchecked.insert(overlay.unchecked.begin(), overlay.unchecked.end());
    for (Document& document : overlay.after) {
      if (document.file.empty()) document.file = Concat("what ", overlay.name.empty() ? "." : overlay.name, " renders");
    }
    Comparison comparison(setup_, overlay.before, overlay.after, outcome_);
    for (const auto& [was, is] : comparison.pairs()) {
      if (was == nullptr) {
        JudgePair(overlay, comparison, {was, is});
        continue;
      }
      const Deployer& deployer = overlay.DeployerOf(was->value);
      const bool is_kept = overlay.is_parked || Keeps(deployer, was->value);
      if (is == nullptr || (deployer.reinstalls && !is_kept)) {
        if (!is_kept && !IsMadeElsewhere(overlay, was->value)) JudgePair(overlay, comparison, {was, nullptr});
        continue;
      }
      Document applied = *is;
      applied.value = AsApplied(deployer, was->value, is->value);
      if (!Same(was->value, applied.value)) JudgePair(overlay, comparison, {was, &applied});
    }
  }

  bool IsMadeElsewhere(const Overlay& overlay, const Json& secret) {
    const auto maker =
        std::ranges::find_if(overlay.after, [&](const Document& each) { return MakesSecret(each.value, secret); });
    if (maker == overlay.after.end()) return false;
    outcome_.report.unchecked.insert({Blame(before_, repository_.work_tree(), overlay, secret, {}, true).file,
                                      Concat(KindAndName(secret), " now comes from ", KindAndName(maker->value), "."),
                                      "Make sure that it has the same values."});
    return true;
  }

  void JudgePair(const Overlay& overlay, Comparison& comparison, const ManifestPair& pair) {
    const auto& [was, is] = pair;
    ++outcome_.report.objects;
    Report& report = outcome_.report;
    const auto first = static_cast<std::ptrdiff_t>(report.findings.size());
    for (Reported& item : report.Add(comparison.Judge(was, is))) {
      Json object = (is == nullptr ? was : is)->value;
      GatherValues(object);
      const Spot spot =
          Blame(before_, repository_.work_tree(), overlay, object, item.ruling.finding->path, is == nullptr);
      item.repo_path = item.file = spot.file;
      item.line = spot.line;
      if (is == nullptr && overlay.DeployerOf(was->value).reinstalls)
        item.hints.emplace_back(
            "Flux uninstalls a release when its name, its chart's name or one of its namespaces changes.");
      if (!item.ruling.denies()) continue;
      if (overlay.is_parked) {
        MakeWarning(item, Ruling::Reason::kNone,
                    "No kustomization lists this, so it may never be applied. " + item.ruling.finding->remedy);
      } else if (was != nullptr && is != nullptr && Reverts(overlay, comparison, pair, *item.ruling.finding)) {
        MakeWarning(item, Ruling::Reason::kRevert,
                    "Merge it, if the cluster has refused that commit and so still has this value.");
      }
    }
    const auto repeats = std::remove_if(report.findings.begin() + first, report.findings.end(),
                                        [&](const Reported& item) { return IsRepeat(item, overlay.is_parked); });
    report.findings.erase(repeats, report.findings.end());
  }

  // A change to a base gives the same finding in each overlay that names no namespace of its own. A finding in an
  // overlay that nothing applies is dropped if its policy has already reported that line.
  bool IsRepeat(const Reported& item, bool is_parked) {
    const std::string place = Concat(item.file, ":", std::to_string(item.line), " ", item.ruling.finding->policy);
    std::set<std::string>& told = told_[place];
    return (is_parked && !told.empty()) || !told.insert(item.subject + Headline(item.ruling)).second;
  }

  // Reports whether a recent commit made a change that a cluster would have refused, and this change reverts it.
  bool Reverts(const Overlay& overlay, Comparison& comparison, const ManifestPair& pair, const Finding& finding) {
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
  std::map<std::string, std::set<std::string>> told_;
  Outcome outcome_;
};

}  // namespace

Outcome CheckRepository(CheckCommand& command, const Repository& repository, CheckSetup& setup) {
  // With an empty revision, --git= takes the next flag for its value.
  if (command.revision.starts_with('-')) throw InputError("--git needs a revision, and got " + command.revision);
  const std::string base = repository.MergeBase(command.revision);
  for (const std::string& trailer : repository.Trailers(base, "Stateguard-Allow")) command.allowed.push_back(trailer);
  return GitCheck(command, repository, setup, base).Run();
}

}  // namespace stateguard
