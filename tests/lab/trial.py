"""One resource in a namespace of its own."""

import contextlib
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from crds.definitions import Definition
from lab.api import Answer, Api
from lab.fields import Change, merge_patch
from lab.node import storage_classes
from lab.outcome import Observation, Outcome, State
from lab.settle import NotReached, Pace, settle
from lab.troubles import Troubles
from support import BINARY, Object, eventually
from support.control_plane import ControlPlane
from support.objects import Namespace
from support.processes import run

MODE = "stateguard.dev/mode"
WRITTEN_BY_USERS = ("name", "labels", "annotations", "finalizers")


@dataclass
class Lab:
    plane: ControlPlane
    api: Api
    troubles: Troubles
    pace: Pace
    definition: Definition
    start: Object
    edits: list[Change]
    companions: list[Path]
    guard_flags: list[str | Path]
    numbers: Iterator[int] = field(default_factory=itertools.count)
    created: dict[str, State] = field(default_factory=dict)

    @property
    def plural(self) -> str:
        return str(self.definition.crd["spec"]["names"]["plural"])

    @contextlib.contextmanager
    def trial(self, body: Object | None, mode: str = "off", labels: Object | None = None) -> Iterator["Trial"]:
        self.pace.check_budget()
        trial = Trial(self, mode, labels or {})
        try:
            if body:
                trial.begin(body)
            yield trial
        finally:
            self.api.call("DELETE", self.api.path(self.plural, trial.name))

    def await_operator(self) -> None:
        """Until it has shown that it works, its silence would pass for an ignored edit."""
        with self.trial(None) as trial:
            trial.must_send(None, self.start)
            try:
                eventually(lambda: trial.look()[1].ready(), "the operator to start a pod", 90)
            except TimeoutError as error:
                raise NotReached(error) from None

    def fresh(self, body: Object) -> State:
        """What the operator makes of `body` when it is created that way."""
        key = json.dumps(body["spec"], sort_keys=True) + body["metadata"]["name"]
        if key not in self.created:
            with self.trial(None) as twin:
                twin.send(None, body)
                self.created[key] = twin.settle().after
        return self.created[key]

    def shows_nowhere(self, seen: Observation, body: Object) -> bool:
        """A field that shows nowhere even at creation is beyond the lab, unless it keeps that from starting."""
        return seen.outcomes() == [Outcome.IGNORED] and not seen.lost and self.fresh(body).ready() > 0

    def findings(self, old: Object | None, new: Object | None, state: State | None = None) -> list[Object]:
        """What stateguard says of an edit, whatever the mode of its namespace."""
        found = [item for items in (state.objects.values() if state else []) for item in items.values()]
        sides: Object = {"old": [old], "new": [new], "objects": [*storage_classes(), *found]}
        command: list[str | Path] = [BINARY, "check", "-o", "json", *self.guard_flags]
        number = next(self.numbers)
        for side, items in sides.items():
            path = self.plane.folder / f"{side}-{number}.json"
            path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": list(filter(None, items))}))
            command += [f"--{side}", path]
        result = run(command)
        if result.code > 1:
            raise NotReached(result.err.strip())
        return list(json.loads(result.out)["findings"])


class Trial(Namespace):
    def __init__(self, lab: Lab, mode: str, labels: Object) -> None:
        self.lab, self.api, self.plane = lab, lab.api, lab.plane
        self.name = f"lab-{next(lab.numbers)}"
        self.api.call("POST", "/api/v1/namespaces", {"metadata": {"name": self.name, "labels": labels | {MODE: mode}}})
        for path in lab.companions:
            self.kubectl("apply", "--server-side", "-f", str(path)).must()
        self.mark()

    def set_mode(self, mode: str) -> None:
        self.api.call("PATCH", f"/api/v1/namespaces/{self.name}", {"metadata": {"labels": {MODE: mode}}})

    def look(self) -> tuple[Object, State]:
        return next(iter(self.api.named(self.lab.plural, self.name).values()), {}), State.of(self.api, self.name)

    def mark(self) -> None:
        """The next observation starts here."""
        self.before, self.known = self.look()[1], len(self.lab.troubles.of(self.name))

    def settle(self) -> Observation:
        seen = settle(self.lab.pace, self.before, self.look, lambda: self.lab.troubles.of(self.name)[self.known :])
        self.mark()
        return seen

    def placed(self, body: Object) -> Object:
        kept = {key: value for key, value in body["metadata"].items() if key in WRITTEN_BY_USERS}
        return {key: body[key] for key in body if key != "status"} | {"metadata": kept | {"namespace": self.name}}

    def send(self, old: Object | None, new: Object | None, query: str = "") -> Answer:
        if not old:
            return self.api.call("POST", self.api.path(self.lab.plural, self.name) + query, self.placed(new or {}))
        path = self.api.path_of(self.lab.plural, self.placed(old)) + query
        if not new:
            return self.api.call("DELETE", path)
        return self.api.call("PATCH", path, merge_patch(self.placed(old), self.placed(new)))

    def must_send(self, old: Object | None, new: Object | None) -> None:
        if not (answer := self.send(old, new)).ok:
            raise NotReached(f"the API server refuses it: {answer.text}")

    def begin(self, body: Object) -> None:
        self.must_send(None, body)
        seen = self.settle()
        if seen.stuck or seen.after.is_short_of_pods() or not seen.after.ready():
            raise NotReached(f"the resource to start from does not come up: {seen.detail()}")

    def reported(self, old: Object | None, new: Object | None) -> list[str]:
        """The policies that report this edit of the resource as it is stored now."""
        stored, state = self.look()
        sent = self.send(old, new, "?dryRun=All")
        if not sent.ok:
            raise NotReached(f"the API server refuses it: {sent.text}")
        return sorted({each["policy"] for each in self.lab.findings(stored, new and sent.body, state)})
