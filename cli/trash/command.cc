#include <iostream>

#include "cli/common/catalog_choice.h"
#include "cli/common/installation.h"
#include "cli/common/terminal.h"
#include "cli/trash/command.h"
#include "cli/trash/disk_users.h"
#include "cli/trash/expire.h"
#include "cli/trash/kept_secrets.h"
#include "policies/model/marks.h"
#include "policies/storage/disks.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/webhook/probe.h"

namespace stateguard {
namespace {

// Returns zero if the settings have a mistake, so that the time in each annotation counts. Returns nothing if the
// installed ones cannot be read.
std::optional<std::chrono::seconds> KeepForInSettings(Cluster& cluster, const std::filesystem::path& config) try {
  const Installation found = config.empty() ? ReadInstallation(cluster, Clock::now() + std::chrono::minutes(1))
                                            : Installation{.files = ReadCatalogFiles({.config = config})};
  if (!found.unread.empty()) return std::nullopt;
  if (!found.files.settings) return std::chrono::seconds();
  const auto documents = ReadDocuments(found.files.settings->text, found.files.settings->name);
  const auto trash = documents.empty() ? TrashSettings() : LoadTrash(Config(documents.front())["trash"]);
  return trash ? trash->keep_for : std::chrono::seconds();
} catch (const InputError& error) {
  std::cerr << "stateguard: " << error.what() << "; the time on each PV counts\n";
  return std::chrono::seconds();
}

// The server can be asked only through a kept PV, and there may be copies of Secrets without one.
std::chrono::seconds CurrentKeepFor(Cluster& cluster, const std::vector<Json>& kept,
                                    std::optional<std::chrono::seconds> in_settings) {
  return std::max(in_settings.value_or(std::chrono::seconds()),
                  kept.empty() ? std::chrono::seconds() : AskForKeepFor(cluster, kept.front()));
}

Json EntryOf(TrashClient& client, DiskUsers& users, const Json& volume, std::chrono::seconds keep_for) {
  Expiry expiry = client.ExpiryOf(volume, keep_for);
  if (const std::string user = expiry.step == Expiry::Step::kErase ? users.OtherUserOf(volume) : ""; !user.empty())
    expiry = {.state = Concat("kept, since ", user, " refers to its disk")};
  const auto notes = ReadTrashNotes(volume);
  const Json claim = DeletedClaimOf(volume);
  return {{"namespace", NamespaceOf(claim)},
          {"claim", NameOf(claim)},
          {"volume", NameOf(volume)},
          {"size", SizeOf(volume)},
          {"deleted", notes ? Json(FormatTime(notes->deleted)) : Json()},
          {"by", notes ? Json(notes->user) : Json()},
          {"until", expiry.until ? Json(FormatTime(*expiry.until)) : Json()},
          {"state", expiry.state}};
}

// Each column shows the key of its name, but the keys of PVCs and PVs are older than their headings.
void PrintTable(const Json& entries, const std::vector<std::string>& columns) {
  const std::map<std::string, std::string> keys = {{"PVC", "claim"}, {"PV", "volume"}};
  std::vector<std::vector<std::string>> rows = {columns};
  for (const Json& entry : entries) {
    std::vector<std::string> row;
    for (const std::string& column : columns) {
      const Json& value = At(entry, keys.contains(column) ? keys.at(column) : Lower(column));
      row.push_back(value.is_null() ? "-" : OneLine(Text(value), 253));
    }
    rows.push_back(std::move(row));
  }
  PrintColumns(rows);
}

void PrintEntries(const Json& entries) {
  PrintTable(entries, {"NAMESPACE", "PVC", "PV", "SIZE", "DELETED", "BY", "UNTIL", "STATE"});
  const bool only_one = entries.size() == 1;
  const auto own = [&](const char* key, const char* word) {
    return only_one ? std::string(Text(entries[0][key])) : word;
  };
  std::cout << "\nTo get one back:      " << RestoreCommand(own("namespace", "NAMESPACE"), own("claim", "PVC"))
            << "\nTo erase one now:     " << PurgeCommand(own("volume", "PV")) << "\nTo keep one for good: "
            << Kubectl("", {"annotate", "pv", own("volume", "PV"), Concat(kTrashNotes, "-")}) << "\n";
}

KeptSecrets SecretsIn(TrashClient& client, const std::string& own_namespace, const std::string& ns) {
  return {client, own_namespace.empty() ? InstalledNamespace(client.cluster()) : own_namespace, ns};
}

Json EntriesOf(const KeptSecrets& secrets, const std::vector<Json>& volumes, std::chrono::seconds keep_for) {
  Json entries = Json::array();
  for (const auto& [copy, kept] : secrets.entries()) {
    const auto until = ExpiryOfSecret(kept, volumes, keep_for);
    entries.push_back({{"namespace", kept.ns},
                       {"secret", kept.name},
                       {"version", copy},
                       {"operation", NameOf(kept.was_deleted ? Operation::kDelete : Operation::kUpdate)},
                       {"time", FormatTime(kept.time)},
                       {"by", kept.user},
                       {"until", until ? Json(FormatTime(*until)) : Json()}});
  }
  return entries;
}

// A dry run of a purge changes nothing, and counts as declined.
Purged PurgeSecrets(const KeptSecrets& secrets, const std::string& name, const std::function<bool()>& agrees) {
  std::vector<KeptSecrets::Entry> chosen = secrets.entries();
  std::erase_if(chosen, [&](const KeptSecrets::Entry& entry) { return !name.empty() && entry.kept.name != name; });
  if (chosen.empty() && !name.empty())
    throw InputError(secrets.unread().empty() ? Concat("the trash holds no Secret ", Show(name)) : secrets.unread());
  if (chosen.empty()) return Purged::kAll;
  std::cout << "This erases for good:\n";
  for (const auto& [copy, kept] : chosen)
    std::cout << Printable(Concat("  Secret ", kept.ns, "/", kept.name, " as it was until ", FormatTime(kept.time)))
              << "\n";
  if (!agrees()) return Purged::kDeclined;
  for (const KeptSecrets::Entry& entry : chosen) secrets.Erase(entry);
  std::cout << "Erased " << Counted(chosen.size(), "kept Secret") << ".\n";
  return Purged::kAll;
}

}  // namespace

int Run(const TrashListCommand& command) {
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  TrashClient client(cluster);
  Json entries = Json::array();
  const std::vector<Json> volumes = client.Marked(command.all_namespaces ? "" : access.ns);
  const auto keep_for = CurrentKeepFor(cluster, volumes, KeepForInSettings(cluster, {}));
  DiskUsers users(client);
  for (const Json& volume : volumes) entries.push_back(EntryOf(client, users, volume, keep_for));
  std::ranges::stable_sort(entries.get_ref<Json::array_t&>(), {},
                           [](const Json& entry) { return std::pair(Text(entry["namespace"]), Text(entry["claim"])); });
  const Json secrets =
      EntriesOf(SecretsIn(client, command.own_namespace, command.all_namespaces ? "" : access.ns), volumes, keep_for);
  if (command.output == "json") {
    std::cout << Dump({{"volumes", entries}, {"secrets", secrets}}, 2) << "\n";
    return kExitOk;
  }
  if (entries.empty() && secrets.empty())
    std::cout << "The trash holds nothing" << (command.all_namespaces ? "" : " of namespace " + access.ns) << ".\n";
  if (!entries.empty()) PrintEntries(entries);
  if (!secrets.empty()) {
    std::cout << (entries.empty() ? "" : "\n");
    PrintTable(secrets, {"NAMESPACE", "SECRET", "VERSION", "OPERATION", "TIME", "BY", "UNTIL"});
    std::cout << "\nTo get one back: " << RestoreCommand("NAMESPACE", "secret/NAME") << "\n";
  }
  return kExitOk;
}

int Run(TrashRestoreCommand command) {
  if (!command.all && command.request.claim.empty()) throw InputError("name the PVC, or give --all");
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  TrashClient client(cluster);
  RestoreRequest& request = command.request;
  request.ns = access.ns;
  if (std::string name = SecretNamedBy(request.claim); !name.empty()) {
    request.claim = std::move(name);
    SecretsIn(client, command.own_namespace, request.ns).Restore(request, std::cout);
    return kExitOk;
  }
  if (!request.version.empty()) throw InputError("--version is for a Secret; a PV is chosen with --volume");
  // The packs give the labels that tie a PVC to a resource, which may protect it.
  const StorageFacts facts =
      command.request.replace ? ChooseCatalog({}, &cluster).catalog->storage_facts() : StorageFacts();
  if (!command.all) {
    Restore(client, facts, request, std::cout);
    return kExitOk;
  }
  const bool has_claims = RestoreNamespace(client, facts, request, std::cout);
  const bool has_secrets = SecretsIn(client, command.own_namespace, request.ns).RestoreMissing(request, std::cout);
  return has_claims && has_secrets ? kExitOk : kExitBadInput;
}

int Run(TrashPurgeCommand command) {
  PurgeRequest& request = command.request;
  if (!command.all && request.claim.empty() && request.volume.empty())
    throw InputError("name the PVC, or give --volume or --all");
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  TrashClient client(cluster);
  request.ns = request.claim.empty() ? command.cluster.ns : access.ns;
  const auto agrees = [&] { return !command.dry_run && (command.yes || AskToGoOn()); };
  const std::string secret = SecretNamedBy(request.claim);
  Purged purged = secret.empty() ? PurgeTrash(client, request, agrees, std::cout) : Purged::kAll;
  // A PV that stays may still need its Secrets.
  if (!secret.empty() || (command.all && (purged == Purged::kAll || command.dry_run))) {
    const Purged of_secrets = PurgeSecrets(SecretsIn(client, command.own_namespace, request.ns), secret, agrees);
    if (of_secrets == Purged::kDeclined && secret.empty() && !command.dry_run) return kExitDenied;
    purged = std::max(purged, of_secrets);
  }
  if (purged != Purged::kDeclined) return purged == Purged::kAll ? kExitOk : kExitBadInput;
  std::cout << "Nothing was changed.\n";
  return command.dry_run ? kExitOk : kExitDenied;
}

int Run(const TrashExpireCommand& command) {
  Cluster cluster(command.cluster.Access());
  TrashClient client(cluster);
  const std::vector<Json> volumes = client.Marked(command.cluster.ns);
  const auto in_settings = KeepForInSettings(cluster, command.config);
  const auto keep_for = CurrentKeepFor(cluster, volumes, in_settings);
  const KeptSecrets secrets = SecretsIn(client, command.own_namespace, command.cluster.ns);
  if (in_settings) {
    // The Secrets are judged by the PVs as they were before this run, so each outlives the last PV that may need it.
    secrets.Expire(volumes, keep_for, command.dry_run, std::cout);
  } else if (!secrets.entries().empty()) {
    std::cout << "The copies of Secrets stay, since the installed settings cannot be read. Give --config.\n";
  }
  return ExpireTrash(client, volumes, keep_for, command.dry_run, std::cout) ? kExitOk : kExitBadInput;
}

}  // namespace stateguard
