"""The demo's stories. Each has a namespace of its own."""

import contextlib
import json
from collections.abc import Callable

from demo.monday import monday_morning
from demo.stage import Stage
from support.control_plane import controllers
from support.objects import AS_OPERATOR, override, statefulset
from support.volumes import folder_claim, folder_class, remove_folders


def plain_statefulset(stage: Stage) -> None:
    """A StatefulSet"""
    stage.show("created", "apply", "-f", "examples/statefulset.yaml")
    stage.say("A new image is harmless.")
    stage.show("updated", "set", "image", "statefulset/ledger", "postgres=postgres:17.4")
    stage.say("Kubernetes refuses a larger template, and would not say which field, or what to do.")
    size = "/spec/volumeClaimTemplates/0/spec/resources/requests/storage"
    stage.set("stateguard grow", "statefulset/ledger", {size: "20Gi"})
    stage.say("Kubernetes accepts this one, and deletes a PVC.")
    stage.show("data-ledger-2", "scale", "statefulset/ledger", "--replicas=2")


def cratedb(stage: Stage) -> None:
    """CrateDB: edits that the operator would ignore"""
    pool = "/spec/nodes/data/1/resources"
    stage.show("created", "apply", "-f", "examples/cratedb.yaml")
    stage.say("The heap of the second pool.")
    stage.set("cratedb/heap-ratio", "cratedb/meters", {f"{pool}/heapRatio": 0.26})
    stage.say("With a change of memory, the operator does act on it.")
    stage.set("patched", "cratedb/meters", {f"{pool}/heapRatio": 0.26, f"{pool}/limits/memory": "48Gi"})
    stage.say("A third pool.")
    stage.set("cratedb/pools", "cratedb/meters", {"/spec/nodes/data/-": {"name": "cold", "replicas": 1}})


def service_name(stage: Stage) -> None:
    """Cassandra: an operator changes serviceName"""
    datacenter = stage.create_example("cassandra")
    stage.apply(statefulset("orders-east-a-sts", datacenter), flags=AS_OPERATOR).must()
    change = {"/spec/serviceName": "all-pods", "/spec/replicas": 2}
    stage.say("The operator gets Kubernetes' own answer, which it depends on.")
    stage.set("is invalid", "statefulset/orders-east-a-sts", change, *AS_OPERATOR)
    stage.say("People get the cause, on the resource that they look at.")
    stage.show_event("cassandradatacenter/east", "EditRefused")
    stage.say("With repairs on, the rest of the update applies.")
    stage.show("labeled", "label", "cassandradatacenter/east", "stateguard.dev/repair=true")
    stage.set("patched", "statefulset/orders-east-a-sts", change, *AS_OPERATOR)


def second_resize(stage: Stage) -> None:
    """OpenSearch: 5Gi, 6Gi, 7Gi"""
    cluster, size = stage.create_example("opensearch"), "/spec/nodePools/0/diskSize"
    stage.apply(statefulset("logs-nodes", cluster), flags=AS_OPERATOR).must()
    stage.bind_claim("data-logs-nodes-0", "5Gi")
    stage.set("patched", "opensearchcluster/logs", {size: "6Gi"})
    stage.say("The operator's own resize passes untouched.")
    stage.show("deleted", "delete", "statefulset/logs-nodes", "--cascade=orphan", "--wait=false", *AS_OPERATOR)
    stage.patch("statefulset/logs-nodes", {"metadata": {"finalizers": None}}).must()
    stage.set("patched", "pvc/data-logs-nodes-0", {"/spec/resources/requests/storage": "6Gi"}, *AS_OPERATOR)
    stage.show(
        "created", "create", "-f", "-", *AS_OPERATOR, stdin=json.dumps(statefulset("logs-nodes", cluster, size="6Gi"))
    )
    stage.say("The PV has not grown yet.")
    stage.set("opensearch/resize-in-progress", "opensearchcluster/logs", {size: "7Gi"})
    stage.say("Now it has.")
    stage.set_status("pvc/data-logs-nodes-0", capacity={"storage": "6Gi"})
    stage.set("patched", "opensearchcluster/logs", {size: "7Gi"})


