"""`stateguard scan`, on a cluster that went wrong while nothing guarded it."""

import json

import pytest

from support import BINARY
from support.fake_api import fake_api
from support.objects import claim_spec, manifest, statefulset
from support.processes import run


def scan(ns, *flags, kubeconfig=None):
    return run([BINARY, "scan", "-n", ns.name, *flags], KUBECONFIG=str(kubeconfig or ns.plane.kubeconfig))


def found(result):
    """Without unused claims, since no pod runs here."""
    findings = json.loads(result.out)["findings"]
    return sorted((finding["policy"], finding["name"]) for finding in findings if finding["policy"] != "pvc/unused")


def pinned_volume(ns, name, node, driver):
    key = "listeners.stackable.tech/hostname" if "stackable" in driver else "kubernetes.io/hostname"
    spec = {
        "capacity": {"storage": "1Gi"},
        "accessModes": ["ReadWriteOnce"],
        "csi": {"driver": driver, "volumeHandle": name},
        "claimRef": {"namespace": ns.name, "name": name},
        "nodeAffinity": {
            "required": {
                "nodeSelectorTerms": [{"matchExpressions": [{"key": key, "operator": "In", "values": [node]}]}]
            }
        },
    }
    return manifest("v1", "PersistentVolume", name, spec=spec)


def test_a_healthy_namespace_has_no_finding(ns):
    cluster = ns.create_example("opensearch")
    ns.apply(statefulset("logs-nodes", cluster)).must()
    ns.bind_claim("data-logs-nodes-0", "8Gi")
    result = scan(ns)
    assert (result.code, result.text.splitlines()[-1]) == (0, "3 objects checked: 0 problems, 0 warnings.")


def test_it_lists_what_one_delete_would_erase(ns):
    ns.apply(statefulset("logs-nodes", ns.create_example("opensearch")), statefulset("db")).must()
    for name in ("data-logs-nodes-0", "data-db-0"):
        ns.bind_claim(name, "5Gi")

    def exposed():
        return [(each["kind"], each["name"]) for each in json.loads(scan(ns, "-o", "json").out)["unprotected"]]

    assert exposed() == [("OpenSearchCluster", "logs"), ("StatefulSet", "db")]
    ns.kubectl("annotate", "opensearchcluster/logs", "stateguard.dev/protect=true").must()
    assert exposed() == [("StatefulSet", "db")]
    ns.kubectl("label", "namespace", ns.name, "stateguard.dev/protect=true").must()
    assert exposed() == []


@pytest.mark.parametrize(
    ("kind", "risky", "safe"),
    [
        ("helm.cattle.io/v1 HelmChart", {}, {"failurePolicy": "abort"}),
        (
            "helm.toolkit.fluxcd.io/v2 HelmRelease",
            {"upgrade": {"remediation": {"retries": 1, "strategy": "uninstall"}}},
            {"upgrade": {"remediation": {"retries": 1, "strategy": "rollback"}}},
        ),
    ],
)
def test_a_release_that_reinstalls_and_holds_data(tmp_path, kind, risky, safe):
    def policies(spec, **annotations):
        claim = manifest("v1", "PersistentVolumeClaim", "data", spec=claim_spec("5Gi"))
        claim["metadata"]["annotations"] = {"meta.helm.sh/release-name": "db"} | annotations
        (tmp_path / "dump.json").write_text(json.dumps(claim) + json.dumps(manifest(*kind.split(), "db", spec=spec)))
        return found(run([BINARY, "scan", "--objects", tmp_path, "-o", "json"]))

    assert policies(risky) == [("stateguard/reinstall", "db")]
    assert policies(safe) == []
    assert policies(risky, **{"stateguard.dev/protect": "true"}) == []


def test_no_such_namespace_or_no_permission_at_all_is_exit_2(ns, plane):
    missing = run([BINARY, "scan", "-n", "nowhere"], KUBECONFIG=str(plane.kubeconfig))
    assert (missing.code, missing.err) == (2, "stateguard: there is no namespace nowhere\n")
    ns.kubectl("create", "serviceaccount", "nobody").must()
    kubeconfig = plane.kubeconfig_for("nobody", {"token": ns.kubectl("create", "token", "nobody").must().strip()})
    result = scan(ns, kubeconfig=kubeconfig)
    assert (result.code, "nothing could be read" in result.err) == (2, True)


def test_an_owners_kind_is_safe_to_print_and_to_paste(tmp_path):
    owned = statefulset("db")
    owned["metadata"]["ownerReferences"] = [
        {"apiVersion": "a.io/v1", "kind": "A\x1b[2J}\nb: c", "name": "a", "controller": True}
    ]
    (tmp_path / "dump.json").write_text(json.dumps(owned))
    assert 'kind: "A [2J} b: c", resource' in run([BINARY, "scan", "--objects", tmp_path]).out


def test_pinned_volumes(ns):
    ns.apply(
        manifest("v1", "Node", "here"),
        pinned_volume(ns, "local", "gone", "example.com"),
        pinned_volume(ns, "listener", "gone", "listeners.stackable.tech"),
        pinned_volume(ns, "next", "here", "listeners.stackable.tech"),
    ).must()
    result = scan(ns, "-o", "json")
    assert result.code == 1
    assert found(result) == [
        ("volume/pinned", "next"),
        ("volume/stranded", "local"),
        ("volume/stranded-listener", "listener"),
    ]
    assert f"Fix: Run `kubectl -n {ns.name} delete pvc listener --wait=false`" in scan(ns).out


