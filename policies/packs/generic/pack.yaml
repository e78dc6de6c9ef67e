apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: generic
  title: Generic checks for any custom resource
  description: >-
    Judges by the names of fields and by what a resource owns. It knows nothing of the operator, so it only warns. `check`
    applies it to any custom resource. The webhook applies it to the stateful kinds below, to those in the setting
    `genericResources`, and to kinds that have a pack, wherever that says nothing.
matchUnguarded: true

category: ignored
policies:
  - id: generic/disk-shrink
    rule: storage-shape
    finds: shrink
    withPacks: where-silent
    action: warn
    harm: This looks like a disk size, and PVs cannot shrink. Most operators ignore such an edit or stall on it.
    remedy: Keep {old}, unless the operator's manual says how it moves data to smaller disks.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#expanding-persistent-volumes-claims

  - id: generic/storage-class
    rule: storage-shape
    finds: class-change
    withPacks: where-silent
    action: warn
    harm: PVs cannot move to another StorageClass. Most operators ignore such an edit or stall on it.
    remedy: Keep {old}, unless the operator's manual says how it moves data to new disks.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#persistentvolumeclaims

  - id: generic/cannot-expand
    rule: storage-shape
    finds: blocked-growth
    withPacks: where-silent
    since: "0.2"
    action: warn
    harm: This looks like a disk size, and the disk cannot grow. Most operators ignore such an edit or stall on it.
    remedy: Keep {old}, or let the StorageClass expand first, if its driver can.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#expanding-persistent-volumes-claims

  - id: generic/claim-template
    rule: storage-shape
    finds: template-change
    withPacks: where-silent
    since: "0.2"
    action: warn
    harm: The disks of running pods are fixed. Most operators ignore such an edit, stall on it, or start the pods without their data.
    remedy: Keep the disks as they are, unless the operator's manual says that it can change them.
    source: https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#stable-storage

  - id: generic/disk-drift
    rule: shape-drift
    withPacks: where-silent
    since: "0.3"
    action: warn
    harm: This looks like a disk size, and the operator has not given it to the PVCs.
    remedy: Write the size that the PVCs have, or resize them as the operator's manual says.
    source: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#expanding-persistent-volumes-claims

  - id: generic/version-step
    rule: version-shape
    withPacks: where-silent
    since: "0.2"
    action: warn
    category: outage
    harm: The database may not start on its files in this version.
    remedy: Keep {old}, unless the operator's manual says that it can take this step. Else restore a dump into a new cluster.
    source: The table of database engines

  - id: generic/no-node
    rule: node-fit
    withPacks: always
    since: "0.2"
    action: warn
    category: outage
    harm: A pod that fits on no node stays Pending once it is replaced, unless an autoscaler adds one. Many operators then wait for it, even after a rollback.
    remedy: Check the labels and sizes in `kubectl get nodes --show-labels`, or add the nodes first.
    source: https://github.com/cloudnative-pg/cloudnative-pg/issues/3541

  - id: generic/selector-label
    rule: selector-label
    withPacks: where-silent
    since: "0.3"
    action: warn
    category: outage
    harm: A StatefulSet's selector cannot change. The operator gets stuck, or its Services move to labels that no pod has.
    remedy: Keep these labels as they are, unless the operator's manual says that they can change.
    source: https://github.com/druid-io/druid-operator/issues/318

  - id: generic/request-above-limit
    rule: request-bounds
    withPacks: where-silent
    since: "0.2"
    action: warn
    category: stuck
    harm: Kubernetes refuses such a pod. The operator stalls on it, or a pod that it replaces does not come back.
    remedy: Raise the limit to the request, or lower the request, in the same edit.
    source: https://github.com/elastic/cloud-on-k8s/issues/2854

  - id: generic/emptydir-restart
    rule: scratch-restart
    withoutCopies: Prometheus
    withPacks: always
    since: "0.2"
    action: warn
    category: data-loss
    harm: An emptyDir goes with its pod, and this data has no other copy.
    remedy: Copy out what you need first, and give the resource a PVC.
    source: https://github.com/prometheus-operator/prometheus-operator/issues/375

  - id: generic/delete
    rule: takes-storage
    withPacks: where-silent
    since: "0.2"
    action: warn
    category: data-loss
    harm: It owns PVCs or snapshots, so they are deleted with it.
    remedy: Make sure of a backup. The label stateguard.dev/protect=true on the resource stops such a delete.
    source: https://kubernetes.io/docs/concepts/architecture/garbage-collection/

