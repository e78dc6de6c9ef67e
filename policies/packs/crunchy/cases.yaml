apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  secondSet: "spec.instances[name=next].dataVolumeClaimSpec"
  repoName: spec.dataSource.postgresCluster.repoName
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
  apiVersion: postgres-operator.crunchydata.com/v1beta1
  kind: PostgresCluster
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
  crunchy/volume-shrink:
    - {name: the data, edit: {"spec.instances[0].dataVolumeClaimSpec.resources.requests.storage": 10Gi}, expect: warn}
    - name: a repository
      edit: {"spec.backups.pgbackrest.repos[0].volume.volumeClaimSpec.resources.requests.storage": 10Gi}
      expect: warn
    - name: a failed growth reverted
      claims: {orders-main-b7kq-pgdata: 10Gi}
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources.requests.storage": 10Gi}
      expect: allow
  crunchy/volume-cannot-expand:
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
  crunchy/volume-class:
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
  crunchy/volume-drift:
    - {name: a dropped edit, scan: {}, claims: {orders-repo1: 40Gi}, expect: warn}
    - name: grown by itself
      scan: {"spec.instances[0].dataVolumeClaimSpec.resources.limits.storage": 90Gi}
      claims: {orders-main-b7kq-pgdata: 30Gi}
      expect: allow
  crunchy/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: orphaning, delete: {propagationPolicy: Orphan}, expect: allow}
  crunchy/claim-spec:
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
  crunchy/growth-over-limit:
    - name: over it
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources": {requests: {storage: 40Gi}, limits: {storage: 30Gi}}}
      expect: warn
    - name: up to it
      edit: {"spec.instances[0].dataVolumeClaimSpec.resources": {requests: {storage: 30Gi}, limits: {storage: 30Gi}}}
      expect: allow
  crunchy/all-sets-replaced:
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
  crunchy/last-ready-set-removed:
    - name: too early
      given:
        $secondSet: $smallDisk
        status.instances: [{name: main, readyReplicas: 2}, {name: next, replicas: 1}]
      edit: {"spec.instances[0]": null}
      expect: warn
      dataLoss: true
    - name: once the other is ready
      given:
        $secondSet: $smallDisk
        status.instances: [{name: main, readyReplicas: 2}, {name: next, readyReplicas: 1}]
      edit: {"spec.instances[0]": null}
      expect: allow
    - name: a rename is reported once
      given: {status.instances: [{name: main, readyReplicas: 2}]}
      edit: {"spec.instances[0].name": pg}
      expect: pass
    - name: the ready one comes second
      given:
        $secondSet: $smallDisk
        status.instances: [{name: main, readyReplicas: 2}, {name: next, readyReplicas: 1}]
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
        status.instances: [{name: main, readyReplicas: 2}, {name: c, readyReplicas: 1}]
      edit: {"spec.instances[0].name": other}
      expect: allow
    - name: the only ready set of four
      given:
        - $fourSets
        - status.instances:
            - {name: main, readyReplicas: 1}
            - {name: a, readyReplicas: 0}
            - {name: b, readyReplicas: 0}
            - {name: c, readyReplicas: 0}
      edit: {"spec.instances[0]": null}
      expect: warn
    - name: the last of four is ready
      given:
        - $fourSets
        - status.instances:
            - {name: main, readyReplicas: 1}
            - {name: a, readyReplicas: 0}
            - {name: b, readyReplicas: 0}
            - {name: c, readyReplicas: 1}
      edit: {"spec.instances[0]": null}
      expect: allow
  crunchy/tablespace-removed:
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
  crunchy/major-version:
    - {name: raised, edit: {spec.postgresVersion: 17}, expect: warn}
    - {name: after the upgrade, given: {status.postgresVersion: 17}, edit: {spec.postgresVersion: 17}, expect: allow}
  crunchy/image-version:
    - {name: a later major, edit: {spec.image: "crunchy-postgres:ubi9-17.5-2520"}, expect: warn}
    - {name: an earlier one, edit: {spec.image: "crunchy-postgres:centos8-13.4-1"}, expect: warn}
    - {name: a future one, edit: {spec.image: "crunchy-postgres:ubi9-19.1-0"}, expect: warn}
    - {name: a patch of 16, edit: {spec.image: "crunchy-postgres:ubi9-16.9-0"}, expect: allow}
    - {name: with PostGIS, edit: {spec.image: "example.com:5000/crunchy-postgres-gis:ubi8-16.4-3.4-0"}, expect: allow}
    - {name: a tag of one's own, edit: {spec.image: "postgres:build2-17.1"}, expect: allow}
    - {name: a tag with the operator's version, edit: {spec.image: "crunchy-postgres:ubi8-5.8.2-0"}, expect: allow}
  crunchy/too-few-for-synchronous:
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
  crunchy/repo-removed:
    - {name: on a volume, edit: {"spec.backups.pgbackrest.repos[0]": null}, expect: warn, dataLoss: true}
    - name: moved to a bucket
      edit: {"spec.backups.pgbackrest.repos[0]": {name: repo1, gcs: {bucket: b}}}
      expect: warn
    - {name: in a bucket, edit: {"spec.backups.pgbackrest.repos[1]": null}, expect: allow}
  crunchy/backups-removed:
    - {name: left out, edit: {spec.backups: null}, expect: warn}
    - name: authorized
      edit:
        spec.backups: null
        metadata.annotations: {postgres-operator.crunchydata.com/authorizeBackupRemoval: "true"}
      expect: allow
    - {name: one repository, edit: {"spec.backups.pgbackrest.repos[0]": null}, expect: pass}
  crunchy/repo-layout:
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
  crunchy/source-added:
    - name: a cluster
      edit: {spec.dataSource.postgresCluster: {clusterName: a, repoName: repo1}}
      expect: warn
      dataLoss: true
    - name: a bucket
      edit: {spec.dataSource.pgbackrest: {stanza: db, repo: {name: repo1, gcs: {bucket: a}}}}
      expect: warn
    - name: put back
      given: {status.pgbackrest.restore: {id: ~pgo-bootstrap-orders, finished: true}}
      edit: {$repoName: repo1}
      expect: allow
    - {name: removed, given: {$repoName: repo1}, edit: {spec.dataSource: null}, expect: allow}
  crunchy/source-wakes:
    - name: after a restore
      given:
        $repoName: repo1
        spec.backups.pgbackrest.restore: {enabled: true, repoName: repo1}
        status.pgbackrest.restore: {id: a, finished: true}
      edit: {spec.backups.pgbackrest.restore.enabled: false}
      expect: warn
      dataLoss: true
    - name: with a bucket as the source
      given:
        spec.dataSource.pgbackrest: {stanza: db, repo: {name: repo1, gcs: {bucket: a}}}
        spec.backups.pgbackrest.restore: {enabled: true, repoName: repo1}
        status.pgbackrest.restore: {id: a, finished: true}
      edit: {spec.backups.pgbackrest.restore: null}
      expect: warn
    - name: with the source removed
      given:
        $repoName: repo1
        spec.backups.pgbackrest.restore: {enabled: true, repoName: repo1}
        status.pgbackrest.restore: {id: a, finished: true}
      edit: {spec.backups.pgbackrest.restore.enabled: false, spec.dataSource: null}
      expect: allow
    - name: never asked for
      given:
        $repoName: repo1
        spec.backups.pgbackrest.restore: {enabled: true, repoName: repo1}
        status.pgbackrest.restore: {id: ~pgo-bootstrap-orders, finished: true}
      edit: {spec.backups.pgbackrest.restore.enabled: false}
      expect: allow
    - name: with no status
      given: {$repoName: repo1, spec.backups.pgbackrest.restore: {enabled: true, repoName: repo1}}
      edit: {spec.backups.pgbackrest.restore.enabled: false}
      expect: allow
    - name: switched on
      given: {$repoName: repo1, status.pgbackrest.restore: {id: a, finished: true}}
      edit: {spec.backups.pgbackrest.restore: {enabled: true, repoName: repo1}}
      expect: allow
  crunchy/source-changed:
    - name: another cluster
      given: {$repoName: repo1, status.pgbackrest.restore: {id: ~pgo-bootstrap-orders, finished: true, succeeded: 1}}
      edit: {spec.dataSource.postgresCluster: {clusterName: b, repoName: repo2, options: [--type=time]}}
      expect: warn
      mentions: [clusterName, repoName, options]
    - name: another bucket
      given:
        spec.dataSource.pgbackrest: {stanza: db, repo: {name: repo1, gcs: {bucket: a}}}
        status.pgbackrest.restore: {id: ~pgo-bootstrap-orders, finished: true, succeeded: 1}
      edit: {spec.dataSource.pgbackrest.repo.gcs.bucket: b}
      expect: warn
    - name: after a failure
      given: {$repoName: repo1, status.pgbackrest.restore: {id: ~pgo-bootstrap-orders, finished: true}}
      edit: {$repoName: repo2}
      expect: allow
  crunchy/fewer-backups:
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
    - name: one repository counts in days, and another loses its limit
      given: {spec.backups.pgbackrest.global: {repo1-retention-full: "14", repo2-retention-full: "14"}}
      edit: {spec.backups.pgbackrest.global: {repo1-retention-full: "7", repo1-retention-full-type: time}}
      expect: allow
