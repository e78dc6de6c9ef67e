apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: clickhouse-keeper
  title: ClickHouse Keeper (Altinity)
  since: "0.2"
  description: >-
    Read from Altinity/clickhouse-operator at 50e8d04, just after 0.25.6. It deletes each PVC that the spec no longer
    names, and Keeper's PVCs hold what every replicated table needs to take writes. A delete of the resource leaves the PVCs.
    The policies on PVCs rest on the source alone, so they only warn.
extends: clickhouse
without: [shards-removed, replicas-removed, data-template, shard-template, data-mount, template-unused, shard-name, hosts-named,
          host-name, first-host-named, generate-name, pod-template-missing, log-template-missing]
match:
  - {group: clickhouse-keeper.altinity.com, versions: v1, kind: ClickHouseKeeperInstallation, resource: clickhousekeeperinstallations,
     nameLabel: clickhouse-keeper.altinity.com/chk}
source: "Altinity/clickhouse-operator: pkg/controller/chk/worker-deleter.go, purgePVC"
sources:
  claims: "Altinity/clickhouse-operator: pkg/controller/common/storage/storage-reconciler.go, reconcilePVC"
  raft: "Altinity/clickhouse-operator: pkg/model/chk/config, getRaftConfig"
lookups:
  allClaims: {kind: PersistentVolumeClaim, labels: {clickhouse-keeper.altinity.com/chk: "{name}"}}
  sets: {kind: StatefulSet, labels: {clickhouse-keeper.altinity.com/chk: "{name}"}}
conditions:
  claimsRetain: {lookup: allClaims, path: 'metadata.labels["clickhouse-keeper.altinity.com/reclaimPolicy"]', all: true, equals: Retain}
  purgeOff: {path: $.spec.reconciling.cleanup.unknownObjects.pvc, in: new, equals: Retain}
engine: null

volumes:
  - name: storage
    lookups: {claims: {kind: PersistentVolumeClaim, name: "{key}-chk-{name}-*", labels: {clickhouse-keeper.altinity.com/chk: "{name}"}}}
    where: inUse
    action: warn
    since: null
    reclass: {source: claims}
    claimSpec: null
    remove:
      unless: {allOf: [{lookup: allClaims, present: true}, {lookup: claims, present: false}]}
      warnWhen: [claimsRetain, purgeOff, heldLogs]
      change: removed, or no longer in use
      harm: The members restart without these PVCs, and the operator deletes them.
      source: "Altinity/clickhouse-operator: pkg/controller/chk/worker-deleter.go, purgePVC"
    delete: null
    instead: move to a new Keeper
    source: claims

quorum:
  each: cluster
  path: layout.replicasCount
  applied: {lookup: sets, count: true}
  harm: The operator stops the surplus members together, and those that are left still wait for their votes.
  remedy: Remove one member at a time, and check each time that Keeper has a leader.
  source: [raft, https://github.com/Altinity/clickhouse-operator/pull/1501]

# It only warns, as an edit may be what ends a rollout that hangs.
busy:
  path: status.status
  equals: InProgress
  action: warn
  harm: The operator is still carrying out the last edit. When it ends, it can take this one for done without applying it.
  remedy: Wait for the status Completed, and check then that the members have this change.
  source: "Altinity/clickhouse-operator: pkg/controller/chk/worker.go, finalizeReconcileAndMarkCompleted"

category: outage
policies:
  - id: clickhouse-keeper/cluster-removed
    applied: {lookup: allClaims, path: 'metadata.labels["clickhouse-keeper.altinity.com/cluster"]'}
    action: warn
    since: null
    harm: The operator deletes the members and their PVCs. Under a new name Keeper starts empty, and replicated tables turn read-only.
    remedy: Keep the cluster and its name.
    source: null

  - id: clickhouse-keeper/replica-name
    applied: {lookup: allClaims, path: 'metadata.labels["clickhouse-keeper.altinity.com/replica"]'}
    unless:  # It is a scale-down.
      some: $.spec.configuration.clusters[name]
      where: {path: layout.replicasCount, in: new, below: {path: layout.replicasCount, in: old}}
    warnWhen: [claimsRetain, purgeOff]
    harm: Under a new name the member starts empty with the server id of the old one, whose PVCs the operator deletes.
    remedy: Keep the name.

  - id: clickhouse-keeper/members-named
    rule: new-value
    each: cluster
    path: layout.replicas[*].name
    when: [{path: name, in: old, present: true}, namesReplica, {lookup: allClaims, present: true}]
    warnWhen: [claimsRetain, purgeOff]
    change: named {new}
    category: data-loss
    action: warn
    harm: A member without a name goes by its number. Under a name it starts empty, and the operator deletes the old PVCs.
    remedy: Keep the members that exist without a name.

  - id: clickhouse-keeper/replica-order
    rule: order
    each: cluster
    path: layout.replicas[name]
    appendOnly: true
    action: warn
    harm: A member's server id is its place in this list, so members would restart under one another's ids.
    remedy: Keep the order, and add new members at the end.
    source: raft

  - id: clickhouse-keeper/outvoted
    rule: no-growth
    each: cluster
    path: layout.replicasCount
    applied: {lookup: sets, count: true}
    when: [{path: layout.replicasCount, in: old, equals: 1}, {path: layout.replicasCount, atLeast: 3}]
    action: warn
    harm: The new, empty members outnumber the one that has the data. Keeper can lose its quorum in this step.
    remedy: Add one member at a time, and check each time that Keeper has a leader.
    source: [raft, https://github.com/Altinity/clickhouse-operator/issues/1661]

  - id: clickhouse-keeper/second-cluster
    rule: total
    path: spec.configuration.clusters[*]
    atMost: 1
    change: has {new} clusters
    action: warn
    harm: The operator puts all hosts into one Raft configuration, and numbers each cluster from 0, so server ids repeat.
    remedy: Use one cluster, and set replicasCount. Another Keeper takes another resource.
    source: raft

  - id: clickhouse-keeper/first-volume
    remedy: Unless Keeper is unused, be ready to run SYSTEM RESTORE REPLICA for each replicated table.
