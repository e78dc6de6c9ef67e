#include <iostream>

#include "certs/inspect.h"
#include "certs/openssl.h"
#include "cli/setup.h"
#include "policies/document/files.h"
#include "policies/document/yaml_writer.h"
#include "policies/history/change.h"
#include "policies/load/registration.h"
#include "policies/scan/scan.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

int Run(const WebhookConfigCommand& command) {
  const auto catalog = LoadCatalog(ReadCatalogFiles(command.catalog));
  RefuseUnknownNames(catalog->settings());
  if (command.needs) {
    Json needs = RegistrationNeeds(*catalog);
    needs["scanRbac"] = ReadRules(TypesToScan(*catalog), {"list"});
    needs["changeCrd"] = ChangeDefinition();
    std::cout
        << "# Written by `stateguard webhook-config --needs`.\n"
           "# `serve` needs the ClusterRole rules of rbac and eventRbac, and of trashRbac while the trash is on.\n"
           "# It needs historyRbac while the history is on, and ownNamespaceRbac in a Role for the trash's Secrets.\n"
           "# It needs caBundleRbac with --cert-secret or --ca-file, and ownerRbac with --owner-namespace.\n"
        << ToYaml(needs);
    return kExitOk;
  }
  if (command.crd) {
    std::cout << ToYaml(ChangeDefinition());
    return kExitOk;
  }
  if (command.url.empty() || command.ca_file.empty()) throw InputError("give --url and --ca-file");
  if (!command.url.starts_with("https://") || command.url.find_first_of("?# ") != std::string::npos) {
    throw InputError("--url must look like https://HOST:PORT");
  }
  for (const std::string& group : command.protect_groups) {
    if (group.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") != std::string::npos)
      throw InputError(Concat("--protect-group: '", group, "' is not the name of an API group"));
  }
  // Only the certificates are copied, because the file may hold a key too.
  const std::string bundle = Join(SplitBundle(ReadFile(command.ca_file)), "");
  if (bundle.empty()) throw InputError(command.ca_file.string() + ": this is no PEM certificate");
  const Endpoint endpoint{command.url.substr(0, command.url.find_last_not_of('/') + 1), ToBase64(bundle),
                          command.own_namespace, command.protect_groups};
  std::vector<std::string> documents;
  for (const Json& configuration : WebhookConfigurations(*catalog, endpoint))
    documents.push_back(ToYaml(configuration));
  std::cout << Join(documents, "---\n");
  return kExitOk;
}

}  // namespace stateguard
