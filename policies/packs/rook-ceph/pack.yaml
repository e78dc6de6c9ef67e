apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: rook-ceph
  title: Rook Ceph
  since: "0.2"
  description: >-
    Read from rook/rook at d0c3b9c (after 1.20). Kubernetes does not show what Ceph has applied or holds, so the rollback of an ignored edit
    warns too, and so does the delete of something empty.
match:
  - {group: ceph.rook.io, versions: v1, kind: CephCluster, resource: cephclusters}
  - {group: ceph.rook.io, versions: v1, kind: CephBlockPool, resource: cephblockpools}
  - {group: ceph.rook.io, versions: v1, kind: CephFilesystem, resource: cephfilesystems}
  - {group: ceph.rook.io, versions: v1, kind: CephObjectStore, resource: cephobjectstores}
  - {group: ceph.rook.io, versions: v1, kind: CephObjectZone, resource: cephobjectzones}
  - {group: ceph.rook.io, versions: v1, kind: CephFilesystemSubVolumeGroup, resource: cephfilesystemsubvolumegroups}
  - {group: ceph.rook.io, versions: v1, kind: CephBlockPoolRadosNamespace, resource: cephblockpoolradosnamespaces}
  - {group: objectbucket.io, versions: v1alpha1, kind: ObjectBucketClaim, resource: objectbucketclaims}
removed: [coded-pool-placement, pool-rule]
source: "rook/rook: Documentation/CRDs/Cluster/ceph-cluster-crd.md"
sources:
  pool: "rook/rook: pkg/daemon/ceph/client/pool.go"
  deviceSet: "rook/rook: pkg/operator/ceph/cluster/osd/deviceSet.go"
  osds: "rook/rook: Documentation/Storage-Configuration/Advanced/ceph-osd-mgmt.md"
  store: "rook/rook: pkg/operator/ceph/object/objectstore.go"
lookups:
  bucketClass: {kind: StorageClass, name: "{.spec.storageClassName}"}
conditions:
  failed: {path: $.status.phase, in: old, oneOf: [Failure, ReconcileFailed]}  # The edit is then likely the way out.
  isPool: {path: [replicated.size, erasureCoded.dataChunks], atLeast: 1}
  claimsHaveClass: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: spec.storageClassName}}
effective:
  - {path: spec.network.provider, when: {path: hostNetwork, equals: true}, synonyms: {"": null}, default: host}
  - {path: spec.network, when: {path: $.kind, equals: CephCluster}, default: {ipFamily: IPv4, dualStack: false}}
  - {path: "spec.storage.storageClassDeviceSets[*].volumeClaimTemplates[*].metadata", default: {name: data}}
  - {path: spec.storage.config, default: {osdsPerDevice: "1", encryptedDevice: "false"}}
  - {path: "spec.storage.nodes[*].config", default: {osdsPerDevice: "1", encryptedDevice: "false"}}
  # A data pool without a name is named after its position. Writing out the name of a third such pool looks like a rename.
  - {path: "spec.dataPools[0].name", synonyms: {"": null}, default: data0}
  - {path: "spec.dataPools[1].name", synonyms: {"": null}, default: data1}
  - {path: spec.**.failureDomain, when: isPool, synonyms: {"": null}, default: host}
  - {path: spec.**.crushRoot, when: isPool, synonyms: {"": null}, default: default}
  - {path: spec.**.subFailureDomain, when: {path: replicasPerFailureDomain, atLeast: 2}, default: host}
  - {path: spec.preservePoolsOnDelete, when: {path: $.kind, equals: CephObjectZone}, default: true}

scopes:
  dataPool: {path: "spec.dataPools[name]"}
  pool: [dataPool, {path: spec}, {path: spec.metadataPool}, {path: spec.dataPool}]
  deviceSet: {path: "spec.storage.storageClassDeviceSets[name]"}
  device: {within: deviceSet, path: "volumeClaimTemplates[metadata.name]", claims: "{outerKey}-{key}-#*"}
  node: {path: "spec.storage.nodes[name]"}
  nodeDevice: {within: node, path: "devices[name]", where: {path: $.spec.storage.useAllDevices, in: new, noneOf: true}}
  osdHome: [deviceSet, nodeDevice, {path: "spec.storage.nodes[name]", where: {path: $.spec.storage.useAllNodes, in: new, noneOf: true}}]
  osdConfig: [{path: spec.storage.config}, {within: node, path: config}, {within: nodeDevice, path: config}]
  classed: [osdConfig, device]

