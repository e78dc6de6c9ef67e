apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: couchbase-resources
  title: Couchbase buckets
  since: "0.3"
  description: Read from couchbase/couchbase-operator at 32097d2, after 2.9.0. Scopes and collections are not judged.
match: {group: couchbase.com, kind: CouchbaseBucket, resource: couchbasebuckets}
source: "couchbase/couchbase-operator: pkg/cluster/bucket.go, reconcileBuckets; docs/user, couchbaseclusters.spec.buckets.managed"
effective: {path: spec.name, default: "{name}"}
lookups: {clusters: {group: couchbase.com, kind: CouchbaseCluster, resource: couchbaseclusters, name: "*"}}

policies:
  - id: couchbase-resources/bucket-deleted
    rule: delete-guard
    evenIfOrphaning: true
    when:
      some: {lookup: clusters}
      where:
        - {path: spec.buckets.managed, equals: true}
        - {path: "status.buckets[*].name", equals: {outer: spec.name}}
        - {anyOf: [{path: spec.paused, present: false}, {path: spec.paused, equals: false}]}
        - {path: metadata.deletionTimestamp, present: false}
    irreversible: true
    harm: The operator deletes the bucket {.spec.name} in Couchbase, with all its documents.
    remedy: To keep it, first set spec.buckets.managed to false on the CouchbaseCluster.
