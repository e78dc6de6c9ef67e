"""What waits and what passes while stateguard is down, with the real controllers."""

import contextlib
import itertools
import json
import re

import pytest
import yaml

from support import BINARY, eventually
from support.chart import CHART, NAMESPACE, find_helm, helm, pod
from support.objects import OPERATOR, manifest, statefulset
from support.processes import free_port, run
from support.volumes import LiveNamespace, folder_claim, folder_statefulset
from support.webhook import CONFIGURATIONS

PROTECT, DISPOSABLE = {"stateguard.dev/protect": "true"}, {"stateguard.dev/disposable": "true"}
NO_TRASH, SECRETS = {"stateguard.dev/trash": "false"}, {"stateguard.dev/secrets": "true"}
WARN, AUDIT, STRICT, OFF = ({"stateguard.dev/mode": mode} for mode in ("warn", "audit", "strict", "off"))
COLLECTOR = "system:serviceaccount:kube-system:generic-garbage-collector"
NAMESPACE_CONTROLLER = "system:serviceaccount:kube-system:namespace-controller"
NUMBERS = itertools.count()

# Each request costs one call that is refused, one that is let go, or none.
WAITS, PASSES, NOT_SENT = ["Fail"], ["Ignore"], []


class Outage:
    """A registration whose server does not exist. The API server's own metrics tell which webhooks it called."""

    def __init__(self, plane):
        self.plane, self.link, self.policies, self.volumes = plane, plane.connect(), {}, []

    def register(self, settings=None, *flags):
        config = self.plane.folder / "outage.json"
        config.write_text(json.dumps(settings or {}))
        endpoint = ["--url", f"https://127.0.0.1:{free_port()}", "--ca-file", self.plane.pki / "ca.crt"]
        printed = run([BINARY, "webhook-config", *endpoint, "--config", config, *flags]).must()
        configurations = list(yaml.safe_load_all(printed))
        # The last webhook of each shows when the API server has taken up this very registration.
        mark = f"r{next(NUMBERS)}"
        for configuration, resource in zip(configurations, ("configmaps", "serviceaccounts"), strict=True):
            self.policies |= {hook["name"]: hook["failurePolicy"] for hook in configuration["webhooks"]}
            rule = {"apiGroups": [""], "apiVersions": ["v1"], "resources": [resource], "operations": ["CREATE"]}
            first = {key: configuration["webhooks"][0][key] for key in ("clientConfig", "admissionReviewVersions")}
            selector = {"objectSelector": {"matchLabels": {mark: "x"}}}
            configuration["webhooks"].append(
                first | selector | {"name": "mark.example.com", "rules": [rule], "sideEffects": "None"}
            )
        self.plane.apply(*configurations).must()
        for resource in ("configmaps", "serviceaccounts"):
            path, probe = f"/api/v1/namespaces/default/{resource}?dryRun=All", {"name": "a", "labels": {mark: "x"}}
            eventually(lambda p=path, m=probe: self.call("POST", p, {"metadata": m})[0] == 500, "the registration")

    def call(self, method, path, body=None, user=None):
        headers = self.plane.headers(method)
        if user:
            headers |= {"Impersonate-User": user, "Impersonate-Group": "system:masters"}
        self.link.request(method, path, json.dumps(body) if body else None, headers)
        response = self.link.getresponse()
        return response.status, response.read().decode()

    def create(self, collection, body):
        status, text = self.call("POST", collection, body)
        assert status == 201, text
        return f"{collection}/{body['metadata']['name']}"

    def namespace(self, labels=None):
        return self.create("/api/v1/namespaces", {"metadata": {"name": f"outage-{next(NUMBERS)}", "labels": labels}})

    def calls(self):
        pattern = (
            r'^apiserver_admission_webhook_request_total\{.*name="([^"]+stateguard.dev)".*operation="(\w+)".* (\d+)$'
        )
        counts = {}
        for name, operation, count in re.findall(pattern, self.call("GET", "/metrics")[1], re.MULTILINE):
            counts[name, operation] = counts.get((name, operation), 0) + int(count)
        return counts

    def attempt(self, method, path, body=None, user=None, query=""):
        """The failure policy of each webhook that a dry run reached.

        The controllers' own calls show in the metrics too, so the dry run is repeated until two rounds agree.
        """
        rounds = (self.attempt_once(method, path, body, user, query) for _ in range(20))
        reached, status, text = next(one for one, other in itertools.pairwise(rounds) if one[0] == other[0])
        assert "failed calling webhook" in text if "Fail" in reached else status < 300, text
        return reached

    def attempt_once(self, method, path, body, user, query):
        operation = {"POST": "CREATE", "PATCH": "UPDATE"}.get(method, method)
        before = self.calls()
        status, text = self.call(method, f"{path}?dryRun=All{query}", body, user)
        reached = [
            self.policies[name]
            for (name, counted), count in self.calls().items()
            if counted == operation
            for _ in range(count - before.get((name, counted), 0))
        ]
        return sorted(reached), status, text

    def delete(self, path, user=None):
        return self.attempt("DELETE", path, user=user)

    def claim(self, namespace_labels=None, name="data", storage_class="folder", **metadata):
        ns = self.namespace(namespace_labels)
        claim = folder_claim(name, **metadata)
        for owner in metadata.get("ownerReferences", []):
            self.keep_owner(ns, owner)
        path = self.create(
            f"{ns}/persistentvolumeclaims", claim | {"spec": claim["spec"] | {"storageClassName": storage_class}}
        )
        if storage_class == "folder":
            eventually(lambda: json.loads(self.call("GET", path)[1])["status"]["phase"] == "Bound", "a bound PVC")
        return path

    def keep_owner(self, ns, owner):
        """The garbage collector leaves a PVC alone if its owner exists, or is of a kind that it does not know."""
        owner["uid"] = "unknown"
        if owner["kind"] == "Pod":
            spec = {"containers": [{"name": "a", "image": "a"}]}
            eventually(lambda: self.call("GET", f"{ns}/serviceaccounts/default")[0] == 200, "the default account")
            path = self.create(f"{ns}/pods", manifest("v1", "Pod", owner["name"], spec=spec))
            owner["uid"] = json.loads(self.call("GET", path)[1])["metadata"]["uid"]

    def object(self, prefix, resource, namespace_labels=None, labels=PROTECT, annotations=None, **fields):
        ns = self.namespace(namespace_labels).removeprefix("/api/v1")
        metadata = {"name": "a", "labels": labels, "annotations": annotations}
        return self.create(f"{prefix}{ns}/{resource}", fields | {"metadata": metadata})

    def volume(self, labels=None, policy="Retain"):
        self.volumes.append(self.create("/api/v1/persistentvolumes", volume(f"outage-{next(NUMBERS)}", policy, labels)))
        return self.volumes[-1]


