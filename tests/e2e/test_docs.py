"""What the docs show is what the product does."""

import itertools
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from support import BINARY, ROOT, manual
from support.processes import environment, run

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return manual.blocks((ROOT / page).read_text(), language)


def validator(name):
    return jsonschema.Draft7Validator(json.loads(run([BINARY, "schema", name]).must()))


def test_generated_files_are_fresh(tmp_path):
    run([ROOT / "scripts" / "generate", BINARY, tmp_path]).must()
    files = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    assert files
    assert [str(file) for file in files if (tmp_path / file).read_text() != (ROOT / file).read_text()] == [], (
        "run scripts/generate"
    )


def test_the_schemas_take_every_pack_and_refuse_a_typo():
    for name in ("pack", "cases"):
        schema = validator(name)
        for file in (ROOT / "policies" / "packs").glob(f"*/{name}.yaml"):
            for document in yaml.safe_load_all(file.read_text()):
                schema.validate(document)
    pack = yaml.safe_load((ROOT / "examples" / "acme" / "pack.yaml").read_text())
    assert validator("pack").is_valid(pack)
    pack["volumes"][0]["shrinks"] = "wedges"
    assert not validator("pack").is_valid(pack)
    assert not validator("settings").is_valid({"defaultMode": "lax"})


def test_a_case_depends_on_every_clause_of_the_built_in_packs():
    result = run([BINARY, "test", "--mutate"])
    assert result.code == 0, result.text


def test_no_built_in_pack_has_an_anchor():
    for file in (ROOT / "policies" / "packs").glob("*/pack.yaml"):
        assert not [token for token in yaml.scan(file.read_text()) if isinstance(token, yaml.AnchorToken)], file


def test_the_settings_example_loads(tmp_path):
    example = blocks("docs/settings.md", "yaml")[0]
    validator("settings").validate(yaml.safe_load(example))
    (tmp_path / "settings.yaml").write_text(example)
    run([BINARY, "webhook-config", "--needs", "--config", tmp_path / "settings.yaml"]).must()


def test_the_example_of_an_added_image_loads(tmp_path):
    (tmp_path / "pack.yaml").write_text(blocks("docs/workloads.md", "yaml")[0])
    assert "platform/pg" in run([BINARY, "explain", "our-images", "--policies", tmp_path]).must()


def test_the_tutorial_is_the_example_and_passes():
    pack, cases, *_ = blocks("docs/writing-policies.md", "yaml")
    folder = ROOT / "examples" / "acme"
    assert (pack, cases) == ((folder / "pack.yaml").read_text(), (folder / "cases.yaml").read_text())
    assert len(pack.splitlines()) <= 15
    assert run([BINARY, "test", folder]).text == "10 cases, 0 failures.\n"


def test_the_explained_pack_is_the_real_one():
    page = (ROOT / "docs" / "writing-policies.md").read_text().partition("## A real pack")[2].partition("\n## ")[0]
    shown = "".join(re.findall(r"```yaml\n(.*?)```", page, re.S))
    assert shown.split() == (ROOT / "policies" / "packs" / "moco" / "pack.yaml").read_text().split()


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], page.name


def test_the_manual_lists_every_page():
    index = (ROOT / "docs" / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"({page.name}" not in index] == ["README.md"]


def test_every_chart_value_is_documented():
    documented = (ROOT / "docs" / "install.md").read_text()
    values = yaml.safe_load((ROOT / "charts" / "stateguard" / "values.yaml").read_text())
    assert [name for name in values if f"`{name}" not in documented] == []


def test_it_is_a_kubectl_plugin(tools):
    result = run([tools / "kubectl", "stateguard", "explain", "cratedb/heap-ratio"], PATH=str(BINARY.parent))
    assert "crate-operator/issues/747" in result.out


def test_the_demo_shows_the_readmes_denial_and_cleans_up(tools, tmp_path):
    env = environment(PYTHONPATH=str(ROOT / "tests"), KUBEBUILDER_ASSETS=str(tools), TMPDIR=str(tmp_path))
    with subprocess.Popen([sys.executable, "-m", "demo", "--keep"], stdout=subprocess.PIPE, text=True, env=env) as demo:
        try:
            shown = "".join(itertools.takewhile(lambda line: not line.startswith("Ctrl-C stops it"), demo.stdout))
            kubeconfig = re.search(r"KUBECONFIG=(\S+)", shown)[1]
            run(
                [tools / "kubectl", "-n", "plant", "get", "cratedb/meters"],
                KUBECONFIG=kubeconfig,
                HOME=str(Path(kubeconfig).parent),
            ).must()
            children = Path(f"/proc/{demo.pid}/task/{demo.pid}/children").read_text().split()
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 0
    _, _, denial = blocks("README.md", "console")[0].partition("denied the request: ")
    assert denial
    assert denial.rpartition("allow-until=")[0] in shown
    assert "rows.txt\n4,096 orders\n" in shown
    assert "PVC data-events-0 still has 200Gi" in (BINARY.parent / "report.html").read_text()
    assert len(children) == 3
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(int(child), 0)
    assert list(tmp_path.iterdir()) == []


def test_the_demo_without_a_control_plane():
    result = run([sys.executable, "-m", "demo"], PYTHONPATH=str(ROOT / "tests"))
    assert "statefulset/fixed-field" in result.must()
