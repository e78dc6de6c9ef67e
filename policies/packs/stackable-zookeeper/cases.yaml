apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: flow-server-main
      labels:
        app.kubernetes.io/instance: flow
        app.kubernetes.io/component: server
        app.kubernetes.io/role-group: main
    spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 20Gi}}}}]}
  size: spec.servers.config.resources.storage.data.capacity
  more: {$size: 30Gi}
  paused: spec.clusterOperation.reconciliationPaused
  class: spec.servers.config.resources.storage.data.storageClass
  selectors: spec.servers.config.resources.storage.data.selectors
  selected: {$selectors: {matchLabels: {disk: a}}}
  renamed: {spec.servers.roleGroups: {other: {replicas: 3}}}
  replicas: spec.servers.roleGroups.main.replicas
  nodePort:
    apiVersion: listeners.stackable.tech/v1alpha1
    kind: ListenerClass
    metadata: {name: edge}
    spec: {serviceType: NodePort}
  edge: {spec.servers.roleConfig.listenerClass: edge}
  spare: spec.servers.roleGroups.spare
  second: {$spare: {replicas: 2, config: {myidOffset: 10}}}
  znode: {kind: ZookeeperZnode, spec: {clusterRef: {name: flow}}}
  made: [$znode, {status.znodePath: /znode-1}]
  migrated:
    apiVersion: kafka.stackable.tech/v1alpha1
    kind: KafkaCluster
    metadata: {name: bus}
    spec: {image: {productVersion: 3.9.2}, clusterConfig: {metadataManager: kraft}, brokers: {roleGroups: {}}}
  ofKafka: [$znode, {metadata.name: bus-znode}]
  moved: {spec.clusterRef.name: other}
object:
  apiVersion: zookeeper.stackable.tech/v1alpha1
  kind: ZookeeperCluster
  metadata: {name: flow, namespace: data}
  spec:
    image: {productVersion: 3.9.4}
    servers: {config: {resources: {storage: {data: {capacity: 20Gi}}}}, roleGroups: {main: {replicas: 3}}}
