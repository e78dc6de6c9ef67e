#include "server/trash/keep_secret.h"

#include <thread>

#include "policies/admit/requester.h"
#include "policies/engines/resemblance.h"
#include "policies/engines/secret_use.h"
#include "policies/model/marks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/kept_secret.h"
#include "policies/storage/protection.h"
#include "policies/storage/trash_notes.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"
#include "server/trash/trash_client.h"

namespace stateguard {
namespace {

std::vector<std::string> KeysTakenAway(const Edit& edit) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : Members(At(edit.old_object, "data"))) {
    if (!Text(value).empty() && At(edit.new_object, "data", key) != value) keys.push_back(key);
  }
  return keys;
}

// An operator rewrites its own Secrets at every change of its settings, and can write them again.
bool IsRoutineUpdate(const Settings& settings, const Edit& edit) {
  return edit.operation == Operation::kUpdate && IsNamedAsOperator(settings, edit.user) &&
         std::ranges::none_of(KeysTakenAway(edit), EncryptsStoredData);
}

// An uninstall and a namespace's delete remove the workloads first, so only the PVCs still show that there is data.
bool GoesWithData(const Storage& storage, const Edit& edit, const Json& ns) {
  if (edit.operation != Operation::kDelete) return false;
  const auto belongs = [&](const Json& claim) { return IsTerminating(ns) || AreOfOneRelease(claim, edit.old_object); };
  const auto has_data = [&](const Json* claim) {
    return HoldsData(*claim, Null()) && belongs(*claim) &&
           (IsTerminating(ns) || WorkloadsOf(storage, edit.ns, NameOf(*claim)).empty());
  };
  if (std::ranges::any_of(storage.List(ClaimType(), edit.ns).objects, has_data)) return true;
  const Query kept{.type = VolumeType(), .labels = {{std::string(kTrashedLabel), "true"}}};
  return std::ranges::any_of(storage.cluster->Read(kept).objects, [&](const Json* volume) {
    const Json claim = DeletedClaimOf(*volume);
    return NamespaceOf(claim) == edit.ns && belongs(claim);
  });
}

bool IsWorthACopy(const Storage& storage, const Edit& edit, const std::vector<std::string>& keys, const Json& ns) {
  const auto matters = [&](const SecretUse& use) {
    return std::ranges::any_of(keys, [&](const std::string& key) {
      return IsUsedToEncrypt(use, key) || (HasClaims(*use.workload) && (use.key.empty() || use.key == key));
    });
  };
  return IsSwitchedOn(edit.old_object, kProtectSwitch) ||
         std::ranges::any_of(UsesOfSecret(storage, edit.ns, edit.name), matters) || GoesWithData(storage, edit, ns);
}

}  // namespace

SecretOutcome KeepSecret(Cluster& cluster, const Catalog& catalog, const Edit& edit, const std::string& own_namespace,
                         Deadline deadline) {
  const Settings& settings = catalog.settings();
  const std::vector<std::string> keys = KeysTakenAway(edit);
  if (!settings.trash || keys.empty() || IsRoutineUpdate(settings, edit) || OptsOutOfTrash(edit.old_object) ||
      Contains(settings.exempt_namespaces, edit.ns))
    return {};
  // Lookups get a part of the time, so that a slow list leaves enough for the write.
  LiveReader reader(cluster, Clock::now() + (Until(deadline) / 3), Until(deadline));
  const Storage storage{&reader, &catalog.storage_facts(), edit.time};
  const Json& ns = storage.Get(NamespaceType(), "", edit.ns);
  if (OptsOutOfTrash(ns) || IsDisposable(storage, edit.ns, edit.old_object)) return {};
  // When in doubt, the trash keeps it.
  if (!IsWorthACopy(storage, edit, keys, ns) && reader.failures() == 0) return {};

  const Json copy = CopyOfSecret(edit, settings.trash->keep_for, cluster.client().ServerTime().value_or(edit.time));
  constexpr std::chrono::milliseconds kPause(200);
  for (;; std::this_thread::sleep_for(kPause)) {
    try {
      TrashClient(cluster, deadline)
          .Write({.method = "POST", .type = SecretType(), .ns = own_namespace, .body = copy, .dry_run = edit.dry_run});
      return {.kept = true};
    } catch (const WriteRefused& refusal) {
      return {.error = refusal.what()};
    } catch (const std::runtime_error& failure) {
      if (Until(deadline) <= kPause) return {.error = failure.what()};
    }
  }
}

}  // namespace stateguard
