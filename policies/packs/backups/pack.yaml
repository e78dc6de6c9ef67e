apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: backups
  title: TiDB and StackGres backups
  since: "0.3"
  description: Read from pingcap/tidb-operator 1.6.6 and ongres/stackgres at 085f6d0, after 1.18.6.
match:
  - {group: pingcap.com, kind: Backup, resource: backups}
  - {group: stackgres.io, kind: SGBackup, resource: sgbackups}

policies:
  - id: backups/tidb-deleted
    rule: delete-guard
    kinds: Backup
    evenIfOrphaning: true
    when: [{path: spec.cleanPolicy, equals: Delete}, {path: status.phase, equals: Complete}]
    sparesOperators: true
    irreversible: true
    harm: The operator erases the backup in its storage.
    remedy: To keep it, first set spec.cleanPolicy to Retain.
    source: ["pingcap/tidb-operator: pkg/apis, IsCleanCandidate", "pingcap/docs-tidb-operator: en/backup-restore-cr.md, cleanPolicy"]

  - id: backups/stackgres-deleted
    rule: delete-guard
    kinds: SGBackup
    evenIfOrphaning: true
    when: {path: status.process.status, equals: Completed}
    unless: {path: spec.managedLifecycle, equals: true}  # The backup job prunes these.
    category: data-loss
    action: warn
    harm: The next backup job erases this backup in the object storage, unless a copy of this SGBackup remains.
    remedy: Keep it until nobody needs to restore from it.
    source: "ongres/stackgres: templates/create-backup.sh; the CRD reference, SGBackup"
