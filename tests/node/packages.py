"""The node's programs that come from Debian. They are only unpacked, since installing them would start servers."""

import shutil
import subprocess
from pathlib import Path

PACKAGES = (
    "busybox-static containerd containernetworking-plugins iptables libip4tc2 libip6tc2 libmnl0 "
    "libnetfilter-conntrack3 libnfnetlink0 libnftnl11 libxtables12 runc"
)


def unpacked(cache: Path) -> Path:
    """The root of their files, which is downloaded once."""
    root, stamp = cache / "root", cache / "packages.txt"
    if stamp.exists() and stamp.read_text() == PACKAGES:
        return root
    shutil.rmtree(cache, ignore_errors=True)
    (cache / "lists" / "partial").mkdir(parents=True)
    apt = ["apt-get", "-qq", f"-oDir::State::Lists={cache}/lists", f"-oDir::Cache={cache}", "-oAPT::Sandbox::User=root"]
    subprocess.run([*apt, "update"], cwd=cache, check=True)
    subprocess.run([*apt, "download", *PACKAGES.split()], cwd=cache, check=True)
    for package in cache.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, root], cwd=cache, check=True)
        package.unlink()
    # Debian 12 has busybox in /bin, and later releases have it in /usr/bin.
    if not (root / "bin").exists():
        (root / "bin").symlink_to("usr/bin")
    shutil.rmtree(cache / "lists")
    stamp.write_text(PACKAGES)
    return root
