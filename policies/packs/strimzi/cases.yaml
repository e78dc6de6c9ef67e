apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  first: {id: 0, type: persistent-claim, size: 100Gi, kraftMetadata: shared}
  second: {id: 1, type: persistent-claim, size: 50Gi}
  size: "spec.storage.volumes[0].size"
  single: {spec.storage: {type: persistent-claim, size: 9Gi}}
  claims: {data-0-events-brokers-0: 100Gi}
  class: "spec.storage.volumes[0].class"
  fast: {$class: fast}
  selector: "spec.storage.volumes[0].selector"
  selected: {$selector: {a: b}}
  deleteClaim: "spec.storage.volumes[1].deleteClaim"
  type: "spec.storage.volumes[0].type"
  ephemeral: {$type: ephemeral}
  secondType: "spec.storage.volumes[1].type"
  scratch: {$secondType: ephemeral}
  jbod: {spec.storage: {type: jbod, volumes: [$first]}}
  removed: {spec.storage.volumes: [$first]}
  bothClaims: [$claims, {data-1-events-brokers-0: 50Gi}]
  deletes: {$deleteClaim: true}
  twice: {spec.storage.volumes: [$first, $second, $second]}
  both: {"spec.storage.volumes[1].kraftMetadata": shared}
  controllers: {spec.roles: [controller, broker]}
  moved: {metadata.labels: {strimzi.io/cluster: other}}
  unchecked:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: events, annotations: {strimzi.io/skip-broker-scaledown-check: "true"}}
    spec: {kafka: {listeners: [{name: plain, port: 9092, type: internal, tls: false}]}}
  kafka:
    kind: Kafka
    metadata: {name: events, namespace: bus}
    spec: {kafka: {version: 4.2.0, listeners: [{name: plain, port: 9092, type: internal, tls: false}]}}
    status.kafkaMetadataVersion: 4.2-IV1
  claim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data-1-events-brokers-0, labels: {strimzi.io/pool-name: brokers}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}
  pool:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {name: brokers}
    spec: {replicas: 3, roles: [broker], storage: {type: jbod, volumes: [$first, $second]}}
  running:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: events}
    status: {clusterId: a, kafkaMetadataVersion: 4.1-IV1}
  voters:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {name: voters, labels: {strimzi.io/cluster: events}}
    status: {roles: [controller]}
  votes: {spec.roles: [broker, controller]}
object:
  apiVersion: kafka.strimzi.io/v1
  kind: KafkaNodePool
  metadata: {name: brokers, namespace: bus, labels: {strimzi.io/cluster: events}}
  spec: {replicas: 3, roles: [broker], storage: {type: jbod, volumes: [$first, $second]}}
