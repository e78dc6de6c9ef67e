apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: crossplane
  title: Crossplane managed resources
  since: "0.3"
  description: >-
    Read from crossplane/crossplane-runtime at 4e7ed23, and from crossplane-contrib's provider-upjet-aws at 75a4c57, provider-upjet-gcp at
    8da2207, provider-sql at b46be88 and provider-kafka at ead84f9. The delete of a claim or a composite resource is not seen.
match:
  - {group: s3.aws.upbound.io, kind: Bucket, resource: buckets, namespaced: false}
  - {group: s3.aws.m.upbound.io, kind: Bucket, resource: buckets}
  - {group: rds.aws.upbound.io, kind: Instance, resource: instances, namespaced: false}
  - {group: rds.aws.m.upbound.io, kind: Instance, resource: instances}
  - {group: rds.aws.upbound.io, kind: Cluster, resource: clusters, namespaced: false}
  - {group: rds.aws.m.upbound.io, kind: Cluster, resource: clusters}
  - {group: dynamodb.aws.upbound.io, kind: Table, resource: tables, namespaced: false}
  - {group: dynamodb.aws.m.upbound.io, kind: Table, resource: tables}
  - {group: efs.aws.upbound.io, kind: FileSystem, resource: filesystems, namespaced: false}
  - {group: efs.aws.m.upbound.io, kind: FileSystem, resource: filesystems}
  - {group: storage.gcp.upbound.io, kind: Bucket, resource: buckets, namespaced: false}
  - {group: storage.gcp.m.upbound.io, kind: Bucket, resource: buckets}
  - {group: sql.gcp.upbound.io, kind: DatabaseInstance, resource: databaseinstances, namespaced: false}
  - {group: sql.gcp.m.upbound.io, kind: DatabaseInstance, resource: databaseinstances}
  - {group: sql.gcp.upbound.io, kind: Database, resource: databases, namespaced: false}
  - {group: sql.gcp.m.upbound.io, kind: Database, resource: databases}
  - {group: postgresql.sql.crossplane.io, kind: Database, resource: databases, namespaced: false}
  - {group: postgresql.sql.m.crossplane.io, kind: Database, resource: databases}
  - {group: mysql.sql.crossplane.io, kind: Database, resource: databases, namespaced: false}
  - {group: mysql.sql.m.crossplane.io, kind: Database, resource: databases}
  - {group: topic.kafka.crossplane.io, kind: Topic, resource: topics, namespaced: false}
  - {group: topic.kafka.m.crossplane.io, kind: Topic, resource: topics}
source: ["crossplane/crossplane-runtime: pkg/reconciler/managed/policies.go, ShouldDelete",
         "crossplane/docs: managed-resources.md, managementPolicies", "The providers' CRDs"]
conditions:
  kept:
    anyOf:
      - {path: 'metadata.annotations["crossplane.io/paused"]', equals: "true"}
      - allOf: [{path: spec.managementPolicies, present: true}, {path: "spec.managementPolicies[*]", all: true, noneOf: ["*", Delete]}]
      - allOf: [{path: spec.deletionPolicy, equals: Orphan}, {path: "spec.managementPolicies[*]", all: true, noneOf: [Delete]}]
  neverCreated: [{path: metadata.uid, present: true}, {path: status.atProvider.id, present: false},
                 {none: "status.conditions[*]", where: [{path: type, equals: Ready}, {path: status, equals: "True"}]}]
  forced: {path: spec.forProvider.forceDestroy, equals: true}  # Without it, only an empty bucket is deleted.

policies:
  - id: crossplane/delete
    rule: delete-guard
    evenIfOrphaning: true
    when:
      anyOf:
        - {path: kind, oneOf: [Database, Table, FileSystem, Topic]}
        - forced
        - {path: spec.forProvider.skipFinalSnapshot, equals: true}
        - allOf: [{path: kind, equals: DatabaseInstance}, {path: spec.forProvider.deletionProtection, equals: false}]
    unless:
      - kept
      - neverCreated
      - {path: [spec.forProvider.deletionProtection, spec.forProvider.**.deletionProtectionEnabled], equals: true}
      - {path: spec.forProvider.deletionPolicy, oneOf: [ABANDON, PREVENT]}
      - {path: [spec.forProvider.settings.finalBackupConfig.enabled, spec.forProvider.settings.retainBackupsOnDelete], equals: true}
      - {path: spec.forProvider.deleteAutomatedBackups, equals: false}
      - {path: [spec.forProvider.replicateSourceDb, spec.forProvider.masterInstanceName], matches: .+}  # It is a read replica.
    warnWhen: {path: apiVersion, matches: storage.gcp.*}  # Cloud Storage keeps deleted objects for a week by default.
    irreversible: true
    harm: The provider deletes the external resource, with all the data in it.
    remedy: To keep it, first set spec.deletionPolicy to Orphan where the kind has it, and leave Delete and * out of spec.managementPolicies.
