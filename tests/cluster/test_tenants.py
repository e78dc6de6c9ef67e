"""What one tenant can do to an installed stateguard."""

import base64
import http.client
import json
import socket
import ssl
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import eventually
from support.cluster import DENIED, OWN
from support.reviews import cratedb_with_pools
from support.webhook import recorded_review

pytestmark = pytest.mark.usefixtures("installed")


def posted_from_pod(cluster, ns, address, review):
    """busybox's TLS is too old, so the pod only relays the bytes."""
    ours, theirs = socket.socketpair()
    relay = [
        "kubectl",
        f"--kubeconfig={cluster.kubeconfig}",
        f"--cache-dir={cluster.home}",
        "exec",
        "-i",
        "-n",
        ns,
        "caller",
        "--",
        "nc",
        address,
        "443",
    ]
    with ours, theirs, subprocess.Popen(relay, stdin=theirs, stdout=theirs) as process:
        try:
            ours.settimeout(60)
            tls = ssl.create_default_context(
                cadata=base64.b64decode(cluster.get("-n", OWN, "secret/stateguard-certs")["data"]["ca.crt"]).decode()
            )
            link = http.client.HTTPConnection(address)
            link.sock = tls.wrap_socket(ours, server_hostname=f"stateguard.{OWN}.svc")
            link.request("POST", "/validate", json.dumps(review))
            return link.getresponse().read().decode()
        finally:
            process.terminate()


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
    cluster.apply(ns, cluster.shell_pod("caller", "sleep 600")).must()
    cluster.kubectl("wait", "-n", ns, "pod/caller", "--for=condition=Ready", "--timeout=2m").must()
    assert "stateguard/caller" in posted_from_pod(cluster, ns, address, review)
    assert cluster.get(volume)["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
    assert cluster.status()["server"]["callers"].startswith("pods get no lookups")
    cluster.kubectl("delete", "-n", ns, "pvc/data").must()
    assert cluster.get(volume)["spec"]["persistentVolumeReclaimPolicy"] == "Retain"


def test_many_large_dry_runs_hold_up_no_small_review(cluster, ns):
    cluster.kubectl("create", "-n", ns, "-f", "-", stdin=json.dumps(cratedb_with_pools(3000, 0.25))).must()
    path = f"/apis/cloud.crate.io/v1/namespaces/{ns}/cratedbs/meters?dryRun=All"
    patch = {"spec": cratedb_with_pools(3000, 0.26)["spec"]}
    with cluster.traffic() as answers, ThreadPoolExecutor(60) as pool:
        statuses = Counter(pool.map(lambda _: cluster.patch(path, patch, "merge")[0], range(60)))
    # How many of each are answered in time depends on the machine, since the API server is saturated too.
    print(statuses, answers)
    assert answers[DENIED] > 0
    eventually(lambda: cluster.patch(path, patch, "merge")[0] == 403, "the denial of a large edit", 90)
    assert [pod["status"]["containerStatuses"][0]["restartCount"] for pod in cluster.own_pods()] == [0, 0]
