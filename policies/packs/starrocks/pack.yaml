apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: starrocks
  title: StarRocks
  since: "0.2"
  description: >-
    Read from StarRocks/starrocks-kubernetes-operator at 850a864 (1.11.5). The pack does not see fe.conf, and so neither run_mode nor
    the data folders. Nor does it see whether a node was decommissioned, so a scale-down only warns.
# The label with the cluster's name has another value on PVCs than on StatefulSets, so there is no nameLabel.
removed: [pod-management, volume-order]
match:
  - {group: starrocks.com, versions: v1, kind: StarRocksCluster, resource: starrocksclusters, scale: spec.starRocksCnSpec.replicas}
  - {group: starrocks.com, versions: v1, kind: StarRocksWarehouse, resource: starrockswarehouses, scale: spec.template.replicas}
source: "StarRocks/starrocks-kubernetes-operator: pkg/k8sutils/k8sutils.go, ApplyStatefulSet"
sources:
  templates: "StarRocks/starrocks-kubernetes-operator: pkg/k8sutils/templates/statefulset/spec.go"
  growthReport: https://github.com/StarRocks/starrocks-kubernetes-operator/issues/617

conditions:
  stops: {path: replicas, equals: 0}
scopes:
  fe: {path: spec.starRocksFeSpec, statefulSet: "{name}-fe"}
  be: {path: spec.starRocksBeSpec, statefulSet: "{name}-be"}
  cn: {path: spec.starRocksCnSpec}
  warehouse: {path: spec.template}
  component: [fe, be, cn, warehouse]
  keptVolume:
    - {within: fe, path: "storageVolumes[name]", claims: "{key}-{name}-fe-#", statefulSet: "{name}-fe"}
    - {within: be, path: "storageVolumes[name]", claims: "{key}-{name}-be-#", statefulSet: "{name}-be"}
  anyVolume:
    - keptVolume
    - {within: cn, path: "storageVolumes[name]", claims: "{key}-{name}-cn-#", statefulSet: "{name}-cn"}
    - {within: warehouse, path: "storageVolumes[name]", claims: "{key}-{name}-warehouse-cn-#", statefulSet: "{name}-warehouse-cn"}

effective:
  # The size of an emptyDir or a hostPath means nothing.
  - {path: "spec.*.storageVolumes[name].storageSize", overriddenBy: storageClassName,
     when: [{path: storageClassName, matches: "[Ee]mpty[Dd]ir|[Hh]ost[Pp]ath"}, {path: storageSize, present: true}]}

