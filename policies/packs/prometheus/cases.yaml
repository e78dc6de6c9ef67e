apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  version3: {spec.version: v3.1.0}
  version2: {spec.version: v2.54.1}
  size: spec.storage.volumeClaimTemplate.spec.resources.requests.storage
  grown: {$size: 80Gi}
  set: {apiVersion: apps/v1, kind: StatefulSet}
  pause: "`kubectl -n obs patch Prometheus main --type=merge -p '{\"spec\":{\"paused\":true}}'`"
  alertmanager: {kind: Alertmanager, spec.shards: null, spec.retention: null}
  orphan: "`kubectl -n obs delete statefulset prometheus-main --cascade=orphan`"
  order: >-
    `kubectl -n obs patch Prometheus main --type=merge -p '{"spec":{"paused":false}}'`. Only then replace the PVCs
  class: spec.storage.volumeClaimTemplate.spec.storageClassName
  fast: {$class: fast}
  claims: {prometheus-main-db-prometheus-main-0: 50Gi}
  name: spec.storage.volumeClaimTemplate.metadata.name
  named: {$name: data}
  scratch: {spec.storage.emptyDir: {}}
  limited: {spec.retentionSize: 40GB}
  labelled: {spec.storage.volumeClaimTemplate.metadata.labels: {team: core}}
  modes: spec.storage.volumeClaimTemplate.spec.accessModes
  running:
    $set:
      metadata: {name: prometheus-main}
      spec:
        serviceName: prometheus-operated
        podManagementPolicy: Parallel
        volumeClaimTemplates:
          - metadata: {name: prometheus-main-db}
            spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 50Gi}}}
  larger: {prometheus-main-db-prometheus-main-0: 80Gi}
  ordered: {spec.podManagementPolicy: OrderedReady}
  waiting: [$grown, {spec.paused: true}]
  seed: {kind: PersistentVolumeClaim, name: seed}
  labelledFastSet:
    $running:
      "spec.volumeClaimTemplates[0].metadata.labels": {team: core}
      "spec.volumeClaimTemplates[0].spec.storageClassName": fast
  pausedWithoutStorage: [{spec.paused: true}, {spec.storage: null}]
  setWithoutTemplate: {$running: {spec.volumeClaimTemplates: null}}
  procs: [{name: GOMAXPROCS, value: "2"}]
  misnamed: {spec.containers: [{name: promethues, env: $procs}]}
  whenScaled: {spec.persistentVolumeClaimRetentionPolicy.whenScaled: Delete}
  whenDeleted: {spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
  retain: {spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Retain, spec.paused: true}
  deleting:
    $set: {metadata: {name: prometheus-main}, spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}}
  retained: {spec.shardRetentionPolicy.whenScaled: Retain}
object:
  apiVersion: monitoring.coreos.com/v1
  kind: Prometheus
  metadata: {name: main, namespace: obs}
  spec:
    replicas: 2
    shards: 2
    retention: 30d
    storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 50Gi}}}}}
