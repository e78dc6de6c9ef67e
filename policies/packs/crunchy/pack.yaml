apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: crunchy
  title: Crunchy Postgres (PGO)
  since: "0.2"
  description: >-
    Read from CrunchyData/postgres-operator at 0fbac30, after 6.0.3. A set with no name is taken to be the first. The resource records
    neither the major version on disk nor the path of a repository, so the rollback of such an edit gets a warning too.
removed: [init-sql, standby-without-source, fixed-parameter, half-custom-tls]
match:
  - {group: postgres-operator.crunchydata.com, kind: PostgresCluster, resource: postgresclusters, nameLabel: postgres-operator.crunchydata.com/cluster}
source: "CrunchyData/postgres-operator: internal/controller/postgrescluster/volumes.go, handlePersistentVolumeClaimError"
sources:
  instances: "CrunchyData/postgres-operator: internal/controller/postgrescluster/instance.go, scaleDownInstances"
  backups: "CrunchyData/postgres-operator: internal/controller/postgrescluster/pgbackrest.go"
  restore: "CrunchyData/postgres-operator: internal/controller/postgrescluster/cluster.go, reconcileDataSource"
  postgres: "CrunchyData/postgres-operator: internal/controller/postgrescluster/postgres.go"
  stanza: "CrunchyData/postgres-operator: internal/pgbackrest/util.go"
  autogrow: "CrunchyData/postgres-operator: internal/controller/postgrescluster/autogrow.go"
  startup: "CrunchyData/postgres-operator: internal/postgres/config.go"

effective:
  - {path: "spec.instances[*].name", synonyms: {"": null}, default: "00"}
  - {path: "spec.instances[*].replicas", default: 1}
  - path: spec.backups.pgbackrest.global
    default: {repo1-path: /pgbackrest/repo1, repo1-cipher-type: none, repo1-retention-full-type: count,
              repo2-path: /pgbackrest/repo2, repo2-cipher-type: none, repo2-retention-full-type: count,
              repo3-path: /pgbackrest/repo3, repo3-cipher-type: none, repo3-retention-full-type: count,
              repo4-path: /pgbackrest/repo4, repo4-cipher-type: none, repo4-retention-full-type: count}

conditions:
  cloned: {path: $.status.pgbackrest.restore.id, in: old, matches: "~pgo-bootstrap-.*"}
  backupsGone: {path: $.spec.backups.pgbackrest, in: new, present: false}
  keepsStanza:  # The repository is set up, and the edit gives the operator no reason to set it up again.
    - {path: name, in: old, present: true}
    - {path: [s3.bucket, s3.endpoint, s3.region, gcs.bucket, azure.container], changed: false}
    - {none: "$.status.pgbackrest.repos[*]", in: old, where: [{path: name, equals: {outer: name}}, {path: stanzaCreated, equals: false}]}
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
    cannotExpand: {does: ignores, harm: "The PVCs keep their size, and the operator goes on with only an Event and a condition."}
    shrink: ignores
    reclass: {does: ignores, harm: "Kubernetes refuses each update of the PVCs from then on, so they do not grow any more either.",
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: storageClassName}}}
    claimSpec: {does: ignores, id: crunchy/claim-spec,
                harm: "Kubernetes refuses each update of the PVCs from then on, so they do not grow any more either."}
    drift: {does: ignores, action: warn, unless: {path: resources.limits.storage, present: true}}  # With a limit, PVCs may grow by themselves.
    delete: {does: cascades, source: [postgres, "https://github.com/CrunchyData/postgres-operator/issues/3674"],
             harm: "The cluster owns its PVCs, so they are deleted with it, those of the backups too."}
    instead: add a set or repository with such disks, and remove this one once the new one has the primary or a full backup

