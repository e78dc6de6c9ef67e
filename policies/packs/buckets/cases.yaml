apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  class:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: noobaa}
    provisioner: openshift-storage.noobaa.io/obc
    reclaimPolicy: Delete
  cosi: {apiVersion: objectstorage.k8s.io/v1alpha1, kind: BucketClaim, spec: {}, status: {bucketName: b1}}
  bucket:
    apiVersion: objectstorage.k8s.io/v1alpha1
    kind: Bucket
    metadata: {name: b1}
    spec: {deletionPolicy: Delete}
object:
  apiVersion: objectbucket.io/v1alpha1
  kind: ObjectBucketClaim
  metadata: {name: photos, namespace: shop}
  spec: {storageClassName: noobaa}
  status: {phase: Bound}
cases:
  buckets/noobaa-deleted:
    - {name: even if orphaning, cluster: $class, delete: $orphan, expect: deny, dataLoss: true}
    - name: of a bucket class of its own
      given: {spec.additionalConfig.bucketclass: aws}
      cluster: $class
      delete: {}
      expect: warn
    - {name: never bound, given: {status.phase: Pending}, cluster: $class, delete: {}, expect: allow}
    - {name: retained, cluster: {$class: {reclaimPolicy: Retain}}, delete: {}, expect: allow}
    - {name: only granted, cluster: {$class: {parameters.bucketName: shared}}, delete: {}, expect: allow}
    - {name: of another provisioner, cluster: {$class: {provisioner: example.com/bucket}}, delete: {}, expect: allow}
  buckets/cosi-deleted:
    - {name: even if orphaning, given: $cosi, cluster: $bucket, delete: $orphan, expect: warn}
    - {name: retained, given: $cosi, cluster: {$bucket: {spec.deletionPolicy: Retain}}, delete: {}, expect: allow}
