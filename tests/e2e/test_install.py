"""The chart on a real API server, with the server under the chart's own account and arguments."""

import base64
import contextlib
import json
import signal
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from support import BINARY, ROOT, eventually
from support.chart import CHART, NAMESPACE, find_helm, helm, pod, pod_command, service_address
from support.objects import manifest
from support.processes import free_port, run
from support.webhook import CONFIGURATIONS, calls_webhook, started

HEAP = json.dumps([{"op": "add", "path": "/spec/nodes/data/0/resources/heapRatio", "value": 0.1}])


class Release:
    def __init__(self, plane, major):
        self.plane = plane
        self.program = find_helm(major) or pytest.skip(f"no Helm {major}")
        self.values = {"service": {"port": free_port()}, "drainSeconds": 1}

    def install(self, chart=CHART, **values):
        return helm(self.program, "upgrade", "--install", "sg", chart, values=self.values | values, plane=self.plane)

    def uninstall(self):
        return helm(self.program, "uninstall", "sg", plane=self.plane)

    def secret(self):
        data = self.plane.get("-n", NAMESPACE, "secret/stateguard-certs").get("data", {})
        return {name: base64.b64decode(value).decode() for name, value in data.items()}

    def bundles(self):
        hooks = [hook for item in self.plane.get(*CONFIGURATIONS)["items"] for hook in item["webhooks"]]
        return {base64.b64decode(hook["clientConfig"].get("caBundle", "")).decode() for hook in hooks}


@pytest.fixture
def release(plane, request):
    namespace = manifest("v1", "Namespace", NAMESPACE)
    namespace["metadata"]["labels"] = {"pod-security.kubernetes.io/warn": "restricted"}
    plane.apply(namespace).must()
    release = Release(plane, getattr(request, "param", 4))
    yield release
    release.uninstall()


def await_ready(webhook):
    eventually(lambda: webhook.get("/readyz")[0] == 200, f"readiness; {webhook.folder}")


def edit_heap(ns):
    return ns.kubectl("patch", "cratedb/meters", "--type=json", "-p", HEAP, "--dry-run=server")


def served_certificate(address):
    host, port = address.split(":")
    return ssl.get_server_certificate((host, int(port)))


@pytest.mark.parametrize("release", [3, 4], indirect=True, ids="helm{}".format)
def test_install_upgrade_uninstall(release, plane, ns):
    installed = release.install()
    assert f"kubectl delete {' '.join(CONFIGURATIONS)}" in installed.must()
    assert "PodSecurity" not in installed.err
    assert release.secret() == {}
    with pod(plane) as webhook:
        await_ready(webhook)
        eventually(lambda: calls_webhook(plane), "the API server to call the Service")
        ns.create_example("cratedb")
        ns.bind_claim("data0-crate-data-hot-meters-0", "100Gi", "fixed")
        grow = json.dumps([{"op": "add", "path": "/spec/nodes/data/0/resources/disk/size", "value": "1TiB"}])
        assert (
            "StorageClass fixed does not have" in ns.kubectl("patch", "cratedb/meters", "--type=json", "-p", grow).err
        )
        ns.await_event("cratedb/meters", "EditDenied")

        before = release.secret()
        release.install(replicas=3, settings={"exempt": {"namespaces": ["other"]}}).must()
        assert release.secret() == before
        eventually(lambda: "cratedb/heap-ratio" in edit_heap(ns).err, "a denial after the upgrade")
        assert [line for line in webhook.log() if line["level"] == "error"] == []
        assert "PRIVATE KEY" not in json.dumps(webhook.log())

        account = f"--as=system:serviceaccount:{NAMESPACE}:stateguard"
        for forbidden in (
            "get secret/other",
            "list secrets",
            "create secrets --namespace=default",
            "patch statefulsets",
            "patch validatingwebhookconfiguration/other",
        ):
            assert plane.kubectl("auth", "can-i", "-n", NAMESPACE, account, *forbidden.split()).out == "no\n"

        webhook.process.send_signal(signal.SIGTERM)
        assert webhook.process.wait(30) == 0

    release.uninstall().must()
    kinds = "validatingwebhookconfigurations,mutatingwebhookconfigurations,clusterroles,clusterrolebindings,secrets,svc"
    assert plane.get(kinds, "-A", "-l", "app.kubernetes.io/name=stateguard")["items"] == []
    eventually(lambda: edit_heap(ns).code == 0, "edits to pass again")