cases:
  stackable-zookeeper/capacity-growth:
    - {name: on the role, cluster: $set, edit: $more, expect: deny}
    - name: moved to the group
      edit: {$size: null, spec.servers.roleGroups.main.config.resources.storage.data.capacity: 20Gi}
      expect: allow
    - {name: paused with the StatefulSet gone, edit: [$more, {$paused: true}], expect: allow}
    - {name: resumed with the StatefulSet gone, given: {$paused: true}, edit: [$more, {$paused: false}], expect: allow}
    - {name: paused with the StatefulSet there, given: {$paused: true}, cluster: $set, edit: $more, expect: deny}
    - {name: not paused, edit: $more, expect: deny}
  stackable-zookeeper/capacity-shrink:
    - {name: left out, edit: {$size: null}, expect: deny, mentions: 20Gi -> 1Gi}
    - {name: a refused growth reverted, given: $more, cluster: $set, edit: {$size: 20Gi}, expect: allow}
    - name: back to the template of larger PVCs
      given: $more
      cluster: $set
      claims: {data-flow-server-main-0: 30Gi}
      edit: {$size: 20Gi}
      expect: allow
  stackable-zookeeper/capacity-class:
    - {name: set, cluster: $set, edit: {$class: fast}, expect: warn}
    - {name: reverted, given: {$class: fast}, cluster: $set, edit: {$class: null}, expect: allow}
    - name: on the group
      edit: {spec.servers.roleGroups.main.config.resources.storage.data.storageClass: fast}
      expect: warn
  stackable-zookeeper/capacity-drift:
    - {name: larger than the PVCs, scan: {}, claims: {data-flow-server-main-0: 10Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {data-flow-server-main-0: 20Gi}, expect: allow}
  stackable-zookeeper/storage-selector:
    - {name: set, edit: $selected, expect: warn}
    - {name: reverted, given: $selected, cluster: $set, edit: {$selectors: null}, expect: allow}
    - {name: paused with the StatefulSet gone, edit: [$selected, {$paused: true}], expect: allow}
    - name: resumed with the StatefulSet gone
      given: {$paused: true}
      edit: [$selected, {$paused: false}]
      expect: allow
    - name: replaced whole by the group's
      given: {spec.servers.roleGroups.main.config.resources.storage.data.selectors.matchLabels.zone: b}
      edit: $selected
      expect: allow
  stackable-zookeeper/group-removed:
    - {name: renamed, edit: $renamed, expect: warn, dataLoss: true}
    - name: beside another role
      cluster:
        $set:
          metadata.name: flow-else-other
          'metadata.labels["app.kubernetes.io/component"]': null
          'metadata.labels["app.kubernetes.io/role-group"]': other
      edit: $renamed
      expect: warn
    - {name: at zero, given: {$replicas: 0}, edit: $renamed, expect: allow}
    - name: one that never ran
      given: $renamed
      cluster: $set
      edit: {spec.servers.roleGroups: {main: {replicas: 3}}}
      expect: allow
  stackable-zookeeper/pinned-listener:
    - {name: a class that pins, cluster: $nodePort, create: $edge, expect: warn}
    - {name: chosen later, cluster: $nodePort, edit: $edge, expect: warn}
    - {name: one that does not, cluster: {$nodePort: {spec.pinnedNodePorts: false}}, create: $edge, expect: allow}
    - {name: a load balancer, cluster: {$nodePort: {spec: {serviceType: LoadBalancer}}}, create: $edge, expect: allow}
  stackable-zookeeper/quorum:
    - {name: left out, edit: {$replicas: null}, expect: warn}
    - {name: five to three, given: {$replicas: 5}, edit: {$replicas: 3}, expect: allow}
    - {name: beside another group, given: $second, edit: {$replicas: 1}, expect: allow}
    - {name: beside a group with the same offset, given: {$spare: {replicas: 2}}, edit: {$replicas: 1}, expect: allow}
  stackable-zookeeper/empty-majority:
    - {name: one to three, given: {$replicas: 1}, edit: {$replicas: 3}, expect: warn, dataLoss: true}
    - {name: one to two, given: {$replicas: 1}, edit: {$replicas: 2}, expect: allow}
    - {name: three to five, edit: {$replicas: 5}, expect: allow}
    - {name: beside another group, given: [$second, {$replicas: 1}], edit: {$replicas: 3}, expect: allow}
  stackable-zookeeper/id-offset:
    - {name: set, edit: {spec.servers.config.myidOffset: 10}, expect: warn}
    - {name: the default written out, edit: {spec.servers.config.myidOffset: 1}, expect: allow}
  stackable-zookeeper/shared-ids:
    - {name: a group without an offset, edit: {$spare: {replicas: 2}}, expect: warn}
    - {name: with one, edit: $second, expect: allow}
    - {name: without servers, edit: {$spare: {replicas: 0}}, expect: allow}
  stackable-zookeeper/znode-deleted:
    - {name: even if orphaning, given: $znode, delete: {propagationPolicy: Orphan}, expect: deny, dataLoss: true}
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: $znode
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - {name: after its Kafka has moved to KRaft, given: $ofKafka, cluster: $migrated, delete: {}, expect: warn}
    - name: while its Kafka uses ZooKeeper
      given: $ofKafka
      cluster: {$migrated: {spec.clusterConfig.metadataManager: zookeeper}}
      delete: {}
      expect: deny
    - name: beside another Kafka on KRaft
      given: $ofKafka
      cluster: {$migrated: {metadata.name: other}}
      delete: {}
      expect: deny
    - {name: one that is not named after a Kafka, given: $znode, cluster: $migrated, delete: {}, expect: deny}
    - {name: the cluster, delete: {}, expect: allow}
  stackable-zookeeper/znode-moved:
    - {name: to another cluster, given: $made, edit: $moved, expect: warn, dataLoss: true}
    - {name: its own namespace written out, given: $made, edit: {spec.clusterRef.namespace: data}, expect: allow}
    - {name: before it was made, given: $znode, edit: $moved, expect: allow}
