"""stateguard beside OPA, and beside a server that does nothing."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import Sample, load, median, prepared_plane, row, table
from support import BINARY, eventually
from support.processes import free_port, memory_mb, run, running
from support.webhook import Webhook, install_history, recorded_review, serve_command, serving, started

ROUNDS = 5
# Whether it is allowed, and the route on which the API server would send it to stateguard.
REVIEWS = {
    "statefulset-update-image": (True, "/admit"),
    "statefulset-update-service-name": (False, "/admit"),
    "custom-resource-update-size": (False, "/validate"),
}
SETTINGS = """
genericResources: [{group: example.com, kind: Database, resource: databases}]
actions: {generic/*: deny}
"""


def listens(server: Webhook) -> bool:
    with contextlib.suppress(OSError), contextlib.closing(server.connect()) as link:
        link.connect()
        return True
    return False


@contextlib.contextmanager
def peer(program: str, folder: Path, **environment: str) -> Iterator[Webhook]:
    address = f"127.0.0.1:{(port := free_port())}"
    command: list[str | Path] = [BINARY.with_name("floor"), address, "tls.crt", "tls.key"]
    if program == "opa":
        command = ["opa", "run", "--server", "--skip-version-check", "--log-level=error", f"--addr={address}"]
        command += [
            "--tls-cert-file=tls.crt",
            "--tls-private-key-file=tls.key",
            Path(__file__).with_name("equivalent.rego"),
        ]
    with running(command, folder / f"{port}.log", **environment) as process:
        server = Webhook(process, folder, port)
        eventually(lambda: listens(server), program)
        yield server


def compare() -> None:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stateguard-")))
        run([BINARY, "certs", "--dir", folder]).must()
        (folder / "settings.yaml").write_text(SETTINGS)
        # With the route, where it has only one, and a count that takes each about two seconds.
        servers = {
            "floor": (stack.enter_context(peer("floor", folder)), "/validate", 40_000),
            "stateguard": (stack.enter_context(serving("--config", folder / "settings.yaml")), "", 20_000),
            "OPA": (stack.enter_context(peer("opa", folder)), "/", 3000),
            "OPA, GOGC=800": (stack.enter_context(peer("opa", folder, GOGC="800")), "/", 3000),
        }
        plane = stack.enter_context(prepared_plane())
        install_history(plane)
        recording = serving("--config", folder / "settings.yaml", "--kubeconfig", plane.kubeconfig)
        servers["stateguard, with a cluster and the history"] = (stack.enter_context(recording), "", 3000)
        if earlier := os.environ.get("STATEGUARD_BASELINE"):
            (folder / "baseline").mkdir()
            command = serve_command(folder / "baseline", "--config", folder / "settings.yaml", binary=Path(earlier))
            servers["baseline"] = (stack.enter_context(started(command, folder / "baseline")), "", 20_000)
        table("Review", "Server", "CPU per review, µs", "Against stateguard", "p50, ms", "p99, ms", "Peak memory, MB")
        for name, (allowed, route) in REVIEWS.items():
            review = recorded_review(name)
            for label, (server, path, _) in servers.items():
                if label != "floor" and server.review(review, path or route)["allowed"] != allowed:
                    raise RuntimeError(f"{label} has another verdict on {name}")
            samples: dict[str, list[Sample]] = {label: [] for label in servers}
            for _ in range(ROUNDS):
                for label, (server, path, count) in servers.items():
                    samples[label].append(load(server, review, count, path=path or route))
            own = median(samples["stateguard"]).cpu_us
            for label, (server, _, _) in servers.items():
                result, peak = median(samples[label]), memory_mb(server.process.pid)
                row(
                    name,
                    label,
                    f"{result.cpu_us:.0f}",
                    f"{result.cpu_us / own:.2f}x",
                    f"{result.p50_ms:.2f}",
                    f"{result.p99_ms:.1f}",
                    f"{peak:.1f}",
                )
