apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-zookeeper
  title: Stackable ZooKeeper
  since: "0.2"
  description: Read from stackabletech/zookeeper-operator at 79a5f62 (after 26.7.0). Findings name the role group in which a value takes effect,
    even where it is written on the role. Claims outlive the cluster.
match:
  - {group: zookeeper.stackable.tech, versions: v1alpha1, kind: ZookeeperCluster, resource: zookeeperclusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: zookeeper}}
  - {group: zookeeper.stackable.tech, versions: v1alpha1, kind: ZookeeperZnode, resource: zookeeperznodes}
source: "stackabletech/zookeeper-operator: zk_controller/build/resource/statefulset.rs"
sources:
  set: "stackabletech/zookeeper-operator: zk_controller/build/resource/statefulset.rs"
  sizeReport: https://github.com/stackabletech/zookeeper-operator/issues/679
  ids: "stackabletech/zookeeper-operator: docs/modules/zookeeper/pages/usage_guide/using_multiple_role_groups.adoc"
  znodes: "stackabletech/zookeeper-operator: docs/modules/zookeeper/pages/znodes.adoc"
conditions:
  recreating: [{path: $.spec.clusterOperation.reconciliationPaused, equals: true}, {lookup: set, present: false}]
  resuming: [{path: $.spec.clusterOperation.reconciliationPaused, in: old, equals: true}, {lookup: set, present: false}]
  onlyGroup: {path: $.spec.servers.roleGroups.*.config.myidOffset, all: true, equals: {path: config.myidOffset}}  # Each group needs its own offset.
lookups:
  listenerClass: {group: listeners.stackable.tech, version: v1alpha1, kind: ListenerClass, resource: listenerclasses, namespaced: false,
                  name: "{.spec.servers.roleConfig.listenerClass}", of: new}

effective:
  - {path: spec.servers.roleGroups.*.config, from: $.spec.servers.config, atomic: selectors,
     default: {myidOffset: 1, resources: {storage: {data: {capacity: 1Gi}}}}}
  - {path: spec.servers.roleGroups.*.replicas, default: 1}
  - {path: spec.clusterRef.namespace, default: "{namespace}"}

scopes:
  group:
    path: spec.servers.roleGroups.*
    lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: server}}}
  disk: {within: group, path: config.resources.storage.*, statefulSet: "{name}-server-{outerKey}", claims: "data-{name}-server-{outerKey}-#"}

quorum: {each: group, path: replicas, when: onlyGroup}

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
      remedy: Pause with `kubectl patch zookeepercluster {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`, then run
        `kubectl delete statefulset {statefulSet} --cascade=orphan` and `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Make this edit with reconciliationPaused set to false.
    shrink: wedges
    reclass: {does: wedges, action: warn, source: set}
    drift: {does: ignores, action: warn}
    instead: move the servers to a new role group, one at a time
    source: [set, sizeReport]

policies:
  - id: stackable-zookeeper/storage-selector
    rule: frozen
    each: disk
    path: selectors
    applied: {lookup: template, path: spec.selector}
    unless: [recreating, resuming]
    action: warn
    harm: Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: Keep it, or add a role group with the new selectors.

  - id: stackable-zookeeper/group-removed
    rule: members
    each: group
    forbid: remove
    when: {path: replicas, atLeast: 1}
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/role-group"]'}
    action: warn
    dataLoss: true
    harm: The operator deletes the group's servers at once, which can end the quorum. A renamed group starts on empty volumes.
    remedy: Add the new group with its own myidOffset, and move one server at a time. Remove this group once it is at 0.

  - id: stackable-zookeeper/empty-majority
    rule: no-growth
    each: group
    path: replicas
    when: [onlyGroup, {path: replicas, in: old, equals: 1}, {path: replicas, atLeast: 3}]
    action: warn
    dataLoss: true
    harm: The new servers start together and empty. They are a majority, and can elect a leader that has none of the data.
    remedy: Go to 2 first, and wait until the second server has caught up.
    source: [set, "https://github.com/bitnami/charts/issues/32542"]

  - id: stackable-zookeeper/id-offset
    rule: frozen
    each: group
    path: config.myidOffset
    action: warn
    harm: Each server restarts under another id, which the others do not know until they restart too. The quorum is lost meanwhile.
    remedy: Keep {old}, and give new groups other offsets.
    source: ids

  - id: stackable-zookeeper/shared-ids
    rule: total
    path: spec.servers.roleGroups.*
    having: [{path: config.myidOffset, equals: 1}, {path: replicas, atLeast: 1}]
    atMost: 1
    action: warn
    change: "{new} role groups have the default myidOffset"
    harm: Their servers get the same ids.
    remedy: Give each new group a myidOffset above the ids in use.
    source: ids

  - id: stackable-zookeeper/znode-deleted
    rule: delete-guard
    kinds: ZookeeperZnode
    evenIfOrphaning: true
    irreversible: true
    harm: The operator deletes the znode with all beneath it. One that is made again gets a new, empty path, on which an old Kafka does not start.
    remedy: Keep it for as long as its clients keep their data.
    source: [znodes, "https://github.com/stackabletech/kafka-operator/issues/609"]

  - id: stackable-zookeeper/znode-moved
    rule: frozen
    kinds: ZookeeperZnode
    path: spec.clusterRef
    when: {path: status.znodePath, in: old, present: true}
    action: warn
    harm: The operator copies nothing, so the clients find an empty znode in the other cluster.
    remedy: Keep {old}, or copy the znode there first.
    source: "stackabletech/zookeeper-operator: znode_controller"

  - id: stackable-zookeeper/pinned-listener
    rule: new-value
    path: spec.servers.roleConfig.listenerClass
    when: {lookup: listenerClass, path: spec.serviceType, equals: NodePort}
    unless: {lookup: listenerClass, path: spec.pinnedNodePorts, equals: false}  # Older operators lack the field, and pin every NodePort class.
    action: warn
    harm: This class ties each pod to one node. When that node is replaced, the pod stays Pending.
    remedy: Use a LoadBalancer or ClusterIP class, unless your nodes are long-lived.
    source: "stackabletech/listener-operator: csi_server/controller.rs, create_volume"

  - id: stackable-zookeeper/memory-unit
    rule: allowed-values
    each: group
    path: config.resources.memory.limit
    matches: "[0-9.]+[KMGTPE]i"
    action: warn
    since: "0.2"
    harm: The operator works out the heap from this, and reads only binary units. Each reconcile fails.
    remedy: Write it as in 2Gi or 2048Mi.
    source: "stackabletech/zookeeper-operator: zk_controller/build/jvm.rs"

  - id: stackable-zookeeper/capacity-unreadable
    rule: allowed-values
    each: disk
    path: capacity
    as: quantity
    readable: true
    action: warn
    since: "0.2"
    harm: Kubernetes cannot read this size in the StatefulSet, and each reconcile ends there.
    remedy: Write it as in 50Gi.
