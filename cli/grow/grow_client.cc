#include "cli/grow/grow_client.h"

#include <thread>

#include "policies/values/text.h"
#include "policies/values/timestamp.h"

namespace stateguard {
namespace {

Deadline NextDeadline() { return Clock::now() + std::chrono::minutes(1); }

}  // namespace

void GrowClient::Say(std::string_view line) const { *out_ << Printable(line) << "\n" << std::flush; }

std::vector<Json> GrowClient::List(const ResourceType& type, const std::string& glob) const {
  return cluster_->FetchAll({.type = type, .ns = request_->ns, .name = glob, .with_managed_fields = true},
                            NextDeadline());
}

Json GrowClient::Get(const ResourceType& type, const std::string& name) const {
  std::vector<Json> found = List(type, name);
  return found.empty() ? Json() : std::move(found.front());
}

ApiReply GrowClient::Send(Change change) const {
  change.ns = request_->ns;
  return cluster_->Write(change, NextDeadline());
}

void GrowClient::Write(const Change& change) const {
  if (const ApiReply reply = Send(change); !reply.ok()) change.Fail(reply);
}

bool GrowClient::TryWrite(const Change& change) const {
  const ApiReply reply = Send(change);
  if (!reply.ok() && reply.status != 409) change.Fail(reply);
  return reply.ok();
}

void GrowClient::Await(std::string_view what, const std::function<bool()>& is_done) const {
  const Deadline deadline = Clock::now() + request_->timeout;
  for (std::chrono::milliseconds pause(10); !is_done();
       pause = std::min<std::chrono::milliseconds>(pause * 2, std::chrono::seconds(2))) {
    if (Clock::now() > deadline)
      throw std::runtime_error(
          Concat("waited ", FormatSpan(request_->timeout), " for ", what, "; run this again to go on"));
    std::this_thread::sleep_for(pause);
  }
}

Change PatchOf(const ResourceType& type, const Json& object, Json patch) {
  patch["metadata"]["resourceVersion"] = At(object, "metadata", "resourceVersion");
  return {.method = "PATCH", .type = type, .name = std::string(NameOf(object)), .body = std::move(patch)};
}

Change AsDryRun(Change change) {
  change.dry_run = true;
  return change;
}

}  // namespace stateguard
