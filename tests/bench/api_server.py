"""What a user of a real API server waits for."""

import json
import random
import statistics
import time
from pathlib import Path

from bench import prepared_plane, row, table
from support import Object, eventually
from support.control_plane import ControlPlane
from support.objects import Namespace, claim_spec, manifest
from support.processes import cpu_seconds
from support.webhook import Webhook, recorded_review, registered


def timed_patches(plane: ControlPlane, paths: dict[str, str], patch: Object, rounds: int) -> dict[str, list[float]]:
    """Milliseconds for each dry run, with the paths in a new order each round."""
    link, order = plane.connect(), random.Random(1)
    times: dict[str, list[float]] = {label: [] for label in paths}
    for _ in range(rounds):
        for label in order.sample(list(paths), len(paths)):
            start = time.perf_counter()
            status, text = plane.call(link, "PATCH", f"{paths[label]}?dryRun=All", patch)
            times[label].append((time.perf_counter() - start) * 1000)
            if status != 200:
                raise RuntimeError(text)
    return times


def added_latency(plane: ControlPlane) -> None:
    request = recorded_review("statefulset-update-image")["request"]
    stored = json.loads(
        request["oldObject"]["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"]
    )
    del stored["metadata"]["namespace"]
    plane.kubectl("apply", "-f", Path(__file__).with_name("equivalent-policy.yaml")).must()
    modes = {"nothing": "off", "policy": "off", "guarded": "enforce"}
    for name, mode in modes.items():
        Namespace(plane, name).apply(stored).must()
        plane.kubectl("label", "namespace", name, f"stateguard.dev/mode={mode}").must()
    probe = ("patch", "-n", "policy", "sts/ledger", "--dry-run=server", "-p", '{"spec": {"replicas": 0}}')
    eventually(lambda: "ValidatingAdmissionPolicy" in plane.kubectl(*probe).err, "the policy to take effect")

    paths = {name: f"/apis/apps/v1/namespaces/{name}/statefulsets/ledger" for name in modes}
    times = timed_patches(plane, paths, {"spec": {"template": request["object"]["spec"]["template"]}}, 1000)
    table("A StatefulSet update, under", "Median, ms", "Added, ms")
    for name, label in (
        ("nothing", "nothing"),
        ("policy", "a ValidatingAdmissionPolicy"),
        ("guarded", "stateguard"),
    ):
        added = statistics.median(own - base for own, base in zip(times[name], times["nothing"], strict=True))
        row(label, f"{statistics.median(times[name]):.2f}", f"{added:.2f}")


def lookups(plane: ControlPlane, webhook: Webhook) -> None:
    rounds = 100
    pool = {"component": "nodes", "replicas": 1, "diskSize": "6Gi", "roles": ["cluster_manager", "data"]}
    table("A disk grows, with claims in the namespace", "Median, ms", "stateguard's CPU, ms")
    for count in (1, 5000):
        ns = Namespace(plane, f"claims-{count}")
        ns.create_example("opensearch")
        ns.bind_claim("data-logs-nodes-0", "5Gi")
        link = plane.connect()
        # Each new claim would be compared with all the others.
        plane.kubectl("label", "namespace", ns.name, "stateguard.dev/mode=off").must()
        for i in range(count - 1):
            claim = manifest("v1", "PersistentVolumeClaim", f"other-{i}", spec=claim_spec("1Gi"))
            plane.call(link, "POST", f"/api/v1/namespaces/{ns.name}/persistentvolumeclaims", claim)
        plane.kubectl("label", "namespace", ns.name, "stateguard.dev/mode-").must()
        path = f"/apis/opensearch.org/v1/namespaces/{ns.name}/opensearchclusters/logs"
        timed_patches(plane, {"": path}, {"spec": {"nodePools": [pool]}}, 20)
        before = cpu_seconds(webhook.process.pid)
        [times] = timed_patches(plane, {"": path}, {"spec": {"nodePools": [pool]}}, rounds).values()
        cpu = (cpu_seconds(webhook.process.pid) - before) / rounds * 1000
        row(len(ns.get("pvc")["items"]), f"{statistics.median(times):.1f}", f"{cpu:.1f}")


def measure() -> None:
    with prepared_plane() as plane, registered(plane) as webhook:
        added_latency(plane)
        lookups(plane, webhook)
