#include "cli/common/command.h"
#include "policies/values/error.h"

namespace stateguard {

ClusterAccess ClusterChoice::Access() const {
  const Paths files = kubeconfig.empty() ? DefaultKubeconfigs() : Paths{kubeconfig};
  auto access = files.empty() ? InClusterAccess() : ReadKubeconfig(files, context);
  if (!access) throw InputError("there is no kubeconfig: set KUBECONFIG, or give --kubeconfig");
  if (access->proxy.empty()) access->proxy = ProxyFromEnvironment(access->server);
  if (!ns.empty()) access->ns = ns;
  if (access->ns.empty()) access->ns = "default";
  return *access;
}

}  // namespace stateguard
