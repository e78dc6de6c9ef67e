apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: aws-ack
  title: AWS Controllers for Kubernetes
  since: "0.3"
  description: >-
    Read from aws-controllers-k8s: runtime at 95428e7, rds-controller at 8b3f5f2 and dynamodb-controller at 8f8c351. The pack cannot see a
    controller's --deletion-policy flag. DBInstance is left out, since its spec can hold a password.
match:
  - {group: rds.services.k8s.aws, kind: DBCluster, resource: dbclusters}
  - {group: rds.services.k8s.aws, kind: DBSnapshot, resource: dbsnapshots}
  - {group: dynamodb.services.k8s.aws, kind: Table, resource: tables}
source: ["aws-controllers-k8s/runtime: pkg/runtime/reconciler.go, getDeletionPolicy", "aws-controllers-k8s/rds-controller: README.md",
         "aws-controllers-k8s/community: docs/content/docs/user-docs/deletion-policy.md"]
lookups: {namespace: {kind: Namespace, version: v1, resource: namespaces, namespaced: false, name: "{namespace}"}}
conditions:
  retainedByNamespace:
    - {path: 'metadata.annotations["services.k8s.aws/deletion-policy"]', present: false}
    - anyOf:
        - allOf: [{path: kind, equals: Table},
                  {lookup: namespace, path: 'metadata.annotations["dynamodb.services.k8s.aws/deletion-policy"]', equals: retain}]
        - allOf: [{path: kind, noneOf: [Table]},
                  {lookup: namespace, path: 'metadata.annotations["rds.services.k8s.aws/deletion-policy"]', equals: retain}]

policies:
  - id: aws-ack/delete
    rule: delete-guard
    evenIfOrphaning: true
    unless:
      - {path: 'metadata.annotations["services.k8s.aws/deletion-policy"]', present: true, noneOf: [delete]}
      - {path: 'metadata.annotations["services.k8s.aws/read-only"]', equals: "true"}
      - {path: 'metadata.annotations["rds.services.k8s.aws/skip-final-snapshot"]', equals: "false"}
      - {path: [spec.deletionProtection, spec.deletionProtectionEnabled], equals: true}
      - allOf: [{path: metadata.uid, present: true}, {path: status.ackResourceMetadata.arn, present: false}]  # It was never created.
      - retainedByNamespace
    irreversible: true
    harm: The controller deletes it in AWS with its data, and takes no final snapshot.
    remedy: To keep it, first give it the annotation services.k8s.aws/deletion-policy=retain.