def test_an_upgrade_from_the_first_release_under_traffic(release, plane, ns):
    """Its chart and its Secret. The program is today's, as it is for a moment in each upgrade."""
    release.install(ROOT / "tests" / "released" / "0.1" / "chart").must()
    ns.create_example("cratedb")
    with pod(plane) as webhook, ThreadPoolExecutor(1) as pool:
        await_ready(webhook)
        eventually(lambda: calls_webhook(plane), "the API server to call the Service")
        before, answers = release.secret(), []
        upgrade = pool.submit(release.install)
        while not upgrade.done() or len(answers) < 10:
            answers.append(edit_heap(ns).err)
        upgrade.result().must()
        assert [answer for answer in answers if "cratedb/heap-ratio" not in answer] == []
        assert release.secret() == before
        eventually(lambda: release.bundles() == {before["ca.crt"]}, "the new webhooks to get the CA")


@pytest.mark.parametrize(("release", "flag"), [(3, "--atomic"), (4, "--rollback-on-failure")], indirect=["release"])
def test_an_install_whose_pods_never_start_leaves_no_webhook(release, plane, flag):
    result = helm(release.program, "install", "sg", CHART, "--wait", flag, "--timeout=3s", plane=plane)
    assert "uninstalled" in result.err
    assert plane.kubectl("get", *CONFIGURATIONS, "--ignore-not-found").must() == ""


def test_replicas_that_start_together_share_one_ca(release, plane, tmp_path):
    release.install().must()
    folders = [tmp_path / name for name in "abcd"]
    commands = [pod_command(plane, folder, "127.0.0.1:0") for folder in folders]
    with contextlib.ExitStack() as stack:
        replicas = []
        starters = [
            threading.Thread(target=lambda c=c, f=f: replicas.append(stack.enter_context(started(c, f))))
            for c, f in zip(commands, folders, strict=True)
        ]
        for starter in starters:
            starter.start()
        for starter in starters:
            starter.join()
        for replica in replicas:
            await_ready(replica)
        secret = release.secret()
        assert [served_certificate(f"127.0.0.1:{replica.port}") for replica in replicas] == [secret["tls.crt"]] * 4
        assert release.bundles() == {secret["signer.crt"]}


def test_a_wiped_bundle_or_secret_comes_back(release, plane):
    release.install().must()
    with pod(plane, "--cert-poll=200ms") as webhook:
        await_ready(webhook)
        secret = release.secret()
        for configuration in CONFIGURATIONS:
            plane.kubectl(
                "patch",
                configuration,
                "--type=json",
                "-p",
                '[{"op": "remove", "path": "/webhooks/0/clientConfig/caBundle"}]',
            ).must()
        plane.kubectl("-n", NAMESPACE, "patch", "secret/stateguard-certs", "-p", '{"data": null}').must()
        eventually(
            lambda: release.secret() == secret and release.bundles() == {secret["ca.crt"]}, "both to be restored"
        )

        plane.kubectl("delete", *CONFIGURATIONS).must()
        release.install().must()
        eventually(lambda: calls_webhook(plane), "an upgrade to undo the off switch")


@pytest.mark.parametrize("release", [3, 4], indirect=True, ids="helm{}".format)
def test_the_runbook_switches_it_off_and_replaces_a_leaked_ca(release, plane, ns):
    release.install().must()
    ns.create_example("cratedb")
    with pod(plane) as webhook:
        await_ready(webhook)
        leaked = release.secret()["signer.crt"]
        plane.kubectl("delete", *CONFIGURATIONS).must()
        eventually(lambda: edit_heap(ns).code == 0, "edits to pass")
        release.install().must()
        eventually(lambda: "cratedb/heap-ratio" in edit_heap(ns).err, "a denial after the upgrade")
        release.uninstall().must()
    release.install().must()
    with pod(plane) as webhook:
        await_ready(webhook)
        eventually(lambda: "cratedb/heap-ratio" in edit_heap(ns).err, "a denial under the new CA")
        [bundle] = release.bundles()
        assert release.secret()["signer.crt"] in bundle
        assert leaked not in bundle


def test_the_secret_of_release_0_1_stays_in_use(release, plane, tmp_path):
    # Its keys are the fixture. The pairs are made here, so that no private key is committed and none expires.
    release.install().must()
    run([BINARY, "certs", "--dir", tmp_path, "--host", f"stateguard.{NAMESPACE}.svc", "--days", "3650"]).must()
    layout = json.loads((ROOT / "tests" / "released" / "0.1" / "certificate-secret.json").read_text())
    stored = {key: (tmp_path / file).read_text() for key, file in layout.items()}
    plane.kubectl("-n", NAMESPACE, "patch", "secret/stateguard-certs", "-p", json.dumps({"stringData": stored})).must()
    with pod(plane) as webhook:
        await_ready(webhook)
        assert release.secret() == stored
        assert served_certificate(service_address(plane)) == stored["tls.crt"]


