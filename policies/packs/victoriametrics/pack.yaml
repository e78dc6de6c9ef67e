apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: victoriametrics
  title: VictoriaMetrics, VictoriaLogs and VictoriaTraces
  since: "0.2"
  description: >-
    Read and run from VictoriaMetrics/operator at d0d258c (after 0.74.1), watching all namespaces. A retention in months shows as days, and an unusual
    count of months is not compared. A foreground delete of a VMSingle can take its PVC along, whatever removePvcAfterDelete says.
match:
  - {group: operator.victoriametrics.com, kind: VMCluster, resource: vmclusters, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VLCluster, resource: vlclusters, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VTCluster, resource: vtclusters, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VMSingle, resource: vmsingles, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VLSingle, resource: vlsingles, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VTSingle, resource: vtsingles, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VMAlertmanager, resource: vmalertmanagers,
     nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VMAgent, resource: vmagents, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
  - {group: operator.victoriametrics.com, kind: VLAgent, resource: vlagents, nameLabel: app.kubernetes.io/instance, labels: {managed-by: vm-operator}}
removed: [retention-too-short, scale-down-deletes-claims]
source: "VictoriaMetrics/operator: factory/reconcile/statefulset_pvc_expand.go"
sources:
  volume: "VictoriaMetrics/operator: api/operator/v1beta1/vmextra_types.go, IntoSTSVolume"
  cluster: "VictoriaMetrics/operator: factory/vmcluster/vmcluster.go"
  mount: "VictoriaMetrics/operator: factory/build, StorageVolumeMountsTo"
conditions:
  sizedByHand: {path: 'metadata.annotations["operator.victoriametrics.com/pvc-allow-volume-expansion"]', equals: "false"}
  singleSizedByHand: {path: '$.spec.storageMetadata.annotations["operator.victoriametrics.com/pvc-allow-volume-expansion"]', equals: "false"}
  dropsClaims: [{path: persistentVolumeClaimRetentionPolicy.whenScaled, equals: Delete}, {path: storage.volumeClaimTemplate, present: true}]
# The operator reports a generation as observed before it has carried it out.
restartHold: {releasedWhen: {path: status.updateStatus, equals: expanding}}

effective:
  - {path: spec.vmstorage.storage.volumeClaimTemplate, default: {metadata: {name: vmstorage-db}}}
  - {path: spec.vlstorage.storage.volumeClaimTemplate, default: {metadata: {name: vlstorage-db}}}
  - {path: spec.storage.storage.volumeClaimTemplate, default: {metadata: {name: vtstorage-db}}}
  - {path: spec.vmselect.storage.volumeClaimTemplate, default: {metadata: {name: vmselect-cachedir}}}
  - {path: spec.storage.volumeClaimTemplate.metadata, default: {}}
  - {path: spec.storage.volumeClaimTemplate.metadata.name, default: "vmalertmanager-{name}-db"}
  - {path: spec.**.volumeClaimTemplate.spec, default: {accessModes: [ReadWriteOnce], volumeMode: Filesystem}}
  - {path: spec.storage, when: {path: storage.resources, present: true}, default: {accessModes: [ReadWriteOnce], volumeMode: Filesystem}}
  - {path: spec.retentionPeriod, when: {path: $.kind, oneOf: [VMCluster, VMSingle]}, default: "1"}
  - path: spec.**.retentionPeriod
    synonyms: {"1": 31d, "2": 62d, "3": 93d, "4": 124d, "5": 155d, "6": 186d, "7": 217d, "8": 248d, "9": 279d, "10": 310d, "11": 341d, "12": 372d,
               "13": 403d, "18": 558d, "24": 744d, "36": 1116d, "48": 1488d, "60": 1860d, "120": 3720d}

scopes:
  shards: [{path: spec.vmstorage}, {path: spec.vlstorage}, {path: spec.storage}]
  # Templates whose PVCs hold the only copy of something. An emptyDir outranks the template.
  store:
    - {path: spec.vmstorage.storage.volumeClaimTemplate, where: {path: $.spec.vmstorage.storage.emptyDir, present: false},
       claims: ["{.metadata.name}-vmstorage-{name}-#", "{.metadata.name}-{name}-vmstorage-#"]}
    - {path: spec.vlstorage.storage.volumeClaimTemplate, where: {path: $.spec.vlstorage.storage.emptyDir, present: false},
       claims: ["{.metadata.name}-vlstorage-{name}-#", "{.metadata.name}-{name}-vlstorage-#"]}
    - {path: spec.storage.storage.volumeClaimTemplate, where: {path: $.spec.storage.storage.emptyDir, present: false},
       claims: ["{.metadata.name}-vtstorage-{name}-#", "{.metadata.name}-{name}-vtstorage-#"]}
    - {path: spec.storage.volumeClaimTemplate, where: [{path: $.kind, equals: VMAlertmanager}, {path: $.spec.storage.emptyDir, present: false}],
       claims: ["{.metadata.name}-vmalertmanager-{name}-#", "{.metadata.name}-{name}-#"]}
  template:
    - store
    - {path: spec.vmselect.storage.volumeClaimTemplate, where: {path: $.spec.vmselect.storage.emptyDir, present: false},
       claims: ["{.metadata.name}-vmselect-{name}-#", "{.metadata.name}-{name}-vmselect-#"]}
    - {path: spec.statefulStorage.volumeClaimTemplate, where: {path: $.spec.statefulMode, equals: true},
       claims: ["persistent-queue-data-vmagent-{name}-#", "persistent-queue-data-vmagent-{name}-#-#"]}
    - {path: spec.storage.volumeClaimTemplate, where: {path: $.kind, equals: VLAgent}, claims: "tmp-data-vlagent-{name}-#"}
    - {path: "spec.vmstorage.claimTemplates[metadata.name]", claims: "{key}-vmstorage-{name}-#"}
  retention: [{path: spec}, {path: spec.vlstorage}, {path: spec.storage}]

volumes:
  - name: disk
    each: template
    size: spec.resources.requests.storage
    class: spec.storageClassName
    shrink: {does: ignores, seen: 0.74.1, unless: sizedByHand, harm: "The operator leaves the PVCs as they are, and gives only later ones the smaller size."}
    cannotExpand:
      does: wedges
      seen: 0.74.1
      unless: sizedByHand
      harm: The operator skips the PVCs and then waits for them to grow. Each reconcile fails there, before it restarts any pod.
      source: ["VictoriaMetrics/operator: factory/reconcile/statefulset_pvc_expand.go", "https://github.com/VictoriaMetrics/operator/issues/821"]
    reclass: {does: ignores, action: warn, seen: 0.74.1, harm: "The operator replaces the StatefulSet, but the data stays on the old StorageClass.",
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: spec.storageClassName}},
              source: "https://github.com/VictoriaMetrics/operator/issues/694"}
    claimSpec: {does: ignores, action: warn, seen: 0.74.1, harm: "The operator replaces the StatefulSet, but the PVCs stay as they are.",
                path: [spec.accessModes, spec.volumeMode, spec.selector, spec.volumeName, spec.dataSource]}
    drift: {does: ignores, action: warn, unless: sizedByHand}
    instead: back up each pod and restore it onto a new PVC. No pod copies data to a replaced one
  - name: single
    each: spec.storage
    where: {path: resources.requests.storage, as: quantity, present: true, noneOf: 0}
    size: resources.requests.storage
    class: storageClassName
    claims: ["{$.kind}-{name}", "{name}"]
    shrink: {does: ignores, seen: 0.74.1, unless: singleSizedByHand}
    cannotExpand: {does: ignores, action: warn, seen: 0.74.1, unless: singleSizedByHand, source: "https://github.com/VictoriaMetrics/operator/issues/409"}
    reclass: {does: ignores, action: warn, seen: 0.74.1,
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: storageClassName}}}
    claimSpec: {does: ignores, id: victoriametrics/single-claim, action: warn, seen: 0.74.1,
                path: [accessModes, volumeMode, selector, volumeName, dataSource]}
    drift: {does: ignores, action: warn, unless: singleSizedByHand}
    delete:
      does: cascades
      kinds: [VMSingle, VLSingle, VTSingle]
      when: {path: spec.storage.resources.requests.storage, present: true}
      unless: {allOf: [{path: kind, equals: VMSingle}, {path: spec.removePvcAfterDelete, noneOf: true}]}
      seen: 0.74.1
      harm: It owns its PVC, so that is deleted with it.
      remedy: Take a backup first. On a VMSingle, you can instead set removePvcAfterDelete to false.
      source: "VictoriaMetrics/operator: factory/finalize"
    instead: back up and restore into a new instance
    source: "VictoriaMetrics/operator: factory/reconcile/pvc.go"

