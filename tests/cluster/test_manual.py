"""The how-to pages, followed as they are printed. Other files follow those on installing, starting and rolling out."""

import json
import re

import pytest
import yaml

from support import BINARY, ROOT, eventually
from support.cluster import DENIED, OWN
from support.manual import blocks, commands, section
from support.objects import CUSTOM_KINDS, commands_in, manifest, statefulset
from support.processes import free_port, running
from support.webhook import CONFIGURATIONS

pytestmark = pytest.mark.usefixtures("installed")


class Shop:
    """The namespace `shop` of the pages, with a StatefulSet `db` whose PVC holds a file."""

    def __init__(self, cluster, ns, folder):
        self.cluster, self.ns, self.folder = cluster, ns, folder
        self.workload = statefulset("db", image=cluster.busybox, size="1Gi")
        self.pod["terminationGracePeriodSeconds"] = 0
        self.pod["containers"][0] |= {
            "command": ["sleep", "3600"],
            "volumeMounts": [{"name": "data", "mountPath": "/data"}],
        }
        for name in ("charts", "examples"):
            (folder / name).symlink_to(ROOT / name)

    @property
    def pod(self):
        return self.workload["spec"]["template"]["spec"]

    def paste(self, command, answer=""):
        command = re.sub(r"(-n|namespace) (shop|store)(?![-\w])", rf"\1 {self.ns}", command)
        return self.cluster.run("bash", "-o", "pipefail", "-c", f"cd {self.folder}; {command}", stdin=answer)

    def write(self, name, *objects):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(yaml.safe_dump_all(objects))

    def write_chart(self, *more):
        self.write("chart/Chart.yaml", {"apiVersion": "v2", "name": "db", "version": "1.0.0"})
        self.write("chart/templates/all.yaml", self.workload, *more)

    def start(self):
        eventually(lambda: self.cluster.get("serviceaccount/default", "-n", self.ns), "the namespace's account")
        return self.cluster.apply(self.ns, self.workload).must()

    def shell(self, script):
        # The container of a deleted pod of that name may still run, so a command that works would prove nothing.
        eventually(lambda: self.paste("kubectl -n shop wait pod/db-0 --for=condition=Ready").code == 0, "the pod", 90)
        return self.cluster.kubectl("exec", "-n", self.ns, "db-0", "--", "sh", "-c", script).must()

    def fill(self):
        self.shell("echo precious > /data/file")

    def assert_data(self):
        assert self.shell("cat /data/file") == "precious\n"

    def delete_pvc(self):
        self.paste("kubectl -n shop delete statefulset/db --cascade=foreground --ignore-not-found").must()
        self.paste("kubectl -n shop delete pvc/data-db-0").must()


@pytest.fixture
def shop(cluster, ns, tmp_path):
    return Shop(cluster, ns, tmp_path)


@pytest.fixture
def filled(shop):
    shop.start()
    shop.fill()
    return shop


def test_the_trash(cluster, filled):
    listing, restore_all, restore, restore_as, replace, purge = commands("trash.md")
    assert "The trash keeps the data" in filled.paste(commands("deletes.md")[0]).err
    assert "data-db-0" in filled.paste(listing).must()
    filled.paste(restore_all).must()
    filled.start()
    filled.assert_data()

    filled.delete_pvc()
    filled.paste(restore_as).must()
    assert cluster.run_pod(filled.ns, "cat /data/file", "old") == "precious\n"
    filled.paste("stateguard migrate pvc/old --rename data-db-0 -n shop --yes").must()
    filled.delete_pvc()
    filled.paste(restore).must()
    filled.delete_pvc()

    filled.start()
    assert filled.shell("ls /data") == ""
    filled.paste(replace).must()
    filled.assert_data()
    assert filled.paste(purge, "n\n").code == 1
    filled.paste(purge, "y\n").must()
    eventually(lambda: "holds nothing" in filled.paste("stateguard trash list -n shop").must(), "an empty trash")
    filled.assert_data()


def test_secrets(cluster, shop):
    def secret(value):
        return manifest("v1", "Secret", "db", stringData={"ENCRYPTION_KEY": value})

    def stored():
        return shop.paste("kubectl -n shop get secret/db -o jsonpath={.data.ENCRYPTION_KEY} | base64 -d").must()

    restore, replace, purge = commands("trash.md", "Secrets")
    shop.paste(commands("workloads.md", "Secrets")[0]).must()
    cluster.apply(shop.ns, secret("first")).must()
    shop.pod["containers"][0]["envFrom"] = [{"secretRef": {"name": "db"}}]
    shop.start()
    shop.fill()
    assert "secret/encryption-key" in cluster.apply(shop.ns, secret("second")).err
    shop.paste(replace).must()
    assert stored() == "first"
    shop.paste("kubectl -n shop delete secret/db").must()
    shop.paste(restore).must()
    assert stored() == "first"
    assert "Erased 3 kept Secrets" in shop.paste(purge, "y\n").must()


