apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  resources: {limits: {cpu: 4, memory: 16Gi}, heapRatio: 0.25, disk: {count: 1, size: 100GiB, storageClass: standard}}
  hot: {name: hot, replicas: 3, resources: $resources}
  ratio: "spec.nodes.data[0].resources.heapRatio"
  masters: {spec.nodes.master: {replicas: 3, resources: $resources}}
  cpu: "spec.nodes.data[0].resources.limits.cpu"
  requests:
    $ratio: 0.26
    "spec.nodes.data[0].resources.requests": {cpu: 1, memory: 1Gi}
    "spec.nodes.data[0].nodepool": shared
  memory: "spec.nodes.data[0].resources.limits.memory"
  cpuRequest: "spec.nodes.data[0].resources.requests.cpu"
  memoryRequest: "spec.nodes.data[0].resources.requests.memory"
  nodepool: "spec.nodes.data[0].nodepool"
  cold: {$hot: {name: cold}}
  twoPools: {spec.nodes.data: [$hot, $cold]}
  name: "spec.nodes.data[0].name"
  smallCold: {$cold: {replicas: 1}}
  masterSet: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: crate-master-meters}}
  replicas: "spec.nodes.data[0].replicas"
  size: "spec.nodes.data[0].resources.disk.size"
  cpus: "spec.nodes.data[0].resources.cpus"
  oldMemory: "spec.nodes.data[0].resources.memory"
  oldForm: {"spec.nodes.data[0].resources.limits": null, $cpus: 2, $oldMemory: 4Gi}
  sevenMasters: {spec.nodes.master: {replicas: 7, resources: $resources}}
  toThree: {spec.nodes.master.replicas: 3}
  claims: {data0-crate-data-hot-meters-0: "107374182400"}
  class: "spec.nodes.data[0].resources.disk.storageClass"
  fixed: {$class: fixed}
  count: "spec.nodes.data[0].resources.disk.count"
  secret: {secretKeyRef: {name: tls, key: store}}
  extras: {settings: {a: b}, labels: {a: b}, annotations: {a: b}}
  backupSecret: {secretKeyRef: {name: backup, key: a}}
  toS3:
    spec.backups.aws:
      cron: 0 3 * * *
      accessKeyId: $backupSecret
      secretAccessKey: $backupSecret
      bucket: $backupSecret
      region: $backupSecret
  toAzure:
    spec.backups.azure_blob:
      cron: 0 3 * * *
      accountName: $backupSecret
      accountKey: $backupSecret
      container: $backupSecret
      region: $backupSecret
  renewedSecret: {secretKeyRef: {name: renewed, key: a}}
  rollback: {operator.cloud.crate.io/rollback-upgrade: "true"}
  twice: {spec.nodes.data: [$hot, $hot]}
  budget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: crate-data-hot-meters}
    spec: {selector: {matchLabels: {app.kubernetes.io/name: meters}}}
  note: 'metadata.annotations["operator.cloud.crate.io/last"]'
  handled: >-
    {"spec":{"cluster":{"version":"5.10.2"},
    "nodes":{"data":[{"name":"hot","replicas":3,
    "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
    "disk":{"count":1,"size":"100GiB","storageClass":"standard"}}}]}}}
  scaling: {$note: $handled, $replicas: 4}
  growing: {$note: $handled, $size: 200GiB}
  shrinking: {$note: $handled, $size: 50GiB}
  settled: {$note: $handled}
  handledLarger: >-
    {"spec":{"cluster":{"version":"5.10.2"},
    "nodes":{"data":[{"name":"hot","replicas":3,
    "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
    "disk":{"count":1,"size":"200GiB","storageClass":"standard"}}}]}}}
  sizeAndNote: {$size: 100GiB, $note: $handled}
  droppedSize: {$note: $handledLarger, $size: 200GiB}
  droppedPool:
    - $twoPools
    - $note: >-
        {"spec":{"cluster":{"version":"5.10.2"},
        "nodes":{"data":[{"name":"hot","replicas":3,
        "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
        "disk":{"count":1,"size":"100GiB","storageClass":"standard"}}},{"name":"cold","replicas":3,
        "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
        "disk":{"count":1,"size":"100GiB","storageClass":"standard"}}}]}}}
  coldSet: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: crate-data-cold-meters}}
  suspended: {$replicas: 0}
  stopped: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: crate-data-hot-gauges}, spec: {replicas: 0}}
  gauges: {metadata.name: gauges}
  orphaned:
    $stopped:
      spec:
        volumeClaimTemplates:
          - metadata:
              name: data0
              ownerReferences: [{apiVersion: cloud.crate.io/v1, kind: CrateDB, name: gauges, uid: earlier}]
  owners: [{apiVersion: cloud.crate.io/v1, kind: CrateDB, name: gauges, uid: earlier}]
  ownedClaim:
    name: data1-crate-data-hot-gauges-0
    labels: {app.kubernetes.io/component: cratedb, app.kubernetes.io/name: gauges}
    ownerReferences: $owners
  owned: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: $ownedClaim}
