"""Sequences that could erase a kept disk, each with the real controllers and a real file."""

import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from support import BINARY, ROOT, eventually
from support.disks import NOTES, VOLUMES, Disk, as_manifest, must_send, send
from support.faulty_proxy import Fault, faulty_proxy
from support.objects import AS_OPERATOR, claim_spec, commands_in, manifest, override, reference_to
from support.volumes import LiveNamespace, folder_claim, folder_statefulset
from support.webhook import registered

PROTECT = {"stateguard.dev/protect": "true"}


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "settings.yaml"
    path.write_text("{}")
    return path


@pytest.fixture(scope="module")
def servers_proxy(live_plane):
    with faulty_proxy(live_plane) as proxy:
        yield proxy


@pytest.fixture(scope="module", autouse=True)
def guard(live_plane, settings, servers_proxy):
    """With default settings."""
    with registered(live_plane, "--config", settings, kubeconfig=servers_proxy.kubeconfig) as webhook:
        yield webhook


@pytest.fixture
def disk(live):
    return Disk(live)


@pytest.fixture
def kept(disk):
    disk.delete()
    return disk


def set_mode(live, mode):
    live.kubectl("label", "namespace", live.name, f"stateguard.dev/mode={mode}").must()


def static_claim(name, volume):
    return manifest("v1", "PersistentVolumeClaim", name, spec=claim_spec("1Gi") | volume)


def test_a_protected_namespace_outlasts_a_slow_list_of_its_pvcs(live, disk, servers_proxy):
    live.kubectl("label", "namespace", live.name, "stateguard.dev/protect=true").must()
    servers_proxy.follow(lambda call: time.sleep(3) if "persistentvolumeclaims" in call.path else None)
    answer = live.kubectl("delete", "namespace", live.name, "--wait=false")
    servers_proxy.follow(lambda _: None)
    assert (answer.code, "protect/delete" in answer.err, disk.file.read_text()) == (1, True, "precious")


def test_a_pv_that_release_0_2_kept_comes_back_or_expires(live):
    stored = (ROOT / "tests" / "released" / "0.2" / "trash-notes.json").read_text()
    back, due = Disk(live, "back"), Disk(live, "due")
    for disk in (back, due):
        uid = disk.pvc()["metadata"]["uid"]
        disk.delete()
        notes = json.loads(stored)
        notes["claim"]["metadata"] |= {"namespace": live.name, "name": disk.claim, "uid": uid}
        disk.annotate(json.dumps(notes))
        disk.age(71)
    back.expire()
    back.restore().must()
    back.assert_back()
    due.assert_kept()
    due.age(73)
    due.expire()
    due.await_erased()


class TestAnotherUserOfTheDisk:
    def test_a_second_pv_that_rescues_it(self, live, kept):
        spec = {key: kept.volume()["spec"][key] for key in ("accessModes", "capacity", "hostPath")}
        rescue = manifest("v1", "PersistentVolume", f"rescue-{live.name}", spec=spec)
        live.apply(
            rescue, static_claim("rescued", {"volumeName": f"rescue-{live.name}", "storageClassName": ""})
        ).must()
        eventually(lambda: kept.bound_to("rescued"), "the rescue")
        kept.assert_outlasts_its_time()
        assert f"PV rescue-{live.name} refers to its disk" in kept.entry()["state"]
        assert live.stateguard("trash", "purge", "--all", "--yes").code == 2
        assert "two writers" in kept.restore().err
        kept.assert_kept()

        live.kubectl("delete", "pvc/rescued", f"pv/rescue-{live.name}").must()
        kept.expire()
        kept.await_erased()

    def test_a_copy_from_before_the_delete(self, live, disk):
        dump = disk.volume()
        disk.delete()
        assert "got the policy Retain" in live.apply(as_manifest(dump, f"copy-{live.name}")).err
        live.await_released(f"copy-{live.name}")
        disk.assert_outlasts_its_time()

    def test_a_dump_that_is_applied_over_the_restored_pv(self, live, kept):
        dump = as_manifest(kept.volume(), kept.name)
        kept.restore().must()
        live.apply(dump).must()
        kept.await_released()
        kept.assert_outlasts_its_time()

    def test_a_dump_that_makes_the_pv_again(self, live, kept):
        dump = as_manifest(kept.volume(), kept.name)
        live.kubectl("delete", "pv", kept.name).must()
        live.apply(dump).must()
        kept.await_released()
        kept.assert_outlasts_its_time()
        kept.restore().must()
        assert kept.bound_to() == kept.name


