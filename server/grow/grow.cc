#include "server/grow/grow.h"

#include <thread>

#include "policies/model/fault.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/grow/grow_checks.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

constexpr const char* kSavedKey = "statefulset.json";

Json WithoutServerFields(Json object) {
  object.erase("status");
  for (const char* key : {"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
                          "deletionGracePeriodSeconds", "managedFields"})
    object["metadata"].erase(key);
  return object;
}

class Grower {
 public:
  Grower(Cluster& cluster, const GrowRequest& request, std::ostream& out)
      : cluster_(cluster), request_(request), out_(out), saved_name_("stateguard-grow-" + request.name) {}

  bool Run(const StorageFacts& facts, const std::function<bool()>& agrees) {
    Json live = Get(StatefulSetType(), request_.name);
    const Json saved = ParseJson(Text(At(Get(ConfigMapType(), saved_name_), "data", kSavedKey))).value_or(Json());
    if (!saved.is_null() && (UidOf(live) != UidOf(saved) || IsTerminating(live))) {
      out_ << "An earlier run was cut off. It is finished from the copy in ConfigMap " << saved_name_ << ".\n";
      if (!agrees()) return false;
      Recreate(saved);
      live = Get(StatefulSetType(), request_.name);
    }
    if (live.is_null() || IsTerminating(live))
      throw InputError(Concat("there is no StatefulSet ", request_.ns, "/", request_.name));
    const size_t index = ChooseTemplate(live, request_);
    const std::vector<Json> claims = ClaimsOf(live, index);
    std::vector<const Json*> small;
    for (const Json& claim : claims) {
      if (std::is_lt(CompareSizes(RequestOf(claim), request_.size))) small.push_back(&claim);
    }
    const bool template_is_small = std::is_lt(CompareSizes(RequestOf(TemplatesOf(live)[index]), request_.size));
    if (small.empty() && !template_is_small) {
      out_ << KindAndName(live) << " and its claims have " << request_.size << ".\n";
      return true;
    }
    CheckStatefulSet(live, facts);
    LiveReader reader(cluster_, NextDeadline(), std::chrono::minutes(1));
    CheckClassesAndQuota(reader, request_, small);
    // Admission may refuse any step, and it is better to hear that before the first.
    for (const Json* claim : small) Write(Raise(*claim, true));
    if (template_is_small) TryRecreating(Grown(live, index));
    PrintPlan(live, index, small, template_is_small);
    if (!agrees()) return false;

    if (template_is_small) Save(Grown(live, index));
    for (const Json* claim : small) Write(Raise(*claim, false));
    for (const Json& claim : claims) AwaitVolume(std::string(NameOf(claim)));
    if (template_is_small) Replace(facts);
    out_ << "Done. Now write " << request_.size << " into the manifest or the chart's values.\n";
    return true;
  }

 private:
  static Deadline NextDeadline() { return Clock::now() + std::chrono::minutes(1); }

  std::vector<Json> List(const ResourceType& type, const std::string& name) {
    return cluster_.FetchAll({.type = type, .ns = request_.ns, .name = name, .with_managed_fields = true},
                             NextDeadline());
  }

  Json Get(const ResourceType& type, const std::string& name) {
    std::vector<Json> found = List(type, name);
    return found.empty() ? Json() : std::move(found.front());
  }

  // False for a conflict.
  bool Write(Change change) {
    change.ns = request_.ns;
    const ApiReply reply = cluster_.Write(change, NextDeadline());
    if (reply.ok() || reply.status == 409) return reply.ok();
    change.Fail(reply);
  }

  void Await(const std::string& what, const std::function<bool()>& is_done) const {
    const Deadline deadline = Clock::now() + request_.timeout;
    for (std::chrono::milliseconds pause(50); !is_done();
         pause = std::min<std::chrono::milliseconds>(pause * 2, std::chrono::seconds(2))) {
      if (Clock::now() > deadline)
        throw std::runtime_error(
            Concat("waited ", FormatSpan(request_.timeout), " for ", what, "; run this again to go on"));
      std::this_thread::sleep_for(pause);
    }
  }

  // Those of replicas that do not run count too, or a later scale-up would find them small.
  std::vector<Json> ClaimsOf(const Json& statefulset, size_t index) {
    std::vector<Json> claims =
        List(ClaimType(), Concat(NameOf(TemplatesOf(statefulset)[index]), "-", request_.name, "-#"));
    std::erase_if(claims, [](const Json& claim) { return IsTerminating(claim); });
    return claims;
  }

  [[nodiscard]] Json Grown(Json statefulset, size_t index) const {
    statefulset["spec"]["volumeClaimTemplates"][index]["spec"]["resources"]["requests"]["storage"] = request_.size;
    return statefulset;
  }

  [[nodiscard]] Change Raise(const Json& claim, bool dry_run) const {
    return {.method = "PATCH",
            .type = ClaimType(),
            .name = std::string(NameOf(claim)),
            .body = {{"spec", {{"resources", {{"requests", {{"storage", request_.size}}}}}}}},
            .dry_run = dry_run};
  }

