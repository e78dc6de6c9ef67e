"""An idle ClickHouse without tables, on its HTTP port."""

import http.server
import os
import re
from pathlib import Path

from lab.api import Api
from support import Object

api = Api(Path(os.environ["KUBECONFIG"]))


def is_in_cluster(pod: Object) -> bool:
    """The operator takes a host out of the list of servers before it restarts it, and waits until that shows."""
    listed = str(api.named("configmaps", pod["metadata"]["namespace"]))
    return bool(re.search(f"<host>{pod['metadata']['name'].removesuffix('-0')}[.<]", listed))


def restart(pod: Object) -> None:
    containers = [each | {"restartCount": each["restartCount"] + 1} for each in pod["status"]["containerStatuses"]]
    api.call("PATCH", api.path_of("pods", pod, "status"), {"status": {"containerStatuses": containers}})


def answer(query: str, pod: Object) -> str:
    """Names, types and rows. The driver's ping wants an answer that starts with 1."""
    known = {
        "select 1": ("UInt8", 1),
        "version()": ("String", "25.3.1.1"),
        "count() from system.processes": ("UInt64", 1),
        "max(absolute_delay)": ("UInt64", 0),
    }
    query = " ".join(query.lower().split())
    if query.startswith("system shutdown"):
        restart(pod)
    if query.startswith("select count() from system.clusters"):
        return f"1\nUInt64\n{int(is_in_cluster(pod))}\n"
    found = (f"1\n{kind}\n{value}\n" for words, (kind, value) in known.items() if words in query)
    return next(found, "name\tstatement\nString\tString\n")


class Queries(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        query = b""
        while size := int(self.rfile.readline(), 16):  # The driver sends chunks.
            query += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        address = self.request.getsockname()[0]
        if not (pod := next((each for each in api.every("pods") if each["status"].get("podIP") == address), None)):
            self.close_connection = True  # A kept connection ends with its pod.
            return
        body = answer(query.decode(), pod).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


api.watch("pods", "configmaps")
# Every address, since each pod has its own. The lab's network has only loopback.
http.server.ThreadingHTTPServer.request_queue_size = 128
http.server.ThreadingHTTPServer(("", 8123), Queries).serve_forever()
