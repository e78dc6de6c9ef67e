apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  mark: {stateguard.dev/protect: "true"}
  labelled: {metadata.labels: $mark}
  annotated: {metadata.annotations: $mark}
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, labels: $mark}
    spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
  owners: [{apiVersion: db.example.com/v1, kind: Acme, name: orders, controller: true}]
  owned: {metadata.ownerReferences: $owners}
  owner: {apiVersion: db.example.com/v1, kind: Acme, metadata: {name: orders, labels: $mark}}
  namespace: {apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: $mark}}
  bound: {spec.volumeName: pv-1}
  volume: {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-1, labels: $mark}}
  off: {metadata.annotations: {stateguard.dev/protect: "false"}}
  overriders: {overriders: {users: [ann]}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: shop}
  spec: {storageClassName: keep, resources: {requests: {storage: 10Gi}}}
  status: {phase: Bound}
cases:
  protect/delete:
    - name: a label, whatever the reclaim policy or the trash
      given: $labelled
      delete: {}
      settings: {trash: {keepFor: 72h}}
      expect: deny
      dataLoss: true
      mentions: "`kubectl -n shop label persistentvolumeclaim/data-db-0 stateguard.dev/protect-`"
    - name: an annotation
      given: $annotated
      delete: {}
      expect: deny
      mentions: "`kubectl -n shop annotate persistentvolumeclaim/data-db-0 stateguard.dev/protect-`"
    - {name: the mark was taken off, delete: {}, expect: allow}
    - name: a mark on its StatefulSet
      delete: {}
      cluster: $set
      expect: deny
      mentions: "`kubectl -n shop label statefulset/db stateguard.dev/protect-`"
    - name: a mark on a set of a similar name
      given: {metadata.name: data-old-db-0}
      delete: {}
      cluster: $set
      expect: allow
    - {name: StatefulSets cannot be read, delete: {}, cluster: $set, unavailable: StatefulSet, expect: pass}
    - name: a mark on its Deployment
      delete: {}
      cluster:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: wiki, annotations: $mark}
        spec: {template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}}}
      expect: deny
      mentions: "`kubectl -n shop annotate deployment/wiki stateguard.dev/protect-`"
    - name: a mark on its owner
      given: $owned
      delete: {}
      cluster: $owner
      expect: deny
      mentions: "`kubectl -n shop label acme.db.example.com/orders stateguard.dev/protect-`"
    - name: a mark on the owner of its StatefulSet
      delete: {}
      cluster:
        - {$owner: {metadata.labels: null, metadata.annotations: {stateguard.dev/protect: "true"}}}
        - $set:
            metadata.labels: null
            metadata.ownerReferences: [{apiVersion: db.example.com/v1, kind: Acme, name: orders, controller: true}]
      expect: deny
      mentions: "`kubectl -n shop annotate acme.db.example.com/orders stateguard.dev/protect-`"
    - name: a mark on its namespace
      delete: {}
      cluster: $namespace
      expect: deny
      mentions: "`kubectl annotate namespace/shop stateguard.dev/protect-`"
    - {name: an unbound claim there, given: {status.phase: Pending}, delete: {}, cluster: $namespace, expect: allow}
    - {name: an unbound claim with its own label, given: [$labelled, {status.phase: Pending}], delete: {}, expect: deny}
    - name: that is new
      given: [$labelled, {status.phase: Pending}]
      delete: {}
      settings: {policiesAsOf: "0.2"}
      expect: warn
    - {name: a label that denied before, given: $labelled, delete: {}, settings: {policiesAsOf: "0.2"}, expect: deny}
    - name: a label on its PV
      given: $bound
      delete: {}
      cluster: $volume
      expect: deny
      mentions: "`kubectl label persistentvolume/pv-1 stateguard.dev/protect-`"
    - name: that is new too
      given: $bound
      delete: {}
      cluster: $volume
      settings: {policiesAsOf: "0.2"}
      expect: warn
    - name: its owner cannot be read
      given: [$labelled, $owned]
      delete: {}
      unavailable: Acme.db.example.com
      expect: deny
    - name: it wins over disposable
      given: {metadata.labels: {stateguard.dev/disposable: "true"}}
      delete: {}
      cluster: $set
      expect: deny
    - name: by its operator
      as: "system:serviceaccount:ops:acme-operator"
      given: $owned
      delete: {}
      cluster: $owner
      expect: allow
    - name: pruned by Argo CD
      as: "system:serviceaccount:argocd:argocd-application-controller"
      given: $owned
      delete: {}
      cluster: $owner
      expect: deny
    - name: by the namespace controller
      as: "system:serviceaccount:kube-system:namespace-controller"
      given: $labelled
      delete: {}
      expect: allow
  protect/removed:
    - {name: the label taken off, given: $labelled, edit: {metadata.labels: null}, expect: warn, dataLoss: false, dataLoss: false}
    - {name: the annotation set to false, given: $annotated, edit: $off, expect: warn}
    - {name: from label to annotation, given: $labelled, edit: [$annotated, {metadata.labels: null}], expect: allow}
    - name: from annotation to label
      given: $annotated
      edit: [$labelled, {metadata.annotations: null}]
      expect: allow
    - {name: it was never on, given: $off, edit: {metadata.annotations: null}, expect: allow}
    - name: not an overrider
      as: bob
      given: $labelled
      edit: {metadata.labels: null}
      settings: $overriders
      expect: warn
      mentions: bob may not take a protection off
    - name: an overrider
      as: ann
      given: $labelled
      edit: {metadata.labels: null}
      settings: $overriders
      expect: warn
      mentions: 1 problem
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  mark: {stateguard.dev/protect: "true"}
  labelled: {metadata.labels: $mark}
  claims: {data-db-0: {size: 10Gi, labels: $mark}}
  orphan: {propagationPolicy: Orphan}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec: {replicas: 1, volumeClaimTemplates: [{metadata: {name: data}}]}
