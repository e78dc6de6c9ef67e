apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  hot: {component: hot, replicas: 3, diskSize: 50Gi, roles: [data]}
  managers: {component: managers, replicas: 3, roles: [cluster_manager]}
  warm: {component: warm, replicas: 2, roles: [data, ingest]}
  size: "spec.nodePools[0].diskSize"
  oldGroup: {apiVersion: opensearch.opster.io/v1}
  persistence: "spec.nodePools[0].persistence"
  scratch: {$persistence: {emptyDir: {}}}
  resizing: {data-logs-hot-0: 50Gi, data-logs-hot-1: {size: 50Gi, capacity: 40Gi}}
  replicas: "spec.nodePools[0].replicas"
  settled: {data-logs-hot-0: 50Gi}
  draining: {spec.confMgmt.smartScaler: true, $replicas: 2}
  threeRun: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: logs-hot}, spec: {replicas: 3}}
  grown: {$size: 60Gi}
  labelled: {$persistence: {pvc: {accessModes: [ReadWriteOnce], labels: {team: obs}}}}
  excluded: {status.componentsStatus: [{component: Scaler, description: hot, status: Excluded}]}
  fast: {$persistence: {pvc: {storageClass: fast, accessModes: [ReadWriteOnce]}}}
  readWriteMany: {$persistence: {pvc: {accessModes: [ReadWriteMany]}}}
  modeless: {$persistence: {pvc: {}}}
  hotSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: logs-hot
      labels: {opensearch.org/opensearch-cluster: logs, opensearch.org/opensearch-nodepool: hot}
    spec:
      serviceName: logs
      volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 50Gi}}}}]
  onHost: {$persistence: {hostPath: {path: /data}}}
  otherFolder: {"spec.nodePools[0].persistence.hostPath.path": /mnt}
  withoutWarm: {spec.nodePools: [$hot, $managers]}
  drains: {spec.confMgmt.smartScaler: true}
  hotManager: {$hot: {roles: [data, cluster_manager]}}
  hotManages: {spec.nodePools: [$hotManager, $warm]}
  onlyHot: {spec.nodePools: [$hotManager]}
  oldHotSet: {$hotSet: {metadata.labels: {opster.io/opensearch-cluster: logs, opster.io/opensearch-nodepool: hot}}}
  emptied: {"spec.nodePools[2].replicas": 0}
  emptySet: {$threeRun: {metadata: {name: logs-warm}, spec: {replicas: 0}}}
  roles: "spec.nodePools[0].roles"
  formed: {status.initialized: true}
  oneManager: {"spec.nodePools[1].replicas": 1}
  typo: {$roles: [data, injest]}
  twice: {spec.nodePools: [$hot, $managers, $warm, $hot]}
  original: {apiVersion: opensearch.opster.io/v1, kind: OpenSearchCluster, metadata: {name: logs}}
  newer: {spec.general.image: "opensearchproject/opensearch:2.19.1"}
  older: {spec.general.image: "opensearchproject/opensearch:2.18.0"}
  version3: {spec.general.version: 3.0.0}
  port: {spec.general.httpPort: 9201}
  restarting: {status.componentsStatus: [{component: RollingRestart, status: InProgress}]}
  tls: {spec.security.tls.http: {generate: true}}
  plain: {spec.security.tls.http.enabled: false}
  renamed: {spec.general.serviceName: search}
  moved: {spec.general.opensearchHome: /opt/search}
  vendorOs: {spec.general.vendor: os}
  copy: {$original: {apiVersion: opensearch.org/v1}}
object:
  apiVersion: opensearch.org/v1
  kind: OpenSearchCluster
  metadata: {name: logs, namespace: obs}
  spec: {general: {version: 2.19.1, serviceName: logs}, nodePools: [$hot, $managers, $warm]}
  status: {version: 2.19.1, phase: RUNNING}