def test_a_denied_helm_upgrade_and_a_blocked_uninstall(cluster, shop):
    settings = manifest("v1", "ConfigMap", "settings", data={"version": "old"})
    shop.write_chart(settings, manifest("v1", "Service", "db", spec={"ports": [{"port": 1}]}))
    shop.paste("helm install db ./chart -n shop").must()
    shop.fill()

    shop.workload["spec"]["serviceName"] = "other"
    shop.write_chart(settings | {"data": {"version": "new"}})
    shop.write("values.yaml", {})
    judged = shop.paste("\n".join(commands("check.md", "Two sets")))
    assert (judged.code, "statefulset/fixed-field" in judged.out) == (1, True)
    assert "statefulset/fixed-field" in shop.paste("helm upgrade db ./chart -n shop --rollback-on-failure").err
    assert cluster.get("-n", shop.ns, "configmap/settings")["data"] == {"version": "old"}

    shop.paste(commands("deletes.md", "Protect")[0].replace("ledger", "db")).must()
    for target in ("-n shop pvc/data-db-0", "namespace shop"):
        assert "denied the request" in shop.paste(f"kubectl delete {target}").err
    assert "failed to delete release" in shop.paste("helm uninstall db -n shop").err
    last = json.loads(shop.paste("helm history db -n shop -o json").must())[-1]
    assert (last["status"], cluster.get("-n", shop.ns, "configmap/settings")) == ("uninstalling", {})
    shop.paste(f"helm rollback db {last['revision']} -n shop").must()
    assert cluster.get("-n", shop.ns, "configmap/settings")
    shop.assert_data()

    assert shop.paste("helm uninstall db -n shop").code == 1
    events = shop.paste(commands("gitops.md", "A blocked")[0]).must().splitlines()
    shop.paste(commands_in(next(line for line in events if "statefulset/db" in line and "protect" in line))[0]).must()
    shop.paste("helm uninstall db -n shop").must()
    assert cluster.run_pod(shop.ns, "cat /data/file", "data-db-0") == "precious\n"


def test_the_errors_of_kubernetes_and_their_commands(cluster, filled):
    cluster.apply(
        "default", manifest("storage.k8s.io/v1", "StorageClass", "suite-fixed") | default_class(cluster)
    ).must()
    request = {"resources": {"requests": {"storage": "2Gi"}}}
    filled.workload["spec"]["serviceName"] = "other"
    filled.write("db.yaml", filled.workload)
    cases = [
        ("spec is immutable", "pvc/data-db-0", {"storageClassName": "suite-fixed"}, ""),
        ("only dynamically provisioned pvc", "pvc/data-db-0", request, "2Gi"),
        ("field can not be less", "pvc/data-db-0", {"resources": {"requests": {"storage": "1Gi"}}}, "1Gi"),
        ("updates to statefulset spec", "statefulset/db", {"serviceName": "other"}, ""),
    ]
    try:
        for message, target, spec, size in cases:
            patch = f"kubectl -n shop patch {target} -p '{json.dumps({'spec': spec})}'"
            assert "denied the request" in filled.paste(patch).err
            filled.paste("kubectl label namespace shop stateguard.dev/mode=off").must()
            eventually(lambda patch=patch, message=message: message in filled.paste(patch).err, message)
            filled.paste("kubectl label namespace shop stateguard.dev/mode-").must()
            command = commands_in(section("errors.md", message))[-1]
            for word, value in {"NAME": "data-db-0", "CLASS": "suite-fixed", "SIZE": size, "FILE": "db.yaml"}.items():
                command = command.replace(word, value)
            filled.paste(f"{command} -n shop --yes").must()
            assert "(no change)" in filled.paste(patch).must()
            filled.assert_data()
    finally:
        cluster.kubectl("delete", "storageclass/suite-fixed").must()


def default_class(cluster):
    classes = cluster.get("storageclasses")["items"]
    default = next(each for each in classes if "is-default-class" in str(each["metadata"].get("annotations")))
    return {key: value for key, value in default.items() if key not in ("metadata", "allowVolumeExpansion")}


