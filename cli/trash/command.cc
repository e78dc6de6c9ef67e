#include <iostream>

#include "cli/common/catalog_choice.h"
#include "cli/common/terminal.h"
#include "cli/trash/command.h"
#include "cli/trash/disk_users.h"
#include "cli/trash/expire.h"
#include "policies/document/files.h"
#include "policies/model/marks.h"
#include "policies/storage/disks.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/webhook/probe.h"

namespace stateguard {
namespace {

// Returns zero if the file cannot be read, so that the time in each PV's annotation counts.
std::chrono::seconds KeepForIn(const std::filesystem::path& settings) try {
  if (settings.empty()) return {};
  const auto documents = ReadDocuments(ReadFile(settings), settings.string());
  const auto trash = documents.empty() ? TrashSettings() : LoadTrash(Config(documents.front())["trash"]);
  return trash ? trash->keep_for : std::chrono::seconds();
} catch (const InputError& error) {
  std::cerr << "stateguard: " << error.what() << "; the time on each PV counts\n";
  return {};
}

std::chrono::seconds KeepForOfServer(Cluster& cluster, const std::vector<Json>& kept) {
  return kept.empty() ? std::chrono::seconds() : AskForKeepFor(cluster, kept.front());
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

void PrintEntries(const Json& entries) {
  std::vector<std::vector<std::string>> rows = {
      {"NAMESPACE", "CLAIM", "VOLUME", "SIZE", "DELETED", "BY", "UNTIL", "STATE"}};
  for (const Json& entry : entries) {
    std::vector<std::string> row;
    for (const std::string& column : rows.front())
      row.push_back(entry[Lower(column)].is_null() ? "-" : OneLine(Text(entry[Lower(column)]), 253));
    rows.push_back(std::move(row));
  }
  PrintColumns(rows);
  const bool only_one = entries.size() == 1;
  const auto own = [&](const char* key, const char* word) {
    return only_one ? std::string(Text(entries[0][key])) : word;
  };
  std::cout << "\nTo get one back:      " << RestoreCommand(own("namespace", "NAMESPACE"), own("claim", "PVC"))
            << "\nTo erase one now:     " << PurgeCommand(own("volume", "VOLUME")) << "\nTo keep one for good: "
            << Kubectl("", {"annotate", "pv", own("volume", "VOLUME"), Concat(kTrashNotes, "-")}) << "\n";
}

}  // namespace

int Run(const TrashListCommand& command) {
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  TrashClient client(cluster);
  Json entries = Json::array();
  const std::vector<Json> volumes = client.Marked(command.all_namespaces ? "" : access.ns);
  const auto keep_for = KeepForOfServer(cluster, volumes);
  DiskUsers users(client);
  for (const Json& volume : volumes) entries.push_back(EntryOf(client, users, volume, keep_for));
  std::ranges::stable_sort(entries.get_ref<Json::array_t&>(), {},
                           [](const Json& entry) { return std::pair(Text(entry["namespace"]), Text(entry["claim"])); });
  if (command.output == "json") {
    std::cout << Dump({{"volumes", entries}}, 2) << "\n";
  } else if (entries.empty()) {
    std::cout << "The trash holds nothing" << (command.all_namespaces ? "" : " of namespace " + access.ns) << ".\n";
  } else {
    PrintEntries(entries);
  }
  return kExitOk;
}

int Run(TrashRestoreCommand command) {
  if (!command.all && command.request.claim.empty()) throw InputError("name the PVC, or give --all");
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  TrashClient client(cluster);
  command.request.ns = access.ns;
  // The packs give the labels that tie a PVC to a resource, which may protect it.
  const StorageFacts facts =
      command.request.replace ? ChooseCatalog({}, &cluster).catalog->storage_facts() : StorageFacts();
  if (command.all) return RestoreNamespace(client, facts, command.request, std::cout) ? kExitOk : kExitBadInput;
  Restore(client, facts, command.request, std::cout);
  return kExitOk;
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
  const Purged purged = PurgeTrash(client, request, agrees, std::cout);
  if (purged != Purged::kDeclined) return purged == Purged::kAll ? kExitOk : kExitBadInput;
  std::cout << "Nothing was changed.\n";
  return command.dry_run ? kExitOk : kExitDenied;
}

int Run(const TrashExpireCommand& command) {
  Cluster cluster(command.cluster.Access());
  TrashClient client(cluster);
  const std::vector<Json> volumes = client.Marked(command.cluster.ns);
  const auto keep_for = std::max(KeepForIn(command.config), KeepForOfServer(cluster, volumes));
  return ExpireTrash(client, volumes, keep_for, command.dry_run, std::cout) ? kExitOk : kExitBadInput;
}

}  // namespace stateguard
