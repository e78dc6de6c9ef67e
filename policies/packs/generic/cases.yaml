apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  a:
    name: a
    volumeClaimTemplates:
      - {metadata: {name: data}, spec: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}}
  b: {name: b, volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 5Gi}}}}]}
  owner: {apiVersion: db.example.com/v1, kind: Acme, name: orders}
  owned:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders-1, ownerReferences: [$owner]}
    spec: {storageClassName: standard, resources: {requests: {storage: 10Gi}}}
  claims: {data-orders-0: 20Gi}
  set: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: orders, ownerReferences: [$owner]}}
object:
  apiVersion: db.example.com/v1
  kind: Acme
  metadata: {name: orders, namespace: shop}
  spec:
    size: 5
    storage: {size: 10Gi, storageClass: standard}
    walVolumeSize: 4Gi
    cache: {size: 2Gi}
    resources: {requests: {memory: 8Gi, ephemeral-storage: 8Gi}}
    scratch: {ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 8Gi}}}}}}
    nodeSets: [$a, $b]
    disks: [{size: 1Gi}, {size: 9Gi}]
cases:
  generic/disk-shrink:
    - {name: a size under storage, edit: {spec.storage.size: 5Gi}, expect: warn}
    - {name: a work volume, given: {spec.workVolume.size: 9Gi}, edit: {spec.workVolume.size: 5Gi}, expect: allow}
    - {name: the size of a snapshot, given: {spec.snapshot.storage: 9Gi}, edit: {spec.snapshot.storage: 5Gi}, expect: allow}
    - name: a PVC for snapshots
      given: {spec.snapshot.persistentVolumeClaimSpec.resources.requests.storage: 9Gi}
      edit: {spec.snapshot.persistentVolumeClaimSpec.resources.requests.storage: 5Gi}
      expect: warn
    - {name: a size named after a volume, edit: {spec.walVolumeSize: 1Gi}, expect: warn}
    - name: an embedded claim
      edit: {"spec.nodeSets[0].volumeClaimTemplates[0].spec.resources.requests.storage": 1Gi}
      expect: warn
      mentions: "nodeSets[name=a]"
    - {name: an entry without a name, edit: {"spec.disks[1].size": 2Gi}, expect: warn}
    - {name: a name that only holds min, given: {spec.minioStorageSize: 9Gi}, edit: {spec.minioStorageSize: 1Gi}, expect: warn}
    - {name: a minimum, given: {spec.minStorageSize: 9Gi}, edit: {spec.minStorageSize: 1Gi}, expect: allow}
    - name: a size beside a class
      given: {spec.journal: {size: 8Gi, storageClassName: fast}}
      edit: {spec.journal.size: 4Gi}
      expect: warn
    - {name: growth and respelling, edit: {spec.storage.size: 20Gi, spec.walVolumeSize: 4096Mi}, expect: allow}
    - {name: entries reordered, edit: {spec.nodeSets: [$b, $a], spec.disks: [{size: 9Gi}, {size: 1Gi}]}, expect: allow}
    - name: what is no disk
      edit:
        spec.size: 3
        spec.cache.size: 1Gi
        spec.resources.requests: {memory: 1Gi, ephemeral-storage: 1Gi}
        spec.scratch.ephemeral.volumeClaimTemplate.spec.resources.requests.storage: 1Gi
      expect: allow
  generic/storage-class:
    - {name: another StorageClass, edit: {spec.storage.storageClass: fast}, expect: warn}
    - name: that of a disk which was off
      given: {spec.storage.enabled: false}
      edit: {spec.storage.enabled: true, spec.storage.storageClass: fast}
      expect: allow
    - {name: that of a backup's staging, given: {spec.staging.storageClassName: a}, edit: {spec.staging.storageClassName: b}, expect: allow}
    - {name: that of a pipeline's run, given: {apiVersion: tekton.dev/v1}, edit: {spec.storage.storageClass: fast}, expect: allow}
    - name: that of a cache
      given: {spec.mover.cache.storageClassName: slow}
      edit: {spec.mover.cache.storageClassName: fast}
      expect: allow
    - name: a class written out
      edit: {"spec.nodeSets[1].volumeClaimTemplates[0].spec.storageClassName": standard}
      expect: allow
  generic/request-above-limit:
    - name: a limit below the request
      edit: {spec.resources.limits.memory: 4Gi}
      expect: warn
      mentions: "8Gi, with a limit of 4Gi"
    - {name: in a pool, edit: {"spec.nodeSets[0].resources": {requests: {cpu: 2}, limits: {cpu: 1500m}}}, expect: warn}
    - name: of a kind with a pack
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster}
      edit: {spec.resources.limits.memory: 4Gi}
      expect: warn
    - {name: equal in another spelling, edit: {spec.resources.limits.memory: 8192Mi}, expect: allow}
    - {name: a limit of zero, edit: {spec.resources.limits.memory: "0"}, expect: allow}
    - name: the limit raised
      given: {spec.resources.limits.memory: 4Gi}
      edit: {spec.resources.limits.memory: 8Gi}
      expect: allow
    - name: an old fault
      given: {spec.resources.limits.memory: 4Gi}
      edit: {spec.resources.requests.cpu: 1}
      expect: allow
  generic/delete:
    - {name: it owns a claim, delete: {}, cluster: $owned, expect: warn, dataLoss: true, mentions: orders-1 (10Gi)}
    - {name: orphaned, delete: {propagationPolicy: Orphan}, cluster: $owned, expect: allow}
    - name: a neighbour of a similar name
      given: {metadata.name: orders-1}
      delete: {}
      cluster: $owned
      expect: allow
    - name: its StatefulSet deletes its claims
      delete: {}
      claims: $claims
      cluster:
        $set:
          spec:
            volumeClaimTemplates: [{metadata: {name: data}}]
            persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
      expect: warn
      mentions: data-orders-0 (20Gi)
    - name: its StatefulSet keeps its claims
      delete: {}
      claims: $claims
      cluster: {$set: {spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}}
      expect: allow
    - name: a pack speaks for its own kind
      given: {apiVersion: acid.zalan.do/v1, kind: postgresql}
      delete: {}
      cluster:
        $owned:
          metadata.name: pgdata-orders-0
          "metadata.ownerReferences[0].apiVersion": acid.zalan.do/v1
          "metadata.ownerReferences[0].kind": postgresql
      expect: pass
    - name: a pack that says nothing of this delete
      given: {apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, spec: {}}
      delete: {}
      cluster:
        $owned:
          "metadata.ownerReferences[0].apiVersion": kafka.strimzi.io/v1
          "metadata.ownerReferences[0].kind": KafkaNodePool
      expect: warn
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  templates: [{metadata: {name: data}}]
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: orders
      ownerReferences: [{apiVersion: db.example.com/v1, kind: Acme, name: orders, controller: true}]
    spec:
      template: {spec: {containers: [{name: db, image: "example.com/acme:8.4.2"}]}}
      volumeClaimTemplates: $templates
  ofSet: [{apiVersion: apps/v1, kind: StatefulSet, name: orders, controller: true}]
  podSpec:
    nodeName: one
    containers: [{name: db, resources: {requests: {cpu: 1, memory: 4Gi}}}]
    volumes: [{name: data, persistentVolumeClaim: {claimName: data-orders-0}}]
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: orders-0, labels: {app: orders}, ownerReferences: $ofSet}
    spec: $podSpec
  node:
    apiVersion: v1
    kind: Node
    metadata: {name: one, labels: {host: one, zone: a}}
    status: {allocatable: {cpu: 4, memory: 16Gi}}
  ofRabbit:
    $set:
      "metadata.ownerReferences[0].controller": null
      "metadata.ownerReferences[0].apiVersion": rabbitmq.com/v1beta1
      "metadata.ownerReferences[0].kind": RabbitmqCluster
  apart: [{topologyKey: host, labelSelector: {matchLabels: {app: orders}}}]
