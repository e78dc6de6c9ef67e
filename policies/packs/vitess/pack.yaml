apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: vitess
  title: Vitess
  since: "0.2"
  description: >-
    Read from planetscale/vitess-operator at 6b0a1b8, after 2.17.0. Pools of one type are paired in their order, and are compared
    only while their cell stays. The resource does not show which shards serve, so the rollback of a changed partitioning warns too.
match:
  - {group: planetscale.com, kind: VitessCluster, resource: vitessclusters, nameLabel: planetscale.com/cluster}
removed: [cell-in-use]
source: types
sources:
  types: "planetscale/vitess-operator: pkg/apis/planetscale/v2/vitesskeyspace_types.go"
  cluster: "planetscale/vitess-operator: pkg/controller/vitesscluster"
  tablets: "planetscale/vitess-operator: pkg/controller/vitessshard/reconcile_tablets.go"

effective:
  - {path: "spec.keyspaces[name].databaseName", synonyms: {"": null}, default: "vt_{.name}"}

conditions:
  hasTablets: {some: "partitionings[*].**.tabletPools[*]"}
  samePool: {path: cell, changed: false}
scopes:
  keyspaces: {path: "spec.keyspaces[name]"}
  semiSyncKeyspaces: {path: "spec.keyspaces[name]", where: {path: durabilityPolicy, oneOf: [semi_sync, cross_cell]}}
  shards:
    - {within: keyspaces, path: "partitionings[equal.parts].equal.shardTemplate"}
    - {within: keyspaces, path: "partitionings[equal.parts].custom.shards[keyRange.start]"}
  semiSyncShards:
    - {within: semiSyncKeyspaces, path: "partitionings[equal.parts].equal.shardTemplate"}
    - {within: semiSyncKeyspaces, path: "partitionings[equal.parts].custom.shards[keyRange.start]"}
  pools:
    - within: keyspaces
      path: partitionings[equal.parts].equal.shardTemplate.tabletPools[type]
      lookups: {claims: {kind: PersistentVolumeClaim, labels: {planetscale.com/cluster: "{name}", planetscale.com/keyspace: "{outerKey}",
                         planetscale.com/cell: "{.cell}", planetscale.com/tablet-type: "{key}"}}}
    - within: keyspaces
      path: partitionings[equal.parts].custom.shards[keyRange.start].tabletPools[type]
      lookups: {claims: {kind: PersistentVolumeClaim, labels: {planetscale.com/cluster: "{name}", planetscale.com/keyspace: "{outerKey}",
                         planetscale.com/cell: "{.cell}", planetscale.com/tablet-type: "{key}"}}}

volumes:
  - name: tablet
    each: pools
    size: dataVolumeClaimTemplate.resources.requests.storage
    class: dataVolumeClaimTemplate.storageClassName
    when: samePool
    action: warn
    cannotExpand: {does: wedges, harm: "The operator fails on the PVC at each reconcile, and waits for a resize that never comes."}
    claimSpec: {does: ignores, when: [samePool, {path: dataVolumeClaimTemplate, present: true}]}
    drift: handles
    delete: {does: cascades, source: tablets, harm: "The cluster owns the PVCs of its tablets and of its etcd, so they are deleted with it."}
    instead: take a backup, and replace the PVC of one tablet at a time while it is not the primary
    source: "planetscale/vitess-operator: pkg/operator/vttablet/pvc.go"
  - name: etcd
    size: spec.globalLockserver.etcd.dataVolumeClaimTemplate.resources.requests.storage
    class: spec.globalLockserver.etcd.dataVolumeClaimTemplate.storageClassName
    default: 1Gi
    claims: "{name}-etcd-*"
    action: warn
    drift: handles
    instead: replace the PVCs one at a time
    source: "planetscale/vitess-operator: pkg/operator/etcd/pvc.go"

engines:
  - name: vitess
    title: Vitess
    majors: [3, 60]
    refuses:
      - {step: up, skipping: ["15.0", "16.0", "17.0", "18.0", "19.0", "20.0", "21.0", "22.0", "23.0", "24.0", "25.0", "26.0", "27.0", "28.0"],
         why: Vitess promises compatibility only from one major version to the next., instead: Upgrade to each major version in turn.}
