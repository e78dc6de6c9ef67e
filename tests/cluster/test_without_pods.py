"""Both replicas are down. Each test goes on from where the one before it has left the release."""

import pytest

from support import eventually
from support.cluster import DENIED, OWN
from support.manual import commands
from support.objects import manifest
from support.webhook import CONFIGURATIONS

pytestmark = pytest.mark.usefixtures("installed")


def test_a_pvc_waits_and_the_rest_goes_on_until_the_off_switch(cluster, ns, volume):
    cluster.kubectl("scale", "-n", OWN, "deployment/stateguard", "--replicas=0").must()
    cluster.await_old_pods_gone()
    assert "failed calling webhook" in cluster.kubectl("delete", "-n", ns, "pvc/data").err
    assert cluster.run_pod(ns, "cat /data/rows", "data") == "precious\n"

    held = manifest("cloud.crate.io/v1", "CrateDB", "held", spec={})
    held["metadata"]["finalizers"] = ["example.com/operator"]
    cluster.apply(ns, held).must()
    cluster.kubectl("delete", "-n", ns, "cratedb/held", "--wait=false").must()
    cluster.kubectl("patch", "-n", ns, "cratedb/held", "--type=merge", "-p", '{"metadata":{"finalizers":null}}').must()
    assert not cluster.get("-n", ns, "cratedb/held")

    cluster.run("sh", "-c", commands("operations.md", "Switch it off")[0]).must()
    eventually(lambda: cluster.kubectl("delete", "-n", ns, "pvc/data").code == 0, "the delete to pass")

    cluster.kubectl("scale", "-n", OWN, "deployment/stateguard", "--replicas=2").must()
    cluster.upgrade().must()
    eventually(lambda: cluster.try_harmful_edit() == DENIED, "an upgrade to switch it on again")


def test_deleting_its_namespace_first_leaves_no_other_stuck(cluster, ns, volume):
    eventually(lambda: all("ownerReferences" in cluster.get(each)["metadata"] for each in CONFIGURATIONS), "the owner")
    cluster.kubectl("delete", "namespace", OWN, "--wait=false").must()
    eventually(
        lambda: "failed calling webhook" in cluster.try_harmful_edit() or not cluster.get(*CONFIGURATIONS),
        "the outage",
        90,
    )
    cluster.kubectl("delete", "namespace", ns, "--timeout=3m").must()
    assert not cluster.get(*CONFIGURATIONS, f"namespace/{OWN}")
