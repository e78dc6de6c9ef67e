apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
object:
  apiVersion: atlas.mongodb.com/v1
  kind: AtlasDeployment
  metadata: {name: orders, namespace: shop, uid: u1, annotations: {mongodb.com/atlas-resource-policy: delete}}
  spec: {deploymentSpec: {name: orders}}
  status: {stateName: IDLE}
cases:
  mongodb-atlas/delete:
    - {name: even if orphaning, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: {metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: kept by default, given: {metadata.annotations: null}, delete: {}, expect: allow}
    - {name: protected, given: {spec.deploymentSpec.terminationProtectionEnabled: true}, delete: {}, expect: allow}
    - name: not reconciled
      given: {'metadata.annotations["mongodb.com/atlas-reconciliation-policy"]': skip}
      delete: {}
      expect: allow
    - {name: never created, given: {status: null}, delete: {}, expect: allow}
