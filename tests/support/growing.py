"""A StatefulSet with a file in each PV, for the tests of `stateguard grow`. It calls the API without kubectl."""

import contextlib
import json
import socket
import threading
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path

from support import BINARY, Object, eventually
from support.faulty_proxy import Call, Fault, Proxy
from support.processes import Result
from support.volumes import LiveNamespace, folder_statefulset

SET, COPY, CLAIMS = "statefulsets/db", "configmaps/stateguard-grow-db", "persistentvolumeclaims"
DELETING: Object = {"persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete", "whenScaled": "Delete"}}


@contextlib.contextmanager
def resizing(live: LiveNamespace) -> Iterator[None]:
    """Stands in for a disk driver, which the host-path provisioner lacks."""
    path, watch = f"/api/v1/namespaces/{live.name}/{CLAIMS}", live.plane.connect()
    watch.request("GET", path + "?watch=true&resourceVersion=0", headers=live.plane.headers("GET"))
    events = watch.getresponse()
    watch.sock.settimeout(None)

    def work() -> None:
        with contextlib.closing(live.plane.connect()) as link, contextlib.suppress(OSError, HTTPException, ValueError):
            for line in events:
                claim = json.loads(line)["object"]
                wanted = claim["spec"]["resources"]["requests"]
                if claim["status"].get("capacity", wanted) != wanted:
                    status = {"status": {"capacity": wanted}}
                    live.plane.call(link, "PATCH", f"{path}/{claim['metadata']['name']}/status", status)

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        watch.sock.shutdown(socket.SHUT_RDWR)
        thread.join()
        watch.close()


def size_of(claim: Object) -> str:
    return str(claim["spec"]["resources"]["requests"]["storage"])


def is_create(call: Call) -> bool:
    return call.writes and call.method == "POST" and "/statefulsets" in call.path


def is_orphaning(call: Call) -> bool:
    return call.writes and call.method == "DELETE" and "/statefulsets" in call.path


class Database:
    def __init__(self, live: LiveNamespace, proxy: Proxy, replicas: int = 2, **metadata: object) -> None:
        self.live, self.proxy, self.link = live, proxy, live.plane.connect()
        self.manifest = folder_statefulset("db", replicas=replicas, **DELETING)
        self.manifest["metadata"] |= metadata
        live.apply(self.manifest, flags=("--server-side",)).must()
        self.files: list[Path] = [live.write(f"data-db-{i}") for i in range(replicas)]
        eventually(lambda: len(self.items("pods")) == replicas, "the pods")
        self.pods, self.claims = self.uids("pods"), self.uids(CLAIMS)

    def call(self, method: str, target: str, body: Object | None = None) -> Object:
        """Empty if there is no such object."""
        root = "/apis/apps/v1" if target.startswith(("statefulsets", "controllerrevisions")) else "/api/v1"
        status, text = self.live.plane.call(self.link, method, f"{root}/namespaces/{self.live.name}/{target}", body)
        assert status < 300 or (method, status) == ("GET", 404), text
        return dict(json.loads(text)) if status < 300 else {}

    def get(self, target: str) -> Object:
        return self.call("GET", target)

    def items(self, resource: str) -> list[Object]:
        return list(self.get(resource)["items"])

    def uids(self, resource: str) -> set[str]:
        return {each["metadata"]["uid"] for each in self.items(resource) if "deletionTimestamp" not in each["metadata"]}

    def grow(self, size: str = "2Gi", timeout: str = "30s", program: Path = BINARY) -> Result:
        flags = ["--to", size, "--yes", "--timeout", timeout, "-n", self.live.name]
        return self.proxy.run([program, "grow", "sts/db", *flags])

    def cut_off(self, size: str = "2Gi", program: Path = BINARY) -> None:
        """Kills `grow` once it has deleted the StatefulSet."""
        # A delete that meets a conflict leaves the StatefulSet as it was.
        while (found := self.get(SET)) and "deletionTimestamp" not in found["metadata"]:
            self.proxy.follow(lambda call: Fault.KILLED if is_orphaning(call) else None)
            result = self.grow(size, program=program)
            assert result.code < 0, result.text
        self.proxy.follow(lambda _: None)
        eventually(lambda: not self.get(SET), "the StatefulSet to go")

    def assert_data_is_there(self) -> None:
        assert self.claims <= self.uids(CLAIMS)
        assert [file.read_text() for file in self.files] == ["precious"] * len(self.files)

    def assert_grown(self, size: str = "2Gi") -> None:
        self.assert_data_is_there()
        statefulset, claims = self.get(SET), self.items(CLAIMS)
        assert {size_of(each) for each in statefulset["spec"]["volumeClaimTemplates"] + claims} == {size}
        assert {each["status"]["capacity"]["storage"] for each in claims} == {size}
        assert "stateguard-grow" not in {entry["manager"] for entry in statefulset["metadata"]["managedFields"]}
        assert not self.get(COPY)
        for claim in claims:
            assert "stateguard.dev/held-by-grow" not in claim["metadata"].get("annotations", {})
            assert "Namespace" not in {owner["kind"] for owner in claim["metadata"].get("ownerReferences", [])}

    def assert_no_restart(self) -> None:
        def adopted() -> bool:
            statefulset = self.get(SET)
            seen = statefulset["status"].get("observedGeneration") == statefulset["metadata"]["generation"]
            return seen and all("ownerReferences" in each["metadata"] for each in self.items("pods"))

        eventually(adopted, "the pods to be adopted")
        assert self.pods <= self.uids("pods")
        assert len(self.items("controllerrevisions")) == 1
