#include "cli/migrate/plan/plan_client.h"

#include <array>
#include <thread>

#include "policies/values/text.h"
#include "policies/values/timestamp.h"

namespace stateguard {
namespace {

Deadline NextDeadline() { return Clock::now() + std::chrono::minutes(1); }

}  // namespace

void PlanClient::Say(std::string_view line) const { *out_ << Printable(line) << "\n" << std::flush; }

std::vector<Json> PlanClient::List(const ResourceType& type, const std::string& glob) const {
  return cluster_->FetchAll({.type = type, .ns = target_.ns, .name = glob, .with_managed_fields = true},
                            NextDeadline());
}

std::vector<Json> PlanClient::ListLabelled(const ResourceType& type, std::string_view key,
                                           std::string_view value) const {
  return cluster_->FetchAll({.type = type, .ns = target_.ns, .labels = {{std::string(key), std::string(value)}}},
                            NextDeadline());
}

Json PlanClient::Get(const ResourceType& type, std::string_view name) const {
  if (name.empty() || IsGlob(name)) return nullptr;
  std::vector<Json> found = List(type, std::string(name));
  return found.empty() ? Json() : std::move(found.front());
}

ApiReply PlanClient::Send(ApiWrite request) const {
  request.ns = target_.ns;
  return cluster_->Write(request, NextDeadline());
}

ApiReply PlanClient::Call(const ApiRequest& request) const { return cluster_->client().Call(request, NextDeadline()); }

void PlanClient::Write(const ApiWrite& request) const {
  if (const ApiReply reply = Send(request); !reply.ok()) request.Fail(reply);
}

bool PlanClient::TryWrite(const ApiWrite& request) const {
  const ApiReply reply = Send(request);
  if (!reply.ok() && reply.status != 409) request.Fail(reply);
  return reply.ok();
}

void PlanClient::Delete(const ResourceType& type, const Json& object) const {
  if (object.is_null() || IsTerminating(object)) return;
  const ApiWrite request{.method = "DELETE",
                         .type = type,
                         .name = std::string(NameOf(object)),
                         .body = {{"propagationPolicy", "Background"}, {"preconditions", {{"uid", UidOf(object)}}}}};
  if (const ApiReply reply = Send(request); !reply.ok() && reply.status != 404 && reply.status != 409)
    request.Fail(reply);
}

void PlanClient::Await(std::string_view what, const std::function<bool()>& is_done) const {
  const Deadline deadline = Clock::now() + target_.timeout;
  for (std::chrono::milliseconds pause(10); !is_done();
       pause = std::min<std::chrono::milliseconds>(pause * 2, std::chrono::seconds(2))) {
    if (Clock::now() > deadline)
      throw std::runtime_error(
          Concat("waited ", FormatSpan(target_.timeout), " for ", what, "; run this again to go on"));
    std::this_thread::sleep_for(pause);
  }
}

ApiWrite PatchOf(const ResourceType& type, const Json& object, Json patch) {
  patch["metadata"]["resourceVersion"] = At(object, "metadata", "resourceVersion");
  return {.method = "PATCH", .type = type, .name = std::string(NameOf(object)), .body = std::move(patch)};
}

ApiWrite CreationOf(const ResourceType& type, const Json& object) {
  return {.method = "POST", .type = type, .body = WithoutServerFields(object), .manager = kPlanManager};
}

ApiWrite AsDryRun(ApiWrite request) {
  request.dry_run = true;
  return request;
}

Json WithoutServerFields(Json object) {
  if (!At(object, "metadata").is_object()) return object;
  object.erase("status");
  for (const char* key : {"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
                          "deletionGracePeriodSeconds", "managedFields"})
    object["metadata"].erase(key);
  return object;
}

bool TryToRestoreFieldOwners(const PlanClient& client, const ResourceType& type, const Json& live, const Json& saved) {
  const auto is_ours = [](const Json& entry) { return Text(At(entry, "manager")) == kPlanManager; };
  Json::array_t owners = Items(At(saved, "metadata", "managedFields"));
  std::erase_if(owners, is_ours);
  return owners.empty() || std::ranges::none_of(Items(At(live, "metadata", "managedFields")), is_ours) ||
         client.TryWrite(PatchOf(type, live, {{"metadata", {{"managedFields", owners}}}}));
}

void SaveText(const PlanClient& client, const std::string& config_map, const char* key, const std::string& text) {
  const Json body = {
      {"apiVersion", "v1"}, {"kind", "ConfigMap"}, {"metadata", {{"name", config_map}}}, {"data", {{key, text}}}};
  if (!client.TryWrite({.method = "POST", .type = ConfigMapType(), .body = body}))
    client.Write({.method = "PATCH", .type = ConfigMapType(), .name = config_map, .body = body});
}

}  // namespace stateguard
