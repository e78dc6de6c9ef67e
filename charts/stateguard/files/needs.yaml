# Written by `stateguard webhook-config --needs`.
# `serve` needs the ClusterRole rules of rbac and eventRbac, and of trashRbac while the trash is on.
# It needs historyRbac while the history is on, and ownNamespaceRbac in a Role for the trash's Secrets.
# It needs caBundleRbac with --cert-secret or --ca-file, and ownerRbac with --owner-namespace.
annotated:
  - apiGroups: [aiven.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [clickhouses, clickhousedatabases, databases, kafkatopics]
    scope: Namespaced
  - apiGroups: [apiextensions.k8s.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [customresourcedefinitions]
    scope: Cluster
  - apiGroups: [argoproj.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [applications, applicationsets]
    scope: Namespaced
  - apiGroups: [atlas.mongodb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [atlasdeployments]
    scope: Namespaced
  - apiGroups: [bigquery.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [bigquerydatasets]
    scope: Namespaced
  - apiGroups: [bigtable.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [bigtableinstances]
    scope: Namespaced
  - apiGroups: [cdi.kubevirt.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [datavolumes]
    scope: Namespaced
  - apiGroups: [couchbase.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [couchbasebuckets]
    scope: Namespaced
  - apiGroups: [dataprotection.kubeblocks.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [backups]
    scope: Namespaced
  - apiGroups: [db.movetokube.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [postgres]
    scope: Namespaced
  - apiGroups: [dbformysql.azure.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [flexibleservers, flexibleserversdatabases]
    scope: Namespaced
  - apiGroups: [dbforpostgresql.azure.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [flexibleservers, flexibleserversdatabases]
    scope: Namespaced
  - apiGroups: [dynamodb.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [tables]
    scope: Namespaced
  - apiGroups: [dynamodb.aws.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [tables]
    scope: Cluster
  - apiGroups: [dynamodb.services.k8s.aws]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [tables]
    scope: Namespaced
  - apiGroups: [efs.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [filesystems]
    scope: Namespaced
  - apiGroups: [efs.aws.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [filesystems]
    scope: Cluster
  - apiGroups: [helm.cattle.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [helmcharts]
    scope: Namespaced
  - apiGroups: [helm.toolkit.fluxcd.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [helmreleases]
    scope: Namespaced
  - apiGroups: [jetstream.nats.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [keyvalues, objectstores, streams]
    scope: Namespaced
  - apiGroups: [kafka.banzaicloud.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [kafkatopics]
    scope: Namespaced
  - apiGroups: [kinda.rocks]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [kubevirt.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [virtualmachines]
    scope: Namespaced
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [kustomizations]
    scope: Namespaced
  - apiGroups: [local.openebs.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [lvmvolumes]
    scope: Namespaced
  - apiGroups: [longhorn.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [backups, backupvolumes, snapshots, volumes]
    scope: Namespaced
  - apiGroups: [mysql.presslabs.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [mysqldatabases]
    scope: Namespaced
  - apiGroups: [mysql.sql.crossplane.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases]
    scope: Cluster
  - apiGroups: [mysql.sql.m.crossplane.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [objectstorage.k8s.io]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE]
    resources: [bucketclaims]
    scope: Namespaced
  - apiGroups: [pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [backups]
    scope: Namespaced
  - apiGroups: [platform.confluent.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [kafkatopics]
    scope: Namespaced
  - apiGroups: [postgresql.sql.crossplane.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases]
    scope: Cluster
  - apiGroups: [postgresql.sql.m.crossplane.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [CREATE, UPDATE]
    resources: [queues, vhosts]
    scope: Namespaced
  - apiGroups: [rds.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [clusters, instances]
    scope: Namespaced
  - apiGroups: [rds.aws.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [clusters, instances]
    scope: Cluster
  - apiGroups: [rds.services.k8s.aws]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [dbclusters, dbsnapshots]
    scope: Namespaced
  - apiGroups: [resource.streamnative.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [pulsartopics]
    scope: Namespaced
  - apiGroups: [resources.azure.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [resourcegroups]
    scope: Namespaced
  - apiGroups: [s3.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [buckets]
    scope: Namespaced
  - apiGroups: [s3.aws.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [buckets]
    scope: Cluster
  - apiGroups: [snapshot.kubevirt.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [virtualmachinesnapshots]
    scope: Namespaced
  - apiGroups: [snapshot.storage.k8s.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [volumesnapshots]
    scope: Namespaced
  - apiGroups: [snapshot.storage.k8s.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [volumesnapshotcontents]
    scope: Cluster
  - apiGroups: [spanner.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [spannerdatabases]
    scope: Namespaced
  - apiGroups: [sql.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [sqldatabases]
    scope: Namespaced
  - apiGroups: [sql.gcp.m.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases, databaseinstances]
    scope: Namespaced
  - apiGroups: [sql.gcp.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databases, databaseinstances]
    scope: Cluster
  - apiGroups: [stackgres.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [sgbackups]
    scope: Namespaced
  - apiGroups: [storage.azure.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [storageaccounts]
    scope: Namespaced
  - apiGroups: [storage.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [storagebuckets]
    scope: Namespaced
  - apiGroups: [storage.gcp.m.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [buckets]
    scope: Namespaced
  - apiGroups: [storage.gcp.upbound.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [buckets]
    scope: Cluster
  - apiGroups: [storage.k8s.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [storageclasses]
    scope: Cluster
  - apiGroups: [topic.kafka.crossplane.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [topics]
    scope: Cluster
  - apiGroups: [topic.kafka.m.crossplane.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [topics]
    scope: Namespaced
  - apiGroups: [topolvm.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [logicalvolumes]
    scope: Cluster
  - apiGroups: [zfs.openebs.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [zfsvolumes]
    scope: Namespaced
caBundleRbac:
  - apiGroups: [admissionregistration.k8s.io]
    resourceNames: [stateguard]
    resources: [validatingwebhookconfigurations]
    verbs: [get, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resourceNames: [zzz-stateguard]
    resources: [mutatingwebhookconfigurations]
    verbs: [get, patch]
changeCrd:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      argocd.argoproj.io/sync-options: Delete=false
      helm.sh/resource-policy: keep
    name: changes.stateguard.dev
  spec:
    group: stateguard.dev
    names:
      kind: Change
      listKind: ChangeList
      plural: changes
      singular: change
    scope: Namespaced
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.object.kind
            name: Kind
            type: string
          - jsonPath: .spec.object.name
            name: Object
            type: string
          - jsonPath: .spec.operation
            name: Operation
            type: string
          - jsonPath: .spec.user
            name: User
            type: string
          - jsonPath: .spec.verdict
            name: Verdict
            type: string
          - jsonPath: .status.outcome
            name: Outcome
            type: string
          - jsonPath: .spec.time
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: One request to a stateful object, and what came of it. Only stateguard writes it.
            properties:
              spec:
                properties:
                  count:
                    description: How often it was sent.
                    type: integer
                  enforce:
                    description: What the mode enforce would have answered.
                    type: string
                  fields:
                    description: The changed paths, with their values where a message may show them.
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  findings:
                    description: What the policies reported.
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  object:
                    description: What was changed.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  operation:
                    description: CREATE, UPDATE or DELETE.
                    type: string
                  time:
                    description: When it was last sent.
                    format: date-time
                    type: string
                  user:
                    description: Who sent the request.
                    type: string
                  verdict:
                    description: "stateguard's answer: allow, warn or deny."
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              status:
                properties:
                  message:
                    description: The evidence for the outcome.
                    type: string
                  outcome:
                    description: Following, Healthy, Ignored, Stuck, Down, NotApplied or Unknown.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
        served: true
        storage: true
claimDeletes:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [persistentvolumeclaims]
    scope: Namespaced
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
    resources: [redpandas, schemas, topics]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [clusters, pdgroups, tiflashgroups, tikvgroups]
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
    resources: [kafkas, kafkanodepools, kafkatopics]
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
    resources: [alertmanagers, prometheuses]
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
    resources: [vlagents, vlclusters, vlsingles, vmagents, vmalertmanagers, vmclusters, vmsingles, vtclusters, vtsingles]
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
    resources: [clusters, databases]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaservermongodbs, perconaservermongodbbackups]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaxtradbclusters]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [UPDATE]
    resources: [rabbitmqclusters]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [UPDATE]
    resources: [redis, redisclusters, redisreplications]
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
    resources: [starrocksclusters, starrockswarehouses]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [zookeeperclusters, zookeeperznodes]
    scope: Namespaced
deletes:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [namespaces, persistentvolumes]
    scope: Cluster
  - apiGroups: [acid.zalan.do]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [postgresqls]
    scope: Namespaced
  - apiGroups: [aiven.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clickhouses, clickhousedatabases, databases, kafkatopics]
    scope: Namespaced
  - apiGroups: [apiextensions.k8s.io]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [customresourcedefinitions]
    scope: Cluster
  - apiGroups: [app.redislabs.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [redisenterpriseclusters]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [statefulsets]
    scope: Namespaced
  - apiGroups: [apps.emqx.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [emqxes]
    scope: Namespaced
  - apiGroups: [apps.foundationdb.org]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [foundationdbclusters]
    scope: Namespaced
  - apiGroups: [apps.kubeblocks.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [apps.nebula-graph.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [nebulaclusters]
    scope: Namespaced
  - apiGroups: [argoproj.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [applications, applicationsets]
    scope: Namespaced
  - apiGroups: [asdb.aerospike.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [aerospikeclusters]
    scope: Namespaced
  - apiGroups: [atlas.mongodb.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [atlasdeployments]
    scope: Namespaced
  - apiGroups: [bigquery.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [bigquerydatasets]
    scope: Namespaced
  - apiGroups: [bigtable.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [bigtableinstances]
    scope: Namespaced
  - apiGroups: [broker.amq.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [activemqartemises]
    scope: Namespaced
  - apiGroups: [cassandra.datastax.com]
    apiVersions: [v1beta1]
    operations: [DELETE]
    resources: [cassandradatacenters]
    scope: Namespaced
  - apiGroups: [cdi.kubevirt.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [datavolumes]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [cephblockpools, cephblockpoolradosnamespaces, cephclusters, cephfilesystems, cephfilesystemsubvolumegroups, cephobjectstores, cephobjectzones]
    scope: Namespaced
  - apiGroups: [clickhouse-keeper.altinity.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [clickhousekeeperinstallations]
    scope: Namespaced
  - apiGroups: [clickhouse.altinity.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [clickhouseinstallations]
    scope: Namespaced
  - apiGroups: [cloud.crate.io]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [cratedbs]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [redpandas, schemas, topics]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clusters, pdgroups, tiflashgroups, tikvgroups]
    scope: Namespaced
  - apiGroups: [couchbase.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [couchbasebuckets, couchbaseclusters]
    scope: Namespaced
  - apiGroups: [crdb.cockroachlabs.com]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [crdbclusters]
    scope: Namespaced
  - apiGroups: [database.arangodb.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [arangodeployments]
    scope: Namespaced
  - apiGroups: [database.oracle.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [singleinstancedatabases]
    scope: Namespaced
  - apiGroups: [databases.spotahome.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [redisfailovers]
    scope: Namespaced
  - apiGroups: [dataprotection.kubeblocks.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [backups]
    scope: Namespaced
  - apiGroups: [db.movetokube.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [postgres]
    scope: Namespaced
  - apiGroups: [db.orange.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [cassandraclusters]
    scope: Namespaced
  - apiGroups: [dbformysql.azure.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [flexibleservers, flexibleserversdatabases]
    scope: Namespaced
  - apiGroups: [dbforpostgresql.azure.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [flexibleservers, flexibleserversdatabases]
    scope: Namespaced
  - apiGroups: [doris.selectdb.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [dorisclusters]
    scope: Namespaced
  - apiGroups: [dragonflydb.io]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [dragonflies]
    scope: Namespaced
  - apiGroups: [druid.apache.org]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [druids]
    scope: Namespaced
  - apiGroups: [druid.gardener.cloud]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [etcds]
    scope: Namespaced
  - apiGroups: [dynamodb.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [tables]
    scope: Namespaced
  - apiGroups: [dynamodb.aws.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [tables]
    scope: Cluster
  - apiGroups: [dynamodb.services.k8s.aws]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [tables]
    scope: Namespaced
  - apiGroups: [efs.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [filesystems]
    scope: Namespaced
  - apiGroups: [efs.aws.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [filesystems]
    scope: Cluster
  - apiGroups: [elasticsearch.k8s.elastic.co]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [etcd.aenix.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [etcdclusters]
    scope: Namespaced
  - apiGroups: [everest.percona.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databaseclusters]
    scope: Namespaced
  - apiGroups: [greptime.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [greptimedbclusters]
    scope: Namespaced
  - apiGroups: [hazelcast.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [hazelcasts]
    scope: Namespaced
  - apiGroups: [hdfs.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [hdfsclusters]
    scope: Namespaced
  - apiGroups: [helm.cattle.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [helmcharts]
    scope: Namespaced
  - apiGroups: [helm.toolkit.fluxcd.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [helmreleases]
    scope: Namespaced
  - apiGroups: [hyperspike.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [valkeys]
    scope: Namespaced
  - apiGroups: [infinispan.org]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [infinispans]
    scope: Namespaced
  - apiGroups: [jetstream.nats.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [keyvalues, objectstores, streams]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [backups, databases, grants, mariadbs, physicalbackups, users]
    scope: Namespaced
  - apiGroups: [k8ssandra.io]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [k8ssandraclusters]
    scope: Namespaced
  - apiGroups: [kafka.banzaicloud.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [kafkaclusters, kafkatopics]
    scope: Namespaced
  - apiGroups: [kafka.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [kafkaclusters]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [DELETE]
    resources: [kafkas, kafkanodepools, kafkatopics]
    scope: Namespaced
  - apiGroups: [kinda.rocks]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [cassandras, clickhouses, elasticsearches, kafkas, mssqlservers, mariadbs, mongodbs, mysqls, perconaxtradbs, postgreses, rabbitmqs, redises, solrs, zookeepers]
    scope: Namespaced
  - apiGroups: [kubegres.reactive-tech.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [kubegres]
    scope: Namespaced
  - apiGroups: [kubevirt.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [virtualmachines]
    scope: Namespaced
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [kustomizations]
    scope: Namespaced
  - apiGroups: [local.openebs.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [lvmvolumes]
    scope: Namespaced
  - apiGroups: [logging.openshift.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [logstash.k8s.elastic.co]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [logstashes]
    scope: Namespaced
  - apiGroups: [loki.grafana.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [lokistacks]
    scope: Namespaced
  - apiGroups: [longhorn.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [backups, backupvolumes, snapshots, volumes]
    scope: Namespaced
  - apiGroups: [mariadb.mmontes.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [milvus.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [milvuses]
    scope: Namespaced
  - apiGroups: [minio.min.io]
    apiVersions: [v2]
    operations: [DELETE]
    resources: [tenants]
    scope: Namespaced
  - apiGroups: [moco.cybozu.com]
    apiVersions: [v1beta2]
    operations: [DELETE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mongodb.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [mongodb]
    scope: Namespaced
  - apiGroups: [mongodbcommunity.mongodb.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [mongodbcommunity]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [alertmanagers, prometheuses]
    scope: Namespaced
  - apiGroups: [mysql.oracle.com]
    apiVersions: [v2]
    operations: [DELETE]
    resources: [innodbclusters]
    scope: Namespaced
  - apiGroups: [mysql.presslabs.org]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [mysqlclusters, mysqldatabases]
    scope: Namespaced
  - apiGroups: [mysql.radondb.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mysql.sql.crossplane.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases]
    scope: Cluster
  - apiGroups: [mysql.sql.m.crossplane.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [nifi.konpyutaika.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [nifi.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [objectbucket.io]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [objectbucketclaims]
    scope: Namespaced
  - apiGroups: [objectstorage.k8s.io]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [bucketclaims]
    scope: Namespaced
  - apiGroups: [oceanbase.oceanbase.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [obclusters]
    scope: Namespaced
  - apiGroups: [opensearch.opster.io]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [opensearch.org]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [opensearchclusters]
    scope: Namespaced
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [vlagents, vlclusters, vlsingles, vmagents, vmalertmanagers, vmclusters, vmsingles, vtclusters, vtsingles]
    scope: Namespaced
  - apiGroups: [oracle.db.anthosapis.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [instances]
    scope: Namespaced
  - apiGroups: [pgv2.percona.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [perconapgclusters]
    scope: Namespaced
  - apiGroups: [pingcap.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [backups, tidbclusters]
    scope: Namespaced
  - apiGroups: [planetscale.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [vitessclusters]
    scope: Namespaced
  - apiGroups: [platform.confluent.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [kafkas, kafkatopics]
    scope: Namespaced
  - apiGroups: [postgres-operator.crunchydata.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [postgresclusters]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clusters, databases]
    scope: Namespaced
  - apiGroups: [postgresql.k8s.enterprisedb.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [postgresql.sql.crossplane.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases]
    scope: Cluster
  - apiGroups: [postgresql.sql.m.crossplane.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases]
    scope: Namespaced
  - apiGroups: [ps.percona.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [perconaservermysqls]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [perconaservermongodbs, perconaservermongodbbackups]
    scope: Namespaced
  - apiGroups: [pubsubplus.solace.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [pubsubpluseventbrokers]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [perconaxtradbclusters, perconaxtradbclusterbackups]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [DELETE]
    resources: [queues, rabbitmqclusters, vhosts]
    scope: Namespaced
  - apiGroups: [rds.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clusters, instances]
    scope: Namespaced
  - apiGroups: [rds.aws.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [clusters, instances]
    scope: Cluster
  - apiGroups: [rds.services.k8s.aws]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [dbclusters, dbsnapshots]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [DELETE]
    resources: [redis, redisclusters, redisreplications]
    scope: Namespaced
  - apiGroups: [resource.streamnative.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [pulsartopics]
    scope: Namespaced
  - apiGroups: [resources.azure.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [resourcegroups]
    scope: Namespaced
  - apiGroups: [risingwave.risingwavelabs.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [risingwaves]
    scope: Namespaced
  - apiGroups: [rocketmq.apache.org]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [brokers]
    scope: Namespaced
  - apiGroups: [s3.aws.m.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [buckets]
    scope: Namespaced
  - apiGroups: [s3.aws.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [buckets]
    scope: Cluster
  - apiGroups: [scylla.scylladb.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [scyllaclusters]
    scope: Namespaced
  - apiGroups: [seaweed.seaweedfs.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [seaweeds]
    scope: Namespaced
  - apiGroups: [snapshot.kubevirt.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [virtualmachinesnapshots]
    scope: Namespaced
  - apiGroups: [snapshot.storage.k8s.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [volumesnapshots]
    scope: Namespaced
  - apiGroups: [snapshot.storage.k8s.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [volumesnapshotcontents]
    scope: Cluster
  - apiGroups: [solr.apache.org]
    apiVersions: [v1beta1]
    operations: [DELETE]
    resources: [solrclouds]
    scope: Namespaced
  - apiGroups: [spanner.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [spannerdatabases]
    scope: Namespaced
  - apiGroups: [sql.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [sqldatabases]
    scope: Namespaced
  - apiGroups: [sql.gcp.m.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases, databaseinstances]
    scope: Namespaced
  - apiGroups: [sql.gcp.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [databases, databaseinstances]
    scope: Cluster
  - apiGroups: [stackgres.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [sgbackups, sgclusters]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [starrocksclusters, starrockswarehouses]
    scope: Namespaced
  - apiGroups: [storage.azure.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [storageaccounts]
    scope: Namespaced
  - apiGroups: [storage.cnrm.cloud.google.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [storagebuckets]
    scope: Namespaced
  - apiGroups: [storage.gcp.m.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [buckets]
    scope: Namespaced
  - apiGroups: [storage.gcp.upbound.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [buckets]
    scope: Cluster
  - apiGroups: [storage.k8s.io]
    apiVersions: [v1]
    operations: [DELETE]
    resources: [storageclasses]
    scope: Cluster
  - apiGroups: [tempo.grafana.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [tempomonolithics, tempostacks]
    scope: Namespaced
  - apiGroups: [topic.kafka.crossplane.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [topics]
    scope: Cluster
  - apiGroups: [topic.kafka.m.crossplane.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [topics]
    scope: Namespaced
  - apiGroups: [topolvm.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [logicalvolumes]
    scope: Cluster
  - apiGroups: [vault.banzaicloud.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [vaults]
    scope: Namespaced
  - apiGroups: [vertica.com]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [verticadbs]
    scope: Namespaced
  - apiGroups: [ydb.tech]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [storages]
    scope: Namespaced
  - apiGroups: [zfs.openebs.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [zfsvolumes]
    scope: Namespaced
  - apiGroups: [zookeeper.pravega.io]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [zookeeperclusters]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [DELETE]
    resources: [zookeeperclusters, zookeeperznodes]
    scope: Namespaced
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
eventRbac:
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
genericOperations: [CREATE, UPDATE, DELETE]
historyRbac:
  - apiGroups: [stateguard.dev]
    resources: [changes]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [""]
    resources: [persistentvolumes]
    verbs: [patch]
  - apiGroups: [""]
    resources: [services]
    verbs: [list]
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
keptVolumes:
  - apiGroups: [""]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [persistentvolumes]
    scope: Cluster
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
newVolumes:
  - apiGroups: [""]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [persistentvolumes]
    scope: Cluster
open:
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [namespaces, persistentvolumes]
    scope: Cluster
  - apiGroups: [""]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [persistentvolumeclaims]
    scope: Namespaced
  - apiGroups: [acid.zalan.do]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [postgresqls]
    scope: Namespaced
  - apiGroups: [app.redislabs.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [redisenterpriseclusters]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [statefulsets]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [statefulsets/scale]
    scope: Namespaced
  - apiGroups: [apps.emqx.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [emqxes]
    scope: Namespaced
  - apiGroups: [apps.foundationdb.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [foundationdbclusters]
    scope: Namespaced
  - apiGroups: [apps.kubeblocks.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [apps.nebula-graph.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [nebulaclusters]
    scope: Namespaced
  - apiGroups: [asdb.aerospike.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [aerospikeclusters]
    scope: Namespaced
  - apiGroups: [broker.amq.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [activemqartemises]
    scope: Namespaced
  - apiGroups: [cassandra.datastax.com]
    apiVersions: [v1beta1]
    operations: [CREATE]
    resources: [cassandradatacenters]
    scope: Namespaced
  - apiGroups: [ceph.rook.io]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [cephblockpools, cephblockpoolradosnamespaces, cephclusters, cephfilesystems, cephfilesystemsubvolumegroups, cephobjectstores, cephobjectzones]
    scope: Namespaced
  - apiGroups: [clickhouse-keeper.altinity.com]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [clickhousekeeperinstallations]
    scope: Namespaced
  - apiGroups: [clickhouse.altinity.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [clickhouseinstallations]
    scope: Namespaced
  - apiGroups: [cloud.crate.io]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [cratedbs]
    scope: Namespaced
  - apiGroups: [cluster.redpanda.com]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [redpandas, schemas, topics]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [clusters, pdgroups, tiflashgroups, tikvgroups]
    scope: Namespaced
  - apiGroups: [core.pingcap.com]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [tikvgroups/scale]
    scope: Namespaced
  - apiGroups: [couchbase.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [couchbaseclusters]
    scope: Namespaced
  - apiGroups: [crdb.cockroachlabs.com]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [crdbclusters]
    scope: Namespaced
  - apiGroups: [database.arangodb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [arangodeployments]
    scope: Namespaced
  - apiGroups: [database.oracle.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [singleinstancedatabases]
    scope: Namespaced
  - apiGroups: [databases.spotahome.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [redisfailovers]
    scope: Namespaced
  - apiGroups: [db.orange.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [cassandraclusters]
    scope: Namespaced
  - apiGroups: [doris.selectdb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [dorisclusters]
    scope: Namespaced
  - apiGroups: [dragonflydb.io]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [dragonflies]
    scope: Namespaced
  - apiGroups: [druid.apache.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [druids]
    scope: Namespaced
  - apiGroups: [druid.gardener.cloud]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [etcds]
    scope: Namespaced
  - apiGroups: [elasticsearch.k8s.elastic.co]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [etcd.aenix.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [etcdclusters]
    scope: Namespaced
  - apiGroups: [everest.percona.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [databaseclusters]
    scope: Namespaced
  - apiGroups: [greptime.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [greptimedbclusters]
    scope: Namespaced
  - apiGroups: [hazelcast.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [hazelcasts]
    scope: Namespaced
  - apiGroups: [hdfs.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [hdfsclusters]
    scope: Namespaced
  - apiGroups: [hyperspike.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [valkeys]
    scope: Namespaced
  - apiGroups: [infinispan.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [infinispans]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE]
    resources: [backups, databases, grants, physicalbackups, users]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [k8s.mariadb.com]
    apiVersions: [v1alpha1]
    operations: [UPDATE]
    resources: [mariadbs/scale]
    scope: Namespaced
  - apiGroups: [k8ssandra.io]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [k8ssandraclusters]
    scope: Namespaced
  - apiGroups: [kafka.banzaicloud.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [kafkaclusters]
    scope: Namespaced
  - apiGroups: [kafka.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [kafkaclusters]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [CREATE]
    resources: [kafkas, kafkanodepools, kafkatopics]
    scope: Namespaced
  - apiGroups: [kafka.strimzi.io]
    apiVersions: [v1, v1beta2]
    operations: [UPDATE]
    resources: [kafkanodepools/scale]
    scope: Namespaced
  - apiGroups: [kubedb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [cassandras, clickhouses, elasticsearches, kafkas, mssqlservers, mariadbs, mongodbs, mysqls, perconaxtradbs, postgreses, rabbitmqs, redises, solrs, zookeepers]
    scope: Namespaced
  - apiGroups: [kubegres.reactive-tech.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [kubegres]
    scope: Namespaced
  - apiGroups: [logging.openshift.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [elasticsearches]
    scope: Namespaced
  - apiGroups: [logstash.k8s.elastic.co]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [logstashes]
    scope: Namespaced
  - apiGroups: [loki.grafana.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [lokistacks]
    scope: Namespaced
  - apiGroups: [mariadb.mmontes.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [mariadbs]
    scope: Namespaced
  - apiGroups: [milvus.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [milvuses]
    scope: Namespaced
  - apiGroups: [minio.min.io]
    apiVersions: [v2]
    operations: [CREATE]
    resources: [tenants]
    scope: Namespaced
  - apiGroups: [moco.cybozu.com]
    apiVersions: [v1beta2]
    operations: [CREATE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mongodb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [mongodb]
    scope: Namespaced
  - apiGroups: [mongodbcommunity.mongodb.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [mongodbcommunity]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [alertmanagers, prometheuses]
    scope: Namespaced
  - apiGroups: [monitoring.coreos.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [alertmanagers/scale, prometheuses/scale]
    scope: Namespaced
  - apiGroups: [mysql.oracle.com]
    apiVersions: [v2]
    operations: [CREATE]
    resources: [innodbclusters]
    scope: Namespaced
  - apiGroups: [mysql.presslabs.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [mysql.radondb.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [mysqlclusters]
    scope: Namespaced
  - apiGroups: [nifi.konpyutaika.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [nifi.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [nificlusters]
    scope: Namespaced
  - apiGroups: [objectbucket.io]
    apiVersions: [v1alpha1]
    operations: [CREATE, UPDATE]
    resources: [objectbucketclaims]
    scope: Namespaced
  - apiGroups: [oceanbase.oceanbase.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [obclusters]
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
  - apiGroups: [operator.victoriametrics.com]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [vlagents, vlclusters, vlsingles, vmagents, vmalertmanagers, vmclusters, vmsingles, vtclusters, vtsingles]
    scope: Namespaced
  - apiGroups: [oracle.db.anthosapis.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [instances]
    scope: Namespaced
  - apiGroups: [pgv2.percona.com]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [perconapgclusters]
    scope: Namespaced
  - apiGroups: [pingcap.com]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [tidbclusters]
    scope: Namespaced
  - apiGroups: [planetscale.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [vitessclusters]
    scope: Namespaced
  - apiGroups: [platform.confluent.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [kafkas]
    scope: Namespaced
  - apiGroups: [postgres-operator.crunchydata.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [postgresclusters]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [clusters, databases]
    scope: Namespaced
  - apiGroups: [postgresql.cnpg.io]
    apiVersions: ["*"]
    operations: [UPDATE]
    resources: [clusters/scale]
    scope: Namespaced
  - apiGroups: [postgresql.k8s.enterprisedb.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [clusters]
    scope: Namespaced
  - apiGroups: [ps.percona.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [perconaservermysqls]
    scope: Namespaced
  - apiGroups: [psmdb.percona.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [perconaservermongodbs, perconaservermongodbbackups]
    scope: Namespaced
  - apiGroups: [pubsubplus.solace.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [pubsubpluseventbrokers]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [perconaxtradbclusters]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [perconaxtradbclusters/scale]
    scope: Namespaced
  - apiGroups: [pxc.percona.com]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [perconaxtradbclusterbackups]
    scope: Namespaced
  - apiGroups: [rabbitmq.com]
    apiVersions: [v1beta1]
    operations: [CREATE]
    resources: [rabbitmqclusters]
    scope: Namespaced
  - apiGroups: [redis.redis.opstreelabs.in]
    apiVersions: [v1beta2]
    operations: [CREATE]
    resources: [redis, redisclusters, redisreplications]
    scope: Namespaced
  - apiGroups: [risingwave.risingwavelabs.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [risingwaves]
    scope: Namespaced
  - apiGroups: [rocketmq.apache.org]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [brokers]
    scope: Namespaced
  - apiGroups: [scylla.scylladb.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [scyllaclusters]
    scope: Namespaced
  - apiGroups: [seaweed.seaweedfs.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [seaweeds]
    scope: Namespaced
  - apiGroups: [solr.apache.org]
    apiVersions: [v1beta1]
    operations: [CREATE]
    resources: [solrclouds]
    scope: Namespaced
  - apiGroups: [solr.apache.org]
    apiVersions: [v1beta1]
    operations: [UPDATE]
    resources: [solrclouds/scale]
    scope: Namespaced
  - apiGroups: [stackgres.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [sgclusters]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [CREATE]
    resources: [starrocksclusters, starrockswarehouses]
    scope: Namespaced
  - apiGroups: [starrocks.com]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [starrocksclusters/scale, starrockswarehouses/scale]
    scope: Namespaced
  - apiGroups: [tempo.grafana.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [tempomonolithics, tempostacks]
    scope: Namespaced
  - apiGroups: [vault.banzaicloud.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [vaults]
    scope: Namespaced
  - apiGroups: [vertica.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [verticadbs]
    scope: Namespaced
  - apiGroups: [ydb.tech]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [storages]
    scope: Namespaced
  - apiGroups: [zookeeper.pravega.io]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [zookeeperclusters]
    scope: Namespaced
  - apiGroups: [zookeeper.stackable.tech]
    apiVersions: [v1alpha1]
    operations: [CREATE]
    resources: [zookeeperclusters, zookeeperznodes]
    scope: Namespaced
ownNamespaceRbac:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
ownerRbac:
  - apiGroups: [admissionregistration.k8s.io]
    resourceNames: [stateguard]
    resources: [validatingwebhookconfigurations]
    verbs: [get, patch, delete]
  - apiGroups: [admissionregistration.k8s.io]
    resourceNames: [zzz-stateguard]
    resources: [mutatingwebhookconfigurations]
    verbs: [get, patch, delete]
probe:
  - apiGroups: [""]
    apiVersions: ["*"]
    operations: [CREATE]
    resources: [events]
    scope: Namespaced
protected:
  - apiGroups: ["*"]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: ["*"]
    scope: "*"
  - apiGroups: [apps]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [deployments]
    scope: Namespaced
protectedSecrets:
  - apiGroups: [""]
    apiVersions: ["*"]
    operations: [DELETE]
    resources: [secrets]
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
  - apiGroups: [aiven.io]
    resources: [clickhousedatabases, clickhouses, databases, kafkatopics]
    verbs: [get, list]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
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
  - apiGroups: [argoproj.io]
    resources: [applications, applicationsets]
    verbs: [get, list]
  - apiGroups: [asdb.aerospike.com]
    resources: [aerospikeclusters]
    verbs: [get, list]
  - apiGroups: [atlas.mongodb.com]
    resources: [atlasdeployments]
    verbs: [get, list]
  - apiGroups: [autoscaling.k8s.elastic.co]
    resources: [elasticsearchautoscalers]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, list]
  - apiGroups: [bigquery.cnrm.cloud.google.com]
    resources: [bigquerydatasets]
    verbs: [get, list]
  - apiGroups: [bigtable.cnrm.cloud.google.com]
    resources: [bigtableinstances]
    verbs: [get, list]
  - apiGroups: [broker.amq.io]
    resources: [activemqartemises]
    verbs: [get, list]
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters]
    verbs: [get, list]
  - apiGroups: [cdi.kubevirt.io]
    resources: [datavolumes]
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
    resources: [couchbasebuckets, couchbaseclusters]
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
  - apiGroups: [dataprotection.kubeblocks.io]
    resources: [backups]
    verbs: [get, list]
  - apiGroups: [db.movetokube.com]
    resources: [postgres]
    verbs: [get, list]
  - apiGroups: [db.orange.com]
    resources: [cassandraclusters]
    verbs: [get, list]
  - apiGroups: [dbformysql.azure.com]
    resources: [flexibleservers, flexibleserversdatabases]
    verbs: [get, list]
  - apiGroups: [dbforpostgresql.azure.com]
    resources: [flexibleservers, flexibleserversdatabases]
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
  - apiGroups: [dynamodb.aws.m.upbound.io]
    resources: [tables]
    verbs: [get, list]
  - apiGroups: [dynamodb.aws.upbound.io]
    resources: [tables]
    verbs: [get, list]
  - apiGroups: [dynamodb.services.k8s.aws]
    resources: [tables]
    verbs: [get, list]
  - apiGroups: [efs.aws.m.upbound.io]
    resources: [filesystems]
    verbs: [get, list]
  - apiGroups: [efs.aws.upbound.io]
    resources: [filesystems]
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
  - apiGroups: [helm.cattle.io]
    resources: [helmcharts]
    verbs: [get, list]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get, list]
  - apiGroups: [hyperspike.io]
    resources: [valkeys]
    verbs: [get, list]
  - apiGroups: [infinispan.org]
    resources: [infinispans]
    verbs: [get, list]
  - apiGroups: [jetstream.nats.io]
    resources: [keyvalues, objectstores, streams]
    verbs: [get, list]
  - apiGroups: [k8s.mariadb.com]
    resources: [backups, databases, grants, mariadbs, physicalbackups, users]
    verbs: [get, list]
  - apiGroups: [k8ssandra.io]
    resources: [k8ssandraclusters]
    verbs: [get, list]
  - apiGroups: [kafka.banzaicloud.io]
    resources: [kafkaclusters, kafkatopics]
    verbs: [get, list]
  - apiGroups: [kafka.stackable.tech]
    resources: [kafkaclusters]
    verbs: [get, list]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkanodepools, kafkas, kafkatopics]
    verbs: [get, list]
  - apiGroups: [kinda.rocks]
    resources: [databases]
    verbs: [get, list]
  - apiGroups: [kubedb.com]
    resources: [cassandras, clickhouses, elasticsearches, kafkas, mariadbs, mongodbs, mssqlservers, mysqls, perconaxtradbs, postgreses, rabbitmqs, redises, solrs, zookeepers]
    verbs: [get, list]
  - apiGroups: [kubegres.reactive-tech.io]
    resources: [kubegres]
    verbs: [get, list]
  - apiGroups: [kubevirt.io]
    resources: [virtualmachines]
    verbs: [get, list]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [get, list]
  - apiGroups: [listeners.stackable.tech]
    resources: [listenerclasses]
    verbs: [get, list]
  - apiGroups: [local.openebs.io]
    resources: [lvmvolumes]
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
  - apiGroups: [longhorn.io]
    resources: [backups, backupvolumes, snapshots, volumes]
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
    resources: [mysqlclusters, mysqldatabases]
    verbs: [get, list]
  - apiGroups: [mysql.radondb.com]
    resources: [mysqlclusters]
    verbs: [get, list]
  - apiGroups: [mysql.sql.crossplane.io]
    resources: [databases]
    verbs: [get, list]
  - apiGroups: [mysql.sql.m.crossplane.io]
    resources: [databases]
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
  - apiGroups: [objectstorage.k8s.io]
    resources: [bucketclaims, buckets]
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
    resources: [backups, tidbclusters]
    verbs: [get, list]
  - apiGroups: [planetscale.com]
    resources: [vitessclusters]
    verbs: [get, list]
  - apiGroups: [platform.confluent.io]
    resources: [kafkas, kafkatopics]
    verbs: [get, list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list]
  - apiGroups: [postgres-operator.crunchydata.com]
    resources: [postgresclusters]
    verbs: [get, list]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusters, databases]
    verbs: [get, list]
  - apiGroups: [postgresql.k8s.enterprisedb.io]
    resources: [clusters]
    verbs: [get, list]
  - apiGroups: [postgresql.sql.crossplane.io]
    resources: [databases]
    verbs: [get, list]
  - apiGroups: [postgresql.sql.m.crossplane.io]
    resources: [databases]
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
  - apiGroups: [rds.aws.m.upbound.io]
    resources: [clusters, instances]
    verbs: [get, list]
  - apiGroups: [rds.aws.upbound.io]
    resources: [clusters, instances]
    verbs: [get, list]
  - apiGroups: [rds.services.k8s.aws]
    resources: [dbclusters, dbsnapshots]
    verbs: [get, list]
  - apiGroups: [redis.redis.opstreelabs.in]
    resources: [redis, redisclusters, redisreplications]
    verbs: [get, list]
  - apiGroups: [resource.streamnative.io]
    resources: [pulsartopics]
    verbs: [get, list]
  - apiGroups: [resources.azure.com]
    resources: [resourcegroups]
    verbs: [get, list]
  - apiGroups: [risingwave.risingwavelabs.com]
    resources: [risingwaves]
    verbs: [get, list]
  - apiGroups: [rocketmq.apache.org]
    resources: [brokers]
    verbs: [get, list]
  - apiGroups: [s3.aws.m.upbound.io]
    resources: [buckets]
    verbs: [get, list]
  - apiGroups: [s3.aws.upbound.io]
    resources: [buckets]
    verbs: [get, list]
  - apiGroups: [scylla.scylladb.com]
    resources: [scyllaclusters]
    verbs: [get, list]
  - apiGroups: [seaweed.seaweedfs.com]
    resources: [seaweeds]
    verbs: [get, list]
  - apiGroups: [snapshot.kubevirt.io]
    resources: [virtualmachinesnapshots]
    verbs: [get, list]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotcontents, volumesnapshots]
    verbs: [get, list]
  - apiGroups: [solr.apache.org]
    resources: [solrclouds]
    verbs: [get, list]
  - apiGroups: [spanner.cnrm.cloud.google.com]
    resources: [spannerdatabases]
    verbs: [get, list]
  - apiGroups: [sql.cnrm.cloud.google.com]
    resources: [sqldatabases]
    verbs: [get, list]
  - apiGroups: [sql.gcp.m.upbound.io]
    resources: [databaseinstances, databases]
    verbs: [get, list]
  - apiGroups: [sql.gcp.upbound.io]
    resources: [databaseinstances, databases]
    verbs: [get, list]
  - apiGroups: [stackgres.io]
    resources: [sgbackups, sgclusters]
    verbs: [get, list]
  - apiGroups: [starrocks.com]
    resources: [starrocksclusters, starrockswarehouses]
    verbs: [get, list]
  - apiGroups: [storage.azure.com]
    resources: [storageaccounts]
    verbs: [get, list]
  - apiGroups: [storage.cnrm.cloud.google.com]
    resources: [storagebuckets]
    verbs: [get, list]
  - apiGroups: [storage.gcp.m.upbound.io]
    resources: [buckets]
    verbs: [get, list]
  - apiGroups: [storage.gcp.upbound.io]
    resources: [buckets]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get, list]
  - apiGroups: [tempo.grafana.com]
    resources: [tempomonolithics, tempostacks]
    verbs: [get, list]
  - apiGroups: [topic.kafka.crossplane.io]
    resources: [topics]
    verbs: [get, list]
  - apiGroups: [topic.kafka.m.crossplane.io]
    resources: [topics]
    verbs: [get, list]
  - apiGroups: [topolvm.io]
    resources: [logicalvolumes]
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
  - apiGroups: [zfs.openebs.io]
    resources: [zfsvolumes]
    verbs: [get, list]
  - apiGroups: [zookeeper.pravega.io]
    resources: [zookeeperclusters]
    verbs: [get, list]
  - apiGroups: [zookeeper.stackable.tech]
    resources: [zookeeperclusters, zookeeperznodes]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [persistentvolumes]
    verbs: [watch]
scanRbac:
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods]
    verbs: [list]
  - apiGroups: [acid.zalan.do]
    resources: [postgresqls]
    verbs: [list]
  - apiGroups: [app.redislabs.com]
    resources: [redisenterpriseclusters]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [list]
  - apiGroups: [apps.emqx.io]
    resources: [emqxes]
    verbs: [list]
  - apiGroups: [apps.foundationdb.org]
    resources: [foundationdbclusters]
    verbs: [list]
  - apiGroups: [apps.kubeblocks.io]
    resources: [clusters]
    verbs: [list]
  - apiGroups: [apps.nebula-graph.io]
    resources: [nebulaclusters]
    verbs: [list]
  - apiGroups: [asdb.aerospike.com]
    resources: [aerospikeclusters]
    verbs: [list]
  - apiGroups: [autoscaling.k8s.elastic.co]
    resources: [elasticsearchautoscalers]
    verbs: [list]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [list]
  - apiGroups: [broker.amq.io]
    resources: [activemqartemises]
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
  - apiGroups: [couchbase.com]
    resources: [couchbaseclusters]
    verbs: [list]
  - apiGroups: [crdb.cockroachlabs.com]
    resources: [crdbclusters]
    verbs: [list]
  - apiGroups: [database.arangodb.com]
    resources: [arangodeployments]
    verbs: [list]
  - apiGroups: [database.oracle.com]
    resources: [singleinstancedatabases]
    verbs: [list]
  - apiGroups: [databases.spotahome.com]
    resources: [redisfailovers]
    verbs: [list]
  - apiGroups: [db.orange.com]
    resources: [cassandraclusters]
    verbs: [list]
  - apiGroups: [doris.selectdb.com]
    resources: [dorisclusters]
    verbs: [list]
  - apiGroups: [dragonflydb.io]
    resources: [dragonflies]
    verbs: [list]
  - apiGroups: [druid.apache.org]
    resources: [druids]
    verbs: [list]
  - apiGroups: [druid.gardener.cloud]
    resources: [etcds]
    verbs: [list]
  - apiGroups: [elasticsearch.k8s.elastic.co]
    resources: [elasticsearches]
    verbs: [list]
  - apiGroups: [etcd.aenix.io]
    resources: [etcdclusters]
    verbs: [list]
  - apiGroups: [everest.percona.com]
    resources: [databaseclusters]
    verbs: [list]
  - apiGroups: [greptime.io]
    resources: [greptimedbclusters]
    verbs: [list]
  - apiGroups: [hazelcast.com]
    resources: [hazelcasts]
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
  - apiGroups: [hyperspike.io]
    resources: [valkeys]
    verbs: [list]
  - apiGroups: [infinispan.org]
    resources: [infinispans]
    verbs: [list]
  - apiGroups: [k8s.mariadb.com]
    resources: [backups, databases, grants, mariadbs, physicalbackups, users]
    verbs: [list]
  - apiGroups: [k8ssandra.io]
    resources: [k8ssandraclusters]
    verbs: [list]
  - apiGroups: [kafka.banzaicloud.io]
    resources: [kafkaclusters]
    verbs: [list]
  - apiGroups: [kafka.stackable.tech]
    resources: [kafkaclusters]
    verbs: [list]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkanodepools, kafkas, kafkatopics]
    verbs: [list]
  - apiGroups: [kubedb.com]
    resources: [cassandras, clickhouses, elasticsearches, kafkas, mariadbs, mongodbs, mssqlservers, mysqls, perconaxtradbs, postgreses, rabbitmqs, redises, solrs, zookeepers]
    verbs: [list]
  - apiGroups: [kubegres.reactive-tech.io]
    resources: [kubegres]
    verbs: [list]
  - apiGroups: [listeners.stackable.tech]
    resources: [listenerclasses]
    verbs: [list]
  - apiGroups: [logging.openshift.io]
    resources: [elasticsearches]
    verbs: [list]
  - apiGroups: [logstash.k8s.elastic.co]
    resources: [logstashes]
    verbs: [list]
  - apiGroups: [loki.grafana.com]
    resources: [lokistacks]
    verbs: [list]
  - apiGroups: [mariadb.mmontes.io]
    resources: [mariadbs]
    verbs: [list]
  - apiGroups: [milvus.io]
    resources: [milvuses]
    verbs: [list]
  - apiGroups: [minio.min.io]
    resources: [tenants]
    verbs: [list]
  - apiGroups: [moco.cybozu.com]
    resources: [mysqlclusters]
    verbs: [list]
  - apiGroups: [mongodb.com]
    resources: [mongodb]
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
  - apiGroups: [mysql.presslabs.org]
    resources: [mysqlclusters]
    verbs: [list]
  - apiGroups: [mysql.radondb.com]
    resources: [mysqlclusters]
    verbs: [list]
  - apiGroups: [nifi.konpyutaika.com]
    resources: [nificlusters]
    verbs: [list]
  - apiGroups: [nifi.stackable.tech]
    resources: [nificlusters]
    verbs: [list]
  - apiGroups: [objectbucket.io]
    resources: [objectbucketclaims]
    verbs: [list]
  - apiGroups: [oceanbase.oceanbase.com]
    resources: [obclusters]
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
  - apiGroups: [oracle.db.anthosapis.com]
    resources: [instances]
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
  - apiGroups: [platform.confluent.io]
    resources: [kafkas]
    verbs: [list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: [postgres-operator.crunchydata.com]
    resources: [postgresclusters]
    verbs: [list]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusters, databases]
    verbs: [list]
  - apiGroups: [postgresql.k8s.enterprisedb.io]
    resources: [clusters]
    verbs: [list]
  - apiGroups: [ps.percona.com]
    resources: [perconaservermysqls]
    verbs: [list]
  - apiGroups: [psmdb.percona.com]
    resources: [perconaservermongodbbackups, perconaservermongodbs]
    verbs: [list]
  - apiGroups: [pubsubplus.solace.com]
    resources: [pubsubpluseventbrokers]
    verbs: [list]
  - apiGroups: [pxc.percona.com]
    resources: [perconaxtradbclusterbackups, perconaxtradbclusters]
    verbs: [list]
  - apiGroups: [rabbitmq.com]
    resources: [rabbitmqclusters]
    verbs: [list]
  - apiGroups: [redis.redis.opstreelabs.in]
    resources: [redis, redisclusters, redisreplications]
    verbs: [list]
  - apiGroups: [risingwave.risingwavelabs.com]
    resources: [risingwaves]
    verbs: [list]
  - apiGroups: [rocketmq.apache.org]
    resources: [brokers]
    verbs: [list]
  - apiGroups: [scylla.scylladb.com]
    resources: [scyllaclusters]
    verbs: [list]
  - apiGroups: [seaweed.seaweedfs.com]
    resources: [seaweeds]
    verbs: [list]
  - apiGroups: [solr.apache.org]
    resources: [solrclouds]
    verbs: [list]
  - apiGroups: [stackgres.io]
    resources: [sgclusters]
    verbs: [list]
  - apiGroups: [starrocks.com]
    resources: [starrocksclusters, starrockswarehouses]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  - apiGroups: [tempo.grafana.com]
    resources: [tempomonolithics, tempostacks]
    verbs: [list]
  - apiGroups: [vault.banzaicloud.com]
    resources: [vaults]
    verbs: [list]
  - apiGroups: [vertica.com]
    resources: [verticadbs]
    verbs: [list]
  - apiGroups: [ydb.tech]
    resources: [storages]
    verbs: [list]
  - apiGroups: [zookeeper.pravega.io]
    resources: [zookeeperclusters]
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
timeoutSeconds: 5
trashRbac:
  - apiGroups: [""]
    resources: [persistentvolumes]
    verbs: [get, list, patch]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [list]
webhooks:
  - configuration: stateguard
    holdsDeletes: false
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
        - expression: "(!(has(oldObject.metadata.deletionTimestamp)) && (has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != has(oldObject.spec)) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))))"
          name: spec
      matchPolicy: Equivalent
      name: spec.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
        - expression: "!((!(has(oldObject.metadata.deletionTimestamp)) && (has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != has(oldObject.spec)) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS))))))"
          name: other
      matchPolicy: Equivalent
      name: other.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    holdsDeletes: false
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
    holdsDeletes: false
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
    rules: annotated
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "((has(object.metadata.annotations) && 'stateguard.dev/allow' in object.metadata.annotations) || (oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true'))))"
          name: annotated
      matchPolicy: Equivalent
      name: annotated.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
        - expression: "request.kind.kind == 'Scale' ? (has(object.spec.replicas) && object.spec.replicas > 1 && (!has(oldObject.spec.replicas) || oldObject.spec.replicas <= 1) && !request.userInfo.username.endsWith(':horizontal-pod-autoscaler')) : [object, oldObject].exists(o, o != null && has(o.spec.template.spec.volumes) && o.spec.template.spec.volumes.exists(v, has(v.persistentVolumeClaim) || (has(v.emptyDir) && v.name.matches('data|storage|(^|-)db($|-)')))) && !((request.operation == 'DELETE' && (has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true')))"
          name: deployments
      matchPolicy: Equivalent
      name: deployments.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
        - expression: "([object, oldObject].all(o, o == null || !has(o.type) || !(o.type.startsWith('helm.sh/') || (o.type.startsWith('kubernetes.io/') && o.type != 'kubernetes.io/basic-auth'))) && !((request.operation == 'DELETE' && (has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true'))))"
          name: secrets
      matchPolicy: Equivalent
      name: secrets.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: zzz-stateguard
    holdsDeletes: false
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
    holdsDeletes: false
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
  - configuration: stateguard
    holdsDeletes: true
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
    rules: deletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) && !(has(oldObject.metadata.deletionTimestamp)) && ((has(request.namespace) && request.namespace != '') || ENFORCES_BY_DEFAULT) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))))"
          name: delete
      matchPolicy: Equivalent
      name: delete.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: NotIn
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    rules: deletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "!((oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) && !(has(oldObject.metadata.deletionTimestamp)) && ((has(request.namespace) && request.namespace != '') || ENFORCES_BY_DEFAULT) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS))))))"
          name: delete-other
      matchPolicy: Equivalent
      name: delete-other.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: NotIn
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    rules: deletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(has(request.namespace) && request.namespace != '')"
          name: delete-advisory
      matchPolicy: Equivalent
      name: delete-advisory.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: NotIn
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: true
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
    rules: protected
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(!((has(request.resource.group) ? request.resource.group : '') + '/' + request.resource.resource in ['/pods', 'apps/replicasets', 'apps/controllerrevisions', '/endpoints', 'discovery.k8s.io/endpointslices', 'coordination.k8s.io/leases', '/nodes', '/events', 'events.k8s.io/events', '/persistentvolumeclaims', '/secrets']) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"])) && (oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) && !(has(oldObject.metadata.deletionTimestamp)) && ((has(request.namespace) && request.namespace != '') || ENFORCES_BY_DEFAULT) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))))"
          name: protected
      matchPolicy: Equivalent
      name: protected.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    rules: protected
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(!((has(request.resource.group) ? request.resource.group : '') + '/' + request.resource.resource in ['/pods', 'apps/replicasets', 'apps/controllerrevisions', '/endpoints', 'discovery.k8s.io/endpointslices', 'coordination.k8s.io/leases', '/nodes', '/events', 'events.k8s.io/events', '/persistentvolumeclaims', '/secrets']) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"])) && !((oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) && !(has(oldObject.metadata.deletionTimestamp)) && ((has(request.namespace) && request.namespace != '') || ENFORCES_BY_DEFAULT) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS))))))"
          name: protected-other
      matchPolicy: Equivalent
      name: protected-other.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    rules: protected
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(!((has(request.resource.group) ? request.resource.group : '') + '/' + request.resource.resource in ['/pods', 'apps/replicasets', 'apps/controllerrevisions', '/endpoints', 'discovery.k8s.io/endpointslices', 'coordination.k8s.io/leases', '/nodes', '/events', 'events.k8s.io/events', '/persistentvolumeclaims', '/secrets']) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"])) && (has(request.namespace) && request.namespace != '')"
          name: protected-advisory
      matchPolicy: Equivalent
      name: protected-advisory.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: true
    labelTests:
      - key: stateguard.dev/secrets
        operator: In
        values: ["true"]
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
    rules: protectedSecrets
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(!(has(oldObject.type) && oldObject.type.startsWith('helm.sh/')) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"])) && (oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) && !(has(oldObject.metadata.deletionTimestamp)) && ((has(request.namespace) && request.namespace != '') || ENFORCES_BY_DEFAULT) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))))"
          name: protected-secret
      matchPolicy: Equivalent
      name: protected-secret.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
    labelTests:
      - key: stateguard.dev/secrets
        operator: In
        values: ["true"]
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
    rules: protectedSecrets
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(!(has(oldObject.type) && oldObject.type.startsWith('helm.sh/')) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"])) && !((oldObject != null && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) && !(has(oldObject.metadata.deletionTimestamp)) && ((has(request.namespace) && request.namespace != '') || ENFORCES_BY_DEFAULT) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS))))))"
          name: protected-secret-other
      matchPolicy: Equivalent
      name: protected-secret-other.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
    labelTests:
      - key: stateguard.dev/secrets
        operator: In
        values: ["true"]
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
    rules: protectedSecrets
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(!(has(oldObject.type) && oldObject.type.startsWith('helm.sh/')) && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"])) && (has(request.namespace) && request.namespace != '')"
          name: protected-secret-advisory
      matchPolicy: Equivalent
      name: protected-secret-advisory.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/protect
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: true
    labelTests:
      - key: stateguard.dev/protect
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/disposable
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/trash
        operator: NotIn
        values: ["false"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))) && (((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) || !((((has(oldObject.metadata.labels) && 'stateguard.dev/disposable' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/disposable'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/disposable' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/disposable'] == 'true')) || ((has(oldObject.metadata.labels) && 'stateguard.dev/trash' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/trash'] == 'false') || (has(oldObject.metadata.annotations) && 'stateguard.dev/trash' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/trash'] == 'false'))))))"
          name: pvc
      matchPolicy: Equivalent
      name: pvc.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
    labelTests:
      - key: stateguard.dev/protect
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/disposable
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/trash
        operator: NotIn
        values: ["false"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "!((oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))) && (((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')) || !((((has(oldObject.metadata.labels) && 'stateguard.dev/disposable' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/disposable'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/disposable' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/disposable'] == 'true')) || ((has(oldObject.metadata.labels) && 'stateguard.dev/trash' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/trash'] == 'false') || (has(oldObject.metadata.annotations) && 'stateguard.dev/trash' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/trash'] == 'false')))))))"
          name: pvc-other
      matchPolicy: Equivalent
      name: pvc-other.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: true
    labelTests:
      - key: stateguard.dev/protect
        operator: In
        values: ["true"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))))"
          name: pvc-in-protected
      matchPolicy: Equivalent
      name: pvc-in-protected.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
    labelTests:
      - key: stateguard.dev/protect
        operator: In
        values: ["true"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "!((oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS))))))"
          name: pvc-in-protected-other
      matchPolicy: Equivalent
      name: pvc-in-protected-other.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: true
    labelTests:
      - key: stateguard.dev/protect
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/disposable
        operator: In
        values: ["true"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))) && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')))"
          name: pvc-in-disposable
      matchPolicy: Equivalent
      name: pvc-in-disposable.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
    labelTests:
      - key: stateguard.dev/protect
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/disposable
        operator: In
        values: ["true"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "!((oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))) && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true'))))"
          name: pvc-in-disposable-other
      matchPolicy: Equivalent
      name: pvc-in-disposable-other.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: true
    labelTests:
      - key: stateguard.dev/protect
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/disposable
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/trash
        operator: In
        values: ["false"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))) && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true')))"
          name: pvc-without-trash
      matchPolicy: Equivalent
      name: pvc-without-trash.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
    labelTests:
      - key: stateguard.dev/protect
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/disposable
        operator: NotIn
        values: ["true"]
      - key: stateguard.dev/trash
        operator: In
        values: ["false"]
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "!((oldObject != null && !(has(oldObject.metadata.deletionTimestamp)) && (has(oldObject.status) && has(oldObject.status.phase) && oldObject.status.phase == 'Bound' && !(((has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.kind == 'Pod' && !(oldObject.metadata.name.endsWith('-' + o.name) && o.name.matches('-[0-9]+$'))))) || (has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, has(o.apiVersion) && has(o.kind) && has(o.name) && (o.apiVersion.startsWith('velero.io/') || o.kind == 'PersistentVolumeClaim' || (o.apiVersion.startsWith('volsync.backube/') && o.kind == 'ReplicationSource')))) || (has(oldObject.metadata.labels) && 'volsync.backube/cleanup' in oldObject.metadata.labels && oldObject.metadata.labels['volsync.backube/cleanup'] != '') || (has(oldObject.metadata.labels) && 'cdi.kubevirt.io/ownedByUID' in oldObject.metadata.labels && oldObject.metadata.labels['cdi.kubevirt.io/ownedByUID'] != '') || (has(oldObject.metadata.labels) && 'stateguard.dev/migration' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/migration'] != '') || (has(oldObject.metadata.annotations) && 'volume.kubernetes.io/storage-provisioner' in oldObject.metadata.annotations && oldObject.metadata.annotations['volume.kubernetes.io/storage-provisioner'] in ['listeners.stackable.tech', 'secrets.stackable.tech']) || (has(oldObject.spec) && has(oldObject.spec.storageClassName) && oldObject.spec.storageClassName in ['listeners.stackable.tech', 'secrets.stackable.tech'])))) && !(request.userInfo.username.matches(EXEMPT_USERS) || (has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(EXEMPT_GROUPS)))) && ((has(oldObject.metadata.labels) && 'stateguard.dev/protect' in oldObject.metadata.labels && oldObject.metadata.labels['stateguard.dev/protect'] == 'true') || (has(oldObject.metadata.annotations) && 'stateguard.dev/protect' in oldObject.metadata.annotations && oldObject.metadata.annotations['stateguard.dev/protect'] == 'true'))))"
          name: pvc-without-trash-other
      matchPolicy: Equivalent
      name: pvc-without-trash-other.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    rules: claimDeletes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchPolicy: Equivalent
      name: pvc-advisory.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: zzz-stateguard
    holdsDeletes: false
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
    path: /mutate
    rules: keptVolumes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(!(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && ((has(oldObject.metadata.labels) && 'stateguard.dev/trashed' in oldObject.metadata.labels) || !(has(request.options) && request.options != null && has(request.options.fieldManager) && request.options.fieldManager == 'stateguard-trash'))) && !((ENFORCES_BY_DEFAULT && has(object.spec) && has(object.spec.persistentVolumeReclaimPolicy) && object.spec.persistentVolumeReclaimPolicy != 'Retain' && !(has(oldObject.spec) && has(oldObject.spec.persistentVolumeReclaimPolicy) && oldObject.spec.persistentVolumeReclaimPolicy == object.spec.persistentVolumeReclaimPolicy) && !(has(request.options) && request.options != null && has(request.options.fieldManager) && request.options.fieldManager == 'stateguard-trash')))"
          name: kept-pv-other
      matchPolicy: Equivalent
      name: kept-pv-other.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/trashed
            operator: Exists
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: zzz-stateguard
    holdsDeletes: true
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
    path: /mutate
    rules: keptVolumes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Fail
      matchConditions:
        - expression: "(!(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && ((has(oldObject.metadata.labels) && 'stateguard.dev/trashed' in oldObject.metadata.labels) || !(has(request.options) && request.options != null && has(request.options.fieldManager) && request.options.fieldManager == 'stateguard-trash'))) && (ENFORCES_BY_DEFAULT && has(object.spec) && has(object.spec.persistentVolumeReclaimPolicy) && object.spec.persistentVolumeReclaimPolicy != 'Retain' && !(has(oldObject.spec) && has(oldObject.spec.persistentVolumeReclaimPolicy) && oldObject.spec.persistentVolumeReclaimPolicy == object.spec.persistentVolumeReclaimPolicy) && !(has(request.options) && request.options != null && has(request.options.fieldManager) && request.options.fieldManager == 'stateguard-trash'))"
          name: kept-pv
      matchPolicy: Equivalent
      name: kept-pv.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/trashed
            operator: Exists
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: zzz-stateguard
    holdsDeletes: false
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
    rules: newVolumes
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchConditions:
        - expression: "(has(object.spec) && has(object.spec.persistentVolumeReclaimPolicy) && object.spec.persistentVolumeReclaimPolicy != 'Retain' && !(request.userInfo.username in [\"system:kube-controller-manager\",\"system:kube-scheduler\",\"system:serviceaccount:openshift-monitoring:cluster-monitoring-operator\",\"system:serviceaccount:kube-system:namespace-controller\",\"system:serviceaccount:kube-system:generic-garbage-collector\",\"system:serviceaccount:kube-system:statefulset-controller\",\"system:serviceaccount:kube-system:persistent-volume-binder\",\"system:serviceaccount:kube-system:pvc-protection-controller\",\"system:serviceaccount:kube-system:expand-controller\",\"system:serviceaccount:kube-system:ephemeral-volume-controller\",\"system:serviceaccount:kube-system:attachdetach-controller\"]) && !(request.userInfo.username.startsWith('system:serviceaccount:') && has(object.metadata.name) && has(object.spec.claimRef) && has(object.spec.claimRef.uid) && object.metadata.name.endsWith(object.spec.claimRef.uid)))"
          name: new-pv
      matchPolicy: Equivalent
      name: new-pv.stateguard.dev
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
  - configuration: stateguard
    holdsDeletes: false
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
    rules: probe
    webhook:
      admissionReviewVersions: [v1]
      failurePolicy: Ignore
      matchPolicy: Equivalent
      name: probe.stateguard.dev
      objectSelector:
        matchExpressions:
          - key: stateguard.dev/probe
            operator: In
            values: ["true"]
      sideEffects: NoneOnDryRun
      timeoutSeconds: 5
whole:
  - apiGroups: [apps]
    apiVersions: [v1]
    operations: [UPDATE]
    resources: [statefulsets]
    scope: Namespaced
