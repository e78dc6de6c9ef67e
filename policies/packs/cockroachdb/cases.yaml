apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.dataStore.pvc.spec.resources.requests.storage
object:
  apiVersion: crdb.cockroachlabs.com/v1alpha1
  kind: CrdbCluster
  metadata: {name: bank, namespace: books}
  spec:
    nodes: 5
    image: {name: "cockroachdb/cockroach:v24.3.5"}
    dataStore:
      pvc: {spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 60Gi}}}}
cases:
  cockroachdb/store-shrink:
    - {name: smaller, edit: {$size: 30Gi}, expect: warn}
    - {name: a failed growth reverted, claims: {datadir-bank-0: 30Gi}, edit: {$size: 30Gi}, expect: allow}
  cockroachdb/store-cannot-expand:
    - name: a fixed StorageClass
      claims: {datadir-bank-0: {size: 60Gi, class: fixed}}
      edit: {$size: 1Ti}
      expect: warn
    - {name: a StorageClass that expands, edit: {$size: 1Ti}, expect: allow}
  cockroachdb/store-class:
    - {name: another StorageClass, edit: {spec.dataStore.pvc.spec.storageClassName: fast}, expect: warn}
    - name: reverted
      given: {spec.dataStore.pvc.spec.storageClassName: fast}
      claims: {datadir-bank-0: 60Gi}
      edit: {spec.dataStore.pvc.spec.storageClassName: standard}
      expect: allow
  cockroachdb/store-drift:
    - {name: a failed edit, scan: {}, claims: {datadir-bank-0: 30Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {datadir-bank-0: 60Gi}, expect: allow}
  cockroachdb/claim-template:
    - {name: access modes, edit: {spec.dataStore.pvc.spec.accessModes: [ReadWriteMany]}, expect: warn}
    - {name: a selector, edit: {spec.dataStore.pvc.spec.selector.matchLabels.tier: a}, expect: warn}
    - {name: another field, edit: {spec.dataStore.supportsAutoResize: true}, expect: allow}
    - name: back to the volumeClaimTemplate
      given: {spec.dataStore.pvc.spec.accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bank}
        spec: {volumeClaimTemplates: [{metadata: {name: datadir}, spec: {accessModes: [ReadWriteOnce]}}]}
      edit: {spec.dataStore.pvc.spec.accessModes: [ReadWriteOnce]}
      expect: allow
  cockroachdb/host-path:
    - name: another folder
      given: {spec.dataStore: {hostPath: {path: /a}}}
      edit: {spec.dataStore.hostPath.path: /b}
      expect: warn
    - name: its type
      given: {spec.dataStore: {hostPath: {path: /a}}}
      edit: {spec.dataStore.hostPath.type: Directory}
      expect: allow
  cockroachdb/version-step:
    - {name: past a regular release, edit: {spec.image.name: "cockroachdb/cockroach:v25.3.0"}, expect: deny}
    - {name: by the version field, edit: {spec.image: null, spec.cockroachDBVersion: v25.4.0}, expect: deny}
    - {name: past an innovation release, edit: {spec.image.name: "cockroachdb/cockroach:v25.2.0"}, expect: allow}
    - name: a refused downgrade reverted
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bank}
        spec: {template: {spec: {containers: [{name: db, image: "cockroach:v25.4.0"}]}}}
      edit: {spec.image.name: "cockroachdb/cockroach:v25.4.0"}
      expect: allow
    - {name: back a release, edit: {spec.image.name: "cockroachdb/cockroach:v24.1.0"}, expect: warn}
    - {name: a patch, edit: {spec.image.name: "cockroachdb/cockroach:v24.3.1"}, expect: allow}
    - name: a refused upgrade reverted
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bank}
        spec: {template: {spec: {containers: [{name: db, image: "cockroach:v23.1.0"}]}}}
      edit: {spec.image.name: "cockroachdb/cockroach:v23.1.0"}
      expect: allow
    - name: past a future regular release
      given: {spec.image.name: "cockroachdb/cockroach:v26.4.0"}
      edit: {spec.image.name: "cockroachdb/cockroach:v27.3.0"}
      expect: deny
    - name: to that release
      given: {spec.image.name: "cockroachdb/cockroach:v26.4.0"}
      edit: {spec.image.name: "cockroachdb/cockroach:v27.2.0"}
      expect: allow
  cockroachdb/scale-down-while-rolling:
    - name: rolling
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bank}
        status: {replicas: 5, currentReplicas: 4}
      edit: {spec.nodes: 4}
      expect: deny
    - name: at rest
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bank}
        status: {replicas: 5, currentReplicas: 5}
      edit: {spec.nodes: 4}
      expect: allow
    - name: pods that never came
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: bank}
        status: {replicas: 3, currentReplicas: 3}
      edit: {spec.nodes: 3}
      expect: allow
  cockroachdb/scale-up-over-old-claim:
    - {name: after a scale-down, claims: {datadir-bank-5: 60Gi}, edit: {spec.nodes: 6}, expect: warn}
    - {name: with the PVC deleted, claims: {datadir-bank-4: 60Gi}, edit: {spec.nodes: 6}, expect: allow}
  cockroachdb/tls:
    - {name: switched on, edit: {spec.tlsEnabled: true}, expect: warn}
    - {name: the default written out, edit: {spec.tlsEnabled: false}, expect: allow}
