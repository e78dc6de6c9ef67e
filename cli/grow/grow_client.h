#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/grow/grow.h"

namespace stateguard {

// What every step of `grow` works with: the request, the output, and the API of one namespace. It caches no object.
// Each call throws std::runtime_error if the API server does not carry it out.
class GrowClient {
 public:
  GrowClient(Cluster& cluster, const GrowRequest& request, std::ostream& out)
      : cluster_(&cluster), request_(&request), out_(&out) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }
  [[nodiscard]] const GrowRequest& request() const { return *request_; }
  void Say(std::string_view line) const;

  [[nodiscard]] std::vector<Json> List(const ResourceType& type, const std::string& glob) const;
  // Returns null if there is no such object.
  [[nodiscard]] Json Get(const ResourceType& type, const std::string& name) const;
  [[nodiscard]] Json StatefulSet() const { return Get(StatefulSetType(), request_->name); }

  // This is the only call that returns a failure instead of throwing.
  [[nodiscard]] ApiReply Send(Change change) const;
  // This throws on a conflict too.
  void Write(const Change& change) const;
  // Returns false on a conflict, after which the caller should read the object again.
  [[nodiscard]] bool TryWrite(const Change& change) const;

  void Await(std::string_view what, const std::function<bool()>& is_done) const;

 private:
  Cluster* cluster_;
  const GrowRequest* request_;
  std::ostream* out_;
};

// Returns a merge patch that fails with a conflict if the object has changed since it was read.
Change PatchOf(const ResourceType& type, const Json& object, Json patch);
Change AsDryRun(Change change);

}  // namespace stateguard
