apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  class: "spec.replsets[0].volumeSpec.persistentVolumeClaim.storageClassName"
  size: "spec.replsets[0].volumeSpec.persistentVolumeClaim.resources.requests.storage"
  accessModes: "spec.replsets[0].volumeSpec.persistentVolumeClaim.accessModes"
  configuration: "spec.replsets[0].configuration"
  sharding:
    enabled: true
    mongos: {size: 2}
    configsvrReplSet: {size: 3, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}}
  dailyBackups:
    enabled: true
    image: "percona/percona-backup-mongodb:2.9.1"
    tasks: [{name: daily, enabled: true, schedule: "0 0 * * *", keep: 7}]
  backup:
    kind: PerconaServerMongoDBBackup
    spec: {clusterName: docs, storageName: s3}
    metadata.finalizers: [percona.com/delete-backup]
  statefulSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: docs-rs0
      labels:
        app.kubernetes.io/instance: docs
        app.kubernetes.io/component: mongod
        app.kubernetes.io/replset: rs0
    spec:
      volumeClaimTemplates:
        - metadata: {name: mongod-data}
          spec: {storageClassName: standard, resources: {requests: {storage: 20Gi}}}
object:
  apiVersion: psmdb.percona.com/v1
  kind: PerconaServerMongoDB
  metadata: {name: docs, namespace: db}
  spec:
    crVersion: 1.22.0
    image: percona/percona-server-mongodb:7.0.18-11
    enableVolumeExpansion: true
    replsets: [{name: rs0, size: 3, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}}]
