apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  mounts: [{name: data, mountPath: /var/lib/postgresql/data}]
  pg16: {name: db, image: "postgres:16.4", volumeMounts: $mounts}
  image: "spec.template.spec.containers[0].image"
  to17: {$image: "postgres:17.2"}
  timescale: {$image: "timescale/timescaledb:2.17.2-pg16"}
  env: "spec.template.spec.containers[0].env"
  pgdata: [{name: PGDATA, value: /var/lib/postgresql/data/pgdata}]
  unknown: {$image: "ghcr.io/acme/store:16.4"}
  init: spec.template.spec.initContainers
  subPath: "spec.template.spec.containers[0].volumeMounts[0].subPath"
  failed: [$to17, {status: {replicas: 1, updatedReplicas: 1, currentRevision: db-1, updateRevision: db-2}}]
  owned:
    name: db-1
    labels: {app: db}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
  revision:
    apiVersion: apps/v1
    kind: ControllerRevision
    metadata: $owned
    revision: 1
    data: {spec: {template: {spec: {containers: [$pg16]}}}}
  revisions:
    - $revision
    - {$revision: {metadata.name: db-2, revision: 2, "data.spec.template.spec.containers[0].image": "postgres:17.2"}}
  to16: {$image: "postgres:16.4"}
  halfway:
    - $to17
    - spec.replicas: 2
      status: {replicas: 2, readyReplicas: 1, updatedReplicas: 1, currentRevision: db-1, updateRevision: db-2}
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {$owned: {name: db-0}}
    spec: {containers: [$pg16]}
    status: {conditions: [{type: Ready, status: "True"}]}
  stopped: {spec.replicas: 0, status: {replicas: 0, currentRevision: db-1, updateRevision: db-1}}
  at: "spec.template.spec.containers[0].volumeMounts[0].mountPath"
  mysql: {$image: "mysql:8.0.40", $at: /var/lib/mysql}
  mongo: {$image: "mongo:6.0.16", $at: /data/db}
  redis: {$image: "redis:7.4.2", $at: /data}
  elastic: {$image: "docker.elastic.co/elasticsearch/elasticsearch:7.10.2", $at: /usr/share/elasticsearch/data}
  rabbit: {$image: "rabbitmq:3.12-management", $at: /var/lib/rabbitmq}
  kafka: {$image: "bitnami/kafka:3.2.3", $at: /bitnami/kafka}
  zookeeper: {$image: "zookeeper:3.4.14", $at: /data}
  cassandra: {$image: "cassandra:4.1", $at: /var/lib/cassandra}
  args: "spec.template.spec.containers[0].args"
  minio2023: {$image: "minio/minio:RELEASE.2023-05-04T21-44-30Z"}
  moved: {$subPath: pgdata}
  password: [{name: POSTGRES_PASSWORD, value: first}]
  mariadb: {$image: "mariadb:11.4.5", $at: /var/lib/mysql}
  emptyDir: {spec.volumeClaimTemplates: null, spec.template.spec.volumes: [{name: data, emptyDir: {}}]}
  value: "spec.template.spec.containers[0].env[0].value"
  three: {spec.replicas: 3, status: {replicas: 3, readyReplicas: 3, updatedReplicas: 3}}
  ensemble: [$zookeeper, $three]
  named: [{name: data, persistentVolumeClaim: {claimName: data}}]
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 1
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: [$pg16]}}
    volumeClaimTemplates:
      - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
  status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1, currentRevision: db-1, updateRevision: db-1}
