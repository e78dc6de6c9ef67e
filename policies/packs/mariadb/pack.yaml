apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: mariadb
  title: mariadb-operator
  since: "0.2"
  description: >-
    Read from mariadb-operator/mariadb-operator at 8970edf, after 26.6.0, and run. Its own webhook refuses some of these edits too, but can
    be switched off. The operator writes its defaults into the spec, and those writes pass. MaxScale, Restore and SqlJob are not guarded.
removed: [busy, template-size, galera-volume, never-updated, first-database, character-set, scale-out-over-old-claims]
match:
  - {group: k8s.mariadb.com, versions: v1alpha1, kind: MariaDB, resource: mariadbs, scale: spec.replicas,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: mariadb}}
  - {group: k8s.mariadb.com, versions: v1alpha1, kind: Database, resource: databases}
  - {group: k8s.mariadb.com, versions: v1alpha1, kind: User, resource: users}
  - {group: k8s.mariadb.com, versions: v1alpha1, kind: Grant, resource: grants}
  - {group: k8s.mariadb.com, versions: v1alpha1, kind: Backup, resource: backups}
  - {group: k8s.mariadb.com, versions: v1alpha1, kind: PhysicalBackup, resource: physicalbackups}
source: "mariadb-operator/mariadb-operator: internal/controller/mariadb_controller.go"
sources:
  resize: "mariadb-operator/mariadb-operator: internal/controller/mariadb_controller_storage.go"
  update: "mariadb-operator/mariadb-operator: pkg/controller/statefulset/statefulset.go, ReconcileWithUpdates"
  finalizer: "mariadb-operator/mariadb-operator: pkg/controller/sql/finalizer.go"

effective:
  - path: spec
    when: {path: kind, equals: MariaDB}
    default: {replicas: 1, galera: {enabled: false}, replication: {enabled: false},
              storage: {pvcRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}, volumeClaimTemplate: {accessModes: [ReadWriteOnce]}}}
  - {path: spec.storage.size, from: volumeClaimTemplate.resources.requests.storage}
  - {path: spec.storage.volumeClaimTemplate.storageClassName, overriddenBy: $.spec.storage.storageClassName}
  - path: spec
    when: {path: spec.mariaDbRef, present: true}
    default: {host: "%", database: "*", table: "*", maxRetention: 720h}
  - {path: spec.name, default: "{name}"}
  - {path: spec.mariaDbRef.namespace, default: "{namespace}"}
  - {path: spec.mariaDbRef.kind, default: MariaDB}
conditions:
  galera: {path: $.spec.galera.enabled, equals: true}
  replicates: {path: $.spec.replication.enabled, equals: true}
  replicated: {path: $.spec.replication.enabled, in: old, equals: true}
  keepsClaimSizes: {path: $.spec.storage.resizeInUseVolumes, equals: false}
  plainTemplate:
    - {path: "spec.storage.volumeClaimTemplate.accessModes[*]", all: true, equals: ReadWriteOnce}
    - {path: spec.storage.volumeClaimTemplate.selector, present: false}
  skipsCleanup: {path: spec.cleanupPolicy, equals: Skip}
  serverGone:
    - {path: spec.mariaDbRef.kind, equals: MariaDB}
    - {none: {lookup: server}, where: {path: metadata.deletionTimestamp, present: false}}
lookups:
  set: {kind: StatefulSet, name: "{name}"}
  nextClaim: {kind: PersistentVolumeClaim, name: "storage-{name}-{$.spec.replicas}"}
  server: {group: k8s.mariadb.com, version: v1alpha1, kind: MariaDB, resource: mariadbs, name: "{$.spec.mariaDbRef.name}",
           namespace: "{$.spec.mariaDbRef.namespace}"}

volumes:
  - name: storage
    kinds: MariaDB
    size: spec.storage.size
    class: spec.storage.volumeClaimTemplate.storageClassName
    claims: storage-{name}-#
    statefulSet: "{name}"
    action: warn
    cannotExpand: {does: wedges, unless: keepsClaimSizes, action: deny, seen: "26.6.0",
                   harm: "The operator fails on the PVC, and applies nothing else. Its webhook then refuses the old size.",
                   remedy: "Keep {old}, or set spec.storage.resizeInUseVolumes to false, so that only new PVCs get the size."}
    shrink: {does: wedges, seen: "26.6.0"}
    reclass: {does: ignores, sparesOperators: true, source: update, seen: "26.6.0",
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: spec.storage.volumeClaimTemplate.storageClassName}}}
    claimSpec: {does: ignores, path: [spec.storage.volumeClaimTemplate.accessModes, spec.storage.volumeClaimTemplate.selector],
                sparesOperators: true, source: update, seen: "26.6.0"}
    delete: {does: cascades, seen: "26.6.0",
             unless: [{lookup: set, path: spec.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Retain},
                      {allOf: [{path: spec.storage.pvcRetentionPolicy.whenDeleted, equals: Retain}, {lookup: set, present: false}]}],
             harm: "With whenDeleted: Delete, the PVCs are deleted with it.", source: update}
    drift: {does: ignores, unless: keepsClaimSizes}
    wedged: The operator fails on this at each reconcile, and applies nothing else until it is reverted.
    instead: bootstrap a new MariaDB from a backup
    source: resize

