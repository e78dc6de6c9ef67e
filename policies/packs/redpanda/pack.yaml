apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: redpanda
  title: Redpanda
  since: "0.2"
  description: >-
    Read from redpanda-data/redpanda-operator at 0ab8019, after 26.2.1. NodePool, StretchCluster and the older Cluster are not judged.
    A topic's retention that is left out counts as Redpanda's default, though the cluster may have another.
removed: [topic-replicas, topic-retention-size]
match:
  - {group: cluster.redpanda.com, kind: Redpanda, resource: redpandas, nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: redpanda}}
  - {group: cluster.redpanda.com, kind: Topic, resource: topics}
  - {group: cluster.redpanda.com, kind: Schema, resource: schemas}
source: chart
sources:
  chart: "redpanda-data/redpanda-operator: charts/redpanda/statefulset.go"
  resize: "redpanda-data/docs: k-resize-persistentvolumes.adoc"
  topicGuide: "redpanda-data/docs: k-manage-topics.adoc"
  topic: "redpanda-data/redpanda-operator: topic_controller.go"
  upgrade: https://github.com/redpanda-data/docs/pull/110

effective:
  - path: spec
    when: {path: kind, equals: Redpanda}
    default:
      clusterSpec: {nameOverride: redpanda, statefulset: {replicas: 3}, resources: {cpu: {cores: 1}}, tls: {enabled: true},
                    listeners: {rpc: {tls: {}}}, storage: {persistentVolume: {enabled: true, size: 20Gi}}}
  - {path: spec.clusterSpec.fullnameOverride, synonyms: {"": null}, from: fullNameOverride, default: "{name}"}
  - {path: spec.clusterSpec.listeners.rpc.tls.enabled, from: $.spec.clusterSpec.tls.enabled}
  - {path: spec.clusterSpec.storage.persistentVolume.storageClass, synonyms: {"": null}}
  - {path: spec.additionalConfig, when: {path: $.kind, equals: Topic}, default: {retention.ms: "604800000", retention.bytes: "-1"}}
  - {path: 'spec.additionalConfig["retention.ms"]', synonyms: {"-1": "9223372036854775807"}}
  - {path: 'spec.additionalConfig["retention.bytes"]', synonyms: {"-1": "9223372036854775807"}}
  - {path: spec.overwriteTopicName, when: {path: $.kind, equals: Topic}, default: "{name}"}
conditions:
  dropsOldRecords:  # The operator never resets cleanup.policy, so one that the edit leaves out stays in effect.
    anyOf:
      - {path: 'spec.additionalConfig["cleanup.policy"]', matches: .*delete.*}
      - allOf: [{path: 'spec.additionalConfig["cleanup.policy"]', present: false},
                {path: 'spec.additionalConfig["cleanup.policy"]', in: old, noneOf: compact}]
scopes:
  data:
    path: spec.clusterSpec.storage.persistentVolume
    where: {path: enabled, equals: true}
    claims: "datadir-{$.spec.clusterSpec.fullnameOverride}-#"
    statefulSet: "{$.spec.clusterSpec.fullnameOverride}"
  cache:
    path: spec.clusterSpec.storage.tiered
    where: [{path: mountType, equals: persistentVolume}, {path: config.cloud_storage_enabled, oneOf: [true, "true"]}]

