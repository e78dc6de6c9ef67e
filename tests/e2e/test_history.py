"""The record of each change, the follow-up, and the two commands that show them."""

import contextlib
import json
import threading

import pytest

from support import BINARY, eventually
from support.browser import chromium, installed
from support.disks import Disk, must_send
from support.faulty_proxy import Fault, faulty_proxy
from support.kubelet import READY
from support.objects import AS_OPERATOR, commands_in, custom_kind, manifest, reference_to
from support.processes import run
from support.volumes import folder_statefulset
from support.webhook import install_history, recorded_review, registered, serving

DEPLOYER = "system:serviceaccount:flux-system:kustomize-controller"
CRASHING = {"name": "db", "image": "x", "imageID": "", "ready": False, "restartCount": 5}
CRASHING["state"] = {"waiting": {"reason": "CrashLoopBackOff"}}


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "settings.yaml"
    path.write_text("""
history: {followUpFor: 30s}
secrets: true
genericResources: [{group: db.example.com, kind: Acme, resource: acmes}]
""")
    return path


@pytest.fixture(scope="module", autouse=True)
def replicas(live_plane, settings):
    """The API server calls the first, and both follow up."""
    install_history(live_plane)
    live_plane.kubectl("create", "clusterrolebinding", "flux", "--clusterrole=cluster-admin", f"--user={DEPLOYER}")
    with (
        registered(live_plane, "--config", settings) as first,
        serving("--kubeconfig", live_plane.kubeconfig, "--config", settings) as second,
    ):
        yield first, second
    live_plane.kubectl("delete", "crd/changes.stateguard.dev").must()


def postgres(image="postgres:16.4", password="first-password"):
    result = folder_statefulset("db")
    result["spec"]["template"]["spec"]["containers"][0] |= {
        "image": image,
        "env": [{"name": "APP_PASSWORD", "value": password}],
        "args": [f"--password={password}"],
        "volumeMounts": [{"name": "data", "mountPath": "/var/lib/postgresql/data"}],
    }
    return result


def history(live, *args):
    return json.loads(live.stateguard("history", *args, "-o", "json").must())["changes"]


def await_change(live, operation, outcome, *args):
    def found():
        return [each for each in history(live, *args) if (each["operation"], each["outcome"]) == (operation, outcome)]

    return eventually(found, f"a Change with {operation} and {outcome}", 60)[0]


def await_pod(live):
    """Waits for the pod of the latest revision."""

    def is_current():
        owner = live.get("statefulset/db")
        pod = must_send(live.plane, "GET", f"/api/v1/namespaces/{live.name}/pods/db-0").get("metadata", {})
        revision = pod.get("labels", {}).get("controller-revision-hash", "")
        seen = owner["status"].get("observedGeneration") == owner["metadata"]["generation"]
        return seen and revision == owner["status"].get("updateRevision")

    eventually(is_current, "the new pod")


def start(live, workload=None, *flags):
    live.apply(workload or postgres(), flags=flags).must()
    await_pod(live)
    live.set_status("pod/db-0", **READY)
    eventually(lambda: live.get("statefulset/db")["status"].get("readyReplicas"), "the pod to count")
    return Disk(live, "data-db-0", create=False)


def start_acme(live):
    live.apply(manifest("db.example.com/v1", "Acme", "db", spec={"storage": {"size": "1Gi"}, "mode": "safe"})).must()
    owned = postgres()
    owned["metadata"]["ownerReferences"] = [reference_to(live.get("acme/db"))]
    start(live, owned, *AS_OPERATOR)
    await_change(live, "CREATE", "Healthy", "acme/db")


def failures_in(replicas, live):
    return [line for each in replicas for line in each.logged("edit failed") if line["namespace"] == live.name]


def test_a_crash_is_reported_once_and_cleared_by_the_printed_way_back(live, replicas):
    disk = start(live)
    await_change(live, "CREATE", "Healthy")
    live.apply(postgres("postgres:16.6")).must()
    await_pod(live)
    live.set_status("pod/db-0", phase="Running", containerStatuses=[CRASHING])

    change = await_change(live, "UPDATE", "Down", "--failed")
    assert [(each["old"], each["new"]) for each in change["fields"]] == [("postgres:16.4", "postgres:16.6")]
    event = live.await_event("statefulset/db", "EditFailed")
    assert "Down after the update by admin" in event
    assert "Container db of pod db-0 crashes" in event
    gauge = f'stateguard_failing_changes{{target_namespace="{live.name}"}} 1'
    eventually(lambda: gauge in replicas[1].get("/metrics")[1], "the metric")

    live.paste(commands_in(event)[-1]).must()
    live.kubectl("delete", "pod/db-0").must()
    await_pod(live)
    live.set_status("pod/db-0", **READY)
    assert await_change(live, "UPDATE", "Unknown")["failed"]["outcome"] == "Down"
    await_change(live, "UPDATE", "Healthy")
    eventually(lambda: gauge not in replicas[1].get("/metrics")[1], "the metric to clear")
    assert len(failures_in(replicas, live)) == 1
    assert disk.file.read_text() == "precious"


