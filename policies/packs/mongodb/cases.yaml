apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  tls: {enabled: true, certificateKeySecretRef: {name: tls}, caCertificateSecretRef: {name: tls}}
  data: {metadata: {name: data-volume}, spec: {resources: {requests: {storage: 10G}}}}
  logs: {metadata: {name: logs-volume}, spec: {resources: {requests: {storage: 2G}}}}
  size: "spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].spec.resources.requests.storage"
  grown: {$size: 10Gi}
  templates: spec.statefulSet.spec.volumeClaimTemplates
  claims: {data-volume-carts-0: 10G, data-volume-carts-1: 10G, data-volume-carts-2-0: 10G}
  commands:
    - >-
      `kubectl -n shop patch pvc data-volume-carts-0 data-volume-carts-1 -p
      '{"spec":{"resources":{"requests":{"storage":"10Gi"}}}}'`
    - "`kubectl -n shop delete statefulset carts carts-arb --cascade=orphan`"
  fast: {"spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].spec.storageClassName": fast}
  third: {$templates: [{metadata: {name: backup}}]}
  long: {spec.featureCompatibilityVersion: 6.0.14}
  plain: {spec.security.tls: null}
  five: {spec.statefulSet.spec.replicas: 5}
  running: {status.currentStatefulSetReplicas: 3}
  toTwo: [$running, {spec.members: 2}]
  labelsPath: "spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].metadata.labels"
  labels: {$labelsPath: {team: a}}
  labelsSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: carts}
    spec:
      volumeClaimTemplates:
        - {metadata: {name: data-volume, labels: {team: a}}, spec: {resources: {requests: {storage: 10G}}}}
        - $logs
  annotationsPath: "spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].metadata.annotations"
  annotations: {$annotationsPath: {team: a}}
  annotationsSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: carts}
    spec:
      volumeClaimTemplates:
        - {metadata: {name: data-volume, annotations: {team: a}}, spec: {resources: {requests: {storage: 10G}}}}
        - $logs
  selectorPath: "spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].spec.selector"
  selector: {$selectorPath: {matchLabels: {disk: a}}}
  selectorSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: carts}
    spec:
      volumeClaimTemplates:
        - metadata: {name: data-volume}
          spec: {selector: {matchLabels: {disk: a}}, resources: {requests: {storage: 10G}}}
        - $logs
  modes: "spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].spec.accessModes"
  many: {$modes: [ReadWriteMany]}
  short: {spec.version: "7.0"}
  six: {spec.featureCompatibilityVersion: "6.0"}
  x509: {spec.security.authentication: {modes: [SCRAM, X509], agentMode: SCRAM}}
  ann: {name: ann, db: admin, roles: [], passwordSecretRef: {name: password}, scramCredentialsSecretName: one}
  twoUsers: {spec.users: [$ann, {$ann: {name: bob}}]}
  horizon: {spec.members: 1, spec.replicaSetHorizons: [{out: "a.example.com:1"}]}
  overridden:
    spec.statefulSet.spec.template.spec:
      nodeSelector: {pool: old}
      initContainers: [{name: chown}]
      containers: [{name: exporter}, {name: mongod, env: [{name: TZ, value: UTC}]}]
object:
  apiVersion: mongodbcommunity.mongodb.com/v1
  kind: MongoDBCommunity
  metadata: {name: carts, namespace: shop}
  spec: {type: ReplicaSet, members: 3, version: 6.0.14, users: [], security: {tls: $tls}}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: carts}
    spec: {serviceName: carts-svc, volumeClaimTemplates: [$data, $logs]}