cases:
  percona-mongodb/data-cannot-expand:
    - {name: a fixed StorageClass, given: {$class: fixed}, edit: {$size: 30Gi}, expect: warn}
    - {name: a StorageClass that expands, edit: {$size: 30Gi}, expect: allow}
    - name: with expansion off
      given: {spec.enableVolumeExpansion: null, $class: fixed}
      edit: {$size: 30Gi}
      expect: pass
    - name: before the switch existed
      given: {spec.enableVolumeExpansion: null, spec.crVersion: 1.17.0, $class: fixed}
      edit: {$size: 30Gi}
      expect: warn
  percona-mongodb/data-shrink:
    - {name: smaller, edit: {$size: 10Gi}, expect: warn}
    - name: of the config servers
      given: {spec.sharding: $sharding}
      edit: {spec.sharding.configsvrReplSet.volumeSpec.persistentVolumeClaim.resources.requests.storage: 10Gi}
      expect: warn
    - name: of hidden members
      given:
        "spec.replsets[0].hidden":
          enabled: true
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      edit: {"spec.replsets[0].hidden.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi}
      expect: warn
    - name: of members that are not enabled
      given:
        "spec.replsets[0].hidden":
          enabled: false
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
        "spec.replsets[0].nonvoting":
          enabled: false
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      edit:
        "spec.replsets[0].hidden.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi
        "spec.replsets[0].nonvoting.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi
      expect: allow
    - name: of config servers without sharding
      given:
        spec.sharding: $sharding
        spec.sharding.enabled: false
      edit: {spec.sharding.configsvrReplSet.volumeSpec.persistentVolumeClaim.resources.requests.storage: 10Gi}
      expect: allow
    - name: a failed growth reverted
      given: {$size: 30Gi}
      claims: {mongod-data-docs-rs0-0: 20Gi}
      edit: {$size: 20Gi}
      expect: allow
    - name: back to the template
      given: {$size: 30Gi}
      cluster: $statefulSet
      claims: {mongod-data-docs-rs0-0: 30Gi}
      edit: {$size: 20Gi}
      expect: allow
    - name: of non-voting members
      given:
        "spec.replsets[0].nonvoting":
          enabled: true
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      edit: {"spec.replsets[0].nonvoting.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi}
      expect: warn
    - name: reverted for config servers
      given: {spec.sharding: $sharding}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: docs-cfg}
        spec: {volumeClaimTemplates: [{metadata: {name: mongod-data}, spec: {resources: {requests: {storage: 10Gi}}}}]}
      edit: {"spec.sharding.configsvrReplSet.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi}
      expect: allow
    - name: reverted for non-voting members
      given:
        "spec.replsets[0].nonvoting":
          enabled: true
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: docs-rs0-nv}
        spec: {volumeClaimTemplates: [{metadata: {name: mongod-data}, spec: {resources: {requests: {storage: 10Gi}}}}]}
      edit: {"spec.replsets[0].nonvoting.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi}
      expect: allow
    - name: reverted for hidden members
      given:
        "spec.replsets[0].hidden":
          enabled: true
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: docs-rs0-hidden}
        spec: {volumeClaimTemplates: [{metadata: {name: mongod-data}, spec: {resources: {requests: {storage: 10Gi}}}}]}
      edit: {"spec.replsets[0].hidden.volumeSpec.persistentVolumeClaim.resources.requests.storage": 10Gi}
      expect: allow
  percona-mongodb/data-class:
    - {name: another StorageClass, edit: {$class: fast}, expect: warn}
    - name: reverted
      given: {$class: fast}
      cluster: $statefulSet
      edit: {$class: standard}
      expect: allow
  percona-mongodb/data-drift:
    - {name: a dropped growth, scan: {}, claims: {mongod-data-docs-rs0-0: 10Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {mongod-data-docs-rs0-0: 20Gi}, expect: allow}
  percona-mongodb/delete:
    - name: with the finalizer
      given: {metadata.finalizers: [percona.com/delete-psmdb-pvc]}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: without it, delete: {}, expect: allow}
  percona-mongodb/version-step:
    - name: a release skipped
      given: {spec.image: "percona/percona-server-mongodb:6.0.19-16"}
      edit: {spec.image: "percona/percona-server-mongodb:8.0.8-3"}
      expect: deny
    - {name: the next release, edit: {spec.image: "percona/percona-server-mongodb:8.0.8-3"}, expect: allow}
    - name: a failed upgrade reverted
      given: {spec.image: "percona/percona-server-mongodb:8.0.8-3", status.mongoVersion: 6.0.19-16}
      edit: {spec.image: "percona/percona-server-mongodb:6.0.19-16"}
      expect: allow
    - name: by the version service
      as: "system:serviceaccount:psmdb:percona-server-mongodb-operator"
      given: {spec.image: "percona/percona-server-mongodb:8.0.8-3"}
      edit: {spec.image: "percona/percona-server-mongodb:6.0.19-16"}
      expect: allow
  percona-mongodb/expansion-off:
    - {name: larger, given: {spec.enableVolumeExpansion: null}, edit: {$size: 30Gi}, expect: warn}
    - name: the first step of a manual resize
      given: {spec.enableVolumeExpansion: null, $class: fixed}
      edit: {$size: 30Gi}
      expect: warn
      mentions: Manual scaling
    - name: storageScaling overrides the old switch
      given: {spec.storageScaling.enableVolumeScaling: false}
      edit: {$size: 30Gi}
      expect: warn
    - name: switched on with it
      given: {spec.enableVolumeExpansion: null}
      edit: {spec.storageScaling.enableVolumeScaling: true, $size: 30Gi}
      expect: allow
    - name: PVCs raised by hand
      given: {spec.enableVolumeExpansion: null}
      cluster: $statefulSet
      claims: {mongod-data-docs-rs0-0: 30Gi}
      edit: {$size: 30Gi}
      expect: allow
    - name: a shrink reverted
      given: {spec.enableVolumeExpansion: null, $size: 10Gi}
      cluster: $statefulSet
      edit: {$size: 20Gi}
      expect: allow
    - name: before the switch existed
      given: {spec.enableVolumeExpansion: null, spec.crVersion: 1.17.0}
      edit: {$size: 30Gi}
      expect: allow
  percona-mongodb/growth-beside-old-claims:
    - {name: after a scale-down, claims: {mongod-data-docs-rs0-3: 20Gi}, edit: {$size: 30Gi}, expect: warn}
    - {name: none left over, claims: {mongod-data-docs-rs0-2: 20Gi}, edit: {$size: 30Gi}, expect: allow}
    - name: with expansion off
      given: {spec.enableVolumeExpansion: null}
      claims: {mongod-data-docs-rs0-3: 20Gi}
      edit: {$size: 30Gi}
      expect: pass
  percona-mongodb/claim-template:
    - {name: other access modes, edit: {$accessModes: [ReadWriteMany]}, expect: warn}
    - {name: to an emptyDir, edit: {"spec.replsets[0].volumeSpec": {emptyDir: {}}}, expect: warn}
    - {name: to PVCs, given: {"spec.replsets[0].volumeSpec": {emptyDir: {}}}, edit: {$size: 20Gi}, expect: warn}
    - name: the default written out
      given: {spec.sharding: $sharding}
      edit:
        $accessModes: [ReadWriteOnce]
        spec.sharding.configsvrReplSet.volumeSpec.persistentVolumeClaim.accessModes: [ReadWriteOnce]
      expect: allow
    - name: labels and annotations
      edit:
        "spec.replsets[0].volumeSpec.persistentVolumeClaim.labels": {team: docs}
        "spec.replsets[0].volumeSpec.persistentVolumeClaim.annotations": {owner: docs}
      expect: allow
    - name: reverted
      given: {$accessModes: [ReadWriteMany], status.state: error}
      edit: {$accessModes: null}
      expect: allow
    - {name: a raw device, edit: {"spec.replsets[0].volumeSpec.persistentVolumeClaim.volumeMode": Block}, expect: warn}
    - name: to an emptyDir over a StatefulSet
      cluster: $statefulSet
      edit: {"spec.replsets[0].volumeSpec": {emptyDir: {}}}
      expect: warn
    - name: the default written out for hidden members
      given:
        "spec.replsets[0].hidden":
          enabled: true
          size: 1
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      edit: {"spec.replsets[0].hidden.volumeSpec.persistentVolumeClaim.accessModes": [ReadWriteOnce]}
      expect: allow
  percona-mongodb/sidecar-claims:
    - name: one added
      edit: {"spec.replsets[0].sidecarPVCs": [{spec: {resources: {requests: {storage: 1Gi}}}}]}
      expect: warn
    - name: reverted
      given: {"spec.replsets[0].sidecarPVCs": [{spec: {resources: {requests: {storage: 1Gi}}}}], status.state: error}
      edit: {"spec.replsets[0].sidecarPVCs": null}
      expect: allow
  percona-mongodb/host-path:
    - name: another directory
      given: {"spec.replsets[0].volumeSpec": {hostPath: {path: /data}}}
      edit: {"spec.replsets[0].volumeSpec.hostPath.path": /mnt}
      expect: warn
    - {name: unused beside PVCs, edit: {"spec.replsets[0].volumeSpec.hostPath.path": /mnt}, expect: allow}
  percona-mongodb/size:
    - {name: created with two, create: {"spec.replsets[0].size": 2}, expect: deny}
    - {name: one, edit: {"spec.replsets[0].size": 1}, expect: deny}
    - name: four config servers
      given: {spec.sharding: $sharding}
      edit: {spec.sharding.configsvrReplSet.size: 4}
      expect: deny
    - name: the arbiter disabled
      given: {"spec.replsets[0].size": 4, "spec.replsets[0].arbiter": {enabled: true, size: 1}}
      edit: {"spec.replsets[0].arbiter.enabled": false}
      expect: deny
    - {name: five, edit: {"spec.replsets[0].size": 5}, expect: allow}
    - {name: with the flag, edit: {"spec.replsets[0].size": 1, spec.unsafeFlags.replsetSize: true}, expect: allow}
    - {name: an old fault, given: {"spec.replsets[0].size": 4}, edit: {$size: 30Gi}, expect: allow}
    - name: resumed with four
      given: {"spec.replsets[0].size": 4, spec.pause: true}
      edit: {spec.pause: false}
      expect: deny
    - name: the flag taken off
      given: {"spec.replsets[0].size": 1, spec.unsafeFlags.replsetSize: true}
      edit: {spec.unsafeFlags: null}
      expect: deny
    - name: the old flag taken off
      given: {"spec.replsets[0].size": 1, spec.allowUnsafeConfigurations: true}
      edit: {spec.allowUnsafeConfigurations: null}
      expect: deny
    - name: with the old flag
      create: {"spec.replsets[0].size": 1, spec.allowUnsafeConfigurations: true, spec.tls.mode: disabled}
      expect: allow
    - {name: while paused, edit: {"spec.replsets[0].size": 0, spec.pause: true}, expect: allow}
  percona-mongodb/size-with-arbiter:
    - {name: beside three, edit: {"spec.replsets[0].arbiter": {enabled: true, size: 1}}, expect: warn}
    - name: beside two
      create: {"spec.replsets[0].size": 2, "spec.replsets[0].arbiter": {enabled: true, size: 1}}
      expect: warn
    - name: beside five
      edit: {"spec.replsets[0].size": 5, "spec.replsets[0].arbiter": {enabled: true, size: 1}}
      expect: warn
    - name: beside four
      edit: {"spec.replsets[0].size": 4, "spec.replsets[0].arbiter": {enabled: true, size: 1}}
      expect: allow
    - name: with the flag
      create:
        "spec.replsets[0].size": 2
        "spec.replsets[0].arbiter": {enabled: true, size: 1}
        spec.unsafeFlags.replsetSize: true
      expect: allow
    - name: an old fault
      given: {"spec.replsets[0].arbiter": {enabled: true, size: 1}}
      edit: {$size: 30Gi}
      expect: allow
  percona-mongodb/scale-down-deletes-claims:
    - name: with the finalizer
      given: {metadata.finalizers: [percona.com/delete-psmdb-pvc], "spec.replsets[0].size": 5}
      edit: {"spec.replsets[0].size": 3}
      expect: warn
      dataLoss: true
    - {name: without it, given: {"spec.replsets[0].size": 5}, edit: {"spec.replsets[0].size": 3}, expect: allow}
  percona-mongodb/replset-removed:
    - name: renamed
      cluster: $statefulSet
      edit: {"spec.replsets[0].name": main}
      expect: warn
    - name: a rename reverted
      given: {"spec.replsets[0].name": main}
      cluster: $statefulSet
      edit: {"spec.replsets[0].name": rs0}
      expect: allow
    - name: a shard added
      given: {spec.sharding: $sharding}
      edit:
        "spec.replsets[name=rs1]":
          name: rs1
          size: 3
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      expect: allow
    - name: beside another cluster
      given: {"spec.replsets[0].name": main}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: blog-rs0, labels: {app.kubernetes.io/replset: rs0}}
      edit: {"spec.replsets[0].name": rs0}
      expect: warn
  percona-mongodb/replsets-without-sharding:
    - name: a second one
      edit:
        "spec.replsets[name=rs1]":
          name: rs1
          size: 3
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      expect: warn
    - name: sharding disabled
      given:
        spec.sharding: $sharding
        "spec.replsets[name=rs1]":
          name: rs1
          size: 3
          volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
      edit: {spec.sharding: null}
      expect: warn
    - {name: one alone, create: {}, expect: allow}
  percona-mongodb/sharding:
    - name: enabled
      edit: {spec.sharding: $sharding}
      expect: warn
    - name: while paused
      given: {spec.pause: true}
      edit: {spec.sharding: $sharding}
      expect: allow
    - {name: the default written out, edit: {spec.sharding.enabled: false}, expect: allow}
  percona-mongodb/tls-switched:
    - name: switched on
      given: {spec.tls.mode: disabled, spec.unsafeFlags.tls: true}
      edit: {spec.tls.mode: allowTLS}
      expect: warn
    - {name: switched off by the old flag, edit: {spec.allowUnsafeConfigurations: true}, expect: warn}
    - name: while paused
      given: {spec.pause: true}
      edit: {spec.tls.mode: disabled, spec.unsafeFlags.tls: true}
      expect: allow
    - name: reverted
      given: {spec.tls.mode: disabled, spec.unsafeFlags.tls: true, status.state: error}
      edit: {spec.tls: null}
      expect: allow
    - {name: required, edit: {spec.tls.mode: requireTLS}, expect: allow}
  percona-mongodb/encryption-key:
    - {name: another Secret, edit: {spec.secrets.encryptionKey: other}, expect: warn}
    - {name: to Vault, edit: {spec.secrets.vault: vault}, expect: warn}
    - {name: the default written out, edit: {spec.secrets.encryptionKey: docs-mongodb-encryption-key}, expect: allow}
    - name: reverted
      given: {spec.secrets.encryptionKey: other, status.state: error}
      edit: {spec.secrets: null}
      expect: allow
  percona-mongodb/fixed-setting-added:
    - name: encryption off
      edit: {$configuration: "security:\n  enableEncryption: false\n"}
      expect: warn
      mentions: "configuration: changed"
    - name: a directory for each database
      edit: {$configuration: "storage:\n  directoryPerDB: true\n"}
      expect: warn
    - name: the default written out
      edit: {$configuration: "security:\n  enableEncryption: true\n"}
      expect: allow
    - name: another setting
      given: {$configuration: "security:\n  enableEncryption: false\n"}
      edit: {$configuration: "security:\n  enableEncryption: false\n  redactClientLogData: true\n"}
      expect: allow
    - name: put back
      given: {status.state: error}
      edit: {$configuration: "security:\n  enableEncryption: false\n"}
      expect: allow
    - name: encryption on
      given: {$configuration: "security:\n  enableEncryption: false\n"}
      edit: {$configuration: null}
      expect: warn
      mentions: "configuration: changed"
    - name: reverted
      given: {$configuration: "security:\n  enableEncryption: false\n", status.state: error}
      edit: {$configuration: null}
      expect: allow
    - name: a second one beside the first
      given: {$configuration: "storage:\n  directoryPerDB: true\n"}
      edit:
        $configuration: |
          storage:
            directoryPerDB: true
            wiredTiger:
              engineConfig:
                directoryForIndexes: true
      expect: warn
    - name: another name for the replica set
      given: {$configuration: "replication:\n  replSetName: one\n"}
      edit: {$configuration: "replication:\n  replSetName: two\n"}
      expect: warn
    - name: the same name in quotes
      given: {$configuration: "replication:\n  replSetName: one\n"}
      edit: {$configuration: "replication:\n  replSetName: 'one'\n"}
      expect: allow
  percona-mongodb/storage-engine:
    - {name: in memory, edit: {"spec.replsets[0].storage.engine": inMemory}, expect: warn}
    - {name: the default written out, edit: {"spec.replsets[0].storage.engine": wiredTiger}, expect: allow}
    - name: reverted
      given: {"spec.replsets[0].storage.engine": inMemory, status.state: error}
      edit: {"spec.replsets[0].storage": null}
      expect: allow
  percona-mongodb/pause-without-claims:
    - name: on an emptyDir
      given: {"spec.replsets[0].volumeSpec": {emptyDir: {}}}
      edit: {spec.pause: true}
      expect: warn
      dataLoss: true
    - name: resumed
      given: {"spec.replsets[0].volumeSpec": {emptyDir: {}}, spec.pause: true}
      edit: {spec.pause: false}
      expect: allow
    - name: on the host
      given: {"spec.replsets[0].volumeSpec": {hostPath: {path: /data}}}
      edit: {spec.pause: true}
      expect: allow
    - {name: on PVCs, given: {"spec.replsets[0].volumeSpec.emptyDir": {}}, edit: {spec.pause: true}, expect: allow}
  percona-mongodb/fewer-backups:
    - name: fewer
      given: {spec.backup: $dailyBackups}
      edit: {"spec.backup.tasks[0].retention": {type: count, count: 2, deleteFromStorage: true}}
      expect: warn
      dataLoss: true
    - name: all are kept
      given: {spec.backup: $dailyBackups}
      edit: {"spec.backup.tasks[0].keep": 0}
      expect: allow
    - name: the files stay
      given:
        spec.backup: $dailyBackups
        "spec.backup.tasks[0].retention": {type: count, count: 7, deleteFromStorage: false}
      edit: {"spec.backup.tasks[0].retention.count": 2}
      expect: allow
  percona-mongodb/backup-delete:
    - name: a backup
      given: $backup
      delete: {propagationPolicy: Orphan}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: $backup
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - name: a cluster with its oplog
      given: {metadata.finalizers: [percona.com/delete-pitr-chunks]}
      delete: {}
      expect: deny
    - name: without a finalizer
      given: {kind: PerconaServerMongoDBBackup, spec: {clusterName: docs, storageName: s3}}
      delete: {}
      expect: allow
    - name: by its task
      as: "system:serviceaccount:psmdb:percona-server-mongodb-operator"
      given: $backup
      delete: {}
      expect: allow
    - {name: an increment, given: [$backup, {spec.type: incremental}], delete: {}, expect: allow}
    - {name: the base of increments, given: [$backup, {spec.type: incremental-base}], delete: {}, expect: deny}
    - {name: a backup that has failed, given: [$backup, {status.state: error}], delete: {}, expect: allow}
    - name: a failing cluster with its oplog
      given: {metadata.finalizers: [percona.com/delete-pitr-chunks], status.state: error}
      delete: {}
      expect: deny
