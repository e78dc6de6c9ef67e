#include "policies/history/record.h"

#include <ranges>

#include "policies/admit/message.h"
#include "policies/history/changed_fields.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// With these limits a Change stays below 16 KiB.
constexpr size_t kMaxRecordedFields = 16;
constexpr size_t kMaxRecordedFindings = 4;
constexpr size_t kMaxFindingBytes = 700;

void NameAfterObject(Json& change, std::string_view identity) {
  constexpr size_t kMaxStemBytes = 48;
  const Json& object = change["spec"]["object"];
  std::string stem =
      FoldToDns(Concat(Text(At(object, "kind")), "-", Text(At(object, "name"))).substr(0, kMaxStemBytes));
  std::ranges::replace(stem, '.', '-');
  change["metadata"]["name"] = Concat(stem, "-", Digest(Concat(ObjectKeyOf(object), identity)));
  change["metadata"]["labels"][std::string(kObjectLabel)] = ObjectKeyOf(object);
}

}  // namespace

bool IsAutomatic(const User& user) {
  const auto is_like = [&](const char* glob) { return MatchesGlob(glob, user.name); };
  return Contains(ControlPlaneUsers(), user.name) ||
         (user.IsServiceAccount() &&
          std::ranges::any_of(
              std::array{"*autoscaler*", "*:keda-operator", "*autoresizer*", "*:kube-system:*-controller"}, is_like));
}

bool IsStateful(const GuardedKind& kind, const Edit& edit) {
  if (kind.Is(StatefulSetType()) || kind.Is(ClaimType())) return true;
  if (kind.Is(DeploymentType()))
    return edit.subresource.empty() && (HasClaims(edit.old_object) || HasClaims(edit.new_object));
  return IsCustomGroup(kind.match.type.group) && (!kind.only_deletes || edit.operation == Operation::kDelete);
}

Json AnswerOf(const Decision& decision) {
  Json findings = Json::array();
  for (const Ruling& ruling : decision.rulings | std::views::take(kMaxRecordedFindings)) {
    findings.push_back({{"policy", ruling.finding->policy},
                        {"category", ruling.finding->category},
                        {"message", OneLineOfAdvice(InOneLine(ruling), kMaxFindingBytes)}});
  }
  Json answer = {{"verdict", NameOf(decision.verdict)},
                 {"enforce", NameOf(decision.Enforced())},
                 {"findings", std::move(findings)}};
  const auto is_refused = [](const Ruling& ruling) {
    return ruling.finding->refused && ruling.reason != Ruling::Reason::kRepaired;
  };
  if (const auto first = std::ranges::find_if(decision.rulings, is_refused); first != decision.rulings.end())
    answer["refused"] = OneLine(first->finding->path.ToString(), 250);
  return answer;
}

Json ChangeFor(const Edit& edit, Json answer, int64_t microsecond) {
  constexpr size_t kMaxUserBytes = 256;
  Json spec = std::move(answer);
  const bool is_denied = spec["verdict"] == "deny";
  spec["object"] = {{"apiVersion", edit.group.empty() ? edit.version : Concat(edit.group, "/", edit.version)},
                    {"kind", edit.kind},
                    {"name", edit.name}};
  if (const auto uid = UidOf(edit.stored()); !uid.empty() && (!is_denied || edit.operation != Operation::kCreate))
    spec["object"]["uid"] = uid;
  spec["operation"] = NameOf(edit.operation);
  spec["user"] = OneLine(edit.user.name, kMaxUserBytes);
  spec["time"] = FormatTime(edit.time);
  spec["microsecond"] = microsecond;
  spec["count"] = 1;
  if (edit.dry_run) spec["dryRun"] = true;
  Json::array_t fields = edit.operation == Operation::kUpdate ? ChangedFields(edit) : Json::array_t();
  if (fields.size() > kMaxRecordedFields) spec["moreFields"] = fields.size() - kMaxRecordedFields;
  fields.resize(std::min(fields.size(), kMaxRecordedFields));
  spec["fields"] = std::move(fields);

  // A deployer repeats a denied edit, often with a new checksum in it, so the paths stand for the edit there.
  std::string identity =
      Concat(Dump(spec["object"]), NameOf(edit.operation), edit.user.name, Dump(spec["fields"]), Dump(spec["verdict"]));
  for (const Json& finding : spec["findings"]) identity += Text(finding["policy"]);
  if (!is_denied) {
    identity += edit.subresource.empty()
                    ? Concat(Dump(At(edit.old_object, "metadata", "generation")), DigestOfSpec(edit.new_object))
                    : Dump(At(edit.old_object, "metadata", "resourceVersion"));
  }
  Json change = {{"apiVersion", ChangeType().ApiVersion()}, {"kind", ChangeType().kind}, {"spec", std::move(spec)}};
  NameAfterObject(change, identity);
  return change;
}

void MoveToOwner(Json& change, const Json& owner) {
  change["spec"]["object"] = {{"apiVersion", At(owner, "apiVersion")},
                              {"kind", At(owner, "kind")},
                              {"name", NameOf(owner)},
                              {"uid", UidOf(owner)}};
  NameAfterObject(change, std::string(NameOf(change)));
}

}  // namespace stateguard
