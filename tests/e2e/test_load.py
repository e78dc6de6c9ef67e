"""The server's cost follows the review, and not the cluster or its other tenants."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import eventually
from support.control_plane import control_plane
from support.faulty_proxy import faulty_proxy
from support.objects import claim_spec, manifest, prepare
from support.reviews import volume_lists, with_heap_in_each_pool
from support.volumes import add_bound_volume
from support.webhook import encoded, recorded_review, serving


@pytest.fixture(scope="module")
def plane(tools, tmp_path_factory):
    """No other test's lists or PVs are counted here."""
    with control_plane(tmp_path_factory.mktemp("plane"), tools) as started:
        prepare(started)
        yield started


def test_a_new_pvc_finds_its_released_pv_without_a_list(plane, webhook, ns):
    def warns_without_list():
        before = volume_lists(plane)
        answer = ns.apply(manifest("v1", "PersistentVolumeClaim", "a", spec=claim_spec("1Gi")), flags=dry_run).err
        return "pvc/beside-released-volume" in answer, volume_lists(plane) - before

    dry_run = ("--dry-run=server",)
    eventually(lambda: warns_without_list() == (False, 0), "the index")
    claim = {"metadata": {"namespace": ns.name, "name": "a", "uid": "1"}, "spec": {"volumeName": ns.name}}
    add_bound_volume(plane, plane.connect(), claim, "Released")
    eventually(lambda: warns_without_list() == (True, 0), "the index to learn of the PV")


def test_concurrent_reviews_share_lists(plane, ns):
    review = recorded_review("statefulset-delete")
    review["request"]["namespace"] = ns.name
    with faulty_proxy(plane) as proxy, serving("--kubeconfig", proxy.kubeconfig) as server:

        def claim_lists():
            return [call for call in proxy.calls if f"{ns.name}/persistentvolumeclaims?" in call.path]

        def hold_the_first(call):
            if claim_lists() == [call]:
                asked = f"/api/v1/namespaces/{ns.name}"
                eventually(lambda: sum(each.path == asked for each in proxy.calls) >= 20, "the other reviews")

        proxy.follow(hold_the_first)
        with ThreadPoolExecutor(20) as pool:
            assert all(answer["allowed"] for answer in pool.map(server.review, [review] * 20))
        assert 2 <= len(claim_lists()) <= 10


def test_work_stops_at_the_deadline():
    with serving() as server:
        body = encoded(with_heap_in_each_pool(2000))
        assert server.post(body, "/validate?timeout=2ms") == (503, "the review took longer than its timeout\n")
        assert "cratedb/heap-ratio" in json.dumps(server.post(body, "/validate?timeout=30s"))


def test_a_list_past_the_limit_is_refused():
    with serving() as server:
        review = with_heap_in_each_pool(1)
        for count, status in ((10_000, 200), (10_001, 413)):
            review["request"]["object"]["spec"]["hosts"] = ["a"] * count
            assert server.post(encoded(review))[0] == status
