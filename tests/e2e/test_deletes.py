"""The guards on deletes, with the real controllers and no trash. Each way out is pasted as it is printed."""

import json

import pytest

from support import eventually
from support.chart import find_helm
from support.objects import AS_OPERATOR, commands_in, custom_kind, manifest, reference_to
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
    assert "(pvc/delete)" in live.kubectl("delete", "pvc/data-db-0").err
    eventually(lambda: not file.exists(), "the volume to be erased")


def test_a_bound_volume_goes_only_after_its_claim(live):
    live.apply(folder_claim("data")).must()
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
