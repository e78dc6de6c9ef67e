apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-nifi
  title: Stackable NiFi
  since: "0.2"
  description: Read from stackabletech/nifi-operator at 2fff48d (after 26.7.0). Findings name the role group in which a value takes effect,
    even where it is written on the role. Claims outlive the cluster.
match:
  - {group: nifi.stackable.tech, versions: v1alpha1, kind: NifiCluster, resource: nificlusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: nifi}}
source: "stackabletech/nifi-operator: controller/build/resource/statefulset.rs"
sources:
  set: "stackabletech/nifi-operator: controller/build/resource/statefulset.rs"
  sizeReport: https://github.com/stackabletech/nifi-operator/issues/469
conditions:
  recreating: [{path: $.spec.clusterOperation.reconciliationPaused, equals: true}, {lookup: set, present: false}]
  resuming: [{path: $.spec.clusterOperation.reconciliationPaused, in: old, equals: true}, {lookup: set, present: false}]
  fileBased: {path: $.spec.clusterConfig.authorization.standard.accessPolicyProvider.fileBased, present: true}
lookups:
  listenerClass: {group: listeners.stackable.tech, version: v1alpha1, kind: ListenerClass, resource: listenerclasses, namespaced: false,
                  name: "{.spec.nodes.roleConfig.listenerClass}", of: new}

effective:
  - path: spec.nodes.roleGroups.*.config
    from: $.spec.nodes.config
    atomic: selectors
    default:
      resources:
        storage: {contentRepo: {capacity: 4Gi}, databaseRepo: {capacity: 1Gi}, flowfileRepo: {capacity: 1Gi}, provenanceRepo: {capacity: 2Gi},
                  stateRepo: {capacity: 1Gi}, filebasedRepo: {capacity: 16Mi}}
  - {path: spec.nodes.roleGroups.*.replicas, default: 1}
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

volumes:
  - name: capacity
    each: disk
    size: capacity
    class: storageClass
    unless: [recreating, resuming]
    wedged: Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    grow:
      does: wedges
      harm: The operator grows no volume. Kubernetes refuses the StatefulSet update, and each reconcile ends there.
      remedy: Pause with `kubectl patch nificluster {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`, then run
        `kubectl delete statefulset {statefulSet} --cascade=orphan` and `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Make this edit with reconciliationPaused set to false.
    shrink: wedges
    reclass: {does: wedges, action: warn, source: set}
    drift: {does: ignores, action: warn}
    instead: add a role group and offload the nodes of this one
    source: [set, sizeReport]

policies:
  - id: stackable-nifi/storage-selector
    rule: frozen
    each: disk
    path: selectors
    applied: {lookup: template, path: spec.selector}
    unless: [recreating, resuming]
    action: warn
    harm: Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: Keep it, or add a role group with the new selectors.

  - id: stackable-nifi/policy-volume
    rule: members
    each: disk
    forbid: [add, remove]
    unless: [recreating, resuming]
    action: warn
    harm: File-based authorization has a claim template of its own. Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: After this edit, run `kubectl delete statefulset {statefulSet} --cascade=orphan`.

  - id: stackable-nifi/group-removed
    rule: members
    each: group
    forbid: remove
    when: {path: replicas, atLeast: 1}
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/role-group"]'}
    action: warn
    dataLoss: true
    harm: The operator deletes the group's StatefulSet without offloading. A renamed group starts on empty volumes, and the flow is on the old ones.
    remedy: Add the new group, offload these nodes, and scale this one to 0. Then remove it.

  - id: stackable-nifi/scale-down
    rule: no-shrink
    each: group
    path: replicas
    action: warn
    harm: The operator does not offload nodes. Their queued FlowFiles stay on their claims, and NiFi still counts them as members.
    remedy: First disconnect, offload and delete the last nodes in NiFi. To stop the cluster, set clusterOperation.stopped.
    source: "stackabletech/nifi-operator: controller/apply.rs"

  - id: stackable-nifi/sensitive-properties
    rule: frozen
    path: [spec.clusterConfig.sensitiveProperties.keySecret, spec.clusterConfig.sensitiveProperties.algorithm]
    action: warn
    harm: The stored flow is encrypted with the old key and algorithm, and the operator does not convert it. NiFi then cannot load it.
    remedy: Back up the flow, and convert it on each pod with nifi.sh first. Another Secret must hold the same key.
    source: "stackabletech/nifi-operator: docs/modules/nifi/pages/usage_guide/security.adoc"

  - id: stackable-nifi/cluster-backend
    rule: frozen
    path: spec.clusterConfig.zookeeperConfigMapName
    action: warn
    dataLoss: true
    harm: The processors' state stays in the old backend, and the cluster can split while its nodes restart.
    remedy: Keep the backend that the cluster was created with.
    source: "stackabletech/nifi-operator: docs/modules/nifi/pages/usage_guide/clustering.adoc"

  - id: stackable-nifi/pinned-listener
    rule: new-value
    path: spec.nodes.roleConfig.listenerClass
    when: {lookup: listenerClass, path: spec.serviceType, equals: NodePort}
    unless: {lookup: listenerClass, path: spec.pinnedNodePorts, equals: false}  # Older operators lack the field, and pin every NodePort class.
    action: warn
    harm: This class ties each pod to one node. When that node is replaced, the pod stays Pending.
    remedy: Use a LoadBalancer or ClusterIP class, unless your nodes are long-lived.
    source: "stackabletech/listener-operator: csi_server/controller.rs, create_volume"

  - id: stackable-nifi/memory-unit
    rule: allowed-values
    each: group
    path: config.resources.memory.limit
    matches: "[0-9.]+[KMGTPE]i"
    action: warn
    since: "0.2"
    harm: The operator works out the heap from this, and reads only binary units. Each reconcile fails.
    remedy: Write it as in 2Gi or 2048Mi.
    source: "stackabletech/nifi-operator: controller/build/jvm.rs"

  - id: stackable-nifi/capacity-unreadable
    rule: allowed-values
    each: disk
    path: capacity
    as: quantity
    readable: true
    action: warn
    since: "0.2"
    harm: Kubernetes cannot read this size in the StatefulSet, and each reconcile ends there.
    remedy: Write it as in 50Gi.
