"""The trash under the chart's own accounts, with the real controllers and a real file in each volume."""

import contextlib
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from support import BINARY, ROOT, disks, eventually
from support.chart import CHART, find_helm, helm, job_command, pod
from support.objects import AS_OPERATOR, OPERATOR, commands_in, manifest, reference_to
from support.processes import environment, free_port, run
from support.volumes import fill_with_claims, folder_claim, folder_statefulset, kept_in
from support.webhook import calls_webhook


@contextlib.contextmanager
def installed(plane, keep_for):
    program = find_helm(4) or pytest.skip("no Helm 4")
    owners = [{"group": "db.example.com", "kind": "Acme", "resource": "acmes"}]
    settings = {"trash": {"keepFor": keep_for, "minAge": 0}, "genericResources": owners}
    values = {"service": {"port": free_port()}, "settings": settings}
    helm(program, "install", "sg", CHART, "--create-namespace", values=values, plane=plane).must()
    try:
        with pod(plane) as webhook:
            eventually(lambda: calls_webhook(plane), "the API server to call the Service")
            yield webhook
    finally:
        helm(program, "uninstall", "sg", plane=plane)


@pytest.fixture(scope="class")
def guard(live_plane):
    with installed(live_plane, "72h") as webhook:
        yield webhook


class Disk(disks.Disk):
    def expire(self, *flags):
        """As the chart's CronJob does."""
        return run([*job_command(self.plane), "-n", self.ns.name, *flags]).must()


def owned_disk(live, kind="Acme"):
    owner = live.apply(manifest("db.example.com/v1", kind, "a"), flags=("-o", "json")).must()
    return Disk(live, ownerReferences=[reference_to(json.loads(owner))])


def by_a_person(live):
    disk = Disk(live)
    live.kubectl("delete", "pvc/data").must()
    return disk


def by_an_operator(live):
    disk = owned_disk(live)
    assert live.kubectl("delete", "pvc/data", *AS_OPERATOR).err == ""
    return disk


def as_a_collection(live):
    disk = Disk(live)
    live.kubectl("delete", "--raw", f"/api/v1/namespaces/{live.name}/persistentvolumeclaims").must()
    return disk


def with_its_namespace(live):
    disk = Disk(live)
    assert "3 days" in live.kubectl("delete", "namespace", live.name).err
    return disk


def with_its_owner(live):
    disk = owned_disk(live)
    live.kubectl("delete", "acme/a").must()
    return disk


def with_a_definition(live):
    disk = owned_disk(live, "Doomed")
    assert "crd/delete" in live.kubectl("delete", "crd/doomeds.db.example.com").err
    live.kubectl("label", "namespace", live.name, "stateguard.dev/mode=warn").must()
    live.kubectl("delete", "crd/doomeds.db.example.com").must()
    return disk


def by_a_scale_down(live):
    live.kubectl("label", "namespace", live.name, "stateguard.dev/mode=audit").must()
    live.apply(folder_statefulset("db", persistentVolumeClaimRetentionPolicy={"whenScaled": "Delete"})).must()
    disk = Disk(live, "data-db-0", create=False)
    live.kubectl("scale", "sts/db", "--replicas=0").must()
    return disk


def by_helm_uninstall(live):
    chart = live.plane.folder / "app"
    (chart / "templates").mkdir(parents=True)
    (chart / "Chart.yaml").write_text("{apiVersion: v2, name: app, version: 1.0.0}")
    (chart / "templates" / "claim.yaml").write_text(json.dumps(folder_claim("files", namespace=live.name)))
    helm(find_helm(4), "install", "app", chart, plane=live.plane).must()
    disk = Disk(live, "files", create=False)
    helm(find_helm(4), "uninstall", "app", plane=live.plane).must()
    return disk


def restore_process(live, *args):
    command = [BINARY, "trash", "restore", *args, "-n", live.name, "--kubeconfig", live.plane.kubeconfig]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=environment())


def refusing_webhook(live):
    hook = {
        "name": "refuse.example.com",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"url": f"https://127.0.0.1:{free_port()}"},
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": live.name}},
        "rules": [
            {
                "apiGroups": [""],
                "apiVersions": ["v1"],
                "operations": ["DELETE"],
                "resources": ["persistentvolumeclaims"],
            }
        ],
    }
    return manifest("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", live.name, webhooks=[hook])


