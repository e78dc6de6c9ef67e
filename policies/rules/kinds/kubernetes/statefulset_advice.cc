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

bool HasOperator(const Context& context) { return !ControllerOf(context.edit->old_object).is_null(); }

std::string CommandOnTemplate(const Context& context, const Pair& entry, const char* verb,
                              std::vector<std::string> flags) {
  flags.insert(flags.begin(), {verb, "statefulset/" + context.edit->name});
  if (TemplatesOf(*context.root->old_value).size() > 1) flags.insert(flags.end(), {"--template", entry.key});
  return AsCode(OwnCommand(context.edit->ns, std::move(flags)));
}

std::string AdviseGrowingByHand(const Context& context, const Json& size, std::vector<std::string> names) {
  std::string how;
  if (!names.empty() && std::ssize(names) <= kMaxNamedReplicas) {
    names.insert(names.begin(), {"patch", "pvc"});
    names.insert(names.end(), {"-p", Dump({{"spec", {{"resources", {{"requests", {{"storage", size}}}}}}}})});
    how = " with " + AsCode(Kubectl(context.edit->ns, names));
  }
  return AdviseRecreating(context, Concat("Raise each PVC to ", Show(size), how, ". Then"));
}

void AdviseGrowing(const Pair& entry, const Context& context, const Reading& claims, Fault& fault) {
  const Json& size = RequestOf(*entry.new_value);
  const auto is_smaller = [&](const Json& request) { return std::is_gt(CompareSizes(size, request)); };
  const auto obstacle = WhyCannotGrow(*context.cluster, claims, ClassOf(*entry.old_value), is_smaller);
  if (!HasOperator(context) && obstacle) {
    fault.remedy =
        Concat(*obstacle, " To copy the data to larger PVs, with downtime, run ",
               CommandOnTemplate(context, entry, "migrate", {"--size", ScalarText(size)}), ", and apply again.");
  } else if (!HasOperator(context)) {
    fault.remedy = Concat("Run ", CommandOnTemplate(context, entry, "grow", {"--to", ScalarText(size)}),
                          ", and apply again. It raises the PVCs, and orphans and adopts the pods with no restart.");
  } else {
    std::vector<std::string> names;
    if (!claims.found()) names = NamesByOrdinal(Concat(entry.key, "-", context.edit->name, "-"), context);
    for (const Json* claim : claims.objects) {
      if (is_smaller(RequestOf(*claim))) names.emplace_back(NameOf(*claim));
    }
    fault.remedy = AdviseGrowingByHand(context, size, std::move(names));
    fault.revise_remedy = [obstacle](const std::string& remedy) { return AdviceDespite(obstacle, remedy); };
  }
}

}  // namespace

std::string AdviseRecreating(const Context& context, std::string_view opening) {
  if (!HasOperator(context))
    return Concat(opening, " pipe the new manifest into ",
                  AsCode(OwnCommand(context.edit->ns, {"recreate", "-f", "-"})),
                  ", which keeps the PVCs, and apply again.");
  // cass-operator 1.7.0 recreates it with 0 replicas, so the new StatefulSet adopts the pods and scales them away.
  return Concat(opening, " run ", OrphaningDelete(context),
                ". The PVCs stay, and its operator makes it again. Some do so with 0 replicas at first, which stops "
                "all pods.");
}

std::string AdviseRelabelling(const Context& context) {
  if (!HasOperator(context)) return AdviseRecreating(context, "Keep it, or");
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

void AdviseNewDisks(const Pair& entry, const Context& context, Fault& fault) {
  const Json& size = RequestOf(*entry.new_value);
  const Json& storage_class = ClassOf(*entry.new_value);
  const auto order = CompareSizes(size, RequestOf(*entry.old_value));
  const Reading claims = context.cluster->Read(
      {.type = ClaimType(), .ns = context.edit->ns, .name = Concat(entry.key, "-", context.edit->name, "-#")});
  const auto all_have = [&](const auto& has) { return claims.found() && std::ranges::all_of(claims.objects, has); };
  const bool moves = storage_class != ClassOf(*entry.old_value) && !storage_class.is_null() &&
                     !all_have([&](const Json* claim) { return ClassOf(*claim) == storage_class; });
  const bool resizes = !std::is_eq(order) &&
                       !all_have([&](const Json* claim) { return std::is_eq(CompareSizes(RequestOf(*claim), size)); });
  if (!moves && !resizes) {
    fault.remedy = AdviseRecreating(context, "No PVC has to change, so");
  } else if (!moves && std::is_gt(order)) {
    AdviseGrowing(entry, context, claims, fault);
  } else if (HasOperator(context) || (moves && Text(storage_class).empty()) || (resizes && AmountOf(size) <= 0)) {
    fault.remedy =
        Concat("Keep ", fault.before, ". PVCs that exist stay as they are even if the StatefulSet is made again.");
  } else {
    std::vector<std::string> flags;
    if (moves) flags = {"--storage-class", std::string(Text(storage_class))};
    if (resizes) flags.insert(flags.end(), {"--size", ScalarText(size)});
    fault.remedy =
        Concat("Keep ", fault.before, ". Or run ", CommandOnTemplate(context, entry, "migrate", std::move(flags)),
               ", which copies the data with downtime, and apply again.");
  }
}

}  // namespace stateguard
