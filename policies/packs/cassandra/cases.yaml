apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  data: {storageClassName: standard, accessModes: [ReadWriteOnce], resources: {requests: {storage: 100Gi}}}
  small: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
  logs: {name: logs, mountPath: /logs, pvcSpec: $small}
  audit: {name: audit, mountPath: /audit, pvcSpec: $small}
  size: spec.storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage
  logSize: "spec.storageConfig.additionalVolumes[0].pvcSpec.resources.requests.storage"
  claims: {server-data-orders-east-r1-sts-0: {size: 100Gi, labels: {cassandra.datastax.com/datacenter: east}}}
  class: spec.storageConfig.cassandraDataVolumeClaimSpec.storageClassName
  fixed: {$class: fixed}
  modes: spec.storageConfig.cassandraDataVolumeClaimSpec.accessModes
  sharedAccess: {$modes: [ReadWriteMany]}
  sourceClaim: {kind: PersistentVolumeClaim, name: a}
  limit: spec.storageConfig.cassandraDataVolumeClaimSpec.resources.limits.storage
  volumes: spec.storageConfig.additionalVolumes
  map: {name: map, mountPath: /map, volumeSource: {configMap: {name: map}}}
  new: {name: new, mountPath: /new, pvcSpec: $small}
  twoRacks: {spec.racks: [{name: r1}, {name: r2}]}
  zoned: {"spec.racks[0].zone": z1}
  tooFewNodes: [$twoRacks, {spec.size: 1}]
  onFour: {spec.serverImage: "k8ssandra/cass-management-api:4.1.5"}
  onThree: {spec.serverImage: "k8ssandra/cass-management-api:3.11.17"}
  autoupdate: 'metadata.annotations["cassandra.datastax.com/autoupdate-spec"]'
  autoupdateFalse: {$autoupdate: "false"}
  setWithoutService:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: orders-east-r1-sts
      labels: {cassandra.datastax.com/datacenter: east, cassandra.datastax.com/rack: r1}
    spec: {serviceName: ""}
object:
  apiVersion: cassandra.datastax.com/v1beta1
  kind: CassandraDatacenter
  metadata: {name: east, namespace: shop, annotations: {cassandra.datastax.com/allow-storage-changes: "true"}}
  spec:
    clusterName: orders
    serverType: cassandra
    serverVersion: 4.1.5
    size: 3
    racks: [{name: r1}]
    storageConfig: {cassandraDataVolumeClaimSpec: $data, additionalVolumes: [$logs, $audit]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: orders-east-r1-sts
      labels: {cassandra.datastax.com/datacenter: east, cassandra.datastax.com/rack: r1}
    spec:
      volumeClaimTemplates:
        - {metadata: {name: server-data}, spec: $data}
        - {metadata: {name: logs}, spec: $small}
        - {metadata: {name: audit}, spec: $small}
  # This belongs to another datacenter of the same cluster, whose name starts with this one's.
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: orders-east-2-r2-sts}
    spec:
      volumeClaimTemplates:
        - {metadata: {name: server-data}, spec: {resources: {requests: {storage: 500Gi}}}}
        - {metadata: {name: logs}, spec: {resources: {requests: {storage: 50Gi}}}}
        - {metadata: {name: new}, spec: $small}
