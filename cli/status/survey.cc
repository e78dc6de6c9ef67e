#include "cli/status/survey.h"

#include <set>

#include "certs/inspect.h"
#include "certs/openssl.h"
#include "cli/common/installation.h"
#include "policies/admit/override.h"
#include "policies/load/registration.h"
#include "policies/model/selector.h"
#include "policies/storage/disks.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"
#include "server/trash/census.h"
#include "server/webhook/probe.h"

namespace stateguard {
namespace {

ResourceType ConfigurationType(const std::string& kind) {
  return {"admissionregistration.k8s.io", "v1", kind, Lower(kind) + "s", false};
}

class Surveyor {
 public:
  explicit Surveyor(Cluster& cluster) : cluster_(cluster), reader_(cluster, Clock::now() + kPatience, kPatience) {}

  Json Survey(const std::string& ns) {
    for (const char* list :
         {"problems", "unread", "overrides", "heldRestarts", "mistyped", "guardedKinds", "unguardedKinds"})
      status_[list] = Json::array();
    ReadRegistration();
    ReadCatalog();
    const std::vector<const Json*> namespaces = Read({.type = NamespaceType()});
    Probe(namespaces, ns);
    for (const Json* one : namespaces) NoteNamespace(*one);
    NoteKinds();
    NoteHeldRestarts();
    NoteTrash();
    return std::move(status_);
  }

 private:
  static constexpr std::chrono::minutes kPatience{5};

  void Problem(const std::string& text) { status_["problems"].push_back(Printable(text)); }

  std::vector<const Json*> Read(const Query& query) {
    Reading reading = reader_.Read(query);
    if (reading.unavailable()) status_["unread"].push_back(Concat(query.type.kind, ": ", reading.error));
    return std::move(reading.objects);
  }

  void ReadRegistration() {
    std::optional<Time> ca_expiry;
    bool is_registered = true;
    for (const auto& [kind, name] : {std::pair("ValidatingWebhookConfiguration", kValidatingName),
                                     {"MutatingWebhookConfiguration", kMutatingName}}) {
      const Reading reading = reader_.Read({.type = ConfigurationType(kind), .name = std::string(name)});
      if (reading.unavailable()) throw InputError(Concat("cannot read ", kind, " ", name, ": ", reading.error));
      if (!reading.found()) Problem(Concat(kind, " ", name, " does not exist"));
      is_registered = is_registered && reading.found();
      for (const Json& webhook : Items(At(reading.first(), "webhooks"))) {
        if (At(webhook, "name") != "probe.stateguard.dev") webhooks_.push_back(&webhook);
        std::optional<Time> latest;
        for (const std::string& ca : SplitBundle(FromBase64(Text(At(webhook, "clientConfig", "caBundle")))))
          latest = std::max(latest, ExpiryOf(ca));
        if (latest && (!ca_expiry || latest < ca_expiry)) ca_expiry = latest;
      }
    }
    status_["registered"] = is_registered;
    if (ca_expiry) NoteExpiry("caExpires", "the CA", *ca_expiry);
  }

  // The ConfigMaps show a mistake at once, while a pod sees it only when its kubelet next syncs them.
  void ReadCatalog() {
    const Installation installed = ReadInstallation(cluster_, Clock::now() + kPatience);
    if (!installed.unread.empty()) status_["unread"].push_back(installed.unread);
    try {
      catalog_ = LoadCatalog(installed.files);
    } catch (const InputError& error) {
      Problem(Concat("a reload fails, and so does any new pod: ", error.what()));
      catalog_ = LoadCatalog({});
    }
  }

  // Each phase may have reached a different replica.
  void NoteServersProblems(const Json& answers) {
    for (const Json& answer : answers) {
      for (const Json& problem : Items(At(answer, "problems"))) {
        if (!Contains(Items(status_["problems"]), problem)) Problem(std::string(Text(problem)));
      }
    }
  }

  void NoteExpiry(const char* key, std::string_view what, Time expiry) {
    status_[key] = FormatTime(expiry);
    if (expiry < Now()) Problem(Concat(what, " expired at ", FormatTime(expiry)));
  }

  [[nodiscard]] bool IsSent(const Json& ns) const {
    return std::ranges::any_of(webhooks_,
                               [&](const Json* webhook) { return Selects(At(*webhook, "namespaceSelector"), ns); });
  }

