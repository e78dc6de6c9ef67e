#include "policies/model/cluster_reader.h"

#include "policies/values/text.h"

namespace stateguard {

const ResourceType& ClaimType() {
  static const ResourceType kType{"", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true};
  return kType;
}

const ResourceType& NamespaceType() {
  static const ResourceType kType{"", "v1", "Namespace", "namespaces", false};
  return kType;
}

const ResourceType& NodeType() {
  static const ResourceType kType{"", "v1", "Node", "nodes", false};
  return kType;
}

const ResourceType& StatefulSetType() {
  static const ResourceType kType{"apps", "v1", "StatefulSet", "statefulsets", true};
  return kType;
}

const ResourceType& StorageClassType() {
  static const ResourceType kType{"storage.k8s.io", "v1", "StorageClass", "storageclasses", false};
  return kType;
}

const ResourceType& ConfigMapType() {
  static const ResourceType kType{"", "v1", "ConfigMap", "configmaps", true};
  return kType;
}

const ResourceType& CronJobType() {
  static const ResourceType kType{"batch", "v1", "CronJob", "cronjobs", true};
  return kType;
}

const ResourceType& DaemonSetType() {
  static const ResourceType kType{"apps", "v1", "DaemonSet", "daemonsets", true};
  return kType;
}

const ResourceType& DefinitionType() {
  static const ResourceType kType{"apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions",
                                  false};
  return kType;
}

const ResourceType& DeploymentType() {
  static const ResourceType kType{"apps", "v1", "Deployment", "deployments", true};
  return kType;
}

const ResourceType& PodType() {
  static const ResourceType kType{"", "v1", "Pod", "pods", true};
  return kType;
}

const ResourceType& ReplicaSetType() {
  static const ResourceType kType{"apps", "v1", "ReplicaSet", "replicasets", true};
  return kType;
}

const ResourceType& RevisionType() {
  static const ResourceType kType{"apps", "v1", "ControllerRevision", "controllerrevisions", true};
  return kType;
}

const ResourceType& SecretType() {
  static const ResourceType kType{"", "v1", "Secret", "secrets", true};
  return kType;
}

const ResourceType& SnapshotContentType() {
  static const ResourceType kType{"snapshot.storage.k8s.io", "v1", "VolumeSnapshotContent", "volumesnapshotcontents",
                                  false};
  return kType;
}

const ResourceType& SnapshotType() {
  static const ResourceType kType{"snapshot.storage.k8s.io", "v1", "VolumeSnapshot", "volumesnapshots", true};
  return kType;
}

const ResourceType& ServiceType() {
  static const ResourceType kType{"", "v1", "Service", "services", true};
  return kType;
}

const ResourceType& EventType() {
  static const ResourceType kType{"", "v1", "Event", "events", true};
  return kType;
}

const ResourceType& VolumeType() {
  static const ResourceType kType{"", "v1", "PersistentVolume", "persistentvolumes", false};
  return kType;
}

const ResourceType& VolumeStatsType() {
  static const ResourceType kType{"stateguard.dev", "v1alpha1", "VolumeStats", "", true};
  return kType;
}

bool Query::Matches(const Json& object) const {
  return MatchesGlob(name, NameOf(object)) && (!filter || filter->passes(object)) &&
         std::ranges::all_of(labels, [&](const auto& label) { return Label(object, label.first) == label.second; });
}

Reading Reading::Of(std::vector<const Json*> objects) {
  const Status status = objects.empty() ? Status::kAbsent : Status::kFound;
  return {.status = status, .objects = std::move(objects)};
}

}  // namespace stateguard
