apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  image: "spec.template.spec.containers[0].image"
  env: "spec.template.spec.containers[0].env"
  args: "spec.template.spec.containers[0].args"
  at: "spec.template.spec.containers[0].volumeMounts[0].mountPath"
  subPath: "spec.template.spec.containers[0].volumeMounts[0].subPath"
  user: spec.template.spec.securityContext.runAsUser
  mounts: [{name: data, mountPath: /var/lib/postgresql/data}]
  moved: {$subPath: other}
  fromSecret: {secretKeyRef: {name: db, key: url}}
  block:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: block}
    provisioner: ebs.csi.aws.com
  onBlock: {"spec.volumeClaimTemplates[0].spec.storageClassName": block}
  emptyDir: {spec.volumeClaimTemplates: null, spec.template.spec.volumes: [{name: data, emptyDir: {}}]}
  data: {data-db-0: 10Gi}
  timescale: {$image: "timescale/timescaledb:2.14.2-pg16", $at: /var/lib/postgresql/data}
  timescaleHa: {$image: "timescale/timescaledb-ha:pg15.4-ts2.12.2", $at: /home/postgres/pgdata}
  meili: {$image: "getmeili/meilisearch:v1.11.1", $at: /meili_data}
  meili15: {$image: "getmeili/meilisearch:v1.15.1", $at: /meili_data}
  prometheus: {$image: "prom/prometheus:v3.5.0", $at: /prometheus, $args: [--storage.tsdb.path=/prometheus]}
  loki: {$image: "grafana/loki:2.9.8", $at: /var/loki, $args: [-config.file=/etc/loki/config.yaml]}
  nats: {$image: "nats:2.12.1-alpine", $at: /data}
  grafana: {$image: "grafana/grafana:12.1.0", $at: /var/lib/grafana}
  gitea: {$image: "gitea/gitea:1.23.8", $at: /data}
  forgejo: {$image: "codeberg.org/forgejo/forgejo:11.0.3", $at: /data}
  paperless: {$image: "ghcr.io/paperless-ngx/paperless-ngx:2.20.4", $at: /usr/src/paperless/data}
  jellyfin: {$image: "jellyfin/jellyfin:10.9.11", $at: /config}
  headscale: {$image: "headscale/headscale:0.26.1", $at: /var/lib/headscale}
  hass: {$image: "ghcr.io/home-assistant/home-assistant:2026.3.2", $at: /config}
  kuma: {$image: "louislam/uptime-kuma:2.0.2", $at: /app/data}
  vaultwarden: {$image: "vaultwarden/server:1.34.3", $at: /data}
  n8n: {$image: "n8nio/n8n:1.110.1", $at: /home/node/.n8n}
  webui: {$image: "ghcr.io/open-webui/open-webui:0.6.30", $at: /app/backend/data}
  navidrome: {$image: "deluan/navidrome:0.58.0", $at: /data}
  pocketbase: {$image: "ghcr.io/muchobien/pocketbase:0.30.0", $at: /pb_data}
  plex: {$image: "plexinc/pms-docker:latest", $at: /config}
  sonarr: {$image: "lscr.io/linuxserver/sonarr:latest", $at: /config}
  radarr: {$image: "lscr.io/linuxserver/radarr:latest", $at: /config}
  lidarr: {$image: "lscr.io/linuxserver/lidarr:latest", $at: /config}
  prowlarr: {$image: "lscr.io/linuxserver/prowlarr:latest", $at: /config}
  bazarr: {$image: "lscr.io/linuxserver/bazarr:latest", $at: /config}
  mysql: {$image: "mysql:5.7.44", $at: /var/lib/mysql}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 1
    selector: {matchLabels: {app: db}}
    template:
      metadata: {labels: {app: db}}
      spec:
        containers: [{name: db, image: "postgres:16.4", volumeMounts: $mounts}]
    volumeClaimTemplates:
      - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
  status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1, currentRevision: db-1, updateRevision: db-1}
