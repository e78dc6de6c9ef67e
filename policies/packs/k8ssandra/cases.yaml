apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  namespace: "spec.cassandra.datacenters[0].metadata.namespace"
  size: spec.cassandra.storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage
  westSize: "spec.cassandra.datacenters[metadata.name=west].size"
  numTokens: spec.cassandra.config.cassandraYaml.num_tokens
  internodeEncryption: spec.cassandra.config.cassandraYaml.server_encryption_options.internode_encryption
  pvcs: [{name: commitlog, mountPath: /commitlog, pvcSpec: {resources: {requests: {storage: 5Gi}}}}]
  extraVolume: {spec.cassandra.extraVolumes.pvcs: $pvcs}
  ownRacks: "spec.cassandra.datacenters[0].racks"
  threeRacks: {spec.cassandra.racks: [{name: ra}, {name: rb}, {name: rc}]}
  overriddenRack: {$ownRacks: [{name: rb, nodeAffinityLabels: {disk: ssd}}]}
object:
  apiVersion: k8ssandra.io/v1alpha1
  kind: K8ssandraCluster
  metadata: {name: ring, namespace: db}
  spec:
    cassandra:
      serverVersion: 4.1.5
      storageConfig:
        cassandraDataVolumeClaimSpec:
          storageClassName: standard
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 20Gi}}
      datacenters: [{metadata: {name: east}, size: 3}]
  status: {datacenters: {east: {}}}
