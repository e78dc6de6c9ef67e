"""Changes of one field each, with values from the CRD's schema."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from lab.fields import Change
from lab.outcome import Outcome
from support import Object

# A field gets the first that its pattern takes.
TEXTS = ("other", "3Gi", "3", "3h", "3 3 * * *")


def other_values(schema: Object, now: Any) -> list[Any]:
    """Both directions where there are two, since operators seldom treat them alike."""
    if "enum" in schema:
        # Of the many spellings that a switch can have, one for each meaning.
        return (
            ["yes", "no"] if {"yes", "no"} <= set(schema["enum"]) else [each for each in schema["enum"] if each != ""]
        )
    kind = schema.get("type")
    if kind == "boolean":
        return [not now]
    if kind in ("integer", "number") or isinstance(now, int):
        if now is None:
            return [schema.get("minimum", 0) + 1]
        return [now * 2, now / 2] if isinstance(now, float) else [now + 1, now - 1]
    if kind == "array":
        return [[*(now or []), value] for value in other_values(schema.get("items", {}), None)[:1]]
    if kind == "object":
        if isinstance(inner := schema.get("additionalProperties"), dict) and inner.get("x-kubernetes-int-or-string"):
            return [(now or {}) | {"memory": "3Gi"}]
        is_map = schema.get("additionalProperties") or schema.get("x-kubernetes-preserve-unknown-fields")
        return [(now or {}) | {"lab": "other"}] if is_map else []
    if size := re.fullmatch(r"(\d+)([A-Za-z]*)", now or ""):
        return [f"{number}{size[2]}" for number in (int(size[1]) * 2, int(size[1]) // 2)]
    if version := re.fullmatch(r"(.*?)(\d+)((?:\.\d+)+)", now or ""):
        return [f"{version[1]}{int(version[2]) + step}{version[3]}" for step in (1, -1)]
    with contextlib.suppress(re.error, StopIteration):  # Python cannot read every pattern that Go can.
        fitting = (text for text in TEXTS if re.search(schema.get("pattern", ""), text))
        return ["fast" if now == "standard" else next(fitting)]
    return ["other"]


def walk(schema: Object, now: Any, path: str) -> Iterator[tuple[tuple[bool, bool], Change]]:
    if "properties" in schema:
        for key, inner in schema["properties"].items():
            step = key.replace(".", r"\.")
            yield from walk(inner, (now or {}).get(key, inner.get("default")), f"{path}.{step}")
    elif now and "properties" in schema.get("items", {}):
        yield from walk(schema["items"], now[0], f"{path}.0")
    else:
        values = [value for value in other_values(schema, now) if value != now]
        yield from (((now is None, now is None and i > 0), (path, value)) for i, value in enumerate(values))


def changes(version: Object, start: Object) -> list[Change]:
    """The fields that `start` sets come first, then one value for each other field, then the rest."""
    found = walk(version["schema"]["openAPIV3Schema"]["properties"]["spec"], start["spec"], "spec")
    return [change for _, change in sorted(found, key=lambda each: each[0])]


def draft(path: str, outcomes: list[Outcome]) -> Object:
    return {
        "id": "-".join(key.lower() for key in path.split(".")[1:] if not key.isdigit()),
        "rule": "frozen",
        "path": re.sub(r"\.0\b", "[*]", path),
        "action": "warn",
        "harm": f"Seen in the lab: {', '.join(outcomes)}.",
        "remedy": "Keep {old}.",
    }
