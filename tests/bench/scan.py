"""`scan` on a large cluster, all in one namespace, which is the harder case."""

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


def cluster(count: int) -> dict[str, Sequence[Object]]:
    """Recorded objects under new names. Each StatefulSet is a pool with three claims, and one in 100 has drifted."""
    statefulset = recorded_review("statefulset-update-image")["request"]["oldObject"]
    claim = recorded_review("pvc-update-shrink")["request"]["oldObject"]
    size = claim["spec"]["resources"]["requests"]["storage"]

    def named(original: Object, name: str, owner: int) -> Object:
        labels = {"opensearch.org/opensearch-cluster": f"c{owner}", "opensearch.org/opensearch-nodepool": "hot"}
        return original | {"metadata": original["metadata"] | {"name": name, "namespace": "big", "labels": labels}}

    def resource(i: int) -> Object:
        pool = {"component": "hot", "replicas": 3, "diskSize": size if i % 100 else "9Ti", "roles": ["master", "data"]}
        return {"metadata": {"name": f"c{i}", "namespace": "big"}, "spec": {"nodePools": [pool]}}

    fitting = statefulset | {
        "spec": statefulset["spec"] | {"volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim["spec"]}]}
    }
    return {
        "/apis/apps/v1/statefulsets": [named(fitting, f"c{i}-hot", i) for i in range(count)],
        "/api/v1/persistentvolumeclaims": [
            named(claim, f"data-c{i}-hot-{n}", i) for i in range(count) for n in range(3)
        ],
        "/apis/opensearch.org/v1/opensearchclusters": [resource(i) for i in range(count)],
    }


def measure() -> None:
    table("StatefulSets", "Claims", "Findings", "Scan's CPU, s", "Peak memory, MB")
    for count in (500, 5000):
        with (
            tempfile.TemporaryDirectory(prefix="stateguard-") as name,
            fake_api(Path(name), {}, cluster(count)) as kubeconfig,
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
        row(count, 3 * count, findings, f"{ended[2].ru_utime + ended[2].ru_stime:.2f}", f"{peak:.0f}")
