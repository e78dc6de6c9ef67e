"""Fails each API call of `stateguard grow` in turn, with a file in each PV."""

import pytest

from support.faulty_proxy import Fault, faulty_proxy
from support.growing import Database, is_create, is_orphaning, resizing

pytestmark = [pytest.mark.sweep, pytest.mark.usefixtures("live_webhook")]


@pytest.fixture
def db(live):
    with faulty_proxy(live.plane) as proxy, resizing(live):
        yield Database(live, proxy)


def sweep(db, fault, prepare):
    """Grows the same StatefulSet again and again, and returns the calls that it failed.

    Polls and conflicts shift the numbers of the calls, so a call is known by its path and by the writes before it.
    """
    tried = {}

    def rule(call):
        before = frozenset((each.method, each.path, "held-by" in each.body) for each in db.proxy.calls if each.writes)
        key = (call.method, call.path, call.writes, "held-by" in call.body, '":null' in call.body, len(before))
        # A read or a dry run changes nothing, so its refusal stands for a lost answer and for a kill too.
        if db.proxy.failed or key in tried or (fault is not Fault.REFUSED and not call.writes):
            return None
        tried[key] = call
        return fault

    gibibytes = 2
    while True:
        size = f"{gibibytes}Gi"
        prepare(size)
        db.proxy.follow(rule)
        result, failed = db.grow(size), db.proxy.failed
        db.assert_data_is_there()
        if result.code == 0:
            db.assert_grown(size)
        else:
            assert failed, result.text
            assert "Done" not in result.out
            assert result.code == (-9 if fault is Fault.KILLED else 2), (failed, result.text)
            if not any(call.writes for call in db.proxy.calls):
                continue  # Nothing has changed, so the next round is the run that follows.
            db.proxy.follow(lambda _: None)
            again = db.grow(size)
            assert again.code == 0, (failed, again.text)
            db.assert_grown(size)
        db.assert_no_restart()
        if not failed:
            return list(tried.values())
        gibibytes += 1


@pytest.mark.parametrize("fault", Fault, ids=lambda fault: fault.name)
def test_each_call_fails(db, fault):
    calls = sweep(db, fault, lambda _: None)
    assert any(map(is_orphaning, calls))
    assert any(map(is_create, calls))
    # Each of the two PVCs is raised, held and released.
    assert sum(call.writes and "/persistentvolumeclaims/" in call.path for call in calls) >= 6


def test_each_call_of_the_second_run_loses_its_answer(db):
    assert any(map(is_create, sweep(db, Fault.LOST, db.cut_off)))
