apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: oracle-mysql
  title: MySQL Operator for Kubernetes
  since: "0.2"
  description: >-
    Read from mysql/mysql-operator at 9.1.0-2.2.2. Later releases were not read, and may apply more edits, so the pack only warns of an
    ignored one. The PVCs outlive the cluster. The newest server version that the operator takes is not known to the pack.
removed: [version, name, mycnf]
match:
  - {group: mysql.oracle.com, versions: v2, kind: InnoDBCluster, resource: innodbclusters,
     nameLabel: mysql.oracle.com/cluster, labels: {component: mysqld, tier: mysql}}
source: "mysql/mysql-operator: mysqloperator/controller/innodbcluster/operator_cluster.py, on_spec"

effective:
  - {path: spec, default: {baseServerId: 1000, datadirVolumeClaimTemplate: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}}
  - {path: spec.**.mycnf, synonyms: {"": null}}
scopes:
  servers:
    - {path: spec, claims: "datadir-{name}-#"}
    - {path: "spec.readReplicas[name]", claims: "datadir-{name}-{key}-#"}

volumes:
  - name: datadir
    each: servers
    size: datadirVolumeClaimTemplate.resources.requests.storage
    class: datadirVolumeClaimTemplate.storageClassName
    action: warn
    grow:
      does: ignores
      remedy: >-
        Raise each PVC to {new} first: `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Then make this edit. Members that are added later still get the old size.
    reclass: {does: ignores, unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: datadirVolumeClaimTemplate.storageClassName}}}
    instead: clone the cluster with initDB

engine:
  name: mysql
  version: spec.version
  warnWhen: {path: status.cluster.status, in: old, noneOf: ONLINE}  # This may be the rollback of a failed upgrade.
  harm: The operator checks only that it knows the version, and rolls it out.
  source: ["mysql/mysql-operator: mysqloperator/controller/innodbcluster/cluster_api.py, validate",
           "https://dev.mysql.com/doc/refman/9.7/en/upgrade-paths.html"]

busy:
  path: status.cluster.status
  oneOf: [PENDING, INITIALIZING]
  fields: [spec.instances, spec.version, spec.router.instances]
  when: {path: status.createTime, in: old, present: false}
  category: ignored
  action: warn
  harm: The operator drops an edit that comes before the cluster is first online, and does not return to it.
  remedy: Keep {old} until the status is ONLINE.

category: ignored
policies:
  - id: oracle-mysql/pod-spec
    rule: frozen
    path: [spec.podSpec, spec.router.podSpec]
    as: quantity
    showValues: false
    action: warn
    harm: The operator does not apply this to a cluster that exists, and reports nothing.
    remedy: Make the same change in the StatefulSet {name}, or in the Deployment {name}-router.
    source: ["mysql/mysql-operator: mysqloperator/controller/innodbcluster/operator_cluster.py, on_spec", "https://github.com/mysql/mysql-operator/issues/56"]

  - id: oracle-mysql/creation-only
    rule: frozen
    path: [spec.secretName, spec.baseServerId, spec.keyring, spec.serviceAccountName, spec.imagePullSecrets, spec.serviceFqdnTemplate,
           spec.datadirPermissions, spec.datadirVolumeClaimTemplate.accessModes, spec.datadirVolumeClaimTemplate.selector,
           spec.mycnf, "spec.readReplicas[name].mycnf"]
    showValues: false
    action: warn
    harm: The operator does not apply this to a cluster that exists, and reports nothing.
    remedy: Keep it, or clone the cluster with initDB. For a setting in mycnf, run SET PERSIST on each server.

  - id: oracle-mysql/init-db
    rule: frozen
    path: spec.initDB
    when: {path: spec.initDB, present: true}
    showValues: false
    action: warn
    harm: This counts only when the cluster is created, so nothing is restored.
    remedy: Create a new cluster from it.
