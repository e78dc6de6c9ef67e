"""A chart repository and an OCI registry in one, on loopback."""

import contextlib
import hashlib
import io
import json
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass

from support.http_servers import Handler, listening

MANIFEST = "application/vnd.oci.image.manifest.v1+json"


@dataclass
class ChartServer:
    address: str
    requests: list[str]


def archive(files: dict[str, str]) -> bytes:
    with io.BytesIO() as buffer:
        with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
            for name, text in files.items():
                member = tarfile.TarInfo(f"db/{name}")
                member.size = len(text)
                tar.addfile(member, io.BytesIO(text.encode()))
        return buffer.getvalue()


def digest(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def pages_of(templates: dict[str, str]) -> dict[str, bytes]:
    pages, index = {}, []
    for version, template in templates.items():
        chart = {"apiVersion": "v2", "name": "db", "version": version}
        packed = archive({"Chart.yaml": json.dumps(chart), "values.yaml": "{}", "templates/a.yaml": template})
        pages[f"/db-{version}.tgz"] = packed
        index.append(chart | {"urls": [f"db-{version}.tgz"]})
        parts = []
        for kind, blob in (("config.v1+json", json.dumps(chart).encode()), ("chart.content.v1.tar+gzip", packed)):
            pages[f"/v2/charts/db/blobs/{digest(blob)}"] = blob
            parts.append({"mediaType": f"application/vnd.cncf.helm.{kind}", "digest": digest(blob), "size": len(blob)})
        listing = json.dumps({"schemaVersion": 2, "mediaType": MANIFEST, "config": parts[0], "layers": parts[1:]})
        for reference in (version, digest(listing.encode())):
            pages[f"/v2/charts/db/manifests/{reference}"] = listing.encode()
    return pages | {"/index.yaml": json.dumps({"apiVersion": "v1", "entries": {"db": index}}).encode(), "/v2/": b""}


@contextlib.contextmanager
def chart_server(templates: dict[str, str]) -> Iterator[ChartServer]:
    """Serves the chart `db`, with one template for each version. The registry has it as charts/db."""
    pages = pages_of(templates)
    requests: list[str] = []

    class Charts(Handler):
        def do_HEAD(self) -> None:
            requests.append(self.path)
            page = pages.get(self.path, b"")
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Type", MANIFEST if "/manifests/" in self.path else "application/octet-stream")
            self.send_header("Docker-Content-Digest", digest(page))
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()

        def do_GET(self) -> None:
            self.do_HEAD()
            self.wfile.write(pages.get(self.path, b""))

    with listening(Charts) as port:
        yield ChartServer(f"127.0.0.1:{port}", requests)
