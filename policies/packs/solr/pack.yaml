apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: solr
  title: Apache Solr
  since: "0.2"
  description: >-
    Read from apache/solr-operator at ed5c5c7, before 0.10, which is the first to grow PVCs. It has no webhook.
    Collections are defined in ZooKeeper, so its data counts as much as Solr's.
removed: [security-bootstrap]
match:
  - {group: solr.apache.org, versions: v1beta1, kind: SolrCloud, resource: solrclouds, scale: spec.replicas, nameLabel: solr-cloud, labels: {technology: solr-cloud}}
source: copy
sources:
  copy: "apache/solr-operator: controllers/util/common.go, CopyStatefulSetFields"
  manual: "apache/solr-operator: docs/modules/solr-cloud/pages/solr-cloud-crd.adoc, Data Storage"
  claims: "apache/solr-operator: solrcloud_controller.go, reconcileStorageFinalizer"
  zookeeper: "apache/solr-operator: controllers/util/zk_util.go"
  names: "apache/solr-operator: solrcloud_types.go, AdvertisedNodeHost"

# The operator writes its defaults into the resource, so each is stated here.
effective:
  - {path: spec, default: {replicas: 3, zookeeperRef: {}, solrAddressability: {podPort: 8983}}}
  - {path: spec.dataStorage.persistent.pvcTemplate, default: {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce]}}}
  - {path: spec.dataStorage.persistent.reclaimPolicy, default: Retain}
  - {path: spec.solrAddressability.external.hideNodes, default: false}
  - {path: spec.solrAddressability.external.useExternalAddress, default: false}
  - {path: spec.zookeeperRef.provided, when: {path: connectionInfo, present: false}, default: {chroot: /}}
  - {path: spec.zookeeperRef.connectionInfo.chroot, default: /}
  - {path: spec.zookeeperRef.provided.persistence, when: {path: persistence, present: true}, default: {spec: {resources: {requests: {storage: 5Gi}}}}}
  - path: spec.zookeeperRef.provided.persistence
    when: [{path: ephemeral, present: false}, {path: $.spec.dataStorage.persistent, present: true}]
    default: {}
conditions:
  nodeServices: [{path: $.spec.solrAddressability.external.method, equals: Ingress}, {path: $.spec.solrAddressability.external.hideNodes, equals: false}]
scopes:
  persistent: {path: spec.dataStorage.persistent, claims: "{.pvcTemplate.metadata.name}-{name}-solrcloud-#", statefulSet: "{name}-solrcloud"}
  zookeeperDisk: {path: spec.zookeeperRef.provided.persistence, claims: "data-{name}-solrcloud-zookeeper-#"}
  nodeNames: {path: spec.solrAddressability.external, where: [{path: method, equals: Ingress}, {path: hideNodes, equals: false}]}

volumes:
  - name: storage
    each: persistent
    size: pvcTemplate.spec.resources.requests.storage
    class: pvcTemplate.spec.storageClassName
    cannotExpand: ignores
    reclass: {does: ignores, action: warn, source: copy,
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: pvcTemplate.spec.storageClassName}}}
    claimSpec:
      does: ignores
      id: solr/claim-field
      path: [pvcTemplate.metadata.name, pvcTemplate.spec.accessModes, pvcTemplate.spec.selector]
      action: warn
      harm: The operator keeps the volumeClaimTemplate that it has. Under another name, the pods find no volume to mount.
      source: [copy, manual]
    add:
      does: wedges
      unless: {some: {lookup: set, path: "spec.volumeClaimTemplates[*]"}}
      category: outage
      harm: The operator mounts the volume but adds no volumeClaimTemplate, so no new pod can start.
      source: [copy, "https://github.com/apache/solr-operator/issues/602"]
    remove: {does: ignores, action: warn, source: copy, unless: {some: {lookup: set}, where: {none: "spec.volumeClaimTemplates[*]"}}}
    delete:
      does: erases
      when: {path: [spec.dataStorage.persistent.reclaimPolicy, spec.zookeeperRef.provided.persistence.reclaimPolicy], equals: Delete}
      remedy: To keep the data, first set each reclaimPolicy to Retain.
      source: claims
    instead: restore a backup into a new cloud
    source: ["apache/solr-operator: solr_cluster_ops_util.go, determinePvcExpansionClusterOpLockIfNecessary", manual]

