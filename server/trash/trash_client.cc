#include "server/trash/trash_client.h"

#include "policies/model/marks.h"
#include "policies/values/text.h"

namespace stateguard {

Deadline TrashClient::NextDeadline() const { return std::min(deadline_, Clock::now() + std::chrono::minutes(5)); }

Json TrashClient::Get(const ResourceType& type, std::string_view ns, std::string_view name) {
  if (IsGlob(name)) return nullptr;
  std::vector<Json> found = List({.type = type, .ns = std::string(ns), .name = std::string(name)});
  return found.empty() ? Json() : std::move(found.front());
}

std::vector<Json> TrashClient::List(const Query& query) { return cluster_->FetchAll(query, NextDeadline()); }

bool TrashClient::Write(Change change) {
  change.manager = kTrashManager;
  const ApiReply reply = cluster_->Write(change, NextDeadline());
  if (reply.ok() || reply.status == 409 || (reply.status == 404 && change.method != "POST")) return reply.ok();
  change.Fail(reply);
}

bool TrashClient::PatchVolume(const Json& volume, Json patch) {
  return Write(
      {.method = "PATCH", .type = VolumeType(), .name = std::string(NameOf(volume)), .body = std::move(patch)});
}

std::vector<Json> TrashClient::Marked() {
  return List(
      {.type = VolumeType(), .labels = {{std::string(kTrashedLabel), "true"}}, .filter = {{"", HasTrashNotes}}});
}

Expiry TrashClient::ExpiryOf(const Json& volume) {
  const auto notes = ReadTrashNotes(volume);
  const Json claim = notes ? Get(ClaimType(), NamespaceOf(notes->claim), NameOf(notes->claim)) : Json();
  return ExpiryOfVolume(volume, claim.is_null() ? Reading() : Reading::Of({&claim}), Now());
}

}  // namespace stateguard
