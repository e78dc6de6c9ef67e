"""A green OpenSearch with one shard on each data pod that runs, over HTTP and HTTPS.

An excluded node gives up its shard after a while, if another data node can take it. The log names each such drain.
"""

import http.server
import json
import os
import socket
import ssl
import threading
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from lab.api import Api
from lab.fields import changed, leaves
from support import Object

PORTS, TLS_HANDSHAKE, DRAIN_SECONDS = (9199, 9200, 9201), b"\x16", 8
EXCLUDED = "transient.cluster.routing.allocation.exclude._name"

api = Api(Path(os.environ["KUBECONFIG"]))
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(Path(os.environ["LAB_PKI"], "tls.crt"), Path(os.environ["LAB_PKI"], "tls.key"))


def data_nodes(namespace: str) -> list[str]:
    return [
        name
        for name, pod in api.named("pods", namespace).items()
        for variable in pod["spec"]["containers"][0].get("env", [])
        if pod["status"]["phase"] == "Running" and variable["name"] == "node.roles"
        if "data" in variable.get("value", "")
    ]


def listens(namespace: str, scheme: str, port: int) -> bool:
    """A pod keeps the scheme and the port that it started with, and its probe shows them."""
    probes = [pod["spec"]["containers"][0].get("readinessProbe") for pod in api.named("pods", namespace).values()]
    return f"{scheme}://localhost:{port}" in json.dumps(probes)


class Cluster:
    def __init__(self) -> None:
        self.settings: Object = {}
        self.excluded_since: dict[str, float] = {}
        self.moved: dict[str, float] = {}

    def change(self, body: Object) -> None:
        self.settings = {key: value for key, value in (self.settings | dict(leaves(body))).items() if value}
        names = self.settings.get(EXCLUDED, "").split(",")
        # A drain goes on where it was: while a pool goes, the operator lifts the exclusion and sets it again and again.
        now = time.monotonic()
        self.moved |= {name: now - since for name, since in self.excluded_since.items()}
        self.excluded_since = {name: now - self.moved.get(name, 0) for name in names}

    def shown(self, flat: bool) -> Object:
        result: Object = {"persistent": {}, "transient": {}}
        if not flat:
            return changed(result, *self.settings.items())
        for path, value in self.settings.items():
            scope, _, key = path.partition(".")
            result[scope][key] = value
        return result

    def shards(self, namespace: str) -> list[Object]:
        nodes = set(data_nodes(namespace))
        if nodes - self.excluded_since.keys():
            for name, since in self.excluded_since.items():
                if name in nodes and time.monotonic() - since > DRAIN_SECONDS:
                    print("drained", namespace, name, flush=True)
                    nodes.remove(name)
        return [{"index": name, "shard": "0", "prirep": "p", "state": "STARTED", "node": name} for name in nodes]


clusters: dict[str, Cluster] = defaultdict(Cluster)


class Rest(http.server.BaseHTTPRequestHandler):
    def setup(self) -> None:
        if self.request.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE:
            self.request = tls.wrap_socket(self.request, server_side=True)
        super().setup()

    def body(self) -> bytes:
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        whole = b""
        while size := int(self.rfile.readline(), 16):
            whole += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        return whole

    def answer(self, namespace: str) -> object:
        cluster, url, body = clusters[namespace], urlsplit(self.path), self.body()
        if url.path == "/_cluster/settings":
            cluster.change(json.loads(body or "{}"))
            return cluster.shown(flat="flat_settings=true" in url.query)
        if url.path.startswith("/_cat/"):
            return cluster.shards(namespace) if url.path.startswith("/_cat/shards") else []
        return {"status": "green"} if url.path == "/_cluster/health" else {}

    def do_GET(self) -> None:
        address, port = self.request.getsockname()
        scheme = "https" if isinstance(self.request, ssl.SSLSocket) else "http"
        services = [each for each in api.every("services") if each["spec"].get("clusterIP") == address]
        if not (services and listens(services[0]["metadata"]["namespace"], scheme, port)):
            return self.send_error(503)
        text = json.dumps(self.answer(services[0]["metadata"]["namespace"])).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(text)

    do_HEAD = do_PUT = do_POST = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass


api.watch("pods", "services")
# Every address, since each Service has its own. The lab's network has only loopback.
http.server.ThreadingHTTPServer.request_queue_size = 128
for number in PORTS:
    threading.Thread(target=http.server.ThreadingHTTPServer(("", number), Rest).serve_forever).start()
threading.Event().wait()
