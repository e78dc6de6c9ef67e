"""The guards on deletes, with the real controllers and default settings. Each way out is pasted as it is printed."""

import json

import pytest

from support.chart import find_helm
from support.objects import AS_OPERATOR, commands_in, custom_kind, manifest, override_in, reference_to
from support.processes import run
from support.volumes import folder_claim, folder_statefulset

pytestmark = pytest.mark.usefixtures("live_webhook")

PROTECT = "stateguard.dev/protect=true"


@pytest.mark.parametrize("marked", ["pvc/data-db-0", "statefulset/db", "namespace"])
@pytest.mark.parametrize("verb", ["label", "annotate"])
def test_a_mark_stops_the_namespaces_delete_until_it_is_taken_off(live, marked, verb):
    live.apply(folder_statefulset("db")).must()
    file = live.write("data-db-0")
    live.kubectl(verb, f"namespace/{live.name}" if marked == "namespace" else marked, PROTECT).must()
    denied = live.kubectl("delete", "namespace", live.name)
    assert (denied.code, "data-db-0 (1Gi)" in denied.err, file.read_text()) == (1, True, "precious")
    [command] = commands_in(denied.err)
    assert "protect/removed" in live.paste(command).err
    warned = live.kubectl("delete", "namespace", live.name, "--dry-run=server")
    assert (warned.code, "namespace/delete" in warned.err) == (0, True)


def test_a_mark_never_holds_up_an_operator_or_the_garbage_collector(live):
    owner = json.loads(live.apply(manifest("db.example.com/v1", "Acme", "a"), flags=("-o", "json")).must())
    marks = {"ownerReferences": [reference_to(owner)], "labels": {"stateguard.dev/protect": "true"}}
    live.apply(folder_claim("one", **marks), folder_claim("two", **marks)).must()
    for claim in ("one", "two"):
        live.volume_of(claim)
    assert live.kubectl("delete", "pvc/one").code == 1
    assert live.kubectl("delete", "pvc/one", *AS_OPERATOR).code == 0
    # No pack and no setting names this kind, so its delete is not sent to stateguard.
    live.kubectl("delete", "acme/a").must()
    live.await_gone("pvc/two")


def test_the_only_copy_is_deleted_after_the_printed_scale_down(live):
    live.apply(folder_statefulset("db")).must()
    file = live.write("data-db-0")
    denied = live.kubectl("delete", "pvc/data-db-0")
    assert "pvc/delete-only-copy" in denied.err
    live.paste(commands_in(denied.err)[0]).must()
    assert file.read_text() == "precious"
    [warning] = live.kubectl("delete", "pvc/data-db-0").err.splitlines()
    assert ("(pvc/delete)" in warning, "erased" in warning) == (True, False)
    live.paste(commands_in(warning)[0]).must()
    assert (live.file_in("data-db-0"), file.read_text()) == (file, "precious")


def test_an_orphaning_delete_says_how_the_pvcs_stay_protected(live):
    live.apply(folder_statefulset("db")).must()
    file = live.write("data-db-0")
    live.kubectl("label", "sts/db", PROTECT).must()
    warned = live.kubectl("delete", "sts/db", "--cascade=orphan")
    assert (warned.code, "protect/orphaned" in warned.err) == (0, True)
    live.paste(commands_in(warned.err)[0]).must()
    assert "protect/delete" in live.kubectl("delete", "namespace", live.name).err
    assert file.read_text() == "precious"


def test_the_label_protects_any_kind_and_never_a_pod(live):
    live.apply(manifest("v1", "ConfigMap", "keys"), folder_statefulset("db")).must()
    live.write("data-db-0")
    live.kubectl("label", "configmap/keys", "pod/db-0", PROTECT).must()
    live.kubectl("delete", "pod/db-0", "--wait=false").must()
    denied = live.kubectl("delete", "configmap/keys")
    assert (denied.code, live.exists("configmap/keys")) == (1, True)
    live.paste(commands_in(denied.err)[0]).must()
    live.kubectl("delete", "configmap/keys").must()


class TestWhatTheTrashCannotKeep:
    @pytest.fixture(autouse=True)
    def topics(self, live_plane):
        live_plane.apply(custom_kind("kafka.strimzi.io", "v1", "KafkaTopic", "kafkatopics", True, "")).must()
        live_plane.await_definitions()

    @pytest.fixture
    def denied(self, live):
        live.apply(manifest("kafka.strimzi.io/v1", "KafkaTopic", "orders", spec={"partitions": 1})).must()
        answer = live.kubectl("delete", "kafkatopic/orders")
        assert (answer.code, live.exists("kafkatopic/orders")) == (1, True)
        return answer.err

    @pytest.mark.parametrize("way", ["advice", "override", "disposable"])
    def test_it_goes_once_that_is_meant(self, live, denied, way):
        disposable = f"kubectl label namespace {live.name} stateguard.dev/disposable=true"
        live.paste({"advice": commands_in(denied)[0], "override": override_in(denied), "disposable": disposable}[way])
        answer = live.kubectl("delete", "kafkatopic/orders")
        assert (answer.code, "Warning" in answer.err) == (0, way == "override")

    @pytest.mark.usefixtures("denied")
    @pytest.mark.parametrize(("account", "code"), [("kustomize-controller", 1), ("pruner", 0)])
    def test_a_deployer_is_denied_and_another_account_warned(self, live, account, code):
        user = f"system:serviceaccount:tools:{account}"
        live.kubectl("create", "rolebinding", "tool", "--clusterrole=cluster-admin", f"--user={user}").must()
        answer = live.kubectl("delete", "kafkatopic/orders", "--as", user)
        assert (answer.code, "strimzi/topic-delete" in answer.err) == (code, True)


