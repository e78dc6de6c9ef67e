apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: percona-mongodb
  title: Percona Server for MongoDB
  since: "0.2"
  description: >-
    Read from percona/percona-server-mongodb-operator at b15af50, between 1.22.0 and 1.23.0. The pack does not see Secrets, nor
    settings that come from a ConfigMap, nor whether a shard still holds data.
removed: [tls-off, unmanaged, no-main-storage, fixed-setting-removed]
match:
  - {group: psmdb.percona.com, versions: v1, kind: PerconaServerMongoDB, resource: perconaservermongodbs,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: percona-server-mongodb}}
  - {group: psmdb.percona.com, versions: v1, kind: PerconaServerMongoDBBackup, resource: perconaservermongodbbackups}
source: reconcile
sources:
  resize: "percona/percona-server-mongodb-operator: pkg/controller/perconaservermongodb/volumes.go, resizeVolumesIfNeeded"
  update: "percona/percona-server-mongodb-operator: pkg/controller/perconaservermongodb/statefulset.go, reconcileStatefulSet"
  reconcile: "percona/percona-server-mongodb-operator: pkg/controller/perconaservermongodb/psmdb_controller.go"
  finalizers: "percona/percona-server-mongodb-operator: pkg/controller/perconaservermongodb/finalizers.go"
  flags: "percona/percona-server-mongodb-operator: pkg/psmdb/container.go"

effective:
  - {path: spec, default: {secrets: {}, sharding: {enabled: false}}}
  - {path: spec.secrets.encryptionKey, default: "{name}-mongodb-encryption-key"}
  - {path: "spec.replsets[name].volumeSpec.persistentVolumeClaim.accessModes", default: [ReadWriteOnce]}
  - {path: spec.sharding.configsvrReplSet.volumeSpec.persistentVolumeClaim.accessModes, default: [ReadWriteOnce]}
  - {path: "spec.backup.tasks[name].keep", overriddenBy: retention.count}
conditions:
  expands:
    anyOf:
      - {path: $.spec.storageScaling.enableVolumeScaling, equals: true}
      - {allOf: [{path: $.spec.enableVolumeExpansion, equals: true}, {path: $.spec.storageScaling, present: false}]}
      - {path: $.spec.crVersion, as: version, below: 1.18.0}
  # Older operators know the finalizers without their prefix.
  erasesClaims: {path: "$.metadata.finalizers[*]", oneOf: [percona.com/delete-psmdb-pvc, delete-psmdb-pvc]}
  anySize: {path: [$.spec.pause, $.spec.allowUnsafeConfigurations, $.spec.unsafeFlags.replsetSize], equals: true}
  sameSize:
    - {path: size, in: old, present: true}
    - {path: [size, arbiter.enabled, $.spec.pause, $.spec.allowUnsafeConfigurations, $.spec.unsafeFlags.replsetSize], changed: false}
  hasArbiter: {path: arbiter.enabled, equals: true}
  hasClaims: {path: volumeSpec.persistentVolumeClaim, present: true}
  paused: {path: $.spec.pause, in: old, equals: true}
  failing: {path: $.status.state, in: old, oneOf: [initializing, error]}  # Such an edit may be the rollback.
lookups: {sets: {kind: StatefulSet, labels: {app.kubernetes.io/instance: "{name}"}}}
scopes:
  replset:
    path: spec.replsets[name]
    claims: mongod-data-{name}-{key}-#
    statefulSet: "{name}-{key}"
    lookups: {leftOver: {kind: PersistentVolumeClaim, name: "mongod-data-{name}-{key}-{.size}"}}
  configServers:
    path: spec.sharding.configsvrReplSet
    where: {path: $.spec.sharding.enabled, equals: true}
    claims: mongod-data-{name}-cfg-#
    statefulSet: "{name}-cfg"
  members:
    - replset
    - configServers
    - {within: replset, path: nonvoting, where: {path: enabled, equals: true},
       claims: "mongod-data-{name}-{outerKey}-nv-#", statefulSet: "{name}-{outerKey}-nv"}
    - {within: replset, path: hidden, where: {path: enabled, equals: true},
       claims: "mongod-data-{name}-{outerKey}-hidden-#", statefulSet: "{name}-{outerKey}-hidden"}
  voters: [replset, configServers]
  withoutTls: {path: spec, where: {path: [tls.mode, allowUnsafeConfigurations], oneOf: [disabled, true]}}

volumes:
  - name: data
    kinds: PerconaServerMongoDB
    each: members
    size: volumeSpec.persistentVolumeClaim.resources.requests.storage
    class: volumeSpec.persistentVolumeClaim.storageClassName
    applied: [{lookup: template}, {lookup: claims}]
    action: warn
    cannotExpand: {does: ignores, when: expands, harm: "No PVC grows, and the operator writes the old size back into the resource."}
    shrink: {does: ignores, harm: PVs cannot shrink. The operator writes the old size back into the resource.}
    reclass: {does: wedges, source: update}
    claimSpec:
      does: wedges
      each: voters
      path: volumeSpec.persistentVolumeClaim
      except: [volumeSpec.persistentVolumeClaim.resources.requests, volumeSpec.persistentVolumeClaim.storageClassName,
               volumeSpec.persistentVolumeClaim.labels, volumeSpec.persistentVolumeClaim.annotations]
      applied: null
      unless: failing
      source: update
    delete: {does: erases, when: erasesClaims, source: [finalizers, "https://github.com/percona/percona-server-mongodb-operator/issues/1409"],
             harm: "The finalizer delete-psmdb-pvc deletes the PVCs, and the Secrets with the passwords and the encryption key.",
             remedy: "Make sure of a backup, or take that finalizer off first."}
    wedged: Kubernetes refuses the StatefulSet update, and the state stays error until the edit is reverted.
    instead: restore a backup into a new cluster
    source: resize

engine:
  name: mongodb
  kinds: PerconaServerMongoDB
  version: spec.image
  applied: {path: status.mongoVersion}
  sparesOperators: true  # The version service may replace the image of a new cluster.
  harm: The operator rolls the image out unchecked.
  source: [update, "percona/k8spsmdb-docs: docs/update-major.md"]

