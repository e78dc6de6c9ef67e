apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  table: {apiVersion: dynamodb.services.k8s.aws/v1alpha1, kind: Table, spec: {tableName: orders}}
  retainsRds:
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, annotations: {rds.services.k8s.aws/deletion-policy: retain}}
  retainsTables:
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, annotations: {dynamodb.services.k8s.aws/deletion-policy: retain}}
object:
  apiVersion: rds.services.k8s.aws/v1alpha1
  kind: DBCluster
  metadata: {name: orders, namespace: shop, uid: u1}
  spec: {dbClusterIdentifier: orders, engine: aurora-postgresql}
  status: {ackResourceMetadata: {arn: "arn:aws:rds:eu-west-1:111122223333:cluster:orders"}}
cases:
  aws-ack/delete:
    - {name: "a cluster, even if orphaning", delete: $orphan, expect: deny, dataLoss: true}
    - {name: a snapshot, given: {kind: DBSnapshot}, delete: {}, expect: deny}
    - {name: a manifest, given: {metadata.uid: null, status: null}, delete: {}, expect: deny}
    - {name: never created, given: {status: null}, delete: {}, expect: allow}
    - name: retained
      given: {metadata.annotations: {services.k8s.aws/deletion-policy: retain}}
      delete: {}
      expect: allow
    - {name: read-only, given: {metadata.annotations: {services.k8s.aws/read-only: "true"}}, delete: {}, expect: allow}
    - name: with a final snapshot
      given: {metadata.annotations: {rds.services.k8s.aws/skip-final-snapshot: "false"}}
      delete: {}
      expect: allow
    - {name: with deletion protection, given: {spec.deletionProtection: true}, delete: {}, expect: allow}
    - {name: a protected table, given: [$table, {spec.deletionProtectionEnabled: true}], delete: {}, expect: allow}
    - {name: its namespace retains it, cluster: $retainsRds, delete: {}, expect: allow}
    - {name: its namespace retains only tables, cluster: $retainsTables, delete: {}, expect: deny}
    - {name: a table that its namespace retains, given: $table, cluster: $retainsTables, delete: {}, expect: allow}
    - {name: a table whose namespace retains only RDS, given: $table, cluster: $retainsRds, delete: {}, expect: deny}
    - name: its own annotation wins
      given: {metadata.annotations: {services.k8s.aws/deletion-policy: delete}}
      cluster: $retainsRds
      delete: {}
      expect: deny
