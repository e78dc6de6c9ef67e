apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: strimzi
  title: Strimzi (Apache Kafka)
  description: Read from strimzi/strimzi-kafka-operator at 8541da1, and at 0.45.2 for a Kafka without node pools.
    A topic's retention or cleanup.policy that is left out counts as Kafka's default, though the brokers may have another.
removed: [listener-port, listener-without-tls, metadata-downgrade, reserved-option, overridden-by-pools]
match:
  - {group: kafka.strimzi.io, versions: [v1, v1beta2], kind: KafkaNodePool, resource: kafkanodepools, scale: spec.replicas, nameLabel: strimzi.io/pool-name}
  - {group: kafka.strimzi.io, versions: [v1, v1beta2], kind: Kafka, resource: kafkas}
  - {group: kafka.strimzi.io, versions: [v1, v1beta2], kind: KafkaTopic, resource: kafkatopics}
  - {versions: v1, kind: PersistentVolumeClaim, resource: persistentvolumeclaims}
source: diff
sources:
  resize: "strimzi/strimzi-kafka-operator: PvcReconciler.resizePvc"
  removal: https://github.com/strimzi/strimzi-kafka-operator/issues/9640
  diff: "strimzi/strimzi-kafka-operator: StorageDiff"
  topics: "strimzi/strimzi-kafka-operator: BatchingTopicController"
  storageGuide: "strimzi/strimzi-kafka-operator: documentation, assembly-storage.adoc and con-config-storage-kraft.adoc"
  quorum: "strimzi/strimzi-kafka-operator: KafkaBrokerConfigurationBuilder, and documentation, assembly-kraft-mode.adoc"
lookups:
  clusterClaims: {kind: PersistentVolumeClaim, name: "data-*", labels: {strimzi.io/cluster: "{name}"}}
  poolless: {kind: PersistentVolumeClaim, name: ["data-{name}-kafka-#", "data-#-{name}-kafka-#"]}
  pools: {group: kafka.strimzi.io, kind: KafkaNodePool, resource: kafkanodepools, labels: {strimzi.io/cluster: "{name}"}}
  siblings: {group: kafka.strimzi.io, kind: KafkaNodePool, resource: kafkanodepools, labels: {strimzi.io/cluster: '{$.metadata.labels["strimzi.io/cluster"]}'}}
  kafka: {group: kafka.strimzi.io, kind: Kafka, resource: kafkas, name: '{$.metadata.labels["strimzi.io/cluster"]}'}
  singleClaims: {kind: PersistentVolumeClaim, name: 'data-{$.metadata.labels["strimzi.io/cluster"]}-{name}-#'}
  jbodClaims: {kind: PersistentVolumeClaim, name: 'data-#-{$.metadata.labels["strimzi.io/cluster"]}-{name}-#'}
  pool: {group: kafka.strimzi.io, kind: KafkaNodePool, resource: kafkanodepools, name: '{$.metadata.labels["strimzi.io/pool-name"]}'}
conditions:
  persistent: {path: type, equals: persistent-claim}
  deletesClaim: {path: deleteClaim, equals: true}
  typeChanges: {path: $.spec.storage.type, changed: true}
  neverClaimed: [{lookup: jbodClaims, present: true}, {lookup: claims, present: false}]
  backToClaims: [persistent, {lookup: claims, present: true}]
  noPools: [{path: '$.metadata.annotations["strimzi.io/node-pools"]', noneOf: enabled}, {path: $.status.kafkaNodePools, in: old, present: false}]
  unmanaged: {path: 'metadata.annotations["strimzi.io/managed"]', equals: "false"}
  topicFailed: {path: "status.conditions[type=Ready].status", in: old, equals: "False"}
  topicPending: {path: status.observedGeneration, in: old, present: true, below: {path: metadata.generation}}
  dropsOldRecords: {path: ['spec.config["cleanup.policy"]', 'spec.config["cleanup.policy"][*]'], matches: .*delete.*}