cases:
  workload/version-step:
    - name: a bot raises the major version
      edit: $to17
      expect: deny
      mentions: [PostgreSQL 16.4 -> 17.2, pgautoupgrade]
    - {name: a patch release, edit: {$image: "postgres:16.6"}, expect: allow}
    - name: a mirror and a digest
      edit: {$image: "registry.example.com:5000/hub/library/postgres:17.2-bookworm@sha256:0a1b"}
      expect: deny
    - {name: a digest alone, edit: {$image: "postgres@sha256:0a1b"}, expect: allow}
    - {name: a floating tag that holds the version, edit: {$image: "postgres:16"}, expect: allow}
    - {name: a floating tag beyond it, edit: {$image: "postgres:17-alpine"}, expect: deny}
    - {name: latest cannot be ordered, edit: {$image: "postgres:latest"}, expect: allow}
    - name: 9.5 and 9.6 are major versions
      given: {$image: "postgres:9.5"}
      edit: {$image: "postgres:9.6"}
      expect: deny
    - {name: to PostGIS of a later major version, edit: {$image: "postgis/postgis:17-3.5"}, expect: deny}
    - name: TimescaleDB's own version
      given: $timescale
      edit: {$image: "timescale/timescaledb:2.19.0-pg16"}
      expect: allow
    - name: the PostgreSQL under TimescaleDB
      given: $timescale
      edit: {$image: "timescale/timescaledb:2.17.2-pg17"}
      expect: deny
    - {name: 18 looks in another folder, edit: {$image: "postgres:18.1"}, expect: deny}
    - name: an image of another name with PGDATA
      given: {$image: "ghcr.io/acme/store:16.4", $env: $pgdata}
      edit: {$image: "ghcr.io/acme/store:17.2"}
      expect: deny
    - {name: an unknown image, given: $unknown, edit: {$image: "ghcr.io/acme/store:17.2"}, expect: allow}
    - name: a backup image with PGDATA
      given: {$image: "acme/postgres-backup:16", $env: $pgdata}
      edit: {$image: "acme/postgres-backup:17"}
      expect: allow
    - name: a sidecar that runs the client
      given:
        spec.template.spec.containers:
          - $pg16
          - {$pg16: {name: dump, command: [sh, -c, "while sleep 1d; do pg_dumpall > /backup/all.sql; done"]}}
      edit: {"spec.template.spec.containers[1].image": "postgres:17.2"}
      expect: allow
    - name: an upgrade step
      edit: [$to17, {$init: [{name: prepare, image: "pgautoupgrade/pgautoupgrade:17-bookworm", volumeMounts: $mounts}]}]
      expect: allow
    - {name: an image that upgrades by itself, edit: {$image: "pgautoupgrade/pgautoupgrade:17-bookworm"}, expect: allow}
    - name: Elasticsearch 9.1 over the files of 8.18
      given: {$image: "elasticsearch:8.18.3", $at: /usr/share/elasticsearch/data}
      edit: {$image: "elasticsearch:9.1.0"}
      expect: deny
      mentions: "8.19"
    - name: Elasticsearch 9.0 over the files of 8.18
      given: {$image: "elasticsearch:8.18.3", $at: /usr/share/elasticsearch/data}
      edit: {$image: "elasticsearch:9.0.4"}
      expect: allow
    - name: Elasticsearch 9.1 over the files of 9.0
      given: {$image: "elasticsearch:9.0.4", $at: /usr/share/elasticsearch/data}
      edit: {$image: "elasticsearch:9.1.0"}
      expect: allow
    - name: an init container that only sets owners
      edit: [$to17, {$init: [{name: chown, image: busybox, volumeMounts: $mounts}]}]
      expect: deny
    - {name: a folder of its own for the new version, edit: [$to17, {$subPath: "17"}], expect: pass}
    - name: upgraded by hand and overridden
      edit:
        - $to17
        - metadata.annotations:
            stateguard.dev/allow: workload/version-step
            stateguard.dev/allow-until: "2030-01-01T01:00:00Z"
      expect: warn
    - {name: back from an upgrade that never started, given: $failed, cluster: $revisions, edit: $to16, expect: allow}
    - name: back too far
      given: $failed
      cluster: $revisions
      edit: {$image: "postgres:15.8"}
      expect: deny
      mentions: The version that last ran is 16.4
    - name: revisions and pods cannot be read
      given: $failed
      unavailable: [ControllerRevision.apps, Pod]
      edit: $to16
      expect: warn
      mentions: this is the way back
    - name: back from an upgrade that finished
      given: [$to17, {status.currentRevision: db-2, status.updateRevision: db-2}]
      cluster: $revisions
      edit: $to16
      expect: deny
    - {name: back while the only ready pod is an old one, given: $halfway, cluster: $pod, edit: $to16, expect: allow}
    - name: back while both versions are ready
      given:
        - $halfway
        - {status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1, currentRevision: db-1, updateRevision: db-2}}
      cluster: [$pod, {$pod: {metadata.name: db-1, "spec.containers[0].image": "postgres:17.2"}}]
      edit: $to16
      expect: warn
    - {name: raised while scaled to 0, given: $stopped, edit: $to17, expect: deny}
    - name: back while scaled to 0, where the revisions leave doubt
      given: [$to17, {spec.replicas: 0, status: {replicas: 0, currentRevision: db-2, updateRevision: db-2}}]
      cluster: $revisions
      edit: $to16
      expect: warn
    - {name: back between two manifests, given: [$to17, {status: null}], edit: $to16, expect: warn}
    - name: Bitnami's PostgreSQL behind a mirror that drops the maker
      given: {$image: "mirror.example.com/postgresql:16.4.0-debian-12-r9", $at: /bitnami/postgresql}
      edit: {$image: "mirror.example.com/postgresql:17.2.0-debian-12-r1"}
      expect: deny
    - {name: MySQL skips 8.4, given: $mysql, edit: {$image: "mysql:9.1.0"}, expect: deny}
    - {name: MySQL goes to 8.4, given: $mysql, edit: {$image: "mysql:8.4.3"}, expect: allow}
    - name: Bitnami's MySQL goes back a series
      given: {$image: "bitnami/mysql:8.4.3", $at: /bitnami/mysql}
      edit: {$image: "bitnamilegacy/mysql:8.0.40"}
      expect: deny
    - name: MariaDB goes back a series
      given: {$image: "mariadb:11.4", $at: /var/lib/mysql}
      edit: {$image: "mariadb:10.11"}
      expect: warn
    - {name: MongoDB skips 7.0, given: $mongo, edit: {$image: "mongo:8.0.4"}, expect: deny}
    - {name: MongoDB goes to 7.0, given: $mongo, edit: {$image: "mongo:7.0.15"}, expect: allow}
    - {name: Redis goes back a snapshot format, given: $redis, edit: {$image: "redis:7.2.8"}, expect: deny}
    - {name: Redis goes back a patch release, given: $redis, edit: {$image: "redis:7.4.0"}, expect: allow}
    - name: Valkey goes back from 9
      given: {$image: "valkey/valkey:9.0.0", $at: /data}
      edit: {$image: "valkey/valkey:8.1.5"}
      expect: warn
    - name: Elasticsearch enters 8 before 7.17
      given: $elastic
      edit: {$image: "docker.elastic.co/elasticsearch/elasticsearch:8.5.1"}
      expect: deny
    - name: Elasticsearch goes to 7.17
      given: $elastic
      edit: {$image: "docker.elastic.co/elasticsearch/elasticsearch:7.17.3"}
      expect: allow
    - name: OpenSearch goes back a patch release
      given: {$image: "opensearchproject/opensearch:2.19.1", $at: /usr/share/opensearch/data}
      edit: {$image: "opensearchproject/opensearch:2.19.0"}
      expect: deny
    - {name: RabbitMQ skips 3.13, given: $rabbit, edit: {$image: "rabbitmq:4.0-management"}, expect: deny}
    - {name: RabbitMQ goes to 3.13, given: $rabbit, edit: {$image: "rabbitmq:3.13-management"}, expect: allow}
    - {name: Bitnami's Kafka jumps to 4, given: $kafka, edit: {$image: "bitnami/kafka:4.0.0"}, expect: warn}
    - name: ZooKeeper leaves 3.4
      given: $zookeeper
      edit: {$image: "zookeeper:3.5.9"}
      expect: warn
      mentions: snapshot.trust.empty
    - name: Bitnami's etcd skips 3.5
      given: {$image: "bitnami/etcd:3.4.33", $at: /bitnami/etcd}
      edit: {$image: "bitnami/etcd:3.6.4"}
      expect: warn
    - {name: Cassandra goes back to 3, given: $cassandra, edit: {$image: "cassandra:3.11"}, expect: deny}
    - name: ClickHouse goes back a year
      given: {$image: "clickhouse/clickhouse-server:25.3", $at: /var/lib/clickhouse}
      edit: {$image: "clickhouse/clickhouse-server:24.8"}
      expect: warn
    - name: InfluxDB 1 to 2
      given: {$image: "influxdb:1.8.10", $at: /var/lib/influxdb}
      edit: {$image: "influxdb:2.7.4"}
      expect: warn
    - name: MinIO drops its filesystem mode
      given: {$image: "minio/minio:RELEASE.2021-04-22T15-44-28Z", $at: /data, $args: [server, /data]}
      edit: $minio2023
      expect: warn
    - name: MinIO after that
      given: [$minio2023, {$at: /data, $args: [server, /data]}]
      edit: {$image: "minio/minio:RELEASE.2025-04-22T22-12-26Z"}
      expect: allow
    - name: Bitnami's MinIO drops it too
      given: {$image: "bitnami/minio:2022.10.24", $at: /data}
      edit: {$image: "bitnami/minio:2022.10.29"}
      expect: warn
    - name: CrateDB goes back a minor version
      given: {$image: "crate:5.10.2", $at: /data}
      edit: {$image: "crate:5.9.6"}
      expect: deny
  workload/data-folder-moved:
    - name: pgautoupgrade 18 does not look into a subfolder
      given: {$env: $pgdata}
      edit: {$image: "pgautoupgrade/pgautoupgrade:18-trixie", $at: /var/lib/postgresql, $env: null}
      expect: warn
      mentions: pgdata
    - name: pgautoupgrade 18 takes the files at the top of its mount
      edit: {$image: "pgautoupgrade/pgautoupgrade:18-trixie", $at: /var/lib/postgresql}
      expect: allow
    - {name: the mount moves away, edit: {$at: /data}, expect: deny, dataLoss: true, mentions: on no PVC}
    - name: the mount and PGDATA move together
      edit: {$at: /data, $env: [{name: PGDATA, value: /data}]}
      expect: allow
    - {name: the mount respelled, edit: {$at: /var/lib/postgresql/data/}, expect: allow}
    - name: the mount goes up a level
      edit: {$at: /var/lib/postgresql}
      expect: deny
      mentions: the image's own volume
    - name: PGDATA goes into a subfolder
      edit: {$env: $pgdata}
      expect: deny
      mentions: volumeClaimTemplate data (its folder /pgdata)
    - {name: a subPath appears, edit: $moved, expect: deny}
    - {name: a subPath takes the place of PGDATA, given: {$env: $pgdata}, edit: [$moved, {$env: null}], expect: allow}
    - {name: scaled to 0 to move the files, given: $stopped, edit: $moved, expect: warn}
    - {name: the major version changes too, edit: {$image: "postgres:18.1", $at: /var/lib/postgresql}, expect: warn}
    - name: 18 takes its new layout with the files in place
      given: {$image: "postgres:18.1", $at: /pg, $env: [{name: PGDATA, value: /pg/18/docker}]}
      edit: {$at: /var/lib/postgresql, $env: null}
      expect: allow
    - name: back to the folder of an earlier revision
      given: $moved
      cluster: $revision
      edit: {$subPath: null}
      expect: warn
    - {name: an unknown image, given: $unknown, edit: {$at: /data}, expect: allow}
    - {name: an image known by its password and mount, given: [$unknown, {$env: $password}], edit: $moved, expect: deny}
    - name: from Bitnami's MariaDB to the official one
      given: {$image: "bitnami/mariadb:11.4.5", $at: /bitnami/mariadb}
      edit: $mariadb
      expect: deny
    - name: the same with a subPath to the files
      given: {$image: "bitnami/mariadb:11.4.5", $at: /bitnami/mariadb}
      edit: [$mariadb, {$subPath: data}]
      expect: allow
    - name: Bitnami's MongoDB
      given: {$image: "bitnami/mongodb:8.0.13", $at: /bitnami/mongodb}
      edit: {$at: /data/db}
      expect: deny
    - name: a config file may move it along
      given: [$mongo, {$args: [--config, /etc/mongo/mongod.conf]}]
      edit: {$at: /srv/mongo}
      expect: warn
    - name: MinIO serves another folder
      given: {$image: "quay.io/minio/minio:RELEASE.2024-12-18T13-15-44Z", $at: /export, $args: [server, /export]}
      edit: {$args: [server, /data]}
      expect: deny
    - {name: a cache, given: $redis, edit: {$at: /cache}, expect: warn}
    - name: Bitnami's Valkey
      given: {$image: "bitnami/valkey:8.1.3", $at: /bitnami/valkey/data}
      edit: $moved
      expect: warn
    - name: a build of MinIO that a shell starts
      given:
        $image: "cloudpirates/image-minio:RELEASE.2025-10-15T17-29-55Z"
        $at: /mnt/data
        $args: [sh, -c, "mkdir -p /mnt/data; exec minio server /mnt/data"]
      edit: $moved
      expect: deny
  workload/data-on-no-claim:
    - {name: on its claim, create: {}, expect: allow}
    - name: the mount misses the folder
      create: {$at: /data}
      expect: warn
      dataLoss: false
      mentions: /var/lib/postgresql/data on no PVC
    - name: hidden by the image's volume
      create: {$at: /var/lib/postgresql}
      expect: warn
      mentions: hides volumeClaimTemplate data
    - name: 18 on the old mount
      create: {$image: "postgres:18.1"}
      expect: warn
      mentions: /var/lib/postgresql/18/docker
    - {name: 18 on its own mount, create: {$image: "postgres:18.1", $at: /var/lib/postgresql}, expect: allow}
    - name: latest may have either layout
      create: {$image: "postgres:latest", $at: /var/lib/postgresql}
      expect: allow
    - name: Red Hat's build ignores PGDATA
      create: {$image: "registry.redhat.io/rhel9/postgresql-15", $env: $pgdata}
      expect: warn
    - name: Red Hat's build on its own mount
      create: {$image: "quay.io/sclorg/postgresql-15-c9s", $at: /var/lib/pgsql/data}
      expect: allow
    - {name: an emptyDir, create: $emptyDir, expect: warn}
    - {name: a cache, create: [$redis, $emptyDir], expect: allow}
    - name: an arbiter
      create: [$emptyDir, {$image: "bitnami/mongodb:8.0.13", $env: [{name: MONGODB_REPLICA_SET_MODE, value: arbiter}]}]
      expect: allow
    - name: an exporter
      create: [$emptyDir, {$image: "prometheuscommunity/postgres-exporter:v0.17.1", $env: $password}]
      expect: allow
    - {name: an old fault does not come up again, given: $emptyDir, edit: $to17, expect: pass}
  workload/fixed-setting:
    - name: Cassandra's cluster is renamed
      given: [$cassandra, {$env: [{name: CASSANDRA_CLUSTER_NAME, value: shop}]}]
      edit: {$value: orders}
      expect: warn
      mentions: "CASSANDRA_CLUSTER_NAME: shop -> orders"
    - name: Kafka gets another cluster ID
      given: [$kafka, {$env: [{name: KAFKA_KRAFT_CLUSTER_ID, value: first}]}]
      edit: {$value: second}
      expect: warn
    - {name: MySQL's table names fold, given: $mysql, edit: {$args: [--lower-case-table-names=1]}, expect: warn}
    - {name: the default spelled out, given: $mysql, edit: {$args: [--lower-case-table-names=0]}, expect: allow}
  workload/first-start-variable:
    - name: another password
      given: {$env: $password}
      edit: {$value: second}
      expect: warn
      mentions: POSTGRES_PASSWORD changed
    - name: the password moves into a Secret
      given: {$env: $password}
      edit: {$env: [{name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]}
      expect: allow
    - {name: every start is the first, given: [$emptyDir, {$env: $password}], edit: {$value: second}, expect: pass}
  workload/quorum:
    - name: three ZooKeepers to one
      given: $ensemble
      edit: {spec.replicas: 1}
      expect: warn
      mentions: A quorum of 3 members is 2
    - {name: one at a time, given: $ensemble, edit: {spec.replicas: 2}, expect: allow}
    - {name: to 0, given: $ensemble, scale: 0, expect: allow}
    - name: etcd through the scale subresource
      given: [$three, {$image: "quay.io/coreos/etcd:v3.5.17"}]
      scale: 1
      expect: warn
    - name: a scale-up that never turned ready
      given: [$ensemble, {status: {replicas: 3, readyReplicas: 1, updatedReplicas: 3}}]
      scale: 1
      expect: allow
    - name: Elasticsearch's data nodes do not vote
      given: [$elastic, $three, {$env: [{name: node.roles, value: data}]}]
      scale: 1
      expect: allow
    - {name: nor does PostgreSQL, given: $three, scale: 1, expect: allow}
  workload/replicas-share-claim:
    - {name: each replica has its own claim, scale: 2, expect: allow}
    - name: a named claim
      given: {spec.volumeClaimTemplates: null, spec.template.spec.volumes: $named}
      scale: 2
      expect: warn
    - name: an unknown image on a claim for one pod
      given:
        spec.volumeClaimTemplates: null
        spec.template.spec.volumes: $named
        "spec.template.spec.containers[0]": {name: app, image: "example.com/app:1"}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data}
        spec: {accessModes: [ReadWriteOncePod]}
      edit: {spec.replicas: 2}
      expect: warn
  workload/rollout-shares-claim:
    - name: a StatefulSet stops the old pod first
      given: {spec.volumeClaimTemplates: null, spec.template.spec.volumes: $named}
      edit: {$image: "postgres:16.6"}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  pod:
    containers: [{name: db, image: "postgres:16.4", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}]
    volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  claim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], volumeName: pv-disk}
  image: "spec.template.spec.containers[0].image"
  to17: {$image: "postgres:17.2"}
  claimName: "spec.template.spec.volumes[0].persistentVolumeClaim.claimName"
  replicaSet:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: db-5d8f
      labels: {app: db}
      annotations: {deployment.kubernetes.io/revision: "1"}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: db, controller: true}]
    spec: {template: {spec: $pod}}
  to16: {$image: "postgres:16.4"}
  wiki: {$image: "ghcr.io/acme/wiki:2.1"}
  grafana: {$image: "grafana/grafana:11.2.0", "spec.template.spec.containers[0].volumeMounts[0].mountPath": /var/lib/grafana}
  patch: {$image: "postgres:16.6"}
  rolledBefore: {metadata.annotations: {deployment.kubernetes.io/revision: "2"}}
  wikiPatch: {$image: "ghcr.io/acme/wiki:2.2"}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 1
    strategy: {type: Recreate}
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: $pod}
  status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1}
