#pragma once

#include <poll.h>
#include <sys/socket.h>

#include <mutex>
#include <set>
#include <thread>

#include "policies/cases/cases.h"
#include "policies/values/text.h"
#include "server/https/listen.h"
#include "server/kube/cluster_access.h"

namespace stateguard {

// An API server on loopback that serves some objects, with discovery, paging, label selectors and lists of metadata.
// It shares no code with ObjectStore, so that the two can be compared.
class ObjectServer {
 public:
  struct Contents {
    std::vector<Json> objects{};  // One with no namespace is in every namespace.
    std::vector<ResourceType> unavailable{};
    std::string version{};
  };
  struct Counts {
    int whole_lists = 0;  // First pages only.
    int metadata_lists = 0;
    int gets = 0;
  };

  explicit ObjectServer(const std::set<ResourceType>& types) {
    for (ResourceType type : types) {
      if (type.version.empty()) type.version = "v1";
      if (type.resource.empty()) type.resource = Lower(type.kind) + "s";
      types_.push_back(std::move(type));
    }
    acceptor_ = std::jthread([this](const std::stop_token& stop) { Accept(stop); });
  }

  [[nodiscard]] ClusterAccess Access() const {
    return {.server = "http://127.0.0.1:" + std::to_string(PortOf(listener_))};
  }

  void Hold(Contents contents) {
    const std::scoped_lock lock(mutex_);
    contents_ = std::move(contents);
    counts_ = {};
  }

  Counts counts() {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

 private:
  using Answer = std::pair<int, Json>;

  static bool IsReadable(const Descriptor& socket) {
    pollfd watched{socket.get(), POLLIN, 0};
    return poll(&watched, 1, 20) == 1;
  }

  void Accept(const std::stop_token& stop) {
    std::vector<std::jthread> workers;
    while (!stop.stop_requested()) {
      if (!IsReadable(listener_)) continue;
      workers.emplace_back([this, socket = Descriptor(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC))](
                               const std::stop_token& worker_stop) { Serve(socket, worker_stop); });
    }
  }

  void Serve(const Descriptor& socket, const std::stop_token& stop) {
    std::array<char, 4096> buffer{};
    for (std::string request; !stop.stop_requested();) {
      if (!IsReadable(socket)) continue;
      const ssize_t size = read(socket.get(), buffer.data(), buffer.size());
      if (size <= 0) return;
      if (!request.append(buffer.data(), static_cast<size_t>(size)).ends_with("\r\n\r\n")) continue;
      const auto [status, answer] = Route(std::exchange(request, ""));
      const std::string body = Dump(answer);
      const std::string reply = Concat("HTTP/1.1 ", std::to_string(status),
                                       " X\r\nContent-Length: ", std::to_string(body.size()), "\r\n\r\n", body);
      send(socket.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
    }
  }

  static std::string Decoded(std::string text) {
    for (size_t at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1))
      text.replace(at, 3, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
    return text;
  }

  static std::string Parameter(std::string_view query, std::string_view name) {
    for (const std::string& pair : Split(query, '&')) {
      if (pair.starts_with(Concat(name, "="))) return Decoded(pair.substr(name.size() + 1));
    }
    return "";
  }

  Answer Route(const std::string& request) {
    const std::scoped_lock lock(mutex_);
    const std::vector<std::string> target = Split(Split(request, ' ').at(1), '?');
    std::vector<std::string> path = Split(target[0], '/');
    if (path[0] == "version") return {contents_.version.empty() ? 404 : 200, {{"gitVersion", contents_.version}}};
    if (path == std::vector<std::string>{"apis"}) return Groups();
    if (path[0] == "api") path.insert(path.begin() + 1, "");
    if (path.size() <= 3) return Discover(path[1]);
    std::string ns;
    if (path.size() > 5 && path[3] == "namespaces") {
      ns = path[4];
      path.erase(path.begin() + 3, path.begin() + 5);
    }
    const auto type = std::ranges::find_if(
        types_, [&](const ResourceType& each) { return each.group == path[1] && each.resource == path[3]; });
    if (type == types_.end()) return {404, {}};
    const auto is_it = [&](const ResourceType& each) { return each.group == type->group && each.kind == type->kind; };
    if (std::ranges::any_of(contents_.unavailable, is_it)) return {500, {{"message", "withheld"}}};
    const auto objects = ObjectsOf(*type, ns);
    if (path.size() == 4)
      return List(objects, target.at(1), request.find("PartialObjectMetadata") != std::string::npos);
    ++counts_.gets;
    for (const auto& [key, object] : objects) {
      if (NameOf(*object) == Decoded(path[4])) return {200, *object};
    }
    return {404, {}};
  }

  [[nodiscard]] Answer Groups() const {
    Json found;
    for (const ResourceType& type : types_) found["groups"].push_back({{"name", type.group}});
    return {200, found};
  }

  // One document stands for both the group and its version.
  [[nodiscard]] Answer Discover(const std::string& group) const {
    Json found = {{"versions", Json::array({{{"version", "v1"}}})}};
    for (const ResourceType& type : types_) {
      if (type.group == group)
        found["resources"].push_back({{"name", type.resource}, {"kind", type.kind}, {"namespaced", type.namespaced}});
    }
    return {200, found};
  }

  [[nodiscard]] std::map<std::string, const Json*> ObjectsOf(const ResourceType& type, const std::string& ns) const {
    std::map<std::string, const Json*> sorted;
    for (const Json& object : contents_.objects) {
      const std::string_view own = NamespaceOf(object).empty() ? ns : NamespaceOf(object);
      if (type.Describes(object) && (ns.empty() || own == ns)) sorted[Concat(own, "/", NameOf(object))] = &object;
    }
    return sorted;
  }

  Answer List(const std::map<std::string, const Json*>& objects, const std::string& query, bool metadata_only) {
    constexpr size_t kPageSize = 2;  // A server may give fewer than were asked for.
    const std::string first = Parameter(query, "continue");
    if (first.empty()) ++(metadata_only ? counts_.metadata_lists : counts_.whole_lists);
    Json page = {{"items", Json::array()}};
    for (auto it = objects.lower_bound(first); it != objects.end(); ++it) {
      const Json& object = *it->second;
      const auto is_met = [&](const std::string& term) {
        const size_t sign = term.find('=');
        return At(object, "metadata", "labels", term.substr(0, sign)) == term.substr(sign + 1);
      };
      if (!std::ranges::all_of(Split(Parameter(query, "labelSelector"), ','), is_met)) continue;
      if (page["items"].size() == kPageSize) {
        page["metadata"]["continue"] = it->first;
        break;
      }
      page["items"].push_back(metadata_only ? Json{{"metadata", At(object, "metadata")}} : object);
    }
    return {200, page};
  }

  std::vector<ResourceType> types_;
  Descriptor listener_ = Listen("127.0.0.1:0");
  std::mutex mutex_;
  Contents contents_;  // Guarded by mutex_.
  Counts counts_;      // Guarded by mutex_.
  std::jthread acceptor_;
};

}  // namespace stateguard
