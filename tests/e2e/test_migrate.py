"""`stateguard migrate`, with the real controllers, the real rsync, and files in each PV."""

import json
import os
import struct

import pytest

from support import eventually
from support.disks import Disk
from support.faulty_proxy import Fault, faulty_proxy
from support.growing import CLAIMS, SET, is_create
from support.kubelet import kubelet, program
from support.migrating import Migrating, ready_for_jobs
from support.objects import commands_in, custom_kind, manifest, reference_to
from support.processes import Result
from support.volumes import folder_claim, folder_class, folder_statefulset, kept_in

pytestmark = [pytest.mark.usefixtures("live_webhook"), pytest.mark.skipif(not program("rsync"), reason="no rsync")]

FAST = ("--storage-class", "folder-fast")
UNASKED = " --yes --image=rsync"
# In the kernel's format, this lets the owner write, and the user 1234 read.
ACL = struct.pack("<I" + "HHi" * 5, 2, 1, 6, -1, 2, 4, 1234, 4, 0, -1, 16, 4, -1, 32, 0, -1)
PROTECT = {"stateguard.dev/protect": "true"}


@pytest.fixture(scope="module", autouse=True)
def jobs(live_plane):
    with ready_for_jobs(live_plane):
        yield


@pytest.fixture
def node(live):
    with kubelet(live) as started:
        yield started


@pytest.fixture
def proxy(live, node):
    with faulty_proxy(live.plane) as started:
        yield started


@pytest.fixture
def db(live, proxy):
    return Migrating(live, proxy)


def with_disk(workload, storage_class, size):
    spec = workload["spec"]["volumeClaimTemplates"][0]["spec"]
    spec |= {"storageClassName": storage_class, "resources": {"requests": {"storage": size}}}
    return workload


def test_the_denials_command_moves_every_kind_of_file_and_keeps_the_field_owners(live, db):
    old = db.files[0].parent
    (old / "private").mkdir(0o700)
    (old / "private" / "link").symlink_to("../rows.txt")
    (old / "twin").hardlink_to(old / "rows.txt")
    with (old / "sparse").open("wb") as sparse:
        sparse.truncate(1 << 28)
    if os.geteuid() == 0:
        os.chown(old / "private", 999, 998)
    attributes = {"user.note": b"kept", "system.posix_acl_default": ACL}
    for name, value in attributes.items():
        os.setxattr(old / "private", name, value)
    wanted = with_disk(db.manifest, "folder-fast", "512Mi")
    [command] = commands_in(live.apply(wanted, flags=("--server-side",)).err)

    assert "Nothing was changed" in live.paste(f"echo n | {command} --image=rsync").out
    shown = live.paste(command + UNASKED).must()
    assert "used): 1Gi on folder -> 512Mi on folder-fast" in shown
    assert "Downtime: about 1 minute" in shown
    db.assert_runs_on("folder-fast", "512Mi")
    new = db.files_now()[0].parent
    assert new != old
    assert (new / "private" / "link").readlink().name == "rows.txt"
    assert (new / "twin").samefile(new / "rows.txt")
    assert ((new / "sparse").stat().st_size, (new / "sparse").stat().st_blocks) == (1 << 28, 0)
    owners = [
        [getattr((each / "private").stat(), f"st_{key}") for key in ("uid", "gid", "mode")] for each in (old, new)
    ]
    assert owners[0] == owners[1]
    assert {name: os.getxattr(new / "private", name) for name in attributes} == attributes
    assert kept_in(live) == 2

    wanted["spec"]["persistentVolumeClaimRetentionPolicy"] = {"whenDeleted": "Retain"}
    live.apply(wanted, flags=("--server-side",)).must()
    assert "have that StorageClass and size" in live.paste(command + UNASKED).must()


def test_protection_is_no_obstacle_and_stays(live, proxy):
    db = Migrating(live, proxy, 1, labels=PROTECT)
    live.kubectl(
        "label", "pvc/data-db-0", f"pv/{db.volume()['metadata']['name']}", "stateguard.dev/protect=true"
    ).must()
    live.kubectl("label", "namespace", live.name, "stateguard.dev/protect=true").must()
    assert "stays until `stateguard trash purge`" in db.migrate(*FAST).must()
    db.assert_runs_on("folder-fast")
    for each in (db.get(SET), db.get(f"{CLAIMS}/data-db-0"), db.volume()):
        assert PROTECT.items() <= each["metadata"]["labels"].items()
    assert "protect/delete" in live.kubectl("delete", "pvc/data-db-0", "--dry-run=server").err


def test_without_the_trash_the_old_pv_is_retained(live, db, tmp_path):
    (tmp_path / "settings.yaml").write_text("trash: {enabled: false}")
    old = db.volume()["metadata"]["name"]
    assert f"PV {old} is retained" in db.migrate(*FAST, "--config", str(tmp_path / "settings.yaml")).must()
    assert (live.plane.get("pv", old)["spec"]["persistentVolumeReclaimPolicy"], kept_in(live)) == ("Retain", 0)


