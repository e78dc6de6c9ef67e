apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  data: {spec: {volumeMode: Block, resources: {requests: {storage: 20Gi}}}}
  size: "spec.storage.storageClassDeviceSets[0].volumeClaimTemplates[0].spec.resources.requests.storage"
  less: {$size: 10Gi}
  claims: {bulk-data-0x7k2p: 10Gi}
  more: {$size: 30Gi}
  class: "spec.storage.storageClassDeviceSets[0].volumeClaimTemplates[0].spec.storageClassName"
  monSize: spec.mon.volumeClaimTemplate.spec.resources.requests.storage
  monClass: spec.mon.volumeClaimTemplate.spec.storageClassName
  external: {spec.external.enable: true}
  olderImage: "ceph/ceph:v19.2.3"
  older: {spec.cephVersion.image: $olderImage}
  count: "spec.storage.storageClassDeviceSets[0].count"
  devices: "spec.storage.nodes[1].devices"
  templates: "spec.storage.storageClassDeviceSets[0].volumeClaimTemplates"
  encrypted: "spec.storage.storageClassDeviceSets[0].encrypted"
  classed: {spec.storage.config.deviceClass: fast}
object:
  apiVersion: ceph.rook.io/v1
  kind: CephCluster
  metadata: {name: ceph, namespace: rook}
  spec:
    cephVersion: {image: "ceph/ceph:v20.2.0"}
    dataDirHostPath: /var/lib/rook
    mon: {count: 3, volumeClaimTemplate: {spec: {storageClassName: standard}}}
    storage:
      nodes:
        - {name: left, config: {osdsPerDevice: "1"}}
        - {name: right, devices: [{name: sdb, config: {osdsPerDevice: "1"}}]}
      storageClassDeviceSets: [{name: bulk, count: 3, volumeClaimTemplates: [$data]}]
