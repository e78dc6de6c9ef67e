apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: opensearch
  title: OpenSearch
  description: >-
    Read from opensearch-project/opensearch-k8s-operator 2.5.1, 2.8.0 and 3.x, for both API groups. Admission
    cannot see a small filesystem behind a PVC that reports success; `scan --filesystems` can.
match:
  - {group: opensearch.org, versions: v1, kind: OpenSearchCluster, resource: opensearchclusters, nameLabel: opensearch.org/opensearch-cluster}
  - {group: opensearch.opster.io, versions: v1, kind: OpenSearchCluster, resource: opensearchclusters, nameLabel: opster.io/opensearch-cluster}
removed: [disruption-budget, disk-unreadable, no-certificates, containers-unreadable, variable-unreadable]
source: scaler
sources:
  reconcile: "opensearch-project/opensearch-k8s-operator: cluster.go, reconcileNodeStatefulSet"
  builder: "opensearch-project/opensearch-k8s-operator: pkg/builders/cluster.go, NewSTSForNodePool"
  upgrade: "opensearch-project/opensearch-k8s-operator: upgrade.go, validateUpgrade"
  restart: "opensearch-project/opensearch-k8s-operator: rollingRestart.go, and helpers.go, ClusterURL"
  voting: https://docs.opensearch.org/latest/tuning-your-cluster/discovery-cluster-formation/voting-configuration
  scaler: "opensearch-project/opensearch-k8s-operator: scaler.go, decreaseOneNode and removeStatefulSet"

effective:
  - {path: "spec.nodePools[component].diskSize", synonyms: {"0": null, "": null}, default: 30Gi}
  - {path: "spec.nodePools[component].persistence", when: {path: persistence, present: false}, default: {pvc: {accessModes: [ReadWriteOnce]}}}
  - {path: "spec.nodePools[component].persistence.pvc.storageClass", synonyms: {"": null}}
  - {path: spec.general.image, default: "opensearch:{.version}"}
  - {path: spec.security.tls.http.enabled, default: true}
  - {path: spec.general.opensearchHome, synonyms: {"": null, /usr/share/opensearch/: null}, default: /usr/share/opensearch}

lookups:
  sets: {kind: StatefulSet, labels: {opensearch.org/opensearch-cluster: "{name}"}}
  oldSets: {kind: StatefulSet, labels: {opster.io/opensearch-cluster: "{name}"}}
  inNewGroup: {group: opensearch.org, version: v1, kind: OpenSearchCluster, resource: opensearchclusters, name: "{name}"}
  inOldGroup: {group: opensearch.opster.io, version: v1, kind: OpenSearchCluster, resource: opensearchclusters, name: "{name}"}

conditions:
  holdsData: {path: "roles[*]", matches: "data(_.*)?"}
  heldData: {path: "roles[*]", in: old, matches: "data(_.*)?"}
  drains: {path: $.spec.confMgmt.smartScaler, equals: true}
  # A restart may be stuck, and the edit may be its rollback.
  restarting: {path: "status.componentsStatus[component=RollingRestart].status", in: old, equals: InProgress}
  hasAccessMode: {some: "persistence.pvc.accessModes[*]"}
  noClaim: {path: pvc, present: false}
  newGroup: {path: $.apiVersion, matches: opensearch\.org/.*}
  # Operator 3.x copies an old-group cluster with whatever faults it has.
  copied: [newGroup, {path: $.kind, in: old, present: false}, {lookup: inOldGroup, present: true}]

scopes:
  pool: {path: "spec.nodePools[component]", claims: "data-{name}-{key}-#", statefulSet: "{name}-{key}"}
  persistence:
    - {within: pool, path: persistence, where: {path: pvc, present: true}}
    - {within: pool, path: persistence, where: [noClaim, {path: hostPath, present: true}]}
    - {within: pool, path: persistence, where: [noClaim, {path: hostPath, present: false}]}

restartHold: {releasedWhen: {path: status.phase, equals: UPGRADING}}