cases:
  cassandra/storage-shrink:
    - {name: the data volume, edit: {$size: 50Gi}, expect: deny}
    - {name: another volume, edit: {$logSize: 1Gi}, expect: deny}
    - {name: respelled, edit: {$size: 102400Mi}, expect: allow}
    - {name: a failed growth reverted, given: {$size: 200Gi}, claims: $claims, edit: {$size: 100Gi}, expect: allow}
    - name: reverted over PVCs without the label
      given: {$size: 200Gi}
      claims: {server-data-orders-east-r1-sts-0: 80Gi}
      edit: {$size: 80Gi}
      expect: allow
    - {name: reverted by the template alone, given: {$size: 200Gi}, edit: {$size: 100Gi}, expect: allow}
    - {name: another volume reverted, given: {$logSize: 10Gi}, edit: {$logSize: 5Gi}, expect: allow}
    - {name: nothing can be read, edit: {$size: 50Gi}, unavailable: [PersistentVolumeClaim, StatefulSet], expect: deny}
  cassandra/storage-consent:
    - name: without the annotation
      edit: {$size: 200Gi, metadata.annotations: null}
      expect: deny
      mentions: >-
        `kubectl -n shop annotate --overwrite cassandradatacenter/east
        cassandra.datastax.com/allow-storage-changes=true`
    - {name: with it, edit: {$size: 200Gi}, expect: allow}
    - name: a failed shrink reverted
      given: {$size: 50Gi, metadata.annotations: null}
      edit: {$size: 100Gi}
      expect: allow
    - name: the PVCs grew, but the template did not
      claims: {server-data-orders-east-r1-sts-0: {size: 200Gi, labels: {cassandra.datastax.com/datacenter: east}}}
      edit: {$size: 200Gi, metadata.annotations: null}
      expect: deny
  cassandra/storage-cannot-expand:
    - {name: a fixed StorageClass, given: $fixed, edit: {$size: 200Gi}, expect: deny}
    - name: the PVCs are on a StorageClass that expands
      given: $fixed
      claims: $claims
      edit: {$size: 200Gi}
      expect: allow
  cassandra/data-class-cannot-expand:
    - {name: a fixed data StorageClass, given: $fixed, edit: {$logSize: 10Gi}, expect: deny}
    - {name: both expand, edit: {$logSize: 10Gi}, expect: allow}
    - name: one StorageClass for both is reported once
      given: [$fixed, {"spec.storageConfig.additionalVolumes[0].pvcSpec.storageClassName": fixed}]
      edit: {$logSize: 10Gi}
      expect: pass
    - {name: a failed shrink reverted, given: [$fixed, {$logSize: 1Gi}], edit: {$logSize: 5Gi}, expect: allow}
  cassandra/two-volumes-grow:
    - {name: with the data volume, edit: {$size: 200Gi, $logSize: 10Gi}, expect: deny}
    - {name: beside a respelled data volume, edit: {$size: 102400Mi, $logSize: 10Gi}, expect: allow}
    - name: two failed shrinks reverted
      given: {$size: 50Gi, $logSize: 1Gi}
      edit: {$size: 100Gi, $logSize: 5Gi}
      expect: allow
  cassandra/storage-class:
    - {name: changed, edit: {$class: fast}, expect: deny}
    - {name: reverted, given: {$class: fast}, edit: {$class: standard}, expect: allow}
  cassandra/claim-field:
    - {name: access modes, edit: $sharedAccess, expect: deny}
    - name: all the others
      edit:
        "spec.storageConfig.additionalVolumes[0].pvcSpec":
          storageClassName: fast
          accessModes: [ReadWriteOnce]
          volumeMode: Block
          selector: {matchLabels: {a: b}}
          volumeName: a
          volumeAttributesClassName: a
          dataSource: $sourceClaim
          dataSourceRef: $sourceClaim
          resources: {requests: {storage: 5Gi}, limits: {storage: 9Gi}}
      expect: deny
      mentions: 9 problems
    - name: the default mode
      edit: {spec.storageConfig.cassandraDataVolumeClaimSpec.volumeMode: Filesystem}
      expect: allow
    - {name: reverted, given: $sharedAccess, edit: {$modes: [ReadWriteOnce]}, expect: allow}
    - name: the default mode of another volume
      edit: {"spec.storageConfig.additionalVolumes[0].pvcSpec.volumeMode": Filesystem}
      expect: allow
    - {name: a limit respelled, given: {$limit: 1Ti}, edit: {$limit: 1024Gi}, expect: allow}
  cassandra/volume-removed:
    - name: the last
      edit: {$volumes: [$logs]}
      expect: deny
      mentions: "`kubectl -n shop delete statefulset orders-east-r1-sts --cascade=orphan`"
    - name: one without a PVC
      given: {$volumes: [$map, $logs, $audit]}
      edit: {$volumes: [$logs, $audit]}
      expect: allow
    - name: a stalled insertion reverted
      given: {$volumes: [$new, $logs, $audit]}
      edit: {$volumes: [$logs, $audit]}
      expect: allow
  cassandra/volume-order:
    - {name: swapped, edit: {$volumes: [$audit, $logs]}, expect: deny}
    - {name: inserted, edit: {$volumes: [$logs, $new, $audit]}, expect: deny}
    - {name: appended, edit: {$volumes: [$map, $logs, $audit, $new]}, expect: allow}
    - {name: a swap reverted, given: {$volumes: [$audit, $logs]}, edit: {$volumes: [$logs, $audit]}, expect: allow}
  cassandra/cluster-name:
    - {name: changed, edit: {spec.clusterName: sales}, expect: deny}
    - {name: reverted, given: {spec.clusterName: sales}, edit: {spec.clusterName: orders}, expect: allow}
    - name: to that of a neighbour
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: sales-east-2-r1-sts}}
      edit: {spec.clusterName: sales}
      expect: deny
    - {name: the StatefulSets cannot be read, edit: {spec.clusterName: sales}, unavailable: [StatefulSet], expect: warn}
  cassandra/datacenter-name:
    - {name: set, edit: {spec.datacenterName: dc1}, expect: deny, mentions: east -> dc1}
    - {name: the default written out, edit: {spec.datacenterName: east}, expect: allow}
    - name: reverted
      given: {spec.datacenterName: dc2, status.datacenterName: dc1}
      edit: {spec.datacenterName: dc1}
      expect: allow
  cassandra/fixed-setting:
    - name: fewer tokens
      given: {spec.config.cassandra-yaml.num_tokens: 256}
      edit: {spec.config.cassandra-yaml.num_tokens: 16}
      expect: deny
    - name: another partitioner
      edit: {spec.config.cassandra-yaml.partitioner: org.apache.cassandra.dht.RandomPartitioner}
      expect: deny
    - name: the default partitioner
      edit: {spec.config.cassandra-yaml.partitioner: org.apache.cassandra.dht.Murmur3Partitioner}
      expect: allow
    - {name: its short name, edit: {spec.config.cassandra-yaml.partitioner: Murmur3Partitioner}, expect: allow}
    - {name: written out, edit: {spec.config.cassandra-yaml.num_tokens: 16}, expect: warn}
    - {name: left out, given: {spec.config.cassandra-yaml.num_tokens: 16}, edit: {spec.config: null}, expect: warn}
    - name: another setting
      given: {spec.config.cassandra-yaml.num_tokens: 16}
      edit: {spec.config.cassandra-yaml.concurrent_reads: 64}
      expect: allow
    - name: in quotes
      given: {spec.config.cassandra-yaml.num_tokens: 16}
      edit: {spec.config.cassandra-yaml.num_tokens: "16"}
      expect: allow
    - name: a stuck rollout reverted
      given: {spec.config.cassandra-yaml.num_tokens: 16, status.cassandraOperatorProgress: Updating}
      edit: {spec.config.cassandra-yaml.num_tokens: 256}
      expect: warn
    - name: moved to a Secret
      given: {spec.config.cassandra-yaml.num_tokens: 16}
      edit: {spec.config: null, spec.configSecret: ring}
      expect: pass
  cassandra/rack-removed:
    - {name: renamed, edit: {spec.racks: [{name: r2}]}, expect: deny}
    - {name: the default written out, given: {spec.racks: null}, edit: {spec.racks: [{name: default}]}, expect: allow}
    - {name: one that never started, given: $twoRacks, edit: {spec.racks: [{name: r1}]}, expect: allow}
    - {name: the unnamed rack replaced, given: {spec.racks: null}, edit: {spec.racks: [{name: r2}]}, expect: deny}
  cassandra/rack-without-nodes:
    - {name: too few, edit: [$twoRacks, {spec.size: 5}], expect: warn, mentions: Raise size to 6}
    - {name: enough, edit: [$twoRacks, {spec.size: 6}], expect: allow}
    - name: a removal reverted
      given: {spec.racks: [{name: r2}]}
      edit: {spec.racks: [{name: r2}, {name: r1}]}
      expect: allow
  cassandra/rack-order:
    - {name: swapped, given: $twoRacks, edit: {spec.racks: [{name: r2}, {name: r1}]}, expect: warn}
    - {name: scaled down, given: $twoRacks, edit: {spec.size: 2}, expect: allow}
    - {name: a new rack in front, edit: {spec.racks: [{name: r2}, {name: r1}], spec.size: 6}, expect: warn}
  cassandra/rack-zone:
    - {name: another zone, given: $zoned, edit: {"spec.racks[0].zone": z2}, expect: warn}
    - name: by an inherited label
      edit: {spec.nodeAffinityLabels: {failure-domain.beta.kubernetes.io/zone: z2}}
      expect: warn
    - name: the same zone as a label
      given: $zoned
      edit:
        spec.racks:
          - name: r1
            nodeAffinityLabels: {failure-domain.beta.kubernetes.io/zone: z1, topology.kubernetes.io/zone: z1}
      expect: allow
    - name: by the current label
      edit: {"spec.racks[0].nodeAffinityLabels": {topology.kubernetes.io/zone: z2}}
      expect: warn
  cassandra/size-below-racks:
    - name: lowered
      given: $twoRacks
      edit: {spec.size: 1}
      expect: deny
      mentions: "`kubectl -n shop patch cassandradatacenter/east --type=merge -p '{\"spec\":{\"stopped\":true}}'`"
    - {name: on create, create: $tooFewNodes, expect: deny}
    - {name: an old fault, given: $tooFewNodes, edit: {spec.serverVersion: 4.1.6}, expect: allow}
    - {name: mended, given: $tooFewNodes, edit: {spec.size: 2}, expect: allow}
  cassandra/size-while-scaling:
    - name: scaling up
      given: {status.conditions: [{type: ScalingUp, status: "True", reason: "", message: ""}]}
      edit: {spec.size: 4}
      expect: warn
    - name: settled
      given: {status.conditions: [{type: ScalingDown, status: "False", reason: "", message: ""}]}
      edit: {spec.size: 4}
      expect: allow
    - name: scaling down
      given: {status.conditions: [{type: ScalingDown, status: "True", reason: "", message: ""}]}
      edit: {spec.size: 2}
      expect: warn
  cassandra/size-while-stopped:
    - {name: stopped and lowered, edit: {spec.stopped: true, spec.size: 2}, expect: deny}
    - {name: resumed and lowered, given: {spec.stopped: true}, edit: {spec.stopped: false, spec.size: 2}, expect: deny}
    - {name: stopped, edit: {spec.stopped: true}, expect: allow}
    - {name: lowered while it runs, edit: {spec.size: 2}, expect: allow}
    - {name: a raise reverted, given: {spec.stopped: true}, claims: $claims, edit: {spec.size: 1}, expect: allow}
    - name: the PVCs cannot be read
      given: {spec.stopped: true}
      unavailable: [PersistentVolumeClaim]
      edit: {spec.size: 1}
      expect: warn
    - name: beside the PVCs of another datacenter
      given: {spec.stopped: true}
      claims: {server-data-orders-west-r1-sts-0: 100Gi}
      edit: {spec.size: 1}
      expect: deny
  cassandra/downgrade:
    - {name: a minor down, edit: {spec.serverVersion: 4.0.9}, expect: warn}
    - {name: a patch down, edit: {spec.serverVersion: 4.1.4}, expect: allow}
  cassandra/major-skipped:
    - name: 3 to 5
      given: {spec.serverVersion: 3.11.17}
      edit: {spec.serverVersion: 5.0.4}
      expect: warn
      mentions: 1 problem
    - {name: the next major, edit: {spec.serverVersion: 5.0.4}, expect: allow}
    - {name: two majors down, given: {spec.serverVersion: 5.0.4}, edit: {spec.serverVersion: 3.11.17}, expect: pass}
    - name: from another type
      given: {spec.serverType: hcd, spec.serverVersion: 2.0.0}
      edit: {spec.serverType: cassandra, spec.serverVersion: 5.0.4}
      expect: pass
    - name: HCD counts otherwise
      given: {spec.serverType: hcd, spec.serverVersion: 3.11.0}
      edit: {spec.serverVersion: 5.0.0}
      expect: pass
  cassandra/image-step:
    - {name: a major down, given: $onFour, edit: $onThree, expect: warn}
    - name: not rolled out and reverted
      given: $onFour
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: orders-east-r1-sts
          labels: {cassandra.datastax.com/datacenter: east, cassandra.datastax.com/rack: r1}
        spec: {template: {spec: {containers: [{name: cassandra, image: "k8ssandra/cass-management-api:3.11.17"}]}}}
      edit: $onThree
      expect: allow
    - {name: with the version, given: $onFour, edit: [$onThree, {spec.serverVersion: 3.11.17}], expect: pass}
    - name: with the type
      given: [$onFour, {spec.serverType: hcd}]
      edit: [$onThree, {spec.serverType: cassandra}]
      expect: pass
    - {name: an image with its own numbers, given: $onFour, edit: {spec.serverImage: "acme/ring:3.0.1"}, expect: allow}
  cassandra/server-type:
    - {name: changed, edit: {spec.serverType: hcd, spec.serverVersion: 1.0.0}, expect: warn, mentions: 1 problem}
    - {name: another secret, edit: {spec.superuserSecretName: other}, expect: allow}
  cassandra/autoupdate-spec:
    - name: "false"
      edit: $autoupdateFalse
      expect: deny
      mentions: "`kubectl -n shop annotate cassandradatacenter/east cassandra.datastax.com/autoupdate-spec-`"
    - {name: once, edit: {$autoupdate: once}, expect: allow}
    - {name: removed, given: $autoupdateFalse, edit: {$autoupdate: null}, expect: allow}
  cassandra/delete:
    - {name: even when orphaning, delete: {propagationPolicy: Orphan}, expect: warn, dataLoss: true}
    - name: in strict mode
      mode: strict
      delete: {}
      expect: deny
      mentions: >-
        `kubectl -n shop annotate --overwrite cassandradatacenter/east cassandra.datastax.com/delete-pvc=false`
    - name: PVCs kept
      given: {metadata.annotations: {cassandra.datastax.com/delete-pvc: "false"}}
      delete: {}
      expect: allow
  cassandra/storage-drift:
    - {name: a stalled growth, scan: {$size: 200Gi}, claims: $claims, expect: deny}
    - {name: a stalled shrink, scan: {$size: 50Gi}, claims: $claims, expect: deny}
    - name: a PVC grown by hand
      scan: {}
      claims: {server-data-orders-east-r1-sts-0: {size: 150Gi, labels: {cassandra.datastax.com/datacenter: east}}}
      expect: allow
  cassandra/rack-drift:
    - {name: an unmanaged rack, scan: {spec.racks: [{name: r2}]}, expect: deny}
    - {name: in step, scan: {}, expect: allow}
  cassandra/blank-service-name:
    - {name: made by operator 1.10.1, cluster: $setWithoutService, scan: {}, expect: warn}
    - name: made anew
      cluster: {$setWithoutService: {spec: {serviceName: orders-east-all-pods-service}}}
      scan: {}
      expect: allow
    - {name: created over it, cluster: $setWithoutService, create: {}, expect: allow}
