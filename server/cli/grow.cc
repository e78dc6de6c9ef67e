#include <iostream>

#include "policies/values/error.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"
#include "server/cli/commands.h"

namespace stateguard {

int Run(GrowCommand command) {
  const std::vector<std::string> parts = Split(command.target, '/');
  constexpr std::array kSpellings = {"statefulset", "statefulsets", "sts", "statefulset.apps", "statefulsets.apps"};
  if (parts.size() != 2 || !Contains(kSpellings, Lower(parts[0])) || FoldToDns(parts[1]) != parts[1])
    throw InputError(Concat("'", Printable(command.target), "' is not statefulset/NAME"));
  if (ParseQuantity(command.request.size) <= Decimal())
    throw InputError(Concat("'", Printable(command.request.size), "' is not a size such as 20Gi"));
  const auto catalog = CatalogLoader(command.catalog).Load();
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  command.request.ns = access.ns;
  command.request.name = parts[1];
  const auto agrees = [&] {
    if (command.yes || command.dry_run) return !command.dry_run;
    std::cout << "Go on? [y/N] " << std::flush;
    std::string answer;
    if (!std::getline(std::cin, answer)) throw InputError("there is nobody to ask; give --yes");
    return Lower(Trim(answer)) == "y" || Lower(Trim(answer)) == "yes";
  };
  if (Grow(cluster, command.request, catalog->storage_facts(), agrees, std::cout)) return kExitOk;
  return command.dry_run ? kExitOk : kExitDenied;
}

}  // namespace stateguard
