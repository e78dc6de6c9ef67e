import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from engines.servers import SERVERS, VALUE, Exited, Server
from support import ROOT, Object
from support.processes import on_stop_signals

CACHE = ROOT / ".conda" / "engines"
TABLE = ROOT / "policies" / "packs" / "engines" / "pack.yaml"


@dataclass
class Step:
    old: str
    new: str
    expected: str


def read_steps(engine: Object) -> Iterator[Step]:
    refused = [text for rule in engine.get("refuses", []) for text in rule.get("ran", [])]
    for texts, expected in ((refused, "refused"), (engine.get("takes", []), "taken")):
        for text in texts:
            if not (versions := re.fullmatch(r"(\d[\d.]*) -> (\d[\d.]*)", text)):
                raise ValueError(f'{engine["name"]}: "{text}" is not of the form "16.4 -> 17.2"')
            if engine["name"] not in SERVERS:
                raise ValueError(f"{engine['name']} lists steps, but tests/engines/servers.py cannot run it")
            yield Step(versions[1], versions[2], expected)


@dataclass
class Trial:
    """Runs the steps of one engine in the folder `work`."""

    kind: type[Server]
    conda: str
    work: Path

    def installed(self, version: str) -> Path:
        prefix = CACHE / f"{self.kind.packages[0]}-{version}"
        if not (prefix / "installed").exists():
            print(f"Installing {prefix.name} from conda-forge", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            create = [self.conda, "create", "--yes", "--quiet", "--prefix", str(prefix)]
            packages = [f"{package}=={version}" for package in self.kind.packages]
            channel = ["--override-channels", "--channel", "conda-forge"]
            subprocess.run([*create, *channel, *packages], stdout=sys.stderr, check=True)
            (prefix / "installed").touch()
        return prefix

    def written(self, version: str) -> Path:
        """Files that this version wrote, and has itself read back after a restart."""
        server = self.kind(self.installed(version), self.work / version)
        if not server.folder.exists():
            server.folder.mkdir()
            server.create()
            with server.running():
                server.write()
            with server.running():
                if VALUE not in server.read():
                    raise RuntimeError(f"{version} does not read back its own files")
        return server.data

    def outcome(self, step: Step) -> tuple[str, str]:
        """What the new version does on the files of the old one, and the words of its log that say why."""
        self.written(step.new)
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            server = self.kind(self.installed(step.new), Path(folder))
            shutil.copytree(self.written(step.old), server.data)
            try:
                with server.running():
                    return ("taken", "") if VALUE in server.read() else ("started without the data", "")
            except Exited as log:
                for words in server.refusals:
                    if reason := re.search(re.escape(words) + ".{0,100}", str(log)):
                        return "refused", reason[0]
                return "ended for an unknown reason", str(log)[-2000:]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check-engines")
    parser.add_argument("table", metavar="TABLE", type=Path, nargs="?", default=TABLE)
    parser.add_argument("--engine", action="append", choices=SERVERS, help="run only this engine; may be repeated")
    parser.add_argument("--conda", default="micromamba", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    on_stop_signals(lambda *_: sys.exit(2))
    try:
        table = yaml.safe_load(arguments.table.read_text())
        engines = {engine["name"]: list(read_steps(engine)) for engine in table["engines"]}
    except (OSError, ValueError, KeyError, TypeError, yaml.YAMLError) as fault:
        parser.error(f"cannot read {arguments.table} as an engine table: {fault}")
    chosen = {name: steps for name, steps in engines.items() if steps and name in (arguments.engine or SERVERS)}
    if not chosen:
        parser.error(f"{arguments.table} lists no step to run")

    passed = failed = 0
    for name, steps in chosen.items():
        with tempfile.TemporaryDirectory(prefix="stateguard-") as work:
            Path(work).chmod(0o711)  # The servers may run as another user.
            trial = Trial(SERVERS[name], arguments.conda, Path(work))
            for step in steps:
                try:
                    outcome, reason = trial.outcome(step)
                except (Exited, RuntimeError, OSError, subprocess.SubprocessError) as fault:
                    parser.exit(2, f"could not run {name} {step.old} -> {step.new}: {str(fault)[-2000:]}\n")
                line = f"{name} {step.old} -> {step.new}: {outcome}" + (f" ({reason})" if reason else "")
                if outcome == step.expected:
                    passed += 1
                    print(f"ok   {line}", flush=True)
                else:
                    failed += 1
                    print(f"FAIL {line}, but the table says {step.expected}", flush=True)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


sys.exit(main())
