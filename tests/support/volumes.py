"""Real volumes, which the controller manager's host-path provisioner makes as folders."""

import json
import shutil
from http.client import HTTPSConnection
from pathlib import Path

from support import BINARY, Object, eventually
from support.control_plane import ControlPlane
from support.objects import Namespace, claim_spec, manifest, statefulset
from support.processes import Result, run

# Two pods, whose claims would go with their StatefulSet.
RETENTION: Object = {"persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete"}, "replicas": 2}


def folder_class() -> Object:
    provisioner = "kubernetes.io/host-path"
    return manifest("storage.k8s.io/v1", "StorageClass", "folder", provisioner=provisioner, allowVolumeExpansion=True)


def remove_folders(plane: ControlPlane) -> None:
    for volume in plane.get("pv")["items"]:
        if volume["spec"].get("storageClassName", "").startswith("folder") and "hostPath" in volume["spec"]:
            shutil.rmtree(volume["spec"]["hostPath"]["path"], ignore_errors=True)


def folder_claim(name: str, size: str = "1Gi", **metadata: object) -> Object:
    claim = manifest("v1", "PersistentVolumeClaim", name, spec=claim_spec(size) | {"storageClassName": "folder"})
    claim["metadata"] |= metadata
    return claim


def folder_statefulset(name: str, size: str = "1Gi", **spec: object) -> Object:
    result = statefulset(name, size=size)
    result["spec"]["volumeClaimTemplates"][0]["spec"]["storageClassName"] = "folder"
    # No pod ever turns ready here.
    result["spec"] |= {"podManagementPolicy": "Parallel", **spec}
    return result


class LiveNamespace(Namespace):
    def exists(self, target: str) -> bool:
        return bool(self.kubectl("get", target, "--ignore-not-found", "-o", "name").must())

    def await_gone(self, target: str) -> None:
        eventually(lambda: not self.exists(target), f"{target} to go", 60)

    def volume_of(self, claim: str) -> Object:
        def bound() -> str:
            shown = self.kubectl("get", "pvc", claim, "-o", "jsonpath={.status.phase} {.spec.volumeName}").out
            return shown.removeprefix("Bound ") if shown.startswith("Bound ") else ""

        return self.plane.get("pv", eventually(bound, f"claim {claim} to be bound"))

    def await_released(self, volume: str) -> Object:
        eventually(lambda: self.plane.get("pv", volume)["status"]["phase"] == "Released", f"{volume}'s release", 60)
        return self.plane.get("pv", volume)

    def stateguard(self, *args: str) -> Result:
        return run([BINARY, *args, "-n", self.name, "--kubeconfig", self.plane.kubeconfig])

    def file_in(self, claim: str) -> Path:
        return Path(self.volume_of(claim)["spec"]["hostPath"]["path"], "rows.txt")

    def write(self, claim: str, text: str = "precious") -> Path:
        file = self.file_in(claim)
        file.write_text(text)
        return file


def add_bound_volume(plane: ControlPlane, link: HTTPSConnection, claim: Object, phase: str = "Bound") -> None:
    """With no folder behind it, for where the provisioner would be too slow."""
    name, reference = claim["spec"]["volumeName"], {key: claim["metadata"][key] for key in ("namespace", "name", "uid")}
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "capacity": {"storage": "1Gi"},
        "storageClassName": "standard",
        "persistentVolumeReclaimPolicy": "Delete" if phase == "Bound" else "Retain",
        "claimRef": reference,
        "csi": {"driver": "disk.example.com", "volumeHandle": name},
    }
    plane.call(link, "POST", "/api/v1/persistentvolumes", manifest("v1", "PersistentVolume", name, spec=spec))
    plane.call(link, "PATCH", f"/api/v1/persistentvolumes/{name}/status", {"status": {"phase": phase}})


def fill_with_claims(ns: Namespace, count: int) -> None:
    link, path = ns.plane.connect(), f"/api/v1/namespaces/{ns.name}/persistentvolumeclaims"
    for i in range(count):
        claim = manifest(
            "v1", "PersistentVolumeClaim", f"c{i}", spec=claim_spec("1Gi") | {"volumeName": f"{ns.name}-{i}"}
        )
        add_bound_volume(ns.plane, link, json.loads(ns.plane.call(link, "POST", path, claim)[1]))
        ns.plane.call(link, "PATCH", f"{path}/c{i}/status", {"status": {"phase": "Bound"}})


def kept_in(ns: LiveNamespace) -> int:
    """How many of its volumes are released, and in the trash."""
    entries = json.loads(ns.stateguard("trash", "list", "-o", "json").must())["volumes"]
    return sum(entry["state"] == "kept" for entry in entries)
