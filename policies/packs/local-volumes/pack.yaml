apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: local-volumes
  title: OpenEBS LocalPV and TopoLVM
  since: "0.3"
  description: Read from openebs/zfs-localpv at d52f9a9, openebs/lvm-localpv at f3276f4 and topolvm/topolvm at 83e3dce.
match:
  - {group: zfs.openebs.io, kind: ZFSVolume, resource: zfsvolumes}
  - {group: local.openebs.io, kind: LVMVolume, resource: lvmvolumes}
  - {group: topolvm.io, kind: LogicalVolume, resource: logicalvolumes, namespaced: false}
source: ["openebs/zfs-localpv: pkg/mgmt, syncZV; docs/import-existing-volume.md", "openebs/lvm-localpv: pkg/mgmt, syncVol",
         "topolvm/topolvm: internal/controller/logicalvolume_controller.go; docs/logical-volume-crd.md"]
lookups: {pv: {kind: PersistentVolume, version: v1, resource: persistentvolumes, namespaced: false, name: "{name}"}}

policies:
  - id: local-volumes/delete
    rule: delete-guard
    evenIfOrphaning: true
    when: [{some: "metadata.finalizers[*]"}, {lookup: pv, present: true}]  # Without its finalizer, the driver leaves the volume alone.
    warnWhen: [{lookup: pv, path: status.phase, noneOf: [Bound]}, {path: kind, equals: LVMVolume}]  # Only source shows it for LVMVolume.
    sparesOperators: true
    irreversible: true
    harm: The driver destroys the volume on its node, whatever the reclaim policy of the PV {name}.
    remedy: If the data is to go, delete the PVC instead.