cases:
  strimzi/volume-shrink:
    - {name: a JBOD volume, edit: {$size: 80Gi}, expect: deny, mentions: "volumes[id=0]"}
    - {name: a single volume, given: $single, edit: {spec.storage.size: 8Gi}, expect: deny}
    - {name: reordered, edit: {spec.storage.volumes: [$second, $first]}, expect: allow}
    - {name: a skipped growth reverted, given: {$size: 200Gi}, claims: $claims, edit: {$size: 100Gi}, expect: allow}
    - name: a single volume's skipped growth reverted
      given: $single
      claims: {data-events-brokers-0: 8Gi}
      edit: {spec.storage.size: 8Gi}
      expect: allow
    - {name: with the PVCs unavailable, unavailable: PersistentVolumeClaim, edit: {$size: 80Gi}, expect: deny}
    - name: an ephemeral volume
      given: {spec.storage: {type: ephemeral, size: 9Gi}}
      edit: {spec.storage.size: 8Gi}
      expect: allow
    - name: down to the size of the pool brokers-2
      claims: {data-0-events-brokers-2-0: 80Gi}
      edit: {$size: 80Gi}
      expect: deny
    - name: down to the size of a neighbour whose names join alike
      given: {metadata.name: eu-brokers}
      claims:
        data-0-events-eu-brokers-7: {size: 80Gi, labels: {strimzi.io/cluster: events-eu, strimzi.io/pool-name: brokers}}
      edit: {$size: 80Gi}
      expect: deny
  strimzi/volume-class:
    - {name: set, claims: $claims, edit: $fast, expect: deny}
    - {name: reverted, given: $fast, claims: $claims, edit: {$class: null}, expect: allow}
  strimzi/volume-selector:
    - {name: set, claims: $claims, edit: $selected, expect: deny}
    - {name: reverted, given: $selected, claims: $claims, edit: {$selector: null}, expect: allow}
    - name: what may change
      edit: {"spec.storage.volumes[0].volumeAttributesClass": gold, $deleteClaim: true}
      expect: allow
    - name: back to the selector that the PVCs have
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data-0-events-brokers-0}
        spec: {selector: {matchLabels: {disk: ssd}}}
      edit: {$selector: {disk: ssd}}
      expect: allow
  strimzi/volume-type:
    - {name: to ephemeral, claims: $claims, edit: $ephemeral, expect: deny}
    - {name: reverted, given: $ephemeral, claims: $claims, edit: {$type: persistent-claim}, expect: allow}
    - name: reverted, with the PVCs unavailable
      given: $ephemeral
      claims: $claims
      unavailable: PersistentVolumeClaim
      edit: {$type: persistent-claim}
      expect: warn
      mentions: a lookup failed
    - {name: to persistent, given: $scratch, claims: $claims, edit: {$secondType: persistent-claim}, expect: deny}
    - {name: back to ephemeral, claims: $claims, edit: $scratch, expect: allow}
    - {name: to ephemeral with no PVC to go by, edit: $scratch, expect: deny}
  strimzi/storage-type:
    - {name: from JBOD to one volume, claims: $claims, edit: $single, expect: deny, mentions: 1 problem}
    - {name: reverted, claims: {data-events-brokers-0: 9Gi}, edit: $single, expect: allow}
    - {name: from one volume to JBOD, given: $single, claims: {data-events-brokers-0: 9Gi}, edit: $jbod, expect: deny}
    - {name: back to JBOD, given: $single, claims: $claims, edit: $jbod, expect: allow}
  strimzi/volume-cannot-expand:
    - {name: a StorageClass that cannot expand, given: {$class: fixed}, edit: {$size: 200Gi}, expect: warn}
    - {name: a StorageClass that expands, edit: {$size: 200Gi}, expect: allow}
  strimzi/volume-removed:
    - {name: removed, edit: $removed, expect: warn, dataLoss: true}
    - {name: in strict mode, mode: strict, edit: $removed, expect: deny}
    - {name: one that has PVCs, claims: $bothClaims, edit: $removed, expect: warn}
    - {name: an ephemeral one, given: $scratch, claims: $claims, edit: $removed, expect: warn}
    - {name: one that was never made, claims: $claims, edit: $removed, expect: allow}
    - {name: left to volume-deleted, given: {$deleteClaim: true}, edit: $removed, expect: pass}
    - {name: left to storage-type, edit: $single, expect: pass}
    - {name: added, given: $removed, edit: {spec.storage.volumes: [$first, $second]}, expect: allow}
  strimzi/volume-deleted:
    - {name: with deleteClaim, given: $deletes, edit: $removed, expect: warn, dataLoss: true}
    - {name: in strict mode, mode: strict, given: $deletes, edit: $removed, expect: deny}
    - {name: without it, edit: $removed, expect: pass}
    - {name: one that was never made, given: $deletes, claims: $claims, edit: $removed, expect: allow}
    - {name: one that has PVCs, given: $deletes, claims: $bothClaims, edit: $removed, expect: warn}
    - {name: an ephemeral one, given: [$deletes, $scratch], claims: $claims, edit: $removed, expect: warn}
    - {name: deleteClaim switched off first, given: $deletes, edit: {$deleteClaim: false}, expect: allow}
    - {name: left to storage-type, given: $deletes, edit: $single, expect: pass}
  strimzi/repeated-volume:
    - {name: one id twice, edit: $twice, expect: deny}
    - {name: mended, given: $twice, edit: {spec.storage.volumes: [$first, $second]}, expect: allow}
  strimzi/metadata-volumes:
    - {name: on two, edit: $both, expect: deny}
    - {name: moved, edit: [$both, {"spec.storage.volumes[0].kraftMetadata": null}], expect: allow}
    - {name: mended, given: $both, edit: {"spec.storage.volumes[1].kraftMetadata": null}, expect: allow}
  strimzi/controller-count:
    - {name: fewer, given: $controllers, edit: {spec.replicas: 1}, expect: deny}
    - {name: through /scale, given: $controllers, scale: 1, expect: deny}
    - {name: more, given: $controllers, scale: 5, expect: warn}
    - {name: brokers only, scale: 2, expect: allow}
  strimzi/controller-role:
    - {name: added, edit: $controllers, expect: deny}
    - {name: removed, given: $controllers, edit: {spec.roles: [broker]}, expect: deny}
    - {name: the broker role removed, given: $controllers, edit: {spec.roles: [controller]}, expect: allow}
  strimzi/pool-cluster:
    - {name: to another, given: {status.clusterId: kept}, edit: $moved, expect: warn}
    - {name: one that never joined, edit: $moved, expect: allow}
  strimzi/unchecked-scale-down:
    - {name: with the check switched off, cluster: $unchecked, scale: 2, expect: warn, dataLoss: true}
    - {name: with the check, cluster: {$unchecked: {metadata.annotations: null}}, scale: 2, expect: allow}
  strimzi/below-metadata-version:
    - {name: below it, given: $kafka, edit: {spec.kafka.version: 4.1.1}, expect: deny}
    - name: with the metadata held back
      given: [$kafka, {status.kafkaMetadataVersion: 4.1-IV1}]
      edit: {spec.kafka.version: 4.1.1}
      expect: allow
    - name: back up to it
      given: [$kafka, {spec.kafka.version: 4.1.1}]
      edit: {spec.kafka.version: 4.2.0}
      expect: allow
  strimzi/claim-above-pool:
    - {name: raised by hand, given: $claim, cluster: $pool, edit: {spec.resources.requests.storage: 60Gi}, expect: warn}
    - name: up to the pool's size
      given: $claim
      cluster: $pool
      edit: {spec.resources.requests.storage: 50Gi}
      expect: allow
  strimzi/delete:
    - {name: with deleteClaim, given: $deletes, delete: {}, expect: warn, dataLoss: true}
    - name: of a single volume
      given: {spec.storage: {type: persistent-claim, size: 9Gi, deleteClaim: true}}
      delete: {}
      expect: warn
    - {name: without it, delete: {}, expect: allow}
  strimzi/volume-drift:
    - {name: an ignored shrink, scan: {$size: 80Gi}, claims: $claims, expect: deny}
    - {name: in step, scan: {}, claims: $claims, expect: allow}
  strimzi/controller-pool-added:
    - {name: to a running cluster, cluster: [$running, $voters], create: $votes, expect: warn}
    - {name: brokers, cluster: [$running, $voters], create: {}, expect: allow}
    - {name: to a new cluster, cluster: [{$running: {status: {}}}, $voters], create: $votes, expect: allow}
    - name: the first of this cluster
      cluster: [$running, {$voters: {metadata: {name: other}}}]
      create: $votes
      expect: allow
    - {name: one that runs, cluster: [$running, $voters], scan: $votes, expect: allow}
  strimzi/controller-pool-deleted:
    - {name: under its Kafka, given: $votes, cluster: $running, delete: {}, expect: warn}
    - {name: after its Kafka, given: $votes, delete: {}, expect: allow}
    - {name: brokers, cluster: $running, delete: {}, expect: pass}
  strimzi/broker-pool-deleted:
    - {name: under its Kafka, cluster: $running, delete: {}, expect: warn}
    - {name: scaled to 0, given: {spec.replicas: 0}, cluster: $running, delete: {}, expect: allow}
    - {name: after its Kafka, delete: {}, expect: allow}
    - {name: with controllers, given: $votes, cluster: $running, delete: {}, expect: pass}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  first: {id: 0, type: persistent-claim, size: 100Gi}
  jbod: {type: jbod, volumes: [$first, {id: 1, type: persistent-claim, size: 50Gi}]}
  single: {type: persistent-claim, size: 10Gi}
  size: "spec.kafka.storage.volumes[0].size"
  less: {$size: 80Gi}
  one: {spec.kafka.storage: $single}
  five: {spec.kafka.storage.size: 5Gi}
  claims: {data-0-events-kafka-0: 80Gi}
  pools: {metadata.annotations: {strimzi.io/node-pools: enabled}}
  class: "spec.kafka.storage.volumes[0].class"
  fast: {$class: fast}
  selector: "spec.kafka.storage.volumes[0].selector"
  selected: {$selector: {disk: a}}
  ephemeral: {spec.kafka.storage: {type: ephemeral}}
  singleClaim: {data-events-kafka-0: 10Gi}
  toJbod: {spec.kafka.storage: $jbod}
  refused: [$one, {status.conditions: [{type: Warning, status: "True", reason: KafkaStorage}]}]
  deletes: {spec.kafka.storage: {$single: {deleteClaim: true}}}
  cluster: {strimzi.io/cluster: events}
  left: {data-0-events-nodes-0: {size: 100Gi, labels: $cluster}}
  kraft: {spec.zookeeper: null, spec.kafka.storage: null}
  pool:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {name: nodes, labels: $cluster}
    spec: {replicas: 3, roles: [broker, controller], storage: $jbod}
    status: {clusterId: kept}
  threefold:
    spec.kafka.config:
      default.replication.factor: 3
      offsets.topic.replication.factor: "3"
      transaction.state.log.replication.factor: 3
      transaction.state.log.min.isr: 2
  raised: {spec.kafka.version: 3.9.0, spec.kafka.config: {inter.broker.protocol.version: "3.9"}}
  back: {spec.kafka.version: 3.8.1}
