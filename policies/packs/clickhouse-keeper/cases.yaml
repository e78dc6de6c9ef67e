apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  raft: {name: raft, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
  spare: {name: spare, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}
  name: "spec.configuration.clusters[0].name"
  renamed: {$name: other}
  retained:
    raft-chk-votes-main-0-0-0:
      size: 10Gi
      labels: {clickhouse-keeper.altinity.com/chk: votes, clickhouse-keeper.altinity.com/reclaimPolicy: Retain}
  purgeOff: {spec.reconciling.cleanup.unknownObjects.pvc: Retain}
  claims:
    raft-chk-votes-main-0-0-0:
      size: 10Gi
      labels: {clickhouse-keeper.altinity.com/chk: votes, clickhouse-keeper.altinity.com/cluster: main}
  clusters: spec.configuration.clusters
  data: spec.defaults.templates.dataVolumeClaimTemplate
  elsewhere: {$data: spare}
  templates: spec.templates.volumeClaimTemplates
  logs: spec.defaults.templates.logVolumeClaimTemplate
  layout: "spec.configuration.clusters[0].layout"
  named: {$layout: {replicas: [{name: a}, {name: b}, {name: c}]}}
  lastRenamed: {$layout: {replicas: [{name: a}, {name: b}, {name: d}]}}
  count: "spec.configuration.clusters[0].layout.replicasCount"
  oneMember: {$count: 1}
  twoMembers: {$count: 2}
  member:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: chk-votes-main-0-0, labels: {clickhouse-keeper.altinity.com/chk: votes}}
  threeMembers: {$count: 3}
  bare: [$oneMember, {spec.templates: null, spec.defaults: null}]
  firstVolume: {$data: raft, $templates: [$raft]}
  size: "spec.templates.volumeClaimTemplates[0].spec.resources.requests.storage"
  class: "spec.templates.volumeClaimTemplates[0].spec.storageClassName"
  scaling: {$count: 4, status.status: InProgress}
object:
  apiVersion: clickhouse-keeper.altinity.com/v1
  kind: ClickHouseKeeperInstallation
  metadata: {name: votes, namespace: data}
  spec:
    defaults: {templates: {dataVolumeClaimTemplate: raft}}
    configuration: {clusters: [{name: main, layout: {replicasCount: 3}}]}
    templates: {volumeClaimTemplates: [$raft, $spare]}
