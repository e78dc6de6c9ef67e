"""The lab finds the toy operator's faults, and what real operators were seen to send is never denied."""

import json
import os
import signal
import subprocess
import sys

import pytest

from support import ROOT
from support.processes import environment, run
from support.webhook import serving

LAB = ROOT / "tests" / "lab"
TOY = LAB / "toy"


@pytest.fixture(scope="module")
def output(tools, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    flags = ["--edit=spec.replicas=3", "--edit=spec.image=4.0.0", "--quiet=2.5", "--patience=6", "--jobs=32"]
    command = [sys.executable, "-m", "lab", *flags, "--output", folder, TOY / "pack", TOY]
    result = run(
        [*command, "--", "python3", "-m", "lab.toy"], PYTHONPATH=str(LAB.parent), KUBEBUILDER_ASSETS=str(tools)
    )
    assert (result.code, result.err) == (1, ""), result.text
    return folder


def trials(output, step):
    return [row for row in json.loads((output / "report.json").read_text())["trials"] if row["step"] == step]


def test_harmful_edits_have_their_outcomes(output):
    assert {row["policy"]: (row["verdict"], row["outcomes"]) for row in trials(output, "harmful")} == {
        "toy/size": ("confirmed", ["StatefulSet refused", "error loop"]),
        "toy/class": ("confirmed", ["ignored"]),
        "toy/scale-down": ("confirmed", ["claims deleted"]),
        "toy/downgrade": ("contradicted", ["applied"]),
    }


def test_harmless_edits_and_normal_life_settle(output):
    assert [row["verdict"] for row in trials(output, "harmless")] == ["settled"] * 5


def test_advice_that_loses_the_claims_fails(output):
    assert {row["policy"]: row["verdict"] for row in trials(output, "fix")} == {
        "toy/size": "works",
        "toy/class": "failed",
        "toy/scale-down": "works",
        "toy/downgrade": "not reached",
    }


def test_a_second_edit_is_seen_to_be_lost(output):
    assert any(row["verdict"] == "unreported" and row["outcomes"] == ["ignored"] for row in trials(output, "overlap"))


def test_exploring_drafts_the_missing_policies(output):
    found = {row["draft"]["path"]: row["outcomes"] for row in trials(output, "explore") if row["draft"]}
    assert found == {"spec.cache": ["ignored"], "spec.paused": ["pods stopped"]}
    assert "id: toy/cache" in (output / "report.md").read_text()


def test_a_signalled_run_writes_what_it_has(tools, tmp_path):
    flags = ["--step=harmless", "--jobs=1", "--quiet=1", "--output", tmp_path]
    command = [sys.executable, "-m", "lab", *flags, TOY / "pack", TOY, "--", "python3", "-m", "lab.toy"]
    variables = environment(PYTHONPATH=str(LAB.parent), KUBEBUILDER_ASSETS=str(tools))
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True, start_new_session=True) as lab:
        assert lab.stdout
        first = lab.stdout.readline()
        lab.terminate()
        os.killpg(lab.pid, signal.SIGTERM)  # As `timeout` does.
        lab.stdout.read()
    assert "normal life" in first
    assert lab.returncode == 2
    verdicts = [row["verdict"] for row in trials(tmp_path, "harmless")]
    assert (verdicts[0], verdicts[-1]) == ("settled", "not reached")
    replay(tmp_path / "toy.jsonl")


def replay(recording):
    reviews = [json.loads(line) for line in recording.read_text().splitlines()]
    assert reviews
    with serving("--policies", TOY / "pack") as webhook:
        for review in reviews:
            for path in ("/mutate", "/validate", "/admit"):
                response = webhook.review(review, path)
                assert response["allowed"], response


def test_normal_life_is_recorded(output):
    replay(output / "toy.jsonl")


@pytest.mark.parametrize("recording", sorted((LAB / "recorded").glob("*.jsonl")), ids=lambda path: path.stem)
def test_no_recorded_request_is_denied(recording):
    replay(recording)
