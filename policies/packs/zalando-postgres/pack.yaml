apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: zalando-postgres
  title: Zalando Postgres
  description: >-
    Read from zalando/postgres-operator at a7aaad0 and tried on 2.0.1, under its default configuration. The resource does not record
    the version that runs, so an upgrade that waits for its maintenance window looks done.
removed: [scheduler, limits-alone, probe-handler, user-name, standby-upgrade]
match:
  - {group: acid.zalan.do, versions: v1, kind: postgresql, resource: postgresqls, nameLabel: cluster-name, labels: {application: spilo}}
source: volumes
sources:
  classReport: https://github.com/zalando/postgres-operator/issues/2417
  volumes: "zalando/postgres-operator: pkg/cluster/volumes.go"
  manual: "zalando/postgres-operator: docs/user.md"
effective: {path: spec.volume.storageClass, synonyms: {"": null}}
restartHold: {never: true}

volumes:
  - name: volume
    size: spec.volume.size
    class: spec.volume.storageClass
    claims: pgdata-{name}-#
    statefulSet: "{name}"
    # The manual's way to smaller disks starts with this edit, so it only warns.
    shrink: {does: ignores, seen: 2.0.1, action: warn, source: [volumes, manual],
             harm: "The operator leaves the PVCs as they are, with one log line, and gives later ones the smaller size.",
             remedy: "Keep {old}, or replace the PVC of one replica at a time, and switch over before you replace the primary's."}
    cannotExpand: {does: wedges, seen: 2.0.1, harm: Each periodic sync stops at the PVC with SyncFailed., source: "https://github.com/zalando/postgres-operator/issues/2254"}
    reclass: {does: ignores, seen: 2.0.1, action: warn, harm: "The operator replaces the StatefulSet, but the PVCs stay as they are.", source: classReport}
    claimSpec: {does: ignores, id: zalando-postgres/volume-selector, path: spec.volume.selector, seen: 2.0.1, action: warn,
                harm: "The operator replaces the StatefulSet, but the PVCs stay as they are.", source: classReport}
    delete: {does: erases, seen: 2.0.1, harm: "Unless it is configured otherwise, the operator deletes the PVCs with the cluster."}
    instead: clone the cluster

category: ignored
policies:
  - id: zalando-postgres/growth-too-small
    rule: no-growth
    each: volume
    path: spec.volume.size
    within: 1Gi
    applied: {lookup: claims}
    action: warn
    seen: 2.0.1
    harm: The operator rounds sizes down to whole GiB before it compares them, and so ignores this.
    remedy: Reach the next GiB.
    source: "zalando/postgres-operator: pkg/cluster/volumes.go, quantityToGigabyte"

  - id: zalando-postgres/sub-path
    rule: frozen
    path: spec.volume.subPath
    as: zero-is-absent
    category: data-loss
    harm: The pods restart on another directory, and the database drops out of sight. Its files remain.
    remedy: Keep subPath as it was. Clone the cluster to change the layout.
    source: ["zalando/postgres-operator: pkg/cluster/k8sres.go", "zalando/postgres-operator: docs/reference/cluster_manifest.md"]

  - id: zalando-postgres/sub-path-expression
    rule: frozen
    path: spec.volume.isSubPathExpr
    default: false
    when: {path: spec.volume.subPath, changed: false, matches: '.*\$\(.*'}
    category: data-loss
    action: warn
    since: "0.2"
    harm: The variables in subPath decide the directory, so pods that restart no longer find the database.
    remedy: Keep {old}.
    source: "zalando/postgres-operator: pkg/cluster/k8sres.go, generateVolumeMounts"

  - id: zalando-postgres/downgrade
    rule: no-shrink
    each: volume
    path: spec.postgresql.version
    unless:
      # Lowering the version is the documented way to clear this annotation.
      - {path: metadata.annotations.last-major-upgrade-failure, in: old, present: true}
      # The upgrade still waits for its maintenance window.
      - {lookup: set, path: "spec.template.spec.containers[name=postgres].env[name=PGVERSION].value", atMost: {path: spec.postgresql.version}}
    # After the next sync, nothing shows that it still waits.
    warnWhen: {some: "spec.maintenanceWindows[*]", in: old}
    seen: 2.0.1
    harm: The operator downgrades no data. It only restarts the pods with the lower version in their environment.
    remedy: Keep {old}, or dump and restore into a new cluster.
    source: "zalando/postgres-operator: pkg/cluster/cluster.go, Update"

  - id: zalando-postgres/standby-added
    rule: members
    each: spec.standby
    forbid: add
    category: outage
    harm: The database turns read-only, and does not catch up with the source.
    remedy: Create the standby as a new cluster.
    source: ["zalando/postgres-operator: pkg/cluster/sync.go, syncStandbyClusterConfiguration", manual]

  - id: zalando-postgres/initdb
    rule: frozen
    path: spec.patroni.initdb
    action: warn
    harm: This counts only when the database is created. The pods restart all the same.
    remedy: Dump and restore into a new cluster.
    source: "zalando/postgres-operator: docs/reference/cluster_manifest.md"

  - id: zalando-postgres/clone
    rule: new-value
    path: [spec.clone.cluster, spec.clone.timestamp]
    operations: UPDATE
    action: warn
    since: "0.2"
    harm: This counts only when the database is created. The pods restart, and nothing is restored.
    remedy: Create the clone as a new cluster, under another name.
    source: "https://github.com/zalando/postgres-operator/issues/1462"

  - id: zalando-postgres/strict-without-replica
    rule: new-value
    path: [spec.numberOfInstances, spec.patroni.synchronous_mode, spec.patroni.synchronous_mode_strict]
    when:
      - {path: spec.numberOfInstances, equals: 1}
      - {path: spec.patroni.synchronous_mode, equals: true}
      - {path: spec.patroni.synchronous_mode_strict, equals: true}
    unless: {path: spec.standby, present: true}
    category: outage
    action: warn
    since: "0.2"
    harm: In strict mode every write waits for a replica, and there is none.
    remedy: Run at least 2 instances, or switch synchronous_mode_strict off first.
    source: "patroni/patroni: docs/replication_modes.rst"
