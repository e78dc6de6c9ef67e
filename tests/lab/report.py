"""What the trials showed, as JSON and as Markdown."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from lab.outcome import Outcome
from support import Object

NOT_REACHED = "not reached"
FAILURES = ("contradicted", "failed", "unreported", "false alarm")


@dataclass
class Row:
    step: str
    policy: str
    name: str
    verdict: str = NOT_REACHED
    outcomes: list[Outcome] = field(default_factory=list)
    detail: str = ""
    draft: Object | None = None

    def cells(self) -> list[str]:
        texts = [self.policy, self.name, self.verdict, ", ".join(self.outcomes), self.detail]
        return [" ".join(text.split()).replace("|", "\\|") for text in texts]


def policy_verdicts(rows: list[Row]) -> dict[str, str]:
    found: dict[str, set[str]] = {}
    for row in rows:
        if row.step == "harmful":
            found.setdefault(row.policy, set()).add(row.verdict)
    order = ("contradicted", "confirmed", NOT_REACHED)
    return {policy: min(verdicts, key=order.index) for policy, verdicts in found.items()}


def write_report(folder: Path, pack: str, version: str, rows: list[Row]) -> None:
    policies = policy_verdicts(rows)
    report = {"pack": pack, "operatorVersion": version, "policies": policies}
    (folder / "report.json").write_text(json.dumps(report | {"trials": list(map(dataclasses.asdict, rows))}, indent=1))
    lines = [f"# {pack}, operator {version}", "", "| Policy | Verdict |", "| --- | --- |"]
    lines += [f"| {policy} | {verdict} |" for policy, verdict in policies.items()]
    for step in dict.fromkeys(row.step for row in rows):
        lines += ["", f"## {step}", "", "| Policy | Edit | Verdict | Outcome | Detail |", "| --- " * 5 + "|"]
        lines += [f"| {' | '.join(row.cells())} |" for row in rows if row.step == step]
    if drafts := {row.draft["id"]: row.draft for row in rows if row.draft}:
        text = yaml.safe_dump([each | {"id": f"{pack}/{name}"} for name, each in drafts.items()], sort_keys=False)
        lines += ["", "## Draft policies", "", f"```yaml\n{text}```"]
    (folder / "report.md").write_text("\n".join(lines) + "\n")
