"""Stands in for a kubelet in one namespace. It runs the Jobs of `stateguard migrate` for real, on the PVs' folders."""

import contextlib
import json
import shutil
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path

from support import ROOT, Object
from support.disks import VOLUMES, must_send, send
from support.http_servers import Handler, listening
from support.objects import manifest
from support.processes import Result, run
from support.volumes import LiveNamespace

READY: Object = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


def program(name: str) -> str | None:
    own = ROOT / ".conda" / "copy" / "bin" / name
    return str(own) if own.exists() else shutil.which(name)


@dataclass
class Kubelet:
    ns: LiveNamespace
    # It gets a Job's task and folders before the Job runs, and may return a result in its place.
    hook: Callable[[str, dict[str, Path]], Result | None] = lambda *_: None
    logs: dict[str, str] = field(default_factory=dict)
    jobs: list[Object] = field(default_factory=list)
    # These are the names of the workloads' pods, in the order in which they have turned ready.
    started: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)

    def folders_of(self, pod: Object) -> dict[str, Path]:
        folders = {}
        for volume in pod["spec"]["volumes"]:
            name = volume["persistentVolumeClaim"]["claimName"]
            claim = must_send(self.ns.plane, "GET", f"/api/v1/namespaces/{self.ns.name}/persistentvolumeclaims/{name}")
            found = must_send(self.ns.plane, "GET", f"{VOLUMES}/{claim['spec']['volumeName']}")
            folders[f"/{volume['name']}"] = Path(found["spec"]["hostPath"]["path"])
        return folders

    def run_job(self, pod: Object) -> Object:
        self.jobs.append(pod)
        folders = self.folders_of(pod)
        name, *words = pod["spec"]["containers"][0]["command"]
        words = [f"{folders[word[:4]]}{word[4:]}" if word[:4] in folders else word for word in words]
        result = self.hook(pod["metadata"]["name"].split("-")[1], folders) or run([program(name) or name, *words])
        self.logs[pod["metadata"]["name"]] = result.text.replace(str(folders["/old"]), "/old")
        ended = {"name": "rsync", "image": "x", "imageID": "", "ready": False, "restartCount": 0}
        ended["state"] = {"terminated": {"exitCode": result.code}}
        return {"phase": "Failed" if result.code else "Succeeded", "containerStatuses": [ended]}

    def tend(self, pod: Object) -> None:
        metadata = pod["metadata"]
        path = f"/api/v1/namespaces/{self.ns.name}/pods/{metadata['name']}"
        if "deletionTimestamp" in metadata:
            send(self.ns.plane, "DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}})
        elif metadata["uid"] not in self.seen:
            self.seen.add(metadata["uid"])
            status = READY
            if "stateguard.dev/migration" in metadata.get("labels", {}):
                binding = manifest("v1", "Binding", metadata["name"], target={"name": self.ns.name})
                if send(self.ns.plane, "POST", f"{path}/binding", binding)[0] >= 300:
                    return
                status = self.run_job(pod)
            else:
                self.started.append(metadata["name"])
            send(self.ns.plane, "PATCH", f"{path}/status", {"metadata": {"uid": metadata["uid"]}, "status": status})


@contextlib.contextmanager
def kubelet(ns: LiveNamespace) -> Iterator[Kubelet]:
    plane, own = ns.plane, Kubelet(ns)

    class Logs(Handler):
        def do_GET(self) -> None:
            parts = self.path.split("/")
            self.reply(*((own.logs.get(parts[3], ""), 200) if parts[1] == "containerLogs" else ("", 404)))

    watch = plane.connect()
    watch.request(
        "GET", f"/api/v1/namespaces/{ns.name}/pods?watch=true&resourceVersion=0", headers=plane.headers("GET")
    )
    events = watch.getresponse()
    watch.sock.settimeout(None)

    def work() -> None:
        with contextlib.suppress(OSError, HTTPException, ValueError):
            for event in map(json.loads, events):
                # A Job's PVC may be deleted under it, as by an abort.
                with contextlib.suppress(KeyError):
                    if event["type"] != "DELETED":
                        own.tend(event["object"])

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(plane.pki / "tls.crt", plane.pki / "tls.key")
    thread = threading.Thread(target=work)
    with listening(Logs, tls) as port:
        status = {
            "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": port}},
        }
        must_send(plane, "POST", "/api/v1/nodes", manifest("v1", "Node", ns.name, status=status))
        thread.start()
        try:
            yield own
        finally:
            watch.sock.shutdown(socket.SHUT_RDWR)
            thread.join()
            watch.close()
            must_send(plane, "DELETE", f"/api/v1/nodes/{ns.name}")
