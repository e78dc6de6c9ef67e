"""The five steps. Each trial fills in one row of the report."""

import fnmatch
import itertools
import json
import re
from collections.abc import Callable, Iterator
from functools import partial

from lab import explore
from lab.cases import Case
from lab.fields import Change, changed
from lab.follow import follow
from lab.outcome import Observation, Outcome
from lab.record import RECORDED
from lab.report import Row
from lab.settle import NotReached
from lab.trial import Lab, Trial
from support import Object, eventually
from support.objects import commands_in, override_in

STEPS = ("harmful", "harmless", "fix", "overlap", "explore")
# This step needs stateguard without the pack, so it runs alone.
FOLLOW = "follow"
Job = tuple[Row, Callable[[Row], None]]


def note(row: Row, verdict: str, seen: Observation, remark: str = "") -> None:
    row.verdict, row.outcomes, row.detail = verdict, seen.outcomes(), "; ".join(filter(None, [remark, seen.detail()]))


def harmful(lab: Lab, case: Case, row: Row) -> None:
    with lab.trial(case.old) as trial:
        if case.policy not in trial.reported(case.old, case.new):
            raise NotReached("the policy does not report it with this operator's version and objects")
        trial.must_send(case.old, case.new)
        seen = trial.settle()
    if case.old and case.new and seen.outcomes() == [Outcome.APPLIED]:
        seen.compare(lab.fresh(case.new))
    note(row, "contradicted" if seen.outcomes() == [Outcome.APPLIED] else "confirmed", seen)


def harmless(lab: Lab, case: Case, base: Object, row: Row) -> None:
    if case.pretends:
        raise NotReached("the case rests on made-up surroundings")
    undoes = case.rolls_back_to(base)
    with lab.trial(case.new if undoes else case.old) as trial:
        if undoes:
            trial.must_send(case.new, case.old)
            trial.settle()
        trial.set_mode("enforce")
        answer = trial.send(case.old, case.new)
        if answer.code == 403:
            row.verdict, row.detail = "failed", answer.text
        elif not answer.ok:
            raise NotReached(f"the API server refuses it: {answer.text}")
        else:
            seen = trial.settle()
            note(row, "settled" if seen.is_sound() else "failed", seen, answer.text)


def normal_life(lab: Lab, row: Row) -> None:
    stages = [None, *itertools.accumulate(lab.edits, changed, initial=lab.start), None]
    names = ["create", *(path for path, _ in lab.edits), "delete"]
    with lab.trial(None, "enforce", {RECORDED: "true"}) as trial:
        for name, (old, new) in zip(names, itertools.pairwise(stages), strict=True):
            answer = trial.send(old, new)
            seen = trial.settle()
            if not (answer.ok and seen.is_sound()):
                return note(row, "failed", seen, f"at {name}: {answer.text}")
            row.detail += f"{name}: {', '.join(seen.outcomes())}. "
    row.verdict = "settled"


def follow_advice(trial: Trial, case: Case, text: str) -> list[str]:
    """Returns what went wrong."""
    commands = commands_in(text)
    if any(command.startswith("kubectl") and " edit " in command for command in commands):
        raise NotReached("the advice opens an editor")
    if "override this, make the edit" in text.lower():
        trial.paste(override_in(text)).must()
        trial.must_send(case.old, case.new)
        trial.settle()
    failed = [f"`{each}`: {result.err}" for each in commands if (result := trial.paste(each)).code]
    if "first run" in text and not (again := trial.send(case.old, case.new)).ok:
        failed.append(again.text)
    return failed


def fix(lab: Lab, case: Case, row: Row) -> None:
    with lab.trial(case.old, "enforce") as trial:
        text, claims = trial.send(case.old, case.new, "?dryRun=All").text, trial.before.claims()
        if case.policy not in text:
            raise NotReached("the policy does not report it with this operator's version and objects")
        if not (commands_in(text) or "Fix: Keep" in text):
            raise NotReached("the advice is prose: " + " ".join(re.findall("Fix: (.*)", text)))
        failed = follow_advice(trial, case, text)
        trial.settle()
        if not trial.look()[0]:
            trial.must_send(None, case.old)
            trial.settle()
        stored = trial.look()[0]
        answer = trial.send(stored, changed(stored, *lab.edits[:1]))
        seen = trial.settle()
    if not claims.keys() <= seen.after.claims().keys():
        failed.append("the claims are not the same ones")
    if lab.edits and not (answer.ok and seen.is_sound() and Outcome.IGNORED not in seen.outcomes()):
        failed.append(f"the next edit does not work {answer.text}")
    note(row, "failed" if failed else "works", seen, "; ".join(failed or commands_in(text) or ["kept the old value"]))