cases:
  rook-ceph/osd-shrink:
    - {name: smaller, edit: $less, expect: warn}
    - {name: a skipped growth reverted, claims: $claims, edit: $less, expect: allow}
  rook-ceph/osd-cannot-expand:
    - {name: a fixed StorageClass, claims: {bulk-data-0x7k2p: {size: 20Gi, class: fixed}}, edit: $more, expect: warn}
    - {name: a StorageClass that expands, edit: $more, expect: allow}
  rook-ceph/osd-class:
    - {name: another, claims: $claims, edit: {$class: fast}, expect: warn}
    - {name: that of the PVCs, claims: $claims, edit: {$class: standard}, expect: allow}
  rook-ceph/osd-drift:
    - {name: larger than the PVCs, scan: {}, claims: $claims, expect: warn}
    - {name: in step, scan: $less, claims: $claims, expect: allow}
  rook-ceph/mon-shrink:
    - {name: below the default, edit: {$monSize: 5Gi}, expect: warn}
    - {name: to that of the PVCs, claims: {rook-ceph-mon-a: 5Gi}, edit: {$monSize: 5Gi}, expect: allow}
  rook-ceph/mon-cannot-expand:
    - {name: a fixed StorageClass, given: {$monClass: fixed}, edit: {$monSize: 20Gi}, expect: warn}
    - {name: a StorageClass that expands, edit: {$monSize: 20Gi}, expect: allow}
  rook-ceph/mon-class:
    - {name: another, edit: {$monClass: fast}, expect: warn}
    - name: that of the PVCs
      given: {$monClass: null}
      claims: {rook-ceph-mon-a: 10Gi}
      edit: {$monClass: standard}
      expect: allow
  rook-ceph/delete:
    - {name: its own, delete: {}, expect: warn, dataLoss: true}
    - {name: an external one, given: $external, delete: {}, expect: allow}
  rook-ceph/version-step:
    - {name: an older release, edit: $older, expect: warn}
    - name: an image that never started reverted
      given: {status.version.image: $olderImage}
      edit: $older
      expect: allow
    - {name: an older patch, given: $older, edit: {spec.cephVersion.image: "ceph/ceph:v19.2.2"}, expect: allow}
  rook-ceph/network:
    - {name: to the host, edit: {spec.network.hostNetwork: true}, expect: warn}
    - name: to Multus
      edit: {spec.network: {provider: multus, selectors: {public: net}}}
      expect: warn
      mentions: selectors
    - name: other addresses
      edit: {spec.network: {ipFamily: IPv6, dualStack: true, addressRanges: {public: ["fd00::/64"]}}}
      expect: warn
      mentions: [ipFamily, dualStack, addressRanges]
    - name: respelled
      given: {spec.network: {hostNetwork: true, provider: ""}}
      edit: {spec.network: {provider: host, ipFamily: IPv4, dualStack: false}}
      expect: allow
    - {name: encrypted, edit: {spec.network.connections.encryption.enabled: true}, expect: allow}
    - {name: the defaults written out, edit: {spec.network: {ipFamily: IPv4, dualStack: false}}, expect: allow}
    - {name: from the default family, edit: {spec.network.ipFamily: IPv6}, expect: warn, mentions: IPv4 -> IPv6}
    - {name: an empty provider, edit: {spec.network.provider: ""}, expect: allow}
  rook-ceph/identity:
    - {name: the folder left out, edit: {spec.dataDirHostPath: null}, expect: warn}
    - {name: made external, edit: $external, expect: warn}
    - {name: the default written out, edit: {spec.external.enable: false}, expect: allow}
  rook-ceph/one-monitor:
    - {name: one, edit: {spec.mon.count: 1}, expect: warn}
    - {name: five to three, given: {spec.mon.count: 5}, edit: {spec.mon.count: 3}, expect: allow}
    - {name: from the default, given: {spec.mon.count: null}, edit: {spec.mon.count: 1}, expect: warn, mentions: 3 -> 1}
  rook-ceph/osd-count:
    - {name: fewer, edit: {$count: 2}, expect: warn}
    - {name: more, edit: {$count: 4}, expect: allow}
  rook-ceph/osds-unlisted:
    - {name: a renamed set, edit: {"spec.storage.storageClassDeviceSets[0].name": big}, expect: warn}
    - {name: a node, edit: {"spec.storage.nodes[name=right]": null}, expect: warn}
    - {name: a device, edit: {$devices: null}, expect: warn}
    - {name: all devices instead, edit: {$devices: null, spec.storage.useAllDevices: true}, expect: allow}
    - {name: all nodes instead, edit: {spec.storage.nodes: null, spec.storage.useAllNodes: true}, expect: allow}
  rook-ceph/osd-devices:
    - {name: a metadata device, edit: {$templates: [$data, {$data: {metadata: {name: metadata}}}]}, expect: warn}
    - {name: renamed, edit: {$templates: [{$data: {metadata: {name: disk}}}]}, expect: warn, mentions: removed}
    - {name: the default written out, edit: {$templates: [{$data: {metadata: {name: data}}}]}, expect: allow}
    - name: a new set
      edit: {"spec.storage.storageClassDeviceSets[name=new]": {name: new, count: 1, volumeClaimTemplates: [$data]}}
      expect: allow
  rook-ceph/osd-encryption:
    - {name: switched on, edit: {$encrypted: true}, expect: warn}
    - name: with a migration
      edit: {$encrypted: true, spec.storage.migration.confirmation: yes-really-migrate-osds}
      expect: allow
    - {name: the default written out, edit: {$encrypted: false}, expect: allow}
  rook-ceph/osd-layout:
    - name: for all nodes
      edit:
        spec.storage.config:
          encryptedDevice: "true"
          metadataDevice: nvme0n1
          databaseSizeMB: "9000"
          walSizeMB: "900"
      expect: warn
      mentions: [encryptedDevice, metadataDevice, databaseSizeMB, walSizeMB]
    - {name: for one, edit: {"spec.storage.nodes[0].config.osdsPerDevice": "2"}, expect: warn}
    - {name: for a device, edit: {"spec.storage.nodes[1].devices[0].config.osdsPerDevice": "2"}, expect: warn}
    - {name: for a new one, edit: {"spec.storage.nodes[name=new].config.osdsPerDevice": "2"}, expect: allow}
    - {name: first written for a node, edit: {"spec.storage.nodes[1].config.osdsPerDevice": "2"}, expect: warn}
    - name: the defaults written out
      edit:
        spec.storage.config: {osdsPerDevice: "1", encryptedDevice: "false"}
        "spec.storage.nodes[1].config": {osdsPerDevice: "1", encryptedDevice: "false"}
      expect: allow
  rook-ceph/cleanup:
    - {name: confirmed, edit: {spec.cleanupPolicy.confirmation: yes-really-destroy-data}, expect: warn, dataLoss: true}
    - {name: empty, edit: {spec.cleanupPolicy.confirmation: ""}, expect: allow}
  rook-ceph/osd-device-class:
    - {name: of all disks, edit: $classed, expect: warn}
    - name: of a device set
      edit:
        "spec.storage.storageClassDeviceSets[0].volumeClaimTemplates[0].metadata.annotations.crushDeviceClass": fast
      expect: warn
    - {name: allowed, edit: [$classed, {spec.storage.allowDeviceClassUpdate: true}], expect: allow}
    - {name: left out, given: $classed, edit: {spec.storage.config.deviceClass: null}, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  copies: {replicated: {size: 3}}
  code: {erasureCoded: {dataChunks: 2, codingChunks: 1}}
  coded: {spec: $code}
  failed: {status.phase: Failure}
  store: {kind: CephObjectStore, spec: {metadataPool: $copies, dataPool: $copies, gateway: {port: 80}}}
  zone: {spec.failureDomain: zone}
  defaults: {spec.failureDomain: host, spec.deviceClass: "", spec.crushRoot: default}
  updates: {spec.enableCrushUpdates: true}
  twoSteps: {spec.failureDomain: zone, spec.replicated: {size: 8, replicasPerFailureDomain: 2}}
  root: {spec.crushRoot: cold}
  main: {$copies: {name: main}}
  cold: {$code: {name: cold}}
  files:
    kind: CephFilesystem
    spec: {metadataPool: $copies, dataPools: [$main, $cold], metadataServer: {activeCount: 1}}
  renamed: {"spec.dataPools[0].name": hot}
  unnamed: {kind: CephFilesystem, spec: {metadataPool: $copies, dataPools: [$copies], metadataServer: {activeCount: 1}}}
  bare: {spec.preservePoolNames: true, spec.metadataPool.name: index}
  orphan: {propagationPolicy: Orphan}
  bucket: {apiVersion: objectbucket.io/v1alpha1, kind: ObjectBucketClaim, spec: {storageClassName: buckets}}
  class:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: buckets}
    provisioner: rook.ceph.rook.io/bucket
    reclaimPolicy: Delete
