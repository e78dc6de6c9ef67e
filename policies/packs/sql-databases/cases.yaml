apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  orphan: {propagationPolicy: Orphan}
  manifest: {metadata.uid: null, status: null}
  stored:
    apiVersion: db.movetokube.com/v1alpha1
    kind: Postgres
    metadata: {name: orders, namespace: shop}
    spec: {database: orders}
  dbOperator: {apiVersion: kinda.rocks/v1beta1, kind: Database, spec: {instance: main}, status: {database: shop-orders}}
  bitpoke:
    apiVersion: mysql.presslabs.org/v1alpha1
    kind: MysqlDatabase
    spec: {database: orders}
    status: {conditions: [{type: Ready, status: "True"}]}
object:
  apiVersion: db.movetokube.com/v1alpha1
  kind: Postgres
  metadata: {name: orders, namespace: shop, uid: u1}
  spec: {database: orders, dropOnDelete: true}
  status: {succeeded: true}
cases:
  sql-databases/movetokube-deleted:
    - {name: even if orphaning, cluster: $stored, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: $manifest, delete: {}, expect: deny}
    - name: beside another database
      cluster: {$stored: {metadata.name: users, spec.database: users}}
      delete: {}
      expect: deny
    - name: another resource has the same database
      cluster: {$stored: {metadata.name: renamed}}
      delete: {}
      expect: allow
    - {name: kept by default, given: {spec.dropOnDelete: null}, delete: {}, expect: allow}
    - {name: never created, given: {status.succeeded: false}, delete: {}, expect: allow}
    - {name: never reconciled, given: {status: null}, delete: {}, expect: allow}
  sql-databases/db-operator-deleted:
    - {name: even if orphaning, given: $dbOperator, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: [$dbOperator, $manifest], delete: {}, expect: deny}
    - {name: protected, given: [$dbOperator, {spec.deletionProtected: true}], delete: {}, expect: allow}
    - {name: never created, given: [$dbOperator, {status.database: ""}], delete: {}, expect: allow}
    - {name: never reconciled, given: [$dbOperator, {status: null}], delete: {}, expect: allow}
  sql-databases/bitpoke-deleted:
    - {name: even if orphaning, given: $bitpoke, delete: $orphan, expect: deny, dataLoss: true}
    - {name: a manifest, given: [$bitpoke, $manifest], delete: {}, expect: deny}
    - name: retained
      given: [$bitpoke, {metadata.annotations: {mysql-operator.presslabs.org/resourceDeletionPolicy: retain}}]
      delete: {}
      expect: allow
    - {name: never reconciled, given: [$bitpoke, {status: null}], delete: {}, expect: allow}
