apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 20Gi}}}}}
  size: spec.vmstorage.storage.volumeClaimTemplate.spec.resources.requests.storage
  claims: {vmstorage-db-vmstorage-gauge-0: 10Gi}
  byHand:
    spec.vmstorage.storage.volumeClaimTemplate.metadata.annotations:
      operator.victoriametrics.com/pvc-allow-volume-expansion: "false"
  emptyDir: {spec.vmstorage.storage.emptyDir: {}}
  cache: {spec.vmselect.storage.volumeClaimTemplate.spec.resources.requests.storage: 1Gi}
  spare:
    spec.vmstorage.claimTemplates:
      - {metadata: {name: spare}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}
  spareSize: {"spec.vmstorage.claimTemplates[0].spec.resources.requests.storage": 1Gi}
  logs:
    apiVersion: operator.victoriametrics.com/v1
    kind: VLCluster
    spec: {vlstorage: {replicaCount: 2, storage: $storage}}
  logSize: {spec.vlstorage.storage.volumeClaimTemplate.spec.resources.requests.storage: 1Gi}
  traces:
    apiVersion: operator.victoriametrics.com/v1
    kind: VTCluster
    spec: {storage: {replicaCount: 2, storage: $storage}}
  traceSize: {spec.storage.storage.volumeClaimTemplate.spec.resources.requests.storage: 1Gi}
  alerts: {kind: VMAlertmanager, spec: {storage: $storage}}
  ownSize: {spec.storage.volumeClaimTemplate.spec.resources.requests.storage: 1Gi}
  remote: [{url: "http://gauge"}]
  agent: {kind: VMAgent, spec: {remoteWrite: $remote, statefulMode: true, statefulStorage: $storage}}
  queue: {spec.statefulStorage.volumeClaimTemplate.spec.resources.requests.storage: 1Gi}
  logAgent:
    apiVersion: operator.victoriametrics.com/v1
    kind: VLAgent
    spec: {remoteWrite: $remote, storage: $storage}
  class: spec.vmstorage.storage.volumeClaimTemplate.spec.storageClassName
  fixed: {$class: fixed}
  grow: {$size: 30Gi}
  modes: spec.vmstorage.storage.volumeClaimTemplate.spec.accessModes
  name: spec.vmstorage.storage.volumeClaimTemplate.metadata.name
  legacy: {spec.useLegacyNaming: true}
  one: {spec.vmstorage.replicaCount: 1}
  stop: {spec.vmstorage.replicaCount: 0}
  drops: {spec.vmstorage.persistentVolumeClaimRetentionPolicy.whenScaled: Delete}
  deletes: {storage: $storage, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}
object:
  apiVersion: operator.victoriametrics.com/v1beta1
  kind: VMCluster
  metadata: {name: gauge, namespace: metrics}
  spec: {retentionPeriod: "6", vmstorage: {replicaCount: 2, storage: $storage}}
