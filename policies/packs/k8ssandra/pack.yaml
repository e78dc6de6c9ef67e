apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: k8ssandra
  title: K8ssandra
  since: "0.2"
  description: >-
    Read from k8ssandra/k8ssandra-operator 1.32.5 plus 18 commits (9e3d1b5). It writes a CassandraDatacenter for each datacenter, so an edit that
    cass-operator refuses is accepted here and stalls later. Its own optional webhook makes some of these checks too. Findings name the datacenter
    even where the cluster supplies the value. Nothing is looked up in another Kubernetes cluster.
removed: [size-while-scaling, superuser, fixed-pod-field]
match:
  - {group: k8ssandra.io, versions: v1alpha1, kind: K8ssandraCluster, resource: k8ssandraclusters, nameLabel: k8ssandra.io/cluster-name}
source: "k8ssandra/k8ssandra-operator: controllers/k8ssandra/datacenters.go, reconcileDatacenters"
sources:
  reconcile: "k8ssandra/k8ssandra-operator: controllers/k8ssandra/datacenters.go"
  cleanup: "k8ssandra/k8ssandra-operator: controllers/k8ssandra/cleanup.go"
  webhook: "k8ssandra/cass-operator: ValidateDatacenterFieldChanges"
  storage: https://github.com/k8ssandra/cass-operator/issues/263
  rename: https://github.com/k8ssandra/k8ssandra-operator/issues/1422

effective:
  - {path: spec.cassandra.clusterName, default: "{name}"}
  - {path: "spec.cassandra.datacenters[metadata.name].storageConfig", from: $.spec.cassandra.storageConfig}
  - {path: "spec.cassandra.datacenters[metadata.name].serverVersion", from: $.spec.cassandra.serverVersion}
  - {path: "spec.cassandra.datacenters[metadata.name].config", from: $.spec.cassandra.config, default: {cassandraYaml: {}}}
  - {path: "spec.cassandra.datacenters[metadata.name].config", when: {path: serverVersion, matches: '3\..*'}, default: {cassandraYaml: {num_tokens: 256}}}
  - {path: "spec.cassandra.datacenters[metadata.name].config",
     default: {cassandraYaml: {num_tokens: 16, server_encryption_options: {internode_encryption: none}}}}
  - {path: "spec.cassandra.datacenters[metadata.name].racks", when: {none: "$.spec.cassandra.racks[*]"}, default: [{name: default}]}
  - {path: "spec.cassandra.datacenters[metadata.name].datacenterName", synonyms: {"": null}, from: metadata.name}
  - {path: "spec.cassandra.datacenters[metadata.name].extraVolumes", from: $.spec.cassandra.extraVolumes}
conditions:
  onlyCopy:
    - {none: "$.spec.cassandra.datacenters[*]", in: old, where: {path: metadata.name, noneOf: {outer: metadata.name}}}
    - {none: "$.spec.externalDatacenters[*]", in: old}
    - {path: $.status.datacenters, in: old, present: true}
  # The operator merges a datacenter's racks with the cluster's by name, so a rack exists while either list has it.
  losesRack: {path: ["racks[*].name", "$.spec.cassandra.racks[*].name"], in: old, present: true,
              noneOf: [{path: "racks[*].name", in: new}, {path: "$.spec.cassandra.racks[*].name", in: new}]}
  gainsRack: {path: ["racks[*].name", "$.spec.cassandra.racks[*].name"], present: true,
              noneOf: [{path: "racks[*].name", in: old}, {path: "$.spec.cassandra.racks[*].name", in: old}]}
scopes:
  datacenter:
    path: spec.cassandra.datacenters[metadata.name]
    lookups:
      claims: {kind: PersistentVolumeClaim, name: "server-data-*-sts-#", namespace: "{.metadata.namespace}", labels: {cassandra.datastax.com/datacenter: "{key}"}}
      running: {group: cassandra.datastax.com, version: v1beta1, kind: CassandraDatacenter, resource: cassandradatacenters, name: "{key}",
                namespace: "{.metadata.namespace}"}
  losingRack:
    path: spec.cassandra.datacenters[metadata.name]
    where: losesRack
    lookups:
      running: {group: cassandra.datastax.com, version: v1beta1, kind: CassandraDatacenter, resource: cassandradatacenters, name: "{key}",
                namespace: "{.metadata.namespace}"}
  rack: [{within: losingRack, path: "racks[name]"}, {within: losingRack, path: "$.spec.cassandra.racks[name]"}]
  extraVolume: {within: datacenter, path: "extraVolumes.pvcs[name]"}

