apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: gold}
cases:
  storageclass/delete-in-use:
    - {name: a PVC uses it, delete: {}, claims: {data-db-0: {size: 10Gi, class: gold}}, expect: warn, mentions: data-db-0}
    - {name: the PVCs use another, delete: {}, claims: {data-db-0: 10Gi}, expect: allow}
