"""A read-only API server on loopback, for what a real one cannot show without nodes."""

import contextlib
import json
import urllib.parse
from collections.abc import Iterator, Sequence
from pathlib import Path

from support import Object
from support.http_servers import Handler, listening


@contextlib.contextmanager
def fake_api(folder: Path, documents: dict[str, Object], lists: dict[str, Sequence[Object]]) -> Iterator[Path]:
    """Serves both by path, the lists in pages, and 404 for the rest. Yields a kubeconfig."""

    class Api(Handler):
        def do_GET(self) -> None:
            url = urllib.parse.urlsplit(self.path)
            query = dict(urllib.parse.parse_qsl(url.query))
            answer = documents.get(url.path)
            if url.path in lists:
                start = int(query.get("continue", 0))
                end = start + int(query["limit"])
                items = lists[url.path]
                answer = {"items": items[start:end], "metadata": {"continue": str(end) if end < len(items) else ""}}
            self.reply(json.dumps(answer), 404 if answer is None else 200)

    with listening(Api) as port:
        config = {
            "current-context": "fake",
            "contexts": [{"name": "fake", "context": {"cluster": "fake"}}],
            "clusters": [{"name": "fake", "cluster": {"server": f"http://127.0.0.1:{port}"}}],
        }
        (folder / "kubeconfig").write_text(json.dumps(config))
        yield folder / "kubeconfig"