---
# No StatefulSet is found, so the PVCs are the only evidence.
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  renamed: {spec.datacenterName: dc1}
  dc1: {cassandra.datastax.com/datacenter: dc1}
  size: spec.storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage
  logSize: "spec.storageConfig.additionalVolumes[0].pvcSpec.resources.requests.storage"
  lower: {$size: 100Gi, $logSize: 5Gi}
  neighbour: {cassandra.datastax.com/datacenter: east-2}
  ownLabel: {cassandra.datastax.com/datacenter: east}
  large: {server-data-orders-east-r1-sts-0: {size: 300Gi, labels: $ownLabel}}
  fixed: {spec.storageConfig.cassandraDataVolumeClaimSpec.storageClassName: fixed}
  raise: {$logSize: 20Gi}
  modes: spec.storageConfig.cassandraDataVolumeClaimSpec.accessModes
object:
  apiVersion: cassandra.datastax.com/v1beta1
  kind: CassandraDatacenter
  metadata: {name: east, namespace: shop}
  spec:
    clusterName: orders
    serverType: cassandra
    serverVersion: 4.1.5
    size: 3
    racks: [{name: r1}]
    storageConfig:
      cassandraDataVolumeClaimSpec:
        storageClassName: standard
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 200Gi}}
      additionalVolumes:
        - name: logs
          mountPath: /logs
          pvcSpec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