object:
  apiVersion: cloud.crate.io/v1
  kind: CrateDB
  metadata: {name: meters, namespace: plant}
  spec: {cluster: {name: meters, imageRegistry: crate, version: 5.10.2}, nodes: {data: [$hot]}}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: crate-data-hot-meters
      labels: {app.kubernetes.io/component: cratedb, app.kubernetes.io/name: meters, cloud.crate.io/node-name: hot}
    spec: {template: {spec: {containers: [{name: crate, env: [{name: CRATE_HEAP_SIZE, value: "4294967296"}]}]}}}
cases:
  cratedb/heap-ratio:
    - name: alone
      edit: {$ratio: 0.26}
      expect: deny
      mentions: "spec.nodes.data[name=hot].resources.heapRatio: 0.25 -> 0.26"
    - {name: of the masters, given: $masters, edit: {spec.nodes.master.resources.heapRatio: 0.5}, expect: deny}
    - name: with a change of another pool
      given: $masters
      edit: {$ratio: 0.26, spec.nodes.master.resources.limits.cpu: 2}
      expect: deny
    - {name: with more CPU, edit: {$ratio: 0.26, $cpu: 8}, expect: allow}
    - {name: with requests, edit: $requests, expect: allow}
    - {name: back to the heap that runs, given: {$ratio: 0.26}, edit: {$ratio: 0.25}, expect: allow}
    - {name: with more memory, edit: {$ratio: 0.26, $memory: 32Gi}, expect: allow}
    - {name: with a CPU request, edit: {$ratio: 0.26, $cpuRequest: 2}, expect: allow}
    - {name: with a memory request, edit: {$ratio: 0.26, $memoryRequest: 8Gi}, expect: allow}
    - {name: with another node pool, edit: {$ratio: 0.26, $nodepool: shared}, expect: allow}
  cratedb/pools:
    - {name: added, edit: $twoPools, expect: deny, mentions: "[name=cold]: added"}
    - {name: renamed, edit: {$name: ingest}, expect: deny, mentions: ["[name=ingest]: added", "[name=hot]: removed"]}
    - {name: an ignored rename reverted, given: {$name: ingest}, edit: {$name: hot}, expect: allow}
    - name: an ignored pool taken out
      given: $twoPools
      operatorVersion: 2.63.0
      edit: {spec.nodes.data: [$hot]}
      expect: allow
    - {name: created with two, create: $twoPools, expect: allow}
    - {name: StatefulSets cannot be read, unavailable: StatefulSet, edit: $twoPools, expect: warn}
    - name: added beside another cluster's pool of that name
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: crate-data-cold-eu-meters, labels: {cloud.crate.io/node-name: cold}}
      edit: $twoPools
      expect: deny
  cratedb/pool-order:
    - {name: swapped, given: $twoPools, edit: {spec.nodes.data: [$cold, $hot]}, expect: deny}
    - name: unlike pools swapped
      given: {spec.nodes.data: [$hot, $smallCold]}
      edit: {spec.nodes.data: [$smallCold, $hot]}
      expect: deny
    - {name: an upgrade of two pools, given: $twoPools, edit: {spec.cluster.version: 6.0.0}, expect: allow}
  cratedb/masters:
    - {name: added, edit: $masters, expect: deny}
    - {name: removed, given: $masters, cluster: $masterSet, edit: {spec.nodes.master: null}, expect: deny}
    - {name: an ignored removal reverted, cluster: $masterSet, edit: $masters, expect: allow}
    - {name: an ignored addition reverted, given: $masters, edit: {spec.nodes.master: null}, expect: allow}
    - name: removed where only the StatefulSets of others are found
      given: [$masters, {metadata.name: gauges}]
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: grafana}}
      edit: {spec.nodes.master: null}
      expect: deny
    - {name: scaled, given: $masters, cluster: $masterSet, edit: {spec.nodes.master.replicas: 5}, expect: allow}
  cratedb/combined-edit:
    - {name: scale and grow, edit: {$replicas: 5, $size: 200GiB}, expect: deny}
    - {name: respell and add CPU, edit: {$size: 100Gi, $cpu: 8}, expect: deny}
    - {name: scale and respell, edit: {$replicas: 5, $size: 100Gi}, expect: pass}
    - {name: suspend, edit: {$replicas: 0}, expect: allow}
    - {name: scale and add memory, edit: {$replicas: 5, $memory: 32Gi}, expect: deny}
    - {name: scale and request CPU, edit: {$replicas: 5, $cpuRequest: 2}, expect: deny}
    - {name: scale and request memory, edit: {$replicas: 5, $memoryRequest: 8Gi}, expect: deny}
    - {name: scale and change the node pool, edit: {$replicas: 5, $nodepool: shared}, expect: deny}
  cratedb/memory-unit:
    - {name: written in GiB, edit: {$memory: 32GiB}, expect: deny}
    - {name: woken by a CPU change, given: {$memory: 16GiB}, edit: {$cpu: 8}, expect: deny}
    - {name: left alone, given: {$memory: 16GiB}, edit: {$replicas: 4}, expect: allow}
    - {name: mended, given: {$memory: 16GiB}, edit: {$memory: 16Gi, $cpu: 8}, expect: allow}
    - {name: a request in GiB, edit: {$memoryRequest: 8GiB}, expect: deny}
    - {name: not repaired on an update, settings: {repair: true}, edit: {$memory: 32GiB}, expect: deny}
  cratedb/memory-limit:
    - {name: CPU without a memory limit, given: {$memory: null}, edit: {$cpu: 8}, expect: deny}
    - {name: with one, given: {$memory: null}, edit: {$cpu: 8, $memory: 8Gi}, expect: allow}
    - {name: created without one, create: {$memory: null}, expect: allow}
  cratedb/memory-spelling:
    - {name: rewritten, create: {$memory: 8GiB}, expect: repair, patched: {$memory: 8Gi}}
    - {name: without repairs, create: {$memory: 8GiB}, expect: allow}
    - name: a unit with two readings
      create: {$memory: 8GB, metadata.labels: {stateguard.dev/repair: "true"}}
      expect: allow
    - {name: a request rewritten, create: {$memoryRequest: 8GiB}, expect: repair, patched: {$memoryRequest: 8Gi}}
  cratedb/old-compute-fields:
    - {name: more cpus, given: $oldForm, edit: {$cpus: 4}, expect: deny}
    - {name: moved to limits, given: $oldForm, edit: {"spec.nodes.data[0].resources": $resources}, expect: allow}
    - {name: more memory, given: $oldForm, edit: {$oldMemory: 8Gi}, expect: deny}
    - {name: memory respelled, given: $oldForm, edit: {$oldMemory: 4096Mi}, expect: allow}
  cratedb/even-masters:
    - {name: four, given: $masters, edit: {spec.nodes.master.replicas: 4}, expect: deny}
    - name: from four to five
      given: {spec.nodes.master: {replicas: 4, resources: $resources}}
      edit: {spec.nodes.master.replicas: 5}
      expect: allow
  cratedb/quorum:
    - {name: seven to three, given: $sevenMasters, edit: $toThree, expect: warn}
    - {name: seven to five, given: $sevenMasters, edit: {spec.nodes.master.replicas: 5}, expect: allow}
    - name: to an even count
      given: {spec.nodes.master: {replicas: 9, resources: $resources}}
      edit: {spec.nodes.master.replicas: 4}
      expect: pass
    - name: a skipped growth reverted
      given: $sevenMasters
      cluster: {$masterSet: {spec: {replicas: 3}}}
      edit: $toThree
      expect: allow
  cratedb/disk-shrink:
    - {name: smaller, edit: {$size: 50GiB}, expect: deny}
    - {name: smaller under one reading only, edit: {$size: 105GB}, expect: allow}
    - {name: a failed growth reverted, given: {$size: 200GiB}, claims: $claims, edit: {$size: 100GiB}, expect: allow}
    - {name: reverted in a decimal unit, given: {$size: 200GB}, claims: $claims, edit: {$size: 100GB}, expect: allow}
    - {name: PVCs cannot be read, unavailable: PersistentVolumeClaim, edit: {$size: 50GiB}, expect: deny}
    - name: below the PVCs, though not below their template
      given: {$size: 200GiB, metadata.name: gauges}
      claims: {data0-crate-data-hot-gauges-0: 200Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: crate-data-hot-gauges}
        spec: {volumeClaimTemplates: [{metadata: {name: data0}, spec: {resources: {requests: {storage: 100Gi}}}}]}
      edit: {$size: 100GiB}
      expect: deny
    - name: to the size of meters-2
      claims: {data0-crate-data-hot-meters-2-0: 50Gi}
      edit: {$size: 50GiB}
      expect: deny
    - name: to the size of eu-meters, whose pool hot joins to the same name
      given: {$name: hot-eu}
      claims: {data0-crate-data-hot-eu-meters-0: {size: 50Gi, labels: {app.kubernetes.io/name: eu-meters}}}
      edit: {$size: 50GiB}
      expect: deny
    - name: a failed growth of the masters reverted
      given: {spec.nodes.master: {replicas: 3, resources: {$resources: {disk.size: 200GiB}}}}
      claims: {data0-crate-master-meters-0: 100Gi}
      edit: {spec.nodes.master.resources.disk.size: 100GiB}
      expect: allow
  cratedb/disk-cannot-expand:
    - {name: a fixed StorageClass, given: $fixed, edit: {$size: 1TiB}, expect: deny}
    - name: a failed shrink reverted
      given: [$fixed, {$size: 50GiB}]
      claims: {data0-crate-data-hot-meters-0: {size: 100Gi, class: fixed}}
      edit: {$size: 100GiB}
      expect: allow
    - {name: a StorageClass that expands, edit: {$size: 1TiB}, expect: allow}
  cratedb/disk-spelling:
    - {name: respelled, edit: {$size: 102400MiB}, expect: warn}
    - {name: the spelling is kept, edit: {$size: 100Gi}, expect: repair, patched: {$size: 100GiB}}
    - {name: grown, edit: {$size: 101Gi}, expect: allow}
  cratedb/disk-unreadable:
    - {name: on create, create: {$size: 100GIB}, expect: deny}
    - {name: mended, given: {$size: 100Gig}, edit: {$size: 100 GiB}, expect: allow}
  cratedb/disk-class:
    - {name: changed, claims: $claims, edit: {$class: fast}, expect: deny}
    - {name: reverted, given: {$class: fast}, claims: $claims, edit: {$class: standard}, expect: allow}
    - {name: PVCs cannot be read, unavailable: PersistentVolumeClaim, edit: {$class: fast}, expect: warn}
  cratedb/disk-count:
    - {name: changed, claims: $claims, edit: {$count: 2}, expect: deny}
    - {name: reverted, given: {$count: 2}, claims: $claims, edit: {$count: 1}, expect: allow}
    - name: to the count of eu-meters
      claims: [$claims, {data0-crate-data-hot-eu-meters-0: 100Gi, data1-crate-data-hot-eu-meters-0: 100Gi}]
      edit: {$count: 2}
      expect: deny
  cratedb/creation-only:
    - name: a setting
      edit: {spec.cluster.settings: {s3.secret: hunter2}}
      expect: warn
      mentions: '["s3.secret"]: changed'
    - name: all the others
      given:
        - $masters
        - spec.cluster.ssl: {keystore: $secret, keystorePassword: $secret, keystoreKeyPassword: $secret}
          spec.ports: {exporter: 8181, http: 4200, jmx: 6666, postgres: 5432, prometheus: 7071}
      edit:
        spec.cluster.name: gauges
        spec.cluster.ssl.keystore.secretKeyRef.name: renewed
        spec.ports.http: 8080
        spec.nodes.data:
          - settings: {a: b}
            labels: {a: b}
            annotations: {a: b}
            name: hot
            replicas: 3
            resources:
              limits: {cpu: 4, memory: 16Gi}
              heapRatio: 0.25
              disk: {count: 1, size: 100GiB, storageClass: standard}
        spec.nodes.master:
          $extras:
            replicas: 3
            resources:
              limits: {cpu: 4, memory: 16Gi}
              heapRatio: 0.25
              disk: {count: 1, size: 100GiB, storageClass: standard}
      expect: warn
      mentions: 9 problems
    - {name: what is handled, edit: {spec.cluster.allowedCIDRs: [10.0.0.0/8]}, expect: allow}
  cratedb/backups:
    - {name: added, edit: $toS3, expect: warn, mentions: 1 problem}
    - {name: removed, given: $toAzure, edit: {spec.backups: null}, expect: warn, mentions: 1 problem}
    - {name: at creation, create: $toS3, expect: allow}
  cratedb/backup-settings:
    - name: on S3
      given: $toS3
      edit:
        spec.backups.aws:
          cron: 0 3 * * *
          basePath: b
          accessKeyId: $renewedSecret
          secretAccessKey: $renewedSecret
          bucket: $renewedSecret
          region: $renewedSecret
          endpointUrl: $renewedSecret
      expect: warn
      mentions: [7 problems, "basePath: changed"]
    - name: on Azure
      given: $toAzure
      edit:
        spec.backups.azure_blob:
          cron: 0 3 * * *
          accountName: $renewedSecret
          accountKey: $renewedSecret
          container: $renewedSecret
          region: $backupSecret
      expect: warn
      mentions: 3 problems
    - {name: another field, given: $toS3, edit: {$replicas: 4}, expect: allow}
  cratedb/backup-schedule:
    - name: on Azure
      given: $toAzure
      edit: {spec.backups.azure_blob.cron: 0 4 * * *}
      expect: warn
      mentions: "`kubectl -n plant patch cronjob/create-snapshot-meters -p '{\"spec\":{\"schedule\":\"0 4 * * *\"}}'`"
    - {name: on S3, given: $toS3, edit: {spec.backups.aws.cron: 0 4 * * *}, expect: allow}
  cratedb/downgrade:
    - {name: a minor down, edit: {spec.cluster.version: 5.9.9}, expect: deny}
    - name: a mark left behind
      given: {metadata.annotations: $rollback}
      edit: {spec.cluster.version: 5.9.9}
      expect: deny
    - name: the operator's rollback
      edit: {spec.cluster.version: 5.9.9, metadata.annotations: $rollback}
      expect: allow
    - {name: a patch down, edit: {spec.cluster.version: 5.10.1}, expect: allow}
    - {name: a nightly, edit: {spec.cluster.version: nightly-5.8.0}, expect: allow}
    - {name: to a snapshot build, edit: {spec.cluster.version: 5.9.0-SNAPSHOT}, expect: allow}
    - name: from a snapshot build
      given: {spec.cluster.version: 6.0.0-SNAPSHOT}
      edit: {spec.cluster.version: 5.10.2}
      expect: allow
  cratedb/pool-name:
    - {name: master, create: {$name: master}, expect: deny}
    - {name: upper case, create: {$name: Hot}, expect: deny}
    - {name: an old fault, given: {$name: Hot}, edit: {$replicas: 4}, expect: allow}
    - {name: with a dash, create: {$name: hot-2}, expect: allow}
  cratedb/repeated-pool:
    - {name: twice, create: $twice, expect: deny}
    - {name: mended, given: $twice, operatorVersion: 2.63.0, edit: {spec.nodes.data: [$hot]}, expect: allow}
  cratedb/delete:
    - name: deleted
      delete: {}
      expect: warn
      dataLoss: true
      mentions: ["`kubectl -n plant delete cratedb/meters --cascade=orphan`", "`kubectl -n plant delete statefulset -l"]
    - {name: orphaned, delete: {propagationPolicy: Orphan}, expect: allow}
    - {name: in strict mode, mode: strict, delete: {}, expect: deny}
  cratedb/several-pools:
    - name: under 2.47.1
      given: $twoPools
      operatorVersion: 2.47.1
      edit: {$replicas: 4}
      expect: deny
      mentions: "replicas: changed"
    - {name: no version named, given: $twoPools, edit: {$replicas: 4}, expect: warn, mentions: operatorVersions}
    - {name: under 2.63.0, given: $twoPools, operatorVersion: 2.63.0, edit: {$replicas: 4}, expect: allow}
    - {name: one pool under 2.47.1, operatorVersion: 2.47.1, edit: {$replicas: 4}, expect: allow}
    - {name: created by 2.63.0 or later, given: $twoPools, cluster: $budget, edit: {$replicas: 4}, expect: allow}
    - name: the older budget of a cluster named data-hot-meters
      given: $twoPools
      cluster: {$budget: {spec.selector.matchLabels: {app.kubernetes.io/name: data-hot-meters}}}
      edit: {$replicas: 4}
      expect: warn
  cratedb/pool-not-hot:
    - {name: under 2.61.0, given: {$name: main}, operatorVersion: 2.61.0, edit: $requests, expect: deny}
    - {name: the pool named hot, operatorVersion: 2.61.0, edit: {$cpu: 8}, expect: allow}
    - {name: under 2.62.0, given: {$name: main}, operatorVersion: 2.62.0, edit: {$cpu: 8}, expect: allow}
    - {name: a limit, given: {$name: main}, operatorVersion: 2.61.0, edit: {$cpu: 8}, expect: deny}
    - {name: a request, given: {$name: main}, operatorVersion: 2.61.0, edit: {$cpuRequest: 2}, expect: deny}
    - {name: the node pool, given: {$name: main}, operatorVersion: 2.61.0, edit: {$nodepool: shared}, expect: deny}
    - {name: the disk, given: {$name: main}, operatorVersion: 2.61.0, edit: {$size: 200GiB}, expect: deny}
  cratedb/master-resources:
    - name: under 2.61.0
      given: $masters
      operatorVersion: 2.61.0
      edit: {spec.nodes.master.resources.requests.cpu: 1, spec.nodes.master.nodepool: shared}
      expect: deny
    - name: their count
      given: $masters
      operatorVersion: 2.61.0
      edit: {spec.nodes.master.replicas: 5}
      expect: allow
    - name: a limit
      given: $masters
      operatorVersion: 2.61.0
      edit: {spec.nodes.master.resources.limits.cpu: 8}
      expect: deny
    - name: a request
      given: $masters
      operatorVersion: 2.61.0
      edit: {spec.nodes.master.resources.requests.cpu: 2}
      expect: deny
    - name: the node pool
      given: $masters
      operatorVersion: 2.61.0
      edit: {spec.nodes.master.nodepool: shared}
      expect: deny
    - name: the disk
      given: $masters
      operatorVersion: 2.61.0
      edit: {spec.nodes.master.resources.disk.size: 200GiB}
      expect: deny
    - name: under 2.62.0
      given: $masters
      operatorVersion: 2.62.0
      edit: {spec.nodes.master.resources.limits.cpu: 8}
      expect: allow
  cratedb/disk-drift:
    - name: a dropped growth
      scan: {$size: 200GiB}
      claims: $claims
      expect: deny
      mentions: ["`kubectl -n plant edit pvc data0-crate-data-hot-meters-0`", operator.cloud.crate.io/last]
    - {name: in step, scan: {}, claims: $claims, expect: allow}
  cratedb/pool-drift:
    - name: a dropped rename
      scan: {$name: ingest}
      expect: deny
      mentions: [has no StatefulSet, lacks hot, operator.cloud.crate.io/last]
    - {name: in step, scan: {}, expect: allow}
  cratedb/busy:
    - name: CPU during a scaling
      given: $scaling
      edit: {$cpu: 8}
      expect: deny
      mentions: "`kubectl -n plant edit cratedb/meters`"
    - {name: memory during a scaling, given: $scaling, edit: {$memory: 32Gi}, expect: deny}
    - {name: an upgrade during a scaling, given: $scaling, edit: {spec.cluster.version: 5.10.3}, expect: deny}
    - {name: scaled during a growth, given: $growing, edit: {$replicas: 4}, expect: deny}
    - {name: scaled during a shrink, given: $shrinking, edit: {$replicas: 4}, expect: deny}
    - name: a growth put back midway
      given: $growing
      claims: $claims
      edit: {$size: 100GiB}
      expect: deny
      mentions: 1 problem
    - {name: a shrink put back midway, given: $shrinking, claims: $claims, edit: {$size: 100GiB}, expect: deny}
    - {name: the note left out, given: $scaling, edit: {$cpu: 8, $note: null}, expect: deny}
    - {name: settled, given: $settled, edit: {$replicas: 4}, expect: allow}
    - {name: a note that cannot be read, given: {$note: "{"}, edit: {$replicas: 4}, expect: allow}
    - name: a field that starts no operation
      given: $scaling
      edit: {spec.cluster.allowedCIDRs: [10.0.0.0/8]}
      expect: allow
    - name: the operator's own write
      as: "system:serviceaccount:ops:crate-operator"
      given: $scaling
      edit: {spec.cluster.version: 5.10.1}
      expect: allow
    - name: the operator's rollback, under any account
      given: {$note: $handled, spec.cluster.version: 6.0.0}
      edit: {spec.cluster.version: 5.10.2, 'metadata.annotations["operator.cloud.crate.io/rollback-upgrade"]': "true"}
      expect: allow
    - name: the way out
      given: {$note: $handledLarger, $size: 300GiB}
      claims: $claims
      edit: $sizeAndNote
      expect: allow
    - name: the way out of a growth and a scaling, at zero pods
      given: {$note: $handled, $size: 200GiB, $replicas: 4}
      claims: $claims
      edit:
        $size: 100GiB
        $replicas: 0
        $note: >-
          {"spec":{"cluster":{"version":"5.10.2"},
          "nodes":{"data":[{"name":"hot","replicas":0,
          "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
          "disk":{"count":1,"size":"100GiB","storageClass":"standard"}}}]}}}
      expect: allow
  cratedb/size-taken-back:
    - name: without the note
      given: $droppedSize
      claims: $claims
      edit: {$size: 100GiB}
      expect: warn
      mentions: Write 100GiB into the annotation operator.cloud.crate.io/last
    - {name: with the note, given: $droppedSize, claims: $claims, edit: $sizeAndNote, expect: allow}
    - {name: a real growth, given: $settled, claims: $claims, edit: {$size: 200GiB}, expect: allow}
    - name: only one PVC is that large
      given: $settled
      claims: [$claims, {data0-crate-data-hot-meters-1: 200Gi}]
      edit: {$size: 200GiB}
      expect: allow
    - {name: respelled, given: $settled, claims: $claims, edit: {$size: 100Gi}, expect: pass}
  cratedb/pool-taken-back:
    - name: without the note
      given: $droppedPool
      operatorVersion: 2.63.0
      edit: {spec.nodes.data: [$hot]}
      expect: warn
      mentions: operator.cloud.crate.io/last
    - name: with the note
      given: $droppedPool
      operatorVersion: 2.63.0
      edit: {spec.nodes.data: [$hot], $note: $handled}
      expect: allow
    - {name: a removed pool put back, given: $settled, cluster: $coldSet, edit: $twoPools, expect: warn}
    - {name: a new pool, given: $settled, edit: $twoPools, expect: pass}
    - name: a pool that runs is removed
      given: $droppedPool
      cluster: $coldSet
      edit: {spec.nodes.data: [$hot]}
      expect: pass
    - name: a rename reverted
      given:
        $name: ingest
        $note: >-
          {"spec":{"cluster":{"version":"5.10.2"},
          "nodes":{"data":[{"name":"ingest","replicas":3,
          "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
          "disk":{"count":1,"size":"100GiB","storageClass":"standard"}}}]}}}
      edit: {$name: hot}
      expect: allow
  cratedb/compute-while-suspended:
    - {name: CPU, given: $suspended, edit: {$cpu: 8}, expect: deny}
    - {name: memory, given: $suspended, edit: {$memory: 32Gi}, expect: deny}
    - {name: a CPU request, given: $suspended, edit: {$cpuRequest: 2}, expect: deny}
    - {name: a memory request, given: $suspended, edit: {$memoryRequest: 8Gi}, expect: deny}
    - {name: the node pool, given: $suspended, edit: {$nodepool: shared}, expect: deny}
    - {name: resumed, given: $suspended, edit: {$replicas: 3}, expect: allow}
    - name: another pool is empty
      given: {spec.nodes.data: [$hot, {$cold: {replicas: 0}}]}
      operatorVersion: 2.63.0
      edit: {$cpu: 8}
      expect: allow
    - name: a lost change taken back with the note
      given: {$replicas: 0, $cpu: 8}
      edit:
        $cpu: 4
        $note: >-
          {"spec":{"cluster":{"version":"5.10.2"},
          "nodes":{"data":[{"name":"hot","replicas":0,
          "resources":{"limits":{"cpu":4,"memory":"16Gi"},"heapRatio":0.25,
          "disk":{"count":1,"size":"100GiB","storageClass":"standard"}}}]}}}
      expect: allow
  cratedb/cpu-limit:
    - name: only the memory limit
      given: $oldForm
      edit: {$memory: 8Gi}
      expect: deny
      mentions: Set resources.limits.cpu to 2
    - {name: both limits, given: $oldForm, edit: {$memory: 8Gi, $cpu: 2}, expect: allow}
    - {name: no CPU limit is wanted, given: {$cpu: null}, edit: {$memory: 8Gi}, expect: allow}
    - {name: scaled, given: $oldForm, edit: {$replicas: 4}, expect: allow}
    - {name: created, create: {$cpu: null, $cpus: 2}, expect: allow}
  cratedb/left-stopped:
    - name: at zero pods
      cluster: $stopped
      scan: $gauges
      expect: deny
      mentions: ["`kubectl -n plant edit cratedb/gauges`", operator.cloud.crate.io/cluster_update]
    - {name: during a growth, cluster: $stopped, scan: [$gauges, $growing], expect: warn}
    - {name: after a growth was put back, cluster: $stopped, scan: [$gauges, $settled], expect: deny}
    - {name: running, cluster: {$stopped: {spec: {replicas: 3}}}, scan: $gauges, expect: pass}
    - name: an empty pool
      cluster: $stopped
      scan: [$gauges, {spec.nodes.data: [{$hot: {replicas: 0}}, $cold]}]
      expect: pass
    - name: the masters of a suspended cluster
      cluster: {$masterSet: {spec: {replicas: 0}}}
      scan: [$masters, $suspended]
      expect: pass
    - {name: an edit, given: $gauges, cluster: $stopped, edit: {$replicas: 4}, expect: allow}
  cratedb/dead-owner-template:
    - name: created after an orphaning delete
      cluster: $orphaned
      create: $gauges
      expect: warn
      mentions: "`kubectl -n plant delete statefulset crate-data-hot-gauges --cascade=orphan`"
    - name: the StatefulSet was deleted first
      claims: {data0-crate-data-hot-gauges-0: 100Gi}
      create: $gauges
      expect: allow
    - {name: its owner is scaled, given: $gauges, cluster: $orphaned, edit: {$replicas: 4}, expect: allow}
  cratedb/dead-owner-claims:
    - name: created before the PVCs are collected
      cluster: $owned
      create: $gauges
      expect: warn
      dataLoss: true
      mentions: >-
        `kubectl -n plant patch pvc data1-crate-data-hot-gauges-0 --type=merge -p
        '{"metadata":{"ownerReferences":null}}'`
    - {name: orphaned PVCs, cluster: {$owned: {metadata.ownerReferences: []}}, create: $gauges, expect: allow}
    - {name: the PVCs of another cluster, cluster: $owned, create: {}, expect: allow}
    - name: a PVC that is no disk of a node
      cluster: {$owned: {metadata.labels: null, metadata.name: exports}}
      create: $gauges
      expect: allow
    - {name: their owner is scanned, cluster: $owned, scan: $gauges, expect: pass}