volumes:
  - name: disk
    each: pool
    where: {path: persistence.pvc, present: true}
    size: diskSize
    class: persistence.pvc.storageClass
    shrink: {does: ignores, seen: "3.0.0-alpha", harm: "PVs cannot shrink. The operator fails once and forgets, and nodes added later get the small size."}
    cannotExpand: {does: ignores, seen: "3.0.0-alpha", harm: The operator fails once and forgets. The resource then shows a size that the disks lack.,
                   source: "https://github.com/opensearch-project/opensearch-k8s-operator/issues/482"}
    reclass: {does: ignores, id: opensearch/storage-class, seen: "3.0.0-alpha",
              harm: The disks never move. Operator 2.x also gets stuck on the refused StatefulSet update.,
              source: "https://github.com/opensearch-project/opensearch-k8s-operator/issues/873"}
    claimSpec:
      does: ignores
      id: opensearch/access-modes
      path: persistence.pvc.accessModes
      when: [hasAccessMode, {some: "persistence.pvc.accessModes[*]", in: old}]
      seen: "3.0.0-alpha"
      harm: The PVCs never change. Operator 2.x also gets stuck on the refused StatefulSet update.
      source: reconcile
    drift:
      does: ignores
      harm: The operator dropped a size edit, and does not try again.
      remedy: >-
        Write the size that the PVCs have. Or, if they are smaller and their StorageClass can expand, raise them with
        `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
    instead: add a pool with such disks and drain this one
    source: "opensearch-project/opensearch-k8s-operator: cluster.go, maybeUpdateVolumes"

# The rules on general.version below are the operator's own, which also cover majors that the table of engines lacks.
engine:
  id: opensearch/image-step
  name: opensearch
  version: spec.general.image
  unless:
    - {lookup: sets, path: "spec.template.spec.containers[name=opensearch].image", all: true, equals: {path: spec.general.image}}
    - {lookup: oldSets, path: "spec.template.spec.containers[name=opensearch].image", all: true, equals: {path: spec.general.image}}
  when:
    - {path: spec.general.image, matches: "(.*/)?opensearch:.*"}  # Other images may have version numbers of their own.
    - {path: spec.general.image, in: old, matches: "(.*/)?opensearch:.*"}
    - {path: spec.general.version, as: version, changed: false}
  since: "0.3"
  harm: This image runs whatever general.version says, and the operator checks only that field.
  source: [builder, upgrade, "https://docs.opensearch.org/docs/migrate-or-upgrade/rolling-upgrade"]

category: outage
policies:
  - id: opensearch/resize-in-progress
    rule: resize-settled
    each: disk
    path: diskSize
    claims: claims
    seen: "3.0.0-alpha"
    category: ignored
    harm: The last resize has not ended. The operator stacks this one on it, and never checks the result.
    remedy: Wait until the capacity of each PVC has reached its request.
    source: https://github.com/opensearch-project/opensearch-k8s-operator/issues/723

  - id: opensearch/resize-and-scale-down
    rule: no-shrink
    each: disk
    path: replicas
    when: {path: diskSize, as: quantity, changed: true}
    seen: "3.0.0-alpha"
    category: data-loss
    harm: With diskSize in the same edit, the StatefulSet can be made again at the lower count, which skips the drain.
    remedy: Change diskSize first, and lower replicas once the StatefulSet shows the new size.
    source: reconcile

  - id: opensearch/resize-while-draining
    rule: frozen
    each: disk
    path: diskSize
    as: quantity
    when: [heldData, drains, {path: replicas, changed: false}, {lookup: set, present: true}]
    unless: {lookup: set, path: spec.replicas, atMost: {path: replicas}}
    since: "0.2"
    category: data-loss
    action: warn
    harm: The pool is still scaling down. The StatefulSet may be made again at the lower count, which skips the rest of the drain.
    remedy: Wait until the StatefulSet {statefulSet} is down to {.replicas}.
    source: reconcile

  - id: opensearch/remade-while-draining
    rule: frozen
    each: pool
    path: [persistence.pvc.labels, persistence.pvc.annotations, $.spec.general.serviceName]
    when: [newGroup, heldData, drains, {lookup: set, present: true}]
    unless: {lookup: set, path: spec.replicas, atMost: {path: replicas}}
    since: "0.2"
    seen: "3.0.0-alpha"
    category: data-loss
    harm: For this the operator makes the StatefulSet {statefulSet} again, at the lower count. Its last nodes go with no drain.
    remedy: Lower replicas alone, and make this edit once {statefulSet} is down to {.replicas}.
    source: reconcile

  - id: opensearch/drain-switched-off
    rule: frozen
    path: spec.confMgmt.smartScaler
    when: [{path: spec.confMgmt.smartScaler, in: old, equals: true},
           {path: "status.componentsStatus[*].status", in: old, oneOf: [Excluded, Drained]}]
    since: "0.2"
    category: data-loss
    action: warn
    seen: "3.0.0-alpha"
    harm: A pool is still scaling down. After the node that is draining now, the others go with their shards still on them.
    remedy: Keep it on until the pool has reached its count.

  - id: opensearch/no-access-mode
    rule: new-value
    each: disk
    path: persistence.pvc
    unless: hasAccessMode
    change: has no accessModes
    since: "0.2"
    action: warn
    seen: "3.0.0-alpha"
    harm: >-
      Inside a pvc block the operator sets no default, and Kubernetes refuses a volumeClaimTemplate without an access mode.
      Operator 3.x then deletes the pool's StatefulSet, and cannot make it again.
    remedy: "Write accessModes: [ReadWriteOnce], or the modes that the PVCs have."
    source: builder

  - id: opensearch/persistence
    rule: members
    each: persistence
    forbid: remove
    change: switched to another kind of storage
    # Operator 2.x gets stuck before it drops the volumeClaimTemplate, and then a rollback frees it.
    unless: {allOf: [noClaim, {lookup: template, present: true}]}
    # Operator 3.x does drop it, and a rollback finds the old shards.
    warnWhen: {allOf: [noClaim, {lookup: claims, present: true}]}
    seen: "3.0.0-alpha"
    category: data-loss
    harm: The nodes restart on empty storage, without their shards.
    remedy: Add a pool with the new storage and drain this one.
    source: reconcile

  - id: opensearch/host-path
    rule: frozen
    each: pool
    path: persistence.hostPath.path
    when: [{path: persistence.hostPath.path, in: old, present: true}, {path: persistence.hostPath.path, present: true},
           {path: persistence.pvc, present: false}]
    since: "0.2"
    category: data-loss
    action: warn
    seen: "3.0.0-alpha"
    harm: The nodes restart on the other folder, and the operator moves no files.
    remedy: Keep {old}, or add a pool and drain this one.
    source: builder

  - id: opensearch/pool-removed
    rule: members
    each: pool
    forbid: remove
    when: [heldData, {path: replicas, atLeast: 1}]
    unless: drains
    applied:
      - {lookup: sets, path: 'metadata.labels["opensearch.org/opensearch-nodepool"]'}
      - {lookup: oldSets, path: 'metadata.labels["opster.io/opensearch-nodepool"]'}
    seen: "3.0.0-alpha"
    category: data-loss
    harm: The operator deletes the pool's StatefulSet with its shards still on it.
    remedy: Set confMgmt.smartScaler to true first, so that the nodes are drained.

  - id: opensearch/empty-pool-removed
    rule: members
    each: pool
    forbid: remove
    when: [drains, {lookup: set, path: spec.replicas, equals: 0}]
    since: "0.2"
    category: stuck
    action: warn
    seen: "3.0.0-alpha"
    harm: The operator tries to scale its StatefulSet to -1, for ever. Until that is gone, it restarts and upgrades nothing.
    remedy: After this edit, run `kubectl delete statefulset {statefulSet}`.

  - id: opensearch/last-data-pool
    rule: total
    path: spec.nodePools[component]
    having: holdsData
    atLeast: 1
    operations: UPDATE
    change: no data pool is left
    seen: "3.0.0-alpha"
    category: stuck
    harm: The shards have nowhere to go, so a drain never ends.
    remedy: Add the new data pool first.

  - id: opensearch/scale-down-undrained
    rule: no-shrink
    each: pool
    path: replicas
    when: heldData
    unless: drains
    category: data-loss
    action: warn
    seen: "3.0.0-alpha"
    harm: The operator drops one node after another without moving their shards.
    remedy: Set confMgmt.smartScaler to true first.

  - id: opensearch/no-manager
    rule: total
    path: spec.nodePools[component]
    having: {path: "roles[*]", oneOf: [master, cluster_manager]}
    sum: replicas
    atLeast: 1
    operations: UPDATE
    change: "{old} -> {new} nodes with the role cluster_manager"
    harm: The operator does not check the quorum, and a cluster without a manager cannot form.
    remedy: Add the new managers first.
    source: [scaler, voting]

  - id: opensearch/one-manager
    rule: total
    path: spec.nodePools[component]
    having: {path: "roles[*]", oneOf: [master, cluster_manager]}
    sum: replicas
    noneOf: 1
    operations: UPDATE
    when: {path: status.initialized, equals: true}
    since: "0.2"
    action: warn
    change: "{old} -> {new} nodes with the role cluster_manager"
    harm: >-
      The operator does not take departing managers out of the vote, so the one that is left may have no majority.
      Operator 3.x also never finishes a rolling restart with a single manager.
    remedy: Keep {old}, or first exclude the departing nodes through the API _cluster/voting_config_exclusions.
    source: [scaler, voting]

  - id: opensearch/data-role-dropped
    rule: frozen
    each: pool
    path: roles
    when: heldData
    unless: holdsData
    action: warn
    harm: A node that holds shards does not start without the data role.
    remedy: Drain the pool first.
    source: builder

  - id: opensearch/unknown-role
    rule: allowed-values
    each: pool
    path: roles[*]
    oneOf: [master, cluster_manager, data, data_content, data_hot, data_warm, data_cold, data_frozen, ingest, ml,
            remote_cluster_client, transform, search, warm]
    category: ignored
    action: warn
    seen: "3.0.0-alpha"
    harm: The operator leaves out a role that it does not know, and says nothing.
    remedy: Correct the name.
    source: builder

  - id: opensearch/repeated-pool
    rule: unique
    path: spec.nodePools[component]
    warnWhen: copied
    seen: "3.0.0-alpha"
    category: stuck
    harm: Two pools would write to one StatefulSet.
    remedy: Give each pool its own component.
    source: "opensearch-project/opensearch-k8s-operator: validateNodePoolComponentUniqueness"

  - id: opensearch/downgrade
    rule: no-shrink
    path: spec.general.version
    as: version
    applied: {path: status.version}
    seen: "3.0.0-alpha"
    harm: The operator refuses the rollout, but the image is in the StatefulSets already, and any pod that restarts gets it.
    remedy: Stay on {old}, or restore a snapshot into a new cluster.
    source: upgrade

  - id: opensearch/major-skipped
    rule: version-step
    path: spec.general.version
    applied: {path: status.version}
    seen: "3.0.0-alpha"
    harm: The operator refuses the rollout, but the image is in the StatefulSets already, and any pod that restarts gets it.
    remedy: Go from {old} one major version at a time.
    source: upgrade

  - id: opensearch/upgrade-taken-back
    rule: no-shrink
    path: spec.general.version
    as: version
    when: [{path: status.phase, equals: UPGRADING}, {path: spec.general.version, as: version, atLeast: {path: status.version}}]
    action: warn
    harm: The upgrade has begun, and a node that has run {old} does not start on an older version.
    remedy: Finish the upgrade, unless no node has restarted yet.
    source: upgrade

  - id: opensearch/pinned-image
    rule: no-growth
    path: spec.general.version
    as: version
    applied: {path: status.version}
    when: {path: spec.general.image, changed: false, matches: '(.*/)?opensearch:[0-9]+\.[0-9]+\.[0-9]+'}
    since: "0.2"
    category: ignored
    action: warn
    seen: "3.0.0-alpha"
    harm: general.image decides what runs, so this upgrades no node. The status still reports {new}, and the operator then refuses to go back.
    remedy: Unless {.spec.general.image} is that version already, change general.image in the same edit.
    source: [builder, upgrade]

  - id: opensearch/http-port
    rule: frozen
    path: spec.general.httpPort
    default: 9200
    unless: restarting
    since: "0.2"
    action: warn
    seen: "3.0.0-alpha"
    harm: The Service moves to {new} while the nodes still listen on {old}. Nothing reaches them, so the operator never restarts them.
    remedy: Keep {old}, and add a Service of your own.
    source: restart

  - id: opensearch/http-tls
    rule: frozen
    path: spec.security.tls.http.enabled
    default: false
    when: [newGroup, {path: status.initialized, equals: true}]
    unless: restarting
    since: "0.2"
    category: stuck
    action: warn
    seen: "3.0.0-alpha"
    harm: The operator changes its protocol at once, while the nodes still speak the old one. So it cannot reach them, and never restarts them.
    remedy: Keep it as it was, or delete the pods yourself after this edit.
    source: restart

  - id: opensearch/service-name
    rule: frozen
    path: spec.general.serviceName
    applied: [{lookup: sets, path: spec.serviceName}, {lookup: oldSets, path: spec.serviceName}]
    warnWhen: newGroup
    seen: "3.0.0-alpha"
    category: stuck
    harm: It is the serviceName of each StatefulSet. Operator 2.x gets stuck, and 3.x makes them all again.
    remedy: Keep {old}, and add a Service of your own.
    source: builder

  - id: opensearch/home
    rule: frozen
    path: spec.general.opensearchHome
    unless: {path: [spec.general.image, spec.general.defaultRepo], changed: true}
    since: "0.2"
    category: data-loss
    action: warn
    harm: The disk is mounted under this folder. An image that keeps its data under {old} no longer finds it there.
    remedy: Keep {old}, unless the image has its home there.
    source: builder

  - id: opensearch/vendor
    rule: allowed-values
    path: spec.general.vendor
    noneOf: os
    warnWhen: copied
    seen: "2.8.0"
    category: stuck
    harm: The schema offers this value, but the operator panics on it.
    remedy: Write opensearch, or leave the field out.
    source: builder

  - id: opensearch/migrated
    rule: frozen
    path: spec
    as: zero-is-absent
    showValues: false
    when: [{path: apiVersion, matches: opensearch\.opster\.io/.*}, {lookup: inNewGroup, present: true}]
    category: ignored
    action: warn
    harm: The operator has copied this cluster to the group opensearch.org, and ignores edits here.
    remedy: Edit the copy instead, with `kubectl edit opensearchclusters.opensearch.org/{name}`.
    source: "opensearch-project/opensearch-k8s-operator: migration_controller.go, syncOldToNew"

  - id: opensearch/drain-default
    rule: allowed-values
    path: spec.confMgmt
    present: true
    operations: CREATE
    category: data-loss
    action: allow
    repair: {by: set-default, value: {smartScaler: true}}
    harm: Without this block smartScaler is off, and nodes are removed with their shards still on them.
    remedy: Set confMgmt.smartScaler to true.

  - id: opensearch/pool-drift
    rule: member-drift
    path: spec.nodePools[component]
    applied:
      - {lookup: sets, path: 'metadata.labels["opensearch.org/opensearch-nodepool"]'}
      - {lookup: oldSets, path: 'metadata.labels["opster.io/opensearch-nodepool"]'}
    category: ignored
    harm: The pools in the spec are not those that run. A drain may be under way, or the operator may be stuck.
    remedy: Read the operator's log.
