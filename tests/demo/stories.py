"""The demo's story, in three parts. Each has a namespace of its own."""

import contextlib
from collections.abc import Callable

from demo.monday import monday_morning
from demo.stage import Stage
from support.control_plane import controllers
from support.volumes import folder_claim, folder_class, remove_folders


def stop_an_edit(stage: Stage) -> None:
    """1. It stops an edit"""
    pool = "/spec/nodes/data/1/resources"
    stage.show("created", "apply", "-f", "examples/cratedb.yaml")
    stage.say("On Thursday, someone gives a database more heap. Its operator would ignore that without a word.")
    stage.set("cratedb/heap-ratio", "cratedb/meters", {f"{pool}/heapRatio": 0.26})
    stage.say("They follow the advice, and the edit passes.")
    stage.set("patched", "cratedb/meters", {f"{pool}/heapRatio": 0.26, f"{pool}/limits/memory": "48Gi"})


def undo_a_delete(stage: Stage) -> None:
    """2. It undoes a delete"""
    if not (stage.plane.tools / "kube-controller-manager").exists():
        stage.say("This part is left out, since it needs kube-controller-manager.")
        return
    stage.apply(folder_class(), folder_claim("data")).must()
    with contextlib.ExitStack() as stack:
        stack.callback(remove_folders, stage.plane)
        stack.enter_context(controllers(stage.plane))
        stage.say("On Friday, someone deletes the wrong namespace. It has a PVC with a real file.")
        stage.write("data", "4,096 orders")
        stage.show("stateguard trash restore", "delete", "namespace", stage.name)
        stage.say("One command brings the namespace and its data back.")
        stage.show_own("Restored", "trash", "restore", "--all")
        file = stage.file_in("data")
        stage.prompt(f"cat {file}")
        print(file.read_text())


STORIES: dict[str, Callable[[Stage], None]] = {"plant": stop_an_edit, "books": undo_a_delete, "store": monday_morning}