def volume(name, policy, labels=None, **spec):
    disk = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "storageClassName": "none"}
    disk |= {"csi": {"driver": "disk.example.com", "volumeHandle": name}, "persistentVolumeReclaimPolicy": policy}
    return {"metadata": {"name": name, "labels": labels}, "spec": disk | spec}


def set_policy(policy):
    return {"spec": {"persistentVolumeReclaimPolicy": policy}}


def owned_by(api_version, kind, name):
    return {"ownerReferences": [{"apiVersion": api_version, "kind": kind, "name": name}]}


@contextlib.contextmanager
def outage(plane):
    down = Outage(plane)
    try:
        yield down
    finally:
        plane.kubectl("delete", *CONFIGURATIONS, "--ignore-not-found").must()
        # Other tests list the whole trash.
        for path in down.volumes:
            eventually(lambda p=path: down.call("DELETE", p)[0] in (200, 404), "the webhooks to go")
        down.link.close()


@pytest.fixture(scope="class")
def down(live_plane):
    with outage(live_plane) as down:
        down.register({"exempt": {"users": ["rescuer"]}})
        yield down


KEPT = {"stateguard.dev/trashed": "true"}
ACME = ("/apis/db.example.com/v1", "acmes")
ACME_TYPE = {"apiVersion": "db.example.com/v1", "kind": "Acme"}
SET = ("/apis/apps/v1", "statefulsets")
SET_SPEC = statefulset("a")["spec"] | {"replicas": 0}
TEMPLATE = {key: SET_SPEC[key] for key in ("replicas", "selector", "template")}