volumes:
  - name: storage
    each: data
    size: size
    class: storageClass
    grow:
      does: wedges
      remedy: >-
        If the StorageClass can expand, run `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Then make the edit again, and run `kubectl delete statefulset {statefulSet} --cascade=orphan`.
    shrink: wedges
    reclass: {does: wedges, action: warn}
    add: {does: wedges, action: warn, unless: {lookup: template, present: true}}
    remove: {does: wedges, action: warn, unless: {allOf: [{lookup: set, present: true}, {lookup: template, present: false}]}}
    delete: {does: cascades, when: {path: spec.clusterSpec.statefulset.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Delete},
             remedy: "To keep the data, first set whenDeleted to Retain.", source: chart}
    wedged: Kubernetes refuses the StatefulSet, and no later change reaches the brokers.
    instead: copy the records to a new cluster
    source: [chart, resize, "https://github.com/redpanda-data/documentation/issues/1142"]

category: stuck
policies:
  - id: redpanda/claim-metadata
    rule: frozen
    each: storage
    path: [labels, annotations, $.spec.clusterSpec.commonLabels, $.spec.clusterSpec.nameOverride]
    action: warn
    harm: This is part of the volumeClaimTemplate. Kubernetes refuses the StatefulSet, and no later change reaches the brokers.
    remedy: Keep what the StatefulSet has. Put labels for pods under statefulset.podTemplate.

  - id: redpanda/full-name
    rule: frozen
    path: spec.clusterSpec.fullnameOverride
    category: data-loss
    action: warn
    harm: The StatefulSet and each PVC are named after this. Empty brokers start, and the operator removes the old ones.
    remedy: Keep {old}.

  - id: redpanda/host-path
    rule: frozen
    path: spec.clusterSpec.storage.hostPath
    as: zero-is-absent
    when: {path: spec.clusterSpec.storage.persistentVolume.enabled, equals: false}
    category: data-loss
    action: warn
    harm: Each broker restarts on another folder, without its partitions.
    remedy: Keep {old}.

  - id: redpanda/too-few-brokers
    rule: no-shrink
    path: spec.clusterSpec.statefulset.replicas
    when: {path: spec.clusterSpec.statefulset.replicas, oneOf: [1, 2]}  # 0 hands over to node pools.
    action: warn
    harm: A broker cannot leave while a topic has more replicas than brokers remain, so the decommission never ends.
    remedy: Keep three brokers, unless node pools supply more or each topic has one replica.
    source: "redpanda-data/redpanda-operator: redpanda_controller.go, reconcileDecommission"

  - id: redpanda/fewer-cores
    rule: no-shrink
    path: spec.clusterSpec.resources.cpu.cores
    when: {path: spec.clusterSpec.image.tag, as: version, below: 24.3.0}
    category: outage
    action: warn
    harm: Before 24.3, a broker does not start with fewer cores than it has had.
    remedy: Keep {old}, or upgrade first.
    source: ["https://github.com/redpanda-data/redpanda/issues/3639", "https://github.com/redpanda-data/docs/pull/850"]

  - id: redpanda/rpc-tls
    rule: frozen
    path: spec.clusterSpec.listeners.rpc.tls.enabled
    when: {path: spec.clusterSpec.statefulset.replicas, in: old, atLeast: 2}
    category: outage
    action: warn
    harm: The brokers restart one by one, and one with TLS cannot reach those without, so the restart stops there.
    remedy: Keep listeners.rpc.tls.enabled at {old}, or plan for an outage.

  - id: redpanda/downgrade
    rule: no-shrink
    path: spec.clusterSpec.image.tag
    as: minor-version
    category: outage
    action: warn
    harm: Once all brokers have run a feature release, an older one does not start on their files.
    remedy: Keep {old}, unless the upgrade to it has not finished.
    source: upgrade

  - id: redpanda/release-skipped
    rule: version-step
    path: spec.clusterSpec.image.tag
    # Redpanda makes three feature releases a year. Those after 26.2 are assumed to follow that pattern.
    series: ["22.3", "23.1", "23.2", "23.3", "24.1", "24.2", "24.3", "25.1", "25.2", "25.3", "26.1", "26.2", "26.3",
             "27.1", "27.2", "27.3", "28.1", "28.2", "28.3", "29.1", "29.2", "29.3"]
    category: outage
    action: warn
    harm: The operator rolls it out unchecked, and Redpanda upgrades by one feature release at a time.
    remedy: Run each feature release on the way from {old}.
    source: upgrade

  - id: redpanda/topic-delete
    rule: delete-guard
    kinds: Topic
    evenIfOrphaning: true
    irreversible: true
    harm: The operator's finalizer deletes the topic with all its records.
    remedy: To keep the topic, first set overwriteTopicName to an unused name, and then override this.
    source: [topic, topicGuide]

  - id: redpanda/schema-delete
    rule: delete-guard
    kinds: Schema
    evenIfOrphaning: true
    irreversible: true
    harm: The operator's finalizer deletes every version of the subject for good, and records written with them can no longer be decoded.
    remedy: Keep the resource while such records exist.
    source: ["redpanda-data/redpanda-operator: operator/pkg/client/schemas/syncer.go", "redpanda-data/docs: k-schema-controller.adoc"]

  - id: redpanda/topic-partitions
    rule: no-shrink
    path: spec.partitions
    default: 0
    warnWhen: {path: "status.conditions[type=Ready].status", equals: "False"}  # The last rise may have failed.
    harm: Partitions cannot be removed. Each reconcile ends in an error, also with the count left out, and no setting is applied.
    remedy: Keep {old}, or copy the records to a new topic.
    source: [topic, topicGuide, "https://github.com/redpanda-data/redpanda-operator/issues/1126"]

  - id: redpanda/topic-name
    rule: frozen
    path: spec.overwriteTopicName
    category: data-loss
    action: warn
    harm: The operator makes an empty topic of the new name, and leaves the old one unmanaged.
    remedy: Keep {old}, or copy the records to a new topic.
    source: topic

  - id: redpanda/topic-retention
    rule: no-shrink
    path: ['spec.additionalConfig["retention.ms"]', 'spec.additionalConfig["retention.bytes"]']
    when: dropsOldRecords
    change: lowered to {new}
    category: data-loss
    action: warn
    harm: Redpanda deletes the records beyond the new limit.
    remedy: Keep the limit as it is, unless they can go.
    source: topic

  - id: redpanda/topic-cleanup
    rule: frozen
    path: spec.additionalConfig["cleanup.policy"]
    when: [{path: 'spec.additionalConfig["cleanup.policy"]', in: old, equals: compact}, dropsOldRecords]
    unless: {path: ['spec.additionalConfig["retention.ms"]', 'spec.additionalConfig["retention.bytes"]'], all: true, equals: "9223372036854775807"}
    category: data-loss
    action: warn
    harm: The topic kept the last record of each key. Now Redpanda deletes those that are past its retention.
    remedy: Keep compact, unless they can go.
    source: topic

  - id: redpanda/cache-volume
    rule: members
    each: cache
    forbid: [add, remove]
    change: the volumeClaimTemplate for tiered storage comes or goes
    action: warn
    harm: Kubernetes refuses the StatefulSet, and no later change reaches the brokers.
    remedy: Keep what the StatefulSet has. With the mountType none, the cache needs no PVC of its own.

  - id: redpanda/cache-template
    rule: frozen
    each: cache
    path: [config.cloud_storage_cache_size, persistentVolume.storageClass]
    as: quantity
    action: warn
    harm: This is part of the cache's volumeClaimTemplate. Kubernetes refuses the StatefulSet, and no later change reaches the brokers.
    remedy: Keep what the StatefulSet has.
