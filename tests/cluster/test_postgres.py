"""A real PostgreSQL with rows, under default settings."""

import pytest

from support import eventually
from support.objects import commands_in
from support.postgres import CHECKSUM, FILL, database, query

pytestmark = pytest.mark.usefixtures("installed")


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
