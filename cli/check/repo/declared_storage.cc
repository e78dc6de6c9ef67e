#include "cli/check/repo/declared_storage.h"

#include "policies/model/cluster_reader.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct Declared {
  std::map<std::string, Json> objects;  // The key is the kind and the name, and null stands for a conflict.
  std::map<std::string, size_t> claims_of_class;
};

Declared DeclaredIn(const Tree& tree) {
  Declared declared;
  for (const auto& [path, file] : tree.files) {
    if (!IsYamlOrJson(path) || !file->MayHoldObjects() ||
        !(file->Mentions("provisioner") || file->Mentions("PersistentVolume")))
      continue;
    for (const Document& document : file->documents()) {
      const Json& object = document.value;
      if (ClaimType().Describes(object)) ++declared.claims_of_class[std::string(Text(ClassOf(object)))];
      // An object without these fields is a patch.
      const bool is_whole = (StorageClassType().Describes(object) && object.contains("provisioner")) ||
                            (VolumeType().Describes(object) && !At(object, "spec", "accessModes").is_null());
      if (!is_whole) continue;
      const auto [entry, is_new] = declared.objects.emplace(KindAndName(object), object);
      if (!is_new && entry->second != object) entry->second = nullptr;
    }
  }
  return declared;
}

// If no manifest defines a StorageClass, and each of its PVCs has a PV without a CSI driver, the name only serves to
// bind static PVs. Such a PVC cannot grow.
void AddClassesOfStaticVolumes(Declared& declared) {
  std::map<std::string, std::vector<const Json*>> by_class;
  for (const auto& [key, object] : declared.objects) {
    if (VolumeType().Describes(object) && At(object, "spec", "csi").is_null() && !Text(ClassOf(object)).empty())
      by_class[std::string(Text(ClassOf(object)))].push_back(&object);
  }
  for (const auto& [name, volumes] : by_class) {
    if (volumes.size() < declared.claims_of_class[name]) continue;
    const bool deletes = std::ranges::any_of(
        volumes, [](const Json* volume) { return At(*volume, "spec", "persistentVolumeReclaimPolicy") == "Delete"; });
    const Json implied = {{"apiVersion", "storage.k8s.io/v1"},
                          {"kind", "StorageClass"},
                          {"metadata", {{"name", name}}},
                          {"provisioner", "kubernetes.io/no-provisioner"},
                          {"reclaimPolicy", deletes ? "Delete" : "Retain"}};
    declared.objects.emplace(KindAndName(implied), implied);
  }
}

}  // namespace

std::vector<Json> DeclaredStorage(const Tree& before, const Tree& after) {
  Declared declared = DeclaredIn(after);
  Declared old = DeclaredIn(before);
  declared.objects.merge(old.objects);
  declared.claims_of_class.merge(old.claims_of_class);
  AddClassesOfStaticVolumes(declared);
  std::vector<Json> objects;
  for (auto& [key, object] : declared.objects) {
    if (!object.is_null()) objects.push_back(std::move(object));
  }
  return objects;
}

}  // namespace stateguard
