apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: buckets
  title: NooBaa and COSI buckets
  since: "0.3"
  description: Read from noobaa/noobaa-operator at 2583ea7 and kubernetes-sigs/container-object-storage-interface 0.2.2.
match:
  - {group: objectbucket.io, versions: v1alpha1, kind: ObjectBucketClaim, resource: objectbucketclaims}
  - {group: objectstorage.k8s.io, versions: v1alpha1, kind: BucketClaim, resource: bucketclaims}
lookups:
  bucketClass: {kind: StorageClass, name: "{.spec.storageClassName}"}
  bucket: {group: objectstorage.k8s.io, version: v1alpha1, kind: Bucket, resource: buckets, namespaced: false, name: "{.status.bucketName}"}

policies:
  - id: buckets/noobaa-deleted
    rule: delete-guard
    kinds: ObjectBucketClaim
    evenIfOrphaning: true
    when: [{path: status.phase, equals: Bound}, {lookup: bucketClass, path: provisioner, matches: ".*noobaa.io/obc"}]
    unless: [{lookup: bucketClass, path: reclaimPolicy, equals: Retain}, {lookup: bucketClass, path: parameters.bucketName, present: true}]
    warnWhen: {path: spec.additionalConfig.bucketclass, present: true}  # The objects of a namespace bucket stay where they are.
    irreversible: true
    harm: NooBaa deletes the bucket with all the objects that it stores.
    remedy: Keep it until the objects have been copied away.
    source: ["noobaa/noobaa-operator: pkg/obc/provisioner.go", "https://github.com/noobaa/noobaa-operator/issues/110"]

  - id: buckets/cosi-deleted
    rule: delete-guard
    kinds: BucketClaim
    evenIfOrphaning: true
    when: {lookup: bucket, path: spec.deletionPolicy, equals: Delete}
    category: data-loss
    action: warn
    harm: The driver is told to delete the bucket, and may delete its objects too.
    remedy: To keep it, first set spec.deletionPolicy to Retain on the Bucket {.status.bucketName}.
    source: "kubernetes-sigs/container-object-storage-interface: sidecar/pkg/bucket/bucket_controller.go"
