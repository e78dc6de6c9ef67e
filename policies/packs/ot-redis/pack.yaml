apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: ot-redis
  title: Redis (Opstree)
  since: "0.2"
  description: >-
    Read from OT-CONTAINER-KIT/redis-operator 0.26.0 plus 14 commits (5dd04e1), with its default PVC names. Its own webhook is off by default.
removed: [pod-management, sentinel-quorum, size-overridden]
match:
  - {group: redis.redis.opstreelabs.in, versions: v1beta2, kind: Redis, resource: redis, nameLabel: app, labels: {redis_setup_type: standalone}}
  - {group: redis.redis.opstreelabs.in, versions: v1beta2, kind: RedisReplication, resource: redisreplications, nameLabel: app,
     labels: {redis_setup_type: replication}}
  - {group: redis.redis.opstreelabs.in, versions: v1beta2, kind: RedisCluster, resource: redisclusters}
source: patch
sources:
  ignored: https://github.com/OT-CONTAINER-KIT/redis-operator/issues/554
  refused: https://github.com/OT-CONTAINER-KIT/redis-operator/issues/238
  patch: "OT-CONTAINER-KIT/redis-operator: internal/k8sutils/statefulset.go, patchStatefulSet"
  recreate: "OT-CONTAINER-KIT/redis-operator: docs, Upgrading, StatefulSet Recreation Strategy"
  resize: "OT-CONTAINER-KIT/redis-operator: internal/k8sutils/pvc.go, HandlePVCResizing"
  cluster: "OT-CONTAINER-KIT/redis-operator: rediscluster_controller.go, Reconcile"

effective:
  - {path: spec, when: {path: $.kind, equals: RedisCluster}, default: {port: 6379, redisLeader: {}, redisFollower: {}}}
  - {path: spec.redisLeader.replicas, from: $.spec.clusterSize}
  - {path: spec.redisFollower.replicas, from: $.spec.clusterSize}
  - {path: spec.storage.volumeClaimTemplate.spec.accessModes, default: [ReadWriteOnce]}
  - {path: spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy, default: {whenDeleted: Retain, whenScaled: Retain}}
conditions:
  recreates: {path: '$.metadata.annotations["redis.opstreelabs.in/recreate-statefulset"]', equals: "true"}
  sized: {path: resources.requests.storage, present: true}
  setHasData: {lookup: set, path: "spec.volumeClaimTemplates[*].metadata.name", present: true, noneOf: node-conf}
lookups:
  leaders: {kind: StatefulSet, name: "{name}-leader"}
  followers: {kind: StatefulSet, name: "{name}-follower"}
scopes:
  data:
    - {path: spec.storage.volumeClaimTemplate.spec, where: [sized, {path: $.kind, noneOf: RedisCluster}], claims: "{name}-{name}-#", statefulSet: "{name}"}
    - path: spec.storage.volumeClaimTemplate.spec
      where: {path: $.spec.persistenceEnabled, equals: true}
      statefulSet: "{name}-leader"
      claims: ["{name}-leader-{name}-leader-#", "{name}-follower-{name}-follower-#"]
  nodeConf:
    path: spec.storage.nodeConfVolumeClaimTemplate.spec
    where: {path: $.spec.storage.nodeConfVolume, equals: true}
    claims: node-conf-{name}-leader-#
    statefulSet: "{name}-leader"

volumes:
  - name: storage
    each: data
    size: resources.requests.storage
    class: storageClassName
    shrink:
      does: wedges
      harm: PVs cannot shrink. Each reconcile ends in an error, or the operator ignores the change if it has resized the PVCs before.
      source: [resize, "https://github.com/OT-CONTAINER-KIT/redis-operator/issues/1668"]
    cannotExpand: {does: wedges, action: warn}
    reclass: {does: ignores, unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: storageClassName}},
              warnWhen: recreates}
    claimSpec: {does: ignores, id: ot-redis/claim-field, action: warn}
    add:
      does: wedges
      unless: [recreates, setHasData]
      remedy: >-
        Make a new instance with storage, and copy the data. Only if the data can go, first run
        `kubectl annotate --overwrite {$.kind}/{name} redis.opstreelabs.in/recreate-statefulset=true`. All pods then restart on empty PVCs.
      source: [patch, recreate, refused]
    remove:
      does: wedges
      action: warn
      unless: {some: {lookup: set}, where: {none: "spec.volumeClaimTemplates[*]"}}
      harm: The operator stalls on the StatefulSet, or the pods restart without their data.
    delete:
      does: erases
      when: {path: spec.storage.volumeClaimTemplate, present: true}
      unless: {allOf: [{path: spec.storage.keepAfterDelete, equals: true},
                       {path: spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Retain}]}
      remedy: To keep the data, first set storage.keepAfterDelete to true, and remove any whenDeleted of Delete.
      source: "OT-CONTAINER-KIT/redis-operator: internal/k8sutils/finalizer.go"
    wedged: Each reconcile ends in an error, and no pod change goes out.
    instead: make a new instance
    source: [patch, resize, ignored]

  - name: node-conf
    each: nodeConf
    size: resources.requests.storage
    class: storageClassName
    grow: ignores
    add: {does: wedges, unless: [recreates, {lookup: template, present: true}], remedy: "Make a new cluster, since the nodes would forget who they are."}
    remove: {does: wedges, unless: {allOf: [{lookup: set, present: true}, {lookup: template, present: false}]}, remedy: Keep the volume.,
             harm: "The nodes restart without nodes.conf, and forget the cluster and their slots."}
    drift: handles
    action: warn
    instead: make a new cluster
    source: resize

