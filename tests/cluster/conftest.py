"""The cluster is only ever the one that --kubeconfig names. The suite deletes namespaces, CRDs and PVs in it."""

import itertools
from pathlib import Path

import pytest

from support import eventually
from support.cluster import DENIED, OWN, Cluster
from support.objects import CUSTOM_KINDS, claim_spec, custom_kind, manifest
from support.webhook import CONFIGURATIONS

NUMBERS = itertools.count()
LABEL = "stateguard.dev/suite=true"


def pytest_addoption(parser):
    parser.addoption("--kubeconfig", help="A throw-away cluster with a default StorageClass")
    parser.addoption("--image", help="stateguard's image, as REPOSITORY:TAG")
    parser.addoption("--released-image", default="", help="The image of release 0.2, to upgrade from")
    parser.addoption("--busybox-image", default="busybox:1.37")
    parser.addoption("--shares-loopback", action="store_true", help="The API server can reach this host's 127.0.0.1")
    parser.addoption("--postgres-repository", default="postgres")


def create_namespace(cluster, name, *labels):
    cluster.kubectl("create", "namespace", name).must()
    cluster.kubectl("label", "namespace", name, LABEL, *labels).must()
    eventually(lambda: cluster.get("serviceaccount/default", "-n", name), "the namespace's account")


def remove_stateguard(cluster):
    cluster.kubectl("delete", *CONFIGURATIONS, "--ignore-not-found").must()
    cluster.run("helm", "uninstall", OWN, "--namespace", OWN, "--ignore-not-found", "--wait", "--cascade=foreground")
    cluster.kubectl("delete", "clusterroles,clusterrolebindings", "-l", "app.kubernetes.io/name=stateguard").must()


@pytest.fixture(scope="session")
def cluster(request, tmp_path_factory):
    option = request.config.option
    if not option.kubeconfig or ":" not in (option.image or ""):
        pytest.exit("give --kubeconfig FILE and --image REPOSITORY:TAG", 2)
    images = (option.image, option.busybox_image, option.postgres_repository)
    found = Cluster(Path(option.kubeconfig).resolve(), tmp_path_factory.mktemp("home"), *images)
    crate = custom_kind(*CUSTOM_KINDS[0])
    if found.get(*CONFIGURATIONS, f"namespace/{OWN}", f"crd/{crate['metadata']['name']}"):
        pytest.exit("this cluster has stateguard or CrateDB already, so it is no throw-away one", 2)
    try:
        found.apply("default", crate).must()
        found.kubectl("label", "crd", crate["metadata"]["name"], LABEL).must()
        create_namespace(found, "plant")
        eventually(lambda: found.kubectl("apply", "-n", "plant", "-f", "examples/cratedb.yaml").code == 0, "the CRD")
        with found.proxied():
            yield found
    finally:
        remove_stateguard(found)
        found.kubectl("delete", "crd/changes.stateguard.dev", "--ignore-not-found")
        found.kubectl("delete", "namespaces,crds", "-l", LABEL, "--timeout=2m")
        for number in range(next(NUMBERS)):
            found.run("stateguard", "trash", "purge", "--all", "--yes", "-n", f"shop-{number}")


@pytest.fixture(scope="module")
def own_namespace(cluster):
    """With no stateguard in it, and under the restricted Pod Security level."""
    if not cluster.get(f"namespace/{OWN}"):
        create_namespace(cluster, OWN, "pod-security.kubernetes.io/enforce=restricted")
    yield
    remove_stateguard(cluster)


@pytest.fixture(scope="module")
def installed(cluster, own_namespace):
    """As the install page says, with default settings."""
    repository, _, tag = cluster.image.rpartition(":")
    image = f"--set=image.repository={repository},image.tag={tag}"
    command = ["helm", "install", OWN, "charts/stateguard", "--namespace", OWN, "--create-namespace", image]
    cluster.run(*command, "--wait", "--rollback-on-failure").must()
    # kube-proxy takes a moment to learn of the pods.
    eventually(lambda: cluster.try_harmful_edit() == DENIED, "the first denial")


@pytest.fixture
def ns(cluster):
    name = f"shop-{next(NUMBERS)}"
    create_namespace(cluster, name)
    return name


@pytest.fixture
def volume(cluster, ns):
    """The PV of the PVC `data`, which holds a file."""
    cluster.apply(ns, manifest("v1", "PersistentVolumeClaim", "data", spec=claim_spec("1Gi"))).must()
    cluster.run_pod(ns, "echo precious >/data/rows", "data")
    return f"pv/{cluster.get('pvc/data', '-n', ns)['spec']['volumeName']}"


@pytest.fixture
def stand_in_crds(cluster):
    """Installs CRDs that keep any field, each given by group, version, kind and plural."""

    def install(*kinds):
        for kind in kinds:
            definition = custom_kind(*kind, False, "")
            definition["metadata"]["labels"] = dict([LABEL.split("=")])
            if kind[2].startswith("Cluster"):
                definition["spec"]["scope"] = "Cluster"
            cluster.apply("default", definition).must()
            eventually(lambda plural=kind[3]: cluster.kubectl("get", plural).code == 0, "the CRD")

    return install
