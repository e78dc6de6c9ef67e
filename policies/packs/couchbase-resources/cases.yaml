apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  cluster:
    apiVersion: couchbase.com/v2
    kind: CouchbaseCluster
    metadata: {name: main, namespace: shop}
    spec: {buckets: {managed: true}}
    status: {buckets: [{name: users}, {name: orders}]}
object:
  apiVersion: couchbase.com/v2
  kind: CouchbaseBucket
  metadata: {name: orders, namespace: shop}
  spec: {memoryQuota: 1Gi}
cases:
  couchbase-resources/bucket-deleted:
    - {name: even if orphaning, cluster: $cluster, delete: $orphan, expect: deny, dataLoss: true}
    - {name: the cluster was resumed, cluster: {$cluster: {spec.paused: false}}, delete: {}, expect: deny}
    - {name: no cluster has it, given: {spec.name: drafts}, cluster: $cluster, delete: {}, expect: allow}
    - {name: buckets are not managed, cluster: {$cluster: {spec.buckets.managed: false}}, delete: {}, expect: allow}
    - {name: the cluster is paused, cluster: {$cluster: {spec.paused: true}}, delete: {}, expect: allow}
    - name: the cluster is being deleted
      cluster: {$cluster: {metadata.deletionTimestamp: "2026-01-01T00:00:00Z"}}
      delete: {}
      expect: allow
