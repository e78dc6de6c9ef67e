"""Deletes and the trash in a large cluster, on a real API server."""

import json
import re
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from bench import prepared_plane, row, table
from support import Object, eventually
from support.control_plane import ControlPlane, controllers
from support.objects import Namespace, claim_spec, manifest
from support.processes import memory_mb
from support.volumes import LiveNamespace, add_bound_volume, fill_with_claims, kept_in
from support.webhook import Webhook, registered

VOLUMES = 10_000

# The method, the path, the body, and what the warning must say.
Call = tuple[str, str, Object | None, str]


def volume_lists(plane: ControlPlane) -> int:
    """As the API server counts them."""
    pattern = r'apiserver_request_total\{.*resource="persistentvolumes".*verb="LIST".*\} (\d+)'
    return sum(map(int, re.findall(pattern, plane.kubectl("get", "--raw", "/metrics").must())))


def timed(plane: ControlPlane, method: str, path: str, body: Object | None, expected: str) -> float:
    link, start = plane.connect(), time.perf_counter()
    link.request(method, path, json.dumps(body) if body else None, plane.headers(method))
    response = link.getresponse()
    response.read()
    if expected not in (warnings := response.getheader("Warning", "")):
        raise RuntimeError(f"{method} {path} did not warn of {expected}: {warnings}")
    return (time.perf_counter() - start) * 1000


def large_namespace(plane: ControlPlane) -> None:
    ns = LiveNamespace(plane, "doomed")
    fill_with_claims(ns, 500)
    with controllers(plane):
        start = time.perf_counter()
        ns.kubectl("delete", "namespace", ns.name, "--wait=false").must()
        eventually(lambda: not ns.exists(f"namespace/{ns.name}"), "the namespace to go", 600)
        seconds = time.perf_counter() - start
        eventually(lambda: "Bound" not in plane.kubectl("get", "pv").must(), "the volumes to be released", 120)
    table("A namespace is deleted with claims", "Kept", "Seconds")
    row(500, kept_in(ns), f"{seconds:.0f}")


def large_cluster(plane: ControlPlane, webhook: Webhook) -> None:
    ns, link = Namespace(plane, "shop"), plane.connect()
    fill_with_claims(ns, 120)
    for i in range(VOLUMES - len(plane.get("pv")["items"])):
        metadata = {"namespace": f"n{i % 100}" if i else ns.name, "name": f"old{i}", "uid": f"u{i}"}
        add_bound_volume(
            plane, link, {"metadata": metadata, "spec": {"volumeName": f"v{i}"}}, "Bound" if i else "Released"
        )
    claims = f"/api/v1/namespaces/{ns.name}/persistentvolumeclaims"
    namesake = manifest("v1", "PersistentVolumeClaim", "old0", spec=claim_spec("1Gi"))
    create = ("POST", f"{claims}?dryRun=All", namesake, "pvc/beside-released-volume")
    requests: dict[str, tuple[int, Sequence[Call]]] = {
        "A claim is deleted": (1, [("DELETE", f"{claims}/c{i}", None, "The trash keeps") for i in range(10)]),
        "A claim is made beside a released volume": (1, [create] * 10),
        "The same, four at a time": (4, [create] * 12),
        "A namespace with 110 claims is deleted": (
            1,
            [("DELETE", "/api/v1/namespaces/shop?dryRun=All", None, "namespace/delete")] * 10,
        ),
    }
    table(f"With {VOLUMES:,} volumes", "Median, ms", "Slowest, ms", "Pages of volumes listed", "Peak memory, MB")
    for label, (threads, calls) in requests.items():
        before = volume_lists(plane)
        with ThreadPoolExecutor(threads) as pool:
            times = list(pool.map(lambda call: timed(plane, *call), calls))
        pages = (volume_lists(plane) - before) // len(calls)
        row(
            label,
            f"{statistics.median(times):.0f}",
            f"{max(times):.0f}",
            pages,
            f"{memory_mb(webhook.process.pid):.0f}",
        )


def measure() -> None:
    with prepared_plane() as plane:
        settings = plane.folder / "settings.yaml"
        settings.write_text("trash: {keepFor: 72h, minAge: 0}\n")
        with registered(plane, "--config", settings) as webhook:
            large_namespace(plane)
            large_cluster(plane, webhook)
