apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-kafka
  title: Stackable Kafka
  since: "0.2"
  description: Read from stackabletech/kafka-operator at ef84356 (after 26.7.0). Findings name the role group in which a value takes effect,
    even where it is written on the role. Claims outlive the cluster.
match:
  - {group: kafka.stackable.tech, versions: v1alpha1, kind: KafkaCluster, resource: kafkaclusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: kafka}}
source: "stackabletech/kafka-operator: controller/build/resource/statefulset.rs"
sources:
  set: "stackabletech/kafka-operator: controller/build/resource/statefulset.rs"
  sizeReport: https://github.com/stackabletech/kafka-operator/issues/586
  kraft: "stackabletech/kafka-operator: docs/modules/kafka/pages/usage-guide/kraft-controller.adoc"
conditions:
  recreating: [{path: $.spec.clusterOperation.reconciliationPaused, equals: true}, {lookup: set, present: false}]
  resuming: [{path: $.spec.clusterOperation.reconciliationPaused, in: old, equals: true}, {lookup: set, present: false}]
  onZooKeeper: {path: $.spec.clusterConfig.metadataManager, equals: zookeeper}
lookups:
  oldClaims: {kind: PersistentVolumeClaim, name: "log-dirs-{name}-broker-*-#"}

effective:
  - {path: spec.brokers.roleGroups.*.config, from: $.spec.brokers.config, atomic: selectors, default: {resources: {storage: {logDirs: {capacity: 2Gi}}}}}
  - {path: spec.controllers.roleGroups.*.config, from: $.spec.controllers.config, atomic: selectors, default: {resources: {storage: {logDirs: {capacity: 2Gi}}}}}
  - {path: spec.*.roleGroups.*.replicas, default: 1}
  - {path: spec.clusterConfig.metadataManager, when: {path: $.spec.image.productVersion, matches: '3\..*'}, default: zookeeper}
  - {path: spec.clusterConfig.metadataManager, default: kraft}

scopes:
  brokers:
    path: spec.brokers.roleGroups.*
    lookups:
      sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: broker}}
      listenerClass: {group: listeners.stackable.tech, version: v1alpha1, kind: ListenerClass, resource: listenerclasses, namespaced: false,
                      name: "{.config.bootstrapListenerClass}", of: new}
  controllers:
    path: spec.controllers.roleGroups.*
    lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: controller}}}
  group: [brokers, controllers]
  disk:
    - {within: brokers, path: config.resources.storage.*, statefulSet: "{name}-broker-{outerKey}", claims: "log-dirs-{name}-broker-{outerKey}-#"}
    - {within: controllers, path: config.resources.storage.*, statefulSet: "{name}-controller-{outerKey}", claims: "log-dirs-{name}-controller-{outerKey}-#"}

