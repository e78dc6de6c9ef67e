apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: cratedb
  title: CrateDB
  description: >-
    Read from crate/crate-operator 2.63.0 and 2.47.1, and both were run, with a stand-in for the database. The operator
    acts on the difference between two specs and never compares one with what runs, so a change that it skips is lost
    for good.
match:
  - {group: cloud.crate.io, versions: v1, kind: CrateDB, resource: cratedbs,
     nameLabel: app.kubernetes.io/name, labels: {app.kubernetes.io/component: cratedb}}
removed: [cidr, grand-central, needs-dns, service-fields, users]
source: "crate/crate-operator: handlers/handle_update_cratedb.py, update_cratedb"
sources:
  report: https://github.com/crate/crate-operator/issues/747
  patch: "crate/crate-operator: change_compute.py, generate_body_patch"
  validate: "crate/crate-operator: operations.py, validate_node_spec"
  create: "crate/crate-operator: handlers/handle_create_cratedb.py, create_cratedb"
  claim: "crate/crate-operator: create.py, get_statefulset_pvc"
conditions:
  computeChanges: {path: [resources.limits.cpu, resources.limits.memory, resources.requests.cpu, resources.requests.memory, nodepool], changed: true}
  hadSeveralPools: {some: "$.spec.nodes.data[*]", in: old, atLeast: 2}
  suspended: {path: "$.spec.nodes.data[*].replicas", all: true, equals: 0}
  # The note is the annotation in which the operator keeps the spec that it handled last.
  noteRewritten: {path: '$.metadata.annotations["operator.cloud.crate.io/last"]', changed: true, present: true}
  noteStays:
    - {path: '$.metadata.annotations["operator.cloud.crate.io/last"]', in: old, as: crate-handled-spec, equals: {path: $.spec}}
    - {path: '$.metadata.annotations["operator.cloud.crate.io/last"]', changed: false}
  # The operator rolls back a failed upgrade.
  rollsBack: {path: 'metadata.annotations["operator.cloud.crate.io/rollback-upgrade"]', changed: true, equals: "true"}
lookups:
  budget: {group: policy, version: v1, kind: PodDisruptionBudget, resource: poddisruptionbudgets, name: "crate-data-{$.spec.nodes.data[0].name}-{name}"}
  sets: {kind: StatefulSet, labels: {app.kubernetes.io/component: cratedb, app.kubernetes.io/name: "{name}"}}
  dataSets: {kind: StatefulSet, name: crate-data-*, labels: {app.kubernetes.io/name: "{name}"}}
scopes:
  # The operator never updates a volumeClaimTemplate, so there is no lookup `template`: only the PVCs show a size.
  dataPool:
    path: spec.nodes.data[name]
    claims: data0-crate-data-{key}-{name}-#
    lookups: {set: {kind: StatefulSet, name: "crate-data-{key}-{name}"}, disks: {kind: PersistentVolumeClaim, name: "data#-crate-data-{key}-{name}-0"}}
  masters:
    path: spec.nodes.master
    claims: data0-crate-master-{name}-#
    lookups: {set: {kind: StatefulSet, name: "crate-master-{name}"}, disks: {kind: PersistentVolumeClaim, name: "data#-crate-master-{name}-0"}}
  pool: [dataPool, masters]
  backup: [{path: spec.backups.aws}, {path: spec.backups.azure_blob}]
  cluster:
    path: spec
    lookups: {claims: {kind: PersistentVolumeClaim, labels: {app.kubernetes.io/component: cratedb, app.kubernetes.io/name: "{name}"}}}

