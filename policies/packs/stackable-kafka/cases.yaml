apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: flow-broker-main
      labels:
        app.kubernetes.io/instance: flow
        app.kubernetes.io/component: broker
        app.kubernetes.io/role-group: main
    spec: {volumeClaimTemplates: [{metadata: {name: log-dirs}, spec: {resources: {requests: {storage: 20Gi}}}}]}
  size: spec.brokers.config.resources.storage.logDirs.capacity
  more: {$size: 30Gi}
  paused: spec.clusterOperation.reconciliationPaused
  class: spec.brokers.config.resources.storage.logDirs.storageClass
  selectors: spec.brokers.config.resources.storage.logDirs.selectors
  selected: {$selectors: {matchLabels: {disk: a}}}
  renamed: {spec.brokers.roleGroups: {other: {replicas: 3}}}
  foreign:
    $set:
      metadata.name: flow-else-other
      'metadata.labels["app.kubernetes.io/component"]': null
      'metadata.labels["app.kubernetes.io/role-group"]': other
  replicas: spec.brokers.roleGroups.main.replicas
  nodePort:
    apiVersion: listeners.stackable.tech/v1alpha1
    kind: ListenerClass
    metadata: {name: edge}
    spec: {serviceType: NodePort}
  edge: {spec.brokers.roleGroups.main.config.bootstrapListenerClass: edge}
  voters: spec.controllers.roleGroups.main.replicas
  controllers: {$voters: 3}
  ids: {spec.clusterConfig.brokerIdPodConfigMapName: ids}
  four: {spec.image.productVersion: 4.1.0}
  znode: spec.clusterConfig.zookeeperConfigMapName
  kraft: {spec.clusterConfig.metadataManager: kraft, $znode: null}
  zookeeper: {spec.clusterConfig.metadataManager: zookeeper}
  oldClaims: {log-dirs-flow-broker-main-0: 20Gi}
object:
  apiVersion: kafka.stackable.tech/v1alpha1
  kind: KafkaCluster
  metadata: {name: flow, namespace: data}
  spec:
    image: {productVersion: 3.9.1}
    clusterConfig: {zookeeperConfigMapName: flow-znode}
    brokers: {config: {resources: {storage: {logDirs: {capacity: 20Gi}}}}, roleGroups: {main: {replicas: 3}}}