def test_stuck_and_failed_resizes(ns):
    for name in ("stuck", "failed", "done", "just-begun"):
        ns.bind_claim(name, "5Gi")
        ns.patch(f"pvc/{name}", {"spec": {"resources": {"requests": {"storage": "6Gi"}}}}).must()
    ns.set_status(
        "pvc/stuck", conditions=[{"type": "Resizing", "status": "True", "lastTransitionTime": "2020-01-01T00:00:00Z"}]
    )
    ns.set_status("pvc/failed", allocatedResourceStatuses={"storage": "ControllerResizeInfeasible"})
    ns.set_status("pvc/done", capacity={"storage": "6Gi"})
    assert found(scan(ns, "-o", "json")) == [("pvc/stuck-resize", "failed"), ("pvc/stuck-resize", "stuck")]


def test_dropped_edits_and_old_faults_live_and_in_a_dump(ns, tmp_path):
    hot = statefulset("crate-data-hot-meters", ns.create_example("cratedb"))
    hot["metadata"]["labels"] = {"app.kubernetes.io/name": "meters", "cloud.crate.io/node-name": "hot"}
    ns.apply(hot).must()
    ns.bind_claim("data0-crate-data-hot-meters-0", "50Gi")
    ns.create_example("cassandra")
    ns.patch("cassandradatacenter/east", {"spec": {"size": 1}}).must()
    expected = [
        ("cassandra/size-below-racks", "east"),
        ("cratedb/disk-drift", "meters"),
        ("cratedb/pool-drift", "meters"),
    ]
    assert found(scan(ns, "-o", "json")) == expected

    (tmp_path / "dump.yaml").write_text(ns.kubectl("get", "cratedbs,cassandradatacenters,sts,pvc", "-o", "yaml").must())
    assert found(run([BINARY, "scan", "--objects", tmp_path, "-o", "json"])) == expected
    everywhere = run([BINARY, "scan", "-A", "--context", "local", "-o", "json"], KUBECONFIG=str(ns.plane.kubeconfig))
    assert set(expected) <= set(found(everywhere))


def test_it_names_owners_that_are_not_guarded(ns, tmp_path):
    ns.apply(manifest("db.example.com/v1", "Acme", "orders")).must()
    ns.apply(statefulset("orders", ns.get("acme/orders"))).must()
    line = "- {group: db.example.com, kind: Acme, resource: acmes}"
    assert line in scan(ns).out
    (tmp_path / "settings.yaml").write_text(f"genericResources:\n{line}\n")
    assert "Acme" not in scan(ns, "--config", tmp_path / "settings.yaml").out


def test_it_goes_on_past_a_missing_permission(ns, plane):
    ns.kubectl("create", "serviceaccount", "reader").must()
    ns.kubectl("create", "role", "reader", "--verb=list", "--resource=pvc").must()
    ns.kubectl("create", "rolebinding", "reader", "--role=reader", f"--serviceaccount={ns.name}:reader").must()
    ns.bind_claim("data", "5Gi")
    ns.set_status(
        "pvc/data", capacity={"storage": "4Gi"}, allocatedResourceStatuses={"storage": "ControllerResizeInfeasible"}
    )
    kubeconfig = plane.kubeconfig_for("reader", {"token": ns.kubectl("create", "token", "reader").must().strip()})
    result = scan(ns, "-o", "json", kubeconfig=kubeconfig)
    assert found(result) == [("pvc/stuck-resize", "data")]
    unread = {line.partition(":")[0] for line in json.loads(result.out)["unread"]}
    assert {"statefulsets.apps", "cratedbs.cloud.crate.io", "nodes"} <= unread
    assert "rabbitmqclusters.rabbitmq.com" not in unread


def test_small_filesystems_across_pages(tmp_path):
    sizes = {f"filler-{i}": 6.9 for i in range(600)} | {"a": 5.9, "b": 4.9, "c": 6.9}
    claims = [
        {"metadata": {"name": name, "namespace": "obs"}, "status": {"capacity": {"storage": "7Gi"}}} for name in sizes
    ]
    volumes = [
        {"pvcRef": {"name": name, "namespace": "obs"}, "capacityBytes": int(size * 2**30)}
        for name, size in sizes.items()
    ]
    documents = {"/api/v1/nodes/one/proxy/stats/summary": {"pods": [{"volume": [{"name": "token"}, *volumes]}]}}
    lists = {
        "/api/v1/persistentvolumeclaims": claims,
        "/api/v1/nodes": [{"metadata": {"name": name}} for name in ("one", "down")],
    }
    with fake_api(tmp_path, documents, lists) as kubeconfig:
        command = [BINARY, "scan", "-A", "-o", "json", "--kubeconfig", kubeconfig]
        assert found(run(command)) == []
        result = run([*command, "--filesystems"])
    assert found(result) == [("pvc/small-filesystem", "a"), ("pvc/small-filesystem", "b")]
    assert "volume statistics of node down" in result.out
    assert run(command).code == 2
