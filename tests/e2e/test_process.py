"""The server as a process: signals, limits and its standard output."""

import contextlib
import http.client
import json
import re
import resource
import signal
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import BINARY, ROOT, eventually
from support.processes import environment, memory_mb, run
from support.webhook import Webhook, encoded, recorded_review, serve_command, serving

DENIED = recorded_review("statefulset-update-service-name")


def serves(webhook):
    with contextlib.suppress(OSError):
        return webhook.review(DENIED)["allowed"] is False
    return False


def test_sigterm_drains_and_exits_0():
    with serving("--drain-seconds=600") as webhook:
        assert len(webhook.logged("no cluster is configured")) == 1
        webhook.process.send_signal(signal.SIGTERM)
        eventually(lambda: webhook.get("/readyz")[0] == 503, "it to turn unready")
        assert serves(webhook)
        webhook.process.send_signal(signal.SIGTERM)
        assert webhook.process.wait(30) == 0
        assert webhook.log()[-1]["message"] == "stopped"


def test_a_bad_reload_is_logged_with_file_and_line(tmp_path):
    settings = tmp_path / "settings.yaml"
    settings.write_text("")
    with serving("--config", settings) as webhook:
        settings.write_text("repair: true\nmode: warn\n")
        [line] = eventually(lambda: webhook.logged("reload failed"), "the log line")
        assert "settings.yaml:2: unknown key 'mode'" in line["error"]
        assert serves(webhook)


def test_it_serves_again_after_running_out_of_descriptors():
    with serving() as webhook:
        link = webhook.connect()
        link.connect()
        resource.prlimit(webhook.process.pid, resource.RLIMIT_NOFILE, (32, 32))
        with contextlib.ExitStack() as flood:
            for _ in range(64):
                flood.enter_context(socket.create_connection(("127.0.0.1", webhook.port)))
            link.request("POST", "/validate", encoded(DENIED))
            assert link.getresponse().status == 200
        eventually(lambda: serves(webhook), "new connections")


def test_a_blocked_standard_output_blocks_neither_answers_nor_the_exit(tmp_path):
    command = serve_command(tmp_path, "--drain-seconds=0")
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as process:
        try:
            port = next(line["port"] for line in map(json.loads, process.stdout) if "port" in line)
            link = Webhook(process, tmp_path, port).connect()
            for _ in range(3000):
                link.request("POST", "/validate", encoded(DENIED))
                assert b'"allowed":false' in link.getresponse().read()
            process.terminate()
            assert process.wait(30) == 0
        finally:
            process.kill()


@pytest.mark.parametrize(
    "filler", [b'"' + b"x" * 30 * 2**20 + b'"', b"[" + b'"ab",' * 6_290_000 + b"0]"], ids=["text", "dense"]
)
def test_many_30_mib_bodies_stay_inside_the_charts_memory_limit(filler):
    limit = int(re.search(r"limits: \{memory: (\d+)Mi", (ROOT / "charts/stateguard/values.yaml").read_text())[1])
    body = encoded(DENIED)[:-1] + b',"filler":' + filler + b"}"
    with serving() as webhook, ThreadPoolExecutor(24) as pool:
        statuses = list(pool.map(lambda _: webhook.post(body)[0], range(24)))
        assert {200} <= set(statuses) <= {200, 503}
        assert serves(webhook)
        assert memory_mb(webhook.process.pid) < limit


def test_with_a_client_ca_only_its_clients_send_reviews(tmp_path):
    for name in ("trusted", "other"):
        request = f"openssl req -x509 -newkey rsa:2048 -noenc -subj /CN={name} -keyout {name}.key -out {name}.crt"
        run(request.split(), cwd=tmp_path).must()

    def status(identity, method, path):
        tls = webhook.tls()
        if identity:
            tls.load_cert_chain(tmp_path / f"{identity}.crt", tmp_path / f"{identity}.key")
        with contextlib.closing(http.client.HTTPSConnection("127.0.0.1", webhook.port, context=tls)) as link:
            link.request(method, path, encoded(DENIED) if method == "POST" else None, {"X-Stateguard-Verified": "true"})
            return link.getresponse().status

    with serving("--client-ca", tmp_path / "trusted.crt") as webhook:
        assert status("trusted", "POST", "/validate") == 200
        assert status(None, "POST", "/mutate") == 403
        assert status(None, "GET", "/readyz") == 200
        with pytest.raises((ssl.SSLError, ConnectionError)):
            status("other", "POST", "/validate")


def test_certs_writes_private_keys_and_overwrites_nothing(tmp_path):
    run([BINARY, "certs", "--dir", tmp_path]).must()
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in ("ca.key", "tls.key")] == [0o600, 0o600]
    key = (tmp_path / "ca.key").read_text()
    again = run([BINARY, "certs", "--dir", tmp_path])
    assert again.code == 2
    assert "exists already" in again.err
    assert (tmp_path / "ca.key").read_text() == key


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("", "webhook-config"),
        ("serve", "--tls-cert"),
        ("serve --tls-cert nowhere.crt --tls-key nowhere.key", "nowhere.crt"),
        ("serve --cert-secret a/b --dns-name a", "need a cluster"),
        ("check --old - --new -", "standard input"),
        ("check --new nowhere.yaml", "nowhere.yaml"),
        ("explain cratedb/heap", "cratedb/heap-ratio"),
        ("webhook-config --url http://a --ca-file a", "https://"),
        ("test nowhere", "nowhere"),
        ("scan", "current-context"),
    ],
)
def test_a_wrong_call_is_exit_2_with_the_cause(args, cause):
    result = run([BINARY, *args.split()])
    assert result.code == 2
    assert cause in result.err
