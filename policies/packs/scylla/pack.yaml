apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: scylla
  title: ScyllaDB
  since: "0.2"
  description: >-
    Read from scylladb/scylla-operator at adefed4, after 1.21. Its own webhook is always installed and fails closed. It refuses any change of storage,
    of the datacenter's name or of the address types, and the removal of a rack with members, so those have no policy here.
removed: [version-unreadable]
match:
  - {group: scylla.scylladb.com, versions: v1, kind: ScyllaCluster, resource: scyllaclusters, nameLabel: scylla/cluster, labels: {app: scylla}}
source: "scylladb/scylla-operator: pkg/controller/scylladbdatacenter/sync_statefulsets.go"
sources:
  upgrade: "scylladb/scylla-operator: docs/source/upgrade/upgrade-scylladb.md"

conditions:
  leaving: [{path: type, equals: MemberLeaving}, {path: status, equals: "True"}]
scopes:
  rack: {path: "spec.datacenter.racks[name]", statefulSet: "{name}-{$.spec.datacenter.name}-{key}"}

busy:
  path: status.upgrade.toVersion
  present: true
  fields: spec.version
  action: warn
  harm: An upgrade is under way, and nodes that have run the newer version may not start on another.
  remedy: Wait until status.upgrade is gone, unless no node could start on {old}.
  source: upgrade

category: outage
policies:
  - id: scylla/scale-up-while-leaving
    rule: no-growth
    each: rack
    path: members
    when: {some: "$.status.racks.*.conditions[*]", where: leaving}
    unless: {lookup: set, path: spec.replicas, atMost: {path: members, in: old}}
    # A condition cannot select this rack's status by name. One that has not begun to shrink may be this rack's.
    warnWhen:
      some: $.status.racks.*
      where: [{none: "conditions[*]", where: leaving}, {path: members, noneOf: {outer: members, in: old}}]
    category: stuck
    harm: A decommission cannot be canceled. The node leaves the ring but stays in the rack, and the rack is stuck on it.
    remedy: Wait until the rack has {old} members and no condition MemberLeaving.
    source: ["scylladb/scylla-operator: sync_statefulsets.go, syncStatefulSets", "https://github.com/scylladb/scylla-operator/issues/2436"]

  - id: scylla/no-members
    rule: total
    path: spec.datacenter.racks[name]
    sum: members
    atLeast: 1
    operations: UPDATE
    category: data-loss
    action: warn
    change: "{old} -> {new} members"
    harm: This is no pause. The operator decommissions one node after another and deletes its PVC, until one cannot leave.
    remedy: Keep as many members as the replication factor, unless another datacenter holds the data.

  - id: scylla/fewer-cpus
    rule: no-shrink
    each: rack
    path: resources.limits.cpu
    when: {path: members, in: old, atLeast: 1}
    unless: [{path: resources.limits.cpu, in: old, atMost: 1, as: quantity}, {path: $.spec.version, below: "6.0.0", as: version}]
    action: warn
    harm: ScyllaDB runs one shard for each CPU, and a node that holds tablets does not start with fewer shards.
    remedy: Keep {old}, or add a rack with the smaller nodes and scale this one to zero.
    source: ["scylladb/scylla-operator: pkg/sidecar/config/config.go", "https://github.com/scylladb/scylladb/issues/16843"]

  - id: scylla/downgrade
    rule: no-shrink
    path: spec.version
    as: minor-version
    unless: {path: "status.racks.*.version", all: true, equals: {path: spec.version}}
    action: warn
    harm: The operator rolls it out unchecked, and an older release may not start on the files and features of a newer one.
    remedy: Keep {old}, or restore a backup into a new cluster.

  - id: scylla/release-skipped
    rule: version-step
    path: spec.version
    series: ["4.6", "5.0", "5.1", "5.2", "5.4", "6.0", "6.1", "6.2", "2025.1", "2026.1", "2027.1", "2028.1"]
    unless: {path: spec.repository, matches: ".*enterprise.*"}  # Its releases have other numbers.
    action: warn
    harm: The operator rolls it out unchecked, and ScyllaDB supports only consecutive upgrades.
    remedy: Run each release on the way from {old}.
    source: upgrade

  - id: scylla/disk-too-small
    rule: allowed-values
    each: rack
    path: storage.capacity
    atLeast: 10G
    unless: {path: $.spec.developerMode, equals: true}
    action: warn
    harm: Outside developer mode, a node does not start with less than 10 GB free, and the operator never grows a rack's disks.
    remedy: Choose a larger capacity, or set spec.developerMode.
    source: https://github.com/scylladb/scylla-operator/issues/1626
