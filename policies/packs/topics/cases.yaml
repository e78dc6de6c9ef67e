apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  koperator: {apiVersion: kafka.banzaicloud.io/v1alpha1, kind: KafkaTopic, spec: {name: orders}, status: null}
object:
  apiVersion: resource.streamnative.io/v1alpha1
  kind: PulsarTopic
  metadata: {name: orders, namespace: bus, uid: u1}
  spec: {name: "persistent://shop/main/orders"}
  status: {observedGeneration: 1}
cases:
  topics/pulsar-deleted:
    - {name: even if orphaning, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: {metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: never created, given: {status.observedGeneration: 0}, delete: {}, expect: allow}
    - {name: never reconciled, given: {status: null}, delete: {}, expect: allow}
    - {name: kept, given: {spec.lifecyclePolicy: KeepAfterDeletion}, delete: {}, expect: allow}
    - {name: not persistent, given: {spec.persistent: false}, delete: {}, expect: allow}
    - name: not persistent by its name
      given: {spec.name: "non-persistent://shop/main/orders"}
      delete: {}
      expect: allow
  topics/kafka-deleted:
    - name: "of Confluent, even if orphaning"
      given: [$koperator, {apiVersion: platform.confluent.io/v1beta1}]
      delete: $orphan
      expect: warn
    - {name: of Koperator, given: [$koperator, {metadata.annotations.managedBy: koperator}], delete: {}, expect: warn}
    - name: managed by something else
      given: [$koperator, {metadata.annotations.managedBy: terraform}]
      delete: {}
      expect: allow
