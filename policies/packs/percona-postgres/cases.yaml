apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  secondSet: "spec.instances[name=next].dataVolumeClaimSpec"
  kept:
    spec.backups.pgbackrest.global:
      repo1-retention-full: "14"
      repo2-retention-full: "14"
      repo3-retention-full: "14"
      repo4-retention-full: "14"
  fourRepos:
    "spec.backups.pgbackrest.repos[name=repo3].gcs.bucket": c
    "spec.backups.pgbackrest.repos[name=repo4].azure.container": d
  smallDisk: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
  fourSets:
    "spec.instances[name=a].dataVolumeClaimSpec": $smallDisk
    "spec.instances[name=b].dataVolumeClaimSpec": $smallDisk
    "spec.instances[name=c].dataVolumeClaimSpec": $smallDisk
object:
  apiVersion: pgv2.percona.com/v2
  kind: PerconaPGCluster
  metadata: {name: orders, namespace: shop}
  spec:
    postgresVersion: 16
    instances:
      - name: main
        replicas: 2
        dataVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
    backups:
      pgbackrest:
        repos:
          - name: repo1
            volume: {volumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}}
          - {name: repo2, s3: {bucket: a, endpoint: s3.example.com, region: north}}
cases:
  percona-postgres/volume-shrink:
    - {name: the data, edit: {"spec.instances[0].dataVolumeClaimSpec.resources.requests.storage": 10Gi}, expect: warn}
    - name: a repository
      edit: {"spec.backups.pgbackrest.repos[0].volume.volumeClaimSpec.resources.requests.storage": 10Gi}
      expect: warn
    - name: a failed growth reverted
      claims: {orders-main-b7kq-pgdata: 10Gi}
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources.requests.storage": 10Gi}
      expect: allow
  percona-postgres/volume-cannot-expand:
    - name: the WAL
      given:
        "spec.instances[0].walVolumeClaimSpec": {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
      claims: {orders-main-b7kq-pgwal: {size: 5Gi, class: fixed}}
      edit: {"spec.instances[0].walVolumeClaimSpec.resources.requests.storage": 9Gi}
      expect: warn
    - name: a tablespace
      given:
        "spec.instances[0].tablespaceVolumes":
          - {name: cold, dataVolumeClaimSpec: $smallDisk}
      claims: {orders-main-b7kq-cold-tablespace: {size: 5Gi, class: fixed}}
      edit: {"spec.instances[0].tablespaceVolumes[0].dataVolumeClaimSpec.resources.requests.storage": 9Gi}
      expect: warn
    - name: a StorageClass that expands
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources.requests.storage": 30Gi}
      expect: allow
  percona-postgres/volume-class:
    - name: another StorageClass
      claims: {orders-main-b7kq-pgdata: 20Gi}
      edit: {"spec.instances[0].dataVolumeClaimSpec.storageClassName": fast}
      expect: warn
    - name: that of the PVCs
      claims: {orders-main-b7kq-pgdata: 20Gi}
      edit: {"spec.instances[0].dataVolumeClaimSpec.storageClassName": standard}
      expect: allow
    - name: in a new set
      edit:
        "spec.instances[name=fast].dataVolumeClaimSpec":
          storageClassName: fast
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 5Gi}}
      expect: allow
  percona-postgres/volume-drift:
    - {name: a dropped edit, scan: {}, claims: {orders-repo1: 40Gi}, expect: warn}
    - name: grown by itself
      scan: {"spec.instances[0].dataVolumeClaimSpec.resources.limits.storage": 90Gi}
      claims: {orders-main-b7kq-pgdata: 30Gi}
      expect: allow
  percona-postgres/delete:
    - name: with the finalizer
      given: {metadata.finalizers: [percona.com/delete-pvc]}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: without it, delete: {}, expect: allow}
  percona-postgres/claim-spec:
    - {name: access modes, edit: {"spec.instances[0].dataVolumeClaimSpec.accessModes": [ReadWriteMany]}, expect: warn}
    - {name: a selector, edit: {"spec.instances[0].dataVolumeClaimSpec.selector.matchLabels.tier": a}, expect: warn}
    - name: reverted
      given: {"spec.instances[0].dataVolumeClaimSpec.accessModes": [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: orders-main-b7kq-pgdata}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {"spec.instances[0].dataVolumeClaimSpec.accessModes": [ReadWriteOnce]}
      expect: allow
  percona-postgres/growth-over-limit:
    - name: over it
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources": {requests: {storage: 40Gi}, limits: {storage: 30Gi}}}
      expect: warn
    - name: up to it
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources": {requests: {storage: 30Gi}, limits: {storage: 30Gi}}}
      expect: allow
  percona-postgres/all-sets-replaced:
    - {name: renamed, edit: {"spec.instances[0].name": pg}, expect: warn, dataLoss: true}
    - {name: named at last, given: {"spec.instances[0].name": ""}, edit: {"spec.instances[0].name": pg}, expect: warn}
    - name: the default written out
      given: {"spec.instances[0].name": ""}
      edit: {"spec.instances[0].name": "00"}
      expect: allow
    - {name: created, create: {}, expect: allow}
    - name: another set stays
      given: {$secondSet: $smallDisk}
      edit: {"spec.instances[0]": null}
      expect: allow
  percona-postgres/last-ready-set-removed:
    - name: too early
      given:
        $secondSet: $smallDisk
        status.postgres.instances: [{name: main, ready: 2, size: 2}, {name: next, ready: 0, size: 2}]
      edit: {"spec.instances[0]": null}
      expect: warn
    - name: once the other is ready
      given:
        $secondSet: $smallDisk
        status.postgres.instances: [{name: main, ready: 2, size: 2}, {name: next, ready: 1, size: 2}]
      edit: {"spec.instances[0]": null}
      expect: allow
    - name: a rename is reported once
      given: {status.postgres.instances: [{name: main, ready: 2, size: 2}]}
      edit: {"spec.instances[0].name": pg}
      expect: pass
    - name: the ready one comes second
      given:
        $secondSet: $smallDisk
        status.postgres.instances: [{name: main, ready: 2, size: 2}, {name: next, ready: 1, size: 2}]
      edit: {"spec.instances[0].name": other}
      expect: allow
    - name: or third
      given:
        "spec.instances[name=b].dataVolumeClaimSpec":
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 5Gi}}
        "spec.instances[name=c].dataVolumeClaimSpec":
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 5Gi}}
        status.postgres.instances: [{name: main, ready: 2, size: 2}, {name: c, ready: 1, size: 2}]
      edit: {"spec.instances[0].name": other}
      expect: allow
    - name: the only ready set of four
      given:
        - $fourSets
        - status.postgres.instances:
            - {name: main, ready: 1, size: 1}
            - {name: a, ready: 0, size: 1}
            - {name: b, ready: 0, size: 1}
            - {name: c, ready: 0, size: 1}
      edit: {"spec.instances[0]": null}
      expect: warn
    - name: the last of four is ready
      given:
        - $fourSets
        - status.postgres.instances:
            - {name: main, ready: 1, size: 1}
            - {name: a, ready: 0, size: 1}
            - {name: b, ready: 0, size: 1}
            - {name: c, ready: 1, size: 1}
      edit: {"spec.instances[0]": null}
      expect: allow
  percona-postgres/tablespace-removed:
    - name: removed
      given:
        "spec.instances[0].tablespaceVolumes":
          - {name: cold, dataVolumeClaimSpec: $smallDisk}
      edit: {"spec.instances[0].tablespaceVolumes": null}
      expect: warn
    - name: added
      edit:
        "spec.instances[0].tablespaceVolumes":
          - {name: cold, dataVolumeClaimSpec: $smallDisk}
      expect: allow
  percona-postgres/major-version:
    - {name: raised, edit: {spec.postgresVersion: 17}, expect: warn}
    - name: by the operator
      as: "system:serviceaccount:shop:percona-postgresql-operator"
      edit: {spec.postgresVersion: 17}
      expect: allow
    - name: the status field of PGO is no evidence here
      given: {status.postgresVersion: 17}
      edit: {spec.postgresVersion: 17}
      expect: warn
  percona-postgres/image-version:
    - {name: a later major, edit: {spec.image: "percona-distribution-postgresql:17.5-1"}, expect: warn}
    - {name: an earlier one, edit: {spec.image: "percona-postgresql-operator:2.6.0-ppg14.5-postgres"}, expect: warn}
    - {name: a future one, edit: {spec.image: "percona-distribution-postgresql:19.1-1"}, expect: warn}
    - {name: a patch of 16, edit: {spec.image: "percona-postgresql-operator:2.6.0-ppg16.9-postgres"}, expect: allow}
    - {name: a patch of the distribution, edit: {spec.image: "percona-distribution-postgresql:16.9-1"}, expect: allow}
    - {name: a tag of one's own, edit: {spec.image: "postgres:build-17"}, expect: allow}
  percona-postgres/too-few-for-synchronous:
    - name: strict
      given: {spec.patroni.dynamicConfiguration: {synchronous_mode: true, synchronous_mode_strict: true}}
      edit: {"spec.instances[0].replicas": 1}
      expect: warn
    - name: a second set of one
      given:
        spec.patroni.dynamicConfiguration: {synchronous_mode: true, synchronous_mode_strict: true}
        $secondSet: $smallDisk
      edit: {"spec.instances[0].replicas": 1}
      expect: allow
    - name: one standby remains
      given:
        spec.patroni.dynamicConfiguration: {synchronous_mode: true, synchronous_mode_strict: true}
        "spec.instances[0].replicas": 1
      edit: {"spec.instances[0].replicas": 2}
      expect: allow
    - name: not strict
      given: {spec.patroni.dynamicConfiguration.synchronous_mode: true}
      edit: {"spec.instances[0].replicas": 1}
      expect: allow
    - name: not synchronous
      given: {spec.patroni.dynamicConfiguration.synchronous_mode_strict: true}
      edit: {"spec.instances[0].replicas": 1}
      expect: allow
  percona-postgres/backups-deleted:
    - name: with the finalizer
      given: {metadata.finalizers: [percona.com/delete-backups]}
      delete: {propagationPolicy: Orphan}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: {metadata.finalizers: [percona.com/delete-backups]}
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - {name: without it, delete: {}, expect: allow}
  percona-postgres/backups-off:
    - {name: switched off, edit: {spec.backups.enabled: false}, expect: warn}
    - name: authorized
      edit: {spec.backups.enabled: false, metadata.annotations: {pgv2.percona.com/authorizeBackupRemoval: "true"}}
      expect: allow
    - name: only in a bucket
      given: {"spec.backups.pgbackrest.repos[0]": null}
      edit: {spec.backups.enabled: false}
      expect: allow
    - {name: switched on, edit: {spec.backups.enabled: true}, expect: allow}
  percona-postgres/repo-layout:
    - name: other paths
      edit: {spec.backups.pgbackrest.global: {repo1-path: /a, repo2-path: /b, repo3-path: /c, repo4-path: /d}}
      expect: warn
      mentions: [repo1-path, repo2-path, repo3-path, repo4-path]
    - name: encrypted
      edit:
        spec.backups.pgbackrest.global:
          repo1-cipher-type: aes-256-cbc
          repo2-cipher-type: aes-256-cbc
          repo3-cipher-type: aes-256-cbc
          repo4-cipher-type: aes-256-cbc
      expect: warn
      mentions: [repo1-cipher, repo2-cipher, repo3-cipher, repo4-cipher]
    - name: the default written out
      edit: {spec.backups.pgbackrest.global.repo1-path: /pgbackrest/repo1}
      expect: allow
    - name: with the bucket
      edit: {spec.backups.pgbackrest.global.repo2-path: /b, "spec.backups.pgbackrest.repos[1].s3.bucket": b}
      expect: allow
    - name: for a new repository
      edit:
        spec.backups.pgbackrest.global.repo3-path: /c
        "spec.backups.pgbackrest.repos[name=repo3].volume.volumeClaimSpec":
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 5Gi}}
      expect: allow
    - name: before it is set up
      given: {status.pgbackrest.repos: [{name: repo2, stanzaCreated: false}]}
      edit: {spec.backups.pgbackrest.global.repo2-path: /b}
      expect: allow
    - name: the default cipher written out
      edit: {spec.backups.pgbackrest.global.repo1-cipher-type: none}
      expect: allow
    - name: with a new schedule
      edit: {spec.backups.pgbackrest.global.repo2-path: /b, "spec.backups.pgbackrest.repos[1].schedules.full": "@daily"}
      expect: warn
    - name: while another repository is not set up
      given: {status.pgbackrest.repos: [{name: repo1, stanzaCreated: true}, {name: repo2, stanzaCreated: false}]}
      edit: {spec.backups.pgbackrest.global.repo1-path: /b}
      expect: warn
    - name: the cipher of repo1 alone
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo1-cipher-type: aes-256-cbc}
      expect: warn
    - name: the cipher of repo2 alone
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo2-cipher-type: aes-256-cbc}
      expect: warn
    - name: the path of repo3 alone
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo3-path: /b}
      expect: warn
    - name: the cipher of repo3 alone
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo3-cipher-type: aes-256-cbc}
      expect: warn
    - name: the path of repo4 alone
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo4-path: /b}
      expect: warn
    - name: the cipher of repo4 alone
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo4-cipher-type: aes-256-cbc}
      expect: warn
    - name: repo2 with another endpoint
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo2-path: /b, "spec.backups.pgbackrest.repos[1].s3.endpoint": other}
      expect: allow
    - name: repo2 with another region
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo2-path: /b, "spec.backups.pgbackrest.repos[1].s3.region": other}
      expect: allow
    - name: repo3 with another bucket
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo3-path: /b, "spec.backups.pgbackrest.repos[2].gcs.bucket": other}
      expect: allow
    - name: repo4 with another container
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo4-path: /b, "spec.backups.pgbackrest.repos[3].azure.container": other}
      expect: allow
    - name: repo1 before it is set up
      given: {status.pgbackrest.repos: [{name: repo1, stanzaCreated: false}]}
      edit: {spec.backups.pgbackrest.global.repo1-path: /b}
      expect: allow
  percona-postgres/source-added:
    - name: a cluster
      edit: {spec.dataSource.postgresCluster: {clusterName: a, repoName: repo1}}
      expect: warn
      dataLoss: true
    - name: a bucket
      edit: {spec.dataSource.pgbackrest: {stanza: db, repo: {name: repo1, gcs: {bucket: a}}}}
      expect: warn
    - name: removed
      given: {spec.dataSource.postgresCluster.repoName: repo1}
      edit: {spec.dataSource: null}
      expect: allow
    - name: put back
      given: {status.pgbackrest.restore: {id: ~pgo-bootstrap-orders, finished: true}}
      edit: {spec.dataSource.postgresCluster.repoName: repo1}
      expect: allow
  percona-postgres/standby-left-out:
    - {name: removed, given: {spec.standby: {enabled: true, host: a}}, edit: {spec.standby: null}, expect: deny}
    - name: switched off
      given: {spec.standby: {enabled: true, host: a}}
      edit: {spec.standby.enabled: false}
      expect: allow
    - name: removed afterwards
      given: {spec.standby: {enabled: false, host: a}}
      edit: {spec.standby: null}
      expect: allow
  percona-postgres/cron-off:
    - name: left out
      given: {spec.extensions.pg_cron.enabled: true}
      edit: {spec.extensions: null}
      expect: warn
      dataLoss: true
    - {name: switched on, edit: {spec.extensions.pg_cron.enabled: true}, expect: allow}
  percona-postgres/extension-removed:
    - name: removed
      given: {spec.extensions.custom: [{name: a, version: "1"}]}
      edit: {spec.extensions.custom: null}
      expect: warn
    - name: another version
      given: {spec.extensions.custom: [{name: a, version: "1"}]}
      edit: {"spec.extensions.custom[0].version": "2"}
      expect: allow
  percona-postgres/fewer-backups:
    - name: lowered
      given: [$kept, $fourRepos]
      edit:
        spec.backups.pgbackrest.global:
          repo1-retention-full: "2"
          repo2-retention-full: "2"
          repo3-retention-full: "2"
          repo4-retention-full: "2"
      expect: warn
      dataLoss: true
      mentions: [repo1, repo2, repo3, repo4]
    - {name: raised, given: $kept, edit: {spec.backups.pgbackrest.global.repo1-retention-full: "30"}, expect: allow}
    - name: repo1 in days
      given: [$kept, $fourRepos]
      edit:
        spec.backups.pgbackrest.global.repo1-retention-full: "7"
        spec.backups.pgbackrest.global.repo1-retention-full-type: time
      expect: allow
    - name: repo2 in days
      given: [$kept, $fourRepos]
      edit:
        spec.backups.pgbackrest.global.repo2-retention-full: "7"
        spec.backups.pgbackrest.global.repo2-retention-full-type: time
      expect: allow
    - name: repo3 in days
      given: [$kept, $fourRepos]
      edit:
        spec.backups.pgbackrest.global.repo3-retention-full: "7"
        spec.backups.pgbackrest.global.repo3-retention-full-type: time
      expect: allow
    - name: repo4 in days
      given: [$kept, $fourRepos]
      edit:
        spec.backups.pgbackrest.global.repo4-retention-full: "7"
        spec.backups.pgbackrest.global.repo4-retention-full-type: time
      expect: allow
    - name: first set for repo1
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo1-retention-full: "2"}
      expect: warn
    - name: for a new repo1
      given: [$fourRepos, {"spec.backups.pgbackrest.repos[0]": null}]
      edit:
        spec.backups.pgbackrest.global.repo1-retention-full: "2"
        "spec.backups.pgbackrest.repos[name=repo1].gcs.bucket": new
      expect: allow
    - name: first set for repo2
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo2-retention-full: "2"}
      expect: warn
    - name: for a new repo2
      given: [$fourRepos, {"spec.backups.pgbackrest.repos[1]": null}]
      edit:
        spec.backups.pgbackrest.global.repo2-retention-full: "2"
        "spec.backups.pgbackrest.repos[name=repo2].gcs.bucket": new
      expect: allow
    - name: first set for repo3
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo3-retention-full: "2"}
      expect: warn
    - name: for a new repo3
      given: [$fourRepos, {"spec.backups.pgbackrest.repos[2]": null}]
      edit:
        spec.backups.pgbackrest.global.repo3-retention-full: "2"
        "spec.backups.pgbackrest.repos[name=repo3].gcs.bucket": new
      expect: allow
    - name: first set for repo4
      given: $fourRepos
      edit: {spec.backups.pgbackrest.global.repo4-retention-full: "2"}
      expect: warn
    - name: for a new repo4
      given: [$fourRepos, {"spec.backups.pgbackrest.repos[3]": null}]
      edit:
        spec.backups.pgbackrest.global.repo4-retention-full: "2"
        "spec.backups.pgbackrest.repos[name=repo4].gcs.bucket": new
      expect: allow
    - name: while another repository changes to days
      given: $kept
      edit:
        spec.backups.pgbackrest.global.repo1-retention-full: "2"
        spec.backups.pgbackrest.global.repo2-retention-full-type: time
      expect: warn
