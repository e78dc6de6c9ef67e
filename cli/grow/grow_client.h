#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/grow/grow.h"

namespace stateguard {

// What every step of `grow` works with: the request, the output, and the API of one namespace. It remembers no
// object. Each call throws std::runtime_error if the API server does not carry it out.
class GrowClient {
 public:
  GrowClient(Cluster& cluster, const GrowRequest& request, std::ostream& out)
      : cluster_(&cluster), request_(&request), out_(&out) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }
  [[nodiscard]] const GrowRequest& request() const { return *request_; }
  void Say(std::string_view line) const;

  [[nodiscard]] std::vector<Json> List(const ResourceType& type, const std::string& glob) const;
  // Null if there is none.
  [[nodiscard]] Json Get(const ResourceType& type, const std::string& name) const;
  [[nodiscard]] Json StatefulSet() const { return Get(StatefulSetType(), request_->name); }

  // Only this one leaves a failure to the caller.
  [[nodiscard]] ApiReply Send(Change change) const;
  // A conflict is a failure too.
  void Write(const Change& change) const;
  // False for a conflict, after which the caller reads again.
  [[nodiscard]] bool TryWrite(const Change& change) const;

  void Await(std::string_view what, const std::function<bool()>& is_done) const;

 private:
  Cluster* cluster_;
  const GrowRequest* request_;
  std::ostream* out_;
};

// A merge patch that meets a conflict if the object has changed since it was read.
Change PatchOf(const ResourceType& type, const Json& object, Json patch);
Change AsDryRun(Change change);

}  // namespace stateguard
