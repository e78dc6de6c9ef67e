apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: cloudnative-pg
  title: CloudNativePG
  since: "0.2"
  description: >-
    Read from cloudnative-pg/cloudnative-pg at a95a534, after 1.30.0, and run. What the operator's own webhook refuses is mostly left to it,
    such as removed disks and major downgrades. Images that come from a catalog are not judged.
removed: [database-creation-only, subscription-creation-only, alter-system, object-delete, attributes-class-removed,
          image-left-out, recovery-into-own-store, used-store]
match:
  - {group: postgresql.cnpg.io, kind: Cluster, resource: clusters, scale: spec.instances, nameLabel: cnpg.io/cluster}
  - {group: postgresql.cnpg.io, kind: Database, resource: databases}
source: "cloudnative-pg/cloudnative-pg: pkg/reconciler/persistentvolumeclaim/existing.go"
sources:
  loop: "cloudnative-pg/cloudnative-pg: internal/controller/cluster_controller.go"
  bootstrap: "cloudnative-pg/cloudnative-pg: internal/controller/cluster_controller.go, reconcilePods"
  storage: "cloudnative-pg/cloudnative-pg: docs/src/storage.md, Volume reduction"
  upgrades: "cloudnative-pg/cloudnative-pg: docs/src/postgres_upgrades.md"
  objects: "cloudnative-pg/cloudnative-pg: internal/management/controller"

effective:
  - {path: spec.**.size, from: pvcTemplate.resources.requests.storage}
  - {path: spec.**.storageClass, from: pvcTemplate.storageClassName}
  - path: spec.bootstrap
    when: [{path: bootstrap.recovery, present: false}, {path: bootstrap.pg_basebackup, present: false}]
    default: {initdb: {database: app, encoding: UTF8, localeCollate: C, localeCType: C}}
  - {path: spec.storage.resizeInUseVolumes, default: true}
  - {path: spec.bootstrap.initdb.owner, from: database}
  - {path: spec.backup.barmanObjectStore.serverName, default: "{name}"}
  - {path: "spec.plugins[name].parameters.serverName", default: "{name}"}
  - {path: "spec.externalClusters[name].barmanObjectStore.serverName", from: $.spec.bootstrap.recovery.source}

conditions:
  byHand: {path: $.spec.storage.resizeInUseVolumes, equals: false}  # This one flag counts for all disks.
  writesDefaultModes:
    - {path: pvcTemplate.accessModes, in: old, present: false}
    - {path: "pvcTemplate.accessModes[*]", all: true, equals: ReadWriteOnce}
    - {path: pvcTemplate.selector, changed: false}
lookups:
  backups: {group: postgresql.cnpg.io, kind: Backup, resource: backups, labels: {cnpg.io/cluster: "{name}"}}
  cluster: {group: postgresql.cnpg.io, version: v1, kind: Cluster, resource: clusters, name: "{$.spec.cluster.name}"}
  ownClaims: {kind: PersistentVolumeClaim, name: "{name}-#"}
scopes:
  disks:
    - {path: spec.storage, claims: "{name}-#"}
    - {path: spec.walStorage, claims: "{name}-#-wal"}
    - {path: "spec.tablespaces[name].storage", claims: "{name}-#-tbs-{key}"}
  standbyLimits:
    - {path: spec.postgresql.parameters.max_connections}
    - {path: spec.postgresql.parameters.max_prepared_transactions}
    - {path: spec.postgresql.parameters.max_locks_per_transaction}
    - {path: spec.postgresql.parameters.max_wal_senders}
  recoverySource: {path: "spec.externalClusters[name]", where: {path: name, equals: {path: $.spec.bootstrap.recovery.source}}}