engine:
  name: vitess
  version: spec.images.vttablet
  action: warn
  harm: The operator rolls the image out unchecked.
  source: "vitessio/enhancements: veps/vep-1.md"

category: outage
policies:
  - id: vitess/growth-not-released
    rule: no-growth
    each: pools
    path: dataVolumeClaimTemplate.resources.requests.storage
    when: samePool
    unless: [{path: $.spec.updateStrategy.type, equals: Immediate}, {path: "$.spec.updateStrategy.external.allowResourceChanges[*]", equals: storage}]
    category: ignored
    action: warn
    harm: Under the default update strategy, External, the PVCs do not grow until another tool releases the change.
    remedy: Add storage to spec.updateStrategy.external.allowResourceChanges, or use the strategy Immediate.
    source: cluster

  - id: vitess/claim-template-removed
    rule: frozen
    each: pools
    path: dataVolumeClaimTemplate.resources.requests.storage
    when: [samePool, {path: dataVolumeClaimTemplate, present: false}]
    category: data-loss
    action: warn
    harm: The tablets restart without their PVCs, and the operator deletes a PVC once it finds its pod gone.
    remedy: Keep dataVolumeClaimTemplate.
    source: tablets

  - id: vitess/keyspace-erased
    rule: members
    each: keyspaces
    forbid: remove
    when: [hasTablets, {path: turndownPolicy, equals: Immediate}]
    category: data-loss
    action: warn
    harm: With the turndown policy Immediate, the operator deletes the keyspace with its tablets and PVCs. A keyspace cannot be renamed.
    remedy: Keep it until its tables have been moved.

  - id: vitess/keyspace-removed
    rule: members
    each: keyspaces
    forbid: remove
    when: hasTablets
    unless: {path: turndownPolicy, equals: Immediate}
    category: ignored
    action: warn
    harm: The operator leaves the keyspace running, and no longer updates it. Under a new name, it starts an empty one.
    remedy: Keep the name. To delete it, first remove its tablet pools.

  - id: vitess/shards-replaced
    rule: frozen
    each: keyspaces
    path: ["partitionings[*].equal.parts", "partitionings[*].equal.hexWidth", "partitionings[*].custom.shards[keyRange.start].keyRange"]
    as: zero-is-absent
    unless: [{some: "partitionings[*]", in: old, atLeast: 2}, {some: "partitionings[*]", atLeast: 2}]
    action: warn
    harm: This moves no data. The new shards start empty, and those that serve are left behind unmanaged.
    remedy: Add a second partitioning, reshard into it, and then remove the first.

  - id: vitess/database-name
    rule: frozen
    each: keyspaces
    path: databaseName
    category: data-loss
    action: warn
    harm: The tablets restart on another MySQL database, and the tables drop out of sight.
    remedy: Keep {old}, or move the tables to a new keyspace.

  - id: vitess/no-primary-candidate
    rule: total
    operations: UPDATE
    each: shards
    path: tabletPools[type]
    having: {path: type, equals: replica}
    sum: replicas
    atLeast: 1
    when: [{some: "tabletPools[*]", in: new}, {some: "tabletPools[*]", in: old}]
    change: no tablet of the type replica remains
    category: data-loss
    action: warn
    harm: This does not pause the shard. The operator deletes the PVCs of the tablets that it removes, and stalls at the primary.
    remedy: Keep at least one tablet of the type replica.
    source: tablets

  - id: vitess/too-few-for-semi-sync
    rule: total
    each: semiSyncShards
    path: tabletPools[type]
    having: {path: type, equals: replica}
    sum: replicas
    noneOf: 1
    change: only one tablet of the type replica
    action: warn
    harm: Each commit waits for a second tablet, and there is none.
    remedy: Keep two such tablets, or set durabilityPolicy to none first.

  - id: vitess/lockserver
    rule: frozen
    path: [spec.globalLockserver.external.rootPath, spec.globalLockserver.external.implementation]
    action: warn
    harm: The operator copies no topology, so VSchemas and routing rules drop out of sight.
    remedy: Copy the topology to the new place first.
    source: cluster
