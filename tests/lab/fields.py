"""Field paths such as `spec.pools.0.size`, and patches. A dot inside a key has a backslash before it."""

import copy
import re
from collections.abc import Iterator
from typing import Any

import yaml

from support import Object

Change = tuple[str, Any]


def parse_change(text: str) -> Change:
    path, value = text.split("=", 1)
    return path, yaml.safe_load(value)


def changed(body: Object, *changes: Change) -> Object:
    result = copy.deepcopy(body)
    for path, value in changes:
        *parents, last = (key.replace(r"\.", ".") for key in re.split(r"(?<!\\)\.", path))
        place: Any = result
        for key in parents:
            place = place[int(key)] if isinstance(place, list) else place.setdefault(key, {})
        place[int(last) if isinstance(place, list) else last] = value
    return result


def merge_patch(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: merge_patch(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def leaves(value: Any, path: str = "") -> Iterator[Change]:
    """Entries of a list go by their name where they have one."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for i, item in enumerate(value):
            yield from leaves(item, f"{path}.{item.get('name', i) if isinstance(item, dict) else i}")
    else:
        yield path, value