class TestByDefault:
    @pytest.mark.parametrize(
        ("namespace", "claim", "expected"),
        [
            ({}, {}, WAITS),
            (STRICT, {}, WAITS),
            (WARN, {}, PASSES),
            (AUDIT, {"labels": PROTECT}, PASSES),
            (OFF, {}, NOT_SENT),
            ({}, {"storage_class": "fixed"}, PASSES),
            ({}, {"name": "job-tmp", **owned_by("v1", "Pod", "job")}, PASSES),
            ({}, {"name": "db-0-tmp", **owned_by("v1", "Pod", "db-0")}, PASSES),
            ({}, {"name": "data-db-0", **owned_by("v1", "Pod", "db-0")}, WAITS),
            ({}, owned_by("velero.io/v2alpha1", "DataUpload", "a"), PASSES),
            ({}, owned_by("volsync.backube/v1alpha1", "ReplicationSource", "a"), PASSES),
            ({}, owned_by("volsync.backube/v1alpha1", "ReplicationDestination", "a"), WAITS),
            ({}, {"labels": {"volsync.backube/cleanup": "a"}}, PASSES),
            ({}, {"labels": DISPOSABLE}, PASSES),
            ({}, {"labels": {"stateguard.dev/disposable": "false"}}, WAITS),
            ({}, {"labels": NO_TRASH}, PASSES),
            ({}, {"labels": DISPOSABLE | PROTECT}, WAITS),
            (DISPOSABLE, {}, PASSES),
            (NO_TRASH, {}, PASSES),
            (DISPOSABLE | NO_TRASH, {}, PASSES),
            (DISPOSABLE, {"annotations": PROTECT}, WAITS),
            (NO_TRASH, {"labels": PROTECT}, WAITS),
            (DISPOSABLE | PROTECT, {}, WAITS),
            (PROTECT, {"labels": DISPOSABLE}, WAITS),
            (PROTECT, {"storage_class": "fixed"}, PASSES),
        ],
        ids=json.dumps,
    )
    def test_a_pvc(self, down, namespace, claim, expected):
        assert down.delete(down.claim(namespace, **claim)) == expected

    def test_a_pvc_waits_for_every_sender_who_is_not_exempt(self, down):
        path = down.claim()
        assert [down.delete(path, user) for user in (OPERATOR, COLLECTOR, NAMESPACE_CONTROLLER)] == [WAITS] * 3
        assert down.delete(path, "rescuer") == PASSES
        stores_nothing = {"volume.kubernetes.io/storage-provisioner": "secrets.stackable.tech"}
        assert down.call("PATCH", path, {"metadata": {"annotations": stores_nothing}})[0] == 200
        assert down.delete(path) == PASSES

    def test_a_finalizer_can_be_removed(self, down):
        path = down.claim(finalizers=["example.com/hold"], labels=PROTECT)
        assert down.call("DELETE", path, user="rescuer")[0] == 200
        assert down.delete(path) == PASSES
        assert down.call("PATCH", path, {"metadata": {"finalizers": None}})[0] == 200
        eventually(lambda: down.call("GET", path)[0] == 404, "the PVC to go")

    @pytest.mark.parametrize(
        ("place", "fields", "expected"),
        [
            (ACME, ACME_TYPE, WAITS),
            (ACME, ACME_TYPE | {"labels": {}}, NOT_SENT),
            (ACME, ACME_TYPE | {"namespace_labels": WARN}, PASSES),
            (ACME, ACME_TYPE | {"namespace_labels": OFF}, NOT_SENT),
            (("/api/v1", "configmaps"), {}, WAITS),
            (SET, {"spec": SET_SPEC}, WAITS),
            (SET, {"spec": SET_SPEC, "labels": None, "annotations": PROTECT}, WAITS),
            (SET, {"spec": SET_SPEC, "labels": None}, PASSES),
            (SET, {"spec": SET_SPEC, "namespace_labels": AUDIT}, PASSES),
            (("/apis/apps/v1", "deployments"), {"spec": TEMPLATE}, WAITS),
            (("/apis/apps/v1", "deployments"), {"spec": TEMPLATE, "labels": None}, NOT_SENT),
            (("/apis/apps/v1", "replicasets"), {"spec": TEMPLATE}, NOT_SENT),
            (("/apis/apps/v1", "controllerrevisions"), {"data": {"a": 1}, "revision": 1}, NOT_SENT),
            (("/api/v1", "endpoints"), {}, NOT_SENT),
            (("/apis/discovery.k8s.io/v1", "endpointslices"), {"addressType": "IPv4"}, NOT_SENT),
            (("/apis/coordination.k8s.io/v1", "leases"), {}, NOT_SENT),
            (("/api/v1", "secrets"), {}, NOT_SENT),
            (("/api/v1", "secrets"), {"namespace_labels": SECRETS}, WAITS),
            (("/api/v1", "secrets"), {"namespace_labels": SECRETS | WARN}, PASSES),
            (("/api/v1", "secrets"), {"namespace_labels": SECRETS, "labels": None}, PASSES),
            (("/api/v1", "secrets"), {"namespace_labels": SECRETS, "type": "helm.sh/release.v1"}, NOT_SENT),
        ],
    )
    def test_a_protected_object(self, down, place, fields, expected):
        assert down.delete(down.object(*place, **fields)) == expected

    def test_a_protected_object_does_not_hold_up_the_control_plane(self, down):
        path = down.object(*ACME, **ACME_TYPE)
        senders = (OPERATOR, "rescuer", COLLECTOR, NAMESPACE_CONTROLLER)
        assert [down.delete(path, user) for user in senders] == [WAITS, PASSES, NOT_SENT, NOT_SENT]

    def test_pods_and_nodes_are_never_sent(self, down):
        ns = down.namespace()
        down.keep_owner(ns, {"kind": "Pod", "name": "a"})
        assert down.call("PATCH", f"{ns}/pods/a", {"metadata": {"labels": PROTECT}})[0] == 200
        node = down.create("/api/v1/nodes", {"metadata": {"name": "outage", "labels": PROTECT}})
        assert [down.delete(f"{ns}/pods/a"), down.delete(node)] == [NOT_SENT, NOT_SENT]
        assert down.call("DELETE", node)[0] == 200

    def test_cluster_scoped_objects(self, down):
        assert [down.delete(down.volume(labels)) for labels in (PROTECT, None)] == [WAITS, PASSES]
        namespaces = [down.namespace(labels) for labels in (PROTECT, PROTECT | WARN, None)]
        assert [down.delete(path) for path in namespaces] == [WAITS, PASSES, PASSES]

    def test_a_kept_pv_stays_on_retain(self, down):
        def trash_calls(path, patch, **more):
            # The validating webhook `open` gets every update of a PV that the mutating phase lets through.
            reached = down.attempt("PATCH", path, patch, **more)
            return reached if reached == WAITS else reached[1:]

        kept = down.volume(KEPT)
        assert trash_calls(kept, set_policy("Delete")) == WAITS
        assert trash_calls(kept, set_policy("Delete") | {"metadata": {"labels": None}}) == WAITS
        assert trash_calls(kept, set_policy("Retain")) == PASSES
        assert trash_calls(kept, set_policy("Delete"), query="&fieldManager=stateguard-trash") == PASSES
        assert trash_calls(kept, set_policy("Delete"), user=COLLECTOR) == NOT_SENT
        assert trash_calls(down.volume(KEPT, "Delete"), {"metadata": {"finalizers": None}}) == PASSES
        other = down.volume()
        assert trash_calls(other, set_policy("Delete")) == NOT_SENT
        assert trash_calls(other, {"metadata": {"labels": KEPT}}, query="&fieldManager=stateguard-trash") == NOT_SENT

    def test_a_new_pv_is_sent_if_it_could_erase_an_old_disk(self, down):
        def trash_calls(name, policy, user=None):
            body = volume(name, policy, claimRef={"namespace": "a", "name": "a", "uid": "123"})
            return down.attempt("POST", "/api/v1/persistentvolumes", body, user)[1:]

        assert trash_calls("pvc-123", "Delete") == trash_calls("copy", "Delete", OPERATOR) == PASSES
        assert trash_calls("pvc-123", "Delete", OPERATOR) == trash_calls("copy", "Retain") == NOT_SENT
        assert trash_calls("copy", "Delete", COLLECTOR) == NOT_SENT


