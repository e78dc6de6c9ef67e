apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: pvc, title: PersistentVolumeClaims, description: "The edits of a PVC that Kubernetes refuses, resizes that did not work, and deletes."}
match: {versions: v1, kind: PersistentVolumeClaim, resource: persistentvolumeclaims}
source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#expanding-persistent-volumes-claims
sources: {claims: "https://kubernetes.io/docs/concepts/storage/persistent-volumes/#persistentvolumeclaims"}
effective: {path: spec.volumeMode, default: Filesystem}
conditions: {unbound: {path: status.phase, present: true, noneOf: Bound}}

category: stuck
policies:
  - id: pvc/shrink
    rule: claim-resize
    judges: lowering
    unless: unbound
    refusedByKubernetes: true
    harm: PVs cannot shrink, so Kubernetes refuses this.
    remedy: Keep {old}, or copy the data to a smaller PV with `stateguard migrate pvc/{name} --size {new}`. A request that failed can go down to just above the capacity.

  - id: pvc/cannot-expand
    rule: claim-resize
    judges: raising
    unless: unbound
    refusedByKubernetes: true
    harm: Kubernetes refuses to grow this PVC.
    remedy: "Set allowVolumeExpansion: true on the StorageClass if its driver can expand, or copy the data to a larger PV with `stateguard migrate pvc/{name} --size {new}`."

  - id: pvc/unbound-resize
    rule: frozen
    path: spec.resources.requests.storage
    as: quantity
    when: unbound
    refusedByKubernetes: true
    harm: Kubernetes resizes only a PVC that is bound.
    remedy: Wait until it is bound. If it has never had a PV, delete it and create it at the new size.

  - id: pvc/unreadable-size
    rule: allowed-values
    path: spec.resources.requests.storage
    as: quantity
    readable: true
    since: "0.3"
    harm: This is not a quantity, so Kubernetes refuses the PVC.
    remedy: Write it like 25Gi.
    source: https://kubernetes.io/docs/reference/kubernetes-api/common-definitions/quantity/

  - id: pvc/storage-class
    rule: frozen
    path: spec.storageClassName
    when: {path: spec.storageClassName, in: old, present: true}
    refusedByKubernetes: true
    harm: A PV cannot move to another StorageClass, so Kubernetes refuses this.
    remedy: Keep {old}, or copy the data with `stateguard migrate pvc/{name} --storage-class {new}`, and apply again.
    source: claims

  - id: pvc/annotated-class
    rule: frozen
    path: spec.storageClassName
    when:
      - {path: spec.storageClassName, in: old, present: false}
      - {path: 'metadata.annotations["volume.beta.kubernetes.io/storage-class"]', in: old, present: true, noneOf: {path: spec.storageClassName, in: new}}
    refusedByKubernetes: true
    harm: The PVC already has another StorageClass, through the annotation volume.beta.kubernetes.io/storage-class.
    remedy: Write the StorageClass that the annotation names.
    source: claims

  - id: pvc/volume-name
    rule: frozen
    path: spec.volumeName
    when: {path: spec.volumeName, in: old, present: true, noneOf: ""}
    refusedByKubernetes: true
    harm: A PVC stays with its PV, so Kubernetes refuses this.
    remedy: Keep {old}. `kubectl replace` drops the field when the manifest lacks it; use `kubectl apply`.
    source: claims

  - id: pvc/fixed-field
    rule: frozen
    path: [spec.accessModes, spec.volumeMode, spec.resources.limits, spec.selector]
    as: quantity
    refusedByKubernetes: true
    harm: Kubernetes refuses any change to this field of a PVC.
    remedy: Keep {old}, or create another PVC and copy the data.
    source: claims

  - id: pvc/data-source
    rule: claim-source
    refusedByKubernetes: true
    since: "0.2"
    harm: A source fills a PVC only when that is made, so Kubernetes refuses this.
    remedy: Keep the source as it was ({old}). To restore from another one, create a PVC of another name.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#volume-populators-and-data-sources

  - id: pvc/class-annotation
    rule: frozen
    path: metadata.annotations["volume.beta.kubernetes.io/storage-class"]
    as: zero-is-absent
    # Kubernetes lets the class move from the annotation to the field.
    unless:
      allOf:
        - {path: spec.storageClassName, in: old, present: false}
        - {path: 'metadata.annotations["volume.beta.kubernetes.io/storage-class"]', present: false}
        - {path: spec.storageClassName, present: true}
    refusedByKubernetes: true
    since: "0.2"
    harm: This annotation names the PVC's StorageClass, so Kubernetes refuses any change to it.
    remedy: Keep it as it was, or create a PVC on the new StorageClass and copy the data.
    source: claims

  - id: pvc/stuck-resize
    rule: stuck-resize
    afterMinutes: 10
    harm: The resize has failed or is not moving, so the PV lacks the room that was asked for.
    remedy: >-
      Read the events in `kubectl describe pvc {name}`. FileSystemResizePending needs a pod to mount the PVC
      afresh. From Kubernetes 1.32 a request that cannot be met can go down to just above the capacity.

  - id: pvc/small-filesystem
    rule: small-filesystem
    belowPercent: 90
    category: outage
    harm: The PVC reports a size that its filesystem never reached.
    remedy: Restart the pod so that the filesystem grows at mount. If it does not, grow it by hand, or copy the data to a new PVC.
    source: ["https://github.com/opensearch-project/opensearch-k8s-operator/issues/723", "https://github.com/kubernetes/kubernetes/issues/84030"]

  - id: pvc/delete
    rule: claim-delete
    of: any-other
    since: "0.2"
    action: warn
    category: data-loss
    harm: The PVC goes once no pod mounts it.
    remedy: Make sure of a backup. The label stateguard.dev/protect=true on a PVC stops such a delete.
    source: [https://github.com/traefik/traefik-helm-chart/issues/266, https://github.com/openabdev/openab/issues/247]

  - id: pvc/delete-only-copy
    rule: claim-delete
    of: the-only-replica
    since: "0.2"
    category: data-loss
    harm: No other replica is ready. The PVC goes at the pod's next restart, and the database then starts empty.
    remedy: Keep it. If the data is to go, first scale the StatefulSet to 0.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#storage-object-in-use-protection

  - id: pvc/beside-released-volume
    rule: starts-empty
    beside: released-volume
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: A new PVC gets a new PV, and not the one that an earlier PVC of that name left.
    remedy: To go on with that data, restore the old PV in its place.
    source: https://github.com/mattermost/mattermost-helm/issues/260

  - id: pvc/beside-left-claims
    rule: starts-empty
    beside: left-claims
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: An older PVC has the labels of the same release, and may hold its data.
    remedy: To go on with that data, mount {new} instead, which most charts call existingClaim.
    source: https://github.com/openabdev/openab/issues/247

  - id: pvc/unused
    rule: unused-claim
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: No workload, pod or resource uses this PVC. It may hold data that was left behind, and it is paid for.
    remedy: Mount it again if the data is missed. Else back it up and delete it.
    source: https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#stable-storage