category: stuck
policies:
  - id: percona-mongodb/expansion-off
    rule: no-growth
    each: data
    path: volumeSpec.persistentVolumeClaim.resources.requests.storage
    applied: [{lookup: template}, {lookup: claims}]
    unless: expands
    category: ignored
    action: warn  # This edit is also the first step of Percona's manual resize.
    harm: Unless volume scaling is switched on, no PVC grows.
    remedy: >-
      If the StorageClass can expand, set spec.storageScaling.enableVolumeScaling (before 1.22.0, spec.enableVolumeExpansion).
      Otherwise replace the PVCs one at a time, as Percona's docs describe under Manual scaling.
    source: [resize, "percona/k8spsmdb-docs: docs/scaling.md", "https://github.com/percona/percona-server-mongodb-operator/issues/1482"]

  - id: percona-mongodb/growth-beside-old-claims
    rule: no-growth
    each: replset
    path: volumeSpec.persistentVolumeClaim.resources.requests.storage
    when: [expands, {lookup: leftOver, present: true}]
    action: warn
    harm: A PVC left by a scale-down keeps the old size, so the operator starts the resize again and again.
    remedy: Keep {old} until the PVCs of the members that were scaled away are gone.
    source: resize

  - id: percona-mongodb/sidecar-claims
    rule: frozen
    each: members
    path: sidecarPVCs
    unless: failing
    action: warn
    harm: These are volumeClaimTemplates, so Kubernetes refuses the StatefulSet update, and the state stays error.
    remedy: Keep the list, or mount a PVC of your own with sidecarVolumes.
    source: update

  - id: percona-mongodb/host-path
    rule: frozen
    each: members
    path: volumeSpec.hostPath.path
    unless: hasClaims
    category: data-loss
    action: warn
    harm: The pods restart on another directory, without their data.
    remedy: Keep {old}, or restore a backup into a new cluster.
    source: update

  - id: percona-mongodb/size
    rule: allowed-values
    each: voters
    path: size
    odd: true
    atLeast: 3
    evenIfOld: true
    unless: [anySize, sameSize, hasArbiter]
    harm: The operator needs an odd count of at least 3, and otherwise applies nothing. Before crVersion 1.16.0 it runs more instead.
    remedy: Write an odd count, or set spec.unsafeFlags.replsetSize. To stop the cluster, set spec.pause.
    source: ["percona/percona-server-mongodb-operator: pkg/apis/psmdb/v1/psmdb_defaults.go, checkSafeDefaults",
             "https://github.com/percona/percona-server-mongodb-operator/issues/1416"]

  - id: percona-mongodb/size-with-arbiter
    rule: allowed-values
    each: replset
    path: size
    odd: false
    atLeast: 4
    evenIfOld: true
    when: hasArbiter
    unless: [anySize, sameSize]
    action: warn
    harm: Beside an arbiter the operator needs an even count of at least 4, and otherwise applies nothing.
    remedy: Write an even count, or disable the arbiter, or set spec.unsafeFlags.replsetSize.
    source: "percona/percona-server-mongodb-operator: pkg/apis/psmdb/v1/psmdb_defaults.go"

  - id: percona-mongodb/scale-down-deletes-claims
    rule: no-shrink
    each: replset
    path: size
    when: erasesClaims
    category: data-loss
    action: warn
    harm: With the finalizer delete-psmdb-pvc, a scale-down by two or more deletes the PVCs of members that have no pod.
    remedy: To keep them, take that finalizer off first.

  - id: percona-mongodb/replset-removed
    rule: members
    each: replset
    forbid: remove
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/replset"]'}
    action: warn
    harm: The operator moves no data and renames nothing. While this replica set holds a database, it applies nothing else.
    remedy: Keep its name. Before you remove a shard, move all its databases to the others.

  - id: percona-mongodb/replsets-without-sharding
    rule: new-value
    kinds: PerconaServerMongoDB
    path: [spec.sharding.enabled, "spec.replsets[name].name"]
    when: [{path: spec.sharding.enabled, equals: false}, {some: "spec.replsets[*]", atLeast: 2}]
    action: warn
    harm: Without sharding the operator takes only one replica set, and otherwise applies nothing.
    remedy: Keep sharding on, or keep to one replica set.
    source: [reconcile, "https://github.com/percona/percona-server-mongodb-operator/pull/571"]

  - id: percona-mongodb/sharding
    rule: frozen
    kinds: PerconaServerMongoDB
    path: spec.sharding.enabled
    unless: paused
    category: outage
    action: warn
    harm: The operator stops the whole cluster to switch, and clients then need another address.
    remedy: Keep {old}, or plan for the downtime.

  - id: percona-mongodb/tls-switched
    rule: members
    kinds: PerconaServerMongoDB
    each: withoutTls
    forbid: [add, remove]
    change: TLS switched on or off
    unless: [paused, failing]
    action: warn
    harm: The operator connects as the spec says, and so loses the members that still run the other way. The rollout stalls.
    remedy: Set spec.pause and wait until the cluster has stopped. Then make this edit, and resume.
    source: ["https://github.com/percona/percona-server-mongodb-operator/issues/1808",
             "https://docs.percona.com/percona-operator-for-mongodb/tls-disable.html"]

  - id: percona-mongodb/encryption-key
    rule: frozen
    kinds: PerconaServerMongoDB
    path: [spec.secrets.encryptionKey, spec.secrets.vault]
    unless: failing
    category: outage
    action: warn
    harm: Data is encrypted by default, and mongod does not start with another key. The operator makes a new key if the Secret is missing.
    remedy: Keep {old}, unless the other Secret leads to the same key.
    source: [reconcile, flags]

  - id: percona-mongodb/fixed-setting-added
    rule: frozen
    each: members
    path: configuration
    showValues: false
    when:
      anyOf:
        - {path: configuration, extract: "\n *enableEncryption: *(false)", changed: true}
        - {path: configuration, extract: "\n *directoryPerDB: *(true)", changed: true}
        - {path: configuration, extract: "\n *directoryForIndexes: *(true)", changed: true}
        - {path: configuration, extract: "\n *replSetName: *[\"']?([-_.[:alnum:]]+)", changed: true}
    unless: failing
    category: outage
    action: warn
    harm: enableEncryption, directoryPerDB, directoryForIndexes and replSetName are fixed on disk, so a restarted member does not come back.
    remedy: Leave these as they were, or dump and restore into a new cluster.
    source: flags

  - id: percona-mongodb/storage-engine
    rule: frozen
    each: replset
    path: storage.engine
    default: wiredTiger
    unless: failing
    category: outage
    action: warn
    harm: mongod does not read the files of another storage engine.
    remedy: Keep {old}, or dump and restore into a new cluster.
    source: flags

  - id: percona-mongodb/pause-without-claims
    rule: frozen
    each: replset
    path: $.spec.pause
    when: [{path: $.spec.pause, equals: true}, {path: volumeSpec.emptyDir, present: true}]
    unless: hasClaims
    category: data-loss
    action: warn
    harm: A pause deletes all pods, and the data of {key} is on their emptyDir.
    remedy: Make sure of a backup first.

  - id: percona-mongodb/fewer-backups
    rule: no-shrink
    each: spec.backup.tasks[name]
    path: keep
    unless: [{path: keep, equals: 0}, {path: retention.deleteFromStorage, equals: false}]
    category: data-loss
    action: warn
    harm: The operator at once deletes the older backups of this task, with their files.
    remedy: Keep {old}, or copy the backups that you still need.
    source: "percona/percona-server-mongodb-operator: pkg/controller/perconaservermongodb/backup.go"

  - id: percona-mongodb/backup-delete
    rule: delete-guard
    evenIfOrphaning: true
    sparesOperators: true
    when: {path: "metadata.finalizers[*]", oneOf: [percona.com/delete-backup, delete-backup, percona.com/delete-pitr-chunks]}
    unless:  # The finalizer deletes no files of an increment, or of a backup that has failed.
      - {path: spec.type, equals: incremental}
      - {allOf: [{path: kind, equals: PerconaServerMongoDBBackup}, {path: status.state, equals: error}]}
    irreversible: true
    harm: Its finalizer deletes a backup, or the oplog for point-in-time recovery, from the storage.
    remedy: To keep the files, take the finalizer off first.
    source: [finalizers, "percona/percona-server-mongodb-operator: pkg/controller/perconaservermongodbbackup",
             "percona/k8spsmdb-docs: docs/backups.md"]