def judge(row: Row, policies: list[str], seen: Observation, is_harm: bool) -> None:
    row.policy = ", ".join(policies)
    note(row, "harmless" if not is_harm else "reported" if policies else "unreported", seen)


def overlap(lab: Lab, first: Change, second: Change | None, row: Row) -> None:
    middle = changed(lab.start, first)
    last = changed(middle, second) if second else lab.start
    with lab.trial(lab.start) as trial:
        trial.must_send(lab.start, middle)
        effect = trial.before.effect()
        try:
            eventually(lambda: trial.look()[1].effect() != effect, "the first edit to begin", lab.pace.patience)
        except TimeoutError as error:
            raise NotReached(error) from None
        stored, state = trial.look()
        answer = trial.send(middle, last)
        if not answer.ok:
            raise NotReached(f"the API server refuses it: {answer.text}")
        seen = trial.settle()
    if second:
        seen.compare(lab.fresh(last))
    else:
        after = seen.after.effect()
        seen.lost = [key for key, value in effect.items() if after.get(key) != value]
    policies = sorted({each["policy"] for each in lab.findings(stored, answer.body, state)})
    judge(
        row, policies, seen, bool(seen.lost or seen.deleted_claims()) or not seen.is_sound() or not seen.after.ready()
    )


def explored(lab: Lab, change: Change, row: Row) -> None:
    new = changed(lab.start, change)
    with lab.trial(None) as trial:
        if not (answer := trial.send(None, new, "?dryRun=All")).ok:
            raise NotReached(f"the API server refuses it: {answer.text}")
        if not (policies := sorted({each["policy"] for each in lab.findings(lab.start, new)})):
            trial.begin(lab.start)
            policies = trial.reported(lab.start, new)  # Some need what runs as evidence.
        if policies:
            row.policy, row.verdict = ", ".join(policies), "reported"
            return
        trial.must_send(lab.start, new)
        seen = trial.settle()
    if seen.outcomes() in ([Outcome.APPLIED], [Outcome.IGNORED]):
        seen.compare(lab.fresh(new))
    invisible = lab.shows_nowhere(seen, new)
    judge(row, [], seen, seen.outcomes() != [Outcome.APPLIED] and not invisible)
    if invisible:
        row.verdict = "no visible effect"
    elif row.verdict == "unreported":
        row.draft = explore.draft(change[0], row.outcomes)


def label(change: Change | None) -> str:
    return f"{change[0]}={json.dumps(change[1])}" if change else "its undoing"


def by_turns(queues: list[list[Job]]) -> list[Job]:
    return [job for turn in itertools.zip_longest(*queues) for job in turn if job]


def plan(lab: Lab, steps: list[str], patterns: list[str], cases: list[Case], base: Object) -> list[Job]:
    """Steps take turns, and so do policies, so that a short budget reaches some of each. `harmful` gets most."""
    matching = (case.policy for each in patterns for case in cases if fnmatch.fnmatch(case.policy, each))
    groups = [[case for case in cases if case.policy == policy] for policy in dict.fromkeys(matching)]

    def of_cases(step: str, group: list[Case]) -> Iterator[Job]:
        for case in group:
            row = Row(step, case.policy, case.name)
            if step == "harmless" and not case.harmful:
                yield row, partial(harmless, lab, case, base)
            elif step == "harmful" and case.harmful:
                yield row, partial(harmful, lab, case)
            elif step == FOLLOW and case.old and case.new and not case.pretends:
                yield row, partial(follow, lab, case.old, case.new, case.harmful, case.rolls_back_to(base))
            elif step == "fix" and case.harmful and case.old:
                yield row, partial(fix, lab, case)
                return

    queues = {step: by_turns([list(of_cases(step, group)) for group in groups]) for step in (*STEPS[:3], FOLLOW)}
    queues[FOLLOW][:0] = [
        (Row(FOLLOW, "", label(edit)), partial(follow, lab, lab.start, changed(lab.start, edit), False, False))
        for edit in lab.edits
    ]
    queues["harmless"].insert(0, (Row("harmless", "", "normal life"), partial(normal_life, lab)))
    queues["overlap"] = [
        (Row("overlap", "", f"{label(first)}, then {label(second)}"), partial(overlap, lab, first, second))
        for first in lab.edits
        for second in [*lab.edits, None]
        if second != first
    ]
    queues["explore"] = [
        (Row("explore", "", label(change)), partial(explored, lab, change))
        for change in explore.changes(lab.definition.version, lab.start)
    ]
    turns = {step: 3 if step == "harmful" else 1 for step in steps}
    return by_turns([queues[step][i::count] for step, count in turns.items() for i in range(count)])
