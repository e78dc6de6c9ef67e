apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  tiflashSize: "spec.tiflash.storageClaims[0].resources.requests.storage"
  log: {name: log, storageSize: 2Gi, mountPath: /log}
object:
  apiVersion: pingcap.com/v1alpha1
  kind: TidbCluster
  metadata: {name: trade, namespace: shop}
  spec:
    version: v8.5.2
    configUpdateStrategy: RollingUpdate
    pd: {baseImage: pingcap/pd, replicas: 3, requests: {storage: 10Gi}}
    tikv:
      baseImage: pingcap/tikv
      replicas: 4
      requests: {storage: 200Gi}
      storageVolumes: [{name: raft, storageSize: 20Gi, mountPath: /raft}]
    tidb: {baseImage: pingcap/tidb, replicas: 2}
    tiflash: {baseImage: pingcap/tiflash, replicas: 1, storageClaims: [{resources: {requests: {storage: 50Gi}}}]}
  status: {clusterID: "7"}
cases:
  tidb/storage-shrink:
    - {name: TiKV, edit: {spec.tikv.requests.storage: 100Gi}, expect: warn}
    - name: a failed growth reverted
      claims: {pd-trade-pd-0: 5Gi}
      edit: {spec.pd.requests.storage: 5Gi}
      expect: allow
    - {name: by replacement, edit: {spec.tikv.requests.storage: 100Gi, spec.enablePVCReplace: true}, expect: allow}
  tidb/storage-cannot-expand:
    - name: a fixed StorageClass
      claims: {tikv-trade-tikv-0: {size: 200Gi, class: fixed}}
      edit: {spec.tikv.requests.storage: 1Ti}
      expect: warn
    - {name: a StorageClass that expands, edit: {spec.tikv.requests.storage: 1Ti}, expect: allow}
  tidb/storage-class:
    - {name: another StorageClass, edit: {spec.pd.storageClassName: fast}, expect: warn}
    - name: reverted
      given: {spec.pd.storageClassName: fast}
      claims: {pd-trade-pd-0: 10Gi}
      edit: {spec.pd.storageClassName: standard}
      expect: allow
  tidb/storage-drift:
    - {name: a dropped edit, scan: {}, claims: {tikv-trade-tikv-0: 100Gi}, expect: warn}
    - {name: in step, scan: {}, claims: {tikv-trade-tikv-0: 200Gi}, expect: allow}
  tidb/extra-shrink:
    - {name: smaller, edit: {"spec.tikv.storageVolumes[0].storageSize": 10Gi}, expect: warn}
    - name: by replacement
      edit: {"spec.tikv.storageVolumes[0].storageSize": 10Gi, spec.enablePVCReplace: true}
      expect: allow
  tidb/extra-cannot-expand:
    - name: a fixed StorageClass
      claims: {tikv-raft-trade-tikv-0: {size: 20Gi, class: fixed}}
      edit: {"spec.tikv.storageVolumes[0].storageSize": 30Gi}
      expect: warn
    - {name: a StorageClass that expands, edit: {"spec.tikv.storageVolumes[0].storageSize": 30Gi}, expect: allow}
  tidb/extra-class:
    - {name: another StorageClass, edit: {"spec.tikv.storageVolumes[0].storageClassName": fast}, expect: warn}
    - name: by replacement
      edit: {"spec.tikv.storageVolumes[0].storageClassName": fast, spec.enablePVCReplace: true}
      expect: allow
  tidb/tiflash-shrink:
    - {name: smaller, edit: {$tiflashSize: 10Gi}, expect: warn}
    - {name: reverted, claims: {data0-trade-tiflash-0: 10Gi}, edit: {$tiflashSize: 10Gi}, expect: allow}
  tidb/tiflash-cannot-expand:
    - name: a fixed StorageClass
      claims: {data0-trade-tiflash-0: {size: 50Gi, class: fixed}}
      edit: {$tiflashSize: 1Ti}
      expect: warn
    - {name: a StorageClass that expands, edit: {$tiflashSize: 1Ti}, expect: allow}
  tidb/tiflash-class:
    - {name: another StorageClass, edit: {"spec.tiflash.storageClaims[0].storageClassName": fast}, expect: warn}
    - name: with TiFlash new
      given: {spec.tiflash: null}
      edit: {spec.tiflash: {replicas: 1, storageClaims: [{storageClassName: fast}]}}
      expect: allow
  tidb/volume-added:
    - {name: to TiDB, edit: {spec.tidb.storageVolumes: [$log]}, expect: deny}
    - {name: to PD, edit: {spec.pd.storageVolumes: [$log]}, expect: deny}
    - {name: without a mount, edit: {spec.pd.storageVolumes: [{name: log, storageSize: 2Gi}]}, expect: warn}
    - name: to TiCDC
      given: {spec.ticdc.replicas: 1}
      edit: {spec.ticdc.storageVolumes: [$log]}
      expect: deny
    - name: with a new component
      edit: {spec.ticdc: {replicas: 1, storageVolumes: [{name: sort, storageSize: 2Gi}]}}
      expect: allow
    - name: by replacement
      edit: {spec.tidb.storageVolumes: [$log], spec.enablePVCReplace: true}
      expect: allow
    - name: put back
      claims: {tidb-log-trade-tidb-0: 2Gi}
      edit: {spec.tidb.storageVolumes: [$log]}
      expect: allow
    - name: put back elsewhere
      given: {spec.ticdc.replicas: 1}
      claims: {pd-a-trade-pd-0: 1Gi, ticdc-a-trade-ticdc-0: 1Gi}
      edit:
        spec.pd.storageVolumes: [{name: a, storageSize: 1Gi}]
        spec.ticdc.storageVolumes: [{name: a, storageSize: 1Gi}]
      expect: allow
    - name: before the cluster has formed
      given: {status: null}
      edit: {spec.tidb.storageVolumes: [$log]}
      expect: warn
  tidb/volume-removed:
    - name: removed
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: trade-tikv}}
      claims: {tikv-raft-trade-tikv-0: 20Gi}
      edit: {spec.tikv.storageVolumes: null}
      expect: warn
    - {name: by replacement, edit: {spec.tikv.storageVolumes: null, spec.enablePVCReplace: true}, expect: allow}
    - name: a failed addition reverted
      cluster: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: trade-tikv}}
      edit: {spec.tikv.storageVolumes: null}
      expect: allow
    - name: failed additions elsewhere reverted
      given:
        spec.pd.storageVolumes: [{name: a, storageSize: 1Gi}]
        spec.tidb.storageVolumes: [{name: a, storageSize: 1Gi}]
        spec.ticdc: {replicas: 1, storageVolumes: [{name: a, storageSize: 1Gi}]}
      cluster:
        - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: trade-pd}}
        - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: trade-tidb}}
        - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: trade-ticdc}}
      edit: {spec.pd.storageVolumes: null, spec.tidb.storageVolumes: null, spec.ticdc.storageVolumes: null}
      expect: allow
    - {name: with nothing found, edit: {spec.tikv.storageVolumes: null}, expect: warn}
  tidb/volume-moved:
    - {name: moved, edit: {"spec.tikv.storageVolumes[0].mountPath": /wal}, expect: warn}
    - {name: grown, edit: {"spec.tikv.storageVolumes[0].storageSize": 30Gi}, expect: allow}
  tidb/tiflash-disk-count:
    - name: one more
      edit:
        spec.tiflash.storageClaims: [{resources: {requests: {storage: 50Gi}}}, {resources: {requests: {storage: 50Gi}}}]
      expect: warn
    - {name: TiFlash removed, given: {spec.tiflash.replicas: 0}, edit: {spec.tiflash: null}, expect: allow}
  tidb/growth-over-limit:
    - name: the limit stays
      given: {spec.tikv.limits.storage: 200Gi}
      edit: {spec.tikv.requests.storage: 300Gi}
      expect: warn
    - name: both
      given: {spec.tikv.limits.storage: 200Gi}
      edit: {spec.tikv.requests.storage: 300Gi, spec.tikv.limits.storage: 300Gi}
      expect: allow
  tidb/data-folder:
    - {name: set, edit: {spec.tikv.dataSubDir: data}, expect: warn}
    - {name: the default written out, edit: {spec.pd.dataSubDir: ""}, expect: allow}
  tidb/too-few-stores:
    - {name: to two, edit: {spec.tikv.replicas: 2}, expect: warn}
    - {name: to three, edit: {spec.tikv.replicas: 3}, expect: allow}
    - name: with five copies
      given: {spec.pd.config.replication.max-replicas: 5}
      edit: {spec.tikv.replicas: 3}
      expect: warn
    - name: with one copy
      given: {spec.pd.config.replication.max-replicas: 1}
      edit: {spec.tikv.replicas: 1}
      expect: allow
    - name: with one copy in TOML
      given: {spec.pd.config: "[replication]\nmax-replicas = 1\n"}
      edit: {spec.tikv.replicas: 1}
      expect: allow
    - name: to none
      given: {spec.pd.config: "[replication]\nmax-replicas = 1\n"}
      edit: {spec.tikv.replicas: 0}
      expect: warn
    - {name: part of another cluster, given: {spec.cluster.name: main}, edit: {spec.tikv.replicas: 1}, expect: allow}
    - name: with stores elsewhere
      given: {status.tikv.peerStores.9: {id: "9", ip: a, podName: a, state: Up, leaderCount: 1}}
      edit: {spec.tikv.replicas: 1}
      expect: allow
    - name: a scale-out that never began
      given: {status.tikv.statefulSet.replicas: 1}
      edit: {spec.tikv.replicas: 1}
      expect: allow
    - name: with five copies in TOML
      given: {spec.pd.config: "[replication]\nmax-replicas = 5\n"}
      edit: {spec.tikv.replicas: 3}
      expect: warn
    - name: with two copies in TOML
      given: {spec.pd.config: "[replication]\nmax-replicas = 2\n"}
      edit: {spec.tikv.replicas: 2}
      expect: allow
  tidb/scale-out-while-draining:
    - name: taken back too late
      given:
        status.tikv:
          statefulSet: {replicas: 5}
          stores: {"5": {id: "5", ip: a, podName: trade-tikv-4, state: Offline, leaderCount: 0}}
      edit: {spec.tikv.replicas: 5}
      expect: warn
    - name: a refused scale-in reverted
      given: {status.tikv.statefulSet.replicas: 5}
      edit: {spec.tikv.replicas: 5}
      expect: allow
    - name: to replace a store
      given:
        status.tikv:
          statefulSet: {replicas: 4}
          stores: {"2": {id: "2", ip: a, podName: trade-tikv-1, state: Offline, leaderCount: 0}}
      edit: {spec.tikv.replicas: 5}
      expect: allow
  tidb/component-removed:
    - {name: TiFlash, edit: {spec.tiflash: null}, expect: warn}
    - {name: TiDB, edit: {spec.tidb: null}, expect: warn}
    - {name: TiCDC, given: {spec.ticdc.replicas: 1}, edit: {spec.ticdc: null}, expect: warn}
    - {name: once scaled in, given: {spec.tidb.replicas: 0}, edit: {spec.tidb: null}, expect: allow}
  tidb/cluster-tls:
    - name: switched on
      given: {status.pd.leader: {id: "1", name: a, health: true, clientURL: "http://a"}}
      edit: {spec.tlsCluster.enabled: true}
      expect: deny
    - name: switched off
      given: {spec.tlsCluster.enabled: true, status.pd.leader: {id: "1", name: a, health: true, clientURL: "https://a"}}
      edit: {spec.tlsCluster: null}
      expect: deny
    - name: on reverted
      given: {spec.tlsCluster.enabled: true, status.pd.leader: {id: "1", name: a, health: true, clientURL: "http://a"}}
      edit: {spec.tlsCluster: null}
      expect: allow
    - name: off reverted
      given: {status.pd.leader: {id: "1", name: a, health: true, clientURL: "https://a"}}
      edit: {spec.tlsCluster.enabled: true}
      expect: allow
    - {name: with one PD, given: {spec.pd.replicas: 1}, edit: {spec.tlsCluster.enabled: true}, expect: warn}
    - {name: before the cluster has formed, given: {status: null}, edit: {spec.tlsCluster.enabled: true}, expect: warn}
    - {name: the default written out, edit: {spec.tlsCluster.enabled: false}, expect: allow}
  tidb/member-names:
    - name: both
      edit: {spec.clusterDomain: cluster.local, spec.acrossK8s: true}
      expect: warn
      mentions: [clusterDomain, acrossK8s]
    - {name: the default written out, edit: {spec.acrossK8s: false}, expect: allow}
  tidb/instance-label:
    - {name: set by a deployer, edit: {metadata.labels: {app.kubernetes.io/instance: shop}}, expect: warn}
    - name: reverted
      given: {metadata.labels: {app.kubernetes.io/instance: shop}}
      edit: {metadata.labels: null}
      expect: allow
  tidb/version-step:
    - {name: a minor release, edit: {spec.version: v8.1.0}, expect: warn}
    - name: by component
      given: {spec.pd.version: v8.5.2, spec.tikv.version: v8.5.2}
      edit: {spec.pd.version: v7.5.0, spec.tikv.version: v7.5.0}
      expect: warn
      mentions: [pd.version, tikv.version]
    - {name: a patch, edit: {spec.version: v8.5.1}, expect: allow}
    - name: before it reached TiKV
      given: {status.tikv.image: "pingcap/tikv:v8.1.0"}
      edit: {spec.version: v8.1.0}
      expect: allow
  tidb/image-ignored:
    - {name: beside baseImage, edit: {spec.tikv.image: "tikv:v8.5.3"}, expect: warn}
    - {name: with baseImage empty, edit: {spec.tikv.image: "tikv:v8.5.3", spec.tikv.baseImage: ""}, expect: allow}
  tidb/pd-stored-config:
    - {name: copies, edit: {spec.pd.config.replication.max-replicas: 5}, expect: warn}
    - {name: scheduling, edit: {spec.pd.config.schedule.leader-schedule-limit: 8}, expect: warn}
    - name: taken out
      given: {spec.pd.config.replication.max-replicas: 3}
      edit: {spec.pd.config: null}
      expect: allow
  tidb/pd-stored-section:
    - name: added
      given: {spec.pd.config: "lease = 3\n"}
      edit: {spec.pd.config: "lease = 3\n[schedule]\nmax-merge-region-size = 21\n"}
      expect: warn
      mentions: "config: changed"
    - name: something else
      given: {spec.pd.config: "lease = 3\n[schedule]\n"}
      edit: {spec.pd.config: "lease = 5\n[schedule]\n"}
      expect: allow
  tidb/config-in-place:
    - name: by default
      given: {spec.configUpdateStrategy: null}
      edit: {spec.tikv.config.log.level: warn}
      expect: warn
      mentions: "level: changed"
    - name: for this component
      given: {spec.configUpdateStrategy: null, spec.tikv.configUpdateStrategy: RollingUpdate}
      edit: {spec.tikv.config.log.level: warn}
      expect: allow
    - {name: rolled out, edit: {spec.tikv.config.log.level: warn}, expect: allow}
    - name: with an upgrade
      given: {spec.configUpdateStrategy: null}
      edit: {spec.tikv.config.log.level: warn, spec.version: v8.5.3}
      expect: allow
    - name: with a restart
      given: {spec.configUpdateStrategy: null}
      edit: {spec.tikv.config.log.level: warn, spec.tikv.annotations.restartedAt: now}
      expect: allow
  tidb/delete:
    - {name: version 1 keeps the PVCs, delete: {}, expect: allow}
  tidb/port:
    - {name: the SQL port, edit: {spec.tidb.config: "port = 80\n"}, expect: warn}
    - {name: the status port, edit: {spec.tidb.config: "[status]\n  status-port = 10079\n"}, expect: warn}
    - {name: the SQL port in a map, edit: {spec.tidb.config: {port: 3306}}, expect: warn}
    - {name: the status port in a map, edit: {spec.tidb.config: {status: {status-port: 8080}}}, expect: warn}
    - name: the defaults written out
      edit: {spec.tidb.config: "port = 4000\n[status]\nstatus-port = 10080\n"}
      expect: allow
    - {name: the defaults in a map, edit: {spec.tidb.config: {port: 4000, status: {status-port: 10080}}}, expect: allow}
    - {name: reverted, given: {spec.tidb.config: "port = 80\n"}, edit: {spec.tidb.config: ""}, expect: allow}
    - {name: on a later line, edit: {spec.tidb.config: "lease = \"45s\"\nport = 40000\n"}, expect: warn}
    - {name: in a comment, edit: {spec.tidb.config: "# port = 80\n# status-port = 81\n"}, expect: allow}
  tidb/config-not-toml:
    - name: indented too far
      edit: {spec.tidb.config: "[log]\nlevel = \"info\"\nstorageVolumes:\n- name: log\n"}
      expect: warn
    - {name: a colon in a value, edit: {spec.tidb.config: "# note: this\nsocket = \"a: b\"\n"}, expect: allow}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: core.pingcap.com/v1alpha1
  kind: TiKVGroup
  metadata: {name: hot, namespace: shop}
  spec:
    cluster: {name: trade}
    replicas: 4
    template: {spec: {version: v8.5.2, volumes: [{name: data, storage: 100Gi, mounts: [{type: data}]}]}}