cases:
  cassandra/storage-shrink:
    - name: reverted over PVCs that operator 1.22 labelled with datacenterName
      given: $renamed
      claims:
        server-data-orders-east-r1-sts-0: {size: 100Gi, labels: $dc1}
        logs-orders-east-r1-sts-0: {size: 5Gi, labels: $dc1}
      edit: $lower
      expect: allow
    - name: reverted over PVCs that are named after datacenterName too
      given: $renamed
      claims:
        server-data-orders-dc1-r1-sts-0: {size: 100Gi, labels: $dc1}
        logs-orders-dc1-r1-sts-0: {size: 5Gi, labels: $dc1}
      edit: $lower
      expect: allow
    - name: another cluster has the same datacenterName
      given: $renamed
      claims:
        server-data-orders-2-dc1-r1-sts-0: {size: 100Gi, labels: $dc1}
        logs-orders-2-dc1-r1-sts-0: {size: 5Gi, labels: $dc1}
      edit: $lower
      expect: deny
      mentions: 2 problems
    - name: the PVCs of east-2 are no evidence
      claims:
        server-data-orders-east-2-r1-sts-0: {size: 100Gi, labels: $neighbour}
        logs-orders-east-2-r1-sts-0: {size: 5Gi, labels: $neighbour}
      edit: $lower
      expect: deny
      mentions: 2 problems
    - name: nor are they without labels
      claims: {server-data-orders-east-2-r1-sts-0: 100Gi, logs-orders-east-2-r1-sts-0: 5Gi}
      edit: $lower
      expect: deny
      mentions: 2 problems
    - name: its own PVCs without labels
      claims: {server-data-orders-east-r1-sts-0: 100Gi, logs-orders-east-r1-sts-0: 5Gi}
      edit: $lower
      expect: allow
    - name: a cluster name that the operator had to clean
      given: {spec.clusterName: Order Book}
      claims: {server-data-orderbook-east-r1-sts-0: {size: 100Gi, labels: $ownLabel}}
      edit: {$size: 100Gi}
      expect: allow
  cassandra/storage-consent:
    - {name: a failed shrink reverted over the PVCs, claims: $large, edit: {$size: 300Gi}, expect: allow}
    - {name: past the PVCs, claims: $large, edit: {$size: 400Gi}, expect: deny}
  cassandra/volume-removed:
    - name: the data volume is no entry of the list
      edit: {spec.storageConfig.cassandraDataVolumeClaimSpec: null}
      expect: pass
  cassandra/data-class-cannot-expand:
    - name: back to the size of the PVCs
      given: $fixed
      claims: {logs-orders-dc0-r1-sts-0: {size: 20Gi, labels: $ownLabel}}
      edit: $raise
      expect: pass
    - name: back to PVCs of operator 1.22
      given: [$fixed, $renamed]
      claims: {logs-orders-dc1-r1-sts-0: {size: 20Gi, labels: $dc1}}
      edit: $raise
      expect: pass
    - name: back to PVCs without labels
      given: $fixed
      claims: {logs-orders-east-r1-sts-0: 20Gi}
      edit: $raise
      expect: pass
  cassandra/claim-field:
    - name: reverted over the PVCs
      given: {$modes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: server-data-orders-east-r1-sts-0, labels: $ownLabel}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {$modes: [ReadWriteOnce]}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  operator: system:serviceaccount:ops:cass-operator
  owner:
    apiVersion: cassandra.datastax.com/v1beta1
    kind: CassandraDatacenter
    metadata: {name: east, generation: 2}
    status: {observedGeneration: 2}
  image: {"spec.template.spec.containers[0].image": "logger:2"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: orders-east-r1-sts
    namespace: shop
    labels: {stateguard.dev/hold-restarts: "true"}
    ownerReferences:
      - {apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter, name: east, controller: true}
  spec:
    replicas: 3
    selector: {matchLabels: {app: cassandra}}
    template: {metadata: {labels: {app: cassandra}}, spec: {containers: [{name: logger, image: "logger:1"}]}}
  status: {readyReplicas: 3}
cases:
  statefulset/operator-restart:
    - {name: cass-operator is upgraded, as: $operator, cluster: $owner, edit: $image, expect: deny}
    - name: the datacenter always takes updates
      as: $operator
      cluster: {$owner: {metadata.annotations: {cassandra.datastax.com/autoupdate-spec: always}}}
      edit: $image
      expect: allow
    - name: a rack's upgrade is forced
      as: $operator
      cluster: {$owner: {spec: {forceUpgradeRacks: [r1]}}}
      edit: $image
      expect: allow
