"""The images that the suite runs, as OCI archives of one layer each."""

import hashlib
import io
import json
import platform
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from support import ROOT, Object
from support.processes import run

REGISTRY = "local.test"
MEDIA = "application/vnd.oci.image."


def write_image(folder: Path, name: str, root: Path, config: Object) -> str:
    reference = f"{REGISTRY}/{name}"
    with tarfile.open(folder / f"{name.replace(':', '-')}.tar", "w") as archive:

        def add(path: str, data: bytes) -> None:
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))

        def add_blob(kind: str, content: bytes | Object) -> Object:
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            digest = hashlib.sha256(data).hexdigest()
            add(f"blobs/sha256/{digest}", data)
            return {"mediaType": MEDIA + kind, "digest": f"sha256:{digest}", "size": len(data)}

        files = subprocess.check_output(["tar", "-c", "--owner=0", "--group=0", "--mode=a+rX", "-C", root, "."])
        layer = add_blob("layer.v1.tar", files)
        system = {"os": "linux", "architecture": "arm64" if platform.machine() == "aarch64" else "amd64"}
        layers = {"type": "layers", "diff_ids": [layer["digest"]]}
        settings = add_blob("config.v1+json", system | {"config": config, "rootfs": layers})
        parts = {"schemaVersion": 2, "mediaType": MEDIA + "manifest.v1+json", "config": settings, "layers": [layer]}
        entry = add_blob("manifest.v1+json", parts) | {"annotations": {"io.containerd.image.name": reference}}
        add("index.json", json.dumps({"schemaVersion": 2, "manifests": [entry]}).encode())
        add("oci-layout", b'{"imageLayoutVersion": "1.0.0"}')
    return reference


def add_busybox(root: Path, busybox: Path) -> None:
    for name in ("bin", "etc", "tmp"):
        (root / name).mkdir()
    (root / "tmp").chmod(0o1777)
    shutil.copy(busybox, root / "bin")
    for applet in set(run([busybox, "--list"]).must().split()) - {"busybox"}:
        (root / "bin" / applet).symlink_to("busybox")


def add_postgres(root: Path, major: int) -> None:
    """conda-forge's build, which is started as the official image's is."""
    source, target = ROOT / ".conda" / f"postgres{major}", root / "opt" / "postgres"
    files = [source / "bin" / name for name in ("postgres", "initdb", "psql", "pg_isready", "pg_dump", "pg_dumpall")]
    files += [source / "lib" / name for name in ("plpgsql.so", "dict_snowball.so")]
    files += map(Path, re.findall(r"(?<=\s)(/\S+) \(0x", run(["ldd", *files]).must()))
    for file in set(files):
        is_own = file.is_relative_to(source)
        copy = target / file.parent.resolve().name / file.name if is_own else root / file.relative_to("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    shutil.copytree(source / "share", target / "share", ignore=shutil.ignore_patterns("doc", "man", "terminfo"))
    # The build has the place of its time zones written into it.
    (root / source.relative_to("/")).parent.mkdir(parents=True, exist_ok=True)
    (root / source.relative_to("/")).symlink_to("/opt/postgres")
    (root / "etc" / "passwd").write_text("root:x:0:0::/:/bin/sh\npostgres:x:999:999::/tmp:/bin/sh\n")
    (root / "etc" / "group").write_text("root:x:0:\npostgres:x:999:\n")
    shutil.copy(Path(__file__).with_name("files") / "start-postgres", root / "bin")


def write_all(folder: Path, busybox: Path) -> list[str]:
    """Returns the flags that name them to the suite."""
    folder.mkdir()
    own = write_image(
        folder, "stateguard:test", ROOT / "dist" / "rootfs", {"User": "65532:0", "Entrypoint": ["/bin/stateguard"]}
    )
    with tempfile.TemporaryDirectory(dir=folder) as name:
        base = Path(name, "busybox")
        base.mkdir()
        add_busybox(base, busybox)
        shell = write_image(folder, "busybox:1", base, {"Env": ["PATH=/bin"], "Cmd": ["sh"]})
        write_image(folder, "pause:1", base, {"User": "65535:65535", "Entrypoint": ["/bin/sleep", "2147483647"]})
        for major in (16, 17):
            root = Path(shutil.copytree(base, Path(name, str(major)), symlinks=True))
            add_postgres(root, major)
            env = ["PATH=/opt/postgres/bin:/bin", "PGHOST=/tmp"]
            config = {"Entrypoint": ["/bin/start-postgres"], "StopSignal": "SIGINT", "Env": env}
            write_image(folder, f"postgres:{major}", root, config)
    return [f"--image={own}", f"--busybox-image={shell}", f"--postgres-repository={REGISTRY}/postgres"]
