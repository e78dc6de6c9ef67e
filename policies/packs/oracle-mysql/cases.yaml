apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: mysql.oracle.com/v2
  kind: InnoDBCluster
  metadata: {name: stock, namespace: db}
  spec:
    secretName: stock-root
    tlsUseSelfSigned: true
    instances: 3
    version: 8.4.3
    datadirVolumeClaimTemplate: {resources: {requests: {storage: 40Gi}}}
cases:
  oracle-mysql/datadir-growth:
    - name: larger
      claims: {datadir-stock-0: 40Gi}
      edit: {spec.datadirVolumeClaimTemplate.resources.requests.storage: 80Gi}
      expect: warn
      mentions: patch pvc datadir-stock-0
    - name: of a read replica
      given:
        spec.readReplicas:
          - name: reports
            baseServerId: 2000
            instances: 1
            datadirVolumeClaimTemplate: {resources: {requests: {storage: 40Gi}}}
      edit: {"spec.readReplicas[0].datadirVolumeClaimTemplate.resources.requests.storage": 80Gi}
      expect: warn
    - name: PVCs raised by hand
      claims: {datadir-stock-0: 80Gi}
      edit: {spec.datadirVolumeClaimTemplate.resources.requests.storage: 80Gi}
      expect: allow
    - name: raised by hand for a read replica
      given:
        spec.readReplicas:
          - name: reports
            baseServerId: 2000
            instances: 1
            datadirVolumeClaimTemplate: {resources: {requests: {storage: 40Gi}}}
      claims: {datadir-stock-reports-0: 80Gi}
      edit: {"spec.readReplicas[0].datadirVolumeClaimTemplate.resources.requests.storage": 80Gi}
      expect: allow
  oracle-mysql/datadir-shrink:
    - {name: left out, edit: {spec.datadirVolumeClaimTemplate: null}, expect: warn, mentions: 40Gi -> 2Gi}
    - name: a growth reverted
      claims: {datadir-stock-0: 20Gi}
      edit: {spec.datadirVolumeClaimTemplate.resources.requests.storage: 20Gi}
      expect: allow
  oracle-mysql/datadir-class:
    - {name: another StorageClass, edit: {spec.datadirVolumeClaimTemplate.storageClassName: fast}, expect: warn}
    - name: the StorageClass of the PVCs
      claims: {datadir-stock-0: 40Gi}
      edit: {spec.datadirVolumeClaimTemplate.storageClassName: standard}
      expect: allow
  oracle-mysql/datadir-drift:
    - {name: a dropped growth, scan: {}, claims: {datadir-stock-0: 20Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {datadir-stock-0: 40Gi}, expect: allow}
  oracle-mysql/version-step:
    - {name: a series down, given: {status.cluster.status: ONLINE}, edit: {spec.version: 8.0.40}, expect: deny}
    - name: while a member is down
      given: {status.cluster.status: ONLINE_PARTIAL}
      edit: {spec.version: 8.0.40}
      expect: warn
    - {name: the next series, edit: {spec.version: 9.1.0}, expect: allow}
  oracle-mysql/busy:
    - {name: scaled at the start, given: {status.cluster.status: PENDING}, edit: {spec.instances: 5}, expect: warn}
    - name: routers at the start
      given: {status.cluster.status: INITIALIZING}
      edit: {spec.router.instances: 2}
      expect: warn
    - name: once it was online
      given: {status.cluster.status: PENDING, status.createTime: "2026-01-05T10:00:00Z"}
      edit: {spec.instances: 5}
      expect: allow
    - {name: while it is online, given: {status.cluster.status: ONLINE}, edit: {spec.instances: 5}, expect: allow}
    - name: a backup profile at the start
      given: {status.cluster.status: PENDING}
      edit: {spec.backupProfiles: [{name: daily}]}
      expect: allow
  oracle-mysql/pod-spec:
    - name: resources
      edit: {spec.podSpec.containers: [{name: mysql, resources: {requests: {memory: 4Gi}}}]}
      expect: warn
      mentions: ": changed"
    - {name: of the routers, edit: {spec.router.podSpec.nodeSelector.zone: a}, expect: warn}
    - name: respelled
      given: {spec.podSpec.containers: [{name: mysql, resources: {requests: {memory: 4Gi}}}]}
      edit: {"spec.podSpec.containers[0].resources.requests.memory": 4096Mi}
      expect: allow
    - {name: pod labels, edit: {spec.podLabels.team: stock}, expect: allow}
  oracle-mysql/creation-only:
    - {name: another Secret, edit: {spec.secretName: other}, expect: warn}
    - {name: a keyring, edit: {spec.keyring.file: {fileName: keys, storage: {emptyDir: {}}}}, expect: warn}
    - name: how pods start
      edit:
        spec.serviceAccountName: db
        spec.imagePullSecrets: [{name: pull}]
        spec.datadirPermissions.setRightsUsingInitContainer: false
      expect: warn
      mentions: [serviceAccountName, imagePullSecrets, datadirPermissions]
    - {name: host names, edit: {spec.serviceFqdnTemplate: "{service}.{namespace}.svc"}, expect: warn}
    - {name: a selector, edit: {spec.datadirVolumeClaimTemplate.selector.matchLabels.disk: ssd}, expect: warn}
    - name: the defaults written out
      edit: {spec.baseServerId: 1000, spec.datadirVolumeClaimTemplate.accessModes: [ReadWriteOnce]}
      expect: allow
    - {name: server ids, edit: {spec.baseServerId: 2000}, expect: warn}
    - {name: access modes, edit: {spec.datadirVolumeClaimTemplate.accessModes: [ReadWriteOncePod]}, expect: warn}
    - {name: a setting, edit: {spec.mycnf: "[mysqld]\nmax_connections=500\n"}, expect: warn, mentions: "mycnf: changed"}
    - {name: empty, edit: {spec.mycnf: ""}, expect: allow}
    - name: a setting of a read replica
      given: {spec.readReplicas: [{name: reports, baseServerId: 2000}]}
      edit: {"spec.readReplicas[0].mycnf": "[mysqld]\nmax_connections=500\n"}
      expect: warn
  oracle-mysql/init-db:
    - name: added
      edit: {spec.initDB.clone: {donorUrl: old.db.svc, secretKeyRef: {name: old}}}
      expect: warn
      mentions: ": changed"
    - name: taken out
      given: {spec.initDB.clone: {donorUrl: old.db.svc, secretKeyRef: {name: old}}}
      edit: {spec.initDB: null}
      expect: allow
