"""A running StatefulSet with a file in each PV, for the tests of `stateguard migrate`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from support import BINARY, Object, eventually
from support.control_plane import ControlPlane, controllers
from support.disks import VOLUMES, must_send
from support.faulty_proxy import Proxy
from support.growing import CLAIMS, SET, Database
from support.processes import Result
from support.volumes import LiveNamespace, folder_class

MARK = "stateguard.dev/migration"


@contextlib.contextmanager
def ready_for_jobs(plane: ControlPlane) -> Iterator[None]:
    """Adds a second StorageClass, and the controllers that the other tests do without."""
    plane.apply(folder_class() | {"metadata": {"name": "folder-fast"}}).must()
    with controllers(plane, {"controllers": "job,deployment,replicaset"}):
        yield


class Migrating(Database):
    def __init__(self, live: LiveNamespace, proxy: Proxy, replicas: int = 2, **metadata: object) -> None:
        super().__init__(live, proxy, replicas, **metadata)
        self.replicas = replicas
        self.await_ready()

    def migrate(self, *flags: str, target: str = "sts/db") -> Result:
        shared = ["--yes", "--image=rsync", "--timeout=30s", "-n", self.live.name]
        return self.proxy.run([BINARY, "migrate", target, *flags, *shared])

    def await_ready(self) -> None:
        eventually(lambda: self.get(SET).get("status", {}).get("readyReplicas") == self.replicas, "the pods")

    def volume(self, claim: str = "data-db-0") -> Object:
        return must_send(self.live.plane, "GET", f"{VOLUMES}/{self.get(f'{CLAIMS}/{claim}')['spec']['volumeName']}")

    def files_now(self, name: str = "db") -> list[Path]:
        volumes = (self.volume(f"data-{name}-{i}") for i in range(self.replicas))
        return [Path(volume["spec"]["hostPath"]["path"], "rows.txt") for volume in volumes]

    def assert_nothing_is_left(self) -> None:
        assert not [each for each in self.items("configmaps") if each["metadata"]["name"].startswith("stateguard")]
        assert not self.items(f"pods?labelSelector={MARK}")
        eventually(lambda: not self.items(f"{CLAIMS}?labelSelector={MARK}"), "the temporary PVCs to go")
        marked = must_send(self.live.plane, "GET", f"{VOLUMES}?labelSelector={MARK}")["items"]
        assert not [each for each in marked if each["spec"]["claimRef"]["namespace"] == self.live.name]

    def assert_runs_on(self, storage_class: str, size: str = "1Gi") -> None:
        self.await_ready()
        self.assert_nothing_is_left()
        assert [file.read_text() for file in self.files_now() + self.files] == ["precious"] * 2 * self.replicas
        for each in self.get(SET)["spec"]["volumeClaimTemplates"] + self.items(CLAIMS):
            assert (each["spec"]["storageClassName"], each["spec"]["resources"]["requests"]["storage"]) == (
                storage_class,
                size,
            )
        assert self.volume()["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
        assert self.volume()["spec"]["storageClassName"] == storage_class