volumes:
  - name: disk
    each: pool
    size: resources.disk.size
    as: crate-size
    class: resources.disk.storageClass
    shrink: {does: wedges, category: outage, seen: 2.63.0}
    cannotExpand: {does: wedges, category: outage, seen: 2.63.0, remedy: "Set allowVolumeExpansion on the StorageClass first, or add nodes."}
    reclass: {does: ignores, seen: 2.63.0, source: null}
    delete:
      does: cascades
      remedy: >-
        Take a snapshot first. To keep pods and PVCs, run `kubectl delete cratedb/{name} --cascade=orphan`, and then
        `kubectl delete statefulset -l app.kubernetes.io/component=cratedb,app.kubernetes.io/name={name} --cascade=orphan`.
        Without the second command, a CrateDB that is created over what is left cannot add nodes.
      seen: 2.63.0
      source: claim
    drift:
      does: ignores
      harm: The operator dropped a size edit, or this node was added after one and got the original size.
      remedy: >-
        Raise the smaller PVCs with `kubectl edit pvc {claims}`, in a unit such as Gi. Or write the size that they have
        with `kubectl edit cratedb/{name}`, both in the spec and in the annotation operator.cloud.crate.io/last. Without
        the annotation, the operator stops and starts the cluster.
    wedged: The operator stops the cluster, and retries the refused resize for 30 minutes before it starts it again.
    instead: restore a snapshot into a new cluster
    source: "crate/crate-operator: expand_volume.py, expand_volume"

quorum:
  each: masters
  path: replicas
  applied: {lookup: set, path: spec.replicas}
  when: {path: replicas, odd: true}  # cratedb/even-masters reports an even count.
  since: "0.2"
  remedy: Remove two masters at a time.
  source: "crate/crate-operator: scale.py"

busy:
  path: metadata.annotations["operator.cloud.crate.io/last"]
  as: crate-handled-spec
  readable: true
  noneOf: {path: spec, in: old}
  fields: [spec.nodes, spec.cluster.version]
  unless: [noteRewritten, rollsBack]
  harm: The operator is still carrying out the last edit. It would lose this one, wait for ever, or leave the cluster at zero pods.
  remedy: >-
    Wait until the annotation operator.cloud.crate.io/last holds the stored spec. Only if the operator's log shows that it
    will never finish, make one `kubectl edit cratedb/{name}`: write what really runs into both the spec and that annotation,
    and remove each annotation that starts with operator.cloud.crate.io/cluster_update. A stopped cluster runs 0 data replicas;
    raise them in a second edit.
  since: "0.2"
  seen: 2.63.0