class TestEditsOfAKeptPv:
    @pytest.mark.parametrize("verb", ["apply", "apply --server-side --force-conflicts", "replace"])
    def test_its_manifest_from_before(self, live, disk, verb):
        before = as_manifest(disk.volume(), disk.name)
        del before["spec"]["claimRef"]
        disk.delete()
        answer = live.kubectl(*verb.split(), "-f", "-", stdin=json.dumps(before))
        disk.assert_kept()
        assert disk.entry()["state"] == "kept"
        [purge] = commands_in(answer.err)
        live.paste(f"{purge} --yes").must()
        assert not disk.file.exists()

    @pytest.mark.parametrize("verb", ["patch", "apply", "apply --server-side"])
    def test_retain_takes_it_out_of_the_trash(self, live, kept, verb):
        retain = {"spec": {"persistentVolumeReclaimPolicy": "Retain"}}
        words = ["pv", kept.name, "-p", json.dumps(retain)] if verb == "patch" else ["-f", "-"]
        wish = json.dumps(manifest("v1", "PersistentVolume", kept.name, **retain))
        assert "has left the trash" in live.kubectl(*verb.split(), *words, stdin=wish).err
        assert not kept.entry()
        kept.assert_outlasts_its_time()

    def test_another_edit_leaves_it_in_the_trash(self, live, kept):
        assert live.kubectl("label", "pv", kept.name, "team=shop").err == ""
        kept.age(1000)
        kept.expire()
        kept.await_erased()

    def test_the_protect_label(self, live, kept):
        kept.patch({"metadata": {"labels": PROTECT}})
        kept.assert_outlasts_its_time()
        assert "--protected" in live.stateguard("trash", "purge", "data", "--yes").out
        kept.assert_kept()
        live.stateguard("trash", "purge", "data", "--yes", "--protected").must()
        assert not kept.file.exists()


class TestTime:
    def hours_left(self, disk):
        return round((datetime.fromisoformat(disk.entry()["until"]) - datetime.now(UTC)) / timedelta(hours=1))

    def old_disk(self, live):
        """A new PV for a folder that has been there before."""
        disk = Disk(live, "first")
        dump = disk.volume()
        disk.delete()
        live.kubectl("delete", "pv", disk.name).must()
        del dump["spec"]["claimRef"]
        name = f"old-{live.name}"
        live.apply(
            as_manifest(dump, name), static_claim("data", {"volumeName": name, "storageClassName": "folder"})
        ).must()
        return Disk(live, create=False)

    def test_a_young_pv_is_kept_for_an_hour(self, live, disk):
        assert "1 hour" in live.kubectl("delete", "pvc/data").err
        disk.await_released()
        assert self.hours_left(disk) == 1
        disk.age(1.1)
        disk.expire()
        disk.await_erased()

    def test_an_old_disk_gets_the_longer_of_then_and_now(self, live, settings):
        disk = self.old_disk(live)
        disk.delete()
        try:
            settings.write_text("trash: {keepFor: 30d}")
            eventually(lambda: self.hours_left(disk) == 720, "the longer time")
            disk.age(700)
            disk.expire()
            disk.assert_kept()
            settings.write_text("trash: {keepFor: 1h}")
            disk.age(0)
            eventually(lambda: self.hours_left(disk) == 72, "the time on the PV")
        finally:
            settings.write_text("{}")

    def test_the_settings_file_of_the_cron_job(self, live, tmp_path):
        disk = self.old_disk(live)
        disk.delete()
        disk.age(100)
        (tmp_path / "longer.yaml").write_text("trash: {keepFor: 5d}\nactions: {acme/size: warn}")
        disk.expire("--config", str(tmp_path / "longer.yaml"))
        disk.assert_kept()
        disk.expire("--config", str(tmp_path / "missing.yaml"))
        disk.await_erased()

    def test_the_api_servers_clock_counts(self, live, kept):
        """To the command, this machine's clock is four days ahead."""
        kept.age(96)
        with faulty_proxy(live.plane) as proxy:
            proxy.date = format_datetime(datetime.now(UTC) - timedelta(hours=96), usegmt=True)
            proxy.run([BINARY, "trash", "expire", "-n", live.name]).must()
        kept.assert_kept()


