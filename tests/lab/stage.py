"""Starts everything that a trial needs."""

import argparse
import contextlib
import json
import shlex
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from crds.definitions import Definition, install
from lab.api import Api
from lab.names import names
from lab.node import VOLUMES, node, storage_classes
from lab.outcome import CHILDREN
from lab.settle import Pace
from lab.trial import Lab
from lab.troubles import AUDIT_POLICY, Troubles
from support import Object
from support.control_plane import ControlPlane, control_plane, controllers
from support.objects import OPERATOR, manifest
from support.processes import running
from support.webhook import install_history, registered

API_SERVER = {
    "allow-privileged": "true",
    "service-cluster-ip-range": "127.96.0.0/16",
    "audit-policy-file": "audit-policy.json",
    "audit-log-path": "audit.log",
    "audit-log-maxsize": "0",
}
# These would notice that the node is none, or refuse addresses on loopback.
LEFT_OUT = ("node-lifecycle", "endpoints", "endpointslice", "endpointslice-mirroring", "persistentvolume-attach-detach")


def operator_account(plane: ControlPlane) -> Path:
    namespace, name = OPERATOR.split(":")[2:]
    account = manifest("v1", "ServiceAccount", name)
    account["metadata"]["namespace"] = namespace
    plane.apply(manifest("v1", "Namespace", namespace), account).must()
    plane.kubectl("create", "clusterrolebinding", name, "--clusterrole=cluster-admin", f"--user={OPERATOR}").must()
    token = plane.kubectl("-n", namespace, "create", "token", name, "--duration=24h").must().strip()
    return plane.kubeconfig_for(name, {"token": token})


def empty_pack(folder: Path, name: str) -> Path:
    """It replaces the built-in pack of that name, so that stateguard knows nothing about the operator."""
    match = {"group": "none.example.com", "kind": "None", "resource": "nones"}
    path = folder / "empty-pack.yaml"
    path.write_text(json.dumps(manifest("stateguard.dev/v1alpha1", "PolicyPack", name, match=match, policies=[])))
    return path


@contextlib.contextmanager
def staged(
    given: argparse.Namespace, tools: Path, pack: str, definitions: list[Definition], start: Object
) -> Iterator[Lab]:
    """The first definition is that of `start`."""
    deadline = time.monotonic() + given.budget * 60
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stateguard-")))
        (folder / "audit-policy.json").write_text(json.dumps(AUDIT_POLICY))
        settings: Object = {"holdRestarts": True, "trash": {"keepFor": "72h"}}
        if given.operator_version:
            settings["operatorVersions"] = {pack: given.operator_version}
        plural = definitions[0].crd["spec"]["names"]["plural"]
        if given.follows:
            kind = {"group": start["apiVersion"].partition("/")[0], "kind": start["kind"], "resource": plural}
            # The follow-up's waits are a tenth and a third of this time, and have to match the lab's own.
            seconds = round(max(10 * given.quiet, 3 * given.patience))
            settings = {"history": {"followUpFor": f"{seconds}s"}, "genericResources": [kind]}
        (folder / "settings.yaml").write_text(json.dumps(settings))
        policies = empty_pack(folder, pack) if given.follows else given.pack
        flags: list[str | Path] = ["--config", folder / "settings.yaml", "--policies", policies]

        plane = stack.enter_context(control_plane(folder, tools, API_SERVER))
        install(plane, definitions)
        plane.apply(*storage_classes()).must()
        kept = ",".join(["*", *(f"-{name}-controller" for name in LEFT_OUT)])
        stack.enter_context(controllers(plane, {"controllers": kept}))
        api = Api(plane.kubeconfig, {plural: start["apiVersion"]})
        api.watch(plural, VOLUMES, *CHILDREN)
        stack.enter_context(node(api))
        if given.isolated:
            stack.enter_context(names(api, folder))
        if given.follows:
            install_history(plane)
        stack.enter_context(registered(plane, *flags))

        if given.database:
            access = {"KUBECONFIG": str(plane.kubeconfig), "LAB_PKI": str(plane.pki)}
            stack.enter_context(running(shlex.split(given.database), given.output / "database.log", **access))
        log, command = given.output / "operator.log", ["env", "-C", given.checkout, *given.command]
        stack.enter_context(running(command, log, KUBECONFIG=str(operator_account(plane)), HOME=str(folder)))
        pace, troubles = Pace(given.quiet, given.patience, given.busy, deadline), Troubles(folder / "audit.log", log)
        yield Lab(plane, api, troubles, pace, definitions[0], start, given.edit, given.companion, flags)
