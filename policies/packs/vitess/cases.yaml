apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size:
    spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate.resources.requests.storage
  customSize:
    spec.keyspaces[1].partitionings[0].custom.shards[0].tabletPools[0].dataVolumeClaimTemplate.resources.requests.storage
  accessModes:
    spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate.accessModes
  class:
    spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate.storageClassName
  selector:
    spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate.selector
  cell: "spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].cell"
  replicas: "spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].replicas"
  pool: {cell: north, type: replica, replicas: 2, vttablet: {resources: {}}}
  twoShards:
    "spec.keyspaces[1].partitionings[0].custom.shards":
      - {keyRange: {end: "80"}, databaseInitScriptSecret: {name: init, key: sql}, tabletPools: [$pool]}
      - {keyRange: {start: "80"}, databaseInitScriptSecret: {name: init, key: sql}, tabletPools: [$pool]}
  secondShardReplicas: "spec.keyspaces[1].partitionings[0].custom.shards[1].tabletPools[0].replicas"
  etcdSize: spec.globalLockserver.etcd.dataVolumeClaimTemplate.resources.requests.storage
object:
  apiVersion: planetscale.com/v2
  kind: VitessCluster
  metadata: {name: shop, namespace: web}
  spec:
    updateStrategy: {type: Immediate}
    cells: [{name: north}, {name: south}]
    keyspaces:
      - name: orders
        partitionings:
          - equal:
              parts: 2
              shardTemplate:
                databaseInitScriptSecret: {name: init, key: sql}
                tabletPools:
                  - cell: north
                    type: replica
                    replicas: 3
                    vttablet: {resources: {}}
                    dataVolumeClaimTemplate: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      - name: users
        partitionings:
          - custom:
              shards:
                - keyRange: {}
                  databaseInitScriptSecret: {name: init, key: sql}
                  tabletPools:
                    - cell: north
                      type: replica
                      replicas: 2
                      vttablet: {resources: {}}
                      dataVolumeClaimTemplate: {resources: {requests: {storage: 20Gi}}}
