"""Fails each API call of the trash in turn, loses its answer, and kills the caller there. No file may ever be gone."""

import contextlib
import random

import pytest

from support import BINARY, eventually
from support.disks import NOTES, VOLUMES, Disk, as_manifest, must_send, send
from support.faulty_proxy import Fault, each_fault, faulty_proxy
from support.processes import run
from support.volumes import LiveNamespace
from support.webhook import registered, serve_command, started


def each_kind_of_fault(test):
    return pytest.mark.sweep(pytest.mark.parametrize("fault", Fault, ids=lambda fault: fault.name.lower())(test))


@pytest.fixture
def proxy(live_plane):
    with faulty_proxy(live_plane) as started_proxy:
        yield started_proxy


def trash(ns, *args):
    return [BINARY, "trash", *args, "-n", ns.name]


def assert_ended_in_order(result):
    """A sanitizer's report ends a command with status 1."""
    assert result.code in (0, 2, -9), result.text


def writes_of(proxy, command):
    proxy.follow(lambda _: None)
    result = proxy.run(command)
    return result.code, [call for call in proxy.calls if call.writes]


@each_kind_of_fault
def test_the_webhook(live, proxy, fault):
    with registered(live.plane, kubeconfig=proxy.kubeconfig) as webhook, contextlib.ExitStack() as restarts:
        proxy.process = webhook.process
        command = serve_command(webhook.folder / "unused", "--kubeconfig", proxy.kubeconfig)
        command = [str(word).replace("/unused", "") for word in command]
        command[command.index("--listen") + 1] = f"127.0.0.1:{webhook.port}"
        disk = Disk(live, "data-0")
        for number in each_fault(proxy, fault):
            status, _ = send(live.plane, "DELETE", f"{disk.claims}/{disk.claim}")
            proxy.rule = lambda _: None
            if proxy.failed and fault is Fault.KILLED:
                proxy.process = restarts.enter_context(started(command, webhook.folder)).process
            if status != 200:
                assert (fault, disk.bound_to()) == (Fault.KILLED, disk.name)
                disk.delete()
            disk.await_released()
            disk.assert_kept()
            assert "protected" not in disk.notes()
            disk = Disk(live, f"data-{number + 1}")
        assert number >= 4


@pytest.mark.usefixtures("live_webhook")
class TestCommands:
    @each_kind_of_fault
    @pytest.mark.parametrize("way", ["plain", "replace", "namespace"])
    def test_restore(self, live, proxy, fault, way):
        for number in each_fault(proxy, fault):
            ns = LiveNamespace(live.plane, f"{live.name}-{number}") if way == "namespace" else live
            disk = Disk(ns, f"data-{number}")
            disk.delete()
            newer = Disk(ns, disk.claim) if way == "replace" else None
            if way == "namespace":
                remove_at_once(ns)
            flags = {"plain": [disk.claim], "replace": [disk.claim, "--replace"], "namespace": ["--all"]}[way]
            command = trash(ns, "restore", *flags)

            first = proxy.run(command)
            assert_ended_in_order(first)
            if first.code == 0 or "Restored" in first.out:
                disk.assert_back()
            assert all(each.file.exists() for each in (disk, newer) if each)
            run([*command, "--kubeconfig", live.plane.kubeconfig]).must()
            disk.assert_back()
            if newer:
                newer.assert_kept()
        assert number > 10
        assert writes_of(proxy, command) == (0, [])

    @each_kind_of_fault
    @pytest.mark.parametrize("command", [["expire"], ["purge", "--all", "--yes"]], ids=lambda words: words[0])
    def test_erasing(self, live, proxy, fault, command):
        protected, shared = Disk(live, "protected"), Disk(live, "shared")
        for disk in (protected, shared):
            disk.delete()
            disk.age(100)
        protected.patch({"metadata": {"labels": {"stateguard.dev/protect": "true"}}})
        spec = {key: shared.volume()["spec"][key] for key in ("accessModes", "capacity", "hostPath")}
        must_send(live.plane, "POST", VOLUMES, {"metadata": {"name": f"rescue-{live.name}"}, "spec": spec})
        for number in each_fault(proxy, fault):
            due = Disk(live, f"due-{number}")
            due.delete()
            due.age(100)
            first = proxy.run(trash(live, *command))
            assert_ended_in_order(first)
            if "Erased" in first.out:
                assert not due.file.exists()
            if first.code == 0 or "its time is up" in first.out:
                due.await_erased()
            live.stateguard("trash", *command)
            due.await_erased()
            protected.assert_kept()
            shared.assert_kept()
        assert number > 5
        assert writes_of(proxy, trash(live, *command))[1] == []

    @pytest.mark.parametrize("seed", range(3))
    def test_any_order_of_deletes_restores_edits_and_expiry(self, live, proxy, seed):
        chance = random.Random(seed)
        models = []
        for step in range(80):
            models[:] = [each for each in models if not each.erased]
            if len(models) < 3:
                models.append(Model(live, f"data-{step}", models))
            model = chance.choice(models)
            action = chance.choice(model.actions())
            action(chance, proxy)
            for each in models:
                each.check(f"step {step}: {action.__name__}")


