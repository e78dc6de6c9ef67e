"""The tarball and the image's files, away from the checkout."""

import hashlib
import os
import shutil
import tarfile
from pathlib import Path

import pytest
import yaml

from support import ROOT
from support.processes import run
from support.webhook import recorded_review, serve_command, started


@pytest.fixture(scope="module")
def packaged():
    return [ROOT / line for line in run([ROOT / "scripts" / "package", "--rootfs"]).must().split()]


def test_cmake_installs_a_binary_that_runs(tmp_path):
    run(["cmake", "--install", ROOT / "build", "--prefix", tmp_path]).must()
    assert run([tmp_path / "bin" / "stateguard", "--version"]).out.startswith("stateguard ")


def test_the_tarball_needs_nothing_of_the_checkout(packaged, tmp_path):
    with tarfile.open(packaged[0]) as archive:
        archive.extractall(tmp_path, filter="data")
    [binary] = tmp_path.glob("*/bin/kubectl-stateguard")
    assert str(ROOT) not in run(["ldd", binary.with_name("stateguard")]).must()
    assert run([binary, "test"], cwd=tmp_path).out.endswith(" 0 failures.\n")


def test_each_bundled_library_has_its_licence(packaged):
    docs = packaged[1] / "share" / "doc" / "stateguard"
    libraries = [line.rsplit("-", 2)[0] for line in (docs / "THIRD-PARTY").read_text().split()]
    if not libraries:
        pytest.skip("built without conda")
    assert len(libraries) == 19
    assert [name for name in libraries if not any((docs / "licenses" / name).iterdir())] == []


def test_the_images_build_takes_the_same_libraries():
    dev, build = (set((ROOT / "scripts" / "env" / name).read_text().split()) for name in ("dev.txt", "build.txt"))
    assert build < dev


def test_the_release_workflow_and_its_krew_manifest(packaged, integrations):
    run([integrations / "actionlint", *(ROOT / ".github" / "workflows").glob("*.yaml")]).must()
    manifest = yaml.safe_load(run([ROOT / "scripts" / "krew-manifest", "https://example.com/a", packaged[0]]).must())
    [platform] = manifest["spec"]["platforms"]
    assert platform["sha256"] == hashlib.sha256(packaged[0].read_bytes()).hexdigest()
    with tarfile.open(packaged[0]) as archive:
        assert platform["bin"] in archive.getnames()
        # These are the rules by which krew unpacks an archive.
        assert [each.name for each in archive if not (each.isreg() or each.isdir())] == []
        assert [name for name in archive.getnames() if ".." in name or name.startswith("/")] == []
        assert any(name.endswith("/LICENSE") for name in archive.getnames())


def test_the_images_files_serve_a_denial_from_an_empty_root(packaged, tmp_path):
    root = Path(shutil.copytree(packaged[1], tmp_path / "root", symlinks=True))
    assert sum(path.lstat().st_size for path in root.rglob("*")) <= 36e6
    enter = (
        ["chroot", "--userspec=65532:0", root] if os.geteuid() == 0 else ["unshare", "--map-root-user", "chroot", root]
    )
    if run([*enter, "/bin/stateguard", "--version"]).err.startswith(("unshare:", "chroot: cannot")):
        pytest.skip("this user can neither chroot nor make a user namespace")
    assert "xxh128" in run([*enter, "/bin/rsync", "--version"]).must()
    assert run([*enter, "/bin/du", "-sk", "/bin"]).must().endswith("\t/bin\n")
    command = serve_command(root, binary=Path("/bin/stateguard"))
    (root / "tls.key").chmod(0o440)
    with started([*enter, *(str(arg).removeprefix(str(root)) for arg in command)], root) as webhook:
        assert webhook.review(recorded_review("pvc-update-shrink"))["status"]["code"] == 403
