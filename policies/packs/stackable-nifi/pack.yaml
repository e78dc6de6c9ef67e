apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-nifi
  title: Stackable NiFi
  since: "0.2"
  description: Read from stackabletech/nifi-operator at 2fff48d (after 26.7.0). Findings name the role group in which a value takes effect,
    even where it is written on the role. PVCs outlive the cluster.
extends: stackable-common
removed: [memory-unit, capacity-unreadable]
match:
  - {group: nifi.stackable.tech, versions: v1alpha1, kind: NifiCluster, resource: nificlusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: nifi}}
sources:
  set: "stackabletech/nifi-operator: controller/build/resource/statefulset.rs"
  sizeReport: https://github.com/stackabletech/nifi-operator/issues/469
conditions:
  fileBased: {path: $.spec.clusterConfig.authorization.standard.accessPolicyProvider.fileBased, present: true}

effective:
  - path: spec.nodes.roleGroups.*.config
    from: $.spec.nodes.config
    atomic: selectors
    default:
      resources:
        storage: {contentRepo: {capacity: 4Gi}, databaseRepo: {capacity: 1Gi}, flowfileRepo: {capacity: 1Gi}, provenanceRepo: {capacity: 2Gi},
                  stateRepo: {capacity: 1Gi}, filebasedRepo: {capacity: 16Mi}}
  - {path: spec.clusterConfig.sensitiveProperties.algorithm, default: nifiArgon2AesGcm256}

scopes:
  group:
    path: spec.nodes.roleGroups.*
    lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: node}}}
  disk:
    - {within: group, path: config.resources.storage.contentRepo, statefulSet: "{name}-node-{outerKey}", claims: "content-repository-{name}-node-{outerKey}-#"}
    - {within: group, path: config.resources.storage.databaseRepo, statefulSet: "{name}-node-{outerKey}", claims: "database-repository-{name}-node-{outerKey}-#"}
    - {within: group, path: config.resources.storage.flowfileRepo, statefulSet: "{name}-node-{outerKey}", claims: "flowfile-repository-{name}-node-{outerKey}-#"}
    - {within: group, path: config.resources.storage.provenanceRepo, statefulSet: "{name}-node-{outerKey}", claims: "provenance-repository-{name}-node-{outerKey}-#"}
    - {within: group, path: config.resources.storage.stateRepo, statefulSet: "{name}-node-{outerKey}", claims: "state-repository-{name}-node-{outerKey}-#"}
    - {within: group, path: config.resources.storage.filebasedRepo, statefulSet: "{name}-node-{outerKey}", claims: "filebased-repository-{name}-node-{outerKey}-#",
       where: fileBased}

volumes: {name: capacity, instead: "add a role group and offload the nodes of this one"}

policies:
  - id: stackable-nifi/policy-volume
    rule: members
    each: disk
    forbid: [add, remove]
    unless: [recreating, resuming]
    category: stuck
    action: warn
    harm: File-based authorization has a volumeClaimTemplate of its own. Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: After this edit, run `kubectl delete statefulset {statefulSet} --cascade=orphan`.

  - id: stackable-nifi/group-removed
    harm: The operator deletes the group's StatefulSet without offloading. A renamed group starts on empty PVCs, and the flow is on the old ones.
    remedy: Add the new group, offload these nodes, and scale this one to 0. Then remove it.

  - id: stackable-nifi/scale-down
    rule: no-shrink
    each: group
    path: replicas
    category: data-loss
    action: warn
    harm: The operator does not offload nodes. Their queued FlowFiles stay on their PVCs, and NiFi still counts them as members.
    remedy: First disconnect, offload and delete the last nodes in NiFi. To stop the cluster, set clusterOperation.stopped.
    source: "stackabletech/nifi-operator: controller/apply.rs"

  - id: stackable-nifi/sensitive-properties
    rule: frozen
    path: [spec.clusterConfig.sensitiveProperties.keySecret, spec.clusterConfig.sensitiveProperties.algorithm]
    category: outage
    action: warn
    harm: The stored flow is encrypted with the old key and algorithm, and the operator does not convert it. NiFi then cannot load it.
    remedy: Back up the flow, and convert it on each pod with nifi.sh first. Another Secret must hold the same key.
    source: "stackabletech/nifi-operator: docs/modules/nifi/pages/usage_guide/security.adoc"

  - id: stackable-nifi/cluster-backend
    rule: frozen
    path: spec.clusterConfig.zookeeperConfigMapName
    category: data-loss
    action: warn
    harm: The processors' state stays in the old backend, and the cluster can split while its nodes restart.
    remedy: Keep the backend that the cluster was created with.
    source: "stackabletech/nifi-operator: docs/modules/nifi/pages/usage_guide/clustering.adoc"
