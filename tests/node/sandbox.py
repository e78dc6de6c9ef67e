"""Runs the node where it can change nothing of the machine, as the kubelet and kube-proxy would by default.

The node has its own user, network, mount, pid, uts, ipc and cgroup namespaces, and its own root directory. Its root
user is an unprivileged uid of the machine. No network link leaves it, and its cgroups lie below the caller's.
"""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import BINARY, ROOT, eventually
from support.control_plane import write_kubeconfig
from support.processes import run

FIRST_UID = 1_000_000
ADDRESS = "10.99.0.1"
CONTROLLERS = ("cpu", "cpuacct", "cpuset", "memory", "devices", "freezer", "blkio", "pids")
KUBERNETES = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kube-proxy", "kubectl")
# Each client's user and group.
CLIENTS = {
    "admin": ("admin", "system:masters"),
    "controllers": ("system:kube-controller-manager", "system:authenticated"),
    "scheduler": ("system:kube-scheduler", "system:authenticated"),
    "proxy": ("system:kube-proxy", "system:authenticated"),
    "kubelet": ("system:node:node1", "system:nodes"),
}


class Unsupported(Exception):
    """This machine cannot run a node."""


@dataclass
class Node:
    pid: int
    kubeconfig: Path

    @property
    def in_network(self) -> list[str]:
        """What goes before a command that is to reach the cluster."""
        return ["nsenter", "--net", f"--target={self.pid}"]


def own_cgroups() -> dict[str, Path]:
    entries = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    return {name: Path("/sys/fs/cgroup", name, path.lstrip("/")) for _, name, path in entries if name in CONTROLLERS}


def check_machine() -> None:
    if os.geteuid() != 0:
        raise Unsupported("It needs root.")
    if missing := [name for name in ("apt-get", "nsenter", "unshare") if not shutil.which(name)]:
        raise Unsupported(f"It needs {', '.join(missing)}.")
    if sum(os.access(path, os.W_OK) for path in own_cgroups().values()) != len(CONTROLLERS):
        raise Unsupported("It needs cgroup v1, with each controller mounted on its own and writable.")
    if run(["unshare", "--user", "true"]).code != 0:
        raise Unsupported("The kernel allows no user namespace.")


def remove_cgroup(group: Path) -> bool:
    with contextlib.suppress(OSError):
        for folder, _, _ in os.walk(group, topdown=False):
            os.rmdir(folder)
    return not group.exists()


@contextlib.contextmanager
def cgroups(name: str) -> Iterator[list[Path]]:
    made: list[Path] = []
    try:
        for controller, parent in own_cgroups().items():
            group = parent / name
            group.mkdir()
            made.append(group)
            for file in ("cpuset.cpus", "cpuset.mems") if controller == "cpuset" else ():
                (group / file).write_text((parent / file).read_text())
            if controller == "memory":
                (group / "memory.limit_in_bytes").write_text("6G")
            for path in (group, group / "tasks", group / "cgroup.procs"):
                os.chown(path, FIRST_UID, FIRST_UID)
        yield made
    finally:
        eventually(lambda: all(map(remove_cgroup, made)), "the node's cgroups to go")


@contextlib.contextmanager
def user_namespace() -> Iterator[int]:
    """A process in one. With `unshare --map-root-user`, uid 0 would still be the machine's, and may write /proc/sys."""
    with subprocess.Popen(["unshare", "--user", "cat"], stdin=subprocess.PIPE) as holder:
        own = os.readlink("/proc/self/ns/user")
        eventually(lambda: os.readlink(f"/proc/{holder.pid}/ns/user") != own, "a user namespace")
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{holder.pid}/{name}").write_text(f"0 {FIRST_UID} 65536")
        yield holder.pid


def lay_out(folder: Path, programs: Path) -> None:
    """The node sees `folder` as /node. It can write only to `state` and `pki`."""
    shutil.copytree(Path(__file__).with_name("files"), folder / "files")
    shutil.copytree(programs, folder / "debian", symlinks=True)
    for name in ("bin", "state"):
        (folder / name).mkdir()
    for name in KUBERNETES:
        shutil.copy(ROOT / ".conda" / "dev" / "bin" / name, folder / "bin")
    pki = folder / "pki"
    run([BINARY, "certs", "--dir", pki, "--host", ADDRESS, "--host", "10.96.0.1"]).must()
    tokens = {name: secrets.token_hex(16) for name in CLIENTS}
    for name, token in tokens.items():
        write_kubeconfig(pki / f"{name}.conf", f"https://{ADDRESS}:6443", Path("ca.crt"), {"token": token})
    (pki / "tokens.csv").write_text(
        "".join(f"{tokens[n]},{user},{n},{group}\n" for n, (user, group) in CLIENTS.items())
    )
    run(["chmod", "-R", "a+rX", *(folder / name for name in ("files", "debian", "bin", "images"))]).must()
    run(["chown", "-R", f"{FIRST_UID}:{FIRST_UID}", pki, folder / "state"]).must()
    folder.chmod(0o755)


def await_ready(folder: Path, outer: "subprocess.Popen[bytes]") -> None:
    state = folder / "state"
    with contextlib.suppress(TimeoutError):
        eventually(lambda: (state / "ready").exists() or outer.poll() is not None, "the node", 240)
    if not (state / "kernel-allows").exists():
        raise Unsupported(f"The kernel refused: {(folder / 'init.log').read_text()[-500:].strip()}")
    if not (state / "ready").exists():
        logs = [folder / "init.log", *sorted((state / "var" / "log").glob("*.log"))]
        raise RuntimeError(
            "the node did not start:\n" + "\n".join(f"{log.name}:\n{log.read_text()[-800:]}" for log in logs)
        )


@contextlib.contextmanager
def running_node(folder: Path, programs: Path) -> Iterator[Node]:
    """`folder` holds the archives to import, in `images`."""
    lay_out(folder, programs)
    with cgroups(folder.name) as groups, user_namespace() as holder, (folder / "init.log").open("w") as log:

        def join_cgroups() -> None:
            for group in groups:
                (group / "cgroup.procs").write_text("0")

        namespaces = ["--net", "--mount", "--pid", "--uts", "--ipc", "--cgroup", "--fork", "--kill-child"]
        command = ["nsenter", "--user", f"--target={holder}", "unshare", *namespaces, f"{folder}/files/make-root"]
        outer = subprocess.Popen(
            [*command, str(folder), *CONTROLLERS],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd="/",
            env={"PATH": "/usr/sbin:/usr/bin"},
            start_new_session=True,
            preexec_fn=join_cgroups,
        )
        try:
            await_ready(folder, outer)
            yield Node(outer.pid, folder / "pki" / "admin.conf")
        finally:
            # That ends the node's pid 1, and with it every process and mount of the node.
            outer.send_signal(signal.SIGKILL)
            outer.wait()
