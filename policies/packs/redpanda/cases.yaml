apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.clusterSpec.storage.persistentVolume.size
  persistentVolumeEnabled: spec.clusterSpec.storage.persistentVolume.enabled
  topic: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}}}
  cleanup: 'spec.additionalConfig["cleanup.policy"]'
  tiered:
    spec.clusterSpec.storage.tiered:
      mountType: persistentVolume
      config: {cloud_storage_enabled: true, cloud_storage_cache_size: 5Gi}
object:
  apiVersion: cluster.redpanda.com/v1alpha2
  kind: Redpanda
  metadata: {name: bus}
  spec: {clusterSpec: {image: {tag: v24.2.7}}}
cases:
  redpanda/storage-growth:
    - {name: raised, edit: {$size: 50Gi}, expect: deny, mentions: 20Gi -> 50Gi}
    - {name: after the PVCs, claims: {datadir-bus-0: 50Gi}, edit: {$size: 50Gi}, expect: allow}
    - {name: without PVCs, given: {$persistentVolumeEnabled: false}, edit: {$size: 50Gi}, expect: allow}
    - name: after the PVCs, beside a StatefulSet that the operator has made again
      claims: {datadir-bus-0: 50Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bus}
        spec: {volumeClaimTemplates: [{metadata: {name: datadir}, spec: {resources: {requests: {storage: 20Gi}}}}]}
      edit: {$size: 50Gi}
      expect: allow
  redpanda/storage-shrink:
    - {name: lowered, edit: {$size: 10Gi}, expect: deny}
    - name: a refused growth reverted
      given: {spec.clusterSpec.fullnameOverride: rp}
      claims: {datadir-rp-0: 10Gi}
      edit: {$size: 10Gi}
      expect: allow
  redpanda/storage-class:
    - {name: another StorageClass, edit: {spec.clusterSpec.storage.persistentVolume.storageClass: fast}, expect: warn}
    - {name: the default written out, edit: {spec.clusterSpec.storage.persistentVolume.storageClass: ""}, expect: allow}
  redpanda/storage-added:
    - name: switched on
      given: {$persistentVolumeEnabled: false}
      edit: {spec.clusterSpec.storage: null}
      expect: warn
    - name: put back
      given: {$persistentVolumeEnabled: false}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bus}
        spec: {volumeClaimTemplates: [{metadata: {name: datadir}}]}
      edit: {spec.clusterSpec.storage: null}
      expect: allow
  redpanda/storage-removed:
    - {name: switched off, edit: {$persistentVolumeEnabled: false}, expect: warn}
    - name: from a StatefulSet that has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bus}
        spec: {volumeClaimTemplates: [{metadata: {name: datadir}}]}
      edit: {$persistentVolumeEnabled: false}
      expect: warn
    - name: a refused addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: bus}}
      edit: {$persistentVolumeEnabled: false}
      expect: allow
  redpanda/storage-drift:
    - {name: a refused growth, scan: {}, claims: {datadir-bus-0: 10Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {datadir-bus-0: 20Gi}, expect: allow}
  redpanda/delete:
    - name: with its PVCs
      given: {spec.clusterSpec.statefulset.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: by default, delete: {}, expect: allow}
  redpanda/claim-metadata:
    - {name: a common label, edit: {spec.clusterSpec.commonLabels: {team: shop}}, expect: warn}
    - name: on the PVCs
      edit: {spec.clusterSpec.storage.persistentVolume: {labels: {a: b}, annotations: {a: b}}}
      expect: warn
      mentions: [Volume.labels, Volume.annotations]
    - {name: another name, edit: {spec.clusterSpec.nameOverride: rp}, expect: warn}
    - name: the defaults written out
      edit: {spec.clusterSpec.commonLabels: {}, spec.clusterSpec.nameOverride: redpanda}
      expect: allow
  redpanda/full-name:
    - {name: another name, edit: {spec.clusterSpec.fullnameOverride: rp}, expect: warn, dataLoss: true}
    - {name: empty, edit: {spec.clusterSpec.fullnameOverride: ""}, expect: allow}
    - name: respelled
      given: {spec.clusterSpec.fullNameOverride: rp}
      edit: {spec.clusterSpec.fullNameOverride: null, spec.clusterSpec.fullnameOverride: rp}
      expect: allow
  redpanda/host-path:
    - name: another folder
      given: {spec.clusterSpec.storage: {hostPath: /a, persistentVolume: {enabled: false}}}
      edit: {spec.clusterSpec.storage.hostPath: /b}
      expect: warn
      dataLoss: true
    - name: the default written out
      given: {$persistentVolumeEnabled: false}
      edit: {spec.clusterSpec.storage.hostPath: ""}
      expect: allow
    - {name: not in use, edit: {spec.clusterSpec.storage.hostPath: /b}, expect: allow}
  redpanda/too-few-brokers:
    - {name: to one, edit: {spec.clusterSpec.statefulset.replicas: 1}, expect: warn}
    - name: to three
      given: {spec.clusterSpec.statefulset.replicas: 5}
      edit: {spec.clusterSpec.statefulset.replicas: 3}
      expect: allow
  redpanda/fewer-cores:
    - name: left out
      given: {spec.clusterSpec.resources.cpu.cores: 4}
      edit: {spec.clusterSpec.resources: null}
      expect: warn
    - name: on a newer release
      given: {spec.clusterSpec.resources.cpu.cores: 4, spec.clusterSpec.image.tag: v25.1.1}
      edit: {spec.clusterSpec.resources.cpu.cores: 2}
      expect: allow
  redpanda/rpc-tls:
    - {name: switched off, edit: {spec.clusterSpec.tls.enabled: false}, expect: warn}
    - name: for clients alone
      edit: {spec.clusterSpec.tls.enabled: false, spec.clusterSpec.listeners.rpc.tls.enabled: true}
      expect: allow
    - name: a single broker
      given: {spec.clusterSpec.statefulset.replicas: 1}
      edit: {spec.clusterSpec.tls.enabled: false}
      expect: allow
  redpanda/downgrade:
    - {name: a release down, edit: {spec.clusterSpec.image.tag: v24.1.9}, expect: warn}
    - {name: a patch down, edit: {spec.clusterSpec.image.tag: v24.2.6}, expect: allow}
  redpanda/release-skipped:
    - {name: 24.3 skipped, edit: {spec.clusterSpec.image.tag: v25.1.1}, expect: warn}
    - name: a later release skipped
      given: {spec.clusterSpec.image.tag: v27.1.1}
      edit: {spec.clusterSpec.image.tag: v27.3.1}
      expect: warn
    - {name: the next, edit: {spec.clusterSpec.image.tag: v24.3.1}, expect: allow}
  redpanda/topic-delete:
    - name: deleted
      given: $topic
      delete: {}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: $topic
      delete: {}
      expect: warn
      dataLoss: true
    - name: orphaning
      given: $topic
      delete: {propagationPolicy: Orphan}
      expect: deny
    - {name: a cluster, delete: {}, expect: allow}
  redpanda/schema-delete:
    - name: orphaning
      given: {kind: Schema, spec: {cluster: {clusterRef: {name: bus}}, text: "{}"}}
      delete: {propagationPolicy: Orphan}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: {kind: Schema, spec: {cluster: {clusterRef: {name: bus}}, text: "{}"}}
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - {name: a cluster, delete: {}, expect: allow}
  redpanda/topic-partitions:
    - name: lowered
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, partitions: 6}}
      edit: {spec.partitions: 3}
      expect: deny
    - name: left out
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, partitions: 6}}
      edit: {spec.partitions: null}
      expect: deny
    - name: raised
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, partitions: 6}}
      edit: {spec.partitions: 12}
      expect: allow
    - name: a failed rise reverted
      given:
        kind: Topic
        spec: {cluster: {clusterRef: {name: bus}}, partitions: 6000}
        status.conditions:
          - {type: Ready, status: "False", reason: Failed, message: "", lastTransitionTime: "2030-01-01T00:00:00Z"}
      edit: {spec.partitions: 6}
      expect: warn
  redpanda/topic-name:
    - name: another name
      given: $topic
      edit: {spec.overwriteTopicName: other}
      expect: warn
      dataLoss: true
    - name: the default written out
      given: $topic
      edit: {spec.overwriteTopicName: bus}
      expect: allow
  redpanda/topic-retention:
    - name: shortened
      given: $topic
      edit: {spec.additionalConfig: {retention.ms: "1000"}}
      expect: warn
      dataLoss: true
    - name: no longer for ever
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, additionalConfig: {retention.ms: "-1"}}}
      edit: {spec.additionalConfig: null}
      expect: warn
    - name: lengthened
      given: $topic
      edit: {spec.additionalConfig: {retention.ms: "1604800000"}}
      expect: allow
    - name: for ever
      given: $topic
      edit: {spec.additionalConfig: {retention.ms: "-1"}}
      expect: allow
    - name: a compacted topic
      given: $topic
      edit: {spec.additionalConfig: {retention.ms: "1000", retention.bytes: "1000", cleanup.policy: compact}}
      expect: allow
    - name: compact left out with the same edit
      given: [$topic, {$cleanup: compact}]
      edit: {spec.additionalConfig: {retention.ms: "1000"}}
      expect: allow
    - name: set
      given: $topic
      edit: {spec.additionalConfig: {retention.bytes: "1000"}}
      expect: warn
      dataLoss: true
    - name: lowered
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, additionalConfig: {retention.bytes: "2000"}}}
      edit: {spec.additionalConfig: {retention.bytes: "1000"}}
      expect: warn
    - name: raised
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, additionalConfig: {retention.bytes: "2000"}}}
      edit: {spec.additionalConfig: {retention.bytes: "3000"}}
      expect: allow
    - name: lifted
      given: {kind: Topic, spec: {cluster: {clusterRef: {name: bus}}, additionalConfig: {retention.bytes: "2000"}}}
      edit: {spec.additionalConfig: null}
      expect: allow
  redpanda/topic-cleanup:
    - {name: to delete, given: [$topic, {$cleanup: compact}], edit: {$cleanup: delete}, expect: warn, dataLoss: true}
    - name: with no limit on retention
      given: [$topic, {spec.additionalConfig: {cleanup.policy: compact, retention.ms: "-1"}}]
      edit: {$cleanup: delete}
      expect: allow
    - name: with a limit on the size alone
      given: [$topic, {spec.additionalConfig: {cleanup.policy: compact, retention.ms: "-1", retention.bytes: "1000"}}]
      edit: {$cleanup: delete}
      expect: warn
    - name: left out, which the operator does not apply
      given: [$topic, {$cleanup: compact}]
      edit: {spec.additionalConfig: null}
      expect: allow
    - name: compaction dropped
      given:
        kind: Topic
        spec: {cluster: {clusterRef: {name: bus}}, additionalConfig: {cleanup.policy: "compact,delete"}}
      edit: {$cleanup: delete}
      expect: allow
  redpanda/cache-volume:
    - {name: switched on, edit: $tiered, expect: warn}
    - name: switched off
      given: $tiered
      edit: {spec.clusterSpec.storage.tiered.config.cloud_storage_enabled: false}
      expect: warn
    - name: on the data disk
      edit: {spec.clusterSpec.storage.tiered: {mountType: none, config: {cloud_storage_enabled: true}}}
      expect: allow
  redpanda/cache-template:
    - name: larger
      given: $tiered
      edit: {spec.clusterSpec.storage.tiered.config.cloud_storage_cache_size: 50Gi}
      expect: warn
    - name: another StorageClass
      given: $tiered
      edit: {spec.clusterSpec.storage.tiered.persistentVolume.storageClass: fast}
      expect: warn
    - name: respelled
      given: $tiered
      edit: {spec.clusterSpec.storage.tiered.config.cloud_storage_cache_size: 5120Mi}
      expect: allow