volumes:
  - name: volume
    each: anyVolume
    # Any other gives no PVC. A StorageClass outranks hostPath.
    where: [{path: storageSize, matches: "[1-9].*"}, {anyOf: [{path: hostPath, present: false}, {path: storageClassName, present: true}]}]
    size: storageSize
    class: storageClassName
    grow:
      does: wedges
      remedy: >-
        Raise each PVC to {new} first: `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Then make this edit, and run `kubectl delete statefulset {statefulSet} --cascade=orphan`.
    shrink: wedges
    reclass: wedges
    add:
      does: wedges
      unless: {lookup: template, present: true}
      remedy: >-
        Keep to the disks that exist. A new one starts empty, and hides the files beneath its path. If those can go, override this,
        make the edit, and run `kubectl delete statefulset {statefulSet} --cascade=orphan`.
    remove: {does: wedges, unless: {allOf: [{lookup: set, present: true}, {lookup: template, present: false}]}}
    delete: {does: cascades, source: templates, harm: "With whenDeleted: Delete, the PVCs with the metadata or the tables are deleted with it.",
             when: {path: [spec.starRocksFeSpec.persistentVolumeClaimRetentionPolicy.whenDeleted,
                           spec.starRocksBeSpec.persistentVolumeClaimRetentionPolicy.whenDeleted], equals: Delete}}
    wedged: Kubernetes refuses the StatefulSet update, and the phase stays failed until the edit is reverted.
    instead: move to a new cluster
    source: [templates, growthReport, "https://github.com/StarRocks/starrocks-kubernetes-operator/issues/485"]

engines:
  - name: starrocks
    title: StarRocks
    majors: [2, 10]
    refuses:
      - step: up
        skipping: ["2.5", "3.0", "3.1", "3.2", "3.3", "3.4", "3.5", "4.0", "4.1"]
        why: StarRocks advises against skipping a minor version, and reaches 3.0 only from 2.5.
        instead: Run each minor version on the way, and ALTER SYSTEM CREATE IMAGE between two steps.
        source: https://docs.starrocks.io/docs/deployment/upgrade/
      - step: down
        skipping: ["2.5", "3.0", "3.1", "3.2", "3.3", "3.4", "3.5", "4.0", "4.1"]
        why: StarRocks advises going back by one minor version at a time, and some steps lose metadata.
        instead: Go back one minor version at a time, to its latest patch release.
        source: https://docs.starrocks.io/docs/deployment/downgrade/
engine: {name: starrocks, each: component, version: image, action: warn, harm: The operator rolls the image out unchecked.}

policies:
  - id: starrocks/fe-to-one
    rule: no-shrink
    each: fe
    path: replicas
    as: number
    default: 1
    applied: {lookup: set, path: spec.replicas}
    unless: [stops, {path: replicas, atLeast: 2}, {path: $.spec.disasterRecovery.enabled, equals: true}]
    category: stuck
    harm: One FE cannot keep the quorum. The operator refuses this, and the phase stays failed until the edit is reverted.
    remedy: Keep {old}.
    source: ["StarRocks/starrocks-kubernetes-operator: pkg/k8sutils/k8sutils.go, ApplyStatefulSet; doc/scale_in_fe_nodes_howto.md",
             "https://github.com/StarRocks/starrocks-kubernetes-operator/issues/377"]

  - id: starrocks/fe-scale-down
    rule: no-shrink
    each: fe
    path: replicas
    applied: {lookup: set, path: spec.replicas}
    when: {path: replicas, atLeast: 2}
    category: outage
    action: warn
    harm: The operator does not drop the FE from its group. It still counts for the quorum, and keeps the journal from being cleaned.
    remedy: Run ALTER SYSTEM DROP FOLLOWER for the last FE first, and go down by one at a time.
    source: https://github.com/StarRocks/starrocks-kubernetes-operator/issues/789

  - id: starrocks/be-scale-down
    rule: no-shrink
    each: be
    path: replicas
    default: 1
    applied: {lookup: set, path: spec.replicas}
    unless: stops
    category: data-loss
    action: warn
    harm: The operator stops the last BEs without moving their tablets, so a tablet with no other replica is lost until they return.
    remedy: Run ALTER SYSTEM DECOMMISSION BACKEND for each of them first, and wait until it has no tablets.
    source: ["https://github.com/StarRocks/starrocks-kubernetes-operator/issues/51", "https://github.com/StarRocks/starrocks-kubernetes-operator/issues/376"]

  - id: starrocks/be-removed
    rule: members
    each: be
    forbid: remove
    category: data-loss
    action: warn
    harm: The operator deletes the StatefulSet of the BEs, which hold the tables.
    remedy: Keep starRocksBeSpec, unless the tables are elsewhere. To stop the BEs, set replicas to 0.
    source: "StarRocks/starrocks-kubernetes-operator: pkg/subcontrollers/be/be_controller.go, ClearCluster"

  - id: starrocks/fe-without-volume
    rule: allowed-values
    each: fe
    path: storageVolumes
    as: zero-is-absent
    present: true
    noneOf: 0  # An empty list compares as zero.
    when: {some: "$.spec.starRocksBeSpec.storageVolumes[*]"}
    category: data-loss
    action: warn
    harm: The FEs then keep their metadata on an emptyDir. Once they all restart together, the tables on the BEs' disks are lost.
    remedy: Give the FEs a volume at /opt/starrocks/fe/meta when you create the cluster.
    source: ["StarRocks/starrocks-kubernetes-operator: pkg/subcontrollers/fe/fe_pod.go", "https://github.com/StarRocks/starrocks/issues/56768"]

  - id: starrocks/mount
    rule: frozen
    each: keptVolume
    path: [mountPath, subPath, hostPath.path]
    as: zero-is-absent
    unless: {path: mountPath, in: old, matches: ".*/(log|spill)/?"}
    category: outage
    action: warn
    harm: The pods restart without their files at the old place. The operator puts an emptyDir on a data folder that no volume covers.
    remedy: Keep {old}, unless the configuration moves the folder in the same edit.
    source: "StarRocks/starrocks-kubernetes-operator: pkg/subcontrollers/fe/fe_pod.go, be/be_pod.go"
