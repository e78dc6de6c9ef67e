apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  pv:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pvc-1}
    spec: {persistentVolumeReclaimPolicy: Delete}
    status: {phase: Bound}
  released: {status.kubernetesStatus.pvStatus: Released}
  backups: {kind: BackupVolume, spec: {}, status: {lastBackupName: backup-1}}
  backup: {kind: Backup, spec: {snapshotName: before-upgrade}, status: {state: Completed}}
  snapshot: {kind: Snapshot, spec: {volume: pvc-1}, status: {userCreated: true}}
  volume: {apiVersion: longhorn.io/v1beta2, kind: Volume, metadata: {name: pvc-1, namespace: longhorn-system}}
object:
  apiVersion: longhorn.io/v1beta2
  kind: Volume
  metadata: {name: pvc-1, namespace: longhorn-system}
  spec: {size: "1073741824"}
  status: {robustness: healthy, kubernetesStatus: {pvName: pvc-1, pvStatus: Bound}}
cases:
  longhorn/volume-deleted:
    - {name: "a bound volume, even if orphaning", cluster: $pv, delete: $orphan, expect: deny, dataLoss: true}
    - name: in the UI
      as: "system:serviceaccount:longhorn-system:longhorn-service-account"
      cluster: $pv
      delete: {}
      expect: warn
    - name: "a faulted one, to restore it"
      given: {status.robustness: faulted}
      cluster: $pv
      delete: {}
      expect: warn
    - name: its PV is retained
      given: $released
      cluster: {$pv: {status.phase: Released, spec.persistentVolumeReclaimPolicy: Retain}}
      delete: {}
      expect: warn
    - name: the CSI driver reclaims it
      given: $released
      cluster: {$pv: {status.phase: Released}}
      delete: {}
      expect: allow
    - {name: the CSI driver tries again, cluster: {$pv: {status.phase: Failed}}, delete: {}, expect: allow}
    - {name: a standby copy, given: {spec.Standby: true}, delete: {}, expect: allow}
  longhorn/backup-deleted:
    - name: "all backups of a volume, even if orphaning"
      given: $backups
      delete: $orphan
      expect: deny
      dataLoss: true
    - name: all backups of a recurring job
      given: [$backups, {status.labels.RecurringJob: daily}]
      delete: {}
      expect: deny
    - {name: a manual backup, given: $backup, delete: {}, expect: deny}
    - {name: a volume without backups, given: [$backups, {status.lastBackupName: ""}], delete: {}, expect: allow}
    - name: only the resource
      given: [$backups, {metadata.labels: {longhorn.io/delete-custom-resource-only: "true"}}]
      delete: {}
      expect: allow
    - {name: a failed backup, given: [$backup, {status.state: Error}], delete: {}, expect: allow}
    - name: a backup of a recurring job
      given: [$backup, {spec.labels.RecurringJob: daily}]
      delete: {}
      expect: allow
    - name: one that was found in the target
      given: [$backup, {status.labels.RecurringJob: daily}]
      delete: {}
      expect: allow
    - {name: a backup of a VolumeSnapshot, given: [$backup, {spec.snapshotName: snapshot-1}], delete: {}, expect: allow}
  longhorn/snapshot-deleted:
    - {name: "a manual snapshot, even if orphaning", given: $snapshot, cluster: $volume, delete: $orphan, expect: warn}
    - name: a system snapshot
      given: [$snapshot, {status.userCreated: false}]
      cluster: $volume
      delete: {}
      expect: allow
    - name: of a recurring job
      given: [$snapshot, {spec.labels.RecurringJob: daily}]
      cluster: $volume
      delete: {}
      expect: allow
    - name: of a VolumeSnapshot
      given: [$snapshot, {metadata.name: snapshot-1}]
      cluster: $volume
      delete: {}
      expect: allow
    - name: already removed
      given: [$snapshot, {status.markRemoved: true}]
      cluster: $volume
      delete: {}
      expect: allow
    - name: with its volume
      given: $snapshot
      cluster: {$volume: {metadata.deletionTimestamp: "2026-01-01T00:00:00Z"}}
      delete: {}
      expect: allow
