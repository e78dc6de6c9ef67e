"""The follow-up under a real kubelet, with the chart's own permissions."""

import json

import pytest

from support import eventually
from support.cluster import DENIED, OWN
from support.objects import commands_in, manifest
from support.postgres import CHECKSUM, FILL, database, query

# The waits are 3, 9, 30 and 90 seconds.
SETTINGS = {"defaultMode": "audit", "history": {"followUpFor": "90s"}}
pytestmark = pytest.mark.usefixtures("auditing")


@pytest.fixture(scope="module")
def auditing(cluster, own_namespace):
    cluster.upgrade(settings=SETTINGS).must()
    eventually(lambda: cluster.status()["answers"], "stateguard to answer")


def probed(cluster, major=16, *args, delay=0):
    result = database(cluster, major)
    probe = {"tcpSocket": {"port": 5432}, "periodSeconds": 1, "initialDelaySeconds": delay}
    result["spec"]["template"]["spec"]["containers"][0] |= {"args": ["postgres", *args], "readinessProbe": probe}
    return result


def history(cluster, ns, *args):
    return json.loads(cluster.run("stateguard", "history", "-n", ns, *args, "-o", "json").must())["changes"]


def await_outcome(cluster, ns, count):
    """Returns the newest Change, once there are that many and it is no longer followed."""

    def newest():
        changes = history(cluster, ns, "statefulset/db")
        return changes[0] if len(changes) == count and changes[0]["outcome"] != "Following" else None

    return eventually(newest, f"the outcome of change {count}", 240)


@pytest.fixture
def checksum(cluster, ns):
    service = manifest("v1", "Service", "db", spec={"selector": {"app": "db"}, "ports": [{"port": 5432}]})
    cluster.apply(ns, probed(cluster), service).must()
    query(cluster, ns, FILL)
    assert await_outcome(cluster, ns, 1)["outcome"] == "Healthy"
    return query(cluster, ns, CHECKSUM)


def test_a_slow_rollout_a_bad_setting_and_a_database_that_was_down(cluster, ns, checksum):
    cluster.apply(ns, probed(cluster, delay=35)).must()
    slow = await_outcome(cluster, ns, 2)
    assert (slow["outcome"], slow.get("failed")) == ("Healthy", None)

    cluster.apply(ns, probed(cluster, 16, "-c", "shared_buffers=plenty")).must()
    bad = await_outcome(cluster, ns, 3)
    assert bad["outcome"] == "Down"
    assert "plenty" not in json.dumps(bad)
    assert 'invalid value for parameter "shared_buffers"' in cluster.run("sh", "-c", commands_in(bad["message"])[0]).out
    eventually(lambda: "EditFailed" in cluster.kubectl("describe", "-n", ns, "statefulset/db").out, "the Event")

    cluster.kubectl("patch", "-n", ns, "statefulset/db", "-p", '{"spec": {"minReadySeconds": 1}}').must()
    assert "no more were before the change" in await_outcome(cluster, ns, 4)["message"]
    assert len(history(cluster, ns, "--failed")) == 1

    cluster.apply(ns, probed(cluster)).must()
    cluster.kubectl("delete", "-n", ns, "pod/db-0").must()
    assert query(cluster, ns, CHECKSUM) == checksum
    eventually(lambda: history(cluster, ns, "--failed")[0]["outcome"] != "Down", "the failure to clear", 90)


def test_the_roll_out_page_from_audit_to_enforce(cluster, ns, checksum):
    assert cluster.run("stateguard", "status").code == 0
    cluster.apply(ns, probed(cluster, 17)).must()
    assert await_outcome(cluster, ns, 2)["outcome"] == "Down"
    listed = cluster.run("stateguard", "history", "-A", "--denied", "--since", "7d").must()
    assert "enforce would deny" in listed
    assert "workload/version-step" in listed
    assert f'"namespace":"{ns}"' in cluster.run("stateguard", "report", "-A").must()

    cluster.kubectl("label", "namespace", ns, "stateguard.dev/mode=enforce", "--overwrite").must()
    cluster.apply(ns, probed(cluster)).must()
    cluster.kubectl("delete", "-n", ns, "pod/db-0").must()
    assert query(cluster, ns, CHECKSUM) == checksum
    assert await_outcome(cluster, ns, 3)["outcome"] == "Healthy"
    assert "workload/version-step" in cluster.apply(ns, probed(cluster, 17)).err

    cluster.upgrade(settings=SETTINGS | {"defaultMode": "enforce"}).must()
    eventually(lambda: cluster.try_harmful_edit() == DENIED, "a denial in another namespace")
    cluster.kubectl("delete", "-n", ns, "statefulset/db", "--cascade=foreground").must()
    assert "its PV remembers" in cluster.apply(ns, probed(cluster, 17)).err

    may = ("auth", "can-i", "-n", ns, "--as=viewer")
    cluster.kubectl("create", "rolebinding", "viewer", "-n", ns, "--clusterrole=edit", "--user=viewer").must()
    assert [cluster.kubectl(*may, verb, "changes").out.strip() for verb in ("list", "create")] == ["yes", "no"]
    cluster.run("helm", "uninstall", OWN, "--namespace", OWN, "--wait").must()
    assert history(cluster, ns, "--denied")