policies:
  - id: victoriametrics/growth-switched-off
    rule: no-growth
    each: disk
    path: spec.resources.requests.storage
    applied: {lookup: claims}
    when: sizedByHand
    seen: 0.74.1
    category: stuck
    harm: With pvc-allow-volume-expansion set to false, the operator does not grow the PVCs, yet waits for them. Each reconcile fails there.
    remedy: Raise the PVCs first, with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.

  - id: victoriametrics/claim-name
    rule: frozen
    each: store
    path: metadata.name
    category: data-loss
    action: warn
    harm: The pods restart on the PVCs of the new name, which are empty if new. The old ones are left behind.
    remedy: Keep the name {old}.
    source: volume

  - id: victoriametrics/naming
    rule: frozen
    path: spec.useLegacyNaming
    as: zero-is-absent
    when: {path: [spec.**.volumeClaimTemplate, spec.storage.resources], in: old, present: true}
    category: data-loss
    action: warn
    harm: This renames the workloads and their PVCs. New pods start without the present data.
    remedy: Keep it as it was at creation.
    source: "VictoriaMetrics/operator: api/operator, PrefixedName"

  - id: victoriametrics/claims-unmounted
    rule: members
    each: store
    forbid: remove
    category: data-loss
    action: warn
    change: the volumeClaimTemplate is removed, or outranked by emptyDir
    harm: The PVCs are no longer mounted, so their data drops out of sight. New data lasts only as long as the pod.
    remedy: Keep the volumeClaimTemplate as the only storage.
    source: volume

  - id: victoriametrics/single-unmounted
    rule: members
    each: single
    forbid: remove
    unless: {path: "$.spec.volumes[name=data].persistentVolumeClaim", in: new, present: true}
    category: data-loss
    action: warn
    harm: The pod restarts without its PVC, and starts empty.
    remedy: Keep the storage and its size.
    source: mount

  - id: victoriametrics/data-path
    rule: frozen
    path: spec.storageDataPath
    when: [{path: "spec.volumeMounts[name=data]", present: true}, {path: "spec.volumeMounts[name=data].mountPath", changed: false}]
    category: data-loss
    action: warn
    harm: The mount stays where it is, so the server starts on another folder. The files remain.
    remedy: Keep {old}.
    source: mount

  - id: victoriametrics/single-replicas
    rule: allowed-values
    each: single
    path: $.spec.replicaCount
    atMost: 1
    category: outage
    action: warn
    harm: All pods get the same PVC, and only one can lock it.
    remedy: Keep 1, and make a second instance for a second copy.
    source: https://github.com/VictoriaMetrics/VictoriaMetrics/issues/1214

  - id: victoriametrics/scale-down
    rule: no-shrink
    each: shards
    path: replicaCount
    default: 1
    when: {anyOf: [{path: replicaCount, noneOf: 0}, dropsClaims]}  # A stop is harmless while the PVCs stay.
    unless: {path: hpa, present: true}
    category: data-loss
    action: warn
    harm: Nothing moves the data of the pods that go, so queries lose what no other pod holds. With whenScaled set to Delete, their PVCs go too.
    remedy: Keep {old}, or first stop writing to those pods for one retention period. To keep the PVCs, first set whenScaled to Retain.
    source: [cluster, "https://github.com/VictoriaMetrics/VictoriaMetrics/issues/6225"]

  - id: victoriametrics/delete-with-claims
    rule: delete-guard
    kinds: [VMCluster, VLCluster, VTCluster, VMAlertmanager]
    when:
      path: [spec.vmstorage.persistentVolumeClaimRetentionPolicy.whenDeleted, spec.vlstorage.persistentVolumeClaimRetentionPolicy.whenDeleted,
             spec.storage.persistentVolumeClaimRetentionPolicy.whenDeleted, spec.persistentVolumeClaimRetentionPolicy.whenDeleted]
      equals: Delete
    category: data-loss
    action: warn
    seen: 0.74.1
    harm: With whenDeleted set to Delete, the PVCs are deleted with it.
    remedy: To keep them, first set persistentVolumeClaimRetentionPolicy.whenDeleted to Retain, and wait until the StatefulSet shows it.
    source: cluster

  - id: victoriametrics/retention
    rule: no-shrink
    each: retention
    path: retentionPeriod
    default: 7d
    as: duration
    category: data-loss
    action: warn
    harm: The data that is older than {new} is deleted.
    remedy: Keep the period, or take a backup first. A number without a unit counts months, and metrics need at least 1d.
    source: "VictoriaMetrics/operator: api/operator/v1beta1/vmcluster_types.go, RetentionPeriod"