cases:
  victoriametrics/disk-shrink:
    - {name: smaller, edit: {$size: 10Gi}, expect: deny}
    - {name: a failed growth reverted, claims: $claims, edit: {$size: 10Gi}, expect: allow}
    - {name: sized by hand, given: $byHand, edit: {$size: 10Gi}, expect: allow}
    - {name: outranked by an emptyDir, given: $emptyDir, edit: {$size: 10Gi}, expect: allow}
    - {name: the cache, given: {spec.vmselect: {storage: $storage}}, edit: $cache, expect: deny}
    - name: the cache reverted
      given: {spec.vmselect: {storage: $storage}}
      claims: {vmselect-cachedir-vmselect-gauge-0: 1Gi}
      edit: $cache
      expect: allow
    - name: a cache on an emptyDir
      given: {spec.vmselect: {storage: {$storage: {emptyDir: {}}}}}
      edit: $cache
      expect: allow
    - {name: a further template, given: $spare, edit: $spareSize, expect: deny}
    - name: a further template reverted
      given: $spare
      claims: {spare-vmstorage-gauge-0: 1Gi}
      edit: $spareSize
      expect: allow
    - {name: logs, given: $logs, edit: $logSize, expect: deny}
    - {name: logs reverted, given: $logs, claims: {vlstorage-db-vlstorage-gauge-0: 1Gi}, edit: $logSize, expect: allow}
    - {name: traces, given: $traces, edit: $traceSize, expect: deny}
    - name: traces reverted
      given: $traces
      claims: {vtstorage-db-vtstorage-gauge-0: 1Gi}
      edit: $traceSize
      expect: allow
    - {name: alerts, given: $alerts, edit: $ownSize, expect: deny}
    - name: alerts reverted
      given: $alerts
      claims: {vmalertmanager-gauge-db-vmalertmanager-gauge-0: 1Gi}
      edit: $ownSize
      expect: allow
    - {name: a queue, given: $agent, edit: $queue, expect: deny}
    - name: a queue reverted
      given: $agent
      claims: {persistent-queue-data-vmagent-gauge-0: 1Gi}
      edit: $queue
      expect: allow
    - name: that of a shard reverted
      given: $agent
      claims: {persistent-queue-data-vmagent-gauge-1-0: 1Gi}
      edit: $queue
      expect: allow
    - name: an unused queue
      given: {kind: VMAgent, spec: {remoteWrite: $remote, statefulStorage: $storage}}
      edit: $queue
      expect: allow
    - {name: a queue of logs, given: $logAgent, edit: $ownSize, expect: deny}
    - name: a queue of logs reverted
      given: $logAgent
      claims: {tmp-data-vlagent-gauge-0: 1Gi}
      edit: $ownSize
      expect: allow
    - name: reverted under legacy names
      claims: {vmstorage-db-gauge-vmstorage-0: 10Gi}
      edit: {$size: 10Gi}
      expect: allow
    - name: logs under legacy names
      given: $logs
      claims: {vlstorage-db-gauge-vlstorage-0: 1Gi}
      edit: $logSize
      expect: allow
    - name: traces under legacy names
      given: $traces
      claims: {vtstorage-db-gauge-vtstorage-0: 1Gi}
      edit: $traceSize
      expect: allow
    - name: alerts under legacy names
      given: $alerts
      claims: {vmalertmanager-gauge-db-gauge-0: 1Gi}
      edit: $ownSize
      expect: allow
    - name: the cache under legacy names
      given: {spec.vmselect: {storage: $storage}}
      claims: {vmselect-cachedir-gauge-vmselect-0: 1Gi}
      edit: $cache
      expect: allow
  victoriametrics/disk-cannot-expand:
    - {name: a fixed StorageClass, given: $fixed, edit: $grow, expect: deny}
    - {name: a StorageClass that expands, edit: $grow, expect: allow}
    - {name: sized by hand, given: [$fixed, $byHand], edit: $grow, expect: pass}
  victoriametrics/disk-class:
    - {name: another, given: {$class: standard}, edit: {$class: fast}, expect: warn}
    - {name: that of the PVCs, claims: $claims, edit: {$class: standard}, expect: allow}
  victoriametrics/disk-drift:
    - {name: larger than the PVCs, scan: {}, claims: $claims, expect: warn}
    - {name: sized by hand, scan: $byHand, claims: $claims, expect: allow}
  victoriametrics/growth-switched-off:
    - {name: raised, given: $byHand, edit: $grow, expect: deny}
    - name: after the PVCs
      given: $byHand
      claims: {vmstorage-db-vmstorage-gauge-0: 30Gi}
      edit: $grow
      expect: allow
  victoriametrics/claim-template:
    - {name: access modes, edit: {$modes: [ReadWriteMany]}, expect: warn}
    - name: the defaults written out
      edit: {$modes: [ReadWriteOnce], spec.vmstorage.storage.volumeClaimTemplate.spec.volumeMode: Filesystem}
      expect: allow
    - name: where it comes from
      edit:
        spec.vmstorage.storage.volumeClaimTemplate.spec.selector: {matchLabels: {disk: a}}
        spec.vmstorage.storage.volumeClaimTemplate.spec.volumeName: kept
        spec.vmstorage.storage.volumeClaimTemplate.spec.dataSource: {kind: PersistentVolumeClaim, name: other}
        spec.vmstorage.storage.volumeClaimTemplate.spec.volumeMode: Block
      expect: warn
      mentions: [selector, volumeName, dataSource, volumeMode]
    - name: reverted to the access modes of the PVCs
      given: {$modes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: vmstorage-db-vmstorage-gauge-0}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      edit: {$modes: [ReadWriteOnce]}
      expect: allow
  victoriametrics/claim-name:
    - {name: renamed, edit: {$name: data}, expect: warn}
    - {name: the default written out, edit: {$name: vmstorage-db}, expect: allow}
    - name: that of logs
      given: $logs
      edit: {spec.vlstorage.storage.volumeClaimTemplate.metadata.name: vlstorage-db}
      expect: allow
    - name: that of traces
      given: $traces
      edit: {spec.storage.storage.volumeClaimTemplate.metadata.name: vtstorage-db}
      expect: allow
    - name: that of alerts
      given: $alerts
      edit: {spec.storage.volumeClaimTemplate.metadata.name: vmalertmanager-gauge-db}
      expect: allow
    - name: of a cache
      given: {spec.vmselect: {storage: $storage}}
      edit: {spec.vmselect.storage.volumeClaimTemplate.metadata.name: cache}
      expect: allow
  victoriametrics/naming:
    - {name: switched on, edit: $legacy, expect: warn}
    - {name: the default written out, edit: {spec.useLegacyNaming: false}, expect: allow}
    - {name: without PVCs, given: {spec.vmstorage.storage: null}, edit: $legacy, expect: allow}
  victoriametrics/claims-unmounted:
    - {name: removed, edit: {spec.vmstorage.storage: null}, expect: warn, dataLoss: true}
    - {name: outranked, edit: $emptyDir, expect: warn}
    - {name: logs outranked, given: $logs, edit: {spec.vlstorage.storage.emptyDir: {}}, expect: warn}
    - {name: traces outranked, given: $traces, edit: {spec.storage.storage.emptyDir: {}}, expect: warn}
    - {name: alerts outranked, given: $alerts, edit: {spec.storage.emptyDir: {}}, expect: warn}
    - {name: only a queue, given: $logAgent, edit: {spec.storage: null}, expect: allow}
    - {name: added, given: {spec.vmstorage.storage: null}, edit: {spec.vmstorage.storage: $storage}, expect: allow}
  victoriametrics/scale-down:
    - {name: fewer, edit: $one, expect: warn, dataLoss: true}
    - {name: left out, edit: {spec.vmstorage.replicaCount: null}, expect: warn}
    - {name: traces, given: $traces, edit: {spec.storage.replicaCount: 1}, expect: warn}
    - {name: logs, given: $logs, edit: {spec.vlstorage.replicaCount: 1}, expect: warn}
    - {name: stopped, edit: $stop, expect: allow}
    - {name: more, edit: {spec.vmstorage.replicaCount: 3}, expect: allow}
    - name: handed to an autoscaler
      edit: {spec.vmstorage.replicaCount: null, spec.vmstorage.hpa: {minReplicas: 2, maxReplicas: 4}}
      expect: allow
    - {name: where the PVCs go too, given: $drops, edit: $one, expect: warn}
    - {name: stopped (PVCs are deleted), given: $drops, edit: $stop, expect: warn, dataLoss: true}
    - {name: without PVCs, given: [$drops, {spec.vmstorage.storage: null}], edit: $stop, expect: allow}
    - name: handed to an autoscaler (PVCs are deleted)
      given: $drops
      edit: {spec.vmstorage.replicaCount: null, spec.vmstorage.hpa: {minReplicas: 2, maxReplicas: 4}}
      expect: allow
  victoriametrics/delete-with-claims:
    - name: with Delete
      given: {spec.vmstorage.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: of logs, given: [$logs, {spec: {vlstorage: $deletes}}], delete: {}, expect: warn}
    - {name: of traces, given: [$traces, {spec: {storage: $deletes}}], delete: {}, expect: warn}
    - {name: of alerts, given: [$alerts, {spec: $deletes}], delete: {}, expect: warn}
    - {name: by default, delete: {}, expect: allow}
  victoriametrics/retention:
    - {name: months for days, edit: {spec.retentionPeriod: 6d}, expect: warn, dataLoss: true, mentions: 186d -> 6d}
    - {name: left out, edit: {spec.retentionPeriod: null}, expect: warn, mentions: 31d}
    - {name: longer, edit: {spec.retentionPeriod: 1y}, expect: allow}
    - name: logs left out
      given: [$logs, {spec: {vlstorage: {retentionPeriod: "1"}}}]
      edit: {spec.vlstorage.retentionPeriod: null}
      expect: warn
      mentions: 7d
    - {name: traces, given: $traces, edit: {spec.storage.retentionPeriod: 2d}, expect: warn}
    - {name: too short for the server to start, edit: {spec.retentionPeriod: 1h}, expect: warn, mentions: at least 1d}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  less: {spec.storage.resources.requests.storage: 10Gi}
  claim: {vmsingle-gauge: 10Gi}
  singleByHand: {spec.storageMetadata.annotations: {operator.victoriametrics.com/pvc-allow-volume-expansion: "false"}}
  more: {spec.storage.resources.requests.storage: 30Gi}
  volumes: [{name: data, persistentVolumeClaim: {claimName: vmsingle-gauge}}]
  mounted:
    spec.storage: null
    spec.storageDataPath: /data/a
    spec.volumes: $volumes
    spec.volumeMounts: [{name: data, mountPath: /data}]
  path: {spec.storageDataPath: /data/b}
  logs: {apiVersion: operator.victoriametrics.com/v1, kind: VLSingle}
  weeks: {spec.retentionPeriod: 2w}