object:
  apiVersion: db.example.com/v1
  kind: Acme
  metadata: {name: orders, namespace: shop}
  spec: {version: 8.4.2, storage: {size: 10Gi}, resources: {requests: {cpu: 1, memory: 4Gi}}}
cluster:
  - $set
  - $pod
  - {$pod: {metadata.name: orders-1, "spec.volumes[0].persistentVolumeClaim": {claimName: data-orders-1}}}
  - $node
  - {$node: {metadata.name: two, metadata.labels: {host: two, zone: b}}}
  - $node:
      metadata.name: three
      metadata.labels: {host: three, zone: c}
      spec: {taints: [{key: gpu, effect: NoSchedule}]}
cases:
  generic/disk-drift:
    - {name: the PVCs have not grown, scan: {}, claims: {data-orders-0: 5Gi}, expect: warn, mentions: data-orders-0 asks for 5Gi}
    - {name: the PVCs have not shrunk, scan: {}, claims: {data-orders-0: 20Gi}, expect: warn}
    - name: a disk that the kind's pack does not cover
      scan: {apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: orders-0, ownerReferences: [{apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly, name: orders}]}
        spec: {resources: {requests: {storage: 5Gi}}}
      expect: warn
    - {name: in step, scan: {}, claims: {data-orders-0: 10240Mi}, expect: allow}
    - {name: no PVC yet, scan: {}, expect: allow}
    - name: each PVC has the size of one disk
      scan: {spec.walVolumeSize: 4Gi}
      claims: {data-orders-0: 10Gi}
      expect: allow
    - {name: a backup's disk, scan: {spec.storage: null, spec.backup.storage.size: 1Ti}, claims: {data-orders-0: 10Gi}, expect: allow}
  generic/disk-shrink:
    - name: below the claims
      claims: {data-orders-0: 10Gi}
      edit: {spec.storage.size: 5Gi}
      expect: warn
      mentions: data-orders-0 has 10Gi
    - {name: a failed growth undone, claims: {data-orders-0: 5Gi}, edit: {spec.storage.size: 5Gi}, expect: allow}
    - name: growth that stays below them
      claims: {data-orders-0: 40Gi}
      edit: {spec.storage.size: 20Gi}
      expect: warn
      mentions: Keep 40Gi
    - name: a size written out below them
      given: {spec.storage: null}
      claims: {data-orders-0: 30Gi}
      edit: {spec.storage.size: 20Gi}
      expect: warn
    - name: the default written out
      given: {spec.storage: null}
      claims: {data-orders-0: 30Gi}
      edit: {spec.storage.size: 30Gi}
      expect: allow
    - {name: a neighbour's claims, claims: {data-orders-eu-0: 40Gi}, edit: {spec.storage.size: 20Gi}, expect: allow}
    - name: the smaller of two disks grows
      given: {spec.walStorage.size: 2Gi}
      cluster:
        $set: {spec.template: null, spec.volumeClaimTemplates: [{metadata: {name: data}}, {metadata: {name: wal}}]}
      claims: {data-orders-0: 10Gi, wal-orders-0: 2Gi}
      edit: {spec.walStorage.size: 4Gi}
      expect: allow
    - name: a field of which a pack speaks
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, spec: {persistence: {storage: 10Gi}}}
      claims: {persistence-orders-server-0: 5Gi}
      edit: {spec.persistence.storage: 5Gi}
      expect: allow
    - name: a field of which it does not
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, spec: {logStorage: {size: 10Gi}}}
      edit: {spec.logStorage.size: 5Gi}
      expect: warn
  generic/storage-class:
    - name: a class that the claims lack
      claims: {data-orders-0: 10Gi}
      edit: {spec.storage.class: fast}
      expect: warn
      mentions: has standard
    - name: their class written out
      claims: {data-orders-0: 10Gi}
      edit: {spec.storage.class: standard}
      expect: allow
    - name: an ignored edit undone
      given: {spec.storage.class: fast}
      claims: {data-orders-0: 10Gi}
      edit: {spec.storage.class: standard}
      expect: allow
    - name: left to another default
      given: {spec.storage.class: fast}
      claims: {data-orders-0: {size: 10Gi, class: fast}}
      edit: {spec.storage.class: null}
      expect: warn
    - name: a field of which a pack says nothing
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, spec: {logStorage: {class: standard}}}
      edit: {spec.logStorage.class: fast}
      expect: warn
  generic/cannot-expand:
    - name: claims of a fixed class
      claims: {data-orders-0: {size: 10Gi, class: fixed}}
      edit: {spec.storage.size: 20Gi}
      expect: warn
      mentions: allowVolumeExpansion
    - {name: of one that expands, claims: {data-orders-0: 10Gi}, edit: {spec.storage.size: 20Gi}, expect: allow}
    - name: claims that have grown already
      claims: {data-orders-0: {size: 20Gi, class: fixed}}
      edit: {spec.storage.size: 20Gi}
      expect: allow
    - name: a fixed class beside a field of which a pack says nothing
      given:
        apiVersion: rabbitmq.com/v1beta1
        kind: RabbitmqCluster
        spec: {logStorage: {size: 1Gi, storageClass: fixed}}
      edit: {spec.logStorage.size: 2Gi}
      expect: warn
  generic/claim-template:
    - name: a second disk
      claims: {data-orders-0: 10Gi}
      edit: {spec.walStorage.size: 2Gi}
      expect: warn
      mentions: is added
    - name: a named one
      edit: {"spec.volumeClaimTemplates[metadata.name=logs].spec.resources.requests.storage": 2Gi}
      expect: warn
    - name: one that the set has
      edit: {"spec.volumeClaimTemplates[metadata.name=data].spec.resources.requests.storage": 2Gi}
      expect: allow
    - name: the disk dropped
      claims: {data-orders-0: 10Gi}
      edit: {spec.storage: null}
      expect: warn
      mentions: is dropped
    - name: an added one taken back
      given: {spec.walStorage.size: 2Gi}
      claims: {data-orders-0: 10Gi}
      edit: {spec.walStorage: null}
      expect: allow
    - {name: a new pool with its disk, edit: {"spec.pools[name=cold].storage.size": 1Ti}, expect: allow}
    - {name: a new component, edit: {spec.coldStorage: {replicas: 2, size: 1Ti}}, expect: allow}
    - {name: a disk for backups, edit: {spec.backupStorage.size: 1Ti}, expect: allow}
    - name: under a pack that says nothing of it
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, spec: {persistence: {storage: 10Gi}}}
      cluster: $ofRabbit
      edit: {spec.logStorage.size: 2Gi}
      expect: warn
  generic/version-step:
    - {name: a lower release of what keeps the data, edit: {spec.version: 8.3.9}, expect: warn}
    - {name: a lower patch, edit: {spec.version: 8.4.1}, expect: allow}
    - {name: a higher release, edit: {spec.version: 9.0.0}, expect: allow}
    - name: the version of something that is not found
      given: {spec.plugin.version: 3.0.0}
      edit: {spec.plugin.version: 2.0.0}
      expect: allow
    - name: a rollout that never ended
      edit: {spec.version: 8.3.9}
      expect: allow
      cluster: {$set: {status: {readyReplicas: 1, currentRevision: a, updateRevision: b}}}
    - {name: an ignored raise undone, given: {spec.version: 9.0.0}, edit: {spec.version: 8.4.2}, expect: allow}
    - name: an engine by its image
      given: {spec.image: "postgres:15.4"}
      edit: {spec.image: "postgres:16.1"}
      expect: warn
      mentions: PostgreSQL 15.4 -> 16.1
    - name: another build of it, of the next major version
      given: {spec.image: "tensorchord/cloudnative-pgvecto.rs:16-v0.2.1"}
      edit: {spec.image: "tensorchord/cloudnative-vectorchord:17.5-0.4.3"}
      expect: warn
    - name: another build of it, of the same major version
      given: {spec.image: "tensorchord/cloudnative-pgvecto.rs:16-v0.2.1"}
      edit: {spec.image: "tensorchord/cloudnative-vectorchord:16.9-0.4.3"}
      expect: allow
    - name: its patch lowered
      given: {spec.image: "postgres:15.4"}
      edit: {spec.image: "postgres:15.3"}
      expect: allow
    - name: by the repository beside a tag
      given: {spec.image: {repository: mongo, tag: "7.0"}}
      edit: {spec.image.tag: "5.0"}
      expect: warn
    - name: by the kind
      given: {kind: MySQLCluster, metadata.name: other}
      edit: {spec.version: 8.0.36}
      expect: warn
      mentions: MySQL
    - name: a client's kind
      given: {kind: MySQLConnect, metadata.name: other}
      edit: {spec.version: 8.0.36}
      expect: allow
    - {name: by the key, given: {spec.postgresVersion: 16}, edit: {spec.postgresVersion: 15}, expect: warn}
    - name: the image of a backup job
      given: {spec.backup.image: "postgres:15"}
      edit: {spec.backup.image: "postgres:16"}
      expect: allow
    - name: by what runs
      given: {spec.version: "15.4"}
      cluster: {$set: {"spec.template.spec.containers[0].image": "postgres:15.4"}}
      edit: {spec.version: "16.1"}
      expect: warn
    - name: an operator that converts the files
      given: {apiVersion: postgresql.k8s.enterprisedb.io/v1, kind: Cluster, spec.imageName: "postgres:15.4"}
      edit: {spec.imageName: "postgres:16.1"}
      expect: allow
    - name: under a pack that says nothing of it
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, spec: {store: {image: "postgres:16"}}}
      edit: {spec.store.image: "postgres:15"}
      expect: warn
  generic/no-node:
    - name: a label that no node has
      edit: {spec.nodeSelector.zone: d}
      expect: warn
      mentions: [0 of 2 pods, autoscaler]
    - {name: one node that holds both, edit: {spec.nodeSelector.zone: b}, expect: allow}
    - {name: a tainted node, edit: {spec.nodeSelector.zone: c}, expect: warn}
    - name: and its taint tolerated
      edit: {spec.nodeSelector.zone: c, spec.tolerations: [{key: gpu, operator: Exists}]}
      expect: allow
    - {name: a typo undone, given: {spec.nodeSelector.zone: d}, edit: {spec.nodeSelector.zone: a}, expect: allow}
    - {name: more memory than any node has, edit: {spec.resources.requests.memory: 20Gi}, expect: warn}
    - {name: a node for each, edit: {spec.resources.requests.memory: 12Gi}, expect: allow}
    - name: one node for both
      edit: {spec.resources.requests.memory: 12Gi, spec.nodeSelector.zone: b}
      expect: warn
      mentions: 1 of 2 pods
    - name: a required affinity
      edit:
        spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
          - {matchExpressions: [{key: zone, operator: NotIn, values: [a, b]}]}
      expect: warn
    - name: a preferred one
      edit:
        spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, preference: {matchExpressions: [{key: gpu, operator: Exists}]}}
      expect: allow
    - name: kept apart on one node
      given: {spec.nodeSelector.zone: a}
      cluster: [{$pod: {spec.nodeSelector: {zone: a}}}, {$pod: {metadata.name: orders-1, spec.nodeSelector: {zone: a}}}]
      edit: {spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution: $apart}
      expect: warn
    - name: kept apart from all but a cache
      given: {spec.nodeSelector.zone: a}
      cluster: [{$pod: {spec.nodeSelector: {zone: a}}}, {$pod: {metadata.name: orders-1, spec.nodeSelector: {zone: a}}}]
      edit:
        spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: host, labelSelector: {matchExpressions: [{key: app, operator: NotIn, values: [cache]}]}}
      expect: warn
    - name: kept apart on two
      edit: {spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution: $apart}
      expect: allow
    - name: away from a volume
      cluster:
        - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-orders-0}, spec: {volumeName: local}}
        - apiVersion: v1
          kind: PersistentVolume
          metadata: {name: local}
          spec:
            nodeAffinity:
              required: {nodeSelectorTerms: [{matchExpressions: [{key: host, operator: In, values: [one]}]}]}
      edit: {spec.nodeSelector.zone: b}
      expect: warn
      mentions: where their PVs are tied
    - {name: a new pool, edit: {"spec.pools[name=cold].nodeSelector.zone": d}, expect: allow}
    - name: under a pack
      given: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, spec: {replicas: 2}}
      cluster: $ofRabbit
      edit: {spec.resources.requests.cpu: 8}
      expect: warn
  generic/emptydir-restart:
    - name: a new version
      given: {spec.storage: null}
      cluster:
        $set:
          spec.volumeClaimTemplates: null
          "spec.template.spec.containers[0].image": null
          "spec.template.spec.containers[0].volumeMounts": [{name: data, mountPath: /srv}]
          spec.template.spec.volumes: [{name: data, emptyDir: {}}]
      edit: {spec.version: 8.4.3}
      expect: warn
      dataLoss: true
      mentions: emptyDir data
    - {name: on a claim, given: {spec.storage: null}, edit: {spec.version: 8.4.3}, expect: allow}
    - name: a field that restarts nothing
      given: {spec.storage: null}
      cluster:
        $set:
          spec.volumeClaimTemplates: null
          "spec.template.spec.containers[0].image": null
          "spec.template.spec.containers[0].volumeMounts": [{name: data, mountPath: /srv}]
          spec.template.spec.volumes: [{name: data, emptyDir: {}}]
      edit: {spec.users: [ann]}
      expect: allow
    - name: a request respelled
      given: {spec.storage: null}
      cluster:
        $set:
          spec.volumeClaimTemplates: null
          "spec.template.spec.containers[0].image": null
          "spec.template.spec.containers[0].volumeMounts": [{name: data, mountPath: /srv}]
          spec.template.spec.volumes: [{name: data, emptyDir: {}}]
      edit: {spec.resources.requests.cpu: 1000m}
      expect: allow
    - name: members that copy
      given: {spec.storage: null}
      cluster:
        $set:
          spec.volumeClaimTemplates: null
          "spec.template.spec.containers[0].image": null
          "spec.template.spec.containers[0].volumeMounts": [{name: data, mountPath: /srv}]
          spec.template.spec.volumes: [{name: data, emptyDir: {}}]
          spec.replicas: 3
      edit: {spec.version: 8.4.3}
      expect: allow
    - name: a pod that is down already
      given: {spec.storage: null}
      cluster:
        $set:
          spec.volumeClaimTemplates: null
          "spec.template.spec.containers[0].image": null
          "spec.template.spec.containers[0].volumeMounts": [{name: data, mountPath: /srv}]
          spec.template.spec.volumes: [{name: data, emptyDir: {}}]
          status: {replicas: 1}
      edit: {spec.version: 8.4.3}
      expect: allow
    - name: members that do not copy
      given: {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, spec: {replicas: 2}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: orders
          ownerReferences: [{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, name: orders}]
        spec:
          template:
            spec:
              containers: [{name: db, volumeMounts: [{name: data, mountPath: /srv}]}]
              volumes: [{name: data, emptyDir: {}}]
          replicas: 2
      edit: {spec.logLevel: debug}
      expect: warn
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  ofAcme: [{apiVersion: db.example.com/v1, kind: Acme, name: orders, controller: true}]
  node: {apiVersion: v1, kind: Node, metadata: {name: one, labels: {pool: db}}, status: {allocatable: {cpu: 8}}}
  pool: {apiVersion: pools.example.org/v1, kind: Pool, metadata: {name: hot, ownerReferences: $ofAcme}}
  podOfPool:
    apiVersion: v1
    kind: Pod
    metadata: {name: hot-0, ownerReferences: [{apiVersion: pools.example.org/v1, kind: Pool, name: hot, controller: true}]}
    spec: {nodeName: one, containers: [{name: db}]}
object:
  apiVersion: db.example.com/v1
  kind: Acme
  metadata: {name: orders, namespace: shop, labels: {tier: gold}}
  spec: {podLabels: {team: growth}, monitorLabels: {team: growth}, podAnnotations: {team: growth}}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: orders, ownerReferences: $ofAcme}
    spec: {selector: {matchLabels: {app: orders, team: growth, tier: gold}}}
