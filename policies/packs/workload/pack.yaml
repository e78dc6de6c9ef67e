apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: workload
  title: Databases in plain workloads
  description: >-
    Versions, data folders and settings are judged for the engines of the table, and the rest for any image. A workload that
    is created over existing data is judged as an update of what last ran there.
  since: "0.2"
match:
  - {group: apps, versions: v1, kind: StatefulSet, resource: statefulsets, scale: spec.replicas}
  - {group: apps, versions: v1, kind: Deployment, resource: deployments, scale: spec.replicas}
source: https://github.com/docker-library/docs/tree/master/postgres#pgdata

category: outage
policies:
  - id: workload/version-step
    rule: image-version
    harm: The new image would be given the old one's files.
    remedy: Keep the version, or bring an upgrade step or new storage.
    source: https://github.com/concourse/concourse/issues/8912

  - id: workload/data-folder-moved
    rule: data-folder
    finds: left
    operations: UPDATE
    category: data-loss
    harm: The database would start empty, and leave its files behind.
    remedy: Keep the mount and the data folder as they are, or move both together. To move the files, scale to 0 first.

  - id: workload/other-claim
    rule: data-folder
    finds: other-claim
    operations: UPDATE
    action: warn
    category: data-loss
    dataLoss: false
    harm: The database finds only what the other PVC holds.
    remedy: Copy the data over first, unless it is there already or is to be left.

  - id: workload/data-on-no-claim
    rule: data-folder
    finds: no-claim
    operations: CREATE
    action: warn
    category: data-loss
    dataLoss: false
    harm: The data is lost whenever the pod is replaced.
    remedy: Mount a PVC at {new} itself.

  - id: workload/fixed-setting
    rule: fixed-setting
    of: disk
    action: warn
    harm: This setting is fixed in the database's files.
    remedy: Keep {old}, or start on a new PVC.
    source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/service/StartupChecks.java

  - id: workload/first-start-variable
    rule: fixed-setting
    of: first-start
    action: warn
    category: ignored
    harm: The image reads this variable only on an empty data folder, so the database keeps the old value.
    remedy: Make the same change in the database itself.
    source: https://github.com/docker-library/docs/tree/master/postgres#environment-variables

  - id: workload/rollout-shares-claim
    rule: two-writers
    by: rollout
    kinds: Deployment
    action: warn
    harm: A rolling update runs two pods at once.
    remedy: >-
      Use the strategy Recreate, in the manifest too:
      `kubectl patch deployment {name} -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`.
    source: [https://github.com/stategraph/stategraph/issues/526, https://github.com/cloudnativedaysjp/dreamkast-infra/issues/1056]

  - id: workload/replicas-share-claim
    rule: two-writers
    by: scale
    operations: [CREATE, UPDATE]
    action: warn
    harm: All replicas mount the same PVC.
    remedy: Keep one replica, or give each its own PVC with a StatefulSet's volumeClaimTemplates.
    source: https://kubernetes.io/docs/tasks/run-application/run-single-instance-stateful-application/#updating

  - id: workload/quorum
    rule: quorum
    kinds: StatefulSet
    action: warn
    harm: Those who are left are no majority of the members, so the cluster loses its quorum.
    remedy: Remove one member at a time, and take each out of the cluster first.
    source: https://github.com/bitnami/charts/issues/10009

  - id: workload/servers-share-claim
    rule: two-writers
    by: another-workload
    operations: [CREATE, UPDATE]
    since: "0.3"
    action: warn
    harm: Two servers on the same files lock each other out, or damage them.
    remedy: Scale the other one to 0 first, or give this one its own PVC.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#access-modes

  - id: workload/starts-empty
    rule: left-behind
    operations: [CREATE, UPDATE]
    since: "0.3"
    action: warn
    category: data-loss
    harm: Under a new name the pods do not find their data, and the database comes up empty.
    remedy: Keep the old names, as most charts can with fullnameOverride, or mount the PVC {new}.
    source: [https://github.com/wekan/wekan/issues/3375, https://github.com/mattermost/mattermost-helm/issues/260]

  - id: workload/replaced-by-empty
    rule: left-behind
    operations: DELETE
    since: "0.3"
    action: warn
    category: data-loss
    dataLoss: false
    harm: Unless the data was copied, the database now runs empty.
    remedy: Keep the old names, as most charts can with fullnameOverride, or mount the PVC {new}.
    afterwards: To go on with that data, roll the release back, or mount the PVC {new}.
    source: https://github.com/wekan/wekan/issues/3375

  - id: workload/file-owner
    rule: file-owner
    since: "0.3"
    action: warn
    harm: The files keep their owner, and a new fsGroup changes their mode. The server may refuse them or be unable to write them.
    remedy: Keep the user and the fsGroup, or add an init container that runs chown on the data.
    source: https://github.com/percona/percona-helm-charts/issues/494

  - id: workload/volume-root
    rule: volume-root
    since: "0.3"
    action: warn
    harm: The root of an ext filesystem holds lost+found, and the first start fails on a folder that is not empty.
    remedy: Give the mount a subPath, or name a folder below it as the data folder, as with PGDATA.
    source: https://github.com/opf/openproject-docker-compose/issues/34

  - id: workload/claim-not-mounted
    rule: misplaced-claim
    since: "0.3"
    action: warn
    category: data-loss
    dataLoss: false
    harm: The server writes into its container, and loses that whenever it restarts.
    remedy: Mount the PVC in this container, at its data folder.
    source: https://github.com/threeport/threeport/issues/511

  - id: workload/emptydir-lost
    rule: scratch-data
    since: "0.3"
    action: warn
    category: data-loss
    harm: An emptyDir goes with its pod, and the next pod starts without these files.
    remedy: Copy out what you need first. If the data may go, label the workload stateguard.dev/disposable=true.
    source: https://github.com/deis/monitor/issues/191

  - id: workload/no-node
    rule: workload-fit
    since: "0.3"
    action: warn
    harm: A pod that fits on no node stays Pending, unless an autoscaler adds one.
    remedy: Check the labels and sizes in `kubectl get nodes --show-labels`, or add the nodes first.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#node-affinity

  - id: workload/galera-members
    rule: regrouping
    finds: galera-count
    kinds: StatefulSet
    since: "0.3"
    action: warn
    harm: Galera may not form its cluster again by itself.
    remedy: Scale to 1 first, and wait until the others have left. Afterwards, bootstrap from the member whose grastate.dat has the highest seqno.
    source: [https://github.com/bitnami/charts/issues/8721, https://galeracluster.com/library/documentation/crash-recovery.html]

  - id: workload/ordered-start
    rule: regrouping
    finds: ordered-start
    kinds: StatefulSet
    since: "0.3"
    action: warn
    harm: After all pods have stopped, the first RabbitMQ node waits for its peers, which do not start until it is ready.
    remedy: Create the StatefulSet with podManagementPolicy Parallel, or let the readiness probe run only rabbitmq-diagnostics ping.
    source: https://www.rabbitmq.com/docs/clustering#restarting-readiness-probes

  - id: workload/pool-size
    rule: regrouping
    finds: pool-size
    kinds: StatefulSet
    operations: UPDATE
    since: "0.3"
    harm: MinIO writes the size of a pool to its drives, and does not start with another one.
    remedy: Keep the pool as it is. For more room, add a second pool after it.
    source: ["minio/minio: cmd/format-erasure.go, checkFormatErasureValues", "minio/minio: docs/distributed/README.md, Expanding existing distributed setup"]
