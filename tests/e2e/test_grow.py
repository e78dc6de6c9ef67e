"""`stateguard grow`, with the real controllers and a file in each volume."""

import base64
import contextlib
import copy
import json
import ssl

import pytest
import yaml

from support import BINARY, ROOT, eventually
from support.chart import find_helm
from support.faulty_proxy import faulty_proxy
from support.growing import CLAIMS, COPY, SET, Database, is_create, is_orphaning, resizing
from support.http_servers import Handler, listening
from support.objects import commands_in, manifest, reference_to
from support.processes import run
from support.volumes import RETENTION, LiveNamespace, folder_statefulset

pytestmark = pytest.mark.usefixtures("live_webhook")

FORCE = ("--server-side", "--force-conflicts")
NEW_IMAGE = {"template": {"spec": {"containers": [{"name": "db", "image": "db:2"}]}}}
PROTECT = {"stateguard.dev/protect": "true"}


@pytest.fixture
def resizer(live):
    with resizing(live):
        yield


@pytest.fixture
def proxy(live):
    with faulty_proxy(live.plane) as started:
        yield started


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


def test_what_it_refuses_changes_nothing(live):
    live.apply(folder_statefulset("db", **RETENTION)).must()
    Running(live)
    before = live.get("pvc")
    assert "cannot shrink" in live.stateguard("grow", "sts/db", "--to", "5Mi", "--yes").err
    assert "one of: data" in grow(live, "--template", "wal", "--yes").err
    assert "give --yes" in grow(live).err
    assert "Raise PVC data-db-0: 1Gi -> 2Gi" in grow(live, "--dry-run").must()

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


def once_before(proxy, is_it, action):
    pending = [action]

    def rule(call):
        if pending and is_it(call):
            pending.pop()()

    proxy.follow(rule)


def deploy_one_replica(db):
    """As a deployer does whose manifest leaves the count to an autoscaler."""
    db.call("POST", "statefulsets", db.manifest | {"spec": db.manifest["spec"] | {"replicas": 1}})
    eventually(lambda: len(db.items("pods")) == 1, "the scale-down")

    def is_collected(claim):
        return all(owner["kind"] != "Pod" for owner in claim["metadata"].get("ownerReferences", []))

    eventually(lambda: all(map(is_collected, db.items(CLAIMS))), "the garbage collector")


@pytest.mark.parametrize("way_out", ["scale", "delete"])
def test_a_deployer_that_is_first_costs_no_pvc(live, proxy, resizer, way_out):
    db = Database(live, proxy, 3)
    once_before(proxy, is_create, lambda: deploy_one_replica(db))
    result = db.grow()
    assert (result.code, "Done" in result.out) == (2, False)
    assert "somebody else has created StatefulSet db" in result.err
    db.assert_data_is_there()

    result = db.grow()
    assert (result.code, "Their PVCs are kept: data-db-1, data-db-2" in result.err) == (2, True)
    [advice] = [command for command in commands_in(result.err) if way_out in command]
    live.paste(advice).must()
    db.grow().must()
    db.assert_grown()
    assert db.get(SET)["spec"]["replicas"] == (3 if way_out == "scale" else 1)


def test_a_deployer_that_comes_after_a_kill_costs_no_pvc(live, proxy, resizer):
    db = Database(live, proxy, 3)
    db.cut_off()
    deploy_one_replica(db)
    assert "has lost replicas" in db.grow().err
    db.assert_data_is_there()


def test_a_deployer_with_the_same_count_only_takes_a_second_run(live, proxy, resizer):
    db = Database(live, proxy)
    once_before(proxy, is_create, lambda: db.call("POST", "statefulsets", db.manifest))
    assert db.grow().code == 2
    db.grow().must()
    db.assert_grown()
    db.assert_no_restart()


def orphan(db):
    db.call("DELETE", SET, {"propagationPolicy": "Orphan"})
    eventually(lambda: not db.get(SET), "the StatefulSet to go")


def put_copy(db, statefulset):
    data = {"statefulset.json": json.dumps(statefulset)}
    db.live.apply(manifest("v1", "ConfigMap", "stateguard-grow-db", data=data), flags=FORCE).must()


@pytest.mark.parametrize(("change", "reason"), [({"replicas": 3}, "no replica for Pod db-2"), (NEW_IMAGE, "template")])
def test_a_stale_copy_is_never_created(live, proxy, resizer, change, reason):
    db = Database(live, proxy)
    db.cut_off()
    stale = json.loads(db.get(COPY)["data"]["statefulset.json"])
    db.grow().must()
    db.call("PATCH", SET, {"spec": change | {"updateStrategy": {"type": "OnDelete", "rollingUpdate": None}}})
    eventually(lambda: db.get(SET)["status"].get("observedGeneration") == 2, "the controller")
    eventually(lambda: len(db.items("pods")) == change.get("replicas", 2), "the pods")
    current = db.get(SET)

    put_copy(db, stale)
    assert "discard ConfigMap" in db.grow().must()
    assert db.get(SET)["spec"] == current["spec"]

    put_copy(db, stale)
    orphan(db)
    result = db.grow()
    assert (result.code, reason in result.err, db.get(SET)) == (2, True, {})
    db.call("POST", "statefulsets", db.manifest | {"spec": current["spec"]})
    db.grow().must()
    db.assert_grown()


