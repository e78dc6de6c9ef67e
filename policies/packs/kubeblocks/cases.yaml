apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  backup:
    apiVersion: dataprotection.kubeblocks.io/v1alpha1
    kind: Backup
    metadata: {name: first, namespace: shop, labels: {app.kubernetes.io/instance: orders}}
    spec: {deletionPolicy: Delete}
    status: {phase: Completed}
object:
  apiVersion: apps.kubeblocks.io/v1
  kind: Cluster
  metadata: {name: orders, namespace: shop}
  spec: {terminationPolicy: WipeOut}
cases:
  kubeblocks/wipe-out:
    - {name: "with a backup, even if orphaning", cluster: $backup, delete: $orphan, expect: deny, dataLoss: true}
    - {name: the backups stay, given: {spec.terminationPolicy: Delete}, cluster: $backup, delete: {}, expect: allow}
    - {name: its backup is retained, cluster: {$backup: {spec.deletionPolicy: Retain}}, delete: {}, expect: allow}
    - {name: the backup of another cluster, given: {metadata.name: users}, cluster: $backup, delete: {}, expect: allow}
  kubeblocks/backup-deleted:
    - {name: even if orphaning, given: $backup, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a failed one, given: [$backup, {status.phase: Failed}], delete: {}, expect: allow}
    - {name: one that expires, given: [$backup, {status.expiration: "2026-01-01T00:00:00Z"}], delete: {}, expect: allow}
