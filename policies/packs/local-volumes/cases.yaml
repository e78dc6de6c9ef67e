apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  pv: {apiVersion: v1, kind: PersistentVolume, metadata: {name: pvc-1}, status: {phase: Bound}}
  topolvm:
    apiVersion: topolvm.io/v1
    kind: LogicalVolume
    metadata: {name: pvc-1, finalizers: [topolvm.io/logicalvolume]}
object:
  apiVersion: zfs.openebs.io/v1
  kind: ZFSVolume
  metadata: {name: pvc-1, namespace: openebs, finalizers: [zfs.openebs.io/finalizer]}
  status: {state: Ready}
cases:
  local-volumes/delete:
    - {name: "a bound ZFS volume, even if orphaning", cluster: $pv, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a bound TopoLVM volume, given: $topolvm, cluster: $pv, delete: {}, expect: deny}
    - name: a bound LVM volume
      given: {apiVersion: local.openebs.io/v1alpha1, kind: LVMVolume}
      cluster: $pv
      delete: {}
      expect: warn
    - {name: its PV is released, cluster: {$pv: {status.phase: Released}}, delete: {}, expect: warn}
    - {name: its PV is gone, delete: {}, expect: allow}
    - {name: not managed by the driver, given: {metadata.finalizers: null}, cluster: $pv, delete: {}, expect: allow}
    - name: by the driver
      as: "system:serviceaccount:openebs:openebs-zfs-controller-sa"
      cluster: $pv
      delete: {}
      expect: allow
