"""A read-only API server on loopback, for what a real one cannot show without nodes."""

import contextlib
import http.server
import json
import threading
import urllib.parse
from collections.abc import Iterator, Sequence
from pathlib import Path

from support import Object


@contextlib.contextmanager
def fake_api(folder: Path, documents: dict[str, Object], lists: dict[str, Sequence[Object]]) -> Iterator[Path]:
    """Serves both by path, the lists in pages, and 404 for the rest. Yields a kubeconfig."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urllib.parse.urlsplit(self.path)
            query = dict(urllib.parse.parse_qsl(url.query))
            answer = documents.get(url.path)
            if url.path in lists:
                start = int(query.get("continue", 0))
                end = start + int(query["limit"])
                items = lists[url.path]
                answer = {"items": items[start:end], "metadata": {"continue": str(end) if end < len(items) else ""}}
            body = json.dumps(answer).encode()
            self.send_response(404 if answer is None else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        config = {
            "current-context": "fake",
            "contexts": [{"name": "fake", "context": {"cluster": "fake"}}],
            "clusters": [{"name": "fake", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
        }
        (folder / "kubeconfig").write_text(json.dumps(config))
        try:
            yield folder / "kubeconfig"
        finally:
            server.shutdown()
