apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: prometheus
  title: Prometheus and Alertmanager
  description: Read from prometheus-operator/prometheus-operator at 6adcebc (0.93.0). That version and 0.87.1 were run.
match:
  - {group: monitoring.coreos.com, versions: v1, kind: Prometheus, resource: prometheuses, scale: spec.shards, nameLabel: operator.prometheus.io/name}
  - {group: monitoring.coreos.com, versions: v1, kind: Alertmanager, resource: alertmanagers, scale: spec.replicas, nameLabel: alertmanager}
source: recreate
sources:
  growthReport: https://github.com/prometheus-operator/prometheus-operator/issues/3715
  recreate: "prometheus-operator/prometheus-operator: pkg/k8s/statefulset.go, ForceUpdateStatefulSet"
  shardRetention: "prometheus-operator/prometheus-operator: pkg/prometheus/server/operator.go, processShardRetention"
  claimRetention: https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#persistentvolumeclaim-retention
conditions:
  paused: {path: $.spec.paused, equals: true}
  fixedFieldsInStep:
    - {lookup: firstSet, path: spec.serviceName, equals: {path: spec.serviceName}}
    - {lookup: firstSet, path: spec.podManagementPolicy, equals: {path: spec.podManagementPolicy}}
  templateInStep:
    - {lookup: template, path: metadata.name, equals: {path: spec._template.metadata.name}}
    - {lookup: template, path: metadata.labels, as: zero-is-absent, equals: {path: spec._template.metadata.labels}}
    - {lookup: template, path: metadata.annotations, as: zero-is-absent, equals: {path: spec._template.metadata.annotations}}
    - {lookup: template, path: spec.resources.requests.storage, as: quantity, equals: {path: spec._template.spec.resources.requests.storage}}
    - {lookup: template, path: spec.storageClassName, as: zero-is-absent, equals: {path: spec._template.spec.storageClassName}}
    - {lookup: template, path: spec.accessModes, equals: {path: spec._template.spec.accessModes}}
    - {lookup: template, path: spec.selector, as: zero-is-absent, equals: {path: spec._template.spec.selector}}
    - {lookup: template, path: spec.dataSource, as: zero-is-absent, equals: {path: spec._template.spec.dataSource}}
    - {lookup: template, path: spec.dataSourceRef, as: zero-is-absent, equals: {path: spec._template.spec.dataSourceRef}}
    - {lookup: template, path: spec.volumeName, as: zero-is-absent, equals: {path: spec._template.spec.volumeName}}
    - {lookup: template, path: spec.volumeAttributesClassName, as: zero-is-absent, equals: {path: spec._template.spec.volumeAttributesClassName}}
effective:
  - {path: spec.storage.volumeClaimTemplate.metadata, default: {}}
  - {path: spec.storage.volumeClaimTemplate.metadata.name, when: {path: $.kind, equals: Prometheus}, synonyms: {"": null}, default: "prometheus-{name}-db"}
  - {path: spec.storage.volumeClaimTemplate.metadata.name, synonyms: {"": null}, default: "alertmanager-{name}-db"}
  - {path: spec.storage.volumeClaimTemplate.spec, default: {accessModes: [ReadWriteOnce], volumeMode: Filesystem}}
  # Nothing equals an absent operand, so this copy has an empty value for each field that is left out.
  - path: spec._template
    from: storage.volumeClaimTemplate
    default:
      metadata: {labels: {}, annotations: {}}
      spec: {storageClassName: "", selector: {}, dataSource: {}, dataSourceRef: {}, volumeName: "", volumeAttributesClassName: ""}
  - {path: spec.retention, when: {path: retentionSize, matches: .+}, synonyms: {"": null}, default: unlimited}
  - {path: spec.retention, synonyms: {"": null}, default: 24h}
  - {path: spec.retentionSize, synonyms: {"": null, "0": null}, default: unlimited}
  - {path: spec.podManagementPolicy, default: Parallel}
  - {path: spec.serviceName, when: {path: $.kind, equals: Prometheus}, default: prometheus-operated}
  - {path: spec.serviceName, default: alertmanager-operated}