@pytest.mark.usefixtures("guard")
class TestTrash:
    @pytest.mark.parametrize(
        "deleted",
        [
            by_a_person,
            by_an_operator,
            as_a_collection,
            with_its_namespace,
            with_its_owner,
            with_a_definition,
            by_a_scale_down,
            by_helm_uninstall,
        ],
    )
    def test_the_file_survives_and_comes_back(self, live, deleted):
        disk = deleted(live)
        live.await_released(disk.name)
        disk.assert_kept()
        assert disk.entry()["by"] == (OPERATOR if deleted is by_an_operator else "admin")
        disk.restore().must()
        disk.assert_back()
        claim = live.get(f"pvc/{disk.claim}")["metadata"]
        assert ("ownerReferences" in claim) == (deleted is by_an_operator)

    def test_a_forced_replace_is_undone_by_the_printed_command(self, live):
        disk = Disk(live)
        replaced = live.kubectl("replace", "--force", "-f", "-", stdin=json.dumps(folder_claim("data")))
        empty = live.file_in("data")
        assert empty != disk.file
        refused = live.paste(commands_in(replaced.err)[0])
        assert "--replace" in refused.err
        assert disk.policy() == "Retain"
        live.await_released(disk.name)
        disk.restore("--replace").must()
        disk.assert_back()
        assert empty.parent.exists()

    def test_a_person_is_told_how_to_undo(self, live, guard):
        disk = Disk(live)
        [command] = commands_in(live.kubectl("delete", "pvc/data").err)
        disk.await_released()
        assert command == f"stateguard trash restore -n {live.name} data"
        [entry] = json.loads(live.stateguard("trash", "list", "-o", "json").must())["volumes"]
        assert (entry["claim"], entry["volume"], entry["size"], entry["by"]) == ("data", disk.name, "1Gi", "admin")
        assert timedelta(hours=71) < datetime.fromisoformat(entry["until"]) - datetime.now(UTC) <= timedelta(hours=72)
        live.paste(command).must()
        disk.assert_back()
        assert "stateguard_trash_failures_total 0" in guard.get("/metrics")[1]

    def test_under_another_name(self, live):
        disk = Disk(live, labels={"app": "db"})
        disk.delete()
        disk.restore("--as", "rescued").must()
        disk.assert_back("rescued")
        assert "labels" not in live.get("pvc/rescued")["metadata"]

    def test_several_volumes_of_one_name_need_a_choice(self, live):
        first = Disk(live)
        first.delete()
        second = Disk(live)
        second.delete()
        asked = first.restore()
        assert (asked.code, asked.err.count("--volume")) == (2, 2)
        first.restore("--volume", first.name).must()
        first.assert_back()
        second.assert_kept()

    @pytest.mark.parametrize("lines", [0, 1, 2, 3])
    def test_in_place_of_a_new_claim_even_if_killed_half_way(self, live, lines):
        database = folder_statefulset("db")
        database["spec"]["template"]["spec"] |= {"nodeName": "node", "terminationGracePeriodSeconds": 0}
        live.apply(database).must()
        disk = Disk(live, "data-db-0", create=False)
        live.kubectl("delete", "sts/db").must()
        disk.delete()
        [command] = commands_in(live.apply(database).err)
        newer = Disk(live, "data-db-0", create=False)
        if lines:
            with restore_process(live, *command.split()[5:]) as process:
                for _ in range(lines):
                    assert process.stdout.readline()
                process.kill()
            disk.age(100)
            disk.expire()
            disk.assert_kept()
        live.paste(command).must()
        disk.assert_back()
        newer.assert_kept()
        assert newer.notes()["claim"]["metadata"]["name"] == "data-db-0"

    def test_what_is_left_alone(self, live):
        disk = Disk(live)
        live.kubectl("delete", "pvc/data", "--dry-run=server").must()
        assert (disk.policy(), disk.notes()) == ("Delete", {})
        live.kubectl("label", "pvc/data", "stateguard.dev/trash=false").must()
        assert "trash keeps" not in live.kubectl("delete", "pvc/data").err
        disk.await_erased()

    def test_the_teardown_of_the_install_page(self, live):
        disk = Disk(live)
        live.kubectl("delete", "namespace", live.name).must()
        assert "stateguard trash purge --all" in (ROOT / "docs" / "install.md").read_text()
        assert "give --yes" in live.paste("stateguard trash purge --all").err
        disk.assert_kept()
        assert f"Erased PV {disk.name}" in live.paste(f"echo y | stateguard trash purge --all -n {live.name}").must()
        assert not disk.file.exists()


