apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: clickhouse
  title: ClickHouse (Altinity)
  since: "0.2"
  description: >-
    Read from Altinity/clickhouse-operator at 50e8d04, just after 0.25.6, and run with a stand-in for the database. The operator
    deletes each PVC that the spec no longer names. What a ClickHouseInstallationTemplate supplies is not seen.
match:
  - {group: clickhouse.altinity.com, versions: v1, kind: ClickHouseInstallation, resource: clickhouseinstallations, nameLabel: clickhouse.altinity.com/chi}
source: "Altinity/clickhouse-operator: pkg/controller/chi/worker-deleter.go, purgePVC"
removed: [shard-replicas-removed]
restartHold: {never: true}  # It deletes a StatefulSet whose update fails for any reason, a denial included.
effective:
  - {path: spec.configuration, default: {clusters: [{name: cluster}]}}
  - {path: "spec.configuration.clusters[name].layout", default: {}}
  - path: spec.configuration.clusters[name].layout.shardsCount
    atLeast: [1, {count: shards}, {count: "replicas[*].shards"}, {path: "replicas[*].shardsCount"}]
  - path: spec.configuration.clusters[name].layout.replicasCount
    atLeast: [1, {count: replicas}, {count: "shards[*].replicas"}, {path: "shards[*].replicasCount"}]
  - {path: spec.configuration._clusters, atLeast: {count: clusters}}
  - {path: "spec.configuration.clusters[name].layout.shards[*]._hosts", atLeast: [{count: replicas}, {path: replicasCount}]}
  # volumeClaimTemplate is the older name.
  - {path: spec.defaults.templates.dataVolumeClaimTemplate, from: volumeClaimTemplate}
  - {path: "spec.configuration.clusters[name].templates.dataVolumeClaimTemplate", from: volumeClaimTemplate}
  - {path: "spec.configuration.clusters[name].templates", from: $.spec.defaults.templates}
  - {path: "spec.templates.volumeClaimTemplates[name].reclaimPolicy", from: $.spec.defaults.storageManagement.reclaimPolicy, default: Delete}
  - path: spec.templates.podTemplates[name].generateName
    synonyms: {"": null, "chi-{chi}-{cluster}-{host}": null, "chi-{chi}-{cluster}-{shard}-{replica}": null}
lookups:
  allClaims: {kind: PersistentVolumeClaim, labels: {clickhouse.altinity.com/chi: "{name}"}}
  sets: {kind: StatefulSet, labels: {clickhouse.altinity.com/chi: "{name}"}}
conditions:
  # The purge reads the PVCs' labels, so only a Retain from an earlier edit counts, once that is carried out.
  templatesRetain:
    - {path: "$.spec.templates.volumeClaimTemplates[*].reclaimPolicy", in: old, all: true, equals: Retain}
    - {lookup: allClaims, present: false}
  claimsRetain: {lookup: allClaims, path: 'metadata.labels["clickhouse.altinity.com/reclaimPolicy"]', all: true, equals: Retain}
  templateRetains: [{path: reclaimPolicy, in: old, equals: Retain}, {lookup: claims, present: false}]
  ownClaimsRetain: {lookup: claims, path: 'metadata.labels["clickhouse.altinity.com/reclaimPolicy"]', all: true, equals: Retain}
  purgeOff: {path: [$.spec.reconcile.cleanup.unknownObjects.pvc, $.spec.reconciling.cleanup.unknownObjects.pvc], in: new, equals: Retain}
  inUse:
    path: [$.spec.**.dataVolumeClaimTemplate, $.spec.**.volumeClaimTemplate, $.spec.**.logVolumeClaimTemplate,
           "$.spec.templates.podTemplates.**.volumeMounts[*].name"]
    equals: {path: name}
  heldLogs: {path: $.spec.**.logVolumeClaimTemplate, in: old, equals: {path: name}}
  isNamed: {path: name, matches: ".*[^0-9].*"}
  getsName: [isNamed, {path: name, in: old, extract: "([^0-9])", present: false}]
  # The first shard and the first replica always exist. A later one does, unless the edit changes their count.
  namesShard:
    anyOf: [{some: "layout.shards[*]", where: [getsName, {path: name, equals: {outer: "layout.shards[0].name"}}]},
            {allOf: [{some: "layout.shards[*]", where: getsName}, {path: layout.shardsCount, changed: false}]}]
  namesReplica:
    anyOf: [{some: "layout.replicas[*]", where: [getsName, {path: name, equals: {outer: "layout.replicas[0].name"}}]},
            {allOf: [{some: "layout.replicas[*]", where: getsName}, {path: layout.replicasCount, changed: false}]}]