cluster:
  - $claim
  - {$claim: {metadata: {name: local}, spec.volumeName: pv-local}}
  - {$claim: {metadata: {name: shared}, spec.volumeName: null, spec.accessModes: [ReadWriteMany]}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-disk}, spec: {csi: {driver: ebs.csi.aws.com}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-local}, spec: {local: {path: /mnt/disk}}}
cases:
  workload/version-step:
    - {name: the major version raised, edit: $to17, expect: deny}
    - {name: onto a new claim, edit: [$to17, {$claimName: data-17}], expect: pass}
    - name: back to the ReplicaSet that last ran
      given:
        - $to17
        - status:
            replicas: 1
            updatedReplicas: 1
            conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]
      cluster: $replicaSet
      edit: $to16
      expect: allow
    - {name: back from an upgrade that finished, given: $to17, cluster: $replicaSet, edit: $to16, expect: deny}
    - name: back from a pod that was ready only for a moment
      given:
        - $to17
        - status:
            replicas: 1
            updatedReplicas: 1
            conditions: [{type: Progressing, status: "True", reason: NewReplicaSetAvailable}]
      cluster: $replicaSet
      edit: $to16
      expect: warn
  workload/data-folder-moved:
    - {name: persistence switched off, edit: {spec.template.spec.volumes: [{name: data, emptyDir: {}}]}, expect: deny}
    - name: the volume renamed
      edit: {"spec.template.spec.volumes[0].name": pg, "spec.template.spec.containers[0].volumeMounts[0].name": pg}
      expect: allow
  workload/other-claim:
    - {name: a chart renames its claim, edit: {$claimName: db-data}, expect: warn, dataLoss: false, mentions: PVC db-data}
    - {name: an unknown image, given: $wiki, edit: {$claimName: db-data}, expect: pass}
  workload/rollout-shares-claim:
    - name: the default strategy
      given: {spec.strategy: null}
      edit: $patch
      expect: warn
      mentions: [Two PostgreSQL servers, Recreate]
    - {name: created that way, create: {spec.strategy: null}, expect: warn}
    - {name: Recreate is given up, given: $rolledBefore, edit: {spec.strategy: null}, expect: warn}
    - {name: a later deploy, given: [$rolledBefore, {spec.strategy: null}], edit: $patch, expect: allow}
    - {name: found later, scan: {spec.strategy: null}, expect: warn}
    - name: Recreate comes with the edit
      given: {spec.strategy: null}
      edit: [$patch, {spec.strategy.type: Recreate}]
      expect: allow
    - name: no surge
      given: {spec.strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}
      edit: $patch
      expect: allow
    - {name: no rollout, given: {spec.strategy: null}, edit: {metadata.labels.team: shop}, expect: allow}
    - name: an unknown image on a disk
      given: [$wiki, {spec.strategy: null}]
      edit: $wikiPatch
      expect: warn
      mentions: attaches to one node
    - name: an unknown image on a local volume
      given: [$wiki, {spec.strategy: null}, {$claimName: local}]
      edit: $wikiPatch
      expect: allow
  workload/replicas-share-claim:
    - {name: a second server, scale: 2, expect: warn}
    - {name: created with two, create: {spec.replicas: 2}, expect: warn}
    - name: a claim for many writers does not help a database
      given: {$claimName: shared}
      edit: {spec.replicas: 2}
      expect: warn
    - {name: an application that may use a database server, given: [$grafana, {$claimName: shared}], scale: 2, expect: allow}
    - {name: that application on a disk of its own, given: $grafana, scale: 2, expect: warn, mentions: Two Grafana servers}
    - {name: an unknown image on such a claim, given: [$wiki, {$claimName: shared}], scale: 2, expect: allow}
  workload/quorum:
    - name: a Deployment's pods are no members
      given: {$image: "rabbitmq:4.1", spec.replicas: 3, status.readyReplicas: 3}
      edit: {spec.replicas: 1}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 1
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: []}}
    volumeClaimTemplates:
      - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
  status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1}
