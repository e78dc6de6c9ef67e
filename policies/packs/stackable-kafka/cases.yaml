apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: kafka.stackable.tech/v1alpha1
  kind: KafkaCluster
  metadata: {name: flow, namespace: data}
  spec:
    image: {productVersion: 3.9.1}
    clusterConfig: {zookeeperConfigMapName: flow-znode}
    brokers:
      config: {resources: {storage: {logDirs: {capacity: 20Gi}}}}
      roleGroups: {main: {replicas: 3}}
cases:
  stackable-kafka/memory-unit:
    - {name: a decimal unit, edit: &decimal {&memory spec.brokers.config.resources.memory.limit: 2G}, expect: warn}
    - {name: mended, given: *decimal, edit: {*memory : 2Gi}, expect: allow}
    - {name: on a group, edit: {spec.brokers.roleGroups.main.config.resources.memory.limit: 2G}, expect: warn}
  stackable-kafka/capacity-unreadable:
    - {name: a unit that Kubernetes lacks, edit: &unreadable {&written spec.brokers.config.resources.storage.logDirs.capacity: 20GB}, expect: warn}
    - {name: mended, given: *unreadable, edit: {*written : 20Gi}, expect: allow}
  stackable-kafka/capacity-growth:
    - name: on the role
      cluster: &set
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: flow-broker-main, labels: {app.kubernetes.io/instance: flow, app.kubernetes.io/component: broker, app.kubernetes.io/role-group: main}}
        spec: {volumeClaimTemplates: [{metadata: {name: log-dirs}, spec: {resources: {requests: {storage: 20Gi}}}}]}
      edit: &more {&size spec.brokers.config.resources.storage.logDirs.capacity: 30Gi}
      expect: deny
    - {name: moved to the group, edit: {*size : null, spec.brokers.roleGroups.main.config.resources.storage.logDirs.capacity: 20Gi}, expect: allow}
    - {name: paused with the set gone, edit: {<<: *more, &paused spec.clusterOperation.reconciliationPaused: true}, expect: allow}
    - {name: resumed with the set gone, given: {*paused : true}, edit: {<<: *more, *paused : false}, expect: allow}
    - {name: paused with the set there, given: {*paused : true}, cluster: *set, edit: *more, expect: deny}
    - {name: not paused, edit: *more, expect: deny}
    - name: of the controllers
      given: {spec.controllers.roleGroups.main: {}}
      claims: {log-dirs-flow-controller-main-0: 2Gi}
      edit: {spec.controllers.config.resources.storage.logDirs.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-controller-main, pvc log-dirs-flow-controller-main-0]
  stackable-kafka/capacity-shrink:
    - {name: left out, edit: {*size : null}, expect: deny, mentions: 20Gi -> 2Gi}
    - {name: a refused growth undone, given: *more, cluster: *set, edit: {*size : 20Gi}, expect: allow}
    - {name: back to the template of larger claims, given: *more, cluster: *set, claims: {log-dirs-flow-broker-main-0: 30Gi}, edit: {*size : 20Gi}, expect: allow}
    - name: of the controllers
      given: {spec.controllers: {config: {resources: {storage: {logDirs: {capacity: 5Gi}}}}, roleGroups: {main: {}}}}
      edit: {spec.controllers.config: null}
      expect: deny
      mentions: 5Gi -> 2Gi
  stackable-kafka/capacity-class:
    - {name: set, cluster: *set, edit: {&class spec.brokers.config.resources.storage.logDirs.storageClass: fast}, expect: warn}
    - {name: undone, given: {*class : fast}, cluster: *set, edit: {*class : null}, expect: allow}
    - {name: on the group, edit: {spec.brokers.roleGroups.main.config.resources.storage.logDirs.storageClass: fast}, expect: warn}
  stackable-kafka/capacity-drift:
    - {name: larger than the claims, scan: {}, claims: {log-dirs-flow-broker-main-0: 10Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {log-dirs-flow-broker-main-0: 20Gi}, expect: allow}
  stackable-kafka/storage-selector:
    - {name: set, edit: &selected {&selectors spec.brokers.config.resources.storage.logDirs.selectors: {matchLabels: {disk: a}}}, expect: warn}
    - {name: undone, given: *selected, cluster: *set, edit: {*selectors : null}, expect: allow}
    - {name: paused with the set gone, edit: {<<: *selected, *paused : true}, expect: allow}
    - {name: resumed with the set gone, given: {*paused : true}, edit: {<<: *selected, *paused : false}, expect: allow}
    - {name: replaced whole by the group's, given: {spec.brokers.roleGroups.main.config.resources.storage.logDirs.selectors.matchLabels.zone: b}, edit: *selected, expect: allow}
    - name: replaced whole by that of a group of controllers
      given: {spec.controllers.roleGroups.main.config.resources.storage.logDirs.selectors.matchLabels.zone: b}
      edit: {spec.controllers.config.resources.storage.logDirs.selectors.matchLabels.disk: a}
      expect: allow
  stackable-kafka/group-removed:
    - {name: renamed, edit: &renamed {spec.brokers.roleGroups: {other: {replicas: 3}}}, expect: warn, dataLoss: true}
    - name: beside another role
      cluster: &foreign {<<: *set, metadata: {name: flow-else-other, labels: {app.kubernetes.io/instance: flow, app.kubernetes.io/role-group: other}}}
      edit: *renamed
      expect: warn
    - {name: the controllers, given: {spec.controllers.roleGroups.main: {}}, cluster: *foreign, edit: {spec.controllers: null}, expect: warn}
    - {name: at zero, given: {&replicas spec.brokers.roleGroups.main.replicas: 0}, edit: *renamed, expect: allow}
    - {name: one that never ran, given: *renamed, cluster: *set, edit: {spec.brokers.roleGroups: {main: {replicas: 3}}}, expect: allow}
  stackable-kafka/pinned-listener:
    - name: a class that pins
      cluster: &nodePort {apiVersion: listeners.stackable.tech/v1alpha1, kind: ListenerClass, metadata: {name: edge}, spec: {serviceType: NodePort}}
      create: &edge {spec.brokers.roleGroups.main.config.bootstrapListenerClass: edge}
      expect: warn
    - {name: chosen later, cluster: *nodePort, edit: *edge, expect: warn}
    - {name: one that does not, cluster: {<<: *nodePort, spec: {serviceType: NodePort, pinnedNodePorts: false}}, create: *edge, expect: allow}
    - {name: a load balancer, cluster: {<<: *nodePort, spec: {serviceType: LoadBalancer}}, create: *edge, expect: allow}
  stackable-kafka/scale-down:
    - {name: left out, edit: {*replicas : null}, expect: warn, dataLoss: true}
    - {name: more, edit: {*replicas : 4}, expect: allow}
  stackable-kafka/controller-count:
    - {name: more, given: &controllers {&voters spec.controllers.roleGroups.main.replicas: 3}, edit: {*voters : 5}, expect: warn}
    - {name: the first, edit: *controllers, expect: allow}
  stackable-kafka/metadata-manager:
    - {name: implied by Kafka 4, given: &ids {spec.clusterConfig.brokerIdPodConfigMapName: ids}, edit: &four {spec.image.productVersion: 4.1.0}, expect: warn}
    - {name: without the ids, given: *controllers, edit: &kraft {spec.clusterConfig.metadataManager: kraft, &znode spec.clusterConfig.zookeeperConfigMapName: null}, expect: warn}
    - {name: the last step of a migration, given: {<<: [*controllers, *ids]}, edit: *kraft, expect: allow}
    - {name: the default written out, edit: &zookeeper {spec.clusterConfig.metadataManager: zookeeper}, expect: allow}
    - {name: that of Kafka 4 written out, given: *four, edit: *kraft, expect: allow}
  stackable-kafka/zookeeper-on-4:
    - {name: upgraded, given: *zookeeper, edit: *four, expect: warn}
    - {name: on KRaft, given: *kraft, edit: *four, expect: allow}
  stackable-kafka/version-step:
    - {name: down, given: {<<: [*kraft, *four]}, edit: {spec.image.productVersion: 3.9.1}, expect: warn}
    - {name: a patch, edit: {spec.image.productVersion: 3.9.2}, expect: allow}
  stackable-kafka/broker-ids:
    - {name: removed, given: *ids, edit: {spec.clusterConfig.brokerIdPodConfigMapName: null}, expect: warn}
    - {name: added, edit: *ids, expect: allow}
  stackable-kafka/znode:
    - {name: another, edit: {*znode : other}, expect: warn}
    - {name: on KRaft, given: *four, edit: {*znode : null}, expect: allow}
  stackable-kafka/over-old-claims:
    - {name: on ZooKeeper, claims: &old {log-dirs-flow-broker-main-0: 20Gi}, create: {}, expect: warn}
    - {name: on KRaft, claims: *old, create: *kraft, expect: allow}
    - {name: with none, create: {}, expect: allow}
    - {name: a scan, claims: *old, scan: {}, expect: allow}
