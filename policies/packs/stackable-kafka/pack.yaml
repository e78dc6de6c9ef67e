apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-kafka
  title: Stackable Kafka
  since: "0.2"
  description: Read from stackabletech/kafka-operator at ef84356 (after 26.7.0). Findings name the role group in which a value takes effect,
    even where it is written on the role. PVCs outlive the cluster.
extends: stackable-common
removed: [memory-unit, capacity-unreadable]
match:
  - {group: kafka.stackable.tech, versions: v1alpha1, kind: KafkaCluster, resource: kafkaclusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: kafka}}
sources:
  set: "stackabletech/kafka-operator: controller/build/resource/statefulset.rs"
  sizeReport: https://github.com/stackabletech/kafka-operator/issues/586
  kraft: "stackabletech/kafka-operator: docs/modules/kafka/pages/usage-guide/kraft-controller.adoc"
conditions:
  onZooKeeper: {path: $.spec.clusterConfig.metadataManager, equals: zookeeper}
lookups:
  oldClaims: {kind: PersistentVolumeClaim, name: "log-dirs-{name}-broker-*-#"}
  listenerClass: null  # Each group of brokers has its own.

effective:
  - {path: spec.brokers.roleGroups.*.config, from: $.spec.brokers.config, atomic: selectors, default: {resources: {storage: {logDirs: {capacity: 2Gi}}}}}
  - {path: spec.controllers.roleGroups.*.config, from: $.spec.controllers.config, atomic: selectors, default: {resources: {storage: {logDirs: {capacity: 2Gi}}}}}
  - {path: spec.clusterConfig, when: {path: image.productVersion, matches: '3\..*'}, default: {metadataManager: zookeeper}}
  - {path: spec.clusterConfig, default: {metadataManager: kraft}}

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

engine: {name: kafka, version: spec.image.productVersion, action: warn}
volumes: {name: capacity, instead: "add a role group and move the partitions"}

category: outage
policies:
  - id: stackable-kafka/group-removed
    harm: The operator deletes the group's StatefulSet and moves no partition. A renamed group starts on empty PVCs, under other node ids.
    remedy: Add the new group, move the partitions, and scale this one to 0. Then remove it.

  - id: stackable-kafka/scale-down
    rule: no-shrink
    each: brokers
    path: replicas
    category: data-loss
    action: warn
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
    unless: {allOf: [{path: spec.controllers, in: old, present: true}, {path: spec.clusterConfig.brokerIdPodConfigMapName, present: true}]}
    action: warn
    harm: The operator migrates no metadata, and the brokers' ids no longer fit their disks. Kafka 4 implies kraft.
    remedy: Follow the operator's KRaft migration guide on 3.9, where this edit is the last step.
    source: kraft

  - id: stackable-kafka/zookeeper-on-4
    rule: allowed-values
    path: spec.image.productVersion
    matches: '3\..*'
    when: onZooKeeper
    category: stuck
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
    change: created over the PVCs of an earlier cluster
    harm: The disks hold the old cluster id. If the ZookeeperZnode was made anew too, the brokers do not start.
    remedy: Use the old ZookeeperZnode. To start empty, choose another name.
    source: ["https://github.com/stackabletech/kafka-operator/issues/394", "https://github.com/stackabletech/kafka-operator/issues/609"]

  - {id: stackable-kafka/pinned-listener, each: brokers, path: config.bootstrapListenerClass}
