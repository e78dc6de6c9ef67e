apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  stackgres: {apiVersion: stackgres.io/v1, kind: SGBackup, spec: {}, status: {process: {status: Completed}}}
object:
  apiVersion: pingcap.com/v1alpha1
  kind: Backup
  metadata: {name: first, namespace: shop}
  spec: {cleanPolicy: Delete}
  status: {phase: Complete}
cases:
  backups/tidb-deleted:
    - {name: even if orphaning, delete: $orphan, expect: deny, dataLoss: true}
    - {name: retained by default, given: {spec.cleanPolicy: null}, delete: {}, expect: allow}
    - {name: a failed one, given: {status.phase: Failed}, delete: {}, expect: allow}
    - {name: by its schedule, as: "system:serviceaccount:tidb-admin:tidb-controller-manager", delete: {}, expect: allow}
  backups/stackgres-deleted:
    - {name: "a permanent one, even if orphaning", given: $stackgres, delete: $orphan, expect: warn}
    - {name: a failed one, given: [$stackgres, {status.process.status: Failed}], delete: {}, expect: allow}
    - {name: one that expires, given: [$stackgres, {spec.managedLifecycle: true}], delete: {}, expect: allow}
