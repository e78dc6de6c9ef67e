"""Databases in plain workloads, their Secrets, and what the API server does and does not send."""

import base64
import json
import re

import pytest

from support import BINARY, eventually
from support.objects import claim_spec, commands_in, manifest, statefulset
from support.processes import run
from support.webhook import encoded

pytestmark = pytest.mark.usefixtures("webhook")

FOLDER = "/var/lib/postgresql/data"
VALUES = ["first-s3cr3t", "second-s3cr3t"]


def postgres(image="postgres:16.4"):
    password = {"name": "POSTGRES_PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}}
    return {"name": "db", "image": image, "env": [password], "volumeMounts": [{"name": "data", "mountPath": FOLDER}]}


def database(image="postgres:16.4"):
    result = statefulset("db")
    result["spec"]["template"]["spec"]["containers"] = [postgres(image)]
    return result


def deployment(volume):
    spec = database()["spec"]
    spec["template"]["spec"]["volumes"] = [{"name": "data", **volume}]
    return manifest("apps/v1", "Deployment", "db", spec={key: spec[key] for key in ("selector", "template")})


def secret(value, **fields):
    return manifest("v1", "Secret", "db", stringData={"password": value}, **fields)


def reviews(webhook, kind):
    return sum(map(int, re.findall(rf'stateguard_reviews_total{{kind="{kind}".*}} (\d+)', webhook.get("/metrics")[1])))


def assert_no_value_in(text):
    for value in VALUES:
        assert value not in text
        assert base64.b64encode(value.encode()).decode().rstrip("=") not in text


def test_a_major_version_needs_an_upgrade_step(ns):
    assert ns.apply(database()).err == ""
    ns.finish_rollout("db")
    assert ns.apply(database("postgres:16.6")).err == ""
    ns.finish_rollout("db")
    assert "PostgreSQL 16.6 -> 17.2 (workload/version-step)" in ns.apply(database("postgres:17.2")).err
    upgrading = database("postgres:17.2")
    upgrading["spec"]["template"]["spec"]["initContainers"] = [
        postgres("pgautoupgrade/pgautoupgrade:17") | {"name": "up"}
    ]
    assert ns.apply(upgrading).text == "statefulset.apps/db configured\n"


def test_only_a_deployment_with_data_is_sent(ns, webhook):
    before = reviews(webhook, "Deployment")
    ns.apply(deployment({"configMap": {"name": "rows"}})).must()
    ns.kubectl("set", "image", "deploy/db", "db=postgres:17").must()
    ns.kubectl("delete", "deploy/db").must()
    assert reviews(webhook, "Deployment") == before

    ns.apply(deployment({"emptyDir": {}})).must()
    ns.set_status("deploy/db", replicas=1, readyReplicas=1)
    assert "workload/emptydir-lost" in ns.kubectl("set", "image", "deploy/db", "db=postgres:16.5").err
    ns.kubectl("delete", "deploy/db").must()

    [command] = commands_in(ns.apply(deployment({"persistentVolumeClaim": {"claimName": "data"}})).err)
    assert ns.paste(command).text == "deployment.apps/db patched\n"
    assert ns.kubectl("set", "image", "deploy/db", "db=postgres:16.6").err == ""
    assert "workload/replicas-share-claim" in ns.kubectl("scale", "deploy/db", "--replicas=2").err


def test_secrets_are_sent_only_where_asked_for_and_never_shown(ns, webhook):
    ns.apply(secret(VALUES[0]), database()).must()
    ns.finish_rollout("db")
    before = reviews(webhook, "Secret")
    assert ns.apply(secret(VALUES[1]), flags=("--dry-run=server",)).err == ""
    assert reviews(webhook, "Secret") == before

    ns.kubectl("label", "namespace", ns.name, "stateguard.dev/secrets=true").must()
    eventually(lambda: ns.apply(secret(VALUES[1]), flags=("--dry-run=server",)).err, "the label to count")
    before = reviews(webhook, "Secret")
    ns.apply(secret(VALUES[1], type="helm.sh/release.v1") | {"metadata": {"name": "release"}}).must()
    assert reviews(webhook, "Secret") == before

    answers = [ns.apply(secret(VALUES[1])).err, ns.kubectl("delete", "secret/db").err]
    assert all("as POSTGRES_PASSWORD" in answer for answer in answers)
    eventually(lambda: "secret/first-start-key" in ns.kubectl("get", "events").out, "an Event")
    assert_no_value_in(json.dumps([answers, ns.get("events"), webhook.log(), webhook.get("/metrics")]))


@pytest.mark.parametrize(
    "odd", [VALUES[0], [VALUES[0]], {"password": {"nested": VALUES[0]}}], ids=["text", "list", "map"]
)
def test_an_odd_or_broken_review_of_a_secret_shows_no_value(webhook, odd):
    request = {
        "uid": "1",
        "operation": "UPDATE",
        "kind": {"kind": "Secret"},
        "namespace": "default",
        "oldObject": secret(VALUES[1]),
        "object": manifest("v1", "Secret", "db", data=odd),
    }
    body = encoded({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})
    answers = [webhook.post(body), webhook.post(body[:-9])]
    assert [status for status, _ in answers] == [200, 400]
    assert_no_value_in(json.dumps([answers, webhook.log()]))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("password: {1}", 0),
        ("password: {1}\n  password: {0}", 2),
        ('password: "{1}', 2),
        ('password: "\\q{1}"', 2),
        ("password: *{1}", 2),
        ("password: !{1} x", 0),
        ("password: !!int {1}", None),
        ("<<: {1}", 2),
    ],
)
@pytest.mark.parametrize("output", ["text", "json", "sarif"])
def test_check_judges_secrets_and_shows_no_value(tmp_path, data, code, output):
    (tmp_path / "old.json").write_text(json.dumps({"kind": "List", "items": [secret(VALUES[0]), database()]}))
    head = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:"
    new = f"{json.dumps(database())}\n---\n{head}\n  {data.format(*VALUES)}\n"
    result = run([BINARY, "check", "--old", tmp_path / "old.json", "--new", "-", "-o", output], "---\n" + new)
    assert code in (result.code, None)
    assert ("secret/first-start-key" in result.out) == (result.code == 0)
    assert_no_value_in(result.text)


