"""A real PostgreSQL, for the cluster suite."""

from support import Object, eventually
from support.cluster import Cluster
from support.objects import statefulset

FOLDER = "/var/lib/postgresql/data"
FILL = "create table orders as select i, md5(random()::text) note from generate_series(1, 100000) i"
CHECKSUM = "select count(*), md5(string_agg(note, '' order by i)) from orders"


def database(cluster: Cluster, major: int) -> Object:
    result = statefulset("db", image=f"{cluster.postgres}:{major}", size="1Gi")
    result["spec"]["template"]["spec"]["containers"][0] |= {
        "env": [
            {"name": "PGDATA", "value": f"{FOLDER}/pgdata"},
            {"name": "POSTGRES_HOST_AUTH_METHOD", "value": "trust"},
        ],
        "volumeMounts": [{"name": "data", "mountPath": FOLDER}],
        "terminationMessagePolicy": "FallbackToLogsOnError",
    }
    return result


def query(cluster: Cluster, ns: str, sql: str, name: str = "db") -> str:
    # Over TCP, since the official image first runs a temporary server that has only a socket.
    command = ("exec", "-n", ns, f"{name}-0", "--", "psql", "-h", "127.0.0.1", "-U", "postgres", "-Atc")
    eventually(lambda: cluster.kubectl(*command, "select 1").code == 0, "PostgreSQL", 180)
    return cluster.kubectl(*command, sql).must()
