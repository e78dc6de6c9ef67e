apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  class: spec.pxc.volumeSpec.persistentVolumeClaim.storageClassName
  pxcSize: spec.pxc.volumeSpec.persistentVolumeClaim.resources.requests.storage
  accessModes: spec.pxc.volumeSpec.persistentVolumeClaim.accessModes
  proxysqlSize: spec.proxysql.volumeSpec.persistentVolumeClaim.resources.requests.storage
  scheduled:
    spec.backup:
      image: "percona/percona-xtrabackup:8.0.35"
      storages: {s3: {type: s3}}
      schedule: [{name: daily, schedule: "0 0 * * *", storageName: s3, keep: 7}]
  keep: "spec.backup.schedule[0].keep"
object:
  apiVersion: pxc.percona.com/v1
  kind: PerconaXtraDBCluster
  metadata: {name: shop, namespace: db}
  spec:
    crVersion: 1.20.0
    enableVolumeExpansion: true
    pxc:
      size: 3
      image: percona/percona-xtradb-cluster:8.0.42-33.1
      volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}
    haproxy: {enabled: true, size: 2, image: "percona/haproxy:2.8.15"}
    proxysql:
      enabled: false
      size: 2
      image: "percona/proxysql2:2.7.3"
      volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 2Gi}}}}
