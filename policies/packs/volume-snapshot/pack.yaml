apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: volume-snapshot
  title: CSI volume snapshots
  since: "0.3"
  description: Read from kubernetes-csi/external-snapshotter at afb2f0d, after 8.6.0.
match:
  - {group: snapshot.storage.k8s.io, kind: VolumeSnapshot, resource: volumesnapshots}
  - {group: snapshot.storage.k8s.io, kind: VolumeSnapshotContent, resource: volumesnapshotcontents, namespaced: false}
source: ["kubernetes-csi/external-snapshotter: pkg/sidecar-controller, shouldDelete; client/apis/volumesnapshot/v1, deletionPolicy"]
lookups:
  content: {group: snapshot.storage.k8s.io, version: v1, kind: VolumeSnapshotContent, resource: volumesnapshotcontents,
            namespaced: false, name: "{.status.boundVolumeSnapshotContentName}"}

policies:
  - id: volume-snapshot/delete
    rule: delete-guard
    kinds: VolumeSnapshot
    evenIfOrphaning: true
    when: [{path: status.readyToUse, equals: true}, {lookup: content, path: spec.deletionPolicy, equals: Delete}]
    sparesOperators: true
    irreversible: true
    harm: The CSI driver erases the snapshot in the storage system.
    remedy: To keep it, first set spec.deletionPolicy to Retain on the VolumeSnapshotContent {.status.boundVolumeSnapshotContentName}.

  - id: volume-snapshot/content-deleted
    rule: delete-guard
    kinds: VolumeSnapshotContent
    evenIfOrphaning: true
    when: [{path: spec.deletionPolicy, equals: Delete}, {path: status.snapshotHandle, present: true}]
    # The snapshot controller sets this before its own delete. On a managed control plane, it may not be a service account.
    unless: {path: 'metadata.annotations["snapshot.storage.kubernetes.io/volumesnapshot-being-deleted"]', present: true}
    warnWhen: {path: spec.volumeSnapshotRef.uid, matches: .+}
    irreversible: true
    harm: The CSI driver erases the snapshot in the storage system, as soon as no VolumeSnapshot is bound to it.
    remedy: To keep it, first set spec.deletionPolicy to Retain.