cases:
  prometheus/downgrade:
    - {name: from 3 to 2.54, given: $version3, edit: $version2, expect: warn}
    - {name: to 2.55, given: $version3, edit: {spec.version: v2.55.1}, expect: allow}
    - {name: without PVCs, given: [$version3, {spec.storage: null}], edit: $version2, expect: allow}
    - {name: within 2, given: {spec.version: v2.55.1}, edit: $version2, expect: allow}
    - name: not rolled out and reverted
      given: $version3
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: prometheus-main}
        spec: {template: {metadata: {labels: {app.kubernetes.io/version: 2.54.1}}}}
      edit: $version2
      expect: allow
  prometheus/storage-growth:
    - {name: raised, edit: $grown, expect: warn}
    - {name: while paused, edit: [$grown, {spec.paused: true}], expect: allow}
    - {name: the PVCs grew first, claims: {prometheus-main-db-prometheus-main-0: 80Gi}, edit: $grown, expect: allow}
    - name: the advice names every shard, and nothing of a neighbour
      cluster:
        - {$set: {metadata: {name: prometheus-main}}}
        - {$set: {metadata: {name: prometheus-main-shard-1}}}
        - {$set: {metadata: {name: prometheus-main-2}}}
        - {$set: {metadata: {name: prometheus-main-shard-7, labels: {operator.prometheus.io/name: main-shard-7}}}}
      given: {spec.storage.volumeClaimTemplate.metadata.name: db}
      claims: {db-prometheus-main-0: 50Gi, db-prometheus-main-shard-1-0: 50Gi, db-prometheus-main-2-0: 80Gi}
      edit: $grown
      expect: warn
      mentions:
        - $pause
        - >-
          `kubectl -n obs patch pvc db-prometheus-main-0 db-prometheus-main-shard-1-0 -p
          '{"spec":{"resources":{"requests":{"storage":"80Gi"}}}}'`
        - "`kubectl -n obs delete statefulset prometheus-main prometheus-main-shard-1 --cascade=orphan`"
        - "`kubectl -n obs patch Prometheus main --type=merge -p '{\"spec\":{\"paused\":false}}'`"
  prometheus/storage-shrink:
    - {name: lowered, edit: {$size: 20Gi}, expect: deny}
    - {name: of an Alertmanager, given: $alertmanager, edit: {$size: 20Gi}, expect: deny}
    - {name: while paused, edit: {$size: 20Gi, spec.paused: true}, expect: warn}
    - name: reverted
      given: [$grown, $alertmanager]
      claims: {alertmanager-main-db-alertmanager-main-0: 50Gi}
      edit: {$size: 50Gi}
      expect: allow
    - {name: the PVCs cannot be read, unavailable: [PersistentVolumeClaim], edit: {$size: 20Gi}, expect: deny}
    - name: reverted, beside the leftover of a shard
      given: $grown
      claims: {prometheus-main-db-prometheus-main-0: 50Gi, prometheus-main-db-prometheus-main-shard-2-0: 100Gi}
      edit: {$size: 50Gi}
      expect: allow
    - name: the PVCs are replaced only after resuming
      edit: {$size: 20Gi}
      expect: deny
      mentions: [$pause, $orphan, $order]
  prometheus/storage-class:
    - {name: set, edit: $fast, expect: deny}
    - {name: reverted, given: $fast, claims: $claims, edit: {$class: null}, expect: allow}
    - {name: while paused, given: {spec.paused: true}, edit: $fast, expect: warn, mentions: [$pause, $orphan, $order]}
    - name: resumed after that
      given: [$fast, {spec.paused: true}]
      claims: $claims
      edit: {spec.paused: false}
      expect: allow
  prometheus/claim-name:
    - {name: set, claims: $claims, edit: $named, expect: deny}
    - {name: the default written out, edit: {$name: prometheus-main-db}, expect: allow}
    - {name: reverted, given: $named, claims: $claims, edit: {$name: null}, expect: allow}
    - {name: left blank, edit: {$name: ""}, expect: allow}
    - {name: to the name that a neighbour uses, claims: {data-prometheus-main-2-0: 50Gi}, edit: $named, expect: deny}
    - name: a rollback that cannot be checked
      given: $named
      unavailable: [PersistentVolumeClaim]
      edit: {$name: null}
      expect: warn
  prometheus/claims-unmounted:
    - {name: storage removed, edit: {spec.storage: null}, expect: deny}
    - {name: emptyDir beside it, edit: $scratch, expect: deny}
    - {name: ephemeral beside it, edit: {spec.storage.ephemeral: {}}, expect: deny}
    - {name: reverted, given: $scratch, edit: {spec.storage.emptyDir: null}, expect: allow}
    - {name: only the template removed, edit: {spec.storage.volumeClaimTemplate: null}, expect: deny}
  prometheus/sub-path:
    - {name: flipped, edit: {spec.storage.disableMountSubPath: true}, expect: deny}
    - {name: the default written out, edit: {spec.storage.disableMountSubPath: false}, expect: allow}
  prometheus/retention:
    - {name: shorter, edit: {spec.retention: 4w}, expect: warn}
    - {name: left out, edit: {spec.retention: null}, expect: warn, mentions: 30d -> 24h}
    - {name: left to a size limit, edit: {spec.retention: null, spec.retentionSize: 40GB}, expect: allow}
    - {name: respelled, edit: {spec.retention: 720h}, expect: allow}
    - {name: in strict mode, mode: strict, edit: {spec.retention: 7d}, expect: deny, dataLoss: true}
    - {name: left blank, edit: {spec.retention: ""}, expect: warn, mentions: 30d -> 24h}
  prometheus/retention-size:
    - {name: lowered, given: $limited, edit: {spec.retentionSize: 500MiB}, expect: warn, dataLoss: true}
    - {name: raised, given: $limited, edit: {spec.retentionSize: 1TB}, expect: allow}
    - {name: respelled, given: {spec.retentionSize: 40GiB}, edit: $limited, expect: allow}
    - {name: in a larger unit, given: {spec.retentionSize: 1024MB}, edit: {spec.retentionSize: 1GB}, expect: allow}
    - {name: lifted, given: $limited, edit: {spec.retentionSize: "0"}, expect: allow}
    - {name: left out, given: $limited, edit: {spec.retentionSize: null}, expect: allow}
    - {name: first written, edit: $limited, expect: warn, mentions: unlimited -> 40GB}
    - {name: written in place of zero, given: {spec.retentionSize: "0"}, edit: $limited, expect: warn}
    - {name: no limit written out, edit: {spec.retentionSize: 0B}, expect: allow}
  prometheus/shards:
    - {name: left out, edit: {spec.shards: null}, expect: warn}
    - {name: through /scale, scale: 1, expect: warn}
    - {name: retained, given: {spec.shardRetentionPolicy.whenScaled: Retain}, edit: {spec.shards: 1}, expect: allow}
    - {name: fewer replicas, edit: {spec.replicas: 1}, expect: allow}
    - name: lowered
      edit: {spec.shards: 1}
      expect: warn
      dataLoss: true
      mentions:
        - >-
          `kubectl -n obs patch prometheus main --type=merge -p
          '{"spec":{"shardRetentionPolicy":{"whenScaled":"Retain"}}}'`
        - before 0.92.0
  prometheus/storage-drift:
    - {name: never grown, scan: $grown, claims: $claims, expect: deny}
    - {name: in step, scan: {}, claims: $claims, expect: allow}
    - name: the leftover of a shard
      scan: {}
      claims: [$claims, {prometheus-main-db-prometheus-main-shard-2-0: 20Gi}]
      expect: allow
    - name: the way to the size
      claims: $claims
      scan: $grown
      expect: deny
      mentions:
        - >-
          `kubectl -n obs patch pvc prometheus-main-db-prometheus-main-0 -p
          '{"spec":{"resources":{"requests":{"storage":"80Gi"}}}}'`
        - $pause
        - $orphan
  prometheus/claim-template:
    - {name: a label, edit: $labelled, expect: warn, mentions: [labels, $pause, $orphan]}
    - {name: an annotation, edit: {spec.storage.volumeClaimTemplate.metadata.annotations: {team: core}}, expect: warn}
    - {name: an access mode, edit: {$modes: [ReadWriteOncePod]}, expect: warn}
    - {name: while paused, given: {spec.paused: true}, edit: $labelled, expect: allow}
    - name: the defaults written out
      edit: {$modes: [ReadWriteOnce], spec.storage.volumeClaimTemplate.spec.volumeMode: Filesystem}
      expect: allow
    - {name: an empty name of a PV, edit: {spec.storage.volumeClaimTemplate.spec.volumeName: ""}, expect: allow}
    - {name: size and StorageClass have their own policies, edit: [$grown, $fast], expect: pass}
    - name: a label removed that the PVCs lack
      given: $labelled
      claims: $claims
      edit: {spec.storage.volumeClaimTemplate.metadata.labels: null}
      expect: warn
    - name: a return to the access modes of the PVCs
      given: {$modes: [ReadWriteOncePod]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: prometheus-main-db-prometheus-main-0}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}
      edit: {$modes: [ReadWriteOnce]}
      expect: warn
  prometheus/size-of-claims:
    - name: the PVCs grew first
      cluster: $running
      claims: $larger
      edit: $grown
      expect: warn
      mentions: [$pause, $orphan]
    - {name: while paused, given: {spec.paused: true}, cluster: $running, claims: $larger, edit: $grown, expect: allow}
    - name: the StatefulSet has it too
      given: $grown
      cluster: $running
      claims: $claims
      edit: {$size: 50Gi}
      expect: allow
    - {name: the PVCs lack it, cluster: $running, claims: $claims, edit: $grown, expect: pass}
    - {name: respelled, given: $grown, cluster: $running, claims: $larger, edit: {$size: 81920Mi}, expect: allow}
  prometheus/fixed-field:
    - {name: the order of pods, edit: $ordered, expect: warn, mentions: [$pause, $orphan]}
    - {name: another Service, edit: {spec.serviceName: metrics}, expect: warn}
    - {name: while paused, given: {spec.paused: true}, edit: $ordered, expect: allow}
    - name: the defaults written out
      edit: {spec.podManagementPolicy: Parallel, spec.serviceName: prometheus-operated}
      expect: allow
    - name: the default of an Alertmanager
      given: $alertmanager
      edit: {spec.serviceName: alertmanager-operated}
      expect: allow
  prometheus/resumed-early:
    - name: the old StatefulSet is there
      given: $waiting
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
      mentions: $orphan
    - {name: it is gone, given: $waiting, edit: {spec.paused: false}, expect: allow}
    - name: the size is the same
      given: {spec.paused: true, $size: 51200Mi}
      cluster: $running
      edit: {spec.paused: false}
      expect: allow
    - name: another StorageClass
      given: [$fast, {spec.paused: true}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: another name
      given: [$named, {spec.paused: true}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a label
      given: [$labelled, {spec.paused: true}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: an annotation
      given: [{spec.paused: true}, {spec.storage.volumeClaimTemplate.metadata.annotations: {team: core}}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: an access mode
      given: [{spec.paused: true}, {$modes: [ReadWriteOncePod]}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a selector
      given: [{spec.paused: true}, {spec.storage.volumeClaimTemplate.spec.selector.matchLabels.a: b}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a source
      given: [{spec.paused: true}, {spec.storage.volumeClaimTemplate.spec.dataSource: $seed}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a source by reference
      given: [{spec.paused: true}, {spec.storage.volumeClaimTemplate.spec.dataSourceRef: $seed}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a PV
      given: [{spec.paused: true}, {spec.storage.volumeClaimTemplate.spec.volumeName: disk}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a class of attributes
      given: [{spec.paused: true}, {spec.storage.volumeClaimTemplate.spec.volumeAttributesClassName: gold}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: the order of pods
      given: [$ordered, {spec.paused: true}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: another Service
      given: [{spec.paused: true}, {spec.serviceName: metrics}]
      cluster: $running
      edit: {spec.paused: false}
      expect: warn
    - name: a StorageClass and a label taken away
      given: {spec.paused: true}
      cluster: $labelledFastSet
      edit: {spec.paused: false}
      expect: warn
    - name: it has the StorageClass and the label
      given: [$fast, $labelled, {spec.paused: true}]
      cluster: $labelledFastSet
      edit: {spec.paused: false}
      expect: allow
    - name: only the log level differs
      given: [{spec.paused: true}, {spec.logLevel: debug}]
      cluster: $running
      edit: {spec.paused: false}
      expect: allow
    - name: without PVCs
      given: $pausedWithoutStorage
      cluster: $setWithoutTemplate
      edit: {spec.paused: false}
      expect: allow
    - name: the order of pods without PVCs
      given: [$pausedWithoutStorage, $ordered]
      cluster: $setWithoutTemplate
      edit: {spec.paused: false}
      expect: warn
    - name: beside a retained shard with an older template
      given: [{spec.paused: true}, {spec.shards: 1}]
      cluster: [$running, {$labelledFastSet: {metadata: {name: prometheus-main-shard-1}}}]
      edit: {spec.paused: false}
      expect: allow
    - {name: pausing, given: $grown, cluster: $running, edit: {spec.paused: true}, expect: allow}
  prometheus/container-without-image:
    - {name: a typo, edit: $misnamed, expect: deny}
    - {name: before the start, edit: {spec.initContainers: [{name: config-reloader, env: $procs}]}, expect: deny}
    - {name: mended, given: $misnamed, edit: {spec.containers: [{name: prometheus, env: $procs}]}, expect: allow}
    - name: the operator's first step
      edit: {spec.initContainers: [{name: init-config-reloader, env: $procs}]}
      expect: allow
    - {name: a sidecar, edit: {spec.containers: [{name: proxy, image: "proxy:1"}]}, expect: allow}
  prometheus/scale-down-deletes-claims:
    - {name: lowered, given: $whenScaled, edit: {spec.replicas: 1}, expect: warn, dataLoss: true, mentions: whenScaled}
    - {name: left out, given: $whenScaled, edit: {spec.replicas: null}, expect: warn}
    - {name: an Alertmanager through /scale, given: [$whenScaled, $alertmanager], scale: 1, expect: warn}
    - {name: raised, given: $whenScaled, edit: {spec.replicas: 3}, expect: allow}
    - name: retained
      given: {spec.persistentVolumeClaimRetentionPolicy.whenScaled: Retain}
      edit: {spec.replicas: 1}
      expect: allow
    - {name: without PVCs, given: [$whenScaled, {spec.storage: null}], edit: {spec.replicas: 1}, expect: allow}
  prometheus/delete:
    - {name: deleted, given: $whenDeleted, delete: {}, expect: warn, dataLoss: true, mentions: whenDeleted}
    - {name: retained by default, delete: {}, expect: allow}
    - {name: orphaned, given: $whenDeleted, delete: {propagationPolicy: Orphan}, expect: allow}
    - {name: without PVCs, given: [$whenDeleted, {spec.storage: null}], delete: {}, expect: allow}
  prometheus/retain-pending:
    - name: the StatefulSet has not followed
      given: $retain
      cluster: $deleting
      delete: {}
      expect: warn
      dataLoss: true
    - {name: it has, given: $retain, cluster: $running, delete: {}, expect: allow}
    - {name: without PVCs, given: {spec.storage: null}, cluster: $deleting, delete: {}, expect: allow}
    - {name: the resource says so itself, given: $whenDeleted, cluster: $deleting, delete: {}, expect: pass}
  prometheus/shards-not-retained:
    - name: under 0.87.1
      given: $retained
      operatorVersion: 0.87.1
      edit: {spec.shards: null}
      expect: warn
      dataLoss: true
    - {name: under 0.92.0, given: $retained, operatorVersion: 0.92.0, edit: {spec.shards: 1}, expect: allow}
    - {name: without the policy, operatorVersion: 0.87.1, edit: {spec.shards: 1}, expect: pass}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  operator: system:serviceaccount:ops:prometheus-operator
  owner:
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: {name: main, generation: 3}
    status: {conditions: [{type: Reconciled, status: "True", observedGeneration: 3}]}
  image: {"spec.template.spec.containers[0].image": "reloader:2"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: prometheus-main
    namespace: obs
    labels: {stateguard.dev/hold-restarts: "true"}
    ownerReferences: [{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, name: main, controller: true}]
  spec:
    replicas: 2
    selector: {matchLabels: {app: prometheus}}
    template:
      metadata: {labels: {app: prometheus}}
      spec: {containers: [{name: config-reloader, image: "reloader:1"}]}
  status: {readyReplicas: 2}
cases:
  statefulset/operator-restart:
    - name: the operator is upgraded after an edit of replicas alone
      as: $operator
      cluster: $owner
      edit: $image
      expect: deny
    - name: an edit is pending, though another condition has moved on
      as: $operator
      cluster:
        $owner:
          status.conditions:
            - {type: Reconciled, status: "True", observedGeneration: 2}
            - {type: Available, status: "True", observedGeneration: 3}
      edit: $image
      expect: allow
