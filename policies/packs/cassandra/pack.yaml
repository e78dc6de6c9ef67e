apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: cassandra
  title: Apache Cassandra (cass-operator)
  description: >-
    Read from k8ssandra/cass-operator 1.32.0, and tried on it. Its own webhook makes some of these checks too, where it is
    switched on, and may refuse a rollback that stateguard lets through.
match:
  - {group: cassandra.datastax.com, versions: v1beta1, kind: CassandraDatacenter, resource: cassandradatacenters,
     nameLabel: cassandra.datastax.com/datacenter}
source: "k8ssandra/cass-operator: reconcile_racks.go, CheckVolumeClaimSizes"
sources:
  expansion: "k8ssandra/cass-operator: reconcile_datacenter.go, storageExpansion"
  details: "k8ssandra/cass-operator: reconcile_racks.go, CheckRackPodTemplateDetails"
  racks: "k8ssandra/cass-operator: reconcile_racks.go, CalculateRackInformation"
  webhook: "k8ssandra/cass-operator: ValidateDatacenterFieldChanges"

effective:
  - {path: spec.datacenterName, synonyms: {"": null}, default: "{name}"}
  - {path: spec, default: {stopped: false, config: {cassandra-yaml: {partitioner: org.apache.cassandra.dht.Murmur3Partitioner}}}}
  - {path: spec.config.cassandra-yaml.partitioner, synonyms: {Murmur3Partitioner: org.apache.cassandra.dht.Murmur3Partitioner}}
  - {path: spec.racks, default: [{name: default}]}
  - {path: "spec.racks[name].nodeAffinityLabels", from: $.spec.nodeAffinityLabels}
  - {path: "spec.racks[name].zone", synonyms: {"": null}, overriddenBy: 'nodeAffinityLabels["failure-domain.beta.kubernetes.io/zone"]'}
  - {path: "spec.racks[name].zone", overriddenBy: 'nodeAffinityLabels["topology.kubernetes.io/zone"]'}
  - {path: spec.storageConfig.cassandraDataVolumeClaimSpec.volumeMode, default: Filesystem}
  - {path: "spec.storageConfig.additionalVolumes[name].pvcSpec.volumeMode", default: Filesystem}
lookups:
  set: {kind: StatefulSet, labels: {cassandra.datastax.com/datacenter: "{name}"}}
  setOfNewName: {kind: StatefulSet, name: "{$.spec.clusterName}-{name}-*-sts", labels: {cassandra.datastax.com/datacenter: "{name}"}, of: new}
  dataClaims: {kind: PersistentVolumeClaim, name: "server-data-*-sts-#", labels: {cassandra.datastax.com/datacenter: "{name}"}}
restartHold:
  releasedWhen: [{path: 'metadata.annotations["cassandra.datastax.com/autoupdate-spec"]', present: true}, {some: "spec.forceUpgradeRacks[*]"}]

# Under operator 1.22 the label held datacenterName: `oldLabel` finds those PVCs.
# `firstRack` needs no label, and so names a rack: with * in its place, east would take in the PVCs of east-2.
scopes:
  extraVolume:
    path: spec.storageConfig.additionalVolumes[name].pvcSpec
    lookups:
      template: {kind: StatefulSet, labels: {cassandra.datastax.com/datacenter: "{name}"}, part: "spec.volumeClaimTemplates[metadata.name={key}]"}
      claims: {kind: PersistentVolumeClaim, name: "{key}-{$.spec.clusterName}-*-sts-#", labels: {cassandra.datastax.com/datacenter: "{name}"}}
      oldLabel: {kind: PersistentVolumeClaim, labels: {cassandra.datastax.com/datacenter: "{$.spec.datacenterName}"},
                 name: ["{key}-{$.spec.clusterName}-{name}-*-sts-#", "{key}-{$.spec.clusterName}-{$.spec.datacenterName}-*-sts-#"]}
      firstRack: {kind: PersistentVolumeClaim, name: "{key}-{$.spec.clusterName}-{name}-{$.spec.racks[0].name}-sts-#"}
  anyVolume:
    - path: spec.storageConfig.cassandraDataVolumeClaimSpec
      lookups:
        template: {kind: StatefulSet, labels: {cassandra.datastax.com/datacenter: "{name}"}, part: "spec.volumeClaimTemplates[metadata.name=server-data]"}
        claims: {kind: PersistentVolumeClaim, name: "server-data-*-sts-#", labels: {cassandra.datastax.com/datacenter: "{name}"}}
        oldLabel: {kind: PersistentVolumeClaim, labels: {cassandra.datastax.com/datacenter: "{$.spec.datacenterName}"},
                   name: ["server-data-{$.spec.clusterName}-{name}-*-sts-#", "server-data-{$.spec.clusterName}-{$.spec.datacenterName}-*-sts-#"]}
        firstRack: {kind: PersistentVolumeClaim, name: "server-data-{$.spec.clusterName}-{name}-{$.spec.racks[0].name}-sts-#"}
    - extraVolume

