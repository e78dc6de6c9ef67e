"""Starts a node, runs tests/cluster against it, and removes it again."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from node import images, packages
from node.sandbox import Unsupported, check_machine, running_node
from support import ROOT
from support.processes import environment, on_stop_signals

EXIT_UNSUPPORTED = 77


def run_suite(arguments: list[str]) -> int:
    programs = packages.unpacked(ROOT / "build" / "node-packages")
    # The node's users must be able to read this folder, which they may not in a checkout.
    with tempfile.TemporaryDirectory(prefix="stateguard-node-") as name:
        folder = Path(name)
        flags = images.write_all(folder / "images", programs / "bin" / "busybox")
        with running_node(folder, programs) as node:
            suite = [sys.executable, "-m", "pytest", str(ROOT / "tests" / "cluster"), f"--kubeconfig={node.kubeconfig}"]
            return subprocess.call(
                [*node.in_network, *suite, "--shares-loopback", *flags, *arguments], env=environment()
            )


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/test-cluster", allow_abbrev=False)
    parser.add_argument("--check", action="store_true", help="only say whether this machine can run a node")
    options, for_pytest = parser.parse_known_args()
    on_stop_signals(lambda *_: sys.exit(130))
    try:
        check_machine()
        return 0 if options.check else run_suite(for_pytest)
    except Unsupported as cause:
        print(f"*** NOT RUN: the tests on a real node. {cause} ***", file=sys.stderr)
        return EXIT_UNSUPPORTED


if __name__ == "__main__":
    sys.exit(main())