@pytest.mark.usefixtures("guard")
class TestExpire:
    def test_it_erases_after_the_time_and_not_before(self, live):
        disk = Disk(live)
        disk.delete()
        disk.age(71.9)
        disk.expire()
        disk.assert_kept()
        disk.age(72.1)
        assert "would get" in disk.expire("--dry-run")
        disk.assert_kept()
        with ThreadPoolExecutor() as pool:
            runs = list(pool.map(lambda _: disk.expire(), range(2)))
        assert "".join(runs).count("its time is up") == 1
        disk.await_erased()

    def test_a_volume_that_was_bound_again_by_hand(self, live):
        disk = Disk(live)
        disk.delete()
        live.patch(f"pv/{disk.name}", {"spec": {"claimRef": {"uid": None, "resourceVersion": None}}}).must()
        live.apply(folder_claim("data")).must()
        assert live.file_in("data") == disk.file
        disk.age(100)
        disk.expire()
        disk.assert_kept()
        # Its Retain is now the user's.
        disk.delete()
        disk.age(100)
        disk.expire()
        disk.assert_kept()

    def test_a_retain_that_the_user_had_set(self, live):
        disk = Disk(live)
        live.patch(f"pv/{disk.name}", {"spec": {"persistentVolumeReclaimPolicy": "Retain"}}).must()
        assert live.kubectl("delete", "pvc/data").err == ""
        disk.await_released()
        assert not disk.notes()
        disk.expire()
        disk.assert_kept()
        [finding] = json.loads(live.stateguard("scan", "-o", "json").out)["findings"]
        live.paste(commands_in(finding["remedy"])[0]).must()
        assert live.file_in("data") == disk.file
        disk.assert_kept()

    def test_notes_that_the_user_removed(self, live):
        disk = Disk(live)
        disk.delete()
        disk.age(100)
        live.paste(live.stateguard("trash", "list").must().partition("for good: ")[2]).must()
        disk.expire()
        disk.assert_kept()

    @pytest.mark.parametrize("damage", ["{", {"version": 2}, {"keepForSeconds": "1"}, {"claim": {}}], ids=str)
    def test_notes_that_cannot_be_read(self, live, damage):
        disk = Disk(live)
        disk.delete()
        disk.age(100)
        disk.annotate(damage if isinstance(damage, str) else json.dumps(disk.notes() | damage))
        disk.expire()
        disk.assert_kept()
        assert "damaged, or of a later release" in live.stateguard("trash", "list").must()

    def test_a_delete_that_is_admitted_and_not_stored(self, live):
        disk = Disk(live)
        live.plane.apply(refusing_webhook(live)).must()
        eventually(lambda: live.kubectl("delete", "pvc/data", "--dry-run=server").code != 0, "the other webhook")
        assert "refuse.example.com" in live.kubectl("delete", "pvc/data").err
        live.kubectl("delete", "validatingwebhookconfiguration", live.name).must()
        eventually(disk.notes, "the notes")
        # For all that expire knows, the delete is about to be stored.
        disk.expire()
        disk.assert_kept()
        disk.age(0.2)
        assert "was not deleted" in disk.expire()
        disk.assert_back()

    def test_a_restored_claim_that_is_deleted_again_gets_its_full_time(self, live):
        disk = Disk(live)
        disk.delete()
        disk.age(100)
        disk.restore().must()
        disk.delete()
        disk.expire()
        disk.assert_kept()
        disk.restore().must()
        disk.assert_back()

    def test_a_claim_that_stays_terminating(self, live):
        disk = Disk(live, finalizers=["example.com/hold"])
        live.kubectl("delete", "pvc/data", "--wait=false").must()
        disk.age(100)
        disk.expire()
        disk.assert_kept()
        live.patch("pvc/data", {"metadata": {"finalizers": None}}).must()
        live.await_released(disk.name)
        disk.expire()
        disk.assert_kept()

    @pytest.mark.parametrize("attempt", range(4))
    def test_a_restore_that_races_it_wins_whole_or_says_that_it_lost(self, live, attempt):
        disk = Disk(live)
        disk.delete()
        disk.age(100)
        commands = [
            [BINARY, "trash", "restore", "data", "--kubeconfig", live.plane.kubeconfig, "-n", live.name],
            [*job_command(live.plane), "-n", live.name],
        ]
        with ThreadPoolExecutor() as pool:
            results = list(pool.map(run, commands[:: -1 if attempt % 2 else 1]))
        restored, expired = results[:: -1 if attempt % 2 else 1]
        assert (restored.code == 0) != ("its time is up" in expired.must())
        if restored.code == 0:
            disk.assert_back()
        else:
            assert not live.exists("pvc/data")

    def test_a_namespace_with_more_claims_than_are_read_by_name(self, live):
        fill_with_claims(live, 101)
        eventually(lambda: live.kubectl("get", "pvc").out.count("Bound") == 101, "the binder to catch up")
        warnings = live.kubectl("delete", "namespace", live.name).err
        assert "101 " in warnings, warnings
        eventually(lambda: kept_in(live) == 101, "all to be released and kept")


def test_the_real_clock_erases_it_and_uninstall_does_not(live_plane, live):
    with installed(live_plane, "1s"):
        disk = Disk(live)
        disk.delete()
        eventually(lambda: "its time is up" in disk.expire(), "the time to be up")
        disk.await_erased()
        later = Disk(live)
        later.delete()
    later.assert_kept()
    later.restore().must()
    later.assert_back()