cases:
  mongodb/volume-growth:
    - {name: 10Gi for 10G, edit: $grown, expect: deny}
    - {name: the defaults written out, edit: {$templates: [$logs, $data]}, expect: allow}
    - {name: the claims grew first, claims: {data-volume-carts-0: 10Gi}, edit: $grown, expect: allow}
    - {name: the commands name its own claims, claims: $claims, edit: $grown, expect: deny, mentions: $commands}
    - {name: the claims of carts-2 are no evidence, claims: {data-volume-carts-2-0: 10Gi}, edit: $grown, expect: deny}
    - {name: a failed shrink undone, given: {$size: 5G}, edit: {$size: 10G}, expect: allow}
    - {name: the claims cannot be read, edit: $grown, unavailable: [PersistentVolumeClaim], expect: warn}
    - {name: the classes cannot be read, edit: $grown, unavailable: [StorageClass], expect: deny}
  mongodb/volume-shrink:
    - {name: smaller, edit: {$size: 5G}, expect: deny}
    - {name: a wedge undone, given: $grown, edit: {spec.statefulSet: null}, expect: allow}
    - name: the logs below their default
      edit: {$templates: [{metadata: {name: logs-volume}, spec: {resources: {requests: {storage: 1G}}}}]}
      expect: deny
      mentions: 2G -> 1G
    - {name: nothing can be read, edit: {$size: 5G}, unavailable: [PersistentVolumeClaim, StatefulSet], expect: deny}
  mongodb/volume-class:
    - {name: set, edit: $fast, expect: deny}
    - {name: undone, given: $fast, edit: {spec.statefulSet: null}, expect: allow}
    - name: left out
      given: $fast
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: carts}
        spec: {volumeClaimTemplates: [{$data: {spec.storageClassName: fast}}, $logs]}
      edit: {spec.statefulSet: null}
      expect: allow
    - name: the template counts and not the claims
      claims: {data-volume-carts-0: {size: 10G, class: fast}}
      edit: $fast
      expect: deny
  mongodb/volume-added:
    - {name: a third, edit: $third, expect: deny}
    - {name: undone, given: $third, edit: {$templates: []}, expect: allow}
    - {name: not even a list, edit: {$templates: 7}, expect: pass}
    - name: one that the StatefulSet has
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: carts}
        spec: {volumeClaimTemplates: [$data, $logs, {metadata: {name: backup}}]}
      edit: $third
      expect: allow
  mongodb/fixed-field:
    - name: all three
      edit: {spec.statefulSet.spec: {serviceName: a, podManagementPolicy: Parallel, selector: {matchLabels: {app: a}}}}
      expect: deny
      mentions: 3 problems
    - {name: the default written out, edit: {spec.statefulSet.spec.serviceName: carts-svc}, expect: allow}
    - {name: undone, given: {spec.statefulSet.spec.serviceName: a}, edit: {spec.statefulSet: null}, expect: allow}
    - name: the default selector written out
      edit: {spec.statefulSet.spec.selector.matchLabels.app: carts-svc}
      expect: allow
  mongodb/series-skipped:
    - {name: 6 to 8, edit: {spec.version: 8.0.4}, expect: deny}
    - {name: 4.2 to 5.0, given: {spec.version: 4.2.6}, edit: {spec.version: 5.0.1}, expect: deny}
    - {name: the next series, edit: {spec.version: 7.0.12, spec.members: 5}, expect: allow}
    - {name: a patch, edit: {spec.version: 6.0.15}, expect: allow}
    - name: a failed downgrade undone
      given: {spec.version: 4.4.29, status.version: 6.0.14}
      edit: {spec.version: 6.0.14}
      expect: allow
    - name: on from an upgrade that has not ended
      given: {spec.version: 7.0.12, status.version: 6.0.14}
      edit: {spec.version: 8.0.4}
      expect: deny
    - {name: two series down, edit: {spec.version: 4.4.29}, expect: pass}
  mongodb/downgrade:
    - {name: two series, edit: {spec.version: 4.4.29}, expect: deny, mentions: 1 problem}
    - {name: one series, edit: {spec.version: 5.0.26}, expect: warn, mentions: featureCompatibilityVersion}
    - {name: two series up, edit: {spec.version: 8.0.4}, expect: pass}
    - {name: a patch, edit: {spec.version: 6.0.12}, expect: allow}
    - name: a failed upgrade undone
      given: {spec.version: 8.0.4, status.version: 6.0.14}
      edit: {spec.version: 6.0.14}
      expect: allow
  mongodb/compatibility-version:
    - {name: three numbers, edit: $long, expect: deny}
    - {name: mended, given: $long, edit: {spec.featureCompatibilityVersion: "6.0"}, expect: allow}
  mongodb/tls-disabled:
    - {name: left out, edit: $plain, expect: deny}
    - {name: optional, edit: {spec.security.tls.optional: true}, expect: allow}
    - {name: undone, given: $plain, edit: {spec.security.tls: $tls}, expect: allow}
  mongodb/arbiters:
    - {name: as many as members, create: {spec.arbiters: 3}, expect: deny}
    - {name: members lowered to them, given: {spec.arbiters: 1}, edit: {spec.members: 1}, expect: deny}
    - {name: one, edit: {spec.arbiters: 1}, expect: allow}
    - {name: mended, given: {spec.arbiters: 3}, edit: {spec.arbiters: 1}, expect: allow}
    - {name: none beside no members, given: {spec.arbiters: 0}, edit: {spec.members: 0}, expect: pass}
  mongodb/replicas-override:
    - {name: another count, edit: $five, expect: deny}
    - {name: mended, given: $five, edit: {spec.members: 5}, expect: allow}
    - {name: the same count in quotes, edit: {spec.statefulSet.spec.replicas: "3"}, expect: pass}
  mongodb/volume-drift:
    - {name: wedged, scan: $grown, expect: deny}
    - {name: in step, scan: {}, expect: allow}
    - {name: the way out, scan: $grown, claims: $claims, expect: deny, mentions: $commands}
  mongodb/tls-scale-up:
    - name: two more
      given: $running
      edit: {spec.members: 5}
      expect: warn
      mentions: "`kubectl -n shop scale statefulset carts --replicas=5`"
    - {name: without TLS, given: [$running, $plain], edit: {spec.members: 5}, expect: allow}
    - {name: one fewer, given: $running, edit: {spec.members: 2}, expect: allow}
    - {name: undone, given: [$running, {spec.members: 5}], edit: {spec.members: 3}, expect: allow}
    - name: a scale-down undone before it began
      given: $toTwo
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: carts}, spec: {replicas: 3}}
      edit: {spec.members: 3}
      expect: allow
    - name: a scale-down undone midway
      given: $toTwo
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: carts}, spec: {replicas: 2}}
      edit: {spec.members: 3}
      expect: warn
    - name: it has not come up yet
      given: {status.currentStatefulSetReplicas: 0}
      edit: {spec.members: 5}
      expect: allow
  mongodb/no-members:
    - {name: none, edit: {spec.members: 0}, expect: deny}
    - {name: left out, edit: {spec.members: null}, expect: deny}
    - {name: one, edit: {spec.members: 1}, expect: allow}
    - {name: mended, given: {spec.members: 0}, edit: {spec.members: 3}, expect: allow}
  mongodb/template-labels:
    - {name: set, edit: $labels, expect: warn}
    - {name: empty, edit: {$labelsPath: {}}, expect: allow}
    - {name: left out, given: $labels, cluster: $labelsSet, edit: {spec.statefulSet: null}, expect: allow}
    - {name: the StatefulSet has it, cluster: $labelsSet, edit: $labels, expect: allow}
  mongodb/template-annotations:
    - {name: set, edit: $annotations, expect: warn}
    - {name: empty, edit: {$annotationsPath: {}}, expect: allow}
    - {name: left out, given: $annotations, cluster: $annotationsSet, edit: {spec.statefulSet: null}, expect: allow}
    - {name: the StatefulSet has it, cluster: $annotationsSet, edit: $annotations, expect: allow}
  mongodb/template-selector:
    - {name: set, edit: $selector, expect: warn}
    - {name: empty, edit: {$selectorPath: {}}, expect: allow}
    - {name: left out, given: $selector, cluster: $selectorSet, edit: {spec.statefulSet: null}, expect: allow}
    - {name: the StatefulSet has it, cluster: $selectorSet, edit: $selector, expect: allow}
  mongodb/access-modes:
    - {name: another, edit: $many, expect: deny}
    - {name: the default written out, edit: {$modes: [ReadWriteOnce]}, expect: allow}
    - {name: undone, given: $many, edit: {spec.statefulSet: null}, expect: allow}
    - name: the StatefulSet has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: carts}
        spec:
          volumeClaimTemplates: [{metadata: {name: data-volume}, spec: {accessModes: [ReadWriteOnce, ReadWriteMany]}}]
      edit: $many
      expect: allow
  mongodb/short-version:
    - {name: two numbers, edit: $short, expect: deny}
    - {name: mended, given: [$short, {status.version: 6.0.14}], edit: {spec.version: 6.0.14}, expect: allow}
    - {name: with a compatibility version, given: $six, edit: $short, expect: pass}
    - {name: with an empty one, given: {spec.featureCompatibilityVersion: ""}, edit: $short, expect: deny}
    - {name: created, create: $short, expect: pass}
  mongodb/compatibility-series:
    - {name: left two behind, given: [$six, {spec.version: 7.0.12}], edit: {spec.version: 8.0.4}, expect: warn}
    - {name: ahead of the server, edit: {spec.featureCompatibilityVersion: "7.0"}, expect: warn}
    - {name: five ahead, given: {spec.version: 5.0.26}, edit: $six, expect: warn}
    - {name: seven behind, given: {spec.version: 7.0.12}, edit: {spec.featureCompatibilityVersion: "5.0"}, expect: warn}
    - {name: raised to the series that runs, edit: $six, expect: allow}
    - {name: kept for one upgrade, given: $six, edit: {spec.version: 7.0.12}, expect: allow}
    - {name: five, create: {spec.version: 5.0.26, spec.featureCompatibilityVersion: "4.4"}, expect: pass}
    - {name: eight, create: {spec.version: 8.0.4, spec.featureCompatibilityVersion: "8.0"}, expect: pass}
    - name: a series that is not known
      create: {spec.version: 8.2.1, spec.featureCompatibilityVersion: "9.0"}
      expect: pass
  mongodb/x509-without-tls:
    - {name: without TLS, given: $plain, edit: $x509, expect: deny}
    - {name: with TLS, edit: $x509, expect: allow}
    - {name: another mode, given: $plain, edit: {spec.security.authentication.modes: [SCRAM]}, expect: allow}
  mongodb/shared-credentials:
    - {name: two users, edit: $twoUsers, expect: deny}
    - {name: mended, given: $twoUsers, edit: {"spec.users[1].scramCredentialsSecretName": two}, expect: pass}
    - {name: a user, edit: {spec.users: [$ann]}, expect: allow}
    - name: two with certificates
      edit:
        - $x509
        - {spec.users: [{name: CN=ann, db: $$external, roles: []}, {name: CN=bob, db: $$external, roles: []}]}
      expect: allow
  mongodb/set-name:
    - {name: another, edit: {spec.automationConfig.replicaSet.id: rs0}, expect: warn}
    - {name: the default written out, edit: {spec.automationConfig.replicaSet.id: carts}, expect: allow}
  mongodb/disk-layout:
    - name: a folder for each database
      edit: {spec.additionalMongodConfig: {storage.directoryPerDB: true}}
      expect: warn
    - {name: written nested, edit: {spec.additionalMongodConfig.storage.directoryPerDB: true}, expect: warn}
    - name: a folder for indexes
      edit: {spec.additionalMongodConfig: {storage.wiredTiger.engineConfig.directoryForIndexes: true}}
      expect: warn
    - name: that written nested
      edit: {spec.additionalMongodConfig.storage.wiredTiger.engineConfig.directoryForIndexes: true}
      expect: warn
    - {name: the default written out, edit: {spec.additionalMongodConfig.storage.directoryPerDB: false}, expect: allow}
  mongodb/too-few-horizons:
    - {name: scaled up, given: $horizon, edit: {spec.members: 2}, expect: warn}
    - name: with a horizon
      given: $horizon
      edit: {spec.members: 2, spec.replicaSetHorizons: [{out: "a.example.com:1"}, {out: "b.example.com:1"}]}
      expect: allow
    - {name: with none, given: {spec.replicaSetHorizons: []}, edit: {spec.members: 5}, expect: allow}
  mongodb/override-removed:
    - name: each kind
      given: $overridden
      edit: {spec.statefulSet.spec.template.spec: {containers: [{name: mongod}]}}
      expect: warn
      mentions: [pool, chown, exporter, TZ]
    - name: another value
      given: $overridden
      edit: {spec.statefulSet.spec.template.spec.nodeSelector.pool: new}
      expect: allow
    - name: the operator's own containers
      given:
        spec.statefulSet.spec.template.spec: {containers: [{name: mongod}], initContainers: [{name: mongod-posthook}]}
      edit: {spec.statefulSet: null}
      expect: allow
