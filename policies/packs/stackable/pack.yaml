apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable
  title: Stackable HDFS
  description: Tried on stackabletech/hdfs-operator 26.7.0, and read from listener-operator after 26.7.0. Findings name the role group in which a value
    takes effect, even where it is written on the role.
extends: stackable-common
without: pinned-listener  # Only NameNodes can be pinned, which pinned-namenodes reports.
removed: [group-name, memory-unit, capacity-unreadable]
match:
  - {group: hdfs.stackable.tech, versions: v1alpha1, kind: HdfsCluster, resource: hdfsclusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: hdfs}}
sources:
  set: "stackabletech/hdfs-operator: controller/build/container.rs, volume_claim_templates"
  sizeReport: https://github.com/stackabletech/hdfs-operator/issues/352
  journals: "https://github.com/stackabletech/hdfs-operator/issues/423"
  pvcs: "stackabletech/hdfs-operator: crd/storage.rs, build_pvcs"
  diskGuide: "stackabletech/hdfs-operator: docs/modules/hdfs/pages/usage-guide/resources.adoc"
  replicas: "stackabletech/hdfs-operator: event.rs, build_invalid_replica_message"
  upgrade: "stackabletech/hdfs-operator: crd/mod.rs, upgrade_state"
conditions:
  namedClass: {path: config.listenerClass, noneOf: cluster-internal}
lookups: {listenerClass: null}  # Each role group has its own.
restartHold: {releasedWhen: {path: status.upgradeTargetProductVersion, present: true}}

effective:
  # The schema fills in a count wherever a disk is mentioned, before anything is inherited.
  - {path: spec.dataNodes.config.resources.storage.*.count, default: 1}
  - {path: spec.dataNodes.roleGroups.*.config.resources.storage.*.count, default: 1}
  - {path: spec.nameNodes.roleGroups.*.config, from: $.spec.nameNodes.config, atomic: selectors,
     default: {listenerClass: cluster-internal, resources: {storage: {data: {capacity: 2Gi}}}}}
  - {path: spec.dataNodes.roleGroups.*.config, from: $.spec.dataNodes.config, atomic: selectors,
     default: {listenerClass: cluster-internal, resources: {storage: {data: {capacity: 10Gi, count: 1, hdfsStorageType: Disk}}}}}
  - {path: spec.journalNodes.roleGroups.*.config, from: $.spec.journalNodes.config, atomic: selectors, default: {resources: {storage: {data: {capacity: 1Gi}}}}}
  - {path: spec.clusterConfig, default: {dfsReplication: 3}}

scopes:
  role:
    - {path: spec.nameNodes, lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: namenode}}}}
    - {path: spec.dataNodes, lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: datanode}}}}
    - {path: spec.journalNodes, lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: journalnode}}}}
  # These start at the object, so that a group counts as removed when its whole role is.
  nameGroup:
    path: spec.nameNodes.roleGroups.*
    statefulSet: "{name}-namenode-{key}"
    lookups:
      sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: namenode}}
      listenerClass: {group: listeners.stackable.tech, version: v1alpha1, kind: ListenerClass, resource: listenerclasses, namespaced: false,
                      name: "{.config.listenerClass}", of: new}
  dataGroup:
    path: spec.dataNodes.roleGroups.*
    lookups:
      sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: datanode}}
      listenerClass: {group: listeners.stackable.tech, version: v1alpha1, kind: ListenerClass, resource: listenerclasses, namespaced: false,
                      name: "{.config.listenerClass}", of: new}
  journalGroup:
    path: spec.journalNodes.roleGroups.*
    lookups:
      sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}", app.kubernetes.io/component: journalnode}}
      journals: {kind: PersistentVolumeClaim, name: "data-{name}-journalnode-{key}-#"}
  group: [nameGroup, dataGroup, journalGroup]
  # A count of 3 gives the templates data, data-1 and data-2. Only the first shows the size, since PVCs of the others may be leftovers.
  dataDisk:
    within: dataGroup
    path: config.resources.storage.*
    where: {path: count, noneOf: 0}
    statefulSet: "{name}-datanode-{outerKey}"
    claims: ["{key}-{name}-datanode-{outerKey}-#", "{key}-#-{name}-datanode-{outerKey}-#"]
    lookups:
      firstDisk: {kind: PersistentVolumeClaim, name: "{key}-{name}-datanode-{outerKey}-#"}
      firstNode: {kind: PersistentVolumeClaim, name: ["{key}-{name}-datanode-{outerKey}-0", "{key}-#-{name}-datanode-{outerKey}-0"]}
  disk:
    - dataDisk
    - {within: nameGroup, path: config.resources.storage.*, statefulSet: "{name}-namenode-{outerKey}", claims: "{key}-{name}-namenode-{outerKey}-#",
       lookups: {firstDisk: {kind: PersistentVolumeClaim, name: "{key}-{name}-namenode-{outerKey}-#"}}}
    - {within: journalGroup, path: config.resources.storage.*, statefulSet: "{name}-journalnode-{outerKey}", claims: "{key}-{name}-journalnode-{outerKey}-#",
       lookups: {firstDisk: {kind: PersistentVolumeClaim, name: "{key}-{name}-journalnode-{outerKey}-#"}}}

