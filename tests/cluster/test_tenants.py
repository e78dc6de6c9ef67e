"""What one tenant can do to an installed stateguard."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.cluster import DENIED, OWN
from support.reviews import cratedb_with_pools
from support.webhook import recorded_review

pytestmark = pytest.mark.usefixtures("installed")


def test_a_pod_learns_nothing_from_a_made_up_review(cluster, ns, volume):
    review = recorded_review("statefulset-delete")
    review["request"] |= {
        "kind": {"group": "", "kind": "PersistentVolumeClaim"},
        "resource": {"group": "", "resource": "persistentvolumeclaims"},
        "namespace": ns,
        "name": "data",
        "oldObject": cluster.get("pvc/data", "-n", ns),
    }
    address = cluster.get("service/stateguard", "-n", OWN)["spec"]["clusterIP"]
    post = f"wget -qO- --no-check-certificate --post-data '{json.dumps(review)}' https://{address}/validate"
    # The pod waits until its kubelet has reported its address.
    answer = cluster.run_pod(ns, f"sleep 3; {post}")
    assert "stateguard/caller" in answer
    assert cluster.get(volume)["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
    assert cluster.status()["server"]["callers"].startswith("pods get no lookups")
    cluster.kubectl("delete", "-n", ns, "pvc/data").must()
    assert cluster.get(volume)["spec"]["persistentVolumeReclaimPolicy"] == "Retain"


def test_many_large_dry_runs_hold_up_no_small_review(cluster, ns):
    cluster.kubectl("create", "-n", ns, "-f", "-", stdin=json.dumps(cratedb_with_pools(3000, 0.25))).must()
    path = f"/apis/cloud.crate.io/v1/namespaces/{ns}/cratedbs/meters?dryRun=All"
    patch = {"spec": cratedb_with_pools(3000, 0.26)["spec"]}
    with cluster.traffic() as answers, ThreadPoolExecutor(60) as pool:
        statuses = set(pool.map(lambda _: cluster.patch(path, patch, "merge")[0], range(60)))
    assert (403 in statuses, 200 in statuses, set(answers)) == (True, False, {DENIED})
    assert [pod["status"]["containerStatuses"][0]["restartCount"] for pod in cluster.own_pods()] == [0, 0]