effective:
  - {path: spec.config, when: {path: $.kind, equals: KafkaTopic},
     default: {retention.ms: 604800000, retention.bytes: -1, cleanup.policy: delete}}
  - {path: 'spec.config["retention.ms"]', synonyms: {"-1": 9223372036854775807}}
  - {path: 'spec.config["retention.bytes"]', synonyms: {"-1": 9223372036854775807}}
scopes:
  jbodVolume: {path: "spec.storage.volumes[id]", claims: 'data-{key}-{$.metadata.labels["strimzi.io/cluster"]}-{name}-#'}
  anyVolume: [jbodVolume, {path: spec.storage, claims: 'data-{$.metadata.labels["strimzi.io/cluster"]}-{name}-#'}]
  # Before node pools, the Kafka held the storage of its brokers and of ZooKeeper.
  kafkaJbod: {path: "spec.kafka.storage.volumes[id]", where: noPools, claims: "data-{key}-{name}-kafka-#"}
  kafkaStorage:
    - {path: spec.kafka.storage, where: noPools, claims: "data-{name}-kafka-#", lookups: {jbod: {kind: PersistentVolumeClaim, name: "data-#-{name}-kafka-#"}}}
    - {path: spec.zookeeper.storage, claims: "data-{name}-zookeeper-#", lookups: {jbod: {kind: PersistentVolumeClaim, name: "data-#-{name}-zookeeper-#"}}}
  anyKafkaVolume: [kafkaJbod, kafkaStorage]
  controllerRole: {path: spec.roles, where: {path: "[*]", equals: controller}}

volumes:
  - name: volume
    kinds: KafkaNodePool
    each: anyVolume
    where: persistent
    size: size
    class: class
    shrink: {does: wedges, source: [diff, storageGuide, "https://github.com/strimzi/strimzi-kafka-operator/issues/3387"]}
    reclass: {does: wedges, source: [diff, "strimzi/strimzi-kafka-operator: documentation, proc-managing-storage-node-pools.adoc"]}
    claimSpec: {does: wedges, id: strimzi/volume-selector, path: selector, applied: {lookup: claims, path: spec.selector.matchLabels}}
    cannotExpand: {does: ignores, action: warn, source: resize, harm: "The operator skips these PVCs, and only sets the condition PvcResizingWarning."}
    drift: {does: ignores, source: resize, remedy: "Write the size that the PVCs have, or let their StorageClass expand."}
    delete:
      does: cascades
      when: {path: [spec.storage.deleteClaim, "spec.storage.volumes[*].deleteClaim"], equals: true}
      remedy: Move the partitions away, or set deleteClaim to false first.
      source: "strimzi/strimzi-kafka-operator: PersistentVolumeClaimUtils"
    wedged: The operator ignores this, and every other storage edit of the pool, until it is reverted.
    instead: add a pool or a JBOD volume with a new id, and move the partitions
  - name: kafka-volume
    kinds: Kafka
    each: anyKafkaVolume
    where: persistent
    size: size
    class: class
    since: "0.2"
    shrink: {does: wedges, source: [diff, storageGuide, "https://github.com/strimzi/strimzi-kafka-operator/issues/9832"]}
    reclass: {does: wedges, action: warn}
    claimSpec: {does: wedges, id: strimzi/kafka-volume-selector, path: selector, action: warn,
                applied: {lookup: claims, path: spec.selector.matchLabels}}
    cannotExpand: {does: ignores, action: warn, source: resize, harm: "The operator skips these PVCs, and only warns."}
    drift: {does: ignores, action: warn, source: resize}
    delete:
      does: cascades
      id: strimzi/kafka-delete
      when:
        - {path: [spec.kafka.storage.deleteClaim, "spec.kafka.storage.volumes[*].deleteClaim", spec.zookeeper.storage.deleteClaim], equals: true}
        - {path: spec.zookeeper, present: true}
      remedy: Set deleteClaim to false first.
      source: "strimzi/strimzi-kafka-operator: PersistentVolumeClaimUtils"
    wedged: The operator ignores this, and every other edit of this storage, until it is reverted.
    instead: move to node pools, add a pool, and move the partitions

