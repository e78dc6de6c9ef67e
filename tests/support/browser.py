"""A headless Chromium, driven through chromedriver's HTTP API on loopback.

To take a picture of a page: PYTHONPATH=tests python3 -m support.browser report.html report.png
"""

import argparse
import base64
import contextlib
import http.client
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support import Object, eventually
from support.processes import free_port, running

TAB, ENTER = "\ue004", "\ue007"  # WebDriver's codes for these keys.
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--hide-scrollbars",
    # Chromium calls Google's servers by itself, unless it is told not to.
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def installed() -> bool:
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def call(port: int, method: str, path: str, body: Object | None = None) -> Any:
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request(method, path, None if body is None else json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
    if response.status != 200:
        raise RuntimeError(f"{method} {path}: {value['message']}")
    return value


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self.port, self.session = port, session

    def post(self, path: str, **body: object) -> Any:
        return call(self.port, "POST", f"/session/{self.session}/{path}", body)

    def devtools(self, command: str, **parameters: object) -> Any:
        return self.post("goog/cdp/execute", cmd=command, params=parameters)

    def open(self, file: Path, dark: bool = False, width: int = 1280, height: int = 900, scale: int = 1) -> None:
        """Shows the file with times in UTC, and forgets the errors and requests of the page before it."""
        self.post("url", url="about:blank")
        self.errors()
        self.requests()
        self.devtools(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale, mobile=False
        )
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.devtools("Emulation.setEmulatedMedia", features=[scheme])
        self.post("url", url=file.resolve().as_uri())

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.post("execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector: str) -> list[str]:
        """The text of each visible match of a CSS selector, on one line."""
        matches = "[...document.querySelectorAll(arguments[0])].filter(node => node.checkVisibility())"
        return [" ".join(text.split()) for text in self.evaluate(f"{matches}.map(node => node.innerText)", selector)]

    def click(self, selector: str) -> None:
        (element,) = self.post("element", using="css selector", value=selector).values()
        self.post(f"element/{element}/click")

    def press(self, keys: str) -> None:
        """Types into whatever has the focus."""
        strokes = [{"type": stroke, "value": key} for key in keys for stroke in ("keyDown", "keyUp")]
        self.post("actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def errors(self) -> list[str]:
        """The exceptions and Content-Security-Policy violations since the last call."""
        return [entry["message"] for entry in self.post("se/log", type="browser") if entry["level"] == "SEVERE"]

    def requests(self) -> list[str]:
        """The URLs that the page has asked for since the last call, its own included."""
        events = [json.loads(entry["message"])["message"] for entry in self.post("se/log", type="performance")]
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]

    def screenshot(self, file: Path, whole_page: bool = False) -> None:
        """Saves a PNG of the window, or of the whole page."""
        options: Object = {}
        if whole_page:
            page = self.devtools("Page.getLayoutMetrics")["cssContentSize"]
            options = {"captureBeyondViewport": True, "clip": page | {"scale": 1}}
        file.write_bytes(base64.b64decode(self.devtools("Page.captureScreenshot", **options)["data"]))


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    port = free_port()

    def ready() -> bool:
        with contextlib.suppress(ConnectionError):
            return bool(call(port, "GET", "/status")["ready"])
        return False

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        running(["chromedriver", f"--port={port}"], Path(folder) / "chromedriver.log", TZ="UTC"),
    ):
        eventually(ready, "chromedriver")
        # Chromium refuses to start as root with its sandbox on.
        flags = [*FLAGS, f"--user-data-dir={folder}/profile", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        capabilities = {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"},
        }
        session = call(port, "POST", "/session", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]
        try:
            yield Browser(port, session)
        finally:
            call(port, "DELETE", f"/session/{session}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Saves a screenshot of an HTML file, and fails if the page has errors."
    )
    parser.add_argument("html", type=Path)
    parser.add_argument("png", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--height", type=int, help="the height of the window (default: the whole page)")
    parser.add_argument("--scale", type=int, default=1, help="2 gives a sharper picture")
    parser.add_argument("--click", action="append", default=[], metavar="SELECTOR", help="click this first")
    options = parser.parse_args()
    if not options.html.is_file():
        parser.error(f"{options.html} is not a file")
    with chromium() as browser:
        browser.open(options.html, options.dark, options.width, options.height or 900, options.scale)
        for selector in options.click:
            browser.click(selector)
        browser.evaluate("scrollTo(0, 0)")
        browser.devtools("Input.dispatchMouseEvent", type="mouseMoved", x=0, y=0)  # No row shows as hovered.
        browser.screenshot(options.png, whole_page=not options.height)
        if errors := browser.errors():
            raise SystemExit("\n".join(errors))


if __name__ == "__main__":
    main()