category: outage
policies:
  - id: crunchy/growth-over-limit
    rule: no-growth
    each: volume
    path: resources.requests.storage
    when: {path: resources.limits.storage, as: quantity, below: {path: resources.requests.storage}}
    category: ignored
    action: warn
    harm: The operator grows the PVCs only up to the limit.
    remedy: Raise resources.limits.storage too.
    source: autogrow

  - id: crunchy/all-sets-replaced
    rule: total
    operations: UPDATE
    path: spec.instances[name]
    having: {path: name, in: old, present: true}
    atLeast: 1
    change: no set keeps its name
    category: data-loss
    action: warn
    harm: A set cannot be renamed. The operator deletes its instances and PVCs at once, and no other set holds the data.
    remedy: Keep the old set and add the new one. Remove the old one once the new one is ready and has the primary.
    source: instances

  - id: crunchy/last-ready-set-removed
    rule: total
    operations: UPDATE
    path: status.instances[name]
    having: {path: name, oneOf: {path: "$.spec.instances[*].name"}}
    sum: readyReplicas
    atLeast: 1
    when: {some: "status.instances[*]", atLeast: 2}  # With one set, all-sets-replaced reports it.
    change: no ready set remains
    category: data-loss
    action: warn
    harm: The operator deletes the PVCs of a removed set at once, and no instance of the other sets is ready.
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
    when:
      - {path: spec.image, matches: ".*:(ubi|centos)[0-9]+-[0-9]{2}[.].*"}
      - {path: spec.image, extract: ":[a-z]+[0-9]+-([0-9]+)[.]", as: number, noneOf: {path: spec.postgresVersion}}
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
    category: data-loss
    action: warn
    harm: The operator deletes the PVC of this repository, with its backups and WAL.
    remedy: Keep it until another repository has a full backup.
    source: backups

  - id: crunchy/backups-removed
    rule: members
    each: repos
    forbid: remove
    when: backupsGone
    unless: {path: '$.metadata.annotations["postgres-operator.crunchydata.com/authorizeBackupRemoval"]', in: new, equals: "true"}
    category: stuck
    action: warn
    harm: The operator pauses, and applies nothing until the backups are back or their removal is authorized.
    remedy: Keep spec.backups. To delete the backups, set the annotation postgres-operator.crunchydata.com/authorizeBackupRemoval to "true".
    source: backups

  - id: crunchy/repo-layout
    rule: frozen
    each: spec.backups.pgbackrest
    path: [global.repo1-path, global.repo2-path, global.repo3-path, global.repo4-path,
           global.repo1-cipher-type, global.repo2-cipher-type, global.repo3-cipher-type, global.repo4-cipher-type]
    when:
      anyOf:
        - allOf:
            - {path: [global.repo1-path, global.repo1-cipher-type], changed: true}
            - {some: "repos[name]", where: [{path: name, equals: repo1}, keepsStanza]}
        - allOf:
            - {path: [global.repo2-path, global.repo2-cipher-type], changed: true}
            - {some: "repos[name]", where: [{path: name, equals: repo2}, keepsStanza]}
        - allOf:
            - {path: [global.repo3-path, global.repo3-cipher-type], changed: true}
            - {some: "repos[name]", where: [{path: name, equals: repo3}, keepsStanza]}
        - allOf:
            - {path: [global.repo4-path, global.repo4-cipher-type], changed: true}
            - {some: "repos[name]", where: [{path: name, equals: repo4}, keepsStanza]}
    action: warn
    harm: The operator sets a repository up again only for another bucket, endpoint or region. Backups and WAL archiving fail, and WAL piles up.
    remedy: Keep it, and add another repository with the new setting.
    source: [stanza, "https://github.com/CrunchyData/postgres-operator/issues/3711"]

  - id: crunchy/source-added
    rule: members
    each: sources
    forbid: add
    unless: cloned
    category: data-loss
    action: warn
    harm: The operator stops all instances, and restores this source over the data.
    remedy: Put the data source into a new cluster.
    source: restore

  - id: crunchy/source-wakes
    rule: frozen
    path: spec.backups.pgbackrest.restore.enabled
    when:
      - {path: [spec.dataSource.postgresCluster, spec.dataSource.pgbackrest], present: true}
      - {path: spec.backups.pgbackrest.restore.enabled, in: old, equals: true}
      - {path: status.pgbackrest.restore.id, in: old, present: true}
    unless: cloned
    category: data-loss
    action: warn
    harm: With the restore switched off, the operator takes spec.dataSource for a new request, and restores that over the data.
    remedy: Remove spec.dataSource in the same edit.
    source: restore

  - id: crunchy/source-changed
    rule: frozen
    each: sources
    path: [clusterName, repoName, repo, options]
    when: {path: $.status.pgbackrest.restore.succeeded, in: old, atLeast: 1}
    category: ignored
    action: warn
    harm: The data source is restored only once, so nothing happens.
    remedy: Restore through spec.backups.pgbackrest.restore, or create a new cluster.
    source: restore

  - id: crunchy/fewer-backups
    rule: no-shrink
    each: spec.backups.pgbackrest.global
    path: [repo1-retention-full, repo2-retention-full, repo3-retention-full, repo4-retention-full]
    default: 9999999  # Without a setting, pgBackRest keeps every backup, as it does with this maximum.
    when:
      anyOf:
        - allOf: [{path: repo1-retention-full, changed: true, present: true}, {path: repo1-retention-full-type, changed: false},
                  {path: "$.spec.backups.pgbackrest.repos[name=repo1]", in: old, present: true}]
        - allOf: [{path: repo2-retention-full, changed: true, present: true}, {path: repo2-retention-full-type, changed: false},
                  {path: "$.spec.backups.pgbackrest.repos[name=repo2]", in: old, present: true}]
        - allOf: [{path: repo3-retention-full, changed: true, present: true}, {path: repo3-retention-full-type, changed: false},
                  {path: "$.spec.backups.pgbackrest.repos[name=repo3]", in: old, present: true}]
        - allOf: [{path: repo4-retention-full, changed: true, present: true}, {path: repo4-retention-full-type, changed: false},
                  {path: "$.spec.backups.pgbackrest.repos[name=repo4]", in: old, present: true}]
    category: data-loss
    action: warn
    harm: After the next backup, pgBackRest deletes the older ones with their WAL.
    remedy: Keep {old}, or copy the backups that you still need.
    source: backups
