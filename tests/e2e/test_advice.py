"""The by-hand advice for an operator's StatefulSet is pasted as it is printed, and the data is still there."""

import pytest

from support import eventually
from support.objects import commands_in, manifest, reference_to
from support.volumes import RETENTION, folder_statefulset

pytestmark = pytest.mark.usefixtures("live_webhook")


def relabelled(edited):
    edited["spec"]["selector"]["matchLabels"]["tier"] = "data"
    edited["spec"]["template"]["metadata"]["labels"]["tier"] = "data"
    return edited


def with_template_label(edited):
    edited["spec"]["volumeClaimTemplates"][0]["metadata"]["labels"] = {"chart": "v2"}
    return edited


@pytest.mark.parametrize(
    "edited",
    [
        folder_statefulset("db", "2Gi", **RETENTION),
        folder_statefulset("db", serviceName="other", **RETENTION),
        relabelled(folder_statefulset("db", **RETENTION)),
        with_template_label(folder_statefulset("db", **RETENTION)),
    ],
    ids=["size", "serviceName", "selector", "labels"],
)
def test_a_fixed_field_is_changed_by_the_printed_commands(live, live_plane, edited):
    live_plane.apply(folder_statefulset("db", replicas=0), flags=("-n", "default")).must()
    live.apply(manifest("db.example.com/v1", "Acme", "orders")).must()
    owned = folder_statefulset("db", **RETENTION)
    owned["metadata"]["ownerReferences"] = [reference_to(live.get("acme/orders"))]
    live.apply(owned).must()
    files = [live.write(f"data-db-{i}") for i in range(2)]
    pods = [live.get(f"pod/db-{i}")["metadata"]["uid"] for i in range(2)]

    commands = [command for command in commands_in(live.apply(edited).err) if command.startswith("kubectl")]
    assert commands
    for command in commands:
        live.paste(command).must()
    # With another selector, pods of the old revision would be rolled.
    edited["spec"]["updateStrategy"] = {"type": "OnDelete"}
    assert live.apply(edited).text == "statefulset.apps/db created\n"

    eventually(lambda: all("ownerReferences" in pod["metadata"] for pod in live.get("pods")["items"]), "adoption")
    assert [live.get(f"pod/db-{i}")["metadata"]["uid"] for i in range(2)] == pods
    assert [live.file_in(f"data-db-{i}") for i in range(2)] == files
    assert [file.read_text() for file in files] == ["precious"] * 2
    size = edited["spec"]["volumeClaimTemplates"][0]["spec"]["resources"]
    assert [claim["spec"]["resources"] for claim in live.get("pvc")["items"]] == [size] * 2
    assert live_plane.get("-n", "default", "sts/db")["spec"]["replicas"] == 0