object:
  apiVersion: kafka.strimzi.io/v1beta2
  kind: Kafka
  metadata: {name: events, namespace: bus}
  spec:
    kafka: {replicas: 3, listeners: [{name: plain, port: 9092, type: internal, tls: false}], storage: $jbod}
    zookeeper: {replicas: 3, storage: $single}
cases:
  strimzi/kafka-volume-shrink:
    - {name: a JBOD volume, edit: $less, expect: deny}
    - {name: a single volume, given: $one, edit: $five, expect: deny}
    - {name: ZooKeeper's, edit: {spec.zookeeper.storage.size: 5Gi}, expect: deny}
    - {name: a skipped growth reverted, claims: $claims, edit: $less, expect: allow}
    - name: ZooKeeper's reverted
      claims: {data-events-zookeeper-0: 5Gi}
      edit: {spec.zookeeper.storage.size: 5Gi}
      expect: allow
    - name: a size that means nothing
      given: {spec.zookeeper.storage.type: ephemeral}
      edit: {spec.zookeeper.storage.size: 5Gi}
      expect: allow
    - {name: with node pools, given: $pools, edit: $less, expect: allow}
    - name: with node pools in the status
      given: [$one, {status.kafkaNodePools: [{name: kafka}]}]
      edit: $five
      expect: allow
  strimzi/kafka-volume-class:
    - {name: another, edit: $fast, expect: warn}
    - {name: reverted, given: $fast, claims: $claims, edit: {$class: standard}, expect: allow}
  strimzi/kafka-volume-cannot-expand:
    - {name: a StorageClass that cannot expand, given: {$class: fixed}, edit: {$size: 200Gi}, expect: warn}
    - {name: a StorageClass that expands, edit: {$size: 200Gi}, expect: allow}
  strimzi/kafka-volume-drift:
    - {name: larger than the PVCs, scan: {}, claims: $claims, expect: warn}
    - {name: in step, scan: $less, claims: $claims, expect: allow}
  strimzi/kafka-volume-selector:
    - {name: set, edit: $selected, expect: warn}
    - {name: reverted, given: $selected, claims: $claims, edit: {$selector: null}, expect: allow}
    - name: back to the selector that the PVCs have
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data-0-events-kafka-0}
        spec: {selector: {matchLabels: {disk: ssd}}}
      edit: {$selector: {disk: ssd}}
      expect: allow
  strimzi/kafka-storage-type:
    - {name: to PVCs, given: $ephemeral, edit: $one, expect: deny}
    - {name: to JBOD, given: $one, claims: $singleClaim, edit: $toJbod, expect: deny}
    - {name: from JBOD, claims: $claims, edit: $one, expect: deny}
    - {name: to no PVCs, edit: $ephemeral, expect: deny}
    - {name: back to one volume, claims: $singleClaim, edit: $one, expect: allow}
    - {name: back to JBOD, given: $one, claims: $claims, edit: $toJbod, expect: allow}
    - {name: back to no PVCs, given: $refused, edit: $ephemeral, expect: allow}
    - {name: away from PVCs that exist, given: $refused, claims: $singleClaim, edit: $ephemeral, expect: deny}
    - {name: to a third type, given: $refused, edit: $toJbod, expect: deny}
    - {name: dropped for node pools, edit: [$pools, {spec.kafka.storage: null}], expect: allow}
  strimzi/kafka-volume-removed:
    - {name: removed, edit: {spec.kafka.storage.volumes: [$first]}, expect: warn, dataLoss: true}
    - {name: node pools take over, edit: $pools, expect: allow}
    - {name: with the type, edit: $one, expect: pass}
  strimzi/kafka-delete:
    - name: a JBOD volume with deleteClaim
      given: {"spec.kafka.storage.volumes[1].deleteClaim": true}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: a single one, given: $deletes, delete: {}, expect: warn}
    - {name: ZooKeeper's, given: {spec.zookeeper.storage.deleteClaim: true}, delete: {}, expect: warn}
    - {name: a leftover on KRaft, given: [$deletes, {spec.zookeeper: null}], delete: {}, expect: allow}
    - {name: without it, delete: {}, expect: allow}
  strimzi/over-old-claims:
    - {name: on KRaft, claims: $left, create: $kraft, expect: warn}
    - name: paused
      claims: $left
      create: [$kraft, {metadata.annotations: {strimzi.io/pause-reconciliation: "true"}}]
      expect: allow
    - {name: on ZooKeeper, claims: $left, create: {}, expect: allow}
    - {name: beside other PVCs, claims: {data-other-0: 1Gi}, create: $kraft, expect: allow}
    - {name: a scan, claims: $left, scan: $kraft, expect: allow}
    - {name: a pool still has the id, claims: $left, cluster: $pool, create: $kraft, expect: allow}
    - name: only a pool of another Kafka has one
      claims: $left
      cluster: {$pool: {metadata.labels: null}}
      create: $kraft
      expect: warn
  strimzi/pools-switched-on:
    - {name: with a pool of another name, claims: $claims, cluster: $pool, edit: $pools, expect: warn, dataLoss: true}
    - {name: with none, claims: $singleClaim, edit: $pools, expect: warn}
    - name: with one named kafka
      claims: $claims
      cluster: {$pool: {metadata.name: kafka}}
      edit: $pools
      expect: allow
    - {name: the annotation dropped, given: $pools, claims: $claims, edit: {metadata.annotations: null}, expect: allow}
  strimzi/replication-above-brokers:
    - name: scaled down
      given: $threefold
      edit: {spec.kafka.replicas: 1}
      expect: warn
      mentions: [default.replication, offsets.topic, log.replication, min.isr]
    - {name: as many as brokers, edit: $threefold, expect: allow}
    - {name: with node pools, given: [$pools, {spec.kafka.replicas: 1}], edit: $threefold, expect: allow}
    - {name: on KRaft, given: {spec.zookeeper: null, spec.kafka.replicas: 1}, edit: $threefold, expect: allow}
  strimzi/below-protocol-version:
    - {name: after the protocol was raised, given: $raised, edit: $back, expect: warn}
    - name: before
      given: [$raised, {spec.kafka.config: {inter.broker.protocol.version: "3.8"}}]
      edit: $back
      expect: allow
    - {name: on KRaft, given: [$raised, {spec.zookeeper: null}], edit: $back, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  fewer: {spec.partitions: 3}
  failed: {"status.conditions[0].status": "False"}
  unmanaged: {metadata.annotations: {strimzi.io/managed: "false"}}
  two: {spec.replicas: 2}
  renamed: {spec.topicName: taps}
  period: 'spec.config["retention.ms"]'
  day: {$period: 86400000}
  cleanup: 'spec.config["cleanup.policy"]'
  compact: {$cleanup: compact}
object:
  apiVersion: kafka.strimzi.io/v1
  kind: KafkaTopic
  metadata: {name: clicks, namespace: bus, generation: 2, labels: {strimzi.io/cluster: events}}
  spec: {partitions: 6, replicas: 3, config: {retention.ms: -1, retention.bytes: "-1"}}
  status: {topicName: clicks, observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
cases:
  strimzi/topic-partitions:
    - {name: fewer, edit: $fewer, expect: deny}
    - {name: more, edit: {spec.partitions: 12}, expect: allow}
    - {name: left out, edit: {spec.partitions: null}, expect: allow}
    - {name: a failed growth reverted, given: $failed, edit: $fewer, expect: allow}
    - {name: before the last edit was seen, given: {status.observedGeneration: 1}, edit: $fewer, expect: warn}
    - {name: without a status, given: {status: null}, edit: $fewer, expect: warn}
    - {name: unmanaged, given: $unmanaged, edit: $fewer, expect: allow}
  strimzi/topic-replicas:
    - {name: fewer, edit: $two, expect: warn}
    - {name: reverted, given: $failed, edit: $two, expect: allow}
    - {name: unmanaged, given: $unmanaged, edit: $two, expect: allow}
    - {name: left out, edit: {spec.replicas: null}, expect: allow}
    - {name: written out, given: {spec.replicas: null}, edit: $two, expect: allow}
    - name: with Cruise Control
      cluster:
        apiVersion: kafka.strimzi.io/v1
        kind: Kafka
        metadata: {name: events}
        spec: {kafka: {listeners: [{name: plain, port: 9092, type: internal, tls: false}]}, cruiseControl: {}}
      edit: $two
      expect: allow
  strimzi/topic-name:
    - {name: renamed, edit: $renamed, expect: warn}
    - {name: another left out, given: [$renamed, {status.topicName: taps}], edit: {spec.topicName: null}, expect: warn}
    - {name: written out, edit: {spec.topicName: clicks}, expect: allow}
    - {name: reverted, given: $renamed, edit: {spec.topicName: null}, expect: allow}
    - {name: before it was made, given: {status: null}, edit: $renamed, expect: allow}
    - {name: unmanaged, given: $unmanaged, edit: $renamed, expect: allow}
  strimzi/topic-retention:
    - {name: a period, edit: $day, expect: warn, dataLoss: true}
    - {name: a size, edit: {'spec.config["retention.bytes"]': "1000000"}, expect: warn}
    - {name: for ever, given: $day, edit: {$period: -1}, expect: allow}
    - {name: unmanaged, given: $unmanaged, edit: $day, expect: allow}
    - name: a minute in place of the default
      given: {spec.config: null}
      edit: {$period: 60000}
      expect: warn
      mentions: lowered to 60000
    - {name: a first size, given: {spec.config: null}, edit: {'spec.config["retention.bytes"]': 1000000}, expect: warn}
    - {name: the default written out, given: {spec.config: null}, edit: {$period: "604800000"}, expect: allow}
    - {name: from for ever to the default, edit: {$period: null}, expect: warn}
    - {name: from a day to the default, given: $day, edit: {$period: null}, expect: allow}
    - {name: a topic that is only compacted, given: $compact, edit: $day, expect: allow}
    - {name: one that also deletes, given: {$cleanup: "compact,delete"}, edit: $day, expect: warn}
    - {name: the same written as a list, given: {$cleanup: [compact, delete]}, edit: $day, expect: warn}
  strimzi/topic-uncompacted:
    - name: left out
      given: [$compact, $day]
      edit: {$cleanup: null}
      expect: warn
      dataLoss: true
      mentions: compact -> delete
    - {name: the default written out, edit: {$cleanup: delete}, expect: allow}
    - {name: unmanaged, given: [$compact, $day, $unmanaged], edit: {$cleanup: delete}, expect: allow}
    - {name: compaction switched on, given: $day, edit: $compact, expect: allow}
    - {name: with no limit on retention, given: $compact, edit: {$cleanup: delete}, expect: allow}
    - name: with a limit on the size alone
      given: [$compact, {'spec.config["retention.bytes"]': 1000000}]
      edit: {$cleanup: delete}
      expect: warn
    - {name: compact rewritten as a list, given: [$compact, $day], edit: {$cleanup: [compact]}, expect: allow}
    - {name: from a list, given: [$day, {$cleanup: [compact]}], edit: {$cleanup: delete}, expect: warn}
    - {name: compaction added, given: $day, edit: {$cleanup: "compact,delete"}, expect: allow}
    - {name: compaction dropped, given: [$day, {$cleanup: [compact, delete]}], edit: {$cleanup: delete}, expect: allow}
  strimzi/topic-deleted:
    - {name: even if orphaning, delete: {propagationPolicy: Orphan}, expect: deny, dataLoss: true}
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - {name: unmanaged, given: $unmanaged, delete: {}, expect: allow}