def test_scan_offers_a_restore_that_works_and_leaves_the_trash_alone(live):
    live.apply(folder_claim("data"), folder_claim("trashed")).must()
    file, volume = live.write("data"), live.volume_of("data")["metadata"]["name"]
    live.write("trashed")
    live.patch(f"pv/{volume}", {"spec": {"persistentVolumeReclaimPolicy": "Retain"}}).must()
    live.kubectl("delete", "pvc", "data", "trashed").must()
    live.await_released(volume)
    live.apply(folder_claim("data")).must()
    live.volume_of("data")
    findings = json.loads(live.stateguard("scan", "-o", "json").out)["findings"]
    [released] = [each for each in findings if each["policy"] == "volume/released"]
    live.paste(commands_in(json.dumps(released))[0]).must()
    assert (live.file_in("data"), file.read_text()) == (file, "precious")


def test_a_bound_volume_goes_only_after_its_claim(live):
    live.apply(folder_claim("data", labels={"stateguard.dev/trash": "false"})).must()
    volume = f"pv/{live.volume_of('data')['metadata']['name']}"
    assert "volume/delete-bound" in live.kubectl("delete", volume, "--wait=false").err
    assert "deletionTimestamp" not in live.get(volume)["metadata"]
    live.kubectl("delete", "pvc/data").must()
    live.await_gone(volume)


def test_a_definition_goes_only_after_its_databases(live):
    definition = "crd/ledgers.db.example.com"
    live.plane.apply(custom_kind("db.example.com", "v1", "Ledger", "ledgers", True, "")).must()
    live.plane.await_definitions()
    owner = json.loads(live.apply(manifest("db.example.com/v1", "Ledger", "a"), flags=("-o", "json")).must())
    database = folder_statefulset("db")
    database["metadata"]["ownerReferences"] = [reference_to(owner)]
    live.apply(database).must()
    file = live.write("data-db-0")
    denied = live.kubectl("delete", definition)
    assert f"deleted with a in namespace {live.name}" in denied.err
    live.paste(commands_in(denied.err)[0]).must()
    assert live.get(definition)["metadata"]["annotations"]["helm.sh/resource-policy"] == "keep"
    live.kubectl("delete", "ledger/a", "sts/db").must()
    live.kubectl("delete", definition).must()
    assert file.read_text() == "precious"


def test_scan_finds_what_a_scale_down_has_left(live):
    live.apply(folder_statefulset("db", replicas=2)).must()
    live.volume_of("data-db-1")
    assert json.loads(live.stateguard("scan", "-o", "json").must())["findings"] == []
    live.kubectl("scale", "sts/db", "--replicas=1").must()
    live.await_gone("pod/db-1")
    [finding] = json.loads(live.stateguard("scan", "-o", "json").out)["findings"]
    assert (finding["policy"], finding["name"]) == ("pvc/unused", "data-db-1")
    assert finding["change"].startswith("1Gi, ")


def test_check_knows_what_still_mounts_a_removed_claim(live, tmp_path):
    app = folder_statefulset("app", volumeClaimTemplates=[])
    app["spec"]["template"]["spec"]["volumes"] = [{"name": "d", "persistentVolumeClaim": {"claimName": "data"}}]

    def check(*new_side):
        (tmp_path / "old.json").write_text(json.dumps({"kind": "List", "items": [folder_claim("data"), app]}))
        (tmp_path / "new.json").write_text(json.dumps({"kind": "List", "items": list(new_side)}))
        return live.stateguard("check", "--old", str(tmp_path / "old.json"), "--new", str(tmp_path / "new.json")).out

    assert "still mounted by StatefulSet app" in check(app)
    other = check(manifest("v1", "ConfigMap", "other"))
    assert ("pvc/delete" in other, "still mounted" in other) == (True, False)


@pytest.mark.parametrize("major", [3, 4])
def test_a_blocked_helm_uninstall_is_restored_or_finished(live, tmp_path, major):
    program = find_helm(major) or pytest.skip(f"no Helm {major}")
    (tmp_path / "templates").mkdir()
    (tmp_path / "Chart.yaml").write_text("{apiVersion: v2, name: db, version: 1.0.0}")
    for item in (folder_claim("data"), manifest("v1", "ConfigMap", "settings")):
        (tmp_path / "templates" / f"{item['kind']}.yaml").write_text(json.dumps(item))

    def helm(*args):
        return run(
            [program, *args, "-n", live.name], KUBECONFIG=str(live.plane.kubeconfig), HOME=str(live.plane.folder)
        )

    helm("install", "db", tmp_path).must()
    file = live.write("data")
    live.kubectl("label", "pvc/data", PROTECT).must()
    assert (helm("uninstall", "db").code, live.exists("configmap/settings")) == (1, False)
    helm("rollback", "db", "1").must()
    assert (live.exists("configmap/settings"), live.file_in("data"), file.read_text()) == (True, file, "precious")

    assert helm("uninstall", "db").code == 1
    live.kubectl("label", "pvc/data", "stateguard.dev/protect-").must()
    helm("uninstall", "db").must()
    live.await_gone("pvc/data")