def test_a_rename_copies_nothing(live, db, node):
    assert "Rename PVC data-db-1 -> data-shop-1" in db.migrate("--rename", "shop").must()
    assert (db.get(SET), db.items("controllerrevisions"), node.jobs) == ({}, [], [])
    assert live.apply(folder_statefulset("shop", replicas=2)).err == ""
    assert db.files_now("shop") == db.files
    assert [file.read_text() for file in db.files] == ["precious"] * 2
    db.assert_nothing_is_left()


def deployment(name, claim):
    pod = {"containers": [{"name": "app", "image": "app:1", "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]}
    pod["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]
    labels = {"app": name}
    spec = {"replicas": 1, "selector": {"matchLabels": labels}, "strategy": {"type": "Recreate"}}
    return manifest(
        "apps/v1", "Deployment", name, spec=spec | {"template": {"metadata": {"labels": labels}, "spec": pod}}
    )


def test_a_deployment_and_its_pvc(live, node):
    server_side = ("--server-side",)
    live.apply(folder_claim("wiki-data"), deployment("wiki", "wiki-data"), flags=server_side).must()
    disk = Disk(live, "wiki-data", create=False)
    eventually(lambda: live.get("deploy/wiki")["status"].get("readyReplicas"), "the pod")

    [command] = commands_in(live.apply(folder_claim("wiki-data", "512Mi"), flags=server_side).err)
    assert "Deployment wiki is ready" in live.paste(command + UNASKED).must()
    assert live.file_in("wiki-data") != disk.file
    scaled = deployment("wiki", "wiki-data")
    scaled["spec"]["replicas"] = 0
    live.apply(folder_claim("wiki-data", "512Mi"), scaled, flags=server_side).must()

    live.stateguard("migrate", "deploy/wiki", "--rename", "docs", "--yes").must()
    live.apply(folder_claim("docs-data", "512Mi"), deployment("docs", "docs-data"), flags=server_side).must()
    assert live.file_in("docs-data").read_text() == "precious"


def test_naming_the_class_that_the_pvcs_have_restarts_nothing(live, db):
    db.migrate(*FAST, target="pvc/data-db-0").must()
    db.migrate(*FAST, target="pvc/data-db-1").must()
    pods = db.uids("pods")
    assert (
        "stateguard recreate" in live.apply(with_disk(db.manifest, "folder-fast", "1Gi"), flags=("--server-side",)).err
    )
    db.migrate(*FAST).must()
    db.assert_runs_on("folder-fast")
    assert db.uids("pods") == pods


def test_what_it_refuses_changes_nothing(live, db):
    (db.files[1].parent / "large").write_bytes(b"x" * (2 << 20))
    zoned = folder_class() | {"metadata": {"name": live.name}}
    zoned["allowedTopologies"] = [{"matchLabelExpressions": [{"key": "zone", "values": ["far"]}]}]
    live.apply(zoned).must()
    for flags, reason in (
        ([], "give --storage-class, --size or --rename"),
        (["--size", "2Mi"], "which does not fit into 2Mi"),
        (["--size", "plenty"], "is not a size"),
        (["--storage-class", "typo"], "'typo' does not exist"),
        (["--storage-class", live.name], "no node that the pods may run on"),
        (["--rename", "Shop;"], "is not a name"),
        ([*FAST, "--template", "wal"], "one of: data"),
    ):
        result = db.migrate(*flags)
        assert (result.code, reason in result.err) == (2, True), result.text
    db.proxy.follow(lambda _: None)
    assert "if the PVs are full" in db.migrate(*FAST, "--dry-run").must()
    assert not any(call.writes for call in db.proxy.calls)

    live.apply(folder_claim("data-shop-1")).must()
    assert "PVC data-shop-1 exists already" in db.migrate("--rename", "shop").err
    live.kubectl("delete", "pvc/data-shop-1").must()
    live.apply(manifest("v1", "ResourceQuota", "disks", spec={"hard": {"persistentvolumeclaims": "3"}})).must()
    live.set_status("quota/disks", hard={"persistentvolumeclaims": "3"}, used={"persistentvolumeclaims": "2"})
    assert "has 1 left of persistentvolumeclaims, and this needs 2" in db.migrate(*FAST).err
    assert db.pods == db.uids("pods")
    db.assert_runs_on("folder")


def test_it_prints_the_operators_own_way(live, db):
    owner = live.create_example("opensearch")
    live.patch("sts/db", {"metadata": {"ownerReferences": [reference_to(owner)]}}).must()
    refusal = db.migrate("--size", "512Mi").err
    assert "belongs to OpenSearchCluster logs" in refusal
    assert "opensearch/disk-shrink says: Keep the old value" in refusal


@pytest.mark.parametrize("deployer", ["flux", "argo"])
def test_it_does_not_race_a_deployer(live, db, deployer):
    flux, argo = ("kustomize.toolkit.fluxcd.io", "v1"), ("argoproj.io", "v1alpha1")
    kinds = [(*flux, "Kustomization", "kustomizations"), (*argo, "Application", "applications")]
    live.plane.apply(*(custom_kind(*kind, False, "") for kind in kinds)).must()
    live.plane.await_definitions()
    if deployer == "flux":
        live.apply(manifest("/".join(flux), "Kustomization", "apps", spec={})).must()
        live.kubectl("label", "sts/db", f"{flux[0]}/name=apps", f"{flux[0]}/namespace={live.name}").must()
    else:
        status = {"resources": [{"kind": "StatefulSet", "namespace": live.name, "name": "db"}]}
        spec = {"syncPolicy": {"automated": {}}}
        live.apply(manifest("/".join(argo), "Application", "apps", spec=spec, status=status)).must()
    [suspend] = commands_in(db.migrate(*FAST).err)
    assert commands_in(db.grow().err) == [suspend]
    live.paste(suspend).must()
    db.migrate(*FAST, "--dry-run").must()


def dies(task, _):
    return Result(11, "", "rsync: [receiver] write failed: No space left on device (28)") if task == "copy" else None


def flips_a_bit(task, folders):
    if task == "verify":
        before = (file := folders["/new"] / "rows.txt").stat()
        file.write_text("precioux")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(("hook", "reason"), [(dies, "No space left on device"), (flips_a_bit, "differs from it: >fc")])
def test_a_bad_copy_leaves_the_database_running_on_its_old_pv(db, node, hook, reason):
    node.hook = hook
    result = db.migrate(*FAST)
    assert (result.code, reason in result.err, "is taken back" in result.err) == (2, True, True), result.text
    db.assert_runs_on("folder")
    assert db.files_now() == db.files


def test_a_deployer_that_starts_it_during_the_copy_loses_no_write(live, db, node):
    def deploy(task, _):
        if task == "verify" and not db.get(SET):
            live.apply(db.manifest).must()

    node.hook = deploy
    assert "somebody else has started StatefulSet db" in db.migrate(*FAST).err
    db.assert_runs_on("folder")
    assert db.files_now() == db.files


def cut_off(db, is_last):
    db.proxy.follow(lambda call: Fault.KILLED if call.writes and is_last(call) else None)
    assert db.migrate(*FAST).code < 0
    db.proxy.follow(lambda _: None)


def test_an_abort_after_the_start_keeps_what_was_written_since(live, db):
    cut_off(db, is_create)
    db.await_ready()
    (later := db.files_now()[0]).write_text("later")
    assert "another migration is under way" in db.migrate("--size", "2Gi").err
    db.migrate("--abort").must()
    db.assert_runs_on("folder")
    assert (db.files_now(), later.read_text(), kept_in(live)) == (db.files, "later", 2)
    assert "No migration is under way" in db.migrate("--abort").must()


def test_a_write_while_it_was_cut_off_is_copied_too(db):
    cut_off(db, lambda call: '\\"copy\\":' in call.body)
    (db.files[0].parent / "late").write_text("write")
    assert "An earlier run was cut off" in db.migrate().must()
    db.assert_runs_on("folder-fast")
    assert (db.files_now()[0].parent / "late").read_text() == "write"


def test_a_forged_plan_is_refused(db):
    cut_off(db, lambda call: call.method == "DELETE" and "/statefulsets/" in call.path)
    name = "configmaps/stateguard-migrate-statefulset-db"
    saved = db.get(name)["data"]
    forged = json.loads(saved["migration.json"])
    forged["workloads"][0]["spec"]["template"]["spec"]["hostPID"] = True
    db.call("PATCH", name, {"data": {"migration.json": json.dumps(forged)}})
    assert all("is not what the migration saved" in db.migrate(*flags).err for flags in ([], ["--abort"]))
    db.call("PATCH", name, {"data": saved})
    db.migrate("--abort").must()
    db.assert_runs_on("folder")


def test_the_job_passes_the_restricted_level_as_the_workloads_user(live, node):
    live.kubectl("label", "namespace", live.name, "pod-security.kubernetes.io/enforce=restricted").must()
    workload = folder_statefulset("db")
    pod = workload["spec"]["template"]["spec"]
    pod["securityContext"] = {"runAsNonRoot": True, "fsGroup": 1001, "seccompProfile": {"type": "RuntimeDefault"}}
    pod["containers"][0]["volumeMounts"] = [{"name": "data", "mountPath": "/data"}]
    context = {"runAsUser": 1001, "allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    pod["containers"][0]["securityContext"] = context
    live.apply(workload).must()
    live.write("data-db-0")
    eventually(lambda: live.get("sts/db")["status"].get("readyReplicas"), "the pod")
    live.stateguard("migrate", "sts/db", *FAST, *UNASKED.split()).must()
    contexts = [job["spec"]["securityContext"] for job in node.jobs]
    assert [(each["runAsUser"], each.get("fsGroup")) for each in contexts] == [(1001, None), (1001, 1001), (1001, None)]
    assert live.file_in("data-db-0").read_text() == "precious"