class TestWhatIsKept:
    def test_a_pvc_with_160_kb_of_annotations(self, live):
        annotations = {f"note-{i}": '"' * 4000 for i in range(40)} | {"meta.helm.sh/release-name": "shop"}
        disk = Disk(live, annotations=annotations)
        disk.delete()
        assert "too large to keep" in disk.restore().must()
        disk.assert_back()
        assert disk.pvc()["metadata"]["annotations"]["meta.helm.sh/release-name"] == "shop"

    def test_a_pv_that_is_deleted_with_its_pvc(self, live, disk):
        set_mode(live, "audit")
        [command] = commands_in(live.kubectl("delete", f"pv/{disk.name}", "pvc/data").err)
        assert not disk.volume()
        eventually(lambda: live.paste(command).code == 0, "the Event with the manifest")
        disk.await_released()
        assert disk.entry()["state"] == "kept"
        disk.restore().must()
        disk.assert_back()

    def test_a_pvc_whose_protected_statefulset_has_gone_first(self, live):
        database = folder_statefulset("db", persistentVolumeClaimRetentionPolicy={"whenDeleted": "Delete"})
        database["metadata"]["labels"] = PROTECT
        live.apply(database).must()
        disk = Disk(live, "data-db-0", create=False)
        eventually(lambda: "ownerReferences" in disk.pvc()["metadata"], "the StatefulSet to own its PVC")
        live.kubectl("annotate", "sts/db", *override("protect/delete,statefulset/delete-deletes-claims")).must()
        live.kubectl("delete", "sts/db").must()
        disk.await_released()
        disk.assert_outlasts_its_time()

    @pytest.mark.parametrize("labelled", ["pvc/data", "opensearchcluster/a", "namespace"])
    def test_nothing_disposable(self, live, labelled):
        database = manifest("opensearch.org/v1", "OpenSearchCluster", "a", spec={})
        owner = json.loads(live.apply(database, flags=("-o", "json")).must())
        disk = Disk(live, ownerReferences=[reference_to(owner)])
        target = f"namespace/{live.name}" if labelled == "namespace" else labelled
        live.kubectl("label", target, "stateguard.dev/disposable=true").must()
        assert "/delete" not in live.kubectl("delete", target).err
        disk.await_erased()

    @pytest.mark.parametrize("lives_on", [True, False])
    def test_a_local_disk_that_the_next_member_needs(self, live, tmp_path, lives_on):
        database = manifest("kafka.strimzi.io/v1", "KafkaNodePool", "a", spec={})
        owner = json.loads(live.apply(database, flags=("-o", "json")).must())
        spec = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "storageClassName": live.name}
        spec |= {"hostPath": {"path": str(tmp_path)}, "persistentVolumeReclaimPolicy": "Recycle"}
        claim = static_claim("data", {"storageClassName": live.name})
        claim["metadata"]["ownerReferences"] = [reference_to(owner)]
        live.apply(manifest("v1", "PersistentVolume", f"local-{live.name}", spec=spec), claim).must()
        disk = Disk(live, create=False)
        if not lives_on:
            live.patch("kafkanodepool/a", {"metadata": {"finalizers": ["example.com/operator"]}}).must()
            live.kubectl("delete", "kafkanodepool/a", "--wait=false", *AS_OPERATOR).must()
        live.kubectl("delete", "pvc/data", *AS_OPERATOR).must()
        assert disk.policy() == ("Recycle" if lives_on else "Retain")
        if not lives_on:
            live.apply(static_claim("next", {"storageClassName": live.name})).must()
            events = ("get", "events", "--field-selector", "reason=VolumeInTrash", "-o", "jsonpath={.items[0].message}")
            message = eventually(lambda: live.kubectl(*events).out, "an Event on the waiting PVC", 90)
            assert commands_in(message) == [f"stateguard trash purge --volume {disk.name}"]


