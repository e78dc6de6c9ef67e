"""Harm that takes more than one request: re-creates, renames, and deletes at their root."""

import json

import pytest

from support import eventually
from support.chart import find_helm
from support.disks import Disk
from support.kubelet import READY
from support.objects import commands_in, custom_kind, manifest, override_in
from support.volumes import folder_statefulset

pytestmark = pytest.mark.usefixtures("live_webhook")


@pytest.fixture(scope="module", autouse=True)
def kinds(live_plane):
    live_plane.apply(
        custom_kind("argoproj.io", "v1alpha1", "Application", "applications", False, ""),
        custom_kind("kustomize.toolkit.fluxcd.io", "v1", "Kustomization", "kustomizations", False, ""),
        custom_kind("jetstream.nats.io", "v1beta2", "Stream", "streams", False, ""),
    ).must()
    live_plane.await_definitions()


def postgres(name="db", image="postgres:16.4", size="1Gi", **spec):
    result = folder_statefulset(name, size, **spec)
    labels = {"app.kubernetes.io/name": "postgresql", "app.kubernetes.io/instance": "shop"}
    result["metadata"]["labels"] = result["spec"]["selector"]["matchLabels"] = labels
    mounts = [{"name": "data", "mountPath": "/var/lib/postgresql/data"}]
    containers = [{"name": "db", "image": image, "volumeMounts": mounts}]
    result["spec"]["template"] = {"metadata": {"labels": labels}, "spec": {"containers": containers}}
    return result


def await_running(live, name="db"):
    eventually(lambda: live.exists(f"pod/{name}-0"), "the pod")
    live.set_status(f"pod/{name}-0", **READY)
    eventually(lambda: live.get(f"statefulset/{name}")["status"].get("readyReplicas"), "the pod to count")
    return Disk(live, f"data-{name}-0", create=False)


def upgrade(live, chart, *objects):
    (chart / "templates").mkdir(exist_ok=True)
    (chart / "Chart.yaml").write_text("{apiVersion: v2, name: shop, version: 1.0.0}")
    (chart / "templates" / "all.yaml").write_text("\n---\n".join(map(json.dumps, objects)))
    program = find_helm(3) or pytest.skip("no Helm 3")
    return live.paste(f"HOME={chart.parent} {program} upgrade --install shop {chart} -n {live.name}")


def stream(name="orders"):
    return manifest("jetstream.nats.io/v1beta2", "Stream", name, spec={"name": name}, status={"observedGeneration": 1})


def test_an_orphaning_delete_does_not_lead_around_the_version_check(live, tmp_path):
    upgrade(live, tmp_path, postgres()).must()
    disk = await_running(live)
    denial = upgrade(live, tmp_path, postgres(image="postgres:17.2", size="2Gi")).err
    assert "1Gi -> 2Gi (statefulset/fixed-field)" in denial
    assert "PostgreSQL 16.4 -> 17.2 (workload/version-step)" in denial

    live.kubectl("delete", "statefulset/db", "--cascade=orphan").must()
    again = upgrade(live, tmp_path, postgres(image="postgres:17.2", size="2Gi"))
    assert again.code != 0
    assert "PostgreSQL 16.4 -> 17.2 (workload/version-step)" in again.err
    assert not live.exists("statefulset/db")

    assert "workload/" not in upgrade(live, tmp_path, postgres(image="postgres:16.6", size="2Gi")).must()
    assert disk.file.read_text() == "precious"


def test_the_revisions_of_a_stopped_database_are_evidence_too(live):
    live.apply(postgres()).must()
    await_running(live)
    live.kubectl("scale", "statefulset/db", "--replicas=0").must()
    live.await_gone("pod/db-0")
    live.kubectl("delete", "statefulset/db", "--cascade=orphan").must()
    assert "ControllerRevision db-" in live.apply(postgres(image="postgres:17.2")).err
    assert live.apply(postgres()).err == ""


def test_a_helm_upgrade_that_renames_is_reported_and_denied_if_protected(live, tmp_path):
    upgrade(live, tmp_path, postgres()).must()
    disk = await_running(live)
    live.kubectl("label", "pvc/data-db-0", "stateguard.dev/protect=true").must()
    denied = upgrade(live, tmp_path, postgres("shopdb"))
    assert "PVC data-shopdb-0 starts empty (workload/starts-empty, protected)" in denied.err
    assert "`stateguard migrate statefulset/db --rename shopdb -n" in denied.err
    assert live.exists("statefulset/db")

    live.kubectl("label", "pvc/data-db-0", "stateguard.dev/protect-").must()
    warned = upgrade(live, tmp_path, postgres("shopdb"))
    assert warned.code == 0
    assert "workload/starts-empty" in warned.err
    assert "workload/replaced-by-empty" in warned.err
    upgrade(live, tmp_path, postgres()).must()
    assert live.file_in("data-db-0") == disk.file


