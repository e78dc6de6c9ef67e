#include "server/kube/cluster.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kMetadataList =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

std::string RootOf(const ResourceType& type) {
  return Concat(type.group.empty() ? "/api" : "/apis/", UrlEncoded(type.group), "/", UrlEncoded(type.version));
}

std::string CollectionOf(const ResourceType& type, const std::string& ns) {
  return Concat(RootOf(type), type.namespaced && !ns.empty() ? "/namespaces/" + UrlEncoded(ns) : "", "/",
                type.resource);
}

std::string SelectorOf(const Query& query) {
  std::vector<std::string> terms;
  terms.reserve(query.labels.size());
  for (const auto& [label, value] : query.labels) terms.push_back(Concat(label, "=", value));
  return terms.empty() ? "" : "&labelSelector=" + UrlEncoded(Join(terms, ","));
}

// The API server refuses a selector with such a value, and no object can have one.
bool HasImpossibleLabel(const Query& query) {
  constexpr size_t kMaxLabelBytes = 63;
  return std::ranges::any_of(query.labels, [](const auto& label) { return label.second.size() > kMaxLabelBytes; });
}

}  // namespace

ApiReply Cluster::Remembered(const std::string& path, Deadline deadline) {
  constexpr size_t kMaxRemembered = 128;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(remembered_, [](const auto& entry) { return entry.second.first < Clock::now(); });
    if (const auto found = remembered_.find(path); found != remembered_.end()) return found->second.second;
  }
  ApiReply reply = client_.Call({.path = path}, deadline);
  const std::scoped_lock lock(mutex_);
  if (reply.ok() && remembered_.size() < kMaxRemembered)
    remembered_[path] = {Clock::now() + std::chrono::minutes(1), reply};
  return reply;
}

std::optional<ResourceType> Cluster::Resolve(ResourceType type, Deadline deadline, std::string& error) {
  const auto discover = [&](const std::string& path) {
    ApiReply reply = Remembered(path, deadline);
    if (reply.status != 404) error = reply.error;
    return std::move(reply.body);
  };
  std::vector<std::string> versions = {type.version.empty() ? "v1" : type.version};
  if (type.version.empty() && !type.group.empty()) {
    // The versions are tried in order of preference, because not every kind of a group is in every version.
    versions.clear();
    const Json group = discover("/apis/" + UrlEncoded(type.group));
    for (const Json& version : Items(At(group, "versions"))) versions.emplace_back(Text(At(version, "version")));
  }
  for (const std::string& version : versions) {
    type.version = version;
    if (!type.resource.empty() && versions.size() == 1) return type;
    const Json list = discover(RootOf(type));
    for (const Json& resource : Items(At(list, "resources"))) {
      if (Text(At(resource, "kind")) != type.kind || Contains(Text(At(resource, "name")), '/')) continue;
      type.resource = Text(At(resource, "name"));
      type.namespaced = At(resource, "namespaced") == true;
      return type;
    }
  }
  return std::nullopt;
}

std::optional<std::string> Cluster::FailureOf(const ApiReply& reply, ResourceType type, Deadline deadline) {
  if (reply.status == 404) return std::nullopt;
  if (reply.status != 403 || !Contains(type.group, '.')) return reply.error;
  // RBAC answers before the server notices that a custom kind is not installed.
  type.resource.clear();
  std::string error;
  return Resolve(type, deadline, error) || !error.empty() ? std::optional(reply.error) : std::nullopt;
}

std::optional<std::string> Cluster::Fetch(const Query& query, Deadline deadline,
                                          const std::function<void(Json)>& sink) {
  if (query.name.empty() || query.name.starts_with('.') || HasImpossibleLabel(query)) return std::nullopt;
  std::string error;
  const auto type = Resolve(query.type, deadline, error);
  if (!type) return error.empty() ? std::nullopt : std::optional(error);
  const auto offer = [&](Json& object) {
    if (!object.is_object()) return;
    // The items of a built-in list have no apiVersion and kind.
    object["apiVersion"] = type->ApiVersion();
    object["kind"] = type->kind;
    if (!query.Matches(object)) return;
    if (At(object, "metadata").is_object() && !query.with_managed_fields) object["metadata"].erase("managedFields");
    // The list of images is most of a Node's size, and nothing reads it.
    if (type->kind == NodeType().kind && At(object, "status").is_object()) object["status"].erase("images");
    sink(std::move(object));
  };
  if (IsGlob(query.name)) return List(query, *type, deadline, offer);
  ApiReply reply = client_.Call({.path = Concat(CollectionOf(*type, query.ns), "/", UrlEncoded(query.name))}, deadline);
  if (!reply.ok()) return FailureOf(reply, *type, deadline);
  offer(reply.body);
  return std::nullopt;
}

std::vector<Json> Cluster::FetchAll(const Query& query, Deadline deadline) {
  std::vector<Json> found;
  if (const auto error = Fetch(query, deadline, [&](Json object) { found.push_back(std::move(object)); }))
    throw std::runtime_error(
        Concat("cannot read ", query.type.kind, query.name == "*" ? "s" : " " + query.name, ": ", *error));
  return found;
}

std::optional<std::string> Cluster::List(const Query& query, const ResourceType& type, Deadline deadline,
                                         const std::function<void(Json&)>& offer) {
  // A continue token can expire, and then the list starts again. It is sorted, so the items that were already passed on
  // can be skipped.
  std::string last;
  int restarts = 0;
  for (std::string next;;) {
    constexpr int kMaxRestarts = 3;
    ApiRequest request{.path = Concat(CollectionOf(type, query.ns), "?limit=500", SelectorOf(query), next)};
    if (query.metadata_only) request.accept = kMetadataList;
    ApiReply page = client_.Call(request, std::min(deadline, Clock::now() + std::chrono::minutes(1)));
    if (page.status == 410 && !next.empty() && ++restarts <= kMaxRestarts) {
      next.clear();
      continue;
    }
    if (!page.ok()) return FailureOf(page, type, deadline);
    if (!page.body.contains("items")) return "the answer is not a list";
    for (Json& item : page.body["items"]) {
      std::string key = Concat(NamespaceOf(item), "/", NameOf(item));
      if (restarts > 0 && key <= last) continue;
      last = std::move(key);
      offer(item);
    }
    const auto token = Text(At(page.body, "metadata", "continue"));
    if (token.empty()) return std::nullopt;
    next = "&continue=" + UrlEncoded(token);
  }
}

void ApiWrite::Fail(const ApiReply& reply) const {
  throw std::runtime_error(
      Concat("cannot write ", type.kind, " ", name.empty() ? NameOf(body) : name, ": ", reply.error));
}

ApiReply Cluster::Write(const ApiWrite& request, Deadline deadline) {
  const std::string path =
      Concat(CollectionOf(request.type, request.ns), request.name.empty() ? "" : "/" + UrlEncoded(request.name),
             "?fieldManager=", request.manager, request.dry_run && request.method != "DELETE" ? "&dryRun=All" : "");
  Json body = request.body;
  // A delete takes its options from its body.
  if (request.dry_run && request.method == "DELETE") body["dryRun"] = {"All"};
  return client_.Call({request.method, path, std::move(body),
                       request.method == "PATCH" ? "application/merge-patch+json" : "application/json"},
                      deadline);
}

std::optional<Version> Cluster::ServerVersion(Deadline deadline) {
  return ParseVersion(Text(At(Remembered("/version", deadline).body, "gitVersion")));
}

}  // namespace stateguard
