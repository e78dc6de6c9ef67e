"""docs/commands.md shows what the commands really print. UPDATE_TRANSCRIPTS=1 rewrites it."""

import os
import re
import shutil

import pytest
import yaml

from support import BINARY, ROOT, eventually
from support.control_plane import control_plane, controllers
from support.kubelet import READY
from support.objects import prepare
from support.processes import run
from support.volumes import LiveNamespace, folder_claim, folder_class, folder_statefulset, remove_folders
from support.webhook import install_history, registered

PAGE = ROOT / "docs" / "commands.md"
STEPS = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.M)
VARYING = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z|pvc-[-0-9a-f]{36}|(?<=ort\":)\d+|\d+ (second|minute|day)s?")


def steady(output):
    return VARYING.sub("*", output).split()


def words_of(*command):
    return run([BINARY, "complete-words", " ".join(["stateguard", *command]) + "."]).must().split()


def commands():
    return [*([name] for name in words_of("")), *(["trash", name] for name in words_of("trash", ""))]


@pytest.fixture
def shop(tools, tmp_path):
    if not (tools / "kube-controller-manager").exists():
        pytest.skip("no kube-controller-manager")
    with control_plane(tmp_path, tools) as plane, controllers(plane):
        prepare(plane)
        install_history(plane)
        ns = LiveNamespace(plane, "shop")
        ns.apply(folder_class(), folder_claim("old"), folder_statefulset("db")).must()
        for claim in ("old", "data-db-0"):
            ns.volume_of(claim)
        ns.set_status("pod/db-0", **READY)
        with registered(plane):
            yield ns
        remove_folders(plane)


def test_the_transcripts(shop, tmp_path):
    folder = tmp_path / "work"
    shutil.copytree(ROOT / "examples" / "acme", folder / "acme")
    for name, service in (("db.yaml", "db"), ("new.yaml", "db-headless")):
        (folder / name).write_text(yaml.safe_dump(folder_statefulset("db", serviceName=service)))

    def replay(step):
        command, shown = step.groups()
        # The history and the release of a PV follow a moment after the request.
        if "stateguard history" in command:
            eventually(lambda: "UPDATE" in shop.paste(command).out, "the Change")
        if "trash list" in command:
            eventually(lambda: "Released" in shop.plane.kubectl("get", "pv").out, "the release")
        printed = shop.paste(f"cd {folder}; exec 2>&1; {command}").out
        assert "trash list" not in command or re.search(r"shop +old +pvc-", printed)
        assert os.environ.get("UPDATE_TRANSCRIPTS") or steady(printed) == steady(shown), command
        return f"$ {command}\n{printed}"

    replayed = STEPS.sub(replay, PAGE.read_text())
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        PAGE.write_text(replayed)


def test_each_command_has_a_transcript_and_an_example():
    assert len(commands()) > 15
    for command in commands():
        assert f"stateguard {' '.join(command)}" in PAGE.read_text()
        example = run([BINARY, *command, "--help"]).must().partition("Example: stateguard ")[2].split()
        assert example[: len(command)] == command
        assert {word for word in example if word.startswith("--")} <= set(words_of(*example, "-"))


def test_bash_completes_commands_and_flags():
    script = """source <(stateguard completion bash)
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _stateguard
    echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([str(BINARY.parent), os.environ["PATH"]])
    for typed, expected in (("sta", "status"), ("trash res", "restore"), ("trash restore --rep", "--replace")):
        assert run(["bash", "-c", script, "-", "stateguard", *typed.split()], PATH=path).must() == f"{expected}\n"


def test_zsh_completes_what_is_typed_at_its_prompt(integrations, tmp_path):
    script = r"""zmodload zsh/zpty
    zpty shell zsh -f
    zpty -w shell 'source <(stateguard completion zsh); stateguard() { command stateguard "$@" || print "ran $* here" }'
    zpty -w shell $'stateguard tra\tres\t--to-n\t'
    zpty -r shell shown '*ran trash*here*'
    print -r -- $shown
    """
    path = os.pathsep.join([str(BINARY.parent), str(integrations), os.environ["PATH"]])
    shown = run(["timeout", "20", "zsh", "-fc", script], PATH=path, HOME=str(tmp_path), TERM="xterm").must()
    assert "ran trash restore --to-namespace here" in shown
