#include "cli/common/command.h"

#include <map>

#include "policies/values/error.h"
#include "policies/values/text.h"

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

bool NamesKind(std::string_view written, std::string_view kind) {
  const std::string word = Lower(written.substr(0, written.find('.')));
  const std::string name = Lower(kind);
  const std::map<std::string, std::string> short_names = {{"sts", "statefulset"},
                                                          {"deploy", "deployment"},
                                                          {"pvc", "persistentvolumeclaim"},
                                                          {"pv", "persistentvolume"},
                                                          {"ns", "namespace"}};
  return Contains(std::array{name, name + "s", name + "es"}, word) ||
         (short_names.contains(word) && short_names.at(word) == name);
}

}  // namespace stateguard
