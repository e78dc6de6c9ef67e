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

void TrashClient::ForEach(const ResourceType& type, const std::function<void(const Json&)>& visit) {
  if (const auto error = cluster_->Fetch({.type = type}, NextDeadline(), visit))
    throw std::runtime_error(Concat("cannot read ", type.kind, "s: ", *error));
}

bool TrashClient::Write(ApiWrite request) {
  request.manager = kTrashManager;
  const ApiReply reply = cluster_->Write(request, NextDeadline());
  if (reply.ok() || reply.status == 409 || (reply.status == 404 && request.method != "POST")) return reply.ok();
  if (!Contains(std::array{400, 403, 404, 413, 422}, reply.status)) request.Fail(reply);
  throw WriteRefused(Concat("cannot write ", request.type.kind, " ",
                            request.name.empty() ? NameOf(request.body) : request.name, ": ", reply.error));
}

bool TrashClient::PatchVolume(const Json& volume, Json patch, bool dry_run) {
  return Write({.method = "PATCH",
                .type = VolumeType(),
                .name = std::string(NameOf(volume)),
                .body = std::move(patch),
                .dry_run = dry_run});
}

std::vector<Json> TrashClient::Marked(std::string_view ns) {
  const auto is_sought = [&](const Json& volume) {
    return HasTrashNotes(volume) && (ns.empty() || NamespaceOf(DeletedClaimOf(volume)) == ns);
  };
  return List({.type = VolumeType(), .labels = {{std::string(kTrashedLabel), "true"}}, .filter = {{"", is_sought}}});
}

Time TrashClient::ServerTime() const {
  const auto time = cluster_->client().ServerTime();
  if (!time) throw std::runtime_error("the API server's answers have no Date header, so its time is not known");
  return *time;
}

Expiry TrashClient::ExpiryOf(const Json& volume, std::chrono::seconds keep_for) {
  const auto notes = ReadTrashNotes(volume);
  const Json claim = notes ? Get(ClaimType(), NamespaceOf(notes->claim), NameOf(notes->claim)) : Json();
  return ExpiryOfVolume(volume, claim.is_null() ? Reading() : Reading::Of({&claim}), ServerTime(), keep_for);
}

}  // namespace stateguard
