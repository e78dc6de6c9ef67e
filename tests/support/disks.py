"""A PVC with a real file in its PV, for the tests of the trash. It calls the API itself, since kubectl is slow."""

import contextlib
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

from support import Object, eventually
from support.control_plane import ControlPlane
from support.processes import Result
from support.volumes import LiveNamespace, folder_claim

NOTES = "stateguard.dev/trash-notes"
VOLUMES = "/api/v1/persistentvolumes"


def send(plane: ControlPlane, method: str, path: str, body: Object | None = None) -> tuple[int, Object]:
    with contextlib.closing(plane.connect()) as link:
        status, text = plane.call(link, method, path, body)
    return status, json.loads(text)


def must_send(plane: ControlPlane, method: str, path: str, body: Object | None = None) -> Object:
    """Empty for the GET of an object that does not exist."""
    status, answer = send(plane, method, path, body)
    if status >= 300 and (method, status) != ("GET", 404):
        raise RuntimeError(f"{method} {path}: {answer}")
    return answer if status < 300 else {}


def as_manifest(volume: Object, name: str) -> Object:
    """A dump of a PV, as someone would apply it again."""
    metadata = {key: volume["metadata"].get(key, {}) for key in ("labels", "annotations")} | {"name": name}
    return {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": metadata, "spec": volume["spec"]}


class Disk:
    """With `create=False`, something else makes the PVC."""

    def __init__(self, ns: LiveNamespace, claim: str = "data", create: bool = True, **metadata: object) -> None:
        self.ns, self.plane, self.claim = ns, ns.plane, claim
        self.claims = f"/api/v1/namespaces/{ns.name}/persistentvolumeclaims"
        if create:
            must_send(self.plane, "POST", self.claims, folder_claim(claim, "1Gi", **metadata))
        self.name = eventually(self.bound_to, f"PVC {claim} to be bound")
        self.file = Path(self.volume()["spec"]["hostPath"]["path"], "rows.txt")
        self.file.write_text("precious")

    def pvc(self, claim: str = "") -> Object:
        return must_send(self.plane, "GET", f"{self.claims}/{claim or self.claim}")

    def bound_to(self, claim: str = "") -> str:
        found = self.pvc(claim)
        return str(found["spec"]["volumeName"]) if found.get("status", {}).get("phase") == "Bound" else ""

    def volume(self) -> Object:
        return must_send(self.plane, "GET", f"{VOLUMES}/{self.name}")

    def patch(self, patch: Object, subresource: str = "") -> None:
        must_send(self.plane, "PATCH", f"{VOLUMES}/{self.name}{subresource}", patch)

    def policy(self) -> str:
        return str(self.volume()["spec"]["persistentVolumeReclaimPolicy"])

    def notes(self) -> Object:
        return dict(json.loads(self.volume()["metadata"].get("annotations", {}).get(NOTES, "{}")))

    def annotate(self, notes: str | None) -> None:
        self.patch({"metadata": {"annotations": {NOTES: notes}}})

    def await_released(self) -> None:
        eventually(lambda: self.volume()["status"]["phase"] == "Released", f"the release of PV {self.name}", 60)

    def await_erased(self) -> None:
        eventually(lambda: not self.file.exists(), f"PV {self.name} to be erased")

    def delete(self) -> None:
        must_send(self.plane, "DELETE", f"{self.claims}/{self.claim}")
        self.await_released()

    def age(self, hours: float) -> None:
        """As if the delete, and the PV's last change of phase, were that long ago."""
        then = f"{datetime.now(UTC) - timedelta(hours=hours):%Y-%m-%dT%H:%M:%SZ}"
        if notes := self.notes():
            self.annotate(json.dumps(notes | {"deleted": then}))
        self.patch({"status": {"lastPhaseTransitionTime": then}}, "/status")

    def entry(self) -> Object:
        """Its line of `trash list`."""
        entries = json.loads(self.ns.stateguard("trash", "list", "-o", "json").must())["volumes"]
        return dict(next((entry for entry in entries if entry["volume"] == self.name), {}))

    def expire(self, *flags: str) -> str:
        return self.ns.stateguard("trash", "expire", *flags).must()

    def restore(self, *flags: str) -> Result:
        return self.ns.stateguard("trash", "restore", self.claim, *flags)

    def assert_kept(self) -> None:
        assert (self.policy(), self.file.read_text()) == ("Retain", "precious")

    def assert_outlasts_its_time(self) -> None:
        self.age(1000)
        self.expire()
        self.assert_kept()

    def assert_back(self, claim: str = "") -> None:
        assert self.bound_to(claim) == self.name
        assert (self.file.read_text(), self.policy(), self.notes()) == ("precious", "Delete", {})
