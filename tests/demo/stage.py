"""Shows commands with their answers, and stops the demo if an answer is not the one that the story tells of."""

import json
import os
import shlex
import sys

from support import Object
from support.volumes import LiveNamespace


def styled(code: int, text: str) -> str:
    return f"\033[{code}m{text}\033[0m" if sys.stdout.isatty() and "NO_COLOR" not in os.environ else text


class Stage(LiveNamespace):
    def say(self, text: str) -> None:
        print(styled(36, f"\n# {text}"))

    def prompt(self, command: str) -> None:
        print(styled(1, f"$ {command}"))

    def show(self, expected: str, *args: str, stdin: str = "") -> None:
        self.prompt(f"kubectl -n {self.name} {shlex.join(args)}")
        self.expect(expected, self.kubectl(*args, stdin=stdin).text)

    def show_own(self, expected: str, *args: str) -> None:
        self.prompt(f"stateguard {shlex.join(args)} -n {self.name}")
        self.expect(expected, self.stateguard(*args).text)

    def expect(self, expected: str, text: str) -> None:
        print(text.rstrip(), flush=True)
        if expected not in text:
            sys.exit(f"The demo expected to see: {expected}")

    def set(self, expected: str, target: str, changes: Object, *flags: str) -> None:
        patch = [{"op": "add", "path": path, "value": value} for path, value in changes.items()]
        self.show(expected, "patch", target, *flags, "--type=json", "-p", json.dumps(patch))
