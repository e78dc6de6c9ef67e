apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: protect
  title: The label stateguard.dev/protect
  description: >-
    The label protects an object of any kind. On a PV, a workload, an owner or a namespace, it protects their PVCs too,
    and turns each warning of data loss about them into a denial. Operators and the control plane are never stopped.
  since: "0.2"
match:
  - {versions: v1, kind: PersistentVolumeClaim, resource: persistentvolumeclaims}
  - {versions: v1, kind: Namespace, resource: namespaces, namespaced: false}
  - {group: apps, versions: v1, kind: StatefulSet, resource: statefulsets}
  - {group: apps, versions: v1, kind: Deployment, resource: deployments}
matchUnguarded: true
source: https://kubernetes.io/docs/concepts/architecture/garbage-collection/

policies:
  - id: protect/delete
    rule: protected-delete
    withPacks: always
    category: data-loss
    harm: This delete takes protected data along.
    remedy: If the data is to go, first take the label off.

  - id: protect/orphaned
    rule: protected-delete
    orphaning: true
    since: "0.3"
    action: warn
    category: data-loss
    dataLoss: false
    harm: Its PVCs stay, but the label that protected them goes with it.
    remedy: Put the label on the PVCs.

  - id: protect/removed
    rule: frozen
    withPacks: always
    path: ['metadata.labels["stateguard.dev/protect"]', 'metadata.annotations["stateguard.dev/protect"]']
    when: {path: ['metadata.labels["stateguard.dev/protect"]', 'metadata.annotations["stateguard.dev/protect"]'], in: old, equals: "true"}
    unless: {path: ['metadata.labels["stateguard.dev/protect"]', 'metadata.annotations["stateguard.dev/protect"]'], equals: "true"}
    action: warn
    category: data-loss
    dataLoss: false
    harm: From now on, a delete of this data is no longer denied.
    remedy: Put the label back, unless the data is to go.