cases:
  workload/version-step:
    - name: TimescaleDB goes back
      given: $timescale
      edit: {$image: "timescale/timescaledb:2.14.1-pg16"}
      expect: warn
      mentions: TimescaleDB 2.14.2 -> 2.14.1
    - {name: TimescaleDB goes on, given: $timescale, edit: {$image: "timescale/timescaledb:2.24.0-pg16"}, expect: allow}
    - name: TimescaleDB goes past its library
      given: $timescaleHa
      edit: {$image: "timescale/timescaledb-ha:pg15.15-ts2.24.0"}
      expect: warn
    - name: TimescaleDB stops short of that
      given: $timescaleHa
      edit: {$image: "timescale/timescaledb-ha:pg15.14-ts2.22.1"}
      expect: allow
    - name: Meilisearch leaves 1.11
      given: $meili
      edit: {$image: "getmeili/meilisearch:v1.12.0"}
      expect: deny
      mentions: --import-dump
    - {name: Meilisearch returns to 1.11, given: $meili15, edit: {$image: "getmeili/meilisearch:v1.11.3"}, expect: deny}
    - {name: a patch of Meilisearch 1.11, given: $meili, edit: {$image: "getmeili/meilisearch:v1.11.3"}, expect: allow}
    - name: Meilisearch imports a dump
      given: [$meili, {$env: [{name: MEILI_IMPORT_DUMP, value: /meili_data/dumps/last.dump}]}]
      edit: {$image: "getmeili/meilisearch:v1.12.0"}
      expect: allow
    - name: Meilisearch leaves 1.15
      given: $meili15
      edit: {$image: "getmeili/meilisearch:v1.16.0"}
      expect: warn
      mentions: MEILI_UPGRADE_DB
    - {name: a patch of Meilisearch 1.15, given: $meili15, edit: {$image: "getmeili/meilisearch:v1.15.2"}, expect: warn}
    - name: Meilisearch is told to upgrade
      given: [$meili15, {$env: [{name: MEILI_UPGRADE_DB, value: "true"}]}]
      edit: {$image: "getmeili/meilisearch:v1.51.0"}
      expect: allow
    - name: that switch is off
      given: [$meili15, {$env: [{name: MEILI_UPGRADE_DB, value: "false"}]}]
      edit: {$image: "getmeili/meilisearch:v1.51.0"}
      expect: warn
    - name: Prometheus 3 to 2.54
      given: $prometheus
      edit: {$image: "prom/prometheus:v2.54.1"}
      expect: warn
    - name: Prometheus 3 to 2.55
      given: $prometheus
      edit: {$image: "prom/prometheus:v2.55.1"}
      expect: allow
    - name: the Prometheus operator is no server
      given: [$prometheus, {$image: "quay.io/prometheus-operator/prometheus-operator:v3.0.0"}]
      edit: {$image: "quay.io/prometheus-operator/prometheus-operator:v2.0.0"}
      expect: allow
    - {name: Loki 2 to 3, given: $loki, edit: {$image: "grafana/loki:3.0.0"}, expect: warn, mentions: v13}
    - {name: a patch of Loki 2, given: $loki, edit: {$image: "grafana/loki:2.9.10"}, expect: allow}
    - name: Loki 3 without structured metadata
      given: [$loki, {$args: [-config.file=/etc/loki/config.yaml, -validation.allow-structured-metadata=false]}]
      edit: {$image: "grafana/loki:3.0.0"}
      expect: allow
    - name: NATS 2.10 to 2.9.21
      given: [$nats, {$image: "nats:2.10.22-alpine"}]
      edit: {$image: "nats:2.9.21-alpine"}
      expect: warn
    - name: NATS 2.10 to 2.9.22
      given: [$nats, {$image: "nats:2.10.22-alpine"}]
      edit: {$image: "nats:2.9.22-alpine"}
      expect: allow
    - {name: NATS 2.12 to 2.11.8, given: $nats, edit: {$image: "nats:2.11.8-alpine"}, expect: warn}
    - {name: NATS 2.12 to 2.11.9, given: $nats, edit: {$image: "nats:2.11.9-alpine"}, expect: allow}
    - {name: Grafana goes back a major version, given: $grafana, edit: {$image: "grafana/grafana:11.6.0"}, expect: warn}
    - name: Grafana goes back a minor version
      given: $grafana
      edit: {$image: "grafana/grafana:12.0.2"}
      expect: allow
    - {name: Gitea goes back a minor version, given: $gitea, edit: {$image: "gitea/gitea:1.22.6"}, expect: deny}
    - {name: Gitea goes back a patch, given: $gitea, edit: {$image: "gitea/gitea:1.23.7"}, expect: allow}
    - name: the rootless Gitea of the chart goes back
      given: [$gitea, {$image: "gitea/gitea:1.23.8-rootless"}]
      edit: {$image: "gitea/gitea:1.22.6-rootless"}
      expect: deny
    - {name: Gitea 1.23 to Forgejo, given: $gitea, edit: {$image: "codeberg.org/forgejo/forgejo:10.0.3"}, expect: warn}
    - name: Gitea 1.22 to Forgejo
      given: [$gitea, {$image: "gitea/gitea:1.22.6"}]
      edit: {$image: "codeberg.org/forgejo/forgejo:10.0.3"}
      expect: allow
    - name: Forgejo goes back a major version
      given: $forgejo
      edit: {$image: "codeberg.org/forgejo/forgejo:10.0.3"}
      expect: warn
    - name: Forgejo goes back a patch
      given: $forgejo
      edit: {$image: "codeberg.org/forgejo/forgejo:11.0.2"}
      expect: allow
    - name: Paperless 2.20.4 to 3
      given: $paperless
      edit: {$image: "ghcr.io/paperless-ngx/paperless-ngx:3.0.5"}
      expect: deny
    - name: Paperless 2.20.5 to 3
      given: [$paperless, {$image: "ghcr.io/paperless-ngx/paperless-ngx:2.20.5"}]
      edit: {$image: "ghcr.io/paperless-ngx/paperless-ngx:3.0.5"}
      expect: warn
    - name: Paperless 2.20.15 to 3
      given: [$paperless, {$image: "ghcr.io/paperless-ngx/paperless-ngx:2.20.15"}]
      edit: {$image: "ghcr.io/paperless-ngx/paperless-ngx:3.0.5"}
      expect: allow
    - {name: Jellyfin skips 10.10.7, given: $jellyfin, edit: {$image: "jellyfin/jellyfin:10.11.0"}, expect: warn}
    - name: Jellyfin comes from 10.10.7
      given: [$jellyfin, {$image: "jellyfin/jellyfin:10.10.7"}]
      edit: {$image: "jellyfin/jellyfin:10.11.0"}
      expect: allow
    - {name: Jellyfin goes back, given: $jellyfin, edit: {$image: "jellyfin/jellyfin:10.8.13"}, expect: warn}
    - name: Headscale skips a minor version
      given: [$headscale, {$args: [serve]}]
      edit: {$image: "headscale/headscale:0.28.0"}
      expect: warn
    - name: Headscale takes the next one
      given: $headscale
      edit: {$image: "headscale/headscale:0.27.1"}
      expect: allow
    - {name: Headscale goes back, given: $headscale, edit: {$image: "headscale/headscale:0.25.1"}, expect: warn}
    - name: Home Assistant goes back a release
      given: $hass
      edit: {$image: "ghcr.io/home-assistant/home-assistant:2026.2.3"}
      expect: warn
    - name: Home Assistant goes back a patch
      given: $hass
      edit: {$image: "ghcr.io/home-assistant/home-assistant:2026.3.1"}
      expect: allow
    - {name: Uptime Kuma 2 to 1, given: $kuma, edit: {$image: "louislam/uptime-kuma:1.23.16"}, expect: warn}
    - {name: Uptime Kuma goes back a patch, given: $kuma, edit: {$image: "louislam/uptime-kuma:2.0.1"}, expect: allow}
  workload/data-folder-moved:
    - {name: Prometheus gets another path, given: $prometheus, edit: {$args: [--storage.tsdb.path=/data]}, expect: deny}
    - name: its mount moves along
      given: $prometheus
      edit: {$args: [--storage.tsdb.path=/data], $at: /data}
      expect: allow
    - {name: Vaultwarden loses its mount, given: $vaultwarden, edit: {$at: /srv}, expect: warn, mentions: Vaultwarden}
    - name: Vaultwarden follows its mount
      given: $vaultwarden
      edit: {$at: /srv, $env: [{name: DATA_FOLDER, value: /srv}]}
      expect: allow
    - {name: Open WebUI loses its mount, given: $webui, edit: {$at: /srv}, expect: warn, mentions: Open WebUI}
    - name: Open WebUI follows its mount
      given: $webui
      edit: {$at: /srv, $env: [{name: DATA_DIR, value: /srv}]}
      expect: allow
    - {name: Navidrome loses its mount, given: $navidrome, edit: {$at: /srv}, expect: warn, mentions: Navidrome}
    - name: Navidrome follows its mount
      given: $navidrome
      edit: {$at: /srv, $env: [{name: ND_DATAFOLDER, value: /srv}]}
      expect: allow
    - {name: PocketBase loses its mount, given: $pocketbase, edit: {$at: /srv}, expect: warn, mentions: PocketBase}
    - name: PocketBase follows its mount
      given: $pocketbase
      edit: {$at: /srv, $args: [serve, --dir=/srv]}
      expect: allow
    - {name: Plex gets a subPath, given: $plex, edit: $moved, expect: warn, mentions: Plex}
    - name: Plex mounts the same folder deeper
      given: $plex
      edit: {$at: /config/Library, $subPath: Library}
      expect: allow
    - {name: n8n gets a subPath, given: $n8n, edit: $moved, expect: warn, mentions: n8n}
    - name: n8n is on PostgreSQL
      given: [$n8n, {$env: [{name: DB_TYPE, value: postgresdb}]}]
      edit: $moved
      expect: allow
    - {name: Sonarr gets a subPath, given: $sonarr, edit: $moved, expect: warn, mentions: Sonarr}
    - name: Sonarr is on PostgreSQL
      given: [$sonarr, {$env: [{name: SONARR__POSTGRES__HOST, value: pg}]}]
      edit: $moved
      expect: allow
    - {name: Radarr gets a subPath, given: $radarr, edit: $moved, expect: warn, mentions: Radarr}
    - name: Radarr is on PostgreSQL
      given: [$radarr, {$env: [{name: RADARR__POSTGRES__HOST, value: pg}]}]
      edit: $moved
      expect: allow
    - {name: Lidarr gets a subPath, given: $lidarr, edit: $moved, expect: warn, mentions: Lidarr}
    - name: Lidarr is on PostgreSQL
      given: [$lidarr, {$env: [{name: LIDARR__POSTGRES__HOST, value: pg}]}]
      edit: $moved
      expect: allow
    - {name: Prowlarr gets a subPath, given: $prowlarr, edit: $moved, expect: warn, mentions: Prowlarr}
    - name: Prowlarr is on PostgreSQL
      given: [$prowlarr, {$env: [{name: PROWLARR__POSTGRES__HOST, value: pg}]}]
      edit: $moved
      expect: allow
    - {name: Bazarr gets a subPath, given: $bazarr, edit: $moved, expect: warn, mentions: Bazarr}
    - name: Bazarr is on PostgreSQL
      given: [$bazarr, {$env: [{name: POSTGRES_ENABLED, value: "true"}]}]
      edit: $moved
      expect: allow
    - name: Vaultwarden takes its database from a Secret
      given: [$vaultwarden, {$env: [{name: DATABASE_URL, valueFrom: $fromSecret}]}]
      edit: $moved
      expect: allow
  workload/data-on-no-claim:
    - {name: PostgreSQL, create: $emptyDir, expect: warn}
    - {name: Prometheus, create: [$emptyDir, $prometheus], expect: allow}
    - {name: Meilisearch, create: [$emptyDir, $meili], expect: allow}
  workload/volume-root:
    - {name: PostgreSQL, create: [$onBlock], cluster: $block, expect: warn}
    - {name: MySQL 5.7, create: [$onBlock, $mysql], cluster: $block, expect: warn}
    - {name: MySQL 5.6, create: [$onBlock, $mysql, {$image: "mysql:5.6"}], cluster: $block, expect: allow}
    - {name: MySQL 8.0, create: [$onBlock, $mysql, {$image: "mysql:8.0"}], cluster: $block, expect: allow}
    - {name: MariaDB, create: [$onBlock, $mysql, {$image: "mariadb:10.11"}], cluster: $block, expect: allow}
    - name: Kafka
      create: [$onBlock, {$image: "confluentinc/cp-kafka:7.7.1", $at: /var/lib/kafka/data}]
      cluster: $block
      expect: warn
    - name: Kafka in a folder of the PV
      create: [$onBlock, {$image: "bitnami/kafka:3.8.0", $at: /bitnami/kafka}]
      cluster: $block
      expect: allow
    - name: Meilisearch
      create: [$onBlock, $meili, {$env: [{name: MEILI_DB_PATH, value: /meili_data}]}]
      cluster: $block
      expect: warn
    - {name: Meilisearch in its default folder, create: [$onBlock, $meili], cluster: $block, expect: allow}
  workload/file-owner:
    - {name: PostgreSQL names the uid that it has, edit: {$user: 999}, claims: $data, expect: allow}
    - name: on Alpine that is another uid
      given: {$image: "postgres:16.4-alpine"}
      edit: {$user: 999}
      claims: $data
      expect: warn
      mentions: user 70 -> 999
    - name: Alpine names its own
      given: {$image: "postgres:16.4-alpine"}
      edit: {$user: 70}
      claims: $data
      expect: allow
    - name: Bitnami names its own
      given: {$image: "bitnami/postgresql:16.4.0", $at: /bitnami/postgresql}
      edit: {$user: 1001}
      claims: $data
      expect: allow
