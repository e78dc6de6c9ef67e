"""Passes requests on to the API server, and fails the ones that a test chooses."""

import contextlib
import enum
import itertools
import select
import subprocess
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.client import HTTPSConnection
from pathlib import Path

from support.control_plane import ControlPlane, write_kubeconfig
from support.http_servers import Handler, listening
from support.processes import Command, Result, environment


class Fault(enum.Enum):
    REFUSED = "the call is answered with 503, and is not carried out"
    LOST = "the call is carried out, and its answer is lost"
    KILLED = "the call is carried out, and the caller is killed before it hears of it"


@dataclass(frozen=True)
class Call:
    number: int
    method: str
    path: str
    body: str

    @property
    def writes(self) -> bool:
        return self.method != "GET" and "dryRun" not in self.path + self.body


Rule = Callable[[Call], Fault | None]


@dataclass
class Proxy:
    """`rule` sees each call before the API server does, so it may also wait or change the cluster."""

    kubeconfig: Path
    rule: Rule = lambda _: None
    calls: list[Call] = field(default_factory=list)
    failed: list[Call] = field(default_factory=list)
    # The API server seems to send this as its Date, if it is set.
    date: str = ""
    process: "subprocess.Popen[str] | None" = None

    def follow(self, rule: Rule) -> None:
        """Starts again at call 0."""
        self.rule, self.calls, self.failed = rule, [], []

    def run(self, command: Command) -> Result:
        """Runs a stateguard command against the proxy."""
        words = [*command, "--kubeconfig", self.kubeconfig]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True, env=environment()
        ) as self.process:
            out, err = self.process.communicate()
        return Result(self.process.returncode, out, err)


def at_call(number: int, fault: Fault) -> Rule:
    return lambda call: fault if call.number == number else None


def each_fault(proxy: Proxy, fault: Fault) -> Iterator[int]:
    """Arms the proxy for call 0, 1, 2 and so on, until the loop's body has ended without making that call."""
    for number in itertools.count():
        proxy.follow(at_call(number, fault))
        yield number
        if not proxy.failed:
            return


@contextlib.contextmanager
def faulty_proxy(plane: ControlPlane) -> Iterator[Proxy]:
    lock = threading.Lock()
    # A TLS handshake costs more than a call.
    kept: list[HTTPSConnection] = []

    def take_link() -> HTTPSConnection:
        with lock:
            link = kept.pop() if kept else plane.connect()
        if link.sock and select.select([link.sock], [], [], 0)[0]:
            link.close()  # The API server has closed it, and the next request opens another.
        return link

    class Relay(Handler):
        def relay(self) -> None:
            body = self.received()
            # A watch never ends, so the server is left to list the PVs.
            if self.path == "/api/v1/persistentvolumes?limit=1":
                return self.reply('{"message": "this proxy cannot watch"}', 403)
            with lock:
                call = Call(len(proxy.calls), self.command, self.path, body.decode())
                proxy.calls.append(call)
            if fault := proxy.rule(call):
                proxy.failed.append(call)
            if fault is Fault.REFUSED:
                return self.reply('{"message": "the test refuses this call"}', 503)
            passed = {key: self.headers[key] for key in ("Accept", "Content-Type") if key in self.headers}
            link = take_link()
            link.request(self.command, self.path, body or None, plane.headers(self.command) | passed)
            response = link.getresponse()
            answer = response.read()
            kept.append(link)
            if fault is Fault.KILLED and proxy.process:
                proxy.process.kill()
            if fault:
                return None
            with contextlib.suppress(ConnectionError):
                self.send_response_only(response.status)
                self.send_header("Date", proxy.date or response.headers["Date"])
                for warning in response.headers.get_all("Warning", []):
                    self.send_header("Warning", warning)
                self.send_header("Content-Length", str(len(answer)))
                self.send_header("Connection", "close")
                self.end_headers()
                self.wfile.write(answer)
            return None

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    with listening(Relay) as port:
        path = plane.folder / f"proxy-{port}.kubeconfig"
        proxy = Proxy(write_kubeconfig(path, f"http://127.0.0.1:{port}", plane.pki / "ca.crt", {}))
        yield proxy
    for link in kept:
        link.close()