volumes:
  - name: storage
    each: datacenter
    size: storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage
    class: storageConfig.cassandraDataVolumeClaimSpec.storageClassName
    applied: [{lookup: running, under: spec}, {lookup: claims}]
    shrink: wedges
    cannotExpand: {does: wedges, action: warn, unless: {path: k8sContext, present: true}}
    reclass: wedges
    claimSpec: {does: wedges, id: k8ssandra/claim-field, applied: {lookup: running, under: spec}}
    delete:
      does: erases
      unless: {path: 'spec.cassandra.metadata.annotations["cassandra.datastax.com/delete-pvc"]', equals: "false"}
      harm: The operator deletes each datacenter, and cass-operator deletes its PVCs.
      remedy: To keep the data, first set the annotation cassandra.datastax.com/delete-pvc to "false" under spec.cassandra.metadata.
      source: cleanup
    wedged: The write of the CassandraDatacenter is refused, and no later edit reaches it.
    instead: add a datacenter with the new storage and rebuild
    source: [reconcile, webhook, storage]

engine:
  name: cassandra
  each: datacenter
  version: serverVersion
  applied: {lookup: running, path: spec.serverVersion}
  unless: {path: $.spec.cassandra.serverType, oneOf: [dse, hcd]}
  action: warn
  harm: The operator rolls it out unchecked.

