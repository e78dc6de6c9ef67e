apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  firstPool:
    name: a
    servers: 4
    volumesPerServer: 2
    volumeClaimTemplate:
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
  size: "spec.pools[0].volumeClaimTemplate.spec.resources.requests.storage"
  smaller: {$size: 10Gi}
  claims: {data0-blobs-a-0: 10Gi, data1-blobs-a-0: 10Gi}
  class: "spec.pools[0].volumeClaimTemplate.spec.storageClassName"
  larger: {$size: 30Gi}
  fast: {$class: fast}
  pending:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data0-blobs-a-0}
    spec: {accessModes: [ReadWriteOnce], storageClassName: mistyped, resources: {requests: {storage: 20Gi}}}
    status: {phase: Pending}
  old: "minio/minio:RELEASE.2024-10-02T17-50-41Z"
  older: {spec.image: $old}
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: blobs-a}
    spec: {replicas: 4, template: {spec: {containers: [{name: minio, image: $old}]}}}
  servers: "spec.pools[0].servers"
  volumes: "spec.pools[0].volumesPerServer"
  name: "spec.pools[0].volumeClaimTemplate.metadata.name"
  secondPool: {$firstPool: {name: b}}
  twoPools: {spec.pools: [$firstPool, $secondPool]}
  onlySecond: {spec.pools: [$secondPool]}
  append: {"spec.pools[name=b]": $secondPool}
  kes: {spec.kes.kesSecret.name: keys}
  bucket: {spec.buckets: [{name: logs}]}
object:
  apiVersion: minio.min.io/v2
  kind: Tenant
  metadata: {name: blobs, namespace: store}
  spec: {image: minio/minio:RELEASE.2025-03-12T18-04-18Z, pools: [$firstPool]}
cases:
  minio/volume-shrink:
    - {name: smaller, edit: $smaller, expect: warn}
    - {name: a failed growth reverted, claims: $claims, edit: $smaller, expect: allow}
  minio/volume-cannot-expand:
    - {name: a fixed StorageClass, given: {$class: fixed}, edit: $larger, expect: warn}
    - {name: a StorageClass that expands, edit: $larger, expect: allow}
  minio/volume-class:
    - {name: another, claims: $claims, edit: $fast, expect: deny}
    - {name: reverted, given: $fast, claims: $claims, edit: {$class: standard}, expect: allow}
    - {name: that of the PVCs, claims: $claims, edit: {$class: standard}, expect: allow}
    - {name: of PVCs that never bound, cluster: $pending, edit: $fast, expect: warn}
  minio/volume-drift:
    - {name: larger than the PVCs, scan: {}, claims: $claims, expect: warn}
    - {name: in step, scan: $smaller, claims: $claims, expect: allow}
  minio/growth-ignored:
    - {name: an old operator, operatorVersion: 5.0.18, edit: $larger, expect: warn}
    - {name: after the PVCs, operatorVersion: 5.0.18, claims: {data0-blobs-a-0: 30Gi}, edit: $larger, expect: allow}
  minio/version-step:
    - {name: an older release, edit: $older, expect: warn}
    - {name: a newer one, edit: {spec.image: "minio/minio:RELEASE.2025-04-08T15-41-24Z"}, expect: allow}
    - {name: a failed upgrade reverted, cluster: $set, edit: $older, expect: allow}
  minio/volumes-per-server:
    - {name: more, claims: $claims, edit: {$volumes: 4}, expect: deny}
    - {name: reverted, given: {$volumes: 4}, claims: $claims, edit: {$volumes: 2}, expect: allow}
  minio/claim-name:
    - {name: renamed, edit: {$name: disk}, expect: warn}
    - {name: no name written out, given: {$name: null}, edit: {$name: ""}, expect: allow}
  minio/claim-template:
    - {name: access modes, edit: {"spec.pools[0].volumeClaimTemplate.spec.accessModes": [ReadWriteMany]}, expect: warn}
    - {name: raw, edit: {"spec.pools[0].volumeClaimTemplate.spec.volumeMode": Block}, expect: warn}
    - {name: a selector, edit: {"spec.pools[0].volumeClaimTemplate.spec.selector.matchLabels.disk": a}, expect: warn}
    - name: the default written out
      edit: {"spec.pools[0].volumeClaimTemplate.spec.volumeMode": Filesystem}
      expect: allow
    - name: back to the PVCs
      given: {"spec.pools[0].volumeClaimTemplate.spec.accessModes": [ReadWriteMany]}
      cluster: $pending
      edit: {"spec.pools[0].volumeClaimTemplate.spec.accessModes": [ReadWriteOnce]}
      expect: allow
  minio/pool-removed:
    - {name: removed, given: $twoPools, edit: $onlySecond, expect: warn, dataLoss: true}
    - {name: renamed, edit: $onlySecond, expect: warn}
    - {name: one that never had a volume, given: $twoPools, cluster: $pending, edit: $onlySecond, expect: allow}
  minio/pool-order:
    - {name: a new pool in front, edit: {spec.pools: [$secondPool, $firstPool]}, expect: warn}
    - {name: at the end, edit: $twoPools, expect: allow}
  minio/single-drive-pool:
    - {name: expanded, given: {$servers: 1, $volumes: 1}, edit: $append, expect: warn}
    - {name: one server with two drives, given: {$servers: 1}, edit: $append, expect: allow}
    - {name: four servers with one drive, given: {$volumes: 1}, edit: $append, expect: allow}
    - name: added to a large pool
      edit: {"spec.pools[name=b]": {$secondPool: {servers: 1, volumesPerServer: 1}}}
      expect: warn
    - {name: alone, create: {$servers: 1, $volumes: 1}, expect: allow}
  minio/sub-path:
    - {name: set, edit: {spec.subPath: /data}, expect: warn, mentions: / -> /data}
    - {name: the default written out, edit: {spec.subPath: ""}, expect: allow}
    - {name: respelled, given: {spec.subPath: data}, edit: {spec.subPath: /data}, expect: allow}
  minio/kes-removed:
    - {name: removed, given: $kes, edit: {spec.kes: null}, expect: warn}
    - {name: added, edit: $kes, expect: allow}
  minio/bucket-settings:
    - name: locked later
      given: $bucket
      edit: {spec.buckets: [{name: logs, objectLock: true, region: eu}]}
      expect: warn
      mentions: [objectLock, region]
    - name: the default written out
      given: $bucket
      edit: {spec.buckets: [{name: logs, objectLock: false}, {name: new, objectLock: true}]}
      expect: allow
