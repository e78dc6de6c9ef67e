#include "server/kube/cluster_access.h"

#include <arpa/inet.h>

#include "certs/openssl.h"
#include "policies/document/config.h"
#include "policies/document/files.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/url.h"
#include "server/runtime/subprocess.h"

namespace stateguard {
namespace {

namespace fs = std::filesystem;

std::string EitherVariable(const char* upper, const char* lower) {
  return EnvironmentVariable(upper).empty() ? EnvironmentVariable(lower) : EnvironmentVariable(upper);
}

// Returns the bytes of an IP address, or "" for a host name.
std::string AddressBytes(const std::string& text) {
  std::string bytes(sizeof(in6_addr), '\0');
  if (inet_pton(AF_INET, text.c_str(), bytes.data()) == 1) return bytes.substr(0, sizeof(in_addr));
  return inet_pton(AF_INET6, text.c_str(), bytes.data()) == 1 ? bytes : "";
}

// Reports whether one entry of NO_PROXY, or a loopback range, covers the server.
bool IsExemptedBy(std::string entry, const Url& server) {
  if (const size_t slash = entry.find('/'); slash != std::string::npos) {
    const std::string range = AddressBytes(entry.substr(0, slash));
    const std::string address = AddressBytes(server.host);
    const auto bits = static_cast<size_t>(ParseInteger(entry.substr(slash + 1)).value_or(-1));
    if (range.empty() || range.size() != address.size() || bits > range.size() * 8) return false;
    const auto differing = static_cast<unsigned char>(range[bits / 8] ^ address[bits / 8]);
    return range.compare(0, bits / 8, address, 0, bits / 8) == 0 && (differing >> (8 - (bits % 8))) == 0;
  }
  if (const std::string port = Concat(":", std::to_string(server.port)); entry.ends_with(port))
    entry.resize(entry.size() - port.size());
  if (entry.starts_with("*.")) entry.erase(0, 1);
  const std::string host = Lower(server.host);
  return entry == "*" || host == entry || host.ends_with(entry.starts_with('.') ? entry : "." + entry);
}

// An entry of a kubeconfig, and the folder that its relative paths start from.
struct KubeconfigEntry {
  Config body;
  fs::path folder;

