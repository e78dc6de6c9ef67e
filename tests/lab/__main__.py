import argparse
import contextlib
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from crds.definitions import read_crds, served
from lab.cases import read_cases, read_edits, read_pack, usual_start
from lab.fields import changed, parse_change
from lab.isolation import isolate
from lab.record import recording
from lab.report import FAILURES, write_report
from lab.settle import NotReached
from lab.stage import staged
from lab.steps import FOLLOW, STEPS, Job, plan
from support import BINARY
from support.control_plane import assets
from support.processes import on_stop_signals

HERE = Path(__file__).resolve().parent
TOY = ["python3", "-m", "lab.toy"]


def absolute(text: str) -> Path:
    return Path(text).resolve()


def make_parser() -> argparse.ArgumentParser:
    usage = "scripts/lab [OPTION]... PACK_DIR CHECKOUT -- COMMAND..."
    parser = argparse.ArgumentParser(prog="scripts/lab", usage=usage)
    add = parser.add_argument
    add("pack", type=absolute, help="the folder of a pack and its cases")
    add("checkout", type=absolute, help="the operator's")
    add("command", nargs="+", help="starts the operator, in the checkout, with KUBECONFIG set")
    add("--crds", action="append", default=[], metavar="PATH", help="a file or folder in the checkout [.]")
    add("--start", type=absolute, metavar="FILE", help="the resource to start from [that of the cases]")
    add("--set", type=parse_change, action="append", default=[], metavar="PATH=VALUE", help="in every resource")
    add("--edit", type=parse_change, action="append", default=[], metavar="PATH=VALUE", help="an edit of normal life")
    add("--companion", type=absolute, action="append", default=[], metavar="FILE", help="applied in each namespace")
    add("--database", metavar="COMMAND", help="starts a stand-in database")
    add("--trials", type=absolute, metavar="FILE", help="Python whose jobs(lab, planned) gives the trials to run")
    add("--operator-version", metavar="VERSION", help="for the report, and the setting operatorVersions")
    add("--step", action="append", choices=[*STEPS, FOLLOW], help="[all but follow]")
    add("--policy", action="append", metavar="PATTERN", help="these, in this order [all]")
    add("--budget", type=float, default=60, metavar="MINUTES", help="[60]")
    add("--jobs", type=int, default=8, help="trials at a time [8]")
    add("--busy", metavar="REGEX", help="matches the resource's JSON while the operator is at work")
    add("--quiet", type=float, default=10, metavar="SECONDS", help="without progress, after which it is settled [10]")
    add("--patience", type=float, default=60, metavar="SECONDS", help="the same while busy or short of pods [60]")
    add("--output", type=absolute, default="build-lab", metavar="DIR", help="for the report and logs [build-lab]")
    add("--record", action="store_true", help="write normal life to tests/lab/recorded, not to the output")
    return parser


def stop(*_: object) -> None:
    """`timeout` signals twice, and the second must not cut the cleaning up short."""
    on_stop_signals(lambda *_: None)
    sys.exit(2)


def carry_out(job: Job) -> None:
    row, trial = job
    try:
        trial(row)
    except (NotReached, RuntimeError, OSError) as reason:
        row.detail += str(reason)
    print(" | ".join([row.step, *row.cells()]) + "\n", end="", flush=True)  # One write, since threads share the output.


def main() -> int:
    parser = make_parser()
    given = parser.parse_args()
    if not (tools := assets()) or not BINARY.is_file():
        parser.error(f"needs {BINARY} and a control plane: install micromamba, or set KUBEBUILDER_ASSETS")
    given.follows = FOLLOW in (given.step or [])
    if given.follows and len(given.step) > 1:
        parser.error("the step follow runs without the pack, so it cannot be combined with another")
    given.isolated = isolate()
    if not given.isolated and (given.checkout, given.command, given.database) != (HERE / "toy", TOY, None):
        parser.error("cannot make a network namespace with unshare, and no real operator runs without one")
    on_stop_signals(stop)

    try:
        pack, written = read_pack(given.pack)
        edits = read_edits(given.pack)
        base = changed(usual_start(edits), *given.set)
        start = changed(yaml.safe_load(given.start.read_text()), *given.set) if given.start else base
        cases = read_cases(edits, written, start["kind"], given.set)
        paths = [given.checkout / path for path in given.crds or ["."]]
        crds = [crd for path in paths if path.is_dir() for crd in read_crds(path)]
        crds += [crd for path in paths if not path.is_dir() for crd in yaml.safe_load_all(path.read_text()) if crd]
    except (OSError, RuntimeError, ValueError, yaml.YAMLError) as error:
        parser.error(str(error))
    definitions = served(crds)
    if not (own := definitions.pop((start["apiVersion"], start["kind"]), None)):
        parser.error(f"found no CRD for {start['kind']}: name it with --crds")

    given.output.mkdir(parents=True, exist_ok=True)
    target = (HERE / "recorded" if given.record else given.output) / f"{pack}.jsonl"
    with contextlib.ExitStack() as stack:
        lab = stack.enter_context(staged(given, tools, pack, [own, *definitions.values()], start))
        pool = stack.enter_context(ThreadPoolExecutor(given.jobs))
        # The results are written before the wait for the pool, since a trial may hang on a process that is gone.
        stack.enter_context(recording(lab.plane, own.crd["spec"]["group"], target))
        jobs = plan(lab, given.step or list(STEPS), given.policy or ["*"], cases, base)
        if given.trials:
            jobs = runpy.run_path(str(given.trials))["jobs"](lab, jobs)
        rows = [row for row, _ in jobs]
        stack.callback(write_report, given.output, pack, given.operator_version or "of unknown version", rows)
        stack.callback(setattr, lab.pace, "deadline", 0)  # A signal ends the trials that are under way.
        try:
            lab.await_operator()
        except NotReached as reason:
            parser.exit(2, f"{reason}. See {given.output / 'operator.log'}\n")
        list(pool.map(carry_out, jobs))
    print(f"The report is {given.output / 'report.md'}")
    return 1 if any(row.verdict in FAILURES for row in rows) else 0


sys.exit(main())
