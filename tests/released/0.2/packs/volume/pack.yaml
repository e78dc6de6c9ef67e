apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: volume
  title: PersistentVolumes
  description: Each is judged in the mode of its claim's namespace. Replacing a node edits no workload, so only `scan` sees pinned ones.
match: {versions: v1, kind: PersistentVolume, resource: persistentvolumes, namespaced: false}
source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#node-affinity
conditions:
  listener: {path: spec.csi.driver, equals: listeners.stackable.tech}
  unused: {path: status.phase, oneOf: [Released, Failed]}

policies:
  - id: volume/stranded
    rule: pinned-volume
    node: gone
    unless: [listener, unused]
    harm: The claim stays Bound and its pod stays Pending.
    remedy: Bring the node back. If it is lost for good, restore the data from a replica or a backup to a new claim, since that starts empty.

  - id: volume/stranded-listener
    rule: pinned-volume
    node: gone
    when: listener
    unless: unused
    harm: The claim of this Stackable listener stays Bound and its pod stays Pending.
    remedy: >-
      Run `kubectl -n {.spec.claimRef.namespace} delete pvc {.spec.claimRef.name} --wait=false`, and delete the pod.
      The volume holds no data, but the address changes.
    source: "stackabletech/listener-operator: csi_server/controller.rs, create_volume"

  - id: volume/pinned
    rule: pinned-volume
    node: present
    unless: unused
    action: warn
    harm: Replacing that node will leave the pod Pending.
    remedy: Plan for the claim before the node goes, or move to a class that does not tie volumes to a node.

  - id: volume/delete-bound
    rule: volume-change
    finds: bound-delete
    operations: DELETE
    since: "0.2"
    dataLoss: true
    harm: The delete cannot be taken back. The volume goes as soon as its claim does, and -n does not limit it to a namespace.
    remedy: Keep it. If the data is to go, delete the claim, and the volume follows.
    source: https://github.com/indeedeng/rabbitmq-operator/issues/68

  - id: volume/delete-trashed
    rule: volume-change
    finds: trashed-delete
    operations: DELETE
    since: "0.2"
    action: warn
    harm: The trash can no longer restore or erase it, and its disk stays behind with no object that points to it.
    remedy: Remove the disk at its provider. Another time, set the volume's policy to Delete, which erases it.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming

  - id: volume/erase-released
    rule: volume-change
    finds: erasure
    operations: UPDATE
    since: "0.2"
    action: warn
    dataLoss: true
    harm: A released volume with this policy is erased at once.
    remedy: Keep Retain until nobody needs the data.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming

  - id: volume/released
    rule: volume-change
    finds: released
    operations: SCAN
    since: "0.2"
    action: warn
    harm: Its claim is gone, and no new one binds it by itself.
    remedy: Restore the claim, or erase the volume once nobody needs it.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming
