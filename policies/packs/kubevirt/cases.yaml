apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  dataVolume:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: DataVolume
    metadata:
      name: erp-root
      namespace: vms
      uid: dv1
      ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachine, name: erp, uid: vm1}]
    spec: {source: {blank: {}}}
    status: {phase: Succeeded}
  pvc:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: erp-root
      namespace: vms
      ownerReferences: [{apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, name: erp-root, uid: dv1}]
    spec: {storageClassName: standard, volumeName: pv-1, resources: {requests: {storage: 10Gi}}}
    status: {phase: Bound}
  pv:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv-1}
    spec: {persistentVolumeReclaimPolicy: Delete, claimRef: {name: erp-root, namespace: vms}}
    status: {phase: Bound}
  snapshot: {apiVersion: snapshot.kubevirt.io/v1beta1, kind: VirtualMachineSnapshot, spec: {}, status.readyToUse: true}
object:
  apiVersion: kubevirt.io/v1
  kind: VirtualMachine
  metadata: {name: erp, namespace: vms, uid: vm1}
  spec: {dataVolumeTemplates: [{metadata: {name: erp-root}}]}
cases:
  kubevirt/delete:
    - {name: a machine with its disk, cluster: [$dataVolume, $pvc, $pv], delete: {}, expect: warn, mentions: erp-root}
    - {name: a DataVolume, given: $dataVolume, cluster: [$pvc, $pv], delete: {}, expect: warn}
    - name: its PV is retained
      cluster: [$dataVolume, $pvc, {$pv: {spec.persistentVolumeReclaimPolicy: Retain}}]
      delete: {}
      expect: allow
    - {name: orphaning, cluster: [$dataVolume, $pvc, $pv], delete: $orphan, expect: allow}
    - {name: a machine without templates, given: {spec.dataVolumeTemplates: null}, delete: {}, expect: allow}
    - {name: a failed import, given: [$dataVolume, {status.phase: Failed}], delete: {}, expect: allow}
    - {name: by a controller, as: "system:serviceaccount:kubevirt:kubevirt-controller", delete: {}, expect: allow}
  kubevirt/snapshot-deleted:
    - {name: even if orphaning, given: $snapshot, delete: $orphan, expect: warn}
    - {name: retained, given: [$snapshot, {spec.deletionPolicy: Retain}], delete: {}, expect: allow}
    - {name: never ready, given: [$snapshot, {status.readyToUse: false}], delete: {}, expect: allow}
    - name: by an operator
      as: "system:serviceaccount:vms:backup-operator"
      given: $snapshot
      delete: {}
      expect: allow
