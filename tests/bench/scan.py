"""`scan` on a large cluster."""

import itertools
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from bench import row, table
from support import BINARY, Object
from support.fake_api import fake_api
from support.processes import environment, memory_mb
from support.webhook import recorded_review


def cluster(count: int, spread: bool) -> dict[str, Sequence[Object]]:
    """Recorded objects under new names. Each StatefulSet is a pool with three claims, and one in 100 has drifted."""
    statefulset = recorded_review("statefulset-update-image")["request"]["oldObject"]
    claim = recorded_review("pvc-update-shrink")["request"]["oldObject"]
    size = claim["spec"]["resources"]["requests"]["storage"]

    def place(i: int) -> Object:
        return {"name": "db", "namespace": f"n{i}"} if spread else {"name": f"c{i}", "namespace": "big"}

    def named(original: Object, pattern: str, i: int) -> Object:
        owner = place(i)["name"]
        labels = {"opensearch.org/opensearch-cluster": owner, "opensearch.org/opensearch-nodepool": "hot"}
        own = place(i) | {"name": pattern.format(owner), "labels": labels}
        return original | {"metadata": original["metadata"] | own}

    def resource(i: int) -> Object:
        pool = {"component": "hot", "replicas": 3, "diskSize": size if i % 100 else "9Ti", "roles": ["master", "data"]}
        return {"metadata": place(i), "spec": {"nodePools": [pool]}}

    fitting = statefulset | {
        "spec": statefulset["spec"] | {"volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim["spec"]}]}
    }
    return {
        "/apis/apps/v1/statefulsets": [named(fitting, "{}-hot", i) for i in range(count)],
        "/api/v1/persistentvolumeclaims": [
            named(claim, f"data-{{}}-hot-{n}", i) for i in range(count) for n in range(3)
        ],
        "/apis/opensearch.org/v1/opensearchclusters": [resource(i) for i in range(count)],
    }


def measure() -> None:
    table("StatefulSets", "Namespaces", "Claims", "Findings", "Scan's CPU, s", "Peak memory, MB")
    for spread, count in itertools.product((False, True), (500, 5000)):
        with (
            tempfile.TemporaryDirectory(prefix="stateguard-") as name,
            fake_api(Path(name), {}, cluster(count, spread)) as kubeconfig,
        ):
            report = Path(name, "report.json")
            with report.open("w") as output:
                process = subprocess.Popen(
                    [BINARY, "scan", "-A", "-o", "json", "--kubeconfig", kubeconfig], stdout=output, env=environment()
                )
            # The kernel's own figure at exit would count this process, from which the scan was forked.
            peak = 0.0
            while (ended := os.wait4(process.pid, os.WNOHANG))[0] == 0:
                peak = max(peak, memory_mb(process.pid))
                time.sleep(0.01)
            findings = len(json.loads(report.read_text())["findings"])
        cpu = ended[2].ru_utime + ended[2].ru_stime
        row(count, count if spread else 1, 3 * count, findings, f"{cpu:.2f}", f"{peak:.0f}")