category: outage
policies:
  - id: solr/storage-growth
    rule: no-growth
    each: storage
    path: pvcTemplate.spec.resources.requests.storage
    applied: {lookup: claims}
    operatorsBelow: "0.10"
    warnIfVersionUnset: true
    category: ignored
    harm: Before 0.10 the operator ignores this, and the disks stay as they are.
    remedy: First raise the PVCs, with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
    source: [copy, "https://github.com/apache/solr-operator/issues/709"]

  - id: solr/scaled-to-nothing
    rule: no-shrink
    path: spec.replicas
    when: {path: spec.replicas, equals: 0}
    unless: [{path: spec.dataStorage.persistent.reclaimPolicy, equals: Retain}, {path: spec.dataStorage.ephemeral.hostPath, present: true}]
    category: data-loss
    action: warn
    harm: At 0 the operator moves no replica, and the indexes go with the pods or their PVCs.
    remedy: Keep one pod, or use persistent storage with the reclaimPolicy Retain.
    source: claims

  - id: solr/scale-down-unvacated
    rule: no-shrink
    path: spec.replicas
    when: [{path: spec.scaling.vacatePodsOnScaleDown, equals: false}, {path: spec.replicas, atLeast: 1}]
    category: data-loss
    action: warn
    harm: The pods go with their replicas still on them.
    remedy: Set scaling.vacatePodsOnScaleDown to true, or move the replicas first.
    source: https://github.com/apache/solr-operator/issues/559

  - id: solr/zookeeper-replaced
    rule: members
    each: spec.zookeeperRef.connectionInfo
    forbid: [add, remove]
    category: data-loss
    action: warn
    harm: Solr restarts on another ZooKeeper, and knows no collection that is not defined there.
    remedy: Copy the znodes first.
    source: zookeeper

  - id: solr/chroot
    rule: frozen
    path: [spec.zookeeperRef.provided.chroot, spec.zookeeperRef.connectionInfo.chroot]
    when: {path: spec.zookeeperRef.*.chroot, extract: "^/?(.*)$", changed: true}  # The operator adds a missing slash itself.
    category: data-loss
    action: warn
    harm: Solr restarts on another path in ZooKeeper, and knows no collection that is not defined there.
    remedy: Keep {old}, or copy the znodes first.
    source: zookeeper

  - id: solr/zookeeper-storage
    rule: members
    each: zookeeperDisk
    forbid: [add, remove]
    when: {path: $.spec.zookeeperRef.connectionInfo, changed: false}
    category: data-loss
    action: warn
    harm: ZooKeeper gets another kind of storage, which by default follows Solr's. It stalls on that, or restarts without the collections' definitions.
    remedy: Write the kind that it has now, as provided.persistence or provided.ephemeral.
    source: zookeeper

  - id: solr/zookeeper-disk
    rule: frozen
    each: zookeeperDisk
    path: spec.resources.requests.storage
    as: quantity
    applied: {lookup: claims}
    when: [{path: spec.resources.requests.storage, present: true}, {path: spec.resources.requests.storage, in: old, present: true}]
    category: ignored
    action: warn
    harm: The ZooKeeper operator leaves its PVCs as they are.
    remedy: Keep {old}, or resize the PVCs first.
    source: "pravega/zookeeper-operator: pkg/zk/synchronizers.go, SyncStatefulSet"

  - id: solr/node-names
    rule: frozen
    path: [spec.solrAddressability.podPort, spec.solrAddressability.kubeDomain]
    unless: {allOf: [nodeServices, {path: spec.solrAddressability.kubeDomain, changed: false}]}
    action: warn
    harm: Solr knows a node by its host and port. The pods return under new names, and their replicas stay down under the old ones.
    remedy: Keep {old}, or restore a backup into a new cloud.
    source: names

  - id: solr/node-addresses
    rule: members
    each: nodeNames
    forbid: [add, remove]
    action: warn
    harm: This gives the nodes other hosts. They return under new names, and their replicas stay down under the old ones.
    remedy: To expose Solr without that, set hideNodes to true from the start.
    source: names

  - id: solr/external-names
    rule: frozen
    path: [spec.solrAddressability.external.useExternalAddress, spec.solrAddressability.external.domainName]
    when:
      - {path: spec.solrAddressability.external.hideNodes, equals: false}
      - anyOf: [{path: spec.solrAddressability.external.useExternalAddress, equals: true},
                {path: spec.solrAddressability.external.useExternalAddress, in: old, equals: true}]
    action: warn
    harm: The nodes are named by their external address. They return under new names, and their replicas stay down under the old ones.
    remedy: Keep {old}, and add another domain under additionalDomainNames.
    source: names

  - id: solr/downgrade
    rule: no-shrink
    path: spec.solrImage.tag
    as: minor-version
    applied: {path: status.version}
    when: {path: spec.dataStorage.persistent, present: true}
    action: warn
    harm: The operator rolls it out unchecked, and an older Solr may not read the indexes that a newer one wrote.
    remedy: Keep {old}, or restore a backup from before the upgrade.

  - id: solr/major-skipped
    rule: version-step
    path: spec.solrImage.tag
    applied: {path: status.version}
    action: warn
    harm: The operator rolls it out unchecked, and Solr does not read indexes that are more than one major version old.
    remedy: Go one major version at a time, and reindex on each.
