apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: protect
  title: The mark stateguard.dev/protect
  description: >-
    The mark is a label or annotation on a claim, its workload, its owner or its namespace. It also turns each warning
    of data loss about that claim into a denial. Operators and the control plane are never stopped.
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
    dataLoss: true
    harm: This delete takes protected data along.
    remedy: If the data is to go, first take the mark off.

  - id: protect/removed
    rule: frozen
    withPacks: always
    path: ['metadata.labels["stateguard.dev/protect"]', 'metadata.annotations["stateguard.dev/protect"]']
    when: {path: ['metadata.labels["stateguard.dev/protect"]', 'metadata.annotations["stateguard.dev/protect"]'], in: old, equals: "true"}
    unless: {path: ['metadata.labels["stateguard.dev/protect"]', 'metadata.annotations["stateguard.dev/protect"]'], equals: "true"}
    action: warn
    harm: From now on, a delete of this data is no longer denied.
    remedy: Put the mark back, unless the data is to go.
