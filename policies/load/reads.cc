#include "policies/load/reads.h"

#include "policies/load/catalog.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void Project(const Uses& uses, const std::vector<Operation>& operations, Reads& reads, bool of_engines = false) {
  if (of_engines && !reads.guarded_of_engines) reads.guarded_of_engines.emplace();
  Projection& guarded = of_engines && reads.guarded_of_engines ? *reads.guarded_of_engines : reads.guarded;
  for (const PathUse& use : uses.paths) {
    for (const FieldPath& path : use.Spellings()) {
      for (const Operation operation : operations) reads.by_operation.at(static_cast<size_t>(operation)).Add(path);
      if (!Contains(operations, Operation::kUpdate)) continue;
      if (!of_engines) reads.update_without_engines.Add(path);
      // Policies see the stored status on both sides, so a change of status alone never matters.
      const bool is_status = !path.steps().empty() && path.steps().front().name == "status";
      if (!is_status) guarded.Add(path);
    }
  }
}

const Reads& WhatTheEngineReads() {
  static const Reads kReads = [] {
    Projection all;
    for (const char* path :
         {"apiVersion", "kind", "metadata.name", "metadata.generateName", "metadata.namespace", "metadata.uid",
          "metadata.generation", "metadata.ownerReferences", "metadata.creationTimestamp", "metadata.deletionTimestamp",
          "metadata.finalizers", "metadata.labels", "metadata.annotations"}) {
      all.Add(FieldPath::Parse(path));
    }
    Reads reads{.by_operation = {all, all, all}, .update_without_engines = all};
    for (const std::string_view name :
         {kAllowAnnotation, kAllowUntilAnnotation, kGenerationStamp, kSpecStamp, kProtectSwitch})
      reads.guarded.Add(FieldPath::Parse("metadata.annotations").Field(name));
    for (const std::string_view name : {kModeLabel, kProtectSwitch})
      reads.guarded.Add(FieldPath::Parse("metadata.labels").Field(name));
    return reads;
  }();
  return kReads;
}

}  // namespace

Reads ReadsOf(const GuardedKind& kind, bool of_operators) {
  Reads reads = WhatTheEngineReads();
  std::map<const Pack*, std::vector<Operation>> operations_of;
  for (const PackMatch& from : kind.packs) operations_of.try_emplace(from.pack);
  for (const ActivePolicy& active : kind.policies) {
    const Policy& policy = *active.policy;
    if (of_operators || !policy.kind->holds_operators)
      Project(policy.AllUses(), policy.operations, reads, policy.NeedsEngine() && kind.Is(StatefulSetType()));
    std::vector<Operation>& operations = operations_of[active.pack];
    for (const Operation operation : policy.operations) {
      if (!Contains(operations, operation)) operations.push_back(operation);
    }
  }
  for (const auto& [pack, operations] : operations_of) {
    Project(pack->uses, operations, reads);
    // A delete is judged by the PVCs of all the pack's `volumes`.
    for (const auto& volume : pack->volumes) Project(volume->uses, {Operation::kDelete}, reads);
  }
  // A workload that is created over existing data is judged as an update too.
  if (kind.Is(StatefulSetType()) || kind.Is(DeploymentType()))
    reads.by_operation.at(static_cast<size_t>(Operation::kCreate)).Add(reads.Of(Operation::kUpdate));
  // The trash copies a Secret, whichever policies are switched on.
  if (kind.Is(SecretType())) {
    Project({.paths = {{FieldPath::Parse("data")}}, .types = {}}, {Operation::kUpdate, Operation::kDelete}, reads);
    for (Projection* projection :
         {&reads.by_operation.at(static_cast<size_t>(Operation::kUpdate)),
          &reads.by_operation.at(static_cast<size_t>(Operation::kDelete)), &reads.update_without_engines}) {
      for (const char* path : {"type", "immutable", "metadata.resourceVersion"})
        projection->Add(FieldPath::Parse(path));
    }
  }
  if (kind.goes_to_trash) {
    for (const char* path : {"spec", "status.phase"})
      reads.by_operation.at(static_cast<size_t>(Operation::kDelete)).Add(FieldPath::Parse(path));
  }
  return reads;
}

}  // namespace stateguard
