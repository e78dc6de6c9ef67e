import argparse
import contextlib
import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from crds.definitions import Definition, Kind, install, read_crds, served, stand_in_differences
from support import BINARY, Object
from support.control_plane import ControlPlane, assets, control_plane
from support.processes import on_stop_signals, run


@dataclass
class Sample:
    """The old or the new object of a case."""

    case: str
    side: str
    body: Object

    @property
    def kind(self) -> Kind:
        return self.body.get("apiVersion", ""), self.body.get("kind", "")


def read_samples(printed_edits: str) -> Iterator[Sample]:
    for edit in map(json.loads, printed_edits.splitlines()):
        for side in ("old", "new"):
            if edit[side] and edit["subresource"] != "scale":
                yield Sample(f"{edit['where']}: {edit['policy']}: {edit['name']}", side, edit[side])


def to_create(body: Object, definition: Definition) -> Object:
    """Without what a create cannot set, and without a namespace that would have to exist."""
    metadata = body.get("metadata") or {}
    result = body | {
        "metadata": {key: metadata[key] for key in metadata if key not in ("namespace", "resourceVersion")}
    }
    if "status" in definition.subresources:
        result.pop("status", None)
    return result


def refusals(plane: ControlPlane, samples: list[Sample], definitions: dict[Kind, Definition]) -> Iterator[str]:
    reasons: dict[str, str | None] = {}
    sides: dict[tuple[str, str], list[str]] = {}
    with contextlib.closing(plane.connect()) as link:
        for sample in samples:
            definition = definitions[sample.kind]
            body = to_create(sample.body, definition)
            key = json.dumps(body, sort_keys=True)
            if key not in reasons:
                path = f"{definition.collection()}?dryRun=All&fieldValidation=Strict"
                code, answer = plane.call(link, "POST", path, body)
                reasons[key] = None if code == 201 else json.loads(answer)["message"]
            if reason := reasons[key]:
                sides.setdefault((sample.case, reason), []).append(sample.side)
    for (case, reason), refused in sides.items():
        yield f"{case} ({' and '.join(refused)}): {reason}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check-cases")
    parser.add_argument("folder", metavar="CRD_FOLDER", type=Path)
    parser.add_argument("packs", metavar="PACK_DIR", nargs="*", default=[])
    arguments = parser.parse_args()
    on_stop_signals(lambda *_: sys.exit(2))
    if not (tools := assets()):
        parser.error("no etcd, kube-apiserver and kubectl: install micromamba, or set KUBEBUILDER_ASSETS")
    if not (definitions := served(read_crds(arguments.folder))):
        parser.error(f"found no CRD in {arguments.folder}")
    if not BINARY.is_file():
        parser.error(f"there is no {BINARY}")
    edits = run([BINARY, "test", "--print-edits", *arguments.packs])
    if edits.code != 0:
        parser.exit(2, edits.err)

    samples = list(read_samples(edits.out))
    known = [sample for sample in samples if sample.kind in definitions]
    refused: list[str] = []
    if known:
        with tempfile.TemporaryDirectory(prefix="stateguard-") as name, control_plane(Path(name), tools) as plane:
            install(plane, (definitions[sample.kind] for sample in known))
            refused = list(refusals(plane, known, definitions))

    for line in refused:
        print(f"REFUSED {line}")
    for line in stand_in_differences(definitions):
        print(f"NOTE {line}")
    for api_version, kind in sorted({sample.kind for sample in samples} - definitions.keys()):
        print(f"NOTE no CRD for {kind} {api_version}, so its objects were not tried")
    print(f"Objects tried: {len(known)}. Refusals: {len(refused)}.")
    return 1 if refused else 0


sys.exit(main())