def test_a_repeated_denial_raises_a_count_and_only_a_deployers_dry_run_is_recorded(live):
    start(live)
    for flags in (["--dry-run=server"], [], [], ["--dry-run=server", "--as", DEPLOYER]):
        assert "workload/version-step" in live.apply(postgres("postgres:17.2"), flags=tuple(flags)).err
    live.apply(postgres("postgres:16.6"), flags=("--dry-run=server", "--as", DEPLOYER)).must()
    live.kubectl("label", "statefulset/db", "team=shop").must()
    live.kubectl("scale", "statefulset/db", "--replicas=2").must()

    eventually(lambda: len(history(live, "sts/db")) == 4, "the last Change")
    seen = [(each["operation"], each["user"], each["verdict"], each["count"]) for each in history(live)]
    assert seen == [
        ("UPDATE", "admin", "allow", 1),
        ("UPDATE", DEPLOYER, "deny", 1),
        ("UPDATE", "admin", "deny", 2),
        ("CREATE", "admin", "allow", 1),
    ]
    assert {each["outcome"] for each in history(live, "--denied")} == {"NotApplied"}
    assert "by admin: denied 2 times" in live.stateguard("history", "--denied", "--since", "1h").must()


def test_audit_lists_what_enforce_would_have_denied(live):
    live.kubectl("label", "namespace", live.name, "stateguard.dev/mode=audit").must()
    start(live)
    assert live.apply(postgres("postgres:17.2")).err == ""
    [change] = eventually(lambda: history(live, "--denied"), "the Change")
    assert (change["verdict"], change["enforce"]) == ("allow", "deny")
    assert [each["policy"] for each in change["findings"]] == ["workload/version-step"]


def test_an_edit_that_kubernetes_refuses_is_not_applied(live):
    start(live)
    assert "Invalid value" in live.patch("statefulset/db", {"spec": {"minReadySeconds": -1}}).err
    await_change(live, "UPDATE", "NotApplied")


def test_a_size_that_no_pvc_gets_is_reported_without_a_pack(live, settings):
    start_acme(live)
    live.patch("acme/db", {"spec": {"storage": {"size": "2Gi"}}}).must()
    assert "is 2Gi, but PVC data-db-0 still has 1Gi" in await_change(live, "UPDATE", "Ignored")["message"]
    assert "generic/disk-drift" in live.stateguard("scan", "--config", str(settings)).out


def test_an_operators_refused_write_is_recorded_on_its_resource(live, replicas):
    start_acme(live)
    live.kubectl("delete", "changes", "--all").must()
    for _ in range(3):
        assert live.patch("statefulset/db", {"spec": {"serviceName": "other"}}, *AS_OPERATOR).code != 0
    assert "spec.serviceName cannot change" in await_change(live, "UPDATE", "Stuck", "acme/db")["message"]
    assert "look for an upgrade of its operator" in live.await_event("acme/db", "EditFailed")
    assert len(history(live)) == len(failures_in(replicas, live)) == 1


def test_an_operators_write_for_an_edit_is_no_change_of_its_own(live):
    start_acme(live)
    live.patch("acme/db", {"spec": {"mode": "fast"}}).must()
    live.kubectl("set", "env", "statefulset/db", "MODE=fast", *AS_OPERATOR).must()
    await_pod(live)
    live.set_status("pod/db-0", **READY)
    await_change(live, "UPDATE", "Healthy")
    assert [(each["kind"], each["user"]) for each in history(live)] == [("Acme", "admin")] * 2


@pytest.mark.parametrize("through_the_trash", [False, True])
def test_a_reinstall_with_another_major_version_is_denied(live, through_the_trash):
    disk = start(live)
    if through_the_trash:
        live.kubectl("delete", "namespace", live.name).must()
        disk.await_released()
        live.stateguard("trash", "restore", "--all").must()
    else:
        live.kubectl("delete", "statefulset/db", "--cascade=foreground").must()
    eventually(lambda: "stateguard.dev/last-run" in disk.volume()["metadata"]["annotations"], "the note on the PV")

    denial = live.apply(postgres("postgres:17.2")).err
    assert "denied the request" in denial
    assert "PostgreSQL 16.4 -> 17.2 (workload/version-step)" in denial
    assert "workload/version-step" not in live.apply(postgres("postgres:16.6")).must()
    assert live.file_in("data-db-0").read_text() == "precious"


