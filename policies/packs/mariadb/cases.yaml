apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.storage.volumeClaimTemplate.resources.requests.storage
  whenDeleted: spec.storage.pvcRetentionPolicy.whenDeleted
  accessModes: spec.storage.volumeClaimTemplate.accessModes
object:
  apiVersion: k8s.mariadb.com/v1alpha1
  kind: MariaDB
  metadata: {name: wiki, namespace: db}
  spec: {image: "mariadb:11.4.5", storage: {size: 20Gi}}
cases:
  mariadb/storage-cannot-expand:
    - name: a fixed StorageClass
      given: {spec.storage.storageClassName: fixed}
      edit: {spec.storage.size: 30Gi}
      expect: deny
    - {name: a StorageClass that expands, edit: {spec.storage.size: 30Gi}, expect: allow}
    - name: for new PVCs alone
      given: {spec.storage.storageClassName: fixed}
      edit: {spec.storage.size: 30Gi, spec.storage.resizeInUseVolumes: false}
      expect: allow
  mariadb/storage-shrink:
    - {name: smaller, edit: {spec.storage.size: 10Gi}, expect: warn}
    - {name: in the template, given: {spec.storage.size: null, $size: 20Gi}, edit: {$size: 10Gi}, expect: warn}
    - name: a failed growth reverted
      given: {spec.storage.size: 30Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec:
          replicas: 1
          volumeClaimTemplates: [{metadata: {name: storage}, spec: {resources: {requests: {storage: 20Gi}}}}]
      edit: {spec.storage.size: 20Gi}
      expect: allow
  mariadb/storage-class:
    - {name: another StorageClass, edit: {spec.storage.storageClassName: fast}, expect: warn}
    - {name: in the template, edit: {spec.storage.volumeClaimTemplate.storageClassName: fast}, expect: warn}
    - name: the StorageClass of the PVCs
      claims: {storage-wiki-0: 20Gi}
      edit: {spec.storage.storageClassName: standard}
      expect: allow
    - name: the operator rewrites the template
      as: "system:serviceaccount:mariadb:mariadb-operator"
      given: {spec.storage.volumeClaimTemplate.storageClassName: fast}
      edit: {spec.storage.volumeClaimTemplate.storageClassName: null}
      expect: allow
  mariadb/storage-drift:
    - {name: a failed growth, scan: {}, claims: {storage-wiki-0: 10Gi}, expect: deny}
    - name: for new PVCs alone
      scan: {spec.storage.resizeInUseVolumes: false}
      claims: {storage-wiki-0: 10Gi}
      expect: allow
  mariadb/delete:
    - {name: with its PVCs, given: {$whenDeleted: Delete}, delete: {}, expect: warn, dataLoss: true}
    - {name: by default, delete: {}, expect: allow}
    - name: the StatefulSet still deletes them
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec: {replicas: 1, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}}
      delete: {}
      expect: warn
    - name: the StatefulSet retains them
      given: {$whenDeleted: Delete}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}
      delete: {}
      expect: allow
  mariadb/version-step:
    - {name: a series down, edit: {spec.image: "mariadb:10.11.11"}, expect: warn}
    - {name: a series up, edit: {spec.image: "mariadb:11.8.2"}, expect: allow}
  mariadb/growth-drops-template:
    - name: its StorageClass
      given: {spec.storage.volumeClaimTemplate: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}}
      edit: {spec.storage.size: 30Gi}
      expect: warn
    - {name: its access modes, given: {$accessModes: [ReadWriteOncePod]}, edit: {spec.storage.size: 30Gi}, expect: warn}
    - name: its selector
      given: {spec.storage.storageClassName: fast, spec.storage.volumeClaimTemplate.selector.matchLabels.disk: ssd}
      edit: {spec.storage.size: 30Gi}
      expect: warn
    - name: the operator's own template
      given:
        spec.storage.storageClassName: fast
        spec.storage.volumeClaimTemplate: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}
      edit: {spec.storage.size: 30Gi}
      expect: allow
    - name: both sizes
      given: {spec.storage.volumeClaimTemplate: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}}
      edit: {spec.storage.size: 30Gi, $size: 30720Mi}
      expect: allow
  mariadb/claim-template:
    - name: other access modes
      edit: {spec.storage.volumeClaimTemplate: {accessModes: [ReadWriteMany], resources: {requests: {storage: 20Gi}}}}
      expect: warn
    - {name: a selector, edit: {spec.storage.volumeClaimTemplate.selector.matchLabels.disk: ssd}, expect: warn}
    - {name: the default written out, edit: {$accessModes: [ReadWriteOnce]}, expect: allow}
    - name: the operator rewrites it
      as: "system:serviceaccount:mariadb:mariadb-operator"
      given: {$accessModes: [ReadWriteMany]}
      edit: {$accessModes: [ReadWriteOnce]}
      expect: allow
    - name: back to what the PVCs have
      given: {$accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: storage-wiki-0}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {$accessModes: null}
      expect: allow
  mariadb/ephemeral:
    - name: to PVCs
      given: {spec.storage: {ephemeral: true}}
      edit: {spec.storage: {ephemeral: false, size: 20Gi}}
      expect: warn
    - name: to PVCs beside its StatefulSet
      given: {spec.storage: {ephemeral: true}}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: wiki}, spec: {replicas: 1}}
      edit: {spec.storage: {size: 20Gi}}
      expect: warn
    - {name: to no PVCs, edit: {spec.storage.ephemeral: true}, expect: warn}
    - name: to no PVCs beside its StatefulSet
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec:
          replicas: 1
          volumeClaimTemplates: [{metadata: {name: storage}, spec: {resources: {requests: {storage: 20Gi}}}}]
      edit: {spec.storage.ephemeral: true}
      expect: warn
    - name: back to PVCs
      given: {spec.storage: {ephemeral: true}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec:
          replicas: 1
          volumeClaimTemplates: [{metadata: {name: storage}, spec: {resources: {requests: {storage: 20Gi}}}}]
      edit: {spec.storage: {size: 20Gi}}
      expect: allow
    - name: back to no PVCs
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: wiki}, spec: {replicas: 1}}
      edit: {spec.storage: {ephemeral: true}}
      expect: allow
    - {name: the default written out, edit: {spec.storage.ephemeral: false}, expect: allow}
  mariadb/claim-retention:
    - {name: to retain them, given: {$whenDeleted: Delete}, edit: {$whenDeleted: Retain}, expect: warn}
    - name: the default written out
      edit: {spec.storage.pvcRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}
      expect: allow
    - name: as on the StatefulSet
      given: {$whenDeleted: Delete}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}
      edit: {spec.storage.pvcRetentionPolicy: null}
      expect: allow
  mariadb/topology:
    - name: replication to Galera
      given: {spec.replicas: 3, spec.replication.enabled: true}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki, annotations: {k8s.mariadb.com/replication: ""}}
        spec: {replicas: 3}
      edit: {spec.replication.enabled: false, spec.galera.enabled: true}
      expect: deny
    - {name: one server to Galera, edit: {spec.replicas: 3, spec.galera.enabled: true}, expect: deny}
    - {name: one server to replication, edit: {spec.replicas: 3, spec.replication.enabled: true}, expect: warn}
    - name: Galera to replication
      given: {spec.replicas: 3, spec.galera.enabled: true}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki, annotations: {k8s.mariadb.com/galera: ""}}
        spec: {replicas: 3}
      edit: {spec.replication.enabled: true, spec.galera: null}
      expect: warn
    - name: replication to one server
      given: {spec.replicas: 3, spec.replication.enabled: true}
      edit: {spec.replication: null, spec.replicas: 1}
      expect: warn
    - name: back to replication
      given: {spec.replicas: 3, spec.galera.enabled: true}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki, annotations: {k8s.mariadb.com/replication: ""}}
        spec: {replicas: 3}
      edit: {spec.replication.enabled: true, spec.galera: null}
      expect: allow
    - name: back to Galera
      given: {spec.replicas: 3, spec.replication.enabled: true}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki, annotations: {k8s.mariadb.com/galera: ""}}
        spec: {replicas: 3}
      edit: {spec.replication: null, spec.galera.enabled: true}
      expect: allow
    - name: the default written out
      edit: {spec.galera.enabled: false, spec.replication.enabled: false}
      expect: allow
  mariadb/unreplicated:
    - {name: scaled, scale: 3, expect: warn}
    - {name: with Galera, create: {spec.replicas: 3, spec.galera.enabled: true}, expect: allow}
    - {name: with replication, create: {spec.replicas: 3, spec.replication.enabled: true}, expect: allow}
  mariadb/scale-out-without-source:
    - name: one more
      given: {spec.replicas: 3, spec.replication.enabled: true}
      edit: {spec.replicas: 4}
      expect: warn
    - name: with a source
      given: {spec.replicas: 3, spec.replication.enabled: true}
      edit: {spec.replicas: 4, spec.replication.replica.bootstrapFrom.physicalBackupTemplateRef.name: seed}
      expect: allow
    - name: from zero
      given: {spec.replication.enabled: true, spec.replicas: 0}
      claims: {storage-wiki-0: 20Gi}
      edit: {spec.replicas: 3}
      expect: allow
    - name: back to the StatefulSet
      given: {spec.replication.enabled: true, spec.replicas: 2}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki, annotations: {k8s.mariadb.com/replication: ""}}
        spec: {replicas: 3}
      claims: {storage-wiki-2: 20Gi}
      edit: {spec.replicas: 3}
      expect: allow
    - name: after a scale-down
      given:
        spec.replicas: 3
        spec.replication.enabled: true
        spec.replication.replica.bootstrapFrom.physicalBackupTemplateRef.name: seed
      claims: {storage-wiki-3: 20Gi}
      edit: {spec.replicas: 4}
      expect: warn
    - name: none left over
      given:
        spec.replicas: 3
        spec.replication.enabled: true
        spec.replication.replica.bootstrapFrom.physicalBackupTemplateRef.name: seed
      claims: {storage-wiki-2: 20Gi}
      edit: {spec.replicas: 4}
      expect: allow
    - name: under Galera
      given: {spec.replicas: 3, spec.galera.enabled: true}
      claims: {storage-wiki-3: 20Gi}
      edit: {spec.replicas: 5}
      expect: allow
  mariadb/primary-scaled-away:
    - name: the last pod is primary
      given: {spec.replicas: 3, spec.replication.enabled: true, status.currentPrimaryPodIndex: 2}
      edit: {spec.replicas: 2}
      expect: deny
    - name: the primary stays
      given: {spec.replicas: 3, spec.replication.enabled: true, status.currentPrimaryPodIndex: 1}
      edit: {spec.replicas: 2}
      expect: allow
    - name: to zero
      given: {spec.replicas: 3, spec.replication.enabled: true, status.currentPrimaryPodIndex: 0}
      edit: {spec.replicas: 0}
      expect: allow
    - name: under Galera
      given: {spec.galera.enabled: true, spec.replicas: 5, status.currentPrimaryPodIndex: 4}
      edit: {spec.replicas: 3}
      expect: allow
  mariadb/scale-down-deletes-claims:
    - name: to zero
      given: {spec.storage.pvcRetentionPolicy.whenScaled: Delete}
      edit: {spec.replicas: 0}
      expect: warn
      dataLoss: true
    - {name: by default, edit: {spec.replicas: 0}, expect: allow}
    - name: the StatefulSet still deletes them
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec: {replicas: 1, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}}
      edit: {spec.replicas: 0}
      expect: warn
    - name: the StatefulSet retains them
      given: {spec.storage.pvcRetentionPolicy.whenScaled: Delete}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: wiki}
        spec: {replicas: 1, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}
      edit: {spec.replicas: 0}
      expect: allow
  mariadb/bootstrap-added:
    - {name: to a live server, edit: {spec.bootstrapFrom.backupRef.name: nightly}, expect: warn, dataLoss: true}
    - {name: to a new one, create: {spec.bootstrapFrom.backupRef.name: nightly}, expect: allow}
    - name: put back after the restore
      given:
        status.conditions:
          - type: BackupRestored
            status: "True"
            reason: RestoreBackup
            lastTransitionTime: "2026-01-05T10:00:00Z"
            message: ""
      edit: {spec.bootstrapFrom.backupRef.name: nightly}
      expect: allow
  mariadb/bootstrap-changed:
    - name: another backup
      given:
        status.conditions:
          - type: BackupRestored
            status: "True"
            reason: RestoreBackup
            lastTransitionTime: "2026-01-05T10:00:00Z"
            message: ""
        spec.bootstrapFrom.backupRef.name: nightly
      edit: {spec.bootstrapFrom.backupRef.name: weekly}
      expect: warn
    - name: another time
      given:
        status.conditions:
          - type: BackupRestored
            status: "True"
            reason: RestoreBackup
            lastTransitionTime: "2026-01-05T10:00:00Z"
            message: ""
        spec.bootstrapFrom.s3: {bucket: b, endpoint: s3.example.com}
      edit: {spec.bootstrapFrom.targetRecoveryTime: "2026-01-05T10:00:00Z"}
      expect: warn
    - name: before the restore
      given: {spec.bootstrapFrom.backupRef.name: nightly}
      edit: {spec.bootstrapFrom.backupRef.name: weekly}
      expect: allow
    - name: taken out
      given:
        status.conditions:
          - type: BackupRestored
            status: "True"
            reason: RestoreBackup
            lastTransitionTime: "2026-01-05T10:00:00Z"
            message: ""
        spec.bootstrapFrom.backupRef.name: nightly
      edit: {spec.bootstrapFrom: null}
      expect: allow
  mariadb/empty-root-password:
    - {name: emptied, edit: {spec.rootEmptyPassword: true}, expect: warn}
    - {name: the default written out, edit: {spec.rootEmptyPassword: false}, expect: allow}
  mariadb/database-delete:
    - name: by default
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki}}
      delete: {propagationPolicy: Orphan}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki}}
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - name: on an external server
      given:
        kind: Database
        metadata.name: pages
        spec: {mariaDbRef: {name: wiki}}
        spec.mariaDbRef.kind: ExternalMariaDB
      delete: {}
      expect: deny
    - name: skipped
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}, spec.cleanupPolicy: Skip}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki}}
      delete: {}
      expect: allow
    - name: its server is gone
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      delete: {}
      expect: allow
    - name: on a server elsewhere
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}, spec.mariaDbRef.namespace: shared}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki, namespace: shared}}
      delete: {}
      expect: deny
    - name: its server is being deleted
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      cluster:
        apiVersion: k8s.mariadb.com/v1alpha1
        kind: MariaDB
        metadata: {name: wiki, deletionTimestamp: "2026-01-05T10:00:00Z"}
      delete: {}
      expect: allow
  mariadb/user-delete:
    - name: by default
      given: {kind: User, metadata.name: app, spec: {mariaDbRef: {name: wiki}}}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki}}
      delete: {propagationPolicy: Orphan}
      expect: warn
    - name: skipped
      given: {kind: User, metadata.name: app, spec: {mariaDbRef: {name: wiki}}, spec.cleanupPolicy: Skip}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki}}
      delete: {}
      expect: allow
    - name: its server is gone
      given: {kind: User, metadata.name: app, spec: {mariaDbRef: {name: wiki}}}
      delete: {}
      expect: allow
    - name: by an operator
      as: "system:serviceaccount:mariadb:mariadb-operator"
      given: {kind: User, metadata.name: app, spec: {mariaDbRef: {name: wiki}}}
      cluster: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: wiki}}
      delete: {}
      expect: allow
  mariadb/renamed:
    - name: a database
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      edit: {spec.name: articles}
      expect: warn
    - name: a user's host
      given: {kind: User, metadata.name: app, spec: {mariaDbRef: {name: wiki}}}
      edit: {spec.host: localhost}
      expect: warn
    - name: a grant's table
      given: {kind: Grant, spec: {mariaDbRef: {name: wiki}, privileges: [SELECT], username: app, database: pages}}
      edit: {spec.table: drafts}
      expect: warn
    - name: the defaults written out
      given: {kind: User, metadata.name: app, spec: {mariaDbRef: {name: wiki}}}
      edit: {spec.name: app, spec.host: "%", spec.mariaDbRef.namespace: db}
      expect: allow
    - name: other privileges
      given: {kind: Grant, spec: {mariaDbRef: {name: wiki}, privileges: [SELECT], username: app, database: pages}}
      edit: {spec.privileges: [SELECT, INSERT], spec.table: "*"}
      expect: allow
    - name: a grant's user
      given: {kind: Grant, spec: {mariaDbRef: {name: wiki}, privileges: [SELECT], username: app, database: pages}}
      edit: {spec.username: web}
      expect: warn
    - name: a grant's database
      given: {kind: Grant, spec: {mariaDbRef: {name: wiki}, privileges: [SELECT], username: app, database: pages}}
      edit: {spec.database: drafts}
      expect: warn
    - name: another server
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      edit: {spec.mariaDbRef.name: blog}
      expect: warn
    - name: another namespace
      given: {kind: Database, metadata.name: pages, spec: {mariaDbRef: {name: wiki}}}
      edit: {spec.mariaDbRef.namespace: web}
      expect: warn
  mariadb/backup-retention:
    - name: shorter
      given: {kind: PhysicalBackup, spec: {mariaDbRef: {name: wiki}, storage: {volume: {emptyDir: {}}}}}
      edit: {spec.maxRetention: 24h}
      expect: warn
      dataLoss: true
    - name: as the operator spells it
      given: {kind: PhysicalBackup, spec: {mariaDbRef: {name: wiki}, storage: {volume: {emptyDir: {}}}}}
      edit: {spec.maxRetention: 720h0m0s}
      expect: allow
