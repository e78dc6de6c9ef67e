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
  thirdVolume: {$templates: [{metadata: {name: backup}}]}
  threeNumbers: {spec.featureCompatibilityVersion: 6.0.14}
  withoutTls: {spec.security.tls: null}
  fiveReplicas: {spec.statefulSet.spec.replicas: 5}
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
  sharedAccess: {$modes: [ReadWriteMany]}
  compatibleWithSix: {spec.featureCompatibilityVersion: "6.0"}
  horizon: {spec.members: 1, spec.replicaSetHorizons: [{out: "a.example.com:1"}]}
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
    - {name: the PVCs grew first, claims: {data-volume-carts-0: 10Gi}, edit: $grown, expect: allow}
    - {name: the commands name its own PVCs, claims: $claims, edit: $grown, expect: deny, mentions: $commands}
    - {name: the PVCs of carts-2 are no evidence, claims: {data-volume-carts-2-0: 10Gi}, edit: $grown, expect: deny}
    - {name: a failed shrink undone, given: {$size: 5G}, edit: {$size: 10G}, expect: allow}
    - {name: the PVCs cannot be read, edit: $grown, unavailable: [PersistentVolumeClaim], expect: warn}
    - {name: the StorageClasses cannot be read, edit: $grown, unavailable: [StorageClass], expect: deny}
  mongodb/volume-shrink:
    - {name: smaller, edit: {$size: 5G}, expect: deny}
    - {name: a stuck edit reverted, given: $grown, edit: {spec.statefulSet: null}, expect: allow}
    - name: the logs below their default
      edit: {$templates: [{metadata: {name: logs-volume}, spec: {resources: {requests: {storage: 1G}}}}]}
      expect: deny
      mentions: 2G -> 1G
    - {name: nothing can be read, edit: {$size: 5G}, unavailable: [PersistentVolumeClaim, StatefulSet], expect: deny}
  mongodb/volume-class:
    - {name: set, edit: $fast, expect: deny}
    - {name: reverted, given: $fast, edit: {spec.statefulSet: null}, expect: allow}
    - name: left out
      given: $fast
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: carts}
        spec: {volumeClaimTemplates: [{$data: {spec.storageClassName: fast}}, $logs]}
      edit: {spec.statefulSet: null}
      expect: allow
    - name: the template counts and not the PVCs
      claims: {data-volume-carts-0: {size: 10G, class: fast}}
      edit: $fast
      expect: deny
  mongodb/volume-added:
    - {name: a third, edit: $thirdVolume, expect: deny}
    - {name: reverted, given: $thirdVolume, edit: {$templates: []}, expect: allow}
    - {name: not even a list, edit: {$templates: 7}, expect: pass}
    - name: one that the StatefulSet has
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: carts}
        spec: {volumeClaimTemplates: [$data, $logs, {metadata: {name: backup}}]}
      edit: $thirdVolume
      expect: allow
  mongodb/fixed-field:
    - name: all three
      edit: {spec.statefulSet.spec: {serviceName: a, podManagementPolicy: Parallel, selector: {matchLabels: {app: a}}}}
      expect: deny
      mentions: 3 problems
    - {name: the default written out, edit: {spec.statefulSet.spec.serviceName: carts-svc}, expect: allow}
    - {name: reverted, given: {spec.statefulSet.spec.serviceName: a}, edit: {spec.statefulSet: null}, expect: allow}
    - name: the default selector written out
      edit: {spec.statefulSet.spec.selector.matchLabels.app: carts-svc}
      expect: allow
  mongodb/series-skipped:
    - {name: 6 to 8, edit: {spec.version: 8.0.4}, expect: deny}
    - {name: 4.2 to 5.0, given: {spec.version: 4.2.6}, edit: {spec.version: 5.0.1}, expect: deny}
    - {name: the next series, edit: {spec.version: 7.0.12, spec.members: 5}, expect: allow}
    - {name: a patch, edit: {spec.version: 6.0.15}, expect: allow}
    - name: a failed downgrade reverted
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
    - name: a failed upgrade reverted
      given: {spec.version: 8.0.4, status.version: 6.0.14}
      edit: {spec.version: 6.0.14}
      expect: allow
  mongodb/compatibility-version:
    - {name: three numbers, edit: $threeNumbers, expect: deny}
    - {name: mended, given: $threeNumbers, edit: {spec.featureCompatibilityVersion: "6.0"}, expect: allow}
  mongodb/tls-disabled:
    - {name: left out, edit: $withoutTls, expect: deny}
    - {name: optional, edit: {spec.security.tls.optional: true}, expect: allow}
    - {name: reverted, given: $withoutTls, edit: {spec.security.tls: $tls}, expect: allow}
  mongodb/arbiters:
    - {name: as many as members, create: {spec.arbiters: 3}, expect: deny}
    - {name: members lowered to them, given: {spec.arbiters: 1}, edit: {spec.members: 1}, expect: deny}
    - {name: one, edit: {spec.arbiters: 1}, expect: allow}
    - {name: mended, given: {spec.arbiters: 3}, edit: {spec.arbiters: 1}, expect: allow}
    - {name: none beside no members, given: {spec.arbiters: 0}, edit: {spec.members: 0}, expect: pass}
  mongodb/replicas-override:
    - {name: another count, edit: $fiveReplicas, expect: deny}
    - {name: mended, given: $fiveReplicas, edit: {spec.members: 5}, expect: allow}
    - {name: the same count in quotes, edit: {spec.statefulSet.spec.replicas: "3"}, expect: pass}
  mongodb/volume-drift:
    - {name: stuck, scan: $grown, expect: deny}
    - {name: in step, scan: {}, expect: allow}
    - {name: the way out, scan: $grown, claims: $claims, expect: deny, mentions: $commands}
  mongodb/tls-scale-up:
    - name: two more
      given: $running
      edit: {spec.members: 5}
      expect: warn
      mentions: "`kubectl -n shop scale statefulset carts --replicas=5`"
    - {name: without TLS, given: [$running, $withoutTls], edit: {spec.members: 5}, expect: allow}
    - {name: one fewer, given: $running, edit: {spec.members: 2}, expect: allow}
    - {name: reverted, given: [$running, {spec.members: 5}], edit: {spec.members: 3}, expect: allow}
    - name: a scale-down reverted before it began
      given: $toTwo
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: carts}, spec: {replicas: 3}}
      edit: {spec.members: 3}
      expect: allow
    - name: a scale-down reverted midway
      given: $toTwo
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: carts}, spec: {replicas: 2}}
      edit: {spec.members: 3}
      expect: warn
    - name: it has not come up yet
      given: {status.currentStatefulSetReplicas: 0}
      edit: {spec.members: 5}
      expect: allow
  mongodb/template-labels:
    - {name: set, edit: $labels, expect: warn}
    - {name: empty, edit: {$labelsPath: {}}, expect: allow}
    - {name: left out, given: $labels, cluster: $labelsSet, edit: {spec.statefulSet: null}, expect: allow}
    - {name: the StatefulSet has it, cluster: $labelsSet, edit: $labels, expect: allow}
    - {name: set (annotations), edit: $annotations, expect: warn}
    - {name: empty (annotations), edit: {$annotationsPath: {}}, expect: allow}
    - {name: left out (annotations), given: $annotations, cluster: $annotationsSet, edit: {spec.statefulSet: null}, expect: allow}
    - {name: the StatefulSet has it (annotations), cluster: $annotationsSet, edit: $annotations, expect: allow}
  mongodb/template-selector:
    - {name: set, edit: $selector, expect: warn}
    - {name: empty, edit: {$selectorPath: {}}, expect: allow}
    - {name: left out, given: $selector, cluster: $selectorSet, edit: {spec.statefulSet: null}, expect: allow}
    - {name: the StatefulSet has it, cluster: $selectorSet, edit: $selector, expect: allow}
    - {name: access modes beside it, given: $selector, edit: $sharedAccess, expect: pass}
  mongodb/access-modes:
    - {name: another, edit: $sharedAccess, expect: deny}
    - {name: the default written out, edit: {$modes: [ReadWriteOnce]}, expect: allow}
    - {name: reverted, given: $sharedAccess, edit: {spec.statefulSet: null}, expect: allow}
    - name: the StatefulSet has it
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: carts}
        spec:
          volumeClaimTemplates: [{metadata: {name: data-volume}, spec: {accessModes: [ReadWriteOnce, ReadWriteMany]}}]
      edit: $sharedAccess
      expect: allow
  mongodb/compatibility-series:
    - name: left two behind
      given: [$compatibleWithSix, {spec.version: 7.0.12}]
      edit: {spec.version: 8.0.4}
      expect: warn
    - {name: ahead of the server, edit: {spec.featureCompatibilityVersion: "7.0"}, expect: warn}
    - {name: five ahead, given: {spec.version: 5.0.26}, edit: $compatibleWithSix, expect: warn}
    - {name: seven behind, given: {spec.version: 7.0.12}, edit: {spec.featureCompatibilityVersion: "5.0"}, expect: warn}
    - {name: raised to the series that runs, edit: $compatibleWithSix, expect: allow}
    - {name: kept for one upgrade, given: $compatibleWithSix, edit: {spec.version: 7.0.12}, expect: allow}
    - {name: five, create: {spec.version: 5.0.26, spec.featureCompatibilityVersion: "4.4"}, expect: pass}
    - {name: eight, create: {spec.version: 8.0.4, spec.featureCompatibilityVersion: "8.0"}, expect: pass}
    - name: a series that is not known
      create: {spec.version: 8.2.1, spec.featureCompatibilityVersion: "9.0"}
      expect: pass
    - {name: two behind nine, create: {spec.version: 9.0.1, spec.featureCompatibilityVersion: "7.0"}, expect: warn}
    - {name: one behind nine, create: {spec.version: 9.0.1, spec.featureCompatibilityVersion: "8.0"}, expect: allow}
    - {name: past the table, create: {spec.version: 11.0.1, spec.featureCompatibilityVersion: "10.0"}, expect: allow}
    - {name: a rapid release, create: {spec.version: 8.2.1, spec.featureCompatibilityVersion: "8.0"}, expect: allow}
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
