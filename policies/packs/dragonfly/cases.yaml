apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.snapshot.persistentVolumeClaimSpec.resources.requests.storage
object:
  apiVersion: dragonflydb.io/v1alpha1
  kind: Dragonfly
  metadata: {name: cache}
  spec:
    replicas: 2
    snapshot:
      cron: "0 * * * *"
      persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
cases:
  dragonfly/storage-growth:
    - {name: raised, edit: {$size: 16Gi}, expect: deny}
    - {name: after the PVCs, claims: {df-cache-0: 16Gi, df-cache-1: 16Gi}, edit: {$size: 16Gi}, expect: allow}
    - name: the tiering volume
      given:
        spec.tiering.persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
      edit: {spec.tiering.persistentVolumeClaimSpec.resources.requests.storage: 16Gi}
      expect: deny
    - {name: another schedule, edit: {spec.snapshot.cron: "*/15 * * * *"}, expect: allow}
  dragonfly/storage-shrink:
    - {name: lowered, edit: {$size: 4Gi}, expect: deny}
    - {name: an ignored growth reverted, claims: {df-cache-0: 4Gi}, edit: {$size: 4Gi}, expect: allow}
  dragonfly/storage-class:
    - {name: another StorageClass, edit: {spec.snapshot.persistentVolumeClaimSpec.storageClassName: fast}, expect: deny}
    - name: the StorageClass in use
      claims: {df-cache-0: 8Gi}
      edit: {spec.snapshot.persistentVolumeClaimSpec.storageClassName: standard}
      expect: allow
  dragonfly/storage-added:
    - name: tiering put back
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: cache}
        spec: {volumeClaimTemplates: [{metadata: {name: tiering}}]}
      edit:
        spec.tiering.persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
      expect: allow
    - name: snapshots
      given: {spec.snapshot: null}
      edit:
        spec.snapshot.persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
      expect: deny
    - name: tiering
      edit:
        spec.tiering.persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
      expect: deny
    - name: put back
      given: {spec.snapshot: null}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: cache}
        spec: {volumeClaimTemplates: [{metadata: {name: df}}]}
      edit:
        spec.snapshot.persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
      expect: allow
  dragonfly/storage-drift:
    - {name: an ignored growth, scan: {}, claims: {df-cache-0: 4Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {df-cache-0: 8Gi}, expect: allow}
  dragonfly/claim-field:
    - name: a selector
      edit: {spec.snapshot.persistentVolumeClaimSpec.selector.matchLabels: {disk: ssd}}
      expect: warn
    - {name: access modes, edit: {spec.snapshot.persistentVolumeClaimSpec.accessModes: [ReadWriteMany]}, expect: warn}
    - name: reverted
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: cache}
        spec: {volumeClaimTemplates: [{metadata: {name: df}, spec: {accessModes: [ReadWriteMany]}}]}
      edit: {spec.snapshot.persistentVolumeClaimSpec.accessModes: [ReadWriteMany]}
      expect: allow
  dragonfly/snapshots-dropped:
    - {name: removed, edit: {spec.snapshot: null}, expect: warn}
    - name: removed from a StatefulSet that has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: cache}
        spec: {volumeClaimTemplates: [{metadata: {name: df}}]}
      edit: {spec.snapshot: null}
      expect: warn
    - name: a failed addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: cache}}
      edit: {spec.snapshot: null}
      expect: allow
  dragonfly/snapshots-moved:
    - name: another bucket
      given: {spec.replicas: 1, spec.snapshot: {dir: "s3://a"}}
      edit: {spec.snapshot.dir: "s3://b"}
      expect: warn
    - name: with a replica
      given: {spec.snapshot: {dir: "s3://a"}}
      edit: {spec.snapshot.dir: "s3://b"}
      expect: allow
    - {name: the volume moves along, given: {spec.replicas: 1}, edit: {spec.snapshot.dir: /snapshots}, expect: allow}
    - name: the first snapshots
      given: {spec.replicas: 1, spec.snapshot: null}
      edit: {spec.snapshot.dir: "s3://a"}
      expect: allow
    - name: another PVC
      given: {spec.replicas: 1, spec.snapshot: {existingPersistentVolumeClaimName: a}}
      edit: {spec.snapshot.existingPersistentVolumeClaimName: b}
      expect: warn
  dragonfly/stopped-without-snapshots:
    - name: the count left out
      given: {spec.snapshot: null}
      edit: {spec.replicas: null}
      expect: warn
      dataLoss: true
    - {name: to one, given: {spec.snapshot: null}, edit: {spec.replicas: 1}, expect: allow}
    - {name: with a volume, edit: {spec.replicas: 0}, expect: allow}
    - {name: with a bucket, given: {spec.snapshot: {dir: "s3://a"}}, edit: {spec.replicas: 0}, expect: allow}
    - name: with an existing PVC
      given: {spec.snapshot: {existingPersistentVolumeClaimName: snapshots}}
      edit: {spec.replicas: 0}
      expect: allow
  dragonfly/replicaof:
    - {name: added, edit: {spec.args: ["--replicaof=old:6379"]}, expect: warn}
    - {name: another argument, edit: {spec.args: [--dbfilename=dump]}, expect: allow}
    - name: another beside it
      given: {spec.args: ["--replicaof=old:6379"]}
      edit: {spec.args: ["--replicaof=old:6379", --dbfilename=dump]}
      expect: allow
