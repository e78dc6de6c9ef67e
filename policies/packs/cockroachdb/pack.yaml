apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: cockroachdb
  title: CockroachDB
  since: "0.2"
  description: >-
    Read from cockroachdb/cockroach-operator at f019f0e, after 2.18.3, with its default features. It keeps the PVCs when a cluster
    is deleted. Findings name spec.cockroachDBVersion even where spec.image supplies the version.
removed: [sql-ingress-tls]
match:
  - {group: crdb.cockroachlabs.com, versions: v1alpha1, kind: CrdbCluster, resource: crdbclusters, nameLabel: app.kubernetes.io/instance,
     labels: {app.kubernetes.io/name: cockroachdb, app.kubernetes.io/component: database}}
source: "cockroachdb/cockroach-operator: pkg/resource/statefulset.go"
sources:
  versions: "cockroachdb/cockroach-operator: pkg/update/update_cockroach_version_common.go"

effective: {path: spec.cockroachDBVersion, overriddenBy: image.name}
lookups:
  nextClaim: {kind: PersistentVolumeClaim, name: "datadir-{name}-{$.spec.nodes}"}

volumes:
  - name: store
    size: spec.dataStore.pvc.spec.resources.requests.storage
    class: spec.dataStore.pvc.spec.storageClassName
    claims: datadir-{name}-#
    statefulSet: "{name}"
    action: warn
    shrink: wedges
    reclass: {does: wedges, harm: "Kubernetes refuses the StatefulSet, so the operator applies no change of nodes or pods any more."}
    claimSpec: {does: wedges, harm: "Kubernetes refuses the StatefulSet, so the operator applies no change of nodes or pods any more.",
                source: "cockroachdb/cockroach-operator: pkg/resource/statefulset.go"}
    drift: {does: ignores, action: warn}
    wedged: The operator fails on the PVCs in each reconcile, and applies no change of nodes or pods meanwhile.
    instead: restore a backup into a new cluster
    source: "cockroachdb/cockroach-operator: pkg/actor/resize_pvc.go"

engines:
  - name: cockroachdb
    title: CockroachDB
    majors: [19, 40]
    refuses:
      - step: up
        skipping: ["19.2", "20.1", "20.2", "21.1", "21.2", "22.1", "22.2", "23.1", "23.2", "24.1", "24.3", "25.2", "25.4", "26.2", "26.4",
                   "27.2", "27.4", "28.2", "28.4", "29.2", "29.4", "30.2", "30.4"]  # From 25, the operator takes each even quarter for a regular release.
        why: Only an innovation release may be skipped.
        instead: Upgrade to each regular release in turn.
        source: https://github.com/cockroachdb/cockroach-operator/issues/464
      - step: down
        across: minor
        action: warn
        why: A cluster can go back only one release, and only while cluster.preserve_downgrade_option names it.
        instead: Keep the release if the upgrade has been finalized.
        source: "cockroachdb/cockroach-operator: pkg/update/update_cockroach_version_common.go"
engine:
  name: cockroachdb
  version: spec.cockroachDBVersion
  each: store
  applied: {lookup: set, path: "spec.template.spec.containers[name=db].image"}
  category: stuck
  harm: The operator refuses such a step, marks the cluster as failed, and applies nothing else.
  source: [versions, "https://github.com/cockroachdb/cockroach-operator/issues/464"]

policies:
  - id: cockroachdb/host-path
    rule: frozen
    path: spec.dataStore.hostPath.path
    category: data-loss
    action: warn
    harm: In another directory, the nodes restart without their data. Between a hostPath and a PVC, Kubernetes refuses the StatefulSet.
    remedy: Keep it, or restore a backup into a new cluster.

  - id: cockroachdb/scale-down-while-rolling
    rule: no-shrink
    each: store
    path: spec.nodes
    when:
      some: {lookup: set}
      where:
        - {path: status.currentReplicas, below: {path: $.spec.nodes, in: old}}
        - {path: status.replicas, atLeast: {path: $.spec.nodes, in: old}}
    category: outage
    harm: While pods are being replaced, the operator removes nodes without decommissioning them.
    remedy: Wait until `kubectl rollout status statefulset/{name}` has ended.
    source: ["cockroachdb/cockroach-operator: pkg/actor/director.go", "https://github.com/cockroachdb/cockroach-operator/issues/1151"]

  - id: cockroachdb/scale-up-over-old-claim
    rule: no-growth
    path: spec.nodes
    when: {lookup: nextClaim, present: true}
    category: stuck
    action: warn
    harm: The next pod has a PVC from before. If its node was decommissioned, it cannot join again.
    remedy: Check that the removed nodes are decommissioned and their pods gone, and delete their PVCs first.
    source: ["cockroachdb/cockroach-operator: pkg/actor/decommission.go", "https://github.com/cockroachdb/cockroach-operator/issues/598"]

  - id: cockroachdb/tls
    rule: frozen
    path: spec.tlsEnabled
    default: false
    category: outage
    action: warn
    harm: The operator restarts one node at a time, and a node cannot talk to those in the other mode, so the rollout stops at the first.
    remedy: Keep {old}, or restart all nodes at once after the edit.
