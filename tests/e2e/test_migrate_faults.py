"""Fails each API call of `stateguard migrate` in turn, with a file in the PV."""

import itertools
import re

import pytest

from support.faulty_proxy import Fault, faulty_proxy
from support.growing import SET, is_create
from support.kubelet import kubelet
from support.migrating import Migrating, ready_for_jobs

pytestmark = [pytest.mark.sweep, pytest.mark.usefixtures("live_webhook")]


@pytest.fixture(scope="module", autouse=True)
def jobs(live_plane):
    with ready_for_jobs(live_plane):
        yield


@pytest.fixture
def db(live):
    with kubelet(live), faulty_proxy(live.plane) as proxy:
        yield Migrating(live, proxy, 1)


def shape_of(call):
    """Generated names and the number of polls differ from run to run."""
    path = re.sub(r"(pvc-|(?<=stateguard-)[a-z]+-)[0-9a-z-]+|(?<=%3D).*|(?<=db)\d+", "", call.path)
    return call.method, path, "aborting" in call.body


def each_failure(db, fault):
    """Arms the proxy for a call that it has not failed yet, until a round has none left."""
    tried = set()

    def rule(call):
        writes = [shape_of(each) for each in db.proxy.calls if each.writes]
        # A failed read leaves the cluster as the write before it did, so each kind of read is failed once.
        key = (shape_of(call), writes.count(shape_of(call)) if call.writes else None)
        if db.proxy.failed or key in tried or (fault is Fault.REFUSED) == call.writes:
            return None
        tried.add(key)
        return fault

    while True:
        db.proxy.follow(rule)
        failed = db.proxy.failed
        yield failed
        if not failed:
            assert len(tried) >= 10
            return


@pytest.mark.parametrize(
    ("fault", "aborts"),
    [(Fault.KILLED, False), (Fault.LOST, True), (Fault.REFUSED, False)],
    ids=["kill", "lose", "refuse"],
)
def test_each_call_of_a_move_fails(db, fault, aborts):
    current = "folder"
    for failed in each_failure(db, fault):
        other = "folder-fast" if current == "folder" else "folder"
        result = db.migrate("--storage-class", other)
        assert result.code == 0 or (failed and "Done" not in result.out), result.text
        assert db.files[0].read_text() == "precious"
        has_written = any(call.writes for call in db.proxy.calls)
        db.proxy.follow(lambda _: None)
        if result.code and has_written and aborts:
            again = db.migrate("--abort")
            assert again.code == 0 or "only the cleaning up is left" in again.err, (failed, again.text)
            if again.code:
                db.migrate().must()
        elif result.code and has_written:
            db.migrate("--storage-class", other).must()
        current = db.get(SET)["spec"]["volumeClaimTemplates"][0]["spec"]["storageClassName"]
        assert current == other or (result.code and (aborts or not has_written)), (failed, result.text)
        db.assert_runs_on(current)
        db.files = db.files_now()


def test_each_call_of_an_abort_is_killed(db):
    for failed in each_failure(db, Fault.KILLED):
        rule = db.proxy.rule
        db.proxy.follow(lambda call: Fault.KILLED if is_create(call) else None)
        assert db.migrate("--storage-class", "folder-fast").code < 0
        db.proxy.rule, db.proxy.calls, db.proxy.failed = rule, [], failed
        if db.migrate("--abort").code:
            assert failed
            db.proxy.follow(lambda _: None)
            db.migrate("--abort").must()
        db.assert_runs_on("folder")
        assert db.files_now() == db.files


def test_each_call_of_a_rename_is_killed(db):
    names = (f"db{number or ''}" for number in itertools.count())
    old = next(names)
    for failed, new in zip(each_failure(db, Fault.KILLED), names, strict=False):
        if db.migrate("--rename", new, target=f"sts/{old}").code:
            assert failed
            db.proxy.follow(lambda _: None)
            # It has nothing left to rename if only the ConfigMap was left.
            db.migrate("--rename", new, target=f"sts/{old}")
        db.assert_nothing_is_left()
        assert db.files_now(new) == db.files
        assert db.files[0].read_text() == "precious"
        db.manifest["metadata"]["name"] = old = new
        db.live.apply(db.manifest).must()
        db.live.kubectl("wait", f"sts/{new}", "--for=jsonpath={.status.readyReplicas}=1").must()
