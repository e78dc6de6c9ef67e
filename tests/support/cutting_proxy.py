"""Passes requests on to the API server, and falls silent after some writes."""

import contextlib
import json
import threading
from collections.abc import Iterator
from pathlib import Path

from support.control_plane import ControlPlane, write_kubeconfig
from support.http_servers import Handler, listening


@contextlib.contextmanager
def counted_writes(plane: ControlPlane, writes: int) -> Iterator[tuple[Path, threading.Event]]:
    """Yields a kubeconfig, and an event for when the last write has been carried out but not answered."""
    reached, done = threading.Event(), []

    class Relay(Handler):
        def relay(self) -> None:
            sent = self.received()
            if reached.is_set():
                return
            with contextlib.closing(plane.connect()) as link:
                status, text = plane.call(link, self.command, self.path, json.loads(sent or "null"))
            if self.command != "GET" and "dryRun" not in self.path + sent.decode() and status < 300:
                done.append(self.path)
            if len(done) == writes:
                reached.set()
            else:
                self.reply(text, status)

        do_GET = do_POST = do_PATCH = do_DELETE = relay

    with listening(Relay) as port:
        url = f"http://127.0.0.1:{port}"
        yield write_kubeconfig(plane.folder / "cut.kubeconfig", url, plane.pki / "ca.crt", {}), reached
