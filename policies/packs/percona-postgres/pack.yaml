apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: percona-postgres
  title: Percona for PostgreSQL
  since: "0.2"
  description: >-
    Read from percona/percona-postgresql-operator at adafb34, after 3.0.0. It builds on PGO, but does not own its claims. The resource
    records neither the major version on disk nor the folder of a repository, so taking back such an edit is warned of too.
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

effective:
  - {path: "spec.instances[*].name", synonyms: {"": null}, default: "00"}
  - {path: "spec.instances[*].replicas", default: 1}
  - path: spec.backups.pgbackrest.global
    default: {repo1-path: /pgbackrest/repo1, repo2-path: /pgbackrest/repo2, repo3-path: /pgbackrest/repo3, repo4-path: /pgbackrest/repo4}

scopes:
  disks:
    - {path: "spec.instances[name].dataVolumeClaimSpec", claims: "{name}-{key}-*-pgdata"}
    - {path: "spec.instances[name].walVolumeClaimSpec", claims: "{name}-{key}-*-pgwal"}
    - {path: "spec.instances[name].tablespaceVolumes[name].dataVolumeClaimSpec", claims: "{name}-*-{key}-tablespace"}
    - {path: "spec.backups.pgbackrest.repos[name].volume.volumeClaimSpec", claims: "{name}-{key}"}
  sources: [{path: spec.dataSource.postgresCluster}, {path: spec.dataSource.pgbackrest}]

volumes:
  - name: volume
    each: disks
    size: resources.requests.storage
    class: storageClassName
    action: warn
    cannotExpand: {does: ignores, harm: "The claims keep their size, and the operator goes on with only an Event and a condition."}
    shrink: ignores
    reclass: {does: ignores, harm: "Kubernetes refuses each update of the claims from then on, so they do not grow any more either.",
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: storageClassName}}}
    drift: {does: ignores, action: warn, unless: {path: resources.limits.storage, present: true}}  # With a limit, claims may grow by themselves.
    delete: {does: erases, when: {path: "metadata.finalizers[*]", equals: percona.com/delete-pvc}, source: finalizers,
             harm: "With the finalizer percona.com/delete-pvc, the operator deletes all claims, those of the backups too.",
             remedy: "To keep them, take that finalizer out first."}
    instead: add a set or repository with such disks, and remove this one once that has caught up

