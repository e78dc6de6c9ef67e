apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: percona-postgres
  title: Percona for PostgreSQL
  since: "0.2"
  description: >-
    Read from percona/percona-postgresql-operator at adafb34, after 3.0.0. It builds on PGO, but does not own its PVCs. The resource
    records neither the major version on disk nor the path of a repository, so the rollback of such an edit gets a warning too.
extends: crunchy
without: [repo-removed, backups-removed, source-wakes, source-changed]
removed: [init-sql, standby-without-source]
match:
  - {group: pgv2.percona.com, kind: PerconaPGCluster, resource: perconapgclusters, nameLabel: postgres-operator.crunchydata.com/cluster}
source: "percona/percona-postgresql-operator: internal/controller/postgrescluster/volumes.go, handlePersistentVolumeClaimError"
sources:
  instances: "percona/percona-postgresql-operator: internal/controller/postgrescluster/instance.go, scaleDownInstances"
  backups: "percona/percona-postgresql-operator: internal/controller/postgrescluster/pgbackrest.go"
  restore: "percona/percona-postgresql-operator: internal/controller/postgrescluster/cluster.go, reconcileDataSource"
  postgres: "percona/percona-postgresql-operator: internal/controller/postgrescluster/postgres.go"
  finalizers: "percona/percona-postgresql-operator: percona/controller/pgcluster/finalizer.go"
  startup: "percona/percona-postgresql-operator: internal/postgres/config.go"
  stanza: "percona/percona-postgresql-operator: internal/pgbackrest/util.go"
  autogrow: "percona/percona-postgresql-operator: internal/controller/postgrescluster/postgres.go, setVolumeSize"

volumes:
  - name: volume
    delete: {does: erases, when: {path: "metadata.finalizers[*]", equals: percona.com/delete-pvc}, source: finalizers,
             harm: "With the finalizer percona.com/delete-pvc, the operator deletes all PVCs, those of the backups too.",
             remedy: "To keep them, take that finalizer out first."}

policies:
  - id: percona-postgres/all-sets-replaced
    harm: A set cannot be renamed. The operator deletes its instances at once, and the data stays behind on PVCs that no pod uses.

  - id: percona-postgres/last-ready-set-removed
    path: status.postgres.instances[name]
    sum: ready
    when: {some: "status.postgres.instances[*]", atLeast: 2}
    category: outage
    harm: The operator deletes the instances of a removed set at once, and no instance of the other sets is ready.

  - id: percona-postgres/major-version
    applied: null
    sparesOperators: true  # The operator writes it at the end of an upgrade.
    remedy: Keep {old}, and create a PerconaPGUpgrade.

  - id: percona-postgres/image-version
    when:
      anyOf:
        - {path: spec.image, extract: "-ppg([0-9]{2})", as: number, present: true, noneOf: {path: spec.postgresVersion}}
        - {path: spec.image, extract: "distribution-postgresql:([0-9]{2})", as: number, present: true, noneOf: {path: spec.postgresVersion}}
    remedy: Use an image of PostgreSQL {$.spec.postgresVersion}. A PerconaPGUpgrade changes the major version.

  - id: percona-postgres/backups-deleted
    rule: delete-guard
    evenIfOrphaning: true
    when: {path: "metadata.finalizers[*]", equals: percona.com/delete-backups}
    irreversible: true
    harm: With the finalizer percona.com/delete-backups, the operator empties every repository, those in buckets too.
    remedy: To keep the backups, take that finalizer out first.
    source: [finalizers, "https://docs.percona.com/percona-operator-for-postgresql/backups-delete.html"]

  - id: percona-postgres/backups-off
    rule: frozen
    path: spec.backups.enabled
    when: [{path: spec.backups.enabled, equals: false}, {path: "spec.backups.pgbackrest.repos[*].volume", in: old, present: true}]
    unless: {path: 'metadata.annotations["pgv2.percona.com/authorizeBackupRemoval"]', equals: "true"}
    category: stuck
    action: warn
    harm: The operator pauses, and applies nothing until the backups are back or their removal is authorized.
    remedy: Keep them on, or set the annotation pgv2.percona.com/authorizeBackupRemoval to "true".
    source: backups

  - id: percona-postgres/standby-left-out
    rule: members
    each: spec.standby
    forbid: remove
    when: {path: enabled, equals: true}
    category: outage
    harm: The operator keeps the last standby settings that it saw, so the cluster is not promoted.
    remedy: Set spec.standby.enabled to false, and remove the section after the promotion.
    source: ["percona/percona-postgresql-operator: pkg/apis/pgv2.percona.com/v2/perconapgcluster_types.go, ToCrunchy",
             "https://github.com/percona/percona-postgresql-operator/issues/1687"]

  - id: percona-postgres/cron-off
    rule: frozen
    path: spec.extensions.pg_cron.enabled
    when: {path: spec.extensions.pg_cron.enabled, in: old, equals: true}
    category: data-loss
    action: warn
    harm: The operator drops the extension, and its jobs with it.
    remedy: Keep it on, or save the table cron.job first.
    source: "percona/percona-postgresql-operator: internal/pgcron/postgres.go"

  - id: percona-postgres/extension-removed
    rule: members
    each: spec.extensions.custom[name]
    forbid: remove
    category: stuck
    action: warn
    harm: The operator drops the extension, with its own tables. If anything depends on it, the operator fails and applies nothing else.
    remedy: Keep it, or first remove what uses it.
    source: "percona/percona-postgresql-operator: percona/controller/pgcluster/controller.go, reconcileCustomExtensions"
