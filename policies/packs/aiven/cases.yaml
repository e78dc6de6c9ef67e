apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
object:
  apiVersion: aiven.io/v1alpha1
  kind: KafkaTopic
  metadata: {name: orders, namespace: shop, uid: u1}
  spec: {project: shop, serviceName: bus}
  status: {conditions: [{type: Running, status: "True"}]}
cases:
  aiven/delete:
    - {name: "a topic, even if orphaning", delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: {kind: Database, metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: never created, given: {status.conditions: [{type: Error, status: Unknown}]}, delete: {}, expect: allow}
    - name: orphaned
      given: {metadata.annotations: {controllers.aiven.io/deletion-policy: Orphan}}
      delete: {}
      expect: allow
    - {name: a protected topic, given: {spec.termination_protection: true}, delete: {}, expect: allow}
    - {name: a protected database, given: {kind: Database, spec.terminationProtection: true}, delete: {}, expect: allow}
