"""Installs the chart, and runs its Deployment as a kubelet would."""

import base64
import contextlib
import json
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from support import BINARY, ROOT, Object
from support.control_plane import ControlPlane
from support.processes import Result, run
from support.webhook import Webhook, started

CHART = ROOT / "charts" / "stateguard"
NAMESPACE = "guard"


def find_helm(major: int) -> Path | None:
    candidates = [ROOT / ".conda" / "helm3" / "bin" / "helm", Path(shutil.which("helm") or "helm")]
    return next(
        (
            path
            for path in candidates
            if path.exists() and run([path, "version", "--short"]).out.startswith(f"v{major}.")
        ),
        None,
    )


def helm(program: Path, *args: str | Path, values: Object | None = None, plane: ControlPlane | None = None) -> Result:
    with tempfile.TemporaryDirectory(prefix="stateguard-") as home:
        command: list[str | Path] = [
            program,
            *args,
            "--namespace",
            NAMESPACE,
            *([] if values is None else ["--values", "-"]),
        ]
        cluster = {"KUBECONFIG": str(plane.kubeconfig)} if plane else {}
        return run(command, json.dumps(values), None, HOME=home, **cluster)


def mount(plane: ControlPlane, volume: Object, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if "secret" in volume:
        data = plane.get("-n", NAMESPACE, "secret", volume["secret"]["secretName"])["data"]
        files = {name: base64.b64decode(value).decode() for name, value in data.items()}
    elif "emptyDir" in volume:
        files = {}
    else:
        files = plane.get("-n", NAMESPACE, "configmap", volume["configMap"]["name"]).get("data", {})
    for name, text in files.items():
        (folder / name).write_text(text)


def service_address(plane: ControlPlane) -> str:
    spec = plane.get("-n", NAMESPACE, "service/stateguard")["spec"]
    return f"{spec['clusterIP']}:{spec['ports'][0]['port']}"


def account_of(plane: ControlPlane, pod_spec: Object, name: str) -> Path:
    token = plane.kubectl("-n", NAMESPACE, "create", "token", pod_spec["serviceAccountName"]).must().strip()
    return plane.kubeconfig_for(name, {"token": token})


def mounted_args(plane: ControlPlane, pod_spec: Object, root: Path) -> list[str]:
    """Its container's arguments, with its volumes under `root`."""
    [container] = pod_spec["containers"]
    volumes = {volume["name"]: volume for volume in pod_spec.get("volumes", [])}
    for place in container.get("volumeMounts", []):
        mount(plane, volumes[place["name"]], root / place["mountPath"].lstrip("/"))
    return [arg.replace("=/etc/", f"={root}/etc/") for arg in container["args"]]


def job_command(plane: ControlPlane, name: str = "stateguard-trash") -> list[str | Path]:
    """The arguments and the account of a CronJob."""
    spec = plane.get("-n", NAMESPACE, "cronjob", name)["spec"]["jobTemplate"]["spec"]["template"]["spec"]
    root = plane.folder / f"job-{secrets.token_hex(4)}"
    return [BINARY, *mounted_args(plane, spec, root), "--kubeconfig", account_of(plane, spec, root.name)]


def pod_command(plane: ControlPlane, root: Path, listen: str) -> list[str | Path]:
    """The Deployment's own arguments and account, with its volumes under `root`."""
    spec = plane.get("-n", NAMESPACE, "deployment/stateguard")["spec"]["template"]["spec"]
    addresses = {"--listen": listen, "--metrics-listen": "127.0.0.1:0"}
    args = [arg for arg in mounted_args(plane, spec, root) if arg.partition("=")[0] not in addresses]
    kubeconfig = account_of(plane, spec, root.name)
    return [BINARY, *args, *(f"{flag}={value}" for flag, value in addresses.items()), "--kubeconfig", kubeconfig]


@contextlib.contextmanager
def pod(plane: ControlPlane, *more: str, listen: str | None = None) -> Iterator[Webhook]:
    """By default on the Service's own address, which is where the API server calls."""
    with tempfile.TemporaryDirectory(prefix="stateguard-") as name:
        command = pod_command(plane, Path(name), listen or service_address(plane))
        with started([*command, *more], Path(name)) as webhook:
            yield webhook
