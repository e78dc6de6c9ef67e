apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  claims: {pgdata-acid-orders-0: 10Gi}
  fixed: {pgdata-acid-orders-0: {size: 10Gi, class: fixed}}
  fast: {spec.volume.storageClass: fast}
  selected: {spec.volume.selector.matchLabels.a: b}
  standby: {spec.standby.standby_host: source}
object:
  apiVersion: acid.zalan.do/v1
  kind: postgresql
  metadata: {name: acid-orders, namespace: shop}
  spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: "16"}, volume: {size: 10Gi}}
cases:
  zalando-postgres/volume-shrink:
    - {name: smaller, edit: {spec.volume.size: 5Gi}, expect: warn}
    - {name: respelled, edit: {spec.volume.size: 10240Mi}, expect: allow}
    - name: a failed growth reverted
      given: {spec.volume.size: 20Gi}
      claims: $claims
      edit: {spec.volume.size: 10Gi}
      expect: allow
    - {name: PVCs cannot be read, unavailable: PersistentVolumeClaim, edit: {spec.volume.size: 5Gi}, expect: warn}
    - name: to the size of acid-orders-2
      claims: {pgdata-acid-orders-2-0: 5Gi}
      edit: {spec.volume.size: 5Gi}
      expect: warn
  zalando-postgres/volume-cannot-expand:
    - name: a fixed StorageClass
      given: {spec.volume.storageClass: fixed}
      edit: {spec.volume.size: 20Gi}
      expect: deny
    - {name: a StorageClass that expands, edit: {spec.volume.size: 20Gi}, expect: allow}
    - {name: PVCs on a fixed StorageClass, claims: $fixed, edit: {spec.volume.size: 20Gi}, expect: deny}
    - name: an ignored shrink reverted
      given: {spec.volume.size: 5Gi}
      claims: $fixed
      edit: {spec.volume.size: 10Gi}
      expect: allow
    - name: PVCs cannot be read
      given: {spec.volume.storageClass: fixed}
      unavailable: PersistentVolumeClaim
      edit: {spec.volume.size: 20Gi}
      expect: pass
  zalando-postgres/growth-too-small:
    - {name: half a GiB, edit: {spec.volume.size: 10.5Gi}, expect: warn}
    - {name: to the next GiB, given: {spec.volume.size: 10.5Gi}, edit: {spec.volume.size: 11Gi}, expect: allow}
    - name: an ignored shrink reverted
      claims: {pgdata-acid-orders-0: 10.5Gi}
      edit: {spec.volume.size: 10.5Gi}
      expect: allow
  zalando-postgres/volume-class:
    - {name: set, claims: $claims, edit: $fast, expect: warn}
    - {name: reverted, given: $fast, claims: $claims, edit: {spec.volume.storageClass: ""}, expect: allow}
    - name: PVCs cannot be read
      settings: {actions: {zalando-postgres/volume-class: deny}}
      unavailable: PersistentVolumeClaim
      edit: $fast
      expect: warn
  zalando-postgres/volume-selector:
    - {name: set, edit: $selected, expect: warn}
    - {name: reverted, given: $selected, claims: $claims, edit: {spec.volume.selector: null}, expect: allow}
  zalando-postgres/sub-path:
    - {name: set, edit: {spec.volume.subPath: pg}, expect: deny}
    - {name: written out empty, edit: {spec.volume.subPath: ""}, expect: allow}
    - name: reverted under an override
      given: {spec.volume.subPath: pg}
      edit:
        spec.volume.subPath: null
        metadata.annotations:
          stateguard.dev/allow: zalando-postgres/sub-path
          stateguard.dev/allow-until: "2030-01-02T00:00:00Z"
      expect: warn
  zalando-postgres/sub-path-expression:
    - name: switched on
      given: {spec.volume.subPath: $(POD_NAME)}
      edit: {spec.volume.isSubPathExpr: true}
      expect: warn
    - name: the default written out
      given: {spec.volume.subPath: $(POD_NAME)}
      edit: {spec.volume.isSubPathExpr: false}
      expect: allow
    - {name: no variable, given: {spec.volume.subPath: pg}, edit: {spec.volume.isSubPathExpr: true}, expect: allow}
    - {name: with another path, edit: {spec.volume.subPath: $(POD_NAME), spec.volume.isSubPathExpr: true}, expect: pass}
  zalando-postgres/downgrade:
    - {name: lowered, edit: {spec.postgresql.version: "15"}, expect: deny}
    - name: after a failed upgrade
      given: {metadata.annotations.last-major-upgrade-failure: today}
      edit: {spec.postgresql.version: "15"}
      expect: allow
    - name: an upgrade that waits for its window, reverted
      given: {spec.postgresql.version: "17"}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: acid-orders}
        spec: {template: {spec: {containers: [{name: postgres, env: [{name: PGVERSION, value: "16"}]}]}}}
      edit: {spec.postgresql.version: "16"}
      expect: allow
    - name: an upgrade that may still wait
      given: {spec.maintenanceWindows: ["Sun:01:00-03:00"]}
      edit: {spec.postgresql.version: "15"}
      expect: warn
    - name: below what the pods have
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: acid-orders}
        spec: {template: {spec: {containers: [{name: postgres, env: [{name: PGVERSION, value: "16"}]}]}}}
      edit: {spec.postgresql.version: "15"}
      expect: deny
    - {name: two majors up, edit: {spec.postgresql.version: "18"}, expect: allow}
  zalando-postgres/standby-added:
    - {name: added, edit: $standby, expect: deny}
    - {name: promoted, given: $standby, edit: {spec.standby: null}, expect: allow}
    - {name: created as one, create: $standby, expect: allow}
  zalando-postgres/initdb:
    - {name: changed, edit: {spec.patroni.initdb.encoding: LATIN1}, expect: warn}
    - {name: another Patroni setting, edit: {spec.patroni.ttl: 60}, expect: allow}
  zalando-postgres/clone:
    - {name: added, edit: {spec.clone.cluster: acid-source}, expect: warn}
    - name: another time
      given: {spec.clone.cluster: acid-source}
      edit: {spec.clone.timestamp: "2026-01-01T00:00:00+00:00"}
      expect: warn
    - {name: removed afterwards, given: {spec.clone.cluster: acid-source}, edit: {spec.clone: null}, expect: allow}
    - {name: created as one, create: {spec.clone.cluster: acid-source}, expect: allow}
  zalando-postgres/strict-without-replica:
    - name: scaled to one
      given: {spec.patroni: {synchronous_mode: true, synchronous_mode_strict: true}}
      edit: {spec.numberOfInstances: 1}
      expect: warn
    - name: switched on with one
      given: {spec.numberOfInstances: 1, spec.patroni.synchronous_mode: true}
      edit: {spec.patroni.synchronous_mode_strict: true}
      expect: warn
    - name: synchronous mode switched on with one
      given: {spec.numberOfInstances: 1, spec.patroni.synchronous_mode_strict: true}
      edit: {spec.patroni.synchronous_mode: true}
      expect: warn
    - name: stopped
      given: {spec.patroni: {synchronous_mode: true, synchronous_mode_strict: true}}
      edit: {spec.numberOfInstances: 0}
      expect: allow
    - {name: not strict, given: {spec.patroni.synchronous_mode: true}, edit: {spec.numberOfInstances: 1}, expect: allow}
    - name: not synchronous
      given: {spec.patroni.synchronous_mode_strict: true}
      edit: {spec.numberOfInstances: 1}
      expect: allow
    - name: a standby takes no writes
      given: {spec.standby.standby_host: source, spec.patroni: {synchronous_mode: true, synchronous_mode_strict: true}}
      edit: {spec.numberOfInstances: 1}
      expect: allow
  zalando-postgres/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: scaled to zero, edit: {spec.numberOfInstances: 0}, expect: allow}
    - {name: orphaned, delete: {propagationPolicy: Orphan}, expect: warn}
    - {name: in strict mode, mode: strict, delete: {}, expect: deny}
  zalando-postgres/volume-drift:
    - {name: a failed growth, scan: {spec.volume.size: 20Gi}, claims: $claims, expect: deny}
    - {name: in step, scan: {}, claims: $claims, expect: allow}
    - name: PVCs grown past a template that matches
      scan: {}
      claims: {pgdata-acid-orders-0: 20Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: acid-orders}
        spec: {volumeClaimTemplates: [{metadata: {name: pgdata}, spec: {resources: {requests: {storage: 10Gi}}}}]}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: acid-orders
    namespace: shop
    labels: {application: spilo, cluster-name: acid-orders, stateguard.dev/hold-restarts: "true"}
    annotations: {stateguard.dev/owner-generation: "2"}
  spec:
    replicas: 2
    selector: {matchLabels: {application: spilo}}
    template: {metadata: {labels: {application: spilo}}, spec: {containers: [{name: postgres, image: "spilo:1"}]}}
  status: {readyReplicas: 2}
cases:
  statefulset/operator-restart:
    - name: never held
      as: system:serviceaccount:ops:postgres-operator
      cluster:
        apiVersion: acid.zalan.do/v1
        kind: postgresql
        metadata: {name: acid-orders, generation: 2}
        spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: "16"}, volume: {size: 10Gi}}
      edit: {"spec.template.spec.containers[0].image": "spilo:2"}
      expect: allow
