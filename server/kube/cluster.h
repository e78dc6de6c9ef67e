#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "policies/model/cluster_reader.h"
#include "server/kube/api_client.h"

namespace stateguard {

// A POST, a PUT, a merge PATCH or a DELETE. The type has its version and plural.
struct Change {
  std::string method;
  ResourceType type;
  std::string ns{};
  std::string name{};  // Empty for a POST.
  Json body{};
  std::string_view manager = "stateguard";
  bool dry_run = false;

  // Throws std::runtime_error, which names the object.
  [[noreturn]] void Fail(const ApiReply& reply) const;
};

// Reads and writes objects by kind. It remembers discovery and the server's version for a while, and never an object.
// Thread-safe.
class Cluster {
 public:
  explicit Cluster(const ClusterAccess& access) : client_(access) {}

  ApiClient& client() { return client_; }

  // Hands over each match, page by page. A kind that is not installed has none. Returns the error, if any.
  std::optional<std::string> Fetch(const Query& query, Deadline deadline, const std::function<void(Json)>& sink);

  // All matches at once. Throws std::runtime_error if the cluster does not say.
  std::vector<Json> FetchAll(const Query& query, Deadline deadline);
  // With the version and the plural filled in. Empty if the kind is not installed, or `error` is set.
  std::optional<ResourceType> Resolve(ResourceType type, Deadline deadline, std::string& error);

  ApiReply Write(const Change& change, Deadline deadline);

  std::optional<Version> ServerVersion(Deadline deadline);

 private:
  // For documents that seldom change.
  ApiReply Remembered(const std::string& path, Deadline deadline);
  std::optional<std::string> List(const Query& query, const ResourceType& type, Deadline deadline,
                                  const std::function<void(Json&)>& offer);
  std::optional<std::string> FailureOf(const ApiReply& reply, ResourceType type, Deadline deadline);

  ApiClient client_;
  std::mutex mutex_;
  std::map<std::string, std::pair<Deadline, ApiReply>> remembered_;
};

}  // namespace stateguard
