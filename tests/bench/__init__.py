"""What scripts/bench measures. docs/performance.md has the method and the figures."""

import contextlib
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from support import BINARY, Object
from support.control_plane import ControlPlane, assets, control_plane
from support.objects import prepare
from support.processes import cpu_seconds, run
from support.webhook import Webhook, encoded


@dataclass
class Sample:
    cpu_us: float
    p50_ms: float
    p99_ms: float


def load(server: Webhook, review: Object, count: int, connections: int = 8, path: str = "/validate") -> Sample:
    with tempfile.NamedTemporaryFile() as body:
        body.write(encoded(review))
        body.flush()
        before = cpu_seconds(server.process.pid)
        latencies = run(
            [BINARY.with_name("load"), str(server.port), path, body.name, str(connections), str(count)]
        ).must()
    return Sample((cpu_seconds(server.process.pid) - before) / count * 1e6, *map(float, latencies.split()))


def median(samples: Sequence[Sample]) -> Sample:
    return Sample(*map(statistics.median, zip(*((s.cpu_us, s.p50_ms, s.p99_ms) for s in samples), strict=True)))


@contextlib.contextmanager
def prepared_plane() -> Iterator[ControlPlane]:
    tools = assets() or sys.exit("this part needs a control plane: install micromamba, or set KUBEBUILDER_ASSETS")
    with tempfile.TemporaryDirectory(prefix="stateguard-") as name, control_plane(Path(name), tools) as plane:
        prepare(plane)
        yield plane


def table(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