object:
  apiVersion: ceph.rook.io/v1
  kind: CephBlockPool
  metadata: {name: blocks, namespace: rook}
  spec: $copies
cases:
  rook-ceph/pool-coding:
    - {name: to erasure coding, edit: $coded, expect: warn}
    - {name: more chunks, given: $coded, edit: {spec.erasureCoded.dataChunks: 4}, expect: warn}
    - {name: after a failure, given: $failed, edit: $coded, expect: allow}
    - {name: zeros written out, edit: {spec.erasureCoded: {dataChunks: 0, codingChunks: 0}}, expect: allow}
    - {name: of an object store, given: $store, edit: {spec.dataPool: $code}, expect: warn}
    - name: of a filesystem
      given:
        kind: CephFilesystem
        spec: {metadataPool: $copies, dataPools: [$copies, $code], metadataServer: {activeCount: 1}}
      edit: {"spec.dataPools[1].erasureCoded.dataChunks": 4}
      expect: warn
  rook-ceph/pool-placement:
    - {name: another domain, edit: $zone, expect: warn, mentions: [host -> zone, keep host]}
    - {name: with enableCrushUpdates, edit: {spec.deviceClass: ssd, spec.enableCrushUpdates: true}, expect: allow}
    - {name: the defaults written out, edit: $defaults, expect: allow}
    - {name: after a failure, given: $failed, edit: $zone, expect: allow}
    - {name: of a metadata pool, given: $store, edit: {spec.metadataPool.deviceClass: ssd}, expect: warn}
    - {name: erasure-coded, given: $coded, edit: $zone, expect: warn}
    - name: erasure-coded even with enableCrushUpdates
      given: $coded
      edit: {spec.deviceClass: ssd, spec.enableCrushUpdates: true}
      expect: warn
    - {name: the defaults of an erasure-coded pool, given: $coded, edit: $defaults, expect: allow}
    - {name: another root, edit: $root, expect: warn, mentions: default -> cold}
    - name: two steps
      edit: {spec.replicated: {size: 4, replicasPerFailureDomain: 2, subFailureDomain: osd}}
      expect: warn
      mentions: [replicasPerFailureDomain, subFailureDomain]
    - name: hybrid
      edit: {spec.replicated.hybridStorage: {primaryDeviceClass: ssd, secondaryDeviceClass: hdd}}
      expect: warn
    - {name: an empty root, edit: {spec.crushRoot: ""}, expect: allow}
    - {name: an empty domain, edit: {spec.failureDomain: ""}, expect: allow}
    - {name: another root even with enableCrushUpdates, given: $updates, edit: $root, expect: warn}
    - name: more copies in each domain even with enableCrushUpdates
      given: [$updates, $twoSteps]
      edit: {spec.replicated.replicasPerFailureDomain: 4}
      expect: warn
    - name: another inner domain even with enableCrushUpdates
      given: [$updates, $twoSteps]
      edit: {spec.replicated.subFailureDomain: osd}
      expect: warn
      mentions: host -> osd
    - name: hybrid even with enableCrushUpdates
      given: $updates
      edit: {spec.replicated.hybridStorage: {primaryDeviceClass: ssd, secondaryDeviceClass: hdd}}
      expect: warn
    - name: a replicated pool that has an erasure code of zeros
      given: [$updates, {spec.erasureCoded: {dataChunks: 0, codingChunks: 0}}]
      edit: $zone
      expect: allow
  rook-ceph/single-copy:
    - {name: one, edit: {spec.replicated.size: 1}, expect: warn, dataLoss: true}
    - {name: two, edit: {spec.replicated.size: 2}, expect: allow}
  rook-ceph/data-pool-removed:
    - {name: renamed, given: $files, edit: $renamed, expect: warn}
    - {name: reordered, given: $files, edit: {spec.dataPools: [$cold, $main]}, expect: allow}
    - {name: after a failure, given: [$files, $failed], edit: $renamed, expect: allow}
    - {name: named late, given: $unnamed, edit: $renamed, expect: warn}
    - name: given the names that they have
      given:
        kind: CephFilesystem
        spec:
          metadataPool: $copies
          dataPools: [{$copies: {name: ""}}, {$code: {name: ""}}]
          metadataServer: {activeCount: 1}
      edit: {"spec.dataPools[0].name": data0, "spec.dataPools[1].name": data1}
      expect: allow
    - {name: one more, given: $unnamed, edit: {spec.dataPools: [$copies, $code]}, expect: allow}
  rook-ceph/pool-names:
    - name: without the prefix
      given: $files
      edit: $bare
      expect: warn
      mentions: [preservePoolNames, metadataPool.name]
    - {name: another zone, given: $store, edit: {spec.zone.name: west}, expect: warn}
    - {name: the default written out, given: $files, edit: {spec.preservePoolNames: false}, expect: allow}
    - {name: after a failure, given: [$files, $failed], edit: $bare, expect: allow}
  rook-ceph/filesystem-deleted:
    - {name: even if orphaning, given: $files, delete: $orphan, expect: deny, dataLoss: true}
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: $files
      delete: $orphan
      expect: warn
      dataLoss: true
    - name: preserved
      given:
        kind: CephFilesystem
        spec:
          metadataPool: $copies
          dataPools: [$main]
          metadataServer: {activeCount: 1}
          preserveFilesystemOnDelete: true
      delete: {}
      expect: allow
  rook-ceph/pool-deleted:
    - {name: even if orphaning, delete: $orphan, expect: deny, dataLoss: true}
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      delete: $orphan
      expect: warn
      dataLoss: true
    - {name: an edit, edit: {spec.replicated.size: 4}, expect: allow}
  rook-ceph/store-deleted:
    - {name: even if orphaning, given: $store, delete: $orphan, expect: deny, dataLoss: true}
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: $store
      delete: $orphan
      expect: warn
      dataLoss: true
    - name: preserved
      given: {kind: CephObjectStore, spec: {dataPool: $code, preservePoolsOnDelete: true}}
      delete: {}
      expect: allow
    - name: without pools of its own
      given: {kind: CephObjectStore, spec: {zone: {name: west}}}
      delete: {}
      expect: allow
    - {name: a zone, given: {kind: CephObjectZone, spec: {zoneGroup: all, dataPool: $code}}, delete: {}, expect: allow}
    - name: a zone that is not preserved
      given: {kind: CephObjectZone, spec: {zoneGroup: all, dataPool: $code, preservePoolsOnDelete: false}}
      delete: {}
      expect: deny
    - {name: a store in a zone, given: [$store, {spec.zone.name: west}], delete: {}, expect: allow}
    - name: on shared pools
      given: {kind: CephObjectStore, spec: {sharedPools: {metadataPoolName: index, dataPoolName: objects}}}
      delete: {}
      expect: allow
  rook-ceph/forced-delete:
    - name: forced
      given:
        kind: CephFilesystemSubVolumeGroup
        spec: {filesystemName: files}
        metadata.annotations: {rook.io/force-deletion: "true"}
      delete: $orphan
      expect: warn
      dataLoss: true
    - name: not forced
      given: {kind: CephBlockPoolRadosNamespace, spec: {blockPoolName: blocks}}
      delete: {}
      expect: allow
  rook-ceph/bucket-deleted:
    - {name: even if orphaning, given: $bucket, cluster: $class, delete: $orphan, expect: deny, dataLoss: true}
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given: $bucket
      cluster: $class
      delete: $orphan
      expect: warn
      dataLoss: true
    - {name: retained, given: $bucket, cluster: {$class: {reclaimPolicy: Retain}}, delete: {}, expect: allow}
    - name: only granted
      given: $bucket
      cluster: {$class: {parameters: {bucketName: shared}}}
      delete: {}
      expect: allow
    - name: of another provisioner
      given: $bucket
      cluster: {$class: {provisioner: example.com/bucket}}
      delete: {}
      expect: allow