category: stuck
policies:
  - id: k8ssandra/storage-consent
    rule: no-growth
    each: storage
    path: storageConfig.cassandraDataVolumeClaimSpec.resources.requests.storage
    applied: {lookup: running, under: spec}
    unless:
      path: ['metadata.annotations["cassandra.datastax.com/allow-storage-changes"]',
             '$.spec.cassandra.metadata.annotations["cassandra.datastax.com/allow-storage-changes"]']
      equals: "true"
    harm: cass-operator grows volumes only with your consent. Without it no later edit reaches the datacenter.
    remedy: In the same edit, set the annotation cassandra.datastax.com/allow-storage-changes to "true" under spec.cassandra.metadata.
    source: [reconcile, webhook, storage]

  - id: k8ssandra/only-datacenter
    rule: members
    each: datacenter
    forbid: remove
    when: onlyCopy
    category: data-loss
    harm: The operator deletes this datacenter with its PVCs, or stalls on it. One with a new name starts empty.
    remedy: Add the new datacenter first, and remove this one once the other is rebuilt.
    source: [cleanup, rename]

  - id: k8ssandra/datacenter-removed
    rule: members
    each: datacenter
    forbid: remove
    unless: onlyCopy
    category: data-loss
    action: warn
    harm: The operator decommissions this datacenter and deletes its PVCs. It stalls while a keyspace still replicates there.
    remedy: First make sure that another datacenter holds the data, and take this one out of each keyspace.
    source: cleanup

  - id: k8ssandra/decommission-under-way
    rule: members
    each: datacenter
    forbid: add
    when: {path: $.status.datacenters.*.decommissionProgress, equals: Decommissioning}
    category: ignored
    action: warn
    harm: A datacenter is being decommissioned and deleted, and putting it back does not stop that.
    remedy: Wait until it has left status.datacenters.
    source: cleanup

  - id: k8ssandra/datacenter-taken
    rule: new-value
    each: datacenter
    path: metadata.name
    when: {lookup: running, path: spec.clusterName, noneOf: {path: $.spec.cassandra.clusterName}}
    unless: {path: k8sContext, present: true}
    category: data-loss
    harm: Another cluster has a datacenter of this name. This one stalls, and its delete would delete the other's datacenter and PVCs.
    remedy: Choose another name, and set datacenterName if Cassandra needs this one.
    source: [cleanup, "https://github.com/k8ssandra/k8ssandra-operator/issues/1093"]

  - id: k8ssandra/datacenter-name
    rule: frozen
    each: datacenter
    path: datacenterName
    applied: {lookup: running, path: status.datacenterName}
    harm: A node does not start under another datacenter name, so cass-operator refuses it.
    remedy: Keep {old}, or add a datacenter and rebuild.
    source: [webhook, rename]

  - id: k8ssandra/datacenter-moved
    rule: frozen
    each: datacenter
    path: [k8sContext, metadata.namespace]
    unless: {allOf: [{path: metadata.namespace, equals: {path: $.metadata.namespace}}, {path: metadata.namespace, in: old, present: false}]}
    category: outage
    action: warn
    harm: Unless this names the same place, an empty datacenter starts there, and the old one is left unmanaged.
    remedy: Keep {old}, or add a datacenter and rebuild.

  - id: k8ssandra/cluster-name
    rule: frozen
    path: spec.cassandra.clusterName
    action: warn
    harm: Each reconcile ends in an error while the name differs from that of the datacenters.
    remedy: Keep the name that the cluster was created with.

  - id: k8ssandra/tokens
    rule: frozen
    each: datacenter
    path: config.cassandraYaml.num_tokens
    applied: {lookup: running, path: 'spec.config["cassandra-yaml"].num_tokens'}
    warnWhen: {path: serverVersion, changed: true}  # Where the count is left out, newer operators keep it across an upgrade.
    harm: The count is fixed on disk. The operator refuses another, and no later edit reaches the datacenter.
    remedy: "Write num_tokens: {old}, or add a datacenter and rebuild."
    source: [reconcile, "https://github.com/k8ssandra/k8ssandra-operator/issues/1119"]

  - id: k8ssandra/rack-removed
    rule: members
    each: rack
    forbid: remove
    applied: {lookup: running, path: "spec.racks[*].name"}
    harm: cass-operator refuses this, or leaves the rack's nodes unmanaged. A new name starts empty.
    remedy: Keep the rack, or add a datacenter and rebuild.
    source: [webhook, "https://github.com/k8ssandra/k8ssandra-operator/issues/667"]

  - id: k8ssandra/rack-without-nodes
    rule: new-value
    each: datacenter
    path: ["racks[name].name", "$.spec.cassandra.racks[name].name"]
    when: [gainsRack, {path: size, equals: {path: size, in: old}}]
    change: added
    action: warn
    harm: cass-operator takes a new rack only with as many new nodes as the smallest old rack has.
    remedy: Raise size in the same edit, and put the rack at the end of the list.
    source: webhook

  - id: k8ssandra/size-below-racks
    rule: new-value
    each: datacenter
    path: size
    when: {anyOf: [{path: size, below: {count: racks}}, {path: size, below: {count: $.spec.cassandra.racks}}]}
    action: warn
    harm: With fewer nodes than racks, cass-operator visits no rack.
    remedy: Keep one node for each rack. To stop all nodes, set stopped to true.
    source: "k8ssandra/cass-operator: reconcile_racks.go, CalculateRackInformation"

  - id: k8ssandra/internode-encryption
    rule: frozen
    each: datacenter
    path: config.cassandraYaml.server_encryption_options.internode_encryption
    when: {path: config.cassandraYaml.server_encryption_options.internode_encryption, extract: "^(none)$", changed: true}
    category: outage
    action: warn
    harm: The operator mounts the key stores only while this is on, so restarted nodes cannot talk to the others, and the restart stalls.
    remedy: Plan for an outage, or keep {old}.
    source: https://github.com/k8ssandra/k8ssandra-operator/issues/1338

  - id: k8ssandra/extra-volume-removed
    rule: members
    each: extraVolume
    forbid: remove
    unless: {path: "$.spec.cassandra.extraVolumes.pvcs[*].name", in: new, equals: {path: name, in: old}}  # The two lists are merged.
    action: warn
    harm: cass-operator compares volumeClaimTemplates by position, and panics or stalls when one is missing.
    remedy: Keep the volume, or add a datacenter without it and rebuild.
    source: "k8ssandra/k8ssandra-operator: pkg/cassandra/datacenter.go"