volumes:
  - name: osd
    each: device
    size: spec.resources.requests.storage
    class: spec.storageClassName
    action: warn
    cannotExpand: ignores
    reclass: {does: ignores, harm: "The OSDs stay on their PVCs, and only new ones get this StorageClass.", unless: claimsHaveClass}
    drift: {does: ignores, action: warn}
    delete:
      does: cascades
      kinds: CephCluster
      unless: {path: spec.external.enable, equals: true}
      harm: Once its pools and stores are gone, Ceph is torn down with its keys and the PVCs of its monitors and OSDs. A delete cannot be reverted.
      remedy: Move the data away first.
      source: "rook/rook: pkg/operator/ceph/cluster/controller.go, reconcileDelete"
    instead: add a device set, and remove these OSDs one at a time
    source: deviceSet
  - name: mon
    each: spec.mon.volumeClaimTemplate
    size: spec.resources.requests.storage
    default: 10Gi
    class: spec.storageClassName
    claims: rook-ceph-mon-*
    action: warn
    cannotExpand: ignores
    reclass: {does: ignores, harm: "The monitors stay on their PVCs, and only new ones get this StorageClass.", unless: claimsHaveClass}
    drift: handles
    instead: make this edit and fail the monitors over, one at a time

engines:
  - name: ceph
    title: Ceph
    majors: [12, 40]
    refuses:
      - {step: down, across: major, why: "Ceph does not support a downgrade, yet the operator rolls it out.",
         instead: Stay on the release that runs., source: "rook/rook: pkg/operator/ceph/cluster/version.go"}
engine: {name: ceph, version: spec.cephVersion.image, kinds: CephCluster, applied: {path: status.version.image}, action: warn}

