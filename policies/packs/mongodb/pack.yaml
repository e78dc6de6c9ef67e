apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: mongodb
  title: MongoDB Community
  description: >-
    Read from mongodb/mongodb-kubernetes-operator at f6a53c9, just after 0.13.0, and run with a stand-in for the agents. Its successor,
    mongodb/mongodb-kubernetes, was not read. With no featureCompatibilityVersion, an upgrade keeps the old one, which the resource does not show.
removed: [short-version, x509-without-tls, shared-credentials, override-removed, no-members, template-annotations]
match: {group: mongodbcommunity.mongodb.com, versions: v1, kind: MongoDBCommunity, resource: mongodbcommunity}
source: "mongodb/mongodb-kubernetes-operator: controllers/validation/validation.go"
sources:
  resize: https://github.com/mongodb/mongodb-kubernetes-operator/issues/756
  merge: "mongodb/mongodb-kubernetes-operator: pkg/util/merge/merge_statefulset.go"
  builder: "mongodb/mongodb-kubernetes-operator: pkg/automationconfig/automation_config_builder.go"

effective:
  - {path: spec.statefulSet, default: {spec: {podManagementPolicy: OrderedReady, selector: {matchLabels: {}}}}}
  - {path: spec.statefulSet.spec.serviceName, synonyms: {"": null}, default: "{name}-svc"}
  - {path: spec.statefulSet.spec.selector.matchLabels.app, default: "{name}-svc"}
  - path: spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume]
    default: {metadata: {name: data-volume}, spec: {resources: {requests: {storage: 10G}}}}
  - path: spec.statefulSet.spec.volumeClaimTemplates[metadata.name=logs-volume]
    default: {metadata: {name: logs-volume}, spec: {resources: {requests: {storage: 2G}}}}
  - {path: spec.automationConfig, default: {replicaSet: {}}}
  - {path: spec.automationConfig.replicaSet.id, default: "{name}"}
  # A server starts with the compatibility version of its own series, or of the one before.
  - {path: spec._nextSeries, from: featureCompatibilityVersion}
  - {path: spec._nextSeries, synonyms: {"9.0": "10.0", "8.0": "9.0", "7.0": "8.0", "6.0": "7.0", "5.0": "6.0", "4.4": "5.0", "4.2": "4.4"}}
lookups: {set: {kind: StatefulSet, name: "{name}"}}
scopes:
  templateMetadata: {path: "spec.statefulSet.spec.volumeClaimTemplates[metadata.name].metadata", claims: "{key}-{name}-#", statefulSet: "{name}"}