volumes:
  - name: storage
    each: anyVolume
    size: resources.requests.storage
    class: storageClassName
    applied: [{lookup: claims}, {lookup: template}, {lookup: oldLabel}, {lookup: firstRack}]
    shrink: {does: wedges, seen: "1.32.0"}
    cannotExpand: {does: wedges, seen: "1.32.0", harm: "The operator stalls, and its own webhook then refuses the rollback as a shrink.", source: expansion}
    reclass: {does: ignores, seen: "1.32.0", source: details}
    claimSpec:
      does: ignores
      id: cassandra/claim-field
      seen: "1.32.0"
      path: [accessModes, volumeMode, selector, resources.limits, volumeName, volumeAttributesClassName, dataSource, dataSourceRef]
      as: quantity
      applied: [{lookup: template, under: spec}, {lookup: claims, under: spec}]
      source: details
    remove:
      does: wedges
      id: cassandra/volume-removed
      seen: "1.32.0"
      each: extraVolume
      applied: {lookup: set, path: "spec.volumeClaimTemplates[*].metadata.name"}
      harm: The operator compares volumeClaimTemplates by position, and panics or stalls when one is missing.
      remedy: Keep the entry. Or override this, make the edit, and then run `kubectl delete statefulset {statefulSet} --cascade=orphan`.
    delete:
      does: erases
      seen: "1.32.0"
      unless: {path: 'metadata.annotations["cassandra.datastax.com/delete-pvc"]', equals: "false"}
      harm: The operator's finalizer deletes every PVC of the datacenter.
      remedy: To keep the data, first run `kubectl annotate --overwrite cassandradatacenter/{name} cassandra.datastax.com/delete-pvc=false`.
      source: "k8ssandra/cass-operator: reconcile_datacenter.go, deletePVCs"
    drift: {remedy: "Write the size that the PVCs have, or remove what keeps them from growing."}
    wedged: Each reconcile ends in an error, and no pod change goes out.
    instead: add a datacenter with the new storage and rebuild

engine:
  - id: cassandra/major-skipped
    name: cassandra
    version: spec.serverVersion
    steps: up
    when: [{path: spec.serverType, equals: cassandra}, {path: spec.serverType, changed: false}]
    action: warn
    since: "0.2"
    harm: The operator rolls it out unchecked.
    source: https://github.com/apache/cassandra/blob/trunk/NEWS.txt

  - id: cassandra/image-step
    name: cassandra
    version: spec.serverImage
    unless: {lookup: set, path: "spec.template.spec.containers[name=cassandra].image", all: true, equals: {path: spec.serverImage}}
    when:
      - {path: spec.serverImage, matches: "(.*/)?(cassandra|cass-management-api):.*"}  # Other images may have version numbers of their own.
      - {path: spec.serverType, changed: false}
      - {path: spec.serverVersion, as: minor-version, changed: false}
    action: warn
    since: "0.2"
    harm: This image runs whatever serverVersion says, and the operator rolls it out unchecked.
    source: https://github.com/apache/cassandra/blob/trunk/NEWS.txt