def test_no_environment_value_or_secret_reaches_a_change_or_the_page(live, settings):
    workload = postgres()
    reference = {"name": "POSTGRES_PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}}
    workload["spec"]["template"]["spec"]["containers"][0]["env"].append(reference)
    live.apply(manifest("v1", "Secret", "db", stringData={"password": "first-password"})).must()
    start(live, workload)
    live.apply(manifest("v1", "Secret", "db", stringData={"password": "second-password"}))
    live.apply(postgres("postgres:17.2", "second-password"))
    live.apply(postgres(password="second-password")).must()
    eventually(lambda: len(history(live, "--since", "1h")) == 4, "the Changes")

    page = live.stateguard("report", "--output", "html", "--config", str(settings)).must()
    for text in (live.kubectl("get", "changes", "-o", "json").must(), page):
        assert "containers[name=db].env" in text
        assert "Secret" in text
        for secret in ("-password", "Zmlyc3QtcGFzc3dvcmQ", "c2Vjb25kLXBhc3N3b3Jk"):
            assert secret not in text


@pytest.mark.skipif(not installed(), reason="no chromium and chromedriver")
def test_the_page_shows_a_real_cluster_and_its_text_stays_text(live, tmp_path):
    user = "</script><img src=x onerror=alert(1)>"
    live.kubectl("create", "rolebinding", "odd", "--clusterrole=cluster-admin", f"--user={user}").must()
    live.kubectl("label", "namespace", live.name, "stateguard.dev/mode=audit").must()
    start(live)
    live.apply(postgres("postgres:17.2"), flags=("--as", user)).must()
    await_pod(live)
    live.set_status("pod/db-0", phase="Running", containerStatuses=[CRASHING])
    await_change(live, "UPDATE", "Down")

    file = tmp_path / "report.html"
    file.write_text(live.stateguard("report", "--output", "html").must())
    with chromium() as browser:
        browser.open(file)
        assert browser.texts(".count") == ["1", "0", "1"]
        [row] = browser.texts("#databases .row")
        assert "PostgreSQL 17.2" in row
        browser.click("#trouble li button")
        assert user in browser.texts("#databases")[0]
        assert (browser.errors(), browser.requests()) == ([], [file.as_uri()])


def review_of_create(live, name):
    review = recorded_review("statefulset-create")
    review["request"] |= {"name": name, "namespace": live.name}
    review["request"]["object"]["metadata"] |= {"name": name, "namespace": live.name}
    return review


def dropped(server):
    lines = server.get("/metrics")[1].splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("stateguard_changes_dropped_total"))


@contextlib.contextmanager
def behind_proxy(plane):
    with faulty_proxy(plane) as proxy, serving("--kubeconfig", proxy.kubeconfig) as server:
        yield proxy, server


def test_answers_go_on_while_the_api_server_is_away(live):
    with behind_proxy(live.plane) as (proxy, server):
        proxy.follow(lambda _: Fault.REFUSED)
        assert all(server.review(review_of_create(live, f"db-{i}"))["allowed"] for i in range(3))
        eventually(lambda: dropped(server) == 3, "the count")
        proxy.follow(lambda _: None)
        server.review(review_of_create(live, "later"))
        assert [each["name"] for each in eventually(lambda: history(live), "the Change")] == ["later"]
        assert len(server.logged("a Change was not written")) == 1


def test_a_full_queue_drops_and_counts(live):
    with behind_proxy(live.plane) as (proxy, server):
        release = threading.Event()

        def hold(call):
            if "stateguard.dev" in call.path:
                release.wait(30)

        proxy.follow(hold)
        review = review_of_create(live, "db")
        review["request"] |= {"operation": "DELETE", "oldObject": review["request"]["object"], "object": None}
        review["request"]["oldObject"]["metadata"]["annotations"] = {"padding": "x" * 200_000}
        assert all(server.review(review)["allowed"] for _ in range(60))
        eventually(lambda: dropped(server) > 0, "the count")
        release.set()


def test_old_changes_are_deleted(live):
    start(live)
    [change] = eventually(lambda: live.get("changes")["items"], "the Change")
    old = change | {"metadata": {"name": "old"}, "spec": change["spec"] | {"time": "2020-01-01T00:00:00Z"}}
    live.apply(old).must()
    with serving("--kubeconfig", live.plane.kubeconfig):
        live.await_gone("changes/old")
    assert len(history(live)) == 1


def test_status_names_the_unguarded_kinds_that_own_data(live):
    live.plane.apply(custom_kind("db.example.com", "v1", "Stray", "strays", True, "")).must()
    live.plane.await_definitions()
    live.apply(manifest("db.example.com/v1", "Stray", "db")).must()
    owned = postgres()
    owned["metadata"]["ownerReferences"] = [reference_to(live.get("stray/db"))]
    start(live, owned)
    shown = run([BINARY, "status", "--kubeconfig", live.plane.kubeconfig]).text
    assert "{group: db.example.com, kind: Stray, resource: strays}" in shown


def test_without_the_crd_the_log_says_so_once(plane, ns):
    with serving("--kubeconfig", plane.kubeconfig) as server:
        for name in ("one", "two", "three"):
            assert server.review(review_of_create(ns, name))["allowed"]
        eventually(lambda: server.logged("the history is off"), "the log line")
        assert "history is off" in run([BINARY, "history", "--kubeconfig", plane.kubeconfig]).err
        assert (len(server.logged("the history is off")), dropped(server)) == (1, 0)
