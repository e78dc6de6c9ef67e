apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  bucket: {apiVersion: storage.cnrm.cloud.google.com/v1beta1, kind: StorageBucket, spec: {}}
  dataset: {apiVersion: bigquery.cnrm.cloud.google.com/v1beta1, kind: BigQueryDataset, spec: {}}
  spanner: {apiVersion: spanner.cnrm.cloud.google.com/v1beta1, kind: SpannerDatabase}
object:
  apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLDatabase
  metadata: {name: orders, namespace: shop, uid: u1}
  spec: {instanceRef: {name: main}}
  status: {conditions: [{type: Ready, status: "True"}]}
cases:
  config-connector/delete:
    - {name: "a database, even if orphaning", delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: {metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: never reconciled, given: {status: null}, delete: {}, expect: allow}
    - name: its first reconcile is under way
      given: {status: null, metadata.finalizers: [cnrm.cloud.google.com/finalizer]}
      delete: {}
      expect: deny
    - {name: not ready, given: {status.conditions: [{type: Ready, status: "False"}]}, delete: {}, expect: warn}
    - name: abandoned
      given: {metadata.annotations: {cnrm.cloud.google.com/deletion-policy: abandon}}
      delete: {}
      expect: allow
    - {name: abandoned in its spec, given: {spec.deletionPolicy: ABANDON}, delete: {}, expect: allow}
    - {name: a Spanner database, given: $spanner, delete: {}, expect: deny}
    - {name: one with drop protection, given: [$spanner, {spec.enableDropProtection: true}], delete: {}, expect: allow}
    - {name: a bucket, given: $bucket, delete: {}, expect: allow}
    - name: a bucket with its objects
      given: [$bucket, {metadata.annotations: {cnrm.cloud.google.com/force-destroy: "true"}}]
      delete: {}
      expect: warn
    - {name: a dataset, given: $dataset, delete: {}, expect: allow}
    - name: a dataset with its tables
      given: [$dataset, {metadata.annotations: {cnrm.cloud.google.com/delete-contents-on-destroy: "true"}}]
      delete: {}
      expect: warn
