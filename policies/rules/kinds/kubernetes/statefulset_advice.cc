#include "policies/rules/kinds/kubernetes/statefulset_advice.h"

#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// With more replicas than this, a command that names them all would bury the message.
constexpr int64_t kMaxNamedReplicas = 50;

std::string OrphaningDelete(const Context& context) {
  return AsCode(Kubectl(context.edit->ns, {"delete", "statefulset", context.edit->name, "--cascade=orphan"}));
}

// Returns PREFIX0, PREFIX1 and so on for the replicas of the stored StatefulSet, or nothing if there are too many.
std::vector<std::string> NamesByOrdinal(const std::string& prefix, const Context& context) {
  const Ordinals ordinals = Ordinals::Of(*context.root->old_value);
  std::vector<std::string> names;
  if (ordinals.end - ordinals.begin > kMaxNamedReplicas) return names;
  for (int64_t i = ordinals.begin; i < ordinals.end; ++i) names.push_back(prefix + std::to_string(i));
  return names;
}

}  // namespace

std::string AdviseRecreating(const Context& context, std::string_view opening) {
  // cass-operator 1.7.0 recreates it with 0 replicas, so the new StatefulSet adopts the pods and scales them away.
  const std::string_view rest = ControllerOf(context.edit->old_object).is_null()
                                    ? ", which leaves the pods and PVCs, and apply again."
                                    : ". The PVCs stay, and its operator makes it again. Some do so with 0 replicas "
                                      "at first, which stops all pods.";
  return Concat(opening, " run ", OrphaningDelete(context), rest);
}

std::string AdviseRelabelling(const Context& context) {
  std::vector<std::string> arguments = NamesByOrdinal(context.edit->name + "-", context);
  const auto& labels = Members(At(*context.root->new_value, "spec", "selector", "matchLabels"));
  std::string how;
  if (!arguments.empty() && !labels.empty() && std::ssize(labels) <= kMaxNamedReplicas) {
    arguments.insert(arguments.begin(), {"label", "--overwrite", "pods"});
    for (const auto& [name, value] : labels) arguments.push_back(Concat(name, "=", ScalarText(value)));
    how = " with " + AsCode(Kubectl(context.edit->ns, arguments));
  }
  return Concat("Keep it. Or run ", OrphaningDelete(context), ", give the running pods the new labels", how,
                ", and apply again.");
}

void AdviseGrowing(const Pair& entry, const Context& context, Fault& fault) {
  const std::string prefix = Concat(entry.key, "-", context.edit->name, "-");
  const Json& size = RequestOf(*entry.new_value);
  const auto is_smaller = [&](const Json& request) { return std::is_gt(CompareSizes(size, request)); };
  const Reading claims = context.cluster->Read({.type = ClaimType(), .ns = context.edit->ns, .name = prefix + "#"});
  fault.revise_remedy = [reason = WhyCannotGrow(*context.cluster, claims, ClassOf(*entry.old_value), is_smaller)](
                            const std::string& remedy) { return AdviceDespite(reason, remedy); };

  std::vector<std::string> names = claims.found() ? std::vector<std::string>() : NamesByOrdinal(prefix, context);
  for (const Json* claim : claims.objects) {
    if (is_smaller(RequestOf(*claim))) names.emplace_back(NameOf(*claim));
  }
  if (claims.found() && names.empty()) {
    fault.remedy = AdviseRecreating(context, "The PVCs are that large already, so");
    return;
  }
  std::string how;
  if (!names.empty() && std::ssize(names) <= kMaxNamedReplicas) {
    names.insert(names.begin(), {"patch", "pvc"});
    names.insert(names.end(), {"-p", Dump({{"spec", {{"resources", {{"requests", {{"storage", size}}}}}}}})});
    how = " with " + AsCode(Kubectl(context.edit->ns, names));
  }
  fault.remedy = AdviseRecreating(context, Concat("Raise each PVC to ", fault.after, how, ". Then"));
  if (!ControllerOf(context.edit->old_object).is_null()) return;
  std::vector<std::string> grow = {"stateguard", "grow", "statefulset/" + context.edit->name, "--to", ScalarText(size)};
  if (TemplatesOf(*context.root->old_value).size() > 1) grow.insert(grow.end(), {"--template", entry.key});
  if (!context.edit->ns.empty()) grow.insert(grow.end(), {"-n", context.edit->ns});
  fault.remedy = Concat("Run ", AsCode(ShellCommand(grow)), ", and apply again. Or by hand: ", fault.remedy);
}

}  // namespace stateguard
