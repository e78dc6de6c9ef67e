"""Each kubeconfig gets stateguard as far as it gets the real kubectl."""

import contextlib
import json
import select
import socket
import ssl
import sys
from types import SimpleNamespace

import pytest

from support import BINARY
from support.http_servers import Handler, listening
from support.processes import run

NAME = "api.invalid"


@pytest.fixture(scope="module")
def pki(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pki")

    def issue(name, signer, extension):
        by = ["-CA", f"{signer}.crt", "-CAkey", f"{signer}.key"] if signer else []
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-keyout", f"{name}.key"]
        command = ["openssl", "req", "-x509", *key, "-out", f"{name}.crt", "-subj", f"/CN={name}", *by]
        run([*command, "-addext", extension], cwd=folder).must()

    issue("root", None, "keyUsage=keyCertSign")
    issue("middle", "root", "keyUsage=keyCertSign")
    issue("server", "middle", f"subjectAltName=DNS:{NAME},IP:127.0.0.1")
    issue("client", "middle", "extendedKeyUsage=clientAuth")
    for name in ("server", "client"):
        (folder / f"{name}.chain").write_text(
            (folder / f"{name}.crt").read_text() + (folder / "middle.crt").read_text()
        )
    return folder


@pytest.fixture
def cluster(pki):
    """A server that notes who calls it, and a proxy that leads only there."""
    seen = SimpleNamespace(calls=[], names=[], tunnels=[])

    class Noting(Handler):
        def do_GET(self):
            peer = self.connection.getpeercert()
            seen.calls.append((peer and peer["subject"][0][0][1], self.headers.get("Authorization")))
            self.reply('{"items": []}')

        def do_CONNECT(self):
            seen.tunnels.append((self.path, self.headers.get("Proxy-Authorization")))
            self.send_response(200)
            self.end_headers()
            with socket.create_connection(("127.0.0.1", seen.port)) as onward, contextlib.suppress(OSError):
                ends = {onward: self.connection, self.connection: onward}
                while data := (source := select.select(list(ends), [], [])[0][0]).recv(65536):
                    ends[source].sendall(data)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=pki / "root.crt")
    tls.load_cert_chain(pki / "server.chain", pki / "server.key")
    tls.verify_mode, tls.sni_callback = ssl.CERT_OPTIONAL, lambda _, name, __: seen.names.append(name)
    with listening(Noting, tls) as seen.port, listening(Noting) as seen.proxy:
        yield seen


EXEC = {
    "apiVersion": "client.authentication.k8s.io/v1",
    "interactiveMode": "Never",
    "provideClusterInfo": True,
    "command": sys.executable,
    "args": [
        "-c",
        "import json, os; info = json.loads(os.environ['KUBERNETES_EXEC_INFO']);"
        "print(json.dumps(info | {'status': {'token': info['spec']['cluster']['config']['audience']}}))",
    ],
}
EXTENSION = [{"name": "client.authentication.k8s.io/exec", "extension": {"audience": "ours"}}]
FAR = {"server": f"https://{NAME}:6443"}
# The cluster, the user, the environment, and whether it gets through.
CASES = {
    "an intermediate CA": ({"certificate-authority": "middle.crt"}, {}, {}, True),
    "another CA": ({"certificate-authority": "client.crt"}, {}, {}, False),
    "a server name with a DNS name": ({"server": "https://localhost:PORT", "tls-server-name": NAME}, {}, {}, True),
    "a wrong server name": ({"tls-server-name": "other.invalid"}, {}, {}, False),
    "a host that the certificate lacks": ({"server": "https://localhost:PORT"}, {}, {}, False),
    "a client chain": ({}, {"client-certificate": "client.chain", "client-key": "client.key"}, {}, True),
    "cluster info with a config": ({"extensions": EXTENSION}, {"exec": EXEC, "token": ""}, {}, True),
    "an empty username": ({}, {"username": ""}, {}, True),
    "proxy-url": (FAR | {"proxy-url": "http://me:p%40ss@127.0.0.1:PROXY"}, {}, {}, True),
    "a proxy variable": (FAR, {}, {"HTTPS_PROXY": "127.0.0.1:PROXY", "NO_PROXY": "10.0.0.0/8,.example.com"}, True),
    "no proxy for loopback": ({}, {}, {"https_proxy": "http://127.0.0.1:PROXY"}, True),
    "the system's roots": ({"certificate-authority": ""}, {}, {"SSL_CERT_FILE": "root.crt"}, True),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_beside_kubectl(tools, pki, cluster, case):
    place, user, variables, gets_through = json.loads(
        json.dumps(case).replace(":PORT", f":{cluster.port}").replace(":PROXY", f":{cluster.proxy}")
    )
    place = {"server": f"https://127.0.0.1:{cluster.port}", "certificate-authority": "root.crt"} | place
    config = {
        "current-context": "c",
        "contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}],
        "clusters": [{"name": "c", "cluster": place}],
        "users": [{"name": "u", "user": {"token": "t"} | user}],
    }
    (pki / "config").write_text(json.dumps(config))
    outcomes = []
    for command in ([tools / "kubectl", "get", "--raw", "/api"], [BINARY, "trash", "list"]):
        result = run([*command, "--kubeconfig", "config"], cwd=pki, HOME=str(pki), **variables)
        assert (result.code == 0) == gets_through, result.text
        outcomes.append([set(seen) for seen in (cluster.calls, cluster.names, cluster.tunnels)])
        for seen in (cluster.calls, cluster.names, cluster.tunnels):
            seen.clear()
    assert outcomes[0] == outcomes[1]
