#include "cli/grow/recreate.h"

#include "cli/grow/claim_holds.h"
#include "cli/grow/grow_checks.h"
#include "cli/grow/saved_copy.h"
#include "policies/model/marks.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kManager = "stateguard-grow";

Change Creation(const Json& statefulset) {
  return {.method = "POST", .type = StatefulSetType(), .body = WithoutServerFields(statefulset), .manager = kManager};
}

Change Orphaning(const Json& statefulset, const Json& preconditions) {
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

// A dry run under the real name ends in a conflict, which does not show what admission has made of the object.
void DryRunUnderAnotherName(const GrowClient& client, const Json& grown) {
  constexpr size_t kMaxStem = 40;  // With the suffix, the name stays within a StatefulSet's 52 characters.
  const std::string& name = client.request().name;
  const std::string other = name.substr(0, kMaxStem) + "x-dry-run";
  Change change = AsDryRun(Creation(grown));
  change.body["metadata"]["name"] = other;
  const ApiReply reply = client.Send(change);
  // A policy on names may refuse this name. CreateStatefulSet checks again under the real one.
  if (reply.status / 100 == 4) return;
  if (!reply.ok()) change.Fail(reply);
  std::string admitted = Dump(reply.body);
  for (size_t at = admitted.find(other); at != std::string::npos; at = admitted.find(other, at + name.size()))
    admitted.replace(at, other.size(), name);
  RefuseMutation(grown, ParseJson(admitted).value_or(Json()));
}

// Returns the object as admission has left it.
Json CreateOrExplain(const GrowClient& client, const Change& change) {
  ApiReply reply = client.Send(change);
  if (reply.status == 409)
    throw std::runtime_error(Concat("somebody else has created StatefulSet ", client.request().name,
                                    " meanwhile, so grow has not finished. Its PVCs are kept. Suspend the deployer, "
                                    "check the StatefulSet's replicas and image, and run this again"));
  if (!reply.ok()) change.Fail(reply);
  return std::move(reply.body);
}

}  // namespace

Json Grown(Json statefulset, const GrowRequest& request) {
  const size_t index = ChooseTemplate(statefulset, request);
  statefulset["spec"]["volumeClaimTemplates"][index]["spec"]["resources"]["requests"]["storage"] = request.size;
  return statefulset;
}

void DryRunRecreate(const GrowClient& client, const Json& live) {
  const Json grown = Grown(live, client.request());
  DryRunHold(client, grown);
  client.Write(AsDryRun(Orphaning(live, Json())));
  // The API server notices the existing name last, so a conflict means that admission has passed.
  std::ignore = client.TryWrite(AsDryRun(Creation(grown)));
  DryRunUnderAnotherName(client, grown);
  // Restoring the field owners is an update, which other webhooks may see.
  const Change update{.method = "PATCH",
                      .type = StatefulSetType(),
                      .name = client.request().name,
                      .body = Json::object(),
                      .dry_run = true};
  const ApiReply reply = client.Send(update);
  if (!reply.ok()) update.Fail(reply);
  RefuseMutation(live, reply.body);
}

Json OrphanStatefulSet(const GrowClient& client, std::string_view uid, const StorageFacts& facts) {
  Json copy;
  client.Await("the StatefulSet to hold still", [&] {
    const Json live = client.StatefulSet();
    if (UidOf(live) != uid || IsTerminating(live))
      throw std::runtime_error("somebody else has deleted or replaced the StatefulSet");
    // Until its controller has seen the last edit, the status does not show a rollout.
    if (At(live, "status", "observedGeneration") != At(live, "metadata", "generation")) return false;
    CheckStatefulSet(live, facts);
    CheckFinalizers(live);
    const Json saved = std::exchange(copy, Grown(live, client.request()));
    if (SealOf(saved) != SealOf(copy)) SaveCopy(client, copy);
    HoldClaims(client, copy);
    return client.TryWrite(
        Orphaning(live, {{"uid", uid}, {"resourceVersion", At(live, "metadata", "resourceVersion")}}));
  });
  return copy;
}

void AwaitDeletion(const GrowClient& client, std::string_view uid) {
  client.Await("the old StatefulSet to go", [&] {
    const Json live = client.StatefulSet();
    if (live.is_null() || UidOf(live) != uid) return true;
    CheckFinalizers(live);
    return false;
  });
}

void CreateStatefulSet(const GrowClient& client, const Json& copy) {
  RefuseMutation(copy, CreateOrExplain(client, AsDryRun(Creation(copy))));
  if (const std::string field = MutatedField(copy, CreateOrExplain(client, Creation(copy))); !field.empty())
    throw std::runtime_error(Concat("a mutating webhook has changed ", field, " of the new StatefulSet, although its ",
                                    "dry run did not. Check its pods, and run this again"));
  client.Say(Concat(KindAndName(copy), " is made again."));
}

void RestoreFieldOwners(const GrowClient& client, const Json& copy) {
  const auto is_ours = [](const Json& entry) { return Text(At(entry, "manager")) == kManager; };
  const Json& owners = At(copy, "metadata", "managedFields");
  client.Await("its fields to get their owners back", [&] {
    const Json live = client.StatefulSet();
    return Items(owners).empty() || std::ranges::none_of(Items(At(live, "metadata", "managedFields")), is_ours) ||
           client.TryWrite(PatchOf(StatefulSetType(), live, {{"metadata", {{"managedFields", owners}}}}));
  });
}

}  // namespace stateguard