engine: {name: mariadb, kinds: MariaDB, version: spec.image, action: warn, harm: The operator rolls the image out unchecked., source: update}

category: ignored
policies:
  - id: mariadb/growth-drops-template
    rule: no-growth
    kinds: MariaDB
    path: spec.storage.size
    unless:
      - {path: spec.storage.volumeClaimTemplate.resources.requests.storage, as: quantity, equals: {path: spec.storage.size}}
      - allOf: [plainTemplate, {path: spec.storage.volumeClaimTemplate.storageClassName, present: false}]
      - allOf: [plainTemplate, {path: spec.storage.storageClassName, present: true}]
    action: warn
    seen: "26.6.0"
    harm: The operator replaces a volumeClaimTemplate of another size with its default. Later PVCs lose its StorageClass, access modes and selector.
    remedy: Raise the request in spec.storage.volumeClaimTemplate to {new} in the same edit.
    source: "mariadb-operator/mariadb-operator: api/v1alpha1/mariadb_types.go, Storage.SetDefaults"

  - id: mariadb/ephemeral
    rule: frozen
    each: storage
    path: spec.storage.ephemeral
    default: false
    unless:
      - allOf: [{path: spec.storage.ephemeral, in: old, equals: true}, {lookup: template, present: true}]
      - allOf: [{path: spec.storage.ephemeral, equals: true}, {lookup: set, present: true}, {lookup: template, present: false}]
    category: stuck
    action: warn
    seen: "26.6.0"
    harm: The StatefulSet cannot gain or lose its PVCs, so the data stays where it is. If it has none, the operator fails at each reconcile.
    remedy: Keep {old}, or bootstrap a new MariaDB from a backup.
    source: [update, resize]

  - id: mariadb/claim-retention
    rule: frozen
    kinds: MariaDB
    path: spec.storage.pvcRetentionPolicy
    applied: {lookup: set, path: spec.persistentVolumeClaimRetentionPolicy}
    action: warn
    seen: "26.6.0"
    harm: The StatefulSet keeps the policy that it was made with, until the next resize replaces it.
    remedy: Write the same into spec.persistentVolumeClaimRetentionPolicy of the StatefulSet {name}.
    source: update

  - id: mariadb/topology
    rule: frozen
    kinds: MariaDB
    path: [spec.galera.enabled, spec.replication.enabled]
    # The StatefulSet keeps the annotation of the topology that it was made with.
    unless:
      - allOf: [galera, {lookup: set, path: 'metadata.annotations["k8s.mariadb.com/galera"]', present: true}]
      - allOf: [replicates, {lookup: set, path: 'metadata.annotations["k8s.mariadb.com/replication"]', present: true}]
    warnWhen: {path: spec.galera.enabled, equals: false}
    seen: "26.6.0"
    category: stuck
    harm: The operator does not support a change of topology. On the way to Galera its StatefulSet is refused, and a rollback does not end the error.
    remedy: Keep {old}, or bootstrap a new MariaDB from a backup.
    source: [update, "https://github.com/mariadb-operator/mariadb-operator/issues/864", "https://github.com/mariadb-operator/mariadb-operator/issues/866",
             "https://github.com/mariadb-operator/mariadb-operator/issues/1730"]

  - id: mariadb/unreplicated
    rule: allowed-values
    kinds: MariaDB
    path: spec.replicas
    atMost: 1
    unless: [galera, replicates]
    category: stuck
    action: warn
    seen: "26.6.0"
    harm: Without Galera or replication the operator stops at its own webhook. With that off, the pods are separate databases.
    remedy: Keep one replica, or bootstrap a new MariaDB with replication from a backup.

  - id: mariadb/scale-out-without-source
    rule: no-growth
    kinds: MariaDB
    path: spec.replicas
    applied: {lookup: set, path: spec.replicas}
    when: [replicated, {anyOf: [{path: spec.replication.replica.bootstrapFrom, present: false}, {lookup: nextClaim, present: true}]}]
    unless: {path: spec.replicas, in: old, equals: 0}
    category: stuck
    action: warn
    seen: "26.6.0"
    harm: The operator adds no replica without a source to fill it from, nor over the PVC of an earlier one, and applies nothing else meanwhile.
    remedy: Keep {old} until spec.replication.replica.bootstrapFrom is set, and the PVCs of any replicas that were scaled away are gone.
    source: "mariadb-operator/mariadb-operator: internal/controller/mariadb_controller_scale_out.go"

  - id: mariadb/primary-scaled-away
    rule: no-shrink
    kinds: MariaDB
    path: spec.replicas
    when: [replicated, {path: status.currentPrimaryPodIndex, in: old, atLeast: {path: spec.replicas, in: new}}]
    unless: {path: spec.replicas, equals: 0}
    seen: "26.6.0"
    category: outage
    harm: This removes the pod that is the primary, with no switchover before it. The operator then fails on the missing pod.
    remedy: Keep {old} until a switchover by spec.replication.primary.podIndex has moved the primary to a pod that stays.
    source: update

  - id: mariadb/scale-down-deletes-claims
    rule: no-shrink
    kinds: MariaDB
    path: spec.replicas
    unless:  # The StatefulSet's policy counts, and the operator does not update it.
      - {lookup: set, path: spec.persistentVolumeClaimRetentionPolicy.whenScaled, equals: Retain}
      - allOf: [{path: spec.storage.pvcRetentionPolicy.whenScaled, in: old, equals: Retain}, {lookup: set, present: false}]
    category: data-loss
    action: warn
    seen: "26.6.0"
    harm: "With whenScaled: Delete, the PVCs of the pods that go are deleted."
    remedy: Make sure of a backup first.
    source: update

  - id: mariadb/bootstrap-added
    rule: members
    kinds: MariaDB
    each: spec.bootstrapFrom
    forbid: add
    unless: {path: "$.status.conditions[type=BackupRestored].status", in: old, equals: "True"}
    category: data-loss
    action: warn
    seen: "26.6.0"
    harm: The operator loads a logical backup over the live data. With a physical one it stops at the PVCs that exist.
    remedy: Bootstrap a new MariaDB instead.

  - id: mariadb/bootstrap-changed
    rule: frozen
    kinds: MariaDB
    each: spec.bootstrapFrom
    path: [backupRef, targetRecoveryTime]
    when: {path: "$.status.conditions[type=BackupRestored].status", in: old, equals: "True"}
    action: warn
    harm: The operator restores only once, and ignores this.
    remedy: Bootstrap a new MariaDB, or create a Restore.

  - id: mariadb/empty-root-password
    rule: frozen
    kinds: MariaDB
    path: spec.rootEmptyPassword
    default: false
    category: outage
    action: warn
    harm: The root account keeps the password that it has, so the operator and the probes can no longer log in.
    remedy: Keep {old}, unless you have changed the password in the database.
    source: "mariadb-operator/mariadb-operator: internal/controller/mariadb_controller_root_password.go"

  - id: mariadb/database-delete
    rule: delete-guard
    kinds: Database
    evenIfOrphaning: true
    unless: [skipsCleanup, serverGone]
    irreversible: true
    harm: The operator drops the database with all its tables.
    remedy: To keep it, set spec.cleanupPolicy to Skip first.
    source: [finalizer, "mariadb-operator/mariadb-operator: docs/sql_resources.md",
             "https://github.com/mariadb-operator/mariadb-operator/issues/643"]

  - id: mariadb/user-delete
    rule: delete-guard
    kinds: User
    evenIfOrphaning: true
    sparesOperators: true
    unless: [skipsCleanup, serverGone]
    category: outage
    action: warn
    harm: The operator drops the account, and its privileges with it.
    remedy: To keep it, set spec.cleanupPolicy to Skip first.
    source: finalizer

  - id: mariadb/renamed
    rule: frozen
    kinds: [Database, User, Grant]
    path: [spec.name, spec.host, spec.username, spec.database, spec.table, spec.mariaDbRef.name, spec.mariaDbRef.namespace]
    action: warn
    harm: The operator renames and moves nothing. It creates a second database, account or grant, and forgets the first.
    remedy: Keep {old}, and add another resource.
    source: "mariadb-operator/mariadb-operator: internal/controller/database_controller.go, user_controller.go, grant_controller.go"

  - id: mariadb/backup-retention
    rule: no-shrink
    kinds: [Backup, PhysicalBackup]
    path: spec.maxRetention
    as: duration
    category: data-loss
    action: warn
    harm: The next backup deletes all that are older than this.
    remedy: Keep {old}, or copy the backups that you still need.
    source: "mariadb-operator/mariadb-operator: api/v1alpha1/physicalbackup_types.go"