cases:
  generic/selector-label:
    - {name: a pod label changes, edit: {spec.podLabels.team: insights}, expect: warn, mentions: StatefulSet orders}
    - name: of a kind with a pack
      given: {apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: orders, ownerReferences: [{apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly, name: orders, controller: true}]}
        spec: {selector: {matchLabels: {app: orders, team: growth}}}
      edit: {spec.podLabels.team: insights}
      expect: warn
    - {name: a pod label is added, edit: {spec.podLabels.site: north}, expect: warn}
    - {name: the resource's own label changes, edit: {metadata.labels.tier: silver}, expect: warn}
    - {name: the resource gets another label, edit: {metadata.labels.site: north}, expect: allow}
    - {name: an annotation changes, edit: {spec.podAnnotations.team: insights}, expect: allow}
    - {name: the labels of another object change, edit: {spec.monitorLabels.team: insights}, expect: allow}
    - {name: the rollback, given: {spec.podLabels.team: insights}, edit: {spec.podLabels.team: growth}, expect: allow}
  generic/no-node:
    - {name: created for a pool that is not there, create: {spec.nodeSelector: {pool: gpu}}, cluster: $node, expect: warn}
    - {name: created for a pool that is, create: {spec.nodeSelector: {pool: db}}, cluster: $node, expect: allow}
    - {name: created larger than any node, create: {spec.resources: {requests: {cpu: 16}}}, cluster: $node, expect: warn}
    - name: Karpenter makes a larger node
      edit: {spec.resources: {requests: {cpu: 16}}}
      cluster: [{$node: {metadata.labels: {karpenter.sh/nodepool: default}}}, $pool, $podOfPool]
      expect: allow
    - name: the pods belong to another operator's resource
      edit: {spec.resources: {requests: {cpu: 16}}}
      cluster: [$node, $pool, $podOfPool]
      expect: warn
