apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: flow-node-main
      labels: {app.kubernetes.io/instance: flow, app.kubernetes.io/component: node, app.kubernetes.io/role-group: main}
    spec:
      volumeClaimTemplates: [{metadata: {name: content-repository}, spec: {resources: {requests: {storage: 20Gi}}}}]
  size: spec.nodes.config.resources.storage.contentRepo.capacity
  more: {$size: 30Gi}
  paused: spec.clusterOperation.reconciliationPaused
  class: spec.nodes.config.resources.storage.contentRepo.storageClass
  selectors: spec.nodes.config.resources.storage.contentRepo.selectors
  selected: {$selectors: {matchLabels: {disk: a}}}
  renamed: {spec.nodes.roleGroups: {other: {replicas: 3}}}
  replicas: spec.nodes.roleGroups.main.replicas
  nodePort:
    apiVersion: listeners.stackable.tech/v1alpha1
    kind: ListenerClass
    metadata: {name: edge}
    spec: {serviceType: NodePort}
  edge: {spec.nodes.roleConfig.listenerClass: edge}
  files: {spec.clusterConfig.authorization.standard.accessPolicyProvider.fileBased.initialAdminUser: admin}
  algorithm: spec.clusterConfig.sensitiveProperties.algorithm
  zookeeper: {spec.clusterConfig.zookeeperConfigMapName: flow-znode}
object:
  apiVersion: nifi.stackable.tech/v1alpha1
  kind: NifiCluster
  metadata: {name: flow, namespace: data}
  spec:
    image: {productVersion: 2.6.0}
    clusterConfig: {authentication: [{authenticationClass: users}], sensitiveProperties: {keySecret: flow-key}}
    nodes: {config: {resources: {storage: {contentRepo: {capacity: 20Gi}}}}, roleGroups: {main: {replicas: 3}}}
cases:
  stackable-nifi/capacity-growth:
    - {name: on the role, cluster: $set, edit: $more, expect: deny}
    - name: moved to the group
      edit: {$size: null, spec.nodes.roleGroups.main.config.resources.storage.contentRepo.capacity: 20Gi}
      expect: allow
    - {name: paused with the StatefulSet gone, edit: [$more, {$paused: true}], expect: allow}
    - {name: resumed with the StatefulSet gone, given: {$paused: true}, edit: [$more, {$paused: false}], expect: allow}
    - {name: paused with the StatefulSet there, given: {$paused: true}, cluster: $set, edit: $more, expect: deny}
    - {name: not paused, edit: $more, expect: deny}
    - name: the database repository
      claims: {database-repository-flow-node-main-0: 1Mi}
      edit: {spec.nodes.roleGroups.main.config.resources.storage.databaseRepo.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-node-main, pvc database-repository-flow-node-main-0]
    - name: the flowfile repository
      claims: {flowfile-repository-flow-node-main-0: 1Mi}
      edit: {spec.nodes.roleGroups.main.config.resources.storage.flowfileRepo.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-node-main, pvc flowfile-repository-flow-node-main-0]
    - name: the provenance repository
      claims: {provenance-repository-flow-node-main-0: 1Mi}
      edit: {spec.nodes.roleGroups.main.config.resources.storage.provenanceRepo.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-node-main, pvc provenance-repository-flow-node-main-0]
    - name: the state repository
      claims: {state-repository-flow-node-main-0: 1Mi}
      edit: {spec.nodes.roleGroups.main.config.resources.storage.stateRepo.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-node-main, pvc state-repository-flow-node-main-0]
    - name: the filebased repository
      given: {spec.clusterConfig.authorization.standard.accessPolicyProvider.fileBased.initialAdminUser: admin}
      claims: {filebased-repository-flow-node-main-0: 1Mi}
      edit: {spec.nodes.roleGroups.main.config.resources.storage.filebasedRepo.capacity: 5Gi}
      expect: deny
      mentions: [statefulset flow-node-main, pvc filebased-repository-flow-node-main-0]
  stackable-nifi/capacity-shrink:
    - {name: left out, edit: {$size: null}, expect: deny, mentions: 20Gi -> 4Gi}
    - {name: a refused growth reverted, given: $more, cluster: $set, edit: {$size: 20Gi}, expect: allow}
    - name: back to the template of larger PVCs
      given: $more
      cluster: $set
      claims: {content-repository-flow-node-main-0: 30Gi}
      edit: {$size: 20Gi}
      expect: allow
  stackable-nifi/capacity-class:
    - {name: set, cluster: $set, edit: {$class: fast}, expect: warn}
    - {name: reverted, given: {$class: fast}, cluster: $set, edit: {$class: null}, expect: allow}
    - name: on the group
      edit: {spec.nodes.roleGroups.main.config.resources.storage.contentRepo.storageClass: fast}
      expect: warn
  stackable-nifi/capacity-drift:
    - {name: larger than the PVCs, scan: {}, claims: {content-repository-flow-node-main-0: 10Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {content-repository-flow-node-main-0: 20Gi}, expect: allow}
  stackable-nifi/storage-selector:
    - {name: set, edit: $selected, expect: warn}
    - {name: reverted, given: $selected, cluster: $set, edit: {$selectors: null}, expect: allow}
    - {name: paused with the StatefulSet gone, edit: [$selected, {$paused: true}], expect: allow}
    - name: resumed with the StatefulSet gone
      given: {$paused: true}
      edit: [$selected, {$paused: false}]
      expect: allow
    - name: replaced whole by the group's
      given: {spec.nodes.roleGroups.main.config.resources.storage.contentRepo.selectors.matchLabels.zone: b}
      edit: $selected
      expect: allow
  stackable-nifi/group-removed:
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
      edit: {spec.nodes.roleGroups: {main: {replicas: 3}}}
      expect: allow
  stackable-nifi/pinned-listener:
    - {name: a class that pins, cluster: $nodePort, create: $edge, expect: warn}
    - {name: chosen later, cluster: $nodePort, edit: $edge, expect: warn}
    - {name: one that does not, cluster: {$nodePort: {spec.pinnedNodePorts: false}}, create: $edge, expect: allow}
    - {name: a load balancer, cluster: {$nodePort: {spec: {serviceType: LoadBalancer}}}, create: $edge, expect: allow}
  stackable-nifi/policy-volume:
    - {name: switched on, edit: $files, expect: warn}
    - {name: switched off, given: $files, edit: {spec.clusterConfig.authorization: null}, expect: warn}
    - {name: paused with the StatefulSet gone, edit: [$files, {$paused: true}], expect: allow}
    - {name: resumed with the StatefulSet gone, given: {$paused: true}, edit: [$files, {$paused: false}], expect: allow}
    - name: a size while it is off
      edit: {spec.nodes.config.resources.storage.filebasedRepo.capacity: 1Gi}
      expect: allow
  stackable-nifi/scale-down:
    - {name: left out, edit: {$replicas: null}, expect: warn, dataLoss: true}
    - {name: more, edit: {$replicas: 4}, expect: allow}
  stackable-nifi/sensitive-properties:
    - {name: another Secret, edit: {spec.clusterConfig.sensitiveProperties.keySecret: other}, expect: warn}
    - {name: another algorithm, edit: {$algorithm: nifiPbkdf2AesGcm256}, expect: warn}
    - {name: the default written out, edit: {$algorithm: nifiArgon2AesGcm256}, expect: allow}
  stackable-nifi/cluster-backend:
    - {name: to ZooKeeper, edit: $zookeeper, expect: warn, dataLoss: true}
    - {name: from the start, create: $zookeeper, expect: allow}
