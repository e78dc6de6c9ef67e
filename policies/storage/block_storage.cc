#include "policies/storage/block_storage.h"

#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// These words stand in the names of provisioners of network disks. All of them format with ext4 unless told otherwise.
constexpr std::array<std::string_view, 20> kNetworkDisks = {
    "ebs.csi", "aws-ebs",  "pd.csi",   "gce-pd",      "disk.csi",  "azure-disk", "rbd",
    "cinder",  "longhorn", "hetzner",  "dobs.csi",    "linodebs",  "diskplugin", "vsphere",
    "iscsi",   "mayastor", "scaleway", "blockvolume", "block.csi", "exoscale"};

bool ProvisionerMentions(const Json& storage_class, std::string_view word) {
  return Text(At(storage_class, "provisioner")).find(word) != std::string_view::npos;
}

}  // namespace

const Json& StorageClassFor(const Storage& storage, const Json& claim) {
  if (claim.is_null()) return Null();
  const Json name = ClassOf(claim).is_null() ? DefaultClassName(*storage.cluster) : ClassOf(claim);
  return storage.Get(StorageClassType(), "", Text(name));
}

bool AttachesToOneNode(const Json& storage_class) {
  return std::ranges::any_of(kNetworkDisks, std::bind_front(ProvisionerMentions, std::cref(storage_class)));
}

bool MakesLostAndFound(const Json& storage_class) {
  for (const auto& [name, value] : Members(At(storage_class, "parameters"))) {
    if (Lower(name).ends_with("fstype")) return Text(value).starts_with("ext");
  }
  return AttachesToOneNode(storage_class) || ProvisionerMentions(storage_class, "lvm");
}

}  // namespace stateguard
