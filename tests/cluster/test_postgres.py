"""A real PostgreSQL with rows, under default settings."""

import pytest

from support import eventually
from support.objects import commands_in, statefulset

pytestmark = pytest.mark.usefixtures("installed")

FOLDER = "/var/lib/postgresql/data"
FILL = "create table orders as select i, md5(random()::text) note from generate_series(1, 100000) i"
CHECKSUM = "select count(*), md5(string_agg(note, '' order by i)) from orders"


def database(cluster, major):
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


def query(cluster, ns, sql):
    # Over TCP, since the official image first runs a temporary server that has only a socket.
    command = ("exec", "-n", ns, "db-0", "--", "psql", "-h", "127.0.0.1", "-U", "postgres", "-Atc")
    eventually(lambda: cluster.kubectl(*command, "select 1").code == 0, "PostgreSQL", 180)
    return cluster.kubectl(*command, sql).must()


@pytest.fixture
def checksum(cluster, ns):
    cluster.apply(ns, database(cluster, 16)).must()
    query(cluster, ns, FILL)
    found = query(cluster, ns, CHECKSUM)
    assert found.startswith("100000|")
    return found


def test_a_deleted_namespace_comes_back_with_its_rows(cluster, ns, checksum):
    deleted = cluster.kubectl("delete", "namespace", ns)
    assert (deleted.code, cluster.get(f"namespace/{ns}")) == (0, {})
    cluster.run("sh", "-c", commands_in(deleted.err)[0]).must()
    cluster.apply(ns, database(cluster, 16)).must()
    assert query(cluster, ns, CHECKSUM) == checksum


def test_the_bare_major_upgrade_is_denied_and_would_have_crashed(cluster, ns, checksum):
    denied = cluster.apply(ns, database(cluster, 17))
    assert (denied.code, "workload/version-step" in denied.err) == (1, True)
    assert query(cluster, ns, CHECKSUM) == checksum

    cluster.kubectl("label", "namespace", ns, "stateguard.dev/mode=off").must()
    eventually(lambda: cluster.apply(ns, database(cluster, 17)).code == 0, "the edit to pass")
    eventually(lambda: "database files are incompatible" in str(cluster.get("-n", ns, "pod/db-0")), "the crash", 180)

    cluster.kubectl("label", "namespace", ns, "stateguard.dev/mode-").must()
    cluster.apply(ns, database(cluster, 16)).must()
    cluster.kubectl("delete", "-n", ns, "pod/db-0").must()
    assert query(cluster, ns, CHECKSUM) == checksum
