"""Its faults: it reads `class` and `cache` only at creation, writes `size` into the volumeClaimTemplate, deletes claims
on a scale-down, and counts an edit as done that arrives while it waits for the last one."""

import os
import time
from pathlib import Path

from lab.api import CLAIMS, Api
from support import Object
from support.objects import reference_to, statefulset

SECONDS_OF_WORK = 1.5

api = Api(Path(os.environ["KUBECONFIG"]), {"toys": "lab.example.com/v1"})
working: dict[str, float] = {}


def wanted(toy: Object, spec: Object) -> Object:
    result = statefulset(toy["metadata"]["name"], toy, f"toy:{spec['image']}", spec["size"])
    result["spec"]["replicas"] = 0 if spec.get("paused") else spec["replicas"]
    result["spec"]["template"]["spec"]["containers"][0]["args"] = [f"--cache={spec.get('cache', False)}"]
    [claim] = result["spec"]["volumeClaimTemplates"]
    claim["metadata"]["ownerReferences"] = [reference_to(toy)]
    claim["spec"]["storageClassName"] = spec["class"]
    return result


def reconcile(toy: Object) -> None:
    metadata, spec, status = toy["metadata"], toy["spec"], toy.get("status", {})
    namespace, name, uid = metadata["namespace"], metadata["name"], metadata["uid"]
    first = status.get("first", spec)
    if uid in working:
        if time.monotonic() > working[uid]:
            done = {"observedGeneration": metadata["generation"], "first": first}
            api.call("PATCH", api.path_of("toys", toy, "status"), {"status": done})
            del working[uid]
        return
    body = wanted(toy, spec | {"class": first["class"], "cache": first.get("cache", False)})
    if status:
        written = api.call("PATCH", api.path("statefulsets", namespace, name), body)
    else:
        written = api.call("POST", api.path("statefulsets", namespace), body)
    if written.ok:
        working[uid] = time.monotonic() + (SECONDS_OF_WORK if status else 0)
        for claim in api.named(CLAIMS, namespace):
            if int(claim.rpartition("-")[2]) >= spec["replicas"]:
                api.call("DELETE", api.path(CLAIMS, namespace, claim))


api.watch("toys", CLAIMS)
while True:
    for each in api.every("toys"):
        if each.get("status", {}).get("observedGeneration") != each["metadata"]["generation"]:
            current = api.call("GET", api.path_of("toys", each))
            if current.ok and current.body == each:
                reconcile(each)
    time.sleep(0.2)