volumes:
  - name: storage
    kinds: Cluster
    each: disks
    size: size
    class: storageClass
    lookups: {class: {kind: StorageClass, name: "{.storageClass}", of: new}}
    cannotExpand: {does: wedges, seen: "1.30.0", unless: byHand,
                   source: [loop, "https://github.com/cloudnative-pg/cloudnative-pg/issues/1119", "https://github.com/cloudnative-pg/cloudnative-pg/issues/8369"],
                   harm: "Each reconcile stops at the PVC, so no pod is replaced or added. The operator's webhook then refuses the old size.",
                   remedy: "Keep {old}, or set spec.storage.resizeInUseVolumes to false and replace the instances one at a time."}
    shrink: {does: ignores, action: warn, seen: "1.30.0", source: storage,
             harm: "PVCs cannot shrink. The operator's webhook refuses this, and with validation off only new instances get the size.",
             remedy: "Keep {old}, or follow Volume reduction in the operator's manual."}
    reclass: {does: ignores, action: warn, seen: "1.30.0", source: [storage, "https://github.com/cloudnative-pg/cloudnative-pg/issues/7639"],
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: storageClass}},
              harm: Only new instances get the StorageClass. The PVCs of the others stay as they are.}
    claimSpec: {does: ignores, action: warn, seen: "1.30.0", path: [pvcTemplate.accessModes, pvcTemplate.selector], unless: writesDefaultModes,
                harm: Only new instances get this. The PVCs of the others stay as they are.}
    delete: {does: cascades, seen: "1.30.0", source: "https://github.com/cloudnative-pg/cloudnative-pg/issues/8442"}
    drift: {does: ignores, action: warn}
    instead: >-
      add a spare instance, and replace each old standby in turn with kubectl cnpg destroy. Then promote a new standby, and replace
      the old primary. Lower spec.instances only after that, because the operator removes the standby with the highest number