cases:
  k8ssandra/storage-shrink:
    - name: back to PVCs in another namespace
      given: {$namespace: far}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        spec: {resources: {requests: {storage: 10Gi}}}
        metadata:
          name: server-data-ring-east-default-sts-0
          namespace: far
          labels: {cassandra.datastax.com/datacenter: east}
      edit: {$size: 10Gi}
      expect: allow
    - name: beside another datacenter
      claims: {server-data-ring-west-default-sts-0: 10Gi}
      edit: {$size: 10Gi}
      expect: deny
    - {name: for the cluster, edit: {$size: 10Gi}, expect: deny}
    - name: moved to the datacenter
      edit:
        "spec.cassandra.datacenters[0].storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage": 20Gi
      expect: allow
    - name: a refused growth reverted
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {storageConfig: {cassandraDataVolumeClaimSpec: {resources: {requests: {storage: 10Gi}}}}}
      edit: {$size: 10Gi}
      expect: allow
    - name: back to the PVCs
      claims: {server-data-ring-east-default-sts-0: {size: 10Gi, labels: {cassandra.datastax.com/datacenter: east}}}
      edit: {$size: 10Gi}
      expect: allow
  k8ssandra/storage-cannot-expand:
    - name: a fixed StorageClass
      given:
        spec.cassandra.storageConfig.cassandraDataVolumeClaimSpec.storageClassName: fixed
        spec.cassandra.metadata.annotations: {cassandra.datastax.com/allow-storage-changes: "true"}
      edit: {$size: 30Gi}
      expect: warn
    - name: in another Kubernetes cluster
      given:
        spec.cassandra.storageConfig.cassandraDataVolumeClaimSpec.storageClassName: fixed
        "spec.cassandra.datacenters[0].k8sContext": far
      edit: {$size: 30Gi}
      expect: pass
  k8ssandra/storage-class:
    - name: another StorageClass
      edit: {spec.cassandra.storageConfig.cassandraDataVolumeClaimSpec.storageClassName: fast}
      expect: deny
    - name: for a new datacenter
      edit:
        "spec.cassandra.datacenters[metadata.name=west]":
          metadata: {name: west}
          size: 3
          storageConfig: {cassandraDataVolumeClaimSpec: {storageClassName: fast}}
      expect: allow
  k8ssandra/storage-drift:
    - name: a refused growth
      scan: {}
      claims: {server-data-ring-east-default-sts-0: {size: 10Gi, labels: {cassandra.datastax.com/datacenter: east}}}
      expect: deny
    - name: in step
      scan: {}
      claims: {server-data-ring-east-default-sts-0: {size: 20Gi, labels: {cassandra.datastax.com/datacenter: east}}}
      expect: allow
  k8ssandra/storage-consent:
    - name: for the cluster
      edit:
        $size: 30Gi
        spec.cassandra.metadata.annotations: {cassandra.datastax.com/allow-storage-changes: "true"}
      expect: allow
    - {name: without it, edit: {$size: 30Gi}, expect: deny}
    - name: for the datacenter
      edit:
        $size: 30Gi
        "spec.cassandra.datacenters[0].metadata.annotations": {cassandra.datastax.com/allow-storage-changes: "true"}
      expect: allow
    - name: a refused shrink reverted
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {storageConfig: {cassandraDataVolumeClaimSpec: {resources: {requests: {storage: 30Gi}}}}}
      edit: {$size: 30Gi}
      expect: allow
  k8ssandra/claim-field:
    - name: for the datacenter
      edit:
        "spec.cassandra.datacenters[0].storageConfig.cassandraDataVolumeClaimSpec":
          accessModes: [ReadWriteMany]
          selector: {}
      expect: deny
    - name: a selector
      edit: {spec.cassandra.storageConfig.cassandraDataVolumeClaimSpec.selector.matchLabels: {disk: ssd}}
      expect: deny
    - name: reverted
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {storageConfig: {cassandraDataVolumeClaimSpec: {accessModes: [ReadWriteMany]}}}
      edit: {spec.cassandra.storageConfig.cassandraDataVolumeClaimSpec.accessModes: [ReadWriteMany]}
      expect: allow
  k8ssandra/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - name: with its PVCs kept
      given: {spec.cassandra.metadata.annotations: {cassandra.datastax.com/delete-pvc: "false"}}
      delete: {}
      expect: allow
  k8ssandra/version-step:
    - {name: down, edit: {spec.cassandra.serverVersion: 3.11.17}, expect: warn}
    - {name: up, edit: {spec.cassandra.serverVersion: 5.0.2}, expect: allow}
    - name: another server
      given: {spec.cassandra.serverType: dse, spec.cassandra.serverVersion: 7.0.0}
      edit: {spec.cassandra.serverVersion: 6.9.0}
      expect: allow
    - name: a stalled upgrade reverted
      given: {spec.cassandra.serverVersion: 5.0.2}
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {serverVersion: 4.1.5}
      edit: {spec.cassandra.serverVersion: 4.1.5}
      expect: allow
  k8ssandra/decommission-under-way:
    - name: put back too late
      given: {status.datacenters.west.decommissionProgress: Decommissioning}
      edit: {$westSize: 3}
      expect: warn
    - name: put back in time
      given: {status.datacenters.west.decommissionProgress: UpdatingReplication}
      edit: {$westSize: 3}
      expect: allow
    - name: another field
      given: {status.datacenters.west.decommissionProgress: Decommissioning}
      edit: {"spec.cassandra.datacenters[0].size": 4}
      expect: allow
  k8ssandra/only-datacenter:
    - {name: the only one renamed, edit: {"spec.cassandra.datacenters[0].metadata.name": west}, expect: deny}
    - {name: one of two, given: {$westSize: 3}, edit: {"spec.cassandra.datacenters[1]": null}, expect: pass}
  k8ssandra/datacenter-removed:
    - {name: the only one, edit: {"spec.cassandra.datacenters[0].metadata.name": west}, expect: pass}
    - name: one of two
      given: {$westSize: 3}
      edit: {"spec.cassandra.datacenters[1]": null}
      expect: warn
      dataLoss: true
    - name: beside an external one
      given: {spec.externalDatacenters: [old]}
      edit: {spec.cassandra.datacenters: []}
      expect: warn
    - name: one that never started
      given: {status: null}
      edit: {"spec.cassandra.datacenters[0].metadata.name": west}
      expect: warn
    - {name: one added, edit: {$westSize: 3}, expect: allow}
  k8ssandra/datacenter-taken:
    - name: in another namespace
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east, namespace: db}
        spec: {clusterName: other}
      create: {$namespace: far}
      expect: allow
    - name: by another cluster
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {clusterName: other}
      create: {}
      expect: deny
    - name: its own
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {clusterName: ring}
      create: {}
      expect: allow
    - name: in another Kubernetes cluster
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {clusterName: other}
      create: {"spec.cassandra.datacenters[0].k8sContext": far}
      expect: allow
  k8ssandra/datacenter-name:
    - {name: another name, edit: {"spec.cassandra.datacenters[0].datacenterName": East_1}, expect: deny}
    - {name: the default written out, edit: {"spec.cassandra.datacenters[0].datacenterName": east}, expect: allow}
    - name: reverted
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        status: {datacenterName: East_1}
      edit: {"spec.cassandra.datacenters[0].datacenterName": East_1}
      expect: allow
    - {name: an empty name, edit: {"spec.cassandra.datacenters[0].datacenterName": ""}, expect: allow}
  k8ssandra/datacenter-moved:
    - {name: to another context, edit: {"spec.cassandra.datacenters[0].k8sContext": far}, expect: warn}
    - {name: to another namespace, edit: {$namespace: far}, expect: warn}
    - {name: from another namespace, given: {$namespace: far}, edit: {$namespace: db}, expect: warn}
    - {name: the default written out, edit: {$namespace: db}, expect: allow}
  k8ssandra/cluster-name:
    - {name: another name, edit: {spec.cassandra.clusterName: other}, expect: warn}
    - {name: the default written out, edit: {spec.cassandra.clusterName: ring}, expect: allow}
  k8ssandra/tokens:
    - name: for the datacenter
      given: {"spec.cassandra.datacenters[0].serverVersion": 3.11.17}
      edit: {"spec.cassandra.datacenters[0].config.cassandraYaml.num_tokens": 16}
      expect: deny
    - {name: lowered, edit: {$numTokens: 8}, expect: deny}
    - {name: the default written out, edit: {$numTokens: 16}, expect: allow}
    - name: left to an upgrade
      given: {spec.cassandra.serverVersion: 3.11.17}
      edit: {spec.cassandra.serverVersion: 4.1.5}
      expect: warn
    - name: kept in an upgrade
      given: {spec.cassandra.serverVersion: 3.11.17}
      edit: {spec.cassandra.serverVersion: 4.1.5, $numTokens: 256}
      expect: allow
    - name: to what runs
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {config: {cassandra-yaml: {num_tokens: 256}}}
      edit: {$numTokens: 256}
      expect: allow
  k8ssandra/rack-removed:
    - name: the default rack replaced
      edit: {spec.cassandra.racks: [{name: ra}, {name: rb}, {name: rc}]}
      expect: deny
    - {name: the default written out, edit: {"spec.cassandra.datacenters[0].racks": [{name: default}]}, expect: allow}
    - name: a refused rack reverted
      given: {"spec.cassandra.datacenters[0].racks": [{name: ra}, {name: rb}]}
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east}
        spec: {racks: [{name: ra}]}
      edit: {"spec.cassandra.datacenters[0].racks": [{name: ra}]}
      expect: pass
    - {name: one of the cluster's racks overridden, given: $threeRacks, edit: $overriddenRack, expect: allow}
    - {name: the override dropped, given: [$threeRacks, $overriddenRack], edit: {$ownRacks: null}, expect: allow}
    - name: moved to the datacenter
      given: $threeRacks
      edit: {spec.cassandra.racks: null, $ownRacks: [{name: ra}, {name: rb}, {name: rc}]}
      expect: allow
    - name: removed from the cluster beside an override
      given: [$threeRacks, $overriddenRack]
      edit: {spec.cassandra.racks: [{name: ra}, {name: rb}]}
      expect: deny
      mentions: [1 problem, "racks[name=rc]"]
    - name: a refused rack reverted in another namespace
      given: [$threeRacks, {$namespace: far}]
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east, namespace: far}
        spec: {racks: [{name: ra}, {name: rb}]}
      edit: {spec.cassandra.racks: [{name: ra}, {name: rb}]}
      expect: allow
  k8ssandra/rack-without-nodes:
    - {name: at the same size, edit: {spec.cassandra.racks: [{name: default}, {name: rb}]}, expect: warn}
    - name: with nodes
      edit: {spec.cassandra.racks: [{name: default}, {name: rb}], "spec.cassandra.datacenters[0].size": 6}
      expect: allow
    - {name: in the datacenter, given: $threeRacks, edit: {$ownRacks: [{name: rd}]}, expect: warn}
    - name: while only another datacenter grows
      given: [$threeRacks, {$westSize: 3}]
      edit: {$ownRacks: [{name: rd}], $westSize: 6}
      expect: warn
    - {name: in a new cluster, create: $threeRacks, expect: allow}
  k8ssandra/size-below-racks:
    - name: two for three
      given: {spec.cassandra.racks: [{name: ra}, {name: rb}, {name: rc}]}
      edit: {"spec.cassandra.datacenters[0].size": 2}
      expect: warn
    - {name: two for one, edit: {"spec.cassandra.datacenters[0].size": 2}, expect: allow}
    - name: beside an override of one rack
      given: [$threeRacks, $overriddenRack]
      edit: {"spec.cassandra.datacenters[0].size": 2}
      expect: warn
    - name: below the datacenter's own racks
      given: {$ownRacks: [{name: ra}, {name: rb}, {name: rc}]}
      edit: {"spec.cassandra.datacenters[0].size": 2}
      expect: warn
  k8ssandra/internode-encryption:
    - name: switched on
      edit: {"spec.cassandra.datacenters[0].config.cassandraYaml.server_encryption_options.internode_encryption": all}
      expect: warn
    - {name: switched off, given: {$internodeEncryption: all}, edit: {spec.cassandra.config: null}, expect: warn}
    - {name: the default written out, edit: {$internodeEncryption: none}, expect: allow}
    - {name: widened, given: {$internodeEncryption: dc}, edit: {$internodeEncryption: all}, expect: allow}
  k8ssandra/extra-volume-removed:
    - {name: of the cluster, given: $extraVolume, edit: {spec.cassandra.extraVolumes: null}, expect: warn}
    - name: another in the datacenter
      given: $extraVolume
      expect: allow
      edit:
        "spec.cassandra.datacenters[0].extraVolumes.pvcs":
          - {name: hints, mountPath: /hints, pvcSpec: {resources: {requests: {storage: 5Gi}}}}
    - name: moved to the datacenter
      given: $extraVolume
      edit: {spec.cassandra.extraVolumes: null, "spec.cassandra.datacenters[0].extraVolumes.pvcs": $pvcs}
      expect: allow