  [[nodiscard]] Change Orphan(const Json& statefulset, bool dry_run) const {
    const Json unchanged = {{"uid", UidOf(statefulset)},
                            {"resourceVersion", At(statefulset, "metadata", "resourceVersion")}};
    return {.method = "DELETE",
            .type = StatefulSetType(),
            .name = request_.name,
            .body = {{"propagationPolicy", "Orphan"}, {"preconditions", dry_run ? Json() : unchanged}},
            .dry_run = dry_run};
  }

  // That it exists already is the last thing that the API server notices.
  void TryRecreating(const Json& grown) {
    Write(Orphan(grown, true));
    Write({.method = "POST", .type = StatefulSetType(), .body = WithoutServerFields(grown), .dry_run = true});
  }

  void PrintPlan(const Json& statefulset, size_t index, const std::vector<const Json*>& small, bool recreates) {
    out_ << "Plan for StatefulSet " << request_.ns << "/" << request_.name << ":\n";
    if (recreates) out_ << "  Save it in ConfigMap " << saved_name_ << "\n";
    for (const Json* claim : small)
      out_ << "  Raise claim " << NameOf(*claim) << ": " << Show(RequestOf(*claim)) << " -> " << request_.size << "\n";
    if (recreates)
      out_ << "  Make it again around its running pods, with " << request_.size << " in the template "
           << NameOf(TemplatesOf(statefulset)[index]) << "\n";
    out_ << "No pod restarts. A volume that has grown cannot shrink again.\n" << std::flush;
  }

  void Save(const Json& grown) {
    const Json body = {{"apiVersion", "v1"},
                       {"kind", "ConfigMap"},
                       {"metadata", {{"name", saved_name_}}},
                       {"data", {{kSavedKey, Dump(grown)}}}};
    if (!Write({.method = "POST", .type = ConfigMapType(), .body = body}))
      Write({.method = "PATCH", .type = ConfigMapType(), .name = saved_name_, .body = body});
  }

  void AwaitVolume(const std::string& name) {
    std::string shown;
    Await("the volume of claim " + name, [&] {
      const Json claim = Get(ClaimType(), name);
      if (const auto failure = HowResizeFailed(claim))
        throw std::runtime_error(Concat("claim ", name, " cannot be resized: ", *failure));
      const bool has_grown = claim.is_null() || std::is_gteq(CompareSizes(CapacityOf(claim), request_.size));
      const bool awaits_node = !TrueCondition(claim, "FileSystemResizePending").is_null();
      std::string state = Concat(Show(CapacityOf(claim)), has_grown ? "" : ", resizing");
      if (awaits_node)
        state = "the volume has grown; its filesystem follows, with some drivers only when the pod restarts";
      if (state != shown) out_ << name << ": " << (shown = state) << "\n" << std::flush;
      return has_grown || awaits_node;
    });
  }

  // The copy is of the very version that is deleted, so no edit of the meantime is lost.
  void Replace(const StorageFacts& facts) {
    Json grown;
    Await("the StatefulSet to hold still", [&] {
      const Json live = Get(StatefulSetType(), request_.name);
      if (live.is_null() || IsTerminating(live)) throw std::runtime_error("somebody else has deleted the StatefulSet");
      CheckStatefulSet(live, facts);
      grown = Grown(live, ChooseTemplate(live, request_));
      Save(grown);
      return Write(Orphan(live, false));
    });
    Recreate(grown);
  }

  void Recreate(const Json& saved) {
    Await("the old StatefulSet to go", [&] { return UidOf(Get(StatefulSetType(), request_.name)) != UidOf(saved); });
    Write({.method = "POST", .type = StatefulSetType(), .body = WithoutServerFields(saved), .manager = kManager});
    // A create takes every field for its sender, and Helm or a server-side apply would then meet conflicts.
    const auto is_ours = [](const Json& entry) { return Text(At(entry, "manager")) == kManager; };
    if (std::ranges::any_of(Items(At(Get(StatefulSetType(), request_.name), "metadata", "managedFields")), is_ours)) {
      const Json owners = {{"managedFields", At(saved, "metadata", "managedFields")}};
      Await("its fields to get their owners back", [&] {
        return Write(
            {.method = "PATCH", .type = StatefulSetType(), .name = request_.name, .body = {{"metadata", owners}}});
      });
    }
    Write({.method = "DELETE", .type = ConfigMapType(), .name = saved_name_});
    out_ << "StatefulSet " << request_.name << " is made again.\n" << std::flush;
  }

  static constexpr std::string_view kManager = "stateguard-grow";

  Cluster& cluster_;
  const GrowRequest& request_;
  std::ostream& out_;
  std::string saved_name_;
};

}  // namespace

bool Grow(Cluster& cluster, const GrowRequest& request, const StorageFacts& facts, const std::function<bool()>& agrees,
          std::ostream& out) {
  return Grower(cluster, request, out).Run(facts, agrees);
}

}  // namespace stateguard