def changed(original, path, value):
    result = place = copy.deepcopy(original)
    *parents, last = path
    for key in parents:
        place = place[key]
    place[last] = value
    return result


def test_a_copy_that_was_edited_is_refused(live, proxy, resizer):
    db = Database(live, proxy)
    db.cut_off()
    saved = json.loads(db.get(COPY)["data"]["statefulset.json"])
    put_copy(db, changed(saved, ["spec", "minReadySeconds"], 5))
    assert "not the copy that grow recorded" in db.grow().err
    assert not db.get(SET)

    put_copy(db, saved)
    db.call("DELETE", "pods/db-1")
    plan = db.grow().must()
    assert all(line in plan for line in ("replicas: 2", "container db: db:1", "volumeClaimTemplate data: 2Gi"))
    db.assert_grown()


def test_a_forged_copy_is_refused(live, proxy, resizer):
    db = Database(live, proxy)
    real = db.get(SET)
    orphan(db)
    claim = ["spec", "volumeClaimTemplates", 0]
    for path, value, reason in [
        (["kind"], "Pod", "does not hold that StatefulSet"),
        (["metadata"], "db", "does not hold that StatefulSet"),
        (["metadata", "name"], "miner", "does not hold that StatefulSet"),
        (["spec", "template", "spec", "serviceAccountName"], "admin", "its pod template is not"),
        (["spec", "template", "spec", "containers", 0, "image"], "miner", "its pod template is not"),
        (["spec", "replicas"], 1, "no replica for Pod db-1"),
        (["spec", "replicas"], 50, "50 replicas for 2 pods"),
        (["spec", "ordinals"], {"start": 1}, "no replica for Pod db-0"),
        (["spec", "serviceName"], "other", "another Service"),
        ([*claim, "metadata", "name"], "other", "other PVCs"),
        ([*claim, "spec", "storageClassName"], "other", "no PVC matches"),
        ([*claim, "spec", "dataSource"], {"kind": "PersistentVolumeClaim", "name": "other"}, "no PVC matches"),
    ]:
        put_copy(db, changed(real, path, value))
        result = db.grow()
        assert (result.code, reason in result.err) == (2, True), result.text
        assert not db.items("statefulsets")

    # The garbage collector would delete a StatefulSet whose owner does not exist, and its PVCs with it.
    owner = {"apiVersion": "v1", "kind": "ConfigMap", "name": "gone", "uid": "0"}
    forged = changed(real, ["metadata", "ownerReferences"], [owner])
    put_copy(db, changed(forged, ["metadata", "labels"], {"stateguard.dev/disposable": "true", "team": "a"}))
    assert "label team: a" in db.grow().must()
    assert (db.get(SET)["metadata"]["labels"], db.get(SET)["metadata"].get("ownerReferences")) == ({"team": "a"}, None)
    db.assert_grown()


def test_a_copy_with_nothing_around_it_creates_nothing(live):
    data = {"statefulset.json": json.dumps(changed(folder_statefulset("db"), ["metadata", "namespace"], live.name))}
    live.apply(manifest("v1", "ConfigMap", "stateguard-grow-db", data=data)).must()
    assert "no orphaned ControllerRevision" in grow(live, "--yes").err
    assert not live.exists("sts/db")


def test_the_copy_of_release_0_2_is_picked_up(live_plane, proxy):
    released = json.loads((ROOT / "tests/released/0.2/grow-configmap.json").read_text())
    live = LiveNamespace(live_plane, released["metadata"]["namespace"])
    db = Database(live, proxy, labels=PROTECT)
    with resizing(live):
        for name in ("data-db-0", "data-db-1"):
            db.call("PATCH", f"{CLAIMS}/{name}", {"spec": {"resources": {"requests": {"storage": "2Gi"}}}})
        orphan(db)
        db.call("POST", "configmaps", released)
        assert "An earlier run was cut off" in db.grow().must()
    db.assert_grown()
    db.assert_no_restart()
    assert db.get(SET)["metadata"]["labels"] == PROTECT


def test_protection_survives(live, proxy, resizer):
    db = Database(live, proxy, labels=PROTECT)
    db.grow().must()
    db.assert_grown()
    assert db.get(SET)["metadata"]["labels"] == PROTECT
    assert "protect" in live.kubectl("delete", "sts/db").err


