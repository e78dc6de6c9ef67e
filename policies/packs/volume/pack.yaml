apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: volume
  title: PersistentVolumes
  description: Each is judged in the mode of its PVC's namespace. Replacing a node edits no workload, so only `scan` sees pinned ones.
match: {versions: v1, kind: PersistentVolume, resource: persistentvolumes, namespaced: false}
source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#node-affinity
conditions:
  listener: {path: spec.csi.driver, equals: listeners.stackable.tech}
  unused: {path: status.phase, oneOf: [Released, Failed]}

category: outage
policies:
  - id: volume/stranded
    rule: pinned-volume
    node: gone
    unless: [listener, unused]
    harm: The PVC stays Bound and its pod stays Pending.
    remedy: Bring the node back. If it is lost for good, restore the data from a replica or a backup to a new PVC, since that starts empty.

  - id: volume/stranded-listener
    rule: pinned-volume
    node: gone
    when: listener
    unless: unused
    harm: The PVC of this Stackable listener stays Bound and its pod stays Pending.
    remedy: >-
      Run `kubectl -n {.spec.claimRef.namespace} delete pvc {.spec.claimRef.name} --wait=false`, and delete the pod.
      The PV holds no data, but the address changes.
    source: "stackabletech/listener-operator: csi_server/controller.rs, create_volume"

  - id: volume/pinned
    rule: pinned-volume
    node: present
    unless: unused
    action: warn
    harm: Replacing that node will leave the pod Pending.
    remedy: Plan for the PVC before the node goes, or move to a StorageClass that does not tie PVs to a node.

  - id: volume/fixed-source
    rule: frozen
    path: [spec.nfs.server, spec.nfs.path, spec.hostPath.path, spec.local.path, spec.csi.driver, spec.csi.volumeHandle, spec.csi.volumeAttributes]
    since: "0.3"
    category: stuck
    harm: Kubernetes refuses any change to where a PV's data is.
    remedy: Keep {old}, and create a PV and a PVC of other names for the new place.
    source: "kubernetes/kubernetes: pkg/apis/core/validation/validation.go, ValidatePersistentVolumeUpdate"

  - id: volume/delete-bound
    rule: volume-change
    finds: bound-delete
    operations: DELETE
    since: "0.2"
    category: data-loss
    harm: The delete cannot be taken back. The PV goes as soon as its PVC does, and -n does not limit it to a namespace.
    remedy: Keep it. If the data is to go, delete the PVC, and the PV follows.
    afterwards: The PV stays until its PVC goes. Until then, the data can be copied.
    source: https://github.com/indeedeng/rabbitmq-operator/issues/68

  - id: volume/delete-retained
    rule: volume-change
    finds: retained-delete
    operations: DELETE
    since: "0.3"
    action: warn
    category: stuck
    harm: The delete cannot be taken back. The PV stays Terminating until its PVC goes, and then nothing points to its disk.
    remedy: Keep it until its PVC is gone.
    afterwards: The disk is retained. Save the PV's manifest now with `kubectl get pv {name} -o yaml`.
    source: https://github.com/kubernetes/kubernetes/issues/107214

  - id: volume/delete-trashed
    rule: volume-change
    finds: trashed-delete
    operations: DELETE
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: The trash can no longer restore or erase it, and its disk stays behind with no object that points to it.
    remedy: To erase it with its disk, run `stateguard trash purge --volume {name}` instead.
    afterwards: Remove the disk at its provider. The command stateguard trash purge --volume NAME erases any other kept PV with its disk.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming

  - id: volume/erase-released
    rule: volume-change
    finds: erasure
    operations: UPDATE
    since: "0.2"
    action: warn
    category: data-loss
    harm: A released PV with this policy is erased at once.
    remedy: Keep Retain until nobody needs the data.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming

  - id: volume/released
    rule: volume-change
    finds: released
    operations: SCAN
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: Its PVC is gone, and no new one binds it by itself.
    remedy: Restore the PVC, or erase the PV once nobody needs it.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming
