"""How cost grows with the review, the packs, the connections and time."""

import contextlib
import copy
import resource
import tempfile
import time
from pathlib import Path

from bench import load, median, row, table
from support import ROOT, Object
from support.processes import cpu_seconds, memory_mb
from support.reviews import with_database_containers, with_heap_in_each_pool
from support.webhook import Webhook, encoded, recorded_review, serving

ORDINARY = recorded_review("statefulset-update-image")


def ten_times_larger(review: Object) -> Object:
    larger = copy.deepcopy(review)
    while len(encoded(larger)) < 10 * len(encoded(review)):
        for side in ("object", "oldObject"):
            [container, *_] = containers = larger["request"][side]["spec"]["template"]["spec"]["containers"]
            containers.append(container | {"name": f"sidecar-{len(containers)}"})
    return larger


def with_pools(count: int) -> Object:
    """An OpenSearch cluster whose last pool shrinks."""
    pools = [{"component": f"pool-{i}", "replicas": 3, "diskSize": "50Gi", "roles": ["data"]} for i in range(count)]
    review = recorded_review("custom-resource-update-size")
    request = review["request"]
    request["resource"]["group"], request["kind"]["kind"] = "opensearch.org", "OpenSearchCluster"
    request["oldObject"]["spec"] = {"nodePools": pools}
    request["object"]["spec"] = {"nodePools": [*pools[:-1], pools[-1] | {"diskSize": "5Gi"}]}
    return review


def long_lists() -> None:
    table("Review", "Items", "Body, KB", "CPU, ms", "Peak memory, MB")
    for label, make, path, counts in (
        ("heapRatio in each CrateDB pool", with_heap_in_each_pool, "/validate", (250, 2000)),
        ("A major version in each container", with_database_containers, "/admit", (200, 2000)),
    ):
        for count in counts:
            with serving() as server:
                review = make(count)
                if server.review(review, path)["allowed"]:
                    raise RuntimeError(f"{label} is not denied")
                cpu_ms = load(server, review, 5, 1, path).cpu_us / 1000
                row(label, count, len(encoded(review)) // 1000, f"{cpu_ms:.0f}", f"{memory_mb(server.process.pid):.0f}")


def write_more_packs(folder: Path) -> None:
    """Nine more for each built-in pack, as copies of one for other operators."""
    text = (ROOT / "policies/packs/cratedb/pack.yaml").read_text()
    for i in range(9 * len(list(ROOT.glob("policies/packs/*/pack.yaml")))):
        (folder / f"{i}.yaml").write_text(
            text.replace("cratedb", f"copy{i}").replace("group: cloud.crate.io", f"group: copy{i}.example.com")
        )


def compare() -> None:
    with tempfile.TemporaryDirectory(prefix="stateguard-") as packs:
        write_more_packs(Path(packs))
        with serving() as plain, serving("--policies", packs) as packed:
            steps: dict[str, list[tuple[Webhook, Object, int]]] = {
                "review, 17 KB to 170 KB": [(plain, ORDINARY, 20_000), (plain, ten_times_larger(ORDINARY), 4000)],
                "pools, 10 to 100": [(plain, with_pools(10), 4000), (plain, with_pools(100), 600)],
                "packs": [(plain, ORDINARY, 20_000), (packed, ORDINARY, 20_000)],
            }
            table("Ten times the", "CPU per review before, µs", "After", "Ratio")
            for label, sides in steps.items():
                rounds = [[load(*side) for side in sides] for _ in range(5)]
                before, after = (median(samples).cpu_us for samples in zip(*rounds, strict=True))
                row(label, f"{before:.0f}", f"{after:.0f}", f"{after / before:.2f}x")


def idle_connections() -> None:
    seconds = 10
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with serving() as server, contextlib.ExitStack() as stack:
        for _ in range(1000):
            link = stack.enter_context(contextlib.closing(server.connect()))
            link.request("POST", "/validate", encoded(ORDINARY))
            link.getresponse().read()
        before = cpu_seconds(server.process.pid)
        time.sleep(seconds)
        share = (cpu_seconds(server.process.pid) - before) / seconds
        busy = load(server, ORDINARY, 20_000)
        table("Idle connections", "Share of a core", "Peak memory, MB", "p50 of 8 busy ones beside them, ms")
        row(1000, f"{share:.1%}", f"{memory_mb(server.process.pid):.0f}", f"{busy.p50_ms:.2f}")


def soak() -> None:
    mix = [ORDINARY, ORDINARY, recorded_review("statefulset-update-service-name"), with_pools(3)]
    table("Reviews, half of them denied", "Resident memory, MB")
    with serving() as server:
        for step in range(1, 6):
            for review in mix:
                load(server, review, 50_000)
            row(f"{step * 200_000:,}", f"{memory_mb(server.process.pid, 'VmRSS'):.1f}")
