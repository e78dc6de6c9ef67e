#include "policies/admit/indirect_edits.h"

#include "policies/admit/gap_recorder.h"
#include "policies/admit/override.h"
#include "policies/admit/requester.h"
#include "policies/engines/predecessor.h"
#include "policies/storage/workloads.h"

namespace stateguard {

void JudgeAsEditOfData(const Catalog& catalog, const GuardedKind& guarded, const Edit& create, ClusterReader& cluster,
                       const PolicyFilter& wanted, Evaluation& evaluation) {
  if (create.operation != Operation::kCreate || !(create.IsOf(StatefulSetType()) || create.IsOf(DeploymentType())) ||
      !HasClaims(create.new_object))
    return;
  const auto judges_only_updates = [&](const ActivePolicy& active) {
    const Policy& policy = *active.policy;
    return Contains(policy.operations, Operation::kUpdate) && !Contains(policy.operations, Operation::kCreate) &&
           !policy.refused_by_kubernetes && !policy.kind->holds_operators && wanted(active);
  };
  if (std::ranges::none_of(guarded.policies, judges_only_updates)) return;
  GapRecorder reader(cluster, "the data that it starts on", evaluation.gaps);
  auto earlier =
      PredecessorOf({&reader, &catalog.storage_facts(), create.time}, catalog.engines(), create.ns, create.new_object);
  if (!earlier) return;

  Edit update = create;
  update.operation = Operation::kUpdate;
  update.old_object = std::move(earlier->workload);
  Evaluation more = Evaluate(catalog, guarded, update, cluster, judges_only_updates);
  evaluation.omitted += more.omitted;
  std::ranges::move(more.gaps, std::back_inserter(evaluation.gaps));
  const auto& as_of = catalog.settings().policies_as_of;
  for (const FindingPtr& found : more.findings) {
    Finding finding = *found;
    finding.detail = Trim(Concat(finding.detail, " ", Printable(earlier->evidence)));
    finding.repair.reset();
    finding.unconfirmed = finding.unconfirmed || reader.failures() > 0;
    // Creates are judged in this way only since 0.3.
    finding.too_new = finding.too_new || (as_of && as_of < ParseVersion("0.3"));
    if (!earlier->certain) {
      finding.action = std::min(finding.action, Verdict::kWarn);
      finding.protected_by.clear();
    }
    evaluation.findings.push_back(Share(std::move(finding)));
  }
}

Findings JudgeIndirectDelete(const Catalog& catalog, const Edit& cause, const Json& object, ClusterReader& cluster) {
  Edit deletion = EditBetween(object, nullptr);
  deletion.user = cause.user;
  deletion.time = cause.time;
  const GuardedKind* guarded = catalog.KindOf(deletion);
  if (guarded == nullptr) return {};
  const Override written = ReadOverride(object, cause.time);
  return Evaluate(catalog, *guarded, deletion, cluster,
                  [&](const ActivePolicy& active) {
                    const Policy& policy = *active.policy;
                    return active.action != Verdict::kAllow && !policy.kind->follows_deletes &&
                           !(policy.spares_operators && IsNamedAsOperator(catalog.settings(), cause.user)) &&
                           !(written.problem.empty() && Contains(written.policies, policy.id));
                  })
      .findings;
}

}  // namespace stateguard