def test_it_is_not_ready_until_both_bundles_trust_it(release, plane):
    release.install().must()
    plane.kubectl("delete", CONFIGURATIONS[1]).must()
    with pod(plane, "--cert-poll=1s") as webhook:
        eventually(lambda: webhook.logged("cannot keep the certificates"), "the cause in the log")
        assert (webhook.get("/healthz")[0], webhook.get("/readyz")[0]) == (200, 503)
        release.install().must()
        await_ready(webhook)


def test_no_call_fails_while_leaf_and_ca_rotate(release, plane, ns):
    release.install().must()
    ns.create_example("cratedb")
    short = ("--cert-lifetime=9s", "--ca-lifetime=21s", "--cert-poll=200ms")
    with pod(plane, *short) as webhook, pod(plane, *short, listen="127.0.0.1:0"):
        await_ready(webhook)
        eventually(lambda: calls_webhook(plane), "the API server to call the Service")
        address, link = service_address(plane), plane.connect()
        host, port = address.split(":")
        path = f"/apis/cloud.crate.io/v1/namespaces/{ns.name}/cratedbs/meters?dryRun=All"
        first_signer, leaves = release.secret()["signer.crt"], set()

        def call_once_more():
            # This edit fails closed, so a call that fails cannot pass for an allowed one.
            status, text = plane.call(link, "PATCH", path, {"spec": {"cluster": {"version": "6.0.0"}}})
            assert status == 200, text
            # The API server keeps its connections. This is the handshake that a new one would make.
            [bundle, *_] = release.bundles()
            with socket.create_connection((host, int(port))) as raw:
                tls = ssl.create_default_context(cadata=bundle)
                with tls.wrap_socket(raw, server_hostname=f"stateguard.{NAMESPACE}.svc") as secured:
                    leaves.add(secured.getpeercert()["serialNumber"])
            return first_signer not in bundle

        eventually(call_once_more, "the first CA to be retired", 90)
        assert len(leaves) >= 3


def test_your_own_secret(release, plane, tmp_path):
    run([BINARY, "certs", "--dir", tmp_path, "--host", f"stateguard.{NAMESPACE}.svc"]).must()
    files = [f"--from-file={tmp_path / name}" for name in ("tls.crt", "tls.key", "ca.crt")]
    plane.kubectl("-n", NAMESPACE, "create", "secret", "generic", "own", *files).must()
    release.install(certificates={"mode": "secret", "secretName": "own"}).must()
    with pod(plane):
        eventually(lambda: calls_webhook(plane), "the API server to call the Service")
        assert release.bundles() == {(tmp_path / "ca.crt").read_text()}


def test_the_namespace_owns_the_configurations_where_the_server_publishes_no_ca(release, plane, tmp_path):
    """The test writes the Secret in cert-manager's place, and leaves out the objects that only it would read."""
    run([BINARY, "certs", "--dir", tmp_path]).must()
    files = [f"--from-file={tmp_path / name}" for name in ("tls.crt", "tls.key", "ca.crt")]
    plane.kubectl("-n", NAMESPACE, "create", "secret", "generic", "stateguard-tls", *files).must()
    values = release.values | {"certificates": {"mode": "certManager"}}
    rendered = yaml.safe_load_all(helm(release.program, "template", "sg", CHART, values=values).must())
    objects = [item for item in rendered if item and "cert-manager.io" not in item["apiVersion"]]
    plane.apply(*objects).must()
    try:
        with pod(plane):
            eventually(
                lambda: all("ownerReferences" in item["metadata"] for item in plane.get(*CONFIGURATIONS)["items"]),
                "the server to set the owner",
            )
            assert release.bundles() == {""}
    finally:
        plane.kubectl("delete", "-f", "-", stdin="\n".join(map(json.dumps, objects))).must()


def test_your_own_pack(release, plane, ns):
    release.install().must()
    pack = ["--set-file", rf"policies.acme\.yaml={ROOT}/examples/acme/pack.yaml"]
    helm(release.program, "upgrade", "sg", CHART, "--reuse-values", *pack, plane=plane).must()
    ns.apply(
        manifest("db.example.com/v1", "Acme", "orders", spec={"pools": [{"name": "hot", "diskSize": "50Gi"}]})
    ).must()
    with pod(plane):
        eventually(lambda: calls_webhook(plane), "the API server to call the Service")
        assert "50Gi -> 30Gi (acme/disk-shrink)" in ns.patch("acme/orders", {"spec": {"pools": [{"name": "hot"}]}}).err


