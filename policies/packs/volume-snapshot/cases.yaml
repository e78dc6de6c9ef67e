apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  content:
    apiVersion: snapshot.storage.k8s.io/v1
    kind: VolumeSnapshotContent
    metadata: {name: content-1}
    spec:
      deletionPolicy: Delete
      driver: csi.example.com
      source: {snapshotHandle: snap-1}
      volumeSnapshotRef: {name: nightly, namespace: shop}
    status: {snapshotHandle: snap-1}
  released: {metadata.annotations: {snapshot.storage.kubernetes.io/volumesnapshot-being-deleted: "yes"}}
object:
  apiVersion: snapshot.storage.k8s.io/v1
  kind: VolumeSnapshot
  metadata: {name: nightly, namespace: shop}
  spec: {source: {persistentVolumeClaimName: data}}
  status: {readyToUse: true, boundVolumeSnapshotContentName: content-1}
cases:
  volume-snapshot/delete:
    - {name: even if orphaning, cluster: $content, delete: $orphan, expect: deny, dataLoss: true, mentions: content-1}
    - {name: by a backup tool, as: "system:serviceaccount:velero:velero", cluster: $content, delete: {}, expect: warn}
    - {name: by an operator, as: "system:serviceaccount:db:db-operator", cluster: $content, delete: {}, expect: allow}
    - {name: retained, cluster: {$content: {spec.deletionPolicy: Retain}}, delete: {}, expect: allow}
    - {name: never ready, given: {status.readyToUse: false}, cluster: $content, delete: {}, expect: allow}
    - {name: its content is gone, delete: {}, expect: allow}
  volume-snapshot/content-deleted:
    - {name: "an imported snapshot, even if orphaning", given: $content, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a bound one, given: [$content, {spec.volumeSnapshotRef.uid: u1}], delete: {}, expect: warn}
    - {name: retained, given: [$content, {spec.deletionPolicy: Retain}], delete: {}, expect: allow}
    - {name: never taken, given: [$content, {status: null}], delete: {}, expect: allow}
    - name: after its VolumeSnapshot
      as: system:snapshot-controller
      given: [$content, $released]
      delete: {}
      expect: allow
