apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: percona-xtradb
  title: Percona XtraDB Cluster
  since: "0.2"
  description: >-
    Read from percona/percona-xtradb-cluster-operator at b3b0b10, between 1.19.0 and 1.20.0, and run there. The pack does not see Secrets,
    such as the passwords that old PVCs need, nor whether a backup schedule names a storage that exists.
removed: [two-proxies, no-proxy, name, backup-without-image, proxy-size, tls-off]
match:
  - {group: pxc.percona.com, versions: v1, kind: PerconaXtraDBCluster, resource: perconaxtradbclusters, scale: spec.pxc.size,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: percona-xtradb-cluster}}
  - {group: pxc.percona.com, versions: v1, kind: PerconaXtraDBClusterBackup, resource: perconaxtradbclusterbackups}
source: resize
sources:
  resize: "percona/percona-xtradb-cluster-operator: pkg/controller/pxc/volumes.go, reconcilePersistentVolumes"
  update: "percona/percona-xtradb-cluster-operator: pkg/controller/pxc/upgrade.go, updatePod"
  scaling: "percona/k8spxc-docs: docs/scaling.md"
  shrinkReport: https://github.com/percona/percona-xtradb-cluster-operator/issues/1804
  resizeReport: https://github.com/percona/percona-xtradb-cluster-operator/issues/1674

effective:
  - {path: spec.*.volumeSpec.persistentVolumeClaim.accessModes, default: [ReadWriteOnce]}
  - {path: "spec.backup.schedule[name].keep", overriddenBy: retention.count}
conditions:
  expands: {path: [$.spec.enableVolumeExpansion, $.spec.storageScaling.enableVolumeScaling], equals: true}
  hasClaims: {path: $.spec.pxc.volumeSpec.persistentVolumeClaim, present: true}
scopes:
  claimTemplate:
    - {path: spec.pxc.volumeSpec.persistentVolumeClaim, claims: "datadir-{name}-pxc-#", statefulSet: "{name}-pxc",
       lookups: {leftOver: {kind: PersistentVolumeClaim, name: "datadir-{name}-pxc-{$.spec.pxc.size}"}}}
  proxyClaimTemplate: {path: spec.proxysql.volumeSpec.persistentVolumeClaim, where: {path: $.spec.proxysql.enabled, equals: true},
                       claims: "proxydata-{name}-proxysql-#", statefulSet: "{name}-proxysql"}
  lowerCaseNames:
    path: spec.pxc.configuration
    where: {path: $.spec.pxc.configuration, matches: "(.*\n)? *lower[-_]case[-_]table[-_]names *= *1.*"}
lookups: {set: {kind: StatefulSet, name: "{name}-pxc"}}

volumes:
  - name: data
    kinds: PerconaXtraDBCluster
    each: claimTemplate
    size: resources.requests.storage
    class: storageClassName
    applied: [{lookup: template}, {lookup: claims}]
    action: warn
    cannotExpand: {does: ignores, when: expands, seen: "1.20.0",
                   harm: "No PVC grows, and the operator writes the old size back into the resource."}
    # The documented manual resize begins with a larger or smaller size, so neither is denied.
    shrink: {does: ignores, seen: "1.20.0", source: [resize, scaling, shrinkReport],
             harm: "PVs cannot shrink. The operator reports an error, and writes the old size back into the resource."}
    reclass: {does: wedges, seen: "1.20.0", source: update}
    claimSpec: {does: wedges, path: [accessModes, dataSource, dataSourceRef, resources.limits], applied: {lookup: template, under: spec},
                seen: "1.20.0", source: update}
    # Older operators know the finalizer without its prefix.
    delete: {does: erases, when: {path: "metadata.finalizers[*]", oneOf: [percona.com/delete-pxc-pvc, delete-pxc-pvc]},
             harm: The finalizer delete-pxc-pvc deletes the PVCs and the Secrets with the passwords.,
             remedy: "Make sure of a backup, or take that finalizer off first.",
             source: "percona/percona-xtradb-cluster-operator: pkg/controller/pxc/controller.go, deleteStatefulSet"}
    wedged: Kubernetes refuses the StatefulSet update, and the operator applies nothing else until the edit is reverted.
    instead: restore a backup into a new cluster

engine:
  name: mysql
  kinds: PerconaXtraDBCluster
  version: spec.pxc.image
  applied: {path: status.pxc.version}
  sparesOperators: true  # The version service may replace the image of a new cluster.
  harm: The operator rolls the image out unchecked.
  source: [update, "https://docs.percona.com/percona-server/8.4/mysql-upgrade-paths.html"]

