"""An installed stateguard: its Service, its probes and its CronJobs."""

import time

import pytest

from support import ROOT, eventually
from support.cluster import DENIED, OWN
from support.manual import blocks
from support.objects import claim_spec, manifest

pytestmark = pytest.mark.usefixtures("installed")


def test_a_denial_comes_through_the_service(cluster):
    assert cluster.try_harmful_edit() == DENIED
    cluster.kubectl("annotate", "-n", "plant", "cratedb/meters", "harmless=true").must()
    status = cluster.status()
    assert (status["answers"], status["problems"], len(cluster.own_pods())) == (True, [], 2)


def test_the_first_steps_of_the_manual(cluster, tmp_path):
    example = tmp_path / "notes.yaml"
    example.write_text((ROOT / "examples" / "notes.yaml").read_text().replace("busybox:1.37", cluster.busybox))
    page = (ROOT / "docs" / "getting-started.md").read_text().replace("examples/notes.yaml", str(example))
    printed = ""
    for line in "".join(blocks(page, "sh")).splitlines():
        if " apply " in line:
            eventually(lambda: cluster.get("serviceaccount/default", "-n", "tour"), "the namespace's account")
        result = cluster.run("sh", "-c", line)
        assert (result.code != 0) == line.endswith("is denied"), result.text
        printed += result.text
    assert ("pvc/shrink" in printed, "precious\n" in printed) == (True, True)


def test_no_client_starves_the_probes(cluster, ns):
    pod = cluster.own_pods()[0]
    address, name = pod["status"]["podIP"], pod["metadata"]["name"]
    hold = f"while :; do sleep 30 | nc {address} 8080; sleep 2; done"
    cluster.apply(ns, cluster.shell_pod("hog", f"for i in $(seq 300); do ({hold}) & done; wait")).must()
    eventually(lambda: "closed at the limit" in cluster.kubectl("logs", "-n", OWN, name).out, "the limit", 60)
    # The readiness probe comes every two seconds, and the liveness probe every ten.
    time.sleep(11)
    cluster.kubectl("delete", "-n", ns, "pod/hog").must()
    events = cluster.get("events", "-n", OWN, f"--field-selector=reason=Unhealthy,involvedObject.name={name}")
    ready_since = next(each for each in pod["status"]["conditions"] if each["type"] == "Ready")["lastTransitionTime"]
    assert [each["message"] for each in events.get("items", []) if each["lastTimestamp"] > ready_since] == []
    assert cluster.get("-n", OWN, f"pod/{name}")["status"]["containerStatuses"][0]["restartCount"] == 0


def test_host_network_is_refused_before_it_breaks_the_pods(cluster):
    refused = cluster.upgrade(hostNetwork=True, port=9443)
    assert (refused.code, "pod-security.kubernetes.io/enforce=privileged" in refused.err) == (1, True)
    assert cluster.try_harmful_edit() == DENIED


def test_the_cron_jobs(cluster, ns, volume, stand_in_crds):
    cluster.kubectl("delete", "-n", ns, "pvc/data").must()
    assert "Looked at" in cluster.run_job("stateguard-trash")
    assert cluster.get(volume)["spec"]["persistentVolumeReclaimPolicy"] == "Retain"

    reports = ("openreports.io", "v1alpha1")
    stand_in_crds((*reports, "Report", "reports"), (*reports, "ClusterReport", "clusterreports"))
    cluster.upgrade(scanSchedule="43 5 * * *", settings={"trash": {"keepFor": "1s"}}).must()
    cluster.apply(ns, manifest("v1", "PersistentVolumeClaim", "due", spec=claim_spec("1Gi"))).must()
    cluster.run_pod(ns, "true", "due")
    due = f"pv/{cluster.get('pvc/due', '-n', ns)['spec']['volumeName']}"
    cluster.run_job("stateguard-scan")
    assert "pvc/unused" in [each["policy"] for each in cluster.get("-n", ns, "report/stateguard")["results"]]

    cluster.kubectl("delete", "-n", ns, "pvc/due").must()
    eventually(lambda: "its time is up" in cluster.run_job("stateguard-trash"), "the PV to expire")
    eventually(lambda: not cluster.get(due), "the PV to be erased", 90)
    cluster.run("stateguard", "trash", "restore", "-n", ns, "data").must()
    assert cluster.run_pod(ns, "cat /data/rows", "data") == "precious\n"