  void Probe(const std::vector<const Json*>& namespaces, const std::string& wanted) {
    std::string ns;
    for (const Json* one : namespaces) {
      if (IsSent(*one) && !IsTerminating(*one) && (ns.empty() || NameOf(*one) == wanted)) ns = NameOf(*one);
    }
    // Someone who may not list namespaces may still create in their own.
    if (namespaces.empty() && IsSent({{"metadata", {{"labels", {{"kubernetes.io/metadata.name", wanted}}}}}}))
      ns = wanted;
    status_["answers"] = false;
    if (!webhooks_.empty() && ns.empty()) Problem("no namespace is guarded");
    if (webhooks_.empty() || ns.empty()) return;
    const ApiReply reply =
        cluster_.Write({.method = "POST", .type = StatefulSetType(), .ns = ns, .body = ProbeObject(), .dry_run = true},
                       Clock::now() + std::chrono::minutes(1));
    if (reply.status == 403) {
      status_["answers"] = nullptr;
      status_["unread"].push_back(Concat("whether it answers, since a dry run is forbidden: ", reply.error));
      return;
    }
    if (!reply.ok()) {
      Problem(Concat("a harmless dry run in namespace ", ns, " failed: ", reply.error));
      return;
    }
    const Json answers = ReadProbeAnswers(reply.warnings);
    for (const char* phase : {"mutate", "validate"}) {
      if (!answers.contains(phase))
        Problem(Concat("/", phase,
                       " did not answer a dry run, so edits pass unchecked. It is down, out of reach, not trusted, or "
                       "older than 0.2"));
    }
    status_["answers"] = answers.size() == 2;
    if (answers.empty()) return;
    NoteServersProblems(answers);
    status_["server"] = answers.front();
    status_["server"].erase("problems");
    if (const auto expiry = ParseTime(Text(At(answers.front(), "certificateExpires"))))
      NoteExpiry("certificateExpires", "the certificate", *expiry);
    status_["server"].erase("certificateExpires");
  }

  void Mistyped(const std::string& where, std::string_view key, std::string_view value, const std::string& meant) {
    status_["mistyped"].push_back(
        {{"object", where}, {"key", Printable(key)}, {"value", OneLine(value, 100)}, {"meant", meant}});
  }

  void NoteMarks(const Json& object) {
    const std::string where =
        SubjectOf(Text(At(object, "kind")), EditBetween(nullptr, {{"metadata", At(object, "metadata")}}));
    const std::vector<std::string> known = {std::string(kModeLabel),
                                            std::string(kRepairSwitch),
                                            std::string(kHoldSwitch),
                                            std::string(kProtectSwitch),
                                            std::string(kDisposableSwitch),
                                            std::string(kSecretsLabel),
                                            std::string(kTrashSwitch),
                                            std::string(kAllowAnnotation),
                                            std::string(kAllowUntilAnnotation),
                                            std::string(kAllowReasonAnnotation),
                                            std::string(kGenerationStamp),
                                            std::string(kSpecStamp)};
    for (const char* map : {"labels", "annotations"}) {
      for (const auto& [key, value] : Members(At(object, "metadata", map))) {
        const bool is_switch = Contains(
            std::array{kRepairSwitch, kHoldSwitch, kProtectSwitch, kDisposableSwitch, kSecretsLabel, kTrashSwitch},
            key);
        if (Lower(key).starts_with("stateguard.") && !Contains(known, key))
          Mistyped(where, key, Text(value), Nearest(key, known));
        if (is_switch && value != "true" && value != "false") Mistyped(where, key, Text(value), "true or false");
      }
    }
    if (!Annotation(object, kModeLabel).empty())
      Mistyped(where, kModeLabel, Annotation(object, kModeLabel), "a label, not an annotation");
    const Override written = ReadOverride(object, Now());
    if (!written.policies.empty() && written.problem.empty())
      status_["overrides"].push_back({{"object", where},
                                      {"policies", Printable(Join(written.policies, ","))},
                                      {"until", Trim(Annotation(object, kAllowUntilAnnotation))},
                                      {"reason", written.reason}});
  }

  void NoteNamespace(const Json& ns) {
    const auto label = Label(ns, kModeLabel);
    std::string mode(ParseMode(label) ? label : Text(At(status_, "server", "defaultMode")));
    if (mode.empty()) mode = "unknown";
    status_["namespaces"][std::string(NameOf(ns))] = IsSent(ns) ? mode : "off";
    if (!label.empty() && !ParseMode(label))
      Mistyped(KindAndName(ns), kModeLabel, label, Nearest(label, {kModeNames.begin(), kModeNames.end()}));
    NoteMarks(ns);
  }