def remove_at_once(ns):
    """The namespace controller would wait five seconds before it began."""
    path = f"/api/v1/namespaces/{ns.name}"
    gone = must_send(ns.plane, "DELETE", path)
    del gone["metadata"]["resourceVersion"]
    send(ns.plane, "PUT", f"{path}/finalize", gone | {"spec": {"finalizers": []}})
    eventually(lambda: not must_send(ns.plane, "GET", path), "the namespace to go")


class Model:
    """What the trash's invariants say of one disk. It is young, and so is due an hour after its delete."""

    def __init__(self, ns, claim, all_models):
        self.ns, self.disk, self.all = ns, Disk(ns, claim), all_models
        self.manifest = as_manifest(self.disk.volume(), self.disk.name)
        self.bound, self.young = True, True
        self.retained = self.protected = self.shared = self.erased = False
        self.hours = 0

    def actions(self):
        if self.bound:
            return [self.delete, self.delete, self.expire]
        common = [self.restore, self.wait, self.expire, self.reapply, self.set_delete]
        return [*common * 3, self.set_retain, self.protect, self.share]

    def delete(self, *_):
        if self.protected:
            self.protect()
        self.disk.delete()
        self.bound, self.hours = False, 0

    def restore(self, chance, proxy):
        command = trash(self.ns, "restore", self.disk.claim)
        cut = chance.randrange(20)
        proxy.follow(lambda call: Fault.KILLED if call.number == cut else None)
        proxy.run(command)
        assert self.disk.restore().code == 0
        self.bound, self.young = True, False

    def wait(self, chance, _):
        self.hours += chance.choice([0.7, 40, 100])
        self.disk.age(self.hours)

    def expire(self, *_):
        self.disk.expire()
        for each in self.all:
            due = not each.bound and each.hours > (1 if each.young else 72)
            each.erased = due and not (each.retained or each.protected or each.shared)
            if each.erased:
                each.disk.await_erased()

    def reapply(self, *_):
        if not self.retained:
            labels = {"labels": {"stateguard.dev/protect": "true"} if self.protected else {}}
            sent = self.manifest | {"metadata": self.manifest["metadata"] | labels}
            must_send(self.ns.plane, "PUT", f"{VOLUMES}/{self.disk.name}", sent)

    def set_delete(self, *_):
        if not self.retained:
            self.disk.patch({"spec": {"persistentVolumeReclaimPolicy": "Delete"}})

    def set_retain(self, *_):
        self.disk.patch({"spec": {"persistentVolumeReclaimPolicy": "Retain"}})
        self.retained = True

    def protect(self, *_):
        self.protected = not self.protected
        self.disk.patch({"metadata": {"labels": {"stateguard.dev/protect": "true" if self.protected else None}}})

    def share(self, *_):
        name = f"rescue-{self.disk.name}"
        spec = {key: self.manifest["spec"][key] for key in ("accessModes", "capacity", "hostPath")}
        if self.shared:
            must_send(self.ns.plane, "DELETE", f"{VOLUMES}/{name}")
            eventually(lambda: not must_send(self.ns.plane, "GET", f"{VOLUMES}/{name}"), "the second PV to go")
        else:
            must_send(self.ns.plane, "POST", VOLUMES, {"metadata": {"name": name}, "spec": spec})
        self.shared = not self.shared

    def check(self, step):
        if self.erased:
            return
        volume = self.disk.volume()
        assert self.disk.file.read_text() == "precious", step
        assert self.disk.bound_to() == (self.disk.name if self.bound else ""), step
        assert (self.disk.policy() == "Delete") == (self.bound and not self.retained), step
        assert (NOTES in volume["metadata"]["annotations"]) == (not self.bound and not self.retained), step
