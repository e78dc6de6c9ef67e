apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  storageSize: "spec.starRocksBeSpec.storageVolumes[0].storageSize"
  class: "spec.starRocksBeSpec.storageVolumes[0].storageClassName"
  spill: "spec.starRocksBeSpec.storageVolumes[name=spill]"
  computeNodes:
    image: "starrocks/cn-ubuntu:3.4.3"
    replicas: 3
    storageVolumes: [{name: cache, storageSize: 50Gi, mountPath: /opt/starrocks/cn/storage}]
  beSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: olap-be}
    spec:
      replicas: 3
      podManagementPolicy: Parallel
      volumeClaimTemplates:
        - {metadata: {name: be-data}, spec: {storageClassName: standard, resources: {requests: {storage: 100Gi}}}}
        - {metadata: {name: be-log}}
object:
  apiVersion: starrocks.com/v1
  kind: StarRocksCluster
  metadata: {name: olap, namespace: db}
  spec:
    starRocksFeSpec:
      image: starrocks/fe-ubuntu:3.4.3
      replicas: 3
      storageVolumes: [{name: fe-meta, storageSize: 10Gi, mountPath: /opt/starrocks/fe/meta}]
    starRocksBeSpec:
      image: starrocks/be-ubuntu:3.4.3
      replicas: 3
      storageVolumes:
        - {name: be-data, storageSize: 100Gi, mountPath: /opt/starrocks/be/storage}
        - {name: be-log, storageSize: 5Gi, mountPath: /opt/starrocks/be/log}
