apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-zookeeper
  title: Stackable ZooKeeper
  since: "0.2"
  description: Read from stackabletech/zookeeper-operator at 79a5f62 (after 26.7.0). Findings name the role group in which a value takes effect,
    even where it is written on the role. PVCs outlive the cluster.
extends: stackable-common
removed: [memory-unit, capacity-unreadable]
match:
  - {group: zookeeper.stackable.tech, versions: v1alpha1, kind: ZookeeperCluster, resource: zookeeperclusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: zookeeper}}
  - {group: zookeeper.stackable.tech, versions: v1alpha1, kind: ZookeeperZnode, resource: zookeeperznodes}
sources:
  set: "stackabletech/zookeeper-operator: zk_controller/build/resource/statefulset.rs"
  sizeReport: https://github.com/stackabletech/zookeeper-operator/issues/679
  ids: "stackabletech/zookeeper-operator: docs/modules/zookeeper/pages/usage_guide/using_multiple_role_groups.adoc"
lookups: {kafkas: {group: kafka.stackable.tech, version: v1alpha1, kind: KafkaCluster, resource: kafkaclusters, name: "*"}}
conditions:
  severalGroups: {some: $.spec.servers.roleGroups.*, atLeast: 2}

effective:
  - {path: spec.servers.roleGroups.*.config, from: $.spec.servers.config, atomic: selectors,
     default: {myidOffset: 1, resources: {storage: {data: {capacity: 1Gi}}}}}
  - {path: spec.clusterRef.namespace, default: "{namespace}"}

scopes:
  group:
    path: spec.servers.roleGroups.*
    lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: server}}}
  disk: {within: group, path: config.resources.storage.*, statefulSet: "{name}-server-{outerKey}", claims: "data-{name}-server-{outerKey}-#"}

quorum: {each: group, path: replicas, unless: severalGroups}
volumes: {name: capacity, instead: "move the servers to a new role group, one at a time"}

policies:
  - id: stackable-zookeeper/group-removed
    harm: The operator deletes the group's servers at once, which can end the quorum. A renamed group starts on empty PVCs.
    remedy: Add the new group with its own myidOffset, and move one server at a time. Remove this group once it is at 0.

  - id: stackable-zookeeper/empty-majority
    rule: no-growth
    each: group
    path: replicas
    when: [{path: replicas, in: old, equals: 1}, {path: replicas, atLeast: 3}]
    unless: severalGroups
    category: data-loss
    action: warn
    harm: The new servers start together and empty. They are a majority, and can elect a leader that has none of the data.
    remedy: Go to 2 first, and wait until the second server has caught up.
    source: [set, "https://github.com/bitnami/charts/issues/32542"]

  - id: stackable-zookeeper/id-offset
    rule: frozen
    each: group
    path: config.myidOffset
    category: outage
    action: warn
    harm: Each server restarts under another id, which the others do not know until they restart too. The quorum is lost meanwhile.
    remedy: Keep {old}, and give new groups other offsets.
    source: ids

  - id: stackable-zookeeper/shared-ids
    rule: total
    path: spec.servers.roleGroups.*
    having: [{path: config.myidOffset, equals: 1}, {path: replicas, atLeast: 1}]
    atMost: 1
    category: outage
    action: warn
    change: "{new} role groups have the default myidOffset"
    harm: Their servers get the same ids.
    remedy: Give each new group a myidOffset above the ids in use.
    source: ids

  - id: stackable-zookeeper/znode-deleted
    rule: delete-guard
    kinds: ZookeeperZnode
    evenIfOrphaning: true
    warnWhen:  # The Kafka operator's guide to KRaft ends by deleting NAME-znode, which the migrated cluster no longer uses.
      some: {lookup: kafkas}
      where:
        - {path: metadata.name, equals: {path: $.metadata.name, extract: "^(.*)-znode$"}}
        - {path: spec.clusterConfig.metadataManager, equals: kraft}
    irreversible: true
    harm: The operator deletes the znode with all beneath it. One that is made again gets a new, empty path, on which an old Kafka does not start.
    remedy: Keep it for as long as its clients keep their data.
    source: ["stackabletech/zookeeper-operator: znode_controller.rs, and docs/modules/zookeeper/pages/znodes.adoc",
             "https://github.com/stackabletech/kafka-operator/issues/609"]

  - id: stackable-zookeeper/znode-moved
    rule: frozen
    kinds: ZookeeperZnode
    path: spec.clusterRef
    when: {path: status.znodePath, in: old, present: true}
    category: data-loss
    action: warn
    harm: The operator copies nothing, so the clients find an empty znode in the other cluster.
    remedy: Keep {old}, or copy the znode there first.
    source: "stackabletech/zookeeper-operator: znode_controller"
