#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "policies/model/cluster_reader.h"

namespace stateguard {

// A cluster held in memory: the objects of `--objects`, of a case, or of a scan.
// An object with no namespace is found in every namespace, and a query with none finds every object.
class ObjectStore final : public ClusterReader {
 public:
  // Replaces an object of the same kind, namespace and name.
  void Add(Json object);
  // Makes every read of that kind return `failure`.
  void Withhold(const ResourceType& type, Reading failure);
  void SetServerVersion(Version version) { version_ = version; }

  Reading Read(const Query& query) override;
  std::optional<Version> ServerVersion() override { return version_; }

 private:
  using Kind = std::pair<std::string, std::string>;
  using ByName = std::map<std::string, Json, std::less<>>;

  using ByValue = std::map<std::string_view, std::vector<const Json*>>;

  // Narrows the objects of one kind and namespace to those that have the rarest of the query's labels.
  const std::vector<const Json*>& Candidates(const ByName& objects, const Query& query);

  std::map<Kind, std::map<std::string, ByName>> objects_;
  // This index is built when a label is first asked for. Without it, a scan would take quadratic time.
  std::map<std::pair<const ByName*, std::string>, ByValue> by_label_;
  std::map<Kind, Reading> withheld_;
  std::optional<Version> version_;
};

}  // namespace stateguard
