apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: statefulset, title: StatefulSets, description: What Kubernetes itself does with a StatefulSet and its PVCs.}
match: {group: apps, versions: v1, kind: StatefulSet, resource: statefulsets, scale: spec.replicas}
source: https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#stable-storage
sources: {retention: "https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#persistentvolumeclaim-retention"}

# The API server's defaults, so that a raw manifest gets the same verdict.
effective:
  - {path: spec.replicas, default: 1}
  - {path: spec.podManagementPolicy, default: OrderedReady}
  - {path: spec.revisionHistoryLimit, default: 10}
  - {path: "spec.volumeClaimTemplates[*].apiVersion", default: v1}
  - {path: "spec.volumeClaimTemplates[*].kind", default: PersistentVolumeClaim}
  - {path: "spec.volumeClaimTemplates[*].spec.volumeMode", default: Filesystem}
  - {path: "spec.volumeClaimTemplates[*].status", default: {phase: Pending}}

scopes:
  template:
    path: spec.volumeClaimTemplates[metadata.name]
    claims: "{key}-{name}-#"
    lookups: {class: {kind: StorageClass, name: "{.spec.storageClassName}"}}

category: stuck
policies:
  - id: statefulset/fixed-field
    rule: statefulset-fixed
    refusedByKubernetes: true
    repair:
      by: keep-old
      only: [spec.serviceName, "spec.volumeClaimTemplates[*].metadata.labels", "spec.volumeClaimTemplates[*].metadata.annotations"]
    harm: Kubernetes refuses any change to this field of a StatefulSet, and the rest of the edit with it.
    remedy: Keep it, or pipe the new manifest into `stateguard recreate -f -`, which keeps the PVCs, and apply again.
    source: https://github.com/kubernetes/enhancements/issues/4650

  - id: statefulset/scale-deletes-claims
    rule: scaled-away-claims
    when: {path: spec.persistentVolumeClaimRetentionPolicy.whenScaled, equals: Delete}
    action: warn
    category: data-loss
    harm: "With whenScaled: Delete, a replica that goes takes its PVCs along."
    remedy: To keep the data, first run `kubectl patch statefulset {name} -p '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenScaled":"Retain"}}}'`.
    source: retention

  - id: statefulset/delete-deletes-claims
    rule: delete-guard
    unlessRetained: true
    when: [{path: spec.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Delete}, {some: "spec.volumeClaimTemplates[*]"}]
    action: warn
    category: data-loss
    harm: "With whenDeleted: Delete, its PVCs are deleted too."
    remedy: Use `kubectl delete statefulset {name} --cascade=orphan`, or set persistentVolumeClaimRetentionPolicy.whenDeleted to Retain first.
    source: retention

  - id: statefulset/existing-claims
    rule: new-value
    each: template
    path: spec.resources.requests.storage
    operations: CREATE
    when: {lookup: claims, path: spec.resources.requests.storage, as: quantity, noneOf: {path: spec.resources.requests.storage}}
    action: warn
    category: ignored
    harm: PVCs that exist keep their size, and only later ones follow the template.
    remedy: Give the template their size, or raise smaller ones with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.

  - id: statefulset/existing-claims-class
    rule: new-value
    each: template
    path: spec.storageClassName
    operations: CREATE
    when: {lookup: claims, path: spec.storageClassName, present: true, noneOf: {path: spec.storageClassName}}
    action: warn
    category: ignored
    harm: PVCs that exist stay on their StorageClass, and only later ones follow the template.
    remedy: Give the template their StorageClass. Or move the data with `stateguard migrate statefulset/{name} --template {key} --storage-class {new}`.

  - id: statefulset/missing-class
    rule: new-value
    each: template
    path: spec.storageClassName
    operations: CREATE
    when: {lookup: class, present: false}
    action: warn
    harm: No PV is provisioned for a StorageClass that does not exist, and the template cannot be corrected later.
    remedy: Name one from `kubectl get storageclass`, or create the StorageClass or the PVs first.

  - id: statefulset/repeated-template
    rule: unique
    path: spec.volumeClaimTemplates[metadata.name]
    operations: [CREATE, SCAN]
    action: warn
    category: ignored
    harm: Two templates of one name make one PVC.
    remedy: Give each template its own name.

  - id: statefulset/operator-restart
    rule: pod-template
    restartAnnotations: ["*restartedAt", "*RestartAt", "*restarted-at", "restarter.stackable.tech/*", "*.restarter.stackable.tech/*"]
    # OpenSearch operator 3.x leaves this in the template of each StatefulSet that it creates, and must take it out to go on.
    unless: {path: 'spec.template.metadata.annotations["opensearch.org/last-applied"]', in: old, present: true}
    category: outage
    harm: The operator is about to restart the pods although nobody edited its resource, as after an operator upgrade.
    remedy: Release the hold when a restart suits you. The operator retries until then.
    source: https://github.com/k8ssandra/cass-operator/pull/631

  - id: statefulset/retention-set-to-delete
    rule: allowed-values
    path: [spec.persistentVolumeClaimRetentionPolicy.whenDeleted, spec.persistentVolumeClaimRetentionPolicy.whenScaled]
    noneOf: Delete
    when: {some: "spec.volumeClaimTemplates[*]"}
    operations: UPDATE
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: From now on, PVCs are deleted with the StatefulSet or with its replicas, also by a forced apply or a scale to 0.
    remedy: Keep Retain, unless the data can be made again.
    source: retention

  - id: statefulset/beside-released-volume
    rule: starts-empty
    beside: released-volume
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: A new PVC gets a new PV, and not the one that an earlier PVC of that name left.
    remedy: To go on with that data, restore the old PV in its place.
    source: https://github.com/mattermost/mattermost-helm/issues/260

  - id: statefulset/beside-left-claims
    rule: starts-empty
    beside: left-claims
    since: "0.2"
    action: warn
    category: data-loss
    dataLoss: false
    harm: A PVC is named TEMPLATE-STATEFULSET-ORDINAL, so under another name the pods do not find their data.
    remedy: To go on with that data, create the StatefulSet with the names that give {new}, or mount that PVC.
    source: https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#stable-storage

  - id: statefulset/broken-pod
    rule: blocked-rollout
    since: "0.3"
    action: warn
    harm: The StatefulSet replaces no pod while one is not ready, not even that one.
    remedy: Once this edit is applied, run `kubectl delete pod {new}`. Its PVCs stay.
    source: https://github.com/kubernetes/kubernetes/issues/67250
