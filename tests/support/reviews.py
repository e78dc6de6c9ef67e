"""Reviews with long lists, for the tests and the benchmark."""

import copy
import re

import yaml

from support import ROOT, Object
from support.control_plane import ControlPlane
from support.webhook import recorded_review


def volume_lists(plane: ControlPlane) -> int:
    """Returns how many pages of PVs the API server has served."""
    pattern = r'apiserver_request_total\{.*resource="persistentvolumes".*verb="LIST".*\} (\d+)'
    return sum(map(int, re.findall(pattern, plane.kubectl("get", "--raw", "/metrics").must())))


def cratedb_with_pools(count: int, heap_ratio: float) -> Object:
    result: Object = yaml.safe_load((ROOT / "examples" / "cratedb.yaml").read_text())
    pool = result["spec"]["nodes"]["data"][0]
    pool["resources"]["heapRatio"] = heap_ratio
    result["spec"]["nodes"]["data"] = [pool | {"name": f"pool-{i}"} for i in range(count)]
    return result


def with_heap_in_each_pool(count: int) -> Object:
    review = recorded_review("custom-resource-update-size")
    review["request"] |= {
        "kind": {"group": "cloud.crate.io", "kind": "CrateDB"},
        "resource": {"group": "cloud.crate.io", "resource": "cratedbs"},
        "oldObject": cratedb_with_pools(count, 0.25),
        "object": cratedb_with_pools(count, 0.26),
    }
    return review


def with_database_containers(count: int) -> Object:
    """Each gets another major version."""
    review = copy.deepcopy(recorded_review("statefulset-update-image"))
    for side, image in (("oldObject", "postgres:16.4"), ("object", "postgres:17.2")):
        spec = review["request"][side]["spec"]
        mounts = [
            {"name": spec["volumeClaimTemplates"][0]["metadata"]["name"], "mountPath": "/var/lib/postgresql/data"}
        ]
        spec["template"]["spec"]["containers"] = [
            {"name": f"db-{i}", "image": image, "volumeMounts": mounts} for i in range(count)
        ]
    return review