category: ignored
policies:
  - id: rook-ceph/pool-coding
    rule: frozen
    each: pool
    path: erasureCoded
    as: zero-is-absent
    unless: failed
    action: warn
    harm: A pool's kind and its erasure code are fixed when it is created. Rook moves no data.
    remedy: Keep it, or make a new pool and copy the data.
    source: pool

  - id: rook-ceph/pool-placement
    rule: frozen
    each: pool
    path: [failureDomain, deviceClass, crushRoot, replicated.replicasPerFailureDomain, replicated.subFailureDomain, replicated.hybridStorage]
    as: zero-is-absent
    unless:
      - failed
      - allOf:
          - {path: enableCrushUpdates, equals: true}
          - {path: erasureCoded.dataChunks, in: old, as: zero-is-absent, equals: 0}
          - {path: [crushRoot, replicated.replicasPerFailureDomain, replicated.subFailureDomain, replicated.hybridStorage], changed: false}
    action: warn
    harm: The operator leaves the pool's CRUSH rule as it is. For an erasure-coded pool, it can fail on the profile from then on.
    remedy: >-
      For the failureDomain or deviceClass of a replicated pool, set enableCrushUpdates to true, and Ceph moves the data.
      Otherwise keep {old}, or make a new pool and copy the data.
    source: [pool, "https://github.com/rook/rook/issues/15895", "https://github.com/rook/rook/issues/5463"]

  - id: rook-ceph/single-copy
    rule: no-shrink
    each: pool
    path: replicated.size
    when: {path: replicated.size, equals: 1}
    category: data-loss
    action: warn
    harm: Ceph drops all copies but one, so the next failed disk loses data. With requireSafeReplicaSize, the operator fails instead.
    remedy: Keep {old}.
    source: "rook/rook: Documentation/CRDs/Block-Storage/ceph-block-pool-crd.md"

  - id: rook-ceph/data-pool-removed
    rule: members
    each: dataPool
    forbid: remove
    unless: failed
    action: warn
    harm: The pool and its files stay in the filesystem, unmanaged. A new name makes a new, empty pool.
    remedy: Keep it under its name. A pool without one is named data0, data1 and so on.
    source: "rook/rook: pkg/operator/ceph/file/filesystem.go, updateFilesystem"

  - id: rook-ceph/pool-names
    rule: frozen
    path: [spec.preservePoolNames, spec.metadataPool.name, spec.zone.name]
    as: zero-is-absent
    kinds: [CephFilesystem, CephObjectStore]
    unless: failed
    category: outage
    action: warn
    harm: The operator turns to pools of other names, and moves no data to them.
    remedy: Keep it as it was at creation.
    source: ["rook/rook: pkg/operator/ceph/file/filesystem.go, generateDataPoolNames", store]

  - id: rook-ceph/network
    rule: frozen
    path: [spec.network.provider, spec.network.selectors, spec.network.addressRanges, spec.network.ipFamily, spec.network.dualStack]
    as: zero-is-absent
    category: outage
    action: warn
    harm: A monitor is known by its address. Rook does not support this on a running cluster, and it can cost the quorum.
    remedy: Keep it. A move to or from the host network needs three monitors on three nodes, which then fail over one by one.
    source: ["rook/rook: Documentation/CRDs/Cluster/ceph-cluster-crd.md", "https://github.com/rook/rook/issues/12940"]

  - id: rook-ceph/identity
    rule: frozen
    kinds: CephCluster
    path: [spec.dataDirHostPath, spec.external.enable]
    as: zero-is-absent
    category: outage
    action: warn
    harm: This says where the cluster's monitors and their data are, and nothing moves them.
    remedy: Keep it as it was at creation.

  - id: rook-ceph/one-monitor
    rule: no-shrink
    path: spec.mon.count
    default: 3
    when: {path: spec.mon.count, equals: 1}
    category: outage
    action: warn
    harm: The operator stops at two monitors, and the loss of either then ends the quorum.
    remedy: Keep at least 3.
    source: "rook/rook: pkg/operator/ceph/cluster/mon/health.go"

  - id: rook-ceph/osd-count
    rule: no-shrink
    each: deviceSet
    path: count
    action: warn
    harm: The operator removes no OSD for this. It only stops replacing them.
    remedy: After this edit, take each extra OSD out, wait for the data to move, and purge it.
    source: osds

  - id: rook-ceph/osds-unlisted
    rule: members
    each: osdHome
    forbid: remove
    action: warn
    harm: The operator removes no OSD for this, and stops updating those of a node or device set. A renamed device set gets new, empty PVCs.
    remedy: Take its OSDs out, wait for the data to move, and purge them.
    source: [deviceSet, "rook/rook: pkg/operator/ceph/cluster/osd/update.go", "https://github.com/rook/rook/issues/3953"]

  - id: rook-ceph/osd-devices
    rule: members
    each: device
    forbid: [add, remove]
    action: warn
    harm: An OSD's devices are fixed when it is prepared. The operator makes new PVCs for the existing OSDs, or stops using old ones, and moves no data.
    remedy: Add a device set with the new layout, and remove these OSDs one at a time.
    source: deviceSet

  - id: rook-ceph/osd-encryption
    rule: frozen
    each: deviceSet
    path: encrypted
    as: zero-is-absent
    unless: {path: $.spec.storage.migration.confirmation, equals: yes-really-migrate-osds}
    action: warn
    harm: Encryption is fixed when an OSD is prepared.
    remedy: Set storage.migration.confirmation to yes-really-migrate-osds. The operator then rebuilds the OSDs one at a time.
    source: osds

  - id: rook-ceph/osd-layout
    rule: frozen
    each: osdConfig
    path: [encryptedDevice, osdsPerDevice, metadataDevice, databaseSizeMB, walSizeMB]
    action: warn
    harm: This counts only when an OSD is prepared, so the existing ones stay as they are.
    remedy: Replace the OSDs one at a time, unless it is meant only for new ones.
    source: osds

  - id: rook-ceph/cleanup
    rule: new-value
    path: spec.cleanupPolicy.confirmation
    when: {path: spec.cleanupPolicy.confirmation, equals: yes-really-destroy-data}
    category: data-loss
    action: warn
    harm: The operator stops managing the cluster, and wipes its hosts and disks once it is deleted.
    remedy: Set this only to destroy the cluster.

  - id: rook-ceph/filesystem-deleted
    rule: delete-guard
    kinds: CephFilesystem
    evenIfOrphaning: true
    unless: {path: spec.preserveFilesystemOnDelete, equals: true}
    irreversible: true
    harm: Once it has no subvolumes, the operator destroys the filesystem. With preservePoolsOnDelete alone, the files are still out of reach.
    remedy: To keep it, first run `kubectl patch cephfilesystem {name} --type=merge -p '{"spec":{"preserveFilesystemOnDelete":true}}'`.
    source: ["rook/rook: pkg/operator/ceph/file/filesystem.go, deleteFilesystem", "https://github.com/rook/rook/issues/11137",
             "https://github.com/rook/rook/issues/10466"]

  - id: rook-ceph/pool-deleted
    rule: delete-guard
    kinds: CephBlockPool
    evenIfOrphaning: true
    irreversible: true
    harm: The operator destroys the pool as soon as it has no RBD images, whatever else it holds. Until then, it stays terminating and unmanaged.
      With rook.io/force-deletion, the operator erases the images too.
    remedy: Keep it until its volumes and objects have been moved away.
    source: [pool, "https://github.com/rook/rook/issues/15847", "https://github.com/rook/rook/issues/9937"]

  - id: rook-ceph/store-deleted
    rule: delete-guard
    kinds: [CephObjectStore, CephObjectZone]
    evenIfOrphaning: true
    when: {path: [spec.dataPool.replicated.size, spec.dataPool.erasureCoded.dataChunks], present: true, atLeast: 1}
    unless: [{path: spec.preservePoolsOnDelete, equals: true}, {path: spec.zone.name, matches: .+}]  # A store's zone owns its pools.
    irreversible: true
    harm: It stays terminating and unmanaged while it has buckets, users or stores. Then the operator destroys its pools.
    remedy: To keep the pools, first run `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"preservePoolsOnDelete":true}}'`.
    source: [store, "rook/rook: Documentation/CRDs/Object-Storage/ceph-object-store-crd.md, preservePoolsOnDelete"]

  - id: rook-ceph/forced-delete
    rule: delete-guard
    kinds: [CephFilesystemSubVolumeGroup, CephBlockPoolRadosNamespace]
    evenIfOrphaning: true
    when: {path: 'metadata.annotations["rook.io/force-deletion"]', equals: "true"}  # Rook documents this as the way to confirm a delete.
    category: data-loss
    action: warn
    harm: With rook.io/force-deletion, the operator erases the volumes and snapshots in it.
    remedy: Without that annotation, the operator waits until it is empty.
    source: "rook/rook: pkg/operator/ceph/controller/cleanup.go; Documentation/Storage-Configuration/ceph-teardown.md"

  - id: rook-ceph/bucket-deleted
    rule: delete-guard
    kinds: ObjectBucketClaim
    evenIfOrphaning: true
    when: {lookup: bucketClass, path: provisioner, matches: ".*ceph.rook.io/bucket"}
    unless: [{lookup: bucketClass, path: reclaimPolicy, equals: Retain}, {lookup: bucketClass, path: parameters.bucketName, present: true}]
    irreversible: true
    harm: The operator purges the bucket with all its objects.
    remedy: Keep it until the objects have been copied away.
    source: ["rook/rook: pkg/operator/ceph/object/bucket/provisioner.go, Delete",
             "rook/rook: Documentation/Storage-Configuration/Object-Storage-RGW/ceph-object-bucket-claim.md"]

  - id: rook-ceph/osd-device-class
    rule: frozen
    each: classed
    path: [deviceClass, metadata.annotations.crushDeviceClass]
    when: {path: [deviceClass, metadata.annotations.crushDeviceClass], present: true}
    unless: {path: $.spec.storage.allowDeviceClassUpdate, equals: true}
    action: warn
    harm: The existing OSDs keep their device class.
    remedy: Set storage.allowDeviceClassUpdate to true, unless it is meant only for new ones. Ceph then moves data.
    source: ["rook/rook: pkg/operator/ceph/cluster/osd, updateDeviceClassIfChanged", "https://github.com/rook/rook/issues/14056"]
