apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  kept: {size: 1Ti, class: keep}
  claims: {data-db-0: 10Gi, uploads: 50Gi, archive: $kept}
  snapshot:
    apiVersion: snapshot.storage.k8s.io/v1
    kind: VolumeSnapshot
    metadata: {name: nightly, namespace: shop}
    status: {boundVolumeSnapshotContentName: content-1}
  content:
    apiVersion: snapshot.storage.k8s.io/v1
    kind: VolumeSnapshotContent
    metadata: {name: content-1}
    spec: {deletionPolicy: Delete}
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: shop}
cluster:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, namespace: shop-staging}
    spec: {resources: {requests: {storage: 1Gi}}}
cases:
  namespace/delete:
    - name: with volumes
      delete: {}
      claims: $claims
      expect: warn
      dataLoss: true
      mentions: [deleted with 2 PVs, data-db-0 (10Gi), uploads (50Gi)]
    - name: in strict mode
      given: {metadata.labels: {stateguard.dev/mode: strict}}
      delete: {}
      claims: $claims
      expect: deny
    - {name: orphaning saves nothing, delete: {propagationPolicy: Orphan}, claims: $claims, expect: warn}
    - name: nothing but a retained volume and a listener
      delete: {}
      claims: {archive: $kept, listener-db-0: {size: "1", class: listeners.stackable.tech}}
      expect: allow
    - name: with a snapshot
      delete: {}
      cluster: [$snapshot, $content]
      expect: deny
      dataLoss: true
      mentions: [deleted with 1 snapshot, nightly]
    - name: a backup tool deletes it
      as: "system:serviceaccount:velero:velero"
      delete: {}
      cluster: [$snapshot, $content]
      expect: warn
    - name: a snapshot as of 0.2
      delete: {}
      cluster: [$snapshot, $content]
      settings: {policiesAsOf: "0.2"}
      expect: warn
    - name: which strict mode denied then too
      delete: {}
      cluster: [$snapshot, $content]
      settings: {policiesAsOf: "0.2"}
      mode: strict
      expect: deny
    - name: disposable
      given: {metadata.labels: {stateguard.dev/disposable: "true"}}
      delete: {}
      claims: $claims
      cluster: [$snapshot, $content]
      expect: allow
    - name: the snapshot is retained
      delete: {}
      cluster: [$snapshot, {$content: {spec: {deletionPolicy: Retain}}}]
      expect: allow
    - name: claims cannot be read
      delete: {}
      claims: $claims
      mode: strict
      unavailable: PersistentVolumeClaim
      expect: pass