class TestWhenThePvCannotBeKept:
    @pytest.fixture
    def frozen(self, live, disk):
        """A cluster policy refuses the trash's patch of the PV."""
        api, name = "admissionregistration.k8s.io/v1", live.name
        rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["persistentvolumes"]}
        spec = {
            "matchConstraints": {"resourceRules": [rule | {"resourceNames": [disk.name]}]},
            "validations": [{"expression": f"!('{NOTES}' in object.metadata.annotations)"}],
        }
        binding = {"policyName": name, "validationActions": ["Deny"]}
        live.apply(
            manifest(api, "ValidatingAdmissionPolicy", name, spec=spec),
            manifest(api, "ValidatingAdmissionPolicyBinding", name, spec=binding),
        ).must()
        marking = {"metadata": {"annotations": {NOTES: "x"}}}
        eventually(
            lambda: send(live.plane, "PATCH", f"{VOLUMES}/{disk.name}?dryRun=All", marking)[0] >= 400, "the policy"
        )
        return disk

    @pytest.mark.parametrize("way_out", ["retain", "give up"])
    def test_the_delete_is_refused_for_everyone(self, live, frozen, way_out):
        for target in (["pvc/data"], ["pvc/data", *AS_OPERATOR], ["namespace", live.name]):
            refused = live.kubectl("delete", *target)
            assert "stateguard/trash" in refused.err
        assert frozen.bound_to() == frozen.name
        events = ("get", "events", "-A", "--field-selector", f"reason=TrashFailed,involvedObject.name={frozen.name}")
        eventually(lambda: live.kubectl(*events).out, "an Event")

        retain, give_up = commands_in(refused.err)
        live.paste(retain if way_out == "retain" else give_up).must()
        live.kubectl("delete", "pvc/data").must()
        frozen.assert_kept() if way_out == "retain" else frozen.await_erased()

    @pytest.mark.parametrize("mode", ["warn", "audit"])
    def test_these_modes_only_say_so(self, live, frozen, mode):
        set_mode(live, mode)
        answer = live.kubectl("delete", "pvc/data")
        assert (answer.code, answer.err.count("Warning"), "cannot be undone" in answer.err) == (0, 1, True)

    @pytest.mark.parametrize("text", ["failOpen: true", 'policiesAsOf: "0.2"', "trash: {enabled: false}"])
    def test_these_settings_let_it_pass(self, live, frozen, settings, text):
        dry_run = ("delete", "pvc/data", "--dry-run=server")
        assert live.kubectl(*dry_run).code != 0
        try:
            settings.write_text(text)
            eventually(lambda: live.kubectl(*dry_run).code == 0, "the setting")
        finally:
            settings.write_text("{}")
            eventually(lambda: live.kubectl(*dry_run).code != 0, "the defaults")

    @pytest.mark.parametrize("mode", ["enforce", "audit"])
    def test_four_seconds_of_503_while_a_namespace_goes(self, live, servers_proxy, mode):
        set_mode(live, mode)
        for i in range(60 if mode == "enforce" else 5):
            must_send(
                live.plane, "POST", f"/api/v1/namespaces/{live.name}/persistentvolumeclaims", folder_claim(f"c{i}")
            )
        disks = [Disk(live, f"c{i}", create=False) for i in range(i + 1)]
        # The control plane's delete marks nothing beforehand, so each PV depends on the call for its own PVC.
        began = []

        def outage(call):
            if call.writes and "persistentvolumes" in call.path and not began:
                began.append(time.monotonic())
            return Fault.REFUSED if began and time.monotonic() < began[0] + 3.9 else None

        servers_proxy.follow(outage)
        live.kubectl(
            "delete", "namespace", live.name, "--as=system:kube-controller-manager", "--as-group=system:masters"
        ).must()
        assert servers_proxy.failed
        servers_proxy.follow(lambda _: None)
        for disk in disks:
            disk.assert_kept()


