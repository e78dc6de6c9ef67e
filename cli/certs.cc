#include <fcntl.h>

#include <iostream>

#include "certs/issue.h"
#include "cli/setup.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/runtime/descriptor.h"

namespace stateguard {
namespace {

void WriteNewFile(const std::filesystem::path& path, const std::string& text) {
  const mode_t mode = path.extension() == ".key" ? 0600 : 0644;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file || write(file.get(), text.data(), text.size()) != std::ssize(text)) {
    throw InputError(Concat("cannot write ", path.string(), ": ", std::generic_category().message(errno)));
  }
}

}  // namespace

int Run(const CertsCommand& command) {
  const std::vector<std::string> hosts =
      command.hosts.empty() ? std::vector<std::string>{"localhost", "127.0.0.1", "::1"} : command.hosts;
  const Validity validity{Now(), std::chrono::days(command.days)};
  const KeyPair authority = IssueAuthority(validity);
  const KeyPair serving = IssueServing(authority, hosts, validity);
  const std::map<std::string, std::string> files = {{"ca.crt", authority.certificate},
                                                    {"ca.key", authority.key},
                                                    {"tls.crt", serving.certificate},
                                                    {"tls.key", serving.key}};
  for (const auto& [name, text] : files) {
    if (std::filesystem::exists(command.folder / name))
      throw InputError(Concat((command.folder / name).string(), " exists already; remove it, or name another --dir"));
  }
  std::filesystem::create_directories(command.folder);
  for (const auto& [name, text] : files) WriteNewFile(command.folder / name, text);
  std::cout << "Wrote ca.crt, ca.key, tls.crt and tls.key to " << command.folder.string() << ", for "
            << Join(hosts, ", ") << ".\n";
  return kExitOk;
}

}  // namespace stateguard
