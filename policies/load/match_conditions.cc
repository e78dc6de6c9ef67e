#include "policies/load/match_conditions.h"

#include "policies/values/text.h"

namespace stateguard::cel {
namespace {

// The first two placeholders stand for a regular expression, and the third for a boolean.
constexpr std::string_view kExemptUsers = "EXEMPT_USERS";
constexpr std::string_view kExemptGroups = "EXEMPT_GROUPS";
constexpr std::string_view kEnforcesByDefault = "ENFORCES_BY_DEFAULT";

constexpr std::string_view kTerminating = "has(oldObject.metadata.deletionTimestamp)";
constexpr std::string_view kByTrashCommand =
    "has(request.options) && request.options != null && has(request.options.fieldManager) && "
    "request.options.fieldManager == 'stateguard-trash'";
constexpr std::string_view kLeavesRetain =
    "has(object.spec) && has(object.spec.persistentVolumeReclaimPolicy) && "
    "object.spec.persistentVolumeReclaimPolicy != 'Retain'";

// Returns an RE2 expression that matches the same names as the globs.
std::string RegexOf(const std::vector<std::string>& globs) {
  std::vector<std::string> alternatives;
  for (const std::string& glob : globs) {
    std::string& regex = alternatives.emplace_back();
    for (const char c : glob) {
      if (c == '*' || c == '#') {
        regex += c == '*' ? ".*" : "[0-9]+";
      } else {
        regex += Concat(Contains(std::string_view(R"(\.+?()|[]{}^$)"), c) ? "\\" : "", c);
      }
    }
  }
  return Dump(Concat("^(", Join(alternatives, "|"), ")$"));
}

std::string All(const std::vector<std::string>& terms) { return Concat("(", Join(terms, " && "), ")"); }
std::string Any(const std::vector<std::string>& terms) { return Concat("(", Join(terms, " || "), ")"); }

// `map` is "labels" or "annotations" of the stored object, and `test` is appended to the entry's value.
std::string Entry(std::string_view map, std::string_view key, std::string_view test) {
  const std::string field = Concat("oldObject.metadata.", map);
  return Concat("(has(", field, ") && '", key, "' in ", field, " && ", field, "['", key, "'] ", test, ")");
}

std::string Switch(std::string_view key, std::string_view value) {
  const std::string test = Concat("== '", value, "'");
  return Any({Entry("labels", key, test), Entry("annotations", key, test)});
}

std::string HasOwner(std::string_view test) {
  return Concat("(has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, ",
                "has(o.apiVersion) && has(o.kind) && has(o.name) && (", test, ")))");
}

std::string ByControlPlane() { return Concat("request.userInfo.username in ", Dump(ControlPlaneUsers())); }

std::string ByExempt() {
  return Concat("request.userInfo.username.matches(", kExemptUsers,
                ") || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(", kExemptGroups,
                ")))");
}

// Matches the deletes that the webhooks for protected objects get.
std::string DeletesLabelled() {
  return All({"request.operation == 'DELETE'", Entry("labels", kProtectSwitch, "== 'true'")});
}

// This mirrors HoldsData and BelongsToMover in policies/storage/disposable.cc, as far as the PVC alone can tell.
std::string ClaimHoldsData() {
  constexpr std::string_view kStoresNothing = "in ['listeners.stackable.tech', 'secrets.stackable.tech']";
  const std::string holds_nothing = Any({
      HasOwner("o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))"),
      HasOwner("o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || "
               "(o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')"),
      Entry("labels", "volsync.backube/cleanup", "!= ''"),
      Entry("labels", "cdi.kubevirt.io/ownedByUID", "!= ''"),
      Entry("labels", kMigrationMark, "!= ''"),
      Entry("annotations", "volume.kubernetes.io/storage-provisioner", kStoresNothing),
      Concat("(has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName ",
             kStoresNothing, ")"),
  });
  return All({"has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound'",
              Not(holds_nothing)});
}

}  // namespace

std::string FilledIn(std::string expression, const Settings& settings) {
  const auto fill = [&](std::string_view placeholder, const std::string& value) {
    if (const size_t at = expression.find(placeholder); at != std::string::npos)
      expression.replace(at, placeholder.size(), value);
  };
  fill(kEnforcesByDefault, Dump(settings.default_mode == Mode::kEnforce || settings.default_mode == Mode::kStrict));
  // The later placeholder is filled first, so that a user or group name may contain either placeholder's text.
  fill(kExemptGroups, RegexOf(settings.exempt.groups));
  fill(kExemptUsers, RegexOf(settings.exempt.users));
  return expression;
}

std::string Not(std::string_view expression) { return Concat("!(", expression, ")"); }

std::string HasNamespace() { return "(has(request.namespace) && request.namespace != '')"; }

// This is for kinds whose packs judge only deletes. Controllers write them all the time, so a write is sent only if it
// has an override or the stored object is protected.
std::string SendsAnnotated() {
  return Any({Concat("(has(object.metadata.annotations) && '", kAllowAnnotation, "' in object.metadata.annotations)"),
              All({"oldObject != null", Switch(kProtectSwitch, "true")})});
}

// Most Deployments keep no data, and their edits are not worth a call. A Scale does not show the volumes, so it is sent
// only if it adds a second pod and does not come from an autoscaler.
std::string SendsDeployment() {
  return Concat(
      "request.kind.kind == 'Scale' ? "
      "(has(object.spec.replicas) && object.spec.replicas > 1 && (!has(oldObject.spec.replicas) || "
      "oldObject.spec.replicas <= 1) && "
      "!request.userInfo.username.endsWith(':horizontal-pod-autoscaler')) : "
      "[object, oldObject].exists(o, o != null && has(o.spec.template.spec.volumes) && "
      "o.spec.template.spec.volumes.exists(v, has(v.persistentVolumeClaim) || "
      "(has(v.emptyDir) && v.name.matches('data|storage|(^|-)db($|-)')))) && ",
      Not(DeletesLabelled()));
}

// Helm's release records, certificates and tokens are left out. A release record repeats all of the release's Secrets,
// and a database does not read a certificate or a token only at its first start.
std::string SendsSecret() {
  return All(
      {"[object, oldObject].all(o, o == null || !has(o.type) || !(o.type.startsWith('helm.sh/') || "
       "(o.type.startsWith('kubernetes.io/') && o.type != 'kubernetes.io/basic-auth')))",
       Not(DeletesLabelled())});
}

// Kubernetes copies the protect label from templates and Services to short-lived objects, so those are left out. PVCs
// and Secrets have their own webhooks.
std::string SendsProtected() {
  return All({Not("(has(request.resource.group) ? request.resource.group : '') + '/' + request.resource.resource in "
                  "['/pods', 'apps/replicasets', 'apps/controllerrevisions', '/endpoints', "
                  "'discovery.k8s.io/endpointslices', 'coordination.k8s.io/leases', '/nodes', '/events', "
                  "'events.k8s.io/events', '/persistentvolumeclaims', '/secrets']"),
              Not(ByControlPlane())});
}

std::string SendsProtectedSecret() {
  return All({Not("has(oldObject.type) && oldObject.type.startsWith('helm.sh/')"), Not(ByControlPlane())});
}

// The write that puts a PV into the trash is made while a review waits, and must not call the webhook again.
std::string SendsKeptVolume() {
  const std::string was_kept =
      Concat("(has(oldObject.metadata.labels) && '", kTrashedLabel, "' in oldObject.metadata.labels)");
  return All({Not(ByControlPlane()), Any({was_kept, Not(kByTrashCommand)})});
}

// A provisioner names a PV after the uid of its PVC, and always has a new disk.
std::string SendsNewVolume() {
  return All({std::string(kLeavesRetain), Not(ByControlPlane()),
              Not("request.userInfo.username.startsWith('system:serviceaccount:') && has(object.metadata.name) && "
                  "has(object.spec.claimRef) && has(object.spec.claimRef.uid) && "
                  "object.metadata.name.endsWith(object.spec.claimRef.uid)")});
}

std::string HoldsSpecEdit() {
  return All({Not(kTerminating),
              "(has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != "
              "has(oldObject.spec))",
              Not(ByControlPlane()), Not(ByExempt())});
}

std::string HoldsProtected() {
  return All({"oldObject != null", Switch(kProtectSwitch, "true"), Not(kTerminating),
              Any({HasNamespace(), std::string(kEnforcesByDefault)}), Not(ByControlPlane()), Not(ByExempt())});
}

std::string HoldsClaim(NamespaceSays says) {
  std::vector<std::string> terms = {"oldObject != null", Not(kTerminating), ClaimHoldsData(), Not(ByExempt())};
  const std::string is_protected = Switch(kProtectSwitch, "true");
  if (says == NamespaceSays::kLetGo) terms.push_back(is_protected);
  if (says == NamespaceSays::kNothing)
    terms.push_back(Any({is_protected, Not(Any({Switch(kDisposableSwitch, "true"), Switch(kTrashSwitch, "false")}))}));
  return All(terms);
}

// An update that leaves the policy as it is, such as the removal of a finalizer from an expired PV, sets nothing.
std::string HoldsKeptVolume() {
  return All({std::string(kEnforcesByDefault), std::string(kLeavesRetain),
              Not("has(oldObject.spec) && has(oldObject.spec.persistentVolumeReclaimPolicy) && "
                  "oldObject.spec.persistentVolumeReclaimPolicy == object.spec.persistentVolumeReclaimPolicy"),
              Not(kByTrashCommand)});
}

}  // namespace stateguard::cel
