"""A cluster with a kubelet, as the suite in tests/cluster uses it."""

import contextlib
import http.client
import json
import os
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import BINARY, ROOT, Object, eventually
from support.chart import CHART
from support.objects import manifest
from support.processes import Result, free_port, run, running

OWN = "stateguard"
DENIED = "denied by cratedb/heap-ratio"


@dataclass
class Cluster:
    kubeconfig: Path
    home: Path
    image: str
    busybox: str
    postgres: str
    proxy_port: int = 0

    def run(self, *command: str | Path, stdin: str = "") -> Result:
        path = os.pathsep.join([str(BINARY.parent), os.environ["PATH"]])
        # HOME stays, for a credential plugin that the kubeconfig may name.
        caches = {name: str(self.home) for name in ("KUBECACHEDIR", "HELM_CACHE_HOME", "HELM_CONFIG_HOME")}
        return run(command, stdin, ROOT, KUBECONFIG=str(self.kubeconfig), PATH=path, **caches)

    def kubectl(self, *args: str | Path, stdin: str = "") -> Result:
        return self.run("kubectl", *args, stdin=stdin)

    def apply(self, ns: str, *objects: Object) -> Result:
        return self.kubectl("apply", "-n", ns, "-f", "-", stdin="\n".join(map(json.dumps, objects)))

    def get(self, *args: str) -> Object:
        """Empty if there is no such object."""
        return dict(json.loads(self.kubectl("get", *args, "--ignore-not-found", "-o", "json").must() or "{}"))

    def upgrade(self, chart: Path = CHART, timeout: str = "3m", image: str = "", **values: object) -> Result:
        """Installs or upgrades, and waits."""
        repository, _, tag = (image or self.image).rpartition(":")
        values |= {"image": {"repository": repository, "tag": tag}}
        flags = ["--namespace", OWN, "--wait", f"--timeout={timeout}", "--values=-"]
        return self.run("helm", "upgrade", "--install", OWN, chart, *flags, stdin=json.dumps(values))

    def own_pods(self) -> list[Object]:
        pods = self.get("pods", "-n", OWN, "-l", "app.kubernetes.io/name=stateguard").get("items", [])
        return [pod for pod in pods if "deletionTimestamp" not in pod["metadata"]]

    def status(self) -> Object:
        return dict(json.loads(self.run(BINARY, "status", "-o", "json").out))

    def run_job(self, cron_job: str) -> str:
        """Runs one of the chart's CronJobs now, and returns its log."""
        job = f"{cron_job}-{free_port()}"
        self.kubectl("create", "job", job, "-n", OWN, f"--from=cronjob/{cron_job}").must()
        ended = self.kubectl("wait", f"job/{job}", "-n", OWN, "--for=condition=Complete", "--timeout=90s")
        log = self.kubectl("logs", f"job/{job}", "-n", OWN).text
        assert ended.code == 0, log
        return log

    def try_harmful_edit(self) -> str:
        """A dry run that fails closed, so that a failed call cannot pass for an allowed one."""
        path = "/apis/cloud.crate.io/v1/namespaces/plant/cratedbs/meters?dryRun=All"
        patch = [{"op": "add", "path": "/spec/nodes/data/0/resources/heapRatio", "value": 0.1}]
        status, text = self.patch(path, patch, "json")
        if status == 403 and "cratedb/heap-ratio" in text:
            return DENIED
        return "allowed" if status == 200 else text

    def patch(self, path: str, patch: object, kind: str) -> tuple[int, str]:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.proxy_port, timeout=90)) as link:
            link.request("PATCH", path, json.dumps(patch), {"Content-Type": f"application/{kind}-patch+json"})
            response = link.getresponse()
            return response.status, response.read().decode()

    @contextlib.contextmanager
    def proxied(self) -> Iterator[None]:
        self.proxy_port, log = free_port(), self.home / "proxy.log"
        with running(["kubectl", "proxy", f"--port={self.proxy_port}", f"--kubeconfig={self.kubeconfig}"], log):
            eventually(lambda: "Starting to serve" in log.read_text(), "kubectl proxy")
            yield

    @contextlib.contextmanager
    def traffic(self) -> Iterator[Counter[str]]:
        """Counts the answers to a harmful edit that is sent again and again."""
        answers: Counter[str] = Counter()
        done = threading.Event()

        def send() -> None:
            while not done.wait(0.02):
                try:
                    answers[self.try_harmful_edit()] += 1
                except OSError as error:
                    answers[str(error)] += 1

        sender = threading.Thread(target=send)
        sender.start()
        try:
            yield answers
        finally:
            done.set()
            sender.join()

    def await_old_pods_gone(self) -> None:
        listing = ("pods", "-n", OWN, "-l", "app.kubernetes.io/name=stateguard")
        eventually(lambda: len(self.get(*listing).get("items", [])) == len(self.own_pods()), "the old pods to go", 90)

    def shell_pod(self, name: str, script: str, claim: str = "") -> Object:
        container: Object = {"name": "shell", "image": self.busybox, "command": ["sh", "-c", script]}
        spec: Object = {"containers": [container], "restartPolicy": "Never", "terminationGracePeriodSeconds": 0}
        if claim:
            container["volumeMounts"] = [{"name": "data", "mountPath": "/data"}]
            spec["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]
        return manifest("v1", "Pod", name, spec=spec)

    def run_pod(self, ns: str, script: str, claim: str = "") -> str:
        self.apply(ns, self.shell_pod("once", script, claim)).must()
        self.kubectl("wait", "pod/once", "-n", ns, "--for=jsonpath={.status.phase}=Succeeded", "--timeout=2m").must()
        log = self.kubectl("logs", "pod/once", "-n", ns).must()
        self.kubectl("delete", "pod/once", "-n", ns).must()
        return log
