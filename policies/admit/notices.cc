#include "policies/admit/notices.h"

#include "policies/model/fault.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The number is limited because each unknown id costs a search through all policies.
constexpr size_t kMaxUnknownIds = 3;

std::optional<Finding> OfModeLabel(const Json& ns, const Settings& settings) {
  const auto label = Label(ns, kModeLabel);
  if (label.empty() || ParseMode(label)) return std::nullopt;
  const std::string nearest = Nearest(label, {kModeNames.begin(), kModeNames.end()});
  const std::string command =
      Kubectl("", {"label", "--overwrite", "namespace", std::string(NameOf(ns)), Concat(kModeLabel, "=", nearest)});
  return Finding{.policy = "stateguard/unknown-mode",
                 .path = FieldPath::Parse("metadata.labels").Field(kModeLabel),
                 .change = Show(label),
                 .harm = Concat("There is no mode ", Show(label), ", so the namespace is in the default one, ",
                                NameOf(settings.default_mode), "."),
                 .remedy = Concat("Did you mean ", nearest, "? Then run ", AsCode(command), "."),
                 .action = Verdict::kWarn,
                 .notice = true};
}

std::vector<Finding> OfOverride(const Json& object, const Json& earlier, const Packs& packs) {
  const std::vector<std::string> known_before = Split(Annotation(earlier, kAllowAnnotation), ',');
  std::vector<Finding> findings;
  for (const std::string& id : Split(Annotation(object, kAllowAnnotation), ',')) {
    if (findings.size() == kMaxUnknownIds) break;
    if (FindPolicy(packs, id) != nullptr || WasRemoved(packs, id) || Contains(known_before, id)) continue;
    findings.push_back({.policy = "stateguard/unknown-policy",
                        .path = FieldPath::Parse("metadata.annotations").Field(kAllowAnnotation),
                        .change = Show(id),
                        .harm = Concat("There is no policy ", Show(id), ", so this overrides nothing."),
                        .remedy = Concat("Did you mean ", Nearest(id, PolicyIds(packs)), "?"),
                        .action = Verdict::kWarn,
                        .notice = true});
  }
  return findings;
}

}  // namespace

Findings NoticeTypos(const Catalog& catalog, const Edit& edit) {
  Findings findings;
  for (Finding& finding : OfOverride(edit.new_object, edit.old_object, catalog.packs()))
    findings.push_back(Share(std::move(finding)));
  if (edit.IsOf(NamespaceType()) && Label(edit.new_object, kModeLabel) != Label(edit.old_object, kModeLabel)) {
    if (auto finding = OfModeLabel(edit.new_object, catalog.settings())) findings.push_back(Share(std::move(*finding)));
  }
  return findings;
}

std::vector<std::string> TypoHints(const Catalog& catalog, const Edit& edit, Parents& parents) {
  std::vector<Finding> findings = OfOverride(edit.old_object, Null(), catalog.packs());
  if (auto finding = OfModeLabel(parents.Namespace().first(), catalog.settings()))
    findings.push_back(std::move(*finding));
  std::vector<std::string> hints;
  hints.reserve(findings.size());
  for (const Finding& finding : findings) hints.push_back(Concat(finding.harm, " ", finding.remedy));
  return hints;
}

}  // namespace stateguard
