apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: tidb
  title: TiDB
  since: "0.2"
  description: >-
    Read from pingcap/tidb-operator 1.6.6 with its default features, and from 42684ba for the groups of version 2. What was set
    through pd-ctl is not seen, and a config that is written as TOML text is only searched, not compared.
match:
  - {group: pingcap.com, kind: TidbCluster, resource: tidbclusters, nameLabel: app.kubernetes.io/instance,
     labels: {app.kubernetes.io/managed-by: tidb-operator}}
  - {group: core.pingcap.com, kind: Cluster, resource: clusters}
  - {group: core.pingcap.com, kind: PDGroup, resource: pdgroups, nameLabel: pingcap.com/group}
  - {group: core.pingcap.com, kind: TiKVGroup, resource: tikvgroups, nameLabel: pingcap.com/group, scale: spec.replicas}
  - {group: core.pingcap.com, kind: TiFlashGroup, resource: tiflashgroups, nameLabel: pingcap.com/group}
removed: [no-pd]
source: "pingcap/tidb-operator 1.6.6: pkg/manager/volumes"
sources:
  members: "pingcap/tidb-operator 1.6.6: pkg/manager/member"
  types: "pingcap/tidb-operator 1.6.6: pkg/apis/pingcap/v1alpha1"

effective:
  - {path: spec.*.configUpdateStrategy, from: $.spec.configUpdateStrategy}

conditions:
  replacesClaims: {path: $.spec.enablePVCReplace, equals: true}
  joinsOthers: {path: [$.spec.cluster, $.status.tikv.peerStores], present: true}
  unformed: {path: $.status.clusterID, in: old, present: false}
scopes:
  pd: {path: spec.pd, claims: "pd-{name}-pd-#"}
  tikv: {path: spec.tikv, claims: "tikv-{name}-tikv-#"}
  tidb: {path: spec.tidb}
  ticdc: {path: spec.ticdc}
  stores: [pd, tikv]
  components: [stores, tidb, ticdc, {path: spec.tiflash}]
  extraDisks:
    - {within: pd, path: "storageVolumes[name]", claims: "pd-{key}-{name}-pd-#", statefulSet: "{name}-pd"}
    - {within: tikv, path: "storageVolumes[name]", claims: "tikv-{key}-{name}-tikv-#", statefulSet: "{name}-tikv"}
    - {within: tidb, path: "storageVolumes[name]", claims: "tidb-{key}-{name}-tidb-#", statefulSet: "{name}-tidb"}
    - {within: ticdc, path: "storageVolumes[name]", claims: "ticdc-{key}-{name}-ticdc-#", statefulSet: "{name}-ticdc"}
  otherPort:
    path: spec.tidb.config
    where:
      anyOf:
        - {path: $.spec.tidb.config.port, present: true, noneOf: 4000}
        - {path: $.spec.tidb.config.status.status-port, present: true, noneOf: 10080}
        - {path: $.spec.tidb.config, extract: "^ *port *= *([0-9]+)", as: number, present: true, noneOf: 4000}
        - {path: $.spec.tidb.config, extract: "\n *port *= *([0-9]+)", as: number, present: true, noneOf: 4000}
        - {path: $.spec.tidb.config, extract: "[\n.] *status-port *= *([0-9]+)", as: number, present: true, noneOf: 10080}
  drained: [{path: spec.tikv, where: {path: "$.status.tikv.stores.*.state", equals: Offline}}]

volumes:
  - {name: storage, kinds: TidbCluster, each: stores, size: requests.storage, class: storageClassName, action: warn, unless: replacesClaims,
     cannotExpand: ignores, drift: {does: ignores, action: warn}, instead: set spec.enablePVCReplace}
  - {name: extra, kinds: TidbCluster, each: extraDisks, size: storageSize, class: storageClassName, action: warn, unless: replacesClaims,
     cannotExpand: ignores, drift: handles, instead: set spec.enablePVCReplace}
  - {name: tiflash, kinds: TidbCluster, each: "spec.tiflash.storageClaims[*]", size: resources.requests.storage, class: storageClassName,
     claims: "data{key}-{name}-tiflash-#", action: warn, cannotExpand: ignores, drift: handles, instead: remove TiFlash and deploy it anew}
  - {name: group, kinds: [PDGroup, TiKVGroup, TiFlashGroup], each: "spec.template.spec.volumes[name]", size: storage, class: storageClassName,
     claims: "{key}-{name}-*", action: warn, shrink: wedges, drift: handles, instead: add another group and scale this one in,
     reclass: {does: ignores, harm: "The PVCs keep their StorageClass. At most, the operator gives EBS and Azure disks the new one's parameters."},
     wedged: "Kubernetes refuses the PVC update, so each reconcile fails before the step that makes or replaces the pod.",
     source: "pingcap/tidb-operator: pkg/volumes/sync.go; pkg/volumes/utils.go, updatePVC; pkg/controllers/tikv/builder.go"}

engines:
  - name: tidb
    title: TiDB
    majors: [2, 20]
    refuses:
      - {step: down, across: minor, why: An older release may not start on the data.,
         instead: "Keep the release, or restore a backup into a new cluster."}
