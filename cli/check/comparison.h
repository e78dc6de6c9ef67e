#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/check/command.h"
#include "cli/check/manifest_cluster.h"
#include "cli/common/manifests.h"
#include "cli/report/report.h"
#include "server/kube/cluster.h"

namespace stateguard {

// What manifests are judged with: the policies, and a live cluster or a dump of one, if there is any.
struct CheckSetup {
  // Throws InputError.
  explicit CheckSetup(const CheckCommand& command);

  std::shared_ptr<const Catalog> catalog;
  std::string ns;  // This is the namespace of manifests that name none.
  std::optional<Cluster> cluster;
  std::optional<ObjectStore> objects;
  ObjectStore declared;  // These are the StorageClasses and PVs of the repository.
};

// The findings and errors that `check` has collected so far.
struct Outcome {
  Report report;
  std::vector<std::string> errors;
};

// The old and the new set of manifests that are applied together. It points into both sets, which must outlive it.
class Comparison {
 public:
  // A manifest that cannot be paired is counted as skipped, or is an error if the change introduced the problem.
  Comparison(CheckSetup& setup, std::vector<Document>& old_side, std::vector<Document>& new_side, Outcome& outcome);

  [[nodiscard]] const std::vector<ManifestPair>& pairs() const { return pairs_; }
  // Either side may be null. With a live cluster, the old object is read from the cluster.
  Decision Judge(const Document* old_side, const Document* new_side);

 private:
  [[nodiscard]] const GuardedKind* KindOf(const Json& object) const;
  std::optional<std::string> Prepare(Document& document, const GuardedKind* guarded, bool is_new) const;
  void Complete(Document& document, const GuardedKind& guarded) const;
  Reading Stored(const Document& manifest, ClusterReader& reader) const;
  void DropAmbiguous(std::array<std::vector<const Document*>, 2>& sides, Outcome& outcome) const;

  CheckSetup* setup_;
  ManifestCluster manifests_;
  std::vector<ManifestPair> pairs_;
};

}  // namespace stateguard
