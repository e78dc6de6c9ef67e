apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: eck
  title: Elasticsearch (ECK)
  since: "0.2"
  description: >-
    Read from elastic/cloud-on-k8s at 7b93383, before 3.6.0, and run there. Its own webhook makes some of these checks too, but is optional and fails open.
    Findings name config["node.roles"] however the roles are written. The operator drains a node before it removes it, so a node set may go or be renamed.
removed: [repeated-node-set, no-master, tls-in-config, no-restart-allowed]
match:
  - {group: elasticsearch.k8s.elastic.co, versions: v1, kind: Elasticsearch, resource: elasticsearches,
     nameLabel: elasticsearch.k8s.elastic.co/cluster-name, labels: {common.k8s.elastic.co/type: elasticsearch}}
source: "elastic/cloud-on-k8s: pkg/controller/elasticsearch/validation"
sources:
  set: "elastic/cloud-on-k8s: nodespec/statefulset.go, BuildStatefulSet"
  config: "elastic/cloud-on-k8s: settings/merged_config.go, NewMergedESConfig"
  downscale: "elastic/cloud-on-k8s: driver/stateful/downscale.go"

effective:
  - {path: spec.image, default: "elasticsearch:{.version}"}
  - path: spec.nodeSets[name].volumeClaimTemplates
    when: {path: "podTemplate.spec.volumes[name=elasticsearch-data]", present: false}
    default: [{metadata: {name: elasticsearch-data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  - {path: "spec.nodeSets[name].volumeClaimTemplates[metadata.name].spec.volumeMode", default: Filesystem}
  - {path: "spec.nodeSets[name].config", default: {}}
  - {path: 'spec.nodeSets[name].config["path.data"]', overriddenBy: path.data, default: /usr/share/elasticsearch/data}
  - {path: 'spec.nodeSets[name].config["cluster.name"]', overriddenBy: cluster.name, default: "{name}"}
  - {path: 'spec.nodeSets[name].config["node.roles"]', overriddenBy: node.roles}
  - {path: 'spec.nodeSets[name].config["node.roles"]', when: [noRoles, notData, notMaster], default: [ingest]}
  - {path: 'spec.nodeSets[name].config["node.roles"]', when: [noRoles, notData], default: [master]}
  - {path: 'spec.nodeSets[name].config["node.roles"]', when: [noRoles, notMaster], default: [data]}
  - {path: 'spec.nodeSets[name].config["node.roles"]', when: noRoles, default: [master, data]}

conditions:
  noRoles: {path: '["node.roles"]', present: false}
  notData: {path: ['["node.data"]', node.data], oneOf: [false, "false"]}
  notMaster: {path: ['["node.master"]', node.master], oneOf: [false, "false"]}
  holdsData: {path: ['config["node.roles"]', 'config["node.roles"][*]'], matches: ".*data.*"}
  ran: {path: count, in: old, atLeast: 1}
  # An autoscaler owns the count and the size of each node set that has the roles of one of its policies. The operator
  # accepts other values from a manifest, and waits until the autoscaler has put its own back.
  isOwnAutoscaler: {path: spec.elasticsearchRef.name, equals: {path: $.metadata.name}}
  scalesNodeSet: [isOwnAutoscaler, {path: "spec.policies[*].roles", as: set, equals: {outer: 'config["node.roles"]'}}]
  hasAutoscaler: {some: {lookup: autoscalers}, where: isOwnAutoscaler}
  # A volumeClaimTemplate cannot name its node set, so this finds it by the new size.
  sizeIsAutoscaled:
    none: $.spec.nodeSets[name]
    where:
      - {path: "volumeClaimTemplates[metadata.name].spec.resources.requests.storage", changed: true, equals: {outer: spec.resources.requests.storage}}
      - {none: {lookup: autoscalers}, where: scalesNodeSet}
lookups:
  autoscalers: {group: autoscaling.k8s.elastic.co, version: v1alpha1, kind: ElasticsearchAutoscaler, resource: elasticsearchautoscalers}
  leftClaims: {kind: PersistentVolumeClaim, labels: {elasticsearch.k8s.elastic.co/cluster-name: "{name}"}}
scopes:
  nodeSet: {path: "spec.nodeSets[name]", lookups: {ownClaims: {kind: PersistentVolumeClaim, name: "*-{name}-es-{key}-#"}}}
  claimTemplate: {within: nodeSet, path: "volumeClaimTemplates[metadata.name]", claims: "{key}-{name}-es-{outerKey}-#", statefulSet: "{name}-es-{outerKey}"}

volumes:
  - name: storage
    each: claimTemplate
    size: spec.resources.requests.storage
    class: spec.storageClassName
    shrink: {does: wedges, unless: sizeIsAutoscaled, seen: "3.6.0", source: [set, "https://github.com/elastic/cloud-on-k8s/issues/3013"]}
    cannotExpand: {does: wedges, unless: sizeIsAutoscaled, seen: "3.6.0",
                   source: "elastic/cloud-on-k8s: common/volume/pvc_expansion.go, HandleVolumeExpansion"}
    reclass: {does: wedges, seen: "3.6.0",
              harm: "Kubernetes refuses the StatefulSet, so no pod change or scale-down goes out. With a growth it passes, but the PVCs keep their StorageClass."}
    claimSpec:
      does: wedges
      id: eck/claim-field
      path: [spec.accessModes, spec.volumeMode, spec.selector, spec.volumeName, spec.dataSource, metadata.labels, metadata.annotations]
      applied: {lookup: set, under: "spec.volumeClaimTemplates[0]"}
      warnWhen:
        - {some: {lookup: set, path: "spec.volumeClaimTemplates[*]"}, atLeast: 2}  # Only the first template is read back.
        - {path: spec.resources.requests.storage, as: quantity, changed: true}  # A growth makes the StatefulSet again.
      seen: "3.6.0"
      harm: Kubernetes refuses the StatefulSet, so no pod change or scale-down goes out. With a growth it passes, but only new PVCs get it.
    add: {does: wedges, seen: "3.6.0", unless: {lookup: template, present: true}}
    remove: {does: wedges, seen: "3.6.0", unless: {allOf: [{lookup: set, present: true}, {lookup: template, present: false}]}}
    delete:
      does: cascades
      seen: "3.6.0"
      unless: {path: spec.volumeClaimDeletePolicy, equals: DeleteOnScaledownOnly}
      remedy: >-
        To keep the data, first run `kubectl patch elasticsearch/{name} --type=merge -p '{"spec":{"volumeClaimDeletePolicy":"DeleteOnScaledownOnly"}}'`,
        and wait until the PVCs have no owner.
      source: ["elastic/cloud-on-k8s: driver/stateful/pvc_owner.go", "https://github.com/elastic/cloud-on-k8s/issues/2328"]
    wedged: Each reconcile ends in an error, and no pod change or scale-down goes out.
    instead: rename the node set in the same edit, so that the operator moves the shards to new disks
    source: [set, "https://github.com/elastic/cloud-on-k8s/issues/2609"]

engine:
  - name: elasticsearch
    version: spec.version
    applied: {path: status.version}
    warnWhen: {path: 'metadata.annotations["eck.k8s.elastic.co/disable-downgrade-validation"]', equals: "true"}
    seen: "3.6.0"
    harm: The operator does not roll this out, or the restarted nodes do not start.
  - id: eck/image-step
    name: elasticsearch
    version: spec.image
    when: [{path: spec.image, matches: "(.*/)?elasticsearch:.*"}, {path: spec.image, in: old, matches: "(.*/)?elasticsearch:.*"},
           {path: spec.version, changed: false}]
    action: warn
    harm: This image runs whatever spec.version says, and the operator checks only that field.

category: outage
policies:
  - id: eck/data-not-on-claim
    rule: allowed-values
    each: nodeSet
    path: volumeClaimTemplates[metadata.name=elasticsearch-data]
    present: true
    unless:
      - {path: "podTemplate.spec.volumes[name=elasticsearch-data]", present: true}
      - {path: "podTemplate.spec.containers[name=elasticsearch].volumeMounts[*].mountPath", matches: "/usr/share/elasticsearch/data/?"}
      - {path: 'config["path.data"]', noneOf: /usr/share/elasticsearch/data}
    category: data-loss
    action: warn
    seen: "3.6.0"
    harm: Only a volumeClaimTemplate of this name is mounted on the data folder. The operator stops at one that is not mounted, and otherwise the data goes with the pod.
    remedy: Name the volumeClaimTemplate elasticsearch-data, in a node set with a new name if this one runs.
    source: https://github.com/elastic/cloud-on-k8s/issues/4630

  - id: eck/data-moved
    rule: frozen
    each: nodeSet
    path: ['config["path.data"]', "podTemplate.spec.volumes[name=elasticsearch-data].hostPath.path",
           "podTemplate.spec.volumes[name=elasticsearch-data].persistentVolumeClaim.claimName",
           "podTemplate.spec.containers[name=elasticsearch].volumeMounts[name=elasticsearch-data].subPath"]
    when: ran
    category: data-loss
    action: warn
    harm: The nodes restart on another folder, without being drained.
    remedy: Keep {old}, or rename the node set in the same edit.
    source: config

  - id: eck/cluster-name
    rule: frozen
    each: nodeSet
    path: config["cluster.name"]
    action: warn
    harm: A node that restarts under another cluster name cannot join the others.
    remedy: Keep {old}.
    source: config

  - id: eck/data-role-dropped
    rule: frozen
    each: nodeSet
    path: config["node.roles"]
    when: [ran, {path: ['config["node.roles"]', 'config["node.roles"][*]'], in: old, matches: ".*data.*"}]
    unless: holdsData
    harm: The operator restarts the nodes without draining them, and a node that holds shards does not start without a data role.
    remedy: Rename the node set in the same edit, so that the operator moves the shards first.
    source: ["elastic/cloud-on-k8s: driver/stateful/upgrade.go", "https://github.com/elastic/cloud-on-k8s/issues/4660",
             "https://github.com/elastic/cloud-on-k8s/issues/1755"]

  - id: eck/old-role-settings
    rule: no-growth
    path: spec.version
    as: version
    when:
      - {path: spec.version, as: version, atLeast: 8.0.0}
      - {some: "spec.nodeSets[*]", where: {path: ['config["node.master"]', 'config["node.data"]', config.node.master, config.node.data], present: true}}
    action: warn
    harm: Elasticsearch 8 does not start with node.master or node.data, so the first node that restarts stays down.
    remedy: Write node.roles first.
    source: https://github.com/elastic/elasticsearch/pull/71163

  - id: eck/too-few-data-nodes
    rule: total
    path: spec.nodeSets[name]
    having: holdsData
    sum: count
    atLeast: 2
    operations: UPDATE
    unless: hasAutoscaler
    category: stuck
    action: warn
    change: "{old} -> {new} data nodes"
    harm: Each copy of a shard needs a node of its own. Without one the drain never ends, and the old nodes stay.
    remedy: Keep more data nodes than any index has replicas.
    source: downscale

  - id: eck/scale-down-while-red
    rule: no-shrink
    each: nodeSet
    path: count
    when: [holdsData, {path: $.status.health, equals: red}]
    unless: {some: {lookup: autoscalers}, where: scalesNodeSet}
    category: data-loss
    action: warn
    harm: Some shards are on no node. A node that is away may look drained, and the operator then deletes its PVC.
    remedy: Wait until the cluster is yellow or green, unless these nodes never held data.
    source: [downscale, "https://github.com/elastic/cloud-on-k8s/issues/8705"]

  - id: eck/tier-lost
    rule: total
    path: spec.nodeSets[name]
    having: {path: ['config["node.roles"]', 'config["node.roles"][*]'], matches: ".*data(_content)?([, ].*)?"}
    sum: count
    atLeast: 1
    when: {path: 'spec.nodeSets[*].config["node.roles"][*]', matches: data_.*}
    unless: hasAutoscaler
    action: warn
    change: no node has the role data or data_content
    harm: System indices and all others outside data streams have nowhere to go.
    remedy: Add data_content to the hot nodes.
    source: https://github.com/elastic/cloud-on-k8s/issues/6177

  - id: eck/upgrade-taken-back
    rule: no-shrink
    path: spec.version
    as: version
    when: [{path: spec.version, equals: {path: status.version}}, {some: "status.inProgressOperations.upgrade.nodes[*]"}]
    action: warn
    harm: The upgrade has begun, and a node that has run {old} does not start on an older version.
    remedy: Finish the upgrade, unless no node has started on it yet.

  - id: eck/version-without-image
    rule: no-growth
    path: spec.version
    as: version
    when: [{path: spec.image, matches: ".*:[0-9]+\\.[0-9]+\\.[0-9]+.*"}, {path: spec.image, changed: false}]
    category: ignored
    action: warn
    seen: "3.6.0"
    harm: spec.image decides what runs, so the nodes restart on the same version with the settings of another.
    remedy: Change spec.image in the same edit, unless it has this version already.
    source: set

  - id: eck/old-claims
    rule: new-value
    each: nodeSet
    path: name
    operations: CREATE
    when: {lookup: leftClaims, present: true}
    unless: {lookup: ownClaims, present: true}
    category: data-loss
    action: warn
    seen: "3.6.0"
    harm: An earlier cluster of this name has left PVCs, but none for this node set. The operator deletes each PVC that no node will use.
    remedy: Create it with the old node sets and counts, and change them once it is green.
    source: "elastic/cloud-on-k8s: driver/stateful/pvc_gc.go, GarbageCollectPVCs"
