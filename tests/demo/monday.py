"""The demo's last part, which ends with the report."""

import contextlib
import json

from demo.stage import Stage
from support import BINARY, Object, eventually
from support.control_plane import controllers
from support.kubelet import READY
from support.objects import AS_OPERATOR, manifest, reference_to
from support.volumes import folder_class, folder_statefulset, remove_folders
from support.webhook import install_history

CRASHING: Object = {"name": "db", "image": "db", "imageID": "", "ready": False, "restartCount": 5}
CRASHING["state"] = {"waiting": {"reason": "CrashLoopBackOff"}}


def database(name: str, image: str, folder: str, size: str) -> Object:
    result = folder_statefulset(name, size)
    mounts = [{"name": "data", "mountPath": folder}]
    result["spec"]["template"]["spec"]["containers"] = [{"name": "db", "image": image, "volumeMounts": mounts}]
    return result


def play_kubelet(stage: Stage, name: str, image: str, status: Object) -> None:
    shown = ("get", f"pod/{name}-0", "-o", "jsonpath={.spec.containers[0].image}")
    eventually(lambda: stage.kubectl(*shown).out == image, f"pod {name}-0")
    stage.set_status(f"pod/{name}-0", **status)


def await_outcomes(stage: Stage) -> None:
    def has_ended() -> bool:
        changes = json.loads(stage.stateguard("history", "-o", "json").must())["changes"]
        return bool(changes) and all(each["outcome"] != "Following" for each in changes)

    eventually(has_ended, "the follow-up", 60)


def start_databases(stage: Stage) -> None:
    stage.apply(manifest("db.example.com/v1", "Acme", "events", spec={"storage": {"size": "200Gi"}})).must()
    owned = database("events", "mongo:7.0.14", "/data/db", "200Gi")
    owned["metadata"]["ownerReferences"] = [reference_to(stage.get("acme/events"))]
    stage.apply(owned, flags=AS_OPERATOR).must()
    plain = [
        database("orders", "postgres:16.4", "/var/lib/postgresql/data", "50Gi"),
        database("catalog", "mysql:8.4.2", "/var/lib/mysql", "20Gi"),
    ]
    stage.apply(*plain).must()
    for each in (owned, *plain):
        play_kubelet(stage, each["metadata"]["name"], each["spec"]["template"]["spec"]["containers"][0]["image"], READY)
    await_outcomes(stage)


def monday_morning(stage: Stage) -> None:
    """3. It reports what came of each change"""
    if not (stage.plane.tools / "kube-controller-manager").exists():
        stage.say("This part is left out, since it needs kube-controller-manager.")
        return
    install_history(stage.plane)
    stage.apply(folder_class()).must()
    stage.kubectl("label", "namespace", stage.name, "stateguard.dev/mode=audit").must()
    with contextlib.ExitStack() as stack:
        stack.callback(remove_folders, stage.plane)
        stack.enter_context(controllers(stage.plane))
        stage.say("Over the weekend, three databases are changed in a namespace in audit mode, which denies nothing.")
        start_databases(stage)
        stage.show("updated", "set", "image", "statefulset/catalog", "db=mysql:8.4.3")
        play_kubelet(stage, "catalog", "mysql:8.4.3", READY)
        stage.show("updated", "set", "image", "statefulset/orders", "db=postgres:17.2")
        play_kubelet(stage, "orders", "postgres:17.2", {"phase": "Running", "containerStatuses": [CRASHING]})
        stage.say("stateguard has no pack for the third one's operator.")
        stage.set("patched", "acme/events", {"/spec/storage/size": "400Gi"})
        stage.await_event("acme/events", "EditFailed")
        await_outcomes(stage)
        stage.say("On Monday morning, the history says which of these went wrong.")
        stage.show_own("Outcome: Down", "history", "--failed")
        page = BINARY.parent / "report.html"
        stage.prompt(f"stateguard report -n {stage.name} > {page}")
        page.write_text(stage.stateguard("report", "--config", str(stage.plane.folder / "settings.yaml")).must())
        stage.say(f"Open {page.as_uri()} in a browser.")