cases:
  protect/delete:
    - name: a marked workload, though its claims would stay
      given: $labelled
      delete: {}
      expect: deny
      mentions: "`kubectl -n shop label statefulset/db stateguard.dev/protect-`"
    - {name: orphaned, given: $labelled, delete: {propagationPolicy: Orphan}, expect: allow}
    - name: it takes a marked claim along
      given: {spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
      delete: {}
      claims: $claims
      expect: deny
      mentions: deleted with data-db-0 (10Gi)
    - {name: it leaves a marked claim behind, delete: {}, claims: $claims, expect: allow}
  protect/orphaned:
    - name: the label goes with the StatefulSet
      given: $labelled
      delete: $orphan
      claims: {data-db-0: 10Gi, data-other-0: 1Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db, labels: $mark}
        spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
      expect: warn
      dataLoss: false
      mentions: "`kubectl -n shop label --overwrite pvc data-db-0 stateguard.dev/protect=true`"
    - {name: its PVCs have their own, given: $labelled, delete: $orphan, claims: $claims, expect: allow}
    - {name: it was not protected, delete: $orphan, claims: {data-db-0: 10Gi}, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  mark: {stateguard.dev/protect: "true"}
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: shop}
cases:
  protect/delete:
    - name: a marked namespace
      given: {metadata.labels: $mark}
      delete: {}
      claims: {uploads: 50Gi}
      expect: deny
      mentions: [deleted with uploads (50Gi), "`kubectl label namespace/shop stateguard.dev/protect-`"]
    - name: its PVCs cannot be listed
      given: {metadata.labels: $mark}
      delete: {}
      unavailable: PersistentVolumeClaim
      expect: deny
    - name: a protected PVC in a disposable one
      given: {metadata.labels: {stateguard.dev/disposable: "true"}}
      delete: {}
      claims: {a: {size: 1Gi, labels: $mark}}
      expect: deny
    - name: a namespace with one marked claim
      delete: {}
      claims: {cache: 1Gi, uploads: {size: 50Gi, class: keep, labels: $mark}}
      expect: deny
      mentions: deleted with uploads (50Gi)
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: acid.zalan.do/v1
  kind: postgresql
  metadata: {name: orders, namespace: shop, annotations: {stateguard.dev/protect: "true"}}
  spec: {volume: {size: 10Gi}}
cases:
  protect/delete:
    - name: a marked resource that has a pack
      delete: {}
      expect: deny
      mentions: "`kubectl -n shop annotate postgresql.acid.zalan.do/orders stateguard.dev/protect-`"
    - {name: it was denied as of 0.2 already, delete: {}, settings: {policiesAsOf: "0.2"}, expect: deny}
    - name: a marked resource without one
      given: {apiVersion: db.example.com/v1, kind: Acme}
      delete: {}
      expect: deny
  protect/removed:
    - {name: taken off a resource that has a pack, edit: {metadata.annotations: null}, expect: warn}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  account: "system:serviceaccount:ops:acme"
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: keys, namespace: shop, labels: {stateguard.dev/protect: "true"}}
cases:
  protect/delete:
    - name: a kind that no pack names
      delete: {}
      expect: deny
      mentions: "`kubectl -n shop label configmap/keys stateguard.dev/protect-`"
    - {name: orphaning saves nothing of it, delete: {propagationPolicy: Orphan}, expect: deny}
    - {name: without the label, given: {metadata.labels: null}, delete: {}, expect: allow}
    - {name: as of 0.2, delete: {}, settings: {policiesAsOf: "0.2"}, expect: warn}
    - {name: a Secret, given: {kind: Secret}, delete: {}, expect: deny}
    - {name: a PV, given: {kind: PersistentVolume, metadata.namespace: null}, delete: {}, expect: deny}
    - name: a CRD
      given: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata.namespace: null}
      delete: {}
      expect: deny
    - {name: a Pod, given: {kind: Pod}, delete: {}, expect: allow}
    - {name: a Lease, given: {apiVersion: coordination.k8s.io/v1, kind: Lease}, delete: {}, expect: allow}
    - {name: by an operator, as: "system:serviceaccount:ops:postgres-operator", delete: {}, expect: allow}
    - name: by the controller of its owner
      as: $account
      given: {metadata.ownerReferences: [{apiVersion: db.example.com/v1, kind: Acme, name: orders}]}
      delete: {}
      expect: allow
    - {name: by another service account, as: $account, delete: {}, expect: deny}
    - {name: pruned by Flux, as: "system:serviceaccount:flux-system:kustomize-controller", delete: {}, expect: deny}
