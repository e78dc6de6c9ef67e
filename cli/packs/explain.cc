#include <iomanip>
#include <iostream>
#include <set>

#include "cli/common/catalog_choice.h"
#include "cli/packs/command.h"
#include "policies/load/pack_files.h"
#include "policies/values/error.h"
#include "policies/values/suggestion.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string AnswerOf(const Policy& policy) {
  if (policy.operations == std::vector{Operation::kScan}) return "scan";
  if (policy.kind->holds_operators) return "hold (opt-in)";
  if (policy.action == Verdict::kAllow) return "repair (opt-in)";
  std::string answer(NameOf(policy.action));
  if (policy.action == Verdict::kDeny && !policy.warn_when.empty()) answer += " or warn";
  if (policy.repair) answer += ", repairable";
  if (policy.operators_below) answer += ", operator below " + FormatVersion(*policy.operators_below);
  if (policy.since) answer += ", since " + FormatVersion(*policy.since);
  return answer;
}

// Returns the policy's answer, preceded by its action under the settings if that differs.
std::string AnswerUnder(const Settings& settings, const Policy& policy) {
  const auto action = ActionUnder(settings, policy);
  const bool is_held_back = policy.since && IsHeldBack(settings, policy, FormatVersion(*policy.since));
  const auto effective = action && is_held_back ? std::min(*action, Verdict::kWarn) : action;
  if (effective == ActionUnder(Settings(), policy)) return AnswerOf(policy);
  return Concat(effective ? NameOf(*effective) : "off", " under these settings; by default ", AnswerOf(policy));
}

// `explain` must also work on a laptop with no cluster in reach, so it waits only briefly for one.
std::shared_ptr<const Catalog> CatalogToExplain(const ExplainCommand& command) {
  std::optional<Cluster> cluster;
  try {
    if (!command.offline && !command.markdown) cluster.emplace(command.cluster.Access());
  } catch (const InputError&) {
    if (!command.cluster.kubeconfig.empty() || !command.cluster.context.empty()) throw;
  }
  return ChooseCatalog(command.catalog, cluster ? &*cluster : nullptr, std::chrono::seconds(3)).catalog;
}

bool IsOfOperator(const Pack& pack) {
  return std::ranges::any_of(pack.matches, [](const Match& match) { return IsCustomGroup(match.type.group); });
}

void PrintPolicy(const Settings& settings, const Pack& pack, const Policy& policy) {
  std::vector<std::string_view> operations;
  operations.reserve(policy.operations.size());
  for (const Operation operation : policy.operations) operations.push_back(NameOf(operation));
  std::cout << policy.id << "\n  Answer:   " << AnswerUnder(settings, policy)
            << "\n  Judges:   " << Join(operations, ", ") << " (" << policy.kind->name << ")\n";
  for (std::string_view label = "  Fields:   "; const FieldPath& field : policy.Fields())
    std::cout << std::exchange(label, "            ") << field.ToString() << "\n";
  for (const auto& [label, text] :
       {std::pair("Requires: ", policy.requirement.empty() ? "" : "it " + policy.requirement),
        {"Only if:  ", Describe(policy.when, "and")},
        {"Unless:   ", Describe(policy.unless, "or")},
        {"Warns if: ", Describe(policy.warn_when, "or")},
        {"Category: ", std::string(policy.category)},
        {"Why:      ", policy.harm.Described()},
        {"Fix:      ", policy.remedy.Described()}}) {
    if (!text.empty()) std::cout << "  " << label << text << "\n";
  }
  for (const std::string& source : policy.sources) std::cout << "  Evidence: " << source << "\n";
  if (IsOfOperator(pack))
    std::cout << "  Seen:     " << (policy.seen.empty() ? "no, only read" : "with operator " + policy.seen) << "\n";
  if (!pack.description.empty()) std::cout << "  Pack:     " << pack.description << "\n";
}

std::string Cited(const std::string& source) {
  return source.starts_with("https://") ? Concat(" ([source](", source, "))") : Concat(" (", source, ")");
}

void PrintEngines(const EngineTable& table) {
  std::cout
      << "| Engine | Images | Version steps that are denied or warned of | Seen refused |\n| --- | --- | --- | --- |\n";
  for (const Engine& engine : table.engines()) {
    std::set<std::string> images;
    for (const Layout& layout : engine.layouts) images.insert(layout.repositories.begin(), layout.repositories.end());
    std::vector<std::string> steps;
    std::vector<std::string> ran;
    for (const Refusal& refusal : engine.refusals) {
      const std::string step = Concat(refusal.only_warns ? "Warn: " : "Deny: ", refusal.why, Cited(refusal.source));
      if (!Contains(steps, step)) steps.push_back(step);
      ran.insert(ran.end(), refusal.ran.begin(), refusal.ran.end());
    }
    std::cout << "| " << engine.title << " (`" << engine.name << "`) | `" << Join(images, "`, `") << "` | "
              << Join(steps, "<br>") << " | " << (ran.empty() ? "Not run" : Join(ran, "<br>")) << " |\n";
  }
}

