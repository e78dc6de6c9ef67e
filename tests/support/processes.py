"""Child processes that do not outlive their owner, and never see the user's cluster or proxy."""

import contextlib
import os
import signal
import socket
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def text(self) -> str:
        return self.err + self.out

    def must(self) -> str:
        if self.code != 0:
            raise RuntimeError(f"exit status {self.code}: {self.text}")
        return self.out


def environment(**more: str) -> dict[str, str]:
    foreign = ("KUBE", "HELM_", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
    kept = {name: value for name, value in os.environ.items() if not name.upper().startswith(foreign)}
    return kept | {"KUBECONFIG": os.devnull} | more


def run(command: Command, stdin: str = "", cwd: Path | None = None, **more: str) -> Result:
    done = subprocess.run(
        command, input=stdin, cwd=cwd, env=environment(**more), capture_output=True, text=True, timeout=300
    )
    return Result(done.returncode, done.stdout, done.stderr)


@contextlib.contextmanager
def running(command: Command, log: Path, **more: str) -> Iterator["subprocess.Popen[bytes]"]:
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=log.parent, env=environment(**more))
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def on_stop_signals(handler: Callable[..., None]) -> None:
    """A handler that raises SystemExit lets the children be ended, which the default action would not."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, handler)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def memory_mb(pid: int, field: str = "VmHWM") -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith(field)), 0) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
