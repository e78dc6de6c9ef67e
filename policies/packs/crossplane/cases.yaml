apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  rds: {apiVersion: rds.aws.upbound.io/v1beta3, kind: Instance, spec.forProvider: {skipFinalSnapshot: true}}
  table: {apiVersion: dynamodb.aws.upbound.io/v1beta2, kind: Table, spec.forProvider: {}}
  cloudSql:
    apiVersion: sql.gcp.upbound.io/v1beta2
    kind: DatabaseInstance
    spec.forProvider: {deletionProtection: false}
  database: {apiVersion: postgresql.sql.crossplane.io/v1alpha1, kind: Database, spec.forProvider: {}}
  unready: {status.conditions: [{type: Ready, status: "False"}, {type: Synced, status: "True"}]}
object:
  apiVersion: s3.aws.upbound.io/v1beta2
  kind: Bucket
  metadata: {name: invoices, uid: u1}
  spec: {deletionPolicy: Delete, managementPolicies: ["*"], forProvider: {forceDestroy: true}}
  status: {atProvider: {id: invoices}, conditions: [{type: Ready, status: "True"}]}
cases:
  crossplane/delete:
    - {name: "a bucket with forceDestroy, even if orphaning", delete: $orphan, expect: deny, dataLoss: true}
    - name: a namespaced one
      given: {apiVersion: s3.aws.m.upbound.io/v1beta1, metadata.namespace: shop, spec.deletionPolicy: null}
      delete: {}
      expect: deny
    - {name: one in Cloud Storage, given: {apiVersion: storage.gcp.upbound.io/v1beta2}, delete: {}, expect: warn}
    - {name: a bucket without forceDestroy, given: {spec.forProvider.forceDestroy: false}, delete: {}, expect: allow}
    - {name: orphaned, given: {spec.deletionPolicy: Orphan}, delete: {}, expect: allow}
    - name: orphaned in a manifest
      given: {spec.deletionPolicy: Orphan, spec.managementPolicies: null}
      delete: {}
      expect: allow
    - name: an explicit Delete wins over Orphan
      given: {spec.deletionPolicy: Orphan, spec.managementPolicies: [Observe, Delete]}
      delete: {}
      expect: deny
    - {name: only observed, given: {spec.managementPolicies: [Observe]}, delete: {}, expect: allow}
    - {name: no management policy at all, given: {spec.managementPolicies: []}, delete: {}, expect: allow}
    - {name: paused, given: {metadata.annotations: {crossplane.io/paused: "true"}}, delete: {}, expect: allow}
    - name: a manifest
      given: {metadata.uid: null, status: null, spec.managementPolicies: null}
      delete: {}
      expect: deny
    - {name: no longer ready, given: $unready, delete: {}, expect: deny}
    - {name: never created, given: [$unready, {status.atProvider: null}], delete: {}, expect: allow}
    - {name: RDS without a final snapshot, given: $rds, delete: {}, expect: deny}
    - name: RDS with one
      given: [$rds, {spec.forProvider: {finalSnapshotIdentifier: last, deletionProtection: false}}]
      delete: {}
      expect: allow
    - name: RDS with deletion protection
      given: [$rds, {spec.forProvider.deletionProtection: true}]
      delete: {}
      expect: allow
    - name: RDS that keeps its backups
      given: [$rds, {spec.forProvider.deleteAutomatedBackups: false}]
      delete: {}
      expect: allow
    - {name: an RDS replica, given: [$rds, {spec.forProvider.replicateSourceDb: main}], delete: {}, expect: allow}
    - {name: a table, given: $table, delete: {}, expect: deny}
    - name: a protected table
      given: [$table, {spec.forProvider.deletionProtectionEnabled: true}]
      delete: {}
      expect: allow
    - name: a file system
      given: [$table, {apiVersion: efs.aws.upbound.io/v1beta2, kind: FileSystem}]
      delete: {}
      expect: deny
    - name: a topic
      given: [$table, {apiVersion: topic.kafka.crossplane.io/v1alpha1, kind: Topic}]
      delete: {}
      expect: deny
    - {name: Cloud SQL without protection, given: $cloudSql, delete: {}, expect: deny}
    - {name: Cloud SQL by default, given: [$cloudSql, {spec.forProvider: {}}], delete: {}, expect: allow}
    - name: protected in Google Cloud
      given: [$cloudSql, {spec.forProvider.settings.deletionProtectionEnabled: true}]
      delete: {}
      expect: allow
    - name: with a final backup
      given: [$cloudSql, {spec.forProvider.settings.finalBackupConfig.enabled: true}]
      delete: {}
      expect: allow
    - name: with retained backups
      given: [$cloudSql, {spec.forProvider.settings.retainBackupsOnDelete: true}]
      delete: {}
      expect: allow
    - name: a Cloud SQL replica
      given: [$cloudSql, {spec.forProvider.masterInstanceName: main}]
      delete: {}
      expect: allow
    - {name: a SQL database, given: [$database, {status.atProvider: null}], delete: {}, expect: deny}
    - name: an abandoned database
      given: [$database, {apiVersion: sql.gcp.upbound.io/v1beta1, spec.forProvider.deletionPolicy: ABANDON}]
      delete: {}
      expect: allow
