"""Deletes and the trash in a large cluster, on a real API server."""

import json
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from bench import prepared_plane, row, table
from support import Object, eventually
from support.control_plane import ControlPlane, controllers
from support.objects import Namespace, claim_spec, manifest, statefulset
from support.processes import cpu_seconds, memory_mb
from support.reviews import volume_lists
from support.volumes import LiveNamespace, add_bound_volume, fill_with_claims, kept_in
from support.webhook import registered

VOLUMES = 10_000

# The method, the path, the body, and what the warning must say.
Call = tuple[str, str, Object | None, str]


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
    table("A namespace is deleted with PVCs", "Kept", "Seconds")
    row(500, kept_in(ns), f"{seconds:.0f}")


def add_volumes(plane: ControlPlane, total: int) -> None:
    """The first is released, and is that of the PVC shop/old0."""

    def add(numbers: range) -> None:
        link = plane.connect()
        for i in numbers:
            metadata = {"namespace": f"n{i % 100}" if i else "shop", "name": f"old{i}", "uid": f"u{i}"}
            claim = {"metadata": metadata, "spec": {"volumeName": f"v{i}"}}
            add_bound_volume(plane, link, claim, "Bound" if i else "Released")

    first = len(plane.kubectl("get", "pv", "-o", "name").must().split())
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, [range(first + i, total, 4) for i in range(4)]))


def measure_requests(plane: ControlPlane, label: str, threads: int, calls: Sequence[Call]) -> None:
    """Each row has a new server, so that its peak memory is its own."""
    with registered(plane, "--config", plane.folder / "settings.yaml") as webhook:
        time.sleep(5)  # Its index is read meanwhile.
        lists, cpu = volume_lists(plane), cpu_seconds(webhook.process.pid)
        with ThreadPoolExecutor(threads) as pool:
            times = sorted(pool.map(lambda call: timed(plane, *call), calls))
        cpu_ms = (cpu_seconds(webhook.process.pid) - cpu) * 1000 / len(calls)
        figures = (statistics.median(times), times[len(times) * 99 // 100], cpu_ms, memory_mb(webhook.process.pid))
        row(label, *(f"{each:.1f}" for each in figures), volume_lists(plane) - lists)


def measure() -> None:
    claims = "/api/v1/namespaces/shop/persistentvolumeclaims"
    namesake = manifest("v1", "PersistentVolumeClaim", "old0", spec=claim_spec("1Gi"))
    create: Call = ("POST", f"{claims}?dryRun=All", namesake, "pvc/beside-released-volume")
    with prepared_plane() as plane:
        (plane.folder / "settings.yaml").write_text("trash: {keepFor: 72h, minAge: 0}\n")
        shop = Namespace(plane, "shop")
        table("Request", "Median, ms", "p99, ms", "CPU, ms", "Peak memory, MB", "Pages of PVs listed")
        for total in (20, 2000):
            add_volumes(plane, total)
            measure_requests(plane, f"A PVC's create beside {total:,} PVs", 1, [create] * 1000)
        fill_with_claims(shop, 100)
        for count in (300, 3000):
            fill_with_claims(Namespace(plane, f"with-{count}"), count)
        add_volumes(plane, VOLUMES)
        link = plane.connect()
        for i in range(2000):
            plane.call(link, "POST", "/apis/apps/v1/namespaces/shop/statefulsets", statefulset(f"db-{i}"))
        measure_requests(plane, f"A PVC's create beside {VOLUMES:,} PVs", 1, [create] * 1000)
        measure_requests(plane, "150 creates at once", 150, [create] * 150)
        deletes: list[Call] = [("DELETE", f"{claims}/c{i}", None, "trash keeps") for i in range(100)]
        measure_requests(plane, "100 deletes at once, beside 2,000 StatefulSets", 100, deletes)
        for count in (300, 3000):
            delete: Call = ("DELETE", f"/api/v1/namespaces/with-{count}?dryRun=All", None, "namespace/delete")
            measure_requests(plane, f"A namespace's delete with {count:,} PVCs", 1, [delete] * 5)
    with prepared_plane() as plane, registered(plane):
        large_namespace(plane)