category: ignored
policies:
  - id: cratedb/heap-ratio
    rule: crate-heap
    each: pool
    statefulSet: set
    unless: computeChanges
    seen: 2.63.0
    harm: The operator ignores this change unless CPU or memory of the pool changes with it.
    remedy: Keep {old}, or change resources.limits of this pool in the same edit.
    source: report

  - id: cratedb/pools
    rule: members
    each: dataPool
    forbid: [add, remove]
    applied: {lookup: dataSets, path: 'metadata.labels["cloud.crate.io/node-name"]'}
    seen: 2.63.0
    harm: The operator cannot add, remove or rename a pool, and drops the rest of the edit too.
    remedy: Scale a pool that exists, or restore a snapshot into a new cluster.
    source: report

  - id: cratedb/pool-taken-back
    rule: members
    each: dataPool
    forbid: [add, remove]
    when: [noteStays, {anyOf: [hadSeveralPools, {some: "$.spec.nodes.data[*]", in: new, atLeast: 2}]}]  # The only pool may be renamed back.
    unless:
      # These are no rollback, and cratedb/pools reports them.
      - allOf: [{path: name, in: new, present: false}, {lookup: set, present: true}]
      - allOf: [{path: name, in: old, present: false}, {lookup: set, present: false}]
    category: stuck
    action: warn
    since: "0.2"
    seen: 2.63.0
    harm: The operator takes this rollback for a new change of the pools. It can fail in a loop, and drop the next scaling.
    remedy: Write the same pools into the annotation operator.cloud.crate.io/last in the same edit, with `kubectl edit cratedb/{name}`.

  - id: cratedb/size-taken-back
    rule: frozen
    each: pool
    path: resources.disk.size
    when:
      - noteStays
      - {path: resources.disk.size, as: crate-size, changed: true}
      - {lookup: claims, path: spec.resources.requests.storage, as: crate-size, all: true, equals: {path: resources.disk.size}}
    category: outage
    action: warn
    since: "0.2"
    seen: 2.63.0
    harm: The PVCs have this size already, but the operator stops and starts the cluster for it.
    remedy: Write {new} into the annotation operator.cloud.crate.io/last in the same edit, with `kubectl edit cratedb/{name}`.

  - id: cratedb/pool-order
    rule: order
    path: spec.nodes.data[name]
    seen: 2.63.0
    harm: The operator pairs pools by position, so they would swap their replica counts and disk sizes.
    remedy: Keep the order.

  - id: cratedb/masters
    rule: members
    each: masters
    forbid: [add, remove]
    unless:
      - allOf: [{path: $.spec.nodes.master, present: true}, {lookup: set, present: true}]
      - allOf: [{path: $.spec.nodes.master, present: false}, {lookup: sets, present: true}, {lookup: set, present: false}]
    seen: 2.63.0
    harm: The operator neither creates nor deletes the StatefulSet of dedicated masters in a cluster that runs.
    remedy: Restore a snapshot into a new cluster.

  - id: cratedb/combined-edit
    rule: one-at-a-time
    each: pool
    groups: [replicas, resources.disk.size, [resources.limits.cpu, resources.limits.memory, resources.requests.cpu, resources.requests.memory, nodepool]]
    when: {anyOf: [computeChanges, {path: resources.disk.size, as: crate-size, changed: true}]}
    unless: noteRewritten
    seen: 2.63.0
    harm: Of scaling, disk growth and a compute change in one pool, the operator runs only the first. This one is lost.
    remedy: Make one edit for each, and wait until the operator has finished it.

  - id: cratedb/compute-while-suspended
    rule: frozen
    each: pool
    path: [resources.limits.cpu, resources.limits.memory, resources.requests.cpu, resources.requests.memory, nodepool]
    when: suspended
    unless: noteRewritten
    since: "0.2"
    seen: 2.63.0
    harm: The cluster is suspended, and this change is lost when it resumes.
    remedy: Resume the cluster, wait until the operator has finished, and then make this edit.

  - id: cratedb/memory-unit
    rule: allowed-values
    each: pool
    path: [resources.limits.memory, resources.requests.memory]
    as: quantity
    readable: true
    evenIfOld: true
    operations: UPDATE
    when: computeChanges
    seen: 2.63.0
    category: stuck
    harm: On a compute change the operator copies this text into the StatefulSet, where Kubernetes refuses it.
    remedy: Write a Kubernetes quantity, such as 16Gi for 16GiB.
    source: patch

  - id: cratedb/memory-limit
    rule: allowed-values
    each: pool
    path: resources.limits.memory
    present: true
    evenIfOld: true
    operations: UPDATE
    when: computeChanges
    seen: 2.63.0
    category: stuck
    harm: A compute change fails without a memory limit, from which the operator works out the heap.
    remedy: Set resources.limits.memory in the same edit.
    source: patch

  - id: cratedb/cpu-limit
    rule: allowed-values
    each: pool
    path: resources.limits.cpu
    present: true
    evenIfOld: true
    operations: UPDATE
    when: [computeChanges, {path: resources.cpus, present: true}]
    since: "0.2"
    seen: 2.63.0
    harm: On a compute change the operator does not read resources.cpus, and removes the CPU limit of the pods.
    remedy: Set resources.limits.cpu to {.resources.cpus} in the same edit.
    source: patch

  - id: cratedb/memory-spelling
    rule: allowed-values
    each: pool
    path: [resources.limits.memory, resources.requests.memory]
    as: quantity
    readable: true
    operations: CREATE
    category: stuck
    action: allow
    repair: {by: write-quantity}
    harm: This spelling works at creation, but makes any later compute change fail.
    remedy: Write a Kubernetes quantity, such as 16Gi for 16GiB.
    source: patch

  - id: cratedb/old-compute-fields
    rule: frozen
    each: pool
    path: [resources.cpus, resources.memory]
    as: crate-size
    unless: computeChanges
    seen: 2.63.0
    harm: The operator reads this older field only at creation.
    remedy: Set both resources.limits.cpu and resources.limits.memory instead, in one edit.
    source: "crate/crate-operator: utils/crd.py, has_compute_changed"

  - id: cratedb/even-masters
    rule: allowed-values
    path: spec.nodes.master.replicas
    odd: true
    seen: 2.63.0
    category: stuck
    harm: The operator stops with a permanent error on an even number of masters.
    remedy: Use 3, 5 or 7.
    source: validate

  - id: cratedb/disk-spelling
    rule: respelled
    each: pool
    path: resources.disk.size
    as: crate-size
    category: outage
    action: warn
    repair: {by: keep-spelling}
    seen: 2.63.0
    harm: The size is the same, but the operator compares text, and stops and starts the cluster for nothing.
    remedy: Keep the spelling {old}.

  - id: cratedb/disk-unreadable
    rule: allowed-values
    each: pool
    path: resources.disk.size
    as: crate-size
    readable: true
    seen: 2.63.0
    category: stuck
    harm: The operator cannot read this size, and its handler fails.
    remedy: Write it like 100GiB.
    source: claim

  - id: cratedb/disk-count
    rule: frozen
    each: pool
    path: resources.disk.count
    applied: {lookup: disks, count: true}
    seen: 2.63.0
    harm: The operator ignores this change, and each node keeps the disks that it has.
    remedy: Keep {old}, or restore a snapshot into a new cluster.

  - id: cratedb/creation-only
    rule: frozen
    path: [spec.cluster.settings, spec.cluster.name, spec.cluster.ssl, spec.ports,
           "spec.nodes.data[name].settings", "spec.nodes.data[name].labels", "spec.nodes.data[name].annotations",
           spec.nodes.master.settings, spec.nodes.master.labels, spec.nodes.master.annotations]
    showValues: false
    action: warn
    seen: 2.63.0
    harm: This field reaches the pods only when the cluster is created.
    remedy: Use SET GLOBAL for a runtime setting. Anything else takes a new cluster.

  - id: cratedb/backups
    rule: members
    each: backup
    forbid: [add, remove]
    action: warn
    since: "0.2"
    seen: 2.63.0
    harm: The operator sets up backups only when it creates a cluster. This edit neither starts nor stops any.
    remedy: Schedule or stop the snapshots yourself. The operator's own job, if there is one, is the CronJob create-snapshot-{name}.
    source: create

  - id: cratedb/backup-settings
    rule: frozen
    each: backup
    path: [accessKeyId, secretAccessKey, bucket, basePath, region, endpointUrl, accountName, accountKey, container]
    showValues: false
    action: warn
    since: "0.2"
    seen: 2.63.0
    harm: The operator ignores this change. Backups go on to the old place, with the old Secrets.
    remedy: Keep the old Secrets, or make the same change with `kubectl edit cronjob/create-snapshot-{name} deployment/backup-metrics-{name}`.
    source: create

  - id: cratedb/backup-schedule
    rule: frozen
    each: spec.backups.azure_blob
    path: cron
    action: warn
    since: "0.2"
    seen: 2.63.0
    harm: The operator follows only the schedule of backups to S3, and ignores this one.
    remedy: Also run `kubectl patch cronjob/create-snapshot-{name} -p '{"spec":{"schedule":"{new}"}}'`.
    source: "crate/crate-operator: main.py, service_backup_schedule_update"

  - id: cratedb/downgrade
    rule: no-shrink
    path: spec.cluster.version
    as: minor-version
    unless:
      - rollsBack
      - {path: spec.cluster.version, matches: .*-SNAPSHOT.*}
      - {path: spec.cluster.version, in: old, matches: .*-SNAPSHOT.*}
    category: outage
    harm: The operator rolls it out unchecked, and an older node refuses the data directory.
    remedy: Keep {old}, or restore a snapshot into a cluster of the older version.
    source: ["crate/crate: NodeMetadata.upgradeToVersion", "https://github.com/crate/crate/pull/12634"]

  - id: cratedb/pool-name
    rule: allowed-values
    each: dataPool
    path: name
    matches: "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
    noneOf: master
    seen: 2.63.0
    category: stuck
    harm: A cluster with this pool name never starts.
    remedy: Use a lower-case DNS label other than master.
    source: validate

  - id: cratedb/repeated-pool
    rule: unique
    path: spec.nodes.data[name]
    seen: 2.63.0
    category: stuck
    harm: A cluster with two pools of one name never starts.
    remedy: Give each pool its own name.
    source: validate

  - id: cratedb/several-pools
    rule: frozen
    path: spec.nodes.data
    showValues: false
    when: hadSeveralPools
    # Since 2.63.0 a new cluster gets a budget for each pool. Before, it got one for all, named crate-NAME.
    unless: {lookup: budget, path: 'spec.selector.matchLabels["app.kubernetes.io/name"]', equals: {path: metadata.name}}
    operatorsBelow: 2.63.0
    warnIfVersionUnset: true
    seen: 2.47.1
    category: stuck
    harm: Before 2.63.0, the operator crashes on any pool edit of a cluster with several pools.
    remedy: Run operator 2.63.0 or later, and name its version in stateguard's setting operatorVersions.cratedb.
    source: report

  - id: cratedb/pool-not-hot
    rule: frozen
    each: dataPool
    path: [resources.limits, resources.requests, nodepool, resources.disk.size]
    when: {path: name, noneOf: hot}
    operatorsBelow: 2.61.1
    seen: 2.61.0
    harm: Up to 2.61.0, the operator sends compute changes and disk growth to a pool named hot, whichever was edited.
    remedy: Upgrade the operator first.

  - id: cratedb/master-resources
    rule: frozen
    each: masters
    path: [resources.limits, resources.requests, nodepool, resources.disk.size]
    operatorsBelow: 2.61.1
    seen: 2.61.0
    harm: Up to 2.61.0, the operator acts on nothing of the masters but their count.
    remedy: Upgrade the operator first.

  - id: cratedb/pool-drift
    rule: member-drift
    path: spec.nodes.data[name]
    applied: {lookup: dataSets, path: 'metadata.labels["cloud.crate.io/node-name"]'}
    harm: The operator dropped an edit that added, removed or renamed a pool.
    remedy: >-
      List the pools that have StatefulSets, under their names, with `kubectl edit cratedb/{name}`: both in the spec and in
      the annotation operator.cloud.crate.io/last. Without the annotation, the operator can fail in a loop.
    source: report

  - id: cratedb/left-stopped
    rule: new-value
    each: pool
    path: replicas
    operations: SCAN
    when: [{path: replicas, atLeast: 1}, {lookup: set, path: spec.replicas, equals: 0}]
    unless: suspended
    # The operator may still be at work.
    warnWhen: {path: '$.metadata.annotations["operator.cloud.crate.io/last"]', as: crate-handled-spec, readable: true, noneOf: {path: $.spec}}
    since: "0.2"
    seen: 2.63.0
    change: "{new} in the spec, but the StatefulSet has 0"
    category: outage
    harm: An edit during a disk resize leaves the cluster at zero pods, and no edit of the spec alone starts it again.
    remedy: >-
      Unless the operator is resizing the disks or resuming the cluster right now, make one `kubectl edit cratedb/{name}`: write
      0 data replicas and the size that the PVCs have into both the spec and the annotation operator.cloud.crate.io/last, and
      remove each annotation that starts with operator.cloud.crate.io/cluster_update. Then raise the replicas in a second edit.

  - id: cratedb/dead-owner-template
    rule: new-value
    each: pool
    path: replicas
    operations: CREATE
    when: {lookup: set, path: "spec.volumeClaimTemplates[*].metadata.ownerReferences[*].kind", equals: CrateDB}
    category: stuck
    action: warn
    since: "0.2"
    seen: 2.63.0
    change: the StatefulSet of an earlier CrateDB is still there
    harm: Its volumeClaimTemplate names the deleted owner, so the PVC of each new node is collected, and its pod stays Pending.
    remedy: >-
      Before you create the CrateDB, run `kubectl delete statefulset {statefulSet} --cascade=orphan`. Pods and PVCs stay,
      and the operator makes the StatefulSet anew.
    source: claim

  - id: cratedb/dead-owner-claims
    rule: new-value
    each: cluster
    path: cluster.name
    operations: CREATE
    when: {lookup: claims, path: "metadata.ownerReferences[*].kind", equals: CrateDB}
    category: data-loss
    action: warn
    since: "0.2"
    change: PVCs of an earlier CrateDB still name it as their owner
    harm: Kubernetes collects the PVCs of a deleted owner, and a new CrateDB of the same name does not take them over.
    remedy: >-
      To keep them, run `kubectl patch pvc {claims} --type=merge -p '{"metadata":{"ownerReferences":null}}'`. A PVC that
      is terminating already keeps its data only if you set the reclaim policy of its PV to Retain.
    source: claim