def test_the_commands_use_the_installed_settings_and_packs(release, plane, ns):
    def stateguard(*args, kubeconfig=plane.kubeconfig):
        return run([BINARY, *args], KUBECONFIG=str(kubeconfig))

    pack = yaml.safe_load((ROOT / "examples" / "acme" / "pack.yaml").read_text())
    pack["policies"] = [
        {
            "id": "acme/tier",
            "rule": "allowed-values",
            "path": "spec.tier",
            "oneOf": ["gold"],
            "harm": "a",
            "remedy": "b",
        }
    ]
    ns.apply(manifest("db.example.com/v1", "Acme", "orders", spec={"tier": "tin"})).must()
    assert "acme/tier" not in stateguard("scan", "-n", ns.name).text
    release.install(policies={"acme.yaml": json.dumps(pack)}, settings={"actions": {"pvc/shrink": "off"}}).must()
    with pod(plane):
        eventually(lambda: calls_webhook(plane), "the API server to call the Service")
        assert "acme/tier" in stateguard("scan", "-n", ns.name).out
        assert "Acme.db.example.com (" in stateguard("status").must().partition(", pack acme")[0].splitlines()[-1]
        assert "off under these settings" in stateguard("explain", "pvc/shrink").must()
        assert (stateguard("explain", "acme/tier").code, stateguard("explain", "acme/tier", "--offline").code) == (0, 2)

        ns.kubectl("create", "serviceaccount", "reader").must()
        resources = "--resource=validatingwebhookconfigurations,mutatingwebhookconfigurations,pvc"
        plane.kubectl("create", "clusterrole", ns.name, "--verb=get,list", resources).must()
        account = f"--serviceaccount={ns.name}:reader"
        plane.kubectl("create", "clusterrolebinding", ns.name, f"--clusterrole={ns.name}", account).must()
        reader = plane.kubeconfig_for("reader", {"token": ns.kubectl("create", "token", "reader").must().strip()})
        limited = stateguard("status", "-n", ns.name, kubeconfig=reader)
        assert (limited.code, "you lack the right" in limited.out, "not answering" in limited.out) == (2, True, False)
        assert "the installed settings and packs" in stateguard("scan", "-n", ns.name, kubeconfig=reader).out


def test_a_longer_time_in_the_installed_settings_holds_for_the_copy_of_a_secret(release, plane):
    def expire():
        return run([BINARY, "trash", "expire", "--dry-run", "-n", "gone"], KUBECONFIG=str(plane.kubeconfig)).must()

    release.install(settings={"trash": {"keepFor": "30d"}}).must()
    time = f"{datetime.now(UTC) - timedelta(days=5):%Y-%m-%dT%H:%M:%SZ}"
    notes = {"version": 1, "namespace": "gone", "name": "db", "time": time, "keepForSeconds": 60}
    copy = manifest("v1", "Secret", "kept-db")
    copy["metadata"]["labels"] = {"stateguard.dev/kept-secret-of": "gone"}
    copy["metadata"]["annotations"] = {"stateguard.dev/trash-notes": json.dumps(notes)}
    plane.apply(copy, flags=("-n", NAMESPACE)).must()
    assert "would be erased" not in expire()
    release.install().must()
    assert "would be erased" in expire()
    plane.kubectl("delete", "-n", NAMESPACE, "secret/kept-db").must()


def test_while_it_is_down_spec_edits_are_refused_and_other_edits_pass(release, plane, ns):
    plane.kubectl("create", "clusterrolebinding", ns.name, "--clusterrole=cluster-admin", "--group=rescue").must()
    release.install(settings={"exempt": {"groups": ["res*"]}}).must()
    ns.create_example("cratedb")
    eventually(lambda: "failed calling webhook" in edit_heap(ns).err, "a refusal")

    ns.create_example("statefulset")
    ns.kubectl("scale", "sts/ledger", "--replicas=1").must()
    ns.kubectl("annotate", "cratedb/meters", "a=b").must()
    ns.kubectl(
        "patch", "cratedb/meters", "--type=json", "-p", HEAP, "--dry-run=server", "--as=somebody", "--as-group=rescue"
    ).must()
    ns.kubectl("label", "namespace", ns.name, "stateguard.dev/mode=warn").must()
    eventually(lambda: edit_heap(ns).code == 0, "an edit in a warn namespace")
    ns.kubectl("label", "namespace", ns.name, "stateguard.dev/mode-").must()

    ns.patch("cratedb/meters", {"metadata": {"finalizers": ["example.com/operator"]}}).must()
    ns.kubectl("delete", "cratedb/meters", "--wait=false").must()
    ns.patch("cratedb/meters", {"metadata": {"finalizers": None}, "spec": {"written": "back"}}).must()
    assert ns.get("cratedbs")["items"] == []