volumes:
  - name: capacity
    applied: {lookup: template}
    grow: {seen: 26.7.0}
    shrink: {does: wedges, seen: 26.7.0, applied: [{lookup: template}, {lookup: firstDisk}],
             remedy: "Keep {old}, or add a role group with smaller disks."}
    reclass: {id: stackable/storage-class, action: deny, seen: 26.7.0, remedy: "Keep {old}, or add a role group on the new StorageClass."}
    claimSpec: {action: deny, seen: 26.7.0}
    drift:
      action: deny
      seen: 26.7.0
      claims: firstDisk
      remedy: Write the size that the PVCs have. Or raise them with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`,
        and run `kubectl delete statefulset {statefulSet} --cascade=orphan`.

category: outage
policies:
  - id: stackable/pinned-namenodes
    rule: new-value
    each: nameGroup
    path: config.listenerClass
    when: [namedClass, {lookup: listenerClass, path: spec.serviceType, equals: NodePort}]
    unless: {lookup: listenerClass, path: spec.pinnedNodePorts, equals: false}  # Older operators lack the field, and pin every NodePort class.
    action: warn
    harm: This ListenerClass ties each NameNode to one node. When that node is replaced, the pod stays Pending.
    remedy: Use a LoadBalancer or ClusterIP class, unless your nodes are long-lived.
    source: listener

  - id: stackable/missing-listener-class
    rule: new-value
    each: group
    path: config.listenerClass
    when: [namedClass, {lookup: listenerClass, present: false}]
    action: warn
    harm: The listener volume is not provisioned, and the pods stay Pending.
    remedy: Create the ListenerClass, or name one that exists.
    source: listener

  - id: stackable/namenode-listener-class
    rule: frozen
    each: nameGroup
    path: config.listenerClass
    applied: {lookup: set, path: 'spec.volumeClaimTemplates[metadata.name=listener].metadata.annotations["listeners.stackable.tech/listener-class"]'}
    unless: [recreating, resuming]
    seen: 26.7.0
    category: stuck
    harm: The ListenerClass is part of a volumeClaimTemplate. Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: Pause with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`, run
      `kubectl wait {$.kind}/{name} --for=condition=ReconciliationPaused --timeout=5m` and
      `kubectl delete statefulset {statefulSet} --cascade=orphan`, and make this edit with reconciliationPaused set to false. Then delete each
      listener PVC with its pod, one NameNode at a time, starting with `kubectl delete pvc/listener-{name}-namenode-{key}-0 pod/{name}-namenode-{key}-0`.

  - id: stackable/disks
    rule: members
    each: dataDisk
    forbid: [add, remove]
    applied: {lookup: set, path: "spec.volumeClaimTemplates[*].metadata.name"}
    unless: [recreating, resuming]
    warnWhen: {path: count, in: old, present: false}  # The operator's guide adds disks first, and orphans the StatefulSet afterwards.
    seen: 26.7.0
    category: stuck
    harm: Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    remedy: Drain a disk that is to go. Pause with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`,
      run `kubectl wait {$.kind}/{name} --for=condition=ReconciliationPaused --timeout=5m` and
      `kubectl delete statefulset {statefulSet} --cascade=orphan`, and make this edit with reconciliationPaused set to false. The StatefulSet
      stalls on a pod that lacks a disk. So then delete its pods one at a time, from `kubectl delete pod/{name}-datanode-{outerKey}-0` upwards.
    source: [pvcs, diskGuide]

  - id: stackable/disk-count
    rule: frozen
    each: dataDisk
    path: count
    applied: {lookup: firstNode, count: true}
    unless:
      - recreating
      - resuming
      - allOf:  # The PVCs of a dropped disk stay, but a StatefulSet with no second volumeClaimTemplate for any disk shows a rollback.
          - {path: count, equals: 1}
          - {lookup: set, present: true}
          - {none: {lookup: set, path: "spec.volumeClaimTemplates[*]"}, where: {path: metadata.name, matches: .*-1}}
    warnWhen: {path: count, atLeast: {path: count, in: old}}
    seen: 26.7.0
    category: stuck
    harm: Kubernetes refuses the StatefulSet update, and each reconcile ends there. A group that mentions a disk without its count gets 1, not the role's.
    remedy: Drain a disk that is to go. Pause with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`,
      run `kubectl wait {$.kind}/{name} --for=condition=ReconciliationPaused --timeout=5m` and
      `kubectl delete statefulset {statefulSet} --cascade=orphan`, and make this edit with reconciliationPaused set to false. The StatefulSet
      stalls on a pod that lacks a disk. So then delete its pods one at a time, from `kubectl delete pod/{name}-datanode-{outerKey}-0` upwards.
    source: [pvcs, diskGuide]

  - id: stackable/incomplete-disk
    rule: allowed-values
    each: dataDisk
    path: [capacity, hdfsStorageType]
    present: true
    seen: 26.7.0
    category: stuck
    harm: Only the disk named data has defaults, and the operator cannot build this one.
    remedy: Set both capacity and hdfsStorageType.
    source: "stackabletech/hdfs-operator: crd/storage.rs, DataNodePvc"

  - id: stackable/group-removed
    action: deny
    harm: The operator deletes the group's StatefulSet without decommissioning, and a renamed group starts on empty PVCs.
    remedy: Add the new group, drain this one and scale it to 0. Then remove it.
    source: "stackabletech/hdfs-operator: controller/apply.rs, apply"

  - id: stackable/datanodes-dropped
    rule: total
    path: spec.dataNodes.roleGroups.*
    sum: replicas
    dropBelow: {path: spec.clusterConfig.dfsReplication}
    operations: UPDATE
    category: data-loss
    action: warn
    harm: The operator does not decommission DataNodes, so all copies of a block can go at once.
    remedy: Remove fewer than dfsReplication at a time, and wait until the blocks are copied again.
    source: "stackabletech/hdfs-operator: controller/build/resource/statefulset.rs"

  - id: stackable/namenode-count
    rule: total
    path: spec.nameNodes.roleGroups.*
    sum: replicas
    atLeast: 2
    action: warn
    harm: HDFS needs two NameNodes to fail over.
    remedy: Run at least 2.
    source: replicas

  - id: stackable/journalnode-count
    rule: total
    path: spec.journalNodes.roleGroups.*
    sum: replicas
    atLeast: 3
    odd: true
    action: warn
    harm: JournalNodes need a majority, so fewer than 3 survive no failure, and an even one adds nothing.
    remedy: Run 3 or 5. A JournalNode that joins a running cluster has to be formatted by hand.
    source: [replicas, journals]

  - id: stackable/journalnodes-added
    rule: no-growth
    each: journalGroup
    path: replicas
    applied: {lookup: journals, count: true}
    action: warn
    since: "0.2"
    seen: 26.7.0
    harm: The operator does not format a new JournalNode. Unless the old ones are a majority, the NameNodes fail at their next start.
    remedy: Before a NameNode restarts, copy the whole journal directory from an old JournalNode that has missed no edits to each new one,
      and restart the new ones.
    source: [journals, "https://github.com/apache/hadoop/pull/6925"]

  - id: stackable/journal-group-added
    rule: members
    each: journalGroup
    forbid: add
    when: {path: replicas, atLeast: 1}
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/role-group"]'}
    action: warn
    since: "0.2"
    seen: 26.7.0
    harm: The operator does not format a new JournalNode. Unless the old ones are a majority, the NameNodes fail at their next start.
    remedy: Before a NameNode restarts, copy the whole journal directory from an old JournalNode that has missed no edits to each new one,
      and restart the new ones.
    source: [journals, "https://github.com/apache/hadoop/pull/6925"]

  - id: stackable/namenode-groups
    rule: total
    path: spec.nameNodes.roleGroups.*
    having: {path: replicas, atLeast: 1}
    atMost: 1
    operations: CREATE
    action: warn
    since: "0.2"
    seen: 26.7.0
    harm: The groups start at once, so two NameNodes can each format a file system. One of them, or both, then cannot start.
    remedy: Create the cluster with one group, and add the others once a NameNode is active.
    source: "https://github.com/stackabletech/hdfs-operator/issues/294"

  - id: stackable/third-version
    rule: allowed-values
    path: spec.image.productVersion
    oneOf: [{path: status.upgradeTargetProductVersion}, {path: status.deployedProductVersion}]
    seen: 26.7.0
    category: stuck
    harm: An upgrade to {.status.upgradeTargetProductVersion} is under way, and a third version makes each reconcile fail.
    remedy: Finalise that upgrade first, or go back to {.status.deployedProductVersion}.
    source: upgrade

  - id: stackable/downgrade
    rule: no-shrink
    path: spec.image.productVersion
    as: version
    applied: {path: status.deployedProductVersion}
    action: warn
    harm: Once an upgrade is finalised, the operator supports no downgrade, yet it rolls this one out as if it were an upgrade.
    remedy: Stay on {old}, unless this reverts an upgrade that is not finalised.
    source: [upgrade, "stackabletech/hdfs-operator: docs/modules/hdfs/pages/usage-guide/upgrading.adoc"]

  - id: stackable/group-drift
    rule: member-drift
    each: role
    path: roleGroups.*
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/role-group"]'}
    seen: 26.7.0
    category: stuck
    harm: The role groups in the spec are not those that run. The operator may be stuck on an earlier StatefulSet.
    remedy: Read the operator's log.
