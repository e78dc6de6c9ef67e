apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  main: {name: main, layout: {shardsCount: 3, replicasCount: 2}}
  parts: {name: parts, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100Gi}}}}
  spare: {name: spare, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
  clusters: spec.configuration.clusters
  removed: {$clusters: [$main]}
  retain: {spec.defaults.storageManagement.reclaimPolicy: Retain}
  retained:
    parts-chi-olap-staging-0-0-0:
      size: 100Gi
      labels: {clickhouse.altinity.com/chi: olap, clickhouse.altinity.com/reclaimPolicy: Retain}
  mainOnly:
    parts-chi-olap-main-0-0-0:
      size: 100Gi
      labels: {clickhouse.altinity.com/chi: olap, clickhouse.altinity.com/cluster: main}
  doomed:
    parts-chi-olap-staging-0-0-0:
      size: 100Gi
      labels:
        clickhouse.altinity.com/chi: olap
        clickhouse.altinity.com/cluster: staging
        clickhouse.altinity.com/reclaimPolicy: Delete
  purgeOff: {spec.reconcile.cleanup.unknownObjects.pvc: Retain}
  layout: "spec.configuration.clusters[0].layout"
  data: spec.defaults.templates.dataVolumeClaimTemplate
  elsewhere: {$data: spare}
  oneHost: {$clusters: [{name: staging}]}
  onParts: {templates: {dataVolumeClaimTemplate: parts}}
  mountsParts:
    - name: pod
      spec:
        containers:
          - name: clickhouse
            image: "clickhouse/clickhouse-server:25.3"
            volumeMounts: [{name: parts, mountPath: /var/lib/clickhouse}]
  onlySpare: {spec.templates.volumeClaimTemplates: [$spare]}
  templates: spec.templates.volumeClaimTemplates
  noSpare: {$templates: [$parts]}
  size: "spec.templates.volumeClaimTemplates[0].spec.resources.requests.storage"
  claims: {parts-chi-olap-main-0-0-0: {size: 100Gi, labels: {clickhouse.altinity.com/chi: olap}}}
  class: "spec.templates.volumeClaimTemplates[0].spec.storageClassName"
  bare: {spec.templates: null, spec.defaults: null}
  cold:
    $clusters: [{name: staging}]
    spec.defaults.templates.podTemplate: pod
    spec.templates.podTemplates:
      - name: pod
        spec:
          containers:
            - name: clickhouse
              image: "clickhouse/clickhouse-server:25.3"
              volumeMounts: [{name: spare, mountPath: /cold}]
  spareClaims: {spare-chi-olap-staging-0-0-0: {size: 10Gi, labels: {clickhouse.altinity.com/chi: olap}}}
  unmounted: {"spec.templates.podTemplates[0].spec.containers[0].volumeMounts": null}
  east: {$clusters: [{name: staging, layout: {shards: [{name: east}]}}]}
  west: {$layout: {shards: [{name: west}]}}
  blue: {$clusters: [{name: staging, layout: {replicas: [{name: blue}]}}]}
  green: {$layout: {replicas: [{name: green}]}}
  twoEqualShards: {$layout: {shards: [{replicasCount: 2}, {replicasCount: 2}]}}
  eastOfTwo: {name: east, replicasCount: 2}
  westOfOne: {name: west, replicasCount: 1}
  onSpare: {templates: {dataVolumeClaimTemplate: spare}}
  ownSpare: {$layout: {shards: [$onSpare]}}
  server: {name: clickhouse, image: "clickhouse/clickhouse-server:25.3"}
  served:
    $clusters: [{name: staging}]
    spec.defaults.templates.podTemplate: pod
    spec.templates.podTemplates: [{name: pod, spec: {containers: [$server, {name: backup, image: "backup:1"}]}}]
  mounts: "spec.templates.podTemplates[0].spec.containers[0].volumeMounts"
  dataMount: {name: parts, mountPath: /data}
  atData: {$mounts: [$dataMount]}
  hostA: {$layout: {shards: [{replicas: [{name: a}]}]}}
  hostB: {$layout: {shards: [{replicas: [{name: b}]}]}}
  numbered: {$layout: {shards: [{replicas: [{name: 0-0}]}]}}
  pattern: "spec.templates.podTemplates[0].generateName"
  patterned: {$pattern: "db-{host}"}
  podTemplate: spec.defaults.templates.podTemplate
  typo: {$podTemplate: pdo}
  renamed: {"spec.templates.podTemplates[0].name": next}
  logs: spec.defaults.templates.logVolumeClaimTemplate
  noLogs: {$logs: sprae}
  host:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: chi-olap-staging-0-0, labels: {clickhouse.altinity.com/chi: olap}}
  firstVolume: {$data: parts, $templates: [$parts]}
  modes: "spec.templates.volumeClaimTemplates[0].spec.accessModes"
  pods:
    spec.templates.podTemplates:
      - name: server
        spec:
          containers: [{name: clickhouse, image: "clickhouse/clickhouse-server:25.3"}, {name: helper, image: "node:22"}]
  image: "spec.templates.podTemplates[0].spec.containers[0].image"
  older: {$image: "clickhouse/clickhouse-server:24.8"}
  partsRetained: {"spec.templates.volumeClaimTemplates[0].reclaimPolicy": Retain}