def test_a_finalizer_is_refused_before_the_delete(live, proxy, resizer):
    db = Database(live, proxy, finalizers=["example.com/backup"])
    assert "has the finalizer example.com/backup" in db.grow().err
    assert not any(call.writes for call in proxy.calls)

    def set_finalizers(*names):
        db.call("PATCH", SET, {"metadata": {"finalizers": names}})

    set_finalizers()
    once_before(proxy, is_orphaning, lambda: set_finalizers("example.com/late"))
    assert "has the finalizer example.com/late" in db.grow().err
    assert "deletionTimestamp" not in db.get(SET)["metadata"]
    set_finalizers()
    db.grow().must()
    db.assert_grown()


@pytest.mark.parametrize("template_size", ["1Gi", "2Gi"])
def test_a_resize_that_fails_or_never_ends_is_no_success(live, proxy, template_size):
    db = Database(live, proxy, 1)
    assert "waited 1" in db.grow("2Gi", timeout="1s").err
    if template_size == "2Gi":
        orphan(db)
        live.apply(folder_statefulset("db", "2Gi")).must()
    assert "waited 1" in db.grow("2Gi", timeout="1s").err
    live.set_status("pvc/data-db-0", allocatedResourceStatuses={"storage": "ControllerResizeInfeasible"})
    result = db.grow()
    assert (result.code, "data-db-0 cannot be resized: ControllerResizeInfeasible" in result.err) == (2, True)

    pending = [{"type": "FileSystemResizePending", "status": "True"}]
    live.set_status("pvc/data-db-0", allocatedResourceStatuses=None, conditions=pending)
    db.grow().must()


def test_a_pvc_that_a_scale_up_makes_meanwhile_grows_too(live, proxy, resizer):
    db = Database(live, proxy)

    def scale_up():
        db.call("PATCH", SET, {"spec": {"replicas": 3}})
        eventually(lambda: db.get("pods/db-2"), "the new pod")

    once_before(proxy, is_orphaning, scale_up)
    assert "data-db-2: 2Gi" in db.grow().must()
    db.assert_grown()
    db.assert_no_restart()
    assert db.get(SET)["spec"]["replicas"] == 3


@contextlib.contextmanager
def injector(live, operation, only_name=None):
    """A mutating webhook that annotates the pod template, and that came after the StatefulSet."""
    patch = [{"op": "add", "path": "/spec/template/metadata/annotations", "value": {"injected": "yes"}}]
    seen = []

    class Inject(Handler):
        def do_POST(self):
            request = json.loads(self.received())["request"]
            seen.append(request["uid"])
            response = {"uid": request["uid"], "allowed": True}
            if only_name in (None, request["name"]):
                response |= {"patchType": "JSONPatch", "patch": base64.b64encode(json.dumps(patch).encode()).decode()}
            self.reply(
                json.dumps({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response})
            )

    tls, pki = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), live.plane.pki
    tls.load_cert_chain(pki / "tls.crt", pki / "tls.key")
    with listening(Inject, tls) as port:
        ca = base64.b64encode((pki / "ca.crt").read_bytes()).decode()
        webhook = {
            "name": "inject.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "failurePolicy": "Ignore",
            "clientConfig": {"url": f"https://127.0.0.1:{port}", "caBundle": ca},
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": live.name}},
            "rules": [
                {"apiGroups": ["apps"], "apiVersions": ["v1"], "operations": [operation], "resources": ["statefulsets"]}
            ],
        }
        kind = "MutatingWebhookConfiguration"
        live.plane.apply(manifest("admissionregistration.k8s.io/v1", kind, live.name, webhooks=[webhook])).must()

        def is_called():
            live.apply(folder_statefulset("other"), flags=("--dry-run=server",))
            live.patch("sts/db", {"spec": {"minReadySeconds": 1}}, "--dry-run=server")
            return seen

        try:
            eventually(is_called, "the API server to call the webhook")
            yield
        finally:
            live.plane.kubectl("delete", kind, live.name).must()


@pytest.mark.parametrize(("operation", "only_name"), [("CREATE", None), ("UPDATE", None), ("CREATE", "db")])
def test_a_mutating_webhook_restarts_no_pod(live, proxy, resizer, operation, only_name):
    db = Database(live, proxy)
    with injector(live, operation, only_name):
        result = db.grow()
        assert (result.code, "would change spec.template" in result.err) == (2, True)
        # One that goes by the name shows itself only once that name is free.
        assert any(call.writes for call in proxy.calls) == bool(only_name)
    db.grow().must()
    db.assert_grown()
    db.assert_no_restart()


def test_a_mutating_webhook_that_has_had_its_way_is_no_obstacle(live, proxy, resizer):
    with injector(live, "CREATE"):
        db = Database(live, proxy)
        db.grow().must()
    db.assert_grown()
    db.assert_no_restart()