scopes:
  cluster: {path: "spec.configuration.clusters[name]"}
  shard: {path: "spec.configuration.clusters[name].layout.shards[name]", where: isNamed}
  replica: {path: "spec.configuration.clusters[name].layout.replicas[name]", where: isNamed}
  anyShard: [shard, {path: "spec.configuration.clusters[name].layout.shards[*]", where: {path: name, present: false}}]
  replicated: [{path: "spec.configuration.clusters[name].layout"}, anyShard]
  host: {within: anyShard, path: "replicas[name]", where: {path: name, matches: ".*[^0-9-].*"}}
  hostsOwnTemplate:
    path: spec.templates.volumeClaimTemplates[name]
    where: {path: "$.spec.configuration.clusters[*].layout.**.dataVolumeClaimTemplate", equals: {path: name}}
    lookups: {claims: {kind: PersistentVolumeClaim, name: "{key}-chi-{name}-*", labels: {clickhouse.altinity.com/chi: "{name}"}}}
  server: {path: "spec.templates.podTemplates[name].spec.containers[name]", where: {path: image, matches: "(.*/)?clickhouse(-server)?:.*"}}
  serverMount: {within: server, path: "volumeMounts[mountPath]"}
  usedTemplate:
    path: spec.templates.volumeClaimTemplates[name]
    where: inUse
    lookups: {claims: {kind: PersistentVolumeClaim, name: "{key}-chi-{name}-*", labels: {clickhouse.altinity.com/chi: "{name}"}}}

volumes:
  - name: storage
    each: spec.templates.volumeClaimTemplates[name]
    since: "0.1"
    size: spec.resources.requests.storage
    class: spec.storageClassName
    # By name alone, `olap` would take in the PVCs of `olap-eu`.
    lookups: {claims: {kind: PersistentVolumeClaim, name: "{key}-chi-{name}-*", labels: {clickhouse.altinity.com/chi: "{name}"}}}
    when: {some: "$.spec.templates.volumeClaimTemplates[name]", in: old, where: [{path: name, equals: {outer: name}}, inUse]}
    shrink:
      does: ignores
      seen: 0.25.6
      harm: Each host restarts, its PVCs keep their size, and only later hosts get the smaller one.
      source: "Altinity/clickhouse-operator: pkg/controller/common/storage, UpdateOrCreate"
    reclass:
      does: ignores
      action: warn
      seen: 0.25.6
      harm: The hosts restart, and their PVCs stay on the old StorageClass.
      source: https://github.com/Altinity/clickhouse-operator/issues/1808
    claimSpec:
      does: ignores
      id: clickhouse/access-modes
      path: spec.accessModes
      as: set
      action: warn
      since: "0.2"
      seen: 0.25.6
      harm: The hosts restart, and their PVCs stay as they are.
      source: "Altinity/clickhouse-operator: pkg/controller/common/storage/storage-reconciler.go, reconcilePVC"
    remove:
      does: erases
      id: clickhouse/template-removed
      warnWhen: [templateRetains, ownClaimsRetain, purgeOff]
      seen: 0.25.6
      harm: The hosts start on empty storage, or not at all, and the operator deletes the old PVCs.
      remedy: Keep the name, and grow that template.
      source: null  # The pack's own source applies.
    delete:
      does: erases
      since: "0.2"
      seen: 0.25.6
      when:
        some: spec.templates.volumeClaimTemplates[name]
        where: [{path: reclaimPolicy, equals: Delete}, {anyOf: [inUse, {some: "$.spec.useTemplates[*]"}]}]
      action: null
      irreversible: true
      harm: The operator's finalizer drops the replicated tables and deletes the PVCs.
      remedy: >-
        To keep the data, first run
        `kubectl patch chi/{name} --type=merge -p '{"spec":{"defaults":{"storageManagement":{"reclaimPolicy":"Retain"}}}}'`.
        A template's own reclaimPolicy wins over that.
      source: "Altinity/clickhouse-operator: pkg/controller/chi/worker-deleter.go, deleteHost"
    drift: {does: ignores, remedy: "Write the size that the PVCs have, or set allowVolumeExpansion on their StorageClass."}
    cannotExpand: {does: ignores, seen: 0.25.6, harm: "The PVCs keep their size, yet each host restarts."}
    instead: add a cluster with a template of its own, and copy the data
    source: https://github.com/Altinity/clickhouse-operator/issues/730

