apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: sql-databases
  title: Operators for single SQL databases
  since: "0.3"
  description: >-
    Read from movetokube/postgres-operator at d11ec07, db-operator/db-operator 2.41.0 (formerly kloeckner-i) and bitpoke/mysql-operator at
    37c6410. The pack looks for another Postgres resource of the same database only in the same namespace.
match:
  - {group: db.movetokube.com, kind: Postgres, resource: postgres}
  - {group: kinda.rocks, kind: Database, resource: databases}
  - {group: mysql.presslabs.org, kind: MysqlDatabase, resource: mysqldatabases}
lookups: {siblings: {group: db.movetokube.com, kind: Postgres, resource: postgres, name: "*"}}
conditions: {neverReconciled: [{path: metadata.uid, present: true}, {path: status, present: false}]}

policies:
  - id: sql-databases/movetokube-deleted
    rule: delete-guard
    kinds: Postgres
    evenIfOrphaning: true
    when: {path: spec.dropOnDelete, equals: true}
    unless:
      - {path: status.succeeded, equals: false}
      - neverReconciled
      - some: {lookup: siblings}
        where: [{path: spec.database, equals: {outer: spec.database}}, {path: metadata.name, noneOf: {outer: metadata.name}}]
    irreversible: true
    harm: The operator drops the database {.spec.database}.
    remedy: To keep it, first set spec.dropOnDelete to false.
    source: "movetokube/postgres-operator: internal/controller/postgres_controller.go, shouldDropDB; README.md"

  - id: sql-databases/db-operator-deleted
    rule: delete-guard
    kinds: Database
    evenIfOrphaning: true
    unless: [{path: spec.deletionProtected, equals: true}, {path: status.database, equals: ""}, neverReconciled]
    irreversible: true
    harm: The operator drops the database on its server.
    remedy: To keep it, first set spec.deletionProtected to true.
    source: "db-operator/db-operator: internal/controller/database_controller.go, deleteDatabase; documentation/docs/database.md"

  - id: sql-databases/bitpoke-deleted
    rule: delete-guard
    kinds: MysqlDatabase
    evenIfOrphaning: true
    unless: [{path: 'metadata.annotations["mysql-operator.presslabs.org/resourceDeletionPolicy"]', equals: retain}, neverReconciled]
    irreversible: true
    harm: The operator drops the database {.spec.database}.
    remedy: To keep it, first give it the annotation mysql-operator.presslabs.org/resourceDeletionPolicy=retain.
    source: "bitpoke/mysql-operator: pkg/controller/mysqldatabase/db_controller.go; examples/example-database.yaml"