def test_the_printed_command_frees_the_broken_pod(live):
    live.apply(postgres(image="postgrse:16.4", podManagementPolicy="OrderedReady")).must()
    disk = Disk(live, "data-db-0", create=False)
    eventually(lambda: live.exists("pod/db-0"), "the pod")
    waiting = {"waiting": {"reason": "ImagePullBackOff"}}
    status = {"name": "db", "image": "x", "imageID": "", "ready": False, "restartCount": 0, "state": waiting}
    live.set_status("pod/db-0", containerStatuses=[status])
    eventually(lambda: live.get("statefulset/db")["status"].get("replicas"), "the pod to count")

    def image():
        return live.kubectl("get", "pod/db-0", "-o", "jsonpath={.spec.containers[0].image}").out

    [command] = commands_in(live.apply(postgres(podManagementPolicy="OrderedReady")).err)
    eventually(lambda: live.get("statefulset/db")["status"]["observedGeneration"] == 2, "the controller")
    assert image() == "postgrse:16.4"
    live.paste(command).must()
    eventually(lambda: image() == "postgres:16.4", "the corrected pod")
    assert disk.file.read_text() == "precious"


def application(live, *resources):
    spec = {"destination": {"name": "in-cluster", "namespace": live.name}}
    listed = [{"group": group, "kind": kind, "name": name, "namespace": live.name} for group, kind, name in resources]
    result = manifest("argoproj.io/v1alpha1", "Application", "shop", spec=spec, status={"resources": listed})
    result["metadata"]["finalizers"] = ["resources-finalizer.argocd.argoproj.io"]
    return result


def test_an_application_that_would_take_a_stream_is_denied_until_it_no_longer_cascades(live):
    live.apply(stream(), application(live, ("jetstream.nats.io", "Stream", "orders"))).must()
    denial = live.kubectl("delete", "application/shop", "--wait=false").err
    assert "deleted with Stream orders (gitops/delete)" in denial
    live.paste(commands_in(denial)[0]).must()
    assert live.kubectl("delete", "application/shop").err == ""
    assert live.exists("stream/orders")


def test_the_trash_names_the_person_who_deleted_the_application(live):
    disk = Disk(live)
    live.apply(application(live, ("", "PersistentVolumeClaim", "data"))).must()
    warning = live.kubectl("delete", "application/shop", "--wait=false").err
    controller = "system:serviceaccount:argocd:argocd-application-controller"
    live.kubectl("delete", "pvc/data", "--as", controller, "--as-group=system:masters").must()
    disk.await_released()
    assert disk.notes()["user"] == "admin"
    live.paste(commands_in(warning)[0]).must()
    disk.assert_back()


def test_a_kustomization_that_lists_itself_is_judged_once(live):
    ids = [f"{live.name}_orders_jetstream.nats.io_Stream", f"{live.name}_all_kustomize.toolkit.fluxcd.io_Kustomization"]
    status = {"inventory": {"entries": [{"id": each} for each in ids]}}
    root = manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "all", spec={"prune": True}, status=status)
    live.apply(stream(), root).must()
    denial = live.kubectl("delete", "kustomization/all").err
    assert f"Kustomization {live.name}/all: 1 problem" in denial
    live.paste(commands_in(denial)[0]).must()
    assert live.kubectl("delete", "kustomization/all").err == ""


def test_a_namespace_with_a_stream_goes_only_with_an_override(live):
    live.apply(stream()).must()
    denial = live.plane.kubectl("delete", "namespace", live.name, "--wait=false").err
    assert "deleted with Stream orders (namespace/delete-resources)" in denial
    live.paste(override_in(denial)).must()
    assert live.plane.kubectl("delete", "namespace", live.name, "--wait=false").code == 0


def test_a_kind_that_only_its_delete_is_judged_of_sends_no_other_write(live, live_webhook):
    def reviews():
        return [line for line in live_webhook.get("/metrics")[1].splitlines() if 'reviews_total{kind="Stream"' in line]

    before = reviews()
    live.apply(stream()).must()
    live.patch("stream/orders", {"spec": {"replicas": 3}}).must()
    assert reviews() == before
    assert "stateguard/unknown-policy" in live.kubectl("annotate", "stream/orders", "stateguard.dev/allow=nats/x").err
