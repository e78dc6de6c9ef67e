apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: shop}
  spec: {storageClassName: keep, resources: {requests: {storage: 10Gi}}}
  status: {phase: Bound}
cases:
  protect/delete:
    - name: a label, whatever the reclaim policy or the trash
      given: &labelled {metadata.labels: &mark {stateguard.dev/protect: "true"}}
      delete: {}
      settings: {trash: {keepFor: 72h}}
      expect: deny
      dataLoss: true
      mentions: "`kubectl -n shop label persistentvolumeclaim/data-db-0 stateguard.dev/protect-`"
    - {name: an annotation, given: &annotated {metadata.annotations: *mark}, delete: {}, expect: deny, mentions: "`kubectl -n shop annotate persistentvolumeclaim/data-db-0 stateguard.dev/protect-`"}
    - {name: the mark was taken off, delete: {}, expect: allow}
    - name: a mark on its StatefulSet
      delete: {}
      cluster: &set {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, labels: *mark}, spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}
      expect: deny
      mentions: "`kubectl -n shop label statefulset/db stateguard.dev/protect-`"
    - {name: a mark on a set of a similar name, given: {metadata.name: data-old-db-0}, delete: {}, cluster: *set, expect: allow}
    - {name: StatefulSets cannot be read, delete: {}, cluster: *set, unavailable: StatefulSet, expect: pass}
    - name: a mark on its Deployment
      delete: {}
      cluster: {apiVersion: apps/v1, kind: Deployment, metadata: {name: wiki, annotations: *mark}, spec: {template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}}}}
      expect: deny
      mentions: "`kubectl -n shop annotate deployment/wiki stateguard.dev/protect-`"
    - name: a mark on its owner
      given: &owned {metadata.ownerReferences: &owners [{apiVersion: db.example.com/v1, kind: Acme, name: orders, controller: true}]}
      delete: {}
      cluster: &owner {apiVersion: db.example.com/v1, kind: Acme, metadata: {name: orders, labels: *mark}}
      expect: deny
      mentions: "`kubectl -n shop label acme.db.example.com/orders stateguard.dev/protect-`"
    - name: a mark on the owner of its StatefulSet
      delete: {}
      cluster: [{<<: *owner, metadata: {name: orders, annotations: *mark}}, {<<: *set, metadata: {name: db, ownerReferences: *owners}}]
      expect: deny
      mentions: "`kubectl -n shop annotate acme.db.example.com/orders stateguard.dev/protect-`"
    - name: a mark on its namespace
      delete: {}
      cluster: &namespace {apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: *mark}}
      expect: deny
      mentions: "`kubectl annotate namespace/shop stateguard.dev/protect-`"
    - {name: an unbound claim there, given: {status.phase: Pending}, delete: {}, cluster: *namespace, expect: allow}
    - {name: by its operator, as: "system:serviceaccount:ops:acme-operator", given: *owned, delete: {}, cluster: *owner, expect: allow}
    - {name: pruned by Argo CD, as: "system:serviceaccount:argocd:argocd-application-controller", given: *owned, delete: {}, cluster: *owner, expect: deny}
    - {name: by the namespace controller, as: "system:serviceaccount:kube-system:namespace-controller", given: *labelled, delete: {}, expect: allow}
  protect/removed:
    - {name: the label taken off, given: *labelled, edit: &unlabelled {metadata.labels: null}, expect: warn, dataLoss: false}
    - {name: the annotation set to false, given: *annotated, edit: &off {metadata.annotations: {stateguard.dev/protect: "false"}}, expect: warn}
    - {name: from label to annotation, given: *labelled, edit: {<<: *annotated, metadata.labels: null}, expect: allow}
    - {name: from annotation to label, given: *annotated, edit: {<<: *labelled, metadata.annotations: null}, expect: allow}
    - {name: it was never on, given: *off, edit: {metadata.annotations: null}, expect: allow}
    - {name: not an overrider, as: bob, given: *labelled, edit: *unlabelled, settings: &overriders {overriders: {users: [ann]}}, expect: warn, mentions: bob may not take a protection off}
    - {name: an overrider, as: ann, given: *labelled, edit: *unlabelled, settings: *overriders, expect: warn, mentions: 1 problem}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec: {replicas: 1, volumeClaimTemplates: [{metadata: {name: data}}]}
cases:
  protect/delete:
    - name: a marked workload, though its claims would stay
      given: &labelled {metadata.labels: &mark {stateguard.dev/protect: "true"}}
      delete: {}
      expect: deny
      mentions: "`kubectl -n shop label statefulset/db stateguard.dev/protect-`"
    - {name: orphaned, given: *labelled, delete: {propagationPolicy: Orphan}, expect: allow}
    - name: it takes a marked claim along
      given: {spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
      delete: {}
      claims: &claims {data-db-0: {size: 10Gi, labels: *mark}}
      expect: deny
      mentions: deleted with data-db-0 (10Gi)
    - {name: it leaves a marked claim behind, delete: {}, claims: *claims, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object: {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
cases:
  protect/delete:
    - name: a marked namespace
      given: {metadata.labels: &mark {stateguard.dev/protect: "true"}}
      delete: {}
      claims: {uploads: 50Gi}
      expect: deny
      mentions: [deleted with uploads (50Gi), "`kubectl label namespace/shop stateguard.dev/protect-`"]
    - {name: a namespace with one marked claim, delete: {}, claims: {cache: 1Gi, uploads: {size: 50Gi, class: keep, labels: *mark}}, expect: deny, mentions: deleted with uploads (50Gi)}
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
    - {name: a marked resource that has a pack, delete: {}, expect: deny, mentions: "`kubectl -n shop annotate postgresql.acid.zalan.do/orders stateguard.dev/protect-`"}
    - {name: a marked resource without one, given: {apiVersion: db.example.com/v1, kind: Acme}, delete: {}, expect: deny}
  protect/removed:
    - {name: taken off a resource that has a pack, edit: {metadata.annotations: null}, expect: warn}
