apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.storage.volumeClaimTemplate.spec.resources.requests.storage
  whenDeleted: spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy.whenDeleted
  nodeConfSize: spec.storage.nodeConfVolumeClaimTemplate.spec.resources.requests.storage
object:
  apiVersion: redis.redis.opstreelabs.in/v1beta2
  kind: RedisCluster
  metadata: {name: kv}
  spec:
    clusterSize: 4
    persistenceEnabled: true
    kubernetesConfig: {image: "opstree/redis:v7.2.6"}
    storage:
      volumeClaimTemplate: {spec: {resources: {requests: {storage: 8Gi}}}}
      nodeConfVolume: true
      nodeConfVolumeClaimTemplate: {spec: {resources: {requests: {storage: 2Gi}}}}
cases:
  ot-redis/storage-shrink:
    - name: back to a template that the PVCs have outgrown
      given:
        kind: Redis
        spec:
          kubernetesConfig: {image: redis}
          storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 8Gi}}}}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: kv}
        spec: {volumeClaimTemplates: [{metadata: {name: kv}, spec: {resources: {requests: {storage: 4Gi}}}}]}
      claims: {kv-kv-0: 8Gi}
      edit: {$size: 4Gi}
      expect: deny
    - name: back to the PVC of a single server
      given:
        kind: Redis
        spec:
          kubernetesConfig: {image: redis}
          storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 8Gi}}}}}
      claims: {kv-kv-0: 4Gi}
      edit: {$size: 4Gi}
      expect: allow
    - {name: lowered, edit: {$size: 4Gi}, expect: deny}
    - name: a failed growth reverted
      claims: {kv-leader-kv-leader-0: 4Gi}
      edit: {$size: 4Gi}
      expect: allow
    - name: with persistence off
      given: {spec.persistenceEnabled: false}
      edit: {$size: 4Gi}
      expect: allow
    - name: a single server
      given:
        kind: Redis
        spec:
          kubernetesConfig: {image: redis}
          storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 8Gi}}}}}
      edit: {$size: 4Gi}
      expect: deny
  ot-redis/storage-cannot-expand:
    - name: a fixed StorageClass
      claims: {kv-leader-kv-leader-0: {size: 8Gi, class: fixed}}
      edit: {$size: 9Gi}
      expect: warn
    - {name: a StorageClass that expands, edit: {$size: 9Gi}, expect: allow}
  ot-redis/storage-class:
    - {name: another StorageClass, edit: {spec.storage.volumeClaimTemplate.spec.storageClassName: fast}, expect: deny}
    - name: the StorageClass in use
      claims: {kv-leader-kv-leader-0: 8Gi}
      edit: {spec.storage.volumeClaimTemplate.spec.storageClassName: standard}
      expect: allow
    - name: with consent to recreate
      given: {metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}}
      edit: {spec.storage.volumeClaimTemplate.spec.storageClassName: fast}
      expect: warn
  ot-redis/storage-added:
    - name: to a StatefulSet without PVCs
      given: {spec.persistenceEnabled: null}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv-leader}}
      edit: {spec.persistenceEnabled: true}
      expect: deny
    - name: to a StatefulSet with node-conf alone
      given: {spec.persistenceEnabled: null}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: kv-leader}
        spec: {volumeClaimTemplates: [{metadata: {name: node-conf}}]}
      edit: {spec.persistenceEnabled: true}
      expect: deny
    - name: persistence switched on
      given: {spec.persistenceEnabled: null}
      edit: {spec.persistenceEnabled: true}
      expect: deny
    - name: to a replication that had only mounts
      given:
        kind: RedisReplication
        spec: {clusterSize: 3, kubernetesConfig: {image: redis}, storage: {volumeClaimTemplate: {spec: {}}}}
      edit: {$size: 4Gi}
      expect: deny
    - name: with consent to recreate
      given: {spec.persistenceEnabled: null}
      edit: {spec.persistenceEnabled: true, metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}}
      expect: allow
    - name: put back
      given: {spec.persistenceEnabled: null}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: kv-leader}
        spec: {volumeClaimTemplates: [{metadata: {name: kv-leader}}]}
      edit: {spec.persistenceEnabled: true}
      expect: allow
  ot-redis/storage-removed:
    - name: a failed addition to a single server reverted
      given:
        kind: Redis
        spec:
          kubernetesConfig: {image: redis}
          storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 8Gi}}}}}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv}}
      edit: {spec.storage: null}
      expect: allow
    - {name: persistence switched off, edit: {spec.persistenceEnabled: false}, expect: warn}
    - name: from a StatefulSet that has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: kv-leader}
        spec: {volumeClaimTemplates: [{metadata: {name: kv-leader}}]}
      edit: {spec.persistenceEnabled: false}
      expect: warn
    - name: a failed addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv-leader}}
      edit: {spec.persistenceEnabled: false}
      expect: allow
  ot-redis/storage-drift:
    - {name: a new pod with the old size, scan: {}, claims: {kv-follower-kv-follower-3: 4Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {kv-leader-kv-leader-0: 8Gi}, expect: allow}
  ot-redis/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: kept, given: {spec.storage.keepAfterDelete: true}, delete: {}, expect: allow}
    - name: kept by the operator alone
      given: {spec.storage.keepAfterDelete: true, $whenDeleted: Delete}
      delete: {}
      expect: warn
    - {name: without storage, given: {spec.storage: null}, delete: {}, expect: allow}
  ot-redis/node-conf-growth:
    - {name: raised, edit: {$nodeConfSize: 3Gi}, expect: warn}
    - name: after the PVCs
      claims: {node-conf-kv-leader-0: 3Gi}
      edit: {$nodeConfSize: 3Gi}
      expect: allow
  ot-redis/node-conf-shrink:
    - {name: lowered, edit: {$nodeConfSize: 1Gi}, expect: warn}
    - name: not in use
      given: {spec.storage.nodeConfVolume: false}
      edit: {$nodeConfSize: 1Gi}
      expect: allow
  ot-redis/node-conf-class:
    - name: another StorageClass
      edit: {spec.storage.nodeConfVolumeClaimTemplate.spec.storageClassName: fast}
      expect: warn
    - name: reverted
      given: {spec.storage.nodeConfVolumeClaimTemplate.spec.storageClassName: fast}
      claims: {node-conf-kv-leader-0: 2Gi}
      edit: {spec.storage.nodeConfVolumeClaimTemplate.spec.storageClassName: standard}
      expect: allow
  ot-redis/node-conf-added:
    - name: switched on
      given: {spec.storage.nodeConfVolume: false}
      edit: {spec.storage.nodeConfVolume: true}
      expect: warn
    - name: with consent to recreate
      given: {spec.storage.nodeConfVolume: false}
      edit:
        spec.storage.nodeConfVolume: true
        metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}
      expect: allow
    - name: put back
      given: {spec.storage.nodeConfVolume: false}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: kv-leader}
        spec: {volumeClaimTemplates: [{metadata: {name: node-conf}}]}
      edit: {spec.storage.nodeConfVolume: true}
      expect: allow
  ot-redis/node-conf-removed:
    - {name: switched off, edit: {spec.storage.nodeConfVolume: false}, expect: warn}
    - name: from a StatefulSet that has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: kv-leader}
        spec: {volumeClaimTemplates: [{metadata: {name: node-conf}}]}
      edit: {spec.storage.nodeConfVolume: false}
      expect: warn
    - name: a failed addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv-leader}}
      edit: {spec.storage.nodeConfVolume: false}
      expect: allow
  ot-redis/version-step:
    - {name: down, edit: {spec.kubernetesConfig.image: "opstree/redis:v7.0.15"}, expect: warn}
    - {name: up, edit: {spec.kubernetesConfig.image: "opstree/redis:v7.4.0"}, expect: allow}
    - name: down without files
      given: {spec.storage: null}
      edit: {spec.kubernetesConfig.image: "opstree/redis:v7.0.15"}
      expect: allow
    - name: an image with its own numbers
      given: {spec.kubernetesConfig.image: "kv:7.2.6"}
      edit: {spec.kubernetesConfig.image: "kv:7.0.15"}
      expect: allow
  ot-redis/claim-field:
    - {name: access modes, edit: {spec.storage.volumeClaimTemplate.spec.accessModes: [ReadWriteMany]}, expect: warn}
    - {name: a selector, edit: {spec.storage.volumeClaimTemplate.spec.selector.matchLabels: {disk: ssd}}, expect: warn}
    - name: the default written out
      edit: {spec.storage.volumeClaimTemplate.spec.accessModes: [ReadWriteOnce]}
      expect: allow
    - name: reverted
      given: {spec.storage.volumeClaimTemplate.spec.selector.matchLabels: {disk: ssd}}
      claims: {kv-leader-kv-leader-0: 8Gi}
      edit: {spec.storage.volumeClaimTemplate.spec.selector: null}
      expect: allow
  ot-redis/recreate-drops-claims:
    - name: a growth
      given: {metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}, $whenDeleted: Delete}
      edit: {$size: 9Gi}
      expect: warn
      dataLoss: true
    - name: a label
      given: {metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}, $whenDeleted: Delete}
      edit: {metadata.labels: {team: shop}}
      expect: warn
    - name: more shards
      given: {metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}, $whenDeleted: Delete}
      edit: {spec.clusterSize: 5}
      expect: allow
    - name: by orphaning
      given:
        metadata.annotations:
          redis.opstreelabs.in/recreate-statefulset: "true"
          redis.opstreelabs.in/recreate-statefulset-strategy: orphan
        $whenDeleted: Delete
      edit: {metadata.labels: {team: shop}}
      expect: allow
    - {name: without recreating, given: {$whenDeleted: Delete}, edit: {metadata.labels: {team: shop}}, expect: allow}
    - name: at creation
      create:
        metadata: {name: kv, labels: {team: shop}, annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}}
        $whenDeleted: Delete
      expect: allow
  ot-redis/selector-label:
    - name: set
      edit: {metadata.labels: {app: shop, role: cache, redis_setup_type: mine}}
      expect: warn
      mentions: [labels.app, labels.role, labels.redis_setup_type]
    - name: with consent to recreate
      edit: {metadata.labels: {app: shop}, metadata.annotations: {redis.opstreelabs.in/recreate-statefulset: "true"}}
      expect: allow
    - name: the operator's own value
      given: {kind: Redis, spec: {kubernetesConfig: {image: redis}}}
      edit: {metadata.labels: {app: kv}}
      expect: allow
  ot-redis/any-label:
    - {name: under 0.20, operatorVersion: 0.20.2, edit: {metadata.labels: {team: shop}}, expect: warn}
    - {name: under a newer one, edit: {metadata.labels: {team: shop}}, expect: allow}
  ot-redis/too-few-leaders:
    - {name: to none, edit: {spec.clusterSize: 0}, expect: warn}
    - {name: to three, edit: {spec.clusterSize: 3}, expect: allow}
    - {name: by the leaders' own count, edit: {spec.redisLeader.replicas: 2}, expect: warn}
  ot-redis/scale-down-unsettled:
    - name: while it has failed
      given: {status.state: Failed}
      edit: {spec.clusterSize: 3}
      expect: warn
      dataLoss: true
    - {name: when ready, given: {status.state: Ready}, edit: {spec.clusterSize: 3}, expect: allow}
    - name: a growth that never began
      given: {status.state: Failed}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv-leader}, spec: {replicas: 3}}
      edit: {spec.clusterSize: 3}
      expect: allow
  ot-redis/followers-alone:
    - {name: lowered, edit: {spec.redisFollower.replicas: 2}, expect: warn}
    - name: a growth that never began
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv-follower}, spec: {replicas: 2}}
      edit: {spec.redisFollower.replicas: 2}
      expect: allow
  ot-redis/cluster-port:
    - {name: another port, edit: {spec.port: 6380}, expect: warn}
    - {name: the default written out, edit: {spec.port: 6379}, expect: allow}
  ot-redis/cluster-tls:
    - {name: switched on, edit: {spec.TLS.secret.secretName: tls}, expect: warn}
    - {name: switched off, given: {spec.TLS.secret.secretName: tls}, edit: {spec.TLS: null}, expect: warn}
    - name: another certificate
      given: {spec.TLS.secret.secretName: tls}
      edit: {spec.TLS.secret.secretName: new}
      expect: allow
    - name: a single server
      given: {kind: Redis, spec: {kubernetesConfig: {image: redis}}}
      edit: {spec.TLS.secret.secretName: tls}
      expect: allow
  ot-redis/scaled-to-nothing:
    - name: without PVCs
      given: {kind: RedisReplication, spec: {clusterSize: 3, kubernetesConfig: {image: redis}}}
      edit: {spec.clusterSize: 0}
      expect: warn
      dataLoss: true
    - name: to one
      given: {kind: RedisReplication, spec: {clusterSize: 3, kubernetesConfig: {image: redis}}}
      edit: {spec.clusterSize: 1}
      expect: allow
    - name: with PVCs
      given:
        kind: RedisReplication
        spec: {clusterSize: 3, kubernetesConfig: {image: redis}, storage: {volumeClaimTemplate: {spec: {}}}}
      edit: {spec.clusterSize: 0}
      expect: allow
    - name: with PVCs that go
      given:
        kind: RedisReplication
        spec:
          clusterSize: 3
          kubernetesConfig: {image: redis, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}
          storage: {volumeClaimTemplate: {spec: {}}}
      edit: {spec.clusterSize: 0}
      expect: warn
    - name: sentinels
      given: {kind: RedisSentinel, spec: {clusterSize: 3, kubernetesConfig: {image: redis}}}
      edit: {spec.clusterSize: 1}
      expect: allow
