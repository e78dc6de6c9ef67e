apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  journalReplicas: spec.journalNodes.roleGroups.default.replicas
  class: {apiVersion: listeners.stackable.tech/v1alpha1, kind: ListenerClass}
  set: {apiVersion: apps/v1, kind: StatefulSet}
  listener: spec.nameNodes.config.listenerClass
  replicas: spec.dataNodes.roleGroups.default.replicas
  paused: {spec.clusterOperation.reconciliationPaused: true}
  nameSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: lake-namenode-default}
    spec:
      volumeClaimTemplates:
        - {metadata: {name: listener, annotations: {listeners.stackable.tech/listener-class: cluster-internal}}}
  resumed: {spec.clusterOperation.reconciliationPaused: false}
  pause: >-
    `kubectl -n data patch HdfsCluster lake --type=merge -p
    '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`
  orphanNames: "`kubectl -n data delete statefulset lake-namenode-default --cascade=orphan`"
  capacity: spec.dataNodes.config.resources.storage.data.capacity
  journal: {spec.journalNodes.roleGroups.default.config.resources.storage.data.capacity: 2Gi}
  group: spec.dataNodes.roleGroups.default.config.resources.storage.data
  own: {$group: {capacity: 50Gi, count: 2}}
  orphanData: "`kubectl -n data delete statefulset lake-datanode-default --cascade=orphan`"
  raise: >-
    `kubectl -n data patch pvc data-lake-datanode-default-0 data-1-lake-datanode-default-0 -p
    '{"spec":{"resources":{"requests":{"storage":"60Gi"}}}}'`
  storageClass: spec.dataNodes.config.resources.storage.data.storageClass
  named: {$storageClass: standard}
  selectors: spec.dataNodes.roleGroups.default.config.resources.storage.data
  selected: {$selectors: {count: 2, selectors: {matchLabels: {a: b}}}}
  journalSelectors: spec.journalNodes.config.resources.storage.data.selectors
  ssdPath: spec.dataNodes.config.resources.storage.ssd
  ssd: {$ssdPath: {capacity: 1Gi, hdfsStorageType: SSD}}
  count: spec.dataNodes.config.resources.storage.data.count
  bulk: {spec.dataNodes.roleGroups.bulk.replicas: 3}
  bulkDisks: spec.dataNodes.roleGroups.bulk.config.resources.storage
  archive: {old: {capacity: 1Ti, hdfsStorageType: Archive}}
  running:
    - $set:
        metadata:
          name: lake-namenode-default
          labels:
            app.kubernetes.io/instance: lake
            app.kubernetes.io/component: namenode
            app.kubernetes.io/role-group: default
    - $set:
        metadata:
          name: lake-journalnode-default
          labels:
            app.kubernetes.io/instance: lake
            app.kubernetes.io/component: journalnode
            app.kubernetes.io/role-group: default
    - $set:
        metadata:
          name: datalake-namenode-b
          labels:
            app.kubernetes.io/instance: datalake
            app.kubernetes.io/component: namenode
            app.kubernetes.io/role-group: b
  journalB:
    $set:
      metadata:
        name: lake-journalnode-b
        labels:
          app.kubernetes.io/instance: lake
          app.kubernetes.io/component: journalnode
          app.kubernetes.io/role-group: b
  one: {spec.nameNodes.roleGroups.default.replicas: 1}
  upgrading: {status: {deployedProductVersion: 3.3.6, upgradeTargetProductVersion: 3.4.1}}
  version: spec.image.productVersion
  deployed: {status.deployedProductVersion: 3.4.1}
object:
  apiVersion: hdfs.stackable.tech/v1alpha1
  kind: HdfsCluster
  metadata: {name: lake, namespace: data}
  spec:
    image: {productVersion: 3.4.1}
    clusterConfig: {zookeeperConfigMapName: lake-znode}
    nameNodes: {roleGroups: {default: {replicas: 2}}}
    dataNodes:
      config: {resources: {storage: {data: {capacity: 50Gi, count: 2}}}}
      roleGroups: {default: {replicas: 5}}
    journalNodes: {roleGroups: {default: {replicas: 3}}}
