"""A pack's cases, as edits that can be sent."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

from lab.fields import Change, changed
from support import BINARY, Object
from support.processes import run

# What a case only pretends about its surroundings.
PRETENCES = ("claims", "cluster", "unavailable", "mode", "user", "operatorVersion")


@dataclass
class Case:
    policy: str
    name: str
    old: Object | None
    new: Object | None
    harmful: bool
    pretends: bool

    def rolls_back_to(self, base: Object) -> bool:
        """A harmless rollback needs its history, so the edit that it takes back has to be made first."""
        if self.harmful or not self.old or not self.new:
            return False
        return bool(self.new["spec"] == base.get("spec") != self.old["spec"])


def read_pack(folder: Path) -> tuple[str, Object]:
    """Its name, and its cases as written."""
    documents = [each for path in sorted(folder.glob("*.yaml")) for each in yaml.safe_load_all(path.read_text())]
    name = next(each["metadata"]["name"] for each in documents if each["kind"] == "PolicyPack")
    written = [each["cases"] for each in documents if each["kind"] == "PolicyCases"]
    return name, {f"{policy}: {case['name']}": case for each in written for policy in each for case in each[policy]}


def read_edits(folder: Path) -> list[Object]:
    return [json.loads(line) for line in run([BINARY, "test", "--print-edits", folder]).must().splitlines()]


def usual_start(edits: list[Object]) -> Object:
    """Most cases start from the cases' `object` as it is, and only here does it have its fixtures filled in."""
    [(text, _)] = Counter(json.dumps(edit["old"], sort_keys=True) for edit in edits if edit["old"]).most_common(1)
    return dict(json.loads(text))


def read_cases(edits: list[Object], written: Object, kind: str, always: list[Change]) -> list[Case]:
    cases = []
    for edit in edits:
        case = written[f"{edit['policy']}: {edit['name']}"]
        if case.keys() & {"scan", "scale", "unavailable"} or (edit["new"] or edit["old"])["kind"] != kind:
            continue
        old, new = (edit[side] and changed(edit[side], *always) for side in ("old", "new"))
        if case["expect"] != "pass":  # Another policy may stop those.
            harmful = case["expect"] != "allow"
            # The lab sends no options with a delete.
            pretends = any(key in case for key in PRETENCES) or bool(case.get("delete"))
            cases.append(Case(edit["policy"], edit["name"], old, new, harmful, pretends))
    return cases