policies:
  - id: percona-postgres/claim-spec
    rule: frozen
    each: volume
    path: [accessModes, selector]
    applied: {lookup: claims, under: spec}
    action: warn
    harm: Kubernetes refuses each update of the claims from then on, so they do not grow any more either.
    remedy: Keep it, or add a set or repository with such disks.

  - id: percona-postgres/growth-over-limit
    rule: no-growth
    each: volume
    path: resources.requests.storage
    when: {path: resources.limits.storage, as: quantity, below: {path: resources.requests.storage}}
    action: warn
    harm: The operator grows the claims only up to the limit.
    remedy: Raise resources.limits.storage too.
    source: "percona/percona-postgresql-operator: internal/controller/postgrescluster/postgres.go, setVolumeSize"

  - id: percona-postgres/all-sets-replaced
    rule: total
    operations: UPDATE
    path: spec.instances[name]
    having: {path: name, in: old, present: true}
    atLeast: 1
    change: no set keeps its name
    action: warn
    harm: A set cannot be renamed. The operator deletes its instances at once, and the data stays behind on claims that no pod uses.
    remedy: Keep the old set and add the new one. Remove the old one once the new one is ready and has the primary.
    source: instances

  - id: percona-postgres/last-ready-set-removed
    rule: total
    operations: UPDATE
    path: status.postgres.instances[name]
    having: {path: name, oneOf: [{path: "$.spec.instances[0].name"}, {path: "$.spec.instances[1].name"}]}
    sum: ready
    atLeast: 1
    when: [{path: "status.postgres.instances[1]", present: true}, {path: "spec.instances[2]", present: false}]
    change: no ready set remains
    action: warn
    harm: The operator deletes the instances of a removed set at once, and no instance of the other sets is ready.
    remedy: Wait until another set is ready, and switch over to it first.
    source: instances

  - id: percona-postgres/tablespace-removed
    rule: members
    each: spec.instances[name].tablespaceVolumes[name]
    forbid: remove
    action: warn
    harm: The pods restart without this disk, and the tables on it cannot be read.
    remedy: Drop the tablespace in PostgreSQL first.
    source: postgres

  - id: percona-postgres/major-version
    rule: frozen
    path: spec.postgresVersion
    sparesOperators: true  # The operator writes it at the end of an upgrade.
    action: warn
    harm: This upgrades nothing. The pods restart on another, empty data directory, and the database drops out of sight.
    remedy: Keep {old}, and create a PerconaPGUpgrade.
    source: startup

  - id: percona-postgres/image-version
    rule: new-value
    path: spec.image
    when: {path: spec.image, matches: ".*(-ppg|percona-distribution-postgresql:)1[4-8].*"}
    unless:
      - [{path: spec.postgresVersion, equals: 14}, {path: spec.image, matches: ".*(-ppg|:)14.*"}]
      - [{path: spec.postgresVersion, equals: 15}, {path: spec.image, matches: ".*(-ppg|:)15.*"}]
      - [{path: spec.postgresVersion, equals: 16}, {path: spec.image, matches: ".*(-ppg|:)16.*"}]
      - [{path: spec.postgresVersion, equals: 17}, {path: spec.image, matches: ".*(-ppg|:)17.*"}]
      - [{path: spec.postgresVersion, equals: 18}, {path: spec.image, matches: ".*(-ppg|:)18.*"}]
    action: warn
    harm: A pod does not start on an image of another major version than spec.postgresVersion.
    remedy: Use an image of PostgreSQL {$.spec.postgresVersion}. A PerconaPGUpgrade changes the major version.
    source: startup

  - id: percona-postgres/too-few-for-synchronous
    rule: total
    path: spec.instances[name]
    sum: replicas
    atLeast: 2
    when:
      - {path: spec.patroni.dynamicConfiguration.synchronous_mode, equals: true}
      - {path: spec.patroni.dynamicConfiguration.synchronous_mode_strict, equals: true}
    action: warn
    harm: In strict synchronous mode, each commit waits for a standby, and there is none.
    remedy: Keep two instances, or switch synchronous_mode_strict off first.
    source: instances

  - id: percona-postgres/backups-deleted
    rule: delete-guard
    evenIfOrphaning: true
    when: {path: "metadata.finalizers[*]", equals: percona.com/delete-backups}
    irreversible: true
    harm: With the finalizer percona.com/delete-backups, the operator empties every repository, those in buckets too.
    remedy: To keep the backups, take that finalizer out first.
    source: finalizers

  - id: percona-postgres/backups-off
    rule: frozen
    path: spec.backups.enabled
    when: [{path: spec.backups.enabled, equals: false}, {path: "spec.backups.pgbackrest.repos[*].volume", in: old, present: true}]
    unless: {path: 'metadata.annotations["pgv2.percona.com/authorizeBackupRemoval"]', equals: "true"}
    action: warn
    harm: The operator pauses, and applies nothing until the backups are back or their removal is authorized.
    remedy: Keep them on, or set the annotation pgv2.percona.com/authorizeBackupRemoval to "true".
    source: backups

  - id: percona-postgres/repo-layout
    rule: frozen
    each: spec.backups.pgbackrest
    path: [global.repo1-path, global.repo2-path, global.repo3-path, global.repo4-path,
           global.repo1-cipher-type, global.repo2-cipher-type, global.repo3-cipher-type, global.repo4-cipher-type]
    unless:
      - {path: repos, changed: true}
      - {path: "$.status.pgbackrest.repos[*].stanzaCreated", in: old, equals: false}
    action: warn
    harm: The operator sets a repository up again only for another bucket, endpoint or region. Backups and WAL archiving fail, and WAL piles up.
    remedy: Keep it, and add another repository with the new setting.
    source: ["percona/percona-postgresql-operator: internal/pgbackrest/util.go", "https://github.com/CrunchyData/postgres-operator/issues/3711"]

  - id: percona-postgres/source-added
    rule: members
    each: sources
    forbid: add
    action: warn
    dataLoss: true
    harm: The operator stops all instances, and restores this source over the data.
    remedy: Put the data source into a new cluster.
    source: restore

  - id: percona-postgres/init-sql
    rule: new-value
    operations: UPDATE
    path: spec.databaseInitSQL
    when: [{path: spec.databaseInitSQL, in: old, present: true}, {path: status.state, in: old, equals: ready}]
    action: warn
    harm: The operator has run a script already, and runs no other.
    remedy: Remove spec.databaseInitSQL, let the operator see that, and then set it again.
    source: postgres

  - id: percona-postgres/standby-without-source
    rule: new-value
    path: spec.standby
    when: {path: spec.standby.enabled, equals: true}
    unless: {path: [spec.standby.host, spec.standby.repoName], present: true}
    action: warn
    harm: The operator stops at a standby with no source, and applies nothing else.
    remedy: Set spec.standby.host or spec.standby.repoName.
    source: "percona/percona-postgresql-operator: internal/controller/postgrescluster/controller.go"

  - id: percona-postgres/standby-left-out
    rule: members
    each: spec.standby
    forbid: remove
    when: {path: enabled, equals: true}
    harm: The operator keeps the last standby settings that it saw, so the cluster is not promoted.
    remedy: Set spec.standby.enabled to false, and remove the section after the promotion.
    source: ["percona/percona-postgresql-operator: pkg/apis/pgv2.percona.com/v2/perconapgcluster_types.go, ToCrunchy",
             "https://github.com/percona/percona-postgresql-operator/issues/1687"]

  - id: percona-postgres/cron-off
    rule: frozen
    path: spec.extensions.pg_cron.enabled
    when: {path: spec.extensions.pg_cron.enabled, in: old, equals: true}
    action: warn
    dataLoss: true
    harm: The operator drops the extension, and its jobs with it.
    remedy: Keep it on, or save the table cron.job first.
    source: "percona/percona-postgresql-operator: internal/pgcron/postgres.go"

  - id: percona-postgres/extension-removed
    rule: members
    each: spec.extensions.custom[name]
    forbid: remove
    action: warn
    harm: The operator drops the extension, with its own tables. If anything depends on it, the operator fails and applies nothing else.
    remedy: Keep it, or first remove what uses it.
    source: "percona/percona-postgresql-operator: percona/controller/pgcluster/controller.go, reconcileCustomExtensions"

  - id: percona-postgres/fewer-backups
    rule: no-shrink
    each: spec.backups.pgbackrest.global
    path: [repo1-retention-full, repo2-retention-full, repo3-retention-full, repo4-retention-full]
    unless: {path: [repo1-retention-full-type, repo2-retention-full-type, repo3-retention-full-type, repo4-retention-full-type], changed: true}
    action: warn
    dataLoss: true
    harm: After the next backup, pgBackRest deletes the older ones with their WAL.
    remedy: Keep {old}, or copy the backups that you still need.
    source: backups