volumes:
  - name: volume
    each: spec.statefulSet.spec.volumeClaimTemplates[metadata.name]
    size: spec.resources.requests.storage
    class: spec.storageClassName
    claims: "{key}-{name}-#"
    statefulSet: "{name}"
    grow:
      does: wedges
      seen: 0.13.0
      harm: No PVC grows. Kubernetes refuses the StatefulSet update, and the phase stays Failed.
      remedy: >-
        Raise each PVC to {new} first: `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Then make this edit, and run `kubectl delete statefulset {name} {name}-arb --cascade=orphan`.
      source: resize
    shrink: {does: wedges, seen: 0.13.0}
    # The operator merges the spec over the StatefulSet that exists, so a StorageClass that is left out stays.
    reclass: {does: wedges, seen: 0.13.0, applied: {lookup: template}, when: {path: spec.storageClassName, present: true}}
    claimSpec: {does: wedges, id: mongodb/template-selector, path: spec.selector, when: {path: spec.selector, present: true},
                action: warn, since: "0.2", seen: 0.13.0, source: merge}
    add: {does: wedges, seen: 0.13.0}
    drift:
      remedy: >-
        Write the size that the PVCs have. Or raise them with `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`,
        and run `kubectl delete statefulset {name} {name}-arb --cascade=orphan`.
      source: resize
    wedged: Kubernetes refuses the StatefulSet update, and the phase stays Failed until the edit is reverted.
    instead: move to a new replica set
    source: "mongodb/mongodb-kubernetes-operator: controllers/replica_set_controller.go, createOrUpdateStatefulSet"

engine:
  - id: mongodb/series-skipped
    name: mongodb
    version: spec.version
    steps: up
    applied: {path: status.version}
    harm: The operator starts the rollout unchecked, but MongoDB must pass through each release series.
    source: [builder, https://www.mongodb.com/docs/rapid/release-notes/7.0-upgrade-standalone/]

  - id: mongodb/downgrade
    name: mongodb
    version: spec.version
    steps: down
    applied: {path: status.version}
    since: "0.2"
    harm: The operator starts the rollout unchecked.
    source: [builder, https://www.mongodb.com/docs/manual/release-notes/8.3-upgrade/]

category: stuck
policies:
  - id: mongodb/fixed-field
    rule: frozen
    each: spec.statefulSet.spec
    path: [serviceName, selector, podManagementPolicy]
    applied: {lookup: set, under: spec}
    seen: 0.13.0
    harm: Kubernetes refuses the StatefulSet update, and the phase stays Failed until the edit is reverted.
    remedy: Keep {old}.
    source: merge

  - id: mongodb/compatibility-version
    rule: allowed-values
    path: spec.featureCompatibilityVersion
    matches: ([0-9]+\.[0-9]+)?
    seen: 0.13.0
    harm: The operator cannot build the agents' config, and the phase stays Failed until the edit is reverted.
    remedy: Write two numbers, such as "7.0".
    source: [builder, https://github.com/mongodb/mongodb-kubernetes-operator/issues/1072]

  - id: mongodb/tls-disabled
    rule: frozen
    path: spec.security.tls.enabled
    when: {path: spec.security.tls.enabled, in: old, equals: true}
    seen: 0.13.0
    harm: The operator refuses to turn TLS off, and the phase stays Failed until the edit is reverted.
    remedy: Keep TLS. To admit plain clients, set security.tls.optional to true.

  - id: mongodb/arbiters
    rule: allowed-values
    path: spec.arbiters
    below: {path: spec.members}
    unless: {path: spec.arbiters, equals: 0}
    seen: 0.13.0
    harm: The operator needs fewer arbiters than members, and otherwise the phase stays Failed.
    remedy: Lower arbiters, or raise members.

  - id: mongodb/replicas-override
    rule: allowed-values
    path: spec.statefulSet.spec.replicas
    as: number
    equals: {path: spec.members}
    seen: 0.13.0
    harm: The operator needs this to equal members, and otherwise the phase stays Failed.
    remedy: Leave it out, and change members alone.

  - id: mongodb/tls-scale-up
    rule: no-growth
    path: spec.members
    applied: {lookup: set, path: spec.replicas}
    when: [{path: spec.security.tls.enabled, equals: true}, {path: status.currentStatefulSetReplicas, in: old, atLeast: 1}]
    action: warn
    since: "0.2"
    seen: 0.13.0
    harm: With TLS, the operator waits for the new pod before it raises the StatefulSet. No member is added, and the phase stays Pending.
    remedy: >-
      After this edit, run `kubectl scale statefulset {name} --replicas={new}`. The operator takes in one member each time, so
      repeat that until the phase is Running.
    source: ["mongodb/mongodb-kubernetes-operator: controllers/replica_set_controller.go, shouldRunInOrder",
             https://github.com/mongodb/mongodb-kubernetes/pull/948]

  - id: mongodb/template-labels
    rule: frozen
    each: templateMetadata
    path: [labels, annotations]
    applied: {lookup: template, under: metadata}
    when: {anyOf: [{path: labels, changed: true, present: true}, {path: annotations, changed: true, present: true}]}
    action: warn
    since: "0.2"
    seen: 0.13.0
    harm: Kubernetes refuses the StatefulSet update for a new value, and the phase stays Failed until the edit is reverted.
    remedy: Label or annotate the PVCs themselves.
    source: merge

  - id: mongodb/access-modes
    rule: frozen
    each: volume
    path: spec.accessModes
    # The operator adds them to ReadWriteOnce.
    when: {path: "spec.accessModes[*]", present: true, noneOf: ReadWriteOnce}
    unless: {lookup: template, path: "spec.accessModes[*]", present: true, noneOf: ReadWriteOnce}
    since: "0.2"
    seen: 0.13.0
    harm: Kubernetes refuses the StatefulSet update, and the phase stays Failed until the edit is reverted.
    remedy: Keep the access modes, or move to a new replica set.
    source: merge

  - id: mongodb/compatibility-series
    rule: new-value
    path: [spec.version, spec.featureCompatibilityVersion]
    when:
      - {path: spec._nextSeries, noneOf: {path: spec.featureCompatibilityVersion}}
      - {path: spec.version, extract: '^([0-9]+\.0)\.', present: true, noneOf: [{path: spec.featureCompatibilityVersion}, {path: spec._nextSeries}]}
    category: outage
    action: warn
    since: "0.2"
    harm: A server starts only with the compatibility version of its own series, or of the one before. The operator does not check that.
    remedy: Set featureCompatibilityVersion to the series that runs, wait for the phase Running, and only then upgrade.
    source: [builder, https://github.com/mongodb/mongodb-kubernetes-operator/issues/1478]

  - id: mongodb/set-name
    rule: frozen
    path: spec.automationConfig.replicaSet.id
    category: outage
    action: warn
    since: "0.2"
    harm: The operator hands the agents another name for the replica set, but the members keep the old one in their data.
    remedy: Keep {old}, or move to a new replica set.
    source: builder

  - id: mongodb/disk-layout
    rule: frozen
    path: [spec.additionalMongodConfig.storage.directoryPerDB, 'spec.additionalMongodConfig["storage.directoryPerDB"]',
           spec.additionalMongodConfig.storage.wiredTiger.engineConfig.directoryForIndexes,
           'spec.additionalMongodConfig["storage.wiredTiger.engineConfig.directoryForIndexes"]']
    as: zero-is-absent
    category: outage
    action: warn
    since: "0.2"
    harm: The layout is fixed in the data folder, and a server that is told another one does not start.
    remedy: Leave it as it is, or move to a new replica set.
    source: ["mongodb/mongodb-kubernetes-operator: controllers/replica_set_controller.go, getMongodConfigModification",
             https://github.com/UnderGreen/ansible-role-mongodb/pull/167]

  - id: mongodb/too-few-horizons
    rule: allowed-values
    path: spec.members
    atMost: {count: spec.replicaSetHorizons}
    when: {some: "spec.replicaSetHorizons[*]"}
    action: warn
    since: "0.2"
    harm: A member gets no horizon, and MongoDB needs the same ones on all. Older operators panic.
    remedy: Give replicaSetHorizons one entry for each member, in the same edit.
    source: [builder, https://github.com/mongodb/mongodb-kubernetes-operator/issues/724]
