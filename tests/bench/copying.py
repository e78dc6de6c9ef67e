"""The commands of `stateguard migrate`'s Jobs, beside a bare rsync of the same files."""

import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bench import row, table
from support.control_plane import assets, control_plane, controllers
from support.faulty_proxy import faulty_proxy
from support.kubelet import kubelet, program
from support.migrating import Migrating, ready_for_jobs
from support.processes import run
from support.volumes import LiveNamespace, folder_class, remove_folders

SHAPES = {"32 files of 32 MiB": (32, 32 << 20), "20,000 files of 8 KiB": (20_000, 8 << 10)}


def commands_of_jobs(folder: Path) -> dict[str, list[str]]:
    """They are taken from a real migration, so that they cannot differ from the product's."""
    tools = assets() or sys.exit("this part needs a control plane: install micromamba, or set KUBEBUILDER_ASSETS")
    with control_plane(folder, tools) as plane, controllers(plane), ready_for_jobs(plane):
        plane.apply(folder_class()).must()
        ns = LiveNamespace(plane, "shop")
        with kubelet(ns) as node, faulty_proxy(plane) as proxy:
            Migrating(ns, proxy, 1).migrate("--storage-class", "folder-fast").must()
        remove_folders(plane)
    return {pod["metadata"]["name"].split("-")[1]: pod["spec"]["containers"][0]["command"] for pod in node.jobs}


def seconds_of(command: list[str], folder: Path) -> float:
    words = [f"{folder}{word}" if word in ("/old/", "/new/") else word for word in command[1:]]
    start = time.perf_counter()
    run([program("rsync") or "rsync", *words]).must()
    return time.perf_counter() - start


def measure() -> None:
    with tempfile.TemporaryDirectory(prefix="stateguard-") as name:
        folder = Path(name)
        commands = commands_of_jobs(folder) | {"bare": ["rsync", "--archive", "/old/", "/new/"]}
        table("Files", "rsync -a, s", "The copy, s", "Against rsync -a", "The comparison, s")
        for label, (count, size) in SHAPES.items():
            (folder / "old").mkdir()
            data = random.Random(1).randbytes(size)
            for i in range(count):
                (folder / "old" / str(i)).write_bytes(data)
            times: dict[str, list[float]] = {"bare": [], "copy": [], "verify": []}
            for _ in range(5):
                for task, samples in times.items():
                    if task != "verify":
                        shutil.rmtree(folder / "new", ignore_errors=True)
                        os.sync()
                    samples.append(seconds_of(commands[task], folder))
            bare, copy, verify = map(statistics.median, times.values())
            row(label, f"{bare:.2f}", f"{copy:.2f}", f"{copy / bare:.2f}x", f"{verify:.2f}")
            shutil.rmtree(folder / "old")