object:
  apiVersion: clickhouse.altinity.com/v1
  kind: ClickHouseInstallation
  metadata: {name: olap, namespace: data}
  spec:
    defaults: {templates: {dataVolumeClaimTemplate: parts}}
    configuration: {clusters: [$main, {name: staging}]}
    templates: {volumeClaimTemplates: [$parts, $spare]}
cases:
  clickhouse/cluster-removed:
    - {name: removed, edit: $removed, expect: deny, dataLoss: true}
    - {name: retained in the same edit, edit: [$removed, $retain], expect: deny}
    - {name: retained earlier, given: $retain, edit: $removed, expect: warn, dataLoss: false}
    - {name: the PVCs are labelled Retain, claims: $retained, edit: $removed, expect: warn}
    - name: only a neighbour's are
      claims: {parts-chi-olap-eu-main-0-0-0: {size: 100Gi, labels: {clickhouse.altinity.com/reclaimPolicy: Retain}}}
      edit: $removed
      expect: deny
    - {name: one that was never made, claims: $mainOnly, edit: $removed, expect: allow}
    - name: with the PVCs unavailable
      claims: $mainOnly
      unavailable: PersistentVolumeClaim
      edit: $removed
      expect: warn
    - name: retained earlier, but not yet on the PVCs
      given: $retain
      claims: $doomed
      edit: $removed
      expect: deny
    - {name: with the purge off, edit: [$removed, $purgeOff], expect: warn}
    - name: with the purge off under its older name
      edit: [$removed, {spec.reconciling.cleanup.unknownObjects.pvc: Retain}]
      expect: warn
    - {name: reordered, edit: {$clusters: [{name: staging}, $main]}, expect: allow}
    - name: the default written out
      given: {spec.configuration: null}
      edit: {$clusters: [{name: cluster}]}
      expect: allow
    - name: the default replaced
      given: {spec.configuration: null}
      edit: $removed
      expect: deny
      mentions: "clusters[name=cluster]"
  clickhouse/shards-removed:
    - {name: the layout left out, edit: {$layout: null}, expect: deny, mentions: 3 -> 1, dataLoss: true}
    - name: retained earlier
      given: [$retain, {"spec.templates.volumeClaimTemplates[0].reclaimPolicy": Retain}]
      edit: {$layout: {replicasCount: 2}}
      expect: warn
    - name: the PVCs are labelled Retain
      claims:
        parts-chi-olap-main-2-0-0:
          size: 100Gi
          labels: {clickhouse.altinity.com/chi: olap, clickhouse.altinity.com/reclaimPolicy: Retain}
      edit: {$layout: {shardsCount: 2, replicasCount: 2}}
      expect: warn
    - {name: with the purge off, given: $purgeOff, edit: {$layout: {replicasCount: 2}}, expect: warn}
    - name: written as a list
      edit: {$layout: {shards: [{replicasCount: 2}, {replicas: [{}, {}]}, {}]}}
      expect: allow
    - {name: written by replica, edit: {$layout: {replicas: [{shardsCount: 3}, {shards: [{}]}]}}, expect: allow}
  clickhouse/replicas-removed:
    - {name: fewer, edit: {$layout: {shardsCount: 3}}, expect: warn, dataLoss: true}
    - {name: in strict mode, mode: strict, edit: {$layout: {shardsCount: 3}}, expect: deny}
    - {name: more, edit: {$layout: {shardsCount: 4, replicasCount: 3}}, expect: allow}
    - name: of one shard
      given: $twoEqualShards
      edit: {$layout: {shards: [{replicasCount: 2}, {replicasCount: 1}]}}
      expect: warn
      dataLoss: true
    - name: of all
      given: $twoEqualShards
      edit: {$layout: {shards: [{replicasCount: 1}, {replicasCount: 1}]}}
      expect: warn
    - name: the count moves to the cluster
      given: $twoEqualShards
      edit: {$layout: {replicasCount: 2, shards: [{}, {}]}}
      expect: allow
    - name: named shards reordered
      given: {$layout: {shards: [$eastOfTwo, $westOfOne]}}
      edit: {$layout: {shards: [$westOfOne, $eastOfTwo]}}
      expect: allow
    - name: of one shard while another cluster grows
      given: $twoEqualShards
      edit:
        $layout: {shards: [{replicasCount: 2}, {replicasCount: 1}]}
        "spec.configuration.clusters[1].layout.replicasCount": 2
      expect: warn
  clickhouse/data-template:
    - name: pointed elsewhere
      edit: {spec.defaults.templates.dataVolumeClaimTemplate: spare}
      expect: deny
      dataLoss: true
    - {name: retained earlier, given: $retain, edit: $elsewhere, expect: warn}
    - {name: the PVCs are labelled Retain, claims: $retained, edit: $elsewhere, expect: warn}
    - {name: set for the first time, given: {spec.defaults: null}, edit: $elsewhere, expect: allow}
    - {name: set where it was empty, given: {$data: ""}, edit: $elsewhere, expect: allow}
    - name: moved to the clusters
      edit:
        spec.defaults: null
        $clusters:
          - {name: main, layout: {shardsCount: 3, replicasCount: 2}, templates: {dataVolumeClaimTemplate: parts}}
          - {name: staging, templates: {dataVolumeClaimTemplate: parts}}
      expect: allow
    - {name: with the purge off, given: $purgeOff, edit: $elsewhere, expect: warn}
    - name: moved from the older field
      given: {spec.defaults.templates: {volumeClaimTemplate: parts}}
      edit: {spec.defaults.templates: {dataVolumeClaimTemplate: parts}}
      expect: allow
    - name: moved to the older field of the clusters
      edit:
        spec.defaults: null
        $clusters:
          - {name: main, layout: {shardsCount: 3, replicasCount: 2}, templates: {volumeClaimTemplate: parts}}
          - {name: staging, templates: {volumeClaimTemplate: parts}}
      expect: allow
    - name: the older field pointed elsewhere
      given: {spec.defaults.templates: {volumeClaimTemplate: parts}}
      edit: {spec.defaults.templates.volumeClaimTemplate: spare}
      expect: deny
    - {name: unset, edit: {spec.defaults: null}, expect: deny}
    - name: moved to the shard
      given: $oneHost
      edit: {spec.defaults: null, $layout: {shards: [$onParts]}}
      expect: allow
    - name: moved to a mount
      given: $oneHost
      edit: {spec.defaults.templates: {podTemplate: pod}, spec.templates.podTemplates: $mountsParts}
      expect: allow
    - name: pointed elsewhere though a pod mounts it
      given: {spec.templates.podTemplates: $mountsParts}
      edit: $elsewhere
      expect: deny
  clickhouse/template-removed:
    - {name: the PVCs are labelled Retain, claims: $retained, edit: $onlySpare, expect: warn}
    - name: retained earlier but not yet on the PVCs
      given: $retain
      claims: $doomed
      edit: $onlySpare
      expect: deny
    - {name: with the purge off, given: $purgeOff, edit: $onlySpare, expect: warn}
    - name: in use under the older field
      given: {"spec.configuration.clusters[0].layout.shards": [{templates: {volumeClaimTemplate: spare}}]}
      edit: {spec.templates.volumeClaimTemplates: [$parts]}
      expect: deny
    - {name: in use, edit: {$templates: [$spare]}, expect: deny, dataLoss: true}
    - {name: retained earlier, given: $retain, edit: {$templates: [$spare]}, expect: warn, dataLoss: false}
    - {name: in use for logs, given: {$logs: spare}, edit: $noSpare, expect: deny}
    - name: mounted by a pod
      given:
        spec.templates.podTemplates:
          - {name: pod, spec: {containers: [{name: clickhouse, volumeMounts: [{name: spare, mountPath: /cold}]}]}}
      edit: $noSpare
      expect: deny
    - {name: unused, edit: $noSpare, expect: allow}
  clickhouse/storage-shrink:
    - {name: smaller, edit: {$size: 50Gi}, expect: deny}
    - name: an unused one
      edit: {"spec.templates.volumeClaimTemplates[1].spec.resources.requests.storage": 1Gi}
      expect: allow
    - {name: a failed growth reverted, given: {$size: 200Gi}, claims: $claims, edit: {$size: 100Gi}, expect: allow}
    - {name: with the PVCs unavailable, unavailable: PersistentVolumeClaim, edit: {$size: 50Gi}, expect: deny}
    - name: down to the size of the neighbour olap-eu
      claims:
        parts-chi-olap-eu-main-0-0-0: {size: 50Gi, labels: {clickhouse.altinity.com/chi: olap-eu}}
        parts-chi-olap-eu-main-0-1-0: 50Gi
      edit: {$size: 50Gi}
      expect: deny
  clickhouse/storage-cannot-expand:
    - {name: a fixed StorageClass, given: {$class: fixed}, edit: {$size: 200Gi}, expect: deny}
    - {name: a StorageClass that expands, edit: {$size: 200Gi}, expect: allow}
  clickhouse/storage-class:
    - {name: set, edit: {$class: fast}, expect: warn}
    - {name: reverted, given: {$class: fast}, claims: $claims, edit: {$class: null}, expect: allow}
  clickhouse/storage-drift:
    - {name: a failed growth, scan: {$size: 200Gi}, claims: $claims, expect: deny}
    - {name: in step, scan: {}, claims: $claims, expect: allow}
  clickhouse/delete:
    - name: deleted
      delete: {}
      expect: deny
      dataLoss: true
      mentions: "`kubectl -n data patch chi/olap --type=merge"
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      delete: {}
      expect: warn
      dataLoss: true
      mentions: "`kubectl -n data patch chi/olap --type=merge"
    - {name: orphaning does not help, delete: {propagationPolicy: Orphan}, expect: deny}
    - {name: retained, given: $retain, delete: {}, expect: allow}
    - name: a template overrides that
      given: [$retain, {"spec.templates.volumeClaimTemplates[0].reclaimPolicy": Delete}]
      delete: {}
      expect: deny
    - {name: without templates, given: $bare, delete: {}, expect: allow}
    - {name: only an unused template is not retained, given: $partsRetained, delete: {}, expect: allow}
    - name: a shared template may use that one
      given: [$partsRetained, {spec.useTemplates: [{name: shared}]}]
      delete: {}
      expect: deny
  clickhouse/template-unused:
    - {name: no longer mounted, given: $cold, claims: $spareClaims, edit: $unmounted, expect: deny, dataLoss: true}
    - name: the PVCs are labelled Retain
      given: $cold
      claims:
        spare-chi-olap-staging-0-0-0:
          size: 10Gi
          labels: {clickhouse.altinity.com/chi: olap, clickhouse.altinity.com/reclaimPolicy: Retain}
      edit: $unmounted
      expect: warn
    - {name: with the purge off, given: [$cold, $purgeOff], claims: $spareClaims, edit: $unmounted, expect: warn}
    - name: only a neighbour has PVCs
      given: $cold
      claims: {spare-chi-olap-eu-main-0-0-0: 10Gi}
      edit: $unmounted
      expect: pass
    - {name: it has no PVCs, given: $cold, edit: $unmounted, expect: pass}
    - {name: removed as well, given: $cold, claims: $spareClaims, edit: [$unmounted, $noSpare], expect: pass}
    - name: the logs
      given: [$oneHost, {$logs: spare}]
      claims: $spareClaims
      edit: {$logs: null}
      expect: warn
    - name: that of a shard
      given: {$clusters: [{name: staging, layout: {shards: [{templates: {dataVolumeClaimTemplate: spare}}]}}]}
      claims: $spareClaims
      edit: {$layout: null}
      expect: deny
    - name: that of a shard under the older field
      given: {$clusters: [{name: staging, layout: {shards: [{templates: {volumeClaimTemplate: spare}}]}}]}
      claims: $spareClaims
      edit: {$layout: null}
      expect: deny
    - {name: the data template, claims: $claims, edit: $elsewhere, expect: pass}
    - {name: newly mounted, given: $oneHost, edit: {$logs: spare}, expect: allow}
  clickhouse/shard-name:
    - {name: renamed, given: $east, edit: $west, expect: deny, dataLoss: true}
    - {name: retained earlier, given: [$east, $retain], edit: $west, expect: warn}
    - {name: with the purge off, given: [$east, $purgeOff], edit: $west, expect: warn}
    - {name: the PVCs are labelled Retain, given: $east, claims: $retained, edit: $west, expect: warn}
    - {name: another is added, given: $east, edit: {$layout: {shards: [{name: west}, {name: east}]}}, expect: allow}
    - name: its number is left out
      given: {$clusters: [{name: staging, layout: {shards: [{name: "0"}]}}]}
      edit: {$layout: null}
      expect: allow
    - name: a rename that was not carried out is reverted
      given: $east
      claims:
        parts-chi-olap-staging-west-0-0:
          size: 100Gi
          labels: {clickhouse.altinity.com/chi: olap, clickhouse.altinity.com/shard: west}
      edit: $west
      expect: allow
  clickhouse/replica-name:
    - {name: renamed, given: $blue, edit: $green, expect: warn, dataLoss: true}
    - {name: another is added, given: $blue, edit: {$layout: {replicas: [{name: blue}, {name: green}]}}, expect: allow}
    - name: its number is left out
      given: {$clusters: [{name: staging, layout: {replicas: [{name: "0"}]}}]}
      edit: {$layout: null}
      expect: allow
    - name: a rename that was not carried out is reverted
      given: $blue
      claims:
        parts-chi-olap-staging-0-green-0:
          size: 100Gi
          labels: {clickhouse.altinity.com/chi: olap, clickhouse.altinity.com/replica: green}
      edit: $green
      expect: allow
  clickhouse/hosts-named:
    - {name: a shard, given: $oneHost, claims: $doomed, edit: $west, expect: deny, dataLoss: true}
    - {name: a replica, given: $oneHost, claims: $doomed, edit: $green, expect: deny}
    - {name: the PVCs are labelled Retain, given: $oneHost, claims: $retained, edit: $west, expect: warn}
    - {name: with the purge off, given: [$oneHost, $purgeOff], claims: $doomed, edit: $west, expect: warn}
    - {name: by its number, given: $oneHost, claims: $doomed, edit: {$layout: {shards: [{name: "0"}]}}, expect: allow}
    - name: a new one after it
      given: $oneHost
      claims: $doomed
      edit: {$layout: {shards: [{}, {name: west}]}}
      expect: allow
    - name: named shards reordered
      given: $east
      claims: $doomed
      edit: {$layout: {shards: [{name: west}, {name: east}]}}
      expect: allow
    - name: named replicas reordered
      given: $blue
      claims: $doomed
      edit: {$layout: {replicas: [{name: green}, {name: blue}]}}
      expect: allow
    - name: a replica under a named shard
      given: $east
      claims: $doomed
      edit: {$layout: {shards: [{name: east}], replicas: [{name: green}]}}
      expect: deny
    - name: a shard over a named replica
      given: $blue
      claims: $doomed
      edit: {$layout: {shards: [{name: east}], replicas: [{name: blue}]}}
      expect: deny
    - {name: without PVCs, given: $oneHost, edit: $west, expect: pass}
    - name: a later shard
      claims: $doomed
      edit: {$layout: {replicasCount: 2, shards: [{}, {}, {name: west}]}}
      expect: deny
    - name: a later replica
      claims: $doomed
      edit: {$layout: {shardsCount: 3, replicas: [{}, {name: green}]}}
      expect: deny
    - name: the first shard beside a new one
      given: $oneHost
      claims: $doomed
      edit: {$layout: {shards: [{name: west}, {}]}}
      expect: deny
    - name: the first replica beside a new one
      given: $oneHost
      claims: $doomed
      edit: {$layout: {replicas: [{name: green}, {}]}}
      expect: deny
    - name: a new replica after it
      given: $oneHost
      claims: $doomed
      edit: {$layout: {replicas: [{}, {name: green}]}}
      expect: allow
    - name: one that had its number as its name
      given: [$oneHost, {$layout: {shards: [{name: "0"}]}}]
      claims: $doomed
      edit: $west
      expect: deny
    - name: in a new cluster
      given: $oneHost
      claims: $doomed
      edit: {$clusters: [{name: staging}, {name: new, layout: {shards: [{name: west}]}}]}
      expect: allow
  clickhouse/shard-template:
    - {name: for a shard that exists, given: $oneHost, claims: $doomed, edit: $ownSpare, expect: deny, dataLoss: true}
    - {name: the PVCs are labelled Retain, given: $oneHost, claims: $retained, edit: $ownSpare, expect: warn}
    - {name: with the purge off, given: [$oneHost, $purgeOff], claims: $doomed, edit: $ownSpare, expect: warn}
    - name: for a new shard
      given: $oneHost
      claims: $doomed
      edit: {$layout: {shards: [{}, $onSpare]}}
      expect: allow
    - name: for a new replica
      given: $oneHost
      claims: $doomed
      edit: {$layout: {replicas: [{}, $onSpare]}}
      expect: allow
    - name: for a new cluster
      given: $oneHost
      claims: $doomed
      edit: {$clusters: [{name: staging}, {name: new, layout: {shards: [$onSpare]}}]}
      expect: allow
    - name: for a new host of the smaller shard
      given: {$layout: {shards: [{replicasCount: 2}, {replicas: [{}]}]}}
      claims: $doomed
      edit: {$layout: {shards: [{replicasCount: 2}, {replicas: [{}, $onSpare]}]}}
      expect: allow
    - name: the one that it has
      given: $oneHost
      claims: $doomed
      edit: {$layout: {shards: [$onParts]}}
      expect: allow
    - name: only a neighbour has such PVCs
      given: $oneHost
      claims: [$doomed, {spare-chi-olap-eu-main-0-0-0: 10Gi}]
      edit: $ownSpare
      expect: deny
    - {name: without PVCs, given: $oneHost, edit: $ownSpare, expect: pass}
  clickhouse/data-mount:
    - {name: elsewhere, given: $served, edit: $atData, expect: warn, dataLoss: true}
    - name: in both places
      given: $served
      edit: {$mounts: [$dataMount, {name: parts, mountPath: /var/lib/clickhouse}]}
      expect: allow
    - name: in a sidecar
      given: $served
      edit: {"spec.templates.podTemplates[0].spec.containers[1].volumeMounts": [$dataMount]}
      expect: allow
    - {name: another volume, given: $served, edit: {$mounts: [{name: spare, mountPath: /cold}]}, expect: allow}
    - name: a copy of the pod template
      given: [$served, $atData]
      edit:
        "spec.templates.podTemplates[name=next].spec.containers":
          - {$server: {volumeMounts: [{name: parts, mountPath: /data}]}}
      expect: allow
    - {name: reverted, given: [$served, $atData], edit: {$mounts: null}, expect: allow}
  clickhouse/host-name:
    - {name: renamed, given: $hostA, edit: $hostB, expect: warn, dataLoss: true}
    - name: in a named shard
      given: {$layout: {shards: [{name: east, replicas: [{name: a}]}]}}
      edit: {$layout: {shards: [{name: east, replicas: [{name: b}]}]}}
      expect: warn
    - name: another is added
      given: $hostA
      claims: $doomed
      edit: {$layout: {shards: [{replicas: [{name: b}, {name: a}]}]}}
      expect: allow
    - {name: its numbers are left out, given: $numbered, edit: {$layout: {shards: [{replicas: [{}]}]}}, expect: allow}
  clickhouse/first-host-named:
    - {name: named, given: $oneHost, claims: $doomed, edit: $hostB, expect: deny, dataLoss: true}
    - {name: the PVCs are labelled Retain, given: $oneHost, claims: $retained, edit: $hostB, expect: warn}
    - {name: with the purge off, given: [$oneHost, $purgeOff], claims: $doomed, edit: $hostB, expect: warn}
    - {name: by its numbers, given: $oneHost, claims: $doomed, edit: $numbered, expect: allow}
    - name: after its shard
      given: $east
      claims: $doomed
      edit: {$layout: {shards: [{name: east, replicas: [{name: east-0}]}]}}
      expect: allow
    - name: after its replica
      given: $blue
      claims: $doomed
      edit: {$layout: {replicas: [{name: blue}], shards: [{replicas: [{name: 0-blue}]}]}}
      expect: allow
    - name: a new one after it
      given: $oneHost
      claims: $doomed
      edit: {$layout: {shards: [{replicas: [{}, {name: b}]}]}}
      expect: allow
    - {name: without PVCs, given: $oneHost, edit: $hostB, expect: pass}
  clickhouse/generate-name:
    - {name: set, given: $served, claims: $doomed, edit: $patterned, expect: deny, dataLoss: true}
    - {name: taken out, given: [$served, $patterned], claims: $doomed, edit: {$pattern: null}, expect: deny}
    - name: a template that comes into use
      given: [$served, {$podTemplate: null}]
      claims: $doomed
      edit: [$patterned, {$clusters: [{name: staging}, {name: new, templates: {podTemplate: pod}}]}]
      expect: allow
    - name: a template that is left
      given: $served
      claims: $doomed
      edit: [$patterned, {$podTemplate: next, "spec.templates.podTemplates[name=next].spec.containers": [$server]}]
      expect: allow
    - name: the default written out
      given: $served
      claims: $doomed
      edit: {$pattern: "chi-{chi}-{cluster}-{host}"}
      expect: allow
    - name: the default in other words
      given: $served
      claims: $doomed
      edit: {$pattern: "chi-{chi}-{cluster}-{shard}-{replica}"}
      expect: allow
    - {name: written out empty, given: $served, claims: $doomed, edit: {$pattern: ""}, expect: allow}
    - {name: the PVCs are labelled Retain, given: $served, claims: $retained, edit: $patterned, expect: warn}
    - {name: with the purge off, given: [$served, $purgeOff], claims: $doomed, edit: $patterned, expect: warn}
    - {name: without PVCs, given: $served, edit: $patterned, expect: pass}
  clickhouse/pod-template-missing:
    - {name: a typo, given: $served, edit: $typo, expect: warn}
    - {name: renamed alone, given: $served, edit: $renamed, expect: warn}
    - {name: renamed in both places, given: $served, edit: [$renamed, {$podTemplate: next}], expect: allow}
    - name: moved to the shard
      given: $served
      edit: {$podTemplate: null, $layout: {shards: [{templates: {podTemplate: pod}}]}}
      expect: allow
    - name: from a shared template
      given: $served
      edit: {$podTemplate: shared, spec.useTemplates: [{name: shared}]}
      expect: allow
    - name: it came from elsewhere before
      given: [$served, {$podTemplate: shared}]
      edit: {$podTemplate: other}
      expect: allow
    - {name: mended, given: [$served, $typo], edit: {$podTemplate: pod}, expect: allow}
  clickhouse/log-template-missing:
    - {name: a typo, given: $oneHost, edit: $noLogs, expect: warn}
    - name: in one cluster
      given: $oneHost
      edit: {"spec.configuration.clusters[0].templates.logVolumeClaimTemplate": sprae}
      expect: warn
    - {name: mended, given: [$noLogs, $oneHost], edit: {$logs: spare}, expect: allow}
    - name: from a shared template
      given: $oneHost
      edit: [$noLogs, {spec.useTemplates: [{name: shared}]}]
      expect: allow
  clickhouse/first-volume:
    - name: for hosts that run
      given: [$bare, $oneHost]
      cluster: $host
      edit: $firstVolume
      expect: warn
      dataLoss: true
    - name: they have PVCs from elsewhere
      given: $bare
      cluster: $host
      claims: $claims
      edit: $firstVolume
      expect: allow
    - {name: nothing runs yet, given: $bare, edit: $firstVolume, expect: pass}
    - {name: another template, cluster: $host, edit: $elsewhere, expect: pass}
  clickhouse/access-modes:
    - {name: changed, given: $oneHost, edit: {$modes: [ReadWriteMany]}, expect: warn}
    - name: reordered
      given: {$modes: [ReadWriteOnce, ReadOnlyMany]}
      edit: {$modes: [ReadOnlyMany, ReadWriteOnce]}
      expect: allow
    - name: reverted
      given: {$modes: [ReadWriteMany]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: parts-chi-olap-main-0-0-0, labels: {clickhouse.altinity.com/chi: olap}}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {$modes: [ReadWriteOnce]}
      expect: allow
    - name: another field of the template
      edit: {"spec.templates.volumeClaimTemplates[0].spec.selector.matchLabels": {disk: ssd}}
      expect: pass
  clickhouse/version-step:
    - {name: a year down, given: $pods, edit: $older, expect: warn}
    - {name: an upgrade, given: $pods, edit: {$image: "clickhouse/clickhouse-server:25.8"}, expect: allow}
    - name: a sidecar
      given: $pods
      edit: {"spec.templates.podTemplates[0].spec.containers[1].image": "node:20"}
      expect: allow
    - name: not rolled out and reverted
      given: $pods
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: chi-olap-main-0-0, labels: {clickhouse.altinity.com/chi: olap}}
        spec: {template: {spec: {containers: [{name: clickhouse, image: "clickhouse/clickhouse-server:24.8"}]}}}
      edit: $older
      expect: allow
    - name: only a neighbour runs it
      given: $pods
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: other, labels: {app: other}}
        spec: {template: {spec: {containers: [{name: clickhouse, image: "clickhouse/clickhouse-server:24.8"}]}}}
      edit: $older
      expect: warn
    - name: reverted where a sidecar comes first
      given: $pods
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: chi-olap-main-0-0, labels: {clickhouse.altinity.com/chi: olap}}
        spec:
          template:
            spec:
              containers:
                - {name: helper, image: "node:22"}
                - {name: clickhouse, image: "clickhouse/clickhouse-server:24.8"}
      edit: $older
      expect: allow
    - {name: a host runs another image, given: $pods, cluster: $host, edit: $older, expect: warn}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: chi-olap-main-0-0
    namespace: data
    labels: {clickhouse.altinity.com/chi: olap, stateguard.dev/hold-restarts: "true"}
    ownerReferences:
      - {apiVersion: clickhouse.altinity.com/v1, kind: ClickHouseInstallation, name: olap, controller: true}
  spec:
    replicas: 1
    serviceName: chi-olap-main-0-0
    selector: {matchLabels: {clickhouse.altinity.com/chi: olap}}
    template:
      metadata: {labels: {clickhouse.altinity.com/chi: olap}}
      spec: {containers: [{name: clickhouse, image: "clickhouse/clickhouse-server:25.3"}]}
  status: {replicas: 1, readyReplicas: 1}
cases:
  statefulset/operator-restart:
    - name: never held, since the operator would delete it
      as: system:serviceaccount:ops:clickhouse-operator
      cluster:
        apiVersion: clickhouse.altinity.com/v1
        kind: ClickHouseInstallation
        metadata: {name: olap, generation: 2}
        status: {observedGeneration: 2}
      edit: {"spec.template.spec.containers[0].image": "clickhouse/clickhouse-server:25.8"}
      expect: allow