def restart_hold(stage: Stage) -> None:
    """An operator upgrade that would restart a database"""
    datacenter, racks = stage.create_example("cassandra"), ("orders-east-a-sts", "orders-east-b-sts")
    for rack in racks:
        stage.apply(statefulset(rack, datacenter), flags=AS_OPERATOR).must()
        stage.finish_rollout(rack)
    stage.finish_reconcile("cassandradatacenter/east")
    stage.show("labeled", "label", "cassandradatacenter/east", "stateguard.dev/hold-restarts=true")
    upgrade = ("set", "image", f"statefulset/{racks[0]}", "db=db:2", *AS_OPERATOR)
    stage.say("Nobody has edited the datacenter.")
    stage.show("statefulset/operator-restart", *upgrade)
    stage.say("Released for an hour.")
    stage.show("annotated", "annotate", "cassandradatacenter/east", *override("statefulset/operator-restart"))
    stage.show("updated", *upgrade)
    stage.finish_rollout(racks[0])
    stage.show("annotated", "annotate", "cassandradatacenter/east", "stateguard.dev/allow-")
    stage.say("An edit of the datacenter flows through each rack unheld.")
    stage.set("patched", "cassandradatacenter/east", {"/spec/serverVersion": "4.1.6"})
    for rack in racks:
        stage.show("updated", "set", "image", f"statefulset/{rack}", "db=db:3", *AS_OPERATOR)


def pinned_namenodes(stage: Stage) -> None:
    """HDFS: NameNodes tied to their nodes"""
    stage.show("stackable/pinned-namenodes", "apply", "-f", "examples/hdfs.yaml")
    stage.apply(statefulset("lake-namenode-default", stage.get("hdfscluster/lake")), flags=AS_OPERATOR).must()
    change = {"/spec/nameNodes/config/listenerClass": "load-balancer"}
    stage.say("The obvious cure would leave the operator stuck.")
    stage.set("reconciliationPaused", "hdfscluster/lake", change)
    stage.say("The way that the denial describes.")
    stage.set("patched", "hdfscluster/lake", {"/spec/clusterOperation": {"reconciliationPaused": True}})
    stage.show("deleted", "delete", "statefulset/lake-namenode-default", "--cascade=orphan", "--wait=false")
    stage.patch("statefulset/lake-namenode-default", {"metadata": {"finalizers": None}}).must()
    stage.set("patched", "hdfscluster/lake", change)
    stage.set("patched", "hdfscluster/lake", {"/spec/clusterOperation/reconciliationPaused": False})


def undo_a_delete(stage: Stage) -> None:
    """The trash: a namespace is deleted, and its data comes back"""
    if not (stage.plane.tools / "kube-controller-manager").exists():
        stage.say("Left out: this story needs kube-controller-manager.")
        return
    stage.apply(folder_class(), folder_claim("data")).must()
    with contextlib.ExitStack() as stack:
        stack.callback(remove_folders, stage.plane)
        stack.enter_context(controllers(stage.plane))
        stage.say("Kubernetes' own controllers run now. The PVC gets a real PV, and we write a file into it.")
        stage.write("data", "4,096 orders")
        stage.show("stateguard trash restore", "delete", "namespace", stage.name)
        stage.show_own("kept", "trash", "list")
        stage.show_own("Restored", "trash", "restore", "--all")
        file = stage.file_in("data")
        print(f"$ cat {file}\n{file.read_text()}")


STORIES: dict[str, Callable[[Stage], None]] = {
    "shop": plain_statefulset,
    "plant": cratedb,
    "orders": service_name,
    "search": second_resize,
    "upgrades": restart_hold,
    "lake": pinned_namenodes,
    "books": undo_a_delete,
    "store": monday_morning,
}