cases:
  vitess/tablet-shrink:
    - {name: smaller, edit: {$size: 10Gi}, expect: warn}
    - name: in a custom shard
      edit: {$customSize: 10Gi}
      expect: warn
    - name: a failed growth reverted
      claims:
        tablet:
          size: 10Gi
          labels:
            planetscale.com/cluster: shop
            planetscale.com/keyspace: orders
            planetscale.com/cell: north
            planetscale.com/tablet-type: replica
      edit: {$size: 10Gi}
      expect: allow
    - name: beside another keyspace's small PVCs
      claims: {tablet: {size: 10Gi, labels: {planetscale.com/cluster: shop, planetscale.com/keyspace: carts}}}
      edit:
        $size: 10Gi
        $customSize: 10Gi
      expect: warn
      mentions: [name=orders, name=users]
    - {name: another cell's pool, edit: {$cell: south, $size: 10Gi}, expect: allow}
  vitess/tablet-cannot-expand:
    - name: a fixed StorageClass
      claims:
        tablet:
          size: 20Gi
          class: fixed
          labels:
            planetscale.com/cluster: shop
            planetscale.com/keyspace: users
            planetscale.com/cell: north
            planetscale.com/tablet-type: replica
      edit: {$customSize: 30Gi}
      expect: warn
    - {name: a StorageClass that expands, edit: {$size: 30Gi}, expect: allow}
  vitess/tablet-class:
    - name: another StorageClass
      edit: {$class: fast}
      expect: warn
    - {name: more tablets, edit: {$replicas: 4}, expect: allow}
  vitess/etcd-shrink:
    - {name: left out, given: {$etcdSize: 5Gi}, edit: {spec.globalLockserver: null}, expect: warn}
    - {name: the default written out, edit: {$etcdSize: 1Gi}, expect: allow}
  vitess/etcd-cannot-expand:
    - name: a fixed StorageClass
      claims: {shop-etcd-faf13de3-1: {size: 1Gi, class: fixed}}
      edit: {$etcdSize: 5Gi}
      expect: warn
    - {name: a StorageClass that expands, edit: {$etcdSize: 5Gi}, expect: allow}
  vitess/etcd-class:
    - name: another StorageClass
      edit: {spec.globalLockserver.etcd.dataVolumeClaimTemplate.storageClassName: fast}
      expect: warn
    - name: created
      create: {spec.globalLockserver.etcd.dataVolumeClaimTemplate.storageClassName: fast}
      expect: allow
  vitess/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: orphaning, delete: {propagationPolicy: Orphan}, expect: allow}
  vitess/version-step:
    - name: a major skipped
      given: {spec.images.vttablet: "vitess/lite:v20.0.3"}
      edit: {spec.images.vttablet: "vitess/lite:v22.0.1"}
      expect: warn
    - name: the next one
      given: {spec.images.vttablet: "vitess/lite:v20.0.3"}
      edit: {spec.images.vttablet: "vitess/lite:v21.0.1"}
      expect: allow
    - name: a later major skipped
      given: {spec.images.vttablet: "vitess/lite:v25.0.1"}
      edit: {spec.images.vttablet: "vitess/lite:v27.0.1"}
      expect: warn
  vitess/growth-not-released:
    - {name: by default, given: {spec.updateStrategy: null}, edit: {$size: 30Gi}, expect: warn}
    - name: allowed
      given: {spec.updateStrategy: {type: External, external: {allowResourceChanges: [storage]}}}
      edit: {$size: 30Gi}
      expect: allow
    - name: another cell's pool
      given: {spec.updateStrategy: null}
      edit: {$cell: south, $size: 30Gi}
      expect: allow
  vitess/claim-template:
    - name: access modes
      edit: {$accessModes: [ReadWriteMany]}
      expect: warn
    - name: a selector
      edit: {$selector: {matchLabels: {disk: a}}}
      expect: warn
    - name: another cell's pool
      edit:
        $cell: south
        $accessModes: [ReadWriteMany]
      expect: allow
    - name: removed whole
      edit: {"spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate": null}
      expect: pass
    - name: reverted to the access modes of the PVCs
      given: {$accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: tablet
          labels:
            planetscale.com/cluster: shop
            planetscale.com/keyspace: orders
            planetscale.com/cell: north
            planetscale.com/tablet-type: replica
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      edit: {$accessModes: [ReadWriteOnce]}
      expect: allow
  vitess/claim-template-removed:
    - name: removed
      edit: {"spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate": null}
      expect: warn
      dataLoss: true
    - name: another cell's pool
      edit:
        $cell: south
        "spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[0].dataVolumeClaimTemplate": null
      expect: allow
  vitess/keyspace-erased:
    - name: renamed
      given: {"spec.keyspaces[0].turndownPolicy": Immediate}
      edit: {"spec.keyspaces[0].name": sales}
      expect: warn
      dataLoss: true
    - {name: by default, edit: {"spec.keyspaces[0]": null}, expect: pass}
    - name: emptied before
      given:
        "spec.keyspaces[0].turndownPolicy": Immediate
        "spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools": null
      edit: {"spec.keyspaces[0]": null}
      expect: allow
  vitess/keyspace-removed:
    - {name: removed, edit: {"spec.keyspaces[1]": null}, expect: warn}
    - name: at once
      given: {"spec.keyspaces[0].turndownPolicy": Immediate}
      edit: {"spec.keyspaces[0]": null}
      expect: pass
    - name: emptied before
      given: {"spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools": null}
      edit: {"spec.keyspaces[0]": null}
      expect: allow
  vitess/shards-replaced:
    - {name: more parts, edit: {"spec.keyspaces[0].partitionings[0].equal.parts": 4}, expect: warn}
    - {name: wider names, edit: {"spec.keyspaces[0].partitionings[0].equal.hexWidth": 4}, expect: warn}
    - name: a key range
      edit: {"spec.keyspaces[1].partitionings[0].custom.shards[0].keyRange.end": "80"}
      expect: warn
    - {name: the default written out, edit: {"spec.keyspaces[0].partitionings[0].equal.hexWidth": 0}, expect: allow}
    - name: a second one put in front
      edit:
        "spec.keyspaces[0].partitionings":
          - {equal: {parts: 4, shardTemplate: {databaseInitScriptSecret: {name: init, key: sql}}}}
          - {equal: {parts: 2, shardTemplate: {databaseInitScriptSecret: {name: init, key: sql}}}}
      expect: allow
    - name: after a resharding
      given:
        "spec.keyspaces[0].partitionings[equal.parts=4]":
          equal:
            parts: 4
            shardTemplate:
              databaseInitScriptSecret: {name: init, key: sql}
              tabletPools:
                - cell: north
                  type: replica
                  replicas: 2
                  vttablet: {resources: {}}
                  dataVolumeClaimTemplate: {resources: {requests: {storage: 10Gi}}}
      edit: {"spec.keyspaces[0].partitionings[0]": null}
      expect: allow
  vitess/database-name:
    - {name: set, edit: {"spec.keyspaces[0].databaseName": orders}, expect: warn}
    - name: the default written out
      given: {"spec.keyspaces[0].databaseName": ""}
      edit: {"spec.keyspaces[0].databaseName": vt_orders}
      expect: allow
  vitess/no-primary-candidate:
    - {name: to zero, edit: {$replicas: 0}, expect: warn, dataLoss: true}
    - name: another type
      edit: {"spec.keyspaces[1].partitionings[0].custom.shards[0].tabletPools[0].type": rdonly}
      expect: warn
    - {name: to one, edit: {$replicas: 1}, expect: allow}
    - name: on the way to removal
      edit: {"spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools": null}
      expect: allow
    - {name: in one shard of two, given: $twoShards, edit: {$secondShardReplicas: 0}, expect: warn}
    - name: a new shard that only reads
      edit:
        "spec.keyspaces[1].partitionings[0].custom.shards[keyRange.start=80]":
          keyRange: {start: "80"}
          databaseInitScriptSecret: {name: init, key: sql}
          tabletPools: [{$pool: {type: rdonly}}]
      expect: pass
  vitess/too-few-for-semi-sync:
    - {name: to one, given: {"spec.keyspaces[0].durabilityPolicy": semi_sync}, edit: {$replicas: 1}, expect: warn}
    - {name: to two, given: {"spec.keyspaces[0].durabilityPolicy": cross_cell}, edit: {$replicas: 2}, expect: allow}
    - name: beside one that only reads
      given:
        "spec.keyspaces[0].durabilityPolicy": semi_sync
        "spec.keyspaces[0].partitionings[0].equal.shardTemplate.tabletPools[type=rdonly]":
          type: rdonly
          cell: north
          replicas: 1
          vttablet: {resources: {}}
      edit: {$replicas: 1}
      expect: warn
    - name: in one shard of two
      given: [$twoShards, {"spec.keyspaces[1].durabilityPolicy": semi_sync}]
      edit: {$secondShardReplicas: 1}
      expect: warn
    - name: switched on with one tablet
      given: {$replicas: 1}
      edit: {"spec.keyspaces[0].durabilityPolicy": semi_sync}
      expect: warn
    - {name: switched on with three, edit: {"spec.keyspaces[0].durabilityPolicy": semi_sync}, expect: allow}
  vitess/lockserver:
    - name: to another server
      edit: {spec.globalLockserver.external: {implementation: etcd2, address: "a:2379", rootPath: /a}}
      expect: warn
      mentions: [rootPath, implementation]
    - name: another address of the same one
      given: {spec.globalLockserver.external: {implementation: etcd2, address: "a:2379", rootPath: /a}}
      edit: {spec.globalLockserver.external.address: "b:2379"}
      expect: allow
