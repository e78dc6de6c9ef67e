"""Stands in for the scheduler, a kubelet, a disk driver and load balancers. It runs no container."""

import contextlib
import ipaddress
import itertools
import threading
from collections.abc import Iterator
from datetime import UTC, datetime

from lab.api import CLAIMS, Api
from support import Object
from support.objects import manifest

NAME, DRIVER, KUBELET_PORT = "lab", "disk.example.com", 10250
VOLUMES = "persistentvolumes"
STALLED = "lab.stateguard.dev/stalled"


def storage_classes() -> Iterator[Object]:
    """The ones that cases know."""
    for name in ("standard", "fast", "fixed", "keep"):
        result = manifest("storage.k8s.io/v1", "StorageClass", name, provisioner=DRIVER)
        result |= {"allowVolumeExpansion": name != "fixed", "reclaimPolicy": "Retain" if name == "keep" else "Delete"}
        if name == "standard":
            result["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}
        yield result


class Node:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.addresses = (str(ipaddress.ip_address("127.64.0.1") + i) for i in itertools.count())
        self.written: set[tuple[str, str]] = set()
        status = {
            "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": KUBELET_PORT}},
            "conditions": [{"type": "Ready", "status": "True"}],
        }
        api.call("POST", api.path("nodes"), manifest("v1", "Node", NAME, status=status))

    def can_mount(self, claim: Object) -> bool:
        """The lab's own PVs have no node affinity, so one that has is tied to another node."""
        if claim.get("status", {}).get("phase") != "Bound":
            return False
        return "nodeAffinity" not in self.api.named(VOLUMES, "").get(claim["spec"]["volumeName"], {}).get("spec", {})

    def pod(self, pod: Object) -> bool:
        metadata, spec, path = pod["metadata"], pod["spec"], self.api.path_of("pods", pod)
        if "deletionTimestamp" in metadata:
            self.api.call("DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}})
        elif "nodeName" not in spec:
            claims = self.api.named(CLAIMS, metadata["namespace"])
            mounted = filter(None, (volume.get("persistentVolumeClaim") for volume in spec.get("volumes", [])))
            if not all(self.can_mount(claims.get(each["claimName"], {})) for each in mounted):
                return False
            binding = manifest("v1", "Binding", metadata["name"], target={"name": NAME})
            return self.api.call("POST", f"{path}/binding", binding).ok
        elif pod["status"]["phase"] == "Pending":
            now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
            running = {"ready": True, "started": True, "state": {"running": {"startedAt": now}}}
            kinds = ("PodScheduled", "Initialized", "ContainersReady", "Ready")
            status = {
                "phase": "Running",
                "podIP": next(self.addresses),
                "startTime": now,
                "conditions": [{"type": kind, "status": "True", "lastTransitionTime": now} for kind in kinds],
                "containerStatuses": [{"name": c["name"], "image": c["image"]} | running for c in spec["containers"]],
            }
            if any(owner["kind"] == "Job" for owner in metadata.get("ownerReferences", [])):
                status = {"phase": "Succeeded", "startTime": now}
            return self.api.call("PATCH", f"{path}/status", {"status": status}).ok
        return True

    def claim(self, claim: Object) -> bool:
        metadata, spec = claim["metadata"], claim["spec"]
        capacity = {"capacity": spec["resources"]["requests"]}
        if "volumeName" not in spec:
            if metadata.get("annotations", {}).get("volume.kubernetes.io/storage-provisioner") == DRIVER:
                name = f"pvc-{metadata['uid']}"
                fields = {key: spec[key] for key in ("accessModes", "storageClassName", "volumeMode")} | capacity
                fields["claimRef"] = {key: metadata[key] for key in ("namespace", "name", "uid")}
                fields["csi"] = {"driver": DRIVER, "volumeHandle": name}
                fields["persistentVolumeReclaimPolicy"] = "Retain" if spec["storageClassName"] == "keep" else "Delete"
                volume = manifest("v1", "PersistentVolume", name, spec=fields)
                volume["metadata"]["annotations"] = {"pv.kubernetes.io/provisioned-by": DRIVER}
                self.api.call("POST", self.api.path(VOLUMES), volume)
        elif STALLED in metadata.get("annotations", {}):
            pass
        elif claim["status"]["phase"] == "Bound" and claim["status"]["capacity"] != capacity["capacity"]:
            self.api.call("PATCH", self.api.path(VOLUMES, "", spec["volumeName"]), {"spec": capacity})
            self.api.call("PATCH", self.api.path_of(CLAIMS, claim, "status"), {"status": capacity})
        return True

    def volume(self, volume: Object) -> bool:
        if (volume["status"]["phase"], volume["spec"]["persistentVolumeReclaimPolicy"]) == ("Released", "Delete"):
            self.api.call("DELETE", self.api.path_of(VOLUMES, volume))
        return True

    def service(self, service: Object) -> bool:
        if service["spec"]["type"] == "LoadBalancer" and not service["status"]["loadBalancer"]:
            status = {"loadBalancer": {"ingress": [{"ip": next(self.addresses)}]}}
            self.api.call("PATCH", self.api.path_of("services", service, "status"), {"status": status})
        return True

    def work(self, stop: threading.Event) -> None:
        """Each job says whether it is done with that version of the object."""
        jobs = {"pods": self.pod, CLAIMS: self.claim, VOLUMES: self.volume, "services": self.service}
        while not stop.wait(0.2):
            for plural, job in jobs.items():
                for item in self.api.every(plural):
                    version = plural, item["metadata"]["resourceVersion"]
                    if version not in self.written and job(item):
                        self.written.add(version)


@contextlib.contextmanager
def node(api: Api) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=Node(api).work, args=(stop,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
