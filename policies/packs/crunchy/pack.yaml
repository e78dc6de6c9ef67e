apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: crunchy
  title: Crunchy Postgres (PGO)
  since: "0.2"
  description: >-
    Read from CrunchyData/postgres-operator at 0fbac30, after 6.0.3. A set with no name is taken to be the first. The resource records
    neither the major version on disk nor the folder of a repository, so taking back such an edit is warned of too.
match:
  - {group: postgres-operator.crunchydata.com, kind: PostgresCluster, resource: postgresclusters, nameLabel: postgres-operator.crunchydata.com/cluster}
source: "CrunchyData/postgres-operator: internal/controller/postgrescluster/volumes.go, handlePersistentVolumeClaimError"
sources:
  instances: "CrunchyData/postgres-operator: internal/controller/postgrescluster/instance.go, scaleDownInstances"
  backups: "CrunchyData/postgres-operator: internal/controller/postgrescluster/pgbackrest.go"
  restore: "CrunchyData/postgres-operator: internal/controller/postgrescluster/cluster.go, reconcileDataSource"
  postgres: "CrunchyData/postgres-operator: internal/controller/postgrescluster/postgres.go"
  startup: "CrunchyData/postgres-operator: internal/postgres/config.go"

effective:
  - {path: "spec.instances[*].name", synonyms: {"": null}, default: "00"}
  - {path: "spec.instances[*].replicas", default: 1}
  - path: spec.backups.pgbackrest.global
    default: {repo1-path: /pgbackrest/repo1, repo2-path: /pgbackrest/repo2, repo3-path: /pgbackrest/repo3, repo4-path: /pgbackrest/repo4}

conditions:
  cloned: {path: $.status.pgbackrest.restore.id, in: old, matches: "~pgo-bootstrap-.*"}
  hasSource: {path: [$.spec.dataSource.postgresCluster, $.spec.dataSource.pgbackrest], present: true}
  backupsGone: {path: $.spec.backups.pgbackrest, in: new, present: false}
  removalAuthorized: {path: '$.metadata.annotations["postgres-operator.crunchydata.com/authorizeBackupRemoval"]', in: new, equals: "true"}
scopes:
  repos: {path: "spec.backups.pgbackrest.repos[name].volume.volumeClaimSpec", claims: "{name}-{key}"}
  disks:
    - {path: "spec.instances[name].dataVolumeClaimSpec", claims: "{name}-{key}-*-pgdata"}
    - {path: "spec.instances[name].walVolumeClaimSpec", claims: "{name}-{key}-*-pgwal"}
    - {path: "spec.instances[name].tablespaceVolumes[name].dataVolumeClaimSpec", claims: "{name}-*-{key}-tablespace"}
    - repos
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
    delete: {does: cascades, source: [postgres, "https://github.com/CrunchyData/postgres-operator/issues/3674"],
             harm: "The cluster owns its PVCs, so they are deleted with it, those of the backups too."}
    instead: add a set or repository with such disks, and remove this one once that has caught up

