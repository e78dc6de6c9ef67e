#include "cli/migrate/statefulset/replacement.h"

#include "cli/migrate/statefulset/claim_holds.h"
#include "cli/migrate/statefulset/saved_copy.h"
#include "policies/model/marks.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

ApiWrite Creation(const Json& statefulset) { return CreationOf(StatefulSetType(), statefulset); }

ApiWrite Orphaning(const Json& statefulset, const Json& preconditions) {
  return {.method = "DELETE",
          .type = StatefulSetType(),
          .name = std::string(NameOf(statefulset)),
          .body = {{"propagationPolicy", "Orphan"}, {"preconditions", preconditions}}};
}

// Returns the first field that admission has changed and that decides which pods and PVCs stay, or "" if there is none.
std::string MutatedField(const Json& sent, const Json& admitted) {
  for (const char* key : {"template", "replicas", "ordinals", "selector", "persistentVolumeClaimRetentionPolicy"}) {
    if (!Same(At(sent, "spec", key), At(admitted, "spec", key))) return Concat("spec.", key);
  }
  if (IsSwitchedOn(sent, kProtectSwitch) && !IsSwitchedOn(admitted, kProtectSwitch)) return std::string(kProtectSwitch);
  return "";
}

void RefuseMutation(const Json& sent, const Json& admitted) {
  if (const std::string field = MutatedField(sent, admitted); !field.empty())
    throw InputError(Concat("a mutating webhook or policy would change ", field, " of ", KindAndName(sent),
                            ", so its pods could restart or lose their protection. Exempt the StatefulSet from it, or "
                            "roll that change out first. Then run this again"));
}

// A finalizer would keep the StatefulSet terminating, or make its controller clean up as if the delete were final.
void CheckFinalizers(const Json& statefulset) {
  for (const Json& finalizer : Items(At(statefulset, "metadata", "finalizers"))) {
    // The garbage collector removes its own finalizers.
    if (finalizer == "orphan" || (finalizer == "foregroundDeletion" && IsTerminating(statefulset))) continue;
    throw InputError(Concat(KindAndName(statefulset), " has the finalizer ", Printable(Text(finalizer)),
                            ", so it cannot be made again; have its controller remove it, and run this again"));
  }
}

// Returns the object as admission has left it.
Json CreateOrExplain(const PlanClient& client, const ApiWrite& request) {
  ApiReply reply = client.Send(request);
  if (reply.status == 409)
    throw std::runtime_error(
        Concat("somebody else has created StatefulSet ", client.target().name,
               " meanwhile, so this run has not finished. Its PVCs are kept. Suspend the deployer, "
               "check the StatefulSet's replicas and image, and run this again"));
  if (!reply.ok()) request.Fail(reply);
  return std::move(reply.body);
}

// A StatefulSet adopts only the pods that its selector matches.
void LabelOrphans(const PlanClient& client, const Json& copy) {
  const Json& selector = At(copy, "spec", "selector");
  std::vector<std::string> keys;
  for (const auto& [key, value] : Members(At(selector, "matchLabels"))) keys.push_back(key);
  for (const Json& expression : Items(At(selector, "matchExpressions"))) keys.emplace_back(Text(At(expression, "key")));
  for (const Json& pod : client.List(PodType(), client.target().name + "-#")) {
    Json labels = Json::object();
    for (const std::string& key : keys) {
      const Json& wanted = At(copy, "spec", "template", "metadata", "labels", key);
      if (wanted != At(pod, "metadata", "labels", key)) labels[key] = wanted;
    }
    if (labels.empty() || IsTerminating(pod) || !ControllerOf(pod).is_null()) continue;
    client.Write({.method = "PATCH",
                  .type = PodType(),
                  .name = std::string(NameOf(pod)),
                  .body = {{"metadata", {{"labels", labels}}}}});
  }
}

// Saves a copy, holds the PVCs, and deletes the StatefulSet with that uid. Returns the copy, which is made from
// exactly the version that was deleted.
Json SaveAndOrphan(const PlanClient& client, std::string_view uid, const Replacement& replacement) {
  Json copy;
  client.Await("the StatefulSet to hold still", [&] {
    const Json live = client.StatefulSet();
    if (UidOf(live) != uid || IsTerminating(live))
      throw std::runtime_error("somebody else has deleted or replaced the StatefulSet");
    // Until its controller has seen the last edit, the status does not show a rollout.
    if (At(live, "status", "observedGeneration") != At(live, "metadata", "generation")) return false;
    CheckReplaceable(live);
    const Json saved = std::exchange(copy, replacement.make(live));
    if (SealOf(saved) != SealOf(copy)) SaveCopy(client, copy);
    HoldClaims(client, copy);
    return TryToOrphan(client, live);
  });
  return copy;
}

// The copy is deleted last, so that a run which is interrupted here finds it again.
void CleanUp(const PlanClient& client, const Json& copy) {
  client.Await("its fields to get their owners back",
               [&] { return TryToRestoreFieldOwners(client, StatefulSetType(), client.StatefulSet(), copy); });
  ReleaseClaims(client);
  DeleteCopy(client);
}

}  // namespace

