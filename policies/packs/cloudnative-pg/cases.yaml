apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.storage.pvcTemplate.resources.requests.storage
  destinationPath: spec.backup.barmanObjectStore.destinationPath
  maxConnections: spec.postgresql.parameters.max_connections
  supervised:
    spec.primaryUpdateStrategy: supervised
    spec.postgresql.parameters:
      max_connections: "150"
      max_prepared_transactions: "9"
      max_locks_per_transaction: "99"
      max_wal_senders: "20"
      max_worker_processes: "40"
  lowered: {spec.postgresql.parameters.max_connections: "100"}
  archives: {spec.backup.barmanObjectStore.destinationPath: "s3://books"}
  newSpace: {spec.tablespaces: [{name: cold, storage: {size: 1Gi}}]}
  archiver:
    spec.plugins: [{name: barman-cloud.cloudnative-pg.io, isWALArchiver: true, parameters: {barmanObjectName: books}}]
  earlierBackup:
    apiVersion: postgresql.cnpg.io/v1
    kind: Backup
    metadata: {name: nightly, labels: {cnpg.io/cluster: ledger}}
    status: {destinationPath: "s3://books", serverName: ledger}
  usedStore: {$earlierBackup: {spec: {method: plugin, pluginConfiguration: {name: barman-cloud.cloudnative-pg.io}}}}
object:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: ledger, namespace: books}
  spec: {instances: 2, imageName: postgresql:16.9-standard-bookworm, storage: {size: 20Gi}}
