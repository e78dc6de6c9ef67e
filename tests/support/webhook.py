"""A running `stateguard serve`."""

import contextlib
import http.client
import json
import ssl
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import BINARY, ROOT, Object, eventually
from support.control_plane import ControlPlane
from support.processes import Command, run, running

CONFIGURATIONS = ("validatingwebhookconfiguration/stateguard", "mutatingwebhookconfiguration/zzz-stateguard")


def recorded_review(name: str) -> Object:
    review: Object = json.loads((ROOT / "tests" / "reviews" / f"{name}.json").read_text())
    return review


def encoded(review: Object) -> bytes:
    """As the API server writes it."""
    return json.dumps(review, separators=(",", ":")).replace("<", "\\u003c").encode()


@dataclass
class Webhook:
    process: "subprocess.Popen[bytes]"
    folder: Path
    port: int = 0
    metrics_port: int = 0

    def log(self) -> list[Object]:
        lines = (self.folder / "stateguard.log").read_text().split("\n")[:-1]
        return [json.loads(line) if line.startswith("{") else {"message": line} for line in lines]

    def logged(self, message: str) -> list[Object]:
        return [line for line in self.log() if line["message"].startswith(message)]

    def get(self, path: str) -> tuple[int, str]:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.metrics_port, timeout=30)) as link:
            link.request("GET", path)
            response = link.getresponse()
            return response.status, response.read().decode()

    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.folder / "ca.crt")

    def connect(self) -> http.client.HTTPSConnection:
        return http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls(), timeout=60)

    def post(self, body: bytes, path: str = "/validate") -> tuple[int, str]:
        with contextlib.closing(self.connect()) as link:
            link.request("POST", path, body, {"Content-Type": "application/json"})
            response = link.getresponse()
            return response.status, response.read().decode()

    def review(self, review: Object, path: str = "/validate") -> Object:
        status, text = self.post(encoded(review), path)
        if status != 200:
            raise RuntimeError(f"HTTP {status}: {text}")
        response: Object = json.loads(text)["response"]
        return response


@contextlib.contextmanager
def started(command: Command, folder: Path) -> Iterator[Webhook]:
    with running(command, folder / "stateguard.log") as process:
        webhook = Webhook(process, folder)
        eventually(lambda: webhook.logged("listening") or process.poll() is not None, "stateguard to listen")
        if process.poll() is not None:
            raise RuntimeError(f"stateguard stopped: {webhook.log()}")
        [listening] = webhook.logged("listening")
        webhook.port, webhook.metrics_port = listening["port"], listening["metricsPort"]
        yield webhook


def serve_command(folder: Path, *args: str | Path, binary: Path = BINARY) -> list[str | Path]:
    """Makes a certificate in `folder`."""
    run([BINARY, "certs", "--dir", folder]).must()
    listen = ["--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0"]
    return [binary, "serve", *listen, "--tls-cert", folder / "tls.crt", "--tls-key", folder / "tls.key", *args]


@contextlib.contextmanager
def serving(*args: str | Path) -> Iterator[Webhook]:
    with (
        tempfile.TemporaryDirectory(prefix="stateguard-") as name,
        started(serve_command(Path(name), *args), Path(name)) as webhook,
    ):
        yield webhook


def install_history(plane: ControlPlane) -> None:
    plane.kubectl("apply", "-f", "-", stdin=run([BINARY, "webhook-config", "--crd"]).must()).must()
    plane.await_definitions()


def calls_webhook(plane: ControlPlane) -> bool:
    """Whether the API server has taken up both configurations."""
    probe = ("-n", "default", "--dry-run=server")
    manifest = (ROOT / "examples" / "statefulset.yaml").read_text()
    plane.kubectl("apply", "-n", "default", "-f", "-", stdin=manifest).must()
    early = plane.kubectl("patch", "statefulset/ledger", *probe, "-p", '{"spec": {"serviceName": "other"}}')
    late = plane.kubectl("delete", "statefulset/ledger", *probe)
    return "statefulset/fixed-field" in early.err and "statefulset/delete-deletes-claims" in late.err


@contextlib.contextmanager
def registered(plane: ControlPlane, *args: str | Path, kubeconfig: Path | None = None) -> Iterator[Webhook]:
    with serving("--kubeconfig", kubeconfig or plane.kubeconfig, *args) as webhook:
        endpoint: list[str | Path] = [
            "--url",
            f"https://127.0.0.1:{webhook.port}",
            "--ca-file",
            webhook.folder / "ca.crt",
        ]
        plane.kubectl("apply", "-f", "-", stdin=run([BINARY, "webhook-config", *endpoint, *args]).must()).must()
        try:
            eventually(lambda: calls_webhook(plane), "the API server to call stateguard")
            yield webhook
        finally:
            plane.kubectl("delete", *CONFIGURATIONS)