engine:
  name: tidb
  version: [spec.version, spec.pd.version, spec.tikv.version, spec.template.spec.version]
  applied: {path: status.tikv.image}
  action: warn
  harm: The operator rolls the version out unchecked.
  source: members

category: stuck
policies:
  - id: tidb/volume-added
    rule: members
    each: extraDisks
    forbid: add
    unless: [replacesClaims, {lookup: claims, present: true}]
    warnWhen: [unformed, {path: mountPath, present: false}]
    harm: The operator makes no PVC for it. Once the volume has a mount, each reconcile fails at this component, until the edit is reverted.
    remedy: Set spec.enablePVCReplace in the same edit for PD, TiKV or TiDB, or leave the volume out.
    source: ["pingcap/tidb-operator 1.6.6: pkg/manager/utils/statefulset.go, UpdateStatefulSetWithPrecheck",
             "pingcap/docs-tidb-operator 1.6: en/configure-a-tidb-cluster.md", "https://github.com/pingcap/tidb-operator/issues/3949"]

  - id: tidb/volume-removed
    rule: members
    each: extraDisks
    forbid: remove
    unless: [replacesClaims, {allOf: [{lookup: set, present: true}, {lookup: claims, present: false}]}]
    category: outage
    action: warn
    harm: The pods restart without what is on this disk, and the operator stops resizing this component's PVCs.
    remedy: Keep the volume, or set spec.enablePVCReplace.

  - id: tidb/volume-moved
    rule: frozen
    each: extraDisks
    path: mountPath
    category: outage
    action: warn
    harm: The pods restart with these files in another folder.
    remedy: Keep {old}, unless the config changes with it.
    source: members

  - id: tidb/tiflash-disk-count
    rule: total
    operations: UPDATE
    path: spec.tiflash.storageClaims[*]
    equals: {count: spec.tiflash.storageClaims, in: old}
    when: [{path: spec.tiflash, in: old, present: true}, {path: spec.tiflash, present: true}]
    action: warn
    harm: The operator does not change the volumeClaimTemplates. It gets stuck on a new disk, and the pods lose the data of a removed one.
    remedy: Keep the number of disks, and grow them or add replicas.

  - id: tidb/growth-over-limit
    rule: no-growth
    path: spec.tikv.requests.storage
    when: {path: spec.tikv.limits.storage, as: quantity, atMost: {path: spec.tikv.requests.storage, in: old}}
    category: ignored
    action: warn
    harm: TiKV takes limits.storage for its capacity, and does not use the new space.
    remedy: Raise spec.tikv.limits.storage too.
    source: "pingcap/tidb-operator 1.6.6: pkg/controller/controller_utils.go, TiKVCapacity"

  - id: tidb/data-folder
    rule: frozen
    each: stores
    path: dataSubDir
    as: zero-is-absent
    category: data-loss
    action: warn
    harm: The pods restart on an empty folder, and the data drops out of sight.
    remedy: Keep {old}.
    source: types

  - id: tidb/too-few-stores
    rule: no-shrink
    path: spec.tikv.replicas
    applied: {path: status.tikv.statefulSet.replicas}
    unless:
      - joinsOthers
      - {path: spec.tikv.replicas, atLeast: {path: spec.pd.config.replication.max-replicas}}
      - {path: spec.tikv.replicas, as: number, atLeast: {path: spec.pd.config, extract: "max-replicas *= *([0-9]+)"}}
      - allOf:
          - {path: spec.pd.config.replication.max-replicas, present: false}
          - {path: spec.pd.config, extract: "max-replicas *= *([0-9]+)", present: false}
          - {path: spec.tikv.replicas, atLeast: 3}
    action: warn
    harm: The operator keeps as many stores as PD keeps copies, three by default. It retries without end, and upgrades wait.
    remedy: Keep {old}, or lower max-replicas with pd-ctl first. To stop the cluster, use spec.suspendAction.
    source: [members, "https://github.com/pingcap/tidb-operator/issues/3182"]

  - id: tidb/group-too-few-stores
    rule: no-shrink
    kinds: TiKVGroup
    path: spec.replicas
    when: [{path: spec.replicas, in: old, atLeast: 3}, {path: spec.replicas, oneOf: [1, 2]}]
    action: warn
    harm: Unless other groups have stores, too few remain for three copies, and the store that is to go never drains.
    remedy: Keep three stores in all, or lower max-replicas with pd-ctl first.
    source: ["pingcap/tidb-operator: pkg/controllers/tikv/builder.go", "https://github.com/pingcap/tidb-operator/issues/3182"]

  - id: tidb/scale-out-while-draining
    rule: no-growth
    each: drained
    path: replicas
    when: {path: replicas, in: old, below: {path: $.status.tikv.statefulSet.replicas}}
    action: warn
    harm: The store that is draining stays offline, and its pod is left with a store that cannot rejoin.
    remedy: Wait until the scale-in has ended, or cancel the store's deletion with pd-ctl first.
    source: [members, "https://github.com/pingcap/tidb-operator/issues/720"]

  - id: tidb/component-removed
    rule: members
    each: components
    forbid: remove
    when: {path: replicas, atLeast: 1}
    category: ignored
    action: warn
    harm: The operator stops looking at this component, and its pods run on.
    remedy: Scale it to 0 first, and wait until its pods are gone.
    source: members

  - id: tidb/cluster-tls
    rule: frozen
    kinds: TidbCluster
    path: spec.tlsCluster.enabled
    default: false
    unless:
      - allOf: [{path: spec.tlsCluster.enabled, equals: true}, {path: status.pd.leader.clientURL, in: old, matches: "https:.*"}]
      - allOf: [{path: spec.tlsCluster.enabled, in: old, equals: true}, {path: status.pd.leader.clientURL, in: old, matches: "http:.*"}]
    warnWhen: [unformed, {path: spec.pd.replicas, in: old, atMost: 1}]  # The documented migration starts with one PD.
    category: outage
    harm: PD keeps its peer URLs on disk, and the operator can no longer reach the members that run.
    remedy: Keep {old}, or scale PD to one member and follow TiDB's guide for enabling TLS.
    source: [members, "pingcap/docs-tidb-operator 1.6: en/enable-tls-between-components.md", "https://github.com/pingcap/tidb-operator/issues/5728"]

  - id: tidb/member-names
    rule: frozen
    path: [spec.clusterDomain, spec.acrossK8s]
    as: zero-is-absent
    category: outage
    action: warn
    harm: PD restarts under another name and peer URL than those that its members have on disk.
    remedy: Keep {old}, or update the peer URLs in PD as part of the change.
    source: members

  - id: tidb/instance-label
    rule: frozen
    kinds: TidbCluster
    path: metadata.labels["app.kubernetes.io/instance"]
    when: {path: 'metadata.labels["app.kubernetes.io/instance"]', present: true, noneOf: {path: metadata.name}}
    action: warn
    harm: The operator selects its pods by this label, and would no longer find them.
    remedy: Leave the label as it was.
    source: types

  - id: tidb/image-ignored
    rule: new-value
    operations: UPDATE
    each: components
    path: image
    when: {path: baseImage, matches: ".+"}
    category: ignored
    action: warn
    harm: The operator makes the image from baseImage and the version, and ignores this field.
    remedy: Set baseImage and version instead.
    source: [types, "https://github.com/pingcap/tidb-operator/issues/4705"]

  - id: tidb/pd-stored-config
    rule: frozen
    path: [spec.pd.config.replication, spec.pd.config.schedule]
    when: {path: [spec.pd.config.replication, spec.pd.config.schedule], present: true}
    category: ignored
    action: warn
    harm: PD reads this from its file only at the first start.
    remedy: Set it with pd-ctl too.
    source: https://github.com/pingcap/tidb-operator/issues/487

  - id: tidb/pd-stored-section
    rule: frozen
    path: spec.pd.config
    showValues: false
    when: {path: spec.pd.config, matches: '.*\[(replication|schedule)].*'}
    unless: {path: spec.pd.config, in: old, matches: '.*\[(replication|schedule)].*'}
    category: ignored
    action: warn
    harm: PD reads the sections replication and schedule from its file only at the first start.
    remedy: Set them with pd-ctl too.
    source: https://github.com/pingcap/tidb-operator/issues/3558

  - id: tidb/config-in-place
    rule: frozen
    each: components
    path: config
    showValues: false
    unless: [{path: configUpdateStrategy, equals: RollingUpdate}, {path: [$.spec.version, annotations], changed: true}]
    category: ignored
    action: warn
    harm: The operator rewrites the ConfigMap and restarts nothing, so this takes effect only when a pod next starts.
    remedy: Set spec.configUpdateStrategy to RollingUpdate.
    source: [types, "https://github.com/pingcap/docs-tidb-operator/issues/1579"]

  - id: tidb/delete
    rule: delete-guard
    kinds: [Cluster, PDGroup]
    evenIfOrphaning: true
    category: data-loss
    action: warn
    harm: Version 2 of the operator deletes the instances with their PVCs.
    remedy: Take a backup first.
    source: "pingcap/tidb-operator: pkg/controllers/cluster/tasks/finalizer.go"

  - id: tidb/port
    rule: members
    each: otherPort
    forbid: add
    change: another port than 4000 or 10080
    action: warn
    harm: The probes and the operator keep the default ports, so the first restarted pod never gets ready, and the rollout waits for it.
    remedy: Leave port and status-port out. Clients can use another port through spec.tidb.service.port.
    source: [members, "https://github.com/pingcap/tidb-operator/issues/6014", "https://github.com/pingcap/tidb-operator/issues/6015"]

  - id: tidb/config-not-toml
    rule: new-value
    each: components
    path: config
    change: a line of YAML in TOML text
    when: {path: config, matches: "(.*\n)? *[A-Za-z_-]+:[ \n].*"}
    action: warn
    harm: The operator cannot decode this resource, and so fails to list any TidbCluster.
    remedy: Write key = value, or indent the line so that it is outside the text.
    source: ["pingcap/tidb-operator 1.6.6: pkg/apis/util/config", "https://github.com/pingcap/tidb-operator/issues/3882"]
