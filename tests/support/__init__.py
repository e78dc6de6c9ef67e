"""What the demo, the end-to-end tests and the benchmark share. It needs only the standard library."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("STATEGUARD", ROOT / "build" / "stateguard")).resolve()

Object = dict[str, Any]
T = TypeVar("T")


def eventually(probe: Callable[[], T], what: str, seconds: float = 30) -> T:
    """The first true result of `probe`."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)
    return result