SNAPSHOT = {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "monday"}
POPULATOR = {"apiGroup": "volsync.backube", "kind": "ReplicationDestination", "name": "restore"}
BETA = "volume.beta.kubernetes.io/storage-class"


def claim(annotated=None, **spec):
    result = manifest(
        "v1", "PersistentVolumeClaim", "data", spec=claim_spec("1Gi") | {"storageClassName": "fixed"} | spec
    )
    result["metadata"]["annotations"] = {} if annotated is None else {BETA: annotated}
    return result


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (claim(dataSource=SNAPSHOT), claim(dataSource=SNAPSHOT)),
        (claim(dataSource=SNAPSHOT), claim(dataSourceRef=SNAPSHOT)),
        (claim(dataSource=SNAPSHOT), claim(dataSource=SNAPSHOT | {"name": "friday"})),
        (claim(dataSourceRef=POPULATOR), claim(dataSourceRef=POPULATOR)),
        (claim(dataSourceRef=POPULATOR), claim(dataSource=POPULATOR)),
        (claim(dataSourceRef=POPULATOR), claim()),
        (claim(), claim(dataSourceRef=POPULATOR)),
        (claim(), claim(dataSource=POPULATOR)),
        (claim(), claim(dataSource=SNAPSHOT)),
        (claim(), claim("fixed")),
        (claim(), claim("")),
        (claim("fixed"), claim()),
        (claim("fixed", storageClassName=None), claim("standard", storageClassName=None)),
        (claim("fixed", storageClassName=None), claim()),
        (claim("fixed", storageClassName=None), claim("fixed")),
    ],
)
def test_a_claim_is_denied_just_where_kubernetes_refuses_it(ns, before, after):
    ns.apply(before, flags=("--server-side",)).must()

    def replace(*flags):
        return ns.kubectl("replace", "--dry-run=server", "-f", "-", *flags, stdin=json.dumps(after))

    unguarded, guarded = replace("--as=restorer", "--as-group=system:masters"), replace()
    assert ("(pvc/" in unguarded.err, "(pvc/" in guarded.err) == (False, unguarded.code != 0)
