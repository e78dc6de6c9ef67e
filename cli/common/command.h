#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "policies/load/catalog_files.h"
#include "server/kube/cluster_access.h"

namespace stateguard {

// Each command returns its exit status, or throws an InputError, which main turns into kExitBadInput.
inline constexpr int kExitOk = 0;
inline constexpr int kExitDenied = 1;
inline constexpr int kExitBadInput = 2;

using Paths = std::vector<std::filesystem::path>;

// The options by which a command finds its cluster. They work as kubectl's do.
struct ClusterChoice {
  std::filesystem::path kubeconfig;
  std::string context;
  std::string ns;

  [[nodiscard]] ClusterAccess Access() const;
};

// A kind may be written as for kubectl: in any case, in the plural, with its group, or by a usual short name.
bool NamesKind(std::string_view written, std::string_view kind);

}  // namespace stateguard