cases:
  workload/version-step:
    - name: an old init container named migrate is no upgrade step
      given:
        spec.template.spec:
          containers:
            - {name: db, image: "postgres:16", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}
          initContainers:
            - name: migrate-permissions
              image: busybox
              command: [chown, -R, "999", /var/lib/postgresql/data]
              volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
      edit:
        spec.template.spec:
          containers:
            - {name: db, image: "postgres:17", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}
          initContainers:
            - name: migrate-permissions
              image: busybox
              command: [chown, -R, "999", /var/lib/postgresql/data]
              volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
      expect: deny
    - name: a pgautoupgrade step left at the old version
      given:
        spec.template.spec:
          containers:
            - {name: db, image: "postgres:16", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}
          initContainers:
            - name: db
              image: "pgautoupgrade/pgautoupgrade:16-bookworm"
              volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
      edit:
        spec.template.spec:
          containers:
            - {name: db, image: "postgres:17", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}
          initContainers:
            - name: db
              image: "pgautoupgrade/pgautoupgrade:16-bookworm"
              volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
      expect: deny
    - name: an application with its own tag and an embedded PostgreSQL
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "ghcr.io/acme/all-in-one:11.4.0"
              volumeMounts: [{name: data, mountPath: /data}]
              env: [{name: PGDATA, value: /data/pg}]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "ghcr.io/acme/all-in-one:12.0.0"
              volumeMounts: [{name: data, mountPath: /data}]
              env: [{name: PGDATA, value: /data/pg}]
      expect: warn
    - name: Redis 7.4 to Valkey
      given:
        spec.template.spec:
          containers: [{name: db, image: "redis:7.4.0", volumeMounts: [{name: data, mountPath: /data}]}]
      edit:
        spec.template.spec:
          containers: [{name: db, image: "valkey/valkey:8.0", volumeMounts: [{name: data, mountPath: /data}]}]
      expect: deny
    - name: Redis lowered with persistence off
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "redis:7.4.2"
              volumeMounts: [{name: data, mountPath: /data}]
              args: [--save, "", --appendonly, "no"]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "redis:7.2.8"
              volumeMounts: [{name: data, mountPath: /data}]
              args: [--save, "", --appendonly, "no"]
      expect: allow
    - name: Redis 8 to Valkey
      given:
        spec.template.spec: {containers: [{name: db, image: "redis:8", volumeMounts: [{name: data, mountPath: /data}]}]}
      edit:
        spec.template.spec:
          containers: [{name: db, image: "valkey/valkey:9-alpine", volumeMounts: [{name: data, mountPath: /data}]}]
      expect: deny
    - name: InfluxDB 1 to 2 with its upgrade mode
      given:
        spec.template.spec:
          containers: [{name: db, image: "influxdb:1.8", volumeMounts: [{name: data, mountPath: /var/lib/influxdb}]}]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "influxdb:2.7"
              volumeMounts: [{name: data, mountPath: /var/lib/influxdb}]
              env:
                - {name: DOCKER_INFLUXDB_INIT_MODE, value: upgrade}
                - {name: INFLUXD_ENGINE_PATH, value: /var/lib/influxdb/v2/engine}
                - {name: INFLUXD_BOLT_PATH, value: /var/lib/influxdb/v2/influxd.bolt}
      expect: allow
    - name: MySQL 8 to MariaDB on the same files
      given:
        spec.template.spec:
          containers: [{name: db, image: "mysql:8.0.36", volumeMounts: [{name: data, mountPath: /var/lib/mysql}]}]
      edit:
        spec.template.spec:
          containers: [{name: db, image: "mariadb:11.4", volumeMounts: [{name: data, mountPath: /var/lib/mysql}]}]
      expect: deny
    - name: Elasticsearch 8 to OpenSearch
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "elasticsearch:8.11.1"
              volumeMounts: [{name: data, mountPath: /usr/share/elasticsearch/data}]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "opensearchproject/opensearch:2.11.0"
              volumeMounts: [{name: data, mountPath: /usr/share/opensearch/data}]
      expect: deny
  workload/data-folder-moved:
    - name: 18 to latest with the mount removed
      given:
        spec.template.spec:
          containers: [{name: db, image: "postgres:18", volumeMounts: [{name: data, mountPath: /var/lib/postgresql}]}]
      edit: {spec.template.spec: {containers: [{name: db, image: "postgres:latest", volumeMounts: []}]}}
      expect: warn
    - name: "postgres:latest gets a subPath"
      given:
        spec.template.spec:
          containers:
            - {name: db, image: "postgres:latest", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "postgres:latest"
              volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data, subPath: pg}]
      expect: warn
    - name: "Bitnami Redis chart: a subPath appears"
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "bitnami/redis:8.2.1"
              volumeMounts: [{name: data, mountPath: /data}, {name: config, mountPath: /opt/bitnami/redis/mounted-etc}]
              command: [/bin/bash]
              args: [-ec, /opt/bitnami/scripts/start-scripts/start-master.sh]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "bitnami/redis:8.2.1"
              volumeMounts:
                - {name: data, mountPath: /data, subPath: redis}
                - {name: config, mountPath: /opt/bitnami/redis/mounted-etc}
              command: [/bin/bash]
              args: [-ec, /opt/bitnami/scripts/start-scripts/start-master.sh]
      expect: warn
    - name: "etcd with its folder in a ConfigMap: a subPath appears"
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "quay.io/coreos/etcd:v3.6.4"
              volumeMounts: [{name: data, mountPath: /data}]
              envFrom: [{configMapRef: {name: etcd}}]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "quay.io/coreos/etcd:v3.6.4"
              volumeMounts: [{name: data, mountPath: /data, subPath: etcd}]
              envFrom: [{configMapRef: {name: etcd}}]
      expect: warn
    - name: MinIO with a flag before its folder
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "minio/minio:latest"
              volumeMounts: [{name: data, mountPath: /data}]
              args: [server, --console-address, ":9001", /data]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "minio/minio:latest"
              volumeMounts: [{name: data, mountPath: /data, subPath: minio}]
              args: [server, --console-address, ":9001", /data]
      expect: deny
    - name: MySQL with a conf.d mount gets a subPath
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "mysql:8.4"
              volumeMounts: [{name: data, mountPath: /var/lib/mysql}, {name: config, mountPath: /etc/mysql/conf.d}]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "mysql:8.4"
              volumeMounts:
                - {name: data, mountPath: /var/lib/mysql, subPath: mysql}
                - {name: config, mountPath: /etc/mysql/conf.d}
      expect: warn
    - name: MySQL with envFrom gets a subPath
      given:
        spec.template.spec:
          containers:
            - name: db
              image: "mysql:8.4"
              volumeMounts: [{name: data, mountPath: /var/lib/mysql}]
              envFrom: [{secretRef: {name: db}}]
      edit:
        spec.template.spec:
          containers:
            - name: db
              image: "mysql:8.4"
              volumeMounts: [{name: data, mountPath: /var/lib/mysql, subPath: mysql}]
              envFrom: [{secretRef: {name: db}}]
      expect: warn
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  labels: {app.kubernetes.io/name: postgresql, app.kubernetes.io/instance: shop}
  db:
    name: db
    image: "postgres:16.4"
    env: [{name: PGDATA, value: /var/lib/postgresql/data/pg}]
    volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: shop, labels: $labels}
    spec:
      replicas: 1
      selector: {matchLabels: $labels}
      template: {metadata: {labels: $labels}, spec: {containers: [$db]}}
      volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 10Gi}}}}]
    status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1}
  image: "spec.template.spec.containers[0].image"
  at: "spec.template.spec.containers[0].volumeMounts[0].mountPath"
  env: "spec.template.spec.containers[0].env"
  args: "spec.template.spec.containers[0].args"
  security: spec.template.spec.securityContext
  to17: {$image: "postgres:17.2"}
  unknown: {$image: "ghcr.io/acme/store:1", $env: null, $at: /srv}
  data: {data-db-0: {size: 10Gi, labels: $labels}}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: db-0, labels: $labels}
    spec: {containers: [$db], volumes: $volumes}
    status: {conditions: [{type: Ready, status: "True"}]}
  crashing: {$pod: {"spec.containers[0].image": "postgres:17.2", status: null}}
  revision:
    apiVersion: apps/v1
    kind: ControllerRevision
    metadata: {name: db-1a, labels: $labels}
    revision: 1
    data: {spec: {template: {spec: {containers: [$db]}}}}
  revision17:
    $revision: {metadata.name: db-2b, revision: 2, "data.spec.template.spec.containers[0].image": "postgres:17.2"}
  asDeployment:
    kind: Deployment
    spec.volumeClaimTemplates: null
    spec.strategy: {type: Recreate}
    spec.template.spec.volumes: $volumes
  deployment: {$set: $asDeployment}
  otherApp:
    $set:
      kind: Deployment
      metadata: {name: wiki-db, labels: {app: wiki}}
      spec.selector.matchLabels: {app: wiki}
      spec.volumeClaimTemplates: null
      spec.template.spec.volumes: $volumes
  renamed: {metadata.name: shopdb}
  claimName: "spec.template.spec.volumes[0].persistentVolumeClaim.claimName"
  appName: 'metadata.labels["app.kubernetes.io/name"]'
  release: 'metadata.labels["app.kubernetes.io/instance"]'
  protected: {data-db-0: {size: 10Gi, labels: {$labels: {'["stateguard.dev/protect"]': "true"}}}}
  justNow: {metadata.creationTimestamp: "2029-12-31T23:59:50Z"}
  lastYear: {metadata.creationTimestamp: "2029-01-01T00:00:00Z"}
  successor: {$set: {metadata.name: shopdb, metadata.creationTimestamp: "2029-12-31T23:59:50Z"}}
  block: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: block}, provisioner: ebs.csi.aws.com}
  atRoot: {$env: null, "spec.volumeClaimTemplates[0].spec.storageClassName": block}
  sidecar: {name: reloader, image: "acme/config-reloader:1", volumeMounts: [{name: data, mountPath: /data}]}
  onEmptyDir: {spec.volumeClaimTemplates: null, spec.template.spec.volumes: [{name: data, emptyDir: {}}]}
  nodeA: {apiVersion: v1, kind: Node, metadata: {name: a, labels: {host: a}}, status: {allocatable: {cpu: 8}}}
  nodes: [$nodeA, {$nodeA: {metadata: {name: b, labels: {host: b}}}}]
  tied:
    - $nodeA
    - {$nodeA: {metadata: {name: b, labels: {host: b}}}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-db-0}, spec: {volumeName: on-a}}
    - apiVersion: v1
      kind: PersistentVolume
      metadata: {name: on-a}
      spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: host, operator: In, values: [a]}]}]}}}
  selector: spec.template.spec.nodeSelector
  three: {spec.replicas: 3, status: {replicas: 3, readyReplicas: 3, updatedReplicas: 3}}
  galera: [$three, {$image: "bitnami/mariadb-galera:11.4.3", $env: null, $at: /bitnami/mariadb}]
  probe: "spec.template.spec.containers[0].readinessProbe"
  rabbit:
    - $three
    - {$image: "rabbitmq:4.1", $env: null, $at: /var/lib/rabbitmq}
    - {$probe: {exec: {command: [rabbitmq-diagnostics, check_running]}}}
  minio:
    - {spec.replicas: 4, status: {replicas: 4, readyReplicas: 4, updatedReplicas: 4}}
    - {$image: "minio/minio:RELEASE.2024-05-01T01-11-10Z", $env: null, $at: /data}
    - {$args: [server, "http://db-{0...3}.db/data"]}
  sixDrives: {spec.replicas: 6, $args: [server, "http://db-{0...5}.db/data"]}