lookups:
  set: {kind: StatefulSet, name: ["{$.kind}-{name}", "{$.kind}-{name}-shard-#"]}
  firstSet: {kind: StatefulSet, name: "{$.kind}-{name}"}  # That of another shard may be retained, and is then never updated.
  template: {kind: StatefulSet, name: "{$.kind}-{name}", part: "spec.volumeClaimTemplates[0]"}
scopes:
  ownContainer:
    - {path: "spec.containers[name]", where: {path: name, noneOf: [prometheus, alertmanager, config-reloader, thanos-sidecar]}}
    - {path: "spec.initContainers[name]", where: {path: name, noneOf: init-config-reloader}}

volumes:
  - name: storage
    each: spec.storage
    where: [{path: volumeClaimTemplate, present: true}, {path: [emptyDir, ephemeral], all: true, present: false}]  # These outrank the template.
    size: volumeClaimTemplate.spec.resources.requests.storage
    class: volumeClaimTemplate.spec.storageClassName
    claims: ["{.volumeClaimTemplate.metadata.name}-{$.kind}-{name}-#", "{.volumeClaimTemplate.metadata.name}-{$.kind}-{name}-shard-#-#"]
    lookups:
      firstShard: {kind: PersistentVolumeClaim, name: "{.volumeClaimTemplate.metadata.name}-{$.kind}-{name}-#"}
      claimsOfNewName: {kind: PersistentVolumeClaim, name: "{.volumeClaimTemplate.metadata.name}-{$.kind}-{name}-#", of: new}
    applied: {lookup: firstShard}  # The PVCs of other shards may be leftovers.
    grow:
      does: recreates
      action: warn
      unless: paused
      seen: 0.93.0
      remedy: >-
        The StorageClass of the PVCs must allow expansion.
        Pause before this edit: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":true}}'`. After it, run
        `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'` and
        `kubectl delete statefulset {statefulSet} --cascade=orphan`. Resume: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":false}}'`.
      source: growthReport
    shrink: {does: recreates, seen: 0.93.0, warnWhen: paused}
    reclass: {does: recreates, seen: 0.93.0, warnWhen: paused}
    claimSpec:
      does: recreates
      applied: null  # A return to what the PVCs have stops the pods too.
      path: [volumeClaimTemplate.metadata.labels, volumeClaimTemplate.metadata.annotations, volumeClaimTemplate.spec]
      except: [volumeClaimTemplate.spec.resources.requests.storage, volumeClaimTemplate.spec.storageClassName]
      as: zero-is-absent
      unless: paused
      action: warn
      since: "0.2"
      seen: 0.87.1
      remedy: >-
        Pause before this edit: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":true}}'`. After it, run
        `kubectl delete statefulset {statefulSet} --cascade=orphan`. Resume: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":false}}'`.
      source: recreate
    delete:
      does: cascades
      when:
        - {path: spec.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Delete}
        - {path: spec.storage.volumeClaimTemplate, present: true}
      since: "0.2"
      seen: 0.87.1
      harm: With whenDeleted set to Delete, the PVCs are deleted with it.
      remedy: >-
        To keep them, first run `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenDeleted":"Retain"}}}'`,
        and wait until the StatefulSets show it.
      source: claimRetention
    drift:
      does: ignores
      claims: firstShard
      harm: The operator never resizes a PVC, so this size has not reached the disks.
      remedy: >-
        Raise the PVCs with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Or pause with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":true}}'`, write the size that they have, run
        `kubectl delete statefulset {statefulSet} --cascade=orphan` and resume with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":false}}'`.
        Without the pause, all pods stop at once.
      source: growthReport
    instead: >-
      pause with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":true}}'`, make this edit, run
      `kubectl delete statefulset {statefulSet} --cascade=orphan` and resume with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":false}}'`.
      Only then replace the PVCs, one replica at a time. A replaced replica loses its data for good, so back it up first
    source: https://github.com/prometheus-operator/prometheus-operator/issues/2668