def test_what_only_reads(cluster, filled):
    filled.workload["spec"]["volumeClaimTemplates"][0]["spec"]["resources"]["requests"]["storage"] = "512Mi"
    filled.write("proposed/db.yaml", filled.workload)
    live = filled.paste(commands("check.md")[-1].partition("#")[0] + "-n shop")
    assert (live.code, "1Gi -> 512Mi" in live.out) == (1, True)

    filled.paste("kubectl -n shop delete statefulset/db --cascade=foreground").must()
    filled.paste("kubectl get statefulsets,pods,pvc,pv,storageclasses -A -o yaml > dump.yaml").must()
    for command in commands("scan.md"):
        found = filled.paste(command)
        assert (found.code < 2, f"{filled.ns}/data-db-0" in found.out, found.err) == (True, True, ""), found.text
    filled.paste(commands("history.md")[0]).must()
    filled.paste(commands("history.md", "The report")[0]).must()
    assert filled.ns in (filled.folder / "report.html").read_text()

    pod = cluster.own_pods()[0]["metadata"]["name"]
    served = cluster.kubectl("get", f"--raw=/api/v1/namespaces/{OWN}/pods/{pod}:8080/proxy/metrics").must()
    names = set(re.findall(r"^# TYPE (\S+)", served, re.M))
    assert "stateguard_build_info" in names
    assert names <= set(re.findall(r"stateguard_\w+", section("operations.md", "Metrics")))


def test_an_override_and_a_repair(cluster, filled):
    filled.paste("kubectl -n shop apply -f examples/cratedb.yaml").must()
    edit = re.search(r"^\$ (kubectl .*)", (ROOT / "README.md").read_text(), re.M)[1].replace("-n plant", "-n shop")
    denied = filled.paste(edit).err
    # The page's example ends too far ahead to count, and a denial prints a time that does.
    filled.paste(commands("rollout.md", "Overrides")[0].replace("-n plant", "-n shop")).must()
    assert "7 days" in filled.paste(edit).err
    filled.paste(denied.partition("To override for two hours: ")[2]).must()
    assert "cratedb/heap-ratio" in filled.paste(edit + " 2>&1").must()

    filled.paste("kubectl -n shop label statefulset/db stateguard.dev/repair=true").must()
    stored = filled.workload["spec"]["serviceName"]
    filled.workload["spec"]["serviceName"] = "other"
    filled.start()
    assert cluster.get("-n", filled.ns, "statefulset/db")["spec"]["serviceName"] == stored


def test_a_pack_of_your_own_and_the_settings(cluster, shop, stand_in_crds):
    stand_in_crds(CUSTOM_KINDS[-1][:4])
    pack = yaml.safe_load(blocks(section("writing-policies.md"), "yaml")[0])
    cases = yaml.safe_load(blocks(section("writing-policies.md", "Test it"), "yaml")[0])
    shop.write("acme/pack.yaml", pack)
    shop.write("acme/cases.yaml", cases)
    assert "0 failures" in shop.paste(commands("writing-policies.md", "Test it")[0]).must()
    shop.write("deployed/acme.yaml", cases["object"])
    cases["object"]["spec"]["pools"][0]["diskSize"] = "1Gi"
    shop.write("proposed/acme.yaml", cases["object"])
    check, upgrade = commands("writing-policies.md", "Install it")
    assert "acme/disk-shrink" in shop.paste(check).out
    shop.paste("kubectl -n shop apply -f deployed").must()
    shop.paste(upgrade).must()
    shrink = "kubectl -n shop apply -f proposed --dry-run=server"
    eventually(lambda: "acme/disk-shrink" in shop.paste(shrink).err, "the pack", 90)

    cluster.upgrade(settings=yaml.safe_load(blocks(section("settings.md"), "yaml")[0])).must()
    cluster.await_old_pods_gone()
    eventually(lambda: "generic/" in shop.paste(shrink).err, "the generic checks")
    assert cluster.status()["problems"] == []
    cluster.upgrade().must()
    cluster.await_old_pods_gone()


def test_a_new_ca_and_the_teardown(cluster, filled):
    def authority():
        return cluster.get("-n", OWN, "secret/stateguard-certs")["data"]["ca.crt"]

    leaked = authority()
    filled.paste(f"helm uninstall {OWN} -n {OWN} --cascade=foreground --wait").must()
    cluster.upgrade().must()
    eventually(lambda: cluster.try_harmful_edit() == DENIED, "a denial")
    assert authority() != leaked

    volume = "pv/" + cluster.get("-n", filled.ns, "pvc/data-db-0")["spec"]["volumeName"]
    for command in commands("install.md", "Teardown"):
        filled.paste(command, "y\ny\n").must()
    eventually(lambda: not cluster.get(volume, *CONFIGURATIONS), "the PV to be erased", 90)


def test_a_server_outside_the_cluster(cluster, shop, request):
    if not request.config.option.shares_loopback:
        pytest.skip("the API server cannot reach this host's loopback address")
    port = str(free_port())
    certs, serve, *register = (
        each.replace("8443", port).replace("FILE", str(cluster.kubeconfig))
        for each in commands("settings.md", "Outside a cluster")
    )
    shop.paste(certs).must()
    serve = f"cd {shop.folder}; exec {BINARY.parent}/{serve.removesuffix('&')}"
    with running(["bash", "-c", serve], shop.folder / "serve.log"):
        for command in register:
            shop.paste(command).must()
        eventually(lambda: cluster.try_harmful_edit() == DENIED, "a denial from outside")
