"""The release from 0.2 to its uninstall. Each test goes on from where the one before it has left it."""

import json
import time

import pytest

from support import BINARY, ROOT, eventually
from support.cluster import DENIED, OWN
from support.webhook import CONFIGURATIONS

pytestmark = pytest.mark.usefixtures("own_namespace")


def test_from_the_chart_of_0_2_under_traffic(cluster, request):
    released = ROOT / "tests" / "released" / "0.2" / "chart"
    cluster.upgrade(released, image=request.config.option.released_image).must()
    eventually(lambda: cluster.try_harmful_edit() == DENIED, "the first denial")
    with cluster.traffic() as answers:
        cluster.upgrade().must()
        cluster.await_old_pods_gone()
    assert list(answers) == [DENIED]
    assert cluster.status()["problems"] == []


def test_settings_apply_once_helm_has_waited(cluster, ns, volume):
    def upgrade(**values):
        notes = cluster.upgrade(**values).must()
        # Helm returns when the last old pod is deleted, and its kubelet takes a moment to tell it.
        time.sleep(2)
        return notes

    upgrade(settings={"trash": {"enabled": False}, "actions": {"cratedb/heap-ratio": "warn"}})
    assert {cluster.try_harmful_edit() for _ in range(20)} == {"allowed"}
    assert "The trash keeps" in upgrade()
    cluster.kubectl("delete", "-n", ns, "pvc/data").must()
    assert cluster.get(volume)["spec"]["persistentVolumeReclaimPolicy"] == "Retain"
    assert {cluster.try_harmful_edit() for _ in range(20)} == {DENIED}


def restart_container(cluster, pod):
    """The image has no shell, so another container sends the signal."""
    rights = {"runAsUser": 65532, "allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    killer = {"name": "kill", "image": cluster.busybox, "command": ["kill", "-INT", "1"], "securityContext": rights}
    patch = {"spec": {"ephemeralContainers": [killer | {"targetContainerName": "stateguard"}]}}
    cluster.kubectl("patch", "-n", OWN, pod, "--subresource=ephemeralcontainers", "-p", json.dumps(patch)).must()

    def is_back():
        [container] = cluster.get("-n", OWN, pod)["status"]["containerStatuses"]
        return container["restartCount"] == 1 and container["ready"]

    eventually(is_back, "the restart", 60)


def test_a_typo_fails_the_upgrade_while_the_running_pods_go_on(cluster):
    cluster.await_old_pods_gone()
    running = [f"pod/{pod['metadata']['name']}" for pod in cluster.own_pods()]
    pack = (ROOT / "examples" / "acme" / "pack.yaml").read_text().replace("shrink:", "shrinks:")
    with cluster.traffic() as answers:
        assert cluster.upgrade(timeout="8s", policies={"acme.yaml": pack}).code == 1
    assert list(answers) == [DENIED]
    assert "unknown key 'shrinks'" in cluster.status()["problems"][0]

    def last_words():
        states = [each for pod in cluster.own_pods() for each in pod["status"].get("containerStatuses", [])]
        return "".join(each["lastState"].get("terminated", {}).get("message", "") for each in states)

    assert "unknown key 'shrinks'" in eventually(last_words, "a termination message")

    # A change of a pod makes its kubelet sync the ConfigMaps at once.
    cluster.kubectl("annotate", "-n", OWN, *running, "synced=now").must()
    eventually(lambda: "the last good state is in use" in str(cluster.status()["problems"]), "a failed reload", 90)
    restart_container(cluster, running[0])
    assert cluster.try_harmful_edit() == DENIED


def test_an_unknown_policy_id_is_a_problem_and_stops_nothing(cluster):
    cluster.upgrade(settings={"actions": {"cratedb/heap-ration": "warn"}}).must()
    cluster.await_old_pods_gone()
    [problem] = cluster.status()["problems"]
    assert "did you mean cratedb/heap-ratio" in problem
    assert "heap-ration" in cluster.kubectl("logs", "-n", OWN, cluster.own_pods()[0]["metadata"]["name"]).out
    assert cluster.try_harmful_edit() == DENIED


def test_no_call_fails_while_the_certificate_mode_changes(cluster, tmp_path, stand_in_crds):
    """The test writes the Secret in cert-manager's place."""
    stand_in_crds(
        ("cert-manager.io", "v1", "Certificate", "certificates"), ("cert-manager.io", "v1", "Issuer", "issuers")
    )
    for secret in ("own", "stateguard-tls"):
        cluster.run(BINARY, "certs", "--dir", tmp_path / secret, "--host", f"stateguard.{OWN}.svc").must()
        files = [f"--from-file={tmp_path / secret / name}" for name in ("tls.crt", "tls.key", "ca.crt")]
        cluster.kubectl("create", "secret", "generic", "-n", OWN, secret, *files).must()
    with cluster.traffic() as answers:
        for certificates in ({"mode": "secret", "secretName": "own"}, {"mode": "self"}, {"mode": "certManager"}):
            cluster.upgrade(certificates=certificates).must()
        cluster.await_old_pods_gone()
    assert list(answers) == [DENIED]

    def is_injected():
        return "cert-manager.io/inject-ca-from" in cluster.get(CONFIGURATIONS[0])["metadata"]["annotations"]

    assert not is_injected()
    cluster.upgrade(certificates={"mode": "certManager"}).must()
    assert is_injected()


def test_the_uninstall_leaves_nothing_of_the_chart(cluster):
    cluster.run("helm", "uninstall", OWN, "--namespace", OWN, "--wait", "--cascade=foreground").must()
    kinds = "validatingwebhookconfigurations,mutatingwebhookconfigurations,clusterroles,clusterrolebindings"
    assert not cluster.get(f"{kinds},secrets,configmaps,services,pods", "-A", "-l", "app.kubernetes.io/name=stateguard")
    assert cluster.try_harmful_edit() == "allowed"
