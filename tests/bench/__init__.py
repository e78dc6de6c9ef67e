"""What scripts/bench measures. docs/performance.md has the method and the figures."""

import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass

from support import BINARY, Object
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


def table(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