object:
  apiVersion: operator.victoriametrics.com/v1beta1
  kind: VMSingle
  metadata: {name: gauge, namespace: metrics}
  spec: {storage: {resources: {requests: {storage: 20Gi}}}}
cases:
  victoriametrics/single-shrink:
    - {name: smaller, edit: $less, expect: deny}
    - {name: reverted, claims: $claim, edit: $less, expect: allow}
    - {name: sized by hand, given: $singleByHand, edit: $less, expect: allow}
    - {name: reverted under legacy names, claims: {gauge: 10Gi}, edit: $less, expect: allow}
  victoriametrics/single-cannot-expand:
    - {name: a fixed StorageClass, given: {spec.storage.storageClassName: fixed}, edit: $more, expect: warn}
    - {name: a StorageClass that expands, edit: $more, expect: allow}
    - {name: sized by hand, given: [$singleByHand, {spec.storage.storageClassName: fixed}], edit: $more, expect: allow}
  victoriametrics/single-class:
    - name: another
      given: {spec.storage.storageClassName: standard}
      edit: {spec.storage.storageClassName: fast}
      expect: warn
    - {name: that of the PVC, claims: $claim, edit: {spec.storage.storageClassName: standard}, expect: allow}
  victoriametrics/single-drift:
    - {name: larger than the PVC, scan: {}, claims: $claim, expect: warn}
    - {name: sized by hand, scan: $singleByHand, claims: $claim, expect: allow}
  victoriametrics/single-claim:
    - name: another PV
      edit:
        spec.storage.volumeName: kept
        spec.storage.selector: {matchLabels: {disk: a}}
        spec.storage.dataSource: {kind: PersistentVolumeClaim, name: other}
      expect: warn
      mentions: [volumeName, selector, dataSource]
    - name: other modes
      edit: {spec.storage.accessModes: [ReadWriteMany], spec.storage.volumeMode: Block}
      expect: warn
      mentions: [accessModes, volumeMode]
    - name: the defaults written out
      edit: {spec.storage.accessModes: [ReadWriteOnce], spec.storage.volumeMode: Filesystem}
      expect: allow
    - name: reverted to the access modes of the PVC
      given: {spec.storage.accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: vmsingle-gauge}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      edit: {spec.storage.accessModes: [ReadWriteOnce]}
      expect: allow
  victoriametrics/single-unmounted:
    - {name: removed, edit: {spec.storage: null}, expect: warn, dataLoss: true}
    - {name: a size of zero, edit: {spec.storage.resources.requests.storage: "0"}, expect: warn}
    - {name: mounted by hand, edit: {spec.storage: null, spec.volumes: $volumes}, expect: allow}
  victoriametrics/data-path:
    - {name: another folder of the mount, given: $mounted, edit: $path, expect: warn}
    - name: with the mount
      given: $mounted
      edit: {spec.storageDataPath: /disk/a, "spec.volumeMounts[0].mountPath": /disk}
      expect: allow
    - {name: the operator's mount follows, given: [$mounted, {spec.volumeMounts: null}], edit: $path, expect: allow}
  victoriametrics/naming:
    - {name: of a single server, edit: {spec.useLegacyNaming: true}, expect: warn}
  victoriametrics/single-replicas:
    - {name: two, edit: {spec.replicaCount: 2}, expect: warn}
    - {name: without a PVC, given: {spec.storage: null}, edit: {spec.replicaCount: 2}, expect: allow}
    - {name: stopped, edit: {spec.replicaCount: 0}, expect: allow}
  victoriametrics/delete:
    - name: with removePvcAfterDelete
      given: {spec.removePvcAfterDelete: true}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: without it, delete: {}, expect: allow}
    - {name: logs, given: $logs, delete: {}, expect: warn}
    - {name: without a PVC, given: [$logs, {spec.storage: null}], delete: {}, expect: allow}
    - {name: traces, given: [$logs, {kind: VTSingle}], delete: {}, expect: warn}
  victoriametrics/retention:
    - {name: two weeks of metrics, edit: $weeks, expect: warn}
    - {name: two weeks of logs, given: $logs, edit: $weeks, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  operator: system:serviceaccount:metrics:vm-operator
  owner:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMCluster
    metadata: {name: gauge, generation: 2}
    spec: {}
    status: {observedGeneration: 2, updateStatus: operational}
  image: {"spec.template.spec.containers[0].image": "vmstorage:v1.149.0"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: vmstorage-gauge
    namespace: metrics
    generation: 1
    labels: {stateguard.dev/hold-restarts: "true"}
    ownerReferences:
      - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMCluster, name: gauge, controller: true}
  spec: {replicas: 2, template: {spec: {containers: [{name: vmstorage, image: "vmstorage:v1.148.0"}]}}}
  status: {observedGeneration: 1, replicas: 2, readyReplicas: 2, updatedReplicas: 2}
cases:
  statefulset/operator-restart:
    - {name: an upgrade of the operator, as: $operator, cluster: $owner, edit: $image, expect: deny}
    - name: an edit is under way
      as: $operator
      cluster: {$owner: {status.updateStatus: expanding}}
      edit: $image
      expect: allow
