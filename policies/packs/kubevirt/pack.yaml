apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: kubevirt
  title: KubeVirt and CDI
  since: "0.3"
  description: >-
    Read from kubevirt/kubevirt at d923fdb, before 1.9. The pack cannot see the deletionPolicy of a snapshot's VolumeSnapshotContents.
match:
  - {group: kubevirt.io, kind: VirtualMachine, resource: virtualmachines}
  - {group: cdi.kubevirt.io, kind: DataVolume, resource: datavolumes}
  - {group: snapshot.kubevirt.io, kind: VirtualMachineSnapshot, resource: virtualmachinesnapshots}

policies:
  - id: kubevirt/delete
    rule: delete-guard
    kinds: [VirtualMachine, DataVolume]
    unlessRetained: true
    when: {anyOf: [{some: "spec.dataVolumeTemplates[*]"}, {path: status.phase, equals: Succeeded}]}
    sparesOperators: true
    category: data-loss
    action: warn
    harm: A VirtualMachine owns the DataVolumes of its templates, and a DataVolume owns its PVC, so the disks are deleted with it.
    remedy: To keep the disks, delete it with --cascade=orphan.
    source: "kubevirt/user-guide: docs/storage/disks_and_volumes.md, dataVolume"

  - id: kubevirt/snapshot-deleted
    rule: delete-guard
    kinds: VirtualMachineSnapshot
    evenIfOrphaning: true
    when: {path: status.readyToUse, equals: true}
    unless: {path: spec.deletionPolicy, equals: Retain}
    sparesOperators: true
    category: data-loss
    action: warn
    harm: KubeVirt deletes the VolumeSnapshots of its disks, so the machine can no longer be restored from it.
    remedy: Keep it until a newer snapshot is ready.
    source: "kubevirt/kubevirt: pkg/storage/snapshot/snapshot.go, shouldDeleteContent"
