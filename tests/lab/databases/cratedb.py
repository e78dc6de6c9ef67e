"""An empty, healthy CrateDB whose nodes are the pods that run: on the PostgreSQL wire, and behind the node's `exec`."""

import base64
import hashlib
import http.server
import json
import os
import socketserver
import ssl
import struct
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

from lab.api import Api
from lab.node import KUBELET_PORT
from support import Object

BOOLEAN, INTEGER, TEXT, JSON = 16, 20, 25, 114
WEBSOCKET_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
# The operator loses track of a resume whose nodes are there at its first look, as no real ones are.
TIME_TO_JOIN = timedelta(seconds=12)

api = Api(Path(os.environ["KUBECONFIG"]))


def has_joined(pod: Object) -> bool:
    if pod["metadata"]["labels"].get("app.kubernetes.io/component") != "cratedb":
        return False
    started = pod["status"].get("startTime")
    return bool(started) and datetime.now(UTC) - datetime.fromisoformat(started) > TIME_TO_JOIN


def nodes_behind(address: str) -> list[str]:
    for service in api.every("services"):
        if any(each["ip"] == address for each in service["status"]["loadBalancer"].get("ingress", [])):
            cluster = service["metadata"]["labels"]["app.kubernetes.io/name"]
            pods = api.named("pods", service["metadata"]["namespace"])
            running = [name for name, pod in pods.items() if has_joined(pod)]
            return [name.removeprefix("crate-").replace(f"-{cluster}-", "-") for name in running]
    return []


def answer(query: str, nodes: list[str]) -> tuple[int, list[str]]:
    """The type and the values of its one column."""
    known = {
        "count(*) from sys.nodes": (INTEGER, [str(len(nodes))]),
        "name from sys.nodes": (TEXT, [name for name in nodes if f"'{name}'" in query]),
        "max(severity)": (INTEGER, ["1"]),
        "from sys.users": (BOOLEAN, ["f"]),
        "sys.cluster.settings": (JSON, ["{}"]),
        "select count(*)": (INTEGER, ["0"]),
    }
    return next((known[words] for words in known if words in " ".join(query.lower().split())), (TEXT, []))


class Wire(socketserver.StreamRequestHandler):
    def read(self) -> bytes:
        return self.rfile.read(max(int.from_bytes(self.rfile.read(4)) - 4, 0))

    def write(self, kind: bytes, body: bytes) -> None:
        self.wfile.write(kind + struct.pack("!i", len(body) + 4) + body)

    def handle(self) -> None:
        while len(self.read()) == 4:  # An offer of encryption.
            self.wfile.write(b"N")
        if not nodes_behind(address := self.request.getsockname()[0]):
            return
        self.write(b"R", bytes(4))
        for setting in (b"client_encoding\0UTF8\0", b"DateStyle\0ISO\0", b"standard_conforming_strings\0on\0"):
            self.write(b"S", setting)
        self.write(b"Z", b"I")
        while self.rfile.read(1) == b"Q":
            kind, values = answer(self.read().decode(), nodes_behind(address))
            self.write(b"T", b"\0\1value\0" + struct.pack("!ihihih", 0, 0, kind, -1, -1, 0))
            for value in values:
                self.write(b"D", struct.pack("!hi", 1, len(value)) + value.encode())
            self.write(b"C", b"SELECT %d\0" % len(values))
            self.write(b"Z", b"I")


class Exec(http.server.BaseHTTPRequestHandler):
    """Runs nothing, and says what both curl and crash say of a statement that worked."""

    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        digest = hashlib.sha1((self.headers["Sec-WebSocket-Key"] + WEBSOCKET_SALT).encode()).digest()
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(digest).decode())
        self.send_header("Sec-WebSocket-Protocol", "v4.channel.k8s.io")
        self.end_headers()
        output = b"\1" + json.dumps({"rowcount": 1, "note": "ALTER OK"}).encode()
        self.wfile.write(bytes([0x82, len(output)]) + output + b"\x88\x02\x03\xe8")
        self.rfile.read(2)
        self.close_connection = True


api.watch("pods", "services")
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(Path(os.environ["LAB_PKI"], "tls.crt"), Path(os.environ["LAB_PKI"], "tls.key"))
kubelet = http.server.ThreadingHTTPServer(("127.0.0.1", KUBELET_PORT), Exec)
kubelet.socket = tls.wrap_socket(kubelet.socket, server_side=True)
threading.Thread(target=kubelet.serve_forever, daemon=True).start()
# Every address, since each load balancer has its own. The lab's network has only loopback.
socketserver.ThreadingTCPServer.request_queue_size = 128
socketserver.ThreadingTCPServer(("", 5432), Wire).serve_forever()
