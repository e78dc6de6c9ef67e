apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  owners: [{apiVersion: db.example.com/v1, kind: Acme, name: orders}]
  owned:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders-1, namespace: shop, ownerReferences: $owners}
    spec: {resources: {requests: {storage: 10Gi}}}
  left: {$owned: {metadata.ownerReferences: null, metadata.name: data-orders-0}}
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: acmes.db.example.com}
  spec: {group: db.example.com, names: {kind: Acme, plural: acmes}}
cases:
  crd/delete:
    - name: a resource owns a claim
      delete: {}
      cluster: $owned
      expect: deny
      dataLoss: true
      mentions:
        - orders in namespace shop
        - orders-1 (10Gi)
        - "`kubectl annotate --overwrite crd acmes.db.example.com helm.sh/resource-policy=keep`"
    - name: through a StatefulSet
      delete: {}
      cluster:
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: orders, namespace: shop, ownerReferences: $owners}
          spec:
            volumeClaimTemplates: [{metadata: {name: data}}]
            persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
        - $left
        - {$owned: {metadata.ownerReferences: null, metadata.name: data-orders-eu-0}}
      expect: deny
      mentions: "Their claims: data-orders-0 (10Gi)."
    - {name: the resources were deleted first, delete: {}, cluster: $left, expect: allow}
    - name: the same kind in another group
      given: {metadata.name: acmes.example.com, spec.group: example.com}
      delete: {}
      cluster: $owned
      expect: allow
    - {name: an unbound claim, delete: {}, cluster: {$owned: {status: {phase: Pending}}}, expect: allow}
    - name: the namespace of the data only warns
      delete: {}
      cluster: [$owned, {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {stateguard.dev/mode: warn}}}]
      expect: warn
    - name: only the namespace of the data enforces
      delete: {}
      mode: audit
      cluster:
        - $owned
        - {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {stateguard.dev/mode: enforce}}}
      expect: deny
    - {name: claims cannot be read, delete: {}, cluster: $owned, unavailable: PersistentVolumeClaim, expect: pass}