cases:
  cloudnative-pg/storage-cannot-expand:
    - name: a fixed StorageClass
      given: {spec.storage.storageClass: fixed}
      edit: {spec.storage.size: 30Gi}
      expect: deny
    - name: in the template
      given: {spec.storage: {pvcTemplate: {storageClassName: fixed, resources: {requests: {storage: 20Gi}}}}}
      edit: {$size: 30Gi}
      expect: deny
    - name: the WAL
      given: {spec.walStorage.size: 5Gi}
      claims: {ledger-1-wal: {size: 5Gi, class: fixed}}
      edit: {spec.walStorage.size: 9Gi}
      expect: deny
    - name: a tablespace
      given: {spec.tablespaces: [{name: cold, storage: {size: 5Gi}}]}
      claims: {ledger-1-tbs-cold: {size: 5Gi, class: fixed}}
      edit: {"spec.tablespaces[0].storage.size": 9Gi}
      expect: deny
    - {name: a StorageClass that expands, edit: {spec.storage.size: 30Gi}, expect: allow}
    - name: for new PVCs only
      given: {spec.storage.storageClass: fixed}
      edit: {spec.storage.size: 30Gi, spec.storage.resizeInUseVolumes: false}
      expect: allow
    - {name: a WAL disk added, edit: {spec.walStorage: {size: 5Gi, storageClass: fixed}}, expect: allow}
  cloudnative-pg/storage-shrink:
    - name: with validation off
      given: {metadata.annotations: {cnpg.io/validation: disabled}}
      edit: {spec.storage.size: 10Gi}
      expect: warn
    - name: a failed growth reverted
      given: {metadata.annotations: {cnpg.io/validation: disabled}}
      claims: {ledger-1: 10Gi}
      edit: {spec.storage.size: 10Gi}
      expect: allow
    - {name: in a pull request, edit: {spec.storage.size: 10Gi}, expect: warn, mentions: 20Gi -> 10Gi}
  cloudnative-pg/storage-class:
    - name: another StorageClass
      given: {spec.storage.storageClass: standard}
      edit: {spec.storage.storageClass: fast}
      expect: warn
      mentions: [kubectl cnpg destroy, Lower spec.instances only after that]
    - name: the StorageClass that the PVCs have
      claims: {ledger-1: 20Gi}
      edit: {spec.storage.storageClass: standard}
      expect: allow
  cloudnative-pg/storage-drift:
    - {name: a growth that did not happen, scan: {}, claims: {ledger-1: 10Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {ledger-1: 20Gi}, expect: allow}
  cloudnative-pg/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: orphaning, delete: {propagationPolicy: Orphan}, expect: allow}
  cloudnative-pg/resize-resumed:
    - name: over small PVCs
      given: {spec.storage: {size: 30Gi, storageClass: fixed, resizeInUseVolumes: false}}
      claims: {ledger-1: {size: 20Gi, class: fixed}}
      edit: {spec.storage.resizeInUseVolumes: true}
      expect: warn
    - name: left out
      given: {spec.storage: {size: 30Gi, storageClass: fixed, resizeInUseVolumes: false}}
      claims: {ledger-1: {size: 20Gi, class: fixed}}
      edit: {spec.storage.resizeInUseVolumes: null}
      expect: warn
    - name: all are replaced
      given: {spec.storage: {size: 30Gi, storageClass: fixed, resizeInUseVolumes: false}}
      claims: {ledger-1: {size: 30Gi, class: fixed}}
      edit: {spec.storage.resizeInUseVolumes: true}
      expect: allow
    - name: a StorageClass that expands
      given: {spec.storage: {size: 30Gi, storageClass: fast, resizeInUseVolumes: false}}
      claims: {ledger-1: {size: 20Gi, class: fast}}
      edit: {spec.storage.resizeInUseVolumes: true}
      expect: allow
    - name: the default StorageClass
      given: {spec.storage: {size: 30Gi, resizeInUseVolumes: false}}
      claims: {ledger-1: 20Gi}
      edit: {spec.storage.resizeInUseVolumes: true}
      expect: allow
    - name: turned off again
      given: {spec.storage: {size: 30Gi, storageClass: fixed}}
      claims: {ledger-1: {size: 20Gi, class: fixed}}
      edit: {spec.storage.resizeInUseVolumes: false}
      expect: allow
  cloudnative-pg/missing-class:
    - {name: for a new WAL disk, edit: {spec.walStorage: {size: 5Gi, storageClass: fats}}, expect: warn}
    - {name: one that exists, edit: {spec.walStorage: {size: 5Gi, storageClass: fast}}, expect: allow}
    - {name: none, edit: {spec.walStorage: {size: 5Gi, storageClass: ""}}, expect: allow}
    - name: corrected in time
      given: {spec.storage.storageClass: fats}
      claims: {ledger-1: 20Gi}
      edit: {spec.storage.storageClass: standard}
      expect: allow
    - {name: created, create: {spec.storage.storageClass: fats}, expect: allow}
  cloudnative-pg/growth-when-full:
    - {name: out of space, given: {status.phase: Not enough disk space}, edit: {spec.storage.size: 30Gi}, expect: warn}
    - name: after the PVC
      given: {status.phase: Not enough disk space}
      claims: {ledger-1: 30Gi}
      edit: {spec.storage.size: 30Gi}
      expect: allow
  cloudnative-pg/growth-with-restart:
    - name: with memory
      operatorVersion: 1.27.0
      edit: {spec.storage.size: 30Gi, spec.resources.requests.memory: 2Gi}
      expect: warn
    - name: with an image
      operatorVersion: 1.27.0
      edit: {spec.storage.size: 30Gi, spec.imageName: "postgresql:16.10"}
      expect: warn
    - {name: alone, operatorVersion: 1.27.0, edit: {spec.storage.size: 30Gi}, expect: allow}
    - name: for new PVCs only
      operatorVersion: 1.27.0
      edit: {spec.storage: {size: 30Gi, resizeInUseVolumes: false}, spec.resources.requests.memory: 2Gi}
      expect: allow
    - {name: a current operator, edit: {spec.storage.size: 30Gi, spec.resources.requests.memory: 2Gi}, expect: allow}
  cloudnative-pg/hidden-size:
    - {name: the template alone, given: {$size: 20Gi}, edit: {$size: 30Gi}, expect: warn}
    - {name: both, given: {$size: 20Gi}, edit: {spec.storage.size: 30Gi, $size: 30Gi}, expect: allow}
  cloudnative-pg/claim-template:
    - name: access modes
      given: {spec.storage.pvcTemplate.accessModes: [ReadWriteOnce]}
      edit: {spec.storage.pvcTemplate.accessModes: [ReadWriteMany]}
      expect: warn
    - {name: the default written out, edit: {spec.storage.pvcTemplate.accessModes: [ReadWriteOnce]}, expect: allow}
    - {name: a first template, edit: {spec.storage.pvcTemplate.accessModes: [ReadWriteMany]}, expect: warn}
    - name: back to the default
      given: {spec.storage.pvcTemplate.accessModes: [ReadWriteMany]}
      edit: {spec.storage.pvcTemplate.accessModes: [ReadWriteOnce]}
      expect: warn
    - name: a first selector
      edit: {spec.storage.pvcTemplate: {accessModes: [ReadWriteOnce], selector: {matchLabels: {tier: a}}}}
      expect: warn
    - name: a selector
      given: {spec.storage.pvcTemplate: {selector: {matchLabels: {tier: a}}}}
      edit: {spec.storage.pvcTemplate.selector.matchLabels.tier: b}
      expect: warn
    - name: back to what the PVCs have
      given: {spec.storage.pvcTemplate.accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: ledger-1}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {spec.storage.pvcTemplate.accessModes: [ReadWriteOnce]}
      expect: allow
  cloudnative-pg/too-few-for-synchronous:
    - {name: scaled, given: {spec.postgresql.synchronous: {method: any, number: 1}}, scale: 1, expect: deny}
    - {name: by the older field, given: {spec.maxSyncReplicas: 1}, edit: {spec.instances: 1}, expect: deny}
    - name: one standby remains
      given: {spec.instances: 3, spec.postgresql.synchronous: {method: any, number: 1}}
      edit: {spec.instances: 2}
      expect: allow
    - name: with standbys elsewhere
      given: {spec.postgresql.synchronous: {method: any, number: 1, dataDurability: required, standbyNamesPre: [a]}}
      edit: {spec.instances: 1}
      expect: allow
    - name: or after them
      given: {spec.postgresql.synchronous: {method: any, number: 1, dataDurability: required, standbyNamesPost: [b]}}
      edit: {spec.instances: 1}
      expect: allow
  cloudnative-pg/scale-down-while-unready:
    - name: a replica is down
      given: {status: {instances: 2, readyInstances: 1}}
      edit: {spec.instances: 1}
      expect: warn
    - name: all are ready
      given: {status: {instances: 2, readyInstances: 2}}
      edit: {spec.instances: 1}
      expect: allow
    - name: to those that exist
      given: {spec.instances: 5, status: {instances: 2, readyInstances: 1}}
      edit: {spec.instances: 2}
      expect: allow
  cloudnative-pg/initdb:
    - name: another database
      given: {spec.bootstrap.initdb.database: a}
      edit: {spec.bootstrap.initdb.database: b}
      expect: warn
      mentions: [initdb.database, initdb.owner]
    - name: locales
      edit:
        spec.bootstrap.initdb:
          encoding: LATIN1
          localeCollate: de
          localeCType: de
          locale: de
          localeProvider: icu
          icuLocale: de
          icuRules: "&a < b"
          dataChecksums: true
      expect: warn
      mentions: [encoding, localeCollate, localeCType, "locale:", localeProvider, icuLocale, icuRules, dataChecksums]
    - name: scripts and imports
      edit:
        spec.bootstrap.initdb:
          walSegmentSize: 32
          options: [-k]
          import: {type: monolith, databases: [a], source: {externalCluster: old}}
          postInitSQL: [SELECT 1]
          postInitApplicationSQL: [SELECT 1]
          postInitTemplateSQL: [SELECT 1]
      expect: warn
      mentions: [walSegmentSize, options, initdb.import, postInitSQL, postInitApplicationSQL, postInitTemplateSQL]
    - name: scripts by reference
      edit:
        spec.bootstrap.initdb:
          postInitSQLRefs: {configMapRefs: [{name: a, key: b}]}
          postInitApplicationSQLRefs: {configMapRefs: [{name: a, key: b}]}
          postInitTemplateSQLRefs: {configMapRefs: [{name: a, key: b}]}
      expect: warn
      mentions: [postInitSQLRefs, postInitApplicationSQLRefs, postInitTemplateSQLRefs]
    - name: a builtin locale
      edit: {spec.bootstrap.initdb: {localeProvider: builtin, builtinLocale: C}}
      expect: warn
      mentions: builtinLocale
    - name: after a copy
      given: {spec.bootstrap.pg_basebackup.source: a}
      edit: {spec.bootstrap: {initdb: {database: a}}}
      expect: allow
    - name: defaults written out
      edit: {spec.bootstrap.initdb: {database: app, owner: app, encoding: UTF8, localeCollate: C, localeCType: C}}
      expect: allow
    - name: a script taken out
      given: {spec.bootstrap.initdb.postInitSQL: [SELECT 1]}
      edit: {spec.bootstrap.initdb.postInitSQL: null}
      expect: allow
    - name: after a recovery
      given: {spec.bootstrap.recovery.backup.name: a}
      edit: {spec.bootstrap: {initdb: {database: a}}}
      expect: allow
    - {name: created, create: {spec.bootstrap.initdb.database: a}, expect: allow}
  cloudnative-pg/recovery-in-place:
    - name: a backup
      edit: {spec.bootstrap: {recovery: {backup: {name: a}, recoveryTarget: {targetName: b}}}}
      expect: warn
      mentions: [recovery.backup, recoveryTarget]
    - name: another source
      given: {spec.bootstrap.recovery.source: a}
      edit: {spec.bootstrap.recovery.source: b}
      expect: warn
    - name: snapshots
      edit: {spec.bootstrap: {recovery: {volumeSnapshots: {storage: {kind: PersistentVolumeClaim, name: a}}}}}
      expect: warn
    - {name: a copy, edit: {spec.bootstrap: {pg_basebackup: {source: a}}}, expect: warn}
    - {name: created, create: {spec.bootstrap.recovery.backup.name: a}, expect: allow}
  cloudnative-pg/recovery-into-own-archive:
    - name: the same folder
      create:
        spec.bootstrap.recovery.source: ledger
        $destinationPath: "s3://b"
        spec.externalClusters: [{name: ledger, barmanObjectStore: {destinationPath: "s3://b"}}]
      expect: warn
    - name: another server name
      create:
        spec.bootstrap.recovery.source: ledger
        spec.backup.barmanObjectStore: {destinationPath: "s3://b", serverName: ledger2}
        spec.externalClusters: [{name: ledger, barmanObjectStore: {destinationPath: "s3://b"}}]
      expect: allow
    - name: another bucket
      create:
        spec.bootstrap.recovery.source: ledger
        $destinationPath: "s3://c"
        spec.externalClusters:
          - {name: ledger, barmanObjectStore: {destinationPath: "s3://b"}}
          - {name: own, barmanObjectStore: {destinationPath: "s3://c", serverName: ledger}}
      expect: allow
    - name: with the check off
      create:
        spec.bootstrap.recovery.source: ledger
        $destinationPath: "s3://b"
        spec.externalClusters: [{name: ledger, barmanObjectStore: {destinationPath: "s3://b"}}]
        metadata.annotations: {cnpg.io/skipEmptyWalArchiveCheck: enabled}
      expect: allow
    - name: the same folder (plugin)
      create:
        spec.bootstrap.recovery.source: old
        spec.plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b}}]
        spec.externalClusters:
          - name: old
            plugin: {name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b, serverName: ledger}}
      expect: warn
    - name: another server name (plugin)
      create:
        spec.bootstrap.recovery.source: old
        spec.plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b}}]
        spec.externalClusters:
          - name: old
            plugin: {name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b, serverName: old}}
      expect: allow
    - name: another store
      create:
        spec.bootstrap.recovery.source: old
        spec.plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: c, serverName: ledger}}]
        spec.externalClusters:
          - name: old
            plugin: {name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b, serverName: ledger}}
      expect: allow
    - name: with the check off (plugin)
      create:
        spec.bootstrap.recovery.source: old
        spec.plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b}}]
        spec.externalClusters:
          - name: old
            plugin: {name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b, serverName: ledger}}
        metadata.annotations: {cnpg.io/skipEmptyWalArchiveCheck: enabled}
      expect: allow
    - name: from a bucket, and on to a plugin
      create:
        spec.bootstrap.recovery.source: ledger
        spec.plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: b}}, {name: other}]
        spec.externalClusters: [{name: ledger, barmanObjectStore: {destinationPath: "s3://b"}}]
      expect: allow
  cloudnative-pg/upgrade-across-distributions:
    - name: both at once
      edit: {spec.imageName: "postgresql:17.6-standard-trixie"}
      expect: warn
      mentions: separate edits
    - {name: the major version alone, edit: {spec.imageName: "postgresql:17.6-standard-bookworm"}, expect: allow}
    - name: on bullseye
      given: {spec.imageName: "postgresql:16.9-bullseye"}
      edit: {spec.imageName: "postgresql:17.6-bullseye"}
      expect: allow
    - name: on trixie
      given: {spec.imageName: "postgresql:16.9-trixie"}
      edit: {spec.imageName: "postgresql:17.6-trixie"}
      expect: allow
    - name: from bullseye
      given: {spec.imageName: "postgresql:16.9-bullseye"}
      edit: {spec.imageName: "postgresql:17.6-bookworm"}
      expect: warn
    - name: down to bullseye
      given: {spec.imageName: "postgresql:16.9-trixie"}
      edit: {spec.imageName: "postgresql:17.6-bullseye"}
      expect: warn
    - {name: the distribution alone, edit: {spec.imageName: "postgresql:16.10-standard-trixie"}, expect: allow}
    - name: from an unknown one
      given: {spec.imageName: "postgresql:16.9"}
      edit: {spec.imageName: "postgresql:17.6-trixie"}
      expect: allow
    - {name: to an unknown one, edit: {spec.imageName: "postgresql:17.6"}, expect: allow}
    - name: reverted
      given: {spec.imageName: "postgresql:17.6-trixie"}
      edit: {spec.imageName: "postgresql:16.9-standard-bookworm"}
      expect: allow
    - name: from a tag of the project that names none
      given: {spec.imageName: "ghcr.io/cloudnative-pg/postgresql:16.9-22"}
      edit: {spec.imageName: "ghcr.io/cloudnative-pg/postgresql:17.6-system-bookworm"}
      expect: warn
    - name: between two such tags
      given: {spec.imageName: "ghcr.io/cloudnative-pg/postgresql:16.9"}
      edit: {spec.imageName: "ghcr.io/cloudnative-pg/postgresql:17.5"}
      expect: allow
  cloudnative-pg/default-image:
    - name: filled in
      edit: {spec.imageName: "example.com/cloudnative-pg/postgresql:18.6-system-trixie"}
      expect: warn
    - name: another image
      edit: {spec.imageName: "example.com/cloudnative-pg/postgresql:18.6-standard-bookworm"}
      expect: allow
    - name: the same major version
      given: {spec.imageName: "postgresql:18.1"}
      edit: {spec.imageName: "example.com/cloudnative-pg/postgresql:18.6-system-trixie"}
      expect: allow
    - name: reverted
      given: {spec.imageName: "example.com/cloudnative-pg/postgresql:18.6-system-trixie"}
      edit: {spec.imageName: "postgresql:16.9"}
      expect: allow
    - name: the default of a later operator
      given: {spec.imageName: "example.com:5000/postgresql:18.1"}
      edit: {spec.imageName: "example.com/cloudnative-pg/postgresql:19.1-system-trixie"}
      expect: warn
    - name: an upgrade to an earlier major version than the default
      given: {spec.imageName: "postgresql:16.9-system-trixie"}
      edit: {spec.imageName: "example.com/cloudnative-pg/postgresql:17.6-system-trixie"}
      expect: allow
    - {name: left out, edit: {spec.imageName: null}, expect: warn}
    - name: for a catalog
      edit:
        spec.imageName: null
        spec.imageCatalogRef: {apiGroup: postgresql.cnpg.io, kind: ImageCatalog, name: a, major: 16}
      expect: allow
  cloudnative-pg/standby-limit-removed:
    - {name: connections, given: {$maxConnections: "200"}, edit: {spec.postgresql: null}, expect: warn}
    - name: transactions
      given: {spec.postgresql.parameters.max_prepared_transactions: "9"}
      edit: {spec.postgresql: null}
      expect: warn
    - name: locks
      given: {spec.postgresql.parameters.max_locks_per_transaction: "128"}
      edit: {spec.postgresql: null}
      expect: warn
    - name: senders
      given: {spec.postgresql.parameters.max_wal_senders: "20"}
      edit: {spec.postgresql: null}
      expect: warn
    - {name: lowered, given: {$maxConnections: "200"}, edit: {$maxConnections: "100"}, expect: allow}
    - name: with no replica
      given: {spec.instances: 1, $maxConnections: "200"}
      edit: {spec.postgresql: null}
      expect: allow
  cloudnative-pg/replica-again:
    - name: after a promotion
      given: {spec.replica: {enabled: false, source: a}}
      edit: {spec.replica.enabled: true}
      expect: warn
    - name: promoted
      given: {spec.replica: {enabled: true, source: a}}
      edit: {spec.replica.enabled: false}
      expect: allow
  cloudnative-pg/retention:
    - name: shorter
      given: [$archives, {spec.backup.retentionPolicy: 4w}]
      edit: {spec.backup.retentionPolicy: 7d}
      expect: warn
      dataLoss: true
      mentions: only 7d
    - {name: first set, given: $archives, edit: {spec.backup.retentionPolicy: 7d}, expect: warn}
    - {name: set with the first object store, edit: [$archives, {spec.backup.retentionPolicy: 7d}], expect: allow}
    - name: longer
      given: [$archives, {spec.backup.retentionPolicy: 7d}]
      edit: {spec.backup.retentionPolicy: 2w}
      expect: allow
    - name: in months
      given: [$archives, {spec.backup.retentionPolicy: 30d}]
      edit: {spec.backup.retentionPolicy: 3m}
      expect: allow
  cloudnative-pg/standby-limit-lowered:
    - name: supervised
      given: $supervised
      edit:
        spec.postgresql.parameters:
          max_connections: "100"
          max_prepared_transactions: "1"
          max_locks_per_transaction: "64"
          max_wal_senders: "10"
          max_worker_processes: "32"
      expect: warn
      mentions:
        - max_connections
        - max_prepared_transactions
        - max_locks_per_transaction
        - max_wal_senders
        - max_worker_processes
    - {name: raised, given: $supervised, edit: {$maxConnections: "200"}, expect: allow}
    - {name: unsupervised, given: [$supervised, {spec.primaryUpdateStrategy: null}], edit: $lowered, expect: allow}
    - {name: one instance, given: [$supervised, {spec.instances: 1}], edit: $lowered, expect: allow}
  cloudnative-pg/tablespace-added:
    - {name: with an archive, given: $archives, edit: $newSpace, expect: warn}
    - {name: with the plugin, edit: $newSpace, expect: warn, given: $archiver}
    - {name: with no backups, edit: $newSpace, expect: allow}
  cloudnative-pg/used-archive:
    - {name: made again, cluster: $earlierBackup, create: $archives, expect: warn}
    - name: another server name
      cluster: $earlierBackup
      create: [$archives, {spec.backup.barmanObjectStore.serverName: ledger-2}]
      expect: allow
    - {name: another bucket, cluster: $earlierBackup, create: {$destinationPath: "s3://new"}, expect: allow}
    - {name: over its old PVCs, cluster: $earlierBackup, claims: {ledger-1: 20Gi}, create: $archives, expect: allow}
    - name: a recovery
      cluster: $earlierBackup
      create: [$archives, {spec.bootstrap.recovery.backup.name: nightly}]
      expect: pass
    - {name: its own backups, cluster: $earlierBackup, scan: $archives, expect: allow}
    - name: the bucket and the server name were never used together
      cluster:
        - {$earlierBackup: {status.serverName: ledger-v1}}
        - {$earlierBackup: {metadata.name: weekly, status.destinationPath: "s3://old"}}
      create: $archives
      expect: allow
    - {name: made again (plugin), cluster: $usedStore, create: $archiver, expect: warn}
    - name: another server name (plugin)
      cluster: $usedStore
      create: [$archiver, {"spec.plugins[0].parameters.serverName": ledger-2}]
      expect: allow
    - name: backups of another cluster
      cluster: {$usedStore: {metadata: {name: other}}}
      create: $archiver
      expect: allow
    - {name: earlier backups without the plugin, cluster: $earlierBackup, create: $archiver, expect: allow}
    - {name: over its old PVCs (plugin), cluster: $usedStore, claims: {ledger-1: 20Gi}, create: $archiver, expect: allow}
    - name: a recovery (plugin)
      cluster: $usedStore
      create: [$archiver, {spec.bootstrap.recovery.backup.name: nightly}]
      expect: pass
    - {name: its own backups (plugin), cluster: $usedStore, scan: $archiver, expect: allow}
    - name: earlier backups only through the plugin
      cluster: {$usedStore: {status: {phase: completed}}}
      create: $archives
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  reclaimed: {spec.databaseReclaimPolicy: delete}
  ledger:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: ledger}
    spec: {instances: 2, storage: {size: 20Gi}}