  [[nodiscard]] std::string FileOrData(const std::string& key) const {
    if (const Config data = body[key + "-data"]; !data.StringOr("").empty()) {
      try {
        return FromBase64(data.String());
      } catch (const CertError&) {
        data.Fail(Concat("'", key, "-data' is not base64"));
      }
    }
    return body[key].StringOr("").empty() ? "" : ReadFile(folder / body[key].String());
  }
};

KubeconfigEntry FindEntry(const std::vector<Document>& documents, const std::string& what, const std::string& name) {
  std::vector<std::string> names;
  for (const Document& document : documents) {
    for (const Config& item : Config(document)[what + "s"].List()) {
      names.push_back(ScalarText(item["name"].value()));
      if (names.back() == name) return {item[what], fs::absolute(document.file).parent_path()};
    }
  }
  throw InputError(
      Concat("the kubeconfig has no ", what, " '", name, "'; it has: ", names.empty() ? "none" : Join(names, ", ")));
}

ExecPlugin ReadExecPlugin(const Config& config, const fs::path& folder) {
  const std::string command = config["command"].String();
  ExecPlugin plugin{config["apiVersion"].String(),
                    {Contains(command, '/') ? (folder / command).string() : command},
                    {},
                    config["provideClusterInfo"].BoolOr(false),
                    config["installHint"].StringOr("")};
  for (const Config& argument : config["args"].List()) plugin.arguments.push_back(argument.String());
  for (const Config& variable : config["env"].List())
    plugin.environment.push_back(Concat(variable["name"].String(), "=", variable["value"].StringOr("")));
  return plugin;
}

void ReadUser(const KubeconfigEntry& user, ClusterAccess& access) {
  // Ignoring one of these keys would mean acting as a different user.
  for (const char* key : {"auth-provider", "username", "as"}) {
    if (user.body[key] && user.body[key].value() != "")
      user.body[key].Fail(Concat("'", key, "' is not supported; use a token, a client certificate or an exec plugin"));
  }
  access.token = user.body["token"].StringOr("");
  if (!user.body["tokenFile"].StringOr("").empty()) access.token_file = user.folder / user.body["tokenFile"].String();
  access.client = {user.FileOrData("client-certificate"), user.FileOrData("client-key")};
  if (user.body["exec"]) access.exec = ReadExecPlugin(user.body["exec"], user.folder);
}

}  // namespace

ClusterAccess ReadKubeconfig(const std::vector<fs::path>& files, const std::string& context) {
  std::vector<Document> documents;
  for (const fs::path& file : files)
    std::ranges::move(ReadDocuments(ReadFile(file), file.string()), std::back_inserter(documents));
  std::string chosen = context;
  for (const Document& document : documents) {
    if (chosen.empty()) chosen = ScalarText(At(document.value, "current-context"));
  }
  if (chosen.empty()) throw InputError("the kubeconfig has no current-context");

  const Config entry = FindEntry(documents, "context", chosen).body;
  const KubeconfigEntry cluster = FindEntry(documents, "cluster", ScalarText(entry["cluster"].value()));
  ClusterAccess access{.server = cluster.body["server"].String(),
                       .tls_server_name = cluster.body["tls-server-name"].StringOr(""),
                       .ca = cluster.FileOrData("certificate-authority"),
                       .insecure = cluster.body["insecure-skip-tls-verify"].BoolOr(false),
                       .proxy = cluster.body["proxy-url"].StringOr(""),
                       .ns = ScalarText(entry["namespace"].value())};
  if (const std::string user = ScalarText(entry["user"].value()); !user.empty())
    ReadUser(FindEntry(documents, "user", user), access);
  for (const Config& extension : cluster.body["extensions"].List()) {
    if (access.exec && extension["name"].value() == "client.authentication.k8s.io/exec")
      access.exec->cluster_config = extension["extension"].value();
  }
  return access;
}

std::string ProxyFromEnvironment(const std::string& server) {
  const Url url = ParseUrl(server, "an API server");
  std::vector<std::string> exempt = Split(Lower(EitherVariable("NO_PROXY", "no_proxy")), ',');
  exempt.insert(exempt.end(), {"localhost", "127.0.0.0/8", "::1/128"});
  if (std::ranges::any_of(exempt, [&](const std::string& entry) { return IsExemptedBy(entry, url); })) return "";
  return url.scheme == "http" ? EitherVariable("HTTP_PROXY", "http_proxy")
                              : EitherVariable("HTTPS_PROXY", "https_proxy");
}

std::vector<fs::path> DefaultKubeconfigs() {
  std::vector<fs::path> files;
  for (const std::string& file : Split(EnvironmentVariable("KUBECONFIG"), ':')) files.emplace_back(file);
  if (files.empty()) files.push_back(fs::path(EnvironmentVariable("HOME")) / ".kube" / "config");
  std::erase_if(files, [](const fs::path& file) {
    std::error_code ignored;
    return !fs::exists(file, ignored);
  });
  return files;
}

std::optional<ClusterAccess> InClusterAccess(const fs::path& folder) {
  const std::string host = EnvironmentVariable("KUBERNETES_SERVICE_HOST");
  const std::string port = EnvironmentVariable("KUBERNETES_SERVICE_PORT");
  std::error_code ignored;
  if (host.empty() || port.empty() || !fs::exists(folder / "token", ignored)) return std::nullopt;
  return ClusterAccess{.server = Concat("https://", Contains(host, ':') ? Concat("[", host, "]") : host, ":", port),
                       .ca = ReadFile(folder / "ca.crt"),
                       .ns = std::string(Trim(ReadFile(folder / "namespace"))),
                       .token_file = folder / "token"};
}

}  // namespace stateguard
