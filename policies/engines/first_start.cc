#include "policies/engines/first_start.h"

#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the key that a Secret volume, or one source of a projected volume, has at that path, or "" if there is none.
std::string KeyAtPath(const Json& source, const std::string& path) {
  if (Items(At(source, "items")).empty()) return path.substr(std::min<size_t>(1, path.size()));
  for (const Json& item : Items(At(source, "items"))) {
    if (CleanPath(Text(At(item, "path"))) == path) return std::string(Text(At(item, "key")));
  }
  return "";
}

std::string KeyOfFile(const Database& database, std::string_view secret, const std::string& file) {
  for (const Json& mount : Items(At(database.container.spec(), "volumeMounts"))) {
    const std::string at = CleanPath(Text(At(mount, "mountPath")));
    if (file.empty() || !IsWithin(file, at)) continue;
    const std::string path = CleanPath(Text(At(mount, "subPath"))) + file.substr(at.size());
    for (const Json& volume : Items(At(PodSpecOf(*database.workload), "volumes"))) {
      if (At(volume, "name") != At(mount, "name")) continue;
      if (Text(At(volume, "secret", "secretName")) == secret) return KeyAtPath(At(volume, "secret"), path);
      for (const Json& source : Items(At(volume, "projected", "sources"))) {
        if (Text(At(source, "secret", "name")) == secret) return KeyAtPath(At(source, "secret"), path);
      }
    }
  }
  return "";
}

std::string KeyOfVariable(const Database& database, std::string_view secret, const std::string& name) {
  const Container& container = database.container;
  if (const Json& variable = container.Variable(name); !variable.is_null()) {
    const Json& reference = At(variable, "valueFrom", "secretKeyRef");
    return Text(At(reference, "name")) == secret ? std::string(Text(At(reference, "key"))) : "";
  }
  if (const Json& file = container.Variable(name + "_FILE"); !file.is_null())
    return KeyOfFile(database, secret, CleanPath(Text(At(file, "value"))));
  for (const Json& source : Items(At(container.spec(), "envFrom"))) {
    const auto prefix = Text(At(source, "prefix"));
    if (Text(At(source, "secretRef", "name")) == secret && name.starts_with(prefix)) return name.substr(prefix.size());
  }
  return "";
}

}  // namespace

std::vector<FirstStartKey> FirstStartKeys(const Database& database, std::string_view secret) {
  std::vector<FirstStartKey> keys;
  for (const std::string& name : database.layout->first_start) {
    if (std::string key = KeyOfVariable(database, secret, name); !key.empty()) keys.push_back({std::move(key), name});
  }
  return keys;
}

}  // namespace stateguard
