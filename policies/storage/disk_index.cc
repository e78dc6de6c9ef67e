#include "policies/storage/disk_index.h"

#include <filesystem>

#include "policies/values/text.h"

namespace stateguard {
namespace {

// A PV depends on another's disk if one of its `needs` is among the other's `erases`.
struct DiskNames {
  std::vector<std::string> erases;
  std::vector<std::string> needs;

  void AddExact(const std::string& name) {
    erases.push_back(name);
    needs.push_back(name);
  }

  void AddDirectory(std::string_view server, std::string_view directory) {
    std::filesystem::path path = std::filesystem::path(Concat("/", directory, "/")).lexically_normal().parent_path();
    erases.push_back(Concat("directory ", Lower(server), ":", path.string()));
    for (; path.has_relative_path(); path = path.parent_path())
      needs.push_back(Concat("directory ", Lower(server), ":", path.string()));
    needs.push_back(Concat("directory ", Lower(server), ":/"));
  }

  // An in-tree id and a CSI handle can name one disk: "aws://eu-west-1a/vol-1" is the handle "vol-1", and "db" is
  // "projects/p/zones/z/disks/db".
  void AddInTree(std::string_view id) {
    AddExact("disk " + LastPartOf(id));
    erases.push_back("end of handle " + LastPartOf(id));
  }

  void AddHandle(std::string_view handle) {
    AddExact(Concat("handle ", Lower(handle)));
    erases.push_back("disk " + LastPartOf(handle));
    needs.push_back("end of handle " + LastPartOf(handle));
  }

  static std::string LastPartOf(std::string_view id) { return Lower(id.substr(id.rfind('/') + 1)); }
};

void AddCsiNames(const Json& csi, DiskNames& names) {
  names.AddHandle(Text(At(csi, "volumeHandle")));
  // A hand-written PV has an arbitrary handle, and these drivers find the disk by its attributes.
  const auto attribute = [&](const char* key) { return Text(At(csi, "volumeAttributes", key)); };
  if (!attribute("server").empty())
    names.AddDirectory(attribute("server"), Concat(attribute("share"), "/", attribute("subdir"), attribute("subDir")));
  if (!attribute("imageName").empty()) names.AddInTree(attribute("imageName"));
  for (const char* key : {"subvolumePath", "rootPath"}) {
    if (!attribute(key).empty()) names.AddDirectory("cephfs", attribute(key));
  }
}

DiskNames NamesOfDisk(const Json& volume) {
  static const std::map<std::string_view, std::string_view> kInTreeIds = {
      {"awsElasticBlockStore", "volumeID"}, {"azureDisk", "diskURI"},
      {"azureFile", "shareName"},           {"cinder", "volumeID"},
      {"gcePersistentDisk", "pdName"},      {"glusterfs", "path"},
      {"portworxVolume", "volumeID"},       {"rbd", "image"},
      {"vsphereVolume", "volumePath"}};
  DiskNames names;
  for (const auto& [type, source] : Members(At(volume, "spec"))) {
    if (type == "csi") {
      AddCsiNames(source, names);
    } else if (type == "local" || type == "hostPath" || type == "nfs" || type == "cephfs") {
      names.AddDirectory(type == "cephfs" ? type : Text(At(source, "server")), Text(At(source, "path")));
    } else if (const auto id = kInTreeIds.find(type); id != kInTreeIds.end()) {
      names.AddInTree(Text(At(source, id->second)));
    } else if (type == "iscsi" || type == "fc" || type == "flexVolume") {
      Json id = {type};
      for (const char* key : {"iqn", "targetWWNs", "wwids", "lun", "driver", "options"}) id.push_back(At(source, key));
      names.AddExact(Dump(id));
    }
  }
  return names;
}

// The nodes matter because the same path on another node is another disk.
std::set<std::string> NodesOfDisk(const Json& volume) {
  if (At(volume, "spec", "local").is_null() && At(volume, "spec", "hostPath").is_null()) return {};
  std::set<std::string> nodes;
  for (const Json& term : Items(At(volume, "spec", "nodeAffinity", "required", "nodeSelectorTerms"))) {
    const auto& tests = Items(At(term, "matchExpressions"));
    const auto host = std::ranges::find_if(tests, [](const Json& test) {
      return At(test, "key") == "kubernetes.io/hostname" && At(test, "operator") == "In";
    });
    if (host == tests.end()) return {};
    for (const Json& node : Items(At(*host, "values"))) nodes.emplace(Text(node));
  }
  return nodes;
}

}  // namespace

void DiskIndex::Add(const Json& volume) {
  const Entry entry{std::string(NameOf(volume)), NodesOfDisk(volume)};
  for (const std::string& name : NamesOfDisk(volume).needs) by_disk_.emplace(name, entry);
}

std::set<std::string> DiskIndex::OthersOn(const Json& volume) const {
  const std::set<std::string> nodes = NodesOfDisk(volume);
  const auto is_its_node = [&](const std::string& node) { return nodes.contains(node); };
  std::set<std::string> others;
  for (const std::string& name : NamesOfDisk(volume).erases) {
    for (auto [found, end] = by_disk_.equal_range(name); found != end; ++found) {
      const Entry& other = found->second;
      const bool may_meet = nodes.empty() || other.nodes.empty() || std::ranges::any_of(other.nodes, is_its_node);
      if (may_meet && other.volume != NameOf(volume)) others.insert(other.volume);
    }
  }
  return others;
}

}  // namespace stateguard
