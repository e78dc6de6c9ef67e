apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  key: "spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key"
  listener: {spec.csi.driver: listeners.stackable.tech, $key: listeners.stackable.tech/hostname}
  node: {apiVersion: v1, kind: Node, metadata: {name: worker-1}}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec:
    claimRef: {namespace: shop, name: data-db-0}
    nodeAffinity:
      required:
        nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]
cases:
  volume/stranded:
    - {name: the node is gone, scan: {}, expect: deny, mentions: shop/data-db-0 to node worker-1}
    - {name: released, scan: {status.phase: Released}, expect: allow}
    - {name: tied to a zone, scan: {$key: topology.kubernetes.io/zone}, expect: allow}
    - name: a node of another name has the label
      scan: {}
      cluster:
        apiVersion: v1
        kind: Node
        metadata: {name: worker-1.internal, labels: {kubernetes.io/hostname: worker-1}}
      expect: pass
    - {name: nodes cannot be read, scan: {}, unavailable: Node, expect: pass}
  volume/fixed-source:
    - {name: another nfs.server, given: {spec.nfs.server: a}, edit: {spec.nfs.server: b}, expect: deny}
    - {name: another nfs.path, given: {spec.nfs.path: a}, edit: {spec.nfs.path: b}, expect: deny}
    - {name: another hostPath.path, given: {spec.hostPath.path: a}, edit: {spec.hostPath.path: b}, expect: deny}
    - {name: another local.path, given: {spec.local.path: a}, edit: {spec.local.path: b}, expect: deny}
    - {name: another csi.driver, given: {spec.csi.driver: a}, edit: {spec.csi.driver: b}, expect: deny}
    - {name: another csi.volumeHandle, given: {spec.csi.volumeHandle: a}, edit: {spec.csi.volumeHandle: b}, expect: deny}
    - {name: another csi.volumeAttributes.share, given: {spec.csi.volumeAttributes.share: a}, edit: {spec.csi.volumeAttributes.share: b}, expect: deny}
    - {name: other mount options, given: {spec.nfs.server: a}, edit: {spec.mountOptions: [hard]}, expect: allow}
  volume/stranded-listener:
    - {name: the node is gone, scan: $listener, expect: deny, mentions: 1 problem}
    - {name: the node is there, scan: $listener, cluster: $node, expect: pass}
    - name: the claim is named
      scan: $listener
      expect: deny
      mentions: "`kubectl -n shop delete pvc data-db-0 --wait=false`"
    - {name: a volume with data, scan: {}, expect: pass}
    - {name: released, scan: [$listener, {status.phase: Released}], expect: allow}
  volume/pinned:
    - {name: the node is there, scan: $listener, cluster: $node, expect: warn}
    - {name: released, scan: [$listener, {status.phase: Released}], cluster: $node, expect: allow}
    - {name: unclaimed, scan: {spec.claimRef: null}, cluster: $node, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  policy: spec.persistentVolumeReclaimPolicy
  local:
    spec.nodeAffinity.required.nodeSelectorTerms:
      - {matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}
  released: {$policy: Retain, status: {phase: Released, lastPhaseTransitionTime: "2029-12-30T00:00:00Z"}}
  trashed:
    - $released
    - metadata.annotations:
        stateguard.dev/trash-notes: >-
          {"version": 1, "deleted": "2029-12-30T00:00:00Z", "keepForSeconds": 259200, "policy": "Delete", "user": "ann",
          "claim": {"metadata": {"namespace": "shop", "name": "data-db-0", "uid": "claim-1"}, "spec": {}}}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec:
    capacity: {storage: 10Gi}
    persistentVolumeReclaimPolicy: Delete
    claimRef: {namespace: shop, name: data-db-0, uid: claim-1}
  status: {phase: Bound}
cases:
  volume/delete-bound:
    - name: in use
      delete: {}
      claims: {data-db-0: 10Gi}
      expect: deny
      dataLoss: true
      mentions: 10Gi for PVC shop/data-db-0
    - {name: retained first, given: {$policy: Retain}, delete: {}, claims: {data-db-0: 10Gi}, expect: pass}
    - {name: its claim was deleted first, delete: {}, claims: {data-db-01: 10Gi}, expect: allow}
    - name: the namespace of its claim only warns
      delete: {}
      claims: {data-db-0: 10Gi}
      cluster: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {stateguard.dev/mode: warn}}}
      expect: warn
    - {name: its node is gone, given: $local, delete: {}, claims: {data-db-0: 10Gi}, expect: allow}
    - name: its node is there
      given: $local
      delete: {}
      claims: {data-db-0: 10Gi}
      cluster: {apiVersion: v1, kind: Node, metadata: {name: worker-1}}
      expect: deny
    - name: its PVC is disposable
      delete: {}
      claims: {data-db-0: {size: 10Gi, labels: {stateguard.dev/disposable: "true"}}}
      expect: allow
    - {name: its claim cannot be read, delete: {}, unavailable: PersistentVolumeClaim, expect: warn}
  volume/delete-retained:
    - name: bound and retained
      given: {$policy: Retain}
      delete: {}
      claims: {data-db-0: 10Gi}
      expect: warn
      mentions: shop/data-db-0
    - {name: never bound, given: {$policy: Retain, spec.claimRef: null, status.phase: Available}, delete: {}, expect: allow}
    - {name: its PVC was deleted first, given: {$policy: Retain}, delete: {}, claims: {other: 1Gi}, expect: allow}
  volume/delete-trashed:
    - name: in the trash
      given: $trashed
      delete: {}
      expect: warn
      dataLoss: false
      dataLoss: false
      mentions: [10Gi for PVC shop/data-db-0, "`stateguard trash purge --volume pv-1`"]
    - {name: retained by its user, given: $released, delete: {}, expect: allow}
  volume/erase-released:
    - name: set to Delete
      given: $released
      edit: {$policy: Delete}
      expect: warn
      dataLoss: true
      mentions: [Retain -> Delete, 10Gi for PVC shop/data-db-0]
    - {name: still bound, given: {$policy: Retain}, edit: {$policy: Delete}, claims: {data-db-0: 10Gi}, expect: allow}
    - name: freed for a new claim in the same edit
      given: $released
      edit: {$policy: Delete, spec.claimRef.uid: null}
      expect: allow
    - name: from a protected namespace
      given: $released
      edit: {$policy: Delete}
      cluster: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {stateguard.dev/protect: "true"}}}
      expect: deny
      mentions: Namespace shop
  volume/released:
    - name: its claim is gone
      scan: $released
      expect: warn
      dataLoss: false
      mentions: ["10Gi, released for 2 days", "`stateguard trash restore -n shop data-db-0 --volume pv-1`"]
    - name: a new PVC has that name
      scan: $released
      claims: {data-db-0: 10Gi}
      expect: warn
      mentions: "--volume pv-1 --replace`"
    - {name: the trash holds it, scan: $trashed, expect: allow}
    - {name: bound, scan: {$policy: Retain}, expect: allow}
