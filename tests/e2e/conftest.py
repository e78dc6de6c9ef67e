import itertools
import os

import pytest

from support import ROOT
from support.control_plane import assets, control_plane, controllers
from support.objects import Namespace, custom_kind, prepare
from support.volumes import LiveNamespace, folder_class, remove_folders
from support.webhook import registered

NUMBERS = itertools.count()


def pytest_terminal_summary(terminalreporter):
    if skipped := terminalreporter.stats.get("skipped"):
        terminalreporter.write_sep("*", f"SKIPPED {len(skipped)} tests; the reasons are listed here", red=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def tools():
    return assets() or pytest.skip("no etcd, kube-apiserver and kubectl: install micromamba, or set KUBEBUILDER_ASSETS")


@pytest.fixture(scope="session")
def integrations():
    folder = ROOT / ".conda" / "integrations" / "bin"
    return folder if folder.is_dir() else pytest.skip("no actionlint, pre-commit and zsh: install micromamba")


@pytest.fixture(scope="session")
def plane(tools, tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("plane"), tools) as started:
        prepare(started)
        yield started


@pytest.fixture(scope="session")
def live_plane(tools, tmp_path_factory):
    """A second cluster, with the real controllers."""
    if not (tools / "kube-controller-manager").exists():
        pytest.skip("no kube-controller-manager")
    with control_plane(tmp_path_factory.mktemp("live"), tools) as started:
        prepare(started)
        # For a test to delete. The garbage collector is slow to learn of a kind that comes later.
        started.apply(folder_class(), custom_kind("db.example.com", "v1", "Doomed", "doomeds", True, "")).must()
        started.await_definitions()
        with controllers(started):
            yield started
        remove_folders(started)


@pytest.fixture(scope="module")
def live_webhook(live_plane):
    with registered(live_plane) as server:
        yield server


@pytest.fixture
def live(live_plane):
    return LiveNamespace(live_plane, f"live-{next(NUMBERS)}")


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "settings.yaml"
    path.write_text("""
operatorVersions: {cratedb: 2.63.0}
exempt: {users: [restorer]}
overriders: {users: [admin]}
genericResources: [{group: db.example.com, kind: Acme, resource: acmes}]
""")
    return path


@pytest.fixture(scope="module")
def webhook(plane, settings):
    with registered(plane, "--config", settings) as server:
        yield server


@pytest.fixture
def ns(plane):
    return Namespace(plane, f"test-{next(NUMBERS)}")