category: outage
policies:
  - id: prometheus/claim-name
    rule: frozen
    each: storage
    path: volumeClaimTemplate.metadata.name
    unless: {lookup: claimsOfNewName, present: true}
    seen: 0.93.0
    category: data-loss
    harm: The pods start on new, empty PVCs, and the old ones are left behind.
    remedy: Keep the name {old}.
    source: https://github.com/helm/charts/issues/21290

  - id: prometheus/size-of-claims
    rule: frozen
    each: storage
    path: volumeClaimTemplate.spec.resources.requests.storage
    as: quantity
    when:
      - {lookup: firstShard, path: spec.resources.requests.storage, as: quantity, equals: {path: volumeClaimTemplate.spec.resources.requests.storage}}
      - {lookup: template, path: spec.resources.requests.storage, as: quantity, noneOf: {path: volumeClaimTemplate.spec.resources.requests.storage}}
    unless: paused
    action: warn
    since: "0.2"
    seen: 0.87.1
    harm: The PVCs have this size, but the StatefulSet does not. The operator deletes it with all its pods at once.
    remedy: >-
      Pause before this edit: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":true}}'`. After it, run
      `kubectl delete statefulset {statefulSet} --cascade=orphan`. Resume: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":false}}'`.

  - id: prometheus/fixed-field
    rule: frozen
    path: [spec.serviceName, spec.podManagementPolicy]
    unless: paused
    action: warn
    since: "0.2"
    seen: 0.93.0
    harm: >-
      Kubernetes refuses to change this field of a StatefulSet. The operator deletes it with all its pods at once, and makes it again.
      If serviceName names no Service, it fails and retries instead.
    remedy: >-
      Pause before this edit: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":true}}'`. After it, run
      `kubectl delete statefulset {statefulSet} --cascade=orphan`. Resume: `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"paused":false}}'`.

  - id: prometheus/container-without-image
    rule: allowed-values
    each: ownContainer
    path: image
    present: true
    since: "0.2"
    seen: 0.93.0
    harm: The operator has no container of this name to patch, so Kubernetes refuses the StatefulSet. The operator then deletes it with all its pods,
      and cannot make it again.
    remedy: Give it an image, or the name of one of the operator's containers.

  - id: prometheus/resumed-early
    rule: frozen
    path: spec.paused
    when: {path: spec.paused, in: old, equals: true}
    unless:
      - {lookup: firstSet, present: false}
      - allOf: [fixedFieldsInStep, {anyOf: [templateInStep, {lookup: template, present: false}]}]
    action: warn
    since: "0.2"
    seen: 0.93.0
    harm: The StatefulSet still has another volumeClaimTemplate, serviceName or podManagementPolicy. The operator deletes it with all its pods at once.
    remedy: To keep the pods, first run `kubectl delete statefulset {statefulSet} --cascade=orphan`.

  - id: prometheus/scale-down-deletes-claims
    rule: no-shrink
    each: storage
    path: $.spec.replicas
    default: 1
    when: {path: $.spec.persistentVolumeClaimRetentionPolicy.whenScaled, equals: Delete}
    category: data-loss
    action: warn
    since: "0.2"
    seen: 0.87.1
    harm: With whenScaled set to Delete, the PVCs of the replicas that go are deleted.
    remedy: To keep them, first run `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenScaled":"Retain"}}}'`.
    source: claimRetention

  - id: prometheus/retain-pending
    rule: delete-guard
    when:
      - {lookup: set, path: spec.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Delete}
      - {path: spec.storage.volumeClaimTemplate, present: true}
    unless: {path: spec.persistentVolumeClaimRetentionPolicy.whenDeleted, equals: Delete}
    category: data-loss
    action: warn
    since: "0.2"
    seen: 0.93.0
    harm: The StatefulSets still have whenDeleted set to Delete, as they do during a pause. The PVCs are deleted too.
    remedy: To keep them, end any pause, and wait until the StatefulSets show Retain.
    source: claimRetention

  - id: prometheus/claims-unmounted
    rule: members
    each: storage
    forbid: remove
    change: the volumeClaimTemplate is removed, or outranked by emptyDir or ephemeral
    seen: 0.93.0
    category: data-loss
    harm: The PVCs are unmounted, and new data lasts only as long as the pod.
    remedy: Keep the volumeClaimTemplate as the only storage.
    source: "prometheus-operator/prometheus-operator: makeStatefulSet"

  - id: prometheus/sub-path
    rule: frozen
    each: storage
    path: disableMountSubPath
    default: false
    seen: 0.93.0
    category: data-loss
    harm: The pods mount another directory of the same PVC, and start empty.
    remedy: Keep {old}.
    source: "prometheus-operator/prometheus-operator: pkg/prometheus/common.go, SubPathForStorage"

  - id: prometheus/retention
    rule: no-shrink
    kinds: Prometheus
    path: spec.retention
    as: duration
    category: data-loss
    action: warn
    harm: Prometheus deletes the blocks that are older than {new}.
    remedy: Keep the period, or take a snapshot first.
    source: "prometheus-operator/prometheus-operator: pkg/prometheus/common.go, RetentionTimeOrDefault"

  - id: prometheus/retention-size
    rule: frozen
    kinds: Prometheus
    path: spec.retentionSize
    when:
      - {path: spec.retentionSize, matches: ".*[1-9].*"}  # Zero is no limit.
      - anyOf:
          - {path: spec.retentionSize, as: crate-size, below: {path: spec.retentionSize, in: old}}  # It reads 40GB as well as 40GiB.
          # A first limit counts too, unless it takes the place of the period.
          - allOf: [{path: spec.retentionSize, in: old, equals: unlimited}, {path: spec.retention, noneOf: unlimited}]
    category: data-loss
    action: warn
    since: "0.2"
    harm: If Prometheus holds more than {new}, it deletes its oldest blocks until the rest fits.
    remedy: Choose a limit above what it holds, or take a snapshot first.
    source: "prometheus-operator/prometheus-operator: pkg/prometheus/server/statefulset.go"

  - id: prometheus/shards
    rule: no-shrink
    kinds: Prometheus
    path: spec.shards
    default: 1
    unless: {path: spec.shardRetentionPolicy.whenScaled, equals: Retain}
    category: data-loss
    action: warn
    seen: 0.87.1
    harm: The operator deletes the last shards, and moves none of their samples.
    remedy: >-
      Keep {old}. With operator 0.92.0 or later, you can instead first run
      `kubectl patch prometheus {name} --type=merge -p '{"spec":{"shardRetentionPolicy":{"whenScaled":"Retain"}}}'`.
      By default, an operator before 0.92.0 deletes the shards all the same.
    source: shardRetention

  - id: prometheus/shards-not-retained
    rule: no-shrink
    kinds: Prometheus
    path: spec.shards
    default: 1
    when: {path: spec.shardRetentionPolicy.whenScaled, equals: Retain}
    operatorsBelow: 0.92.0
    category: data-loss
    action: warn
    since: "0.2"
    seen: 0.87.1
    harm: By default, an operator before 0.92.0 ignores shardRetentionPolicy, and deletes the last shards.
    remedy: Keep {old}, or upgrade the operator first.
    source: shardRetention

  - id: prometheus/downgrade
    rule: no-shrink
    kinds: Prometheus
    each: storage
    path: $.spec.version
    as: version
    applied: {lookup: set, path: 'spec.template.metadata.labels["app.kubernetes.io/version"]'}
    when: [{path: $.spec.version, in: old, as: version, atLeast: 3.0.0}, {path: $.spec.version, as: version, below: 2.55.0}]
    action: warn
    since: "0.2"
    harm: Only 2.55 and later can read the data that Prometheus 3 has written.
    remedy: Go no lower than 2.55.
    source: https://prometheus.io/docs/prometheus/latest/migration/
