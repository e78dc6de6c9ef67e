apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: longhorn
  title: Longhorn
  since: "0.3"
  description: >-
    Read from longhorn/longhorn-manager at 5ddaa36, before 1.13. Longhorn's UI, CSI driver and recurring jobs share one service account,
    so the UI only gets a warning, and what the driver and the jobs delete routinely is left out.
match:
  - {group: longhorn.io, kind: Volume, resource: volumes}
  - {group: longhorn.io, kind: BackupVolume, resource: backupvolumes}
  - {group: longhorn.io, kind: Backup, resource: backups}
  - {group: longhorn.io, kind: Snapshot, resource: snapshots}
lookups:
  pv: {kind: PersistentVolume, version: v1, resource: persistentvolumes, namespaced: false, name: "{.status.kubernetesStatus.pvName}"}
  volume: {group: longhorn.io, kind: Volume, resource: volumes, name: "{.spec.volume}"}
conditions:
  reclaimed: {some: {lookup: pv}, where: [{path: spec.persistentVolumeReclaimPolicy, equals: Delete},
                                          {path: status.phase, oneOf: [Released, Failed]}]}
  recurring: {path: [spec.labels.RecurringJob, status.labels.RecurringJob], present: true}

policies:
  - id: longhorn/volume-deleted
    rule: delete-guard
    kinds: Volume
    evenIfOrphaning: true
    unless: [reclaimed, {path: spec.Standby, equals: true}]
    warnWhen: [{path: status.kubernetesStatus.pvStatus, noneOf: [Bound]}, {path: status.robustness, equals: faulted}]
    irreversible: true
    harm: Longhorn erases its replicas and snapshots, and deletes its PV and PVC, whatever the reclaim policy.
    remedy: If the data is to go, delete the PVC instead.
    source: ["longhorn/longhorn-manager: controller/volume_controller.go", "longhorn/website: nodes-and-volumes/volumes/delete-volumes.md"]

  - id: longhorn/backup-deleted
    rule: delete-guard
    kinds: [BackupVolume, Backup]
    evenIfOrphaning: true
    unless:
      - {path: 'metadata.labels["longhorn.io/delete-custom-resource-only"]', present: true}
      - {path: status.state, noneOf: [Completed], present: true}
      - allOf: [{path: kind, equals: Backup}, {anyOf: [recurring, {path: spec.snapshotName, matches: snapshot-.*}]}]  # CSI names them so.
      - {path: status.lastBackupName, equals: ""}
    irreversible: true
    harm: Longhorn erases it in the backup target, for every cluster that uses that target. A BackupVolume takes all its backups along.
    remedy: To remove only the resource, first give it the label longhorn.io/delete-custom-resource-only=true.
    source: ["longhorn/longhorn-manager: controller/utils.go, checkIfRemoteDataCleanupIsNeeded",
             "https://github.com/longhorn/longhorn/issues/9384"]

  - id: longhorn/snapshot-deleted
    rule: delete-guard
    kinds: Snapshot
    evenIfOrphaning: true
    when:
      - {path: status.userCreated, equals: true}
      - {some: {lookup: volume}, where: {path: metadata.deletionTimestamp, present: false}}
    unless: [recurring, {path: metadata.name, matches: snapshot-.*}, {path: status.markRemoved, equals: true}]
    category: data-loss
    action: warn
    harm: The volume can no longer be reverted to this snapshot.
    remedy: Back the snapshot up first, if it may still be needed.
    source: "longhorn/website: snapshots-and-backups/setup-a-snapshot.md"