cases:
  starrocks/volume-growth:
    - name: larger
      claims: {be-data-olap-be-0: 100Gi}
      edit: {$storageSize: 200Gi}
      expect: deny
      mentions: delete statefulset olap-be
    - name: of a warehouse
      given:
        kind: StarRocksWarehouse
        spec: {starRocksCluster: olap, template: $computeNodes}
      edit: {"spec.template.storageVolumes[0].storageSize": 80Gi}
      expect: deny
    - name: PVCs raised by hand
      cluster: $beSet
      claims: {be-data-olap-be-0: 200Gi}
      edit: {$storageSize: 200Gi}
      expect: allow
    - name: a shrink reverted
      given: {$storageSize: 50Gi}
      cluster: $beSet
      edit: {$storageSize: 100Gi}
      expect: allow
    - {name: of an emptyDir, given: {$class: emptyDir}, edit: {$storageSize: 200Gi}, expect: allow}
  starrocks/volume-shrink:
    - {name: smaller, edit: {"spec.starRocksFeSpec.storageVolumes[0].storageSize": 5Gi}, expect: deny}
    - name: a growth reverted
      given: {$storageSize: 200Gi}
      cluster: $beSet
      edit: {$storageSize: 100Gi}
      expect: allow
    - name: reverted for the FEs
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: olap-fe}
        spec:
          podManagementPolicy: Parallel
          volumeClaimTemplates: [{metadata: {name: fe-meta}, spec: {resources: {requests: {storage: 5Gi}}}}]
      edit: {"spec.starRocksFeSpec.storageVolumes[0].storageSize": 5Gi}
      expect: allow
    - name: of compute nodes
      given: {spec.starRocksCnSpec: $computeNodes}
      edit: {"spec.starRocksCnSpec.storageVolumes[0].storageSize": 5Gi}
      expect: deny
    - name: reverted for compute nodes
      given: {spec.starRocksCnSpec: $computeNodes}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: olap-cn}
        spec:
          podManagementPolicy: Parallel
          volumeClaimTemplates: [{metadata: {name: cache}, spec: {resources: {requests: {storage: 5Gi}}}}]
      edit: {"spec.starRocksCnSpec.storageVolumes[0].storageSize": 5Gi}
      expect: allow
    - name: reverted for a warehouse
      given:
        kind: StarRocksWarehouse
        spec: {starRocksCluster: olap, template: $computeNodes}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: olap-warehouse-cn}
        spec:
          podManagementPolicy: Parallel
          volumeClaimTemplates: [{metadata: {name: cache}, spec: {resources: {requests: {storage: 5Gi}}}}]
      edit: {"spec.template.storageVolumes[0].storageSize": 5Gi}
      expect: allow
  starrocks/volume-class:
    - {name: another StorageClass, edit: {$class: fast}, expect: deny}
    - name: reverted
      given: {$class: fast}
      cluster: $beSet
      edit: {$class: standard}
      expect: allow
  starrocks/volume-added:
    - {name: a PVC, edit: {$spill: {name: spill, storageSize: 10Gi, mountPath: /spill}}, expect: deny}
    - name: an emptyDir
      edit: {$spill: {name: spill, storageClassName: emptyDir, storageSize: 10Gi, mountPath: /spill}}
      expect: allow
    - {name: of size zero, edit: {$spill: {name: spill, storageSize: 0Gi, mountPath: /spill}}, expect: allow}
    - name: with a new component
      edit: {spec.starRocksCnSpec: $computeNodes}
      expect: allow
    - name: a hostPath
      edit: {$spill: {name: spill, hostPath: {path: /spill}, storageSize: 10Gi, mountPath: /spill}}
      expect: allow
    - name: a removal reverted
      given: {"spec.starRocksBeSpec.storageVolumes[name=be-log]": null}
      cluster: $beSet
      edit:
        "spec.starRocksBeSpec.storageVolumes[name=be-log]":
          {name: be-log, storageSize: 5Gi, mountPath: /opt/starrocks/be/log}
      expect: allow
    - name: one that the StatefulSet lacks
      cluster: $beSet
      edit: {$spill: {name: spill, storageSize: 10Gi, mountPath: /spill}}
      expect: deny
    - name: an EmptyDir with a capital
      edit: {$spill: {name: spill, storageClassName: EmptyDir, storageSize: 10Gi, mountPath: /spill}}
      expect: allow
  starrocks/volume-removed:
    - name: to a hostPath
      edit: {$class: hostPath, "spec.starRocksBeSpec.storageVolumes[0].hostPath.path": /data}
      expect: deny
    - name: an addition reverted
      given: {$spill: {name: spill, storageSize: 10Gi, mountPath: /spill}}
      cluster: $beSet
      edit: {$spill: null}
      expect: allow
    - name: with the compute nodes
      given: {spec.starRocksCnSpec: $computeNodes}
      edit: {spec.starRocksCnSpec: null}
      expect: allow
    - name: one that the StatefulSet has
      cluster: $beSet
      edit:
        spec.starRocksBeSpec.storageVolumes: [{name: be-data, storageSize: 100Gi, mountPath: /opt/starrocks/be/storage}]
      expect: deny
    - name: a hostPath that the StorageClass outranks
      given: {$class: standard}
      edit: {"spec.starRocksBeSpec.storageVolumes[0].hostPath.path": /data}
      expect: pass
  starrocks/volume-drift:
    - {name: a refused growth, scan: {}, claims: {be-data-olap-be-0: 50Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {be-data-olap-be-0: 100Gi}, expect: allow}
  starrocks/delete:
    - name: with the tables
      given: {spec.starRocksBeSpec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
      delete: {}
      expect: warn
      dataLoss: true
    - name: with the metadata
      given: {spec.starRocksFeSpec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
      delete: {}
      expect: warn
    - {name: by default, delete: {}, expect: allow}
  starrocks/version-step:
    - {name: two versions down, edit: {spec.starRocksFeSpec.image: "starrocks/fe-ubuntu:3.2.2"}, expect: warn}
    - {name: one down, edit: {spec.starRocksFeSpec.image: "starrocks/fe-ubuntu:3.3.14"}, expect: allow}
    - {name: two versions up, edit: {spec.starRocksBeSpec.image: "starrocks/be-ubuntu:4.0.6"}, expect: warn}
    - {name: one up, edit: {spec.starRocksBeSpec.image: "starrocks/be-ubuntu:3.5.2"}, expect: allow}
    - name: of compute nodes
      given: {spec.starRocksCnSpec: $computeNodes}
      edit: {spec.starRocksCnSpec.image: "starrocks/cn-ubuntu:4.0.6"}
      expect: warn
    - name: of a warehouse
      given: {kind: StarRocksWarehouse, spec: {starRocksCluster: olap, template: $computeNodes}}
      edit: {spec.template.image: "starrocks/cn-ubuntu:4.0.6"}
      expect: warn
  starrocks/fe-to-one:
    - {name: left out, edit: {spec.starRocksFeSpec.replicas: null}, expect: deny}
    - {name: stopped, edit: {spec.starRocksFeSpec.replicas: 0}, expect: allow}
    - name: in a recovery
      edit: {spec.starRocksFeSpec.replicas: 1, spec.disasterRecovery: {enabled: true, generation: 1}}
      expect: allow
    - name: a scale-up that was not applied
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: olap-fe}, spec: {replicas: 1}}
      edit: {spec.starRocksFeSpec.replicas: 1}
      expect: allow
    - {name: to two, edit: {spec.starRocksFeSpec.replicas: 2}, expect: pass}
    - name: the StatefulSet cannot be read
      unavailable: [StatefulSet]
      edit: {spec.starRocksFeSpec.replicas: 1}
      expect: warn
  starrocks/fe-scale-down:
    - {name: to two, edit: {spec.starRocksFeSpec.replicas: 2}, expect: warn}
    - name: a scale-up that was not applied
      given: {spec.starRocksFeSpec.replicas: 5}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: olap-fe}, spec: {replicas: 3}}
      edit: {spec.starRocksFeSpec.replicas: 3}
      expect: allow
  starrocks/be-scale-down:
    - {name: left out, edit: {spec.starRocksBeSpec.replicas: null}, expect: warn, dataLoss: true}
    - {name: stopped, edit: {spec.starRocksBeSpec.replicas: 0}, expect: allow}
    - name: a scale-up that was not applied
      given: {spec.starRocksBeSpec.replicas: 5}
      cluster: $beSet
      edit: {spec.starRocksBeSpec.replicas: 3}
      expect: allow
    - name: compute nodes
      given: {spec.starRocksCnSpec: $computeNodes}
      scale: 1
      expect: allow
  starrocks/be-removed:
    - {name: removed, edit: {spec.starRocksBeSpec: null}, expect: warn, dataLoss: true}
    - name: added
      given: {spec.starRocksBeSpec: null}
      edit: {spec.starRocksBeSpec: {image: "starrocks/be-ubuntu:3.4.3"}}
      expect: allow
  starrocks/fe-without-volume:
    - {name: beside BEs with disks, create: {spec.starRocksFeSpec.storageVolumes: null}, expect: warn, dataLoss: true}
    - name: a trial with no disks
      create: {spec.starRocksFeSpec.storageVolumes: null, spec.starRocksBeSpec.storageVolumes: null}
      expect: allow
    - {name: with a volume, create: {}, expect: allow}
    - name: an old fault
      given: {spec.starRocksFeSpec.storageVolumes: null}
      edit: {spec.starRocksBeSpec.replicas: 4}
      expect: allow
    - {name: an empty list, create: {spec.starRocksFeSpec.storageVolumes: []}, expect: warn}
  starrocks/mount:
    - {name: another path, edit: {"spec.starRocksFeSpec.storageVolumes[0].mountPath": /meta}, expect: warn}
    - {name: a sub-path, edit: {"spec.starRocksBeSpec.storageVolumes[0].subPath": data}, expect: warn}
    - {name: an empty one, edit: {"spec.starRocksBeSpec.storageVolumes[0].subPath": ""}, expect: allow}
    - {name: of the log, edit: {"spec.starRocksBeSpec.storageVolumes[1].mountPath": /var/log/be}, expect: allow}
    - name: another directory of the host
      given: {"spec.starRocksBeSpec.storageVolumes[0].hostPath.path": /data}
      edit: {"spec.starRocksBeSpec.storageVolumes[0].hostPath.path": /mnt}
      expect: warn
