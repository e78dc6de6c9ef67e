#include "cli/migrate/move/job_specs.h"

#include "cli/migrate/move/binding.h"
#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array<std::string_view, 3> kTaskNames = {"measure", "copy", "verify"};

// A container's own setting wins over the pod's.
const Json& SettingOf(const Json& pod, const Json& container, const char* key) {
  const Json& own = At(container, "securityContext", key);
  return own.is_null() ? At(pod, "securityContext", key) : own;
}

bool MayRunAsRoot(const Json& pod) {
  const auto may = [&](const Json& container) { return SettingOf(pod, container, "runAsNonRoot") != true; };
  return pod.is_null() || std::ranges::any_of(Items(At(pod, "containers")), may) ||
         std::ranges::any_of(Items(At(pod, "initContainers")), may);
}

// Returns the first container that mounts a PVC or a volumeClaimTemplate.
const Json& ContainerWithData(const Json& pod) {
  const auto is_of_data = [&](const Json& mount) {
    return std::ranges::none_of(Items(At(pod, "volumes")), [&](const Json& volume) {
      return At(volume, "name") == At(mount, "name") && At(volume, "persistentVolumeClaim").is_null();
    });
  };
  for (const Json& container : Items(At(pod, "containers"))) {
    if (std::ranges::any_of(Items(At(container, "volumeMounts")), is_of_data)) return container;
  }
  return Null();
}

void CopyMembers(const Json& from, Json& to, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (!IsEmpty(At(from, key))) to[key] = At(from, key);
  }
}

std::vector<std::string> CommandFor(Task task) {
  if (task == Task::kMeasure) return {"du", "-sk", "/old"};
  // ACLs are copied as the attributes that hold them, since not every rsync is built with --acls. Other extended
  // attributes hold SELinux labels, which belong to the mount.
  std::vector<std::string> words = {"rsync",
                                    "--archive",
                                    "--hard-links",
                                    "--sparse",
                                    "--numeric-ids",
                                    "--delete",
                                    "--exclude=/lost+found",
                                    "--xattrs",
                                    "--filter=+x user.*",
                                    "--filter=+x system.posix_acl_*",
                                    "--filter=-x *"};
  if (task == Task::kCopy) words.insert(words.end(), {"--no-inc-recursive", "--info=progress2,name1", "--outbuf=L"});
  // Without --super, rsync would not compare the owners for a user other than root.
  if (task == Task::kVerify) words.insert(words.end(), {"--dry-run", "--checksum", "--itemize-changes", "--super"});
  words.insert(words.end(), {"/old/", "/new/"});
  return words;
}

void AddMount(Json& pod, const std::string& name, std::string_view claim, bool is_read_only) {
  pod["volumes"].push_back({{"name", name}, {"persistentVolumeClaim", {{"claimName", claim}}}});
  pod["containers"][0]["volumeMounts"].push_back(
      {{"name", name}, {"mountPath", "/" + name}, {"readOnly", is_read_only}});
}

}  // namespace

Json RestrictedJobPod(Json pod) {
  Json& context = pod["securityContext"];
  if (RunsAsRoot(pod)) context.erase("runAsUser");
  context["runAsNonRoot"] = true;
  pod["containers"][0]["securityContext"]["capabilities"] = {{"drop", {"ALL"}}};
  return pod;
}