cases:
  opensearch/disk-shrink:
    - {name: smaller, edit: {$size: 40Gi}, expect: deny}
    - {name: left out, edit: {$size: null}, expect: deny, mentions: 50Gi -> 30Gi}
    - {name: in the old group, given: $oldGroup, edit: {$size: 40Gi}, expect: deny}
    - {name: the operator writes zero, edit: {"spec.nodePools[1].diskSize": "0"}, expect: allow}
    - {name: reordered, edit: {spec.nodePools: [$warm, $hot, $managers]}, expect: allow}
    - {name: without PVCs, given: $scratch, edit: {$size: 1Gi}, expect: allow}
    - name: a failed growth reverted
      claims: {data-logs-hot-0: 40Gi, data-logs-hot-2-0: 90Gi}
      edit: {$size: 40Gi}
      expect: allow
    - {name: while the PVCs cannot be read, unavailable: [PersistentVolumeClaim], edit: {$size: 40Gi}, expect: deny}
    - name: beside the small PVC of a cluster whose name and pool join alike
      given: {"spec.nodePools[0].component": eu-hot}
      claims: {data-logs-eu-hot-0: {size: 40Gi, labels: {opensearch.org/opensearch-cluster: logs-eu}}}
      edit: {$size: 40Gi}
      expect: deny
    - name: beside the small PVCs of similar names
      claims: {data-logs-hot-2-0: 40Gi, data-applogs-hot-0: 40Gi}
      edit: {$size: 40Gi}
      expect: deny
  opensearch/disk-cannot-expand:
    - name: PVCs on a fixed StorageClass
      claims: {data-logs-hot-0: {size: 50Gi, class: fixed}}
      edit: {$size: 60Gi}
      expect: deny
    - {name: the default StorageClass, edit: {$size: 60Gi}, expect: allow}
    - name: a fixed StorageClass and no PVCs yet
      given: {$persistence: {pvc: {storageClass: fixed, accessModes: [ReadWriteOnce]}}}
      edit: {$size: 60Gi}
      expect: deny
    - name: beside another pool on a fixed StorageClass
      claims: {data-logs-hot-0: 50Gi, data-logs-hot-2-0: {size: 50Gi, class: fixed}}
      edit: {$size: 60Gi}
      expect: allow
  opensearch/resize-in-progress:
    - {name: a second growth, claims: $resizing, edit: {$size: 60Gi}, expect: deny, mentions: data-logs-hot-1}
    - {name: another edit meanwhile, claims: $resizing, edit: {$replicas: 4}, expect: allow}
    - {name: once it has ended, claims: $settled, edit: {$size: 60Gi}, expect: allow}
  opensearch/resize-and-scale-down:
    - {name: both, edit: {$size: 60Gi, $replicas: 2}, expect: deny, dataLoss: true}
    - {name: with more nodes, edit: {$size: 60Gi, $replicas: 4}, expect: allow}
  opensearch/resize-while-draining:
    - name: a node is still to go
      given: $draining
      cluster: $threeRun
      edit: $grown
      expect: warn
      mentions: logs-hot is down to 2
    - name: once it has gone
      given: $draining
      cluster: {$threeRun: {spec: {replicas: 2}}}
      edit: $grown
      expect: allow
    - {name: with no StatefulSet, given: $draining, edit: $grown, expect: allow}
    - {name: respelled, given: $draining, cluster: $threeRun, edit: {$size: 51200Mi}, expect: allow}
    - {name: nothing is drained anyway, given: {$replicas: 2}, cluster: $threeRun, edit: $grown, expect: allow}
    - name: a pool without data
      given: [$draining, {"spec.nodePools[0].roles": [ingest]}]
      cluster: $threeRun
      edit: $grown
      expect: allow
    - name: in one edit
      given: {spec.confMgmt.smartScaler: true}
      cluster: $threeRun
      edit: [$grown, {$replicas: 2}]
      expect: pass
  opensearch/remade-while-draining:
    - name: a label and fewer nodes
      given: {spec.confMgmt.smartScaler: true}
      cluster: $threeRun
      edit: [$labelled, {$replicas: 2}]
      expect: deny
      mentions: logs-hot is down to 2
    - name: an annotation during the drain
      given: $draining
      cluster: $threeRun
      edit: {$persistence: {pvc: {accessModes: [ReadWriteOnce], annotations: {a: b}}}}
      expect: deny
    - name: the Service's name during the drain
      given: $draining
      cluster: $threeRun
      edit: {spec.general.serviceName: search}
      expect: deny
    - {name: in the old group, given: [$draining, $oldGroup], cluster: $threeRun, edit: $labelled, expect: allow}
    - name: once it has ended
      given: $draining
      cluster: {$threeRun: {spec: {replicas: 2}}}
      edit: $labelled
      expect: allow
    - name: no labels written out
      given: $draining
      cluster: $threeRun
      edit: {$persistence: {pvc: {accessModes: [ReadWriteOnce], labels: {}}}}
      expect: allow
    - {name: with no StatefulSet, given: $draining, edit: $labelled, expect: allow}
    - {name: nothing is drained anyway, given: {$replicas: 2}, cluster: $threeRun, edit: $labelled, expect: allow}
    - name: a pool without data
      given: [$draining, {"spec.nodePools[0].roles": [ingest]}]
      cluster: $threeRun
      edit: $labelled
      expect: allow
  opensearch/drain-switched-off:
    - {name: during a drain, given: [$draining, $excluded], edit: {spec.confMgmt: null}, expect: warn, dataLoss: true}
    - {name: after it, given: $draining, edit: {spec.confMgmt.smartScaler: false}, expect: allow}
    - {name: switched on again, given: $excluded, edit: {spec.confMgmt.smartScaler: true}, expect: allow}
  opensearch/storage-class:
    - {name: set, claims: $settled, edit: $fast, expect: deny}
    - name: reverted to the default StorageClass
      given: $fast
      claims: $settled
      edit: {$persistence: null}
      expect: allow
    - name: an empty StorageClass written out
      edit: {$persistence: {pvc: {storageClass: "", accessModes: [ReadWriteOnce]}}}
      expect: allow
    - name: reverted while the PVCs cannot be read
      given: $fast
      unavailable: [PersistentVolumeClaim]
      edit: {$persistence: null}
      expect: warn
  opensearch/access-modes:
    - {name: changed, edit: $readWriteMany, expect: deny}
    - {name: the default written out, edit: {$persistence: {pvc: {accessModes: [ReadWriteOnce]}}}, expect: allow}
    - name: reverted
      given: $readWriteMany
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data-logs-hot-0}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {$persistence: null}
      expect: allow
    - {name: left out, edit: $modeless, expect: pass}
  opensearch/no-access-mode:
    - {name: left out, edit: $modeless, expect: warn}
    - {name: in a new cluster, create: $modeless, expect: warn}
    - {name: mended, given: $modeless, edit: {$persistence: {pvc: {accessModes: [ReadWriteOnce]}}}, expect: allow}
    - {name: an old fault, given: $modeless, edit: {$replicas: 4}, expect: allow}
    - {name: an empty list, edit: {$persistence: {pvc: {accessModes: []}}}, expect: warn}
  opensearch/persistence:
    - {name: to emptyDir, edit: $scratch, expect: deny, dataLoss: true}
    - {name: from emptyDir to hostPath, given: $scratch, edit: {$persistence: {hostPath: {path: /data}}}, expect: deny}
    - name: the limit of an emptyDir
      given: $scratch
      edit: {$persistence: {emptyDir: {sizeLimit: 1Gi}}}
      expect: allow
    - {name: a stuck switch reverted, given: $scratch, cluster: $hotSet, edit: {$persistence: null}, expect: allow}
    - {name: to emptyDir while the StatefulSet has PVCs, cluster: $hotSet, edit: $scratch, expect: deny}
    - {name: from emptyDir to PVCs, given: $scratch, edit: {$persistence: null}, expect: deny}
    - {name: back to the old PVCs, given: $scratch, claims: $settled, edit: {$persistence: null}, expect: warn}
    - {name: to emptyDir beside its PVCs, claims: $settled, edit: $scratch, expect: deny}
    - {name: to an empty block, edit: {$persistence: {}}, expect: deny}
    - {name: from hostPath to emptyDir, given: $onHost, edit: $scratch, expect: deny}
    - name: PVCs added beside a hostPath
      given: $onHost
      edit: {"spec.nodePools[0].persistence.pvc": {storageClass: fast, accessModes: [ReadWriteOnce]}}
      expect: deny
  opensearch/host-path:
    - {name: another folder, given: $onHost, edit: $otherFolder, expect: warn, dataLoss: true}
    - {name: its type, given: $onHost, edit: {"spec.nodePools[0].persistence.hostPath.type": Directory}, expect: allow}
    - name: beside PVCs that win
      given: {$persistence: {hostPath: {path: /data}, pvc: {accessModes: [ReadWriteOnce]}}}
      edit: $otherFolder
      expect: allow
    - {name: from emptyDir, given: $scratch, edit: $onHost, expect: pass}
    - {name: to emptyDir, given: $onHost, edit: $scratch, expect: pass}
  opensearch/pool-removed:
    - {name: undrained, edit: $withoutWarm, expect: deny, dataLoss: true}
    - {name: drained, given: $drains, edit: $withoutWarm, expect: allow}
    - {name: already empty, given: {"spec.nodePools[2].replicas": 0}, edit: $withoutWarm, expect: allow}
    - {name: a pool without data, given: {"spec.nodePools[2].roles": [ingest]}, edit: $withoutWarm, expect: allow}
    - {name: a pool that never started, given: $hotManages, cluster: $hotSet, edit: $onlyHot, expect: allow}
    - name: a pool that never started under operator 2.x
      given: [$oldGroup, $hotManages]
      cluster: $oldHotSet
      edit: $onlyHot
      expect: allow
  opensearch/empty-pool-removed:
    - name: scaled to zero first
      given: [$drains, $emptied]
      cluster: $emptySet
      edit: $withoutWarm
      expect: warn
      mentions: "`kubectl -n obs delete statefulset logs-warm`"
    - name: with its nodes
      given: $drains
      cluster: {$emptySet: {spec: {replicas: 2}}}
      edit: $withoutWarm
      expect: allow
    - {name: without smartScaler, given: $emptied, cluster: $emptySet, edit: $withoutWarm, expect: allow}
  opensearch/last-data-pool:
    - {name: none left, given: $drains, edit: {spec.nodePools: [$managers]}, expect: deny}
    - {name: replaced, given: $drains, edit: {spec.nodePools: [$managers, {$hot: {component: new}}]}, expect: allow}
    - {name: a new cluster with managers only, create: {spec.nodePools: [$managers]}, expect: allow}
  opensearch/scale-down-undrained:
    - {name: undrained, edit: {$replicas: 2}, expect: warn, dataLoss: true}
    - {name: undrained in strict mode, mode: strict, edit: {$replicas: 2}, expect: deny}
    - {name: drained, given: $drains, edit: {$replicas: 2}, expect: allow}
    - name: a pool without data
      given: {"spec.nodePools[2].roles": [ingest]}
      edit: {"spec.nodePools[2].replicas": 1}
      expect: allow
  opensearch/no-manager:
    - {name: scaled to zero, edit: {"spec.nodePools[1].replicas": 0}, expect: deny}
    - {name: the role dropped, edit: {"spec.nodePools[1].roles": [ingest]}, expect: deny}
    - {name: the older name of the role, edit: {"spec.nodePools[1].roles": [master]}, expect: allow}
    - {name: moved to another pool, edit: {"spec.nodePools[1].roles": [], $roles: [data, master]}, expect: allow}
  opensearch/one-manager:
    - {name: three to one, given: $formed, edit: $oneManager, expect: warn, mentions: 3 -> 1}
    - {name: three to two, given: $formed, edit: {"spec.nodePools[1].replicas": 2}, expect: allow}
    - {name: before the cluster has formed, edit: $oneManager, expect: allow}
    - {name: a small cluster, scan: [$formed, $oneManager], expect: pass}
  opensearch/data-role-dropped:
    - {name: dropped, edit: {$roles: [ingest]}, expect: warn}
    - {name: another added, edit: {$roles: [ingest, data]}, expect: allow}
    - name: one of two dropped
      edit: {"spec.nodePools[2].roles": [ingest]}
      expect: warn
      mentions: "nodePools[component=warm].roles: "
  opensearch/unknown-role:
    - {name: a typo, edit: $typo, expect: warn, mentions: injest}
    - {name: an old typo that moves, given: $typo, edit: {$roles: [injest, data]}, expect: allow}
  opensearch/repeated-pool:
    - {name: twice, edit: $twice, expect: deny}
    - {name: copied from the old group, create: $twice, cluster: $original, expect: warn}
    - {name: mended, given: $twice, edit: {spec.nodePools: [$hot, $managers, $warm]}, expect: allow}
    - {name: in a new cluster, create: $twice, expect: deny}
    - {name: after the copy, cluster: $original, edit: $twice, expect: deny}
    - {name: the original is no copy of itself, create: [$oldGroup, $twice], cluster: $original, expect: deny}
  opensearch/downgrade:
    - {name: a patch down, edit: {spec.general.version: 2.19.0}, expect: deny}
    - name: a refused upgrade reverted
      given: {spec.general.version: 4.0.0}
      edit: {spec.general.version: 2.19.1}
      expect: allow
    - name: a refused upgrade corrected
      given: {spec.general.version: 4.0.0}
      edit: {spec.general.version: 3.0.0}
      expect: allow
  opensearch/major-skipped:
    - {name: two majors, edit: {spec.general.version: 4.0.0}, expect: deny}
    - name: two edits in a row
      given: {spec.general.version: 3.0.0}
      edit: {spec.general.version: 4.0.0}
      expect: deny
      mentions: in effect is 2.19.1
    - {name: one major, edit: {spec.general.version: 3.1.0}, expect: allow}
  opensearch/image-step:
    - {name: a minor down, given: $newer, edit: $older, expect: deny}
    - {name: a minor up, given: $older, edit: $newer, expect: allow}
    - {name: with the version, given: $newer, edit: [$older, {spec.general.version: 2.18.0}], expect: pass}
    - name: an image with its own numbers
      given: $newer
      edit: {spec.general.image: "acme/search:1.4.0"}
      expect: allow
    - name: not rolled out and reverted
      given: $newer
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-hot, labels: {opensearch.org/opensearch-cluster: logs}}
        spec: {template: {spec: {containers: [{name: opensearch, image: "opensearchproject/opensearch:2.18.0"}]}}}
      edit: $older
      expect: allow
    - name: only a neighbour runs it
      given: $newer
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-hot, labels: {app: logs}}
        spec: {template: {spec: {containers: [{name: opensearch, image: "opensearchproject/opensearch:2.18.0"}]}}}
      edit: $older
      expect: deny
    - name: not rolled out and reverted, in the old group
      given: [$newer, $oldGroup]
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: logs-hot, labels: {opster.io/opensearch-cluster: logs}}
        spec: {template: {spec: {containers: [{name: opensearch, image: "opensearchproject/opensearch:2.18.0"}]}}}
      edit: $older
      expect: allow
    - {name: first written with an older version, edit: $older, expect: deny}
    - {name: first written with the same version, edit: $newer, expect: allow}
    - {name: first written with only the major, edit: {spec.general.image: "opensearch:2"}, expect: allow}
    - {name: first written with only the minor, edit: {spec.general.image: "opensearch:2.19"}, expect: allow}
    - {name: left out where it had the same version, given: $newer, edit: {spec.general.image: null}, expect: allow}
    - name: from an image with its own numbers
      given: {spec.general.image: "acme/search:3.4.0"}
      edit: $newer
      expect: allow
  opensearch/upgrade-taken-back:
    - name: once begun
      given: {spec.general.version: 3.0.0, status.phase: UPGRADING}
      edit: {spec.general.version: 2.19.1}
      expect: warn
    - name: part of the way
      given: {spec.general.version: 3.0.0, status.phase: UPGRADING}
      edit: {spec.general.version: 2.19.2}
      expect: warn
    - name: below where it began
      given: {spec.general.version: 3.0.0, status.phase: UPGRADING}
      edit: {spec.general.version: 2.18.0}
      expect: pass
    - {name: before it has, given: {spec.general.version: 3.0.0}, edit: {spec.general.version: 2.19.1}, expect: allow}
    - name: on to a later patch
      given: {spec.general.version: 3.0.0, status.phase: UPGRADING}
      edit: {spec.general.version: 3.0.1}
      expect: allow
    - name: the same version respelled
      given: {spec.general.version: v2.19.1, status.phase: UPGRADING}
      edit: {spec.general.version: 2.19.1}
      expect: allow
  opensearch/pinned-image:
    - {name: the version alone, given: $newer, edit: $version3, expect: warn}
    - name: with the image
      given: $newer
      edit: [$version3, {spec.general.image: "opensearchproject/opensearch:3.0.0"}]
      expect: allow
    - name: an image with its own numbers
      given: {spec.general.image: "acme/search:1.4.0"}
      edit: $version3
      expect: allow
    - name: a refused downgrade reverted
      given: [$older, {spec.general.version: 2.18.0}]
      edit: {spec.general.version: 2.19.1}
      expect: allow
  opensearch/http-port:
    - {name: changed, edit: $port, expect: warn}
    - {name: the default written out, edit: {spec.general.httpPort: 9200}, expect: allow}
    - {name: reverted, given: [$port, $restarting], edit: {spec.general.httpPort: 9200}, expect: allow}
  opensearch/http-tls:
    - {name: switched on, given: $formed, edit: $tls, expect: warn}
    - {name: switched off, given: [$formed, $tls], edit: $plain, expect: warn}
    - name: the default written out
      given: [$formed, $tls]
      edit: {spec.security.tls.http.enabled: true}
      expect: allow
    - {name: off written out, given: $formed, edit: $plain, expect: allow}
    - {name: reverted, given: [$formed, $tls, $restarting], edit: {spec.security: null}, expect: allow}
    - {name: before the cluster has formed, edit: $tls, expect: allow}
    - {name: in the old group, given: [$formed, $oldGroup], edit: $tls, expect: allow}
  opensearch/service-name:
    - {name: in the old group, given: $oldGroup, edit: $renamed, expect: deny}
    - {name: in the new group, edit: $renamed, expect: warn}
    - {name: reverted, given: $renamed, cluster: $hotSet, edit: {spec.general.serviceName: logs}, expect: allow}
    - name: reverted while operator 2.x is stuck
      given: [$oldGroup, $renamed]
      cluster: $oldHotSet
      edit: {spec.general.serviceName: logs}
      expect: allow
  opensearch/home:
    - {name: moved, edit: $moved, expect: warn, dataLoss: true}
    - {name: with an image of its own, edit: [$moved, {spec.general.image: "acme/search:1.4.0"}], expect: allow}
    - {name: with images from elsewhere, edit: [$moved, {spec.general.defaultRepo: example.com/acme}], expect: allow}
    - {name: the default written out, edit: {spec.general.opensearchHome: /usr/share/opensearch}, expect: allow}
    - {name: with a final slash, edit: {spec.general.opensearchHome: /usr/share/opensearch/}, expect: allow}
    - {name: left blank, edit: {spec.general.opensearchHome: ""}, expect: allow}
  opensearch/vendor:
    - {name: on create, create: $vendorOs, expect: deny}
    - {name: copied from the old group, create: $vendorOs, cluster: $original, expect: warn}
    - {name: mended, given: $vendorOs, edit: {spec.general.vendor: opensearch}, expect: allow}
  opensearch/migrated:
    - {name: after the copy, given: $oldGroup, cluster: $copy, edit: {$replicas: 4}, expect: warn}
    - {name: before it, given: $oldGroup, edit: {$replicas: 4}, expect: allow}
    - name: the operator's finalizer
      given: $oldGroup
      cluster: $copy
      edit: {metadata.finalizers: [a], spec.confMgmt.smartScaler: false}
      expect: allow
    - {name: the copy itself, cluster: $copy, edit: {$replicas: 4}, expect: allow}
    - name: a setting that can hold a credential
      given: [$oldGroup, {spec.general.additionalConfig: {ldap.password: before}}]
      cluster: $copy
      edit: {spec.general.additionalConfig: {ldap.password: after}}
      expect: warn
      mentions: ['["ldap.password"]: changed', "`kubectl -n obs edit opensearchclusters.opensearch.org/logs`"]
  opensearch/drain-default:
    - {name: switched on, create: {}, expect: repair, patched: {spec.confMgmt.smartScaler: true}}
    - name: a choice is kept
      create: {spec.confMgmt.smartScaler: false, metadata.labels: {stateguard.dev/repair: "true"}}
      expect: allow
    - {name: with repairs off, create: {}, expect: allow}
    - name: taken out later
      given: [$drains, {metadata.labels: {stateguard.dev/repair: "true"}}]
      edit: {spec.confMgmt: null}
      expect: allow
    - name: protected and in strict mode
      mode: strict
      create: {metadata.labels: {stateguard.dev/protect: "true"}}
      expect: allow
  opensearch/disk-drift:
    - {name: a dropped growth, scan: {}, cluster: $hotSet, claims: {data-logs-hot-0: 40Gi}, expect: deny}
    - name: a PVC larger than its template
      scan: {}
      cluster: $hotSet
      claims: {data-logs-hot-0: 90Gi}
      expect: pass
    - name: the PVCs to raise
      scan: {}
      claims: {data-logs-hot-0: 40Gi, data-logs-hot-1: 40Gi, data-logs-hot-2-0: 40Gi}
      expect: deny
      mentions: >-
        `kubectl -n obs patch pvc data-logs-hot-0 data-logs-hot-1 -p
        '{"spec":{"resources":{"requests":{"storage":"50Gi"}}}}'`
  opensearch/pool-drift:
    - {name: pools without StatefulSets, scan: {}, cluster: $hotSet, expect: deny, mentions: 2 problems}
    - {name: in step, scan: {spec.nodePools: [$hot]}, cluster: $hotSet, expect: allow}
    - {name: under operator 2.x, scan: $oldGroup, cluster: $oldHotSet, expect: deny, mentions: 2 problems}
    - name: beside the StatefulSets of other clusters
      scan: {spec.nodePools: [$hot]}
      cluster:
        - $hotSet
        - $hotSet:
            metadata.name: logs-2-cold
            metadata.labels: {opensearch.org/opensearch-cluster: logs-2, opensearch.org/opensearch-nodepool: cold}
        - $hotSet:
            metadata.name: applogs-cold
            metadata.labels: {opster.io/opensearch-cluster: applogs, opster.io/opensearch-nodepool: cold}
      expect: allow
    - name: in the old group beside a cluster of the new one
      scan: [$oldGroup, {spec.nodePools: [$hot]}]
      cluster:
        - $oldHotSet
        - $hotSet:
            metadata.name: logs-2-cold
            metadata.labels: {opensearch.org/opensearch-cluster: logs-2, opensearch.org/opensearch-nodepool: cold}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  pods: {opensearch.org/opensearch-nodepool: hot}
  operator: system:serviceaccount:ops:opensearch-operator
  owner:
    apiVersion: opensearch.org/v1
    kind: OpenSearchCluster
    metadata: {name: logs, uid: 7c1f0e52, generation: 2}
    status: {phase: RUNNING}
  image: {"spec.template.spec.containers[0].image": "opensearch:2.19.2"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: logs-hot
    namespace: obs
    labels: {stateguard.dev/hold-restarts: "true"}
    annotations: {stateguard.dev/owner-generation: "2"}
    ownerReferences:
      - {apiVersion: opensearch.org/v1, kind: OpenSearchCluster, name: logs, uid: 7c1f0e52, controller: true}
  spec:
    replicas: 3
    serviceName: logs
    selector: {matchLabels: $pods}
    template: {metadata: {labels: $pods}, spec: {containers: [{name: opensearch, image: "opensearch:2.19.1"}]}}
  status: {readyReplicas: 3}
cases:
  statefulset/operator-restart:
    - {name: while OpenSearch runs, as: $operator, cluster: $owner, edit: $image, expect: deny}
    - name: while OpenSearch upgrades
      as: $operator
      cluster: {$owner: {status: {phase: UPGRADING}}}
      edit: $image
      expect: allow