policies:
  - id: crunchy/claim-spec
    rule: frozen
    each: volume
    path: [accessModes, selector]
    applied: {lookup: claims, under: spec}
    action: warn
    harm: Kubernetes refuses each update of the claims from then on, so they do not grow any more either.
    remedy: Keep it, or add a set or repository with such disks.

  - id: crunchy/growth-over-limit
    rule: no-growth
    each: volume
    path: resources.requests.storage
    when: {path: resources.limits.storage, as: quantity, below: {path: resources.requests.storage}}
    action: warn
    harm: The operator grows the claims only up to the limit.
    remedy: Raise resources.limits.storage too.
    source: "CrunchyData/postgres-operator: internal/controller/postgrescluster/autogrow.go"

  - id: crunchy/all-sets-replaced
    rule: total
    operations: UPDATE
    path: spec.instances[name]
    having: {path: name, in: old, present: true}
    atLeast: 1
    change: no set keeps its name
    action: warn
    dataLoss: true
    harm: A set cannot be renamed. The operator deletes its instances and claims at once, and no other set holds the data.
    remedy: Keep the old set and add the new one. Remove the old one once the new one is ready and has the primary.
    source: instances

  - id: crunchy/last-ready-set-removed
    rule: total
    operations: UPDATE
    path: status.instances[name]
    having: {path: name, oneOf: [{path: "$.spec.instances[0].name"}, {path: "$.spec.instances[1].name"}]}
    sum: readyReplicas
    atLeast: 1
    when: [{path: "status.instances[1]", present: true}, {path: "spec.instances[2]", present: false}]
    change: no ready set remains
    action: warn
    dataLoss: true
    harm: The operator deletes the claims of a removed set at once, and no instance of the other sets is ready.
    remedy: Wait until another set is ready, and switch over to it first.
    source: instances

  - id: crunchy/tablespace-removed
    rule: members
    each: spec.instances[name].tablespaceVolumes[name]
    forbid: remove
    action: warn
    harm: The pods restart without this disk, and the tables on it cannot be read.
    remedy: Drop the tablespace in PostgreSQL first.
    source: postgres

  - id: crunchy/major-version
    rule: frozen
    path: spec.postgresVersion
    applied: {path: status.postgresVersion}
    action: warn
    harm: This upgrades nothing. The pods restart on another, empty data directory, and the database drops out of sight.
    remedy: Keep {old} until a PGUpgrade has succeeded.
    source: startup

  - id: crunchy/image-version
    rule: new-value
    path: spec.image
    when: {path: spec.image, matches: ".*:(ubi|centos)[0-9]+-1[4-8][.].*"}
    unless:
      - [{path: spec.postgresVersion, equals: 14}, {path: spec.image, matches: ".*:[a-z0-9]+-14[.].*"}]
      - [{path: spec.postgresVersion, equals: 15}, {path: spec.image, matches: ".*:[a-z0-9]+-15[.].*"}]
      - [{path: spec.postgresVersion, equals: 16}, {path: spec.image, matches: ".*:[a-z0-9]+-16[.].*"}]
      - [{path: spec.postgresVersion, equals: 17}, {path: spec.image, matches: ".*:[a-z0-9]+-17[.].*"}]
      - [{path: spec.postgresVersion, equals: 18}, {path: spec.image, matches: ".*:[a-z0-9]+-18[.].*"}]
    action: warn
    harm: A pod does not start on an image of another major version than spec.postgresVersion.
    remedy: Use an image of PostgreSQL {$.spec.postgresVersion}. A PGUpgrade changes the major version.
    source: startup

  - id: crunchy/too-few-for-synchronous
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

  - id: crunchy/repo-removed
    rule: members
    each: repos
    forbid: remove
    unless: backupsGone
    action: warn
    dataLoss: true
    harm: The operator deletes the claim of this repository, with its backups and WAL.
    remedy: Keep it until another repository has a full backup.
    source: backups

  - id: crunchy/backups-removed
    rule: members
    each: repos
    forbid: remove
    when: backupsGone
    unless: removalAuthorized
    action: warn
    harm: The operator pauses, and applies nothing until the backups are back or their removal is authorized.
    remedy: Keep spec.backups. To delete the backups, set the annotation postgres-operator.crunchydata.com/authorizeBackupRemoval to "true".
    source: backups

  - id: crunchy/repo-layout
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
    source: ["CrunchyData/postgres-operator: internal/pgbackrest/util.go", "https://github.com/CrunchyData/postgres-operator/issues/3711"]

  - id: crunchy/source-added
    rule: members
    each: sources
    forbid: add
    unless: cloned
    action: warn
    dataLoss: true
    harm: The operator stops all instances, and restores this source over the data.
    remedy: Put the data source into a new cluster.
    source: restore

  - id: crunchy/source-wakes
    rule: frozen
    path: spec.backups.pgbackrest.restore.enabled
    when: [hasSource, {path: spec.backups.pgbackrest.restore.enabled, in: old, equals: true}, {path: status.pgbackrest.restore.id, in: old, present: true}]
    unless: cloned
    action: warn
    dataLoss: true
    harm: With the restore switched off, the operator takes spec.dataSource for a new request, and restores that over the data.
    remedy: Remove spec.dataSource in the same edit.
    source: restore

  - id: crunchy/source-changed
    rule: frozen
    each: sources
    path: [clusterName, repoName, repo, options]
    when: {path: $.status.pgbackrest.restore.succeeded, in: old, atLeast: 1}
    action: warn
    harm: The data source is restored only once, so nothing happens.
    remedy: Restore through spec.backups.pgbackrest.restore, or create a new cluster.
    source: restore

  - id: crunchy/init-sql
    rule: new-value
    operations: UPDATE
    path: spec.databaseInitSQL
    when: {path: status.databaseInitSQL, in: old, present: true}
    action: warn
    harm: The operator has run a script already, and runs no other.
    remedy: Remove spec.databaseInitSQL, wait until it has left the status, and then set it again.
    source: postgres

  - id: crunchy/standby-without-source
    rule: new-value
    path: spec.standby
    when: {path: spec.standby.enabled, equals: true}
    unless: {path: [spec.standby.host, spec.standby.repoName], present: true}
    action: warn
    harm: The operator stops at a standby with no source, and applies nothing else.
    remedy: Set spec.standby.host or spec.standby.repoName.
    source: "CrunchyData/postgres-operator: internal/controller/postgrescluster/controller.go"

  - id: crunchy/fewer-backups
    rule: no-shrink
    each: spec.backups.pgbackrest.global
    path: [repo1-retention-full, repo2-retention-full, repo3-retention-full, repo4-retention-full]
    unless: {path: [repo1-retention-full-type, repo2-retention-full-type, repo3-retention-full-type, repo4-retention-full-type], changed: true}
    action: warn
    dataLoss: true
    harm: After the next backup, pgBackRest deletes the older ones with their WAL.
    remedy: Keep {old}, or copy the backups that you still need.
    source: backups

  - id: crunchy/fixed-parameter
    rule: allowed-values
    each: spec.patroni.dynamicConfiguration.postgresql.parameters
    path: [archive_mode, archive_command, restore_command, ssl, wal_level]
    oneOf: ["on", true, logical]
    action: warn
    harm: The operator overwrites this parameter, and reports nothing.
    remedy: Leave it out.
    source: [postgres, "CrunchyData/postgres-operator: internal/postgres/parameters.go"]

  - id: crunchy/half-custom-tls
    rule: new-value
    path: [spec.customTLSSecret.name, spec.customReplicationTLSSecret.name]
    when: {path: "spec.instances[*].replicas", atLeast: 2}
    unless: [[{path: spec.customTLSSecret, present: true}, {path: spec.customReplicationTLSSecret, present: true}]]
    action: warn
    harm: The server and the replicas then have certificates of different authorities, so replication stops.
    remedy: Set both customTLSSecret and customReplicationTLSSecret, with the same ca.crt.
    source: "CrunchyData/postgres-operator: postgrescluster_types.go, CustomTLSSecret"
