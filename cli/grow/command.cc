#include <iostream>

#include "cli/common/catalog_choice.h"
#include "cli/common/terminal.h"
#include "cli/grow/command.h"
#include "policies/values/error.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {

int Run(GrowCommand command) {
  const std::vector<std::string> parts = Split(command.target, '/');
  constexpr std::array kSpellings = {"statefulset", "statefulsets", "sts", "statefulset.apps", "statefulsets.apps"};
  if (parts.size() != 2 || !Contains(kSpellings, Lower(parts[0])) || FoldToDns(parts[1]) != parts[1])
    throw InputError(Concat("'", Printable(command.target), "' is not statefulset/NAME"));
  if (ParseQuantity(command.request.size) <= Decimal())
    throw InputError(Concat("'", Printable(command.request.size), "' is not a size such as 20Gi"));
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  const auto catalog = ChooseCatalog(command.catalog, &cluster).catalog;
  command.request.ns = access.ns;
  command.request.name = parts[1];
  const auto agrees = [&] { return !command.dry_run && (command.yes || AskToGoOn()); };
  if (Grow(cluster, command.request, catalog->storage_facts(), agrees, std::cout)) return kExitOk;
  return command.dry_run ? kExitOk : kExitDenied;
}

}  // namespace stateguard