class TestRestore:
    def test_a_namespace_with_its_labels(self, live, disk):
        live.kubectl("label", "namespace", live.name, "team=shop").must()
        live.kubectl("annotate", "namespace", live.name, "owner=ada").must()
        logs = Disk(live, "logs", labels={"app": "db"})
        [command] = commands_in(live.kubectl("delete", "namespace", live.name).err)
        assert command == f"stateguard trash restore -n {live.name} --all"
        assert "so apply those again" in live.paste(command).must()
        disk.assert_back()
        logs.assert_back()
        metadata = live.get(f"namespace/{live.name}")["metadata"]
        assert (metadata["labels"]["team"], metadata["annotations"]["owner"]) == ("shop", "ada")
        before = disk.volume()
        live.paste(command).must()
        assert disk.volume() == before

    def test_all_says_what_it_cannot_bring_back(self, live, kept):
        Disk(live)
        logs = Disk(live, "logs")
        logs.delete()
        answer = live.stateguard("trash", "restore", "--all")
        assert (answer.code, f"Cannot bring back PVC {live.name}/data" in answer.out) == (2, True)
        logs.assert_back()
        live.stateguard("trash", "restore", "--all", "--replace").must()
        kept.assert_back()

    def test_a_protected_pvc_is_not_replaced(self, live, kept):
        newer = Disk(live, labels=PROTECT)
        refused = kept.restore("--replace")
        newer.assert_back()
        assert kept.entry()["state"] == "kept"
        live.paste(commands_in(refused.err)[0]).must()
        kept.restore("--replace").must()
        kept.assert_back()
        newer.assert_kept()

    @pytest.mark.parametrize("occupied", [False, True])
    def test_a_quota_leaves_no_reservation(self, live, kept, occupied):
        newer = occupied and Disk(live)
        limit = {"persistentvolumeclaims": "0"}
        live.apply(manifest("v1", "ResourceQuota", "none", spec={"hard": limit})).must()
        live.set_status("resourcequota/none", hard=limit, used=limit)
        dry_run = f"{kept.claims}?dryRun=All"
        eventually(lambda: send(live.plane, "POST", dry_run, folder_claim("other"))[0] == 403, "the quota")
        assert "exceeded quota" in kept.restore("--replace").err
        kept.await_released()
        assert kept.entry()["state"] == "kept"
        if newer:
            newer.assert_kept()

        live.kubectl("delete", "namespace", live.name).must()
        assert Disk(LiveNamespace(live.plane, live.name)).name != kept.name

    def test_expire_ends_the_reservation_of_a_forgotten_restore(self, live, kept):
        notes = json.dumps(kept.notes() | {"restoring": f"{live.name}/data"})
        reserve = {"metadata": {"annotations": {NOTES: notes}}, "spec": {"claimRef": {"uid": None}}}
        must_send(live.plane, "PATCH", f"{VOLUMES}/{kept.name}?fieldManager=stateguard-trash", reserve)
        eventually(lambda: kept.volume()["status"]["phase"] == "Available", "the reservation")
        kept.age(1)
        assert "no longer reserved" in kept.expire()
        kept.await_released()
        assert Disk(live).name != kept.name
        kept.assert_kept()