constexpr std::string_view kGenerated =
    "<!-- Written by `stateguard explain --markdown`. Run scripts/generate after changing a pack. -->\n\n";

void PrintPage(const Pack& pack) {
  std::cout << "# " << pack.title << "\n\n" << kGenerated << pack.description << "\n\n";
  if (pack.engines) PrintEngines(*pack.engines);
  if (!pack.policies.empty())
    std::cout << "| Policy and fields | Category | Answer | Why | Instead |\n| --- | --- | --- | --- | --- |\n";
  for (const Policy& policy : pack.policies) {
    std::string evidence;
    for (const std::string& source : policy.sources) evidence += Cited(source);
    if (!policy.seen.empty()) evidence += Concat(" **Seen** with ", policy.seen, ".");
    std::cout << "| **" << policy.id << "**";
    for (const FieldPath& field : policy.Fields()) std::cout << "<br>`" << field.ToString() << "`";
    std::cout << " | " << policy.category << " | " << AnswerOf(policy) << " | " << policy.harm.Described() << evidence
              << " | " << policy.remedy.Described() << " |\n";
  }
  std::vector<std::string> kinds;
  kinds.reserve(pack.stateful_kinds.size());
  for (const Match& match : pack.stateful_kinds)
    kinds.push_back(Concat("`", match.type.kind, ".", match.type.group, "`"));
  if (!kinds.empty()) std::cout << "\nThe stateful kinds: " << Join(kinds, ", ") << ".\n";
}

void PrintIndex(const Packs& packs) {
  std::cout << "# Policies\n\n"
            << kGenerated
            << "What an operator does was only read from its source, unless the policy says **seen**. `scan` marks "
               "what only\n"
               "`stateguard scan` reports. Strict mode denies a warning of the category `data-loss`. Words in capitals "
               "stand for "
               "values of the edit.\n`stateguard explain POLICY` also shows a policy's conditions.\n\n"
               "| Pack | Kinds | Policies | Seen |\n| --- | --- | --- | --- |\n";
  for (const auto& pack : packs) {
    std::set<std::string_view> kinds;
    for (const Match& match : pack->matches) kinds.insert(match.type.kind);
    const auto seen = std::ranges::count_if(pack->policies, [](const Policy& policy) { return !policy.seen.empty(); });
    std::cout << "| [" << pack->title << "](policies/" << pack->name << ".md) | " << Join(kinds, ", ") << " | "
              << pack->policies.size() << " | " << (IsOfOperator(*pack) ? std::to_string(seen) : "") << " |\n";
  }
}

void PrintReference(const Packs& packs, const ExplainCommand& command) {
  if (command.subject.empty()) PrintIndex(packs);
  std::vector<std::string> names;
  for (const auto& pack : packs) {
    names.push_back(pack->name);
    if (command.index || (!command.subject.empty() && command.subject != pack->name)) continue;
    std::cout << (command.subject.empty() ? "\n#" : "");
    PrintPage(*pack);
  }
  if (!command.subject.empty() && !Contains(names, command.subject))
    throw InputError(Concat("unknown pack '", command.subject, "'; ", DidYouMean(command.subject, names)));
}

}  // namespace

int Run(const ExplainCommand& command) {
  const auto catalog = CatalogToExplain(command);
  const Packs& packs = catalog->packs();
  if (command.markdown) {
    PrintReference(packs, command);
    return kExitOk;
  }
  std::vector<std::string> accepted;
  bool listed = false;
  for (const auto& loaded : packs) {
    const Pack& pack = *loaded;
    if (pack.engines && command.subject == pack.name) {
      PrintEngines(*pack.engines);
      listed = true;
    }
    accepted.push_back(pack.name);
    for (const Policy& policy : pack.policies) {
      if (policy.id == command.subject) {
        PrintPolicy(catalog->settings(), pack, policy);
        return kExitOk;
      }
      accepted.push_back(policy.id);
      const bool is_of_category = command.subject == Concat(kCategoryPrefix, policy.category);
      if (!command.subject.empty() && command.subject != pack.name && !is_of_category) continue;
      std::cout << std::left << std::setw(48) << policy.id << " " << std::setw(10) << policy.category << " "
                << AnswerUnder(catalog->settings(), policy) << "\n";
      listed = true;
    }
  }
  if (!listed && WasRemoved(packs, command.subject))
    throw InputError(Concat("the policy ", command.subject, " has been removed; the changelog says why"));
  if (!listed)
    throw InputError(Concat("unknown policy or pack '", command.subject, "'; ", DidYouMean(command.subject, accepted)));
  return kExitOk;
}

}  // namespace stateguard
