apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  detaching:
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, annotations: {serviceoperator.azure.com/reconcile-policy: detach-on-delete}}
object:
  apiVersion: dbforpostgresql.azure.com/v1api20221201
  kind: FlexibleServer
  metadata: {name: orders, namespace: shop, uid: u1}
  spec: {owner: {name: shop}}
  status: {id: /subscriptions/s/resourceGroups/shop/providers/Microsoft.DBforPostgreSQL/flexibleServers/orders}
cases:
  azure-service-operator/delete:
    - {name: "a server, even if orphaning", delete: $orphan, expect: deny, dataLoss: true}
    - name: a resource group
      given: {apiVersion: resources.azure.com/v1api20200601, kind: ResourceGroup}
      delete: {}
      expect: warn
    - {name: a manifest, given: {metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: never created, given: {status: null}, delete: {}, expect: allow}
    - {name: a replica, given: {spec.createMode: Replica}, delete: {}, expect: allow}
    - name: detached
      given: {metadata.annotations: {serviceoperator.azure.com/reconcile-policy: detach-on-delete}}
      delete: {}
      expect: allow
    - name: skipped
      given: {metadata.annotations: {serviceoperator.azure.com/reconcile-policy: skip}}
      delete: {}
      expect: allow
    - {name: detached by its namespace, cluster: $detaching, delete: {}, expect: allow}
    - name: its own annotation wins
      given: {metadata.annotations: {serviceoperator.azure.com/reconcile-policy: manage}}
      cluster: $detaching
      delete: {}
      expect: deny
