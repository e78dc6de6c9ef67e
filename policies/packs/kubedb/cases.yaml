apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
object:
  apiVersion: kubedb.com/v1
  kind: Postgres
  metadata: {name: orders, namespace: shop}
  spec: {deletionPolicy: WipeOut, storage: {storageClassName: standard, resources: {requests: {storage: 10Gi}}}}
cases:
  kubedb/delete:
    - {name: "wiped out, even if orphaning", delete: $orphan, expect: warn}
    - name: in the older API
      given: {apiVersion: kubedb.com/v1alpha2, spec: {terminationPolicy: Delete}}
      delete: {}
      expect: warn
    - {name: halted, given: {spec.deletionPolicy: Halt}, delete: {}, expect: allow}