@pytest.mark.parametrize(
    ("settings", "waits"),
    [
        ({"policiesAsOf": "0.3"}, True),
        ({"policiesAsOf": "0.2"}, False),
        ({"trash": {"enabled": False}}, False),
        ({"failOpen": True}, False),
        ({"defaultMode": "warn"}, False),
        ({"defaultMode": "audit"}, False),
    ],
    ids=json.dumps,
)
def test_each_switch(live_plane, settings, waits):
    with outage(live_plane) as down:
        down.register(settings)
        paths = [down.claim(), down.object(*ACME, **ACME_TYPE), down.volume(PROTECT)]
        assert [down.delete(path) for path in paths] == [WAITS if waits else PASSES] * 3
        assert down.attempt("PATCH", down.volume(KEPT), set_policy("Delete")) == (WAITS if waits else PASSES * 2)


def test_groups_in_place_of_the_wildcard(live_plane):
    with outage(live_plane) as down:
        down.register({}, "--protect-group", "db.example.com")
        assert down.delete(down.object(*ACME, **ACME_TYPE)) == WAITS
        assert down.delete(down.object(*SET, spec=SET_SPEC)) == WAITS
        assert down.delete(down.object("/api/v1", "configmaps")) == NOT_SENT


def test_the_controllers_wait_and_the_label_lets_them_go_on(live):
    live.apply(
        folder_statefulset("db", replicas=2, persistentVolumeClaimRetentionPolicy={"whenScaled": "Delete"})
    ).must()
    files = [live.write(f"data-db-{i}") for i in range(2)]
    with outage(live.plane) as down:
        down.register()

        def refusals():
            return down.calls().get(("pvc.stateguard.dev", "DELETE"), 0)

        for command in (("scale", "sts/db", "--replicas=1"), ("delete", "namespace", live.name, "--wait=false")):
            before = refusals()
            live.kubectl(*command).must()
            eventually(lambda n=before: refusals() > n, "a controller to be refused")
        eventually(lambda: "failed calling webhook" in json.dumps(live.get(f"namespace/{live.name}")), "the condition")
        assert [file.read_text() for file in files] == ["precious"] * 2
        live.kubectl("label", "namespace", live.name, "stateguard.dev/trash=false").must()
        live.await_gone(f"namespace/{live.name}")


