"""What the history costs a review, and how it takes a burst."""

import contextlib
import json
import re
import statistics
import time

from bench import load, prepared_plane, row, table
from support import Object
from support.control_plane import ControlPlane
from support.objects import Namespace, statefulset
from support.processes import memory_mb
from support.webhook import Webhook, install_history, recorded_review, registered, serving

BURST = 1000
# So few reviews fit into the queue, and none is dropped. A dropped one would be cheaper.
REVIEWS_AT_A_TIME = 200


def metric(server: Webhook, name: str) -> int:
    return sum(int(line.split()[-1]) for line in server.get("/metrics")[1].splitlines() if line.startswith(name))


def calls_of_stateguard(plane: ControlPlane) -> int:
    """The API server counts them, and nothing else reads or writes these resources meanwhile."""
    pattern = r'apiserver_request_total\{.*resource="(?:changes|pods|statefulsets)".*verb="(?!WATCH).*\} (\d+)'
    return sum(map(int, re.findall(pattern, plane.kubectl("get", "--raw", "/metrics").must())))


def time_of_an_answer(plane: ControlPlane) -> None:
    review = recorded_review("statefulset-update-image")
    Namespace(plane, review["request"]["namespace"])
    times: dict[bool, list[float]] = {False: [], True: []}
    for _ in range(15):
        for enabled, samples in times.items():
            settings = plane.folder / "settings.yaml"
            settings.write_text(json.dumps({"history": {"enabled": enabled}}))
            with serving("--kubeconfig", plane.kubeconfig, "--config", settings) as server:
                samples.append(load(server, review, REVIEWS_AT_A_TIME, 1, "/admit").p50_ms)
                if metric(server, "stateguard_changes_dropped_total"):
                    raise RuntimeError("a Change was dropped")
    table("The history is", "Median time of an answer, ms")
    for enabled, samples in times.items():
        row("on" if enabled else "off", f"{statistics.median(samples):.3f}")


def burst(plane: ControlPlane) -> None:
    ns = Namespace(plane, "burst")
    path = f"/apis/stateguard.dev/v1alpha1/namespaces/{ns.name}/changes"
    sets = f"/apis/apps/v1/namespaces/{ns.name}/statefulsets"
    settings = plane.folder / "settings.yaml"
    settings.write_text("history: {followUpFor: 60s}")

    def count(selector: str = "") -> int:
        page: Object = json.loads(plane.call(link, "GET", f"{path}?limit=1{selector}")[1])
        return len(page["items"]) + int(page["metadata"].get("remainingItemCount", 0))

    with registered(plane, "--config", settings) as server, contextlib.closing(plane.connect()) as link:
        before, start = calls_of_stateguard(plane), time.monotonic()
        for i in range(BURST):
            stopped = statefulset(f"db-{i}")
            stopped["spec"]["replicas"] = 0
            plane.call(link, "POST", sets, stopped)
            # No controller runs here, and the change would count as stuck.
            plane.call(link, "PATCH", f"{sets}/db-{i}/status", {"status": {"observedGeneration": 1, "replicas": 0}})
        sent, polls = time.monotonic() - start, 0
        ends = []
        for selector, wanted in (("", BURST), ("&labelSelector=stateguard.dev/followed", 0)):
            while count(selector) != wanted:
                polls += 1
                if polls > 600:
                    raise RuntimeError(f"{count(selector)} Changes, and not {wanted}, match '{selector}'")
                time.sleep(1)
            ends.append(time.monotonic() - start)
        rate = (calls_of_stateguard(plane) - before - 2 * BURST - polls) / ends[1]
        table(
            "Changes", "Sent in, s", "Recorded after, s", "Followed after, s", "API calls a second", "Peak memory, MB"
        )
        row(BURST, *(f"{each:.0f}" for each in (sent, *ends, rate, memory_mb(server.process.pid))))


def measure() -> None:
    with prepared_plane() as plane:
        install_history(plane)
        time_of_an_answer(plane)
        burst(plane)