object:
  apiVersion: postgresql.cnpg.io/v1
  kind: Database
  metadata: {name: orders, namespace: books}
  spec: {name: orders, owner: app, cluster: {name: ledger}}
cases:
  cloudnative-pg/database-delete:
    - name: reclaimed
      given: {spec.databaseReclaimPolicy: delete}
      delete: {propagationPolicy: Orphan}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: {spec.databaseReclaimPolicy: delete}
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - {name: retained, delete: {}, expect: allow}
    - {name: a duplicate that never applied, given: [$reclaimed, {status.applied: false}], delete: {}, expect: allow}
    - name: one whose last edit failed
      given: [$reclaimed, {status: {applied: false, observedGeneration: 1}}]
      delete: {}
      expect: deny
    - {name: on a primary cluster, given: $reclaimed, cluster: $ledger, delete: {}, expect: deny}
    - name: on a replica cluster
      given: $reclaimed
      cluster: {$ledger: {spec.replica: {source: east, enabled: true}}}
      delete: {}
      expect: allow
    - name: on a replica of a distributed topology
      given: $reclaimed
      cluster: {$ledger: {spec.replica: {source: east, primary: east}}}
      delete: {}
      expect: allow
    - name: on the primary of that topology
      given: $reclaimed
      cluster: {$ledger: {spec.replica: {source: east, primary: ledger}}}
      delete: {}
      expect: deny
    - name: on a primary that has another name there
      given: $reclaimed
      cluster: {$ledger: {spec.replica: {source: east, primary: west, self: west}}}
      delete: {}
      expect: deny
    - name: on a replica that has another name there
      given: $reclaimed
      cluster: {$ledger: {spec.replica: {source: east, primary: east, self: west}}}
      delete: {}
      expect: allow
    - name: on a promoted cluster
      given: $reclaimed
      cluster: {$ledger: {spec.replica: {source: east, enabled: false, primary: east}}}
      delete: {}
      expect: deny
  cloudnative-pg/database-absent:
    - {name: absent, edit: {spec.ensure: absent}, expect: warn, dataLoss: true}
    - {name: present, edit: {spec.ensure: present}, expect: allow}
    - {name: created absent, create: {spec.ensure: absent}, expect: warn}
