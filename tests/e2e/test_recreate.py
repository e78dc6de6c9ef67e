"""`stateguard recreate`, as the denials print it, with the real controllers and a file in each PV."""

import copy
import json

import pytest

from support import BINARY, eventually
from support.faulty_proxy import Fault, faulty_proxy
from support.growing import COPY, SET, is_create
from support.kubelet import kubelet
from support.migrating import Migrating
from support.objects import commands_in

pytestmark = pytest.mark.usefixtures("live_webhook")


@pytest.fixture
def node(live):
    with kubelet(live) as started:
        yield started


@pytest.fixture
def db(live, node):
    with faulty_proxy(live.plane) as proxy:
        yield Migrating(live, proxy, 2, labels={"stateguard.dev/protect": "true"})


def relabel(spec):
    spec["selector"]["matchLabels"]["tier"] = spec["template"]["metadata"]["labels"]["tier"] = "data"


def label_template(spec):
    spec["volumeClaimTemplates"][0]["metadata"]["labels"] = {"chart": "v2"}


def rename_service(spec):
    spec["serviceName"] += "x"


def add_template(spec):
    spec["volumeClaimTemplates"].append(spec["volumeClaimTemplates"][0] | {"metadata": {"name": "wal"}})
    spec["template"]["spec"]["containers"][0]["volumeMounts"] = [{"name": "wal", "mountPath": "/wal"}]
    spec["podManagementPolicy"] = "OrderedReady"


def edited(db, edit):
    wanted = copy.deepcopy(db.manifest)
    edit(wanted["spec"])
    return wanted


def recreate(db, wanted, *flags):
    file = db.live.plane.folder / f"{db.live.name}.json"
    file.write_text(json.dumps(wanted))
    return db.proxy.run([BINARY, "recreate", "-f", file, "-n", db.live.name, "--yes", "--timeout=30s", *flags])


@pytest.mark.parametrize(
    ("edit", "restarts"),
    [
        (label_template, []),
        (relabel, ["db-1", "db-0"]),
        (rename_service, ["db-0", "db-1"]),
        (add_template, ["db-0", "db-1"]),
    ],
    ids=["labels", "selector", "serviceName", "template"],
)
def test_the_denials_command_makes_the_change(live, db, node, tmp_path, edit, restarts):
    wanted = edited(db, edit)
    del wanted["metadata"]["labels"]
    (tmp_path / "new.json").write_text(json.dumps(wanted))
    [command] = commands_in(live.apply(wanted, flags=("--server-side",)).err)
    assert "give --yes" in live.paste(f"setsid --wait {command} < {tmp_path}/new.json").err
    live.paste(f"{command} --yes < {tmp_path}/new.json").must()

    eventually(lambda: len(node.started) == 2 + len(restarts), "the restarts")
    db.await_ready()
    assert node.started[2:] == restarts
    db.assert_data_is_there()
    for pod in db.items("pods"):
        assert pod["spec"]["subdomain"] == wanted["spec"]["serviceName"]
        assert json.dumps(pod["spec"]).count("claimName") == len(wanted["spec"]["volumeClaimTemplates"])
    assert db.get(SET)["metadata"]["labels"] == {"stateguard.dev/protect": "true"}
    wanted["spec"]["persistentVolumeClaimRetentionPolicy"] = {"whenDeleted": "Retain"}
    live.apply(wanted, flags=("--server-side",)).must()
    assert "has the immutable fields of the manifest" in recreate(db, wanted).must()


def test_what_it_refuses_changes_nothing(live, db):
    def with_database(image):
        mounts = [{"name": "data", "mountPath": "/var/lib/postgresql/data"}]
        db.manifest["spec"]["template"]["spec"]["containers"][0] |= {"image": image, "volumeMounts": mounts}

    def is_rolled():
        status = db.get(SET)["status"]
        return status["observedGeneration"] == 2 and status["currentRevision"] == status["updateRevision"]

    with_database("postgres:16.4")
    live.apply(db.manifest, flags=("--server-side",)).must()
    eventually(is_rolled, "the rollout")
    db.await_ready()
    for changes, reason in (
        ({"spec": {"storageClassName": "standard"}}, "migrate statefulset/db --storage-class standard --template data"),
        ({"spec": {"resources": {"requests": {"storage": "2Gi"}}}}, "grow statefulset/db --to 2Gi"),
        ({"spec": {"accessModes": ["Sometimes"]}}, "Unsupported value"),
    ):
        wanted = edited(db, rename_service)
        wanted["spec"]["volumeClaimTemplates"][0]["spec"] |= changes["spec"]
        result = recreate(db, wanted)
        assert (result.code, reason in result.err) == (2, True), result.text

    renamed = json.loads(json.dumps(db.manifest).replace('"name": "data"', '"name": "store"'))
    result = recreate(db, renamed)
    assert (result.code > 0, "data" in result.text, "Done" in result.out) == (True, True, False)
    with_database("postgres:17.2")
    result = recreate(db, edited(db, rename_service), "--dry-run")
    assert (result.code, "PostgreSQL 16.4 -> 17.2 (workload/version-step)" in result.out) == (1, True)
    assert "has no StatefulSet" in recreate(db, {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "db"}}).err
    assert not any(call.writes for call in db.proxy.calls)


@pytest.mark.sweep
@pytest.mark.parametrize("fault", Fault, ids=lambda fault: fault.name)
def test_each_call_fails(db, fault):
    tried = {}

    def rule(call):
        writes = frozenset((each.method, each.path, "held-by" in each.body) for each in db.proxy.calls if each.writes)
        key = (call.method, call.path, call.writes, '":null' in call.body, len(writes) if call.writes else 0)
        if db.proxy.failed or key in tried or (fault is not Fault.REFUSED and not call.writes):
            return None
        tried[key] = call
        return fault

    failed = True
    while failed:
        db.manifest = edited(db, rename_service)
        db.proxy.follow(rule)
        result, failed = recreate(db, db.manifest), db.proxy.failed
        db.assert_data_is_there()
        if result.code and not any(call.writes for call in db.proxy.calls):
            assert failed, result.text
            continue
        db.proxy.follow(lambda _: None)
        if result.code:
            recreate(db, db.manifest).must()
        db.await_ready()
        assert {pod["spec"]["subdomain"] for pod in db.items("pods")} == {db.manifest["spec"]["serviceName"]}
        assert (db.get(COPY), db.get(SET)["metadata"]["labels"]) == ({}, {"stateguard.dev/protect": "true"})
    assert any(map(is_create, tried.values()))
