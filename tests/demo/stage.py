"""Shows commands with their answers, and stops the demo if an answer is not the one that the story tells of."""

import json
import shlex
import sys

from support import Object
from support.volumes import LiveNamespace


class Stage(LiveNamespace):
    def say(self, text: str) -> None:
        print(f"\n# {text}")

    def show(self, expected: str, *args: str, stdin: str = "") -> None:
        print(f"$ kubectl -n {self.name} {shlex.join(args)}")
        self.expect(expected, self.kubectl(*args, stdin=stdin).text)

    def show_own(self, expected: str, *args: str) -> None:
        print(f"$ stateguard {shlex.join(args)} -n {self.name}")
        self.expect(expected, self.stateguard(*args).text)

    def expect(self, expected: str, text: str) -> None:
        print(text.rstrip(), flush=True)
        if expected not in text:
            sys.exit(f"The demo expected to see: {expected}")

    def set(self, expected: str, target: str, changes: Object, *flags: str) -> None:
        patch = [{"op": "add", "path": path, "value": value} for path, value in changes.items()]
        self.show(expected, "patch", target, *flags, "--type=json", "-p", json.dumps(patch))

    def show_event(self, target: str, reason: str) -> None:
        print(f"$ kubectl -n {self.name} describe {target} | grep {reason}")
        print(self.await_event(target, reason))