engine: {name: kafka, version: spec.image.productVersion}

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
      remedy: Pause with `kubectl patch kafkacluster {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`, then run
        `kubectl delete statefulset {statefulSet} --cascade=orphan` and `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Make this edit with reconciliationPaused set to false.
    shrink: wedges
    reclass: {does: wedges, action: warn, source: set}
    drift: {does: ignores, action: warn}
    instead: add a role group and move the partitions
    source: [set, sizeReport]

policies:
  - id: stackable-kafka/storage-selector
    rule: frozen
    each: disk
    path: selectors
    applied: {lookup: template, path: spec.selector}
    unless: [recreating, resuming]
    action: warn
    harm: Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: Keep it, or add a role group with the new selectors.

  - id: stackable-kafka/group-removed
    rule: members
    each: group
    forbid: remove
    when: {path: replicas, atLeast: 1}
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/role-group"]'}
    action: warn
    dataLoss: true
    harm: The operator deletes the group's StatefulSet and moves no partition. A renamed group starts on empty volumes, under other node ids.
    remedy: Add the new group, move the partitions, and scale this one to 0. Then remove it.

  - id: stackable-kafka/scale-down
    rule: no-shrink
    each: brokers
    path: replicas
    action: warn
    dataLoss: true
    harm: The operator moves no partition, so those that only these brokers hold go offline.
    remedy: Reassign their partitions first. To stop the cluster, set clusterOperation.stopped.

  - id: stackable-kafka/controller-count
    rule: frozen
    each: controllers
    path: replicas
    action: warn
    harm: The operator writes a static list of voters, so another count can break the quorum.
    remedy: Keep {old}.
    source: kraft

  - id: stackable-kafka/metadata-manager
    rule: frozen
    path: spec.clusterConfig.metadataManager
    unless: [[{path: spec.controllers, in: old, present: true}, {path: spec.clusterConfig.brokerIdPodConfigMapName, present: true}]]
    action: warn
    harm: The operator migrates no metadata, and the brokers' ids no longer fit their disks. Kafka 4 implies kraft.
    remedy: Follow the operator's KRaft migration guide on 3.9, where this edit is the last step.
    source: kraft

  - id: stackable-kafka/zookeeper-on-4
    rule: allowed-values
    path: spec.image.productVersion
    matches: '3\..*'
    when: onZooKeeper
    action: warn
    harm: Only Kafka 3 can use ZooKeeper, so each reconcile fails.
    remedy: Stay on 3.9 until the cluster has moved to KRaft.
    source: "stackabletech/kafka-operator: crd/mod.rs, effective_metadata_manager"

  - id: stackable-kafka/broker-ids
    rule: members
    each: spec.clusterConfig.brokerIdPodConfigMapName
    forbid: remove
    action: warn
    harm: The brokers get computed ids, and do not start on disks that hold others.
    remedy: Keep the ConfigMap, also after a migration.
    source: kraft

  - id: stackable-kafka/znode
    rule: frozen
    path: spec.clusterConfig.zookeeperConfigMapName
    when: onZooKeeper
    action: warn
    harm: Another znode has none of the topics and another cluster id, so the brokers do not start on their disks.
    remedy: Keep {old}, unless the new one names the same path.
    source: "stackabletech/kafka-operator: docs/modules/kafka/pages/usage-guide/operations/znode-id.adoc"

  - id: stackable-kafka/over-old-claims
    rule: new-value
    path: metadata.name
    operations: CREATE
    when: [onZooKeeper, {lookup: oldClaims, present: true}]
    action: warn
    change: created over the claims of an earlier cluster
    harm: The disks hold the old cluster id. If the ZookeeperZnode was made anew too, the brokers do not start.
    remedy: Use the old ZookeeperZnode. To start empty, choose another name.
    source: ["https://github.com/stackabletech/kafka-operator/issues/394", "https://github.com/stackabletech/kafka-operator/issues/609"]

  - id: stackable-kafka/pinned-listener
    rule: new-value
    each: brokers
    path: config.bootstrapListenerClass
    when: {lookup: listenerClass, path: spec.serviceType, equals: NodePort}
    unless: {lookup: listenerClass, path: spec.pinnedNodePorts, equals: false}  # Older operators lack the field, and pin every NodePort class.
    action: warn
    harm: This class ties each pod to one node. When that node is replaced, the pod stays Pending.
    remedy: Use a LoadBalancer or ClusterIP class, unless your nodes are long-lived.
    source: "stackabletech/listener-operator: csi_server/controller.rs, create_volume"

  - id: stackable-kafka/memory-unit
    rule: allowed-values
    each: group
    path: config.resources.memory.limit
    matches: "[0-9.]+[KMGTPE]i"
    action: warn
    since: "0.2"
    harm: The operator works out the heap from this, and reads only binary units. Each reconcile fails.
    remedy: Write it as in 2Gi or 2048Mi.
    source: "stackabletech/kafka-operator: controller/build/jvm.rs"

  - id: stackable-kafka/capacity-unreadable
    rule: allowed-values
    each: disk
    path: capacity
    as: quantity
    readable: true
    action: warn
    since: "0.2"
    harm: Kubernetes cannot read this size in the StatefulSet, and each reconcile ends there.
    remedy: Write it as in 50Gi.