engine:
  name: redis
  version: spec.kubernetesConfig.image
  when: [{path: spec.kubernetesConfig.image, matches: "(.*/)?redis:.*"}, {path: spec.storage.volumeClaimTemplate.spec, present: true}]
  action: warn
  harm: The operator rolls the image out unchecked.

category: outage
policies:
  - id: ot-redis/recreate-drops-claims
    rule: allowed-values
    path: spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy.whenDeleted
    noneOf: Delete
    evenIfOld: true
    operations: UPDATE
    when: [recreates, {path: [spec.storage.volumeClaimTemplate, metadata.labels], changed: true}]
    unless: {path: 'metadata.annotations["redis.opstreelabs.in/recreate-statefulset-strategy"]', equals: orphan}
    category: data-loss
    action: warn
    harm: This edit changes the volumeClaimTemplate, so the operator deletes the StatefulSet, and Kubernetes deletes the PVCs with it.
    remedy: First set whenDeleted to Retain, in an edit of its own.

  - id: ot-redis/selector-label
    rule: frozen
    path: [metadata.labels.app, metadata.labels.role, metadata.labels.redis_setup_type]
    unless: [recreates, {path: metadata.labels.app, equals: {path: metadata.name}}]
    action: warn
    harm: The operator copies this label into the StatefulSet's selector. Kubernetes refuses that, and the Services lose the pods.
    remedy: Keep {old}, and use a label with another name.
    source: "OT-CONTAINER-KIT/redis-operator: internal/k8sutils/labels.go, extractStatefulSetSelectorLabels"

  - id: ot-redis/any-label
    rule: frozen
    path: metadata.labels
    operatorsBelow: "0.21"
    action: warn
    harm: Before 0.21 each label goes into the StatefulSet's selector, so the operator stalls or takes all pods down at once.
    remedy: Keep the labels, or upgrade the operator first.
    source: https://github.com/OT-CONTAINER-KIT/redis-operator/issues/488

  - id: ot-redis/too-few-leaders
    rule: no-shrink
    path: spec.redisLeader.replicas
    when: {path: spec.redisLeader.replicas, below: 3}
    action: warn
    harm: With fewer than three leaders no failover finds a majority, and at 0 the operator panics.
    remedy: Keep three leaders.
    source: cluster

  - id: ot-redis/scale-down-unsettled
    rule: no-shrink
    path: spec.redisLeader.replicas
    applied: {lookup: leaders, path: spec.replicas}
    when: {path: status.state, oneOf: [Initializing, Bootstrap, Failed]}
    category: data-loss
    action: warn
    harm: The cluster is not Ready. The operator then waits for ever, or removes leaders without moving their slots.
    remedy: Wait until status.state is Ready.
    source: cluster

  - id: ot-redis/followers-alone
    rule: no-shrink
    path: spec.redisFollower.replicas
    applied: {lookup: followers, path: spec.replicas}
    when: {path: spec.redisLeader.replicas, changed: false}
    category: stuck
    action: warn
    harm: The operator stops the pods without taking them out of the cluster, also one that is a master by now, and then waits for the counts to match.
    remedy: Check that none of them is a master, and run CLUSTER FORGET for each afterwards.
    source: cluster

  - id: ot-redis/cluster-port
    rule: frozen
    path: spec.port
    action: warn
    harm: The operator calls every node on the new port at once, while the nodes restart one by one and know each other by the old one.
    remedy: Keep {old}, or make a new cluster.
    source: "OT-CONTAINER-KIT/redis-operator: internal/k8sutils/redis.go"

  - id: ot-redis/cluster-tls
    rule: members
    kinds: RedisCluster
    each: spec.TLS
    forbid: [add, remove]
    action: warn
    harm: The nodes restart one by one, and those with TLS cannot talk to those without.
    remedy: Plan for an outage, or make a new cluster.
    source: "OT-CONTAINER-KIT/redis-operator: internal/k8sutils/redis.go"

  - id: ot-redis/scaled-to-nothing
    rule: no-shrink
    kinds: RedisReplication
    path: spec.clusterSize
    when: {path: spec.clusterSize, equals: 0}
    unless: {allOf: [{path: spec.storage.volumeClaimTemplate.spec, present: true},
                     {path: spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy.whenScaled, equals: Retain}]}
    category: data-loss
    action: warn
    harm: All pods stop, and no PVC keeps their data.
    remedy: Keep one pod, unless the data can go.
