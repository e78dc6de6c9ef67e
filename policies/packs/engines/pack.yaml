apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: engines
  title: Database engines
  description: >-
    What the workload and secret packs, and each `engine` key, know of databases and of applications that embed one. The steps in
    the last column were run by scripts/check-engines. The other steps, and the images' folders and variables, are from source code
    and documentation.
# A step is denied only where the engine does not start on the files, or damages them. scripts/check-engines runs `ran` and `takes`.
# Words of an image's name (split at - _ .) that make it no engine, even if it has an engine's variables.
helperImages: [exporter, operator, backup, backups, restore, dump, client, cli, tools, toolbox, shell, sentinel, proxy, router, ui, admin, dashboards,
  kibana, logstash, connect, agent, sidecar, init, upgrade, pgbouncer, pgpool, pgbackrest, barman, wal, walg, xtrabackup, curator, benchmark]
engines:
  - name: postgres
    title: PostgreSQL
    source: [https://github.com/docker-library/postgres, https://github.com/timescale/timescaledb-docker-ha,
      https://github.com/pgautoupgrade/docker-pgautoupgrade, https://github.com/bitnami/charts/tree/main/bitnami/postgresql,
      https://github.com/sclorg/postgresql-container]
    majors: [9, 25]
    variables: [PGDATA, POSTGRES_INITDB_ARGS, POSTGRES_INITDB_WALDIR]
    programs: [postgres, postmaster, docker-entrypoint.sh, entrypoint.sh, run.sh, patroni, run-postgresql]
    firstStart: [POSTGRES_PASSWORD, POSTGRES_USER, POSTGRES_DB]
    images:
      - repositories: [bitnami*/postgresql, bitnami*/postgresql-repmgr]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [POSTGRESQL_DATA_DIR, PGDATA], default: /bitnami/postgresql/data}
        volumes: [/bitnami/postgresql]
        firstStart: [POSTGRESQL_PASSWORD, POSTGRESQL_POSTGRES_PASSWORD, POSTGRESQL_USERNAME, POSTGRESQL_DATABASE, POSTGRESQL_REPLICATION_PASSWORD,
          POSTGRES_PASSWORD, POSTGRES_POSTGRES_PASSWORD, POSTGRES_USER, POSTGRES_DB, POSTGRES_DATABASE, POSTGRES_REPLICATION_PASSWORD]
      - repositories: [timescaledb-ha]
        user: 1000
        versionAfter: pg
        data: {env: [PGDATA], flags: [-D], default: /home/postgres/pgdata/data}
      - repositories: [pgautoupgrade]
        since: "18"
        upgrades: true
        upgradesFrom: /var/lib/postgresql
        data: {env: [PGDATA], flags: [-D], default: "/var/lib/postgresql/{major}/docker"}
        volumes: [/var/lib/postgresql]
      - repositories: [pgautoupgrade]
        upgrades: true
        data: {env: [PGDATA], flags: [-D], default: /var/lib/postgresql/data}
        volumes: [/var/lib/postgresql/data]
      - repositories: [cloudnative-pgvecto.rs, cloudnative-vectorchord]
        data: {env: [PGDATA], flags: [-D], default: /var/lib/postgresql/data}
      - repositories: [ankane/pgvector]
        ownVersions: true
        data: {env: [PGDATA], flags: [-D], default: /var/lib/postgresql/data}
        volumes: [/var/lib/postgresql/data]
      - repositories: [timescaledb, pgvector, pgvecto-rs, vchord-postgres, vchord-suite]
        versionAfter: pg
        since: "18"
        data: {env: [PGDATA], flags: [-D], default: "/var/lib/postgresql/{major}/docker"}
        volumes: [/var/lib/postgresql]
      - repositories: [timescaledb, pgvector, pgvecto-rs, vchord-postgres, vchord-suite]
        versionAfter: pg
        data: {env: [PGDATA], flags: [-D], default: /var/lib/postgresql/data}
        volumes: [/var/lib/postgresql/data]
      # Red Hat's builds have the version in their name, ignore PGDATA, and set the passwords at every start.
      - repositories: [rhel*/postgresql-12, rhel*/postgresql-13, rhel*/postgresql-15, rhel*/postgresql-16, sclorg/postgresql-13-c9s,
          sclorg/postgresql-15-c9s, sclorg/postgresql-16-c9s, sclorg/postgresql-16-c10s]
        ownVersions: true
        data: {default: /var/lib/pgsql/data/userdata}
        user: 26
        firstStart: []
      - repositories: [postgresql]
        data: {env: [PGDATA], flags: [-D]}
        firstStart: []
      # Only the tag tells an Alpine build, which has another uid, so these two entries match by their tags.
      - repositories: [alpine/postgres, alpine/postgis]
        tags: "*alpine*"
        since: "18"
        user: 70
        data: {env: [PGDATA], flags: [-D], default: "/var/lib/postgresql/{major}/docker"}
        volumes: [/var/lib/postgresql]
      - repositories: [alpine/postgres, alpine/postgis]
        tags: "*alpine*"
        user: 70
        data: {env: [PGDATA], flags: [-D], default: /var/lib/postgresql/data}
        volumes: [/var/lib/postgresql/data]
      - repositories: [postgres, postgis/postgis, imresamu/postgis]
        since: "18"
        user: 999
        data: {env: [PGDATA], flags: [-D], default: "/var/lib/postgresql/{major}/docker"}
        volumes: [/var/lib/postgresql]
      - repositories: [postgres, postgis/postgis, imresamu/postgis]
        user: 999
        data: {env: [PGDATA], flags: [-D], default: /var/lib/postgresql/data}
        volumes: [/var/lib/postgresql/data]
    needsEmptyFolder: true
    upgradeSteps: {repositories: [pgautoupgrade, postgres-upgrade], commands: [pg_upgrade, pg_upgradecluster], env: [POSTGRESQL_UPGRADE]}
    refuses:
      - step: up
        across: major
        why: PostgreSQL does not start on the files of another major version.
        instead: Keep the major version, or add an upgrade step such as pgautoupgrade, or dump and restore onto a new PVC.
        source: https://www.postgresql.org/docs/current/upgrading.html
        ran: ["16.4 -> 17.2"]
      - step: down
        across: major
        why: PostgreSQL does not start on the files of another major version.
        instead: Keep the major version, or dump and restore onto a new PVC.
        source: https://www.postgresql.org/docs/current/upgrading.html
        ran: ["17.2 -> 16.4"]
      - step: either
        across: minor
        below: "10"
        why: Before PostgreSQL 10 the first two numbers are the major version, and no other one starts on its files.
        instead: Keep the major version, or dump and restore onto a new PVC. To go up, you can also add an upgrade step such as pgautoupgrade.
        source: https://www.postgresql.org/docs/current/upgrading.html
    takes: ["17.2 -> 17.6", "17.6 -> 17.2"]

  - name: mysql
    title: MySQL
    source: [https://github.com/docker-library/mysql, https://github.com/percona/percona-docker,
      https://github.com/bitnami/charts/tree/main/bitnami/mysql]
    majors: [5, 40]
    variables: [MYSQL_ONETIME_PASSWORD]
    programs: [mysqld, mysqld_safe, docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/mysql]
        tags: "*-debian-#-r#"
        user: 1001
        data: {default: /bitnami/mysql/data}
        firstStart: [MYSQL_ROOT_PASSWORD, MYSQL_PASSWORD, MYSQL_USER, MYSQL_DATABASE, MYSQL_REPLICATION_PASSWORD]
      - repositories: [mysql/mysql-server, mysql/community-server, percona, percona/percona-server]
        data: {flags: [--datadir], default: /var/lib/mysql}
        volumes: [/var/lib/mysql]
        config: [/etc/mysql, /etc/my.cnf, /etc/my.cnf.d, --defaults-file, --defaults-extra-file]
      - repositories: [mysql]
        user: 999
        data: {flags: [--datadir], default: /var/lib/mysql}
        volumes: [/var/lib/mysql]
        config: [/etc/mysql, /etc/my.cnf, /etc/my.cnf.d, --defaults-file, --defaults-extra-file]
    firstStart: [MYSQL_ROOT_PASSWORD, MYSQL_PASSWORD, MYSQL_USER, MYSQL_DATABASE]
    needsEmptyFolder: true  # https://github.com/docker-library/mysql/issues/186
    emptyFolderOnlyIn: "5.7"
    fixed:
      - flags: [--lower-case-table-names, --lower_case_table_names]
        default: "0"
        why: Since 8.0, MySQL does not start with another lower_case_table_names than its files were made with.
        source: https://dev.mysql.com/doc/refman/8.4/en/identifier-case-sensitivity.html
    refuses:
      - of: mariadb
        action: warn
        why: MySQL does not support the files of MariaDB.
        instead: Dump and restore onto a new PVC.
        source: https://mariadb.com/kb/en/mariadb-vs-mysql-compatibility/
      - step: up
        skipping: ["5.7", "8.0", "8.4", "9.7"]
        from: "5.6"
        why: MySQL does not start on files that have missed a long-term series.
        instead: Run each long-term series on the way (5.7, 8.0, 8.4, 9.7), or dump and restore onto a new PVC.
        source: https://dev.mysql.com/doc/refman/9.7/en/upgrade-paths.html
        ran: ["8.0.33 -> 9.0.1"]
      - step: down
        across: minor
        from: "5.7"
        why: MySQL does not start on the files of a later release series.
        instead: Keep the series, or dump and restore onto a new PVC.
        source: https://dev.mysql.com/doc/refman/26.7/en/downgrading-downgrade-validation.html
        ran: ["8.4.2 -> 8.0.33", "9.0.1 -> 8.4.2"]
      - step: down
        across: patch
        from: "8.0.16"
        below: "8.0.34"
        why: Early releases of MySQL 8.0 do not start on the files of a later patch release.
        instead: Keep the version, or go no lower than 8.0.35, or dump and restore onto a new PVC.
        source: https://dev.mysql.com/doc/mysql-installation-excerpt/en/downgrading.html
        ran: ["8.0.33 -> 8.0.32"]
    takes: ["8.0.32 -> 8.0.33", "8.0.33 -> 8.4.2", "8.4.0 -> 8.4.2", "8.4.2 -> 8.4.0", "8.4.2 -> 9.0.1"]

  - name: mariadb
    title: MariaDB
    source: [https://github.com/docker-library/docs/tree/master/mariadb, https://github.com/bitnami/charts/tree/main/bitnami/mariadb]
    majors: [10, 20]
    variables: [MARIADB_AUTO_UPGRADE, MARIADB_RANDOM_ROOT_PASSWORD, MARIADB_INITDB_SKIP_TZINFO]
    programs: [mariadbd, mariadbd-safe, mysqld, mysqld_safe, docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/mariadb, bitnami*/mariadb-galera]
        tags: "*-debian-#-r#"
        user: 1001
        data: {default: /bitnami/mariadb/data}
        firstStart: [MARIADB_ROOT_PASSWORD, MARIADB_PASSWORD, MARIADB_USER, MARIADB_DATABASE, MARIADB_REPLICATION_PASSWORD]
      - repositories: [linuxserver/mariadb]
        data: {env: [DATADIR], default: /config/databases}
        volumes: [/config]
        firstStart: [MYSQL_ROOT_PASSWORD, MYSQL_PASSWORD, MYSQL_USER, MYSQL_DATABASE]
      - repositories: [mariadb]
        user: 999
        data: {flags: [--datadir], default: /var/lib/mysql}
        volumes: [/var/lib/mysql]
        config: [/etc/mysql, /etc/my.cnf, /etc/my.cnf.d, --defaults-file, --defaults-extra-file]
        firstStart: [MARIADB_ROOT_PASSWORD, MARIADB_PASSWORD, MARIADB_USER, MARIADB_DATABASE, MYSQL_ROOT_PASSWORD, MYSQL_PASSWORD, MYSQL_USER,
          MYSQL_DATABASE]
    refuses:
      - of: mysql
        from: "8.0"
        why: MariaDB does not start on the files of MySQL 8.0 or later.
        instead: Dump and restore onto a new PVC.
        source: https://mariadb.com/kb/en/upgrading-from-mysql-to-mariadb/
      - step: down
        across: minor
        action: warn
        why: MariaDB does not support the files of a later release series, and may not start on them.
        instead: Keep the series, or dump and restore onto a new PVC.
        source: https://mariadb.com/kb/en/downgrading-between-major-versions-of-mariadb/

  - name: mongodb
    title: MongoDB
    source: [https://github.com/docker-library/docs/tree/master/mongo, https://github.com/percona/percona-docker,
      https://github.com/bitnami/charts/tree/main/bitnami/mongodb]
    majors: [3, 15]
    programs: [mongod, docker-entrypoint.sh, docker-entrypoint.py, entrypoint.sh, run.sh, setup.sh, setup-hidden.sh]
    images:
      - repositories: [bitnami*/mongodb]
        tags: "*-debian-#-r#"
        user: 1001
        data: {default: /bitnami/mongodb/data/db}
        config: [/opt/bitnami/mongodb/conf/mongodb.conf]
        firstStart: [MONGODB_ROOT_PASSWORD, MONGODB_ROOT_USER, MONGODB_PASSWORD, MONGODB_USERNAME, MONGODB_EXTRA_PASSWORDS]
      - repositories: [mongodb-community-server, mongodb-enterprise-server, percona-server-mongodb]
        data: {flags: [--dbpath], default: /data/db}
        volumes: [/data/db, /data/configdb]
        config: [--config, -f, --configsvr]
      - repositories: [mongo]
        user: 999
        data: {flags: [--dbpath], default: /data/db}
        volumes: [/data/db, /data/configdb]
        config: [--config, -f, --configsvr]
    firstStart: [MONGO_INITDB_ROOT_PASSWORD, MONGO_INITDB_ROOT_USERNAME, MONGODB_INITDB_ROOT_PASSWORD, MONGODB_INITDB_ROOT_USERNAME]
    keepsNothing: {env: [MONGODB_REPLICA_SET_MODE], oneOf: arbiter}
    votes: {env: [MONGODB_REPLICA_SET_MODE], flags: [--replSet], default: "", oneOf: "*"}
    fixed:
      - env: [MONGODB_REPLICA_SET_NAME]
        flags: [--replSet]
        why: A member whose files name another replica set does not join it.
        source: https://www.mongodb.com/docs/manual/tutorial/rename-unsharded-replica-set/
    refuses:
      - step: up
        skipping: ["3.6", "4.0", "4.2", "4.4", "5.0", "6.0", "7.0", "8.0", "9.0"]
        why: MongoDB does not start on files that have missed a major release.
        instead: Run each major release on the way and raise featureCompatibilityVersion on it, or dump and restore onto a new PVC.
        source: https://www.mongodb.com/docs/manual/release-notes/8.3-upgrade/
        ran: ["6.0.16 -> 8.0.23", "7.0.34 -> 8.3.7"]
      - step: down
        skipping: ["3.6", "4.0", "4.2", "4.4", "5.0", "6.0", "7.0", "8.0", "9.0"]
        why: MongoDB goes back by one major release at most.
        instead: Go back one major release at a time and lower featureCompatibilityVersion before each, or dump and restore onto a new PVC.
        source: https://www.mongodb.com/docs/manual/release-notes/8.3-upgrade/
        ran: ["8.0.23 -> 6.0.16", "8.3.7 -> 7.0.34"]
      - step: down
        across: minor
        action: warn
        why: MongoDB starts on these files only if their featureCompatibilityVersion is that of the lower release.
        instead: Lower featureCompatibilityVersion first, unless it was never raised.
        source: https://www.mongodb.com/docs/manual/release-notes/8.3-upgrade/
        ran: ["7.0.34 -> 6.0.16", "8.3.7 -> 8.0.23"]
    takes: ["6.0.16 -> 7.0.34", "7.0.34 -> 8.0.23", "8.0.23 -> 8.3.7", "6.0.16 -> 6.0.12"]

  - name: redis
    title: Redis
    source: [https://github.com/docker-library/redis, https://github.com/bitnami/charts/tree/main/bitnami/redis]
    majors: [3, 15]
    cache: true
    keepsNothing: {flags: --save, oneOf: "true"}  # `--save ""` reads as a flag without a value.
    programs: [redis-server, docker-entrypoint.sh, entrypoint.sh, run.sh, start-master.sh, start-replica.sh, start-node.sh]
    images:
      - repositories: [bitnami*/redis, bitnami*/redis-cluster]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [REDIS_DATA_DIR], flags: [--dir], default: /bitnami/redis/data}
        config: [/opt/bitnami/redis/mounted-etc, /opt/bitnami/redis/etc/redis.conf]
      - repositories: [redis]
        user: 999
        data: {flags: [--dir], default: /data}
        volumes: [/data]
        config: [/usr/local/etc/redis, /etc/redis, /etc/redis.conf, /conf, /config, /redis-master, --include]
    refuses:
      - step: down
        across: ["5.0", "7.0", "7.2", "7.4", "8.6", "8.8"]
        why: Redis does not start on a snapshot in the format of a later version.
        instead: Keep the version, or start on a new PVC if the data can go.
        source: https://github.com/redis/redis/blob/unstable/src/rdb.h
        ran: ["7.0.12 -> 6.2.6", "7.2.11 -> 7.0.12", "7.4.7 -> 7.2.11", "8.6.2 -> 7.4.7", "8.8.0 -> 8.6.2"]
    takes: ["6.2.6 -> 7.0.12", "7.0.12 -> 7.2.11", "7.2.11 -> 7.4.7", "7.4.7 -> 8.6.2", "8.6.2 -> 8.8.0", "6.2.6 -> 8.8.0", "7.4.7 -> 7.4.0"]

  - name: valkey
    title: Valkey
    source: [https://github.com/valkey-io/valkey-container, https://github.com/bitnami/charts/tree/main/bitnami/valkey]
    majors: [7, 15]
    cache: true
    keepsNothing: {flags: --save, oneOf: "true"}  # `--save ""` reads as a flag without a value.
    programs: [valkey-server, redis-server, docker-entrypoint.sh, entrypoint.sh, run.sh, start-primary.sh, start-master.sh, start-replica.sh,
      start-node.sh]
    images:
      - repositories: [bitnami*/valkey, bitnami*/valkey-cluster]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [VALKEY_DATA_DIR], flags: [--dir], default: /bitnami/valkey/data}
        config: [/opt/bitnami/valkey/mounted-etc, /opt/bitnami/valkey/etc/valkey.conf]
      - repositories: [valkey]
        user: 999
        data: {flags: [--dir], default: /data}
        config: [/usr/local/etc/valkey, /etc/valkey, /etc/valkey.conf, /conf, /config, --include]
    refuses:
      - of: redis
        from: "7.4"
        why: Valkey does not load the snapshots of Redis 7.4 or later.
        instead: Copy the keys to a Valkey on a new PVC, or start on one if the data can go.
        source: https://valkey.io/topics/migration/
      - step: down
        across: ["9.0"]
        action: warn
        why: Valkey 9 writes a snapshot format that earlier versions refuse unless rdb-version-check is relaxed.
        instead: Keep the version, or start on a new PVC if the data can go.
        source: https://github.com/valkey-io/valkey/issues/2888
    takes: ["9.0.3 -> 9.1.0", "9.1.0 -> 9.0.3"]

  - name: elasticsearch
    title: Elasticsearch
    source: [https://github.com/docker-library/docs/tree/master/elasticsearch, https://github.com/bitnami/charts/tree/main/bitnami/elasticsearch]
    majors: [5, 15]
    variables: [xpack.security.enabled, xpack.ml.enabled]
    programs: [elasticsearch, eswrapper, docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/elasticsearch]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [ELASTICSEARCH_DATA_DIR_LIST], default: /bitnami/elasticsearch/data}
      - repositories: [elasticsearch, elasticsearch-oss, elasticsearch-wolfi]
        user: 1000
        data: {env: [path.data, ES_SETTING_PATH_DATA], flags: [-Epath.data], default: /usr/share/elasticsearch/data}
        config: [/usr/share/elasticsearch/config/elasticsearch.yml]
    keepsNothing: {env: [node.roles, ELASTICSEARCH_NODE_ROLES, node.data], default: data, oneOf: ["", ingest, "ingest,", "false"]}
    votes: {env: [node.roles, ELASTICSEARCH_NODE_ROLES, node.master], flags: [-Enode.roles], default: master, oneOf: ["*master*", "true"]}
    refuses:
      - step: down
        across: patch
        from: "7.5"
        why: Elasticsearch does not start on the files of any later version, even a patch release.
        instead: Keep the version, or restore a snapshot from before the upgrade onto a new PVC.
        source: https://github.com/elastic/elasticsearch/pull/41731
      - step: down
        across: major
        why: Elasticsearch cannot read the indices of a later major version.
        instead: Keep the version, or restore a snapshot from before the upgrade onto a new PVC.
        source: https://github.com/elastic/elasticsearch/pull/41731
      - step: down
        across: patch
        action: warn
        why: Elasticsearch does not support the files of a later version.
        instead: Keep the version, or restore a snapshot from before the upgrade onto a new PVC.
        source: https://github.com/elastic/elasticsearch/pull/41731
      - step: up
        skipping: ["6.0..6.8", "7.17", "8.18..8.19"]
        why: Elasticsearch enters a major version only from the end of the one before.
        instead: Run 6.8 before 7, 7.17 before 8, and 8.19 before 9.1 or later (8.18 before 9.0).
        source: https://github.com/elastic/elasticsearch/blob/main/server/src/main/java/org/elasticsearch/env/NodeMetadata.java
      - step: up
        across: ["9.1"]
        below: "8.19"
        why: From 9.1, Elasticsearch does not start on files older than 8.19.
        instead: Run 8.19 first.
        source: https://github.com/elastic/elasticsearch/blob/main/server/src/main/java/org/elasticsearch/env/NodeMetadata.java

  - name: opensearch
    title: OpenSearch
    source: [https://github.com/opensearch-project/opensearch-build, https://github.com/bitnami/charts/tree/main/bitnami/opensearch]
    majors: [1, 6]
    variables: [plugins.security.disabled, DISABLE_INSTALL_DEMO_CONFIG]
    programs: [opensearch, opensearch-docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/opensearch]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [OPENSEARCH_DATA_DIR_LIST], default: /bitnami/opensearch/data}
      - repositories: [opensearch]
        user: 1000
        data: {env: [path.data], flags: [-Epath.data], default: /usr/share/opensearch/data}
        config: [/usr/share/opensearch/config/opensearch.yml]
        firstStart: [OPENSEARCH_INITIAL_ADMIN_PASSWORD]
    keepsNothing: {env: [node.roles, OPENSEARCH_NODE_ROLES, node.data], default: data, oneOf: ["", ingest, "ingest,", "false"]}
    votes: {env: [node.roles, OPENSEARCH_NODE_ROLES, node.master], flags: [-Enode.roles], default: master, oneOf: ["*master*", "*manager*", "true"]}
    refuses:
      - of: elasticsearch
        from: "7.12"
        why: OpenSearch does not start on the files of Elasticsearch 7.12 or later.
        instead: Reindex into an OpenSearch on new PVCs.
        source: https://opensearch.org/faq/
      - step: down
        across: patch
        why: OpenSearch does not start on the files of any later version, even a patch release.
        instead: Keep the version, or restore a snapshot from before the upgrade onto a new PVC.
        source: https://github.com/opensearch-project/OpenSearch/issues/2405
      - step: up
        skipping: ["2", "3"]
        why: OpenSearch does not start on files that have missed a major version.
        instead: Run 2.19 first, and reindex what version 1 wrote.
        source: https://github.com/opensearch-project/OpenSearch/blob/main/server/src/main/java/org/opensearch/env/NodeMetadata.java

  - name: rabbitmq
    title: RabbitMQ
    source: [https://github.com/docker-library/docs/tree/master/rabbitmq, https://github.com/bitnami/charts/tree/main/bitnami/rabbitmq]
    majors: [3, 9]
    variables: [RABBITMQ_MNESIA_BASE, RABBITMQ_MNESIA_DIR]
    programs: [rabbitmq-server, docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/rabbitmq]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [RABBITMQ_MNESIA_DIR, RABBITMQ_MNESIA_BASE], default: /bitnami/rabbitmq/mnesia}
        firstStart: [RABBITMQ_PASSWORD, RABBITMQ_USERNAME]
      - repositories: [rabbitmq]
        data: {env: [RABBITMQ_MNESIA_DIR, RABBITMQ_MNESIA_BASE], default: /var/lib/rabbitmq/mnesia}
        volumes: [/var/lib/rabbitmq]
        config: [/etc/rabbitmq/rabbitmq-env.conf]
        firstStart: [RABBITMQ_DEFAULT_PASS, RABBITMQ_DEFAULT_USER]
    votes: {default: "yes", oneOf: "*"}
    fixed:
      - env: [RABBITMQ_NODENAME, RABBITMQ_NODE_NAME]
        why: RabbitMQ keeps its files in a folder named after the node, so a renamed node starts empty.
        source: https://github.com/docker-library/docs/tree/master/rabbitmq
    refuses:
      - step: up
        skipping: ["3.11", "3.13"]
        why: RabbitMQ does not start until the feature flags of the series that this step skips are enabled.
        instead: Run each series on the way, and enable all feature flags on it. From 3.13 you can go straight to 4.2.
        source: https://www.rabbitmq.com/docs/upgrade
      - step: up
        skipping: ["3.9", "3.10", "3.12", "4.2"]
        action: warn
        why: RabbitMQ does not support this step, and may lack feature flags that it needs to start.
        instead: Run each series on the way, and enable all feature flags on it. From 3.13 you can go straight to 4.2.
        source: https://www.rabbitmq.com/docs/upgrade
      - step: down
        across: minor
        action: warn
        why: RabbitMQ does not support a downgrade, and does not start once a feature flag of the later series is enabled.
        instead: Keep the series, or move the definitions and messages to a new cluster.
        source: https://www.rabbitmq.com/docs/upgrade

  - name: kafka
    title: Kafka
    source: [https://github.com/apache/kafka/tree/trunk/docker, https://github.com/confluentinc/kafka-images,
      https://github.com/bitnami/charts/tree/main/bitnami/kafka]
    majors: [1, 6]
    variables: [KAFKA_PROCESS_ROLES, KAFKA_LOG_DIRS]
    programs: [kafka-server-start.sh, kafka-server-start, start-kafka.sh, run, launch, entrypoint.sh, run.sh, setup.sh]
    images:
      - repositories: [bitnami*/kafka]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [KAFKA_CFG_LOG_DIRS], default: /bitnami/kafka/data}
        config: [/bitnami/kafka/config, /opt/bitnami/kafka/config/server.properties]
      - repositories: [cp-kafka, confluentinc/cp-server]
        ownVersions: true
        data: {env: [KAFKA_LOG_DIRS], default: /var/lib/kafka/data}
        volumes: [/var/lib/kafka/data]
      - repositories: [apache/kafka, apache/kafka-native]
        data: {env: [KAFKA_LOG_DIRS]}
        volumes: [/var/lib/kafka/data]
        config: [/mnt/shared/config]
      # Other builds start their tags with a version of Scala, or with one of their own.
      - repositories: [kafka]
        ownVersions: true
        data: {env: [KAFKA_LOG_DIRS]}
    needsEmptyFolder: true  # https://github.com/strimzi/strimzi-kafka-operator/issues/1307
    votes: {env: [KAFKA_CFG_PROCESS_ROLES, KAFKA_PROCESS_ROLES], default: "", oneOf: ["*controller*"]}
    fixed:
      - env: [KAFKA_KRAFT_CLUSTER_ID, KAFKA_CLUSTER_ID, CLUSTER_ID]
        why: Kafka keeps the cluster's ID in meta.properties, and a node does not join a cluster with another one.
        source: https://kafka.apache.org/documentation/#kraft_storage
      - env: [KAFKA_CFG_NODE_ID, KAFKA_NODE_ID, KAFKA_CFG_BROKER_ID, KAFKA_BROKER_ID]
        why: Kafka does not start with another node ID than the one in meta.properties.
        source: https://kafka.apache.org/documentation/#kraft_storage
    refuses:
      - step: up
        skipping: ["3.3..3.9"]
        action: warn
        why: Kafka 4 starts only on KRaft metadata of version 3.3 or later.
        instead: Run 3.9 first, move to KRaft there, and raise metadata.version.
        source: https://kafka.apache.org/40/documentation.html#upgrade
      - step: down
        across: minor
        from: "3.3"
        action: warn
        why: In KRaft mode, Kafka does not start on a metadata.version that is later than its own.
        instead: Keep the version, unless metadata.version was never raised.
        source: https://kafka.apache.org/40/documentation.html#upgrade

  - name: zookeeper
    title: ZooKeeper
    source: [https://github.com/docker-library/docs/tree/master/zookeeper, https://github.com/bitnami/charts/tree/main/bitnami/zookeeper]
    majors: [3, 4]
    programs: [zkServer.sh, zookeeper-server-start, zookeeper-server-start.sh, docker-entrypoint.sh, entrypoint.sh, run, run.sh, setup.sh]
    images:
      - repositories: [bitnami*/zookeeper]
        tags: "*-debian-#-r#"
        user: 1001
        data: {default: /bitnami/zookeeper/data}
        config: [/opt/bitnami/zookeeper/conf/zoo.cfg]
      - repositories: [cp-zookeeper]
        ownVersions: true
        data: {default: /var/lib/zookeeper/data}
        volumes: [/var/lib/zookeeper/data, /var/lib/zookeeper/log]
      - repositories: [zookeeper]
        user: 1000
        data: {env: [ZOO_DATA_DIR], default: /data}
        volumes: [/data, /datalog]
        config: [/conf]
    votes: {default: "yes", oneOf: "*"}
    refuses:
      - step: up
        across: ["3.5"]
        action: warn
        why: Since 3.5, ZooKeeper does not start on a transaction log that has no snapshot, which 3.4 may leave.
        instead: Set snapshot.trust.empty=true for the first start.
        source: https://issues.apache.org/jira/browse/ZOOKEEPER-3056

  - name: etcd
    title: etcd
    source: [https://etcd.io/docs/v3.5/op-guide/configuration/, https://github.com/bitnami/charts/tree/main/bitnami/etcd]
    majors: [3, 4]
    variables: [ETCD_LISTEN_PEER_URLS, ETCD_LISTEN_CLIENT_URLS]
    programs: [etcd, entrypoint.sh, run.sh, setup.sh]
    images:
      - repositories: [bitnami*/etcd]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [ETCD_DATA_DIR], flags: [--data-dir], default: /bitnami/etcd/data}
        config: [/opt/bitnami/etcd/conf/etcd.yaml, --config-file]
        firstStart: [ETCD_ROOT_PASSWORD]
      - repositories: [etcd]
        data: {env: [ETCD_DATA_DIR], flags: [--data-dir]}
        config: [--config-file]
    votes: {default: "yes", oneOf: "*"}
    refuses:
      - step: down
        across: minor
        below: "3.4"
        why: etcd does not start in a cluster that has run a later minor version.
        instead: Keep the version, or restore a snapshot from before the upgrade onto new PVCs.
        source: https://etcd.io/docs/v3.4/upgrades/upgrade_3_4/
        ran: ["3.4.16 -> 3.3.15", "3.3.15 -> 3.2.21"]
      - step: down
        across: minor
        action: warn
        why: etcd starts on the files of a later minor version only after its downgrade procedure.
        instead: Follow etcd's downgrade guide first, one minor version at a time.
        source: https://etcd.io/docs/v3.6/downgrades/
      - step: up
        skipping: ["3.4", "3.5", "3.6"]
        action: warn
        why: etcd supports an upgrade by one minor version only, and members further apart do not work together.
        instead: Run each minor version on the way.
        source: https://etcd.io/docs/v3.6/upgrades/
    takes: ["3.2.21 -> 3.3.15", "3.3.15 -> 3.4.16", "3.4.16 -> 3.4.13"]

  - name: cassandra
    title: Cassandra
    source: [https://github.com/docker-library/docs/tree/master/cassandra, https://github.com/bitnami/charts/tree/main/bitnami/cassandra]
    majors: [2, 9]
    variables: [CASSANDRA_NUM_TOKENS, CASSANDRA_ENDPOINT_SNITCH]
    programs: [cassandra, docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/cassandra]
        tags: "*-debian-#-r#"
        user: 1001
        data: {default: /bitnami/cassandra/data}
        firstStart: [CASSANDRA_PASSWORD]
      - repositories: [google-samples/cassandra]
        ownVersions: true
        data: {default: /cassandra_data}
      - repositories: [cassandra]
        user: 999
        data: {default: /var/lib/cassandra}
        volumes: [/var/lib/cassandra]
        config: [/etc/cassandra]
    fixed:
      - env: [CASSANDRA_CLUSTER_NAME]
        why: Cassandra does not start under another cluster name than the one in its files.
        source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/db/SystemKeyspace.java
      - env: [CASSANDRA_NUM_TOKENS]
        why: Cassandra does not start with another number of tokens than it joined the ring with.
        source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/service/StorageService.java
      - env: [CASSANDRA_DC, CASSANDRA_DATACENTER]
        why: Cassandra does not start in another data center than the one in its files.
        source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/service/StartupChecks.java
      - env: [CASSANDRA_RACK]
        why: Cassandra does not start in another rack than the one in its files.
        source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/service/StartupChecks.java
    refuses:
      - step: down
        across: ["3.0", "4.0"]
        why: Cassandra does not start on the SSTables of a later major version.
        instead: Keep the version, or restore a snapshot from before the upgrade onto new PVCs.
        source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/service/StartupChecks.java
      - step: down
        across: major
        action: warn
        why: Cassandra goes back a major version only while storage_compatibility_mode has kept the old format.
        instead: Keep the version, or restore a snapshot from before the upgrade onto new PVCs.
        source: https://github.com/apache/cassandra/blob/trunk/NEWS.txt
      - step: up
        skipping: ["3.0..3.11", "4.0..4.1"]
        action: warn
        why: Cassandra does not support an upgrade that skips a major version.
        instead: Run each major version on the way, and run nodetool upgradesstables on it.
        source: https://github.com/apache/cassandra/blob/trunk/NEWS.txt

  - name: clickhouse
    title: ClickHouse
    source: [https://github.com/docker-library/docs/tree/master/clickhouse, https://github.com/bitnami/charts/tree/main/bitnami/clickhouse]
    majors: [18, 40]
    variables: [CLICKHOUSE_DEFAULT_ACCESS_MANAGEMENT]
    programs: [clickhouse-server, entrypoint.sh, run.sh, setup.sh]
    images:
      - repositories: [bitnami*/clickhouse]
        tags: "*-debian-#-r#"
        user: 1001
        data: {default: /bitnami/clickhouse/data}
      - repositories: [clickhouse, clickhouse-server]
        data: {default: /var/lib/clickhouse}
        volumes: [/var/lib/clickhouse]
        config: [/etc/clickhouse-server/config.xml, /etc/clickhouse-server/config.d, /etc/clickhouse-server/conf.d, --config-file, --config, -C]
    refuses:
      - step: down
        across: major
        action: warn
        why: An earlier ClickHouse may not read the parts and tables that a later one wrote.
        instead: Read the backward-incompatible changes between the two versions first, and take a backup.
        source: https://clickhouse.com/docs/operations/update

  - name: influxdb
    title: InfluxDB
    source: [https://github.com/influxdata/influxdata-docker, https://github.com/bitnami/charts/tree/main/bitnami/influxdb]
    majors: [1, 5]
    variables: [INFLUXD_ENGINE_PATH, INFLUXD_BOLT_PATH]
    programs: [influxd, influxdb3, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/influxdb]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [INFLUXDB_DATA_DIR], default: /bitnami/influxdb/data}
        firstStart: [INFLUXDB_ADMIN_USER_PASSWORD, INFLUXDB_ADMIN_USER_TOKEN]
      - repositories: [influxdb]
        since: "3"
        user: 1500
        data: {env: [INFLUXDB3_DATA_DIR, INFLUXDB3_DB_DIR], flags: [--data-dir]}
      - repositories: [influxdb]
        since: "2"
        user: 1000
        data: {env: [INFLUXD_ENGINE_PATH], flags: [--engine-path], default: /var/lib/influxdb2/engine}
        volumes: [/var/lib/influxdb2, /etc/influxdb2]
        config: [/etc/influxdb2/config.yml, /etc/influxdb2/config.yaml, /etc/influxdb2/config.toml, /etc/influxdb2/config.json]
        firstStart: [DOCKER_INFLUXDB_INIT_PASSWORD, DOCKER_INFLUXDB_INIT_USERNAME, DOCKER_INFLUXDB_INIT_ADMIN_TOKEN]
      - repositories: [influxdb]
        since: "1"
        data: {env: [INFLUXDB_DATA_DIR], default: /var/lib/influxdb/data}
        volumes: [/var/lib/influxdb]
        config: [/etc/influxdb, -config]
        firstStart: [INFLUXDB_ADMIN_PASSWORD, INFLUXDB_USER_PASSWORD]
      # Each major version has a default folder of its own, so a tag without a version tells none.
      - repositories: [influxdb]
        data: {env: [INFLUXD_ENGINE_PATH], flags: [--engine-path]}
    upgradeSteps: {env: DOCKER_INFLUXDB_INIT_MODE=upgrade}
    refuses:
      - step: either
        across: major
        action: warn
        why: InfluxDB does not read the files of another major version, and starts empty beside them.
        instead: Keep the major version, or set DOCKER_INFLUXDB_INIT_MODE=upgrade to go from 1 to 2, or export the data and write it anew.
        source: https://github.com/influxdata/influxdata-docker

  - name: minio
    title: MinIO
    source: [https://github.com/minio/minio, https://github.com/bitnami/charts/tree/main/bitnami/minio]
    # Its versions are dates. Of a tag such as RELEASE.2022-10-29T06-21-33Z only the year is read.
    majors: [2016, 2040]
    variables: [MINIO_VOLUMES]
    programs: [minio, server, docker-entrypoint.sh, entrypoint.sh, run.sh]
    images:
      - repositories: [bitnami*/minio]
        tags: "*-debian-#-r#"
        user: 1001
        data: {env: [MINIO_DATA_DIR]}
      # The folder is the word after `server`, and has no default.
      - repositories: [minio, cloudpirates/image-minio]
        versionAfter: RELEASE.
        data: {env: [MINIO_VOLUMES], flags: [server]}
        volumes: [/data]
    refuses:
      - step: up
        across: ["2022.10.29"]
        action: warn
        why: Since the release of 2022-10-29, MinIO does not start on a single drive in the old filesystem mode.
        instead: If .minio.sys/format.json says "fs", go no further than the release of 2022-10-24, and copy the objects to a new server.
        source: https://github.com/minio/minio/issues/15999

  - name: crate
    title: CrateDB
    source: [https://github.com/crate/docker-crate]
    majors: [3, 12]
    variables: [CRATE_HEAP_SIZE]
    programs: [crate, docker-entrypoint.sh]
    images:
      - repositories: [crate]
        user: 1000
        data: {flags: [-Cpath.data], default: /data/data}
        volumes: [/data]
        config: [/crate/config/crate.yml, -Cpath.conf]
    votes: {flags: [-Cnode.master], default: "true", oneOf: ["true"]}
    refuses:
      - step: down
        across: minor
        from: "5.0"
        why: CrateDB does not start on the files of a later minor version.
        instead: Keep the minor version, or restore a snapshot from before the upgrade onto new PVCs.
        source: https://github.com/crate/crate/blob/master/server/src/main/java/org/elasticsearch/env/NodeMetadata.java
      - step: down
        across: minor
        action: warn
        why: CrateDB does not support the files of a later minor version.
        instead: Keep the minor version, or restore a snapshot from before the upgrade onto new PVCs.
        source: https://github.com/crate/crate/blob/master/server/src/main/java/org/elasticsearch/env/NodeMetadata.java

  - name: timescaledb
    title: TimescaleDB
    source: [https://github.com/timescale/timescaledb-docker, https://github.com/timescale/timescaledb-docker-ha]
    extension: true
    majors: [1, 5]
    images: [{repositories: [timescaledb-ha], versionAfter: -ts}, {repositories: [timescaledb]}]
    # These only warn, because a database stays at the version that created the extension until someone updates it.
    refuses:
      - step: down
        across: patch
        action: warn
        why: An image has no library of a later TimescaleDB, so every query fails in a database whose extension has that version.
        instead: Keep the version, unless `SELECT extversion FROM pg_extension WHERE extname = 'timescaledb'` shows none later in any database.
        source: https://github.com/timescale/timescaledb/blob/main/src/loader/loader.c
      - step: up
        skipping: ["1.7", "2.9..2.22", "2.13..2.23"]
        action: warn
        why: The new image may lack the library of so old a TimescaleDB, and every query then fails.
        instead: Go through a version in between, and run `ALTER EXTENSION timescaledb UPDATE` on it in each database.
        source: https://github.com/timescale/timescaledb/issues/1654

  - name: meilisearch
    title: Meilisearch
    source: [https://github.com/meilisearch/meilisearch, https://github.com/meilisearch/meilisearch-kubernetes]
    majors: [0, 5]
    cache: true  # Its chart has no PVC by default.
    programs: [meilisearch]
    images:
      - repositories: [meilisearch]
        data: {env: [MEILI_DB_PATH], flags: [--db-path], default: /meili_data/data.ms}
        config: [--config-file-path]
    needsEmptyFolder: true
    upgradeSteps:
      commands: [--upgrade-db, --experimental-dumpless-upgrade, --import-dump]
      env: [MEILI_UPGRADE_DB=true, MEILI_EXPERIMENTAL_DUMPLESS_UPGRADE=true, MEILI_IMPORT_DUMP]
    refuses:
      - step: either
        across: minor
        below: "1.12"
        why: Meilisearch does not start on the files of another minor version, and cannot convert from or to one before 1.12.
        instead: Keep the version, or create a dump and import it onto a new PVC with --import-dump.
        source: https://github.com/meilisearch/documentation/blob/main/resources/migration/updating.mdx
      # The rest only warn. The chart sets the upgrade switch in a ConfigMap, and a canceled upgrade restores the old files.
      - step: either
        across: minor
        action: warn
        why: Meilisearch does not start on the files of another minor version, unless it is told to upgrade them.
        instead: To go up, take a snapshot and set MEILI_UPGRADE_DB=true (before 1.51, MEILI_EXPERIMENTAL_DUMPLESS_UPGRADE=true). If envFrom sets that already, nothing is wrong.
          To go down, restore a snapshot of that version onto a new PVC.
        source: https://github.com/meilisearch/documentation/blob/main/resources/migration/updating.mdx
      - step: either
        across: patch
        from: "1.13.1"
        action: warn
        why: Since 1.13.2, Meilisearch does not start on the files of another patch release, unless it is told to upgrade them.
        instead: To go up, take a snapshot and set MEILI_UPGRADE_DB=true (before 1.51, MEILI_EXPERIMENTAL_DUMPLESS_UPGRADE=true). If envFrom sets that already, nothing is wrong.
          To go down, restore a snapshot of that version onto a new PVC.
        source: https://github.com/meilisearch/meilisearch/blob/main/crates/meilisearch/src/lib.rs

  - name: prometheus
    title: Prometheus
    source: [https://github.com/prometheus/prometheus]
    majors: [2, 9]
    # It may run without a PVC. With `cache`, generic/emptydir-restart would not warn before an operator's restart erases the samples.
    keepsNothing: {default: "yes", oneOf: "*"}
    programs: [prometheus]
    images:
      - {repositories: [bitnami*/prometheus], tags: "*-debian-#-r#", user: 1001, data: {flags: [--storage.tsdb.path]}}
      # The default is /prometheus only while the container has no args, and /prometheus/data otherwise.
      - {repositories: [prometheus], user: 65534, data: {flags: [--storage.tsdb.path]}}
    refuses:
      - step: down
        across: ["3.0"]
        below: "2.55"
        action: warn
        why: Prometheus does not support the files of version 3 in a version before 2.55.
        instead: Go no lower than 2.55, or start on a new PVC if the samples can go.
        source: https://github.com/prometheus/prometheus/blob/main/docs/migration.md

  - name: loki
    title: Loki
    source: [https://github.com/grafana/loki]
    majors: [1, 9]
    cache: true
    programs: [loki]
    images:
      - {repositories: [bitnami*/grafana-loki], tags: "*-debian-#-r#", user: 1001}
      - {repositories: [loki], user: 10001, data: {default: /loki}, config: [/etc/loki, -config.file, --config.file]}
    upgradeSteps: {commands: [-validation.allow-structured-metadata=false]}
    refuses:
      - step: up
        across: ["3.0"]
        action: warn
        why: By default, Loki 3 does not start unless the current schema is v13 with a tsdb index.
        instead: Add such a period to schema_config with a future date and wait for it, or set allow_structured_metadata to false.
        source: https://github.com/grafana/loki/blob/main/docs/sources/setup/upgrade/_index.md

  - name: nats
    title: NATS
    source: [https://github.com/nats-io/nats-docker, https://github.com/nats-io/nats-server]
    majors: [2, 5]
    cache: true
    programs: [nats-server, docker-entrypoint.sh]
    # JetStream's folder is usually set in a config file, and has no lasting default.
    images: [{repositories: [nats, nats-server], data: {flags: [--store_dir, -store_dir, --sd, -sd]}}]
    refuses:
      - step: down
        across: ["2.10"]
        below: "2.9.22"
        action: warn
        why: NATS before 2.9.22 cannot read the streams that 2.10 or later has stored.
        instead: Go no lower than 2.9.22.
        source: https://github.com/nats-io/nats.docs/blob/master/release_notes/whats_new_210.md
      - step: down
        across: ["2.12"]
        below: "2.11.9"
        action: warn
        why: NATS before 2.11.9 does not protect the data of streams that use the features of 2.12.
        instead: Go no lower than 2.11.9.
        source: https://github.com/nats-io/nats.docs/blob/master/release_notes/whats_new_212.md

  # Applications on SQLite. Each is an engine of its own, so that one never counts as another under a new name.
  # Under `elsewhere`, "" matches a value from a Secret, and the default keeps an unset variable from matching.
  - name: grafana
    title: Grafana
    majors: [5, 30]
    cache: true
    programs: [grafana, grafana-server, run.sh]
    elsewhere: {env: [GF_DATABASE_URL, GF_DATABASE_TYPE], default: sqlite3, oneOf: ["", mysql*, postgres*]}
    images:
      - {repositories: [bitnami*/grafana], tags: "*-debian-#-r#", user: 1001, data: {env: [GF_PATHS_DATA], default: /opt/bitnami/grafana/data}}
      - {repositories: [grafana, grafana-oss, grafana-enterprise], user: 472, data: {env: [GF_PATHS_DATA], default: /var/lib/grafana},
         config: [/etc/grafana/grafana.ini, --config]}
    refuses:
      - {step: down, across: major, action: warn, why: An earlier Grafana may not work on a database that a later one has migrated.,
         instead: "Keep the version, or restore a backup from before the upgrade.",
         source: "https://grafana.com/docs/grafana/v7.5/installation/upgrading"}

  # A rootless build, which only its tag tells, has another folder. The Helm charts move that one to /data.
  - name: gitea
    title: Gitea
    majors: [1, 1]
    cache: true
    programs: [gitea, entrypoint, docker-entrypoint.sh, s6-svscan]
    elsewhere: {env: [GITEA__database__DB_TYPE, DB_TYPE], default: sqlite3, oneOf: ["", mysql, postgres, mssql]}
    images:
      - {repositories: [bitnami*/gitea], tags: "*-debian-#-r#", user: 1001}
      - {repositories: [rootless/gitea], tags: "*-rootless", user: 1000, data: {default: /var/lib/gitea}, volumes: [/var/lib/gitea], config: [/data]}
      - {repositories: [gitea], user: 1000, data: {default: /data/gitea}, config: [/data/gitea/conf/app.ini, /var/lib/gitea]}
    refuses:
      - {step: down, across: minor, why: Gitea does not start on the database of a later minor version.,
         instead: "Keep the version, or restore a backup from before the upgrade onto a new PVC.",
         source: "https://docs.gitea.com/installation/upgrade-from-gitea"}

  - name: forgejo
    title: Forgejo
    majors: [1, 40]
    cache: true
    programs: [forgejo, gitea, entrypoint, docker-entrypoint.sh, s6-svscan]
    elsewhere: {env: [FORGEJO__database__DB_TYPE, GITEA__database__DB_TYPE, DB_TYPE], default: sqlite3, oneOf: ["", mysql, postgres]}
    images:
      - {repositories: [rootless/forgejo], tags: "*-rootless", data: {default: /var/lib/gitea}, config: [/data]}
      - {repositories: [forgejo], data: {default: /data/gitea}, config: [/data/gitea/conf/app.ini, /var/lib/gitea]}
    refuses:
      - {of: gitea, from: "1.23", action: warn, why: Forgejo does not support the database of Gitea 1.23 or later.,
         instead: "Start Forgejo on a new PVC, and migrate each repository.", source: "https://forgejo.org/2024-12-gitea-compatibility"}
      - {step: down, across: major, action: warn, why: Forgejo does not start on a database that has the migrations of a later version.,
         instead: "Keep the version, or restore a backup from before the upgrade.", source: "https://forgejo.org/docs/latest/admin/upgrade/"}

  - name: paperless-ngx
    title: Paperless-ngx
    majors: [1, 9]
    cache: true
    programs: [init, docker-entrypoint.sh]
    elsewhere: {env: [PAPERLESS_DBHOST], oneOf: "*"}
    images:
      - {repositories: [paperless-ngx], data: {env: [PAPERLESS_DATA_DIR], default: /usr/src/paperless/data}, volumes: [/usr/src/paperless/data]}
    refuses:
      - {step: up, across: ["3.0"], below: "2.20.5", why: Paperless-ngx 3 does not start on a database that lacks the last migration of 2.20.,
         instead: Run 2.20.15 first., source: "https://github.com/paperless-ngx/paperless-ngx/blob/main/src/paperless/checks.py"}
      - {step: up, across: ["3.0"], below: "2.20.15", action: warn, why: Paperless-ngx supports an upgrade to 3 only from 2.20.15.,
         instead: Run 2.20.15 first., source: "https://github.com/paperless-ngx/paperless-ngx/blob/main/docs/migration-v3.md"}

  - name: jellyfin
    title: Jellyfin
    majors: [10, 20]
    cache: true
    programs: [jellyfin, init]
    images:
      - {repositories: [linuxserver/jellyfin], data: {default: /config/data}}
      - {repositories: [jellyfin], data: {env: [JELLYFIN_DATA_DIR], flags: [--datadir], default: /config}}
    refuses:
      - {step: down, across: minor, action: warn, why: Jellyfin does not work on data that a later release has migrated.,
         instead: "Keep the version, or restore a backup from before the upgrade.",
         source: "https://jellyfin.org/docs/general/administration/backup-and-restore"}
      - {step: up, across: ["10.11"], below: "10.10.7", action: warn, why: Jellyfin supports an upgrade to 10.11 only from 10.10.7.,
         instead: Run 10.10.7 first., source: "https://github.com/jellyfin/jellyfin.org/tree/master/blog/2025/10-19-jellyfin-release-10.11.0"}

  - name: headscale
    title: Headscale
    majors: [0, 0]
    cache: true
    programs: [headscale, serve]
    elsewhere: {env: [HEADSCALE_DATABASE_TYPE], oneOf: [postgres]}
    images:
      - {repositories: [headscale], data: {env: [HEADSCALE_DATABASE_SQLITE_PATH], default: /var/lib/headscale/db.sqlite},
         config: [/etc/headscale, --config, -c]}
    refuses:
      - {step: up, skipping: ["0.25", "0.26", "0.27", "0.28", "0.29", "0.30", "0.31", "0.32"], action: warn,
         why: "Headscale drops old migrations, and does not support an upgrade that skips a minor version.",
         instead: Run each minor version on the way., source: "https://headscale.net/stable/setup/upgrade/"}
      - {step: down, across: minor, action: warn, why: Headscale does not support the database of a later minor version.,
         instead: "Keep the version, or restore a backup from before the upgrade.", source: "https://github.com/juanfont/headscale/pull/3083"}

  - name: home-assistant
    title: Home Assistant
    majors: [2020, 2040]
    cache: true
    programs: [init, hass, entrypoint.sh]
    images: [{repositories: [home-assistant, homeassistant], data: {flags: [--config], default: /config}}]
    refuses:
      - {step: down, across: minor, action: warn, why: Home Assistant may not load the registries that a later release has written.,
         instead: "Take a backup first, or restore one from before the upgrade.", source: "https://github.com/home-assistant/core/pull/164340"}

  - name: uptime-kuma
    title: Uptime Kuma
    majors: [1, 9]
    cache: true
    programs: [node, entrypoint.sh]
    elsewhere: {env: [UPTIME_KUMA_DB_TYPE], default: sqlite, oneOf: ["", mariadb]}
    images: [{repositories: [uptime-kuma], data: {env: [DATA_DIR], flags: [--data-dir], default: /app/data}}]
    refuses:
      - {step: down, across: ["2.0"], action: warn, why: Uptime Kuma 2 moves the monitors' history into tables that version 1 does not read.,
         instead: "Keep the version, or restore a backup from before the upgrade.",
         source: "https://github.com/louislam/uptime-kuma/blob/master/server/database.js"}

  # No version step is known for these, so only their data folders are judged.
  - {name: vaultwarden, title: Vaultwarden, cache: true, programs: [vaultwarden, start.sh],
     elsewhere: {env: [DATABASE_URL], default: sqlite, oneOf: ["", "mysql:*", postgres*]},
     images: [{repositories: [vaultwarden/server, vaultwarden], data: {env: [DATA_FOLDER], default: /data}}]}
  - {name: n8n, cache: true, programs: [n8n, start, docker-entrypoint.sh], elsewhere: {env: [DB_TYPE], default: sqlite, oneOf: ["", "*db"]},
     images: [{repositories: [n8n], data: {default: /home/node/.n8n}}]}
  - {name: open-webui, title: Open WebUI, cache: true, programs: [start.sh],
     elsewhere: {env: [DATABASE_URL], default: sqlite, oneOf: ["", postgres*]},
     images: [{repositories: [open-webui], data: {env: [DATA_DIR], default: /app/backend/data}}]}
  - {name: navidrome, title: Navidrome, cache: true, programs: [navidrome],
     images: [{repositories: [navidrome], data: {env: [ND_DATAFOLDER], flags: [--datafolder], default: /data}}]}
  - {name: pocketbase, title: PocketBase, cache: true, programs: [pocketbase, serve, entrypoint.sh],
     images: [{repositories: [muchobien/pocketbase], data: {flags: [--dir], default: /pb_data}},
       {repositories: [pocketbase], data: {flags: [--dir]}}]}
  - {name: plex-media-server, title: Plex, cache: true, programs: [init, entrypoint.sh],
     images: [{repositories: [pms-docker, plex],
       data: {env: [PLEX_MEDIA_SERVER_APPLICATION_SUPPORT_DIR], default: /config/Library/Application Support}}]}
  - {name: sonarr, title: Sonarr, cache: true, programs: [Sonarr, init, entrypoint.sh], images: [{repositories: [sonarr], data: {default: /config}}],
     elsewhere: {env: [SONARR__POSTGRES__HOST], oneOf: "*"}}
  - {name: radarr, title: Radarr, cache: true, programs: [Radarr, init, entrypoint.sh], images: [{repositories: [radarr], data: {default: /config}}],
     elsewhere: {env: [RADARR__POSTGRES__HOST], oneOf: "*"}}
  - {name: lidarr, title: Lidarr, cache: true, programs: [Lidarr, init, entrypoint.sh], images: [{repositories: [lidarr], data: {default: /config}}],
     elsewhere: {env: [LIDARR__POSTGRES__HOST], oneOf: "*"}}
  - {name: prowlarr, title: Prowlarr, cache: true, programs: [Prowlarr, init, entrypoint.sh],
     images: [{repositories: [prowlarr], data: {default: /config}}], elsewhere: {env: [PROWLARR__POSTGRES__HOST], oneOf: "*"}}
  - {name: bazarr, title: Bazarr, cache: true, programs: [init, entrypoint.sh], images: [{repositories: [bazarr], data: {default: /config}}],
     elsewhere: {env: [POSTGRES_ENABLED], oneOf: ["true"]}}