Json JobPodLike(const Json& model, const std::string& image) {
  const Json& theirs = PodSpecOf(model);
  const Json& user = ContainerWithData(theirs);
  Json container = {{"name", "rsync"},
                    {"image", image},
                    {"securityContext", {{"allowPrivilegeEscalation", false}, {"readOnlyRootFilesystem", true}}}};
  // What the workload may ask for passes its namespace's LimitRange, and its quota once the workload has stopped.
  CopyMembers(At(user, "resources"), container["resources"] = Json::object(), {"requests", "limits"});
  Json pod = {{"restartPolicy", "Never"},
              {"automountServiceAccountToken", false},
              {"enableServiceLinks", false},
              {"terminationGracePeriodSeconds", 5},
              {"securityContext", {{"seccompProfile", {{"type", "RuntimeDefault"}}}}},
              {"containers", Json::array({std::move(container)})}};
  CopyMembers(theirs, pod,
              {"serviceAccountName", "imagePullSecrets", "tolerations", "nodeSelector", "priorityClassName"});
  if (const Json& nodes = At(theirs, "affinity", "nodeAffinity"); !nodes.is_null())
    pod["affinity"]["nodeAffinity"] = nodes;
  Json& context = pod["securityContext"];
  if (const Json& label = SettingOf(theirs, user, "seLinuxOptions"); !label.is_null())
    context["seLinuxOptions"] = label;
  if (MayRunAsRoot(theirs)) {
    context["runAsUser"] = 0;
    return pod;
  }
  CopyMembers(At(theirs, "securityContext"), context, {"fsGroup", "fsGroupChangePolicy", "supplementalGroups"});
  // If only the image names the user, a recent kubelet shows it in the pod's status.
  const auto& statuses = Items(At(model, "status", "containerStatuses"));
  const auto status = std::ranges::find(statuses, At(user, "name"), [](const Json& each) { return At(each, "name"); });
  for (const auto& [key, shown] : {std::pair("runAsUser", "uid"), {"runAsGroup", "gid"}}) {
    const Json& set = SettingOf(theirs, user, key);
    const Json& value = set.is_null() && status != statuses.end() ? At(*status, "user", "linux", shown) : set;
    if (!value.is_null()) context[key] = value;
  }
  return RestrictedJobPod(std::move(pod));
}

Json CopyClaimOf(const Migration& migration, const Move& move) {
  const Json moved = NewClaimOf(migration, move, "");
  Json spec = {{"storageClassName", Text(ClassOf(moved))}};
  CopyMembers(At(moved, "spec"), spec, {"accessModes", "resources", "volumeMode", "volumeAttributesClassName"});
  const std::string name = "stateguard-copy-" + Digest(Concat(UidOf(move.claim), Dump(spec)));
  return {{"apiVersion", "v1"},
          {"kind", ClaimType().kind},
          {"metadata", {{"name", name}, {"labels", {{kMigrationMark, "copy"}}}}},
          {"spec", std::move(spec)}};
}

Json JobFor(const Migration& migration, const Move& move, Task task) {
  const std::string name =
      Concat("stateguard-", kTaskNames.at(static_cast<size_t>(task)), "-", Digest(UidOf(move.claim)));
  Json pod = migration.job_pod;
  pod["containers"][0]["command"] = CommandFor(task);
  AddMount(pod, "old", NameOf(move.claim), true);
  if (task != Task::kMeasure) AddMount(pod, "new", NameOf(CopyClaimOf(migration, move)), task == Task::kVerify);
  // With an fsGroup the kubelet would change the modes of all files, also under a running database.
  if (Json& context = pod["securityContext"]; task != Task::kCopy && context.contains("fsGroup")) {
    context["supplementalGroups"].push_back(context["fsGroup"]);
    context.erase("fsGroup");
  }
  if (task == Task::kMeasure) {
    pod["containers"][0]["resources"] = {{"requests", {{"cpu", "10m"}, {"memory", "32Mi"}}},
                                         {"limits", {{"cpu", "500m"}, {"memory", "256Mi"}}}};
  }
  if (!move.node.empty()) {
    const Json is_that_node = {{"key", "metadata.name"}, {"operator", "In"}, {"values", {move.node}}};
    pod["affinity"]["nodeAffinity"][std::string(kRequiredTerms)]["nodeSelectorTerms"] =
        Json::array({{{"matchFields", Json::array({is_that_node})}}});
  }
  // A service mesh's sidecar would keep the pod from ending.
  const Json metadata = {{"labels", {{kMigrationMark, name}, {"sidecar.istio.io/inject", "false"}}},
                         {"annotations", {{"linkerd.io/inject", "disabled"}}}};
  return {{"apiVersion", "batch/v1"},
          {"kind", "Job"},
          {"metadata", {{"name", name}}},
          {"spec", {{"backoffLimit", 0}, {"template", {{"metadata", metadata}, {"spec", std::move(pod)}}}}}};
}

}  // namespace stateguard