busy:
  path: 'metadata.annotations["percona.com/pvc-resize-in-progress"]'
  present: true
  kinds: PerconaXtraDBCluster
  fields: spec.pxc.size
  unless: {lookup: set, path: spec.replicas, atLeast: {path: spec.pxc.size}}
  action: warn
  seen: "1.20.0"
  harm: The resize then waits for the new pods, and the new pods wait for the resize.
  remedy: Keep {old} until the annotation percona.com/pvc-resize-in-progress is gone.
  source: [resize, update]

category: stuck
policies:
  - id: percona-xtradb/expansion-off
    rule: no-growth
    each: data
    path: resources.requests.storage
    applied: [{lookup: template}, {lookup: claims}]
    unless: expands
    category: ignored
    action: warn
    seen: "1.20.0"
    harm: Without enableVolumeExpansion the operator keeps the old size, and reports nothing.
    remedy: Keep {old}, or set spec.enableVolumeExpansion to true in the same edit. From 1.20, that is spec.storageScaling.enableVolumeScaling.
    source: [resize, scaling, resizeReport]

  - id: percona-xtradb/growth-without-pods
    rule: no-growth
    each: data
    path: resources.requests.storage
    applied: {lookup: template}
    when: {path: $.spec.pause, equals: true}
    category: outage
    action: warn
    seen: "1.20.0"
    harm: The operator resizes only while all pods exist. Kubernetes refuses the StatefulSet update instead, so the cluster cannot resume.
    remedy: Keep {old}, and grow the disks once the cluster runs.

  - id: percona-xtradb/growth-with-scale-up
    rule: no-growth
    each: data
    path: $.spec.pxc.size
    when: {path: resources.requests.storage, as: quantity, changed: true}
    action: warn
    seen: "1.20.0"
    harm: The operator resizes only while all pods exist, and Kubernetes refuses the StatefulSet update that would add them.
    remedy: Keep {old} until the disks have grown, and add the members in a second edit.

  - id: percona-xtradb/growth-beside-old-claims
    rule: no-growth
    each: data
    path: resources.requests.storage
    when: [expands, {lookup: leftOver, present: true}]
    action: warn
    seen: "1.20.0"
    harm: A PVC left by a scale-down keeps the old size, so the operator starts the resize again and again, and can be left with no StatefulSet.
    remedy: Keep {old} until the PVCs of the members that were scaled away are gone.

  - id: percona-xtradb/growth-after-claims
    rule: no-growth
    each: data
    path: resources.requests.storage
    applied: {lookup: template}
    when:
      - {lookup: template, present: true}
      - {lookup: claims, path: spec.resources.requests.storage, as: quantity, all: true, atLeast: {path: resources.requests.storage}}
    action: warn
    seen: "1.20.0"
    harm: The PVCs are this large already, so the operator keeps its StatefulSet, and Kubernetes refuses each update of it.
    remedy: Write the size that the PVCs have, and then run `kubectl delete statefulset {name}-pxc --cascade=orphan`.
    source: [resize, update]

  - id: percona-xtradb/smaller-than-old-claims
    rule: new-value
    operations: CREATE
    each: data
    path: resources.requests.storage
    unless:
      - {lookup: claims, present: false}
      - {lookup: claims, path: spec.resources.requests.storage, as: quantity, atMost: {path: resources.requests.storage}}
    action: warn
    seen: "1.20.0"
    harm: The cluster takes over larger PVCs, and the operator then fails at each reconcile on what it takes for a shrink.
    remedy: Write the size that the PVCs have.
    source: [resize, shrinkReport]

  - id: percona-xtradb/volume-type
    rule: members
    each: data
    forbid: [add, remove]
    unless:
      - allOf: [hasClaims, {lookup: template, present: true}]
      - allOf: [{path: $.spec.pxc.volumeSpec.persistentVolumeClaim, in: new, present: false},
                {lookup: set, present: true}, {lookup: template, present: false}]
    action: warn
    seen: "1.20.0"
    harm: A StatefulSet cannot gain or lose its PVCs, so the operator fails at each reconcile until the edit is reverted.
    remedy: Keep the kind of volume, or restore a backup into a new cluster.
    source: update

  - id: percona-xtradb/host-path
    rule: frozen
    kinds: PerconaXtraDBCluster
    path: spec.pxc.volumeSpec.hostPath.path
    unless: hasClaims
    category: data-loss
    action: warn
    harm: The pods restart on another directory, without their data.
    remedy: Keep {old}, or restore a backup into a new cluster.
    source: update

  - id: percona-xtradb/proxy-volume
    rule: frozen
    each: proxyClaimTemplate
    path: [resources.requests.storage, storageClassName]
    as: quantity
    applied: {lookup: template, under: spec}
    action: warn
    seen: "1.20.0"
    harm: The operator never resizes the PVCs of ProxySQL. Kubernetes refuses the StatefulSet update, and the state stays error.
    remedy: Keep it as it was.
    source: [update, resizeReport]

  - id: percona-xtradb/sidecar-claims
    rule: frozen
    kinds: PerconaXtraDBCluster
    path: spec.*.sidecarPVCs
    action: warn
    seen: "1.20.0"
    harm: These are volumeClaimTemplates. Kubernetes refuses the StatefulSet update, unless this edit returns to what it has.
    remedy: Keep the list, or mount a PVC of your own with sidecarVolumes.
    source: update

  - id: percona-xtradb/size
    rule: allowed-values
    kinds: PerconaXtraDBCluster
    path: spec.pxc.size
    oneOf: [3, 5]
    evenIfOld: true
    unless:
      - {path: [spec.pause, spec.allowUnsafeConfigurations, spec.unsafeFlags.pxcSize], equals: true}
      - allOf: [{path: spec, in: old, present: true},
                {path: [spec.pxc.size, spec.pause, spec.allowUnsafeConfigurations, spec.unsafeFlags.pxcSize], changed: false}]
    seen: "1.20.0"
    harm: The operator takes only 3 or 5 members, and otherwise applies nothing. Before crVersion 1.15.0 it runs 3 or 5 instead.
    remedy: Write 3 or 5, or set spec.unsafeFlags.pxcSize. To stop the cluster, set spec.pause.
    source: ["percona/percona-xtradb-cluster-operator: pkg/apis/pxc/v1/pxc_types.go, checkSafeDefaults",
             "https://github.com/percona/percona-helm-charts/issues/375"]

  - id: percona-xtradb/lower-case-names
    rule: members
    each: lowerCaseNames
    forbid: [add, remove]
    change: lower_case_table_names changed
    unless: {path: $.status.state, in: old, oneOf: [initializing, error]}  # This may be the rollback.
    category: outage
    action: warn
    harm: Since 8.0, MySQL does not start with another lower_case_table_names than its files were made with.
    remedy: Keep the setting, or dump and restore into a new cluster.
    source: https://dev.mysql.com/doc/refman/8.4/en/identifier-case-sensitivity.html

  - id: percona-xtradb/pause-without-claims
    rule: frozen
    kinds: PerconaXtraDBCluster
    path: spec.pause
    when: [{path: spec.pause, equals: true}, {path: spec.pxc.volumeSpec.emptyDir, present: true}]
    unless: hasClaims
    category: data-loss
    action: warn
    harm: A pause deletes all pods, and the data is on their emptyDir.
    remedy: Make sure of a backup first.
    source: "percona/percona-xtradb-cluster-operator: pkg/apis/pxc/v1/pxc_types.go, CheckNSetDefaults"

  - id: percona-xtradb/fewer-backups
    rule: new-value
    operations: UPDATE
    kinds: PerconaXtraDBCluster
    each: spec.backup.schedule[name]
    path: keep
    when: [{path: name, in: old, present: true}, {path: keep, atLeast: 1}]  # With 0 or no count, all backups are kept.
    unless: [{path: keep, in: old, atLeast: 1, atMost: {path: keep, in: new}}, {path: retention.deleteFromStorage, equals: false}]
    change: keeps only {new} backups
    category: data-loss
    action: warn
    harm: The operator at once deletes the older backups of this schedule, with their files.
    remedy: Copy the backups that you still need first.
    source: "percona/percona-xtradb-cluster-operator: pkg/controller/pxc/backup.go, reconcileBackups"

  - id: percona-xtradb/backup-delete
    rule: delete-guard
    kinds: PerconaXtraDBClusterBackup
    evenIfOrphaning: true
    sparesOperators: true
    when: {path: "metadata.finalizers[*]", oneOf: [percona.com/delete-backup, delete-s3-backup]}
    unless: {path: status.state, equals: Failed}
    warnWhen: {path: "metadata.finalizers[*]", all: true, noneOf: percona.com/delete-backup}  # Only older operators know the other.
    irreversible: true
    harm: Its finalizer deletes the backup's files from the storage.
    remedy: To keep the files, take the finalizer off first.
    source: ["percona/percona-xtradb-cluster-operator: pkg/controller/pxcbackup/controller.go, runBackupFinalizers",
             "percona/k8spxc-docs: docs/backup-cr.md"]
