#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "policies/model/cluster_reader.h"
#include "server/kube/api_client.h"

namespace stateguard {

// A POST, a PUT, a merge PATCH or a DELETE. The type must have its version and plural filled in.
struct ApiWrite {
  std::string method;
  ResourceType type;
  std::string ns{};
  std::string name{};  // This is empty for a POST.
  Json body{};
  std::string_view manager = "stateguard";
  bool dry_run = false;

  // Throws a std::runtime_error that names the object.
  [[noreturn]] void Fail(const ApiReply& reply) const;
};

// Reads and writes objects by kind. It caches discovery and the server's version for a while, but never an object. It
// is thread-safe.
class Cluster {
 public:
  explicit Cluster(const ClusterAccess& access) : client_(access) {}

  ApiClient& client() { return client_; }

  // Passes each match to `sink`, page by page. A kind that is not installed has no matches. Returns the error, if any.
  std::optional<std::string> Fetch(const Query& query, Deadline deadline, const std::function<void(Json)>& sink);

  // Returns all matches at once. Throws std::runtime_error if the read fails.
  std::vector<Json> FetchAll(const Query& query, Deadline deadline);
  // Fills in the type's version and plural. Returns nothing if the kind is not installed, or if it sets `error`.
  std::optional<ResourceType> Resolve(ResourceType type, Deadline deadline, std::string& error);

  ApiReply Write(const ApiWrite& request, Deadline deadline);

  std::optional<Version> ServerVersion(Deadline deadline);

 private:
  // Caches the reply for a minute, so it is only for documents that seldom change.
  ApiReply Remembered(const std::string& path, Deadline deadline);
  std::optional<std::string> List(const Query& query, const ResourceType& type, Deadline deadline,
                                  const std::function<void(Json&)>& offer);
  std::optional<std::string> FailureOf(const ApiReply& reply, ResourceType type, Deadline deadline);

  ApiClient client_;
  std::mutex mutex_;
  std::map<std::string, std::pair<Deadline, ApiReply>> remembered_;
};

}  // namespace stateguard