cases:
  stackable-kafka/capacity-growth:
    - {name: on the role, cluster: $set, edit: $more, expect: deny, mentions: wait KafkaCluster/flow}
    - name: moved to the group
      edit: {$size: null, spec.brokers.roleGroups.main.config.resources.storage.logDirs.capacity: 20Gi}
      expect: allow
    - {name: paused with the StatefulSet gone, edit: [$more, {$paused: true}], expect: allow}
    - {name: resumed with the StatefulSet gone, given: {$paused: true}, edit: [$more, {$paused: false}], expect: allow}
    - {name: paused with the StatefulSet there, given: {$paused: true}, cluster: $set, edit: $more, expect: deny}
    - {name: not paused, edit: $more, expect: deny}
    - name: of the controllers
      given: {spec.controllers.roleGroups.main: {}}
      claims: {log-dirs-flow-controller-main-0: 2Gi}
      edit: {spec.controllers.config.resources.storage.logDirs.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-controller-main, pvc log-dirs-flow-controller-main-0]
  stackable-kafka/capacity-shrink:
    - {name: left out, edit: {$size: null}, expect: deny, mentions: 20Gi -> 2Gi}
    - {name: a refused growth reverted, given: $more, cluster: $set, edit: {$size: 20Gi}, expect: allow}
    - name: back to the template of larger PVCs
      given: $more
      cluster: $set
      claims: {log-dirs-flow-broker-main-0: 30Gi}
      edit: {$size: 20Gi}
      expect: allow
    - name: of the controllers
      given: {spec.controllers: {config: {resources: {storage: {logDirs: {capacity: 5Gi}}}}, roleGroups: {main: {}}}}
      edit: {spec.controllers.config: null}
      expect: deny
      mentions: 5Gi -> 2Gi
  stackable-kafka/capacity-class:
    - {name: set, cluster: $set, edit: {$class: fast}, expect: warn}
    - {name: reverted, given: {$class: fast}, cluster: $set, edit: {$class: null}, expect: allow}
    - name: on the group
      edit: {spec.brokers.roleGroups.main.config.resources.storage.logDirs.storageClass: fast}
      expect: warn
  stackable-kafka/capacity-drift:
    - {name: larger than the PVCs, scan: {}, claims: {log-dirs-flow-broker-main-0: 10Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {log-dirs-flow-broker-main-0: 20Gi}, expect: allow}
  stackable-kafka/storage-selector:
    - {name: set, edit: $selected, expect: warn}
    - {name: reverted, given: $selected, cluster: $set, edit: {$selectors: null}, expect: allow}
    - {name: paused with the StatefulSet gone, edit: [$selected, {$paused: true}], expect: allow}
    - name: resumed with the StatefulSet gone
      given: {$paused: true}
      edit: [$selected, {$paused: false}]
      expect: allow
    - name: replaced whole by the group's
      given: {spec.brokers.roleGroups.main.config.resources.storage.logDirs.selectors.matchLabels.zone: b}
      edit: $selected
      expect: allow
    - name: replaced whole by that of a group of controllers
      given: {spec.controllers.roleGroups.main.config.resources.storage.logDirs.selectors.matchLabels.zone: b}
      edit: {spec.controllers.config.resources.storage.logDirs.selectors.matchLabels.disk: a}
      expect: allow
    - name: back to the selector of the volumeClaimTemplate
      cluster: {$set: {"spec.volumeClaimTemplates[0].spec.selector": {matchLabels: {disk: a}}}}
      edit: $selected
      expect: allow
  stackable-kafka/group-removed:
    - {name: renamed, edit: $renamed, expect: warn, dataLoss: true}
    - {name: beside another role, cluster: $foreign, edit: $renamed, expect: warn}
    - name: the controllers
      given: {spec.controllers.roleGroups.main: {}}
      cluster: $foreign
      edit: {spec.controllers: null}
      expect: warn
    - {name: at zero, given: {$replicas: 0}, edit: $renamed, expect: allow}
    - name: one that never ran
      given: $renamed
      cluster: $set
      edit: {spec.brokers.roleGroups: {main: {replicas: 3}}}
      expect: allow
  stackable-kafka/pinned-listener:
    - {name: a class that pins, cluster: $nodePort, create: $edge, expect: warn}
    - {name: chosen later, cluster: $nodePort, edit: $edge, expect: warn}
    - {name: one that does not, cluster: {$nodePort: {spec.pinnedNodePorts: false}}, create: $edge, expect: allow}
    - {name: a load balancer, cluster: {$nodePort: {spec: {serviceType: LoadBalancer}}}, create: $edge, expect: allow}
  stackable-kafka/scale-down:
    - {name: left out, edit: {$replicas: null}, expect: warn, dataLoss: true}
    - {name: more, edit: {$replicas: 4}, expect: allow}
  stackable-kafka/controller-count:
    - {name: more, given: $controllers, edit: {$voters: 5}, expect: warn}
    - {name: the first, edit: $controllers, expect: allow}
  stackable-kafka/metadata-manager:
    - {name: implied by Kafka 4, given: $ids, edit: $four, expect: warn}
    - {name: without the ids, given: $controllers, edit: $kraft, expect: warn}
    - {name: the last step of a migration, given: [$controllers, $ids], edit: $kraft, expect: allow}
    - {name: the default written out, edit: $zookeeper, expect: allow}
    - {name: that of Kafka 4 written out, given: $four, edit: $kraft, expect: allow}
    - name: a first clusterConfig on Kafka 4
      given: [$four, {spec.clusterConfig: null}]
      edit: {spec.clusterConfig.tls.serverSecretClass: tls}
      expect: allow
  stackable-kafka/zookeeper-on-4:
    - {name: upgraded, given: $zookeeper, edit: $four, expect: warn}
    - {name: on KRaft, given: $kraft, edit: $four, expect: allow}
  stackable-kafka/version-step:
    - {name: down, given: [$kraft, $four], edit: {spec.image.productVersion: 3.9.1}, expect: warn}
    - {name: a patch, edit: {spec.image.productVersion: 3.9.2}, expect: allow}
  stackable-kafka/broker-ids:
    - {name: removed, given: $ids, edit: {spec.clusterConfig.brokerIdPodConfigMapName: null}, expect: warn}
    - {name: added, edit: $ids, expect: allow}
  stackable-kafka/znode:
    - {name: another, edit: {$znode: other}, expect: warn}
    - {name: on KRaft, given: $four, edit: {$znode: null}, expect: allow}
  stackable-kafka/over-old-claims:
    - {name: on ZooKeeper, claims: $oldClaims, create: {}, expect: warn}
    - {name: on KRaft, claims: $oldClaims, create: $kraft, expect: allow}
    - {name: with none, create: {}, expect: allow}
    - {name: a scan, claims: $oldClaims, scan: {}, expect: allow}
