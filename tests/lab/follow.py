"""Compares what stateguard's follow-up says of an edit with what the lab saw come of it."""

import time

from lab.outcome import Observation, Outcome
from lab.report import Row
from lab.settle import NotReached
from lab.trial import Lab, Trial
from support import Object

BAD = ("Ignored", "Stuck", "Down")


def changes_in(trial: Trial) -> list[Object]:
    return list(trial.api.call("GET", f"/apis/stateguard.dev/v1alpha1/namespaces/{trial.name}/changes").body["items"])


def failure_of(change: Object) -> Object:
    """A trouble that has passed was reported all the same."""
    status: Object = change["status"]
    return status if status["outcome"] in BAD else status.get("failed", {})


def await_verdict(trial: Trial, earlier: list[Object]) -> str:
    """Returns what the follow-up reports about the Changes that came after `earlier`, or "" if it has no complaint."""
    known = {change["metadata"]["name"] for change in earlier}
    while True:
        trial.lab.pace.check_budget()
        changes = [change for change in changes_in(trial) if change["metadata"]["name"] not in known]
        if failures := list(filter(None, map(failure_of, changes))):
            return f"{failures[0]['outcome']}: {failures[0]['message']}"
        if all(change["status"]["outcome"] != "Following" for change in changes):
            return ""
        time.sleep(1)


def compare(row: Row, seen: Observation, is_harm: bool, report: str) -> None:
    verdicts = {
        (True, True): "followed",
        (True, False): "missed",
        (False, True): "false alarm",
        (False, False): "quiet",
    }
    row.verdict, row.outcomes = verdicts[is_harm, bool(report)], seen.outcomes()
    row.detail = "; ".join(filter(None, [report, seen.detail()]))


def follow(lab: Lab, old: Object, new: Object, is_suspect: bool, is_rollback: bool, row: Row) -> None:
    """The truth is what the step `harmful` would say of a suspect edit, and what `harmless` would say of another."""
    with lab.trial(new if is_rollback else old, "audit") as trial:
        if is_rollback:
            trial.must_send(new, old)
            trial.settle()
        earlier = changes_in(trial)
        trial.must_send(old, new)
        seen = trial.settle()
        if len(changes_in(trial)) == len(earlier):
            raise NotReached("the edit does not change the spec")
        report = await_verdict(trial, earlier)
    if not is_suspect:
        compare(row, seen, not seen.is_sound(), report)
        return
    if seen.outcomes() in ([Outcome.APPLIED], [Outcome.IGNORED]):
        seen.compare(lab.fresh(new))
    compare(row, seen, seen.outcomes() != [Outcome.APPLIED], report)
    if lab.shows_nowhere(seen, new):
        row.verdict = "no visible effect"
