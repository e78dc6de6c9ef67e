#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "policies/admit/requester.h"

namespace stateguard {

// Remembers the mode label that each namespace had when it was last read. It is thread-safe, and its size is bounded.
class ModeMemory {
 public:
  void Remember(const std::string& ns, std::string_view label);
  [[nodiscard]] std::optional<std::string> Recall(const std::string& ns) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::string> labels_;
};

// Reads the namespace and the owner of an edit's object, each at most once and only when asked. Rules read the cluster
// through it, so that the namespace comes first: a slow list must not use up the deadline and leave the mode unknown.
class Parents final : public ClusterReader {
 public:
  Parents(const Catalog& catalog, const Edit& edit, ClusterReader& cluster, ModeMemory& modes)
      : catalog_(&catalog), edit_(&edit), cluster_(&cluster), modes_(&modes) {}

  Reading Read(const Query& query) override;
  std::optional<Version> ServerVersion() override { return cluster_->ServerVersion(); }

  const Reading& Namespace() { return Namespace(edit_->ns); }
  const Reading& Namespace(const std::string& name);
  // Returns nothing if the namespace cannot be read and has never been read before.
  std::optional<Mode> NamespaceMode() { return NamespaceMode(edit_->ns); }
  std::optional<Mode> NamespaceMode(const std::string& name);
  const std::optional<Owner>& owner();
  // The result is absent for an object without an owner.
  const Reading& OwnerObject();
  // Reports whether the object, its namespace or its owner has that label or annotation set to "true".
  bool OptedIn(std::string_view key);

 private:
  const Catalog* catalog_;
  const Edit* edit_;
  ClusterReader* cluster_;
  ModeMemory* modes_;
  std::map<std::string, Reading> namespaces_;
  std::optional<Owner> owner_;
  bool owner_sought_ = false;
  std::optional<Reading> owner_object_;
};

}  // namespace stateguard
