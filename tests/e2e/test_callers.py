"""A review that a pod sends gets no lookup and no write. Addresses on loopback stand for those of pods."""

import contextlib
import http.client
import itertools
import json

import pytest

from support import BINARY
from support.control_plane import control_plane
from support.objects import manifest, prepare
from support.processes import run
from support.webhook import encoded, recorded_review, registered

ADDRESSES = (f"127.0.9.{number}" for number in itertools.count(1))


@contextlib.contextmanager
def pod_at(plane, namespace, address, **spec):
    plane.apply(manifest("v1", "ServiceAccount", "default"), flags=("-n", namespace)).must()
    pod = manifest("v1", "Pod", "caller", spec={"containers": [{"name": "a", "image": "a"}]} | spec)
    plane.apply(pod, flags=("-n", namespace)).must()
    status = json.dumps({"status": {"phase": "Running", "podIP": address, "podIPs": [{"ip": address}]}})
    plane.kubectl("patch", "-n", namespace, "pod/caller", "--subresource=status", "--type=merge", "-p", status).must()
    try:
        yield address
    finally:
        plane.kubectl("delete", "-n", namespace, "pod/caller", "--force").must()


def answer_from(address, webhook, review):
    link = http.client.HTTPSConnection("127.0.0.1", webhook.port, context=webhook.tls(), source_address=(address, 0))
    with contextlib.closing(link):
        link.request("POST", "/validate", encoded(review))
        return json.loads(link.getresponse().read())["response"]


@pytest.fixture(scope="module")
def plane(tools, tmp_path_factory):
    """It has stateguard's namespace, to which the server sends its dry run."""
    with control_plane(tmp_path_factory.mktemp("plane"), tools) as started:
        prepare(started)
        started.apply(manifest("v1", "Namespace", "stateguard")).must()
        yield started


@pytest.fixture
def made_up(ns):
    """The delete of a namespace, whose answer names the PVCs in it."""
    ns.bind_claim("payroll", "7Gi")
    review = recorded_review("statefulset-delete")
    review["request"] |= {
        "kind": {"group": "", "kind": "Namespace"},
        "resource": {"group": "", "resource": "namespaces"},
        "namespace": ns.name,
        "name": ns.name,
        "oldObject": manifest("v1", "Namespace", ns.name),
    }
    return review


def test_a_pod_learns_nothing_and_passes_no_delete(plane, ns, made_up):
    with registered(plane) as webhook, pod_at(plane, ns.name, next(ADDRESSES)) as address:
        assert "payroll" in json.dumps(answer_from(next(ADDRESSES), webhook, made_up))
        answer = answer_from(address, webhook, made_up)
        assert ("payroll" in json.dumps(answer), "restrictPods: false" in answer["status"]["message"]) == (False, True)
        assert "pvc/shrink" in answer_from(address, webhook, recorded_review("pvc-update-shrink"))["status"]["message"]
        assert answer_from(address, webhook, recorded_review("statefulset-update-image"))["allowed"]
        assert [line["pod"] for line in webhook.logged("a pod sends reviews")] == [f"{ns.name}/caller"]
        assert "pvc/shrink" not in json.dumps(webhook.log())


@pytest.mark.parametrize(("namespace", "spec"), [("kube-system", {}), ("default", {"hostNetwork": True})])
def test_a_tunnel_is_trusted_even_if_a_stale_pod_shows_its_address(plane, ns, made_up, namespace, spec):
    with (
        registered(plane) as webhook,
        pod_at(plane, namespace, next(ADDRESSES), **spec) as address,
        pod_at(plane, ns.name, address),
    ):
        assert "payroll" in json.dumps(answer_from(address, webhook, made_up))


def test_nobody_is_restricted_if_the_api_server_looks_like_a_pod(plane, ns, made_up):
    with (
        registered(plane) as webhook,
        pod_at(plane, "default", "127.0.0.1"),
        pod_at(plane, ns.name, next(ADDRESSES)) as address,
    ):
        assert "payroll" in json.dumps(answer_from(address, webhook, made_up))


def test_the_way_out(plane, ns, made_up, tmp_path):
    (tmp_path / "settings.yaml").write_text("restrictPods: false")
    with registered(plane, "--config", tmp_path / "settings.yaml") as webhook:
        with pod_at(plane, ns.name, next(ADDRESSES)) as address:
            assert "payroll" in json.dumps(answer_from(address, webhook, made_up))
        assert "pods are not restricted" in run([BINARY, "status", "--kubeconfig", plane.kubeconfig]).out