statefulKinds:
  - {group: app.redislabs.com, kind: RedisEnterpriseCluster, resource: redisenterpriseclusters}
  - {group: apps.emqx.io, kind: EMQX, resource: emqxes}
  - {group: apps.foundationdb.org, kind: FoundationDBCluster, resource: foundationdbclusters}
  - {group: apps.kubeblocks.io, kind: Cluster, resource: clusters}
  - {group: apps.nebula-graph.io, kind: NebulaCluster, resource: nebulaclusters}
  - {group: asdb.aerospike.com, kind: AerospikeCluster, resource: aerospikeclusters}
  - {group: broker.amq.io, kind: ActiveMQArtemis, resource: activemqartemises}
  - {group: couchbase.com, kind: CouchbaseCluster, resource: couchbaseclusters}
  - {group: database.arangodb.com, kind: ArangoDeployment, resource: arangodeployments}
  - {group: database.oracle.com, kind: SingleInstanceDatabase, resource: singleinstancedatabases}
  - {group: databases.spotahome.com, kind: RedisFailover, resource: redisfailovers}
  - {group: db.orange.com, kind: CassandraCluster, resource: cassandraclusters}
  - {group: doris.selectdb.com, kind: DorisCluster, resource: dorisclusters}
  - {group: druid.apache.org, kind: Druid, resource: druids}
  - {group: druid.gardener.cloud, kind: Etcd, resource: etcds}
  - {group: etcd.aenix.io, kind: EtcdCluster, resource: etcdclusters}
  - {group: everest.percona.com, kind: DatabaseCluster, resource: databaseclusters}
  - {group: greptime.io, kind: GreptimeDBCluster, resource: greptimedbclusters}
  - {group: hazelcast.com, kind: Hazelcast, resource: hazelcasts}
  - {group: hyperspike.io, kind: Valkey, resource: valkeys}
  - {group: infinispan.org, kind: Infinispan, resource: infinispans}
  - {group: kafka.banzaicloud.io, kind: KafkaCluster, resource: kafkaclusters}
  - {group: kubedb.com, kind: Cassandra, resource: cassandras}
  - {group: kubedb.com, kind: ClickHouse, resource: clickhouses}
  - {group: kubedb.com, kind: Elasticsearch, resource: elasticsearches}
  - {group: kubedb.com, kind: Kafka, resource: kafkas}
  - {group: kubedb.com, kind: MariaDB, resource: mariadbs}
  - {group: kubedb.com, kind: MongoDB, resource: mongodbs}
  - {group: kubedb.com, kind: MSSQLServer, resource: mssqlservers}
  - {group: kubedb.com, kind: MySQL, resource: mysqls}
  - {group: kubedb.com, kind: PerconaXtraDB, resource: perconaxtradbs}
  - {group: kubedb.com, kind: Postgres, resource: postgreses}
  - {group: kubedb.com, kind: RabbitMQ, resource: rabbitmqs}
  - {group: kubedb.com, kind: Redis, resource: redises}
  - {group: kubedb.com, kind: Solr, resource: solrs}
  - {group: kubedb.com, kind: ZooKeeper, resource: zookeepers}
  - {group: kubegres.reactive-tech.io, kind: Kubegres, resource: kubegres}
  - {group: logging.openshift.io, kind: Elasticsearch, resource: elasticsearches}
  - {group: logstash.k8s.elastic.co, kind: Logstash, resource: logstashes}
  - {group: loki.grafana.com, kind: LokiStack, resource: lokistacks}
  - {group: mariadb.mmontes.io, kind: MariaDB, resource: mariadbs}
  - {group: milvus.io, kind: Milvus, resource: milvuses}
  - {group: mongodb.com, kind: MongoDB, resource: mongodb}
  - {group: mysql.presslabs.org, kind: MysqlCluster, resource: mysqlclusters}
  - {group: mysql.radondb.com, kind: MysqlCluster, resource: mysqlclusters}
  - {group: nifi.konpyutaika.com, kind: NifiCluster, resource: nificlusters}
  - {group: oceanbase.oceanbase.com, kind: OBCluster, resource: obclusters}
  - {group: oracle.db.anthosapis.com, kind: Instance, resource: instances}
  - {group: platform.confluent.io, kind: Kafka, resource: kafkas}
  - {group: postgresql.k8s.enterprisedb.io, kind: Cluster, resource: clusters, upgrades: true}
  - {group: ps.percona.com, kind: PerconaServerMySQL, resource: perconaservermysqls}
  - {group: pubsubplus.solace.com, kind: PubSubPlusEventBroker, resource: pubsubpluseventbrokers}
  - {group: risingwave.risingwavelabs.com, kind: RisingWave, resource: risingwaves}
  - {group: rocketmq.apache.org, kind: Broker, resource: brokers}
  - {group: seaweed.seaweedfs.com, kind: Seaweed, resource: seaweeds}
  - {group: stackgres.io, kind: SGCluster, resource: sgclusters}
  - {group: tempo.grafana.com, kind: TempoMonolithic, resource: tempomonolithics}
  - {group: tempo.grafana.com, kind: TempoStack, resource: tempostacks}
  - {group: vault.banzaicloud.com, kind: Vault, resource: vaults}
  - {group: vertica.com, kind: VerticaDB, resource: verticadbs}
  - {group: ydb.tech, kind: Storage, resource: storages}
  - {group: zookeeper.pravega.io, kind: ZookeeperCluster, resource: zookeeperclusters}
