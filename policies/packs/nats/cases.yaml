apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  errored: {status.conditions: [{type: Ready, status: "False"}]}
object:
  apiVersion: jetstream.nats.io/v1beta2
  kind: Stream
  metadata: {name: orders, namespace: bus, uid: u1}
  spec: {name: orders, storage: file}
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
cases:
  nats/delete:
    - {name: "a stream, even if orphaning", delete: $orphan, expect: deny, dataLoss: true}
    - {name: a key-value bucket, given: {kind: KeyValue, spec: {bucket: sessions}}, delete: {}, expect: deny}
    - {name: an object store, given: {kind: ObjectStore, spec: {bucket: files}}, delete: {}, expect: deny}
    - {name: by Argo CD, as: "system:serviceaccount:argocd:argocd-application-controller", delete: {}, expect: deny}
    - {name: by another service account, as: "system:serviceaccount:ci:cleanup", delete: {}, expect: warn}
    - {name: a mirror, given: {spec.mirror.name: origin}, delete: {}, expect: warn}
    - {name: its last update failed, given: $errored, delete: {}, expect: deny}
    - {name: ready with no observed generation, given: {status.observedGeneration: null}, delete: {}, expect: deny}
    - {name: a manifest, given: {metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: kept, given: {spec.preventDelete: true}, delete: {}, expect: allow}
    - {name: its creation failed, given: [$errored, {status.observedGeneration: 0}], delete: {}, expect: allow}
    - {name: never reconciled, given: {kind: KeyValue, status: null}, delete: {}, expect: allow}