Json ExistingStatefulSet(const PlanClient& client) {
  Json live = client.StatefulSet();
  if (live.is_null() || IsTerminating(live))
    throw InputError(Concat("there is no StatefulSet ", client.target().ns, "/", client.target().name));
  return live;
}

void CheckReplaceable(const Json& statefulset) {
  // A new StatefulSet does not know which revision the pods had before.
  const Json& status = At(statefulset, "status");
  if (At(statefulset, "spec", "updateStrategy", "type") != "OnDelete" &&
      At(status, "currentRevision") != At(status, "updateRevision"))
    throw InputError(Concat(KindAndName(statefulset), " is part-way through a rollout; let that finish first"));
  CheckFinalizers(statefulset);
}

// A dry run under the real name ends in a conflict, which does not show what admission has made of the object.
Json AsAdmitted(const PlanClient& client, const Json& statefulset) {
  constexpr size_t kMaxStem = 40;  // With the suffix, the name stays within a StatefulSet's 52 characters.
  const std::string name(NameOf(statefulset));
  const std::string other = name.substr(0, kMaxStem) + "x-dry-run";
  ApiWrite request = AsDryRun(Creation(statefulset));
  request.body["metadata"]["name"] = other;
  const ApiReply reply = client.Send(request);
  // A policy on names may refuse this name. The create is checked again under the real one.
  if (reply.status / 100 == 4) return nullptr;
  if (!reply.ok()) request.Fail(reply);
  std::string admitted = Dump(reply.body);
  for (size_t at = admitted.find(other); at != std::string::npos; at = admitted.find(other, at + name.size()))
    admitted.replace(at, other.size(), name);
  return ParseJson(admitted).value_or(Json());
}

void DryRunReplacement(const PlanClient& client, const Json& live, const Replacement& replacement) {
  CheckReplaceable(live);
  const Json copy = replacement.make(live);
  DryRunHold(client, copy);
  client.Write(AsDryRun(Orphaning(live, Json())));
  // The API server notices the existing name last, so a conflict means that admission has passed.
  std::ignore = client.TryWrite(AsDryRun(Creation(copy)));
  if (!replacement.keeps_pods) return;
  if (const Json admitted = AsAdmitted(client, copy); !admitted.is_null()) RefuseMutation(copy, admitted);
  // Restoring the field owners is an update, which other webhooks may see.
  const ApiWrite update{.method = "PATCH",
                        .type = StatefulSetType(),
                        .name = client.target().name,
                        .body = Json::object(),
                        .dry_run = true};
  const ApiReply reply = client.Send(update);
  if (!reply.ok()) update.Fail(reply);
  RefuseMutation(live, reply.body);
}

std::vector<Step> StepsToReplace(const PlanClient& client, const Json& live, const Replacement& replacement) {
  const auto copy = std::make_shared<Json>();
  return {
      {{Concat("Save it in ConfigMap ", CopyName(client.target()), ", and hold its PVCs against garbage collection")},
       [=, &client] { *copy = SaveAndOrphan(client, UidOf(live), replacement); }},
      {{"Make it again around its running pods, with " + replacement.what_is_new}, [=, &client] {
         AwaitDeletion(client, live);
         CreateFromCopy(client, *copy, replacement.keeps_pods);
       }}};
}

std::optional<Step> StepToCleanUp(const PlanClient& client, const Json& live, const Json& config_map) {
  const std::vector<Json> held = HeldClaims(client);
  if (config_map.is_null() && held.empty()) return std::nullopt;
  if (!config_map.is_null()) CheckNoReplicaIsLost(client, live, held);
  return Step{
      {Concat("Clean up after an earlier run: release its PVCs, and discard ConfigMap ", CopyName(client.target()))},
      [&client, copy = CopyIn(config_map)] { CleanUp(client, copy); }};
}

bool TryToOrphan(const PlanClient& client, const Json& statefulset) {
  CheckFinalizers(statefulset);
  return client.TryWrite(Orphaning(
      statefulset, {{"uid", UidOf(statefulset)}, {"resourceVersion", At(statefulset, "metadata", "resourceVersion")}}));
}

void AwaitDeletion(const PlanClient& client, const Json& statefulset) {
  client.Await("the old StatefulSet to go", [&] {
    const Json live = client.Get(StatefulSetType(), NameOf(statefulset));
    if (live.is_null() || UidOf(live) != UidOf(statefulset)) return true;
    CheckFinalizers(live);
    return false;
  });
}

void CreateFromCopy(const PlanClient& client, const Json& copy, bool keeps_pods) {
  const Json admitted = CreateOrExplain(client, AsDryRun(Creation(copy)));
  if (keeps_pods) RefuseMutation(copy, admitted);
  LabelOrphans(client, copy);
  if (const std::string field = MutatedField(admitted, CreateOrExplain(client, Creation(copy)));
      keeps_pods && !field.empty())
    throw std::runtime_error(Concat("a mutating webhook has changed ", field, " of the new StatefulSet, although its ",
                                    "dry run did not. Check its pods, and run this again"));
  client.Say(Concat(KindAndName(copy), " is made again."));
  CheckNoReplicaIsLost(client, ExistingStatefulSet(client), HeldClaims(client));
  CleanUp(client, copy);
}

}  // namespace stateguard