cluster:
  - {$class: {metadata: {name: pinned}, spec: {serviceType: NodePort, pinnedNodePorts: true}}}
  - {$class: {metadata: {name: older}, spec: {serviceType: NodePort}}}
  - {$class: {metadata: {name: loose}, spec: {serviceType: NodePort, pinnedNodePorts: false}}}
  - {$class: {metadata: {name: balanced}, spec: {serviceType: LoadBalancer}}}
  - $set:
      metadata:
        name: lake-datanode-default
        labels:
          app.kubernetes.io/instance: lake
          app.kubernetes.io/component: datanode
          app.kubernetes.io/role-group: default
      spec:
        volumeClaimTemplates:
          - {metadata: {name: data}, spec: {resources: {requests: {storage: 50Gi}}}}
          - {metadata: {name: data-1}, spec: {resources: {requests: {storage: 50Gi}}}}
cases:
  stackable/pinned-namenodes:
    - {name: a class that pins, create: {$listener: pinned}, expect: warn}
    - {name: a class of an older operator, create: {$listener: older}, expect: warn}
    - name: a new group
      edit: {spec.nameNodes.roleGroups.b: {replicas: 1, config: {listenerClass: pinned}}}
      expect: warn
    - {name: a class that does not, create: {$listener: loose}, expect: allow}
    - {name: another edit, given: {$listener: pinned}, edit: {$replicas: 6}, expect: allow}
    - {name: a load balancer, create: {$listener: balanced}, expect: allow}
    - name: the default is not looked up
      cluster: {$class: {metadata: {name: cluster-internal}, spec: {serviceType: NodePort}}}
      create: {}
      expect: allow
  stackable/missing-listener-class:
    - {name: unknown, edit: {spec.dataNodes.config.listenerClass: nope}, expect: warn}
    - {name: DataNodes on a class that pins, edit: {spec.dataNodes.config.listenerClass: pinned}, expect: allow}
    - {name: unknown in one group, edit: {spec.dataNodes.roleGroups.default.config.listenerClass: nope}, expect: warn}
  stackable/namenode-listener-class:
    - {name: changed, edit: {$listener: loose}, expect: deny}
    - name: paused, with the StatefulSet still there
      given: $paused
      cluster: $nameSet
      edit: {$listener: loose}
      expect: deny
    - {name: paused and orphaned, given: $paused, edit: {$listener: loose}, expect: allow}
    - {name: reverted, given: {$listener: loose}, cluster: $nameSet, edit: {$listener: null}, expect: allow}
    - {name: the default written out, edit: {$listener: cluster-internal}, expect: allow}
    - {name: orphaned and paused with the edit, edit: [$paused, {$listener: loose}], expect: allow}
    - {name: orphaned and resumed with the edit, given: $paused, edit: [$resumed, {$listener: loose}], expect: allow}
    - name: paused and the StatefulSet cannot be read
      given: $paused
      unavailable: [StatefulSet]
      edit: {$listener: loose}
      expect: warn
    - name: the way to another class
      cluster: $nameSet
      edit: {$listener: loose}
      expect: deny
      mentions:
        - $pause
        - "`kubectl -n data wait HdfsCluster/lake --for=condition=ReconciliationPaused --timeout=5m`"
        - $orphanNames
        - "`kubectl -n data delete pvc/listener-lake-namenode-default-0 pod/lake-namenode-default-0`"
  stackable/capacity-growth:
    - {name: on the role, edit: {$capacity: 60Gi}, expect: deny, mentions: roleGroups.default}
    - {name: past the default, edit: $journal, expect: deny, mentions: 1Gi -> 2Gi}
    - {name: a role value that the group overrides, given: $own, edit: {$capacity: 60Gi}, expect: allow}
    - {name: paused and orphaned, given: $paused, edit: $journal, expect: allow}
    - {name: orphaned and paused with the edit, edit: [$paused, $journal], expect: allow}
    - {name: orphaned and resumed with the edit, given: $paused, edit: [$resumed, $journal], expect: allow}
    - name: the PVCs grew but the StatefulSet is still there
      claims: {data-lake-datanode-default-0: 60Gi}
      edit: {$capacity: 60Gi}
      expect: deny
    - {name: a stuck shrink reverted, given: {$capacity: 40Gi}, edit: {$capacity: 50Gi}, expect: allow}
    - name: the advice names every disk, and none of a neighbour
      claims:
        data-lake-datanode-default-0: 50Gi
        data-1-lake-datanode-default-0: 50Gi
        data-datalake-datanode-default-0: 50Gi
      edit: {$capacity: 60Gi}
      expect: deny
      mentions: [$pause, $orphanData, $raise]
    - name: the advice for NameNodes
      claims: {data-lake-namenode-default-0: 2Gi}
      edit: {spec.nameNodes.config.resources.storage.data.capacity: 4Gi}
      expect: deny
      mentions: [$orphanNames, patch pvc data-lake-namenode-default-0 -p]
    - name: the advice for JournalNodes on a StorageClass that cannot expand
      claims: {data-lake-journalnode-default-0: {size: 1Gi, class: fixed}}
      edit: $journal
      expect: deny
      mentions:
        - cannot grow yet
        - delete statefulset lake-journalnode-default --cascade=orphan
        - patch pvc data-lake-journalnode-default-0 -p
  stackable/capacity-shrink:
    - {name: smaller, edit: {$capacity: 40Gi}, expect: deny}
    - name: of NameNodes
      edit: {spec.nameNodes.roleGroups.default.config.resources.storage.data.capacity: 1Gi}
      expect: deny
    - {name: moved to the group, edit: [$own, {spec.dataNodes.config: null}], expect: allow}
    - {name: a stuck growth reverted, given: {$capacity: 60Gi}, edit: {$capacity: 50Gi}, expect: allow}
    - name: back to what the PVCs have
      given: $journal
      claims: {data-lake-journalnode-default-0: 1Gi}
      edit: {spec.journalNodes.roleGroups.default.config: null}
      expect: allow
    - name: nothing can be read
      unavailable: [StatefulSet, PersistentVolumeClaim]
      edit: {$capacity: 40Gi}
      expect: deny
    - name: a stuck growth of NameNodes reverted
      given: {spec.nameNodes.config.resources.storage.data.capacity: 4Gi}
      cluster:
        $set:
          metadata: {name: lake-namenode-default}
          spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 2Gi}}}}]}
      edit: {spec.nameNodes.config: null}
      expect: allow
  stackable/storage-class:
    - {name: the default class named, edit: $named, expect: deny}
    - {name: reverted, given: $named, edit: {$storageClass: null}, expect: allow}
    - name: in a new group
      edit:
        spec.journalNodes.config.logging: {}
        spec.dataNodes.roleGroups.ssd.config.resources.storage.data.storageClass: fast
      expect: allow
  stackable/storage-selector:
    - {name: set, edit: $selected, expect: deny}
    - {name: reverted, given: $selected, edit: {$selectors: null}, expect: allow}
    - name: orphaned and paused with the edit
      edit: [$paused, {$journalSelectors: {matchLabels: {a: b}}}]
      expect: allow
    - name: orphaned and resumed with the edit
      given: $paused
      edit: [$resumed, {$journalSelectors: {matchLabels: {a: b}}}]
      expect: allow
  stackable/disks:
    - {name: added as the operator's guide does, edit: $ssd, expect: warn}
    - {name: a count of zero, edit: {$count: 0}, expect: deny}
    - {name: added with a count of zero, edit: {$ssdPath: {count: 0}}, expect: allow}
    - {name: reverted, given: $ssd, edit: {$ssdPath: null}, expect: allow}
    - name: the way to drop a disk
      edit: {$count: 0}
      expect: deny
      mentions: [$pause, $orphanData, delete pod/lake-datanode-default-0]
    - {name: orphaned and paused with the edit, given: $bulk, edit: [$paused, {$bulkDisks: $archive}], expect: allow}
    - name: orphaned and resumed with the edit
      given: [$bulk, $paused]
      edit: [$resumed, {$bulkDisks: $archive}]
      expect: allow
  stackable/disk-count:
    - {name: reset by a group, edit: {$group: {capacity: 50Gi}}, expect: deny, mentions: "count: 2 -> 1"}
    - name: reverted
      given: {$count: 3}
      claims: {data-lake-datanode-default-0: 50Gi, data-1-lake-datanode-default-0: 50Gi}
      edit: {$count: 2}
      expect: allow
    - name: the default written out
      given: $ssd
      edit: {spec.dataNodes.config.resources.storage.ssd.count: 1}
      expect: allow
    - name: beside the unlabelled PVCs of datalake
      given: {$count: 1}
      claims: {data-lake-datanode-default-0: 50Gi, data-datalake-datanode-default-0: 50Gi}
      edit: {$count: 2}
      expect: warn
    - name: beside the unlabelled PVCs of east-lake
      given: {$count: 1}
      claims: {data-lake-datanode-default-0: 50Gi, data-east-lake-datanode-default-0: 50Gi}
      edit: {$count: 2}
      expect: warn
    - {name: the way to fewer disks, edit: {$count: 1}, expect: deny, mentions: [$pause, $orphanData]}
    - name: reverted in a group with a second kind of disk
      given: [$bulk, $ssd]
      claims: {data-lake-datanode-bulk-0: 50Gi, data-1-lake-datanode-bulk-0: 50Gi}
      cluster:
        $set:
          metadata: {name: lake-datanode-bulk}
          spec: {volumeClaimTemplates: [{metadata: {name: data}}, {metadata: {name: ssd}}]}
      edit: {$bulkDisks: {data: {count: 1}}}
      expect: allow
    - name: reverted beside the PVCs of a dropped disk
      given: {spec.dataNodes.roleGroups.b.replicas: 1}
      claims: {data-lake-datanode-b-0: 50Gi, data-1-lake-datanode-b-0: 50Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: lake-datanode-b}
        spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
      edit: {spec.dataNodes.roleGroups.b.config.resources.storage.data.count: 1}
      expect: allow
    - name: raised further beside a single template
      given: {spec.dataNodes.roleGroups.b.replicas: 1}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: lake-datanode-b}
        spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
      edit: {spec.dataNodes.roleGroups.b.config.resources.storage.data.count: 3}
      expect: warn
    - name: lowered with no StatefulSet to tell
      given: {spec.dataNodes.roleGroups.b.replicas: 1}
      edit: {spec.dataNodes.roleGroups.b.config.resources.storage.data.count: 1}
      expect: deny
    - name: a rollback that cannot be checked
      given: {$count: 3}
      unavailable: [PersistentVolumeClaim]
      edit: {$count: 2}
      expect: warn
    - name: orphaned and paused with the edit
      given: $bulk
      edit: [$paused, {$bulkDisks: {data: {count: 3}}}]
      expect: allow
    - name: orphaned and resumed with the edit
      given: [$bulk, $paused]
      edit: [$resumed, {$bulkDisks: {data: {count: 3}}}]
      expect: allow
  stackable/incomplete-disk:
    - name: no capacity
      create: {spec.dataNodes.roleGroups.default.config.resources.storage.ssd: {hdfsStorageType: SSD}}
      expect: deny
    - {name: both, create: $ssd, expect: allow}
    - {name: no type, create: {$ssdPath: {capacity: 1Gi}}, expect: deny}
  stackable/group-removed:
    - {name: renamed, edit: {spec.nameNodes.roleGroups: {first: {replicas: 2}}}, expect: deny, dataLoss: true}
    - {name: a whole role, edit: {spec.journalNodes: null}, expect: deny}
    - name: scaled to zero first
      given: {spec.nameNodes.roleGroups.old.replicas: 0}
      edit: {spec.nameNodes.roleGroups.old: null}
      expect: allow
    - name: a group with the default of one replica
      given: {spec.nameNodes.roleGroups.old: {}}
      edit: {spec.nameNodes.roleGroups.old: null}
      expect: deny
    - name: groups that never started, beside a neighbour that runs groups of that name
      given:
        spec.nameNodes.roleGroups.b.replicas: 1
        spec.dataNodes.roleGroups.b.replicas: 1
        spec.journalNodes.roleGroups.b.replicas: 2
      cluster: $running
      edit: {spec.nameNodes.roleGroups.b: null, spec.dataNodes.roleGroups.b: null, spec.journalNodes.roleGroups.b: null}
      expect: allow
    - name: a group that never started, while another role runs one of that name
      given: {spec.dataNodes.roleGroups.b.replicas: 1, spec.journalNodes.roleGroups.b.replicas: 2}
      cluster: $journalB
      edit: {spec.dataNodes.roleGroups.b: null}
      expect: allow
    - name: NameNodes while only the DataNodes are found
      given: {spec.nameNodes.roleGroups.b.replicas: 1}
      edit: {spec.nameNodes.roleGroups.b: null}
      expect: deny
    - name: JournalNodes while only the DataNodes are found
      given: {spec.journalNodes.roleGroups.b.replicas: 2}
      edit: {spec.journalNodes.roleGroups.b: null}
      expect: deny
  stackable/datanodes-dropped:
    - {name: three at once, edit: {$replicas: 2}, expect: warn}
    - {name: two, edit: {$replicas: 3}, expect: allow}
    - {name: in strict mode, mode: strict, edit: {$replicas: 2}, expect: deny, dataLoss: true}
    - name: two with two copies
      given: {spec.clusterConfig.dfsReplication: 2}
      edit: {$replicas: 3}
      expect: warn
      dataLoss: true
  stackable/namenode-count:
    - {name: one, edit: $one, expect: warn}
    - {name: an old fault, given: $one, edit: {$replicas: 6}, expect: allow}
  stackable/journalnode-count:
    - {name: four, edit: {$journalReplicas: 4}, expect: warn}
    - {name: five, create: {spec.journalNodes.roleGroups.b.replicas: 2}, expect: allow}
    - {name: one, edit: {$journalReplicas: 1}, expect: warn}
  stackable/journalnodes-added:
    - {name: one to three, given: {$journalReplicas: 1}, edit: {$journalReplicas: 3}, expect: warn}
    - name: set to deny
      settings: {actions: {stackable/journalnodes-added: deny}}
      edit: {$journalReplicas: 5}
      expect: deny
    - {name: fewer, given: {$journalReplicas: 5}, edit: {$journalReplicas: 3}, expect: allow}
    - name: back onto their PVCs
      given: {$journalReplicas: 0}
      claims:
        data-lake-journalnode-default-0: 1Gi
        data-lake-journalnode-default-1: 1Gi
        data-lake-journalnode-default-2: 1Gi
      edit: {$journalReplicas: 3}
      expect: allow
  stackable/journal-group-added:
    - {name: a second group, edit: {spec.journalNodes.roleGroups.b.replicas: 2}, expect: warn}
    - {name: an empty one, edit: {spec.journalNodes.roleGroups.b.replicas: 0}, expect: allow}
    - name: one that still runs
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: lake-journalnode-b
          labels:
            app.kubernetes.io/instance: lake
            app.kubernetes.io/component: journalnode
            app.kubernetes.io/role-group: b
      edit: {spec.journalNodes.roleGroups.b.replicas: 2}
      expect: allow
  stackable/namenode-groups:
    - {name: two at creation, create: {spec.nameNodes.roleGroups.b.replicas: 1}, expect: warn}
    - name: set to deny
      settings: {actions: {stackable/namenode-groups: deny}}
      create: {spec.nameNodes.roleGroups.b.replicas: 1}
      expect: deny
    - {name: the second is empty, create: {spec.nameNodes.roleGroups.b.replicas: 0}, expect: allow}
    - {name: added later, edit: {spec.nameNodes.roleGroups.b.replicas: 1}, expect: allow}
  stackable/third-version:
    - {name: a third, given: $upgrading, edit: {$version: 3.4.2}, expect: deny}
    - {name: taken back, given: $upgrading, edit: {$version: 3.3.6}, expect: allow}
    - {name: no upgrade under way, given: $deployed, edit: {$version: 3.4.2}, expect: allow}
  stackable/downgrade:
    - {name: below what is deployed, given: $deployed, edit: {$version: 3.3.6}, expect: warn}
    - {name: reverted, given: [$deployed, {$version: 3.3.6}], edit: {$version: 3.4.1}, expect: allow}
    - {name: a rollback with no status to tell, edit: {$version: 3.3.6}, expect: warn}
  stackable/capacity-drift:
    - {name: a stuck growth, scan: {$capacity: 60Gi}, expect: deny, mentions: the StatefulSet asks for 50Gi}
    - {name: in step, scan: {}, expect: allow}
    - name: PVCs that never grew
      claims: {data-lake-datanode-default-0: 50Gi, data-1-lake-datanode-default-0: 50Gi}
      scan: {$capacity: 60Gi}
      expect: deny
      mentions: [$raise, $orphanData]
    - name: the leftover of a dropped disk
      claims: {data-lake-datanode-default-0: 50Gi, data-2-lake-datanode-default-0: 20Gi}
      scan: {}
      expect: allow
  stackable/group-drift:
    - {name: a group that never started, scan: {spec.dataNodes.roleGroups.b.replicas: 1}, expect: deny}
    - {name: in step, scan: {}, expect: allow}
    - name: NameNodes that never started
      cluster: $running
      scan: {spec.nameNodes.roleGroups.b.replicas: 1}
      expect: deny
    - {name: JournalNodes that the spec lacks, cluster: $journalB, scan: {}, expect: deny, mentions: lacks b}
    - name: each role has its own groups
      cluster: $journalB
      scan: {spec.journalNodes.roleGroups: {b: {replicas: 3}}}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  operator: system:serviceaccount:stackable:hdfs-operator
  owner:
    apiVersion: hdfs.stackable.tech/v1alpha1
    kind: HdfsCluster
    metadata: {name: lake, generation: 2}
    spec: {image: {productVersion: 3.4.1}, clusterConfig: {zookeeperConfigMapName: lake-znode}}
  image: {"spec.template.spec.containers[0].image": "hadoop:3.4.1"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: lake-datanode-default
    namespace: data
    labels: {stateguard.dev/hold-restarts: "true"}
    annotations: {stateguard.dev/owner-generation: "2"}
    ownerReferences: [{apiVersion: hdfs.stackable.tech/v1alpha1, kind: HdfsCluster, name: lake, controller: true}]
  spec:
    replicas: 3
    selector: {matchLabels: {app: lake}}
    template: {metadata: {labels: {app: lake}}, spec: {containers: [{name: datanode, image: "hadoop:3.3.6"}]}}
  status: {readyReplicas: 3}
cases:
  statefulset/operator-restart:
    - {name: an upgrade of the HDFS operator, as: $operator, cluster: $owner, edit: $image, expect: deny}
    - name: an upgrade of HDFS is under way
      as: $operator
      cluster: {$owner: {status: {deployedProductVersion: 3.3.6, upgradeTargetProductVersion: 3.4.1}}}
      edit: $image
      expect: allow
