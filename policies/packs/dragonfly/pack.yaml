apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: dragonfly
  title: Dragonfly
  since: "0.2"
  description: >-
    Read from dragonflydb/dragonfly-operator 1.6.1, and run there. PVCs outlive the resource. An instance without snapshots counts as a cache,
    so its restarts and its delete are not reported.
removed: [managed-label, two-snapshot-volumes, cron-without-volume]
match:
  - {group: dragonflydb.io, versions: v1alpha1, kind: Dragonfly, resource: dragonflies, nameLabel: app, labels: {app.kubernetes.io/name: dragonfly}}
source: "dragonflydb/dragonfly-operator: internal/resources/resources.go, GenerateDragonflyResources"
sources:
  reconcile: "dragonflydb/dragonfly-operator: dragonfly_instance.go, reconcileResources"

effective: {path: spec.replicas, default: 0}
conditions:
  hasClaim: {path: [spec.snapshot.persistentVolumeClaimSpec, spec.snapshot.existingPersistentVolumeClaimName], present: true}
scopes:
  snapshotClaimSpec: {path: spec.snapshot.persistentVolumeClaimSpec, claims: "df-{name}-#", statefulSet: "{name}"}
  claimSpec:
    - snapshotClaimSpec
    - {path: spec.tiering.persistentVolumeClaimSpec, claims: "tiering-{name}-#", statefulSet: "{name}"}

volumes:
  - name: storage
    each: claimSpec
    size: resources.requests.storage
    class: storageClassName
    grow:
      does: ignores
      seen: "1.6.1"
      remedy: >-
        If the StorageClass can expand, first run `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        A replica that is added later still gets the old size.
    shrink: {does: ignores, seen: "1.6.1"}
    reclass: {does: ignores, seen: "1.6.1", unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: storageClassName}}}
    claimSpec: {does: ignores, id: dragonfly/claim-field, applied: {lookup: template}, action: warn, seen: "1.6.1"}
    add:
      does: wedges
      seen: "1.6.1"
      unless: {lookup: template, present: true}
      harm: The operator mounts the volume but adds no volumeClaimTemplate, so its StatefulSet update is refused from then on.
      remedy: Make a new instance with this volume. Making the StatefulSet again over the running pods leaves the rollout stuck.
      source: [reconcile, "https://github.com/dragonflydb/dragonfly-operator/issues/394"]
    instead: make a new instance
    source: [reconcile, "https://github.com/dragonflydb/dragonfly-operator/issues/472"]

policies:
  - id: dragonfly/snapshots-dropped
    rule: members
    each: snapshotClaimSpec
    forbid: remove
    unless: {allOf: [{lookup: set, present: true}, {lookup: template, present: false}]}
    category: data-loss
    action: warn
    harm: The pods restart without their snapshots, which stay on the old PVCs. A single pod starts empty.
    remedy: Keep the volume, or run two replicas first so that the data moves by replication.

  - id: dragonfly/snapshots-moved
    rule: frozen
    path: [spec.snapshot.dir, spec.snapshot.existingPersistentVolumeClaimName]
    when: [{path: spec.replicas, in: old, equals: 1}, {path: spec.snapshot, in: old, present: true}]
    unless: {allOf: [hasClaim, {path: spec.snapshot.existingPersistentVolumeClaimName, changed: false}]}
    category: data-loss
    action: warn
    harm: The only pod restarts, and loads what it finds in the new place.
    remedy: Copy the snapshot there, or run two replicas first so that the data moves by replication.

  - id: dragonfly/stopped-without-snapshots
    rule: no-shrink
    path: spec.replicas
    when: {path: spec.replicas, equals: 0}
    unless: [hasClaim, {path: spec.snapshot.dir, matches: ".+://.+"}]
    category: data-loss
    action: warn
    seen: "1.6.1"
    harm: All pods stop, and the data is only in their memory. An absent count means 0.
    remedy: Keep one replica, unless the data can go.

  - id: dragonfly/replicaof
    rule: new-value
    path: spec.args
    when: {path: "spec.args[*]", matches: "--replicaof(=.*)?"}
    unless: {path: "spec.args[*]", in: old, matches: "--replicaof(=.*)?"}
    change: --replicaof is added
    category: ignored
    action: warn
    harm: The operator makes one pod a master, which ends its replication from outside.
    remedy: Copy the data by a snapshot instead.
    source: https://github.com/dragonflydb/dragonfly-operator/issues/418
