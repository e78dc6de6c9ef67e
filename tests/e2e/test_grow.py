"""`stateguard grow`, with the real controllers and a file in each volume."""

import json
import subprocess
import threading

import pytest
import yaml

from support import BINARY, eventually
from support.chart import find_helm
from support.cutting_proxy import counted_writes
from support.objects import commands_in, manifest, reference_to
from support.processes import environment, run
from support.volumes import RETENTION, folder_statefulset

pytestmark = pytest.mark.usefixtures("live_webhook")


@pytest.fixture
def resizer(live):
    """Stands in for a disk driver, which the host-path provisioner lacks."""
    stop, path = threading.Event(), f"/api/v1/namespaces/{live.name}/persistentvolumeclaims"

    def work():
        link = live.plane.connect()
        while not stop.wait(0.1):
            for claim in json.loads(live.plane.call(link, "GET", path)[1])["items"]:
                wanted = claim["spec"]["resources"]["requests"]
                if claim["status"].get("capacity", wanted) != wanted:
                    status = {"status": {"capacity": wanted}}
                    live.plane.call(link, "PATCH", f"{path}/{claim['metadata']['name']}/status", status)

    thread = threading.Thread(target=work)
    thread.start()
    yield
    stop.set()
    thread.join()


class Running:
    """What must be the same afterwards."""

    def __init__(self, live):
        self.live = live
        self.files = [live.write(f"data-db-{i}") for i in range(2)]
        eventually(lambda: live.exists("pod/db-1"), "the pods")
        self.uids = self.identities()

    def identities(self):
        return [item["metadata"]["uid"] for item in self.live.get("pods,pvc")["items"]]

    def assert_grown(self):
        live = self.live
        eventually(lambda: all("ownerReferences" in each["metadata"] for each in live.get("pods")["items"]), "adoption")
        assert self.identities() == self.uids
        assert [file.read_text() for file in self.files] == ["precious"] * 2
        [template] = live.get("sts/db")["spec"]["volumeClaimTemplates"]
        sizes = [each["spec"]["resources"]["requests"]["storage"] for each in [template, *live.get("pvc")["items"]]]
        assert sizes == ["2Gi"] * 3
        assert not live.exists("configmap/stateguard-grow-db")


def grow(live, *flags):
    return live.stateguard("grow", "statefulset/db", "--to", "2Gi", *flags)


def test_the_denials_command_keeps_pods_claims_and_field_owners(live, resizer):
    server_side = ("--server-side", "--field-manager=gitops")
    live.apply(folder_statefulset("db", **RETENTION), flags=server_side).must()
    running, grown = Running(live), folder_statefulset("db", "2Gi", **RETENTION)
    command = commands_in(live.apply(grown, flags=server_side).err)[0]
    assert "Nothing was changed" in live.paste(f"echo n | {command}").out
    assert "data-db-1: 2Gi" in live.paste(f"echo y | {command}").must()
    running.assert_grown()
    grown["spec"]["minReadySeconds"] = 1
    grown["spec"]["persistentVolumeClaimRetentionPolicy"] = {"whenDeleted": "Retain"}
    live.apply(grown, flags=server_side).must()
    assert "have 2Gi" in grow(live).must()


@pytest.mark.parametrize("major", [3, 4])
def test_the_next_helm_upgrade_passes(live, resizer, tmp_path, major):
    program = find_helm(major) or pytest.skip(f"no Helm {major}")
    (tmp_path / "templates").mkdir()
    (tmp_path / "Chart.yaml").write_text("{apiVersion: v2, name: db, version: 1.0.0}")

    def upgrade(size, **spec):
        (tmp_path / "templates" / "db.yaml").write_text(
            yaml.safe_dump(folder_statefulset("db", size, **RETENTION, **spec))
        )
        command = [program, "upgrade", "--install", "db", tmp_path, "-n", live.name]
        return run(command, KUBECONFIG=str(live.plane.kubeconfig), HOME=str(live.plane.folder))

    upgrade("1Gi", minReadySeconds=1).must()
    running = Running(live)
    assert "stateguard grow statefulset/db --to 2Gi" in upgrade("2Gi", minReadySeconds=1).err
    grow(live, "--yes").must()
    upgrade("2Gi", minReadySeconds=2).must()
    running.assert_grown()


@pytest.mark.parametrize("writes", range(1, 8))
def test_it_can_be_killed_after_any_write(live, resizer, writes):
    live.apply(folder_statefulset("db", **RETENTION), flags=("--server-side",)).must()
    running = Running(live)
    with counted_writes(live.plane, writes) as (kubeconfig, reached):
        command = [BINARY, "grow", "sts/db", "--to", "2Gi", "--yes", "-n", live.name, "--kubeconfig", kubeconfig]
        with subprocess.Popen(command, env=environment(), stdout=subprocess.DEVNULL) as process:
            assert reached.wait(60)
            process.kill()
    grow(live, "--yes").must()
    running.assert_grown()
    managers = {
        entry["manager"]
        for entry in live.plane.get("-n", live.name, "sts/db", "--show-managed-fields")["metadata"]["managedFields"]
    }
    assert managers - {"kube-controller-manager"} == {"kubectl"}


def test_what_it_refuses_changes_nothing(live):
    live.apply(folder_statefulset("db", **RETENTION)).must()
    Running(live)
    before = live.get("pvc")
    assert "cannot shrink" in live.stateguard("grow", "sts/db", "--to", "5Mi", "--yes").err
    assert "one of: data" in grow(live, "--template", "wal", "--yes").err
    assert "give --yes" in grow(live).err
    assert "Raise claim data-db-0: 1Gi -> 2Gi" in grow(live, "--dry-run").must()

    live.apply(manifest("v1", "ResourceQuota", "disks", spec={"hard": {"requests.storage": "3Gi"}})).must()
    live.set_status("quota/disks", hard={"requests.storage": "3Gi"}, used={"requests.storage": "2Gi"})
    assert "has 1Gi left of requests.storage, and this needs 2Gi" in grow(live, "--yes").err

    live.apply(manifest("db.example.com/v1", "Acme", "orders")).must()
    live.patch("sts/db", {"metadata": {"ownerReferences": [reference_to(live.get("acme/orders"))]}}).must()
    assert "belongs to Acme orders" in grow(live, "--yes").err
    assert live.get("pvc") == before


def test_a_class_that_cannot_expand(ns):
    ns.apply(folder_statefulset("db")).must()
    ns.bind_claim("data-db-0", "1Gi", "fixed")
    result = run([BINARY, "grow", "sts/db", "--to", "2Gi", "--yes", "-n", ns.name, "--kubeconfig", ns.plane.kubeconfig])
    assert (result.code, "allowVolumeExpansion" in result.err) == (2, True)