category: outage
policies:
  - id: cloudnative-pg/resize-resumed
    rule: new-value
    operations: UPDATE
    each: storage
    path: $.spec.storage.resizeInUseVolumes
    when:
      - {path: $.spec.storage.resizeInUseVolumes, in: old, equals: false}
      - {lookup: claims, path: spec.resources.requests.storage, as: quantity, below: {path: size}}
      - {lookup: class, present: true}
    unless: {lookup: class, path: allowVolumeExpansion, equals: true}
    category: stuck
    action: warn
    seen: "1.30.0"
    harm: Some PVCs are smaller than the spec, and their StorageClass cannot expand. Each reconcile stops at them, so no pod is replaced or added.
    remedy: Keep it false until all instances have been replaced.

  - id: cloudnative-pg/missing-class
    rule: new-value
    operations: UPDATE
    each: storage
    path: storageClass
    when: {lookup: class, present: false}
    category: stuck
    action: warn
    seen: "1.30.0"
    harm: Once a new PVC waits for this StorageClass, the operator applies nothing else, even after the name is corrected.
    remedy: Name a StorageClass that exists, unless you make these volumes yourself.
    source: loop

  - id: cloudnative-pg/growth-when-full
    rule: no-growth
    each: storage
    path: size
    applied: {lookup: claims}
    when: {path: $.status.phase, in: old, equals: Not enough disk space}
    category: stuck
    action: warn
    seen: "1.30.0"
    harm: While an instance is out of space, the operator stops before it resizes PVCs.
    remedy: Also raise the request of the full PVC to {new} yourself.
    source: [loop, "https://github.com/cloudnative-pg/cloudnative-pg/issues/9301"]

  - id: cloudnative-pg/growth-with-restart
    rule: no-growth
    each: storage
    path: size
    when: {path: [$.spec.resources, $.spec.imageName], changed: true}
    unless: byHand
    operatorsBelow: 1.29.1
    category: stuck
    action: warn
    harm: The operator deletes a pod, and then waits for a resize that only a new pod would finish.
    remedy: Grow the disk first, and change the pods once the PVCs have their size.
    source: ["https://github.com/cloudnative-pg/cloudnative-pg/issues/9786", "https://github.com/cloudnative-pg/cloudnative-pg/pull/10427"]

  - id: cloudnative-pg/hidden-size
    rule: no-growth
    each: storage
    path: pvcTemplate.resources.requests.storage
    when: {path: size, as: quantity, below: {path: pvcTemplate.resources.requests.storage}}
    category: ignored
    action: warn
    seen: "1.30.0"
    harm: The field size wins over the template, so the PVCs do not grow.
    remedy: Set size to {new}.

  # The operator's webhook checks this too, but does not see kubectl scale.
  - id: cloudnative-pg/too-few-for-synchronous
    rule: no-shrink
    path: spec.instances
    when: {path: [spec.postgresql.synchronous.number, spec.maxSyncReplicas], as: number, atLeast: {path: spec.instances}}
    unless: {path: [spec.postgresql.synchronous.standbyNamesPre, spec.postgresql.synchronous.standbyNamesPost], present: true}
    seen: "1.30.0"
    harm: Too few standbys would remain. The operator stops at the invalid cluster, and older ones let commits hang.
    remedy: Keep {old}, or lower the number of synchronous standbys first.
    source: ["cloudnative-pg/cloudnative-pg: internal/webhook/v1/cluster_webhook.go", "https://github.com/cloudnative-pg/cloudnative-pg/issues/5964"]

  - id: cloudnative-pg/scale-down-while-unready
    rule: no-shrink
    path: spec.instances
    applied: {path: status.instances}
    when: {path: status.readyInstances, in: old, below: {path: status.instances}}
    category: stuck
    action: warn
    seen: "1.30.0"
    harm: The operator removes no instance until all of them report their status.
    remedy: Repair the broken replica, or remove it with kubectl cnpg destroy.
    source: [loop, "https://github.com/cloudnative-pg/cloudnative-pg/issues/2473"]

  - id: cloudnative-pg/initdb
    rule: new-value
    operations: UPDATE
    each: spec.bootstrap.initdb
    path: [database, owner, encoding, locale, localeCollate, localeCType, localeProvider, icuLocale, icuRules, builtinLocale, dataChecksums,
           walSegmentSize, options, import, postInitSQL, postInitApplicationSQL, postInitTemplateSQL, postInitSQLRefs, postInitApplicationSQLRefs,
           postInitTemplateSQLRefs]
    unless: {path: [$.spec.bootstrap.recovery, $.spec.bootstrap.pg_basebackup], in: old, present: true}
    change: set anew
    category: ignored
    action: warn
    harm: This is carried out only when the cluster is created. No database or role is made or altered now.
    remedy: Use a Database resource, spec.managed.roles or SQL, or import into a new cluster.
    source: bootstrap

  - id: cloudnative-pg/recovery-in-place
    rule: new-value
    operations: UPDATE
    path: [spec.bootstrap.recovery.source, spec.bootstrap.recovery.backup, spec.bootstrap.recovery.volumeSnapshots,
           spec.bootstrap.recovery.recoveryTarget, spec.bootstrap.pg_basebackup.source]
    category: ignored
    action: warn
    harm: The operator restores only into a new cluster. This one keeps the data that it has.
    remedy: To restore, create a cluster of another name with this bootstrap.
    source: bootstrap

  - id: cloudnative-pg/recovery-into-own-archive
    rule: new-value
    operations: CREATE
    each: recoverySource
    path: [barmanObjectStore.destinationPath, plugin.parameters.barmanObjectName]
    when:
      anyOf:
        - allOf:
            - {path: barmanObjectStore.destinationPath, equals: {path: $.spec.backup.barmanObjectStore.destinationPath}}
            - {path: barmanObjectStore.serverName, equals: {path: $.spec.backup.barmanObjectStore.serverName}}
        - some: $.spec.plugins[name]
          where:
            - {path: parameters.barmanObjectName, equals: {outer: plugin.parameters.barmanObjectName}}
            - {path: parameters.serverName, equals: {outer: plugin.parameters.serverName}}
    unless: {path: '$.metadata.annotations["cnpg.io/skipEmptyWalArchiveCheck"]', equals: enabled}
    category: stuck
    action: warn
    harm: The cluster would archive to the folder that it restores from, so the restore stops with "Expected empty archive".
    remedy: Give spec.backup.barmanObjectStore, or the plugin in spec.plugins, another serverName.
    source: ["https://github.com/cloudnative-pg/cloudnative-pg/issues/6470", "https://github.com/cloudnative-pg/cloudnative-pg/issues/10761"]

  - id: cloudnative-pg/upgrade-across-distributions
    rule: engine-version
    engine: postgres
    steps: up
    path: spec.imageName
    when:
      anyOf:
        - allOf:
            - {path: spec.imageName, in: old, matches: ".*-(bullseye|bookworm|trixie|forky).*"}
            - {path: spec.imageName, extract: "-(bullseye|bookworm|trixie|forky)", present: true, changed: true}
        - allOf:  # The project's tags that name no distribution are bullseye.
            - {path: spec.imageName, in: old, matches: ".*/cloudnative-pg/postgresql:[0-9.-]+(@.*)?"}
            - {path: spec.imageName, matches: ".*-(bookworm|trixie|forky).*"}
    action: warn
    harm: The operator stops all instances, and its upgrade job can fail because the two images have different distributions.
    ownRemedy: true
    remedy: Change the distribution and the major version in separate edits.
    source: [upgrades, "https://github.com/cloudnative-pg/cloudnative-pg/issues/9128"]

  - id: cloudnative-pg/default-image
    rule: frozen
    path: spec.imageName
    when:
      anyOf:
        - {path: [spec.imageName, spec.imageCatalogRef], all: true, present: false}
        - allOf:  # In a cluster, the operator's webhook fills in its default before stateguard sees the edit.
            - {path: spec.imageName, extract: "/cloudnative-pg/postgresql:([0-9]+)[.][0-9]+-system-trixie$", as: number, atLeast: 18}
            - {path: spec.imageName, in: old, extract: ":([0-9]+)([.@-][^/]*)?$", as: number,
               below: {path: spec.imageName, in: new, extract: ":([0-9]+)[.]"}}
    action: warn
    seen: "1.30.0"
    harm: Without imageName the operator fills in its default. For a later major version, it stops the cluster and upgrades it for good.
    remedy: Unless you mean to upgrade, keep {old}.
    source: ["cloudnative-pg/cloudnative-pg: api/v1/cluster_defaults.go", upgrades]

  - id: cloudnative-pg/standby-limit-removed
    rule: members
    each: standbyLimits
    forbid: remove
    when: {path: $.spec.instances, atLeast: 2}
    action: warn
    harm: Replicas restart with the default. If that is lower than what the primary ran with, they crash in recovery.
    remedy: Write the lower value out instead.
    source: https://github.com/cloudnative-pg/cloudnative-pg/issues/10395

  - id: cloudnative-pg/replica-again
    rule: frozen
    path: spec.replica.enabled
    when: {path: spec.replica.enabled, equals: true}
    action: warn
    harm: The database turns read-only, and cannot follow a source from which it has diverged.
    remedy: Create the replica cluster anew, or demote through spec.replica.primary.
    source: "cloudnative-pg/cloudnative-pg: docs/src/replica_cluster.md"

  - id: cloudnative-pg/retention
    rule: new-value
    operations: UPDATE
    path: spec.backup.retentionPolicy
    when:
      - {path: spec.backup.barmanObjectStore, in: old, present: true}
      - {path: spec.backup.retentionPolicy, matches: "[0-9]+[dw]"}  # An m stands for months here.
    unless: {path: spec.backup.retentionPolicy, in: old, as: duration, atMost: {path: spec.backup.retentionPolicy, in: new}}
    change: keeps backups for only {new}
    category: data-loss
    action: warn
    harm: Older backups and their WAL are deleted after the next backup.
    remedy: Copy what you still need first.
    source: "cloudnative-pg/cloudnative-pg: api/v1/cluster_types.go, RetentionPolicy"

  - id: cloudnative-pg/database-delete
    rule: delete-guard
    kinds: Database
    evenIfOrphaning: true
    when: {path: spec.databaseReclaimPolicy, equals: delete}
    unless:
      - {allOf: [{path: status.applied, equals: false}, {path: status.observedGeneration, present: false}]}  # It never had a database.
      - {lookup: cluster, path: spec.replica.enabled, equals: true}  # A replica cluster drops nothing.
      - some: {lookup: cluster}
        where:
          - {path: spec.replica.enabled, present: false}
          - anyOf:
              - {path: spec.replica.primary, present: true, noneOf: {path: spec.replica.self}}
              - allOf: [{path: spec.replica.self, present: false}, {path: spec.replica.primary, present: true, noneOf: {path: metadata.name}}]
    irreversible: true
    harm: The operator drops the database {$.spec.name}.
    remedy: To keep it, first set spec.databaseReclaimPolicy to retain.
    source: [objects, "cloudnative-pg/cloudnative-pg: docs/src/declarative_database_management.md"]

  - id: cloudnative-pg/database-absent
    rule: new-value
    kinds: Database
    operations: [CREATE, UPDATE]
    path: spec.ensure
    when: {path: spec.ensure, equals: absent}
    category: data-loss
    action: warn
    harm: The operator drops the database {$.spec.name}, whatever its reclaim policy.
    remedy: To stop managing it, delete this resource with the reclaim policy retain.
    source: objects

  - id: cloudnative-pg/standby-limit-lowered
    rule: no-shrink
    path: [spec.postgresql.parameters.max_connections, spec.postgresql.parameters.max_prepared_transactions,
           spec.postgresql.parameters.max_locks_per_transaction, spec.postgresql.parameters.max_wal_senders,
           spec.postgresql.parameters.max_worker_processes]
    when: [{path: spec.primaryUpdateStrategy, equals: supervised}, {path: spec.instances, atLeast: 2}]
    action: warn
    harm: If you finish this update with a switchover, the old primary starts with too low a value, and crashes in recovery.
    remedy: Restart the primary in place, and do not switch over.
    source: https://github.com/cloudnative-pg/cloudnative-pg/issues/10716

  - id: cloudnative-pg/tablespace-added
    rule: members
    each: spec.tablespaces[name]
    forbid: add
    when: {path: [$.spec.backup.barmanObjectStore, "$.spec.plugins[name=barman-cloud.cloudnative-pg.io]"], present: true}
    action: warn
    harm: A recovery from the backups that exist fails where the WAL creates this tablespace.
    remedy: Take a base backup as soon as the tablespace exists.
    source: ["cloudnative-pg/cloudnative-pg: docs/src/tablespaces.md", "https://github.com/cloudnative-pg/cloudnative-pg/issues/4407"]

  - id: cloudnative-pg/used-archive
    rule: new-value
    operations: CREATE
    path: [spec.backup.barmanObjectStore.serverName, "spec.plugins[name=barman-cloud.cloudnative-pg.io].parameters.serverName"]
    when:
      - {path: spec.bootstrap.initdb, present: true}
      - some: {lookup: backups}
        where:
          anyOf:
            - allOf:
                - {path: status.destinationPath, equals: {path: $.spec.backup.barmanObjectStore.destinationPath}}
                - {path: status.serverName, equals: {path: $.spec.backup.barmanObjectStore.serverName}}
            - allOf:
                - {path: spec.pluginConfiguration.name, equals: barman-cloud.cloudnative-pg.io}
                - {path: "$.spec.plugins[name=barman-cloud.cloudnative-pg.io].parameters.serverName", equals: {path: $.metadata.name}}
    unless: {lookup: ownClaims, present: true}
    action: warn
    harm: An earlier cluster of this name left backups. If they are in this place, this one starts empty and cannot archive, so WAL fills its disk.
    remedy: Choose another serverName. To get the data back, also use bootstrap.recovery.
    source: ["cloudnative-pg/plugin-barman-cloud: internal/cnpgi/common/wal.go", "https://github.com/cloudnative-pg/cloudnative-pg/issues/6137"]
