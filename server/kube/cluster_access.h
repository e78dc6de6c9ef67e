#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "certs/issue.h"
#include "policies/document/json.h"

namespace stateguard {

struct ExecPlugin {
  std::string api_version;
  std::vector<std::string> arguments;    // The command comes first.
  std::vector<std::string> environment;  // Each entry is NAME=VALUE.
  bool wants_cluster_info = false;
  std::string install_hint;
  Json cluster_config{};  // This is the cluster's exec extension in the kubeconfig.
};

// The address of an API server, and the credentials for it.
struct ClusterAccess {
  std::string server{};
  std::string tls_server_name{};
  std::string ca{};  // This is PEM. If it is empty, the system's root certificates are used.
  bool insecure = false;
  std::string proxy{};  // This is a URL.
  std::string ns{};

  std::string token{};
  std::filesystem::path token_file{};
  KeyPair client{};
  std::optional<ExecPlugin> exec{};
};

// Merges the files as kubectl does: the first to define something wins. Throws InputError.
ClusterAccess ReadKubeconfig(const std::vector<std::filesystem::path>& files, const std::string& context);

// Returns the files that kubectl would read: $KUBECONFIG, or ~/.kube/config. Files that do not exist are left out.
std::vector<std::filesystem::path> DefaultKubeconfigs();

// Returns the proxy that the environment names for a server under kubectl's rules, or "" if there is none.
std::string ProxyFromEnvironment(const std::string& server);

// Returns the pod's own credentials, or nothing outside a pod.
std::optional<ClusterAccess> InClusterAccess(
    const std::filesystem::path& folder = "/var/run/secrets/kubernetes.io/serviceaccount");

}  // namespace stateguard
