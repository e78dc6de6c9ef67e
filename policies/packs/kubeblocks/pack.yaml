apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: kubeblocks
  title: KubeBlocks
  since: "0.3"
  description: Read from apecloud/kubeblocks at 13138f4, before 1.1. Only deletes are described. The generic checks judge edits.
match:
  - {group: apps.kubeblocks.io, kind: Cluster, resource: clusters}
  - {group: dataprotection.kubeblocks.io, kind: Backup, resource: backups}
source: "apecloud/kubeblocks: controllers/dataprotection; the API reference, terminationPolicy and deletionPolicy"
lookups: {backups: {group: dataprotection.kubeblocks.io, kind: Backup, resource: backups, labels: {app.kubernetes.io/instance: "{name}"}}}
conditions:
  erasable: [{path: status.phase, equals: Completed}, {path: spec.deletionPolicy, equals: Delete}]

policies:
  - id: kubeblocks/wipe-out
    rule: delete-guard
    kinds: Cluster
    evenIfOrphaning: true
    when: [{path: spec.terminationPolicy, equals: WipeOut}, {some: {lookup: backups}, where: erasable}]
    irreversible: true
    harm: With WipeOut, the operator erases its backups too.
    remedy: To keep the backups, first set spec.terminationPolicy to Delete.

  - id: kubeblocks/backup-deleted
    rule: delete-guard
    kinds: Backup
    evenIfOrphaning: true
    when: erasable
    unless: {path: status.expiration, present: true}  # The operator deletes these routinely, and its account has no telling name.
    irreversible: true
    harm: The operator erases the backup in its repository.
    remedy: Keep it until nobody needs to restore from it.