category: outage
policies:
  - id: cassandra/storage-consent
    rule: no-growth
    each: storage
    path: resources.requests.storage
    applied: {lookup: template}
    unless:
      - {path: '$.metadata.annotations["cassandra.datastax.com/allow-storage-changes"]', equals: "true"}
      # With no StatefulSet to compare, PVCs of this size show that a failed shrink is being reverted.
      - allOf:
          - {lookup: template, present: false}
          - {lookup: claims, path: spec.resources.requests.storage, as: quantity, equals: {path: resources.requests.storage}}
    seen: "1.32.0"
    category: stuck
    harm: The operator grows volumes only with your consent. Without it each reconcile ends in an error.
    remedy: Give it in the same edit, or first run `kubectl annotate --overwrite cassandradatacenter/{name} cassandra.datastax.com/allow-storage-changes=true`.

  - id: cassandra/data-class-cannot-expand
    rule: expandable
    each: extraVolume
    path: resources.requests.storage
    applied: [{lookup: claims}, {lookup: template}, {lookup: oldLabel}, {lookup: firstRack}]
    class: $.spec.storageConfig.cassandraDataVolumeClaimSpec.storageClassName
    unless: {path: storageClassName, equals: {path: $.spec.storageConfig.cassandraDataVolumeClaimSpec.storageClassName}}
    seen: "1.32.0"
    category: stuck
    harm: Before it grows any volume, the operator checks the StorageClass of the data volume, and stalls.
    remedy: Let the data volume's StorageClass expand first.
    source: expansion

  - id: cassandra/two-volumes-grow
    rule: no-growth
    each: extraVolume
    path: resources.requests.storage
    applied: {lookup: template}
    when: {path: $.spec.storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage, as: quantity, changed: true}
    since: "0.2"
    seen: "1.32.0"
    category: ignored
    harm: The operator grows only the first volume of an edit. These PVCs stay small, while the StatefulSet shows the new size.
    remedy: Keep {old} for now, and grow this volume once the data volume has grown.

  - id: cassandra/volume-order
    rule: order
    path: spec.storageConfig.additionalVolumes[name]
    having: pvcSpec
    appendOnly: true
    applied: {lookup: set, path: "spec.volumeClaimTemplates[*].metadata.name"}
    seen: "1.32.0"
    category: stuck
    harm: The operator compares volumeClaimTemplates by position, and stalls.
    remedy: Keep the order, and add new volumes at the end.

  - id: cassandra/cluster-name
    rule: frozen
    path: spec.clusterName
    unless: {lookup: setOfNewName, present: true}
    seen: "1.32.0"
    category: data-loss
    harm: The name is part of each StatefulSet's and PVC's. An empty cluster starts, and the old one is left unmanaged.
    remedy: Keep {old}, or create another datacenter and restore into it.
    source: "k8ssandra/cass-operator: NewNamespacedNameForStatefulSet"

  - id: cassandra/datacenter-name
    rule: frozen
    path: spec.datacenterName
    applied: {path: status.datacenterName}
    harm: A node does not start under another datacenter name.
    remedy: Keep {old}, or add a datacenter and rebuild.
    source: [webhook, "https://github.com/k8ssandra/k8ssandra-operator/issues/1422"]

  - id: cassandra/fixed-setting
    rule: frozen
    path: [spec.config.cassandra-yaml.num_tokens, spec.config.cassandra-yaml.partitioner]
    as: number
    unless: {path: spec.configSecret, present: true}  # It replaces spec.config.
    # Nothing shows what is on disk. So a default may be written out, and a rollout that is stuck may be reverted.
    warnWhen:
      - {path: status.cassandraOperatorProgress, in: old, equals: Updating}
      - {path: spec.config.cassandra-yaml.num_tokens, changed: true, in: old, present: false}
      - {path: spec.config.cassandra-yaml.num_tokens, changed: true, present: false}
    since: "0.2"
    harm: This is fixed on disk. The operator rolls it out unchecked, and a node does not start with another value than it joined with.
    remedy: Keep the value that the nodes joined with. For another number of tokens, add a datacenter and rebuild.
    source: [details, "https://github.com/k8ssandra/k8ssandra/issues/1029"]

  - id: cassandra/rack-removed
    rule: members
    each: spec.racks[name]
    forbid: remove
    applied: {lookup: set, path: 'metadata.labels["cassandra.datastax.com/rack"]'}
    seen: "1.32.0"
    category: data-loss
    harm: The nodes of this rack are neither decommissioned nor managed any more, and a new name starts empty.
    remedy: Keep the rack, or replace the datacenter.
    source: racks

  - id: cassandra/rack-without-nodes
    rule: cassandra-racks
    applied: {lookup: set, path: 'metadata.labels["cassandra.datastax.com/rack"]'}
    category: ignored
    action: warn
    harm: The new rack stays smaller than the others, or the operator fills it by decommissioning old nodes and deleting their PVCs.
    remedy: Raise size to {new} in the same edit.
    source: "k8ssandra/cass-operator: decommission_node.go, DecommissionNodes"

  - id: cassandra/rack-order
    rule: order
    path: spec.racks[name]
    appendOnly: true
    action: warn
    seen: "1.32.0"
    harm: The first racks get the remainder of size. After an uneven split, the operator decommissions a node and deletes its PVCs, to start one in another rack.
    remedy: Keep the order, and add new racks at the end.
    source: "k8ssandra/cass-operator: SplitRacks"

  - id: cassandra/rack-zone
    rule: frozen
    path: spec.racks[name].zone
    action: warn
    harm: The pods roll, and stay Pending if their volumes are in another zone.
    remedy: Add a rack or a datacenter in the new zone.
    source: "k8ssandra/cass-operator: rackNodeAffinitylabels"

  - id: cassandra/size-below-racks
    rule: allowed-values
    path: spec.size
    atLeast: {count: spec.racks}
    seen: "1.32.0"
    category: stuck
    harm: With fewer nodes than racks, each reconcile ends before any rack is visited.
    remedy: Keep one node for each rack. To stop all nodes, run `kubectl patch cassandradatacenter/{name} --type=merge -p '{"spec":{"stopped":true}}'`.
    source: racks

  - id: cassandra/size-while-scaling
    rule: frozen
    path: spec.size
    when: {path: ["status.conditions[type=ScalingUp].status", "status.conditions[type=ScalingDown].status"], equals: "True"}
    category: stuck
    action: warn
    harm: The last change of size is still under way.
    remedy: Wait until the conditions ScalingUp and ScalingDown are false.
    source: webhook

  - id: cassandra/size-while-stopped
    rule: no-shrink
    path: spec.size
    as: number
    applied: {lookup: dataClaims, count: true}
    unless: {allOf: [{path: spec.stopped, equals: false}, {path: spec.stopped, in: old, equals: false}]}
    since: "0.2"
    seen: "1.32.0"
    category: data-loss
    harm: The datacenter resumes with fewer nodes, and the others are never decommissioned. They stay in the ring, with their data out of reach.
    remedy: Keep {old}. Lower size only while the datacenter runs.
    source: "k8ssandra/cass-operator: reconcile_racks.go, CheckRackScale"

  - id: cassandra/downgrade
    rule: no-shrink
    path: spec.serverVersion
    as: minor-version
    unless: {path: spec.serverType, changed: true}
    action: warn
    harm: The operator rolls it out unchecked, and an older server may not read the newer files.
    remedy: Restore a backup instead.
    source: webhook

  - id: cassandra/server-type
    rule: frozen
    path: spec.serverType
    action: warn
    harm: The operator rolls it out unchecked, and another kind of server may not read the files.
    remedy: Add a datacenter of the new type, or restore a backup.
    source: webhook

  - id: cassandra/autoupdate-spec
    rule: allowed-values
    path: metadata.annotations["cassandra.datastax.com/autoupdate-spec"]
    oneOf: [once, always]
    category: ignored
    harm: Any value, false included, acts as always, and lets each operator upgrade restart the pods.
    remedy: Write once or always, or remove the annotation with `kubectl annotate cassandradatacenter/{name} cassandra.datastax.com/autoupdate-spec-`.
    source: ["k8ssandra/cass-operator: reconcile_racks.go, UpdateAllowed", "https://github.com/k8ssandra/cass-operator/pull/631"]

  - id: cassandra/rack-drift
    rule: member-drift
    path: spec.racks[name]
    applied: {lookup: set, path: 'metadata.labels["cassandra.datastax.com/rack"]'}
    category: ignored
    harm: The racks in the spec are not those that run.
    remedy: List each rack that has a StatefulSet, and read the operator's log for one that has none.
    source: racks

  - id: cassandra/blank-service-name
    rule: new-value
    path: spec.clusterName
    operations: SCAN
    when: {lookup: set, path: spec.serviceName, equals: ""}
    action: warn
    since: "0.2"
    seen: 1.7.1
    change: a StatefulSet has a blank serviceName
    harm: Operators 1.7.1 to 1.10.1 leave it blank, so the pods have no DNS names.
    remedy: Run operator 1.10.3 or later. With its next change of the StatefulSet it creates that again, and the pods restart.
    source: https://github.com/k8ssandra/cass-operator/issues/304