def test_deleting_its_namespace_leaves_no_other_stuck(live_plane):
    plane, program = live_plane, find_helm(4) or pytest.skip("no Helm 4")
    values = {"service": {"port": free_port()}, "drainSeconds": 0}

    def install(way):
        if way == "helm":
            helm(program, "upgrade", "--install", "sg", CHART, "--create-namespace", values=values, plane=plane).must()
        else:
            plane.kubectl("apply", "-f", "-", stdin=helm(program, "template", "sg", CHART, values=values).must()).must()

    def owners():
        items = plane.get(*CONFIGURATIONS)["items"]
        return [owner["uid"] for item in items for owner in item["metadata"].get("ownerReferences", [])]

    live = LiveNamespace(plane, "outlives-stateguard")
    live.apply(folder_claim("data")).must()
    live.volume_of("data")
    try:
        for way in ("helm", "template"):
            install(way)
            expected = [plane.get("namespace", NAMESPACE)["metadata"]["uid"]] * 2
            with pod(plane):
                eventually(lambda e=expected: owners() == e, "the server to set the owner")
            values["settings"] = {"exempt": {"namespaces": [way]}}
            install(way)
            assert owners() == expected
            if way == "helm":
                helm(program, "uninstall", "sg", plane=plane).must()
        assert "failed calling webhook" in live.kubectl("delete", "pvc/data").err
        plane.kubectl("delete", "namespace", NAMESPACE, live.name, "--wait=false").must()
        live.await_gone(f"namespace/{live.name}")
        assert plane.kubectl("get", *CONFIGURATIONS, "--ignore-not-found").must() == ""
    finally:
        kinds = "validatingwebhookconfigurations,mutatingwebhookconfigurations,clusterroles,clusterrolebindings"
        plane.kubectl("delete", kinds, "-l", "app.kubernetes.io/name=stateguard").must()