  [[nodiscard]] bool IsRegistered(const ResourceType& type) const {
    return std::ranges::any_of(webhooks_, [&](const Json* webhook) {
      return std::ranges::any_of(Items(At(*webhook, "rules")), [&](const Json& rule) {
        return Contains(Items(At(rule, "apiGroups")), type.group) &&
               Contains(Items(At(rule, "resources")), type.resource);
      });
    });
  }

  // Reports the kinds that own StatefulSets or PVCs, and the known kinds of which the cluster has any object.
  void NoteKinds() {
    std::set<std::pair<std::string, std::string>> kinds;
    for (const ResourceType* type : {&StatefulSetType(), &ClaimType(), &DeploymentType()}) {
      for (const Json* object : Read({.type = *type})) {
        NoteMarks(*object);
        const Json& owner = ControllerOf(*object);
        const auto group = ApiGroupOf(owner);
        if (IsCustomGroup(group) && type != &DeploymentType()) kinds.emplace(group, Text(At(owner, "kind")));
      }
    }
    const ApiReply served = cluster_.client().Call({.path = "/apis"}, Clock::now() + kPatience);
    for (const auto& [key, guarded] : catalog_->kinds()) {
      const auto is_its_group = [&key](const Json& group) { return At(group, "name") == key.first; };
      if (IsCustomGroup(key.first) && std::ranges::any_of(Items(At(served.body, "groups")), is_its_group))
        kinds.insert(key);
    }
    for (const auto& [group, kind] : kinds) {
      std::string error;
      const auto type = cluster_.Resolve({.group = group, .kind = kind}, Clock::now() + kPatience, error);
      if (!type) continue;
      const std::vector<const Json*> objects = Read({.type = *type});
      if (objects.empty()) continue;
      for (const Json* object : objects) NoteMarks(*object);
      const GuardedKind* guarded = catalog_->Listed(group, kind);
      status_[IsRegistered(*type) ? "guardedKinds" : "unguardedKinds"].push_back(
          {{"group", group},
           {"kind", kind},
           {"resource", type->resource},
           {"objects", objects.size()},
           {"pack", guarded == nullptr || guarded->packs.empty() ? Json() : Json(guarded->packs.front().pack->name)}});
    }
  }

  // An operator whose restart is held keeps retrying, and so keeps its Event fresh.
  void NoteHeldRestarts() {
    const ApiReply events = cluster_.client().Call(
        {.path = "/api/v1/events?fieldSelector=reason%3DRestartHeld,source%3Dstateguard"}, Clock::now() + kPatience);
    if (!events.ok()) status_["unread"].push_back("Event: " + events.error);
    std::map<std::string, std::string> last;
    for (const Json& event : Items(At(events.body, "items"))) {
      const Json& owner = At(event, "involvedObject");
      std::string& when = last[Printable(
          Concat(Text(At(owner, "kind")), " ", Text(At(owner, "namespace")), "/", Text(At(owner, "name"))))];
      when = std::max(when, std::string(Text(At(event, "lastTimestamp"))));
    }
    for (const auto& [object, when] : last) status_["heldRestarts"].push_back({{"object", object}, {"last", when}});
  }

  void NoteTrash() {
    try {
      TrashClient client(cluster_);
      const TrashCensus census =
          CountTrash(client, std::chrono::seconds(Integer(At(status_, "server", "trashSeconds")).value_or(0)));
      status_["trash"] = {{"keepFor", At(status_, "server", "trash")},
                          {"volumes", census.volumes},
                          {"bytes", static_cast<int64_t>(census.bytes)},
                          {"overdue", census.overdue}};
      if (status_.contains("server")) {
        status_["server"].erase("trash");
        status_["server"].erase("trashSeconds");
      }
    } catch (const std::runtime_error& error) {
      status_["unread"].push_back(error.what());
    }
  }

  Cluster& cluster_;
  std::shared_ptr<const Catalog> catalog_;
  LiveReader reader_;
  std::vector<const Json*> webhooks_;
  Json status_;
};

}  // namespace

Json SurveyCluster(Cluster& cluster, const std::string& ns) { return Surveyor(cluster).Survey(ns); }

}  // namespace stateguard