cases:
  clickhouse-keeper/cluster-removed:
    - {name: renamed, edit: $renamed, expect: warn, dataLoss: true}
    - {name: the PVCs are labelled Retain, claims: $retained, edit: $renamed, expect: warn, dataLoss: false}
    - {name: with the purge off, given: $purgeOff, edit: $renamed, expect: warn, dataLoss: false}
    - name: a rename that was not carried out is reverted
      given: $renamed
      claims: $claims
      edit: {$name: main}
      expect: allow
    - name: the default written out
      given: {spec.configuration: null}
      edit: {$clusters: [{name: cluster}]}
      expect: allow
    - {name: the default replaced, given: {spec.configuration: null}, edit: {$clusters: [{name: main}]}, expect: warn}
    - name: retained in the spec, but not yet on the PVCs
      given:
        spec.defaults.storageManagement.reclaimPolicy: Retain
        "spec.templates.volumeClaimTemplates[0].reclaimPolicy": Retain
      claims: $claims
      edit: $renamed
      expect: warn
      dataLoss: true
    - {name: in strict mode, mode: strict, edit: $renamed, expect: deny}
  clickhouse-keeper/template-removed:
    - {name: pointed elsewhere, edit: $elsewhere, expect: warn, dataLoss: true}
    - {name: removed, edit: {$templates: [$spare]}, expect: warn}
    - {name: with PVCs, claims: $claims, edit: $elsewhere, expect: warn}
    - {name: the PVCs are labelled Retain, claims: $retained, edit: $elsewhere, expect: warn, dataLoss: false}
    - {name: with the purge off, given: $purgeOff, edit: $elsewhere, expect: warn, dataLoss: false}
    - {name: the logs, given: {$logs: spare}, edit: {$logs: null}, expect: warn, dataLoss: false}
    - {name: an unused one, edit: {$templates: [$raft]}, expect: allow}
    - {name: moved to the older field, edit: {spec.defaults.templates: {volumeClaimTemplate: raft}}, expect: allow}
    - name: moved to a mount
      edit:
        spec.defaults.templates: {podTemplate: pod}
        spec.templates.podTemplates:
          - name: pod
            generateName: ""
            spec:
              containers:
                - name: clickhouse-keeper
                  image: "clickhouse/clickhouse-keeper:25.3"
                  volumeMounts: [{name: raft, mountPath: /var/lib/clickhouse-keeper}]
      expect: allow
    - {name: one that never got PVCs, given: $elsewhere, claims: $claims, edit: {$data: raft}, expect: allow}
  clickhouse-keeper/replica-name:
    - {name: renamed, given: $named, edit: $lastRenamed, expect: warn, dataLoss: true}
    - name: the PVCs are labelled Retain
      given: $named
      claims: $retained
      edit: $lastRenamed
      expect: warn
      dataLoss: false
    - {name: with the purge off, given: [$named, $purgeOff], edit: $lastRenamed, expect: warn, dataLoss: false}
    - {name: the last is removed, given: $named, edit: {$layout: {replicas: [{name: a}, {name: b}]}}, expect: allow}
    - {name: its number is left out, given: {$layout: {replicas: [{name: "0"}]}}, edit: {$layout: null}, expect: allow}
    - name: a rename that was not carried out is reverted
      given: {$layout: {replicas: [{name: b}]}}
      claims:
        raft-chk-votes-main-0-a-0:
          size: 10Gi
          labels: {clickhouse-keeper.altinity.com/chk: votes, clickhouse-keeper.altinity.com/replica: a}
      edit: {$layout: {replicas: [{name: a}]}}
      expect: allow
  clickhouse-keeper/members-named:
    - {name: named, claims: $claims, edit: $named, expect: warn, dataLoss: true}
    - {name: the PVCs are labelled Retain, claims: $retained, edit: $named, expect: warn, dataLoss: false}
    - {name: with the purge off, given: $purgeOff, claims: $claims, edit: $named, expect: warn, dataLoss: false}
    - {name: by their numbers, claims: $claims, edit: {$layout: {replicas: [{name: "0"}, {}, {}]}}, expect: allow}
    - {name: without PVCs, edit: $named, expect: pass}
    - {name: a later member, claims: $claims, edit: {$layout: {replicas: [{}, {}, {name: c}]}}, expect: warn}
    - {name: a new member, claims: $claims, edit: {$layout: {replicas: [{}, {}, {}, {name: d}]}}, expect: pass}
    - name: in a new cluster
      claims: $claims
      edit: {$clusters: [{name: other, layout: {replicas: [{name: a}]}}]}
      expect: pass
  clickhouse-keeper/replica-order:
    - {name: swapped, given: $named, edit: {$layout: {replicas: [{name: b}, {name: a}, {name: c}]}}, expect: warn}
    - name: added in front
      given: $named
      edit: {$layout: {replicas: [{name: d}, {name: a}, {name: b}, {name: c}]}}
      expect: warn
    - name: added at the end
      given: $named
      edit: {$layout: {replicas: [{name: a}, {name: b}, {name: c}, {name: d}]}}
      expect: allow
  clickhouse-keeper/quorum:
    - {name: three to one, edit: $oneMember, expect: warn}
    - {name: the layout left out, edit: {$layout: null}, expect: warn}
    - {name: three to two, edit: $twoMembers, expect: allow}
    - {name: a growth that was not carried out is reverted, cluster: $member, edit: $oneMember, expect: allow}
    - name: the same members written by shard and by replica
      edit:
        $layout:
          shardsCount: 1
          shards: [{replicasCount: 3, replicas: [{}, {}, {}]}]
          replicas: [{shardsCount: 1, shards: [{}]}]
      expect: allow
  clickhouse-keeper/outvoted:
    - {name: one to three, given: $oneMember, edit: $threeMembers, expect: warn}
    - {name: one to two, given: $oneMember, edit: $twoMembers, expect: allow}
    - {name: three to five, edit: {$count: 5}, expect: allow}
    - name: a scale-down that was not carried out is reverted
      given: $oneMember
      cluster: [$member, {$member: {metadata.name: chk-votes-main-0-1}}, {$member: {metadata.name: chk-votes-main-0-2}}]
      edit: $threeMembers
      expect: allow
  clickhouse-keeper/second-cluster:
    - {name: added, given: $oneMember, edit: {$clusters: [{name: main}, {name: other}]}, expect: warn}
    - {name: one, create: {}, expect: allow}
  clickhouse-keeper/first-volume:
    - {name: for members that run, given: $bare, cluster: $member, edit: $firstVolume, expect: warn, dataLoss: true}
    - name: they have PVCs from elsewhere
      given: $bare
      cluster: $member
      claims: $claims
      edit: $firstVolume
      expect: allow
    - name: named by the cluster
      given: $bare
      cluster: $member
      edit: {"spec.configuration.clusters[0].templates.dataVolumeClaimTemplate": raft, $templates: [$raft]}
      expect: warn
    - name: only others have PVCs
      given: $bare
      cluster: $member
      claims: {exports: 1Gi}
      edit: $firstVolume
      expect: warn
    - name: only others run
      given: $bare
      cluster: {$member: {metadata: {name: other}}}
      edit: $firstVolume
      expect: pass
    - {name: nothing runs yet, given: $bare, edit: $firstVolume, expect: pass}
    - {name: another template, given: $oneMember, cluster: $member, edit: $elsewhere, expect: pass}
  clickhouse-keeper/storage-shrink:
    - {name: smaller, edit: {$size: 5Gi}, expect: warn}
    - name: an unused one
      edit: {"spec.templates.volumeClaimTemplates[1].spec.resources.requests.storage": 1Gi}
      expect: allow
    - {name: a failed growth reverted, given: {$size: 20Gi}, claims: $claims, edit: {$size: 10Gi}, expect: allow}
    - name: down to the size of the neighbour votes-eu
      claims: {raft-chk-votes-eu-main-0-0-0: 5Gi}
      edit: {$size: 5Gi}
      expect: warn
  clickhouse-keeper/storage-cannot-expand:
    - {name: a fixed StorageClass, given: {$class: fixed}, edit: {$size: 20Gi}, expect: warn}
    - {name: a StorageClass that expands, edit: {$size: 20Gi}, expect: allow}
  clickhouse-keeper/storage-class:
    - {name: set, edit: {$class: fast}, expect: warn}
    - {name: reverted, given: {$class: fast}, claims: $claims, edit: {$class: null}, expect: allow}
  clickhouse-keeper/busy:
    - {name: a growth during a scaling, given: $scaling, edit: {$size: 20Gi}, expect: warn}
    - {name: the scaling reverted, given: $scaling, edit: $threeMembers, expect: warn}
    - {name: completed, given: {status.status: Completed}, edit: {$size: 20Gi}, expect: allow}
    - {name: a label, given: $scaling, edit: {metadata.labels: {team: a}}, expect: allow}
  clickhouse-keeper/storage-drift:
    - {name: a failed growth, scan: {$size: 20Gi}, claims: $claims, expect: deny}
    - {name: in step, scan: {}, claims: $claims, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: chk-votes-main-0-0
    namespace: data
    labels: {clickhouse-keeper.altinity.com/chk: votes, stateguard.dev/hold-restarts: "true"}
    ownerReferences:
      - apiVersion: clickhouse-keeper.altinity.com/v1
        kind: ClickHouseKeeperInstallation
        name: votes
        controller: true
  spec:
    replicas: 1
    serviceName: chk-votes-main-0-0
    selector: {matchLabels: {clickhouse-keeper.altinity.com/chk: votes}}
    template:
      metadata: {labels: {clickhouse-keeper.altinity.com/chk: votes}}
      spec: {containers: [{name: clickhouse-keeper, image: "clickhouse/clickhouse-keeper:25.3"}]}
  status: {replicas: 1, readyReplicas: 1}
cases:
  statefulset/operator-restart:
    - name: never held, since the operator would delete it
      as: system:serviceaccount:ops:clickhouse-operator
      cluster:
        apiVersion: clickhouse-keeper.altinity.com/v1
        kind: ClickHouseKeeperInstallation
        metadata: {name: votes, generation: 2}
        status: {observedGeneration: 2}
      edit: {"spec.template.spec.containers[0].image": "clickhouse/clickhouse-keeper:25.8"}
      expect: allow