cases:
  tidb/group-shrink:
    - {name: smaller, edit: {"spec.template.spec.volumes[0].storage": 50Gi}, expect: warn, mentions: refuses}
    - name: reverted
      claims: {data-hot-tikv-a1b2c3: 50Gi}
      edit: {"spec.template.spec.volumes[0].storage": 50Gi}
      expect: allow
  tidb/group-cannot-expand:
    - name: a fixed StorageClass
      claims: {data-hot-tikv-a1b2c3: {size: 100Gi, class: fixed}}
      edit: {"spec.template.spec.volumes[0].storage": 1Ti}
      expect: warn
      mentions: refuses
    - {name: a StorageClass that expands, edit: {"spec.template.spec.volumes[0].storage": 1Ti}, expect: allow}
  tidb/group-class:
    - {name: another StorageClass, edit: {"spec.template.spec.volumes[0].storageClassName": fast}, expect: warn}
    - {name: created, create: {"spec.template.spec.volumes[0].storageClassName": fast}, expect: allow}
  tidb/group-too-few-stores:
    - {name: to two, scale: 2, expect: warn}
    - {name: to three, scale: 3, expect: allow}
    - {name: a small group beside others, given: {spec.replicas: 2}, edit: {spec.replicas: 1}, expect: allow}
  tidb/version-step:
    - {name: of a group, edit: {spec.template.spec.version: v8.1.0}, expect: warn}
  tidb/delete:
    - {name: PD, given: {kind: PDGroup}, delete: {propagationPolicy: Orphan}, expect: warn, dataLoss: true}
    - {name: the cluster, given: {kind: Cluster, spec: {paused: false}}, delete: {}, expect: warn}
    - {name: stores are drained first, delete: {}, expect: allow}