object: $set
cases:
  workload/version-step:
    - name: created again over an orphaned pod
      create: $to17
      claims: $data
      cluster: $pod
      expect: deny
      mentions: [16.4 -> 17.2, Pod db-0]
    - {name: created again with a patch release, create: {$image: "postgres:16.6"}, claims: $data, cluster: $pod, expect: allow}
    - {name: created again over a revision alone, create: $to17, claims: $data, cluster: $revision, expect: deny}
    - {name: created again after the PVC went too, create: $to17, cluster: $revision, expect: allow}
    - name: created again to roll back a failed upgrade
      create: {}
      claims: $data
      cluster: [$crashing, $revision, $revision17]
      expect: allow
    - {name: a pod that never was ready proves little, create: {}, claims: $data, cluster: $crashing, expect: warn}
    - name: the same template is created again
      create: $to17
      claims: $data
      cluster: [$pod, $revision, $revision17]
      expect: allow
    - {name: a Deployment takes over the PVC, create: [$asDeployment, $to17], claims: $data, cluster: $set, expect: deny}
    - name: the pods cannot be read
      create: $to17
      claims: $data
      cluster: $revision
      unavailable: Pod
      expect: warn
    - name: policiesAsOf holds the new denial back
      create: $to17
      claims: $data
      cluster: $pod
      settings: {policiesAsOf: "0.2"}
      expect: warn
    - name: a new init container that only has migrate in its name
      edit:
        - $to17
        - spec.template.spec.initContainers: [{name: migrate, image: busybox, volumeMounts: [{name: data, mountPath: /d}]}]
      expect: warn
  workload/data-folder-moved:
    - {name: created again with another folder, create: {$env: null}, claims: $data, cluster: $pod, expect: deny}
    - name: another application has its own folder of a shared PVC
      create: [$asDeployment, {"spec.template.spec.containers[0].volumeMounts[0].subPath": shop}]
      claims: $data
      cluster: $otherApp
      expect: allow
  workload/servers-share-claim:
    - {name: a second server on the files, create: $asDeployment, claims: $data, cluster: $otherApp, expect: warn}
    - name: the first was stopped
      create: $asDeployment
      claims: $data
      cluster: {$otherApp: {spec.replicas: 0}}
      expect: allow
    - name: moved onto the files of another server
      given: [$asDeployment, {$claimName: own}]
      edit: {$claimName: data-db-0}
      claims: $data
      cluster: $otherApp
      expect: warn
  workload/starts-empty:
    - {name: renamed, create: $renamed, claims: $data, cluster: $set, expect: warn, mentions: [data-shopdb-0, data-db-0]}
    - {name: renamed beside protected data, create: $renamed, claims: $protected, cluster: $set, expect: deny}
    - {name: renamed after the old one went, create: $renamed, claims: $protected, expect: deny}
    - {name: an unknown image, create: [$renamed, $unknown], claims: $data, cluster: {$set: $unknown}, expect: warn}
    - name: another subchart is only a guess
      create: [$renamed, {$appName: postgres}]
      claims: $protected
      cluster: $set
      expect: warn
    - name: another subchart after the old one went
      create: [$renamed, {$appName: postgres, spec.selector.matchLabels: {app.kubernetes.io/name: postgres}}]
      claims: $data
      expect: warn
    - {name: a read replica, create: {metadata.name: db-read}, claims: $data, cluster: $set, expect: allow}
    - {name: another shard, create: {metadata.name: db-2}, claims: $data, cluster: $set, expect: allow}
    - name: another component
      create: [$renamed, {metadata.labels.component: reports}]
      claims: $data
      cluster: {$set: {metadata.labels.component: orders}}
      expect: allow
    - {name: another release, create: [$renamed, {$release: wiki}], claims: $data, cluster: $set, expect: allow}
    - {name: another engine, create: [$renamed, $unknown], claims: $data, cluster: $set, expect: allow}
    - name: both come with one install
      create: $renamed
      claims: $data
      cluster: {$set: {status: {replicas: 1}}}
      expect: allow
    - name: renamed with the PVC that it had
      create: [$asDeployment, $renamed]
      claims: $data
      cluster: {$deployment: {spec.replicas: 0}}
      expect: allow
    - name: renamed with a new PVC
      create: [$asDeployment, $renamed, {$claimName: shopdb}]
      claims: $data
      cluster: $deployment
      expect: warn
    - name: the old PVC is in the trash
      create: [$asDeployment, {$claimName: shopdb}]
      cluster:
        apiVersion: v1
        kind: PersistentVolume
        metadata:
          name: pv-1
          labels: {stateguard.dev/trashed: "true"}
          annotations:
            stateguard.dev/trash-notes: >-
              {"version": 1, "user": "alice", "deleted": "2029-12-31T23:00:00Z", "keepForSeconds": 259200, "policy": "Delete",
              "claim": {"metadata": {"namespace": "shop", "name": "db", "uid": "1", "labels":
              {"app.kubernetes.io/name": "postgresql", "app.kubernetes.io/instance": "shop"}}, "spec": {}}}
        spec: {claimRef: {namespace: shop, name: db, uid: "1"}, persistentVolumeReclaimPolicy: Retain}
        status: {phase: Released}
      expect: warn
      mentions: stateguard trash restore -n shop db --as shopdb --replace
    - {name: moved to a new PVC, given: [$asDeployment, $unknown], edit: {$claimName: fresh}, claims: $data, expect: warn}
    - {name: moved off a protected PVC, given: $asDeployment, edit: {$claimName: fresh}, claims: $protected, expect: deny}
    - name: moved to a PVC that has been filled
      given: [$asDeployment, $unknown]
      edit: {$claimName: copy}
      claims: {data-db-0: 10Gi, copy: 20Gi}
      expect: allow
  workload/replaced-by-empty:
    - name: the new one came first
      given: $lastYear
      delete: {}
      claims: $data
      cluster: $successor
      expect: warn
      dataLoss: false
      mentions: StatefulSet shopdb
    - {name: the new one is rolled back, given: $justNow, delete: {}, claims: $data, cluster: {$successor: $lastYear}, expect: allow}
    - name: the data was moved weeks ago
      given: $lastYear
      delete: {}
      claims: $data
      cluster: {$successor: {metadata.creationTimestamp: "2029-12-01T00:00:00Z"}}
      expect: allow
  workload/file-owner:
    - name: a user and an fsGroup are added
      given: $unknown
      edit: {$security: {runAsUser: 1000, fsGroup: 1000}}
      claims: $data
      expect: warn
      mentions: [user of the image -> 1000, fsGroup none -> 1000]
    - {name: another user, given: {$security: {runAsUser: 999}}, edit: {$security: {runAsUser: 70}}, claims: $data, expect: warn}
    - {name: there are no files yet, given: $unknown, edit: {$security: {runAsUser: 1000}}, expect: allow}
    - {name: root can use any files, given: {$security: {runAsUser: 999}}, edit: {$security: {runAsUser: 0}}, claims: $data, expect: allow}
    - name: an init container takes the files over
      given: $unknown
      edit:
        $security: {runAsUser: 1000}
        spec.template.spec.initContainers:
          - {name: own, image: busybox, command: [chown, -R, "1000", /d], volumeMounts: [{name: data, mountPath: /d}]}
      claims: $data
      expect: allow
    - name: the rollback of that
      given: [$unknown, {$security: {runAsUser: 1000}, status.readyReplicas: 0}]
      edit: {$security: null}
      claims: $data
      expect: allow
  workload/volume-root:
    - {name: on a cloud disk, create: $atRoot, cluster: $block, expect: warn, mentions: StorageClass block}
    - name: with a subPath
      create: [$atRoot, {"spec.template.spec.containers[0].volumeMounts[0].subPath": pg}]
      cluster: $block
      expect: allow
    - name: filled by a populator
      create: [$atRoot, {"spec.volumeClaimTemplates[0].spec.dataSourceRef": {apiGroup: volsync.backube, kind: ReplicationDestination, name: db}}]
      cluster: $block
      expect: allow
    - {name: on XFS, create: $atRoot, cluster: {$block: {parameters: {fsType: xfs}}}, expect: allow}
    - {name: on a directory of the node, create: $atRoot, cluster: {$block: {provisioner: rancher.io/local-path}}, expect: allow}
    - {name: it runs there already, given: $atRoot, edit: {$image: "postgres:16.6"}, cluster: $block, expect: allow}
  workload/claim-not-mounted:
    - name: only the sidecar has it
      create: {spec.template.spec.containers: [{name: store, image: "acme/store:1"}, $sidecar]}
      expect: warn
      dataLoss: false
    - name: the server has it too
      create: {spec.template.spec.containers: [{$sidecar: {name: store, image: "acme/store:1"}}, $sidecar]}
      expect: allow
    - name: it is for backups
      create: {spec.template.spec.containers: [{name: store, image: "acme/store:1"}, {$sidecar: {name: backup, image: restic}}]}
      expect: allow
    - {name: the mount is dropped, given: $unknown, edit: {"spec.template.spec.containers[0].volumeMounts": null}, expect: warn}
  workload/emptydir-lost:
    - name: persistence is switched on
      given: [$onEmptyDir, $unknown]
      edit: {spec.template.spec.volumes: $volumes}
      expect: warn
      dataLoss: true
    - name: a cache gets a PVC
      given: [$onEmptyDir, $unknown, {$at: /var/cache}]
      edit: {spec.template.spec.volumes: $volumes}
      expect: allow
    - {name: the only pod restarts, given: $onEmptyDir, edit: {$image: "postgres:16.6"}, expect: warn}
    - {name: all pods stop, given: [$onEmptyDir, $three], scale: 0, expect: warn}
    - {name: one of three restarts at a time, given: [$onEmptyDir, $three], edit: {$image: "postgres:16.6"}, expect: allow}
    - name: it is disposable
      given: [$onEmptyDir, {'metadata.labels["stateguard.dev/disposable"]': "true"}]
      edit: {$image: "postgres:16.6"}
      expect: allow
  workload/no-node:
    - {name: away from its PV, edit: {$selector: {host: b}}, cluster: $tied, expect: warn, mentions: PV on-a}
    - {name: to the node of its PV, edit: {$selector: {host: a}}, cluster: $tied, expect: allow}
    - {name: the rollback of that, given: {$selector: {host: b}}, edit: {$selector: null}, cluster: $tied, expect: allow}
    - {name: created for a node that is not there, create: {$selector: {host: c}}, cluster: $nodes, expect: warn}
    - name: Karpenter makes the node
      create: {$selector: {host: c}}
      cluster: {$nodeA: {metadata.labels: {karpenter.sh/nodepool: default}}}
      expect: allow
    - name: more CPU than any node has
      edit: {"spec.template.spec.containers[0].resources": {requests: {cpu: 9}}}
      cluster: $nodes
      expect: warn
  workload/galera-members:
    - {name: scaled to zero, given: $galera, scale: 0, expect: warn}
    - {name: scaled to two, given: $galera, scale: 2, expect: warn, mentions: garbd}
    - {name: the last member stops, given: [$galera, {spec.replicas: 1}], scale: 0, expect: allow}
    - {name: on the way up, given: [$galera, {spec.replicas: 1}], scale: 2, expect: allow}
    - {name: another engine, given: $three, scale: 0, expect: allow}
  workload/ordered-start:
    - {name: created with three, create: $rabbit, expect: warn}
    - {name: scaled to zero, given: $rabbit, scale: 0, expect: warn}
    - {name: in parallel, create: [$rabbit, {spec.podManagementPolicy: Parallel}], expect: allow}
    - {name: the probe only pings, create: [$rabbit, {$probe: {exec: {command: [rabbitmq-diagnostics, ping]}}}], expect: allow}
    - {name: an old fault, given: $rabbit, scale: 5, expect: allow}
  workload/pool-size:
    - {name: two more servers, given: $minio, edit: $sixDrives, expect: deny, mentions: 4 drives -> 6}
    - name: a second pool
      given: $minio
      edit: {spec.replicas: 8, $args: [server, "http://db-{0...3}.db/data", "http://db-{4...7}.db/data"]}
      expect: allow
    - {name: only the pods are scaled, given: $minio, scale: 6, expect: warn}
    - name: the rollback of that
      given: [$minio, $sixDrives, {status: {replicas: 6, readyReplicas: 4, updatedReplicas: 2}}]
      edit: {spec.replicas: 4, $args: [server, "http://db-{0...3}.db/data"]}
      expect: allow