category: stuck
policies:
  - id: strimzi/volume-type
    rule: frozen
    kinds: KafkaNodePool
    each: jbodVolume
    path: type
    unless: [backToClaims, {allOf: [{path: type, equals: ephemeral}, neverClaimed]}]
    harm: The operator ignores this, and every other storage edit of the pool, until it is reverted.
    remedy: Keep {old}, or add a pool or a JBOD volume with a new id, and move the partitions.
    source: [diff, storageGuide]

  - id: strimzi/storage-type
    rule: frozen
    kinds: KafkaNodePool
    path: spec.storage.type
    unless:
      - allOf: [{path: spec.storage.type, equals: persistent-claim}, {lookup: singleClaims, present: true}]
      - allOf: [{path: spec.storage.type, equals: jbod}, {lookup: jbodClaims, present: true}]
    harm: The operator ignores this, and every other storage edit of the pool, until it is reverted.
    remedy: Keep {old}, or make a new pool and move the partitions.
    source: [diff, storageGuide]

  - id: strimzi/volume-removed
    rule: members
    kinds: KafkaNodePool
    each: jbodVolume
    forbid: remove
    unless: [deletesClaim, typeChanges, {allOf: [persistent, neverClaimed]}]
    category: data-loss
    action: warn
    harm: The operator unmounts the volume without checking for partitions on it.
    remedy: Empty it first with a remove-disks rebalance.
    source: removal

  - id: strimzi/volume-deleted
    rule: members
    kinds: KafkaNodePool
    each: jbodVolume
    forbid: remove
    when: deletesClaim
    unless: [typeChanges, {allOf: [persistent, neverClaimed]}]
    category: data-loss
    action: warn  # This is also the last step of Strimzi's procedure for removing a disk.
    harm: With deleteClaim, the operator deletes the volume's PVCs without checking for partitions on them.
    remedy: Empty it first with a remove-disks rebalance. To keep the PVCs, set deleteClaim to false in an edit of its own.
    source: [removal, "strimzi/strimzi-kafka-operator: documentation, proc-cruise-control-moving-data.adoc"]

  - id: strimzi/repeated-volume
    rule: unique
    kinds: KafkaNodePool
    path: spec.storage.volumes[id]
    harm: The operator ignores this, and every other storage edit of the pool, until it is reverted.
    remedy: Give each volume its own id.

  - id: strimzi/metadata-volumes
    rule: total
    kinds: KafkaNodePool
    path: spec.storage.volumes[id]
    having: {path: kraftMetadata, present: true}
    atMost: 1
    change: "{new} volumes have kraftMetadata"
    harm: The operator ignores this, and every other storage edit of the pool, until it is reverted.
    remedy: Set kraftMetadata on one volume.
    source: [diff, "strimzi/strimzi-kafka-operator: documentation, appendix_crds.adoc, kraftMetadata"]

  - id: strimzi/controller-count
    rule: frozen
    kinds: KafkaNodePool
    path: spec.replicas
    when: {path: "spec.roles[*]", in: old, equals: controller}
    warnWhen: {path: spec.replicas, atLeast: {path: spec.replicas, in: old}}
    harm: The controller quorum is static and cannot follow, so rolling updates can stall.
    remedy: Keep {old}, and scale a pool that has only the broker role.
    source: [quorum, "https://github.com/strimzi/strimzi-kafka-operator/issues/9429"]

  - id: strimzi/controller-role
    rule: members
    kinds: KafkaNodePool
    each: controllerRole
    forbid: [add, remove]
    change: the controller role comes or goes
    harm: The controller quorum is static and cannot follow, so rolling updates can stall.
    remedy: Keep the controllers in the pools that have them.
    source: [quorum, "https://github.com/strimzi/strimzi-kafka-operator/issues/10359"]

  - id: strimzi/below-metadata-version
    rule: allowed-values
    kinds: Kafka
    path: spec.kafka.version
    as: minor-version
    atLeast: {path: status.kafkaMetadataVersion}
    harm: The cluster's metadata is at {.status.kafkaMetadataVersion}, which this version cannot read. Each reconcile fails.
    remedy: Stay on {old}. Pin metadataVersion before the next upgrade, so that a rollback stays possible.
    source: "strimzi/strimzi-kafka-operator: KRaftVersionChangeCreator, and documentation, proc-downgrade-kafka-kraft.adoc"

  - id: strimzi/claim-above-pool
    rule: strimzi-claim
    kinds: PersistentVolumeClaim
    pool: pool
    action: warn
    harm: The operator tries to patch the PVC back down, is refused, and gets stuck.
    remedy: Raise the size in the KafkaNodePool to {new} instead.
    source: https://github.com/strimzi/strimzi-kafka-operator/issues/11007

  - id: strimzi/kafka-storage-type
    rule: frozen
    kinds: Kafka
    each: kafkaStorage
    path: type
    unless:
      - backToClaims
      - allOf: [{path: type, equals: jbod}, {lookup: jbod, present: true}]
      - allOf: [{path: type, equals: ephemeral}, {lookup: claims, present: false},
                {path: "$.status.conditions[*].reason", in: old, oneOf: [KafkaStorage, ZooKeeperStorage]}]
    since: "0.2"
    harm: The operator ignores this, and every other edit of this storage, until it is reverted.
    remedy: Keep {old}, or move to node pools, add a pool, and move the partitions.
    source: [diff, storageGuide, "https://github.com/operate-first/apps/issues/467"]

  - id: strimzi/kafka-volume-removed
    rule: members
    kinds: Kafka
    each: kafkaJbod
    forbid: remove
    when: [{path: '$.metadata.annotations["strimzi.io/node-pools"]', changed: false}, {path: $.spec.kafka.storage.type, changed: false}]
    category: data-loss
    action: warn
    since: "0.2"
    harm: The operator unmounts the volume without checking for partitions on it. With deleteClaim, it deletes the PVCs too.
    remedy: Move its partitions to other volumes first.
    source: removal

  - id: strimzi/over-old-claims
    rule: new-value
    kinds: Kafka
    operations: CREATE
    path: metadata.name
    when: {lookup: clusterClaims, present: true}
    unless:
      - {path: 'metadata.annotations["strimzi.io/pause-reconciliation"]', equals: "true"}
      - {path: spec.zookeeper, present: true}  # ZooKeeper keeps the id on its own PVCs.
      - {lookup: pools, path: status.clusterId, matches: .+}
    category: outage
    action: warn
    since: "0.2"
    change: created over the PVCs of an earlier cluster
    harm: The operator makes a new cluster id, and the nodes crash on disks that hold the old one.
    remedy: Create it with the annotation strimzi.io/pause-reconciliation=true, set status.clusterId to the cluster.id in a volume's meta.properties,
      and remove the annotation. To start empty, choose another name.
    source: ["strimzi/strimzi-kafka-operator: NodePoolUtils.getOrGenerateKRaftClusterId", "https://github.com/strimzi/strimzi-kafka-operator/issues/11516"]

  - id: strimzi/pool-cluster
    rule: frozen
    kinds: KafkaNodePool
    path: metadata.labels["strimzi.io/cluster"]
    when: {path: status.clusterId, in: old, present: true}
    category: outage
    action: warn
    since: "0.2"
    harm: The pool leaves its Kafka with no check for partitions. Its pods and PVCs are named after the cluster, so no data follows it.
    remedy: Keep {old}, and make a new pool for the other cluster.
    source: https://github.com/strimzi/strimzi-kafka-operator/issues/8605

  - id: strimzi/unchecked-scale-down
    rule: no-shrink
    kinds: KafkaNodePool
    path: spec.replicas
    when: {lookup: kafka, path: 'metadata.annotations["strimzi.io/skip-broker-scaledown-check"]', present: true, equals: "true"}
    category: data-loss
    action: warn
    since: "0.2"
    harm: The Kafka has strimzi.io/skip-broker-scaledown-check, so the operator removes brokers that still hold partitions.
    remedy: Move their partitions first, or remove that annotation.
    source: "strimzi/strimzi-kafka-operator: KafkaClusterCreator"

  - id: strimzi/pools-switched-on
    rule: frozen
    kinds: Kafka
    path: metadata.annotations["strimzi.io/node-pools"]
    when: [{path: 'metadata.annotations["strimzi.io/node-pools"]', present: true, equals: enabled}, {lookup: poolless, present: true}]
    unless: {lookup: pools, path: metadata.name, equals: kafka}
    category: data-loss
    action: warn
    since: "0.2"
    harm: Only a pool named kafka takes over the present brokers and their PVCs. Any other starts empty.
    remedy: First create a KafkaNodePool named kafka, with the same replicas and storage.
    source: https://github.com/strimzi/strimzi-kafka-operator/pull/9195

  - id: strimzi/topic-partitions
    rule: no-shrink
    kinds: KafkaTopic
    path: spec.partitions
    unless: [unmanaged, topicFailed]
    warnWhen: [topicPending, {path: "status.conditions[type=Ready]", in: old, present: false}]  # The old count may never have been applied.
    since: "0.2"
    harm: Kafka cannot drop partitions. The topic keeps them, and stays not ready.
    remedy: Keep {old}, or copy the records to a new topic.
    source: [topics, "https://github.com/strimzi/strimzi-kafka-operator/issues/6884"]

  - id: strimzi/topic-replicas
    rule: frozen
    kinds: KafkaTopic
    path: spec.replicas
    when: {path: spec.replicas, present: true}
    unless: [unmanaged, topicFailed, {path: spec.replicas, in: old, present: false}, {lookup: kafka, path: spec.cruiseControl, present: true}]
    category: ignored
    action: warn
    since: "0.2"
    harm: Without Cruise Control, the operator does not change the replicas, and the topic stays not ready.
    remedy: Reassign the partitions by hand, or add cruiseControl to the Kafka first.
    source: [topics, "https://github.com/strimzi/strimzi-kafka-operator/issues/2416"]

  - id: strimzi/topic-name
    rule: frozen
    kinds: KafkaTopic
    path: spec.topicName
    when: {path: status.topicName, in: old, present: true}
    unless:
      - unmanaged
      - {path: spec.topicName, equals: {path: status.topicName, in: old}}
      - allOf: [{path: spec.topicName, present: false}, {path: metadata.name, equals: {path: status.topicName, in: old}}]
    action: warn
    since: "0.2"
    harm: Kafka cannot rename a topic. The operator applies nothing more to this one until the name is back.
    remedy: Keep {.status.topicName}, and make a new KafkaTopic for the other name.
    source: topics

  - id: strimzi/topic-retention
    rule: no-shrink
    kinds: KafkaTopic
    path: ['spec.config["retention.ms"]', 'spec.config["retention.bytes"]']
    when: dropsOldRecords
    unless: unmanaged
    change: lowered to {new}
    category: data-loss
    action: warn
    since: "0.2"
    harm: Kafka deletes the records beyond the new limit.
    remedy: Keep it, or let the consumers catch up first.
    source: topics

  - id: strimzi/topic-uncompacted
    rule: frozen
    kinds: KafkaTopic
    path: spec.config["cleanup.policy"]
    when: dropsOldRecords
    unless:
      - unmanaged
      - {path: ['spec.config["cleanup.policy"]', 'spec.config["cleanup.policy"][*]'], in: old, matches: .*delete.*}
      - {path: ['spec.config["retention.ms"]', 'spec.config["retention.bytes"]'], all: true, equals: 9223372036854775807}
    category: data-loss
    action: warn
    since: "0.2"
    harm: Retention then applies to this compacted topic, and Kafka deletes even the last record of an old key.
    remedy: Keep compact.
    source: topics

  - id: strimzi/topic-deleted
    rule: delete-guard
    kinds: KafkaTopic
    evenIfOrphaning: true
    unless: unmanaged
    irreversible: true
    since: "0.2"
    harm: The operator deletes the topic in Kafka, with all its records.
    remedy: To keep it, first run `kubectl annotate --overwrite kafkatopic {name} strimzi.io/managed=false`, and wait until its status shows that.
    source: [topics, "strimzi/strimzi-kafka-operator: documentation, con-deleting-managed-topics.adoc"]

  - id: strimzi/controller-pool-added
    rule: new-value
    kinds: KafkaNodePool
    operations: CREATE
    path: spec.roles
    when:
      - {path: "spec.roles[*]", equals: controller}
      - {lookup: kafka, path: status.kafkaMetadataVersion, present: true}
      - {lookup: siblings, path: "status.roles[*]", equals: controller}
    action: warn
    since: "0.2"
    change: a further pool of controllers
    harm: The controller quorum is static and cannot follow, so rolling updates can stall.
    remedy: Give the new pool only the broker role.
    source: https://github.com/strimzi/strimzi-kafka-operator/issues/9429

  - id: strimzi/controller-pool-deleted
    rule: delete-guard
    kinds: KafkaNodePool
    when: [{path: "spec.roles[*]", equals: controller}, {lookup: kafka, path: status.kafkaMetadataVersion, present: true}]
    category: outage
    action: warn
    since: "0.2"
    harm: Its Kafka remains, and loses these controllers. The quorum is static, so another pool cannot take their place.
    remedy: Keep the pool. To remove the whole cluster, delete the Kafka first.
    source: https://github.com/strimzi/strimzi-kafka-operator/issues/9429

  - id: strimzi/broker-pool-deleted
    rule: delete-guard
    kinds: KafkaNodePool
    when: [{path: spec.replicas, atLeast: 1}, {lookup: kafka, path: status.clusterId, present: true}]
    unless: {path: "spec.roles[*]", equals: controller}
    category: outage
    action: warn
    since: "0.2"
    harm: Its brokers stop at once, and nothing checks that their partitions were moved. A pool of another name starts empty.
    remedy: Scale it to 0 first. The operator does that only once the brokers are empty.
    source: "strimzi/strimzi-kafka-operator: KafkaClusterCreator"

  - id: strimzi/replication-above-brokers
    rule: allowed-values
    kinds: Kafka
    path: ['spec.kafka.config["default.replication.factor"]', 'spec.kafka.config["offsets.topic.replication.factor"]',
           'spec.kafka.config["transaction.state.log.replication.factor"]', 'spec.kafka.config["transaction.state.log.min.isr"]']
    atMost: {path: spec.kafka.replicas}
    when: [noPools, {path: spec.zookeeper, present: true}]
    action: warn
    since: "0.2"
    harm: This is more than there are brokers, so each reconcile fails.
    remedy: Run at least {new} brokers, or lower it.
    source: ["strimzi/strimzi-kafka-operator: KafkaCluster.validateIntConfigProperty", "https://github.com/strimzi/strimzi-kafka-operator/issues/5400"]

  - id: strimzi/below-protocol-version
    rule: no-shrink
    kinds: Kafka
    path: spec.kafka.version
    as: minor-version
    when:
      - {path: spec.zookeeper, present: true}
      - {path: spec.kafka.version, as: minor-version, below: {path: 'spec.kafka.config["inter.broker.protocol.version"]', in: old}}
    action: warn
    since: "0.2"
    harm: The brokers use a later inter.broker.protocol.version, so the operator refuses this, and each reconcile fails.
    remedy: Stay on {old}, unless the upgrade to it never began.
    source: "strimzi/strimzi-kafka-operator 0.45.2: ZooKeeperVersionChangeCreator"
