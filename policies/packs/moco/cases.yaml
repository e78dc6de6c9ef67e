apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: "spec.volumeClaimTemplates[0].spec.resources.requests.storage"
  image: "spec.podTemplate.spec.containers[0].image"
object:
  apiVersion: moco.cybozu.com/v1beta2
  kind: MySQLCluster
  metadata: {name: crm, namespace: db}
  spec:
    replicas: 3
    podTemplate: {spec: {containers: [{name: mysqld, image: "moco/mysql:8.4.8"}]}}
    volumeClaimTemplates:
      - {metadata: {name: mysql-data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}
cases:
  moco/volume-cannot-expand:
    - name: PVCs on a fixed StorageClass
      claims: {mysql-data-moco-crm-0: {size: 20Gi, class: fixed}}
      edit: {$size: 30Gi}
      expect: warn
    - {name: a StorageClass that expands, edit: {$size: 30Gi}, expect: allow}
  moco/volume-shrink:
    - {name: smaller, edit: {$size: 10Gi}, expect: warn}
    - {name: a skipped growth reverted, claims: {mysql-data-moco-crm-0: 10Gi}, edit: {$size: 10Gi}, expect: allow}
  moco/volume-class:
    - {name: another StorageClass, edit: {"spec.volumeClaimTemplates[0].spec.storageClassName": fast}, expect: warn}
    - name: the StorageClass of the PVCs
      claims: {mysql-data-moco-crm-0: 20Gi}
      edit: {"spec.volumeClaimTemplates[0].spec.storageClassName": standard}
      expect: allow
  moco/volume-removed:
    - name: removed
      given:
        "spec.volumeClaimTemplates[metadata.name=logs]":
          metadata: {name: logs}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
      edit: {"spec.volumeClaimTemplates[metadata.name=logs]": null}
      expect: warn
      dataLoss: true
    - name: added
      edit:
        "spec.volumeClaimTemplates[metadata.name=logs]":
          metadata: {name: logs}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
      expect: allow
  moco/volume-drift:
    - {name: a skipped growth, scan: {}, claims: {mysql-data-moco-crm-0: 10Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {mysql-data-moco-crm-0: 20Gi}, expect: allow}
  moco/delete:
    - {name: deleted, delete: {}, expect: warn, dataLoss: true}
    - name: with PVCs that it owns
      claims: {mysql-data-moco-crm-1: 20Gi}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: mysql-data-moco-crm-0
          ownerReferences: [{apiVersion: moco.cybozu.com/v1beta2, kind: MySQLCluster, name: crm}]
      delete: {}
      expect: warn
    - {name: with PVCs set free, claims: {mysql-data-moco-crm-0: 20Gi}, delete: {}, expect: allow}
    - {name: with its PVCs orphaned, delete: {propagationPolicy: Orphan}, expect: allow}
  moco/version-step:
    - {name: a series down, edit: {$image: "moco/mysql:8.0.43"}, expect: deny}
    - name: while it is not healthy
      given:
        status.conditions:
          - {type: Healthy, status: "False", reason: Degraded, message: "", lastTransitionTime: "2026-01-05T10:00:00Z"}
      edit: {$image: "moco/mysql:8.0.43"}
      expect: warn
    - {name: the next series, given: {$image: "moco/mysql:8.0.43"}, edit: {$image: "moco/mysql:8.4.8"}, expect: allow}
  moco/claim-template:
    - name: other access modes
      edit: {"spec.volumeClaimTemplates[0].spec.accessModes": [ReadWriteOncePod]}
      expect: warn
    - {name: a selector, edit: {"spec.volumeClaimTemplates[0].spec.selector.matchLabels.disk": ssd}, expect: warn}
    - name: a data source
      edit: {"spec.volumeClaimTemplates[0].spec.dataSource": {kind: PersistentVolumeClaim, name: seed}}
      expect: warn
    - name: reverted
      given: {"spec.volumeClaimTemplates[0].spec.accessModes": [ReadWriteOncePod]}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: mysql-data-moco-crm-0}
        spec: {accessModes: [ReadWriteOnce]}
      edit: {"spec.volumeClaimTemplates[0].spec.accessModes": [ReadWriteOnce]}
      expect: allow