engine:
  name: clickhouse
  each: spec.templates.podTemplates[name].spec.containers[name]
  version: image
  when: {path: image, matches: "(.*/)?clickhouse(-server)?:.*"}
  # This is no `applied`, since the hosts of another template may run another version.
  unless:
    allOf:
      - {lookup: sets, present: true}
      - {none: {lookup: sets}, where: {path: "spec.template.spec.containers[*].image", all: true, noneOf: {outer: image}}}
  action: warn
  harm: The operator rolls the image out unchecked.
  source: https://clickhouse.com/docs/operations/update

policies:
  - id: clickhouse/cluster-removed
    rule: members
    each: cluster
    forbid: remove
    applied: {lookup: allClaims, path: 'metadata.labels["clickhouse.altinity.com/cluster"]'}
    warnWhen: [templatesRetain, claimsRetain, purgeOff]
    since: "0.1"
    seen: 0.25.6
    category: data-loss
    harm: The operator deletes the cluster's hosts and PVCs, and a new name starts empty.
    remedy: Add the new cluster and copy the data. Then set reclaimPolicy to Retain, wait for the status Completed, and remove this one.
    source: https://github.com/Altinity/clickhouse-operator/issues/1208

  - id: clickhouse/shards-removed
    rule: no-shrink
    each: cluster
    path: layout.shardsCount
    warnWhen: [templatesRetain, claimsRetain, purgeOff]
    since: "0.1"
    seen: 0.25.6
    category: data-loss
    harm: The operator deletes the last shards with their PVCs, and moves no rows.
    remedy: Move the rows and set reclaimPolicy to Retain. Wait for the status Completed, and then lower the count.
    source: https://github.com/Altinity/clickhouse-operator/issues/1503

  - id: clickhouse/replicas-removed
    rule: no-shrink
    each: replicated
    path: replicasCount
    category: data-loss
    action: warn
    since: "0.1"
    seen: 0.25.6
    harm: The operator deletes those hosts and PVCs, and only replicated tables have another copy.
    remedy: Check that each table is replicated.

  - id: clickhouse/data-template
    rule: frozen
    each: cluster
    path: templates.dataVolumeClaimTemplate
    when: {path: templates.dataVolumeClaimTemplate, in: old, present: true, noneOf: ""}
    unless:  # The same PVCs are named in another place.
      allOf:
        - {path: templates.dataVolumeClaimTemplate, present: false}
        - path: [layout.**.dataVolumeClaimTemplate, "$.spec.templates.podTemplates.**.volumeMounts[*].name"]
          equals: {path: templates.dataVolumeClaimTemplate, in: old}
    warnWhen: [templatesRetain, claimsRetain, purgeOff]
    since: "0.1"
    seen: 0.25.6
    category: data-loss
    harm: The hosts start on empty storage, and the operator deletes the old PVCs.
    remedy: Keep {old}, and grow that template.

  - id: clickhouse/shard-template
    rule: members
    each: hostsOwnTemplate
    forbid: add
    when: [{lookup: allClaims, present: true}, {lookup: claims, present: false}]
    unless:  # There may be new hosts, and it may be for them.
      path: [$.spec.configuration._clusters, "$.spec.configuration.clusters[name].layout.shardsCount",
             "$.spec.configuration.clusters[name].layout.replicasCount", "$.spec.configuration.clusters[name].layout.shards[*]._hosts"]
      changed: true
    warnWhen: [claimsRetain, purgeOff]
    change: now the data volume of a shard or replica that exists
    seen: 0.25.6
    category: data-loss
    harm: Its hosts start on empty storage, and the operator deletes the old PVCs.
    remedy: Grow the template that they have. Or add a shard with this one, and move the rows.

  - id: clickhouse/data-mount
    rule: new-value
    each: serverMount
    path: mountPath
    operations: UPDATE
    when: {path: $.spec.**.dataVolumeClaimTemplate, in: old, equals: {path: name, in: new}}
    unless:
      - {path: "$.spec.templates.podTemplates.**.mountPath", matches: "/var/lib/clickhouse/?"}
      - {path: "$.spec.templates.podTemplates.**.mountPath", in: old, equals: {path: mountPath, in: new}}
    category: data-loss
    action: warn
    seen: 0.25.6
    harm: The operator then no longer mounts the data volume at /var/lib/clickhouse, so the hosts restart without their tables.
    remedy: Mount it at /var/lib/clickhouse too, unless the server's setting `path` moves with it.
    source: "Altinity/clickhouse-operator: pkg/model/k8s, ContainerAppendVolumeMount"

  - id: clickhouse/template-unused
    rule: members
    each: usedTemplate
    forbid: remove
    when: [{lookup: claims, present: true}, {path: "$.spec.templates.volumeClaimTemplates[*].name", in: new, equals: {path: name, in: old}}]
    # clickhouse/data-template reports the template of a whole cluster.
    unless: {path: "$.spec.configuration.clusters[*].templates.dataVolumeClaimTemplate", in: old, equals: {path: name}}
    warnWhen: [ownClaimsRetain, purgeOff, heldLogs]
    change: no longer in use
    seen: 0.25.6
    category: data-loss
    harm: The operator deletes the PVCs of a template that no host mounts.
    remedy: Keep it mounted. Or move its data and set its reclaimPolicy to Retain, wait for the status Completed, and then make this edit.

  - id: clickhouse/shard-name
    rule: members
    each: shard
    forbid: remove
    applied: {lookup: allClaims, path: 'metadata.labels["clickhouse.altinity.com/shard"]'}
    warnWhen: [templatesRetain, claimsRetain, purgeOff]
    seen: 0.25.6
    category: data-loss
    harm: The operator deletes this shard's hosts and PVCs, and a new name starts empty.
    remedy: Keep the shard and its name. Or move the rows and set reclaimPolicy to Retain, wait for the status Completed, and then make this edit.

  - id: clickhouse/replica-name
    rule: members
    each: replica
    forbid: remove
    applied: {lookup: allClaims, path: 'metadata.labels["clickhouse.altinity.com/replica"]'}
    category: data-loss
    action: warn
    seen: 0.25.6
    harm: The operator deletes this replica's hosts and PVCs, and only replicated tables have another copy.
    remedy: Keep the name. Or add the new replica first, and wait until it has all the data.

  - id: clickhouse/hosts-named
    rule: new-value
    each: cluster
    path: ["layout.shards[*].name", "layout.replicas[*].name"]
    when:
      - {path: name, in: old, present: true}
      - {lookup: allClaims, present: true}
      - anyOf: [namesShard, namesReplica]
    warnWhen: [claimsRetain, purgeOff]
    change: named {new}
    since: "0.3"
    seen: 0.25.6
    category: data-loss
    harm: A shard or replica without a name goes by its number. Under a name its hosts start empty, and the operator deletes the old PVCs.
    remedy: Keep the entries that exist without a name, and add new ones after them.

  - id: clickhouse/host-name
    rule: members
    each: host
    forbid: remove
    category: data-loss
    action: warn
    seen: 0.25.6
    harm: The operator deletes this host and its PVCs, and a new name starts empty. Only replicated tables have another copy.
    remedy: Keep the name. Or add the new host first, and wait until it has all the data.

  - id: clickhouse/first-host-named
    rule: frozen
    each: cluster
    path: layout.shards[0].replicas[0].name
    when:
      - {path: "layout.shards[0].replicas[0].name", matches: ".*[^0-9-].*"}
      - {lookup: allClaims, present: true}
    # With one of these, the name may be the one that the host has.
    unless: [{path: ["layout.shards[0].name", "layout.shards[0].replicas[0].name"], in: old, present: true}, {some: "layout.replicas[*]", in: old}]
    warnWhen: [claimsRetain, purgeOff]
    seen: 0.25.6
    category: data-loss
    harm: A host without a name goes by its numbers. Under a name it starts empty, and the operator deletes the old PVCs.
    remedy: Keep the hosts that exist without a name, and add new ones after them.

  - id: clickhouse/generate-name
    rule: frozen
    each: spec.templates.podTemplates[name]
    path: generateName
    when:
      - {path: $.spec.**.podTemplate, in: old, equals: {path: name}}
      - {path: $.spec.**.podTemplate, equals: {path: name}}
      - {lookup: allClaims, present: true}
    warnWhen: [claimsRetain, purgeOff]
    seen: 0.25.6
    category: data-loss
    harm: The generateName of a pod template also names the PVCs. The hosts start empty, and the operator deletes the old PVCs.
    remedy: Give these hosts the generateName that they had, or none if they had none.
    source: "Altinity/clickhouse-operator: pkg/model/chi/namer/name.go, createStatefulSetName"

  - id: clickhouse/pod-template-missing
    rule: frozen
    each: cluster
    path: [templates.podTemplate, "$.spec.templates.podTemplates[*].name"]
    when: {path: "$.spec.templates.podTemplates[*].name", in: old, equals: {path: templates.podTemplate}}
    unless:
      - {path: "$.spec.templates.podTemplates[*].name", equals: {path: templates.podTemplate}}
      - {path: [layout.**.podTemplate, $.spec.useTemplates], present: true}
    category: outage
    action: warn
    seen: 0.25.6
    harm: This resource then has no pod template for the cluster. The operator says nothing, and restarts its hosts on the image tag latest.
    remedy: Let templates.podTemplate name an entry of podTemplates.
    source: "Altinity/clickhouse-operator: pkg/model/common/creator, getPodTemplate"

  - id: clickhouse/log-template-missing
    rule: new-value
    each: cluster
    path: templates.logVolumeClaimTemplate
    unless:
      - {path: "$.spec.templates.volumeClaimTemplates[*].name", equals: {path: templates.logVolumeClaimTemplate}}
      - {path: $.spec.useTemplates, present: true}
    category: outage
    action: warn  # A template that applies itself may bring it.
    seen: 0.25.6
    harm: This resource has no such template. The operator deletes each host's StatefulSet and cannot make it again, until all hosts are down.
    remedy: Name an entry of volumeClaimTemplates.
    source: "Altinity/clickhouse-operator: pkg/model/chi/volume"

  - id: clickhouse/first-volume
    rule: frozen
    each: cluster
    path: templates.dataVolumeClaimTemplate
    when:
      - {none: "$.spec.templates.volumeClaimTemplates[*]", in: old}
      - {lookup: sets, present: true}
      - {lookup: allClaims, present: false}
    category: data-loss
    action: warn
    seen: 0.25.6
    harm: The hosts have no PVCs yet. They restart on empty ones, and what they stored in their pods is lost.
    remedy: Back up the tables first, and restore them afterwards.
    source: "Altinity/clickhouse-operator: pkg/controller/common/statefulset, updateStatefulSet"
