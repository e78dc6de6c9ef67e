// A stateful pod does not start again without its Secret, and stored data cannot be read without the key that
// encrypted it. This reads which keys of the Secret change, and the workloads of its namespace.

#include "policies/engines/database.h"
#include "policies/engines/first_start.h"
#include "policies/engines/history.h"
#include "policies/engines/secret_use.h"
#include "policies/rules/rule.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A pod keeps the variables that it started with, while the kubelet soon updates a mounted file.
std::string WhereOldValueIs(const Edit& edit, const SecretUse& use) {
  const Json& workload = *use.workload;
  if (use.key.empty() || use.variable.empty() || !(PodType().Describes(workload) || IsReadyOrUnknown(workload)))
    return "";
  const std::string target = Concat(Lower(Text(At(workload, "kind"))), "/", NameOf(workload));
  return Concat("Until its pod restarts, ", AsCode(Kubectl(edit.ns, {"exec", target, "--", "printenv", use.variable})),
                " shows the old value.");
}

Fault OfSecretUse(const Edit& edit, const SecretUse& use, std::string_view key, std::string change) {
  return {.path = key.empty() ? FieldPath() : FieldPath::Parse("data").Field(key),
          .change = std::move(change),
          .detail = Concat(KindAndName(*use.workload), " reads it",
                           use.key.empty() || use.variable.empty() ? "" : " as " + use.variable, "."),
          .afterwards = WhereOldValueIs(edit, use),
          .protected_by = ""};
}

// The rule kind first-start-secret says more about a key that a database reads only at its first start.
bool IsReadAtFirstStart(const Context& context, const SecretUse& use) {
  return ControllerOf(*use.workload).is_null() && !PodType().Describes(*use.workload) &&
         std::ranges::any_of(DatabasesOf(*context.engines, *use.workload), [&](const Database& database) {
           return database.KeepsData() &&
                  std::ranges::any_of(FirstStartKeys(database, context.edit->name), [&](const FirstStartKey& first) {
                    return !At(context.edit->old_object, "data", first.key).is_null() &&
                           (context.edit->operation == Operation::kDelete || first.key == use.key);
                  });
         });
}

// Returns "" unless the edit takes a value away.
std::string_view HowValueGoes(const Edit& edit, const std::string& key) {
  const Json& before = At(edit.old_object, "data", key);
  const Json& after = At(edit.new_object, "data", key);
  if (before.is_null() || before == after) return "";
  if (after.is_null()) return "deleted";
  return after == "empty" ? "emptied" : "";
}

Faults FindNeededKeys(const Context& context) {
  const Edit& edit = *context.edit;
  const auto& stored = Members(At(edit.old_object, "data"));
  const auto goes = [&](const auto& entry) { return !HowValueGoes(edit, entry.first).empty(); };
  // A controller that owns the Secret writes it again.
  if (std::ranges::none_of(stored, goes) || !ControllerOf(edit.old_object).is_null()) return {};
  Faults faults;
  for (const SecretUse& use : UsesOfSecret(context.storage(), edit.ns, edit.name)) {
    if (use.is_optional || !HasClaims(*use.workload) || IsReadAtFirstStart(context, use)) continue;
    if (edit.operation == Operation::kDelete) return {OfSecretUse(edit, use, "", "deleted")};
    // Keys come and go in a Secret that is read as a whole, so only the loss of all counts there.
    if (use.key.empty() && std::ranges::all_of(stored, goes) &&
        std::ranges::all_of(Members(At(edit.new_object, "data")),
                            [](const auto& entry) { return entry.second == "empty"; }))
      return {OfSecretUse(edit, use, "", "emptied")};
    const Fault fault = OfSecretUse(edit, use, use.key, std::string(HowValueGoes(edit, use.key)));
    // A pod starts with an empty variable, and an empty token is how people switch a feature off.
    if (fault.change == "emptied" && MatchesGlob("*token*", Lower(use.variable))) continue;
    if (!fault.change.empty() && std::ranges::find(faults, fault.path, &Fault::path) == faults.end())
      faults.push_back(fault);
  }
  return faults;
}

Faults FindEncryptionKeys(const Context& context) {
  const Edit& edit = *context.edit;
  std::vector<std::string> changed;
  for (const auto& [key, value] : Members(At(edit.old_object, "data"))) {
    if (value == "old" && At(edit.new_object, "data", key) != "old") changed.push_back(key);
  }
  if (changed.empty()) return {};
  const std::vector<SecretUse> uses = UsesOfSecret(context.storage(), edit.ns, edit.name);
  Faults faults;
  for (const std::string& key : changed) {
    const auto use = std::ranges::find_if(uses, [&](const SecretUse& each) { return IsUsedToEncrypt(each, key); });
    if (use == uses.end()) continue;
    const auto how = HowValueGoes(edit, key);
    faults.push_back(OfSecretUse(edit, *use, key, how.empty() ? "changed" : std::string(how)));
    // The protect label on the Secret or its namespace turns this warning into a denial.
    faults.back().protected_by.reset();
  }
  return faults;
}

Rule LoadSecretInUse(const Config& policy, Binder& binder) {
  binder.Reads("data");
  binder.Reads("stringData");
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType(), &PodType()}) binder.Reads(*type);
  return policy["finds"].String() == "needed" ? FindNeededKeys : FindEncryptionKeys;
}

}  // namespace

RuleKind SecretInUseKind() {
  return {
      .name = "secret-in-use",
      .doc = "Reports a key of a Secret that a workload depends on, for any image.",
      .keys = {{"finds",
                "string",
                "One that a pod with a PVC needs, and that is deleted or emptied; one that encrypts stored data, and "
                "that changes.",
                true,
                {"needed", "encrypting"}}},
      .operations = {Operation::kUpdate, Operation::kDelete},
      .load = LoadSecretInUse,
      .judges_secrets = true};
}

}  // namespace stateguard
