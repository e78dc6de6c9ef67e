# Written by `stateguard webhook-config --needs`.
closed:
  - apiGroups: [acid.zalan.do]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [postgresqls]
    scope: Namespaced
  - apiGroups: [cassandra.datastax.com]
    apiVersions: [v1beta1]
    operations: [UPDATE]
    resources: [cassandradatacenters]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [cephclusters]
    scope: Namespaced
  - apiGroups: [clickhouse-keeper.altinity.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [clickhousekeeperinstallations]
    scope: Namespaced
  - apiGroups: [clickhouse.altinity.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [clickhouseinstallations]
    scope: Namespaced
  - apiGroups: [cloud.crate.io]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [cratedbs]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [redpandas]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [schemas]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [topics]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [pdgroups]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [tiflashgroups]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [tikvgroups]
    scope: Namespaced
  - apiGroups: [crdb.cockroachlabs.com]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [crdbclusters]
    scope: Namespaced
  - apiGroups: [dragonflydb.io]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [dragonflies]
    scope: Namespaced
  - apiGroups: [elasticsearch.k8s.elastic.co]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [hdfs.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [hdfsclusters]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [k8ssandra.io]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [k8ssandraclusters]
    scope: Namespaced
  - apiGroups: [kafka.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [kafkaclusters]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [UPDATE]
    resources: [kafkas]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [UPDATE]
    resources: [kafkanodepools]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [UPDATE]
    resources: [kafkatopics]
    scope: Namespaced
  - apiGroups: [minio.min.io]
    apiVersions: [v2]
    operations: [UPDATE]
    resources: [tenants]
    scope: Namespaced
  - apiGroups: [moco.cybozu.com]
    apiVersions: [v1beta2]
    operations: [UPDATE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mongodbcommunity.mongodb.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [mongodbcommunity]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [alertmanagers]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [prometheuses]
    scope: Namespaced
  - apiGroups: [mysql.oracle.com]
    apiVersions: [v2]
    operations: [UPDATE]
    resources: [innodbclusters]
    scope: Namespaced
  - apiGroups: [nifi.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [opensearch.opster.io]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [opensearch.org]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vlagents]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vlclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vlsingles]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vmagents]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vmalertmanagers]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vmclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vmsingles]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vtclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [vtsingles]
    scope: Namespaced
  - apiGroups: [pgv2.percona.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [perconapgclusters]
    scope: Namespaced
  - apiGroups: [pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [tidbclusters]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [databaseroles]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [publications]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [subscriptions]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaservermongodbs]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaservermongodbbackups]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaxtradbclusters]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaxtradbclusterbackups]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [UPDATE]
    resources: [rabbitmqclusters]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [UPDATE]
    resources: [redis]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [UPDATE]
    resources: [redisclusters]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [UPDATE]
    resources: [redisreplications]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [UPDATE]
    resources: [redissentinels]
    scope: Namespaced
  - apiGroups: [scylla.scylladb.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [scyllaclusters]
    scope: Namespaced
  - apiGroups: [solr.apache.org]
    apiVersions: [v1beta1]
    operations: [UPDATE]
    resources: [solrclouds]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [starrocksclusters]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [starrockswarehouses]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [zookeeperclusters]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [zookeeperznodes]
    scope: Namespaced
controlPlaneUsers: [system:kube-controller-manager, system:kube-scheduler, system:serviceaccount:openshift-monitoring:cluster-monitoring-operator, system:serviceaccount:kube-system:namespace-controller, system:serviceaccount:kube-system:generic-garbage-collector, system:serviceaccount:kube-system:statefulset-controller, system:serviceaccount:kube-system:persistent-volume-binder, system:serviceaccount:kube-system:pvc-protection-controller, system:serviceaccount:kube-system:expand-controller, system:serviceaccount:kube-system:ephemeral-volume-controller, system:serviceaccount:kube-system:attachdetach-controller]
deployments:
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [deployments]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [deployments/scale]
    scope: Namespaced
genericOperations: [CREATE, UPDATE, DELETE]
mutating:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [persistentvolumeclaims]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [statefulsets]
    scope: Namespaced
  - apiGroups: [cloud.crate.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [cratedbs]
    scope: Namespaced
  - apiGroups: [opensearch.opster.io]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [opensearch.org]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [opensearchclusters]
    scope: Namespaced
open:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [namespaces]
    scope: Cluster
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [persistentvolumes]
    scope: Cluster
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [persistentvolumeclaims]
    scope: Namespaced
  - apiGroups: [acid.zalan.do]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [postgresqls]
    scope: Namespaced
  - apiGroups: [apiextensions.k8s.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [customresourcedefinitions]
    scope: Cluster
  - apiGroups: [app.redislabs.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [redisenterpriseclusters]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [statefulsets]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [statefulsets/scale]
    scope: Namespaced
  - apiGroups: [apps.emqx.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [emqxes]
    scope: Namespaced
  - apiGroups: [apps.foundationdb.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [foundationdbclusters]
    scope: Namespaced
  - apiGroups: [apps.kubeblocks.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [apps.nebula-graph.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [nebulaclusters]
    scope: Namespaced
  - apiGroups: [asdb.aerospike.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [aerospikeclusters]
    scope: Namespaced
  - apiGroups: [broker.amq.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [activemqartemises]
    scope: Namespaced
  - apiGroups: [cassandra.datastax.com]
    apiVersions: [v1beta1]
    operations: [CREATE, DELETE]
    resources: [cassandradatacenters]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cephblockpools]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cephblockpoolradosnamespaces]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [cephclusters]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cephfilesystems]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cephfilesystemsubvolumegroups]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cephobjectstores]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cephobjectzones]
    scope: Namespaced
  - apiGroups: [clickhouse-keeper.altinity.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [clickhousekeeperinstallations]
    scope: Namespaced
  - apiGroups: [clickhouse.altinity.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [clickhouseinstallations]
    scope: Namespaced
  - apiGroups: [cloud.crate.io]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [cratedbs]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [redpandas]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [schemas]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [topics]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [pdgroups]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [tiflashgroups]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [tikvgroups]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [tikvgroups/scale]
    scope: Namespaced
  - apiGroups: [couchbase.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [couchbaseclusters]
    scope: Namespaced
  - apiGroups: [crdb.cockroachlabs.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [crdbclusters]
    scope: Namespaced
  - apiGroups: [database.arangodb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [arangodeployments]
    scope: Namespaced
  - apiGroups: [database.oracle.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [singleinstancedatabases]
    scope: Namespaced
  - apiGroups: [databases.spotahome.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [redisfailovers]
    scope: Namespaced
  - apiGroups: [db.orange.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cassandraclusters]
    scope: Namespaced
  - apiGroups: [doris.selectdb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [dorisclusters]
    scope: Namespaced
  - apiGroups: [dragonflydb.io]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [dragonflies]
    scope: Namespaced
  - apiGroups: [druid.apache.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [druids]
    scope: Namespaced
  - apiGroups: [druid.gardener.cloud]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [etcds]
    scope: Namespaced
  - apiGroups: [elasticsearch.k8s.elastic.co]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [etcd.aenix.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [etcdclusters]
    scope: Namespaced
  - apiGroups: [everest.percona.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [databaseclusters]
    scope: Namespaced
  - apiGroups: [greptime.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [greptimedbclusters]
    scope: Namespaced
  - apiGroups: [hazelcast.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [hazelcasts]
    scope: Namespaced
  - apiGroups: [hdfs.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [hdfsclusters]
    scope: Namespaced
  - apiGroups: [hyperspike.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [valkeys]
    scope: Namespaced
  - apiGroups: [infinispan.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [infinispans]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [backups]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [grants]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [mariadbs/scale]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [physicalbackups]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [users]
    scope: Namespaced
  - apiGroups: [k8ssandra.io]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [k8ssandraclusters]
    scope: Namespaced
  - apiGroups: [kafka.banzaicloud.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [kafkaclusters]
    scope: Namespaced
  - apiGroups: [kafka.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [kafkaclusters]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [CREATE, DELETE]
    resources: [kafkas]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [CREATE, DELETE]
    resources: [kafkanodepools]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [UPDATE]
    resources: [kafkanodepools/scale]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [CREATE, DELETE]
    resources: [kafkatopics]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [cassandras]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [clickhouses]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [kafkas]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mssqlservers]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mongodbs]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mysqls]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [perconaxtradbs]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [postgreses]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [rabbitmqs]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [redises]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [solrs]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [zookeepers]
    scope: Namespaced
  - apiGroups: [kubegres.reactive-tech.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [kubegres]
    scope: Namespaced
  - apiGroups: [logging.openshift.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [logstash.k8s.elastic.co]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [logstashes]
    scope: Namespaced
  - apiGroups: [loki.grafana.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [lokistacks]
    scope: Namespaced
  - apiGroups: [mariadb.mmontes.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [milvus.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [milvuses]
    scope: Namespaced
  - apiGroups: [minio.min.io]
    apiVersions: [v2]
    operations: [CREATE, DELETE]
    resources: [tenants]
    scope: Namespaced
  - apiGroups: [moco.cybozu.com]
    apiVersions: [v1beta2]
    operations: [CREATE, DELETE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mongodb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mongodb]
    scope: Namespaced
  - apiGroups: [mongodbcommunity.mongodb.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [mongodbcommunity]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [alertmanagers]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [alertmanagers/scale]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [prometheuses]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [prometheuses/scale]
    scope: Namespaced
  - apiGroups: [mysql.oracle.com]
    apiVersions: [v2]
    operations: [CREATE, DELETE]
    resources: [innodbclusters]
    scope: Namespaced
  - apiGroups: [mysql.presslabs.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mysql.radondb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [nifi.konpyutaika.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [nifi.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [objectbucket.io]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [objectbucketclaims]
    scope: Namespaced
  - apiGroups: [oceanbase.oceanbase.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [obclusters]
    scope: Namespaced
  - apiGroups: [opensearch.opster.io]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [opensearch.org]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vlagents]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vlclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vlsingles]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vmagents]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vmalertmanagers]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vmclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vmsingles]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vtclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [vtsingles]
    scope: Namespaced
  - apiGroups: [oracle.db.anthosapis.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [instances]
    scope: Namespaced
  - apiGroups: [pgv2.percona.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [perconapgclusters]
    scope: Namespaced
  - apiGroups: [pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [tidbclusters]
    scope: Namespaced
  - apiGroups: [planetscale.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [vitessclusters]
    scope: Namespaced
  - apiGroups: [platform.confluent.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [kafkas]
    scope: Namespaced
  - apiGroups: [postgres-operator.crunchydata.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [postgresclusters]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [clusters/scale]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [databaseroles]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [publications]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [CREATE, DELETE]
    resources: [subscriptions]
    scope: Namespaced
  - apiGroups: [postgresql.k8s.enterprisedb.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [ps.percona.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [perconaservermysqls]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [perconaservermongodbs]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [perconaservermongodbbackups]
    scope: Namespaced
  - apiGroups: [pubsubplus.solace.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [pubsubpluseventbrokers]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [perconaxtradbclusters]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaxtradbclusters/scale]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [perconaxtradbclusterbackups]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [queues]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [CREATE, DELETE]
    resources: [rabbitmqclusters]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [vhosts]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [CREATE, DELETE]
    resources: [redis]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [CREATE, DELETE]
    resources: [redisclusters]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [CREATE, DELETE]
    resources: [redisreplications]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [CREATE, DELETE]
    resources: [redissentinels]
    scope: Namespaced
  - apiGroups: [risingwave.risingwavelabs.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [risingwaves]
    scope: Namespaced
  - apiGroups: [rocketmq.apache.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [brokers]
    scope: Namespaced
  - apiGroups: [scylla.scylladb.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [scyllaclusters]
    scope: Namespaced
  - apiGroups: [seaweed.seaweedfs.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [seaweeds]
    scope: Namespaced
  - apiGroups: [solr.apache.org]
    apiVersions: [v1beta1]
    operations: [CREATE, DELETE]
    resources: [solrclouds]
    scope: Namespaced
  - apiGroups: [solr.apache.org]
    apiVersions: [v1beta1]
    operations: [UPDATE]
    resources: [solrclouds/scale]
    scope: Namespaced
  - apiGroups: [stackgres.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [sgclusters]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [starrocksclusters]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [starrocksclusters/scale]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [CREATE, DELETE]
    resources: [starrockswarehouses]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [starrockswarehouses/scale]
    scope: Namespaced
  - apiGroups: [tempo.grafana.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [tempomonolithics]
    scope: Namespaced
  - apiGroups: [tempo.grafana.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [tempostacks]
    scope: Namespaced
  - apiGroups: [vault.banzaicloud.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [vaults]
    scope: Namespaced
  - apiGroups: [vertica.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [verticadbs]
    scope: Namespaced
  - apiGroups: [ydb.tech]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [storages]
    scope: Namespaced
  - apiGroups: [zookeeper.pravega.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE, DELETE]
    resources: [zookeeperclusters]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [zookeeperclusters]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE, DELETE]
    resources: [zookeeperznodes]
    scope: Namespaced
rbac:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  - apiGroups: [""]
    resources: [nodes, persistentvolumeclaims, persistentvolumes, pods]
    verbs: [get, list]
  - apiGroups: [acid.zalan.do]
    resources: [postgresqls]
    verbs: [get, list]
  - apiGroups: [app.redislabs.com]
    resources: [redisenterpriseclusters]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]
    verbs: [get, list]
  - apiGroups: [apps.emqx.io]
    resources: [emqxes]
    verbs: [get, list]
  - apiGroups: [apps.foundationdb.org]
    resources: [foundationdbclusters]
    verbs: [get, list]
  - apiGroups: [apps.kubeblocks.io]
    resources: [clusters]
    verbs: [get, list]
  - apiGroups: [apps.nebula-graph.io]
    resources: [nebulaclusters]
    verbs: [get, list]
  - apiGroups: [asdb.aerospike.com]
    resources: [aerospikeclusters]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, list]
  - apiGroups: [broker.amq.io]
    resources: [activemqartemises]
    verbs: [get, list]
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters]
    verbs: [get, list]
  - apiGroups: [ceph.rook.io]
    resources: [cephblockpoolradosnamespaces, cephblockpools, cephclusters, cephfilesystems, cephfilesystemsubvolumegroups, cephobjectstores, cephobjectzones]
    verbs: [get, list]
  - apiGroups: [clickhouse-keeper.altinity.com]
    resources: [clickhousekeeperinstallations]
    verbs: [get, list]
  - apiGroups: [clickhouse.altinity.com]
    resources: [clickhouseinstallations]
    verbs: [get, list]
  - apiGroups: [cloud.crate.io]
    resources: [cratedbs]
    verbs: [get, list]
  - apiGroups: [cluster.redpanda.com]
    resources: [redpandas, schemas, topics]
    verbs: [get, list]
  - apiGroups: [core.pingcap.com]
    resources: [clusters, pdgroups, tiflashgroups, tikvgroups]
    verbs: [get, list]
  - apiGroups: [couchbase.com]
    resources: [couchbaseclusters]
    verbs: [get, list]
  - apiGroups: [crdb.cockroachlabs.com]
    resources: [crdbclusters]
    verbs: [get, list]
  - apiGroups: [database.arangodb.com]
    resources: [arangodeployments]
    verbs: [get, list]
  - apiGroups: [database.oracle.com]
    resources: [singleinstancedatabases]
    verbs: [get, list]
  - apiGroups: [databases.spotahome.com]
    resources: [redisfailovers]
    verbs: [get, list]
  - apiGroups: [db.orange.com]
    resources: [cassandraclusters]
    verbs: [get, list]
  - apiGroups: [doris.selectdb.com]
    resources: [dorisclusters]
    verbs: [get, list]
  - apiGroups: [dragonflydb.io]
    resources: [dragonflies]
    verbs: [get, list]
  - apiGroups: [druid.apache.org]
    resources: [druids]
    verbs: [get, list]
  - apiGroups: [druid.gardener.cloud]
    resources: [etcds]
    verbs: [get, list]
  - apiGroups: [elasticsearch.k8s.elastic.co]
    resources: [elasticsearches]
    verbs: [get, list]
  - apiGroups: [etcd.aenix.io]
    resources: [etcdclusters]
    verbs: [get, list]
  - apiGroups: [everest.percona.com]
    resources: [databaseclusters]
    verbs: [get, list]
  - apiGroups: [greptime.io]
    resources: [greptimedbclusters]
    verbs: [get, list]
  - apiGroups: [hazelcast.com]
    resources: [hazelcasts]
    verbs: [get, list]
  - apiGroups: [hdfs.stackable.tech]
    resources: [hdfsclusters]
    verbs: [get, list]
  - apiGroups: [hyperspike.io]
    resources: [valkeys]
    verbs: [get, list]
  - apiGroups: [infinispan.org]
    resources: [infinispans]
    verbs: [get, list]
  - apiGroups: [k8s.mariadb.com]
    resources: [backups, databases, grants, mariadbs, physicalbackups, users]
    verbs: [get, list]
  - apiGroups: [k8ssandra.io]
    resources: [k8ssandraclusters]
    verbs: [get, list]
  - apiGroups: [kafka.banzaicloud.io]
    resources: [kafkaclusters]
    verbs: [get, list]
  - apiGroups: [kafka.stackable.tech]
    resources: [kafkaclusters]
    verbs: [get, list]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkanodepools, kafkas, kafkatopics]
    verbs: [get, list]
  - apiGroups: [kubedb.com]
    resources: [cassandras, clickhouses, elasticsearches, kafkas, mariadbs, mongodbs, mssqlservers, mysqls, perconaxtradbs, postgreses, rabbitmqs, redises, solrs, zookeepers]
    verbs: [get, list]
  - apiGroups: [kubegres.reactive-tech.io]
    resources: [kubegres]
    verbs: [get, list]
  - apiGroups: [listeners.stackable.tech]
    resources: [listenerclasses]
    verbs: [get, list]
  - apiGroups: [logging.openshift.io]
    resources: [elasticsearches]
    verbs: [get, list]
  - apiGroups: [logstash.k8s.elastic.co]
    resources: [logstashes]
    verbs: [get, list]
  - apiGroups: [loki.grafana.com]
    resources: [lokistacks]
    verbs: [get, list]
  - apiGroups: [mariadb.mmontes.io]
    resources: [mariadbs]
    verbs: [get, list]
  - apiGroups: [milvus.io]
    resources: [milvuses]
    verbs: [get, list]
  - apiGroups: [minio.min.io]
    resources: [tenants]
    verbs: [get, list]
  - apiGroups: [moco.cybozu.com]
    resources: [mysqlclusters]
    verbs: [get, list]
  - apiGroups: [mongodb.com]
    resources: [mongodb]
    verbs: [get, list]
  - apiGroups: [mongodbcommunity.mongodb.com]
    resources: [mongodbcommunity]
    verbs: [get, list]
  - apiGroups: [monitoring.coreos.com]
    resources: [alertmanagers, prometheuses]
    verbs: [get, list]
  - apiGroups: [mysql.oracle.com]
    resources: [innodbclusters]
    verbs: [get, list]
  - apiGroups: [mysql.presslabs.org]
    resources: [mysqlclusters]
    verbs: [get, list]
  - apiGroups: [mysql.radondb.com]
    resources: [mysqlclusters]
    verbs: [get, list]
  - apiGroups: [nifi.konpyutaika.com]
    resources: [nificlusters]
    verbs: [get, list]
  - apiGroups: [nifi.stackable.tech]
    resources: [nificlusters]
    verbs: [get, list]
  - apiGroups: [objectbucket.io]
    resources: [objectbucketclaims]
    verbs: [get, list]
  - apiGroups: [oceanbase.oceanbase.com]
    resources: [obclusters]
    verbs: [get, list]
  - apiGroups: [opensearch.opster.io]
    resources: [opensearchclusters]
    verbs: [get, list]
  - apiGroups: [opensearch.org]
    resources: [opensearchclusters]
    verbs: [get, list]
  - apiGroups: [operator.victoriametrics.com]
    resources: [vlagents, vlclusters, vlsingles, vmagents, vmalertmanagers, vmclusters, vmsingles, vtclusters, vtsingles]
    verbs: [get, list]
  - apiGroups: [oracle.db.anthosapis.com]
    resources: [instances]
    verbs: [get, list]
  - apiGroups: [pgv2.percona.com]
    resources: [perconapgclusters]
    verbs: [get, list]
  - apiGroups: [pingcap.com]
    resources: [tidbclusters]
    verbs: [get, list]
  - apiGroups: [planetscale.com]
    resources: [vitessclusters]
    verbs: [get, list]
  - apiGroups: [platform.confluent.io]
    resources: [kafkas]
    verbs: [get, list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list]
  - apiGroups: [postgres-operator.crunchydata.com]
    resources: [postgresclusters]
    verbs: [get, list]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusters, databaseroles, databases, publications, subscriptions]
    verbs: [get, list]
  - apiGroups: [postgresql.k8s.enterprisedb.io]
    resources: [clusters]
    verbs: [get, list]
  - apiGroups: [ps.percona.com]
    resources: [perconaservermysqls]
    verbs: [get, list]
  - apiGroups: [psmdb.percona.com]
    resources: [perconaservermongodbbackups, perconaservermongodbs]
    verbs: [get, list]
  - apiGroups: [pubsubplus.solace.com]
    resources: [pubsubpluseventbrokers]
    verbs: [get, list]
  - apiGroups: [pxc.percona.com]
    resources: [perconaxtradbclusterbackups, perconaxtradbclusters]
    verbs: [get, list]
  - apiGroups: [rabbitmq.com]
    resources: [queues, rabbitmqclusters, vhosts]
    verbs: [get, list]
  - apiGroups: [redis.redis.opstreelabs.in]
    resources: [redis, redisclusters, redisreplications, redissentinels]
    verbs: [get, list]
  - apiGroups: [risingwave.risingwavelabs.com]
    resources: [risingwaves]
    verbs: [get, list]
  - apiGroups: [rocketmq.apache.org]
    resources: [brokers]
    verbs: [get, list]
  - apiGroups: [scylla.scylladb.com]
    resources: [scyllaclusters]
    verbs: [get, list]
  - apiGroups: [seaweed.seaweedfs.com]
    resources: [seaweeds]
    verbs: [get, list]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotcontents, volumesnapshots]
    verbs: [get, list]
  - apiGroups: [solr.apache.org]
    resources: [solrclouds]
    verbs: [get, list]
  - apiGroups: [stackgres.io]
    resources: [sgclusters]
    verbs: [get, list]
  - apiGroups: [starrocks.com]
    resources: [starrocksclusters, starrockswarehouses]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get, list]
  - apiGroups: [tempo.grafana.com]
    resources: [tempomonolithics, tempostacks]
    verbs: [get, list]
  - apiGroups: [vault.banzaicloud.com]
    resources: [vaults]
    verbs: [get, list]
  - apiGroups: [vertica.com]
    resources: [verticadbs]
    verbs: [get, list]
  - apiGroups: [ydb.tech]
    resources: [storages]
    verbs: [get, list]
  - apiGroups: [zookeeper.pravega.io]
    resources: [zookeeperclusters]
    verbs: [get, list]
  - apiGroups: [zookeeper.stackable.tech]
    resources: [zookeeperclusters, zookeeperznodes]
    verbs: [get, list]
scanRbac:
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods]
    verbs: [list]
  - apiGroups: [acid.zalan.do]
    resources: [postgresqls]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [list]
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters]
    verbs: [list]
  - apiGroups: [ceph.rook.io]
    resources: [cephblockpoolradosnamespaces, cephblockpools, cephclusters, cephfilesystems, cephfilesystemsubvolumegroups, cephobjectstores, cephobjectzones]
    verbs: [list]
  - apiGroups: [clickhouse-keeper.altinity.com]
    resources: [clickhousekeeperinstallations]
    verbs: [list]
  - apiGroups: [clickhouse.altinity.com]
    resources: [clickhouseinstallations]
    verbs: [list]
  - apiGroups: [cloud.crate.io]
    resources: [cratedbs]
    verbs: [list]
  - apiGroups: [cluster.redpanda.com]
    resources: [redpandas, schemas, topics]
    verbs: [list]
  - apiGroups: [core.pingcap.com]
    resources: [clusters, pdgroups, tiflashgroups, tikvgroups]
    verbs: [list]
  - apiGroups: [crdb.cockroachlabs.com]
    resources: [crdbclusters]
    verbs: [list]
  - apiGroups: [dragonflydb.io]
    resources: [dragonflies]
    verbs: [list]
  - apiGroups: [elasticsearch.k8s.elastic.co]
    resources: [elasticsearches]
    verbs: [list]
  - apiGroups: [hdfs.stackable.tech]
    resources: [hdfsclusters]
    verbs: [list]
  - apiGroups: [helm.cattle.io]
    resources: [helmcharts]
    verbs: [list]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [list]
  - apiGroups: [k8s.mariadb.com]
    resources: [mariadbs]
    verbs: [list]
  - apiGroups: [k8ssandra.io]
    resources: [k8ssandraclusters]
    verbs: [list]
  - apiGroups: [kafka.stackable.tech]
    resources: [kafkaclusters]
    verbs: [list]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkanodepools, kafkas]
    verbs: [list]
  - apiGroups: [listeners.stackable.tech]
    resources: [listenerclasses]
    verbs: [list]
  - apiGroups: [minio.min.io]
    resources: [tenants]
    verbs: [list]
  - apiGroups: [moco.cybozu.com]
    resources: [mysqlclusters]
    verbs: [list]
  - apiGroups: [mongodbcommunity.mongodb.com]
    resources: [mongodbcommunity]
    verbs: [list]
  - apiGroups: [monitoring.coreos.com]
    resources: [alertmanagers, prometheuses]
    verbs: [list]
  - apiGroups: [mysql.oracle.com]
    resources: [innodbclusters]
    verbs: [list]
  - apiGroups: [nifi.stackable.tech]
    resources: [nificlusters]
    verbs: [list]
  - apiGroups: [objectbucket.io]
    resources: [objectbucketclaims]
    verbs: [list]
  - apiGroups: [opensearch.opster.io]
    resources: [opensearchclusters]
    verbs: [list]
  - apiGroups: [opensearch.org]
    resources: [opensearchclusters]
    verbs: [list]
  - apiGroups: [operator.victoriametrics.com]
    resources: [vlagents, vlclusters, vlsingles, vmagents, vmalertmanagers, vmclusters, vmsingles, vtclusters, vtsingles]
    verbs: [list]
  - apiGroups: [pgv2.percona.com]
    resources: [perconapgclusters]
    verbs: [list]
  - apiGroups: [pingcap.com]
    resources: [tidbclusters]
    verbs: [list]
  - apiGroups: [planetscale.com]
    resources: [vitessclusters]
    verbs: [list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: [postgres-operator.crunchydata.com]
    resources: [postgresclusters]
    verbs: [list]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusters, databaseroles, databases, publications, subscriptions]
    verbs: [list]
  - apiGroups: [psmdb.percona.com]
    resources: [perconaservermongodbbackups, perconaservermongodbs]
    verbs: [list]
  - apiGroups: [pxc.percona.com]
    resources: [perconaxtradbclusterbackups, perconaxtradbclusters]
    verbs: [list]
  - apiGroups: [rabbitmq.com]
    resources: [rabbitmqclusters]
    verbs: [list]
  - apiGroups: [redis.redis.opstreelabs.in]
    resources: [redis, redisclusters, redisreplications, redissentinels]
    verbs: [list]
  - apiGroups: [scylla.scylladb.com]
    resources: [scyllaclusters]
    verbs: [list]
  - apiGroups: [solr.apache.org]
    resources: [solrclouds]
    verbs: [list]
  - apiGroups: [starrocks.com]
    resources: [starrocksclusters, starrockswarehouses]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  - apiGroups: [zookeeper.stackable.tech]
    resources: [zookeeperclusters, zookeeperznodes]
    verbs: [list]
secrets:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE, DELETE]
    resources: [secrets]
    scope: Namespaced
specEdit: "!has(oldObject.metadata.deletionTimestamp) && (has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != has(oldObject.spec))"
timeoutSeconds: 5
trashRbac:
  - apiGroups: [""]
    resources: [persistentvolumes]
    verbs: [get, list, patch]
webhooks:
  - configuration: stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: In
        values: [enforce, strict]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off", audit, warn]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off", audit, warn]
      warn:
        key: stateguard.dev/mode
        operator: In
        values: [enforce, strict]
    path: /validate
    rules: closed
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "!has(oldObject.metadata.deletionTimestamp) && (has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != has(oldObject.spec)) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !request.userInfo.username.matches(EXEMPT_USERS) && !(has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))"
          name: spec
      matchPolicy: Equivalent
      name: spec.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: In
        values: [enforce, strict]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off", audit, warn]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off", audit, warn]
      warn:
        key: stateguard.dev/mode
        operator: In
        values: [enforce, strict]
    path: /validate
    rules: closed
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "!(!has(oldObject.metadata.deletionTimestamp) && (has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != has(oldObject.spec)) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !request.userInfo.username.matches(EXEMPT_USERS) && !(has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS))))"
          name: other
      matchPolicy: Equivalent
      name: other.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off", enforce, strict]
      enforce:
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn]
      strict:
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn]
      warn:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off", enforce, strict]
    path: /validate
    rules: closed
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchPolicy: Equivalent
      name: advisory.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn, enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      warn:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
    path: /validate
    rules: open
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchPolicy: Equivalent
      name: open.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn, enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      warn:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
    path: /validate
    rules: deployments
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "request.kind.kind == 'Scale' ? (has(object.spec.replicas) && object.spec.replicas > 1 && (!has(oldObject.spec.replicas) || oldObject.spec.replicas <= 1) && !request.userInfo.username.endsWith(':horizontal-pod-autoscaler')) : [object, oldObject].exists(o, o != null && has(o.spec.template.spec.volumes) && o.spec.template.spec.volumes.exists(v, has(v.persistentVolumeClaim)))"
          name: deployments
      matchPolicy: Equivalent
      name: deployments.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    labelTests:
      - key: stateguard.dev/secrets
        operator: In
        values: ["true"]
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn, enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      warn:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
    path: /validate
    rules: secrets
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "[object, oldObject].all(o, o == null || !has(o.type) || !(o.type.startsWith('helm.sh/') || (o.type.startsWith('kubernetes.io/') && o.type != 'kubernetes.io/basic-auth')))"
          name: secrets
      matchPolicy: Equivalent
      name: secrets.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: zzz-stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn, enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      warn:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
    path: /mutate
    rules: mutating
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchPolicy: Equivalent
      name: early.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: zzz-stateguard
    labelTests: []
    modeTest:
      audit:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      enforce:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      "off":
        key: stateguard.dev/mode
        operator: In
        values: [audit, warn, enforce, strict]
      strict:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
      warn:
        key: stateguard.dev/mode
        operator: NotIn
        values: ["off"]
    path: /admit
    rules: whole
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchPolicy: Equivalent
      name: whole.stateguard.dev
      reinvocationPolicy: IfNeeded
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
whole:
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [statefulsets]
    scope: Namespaced
