"""`migrate` and `recreate` with a real PostgreSQL under a Helm release, and the Jobs in stateguard's own image."""

import json
import re
import threading

import pytest

from support import eventually
from support.manual import commands
from support.objects import commands_in
from support.postgres import CHECKSUM, FILL, FOLDER, database, query

pytestmark = pytest.mark.usefixtures("installed")


@pytest.fixture(scope="module")
def second_class(cluster):
    """A twin of the default StorageClass."""
    classes = cluster.get("storageclasses")["items"]
    default = next(each for each in classes if "is-default-class" in str(each["metadata"].get("annotations")))
    cluster.apply("default", default | {"metadata": {"name": "suite-second"}}).must()
    yield "suite-second"
    cluster.kubectl("delete", "storageclass/suite-second").must()


class Release:
    def __init__(self, cluster, ns, folder):
        self.cluster, self.ns, self.folder = cluster, ns, folder
        self.workload = database(cluster, 16)
        self.workload["metadata"]["labels"] = {"app.kubernetes.io/name": "postgresql"}
        self.container["readinessProbe"] = {"tcpSocket": {"port": 5432}, "periodSeconds": 1}
        (folder / "templates").mkdir()
        (folder / "Chart.yaml").write_text("{apiVersion: v2, name: shop, version: 1.0.0}")

    @property
    def container(self):
        return self.workload["spec"]["template"]["spec"]["containers"][0]

    @property
    def disk(self):
        return self.workload["spec"]["volumeClaimTemplates"][0]["spec"]

    def upgrade(self):
        (self.folder / "templates" / "db.yaml").write_text(json.dumps(self.workload))
        return self.cluster.run("helm", "upgrade", "--install", "shop", self.folder, "-n", self.ns)

    def fill(self):
        self.upgrade().must()
        query(self.cluster, self.ns, FILL)
        self.cluster.kubectl("rollout", "status", "-n", self.ns, "statefulset/db").must()
        self.checksum = query(self.cluster, self.ns, CHECKSUM)

    def paste(self, command):
        return self.cluster.run("sh", "-c", command)

    def follow_denial(self, before=""):
        [command] = commands_in(self.upgrade().err)
        self.paste(f"{before}{command} --yes").must()
        self.upgrade().must()
        self.assert_rows()

    def assert_rows(self):
        assert query(self.cluster, self.ns, CHECKSUM, self.workload["metadata"]["name"]) == self.checksum

    def volume(self):
        return self.cluster.get("-n", self.ns, "pvc/data-db-0")["spec"]["volumeName"]


@pytest.fixture
def release(cluster, ns, tmp_path):
    return Release(cluster, ns, tmp_path)


def test_a_class_move_a_shrink_an_added_template_and_a_rename(cluster, ns, release, second_class):
    release.fill()
    volumes = {release.volume()}
    release.disk["storageClassName"] = second_class
    release.follow_denial()
    volumes.add(release.volume())
    release.disk["resources"] = {"requests": {"storage": "512Mi"}}
    release.follow_denial()
    assert len(volumes | {release.volume()}) == 3
    assert cluster.run("stateguard", "trash", "list", "-n", ns).must().count("data-db-0") == 2

    release.workload["spec"]["volumeClaimTemplates"].append({"metadata": {"name": "dumps"}, "spec": release.disk})
    release.container["volumeMounts"].append({"name": "dumps", "mountPath": "/dumps"})
    release.follow_denial(f"helm template shop {release.folder} | ")
    cluster.kubectl("exec", "-n", ns, "db-0", "--", "ls", "/dumps").must()

    cluster.run("stateguard", "migrate", "statefulset/db", "--rename", "shop", "-n", ns, "--yes").must()
    release.workload["metadata"]["name"] = "shop"
    assert "Warning" not in release.upgrade().text
    release.assert_rows()


def test_two_failures_and_then_a_move_under_the_restricted_level(cluster, ns, release, second_class):
    cluster.kubectl("label", "namespace", ns, "pod-security.kubernetes.io/enforce=restricted").must()
    user = {"runAsNonRoot": True, "runAsUser": 999, "runAsGroup": 999, "fsGroup": 999}
    release.workload["spec"]["template"]["spec"]["securityContext"] = user | {
        "seccompProfile": {"type": "RuntimeDefault"}
    }
    release.container["securityContext"] = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    release.container["resources"] = {"limits": {"cpu": "500m"}}
    release.fill()
    old, migrate = release.volume(), ("stateguard", "migrate", "statefulset/db", "-n", ns, "--yes")

    assert "does not fit into 16Mi" in cluster.run(*migrate, "--size", "16Mi").err
    release.assert_rows()

    filler = ("exec", "-n", ns, "db-0", "--", "sh", "-c")
    cluster.kubectl(*filler, f"yes | head -c 700000000 > {FOLDER}/filler").must()

    def kill_the_copy():
        running = ("get", "pods", "-n", ns, "--field-selector=status.phase=Running", "-o", "name")
        pod = eventually(lambda: re.findall(r"pod/stateguard-copy\S+", cluster.kubectl(*running).out), "the copy", 120)
        cluster.kubectl("delete", "-n", ns, pod[0], "--now", "--wait=false").must()

    killer = threading.Thread(target=kill_the_copy)
    killer.start()
    result = cluster.run(*migrate, "--storage-class", second_class)
    killer.join()
    assert (result.code, "is taken back" in result.err, release.volume()) == (2, True, old), result.text
    release.assert_rows()

    cluster.kubectl(*filler, f"rm {FOLDER}/filler").must()
    cluster.run(*migrate, "--storage-class", second_class).must()
    assert release.volume() != old
    release.assert_rows()


def test_the_major_upgrade_of_the_how_to(cluster, ns, release):
    release.fill()
    steps = commands("migrate.md", "A PostgreSQL major upgrade")
    before, between, after = (step.replace("-n shop", f"-n {ns}") for step in steps)
    dump = f"cd {release.folder.parent} && set -e\n"
    release.paste(dump + before).must()
    release.container["image"] = f"{cluster.postgres}:17"
    assert "workload/version-step" in release.upgrade().err
    release.paste(between).must()
    release.upgrade().must()
    assert query(cluster, ns, "show server_version").startswith("17.")
    release.paste(dump + after).must()
    release.assert_rows()
