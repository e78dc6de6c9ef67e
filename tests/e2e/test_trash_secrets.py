"""The trash's copies of Secrets."""

import base64
import json
from datetime import UTC, datetime, timedelta

import pytest

from support import BINARY
from support.disks import NOTES, Disk
from support.faulty_proxy import Fault, each_fault, faulty_proxy
from support.objects import commands_in, manifest
from support.volumes import folder_statefulset
from support.webhook import registered

FIRST, SECOND = "first-s3cr3t", "second-s3cr3t"


@pytest.fixture(scope="module", autouse=True)
def server(live_plane, tmp_path_factory):
    settings = tmp_path_factory.mktemp("secrets") / "settings.yaml"
    settings.write_text("secrets: true")
    live_plane.apply(manifest("v1", "Namespace", "stateguard")).must()
    with registered(live_plane, "--config", settings) as webhook:
        yield webhook


def secret(value, name="store", **more):
    result = manifest("v1", "Secret", name, stringData={"encryption-key": value, **more})
    result["metadata"]["labels"] = {"app.kubernetes.io/instance": "shop"}
    return result


def install(live):
    store = folder_statefulset("store")
    store["spec"]["volumeClaimTemplates"][0]["metadata"]["labels"] = {"app.kubernetes.io/instance": "shop"}
    store["spec"]["template"]["spec"]["containers"][0]["envFrom"] = [{"secretRef": {"name": "store"}}]
    live.apply(secret(FIRST), store).must()
    return Disk(live, "data-store-0", create=False)


def value_of(live, name="store"):
    return base64.b64decode(live.get(f"secret/{name}")["data"]["encryption-key"]).decode()


def kept(live):
    return json.loads(live.stateguard("trash", "list", "-o", "json").must())["secrets"]


def age(live, days):
    for entry in kept(live):
        notes = json.loads(
            live.plane.get("-n", "stateguard", "secret", entry["version"])["metadata"]["annotations"][NOTES]
        )
        notes["time"] = f"{datetime.now(UTC) - timedelta(days=days):%Y-%m-%dT%H:%M:%SZ}"
        annotation = f"{NOTES}={json.dumps(notes)}"
        live.plane.kubectl("-n", "stateguard", "annotate", "--overwrite", "secret", entry["version"], annotation).must()


def test_the_printed_command_brings_a_key_back_and_a_second_run_changes_nothing(live, server):
    install(live)
    warning = live.apply(secret(SECOND)).err
    assert "(secret/encryption-key)" in warning
    [command] = commands_in(warning)
    assert "exists with other values" in live.paste(command.removesuffix(" --replace")).err
    said = [live.paste(command).must(), live.paste(command).must(), live.stateguard("trash", "list").must()]
    assert "Nothing was changed" in said[1]
    assert value_of(live) == FIRST

    newest, oldest = kept(live)
    assert (oldest["by"], oldest["operation"]) == ("admin", "UPDATE")
    live.stateguard("trash", "restore", "secret/store", "--replace", "--version", newest["version"]).must()
    assert value_of(live) == SECOND

    copies = [each["metadata"] for each in live.plane.get("-n", "stateguard", "secrets")["items"]]
    shown = json.dumps([warning, said, copies, server.log(), live.get("events"), server.get("/metrics")])
    for value in (FIRST, SECOND):
        assert value not in shown
        assert base64.b64encode(value.encode()).decode().rstrip("=") not in shown


def test_what_loses_no_value_is_not_copied(live):
    install(live)
    live.apply(secret(FIRST, other="added"), secret(FIRST, "unused")).must()
    live.apply(secret(SECOND), flags=("--dry-run=server",)).must()
    live.kubectl("delete", "secret/unused").must()
    live.kubectl("label", "secret/store", "stateguard.dev/disposable=true").must()
    live.kubectl("delete", "secret/store").must()
    assert kept(live) == []


def test_an_uninstall_keeps_the_secret_of_the_pvc_that_stays(live):
    install(live)
    live.kubectl("delete", "statefulset/store", "secret/store").must()
    live.stateguard("trash", "restore", "secret/store").must()
    assert value_of(live) == FIRST
    assert live.get("secret/store")["metadata"]["labels"] == {"app.kubernetes.io/instance": "shop"}


def test_an_immutable_secret_comes_back_immutable_by_the_printed_commands(live):
    install(live)
    live.apply(secret(FIRST) | {"immutable": True}).must()
    live.kubectl("delete", "secret/store").must()
    live.apply(secret(SECOND) | {"immutable": True}).must()
    for command in commands_in(live.stateguard("trash", "restore", "secret/store", "--replace").err):
        live.paste(command).must()
    assert (value_of(live), live.get("secret/store")["immutable"], len(kept(live))) == (FIRST, True, 2)

    live.apply(secret(FIRST, "twin") | {"immutable": True}).must()
    for command in commands_in(live.stateguard("trash", "restore", "secret/store", "--as", "twin", "--replace").err):
        live.paste(command).must()
    assert (value_of(live), value_of(live, "twin")) == (FIRST, SECOND)


def test_a_namespace_comes_back_with_its_secrets_which_outlast_their_time_beside_its_pvs(live):
    disk = install(live)
    live.plane.kubectl("delete", "namespace", live.name).must()
    disk.await_released()
    age(live, 4)
    live.stateguard("trash", "expire").must()
    assert [entry["until"] for entry in kept(live)] == [None]
    assert f"Restored Secret {live.name}/store" in live.stateguard("trash", "restore", "--all").must()
    assert value_of(live) == FIRST
    disk.assert_back()


def test_a_copy_expires_or_is_purged(live):
    install(live)
    live.apply(secret(SECOND)).must()
    age(live, 2)
    live.stateguard("trash", "expire").must()
    assert len(kept(live)) == 1
    age(live, 4)
    assert "would be erased" in live.stateguard("trash", "expire", "--dry-run").must()
    live.apply(secret(FIRST)).must()
    live.stateguard("trash", "expire").must()
    assert len(kept(live)) == 1
    live.stateguard("trash", "purge", "secret/store", "--yes").must()
    assert kept(live) == []
    assert value_of(live) == FIRST


def test_a_tenant_cannot_restore_or_list_them(live):
    install(live)
    live.kubectl("delete", "secret/store").must()
    live.kubectl("create", "serviceaccount", "tenant").must()
    live.kubectl(
        "create", "rolebinding", "tenant", "--clusterrole=cluster-admin", f"--serviceaccount={live.name}:tenant"
    )
    tenant = live.plane.kubeconfig_for("tenant", {"token": live.kubectl("create", "token", "tenant").must().strip()})
    result = live.paste(f"stateguard trash restore secret/store -n {live.name} --kubeconfig {tenant}")
    assert (result.code, "cannot list the Secrets of namespace stateguard" in result.err) == (2, True)
    assert not live.exists("secret/store")


@pytest.mark.parametrize("fault", list(Fault))
def test_a_restore_that_fails_at_any_call_can_be_run_again(live, fault):
    install(live)
    with faulty_proxy(live.plane) as proxy:
        for _ in each_fault(proxy, fault):
            live.apply(secret(SECOND)).must()
            command = ["trash", "restore", "secret/store", "--replace"]
            result = proxy.run([BINARY, *command, "-n", live.name])
            assert result.code != 0 or value_of(live) == FIRST
            live.stateguard(*command).must()
            assert value_of(live) == FIRST
        assert any(call.writes for call in proxy.calls)