cases:
  percona-xtradb/data-cannot-expand:
    - {name: a fixed StorageClass, given: {$class: fixed}, edit: {$pxcSize: 30Gi}, expect: warn}
    - {name: a StorageClass that expands, edit: {$pxcSize: 30Gi}, expect: allow}
    - name: with expansion off
      given: {spec.enableVolumeExpansion: null, $class: fixed}
      edit: {$pxcSize: 30Gi}
      expect: pass
  percona-xtradb/data-shrink:
    - {name: smaller, edit: {$pxcSize: 10Gi}, expect: warn}
    - name: a failed growth reverted
      given: {$pxcSize: 30Gi}
      claims: {datadir-shop-pxc-0: 20Gi}
      edit: {$pxcSize: 20Gi}
      expect: allow
    - name: back to the template
      given: {$pxcSize: 30Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      claims: {datadir-shop-pxc-0: 30Gi}
      edit: {$pxcSize: 20Gi}
      expect: allow
  percona-xtradb/data-class:
    - {name: another StorageClass, edit: {$class: fast}, expect: warn}
    - name: reverted
      given: {$class: fast}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {$class: standard}
      expect: allow
  percona-xtradb/data-drift:
    - {name: a dropped growth, scan: {}, claims: {datadir-shop-pxc-0: 10Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {datadir-shop-pxc-0: 20Gi}, expect: allow}
  percona-xtradb/delete:
    - name: with the finalizer
      given: {metadata.finalizers: [percona.com/delete-pxc-pvc]}
      delete: {}
      expect: warn
      dataLoss: true
    - {name: without it, delete: {}, expect: allow}
  percona-xtradb/version-step:
    - name: a series down
      given: {spec.pxc.image: "percona/percona-xtradb-cluster:8.4.5-5.1"}
      edit: {spec.pxc.image: "percona/percona-xtradb-cluster:8.0.42-33.1"}
      expect: deny
    - {name: the next series, edit: {spec.pxc.image: "percona/percona-xtradb-cluster:8.4.5-5.1"}, expect: allow}
    - name: a failed upgrade reverted
      given: {spec.pxc.image: "percona/percona-xtradb-cluster:8.4.5-5.1", status.pxc.version: 8.0.42-33.1}
      edit: {spec.pxc.image: "percona/percona-xtradb-cluster:8.0.42-33.1"}
      expect: allow
    - name: by the version service
      as: "system:serviceaccount:pxc:percona-xtradb-cluster-operator"
      given: {spec.pxc.image: "percona/percona-xtradb-cluster:8.4.5-5.1"}
      edit: {spec.pxc.image: "percona/percona-xtradb-cluster:8.0.42-33.1"}
      expect: allow
  percona-xtradb/busy:
    - name: more members during a resize
      given: {metadata.annotations: {percona.com/pvc-resize-in-progress: "2026-01-05T10:00:00Z"}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {spec.pxc.size: 5}
      expect: warn
    - name: reverted
      given: {metadata.annotations: {percona.com/pvc-resize-in-progress: "2026-01-05T10:00:00Z"}, spec.pxc.size: 5}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {spec.pxc.size: 3}
      expect: allow
    - name: more proxies during a resize
      given: {metadata.annotations: {percona.com/pvc-resize-in-progress: "2026-01-05T10:00:00Z"}}
      edit: {spec.haproxy.size: 3}
      expect: allow
  percona-xtradb/expansion-off:
    - {name: larger, given: {spec.enableVolumeExpansion: null}, edit: {$pxcSize: 30Gi}, expect: warn}
    - name: switched on with it
      given: {spec.enableVolumeExpansion: null}
      edit: {spec.enableVolumeExpansion: true, $pxcSize: 30Gi}
      expect: allow
    - name: PVCs raised by hand
      given: {spec.enableVolumeExpansion: null}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      claims: {datadir-shop-pxc-0: 30Gi}
      edit: {$pxcSize: 30Gi}
      expect: pass
    - name: a shrink reverted
      given: {spec.enableVolumeExpansion: null, $pxcSize: 10Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {$pxcSize: 20Gi}
      expect: allow
    - name: with the switch of 1.20
      given: {spec.enableVolumeExpansion: null}
      edit: {spec.storageScaling.enableVolumeScaling: true, $pxcSize: 30Gi}
      expect: allow
  percona-xtradb/growth-without-pods:
    - {name: with a pause, edit: {spec.pause: true, $pxcSize: 30Gi}, expect: warn}
    - {name: while paused, given: {spec.pause: true}, edit: {$pxcSize: 30Gi}, expect: warn}
    - name: a shrink reverted
      given: {spec.pause: true, $pxcSize: 10Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {$pxcSize: 20Gi}
      expect: allow
  percona-xtradb/growth-with-scale-up:
    - {name: both at once, edit: {spec.pxc.size: 5, $pxcSize: 30Gi}, expect: warn}
    - {name: members alone, edit: {spec.pxc.size: 5}, expect: allow}
  percona-xtradb/growth-beside-old-claims:
    - name: after a scale-down
      claims: {datadir-shop-pxc-0: 20Gi, datadir-shop-pxc-3: 20Gi}
      edit: {$pxcSize: 30Gi}
      expect: warn
    - {name: none left over, claims: {datadir-shop-pxc-2: 20Gi}, edit: {$pxcSize: 30Gi}, expect: allow}
    - name: with expansion off
      given: {spec.enableVolumeExpansion: null}
      claims: {datadir-shop-pxc-3: 20Gi}
      edit: {$pxcSize: 30Gi}
      expect: pass
  percona-xtradb/growth-after-claims:
    - name: to what the operator rounded up to
      given: {$pxcSize: 20500Mi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates: [{metadata: {name: datadir}, spec: {resources: {requests: {storage: 20500Mi}}}}]
      claims: {datadir-shop-pxc-0: 21Gi}
      edit: {$pxcSize: 21Gi}
      expect: warn
    - name: one PVC is still to grow
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates: [{metadata: {name: datadir}, spec: {resources: {requests: {storage: 20Gi}}}}]
      claims: {datadir-shop-pxc-0: 30Gi, datadir-shop-pxc-1: 20Gi}
      edit: {$pxcSize: 30Gi}
      expect: allow
    - name: back to the template
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates: [{metadata: {name: datadir}, spec: {resources: {requests: {storage: 30Gi}}}}]
      claims: {datadir-shop-pxc-0: 30Gi}
      edit: {$pxcSize: 30Gi}
      expect: allow
    - name: another edit during a resize
      given: {$pxcSize: 30Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates: [{metadata: {name: datadir}, spec: {resources: {requests: {storage: 20Gi}}}}]
      claims: {datadir-shop-pxc-0: 30Gi}
      edit: {spec.haproxy.size: 3}
      expect: allow
    - {name: with the StatefulSet gone, claims: {datadir-shop-pxc-0: 30Gi}, edit: {$pxcSize: 30Gi}, expect: allow}
  percona-xtradb/smaller-than-old-claims:
    - {name: over larger PVCs, create: {}, claims: {datadir-shop-pxc-0: 30Gi}, expect: warn}
    - {name: over equal PVCs, create: {}, claims: {datadir-shop-pxc-0: 20Gi}, expect: allow}
    - {name: over none, create: {}, expect: allow}
    - {name: an edit, claims: {datadir-shop-pxc-0: 40Gi}, edit: {$pxcSize: 30Gi}, expect: pass}
  percona-xtradb/claim-template:
    - {name: other access modes, edit: {$accessModes: [ReadWriteMany]}, expect: warn}
    - name: a data source
      edit: {spec.pxc.volumeSpec.persistentVolumeClaim.dataSource: {kind: PersistentVolumeClaim, name: seed}}
      expect: warn
    - name: a data source by reference
      edit: {spec.pxc.volumeSpec.persistentVolumeClaim.dataSourceRef: {kind: PersistentVolumeClaim, name: seed}}
      expect: warn
    - {name: a limit, edit: {spec.pxc.volumeSpec.persistentVolumeClaim.resources.limits: {storage: 1Ti}}, expect: warn}
    - {name: the default written out, edit: {$accessModes: [ReadWriteOnce]}, expect: allow}
    - name: reverted
      given: {$accessModes: [ReadWriteMany]}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {$accessModes: null}
      expect: allow
    - name: a limit taken out
      given: {spec.pxc.volumeSpec.persistentVolumeClaim.resources.limits: {storage: 1Ti}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          volumeClaimTemplates:
            - {metadata: {name: datadir}, spec: {resources: {requests: {storage: 20Gi}, limits: {storage: 1Ti}}}}
      edit: {spec.pxc.volumeSpec.persistentVolumeClaim.resources.limits: null}
      expect: warn
  percona-xtradb/volume-type:
    - name: to PVCs
      given: {spec.pxc.volumeSpec: {emptyDir: {}}}
      edit: {spec.pxc.volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 20Gi}}}}}
      expect: warn
    - name: to PVCs beside its StatefulSet
      given: {spec.pxc.volumeSpec: {emptyDir: {}}}
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: shop-pxc}, spec: {replicas: 3}}
      edit: {$pxcSize: 20Gi}
      expect: warn
    - name: to an emptyDir
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {spec.pxc.volumeSpec: {emptyDir: {}}}
      expect: warn
    - {name: to an emptyDir with nothing found, edit: {spec.pxc.volumeSpec: {emptyDir: {}}}, expect: warn}
    - name: back to PVCs
      given: {spec.pxc.volumeSpec: {emptyDir: {}}}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-pxc}
        spec:
          replicas: 3
          volumeClaimTemplates:
            - metadata: {name: datadir}
              spec: {accessModes: [ReadWriteOnce], storageClassName: standard, resources: {requests: {storage: 20Gi}}}
      edit: {$pxcSize: 20Gi}
      expect: allow
    - name: back to an emptyDir
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: shop-pxc}, spec: {replicas: 3}}
      edit: {spec.pxc.volumeSpec: {emptyDir: {}}}
      expect: allow
  percona-xtradb/host-path:
    - name: another directory
      given: {spec.pxc.volumeSpec: {hostPath: {path: /data}}}
      edit: {spec.pxc.volumeSpec.hostPath.path: /mnt}
      expect: warn
    - {name: unused beside PVCs, edit: {spec.pxc.volumeSpec.hostPath.path: /mnt}, expect: allow}
  percona-xtradb/proxy-volume:
    - name: larger
      given: {spec.haproxy.enabled: false, spec.proxysql.enabled: true}
      edit: {$proxysqlSize: 4Gi}
      expect: warn
    - name: another StorageClass
      given: {spec.haproxy.enabled: false, spec.proxysql.enabled: true}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-proxysql}
        spec: {volumeClaimTemplates: [{metadata: {name: proxydata}, spec: {resources: {requests: {storage: 2Gi}}}}]}
      edit: {spec.proxysql.volumeSpec.persistentVolumeClaim.storageClassName: fast}
      expect: warn
    - name: reverted
      given: {spec.haproxy.enabled: false, spec.proxysql.enabled: true, $proxysqlSize: 4Gi}
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-proxysql}
        spec: {volumeClaimTemplates: [{metadata: {name: proxydata}, spec: {resources: {requests: {storage: 2Gi}}}}]}
      edit: {$proxysqlSize: 2Gi}
      expect: allow
    - {name: while it is disabled, edit: {$proxysqlSize: 4Gi}, expect: allow}
    - name: unused under HAProxy
      edit: {spec.haproxy.volumeSpec.persistentVolumeClaim.storageClassName: fast}
      expect: allow
    - name: respelled
      given: {spec.haproxy.enabled: false, spec.proxysql.enabled: true}
      edit: {$proxysqlSize: 2048Mi}
      expect: allow
    - name: another StorageClass reverted
      given:
        spec.haproxy.enabled: false
        spec.proxysql.enabled: true
        spec.proxysql.volumeSpec.persistentVolumeClaim.storageClassName: fast
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: shop-proxysql}
        spec: {volumeClaimTemplates: [{metadata: {name: proxydata}, spec: {resources: {requests: {storage: 2Gi}}}}]}
      edit: {spec.proxysql.volumeSpec.persistentVolumeClaim.storageClassName: null}
      expect: allow
  percona-xtradb/sidecar-claims:
    - name: one added
      edit:
        spec.pxc.sidecarPVCs:
          - {metadata: {name: audit}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
      expect: warn
    - {name: an empty list, edit: {spec.pxc.sidecarPVCs: []}, expect: allow}
  percona-xtradb/size:
    - {name: four, edit: {spec.pxc.size: 4}, expect: deny}
    - {name: scaled to one, scale: 1, expect: deny}
    - {name: created with two, create: {spec.pxc.size: 2}, expect: deny}
    - name: the flag taken off
      given: {spec.pxc.size: 1, spec.unsafeFlags.pxcSize: true}
      edit: {spec.unsafeFlags: null}
      expect: deny
    - {name: with the flag, edit: {spec.pxc.size: 1, spec.unsafeFlags.pxcSize: true}, expect: allow}
    - {name: with the old flag, create: {spec.pxc.size: 1, spec.allowUnsafeConfigurations: true}, expect: allow}
    - {name: an old fault, given: {spec.pxc.size: 4}, edit: {spec.haproxy.size: 3}, expect: allow}
    - {name: resumed with four, given: {spec.pxc.size: 4, spec.pause: true}, edit: {spec.pause: false}, expect: deny}
    - name: the old flag taken off
      given: {spec.pxc.size: 1, spec.allowUnsafeConfigurations: true}
      edit: {spec.allowUnsafeConfigurations: null}
      expect: deny
    - {name: while paused, given: {spec.pause: true}, edit: {spec.pxc.size: 4}, expect: allow}
  percona-xtradb/lower-case-names:
    - {name: set, edit: {spec.pxc.configuration: "[mysqld]\nlower_case_table_names=1\n"}, expect: warn}
    - name: taken out
      given: {spec.pxc.configuration: "[mysqld]\nlower_case_table_names=1\n"}
      edit: {spec.pxc.configuration: "[mysqld]\n"}
      expect: warn
    - name: another setting
      given: {spec.pxc.configuration: "[mysqld]\nlower_case_table_names=1\n"}
      edit: {spec.pxc.configuration: "[mysqld]\nlower_case_table_names = 1\nmax_connections=500\n"}
      expect: allow
    - {name: in a comment, edit: {spec.pxc.configuration: "[mysqld]\n# lower_case_table_names=1\n"}, expect: allow}
    - name: reverted
      given: {spec.pxc.configuration: "[mysqld]\nlower_case_table_names=1\n", status.state: initializing}
      edit: {spec.pxc.configuration: null}
      expect: allow
  percona-xtradb/pause-without-claims:
    - name: on an emptyDir
      given: {spec.pxc.volumeSpec: {emptyDir: {}}}
      edit: {spec.pause: true}
      expect: warn
      dataLoss: true
    - name: resumed
      given: {spec.pxc.volumeSpec: {emptyDir: {}}, spec.pause: true}
      edit: {spec.pause: false}
      expect: allow
    - name: on the host
      given: {spec.pxc.volumeSpec: {hostPath: {path: /data}}}
      edit: {spec.pause: true}
      expect: allow
    - {name: on PVCs, given: {spec.pxc.volumeSpec.emptyDir: {}}, edit: {spec.pause: true}, expect: allow}
  percona-xtradb/fewer-backups:
    - name: fewer
      given: $scheduled
      edit: {"spec.backup.schedule[0].retention": {type: count, count: 2, deleteFromStorage: true}}
      expect: warn
      dataLoss: true
      mentions: only 2 backups
    - {name: first set, given: [$scheduled, {$keep: null}], edit: {$keep: 7}, expect: warn}
    - {name: raised from zero, given: [$scheduled, {$keep: 0}], edit: {$keep: 7}, expect: warn}
    - {name: more, given: $scheduled, edit: {$keep: 9}, expect: allow}
    - {name: all are kept, given: $scheduled, edit: {$keep: 0}, expect: allow}
    - {name: a new schedule, edit: $scheduled, expect: allow}
    - name: the files stay
      given: [$scheduled, {"spec.backup.schedule[0].retention": {type: count, count: 7, deleteFromStorage: false}}]
      edit: {"spec.backup.schedule[0].retention.count": 2}
      expect: allow
  percona-xtradb/backup-delete:
    - name: with the finalizer
      given:
        kind: PerconaXtraDBClusterBackup
        spec: {pxcCluster: shop, storageName: s3}
        metadata.finalizers: [percona.com/delete-backup]
      delete: {propagationPolicy: Orphan}
      expect: deny
      dataLoss: true
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      given:
        kind: PerconaXtraDBClusterBackup
        spec: {pxcCluster: shop, storageName: s3}
        metadata.finalizers: [percona.com/delete-backup]
      delete: {propagationPolicy: Orphan}
      expect: warn
      dataLoss: true
    - name: without it
      given: {kind: PerconaXtraDBClusterBackup, spec: {pxcCluster: shop, storageName: s3}}
      delete: {}
      expect: allow
    - name: a failed one
      given:
        kind: PerconaXtraDBClusterBackup
        spec: {pxcCluster: shop, storageName: s3}
        metadata.finalizers: [percona.com/delete-backup]
        status.state: Failed
      delete: {}
      expect: allow
    - name: by its schedule
      as: "system:serviceaccount:pxc:percona-xtradb-cluster-operator"
      given:
        kind: PerconaXtraDBClusterBackup
        spec: {pxcCluster: shop, storageName: s3}
        metadata.finalizers: [percona.com/delete-backup]
      delete: {}
      expect: allow
    - name: with only the old finalizer
      given:
        kind: PerconaXtraDBClusterBackup
        spec: {pxcCluster: shop, storageName: s3}
        metadata.finalizers: [delete-s3-backup]
      delete: {}
      expect: warn
    - name: with both finalizers
      given:
        kind: PerconaXtraDBClusterBackup
        spec: {pxcCluster: shop, storageName: s3}
        metadata.finalizers: [delete-s3-backup, percona.com/delete-backup]
      delete: {}
      expect: deny
