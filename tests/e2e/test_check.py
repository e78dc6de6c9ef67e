"""`stateguard check`, on files and against the real API server."""

import json
import os
import pty
import subprocess
from unittest.mock import ANY
from xml.etree import ElementTree

import pytest

from support import BINARY, ROOT
from support.objects import claim_spec, manifest
from support.processes import environment, run

OLD = (ROOT / "examples" / "statefulset.yaml").read_text()
NEW = OLD.replace("10Gi", "20Gi")
CRATEDB = (ROOT / "examples" / "cratedb.yaml").read_text()
LINE = NEW.splitlines().index("          requests: {storage: 20Gi}") + 1


@pytest.fixture
def check(tmp_path):
    def check(old, new, *flags):
        for name, text in (("old.yaml", old), ("new.yaml", new)):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return run([BINARY, "check", "--old", "old.yaml", "--new", "new.yaml", *flags], cwd=tmp_path)

    return check


def policies(result):
    return [finding["policy"] for finding in json.loads(result.out)["findings"]]


def test_each_output_has_file_and_line(check):
    text = check(OLD, NEW)
    assert text.code == 1
    assert text.out.startswith(f"new.yaml:{LINE}: deny: StatefulSet ledger\n")
    report = json.loads(check(OLD, NEW, "--output", "json").out)
    assert (report["verdict"], report["findings"][0]["line"]) == ("deny", LINE)
    [result] = json.loads(check(OLD, NEW, "--output", "sarif").out)["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("statefulset/fixed-field", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "new.yaml"},
        "region": {"startLine": LINE},
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_gives_the_same_result(check, encoding):
    assert check(OLD, NEW.replace("\n", "\r\n").encode(encoding)) == check(OLD, NEW)


def test_one_side_alone_is_a_create_or_a_delete(check):
    other = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n---\n"
    assert check("", other + other + OLD).code == 0
    deleted = check(other + OLD, "# nothing\n", "-o", "json")
    assert (deleted.code, policies(deleted)) == (0, ["statefulset/delete-deletes-claims"])


def test_folders_lists_and_standard_input(tmp_path):
    (tmp_path / "base").mkdir()
    (tmp_path / "base" / "db.yml").write_text(OLD)
    (tmp_path / "values.yaml").write_text("replicas: 3\n")
    listed = "apiVersion: v1\nkind: List\nitems:\n-\n" + "".join(f"  {line}\n" for line in NEW.splitlines())
    result = run([BINARY, "check", "--old", tmp_path, "--new", "-"], listed)
    assert result.out.startswith(f"<stdin>:{LINE + 4}: deny")
    assert "Passed over" not in result.out
    assert "files that are no manifests (1)" in run([BINARY, "check", "--old", tmp_path, "--new", tmp_path]).out


def test_it_says_what_it_skipped_and_uses_objects(check, tmp_path):
    grown = CRATEDB.replace("100GiB", "1TiB")
    assert "for want of a cluster: cratedb/disk-cannot-expand" in check(CRATEDB, grown).out
    (tmp_path / "cluster.json").write_text(json.dumps(manifest("storage.k8s.io/v1", "StorageClass", "standard")))
    assert "cratedb/disk-cannot-expand" in policies(check(CRATEDB, grown, "--objects", "cluster.json", "-o", "json"))


@pytest.mark.parametrize(
    ("new", "error"),
    [
        (NEW + "spec: {}\n", f"new.yaml:{LINE + 1}: "),
        (NEW + "---\n" + NEW, "StatefulSet ledger is given twice"),
        (NEW.replace("  name: ledger", "  namespace: shop", 1), "new.yaml:3: metadata.name is missing"),
        (NEW.replace("replicas: 3", 'replicas: "3"'), "spec.replicas must be a whole number"),
        ("replicas: 3\n", "new.yaml:1: this is no Kubernetes object"),
        (b"\x00\x01\x02", "new.yaml:1: "),
    ],
)
def test_broken_input_is_exit_2_with_the_cause(check, new, error):
    result = check(OLD, new)
    assert (result.code, result.out) == (2, "")
    assert error in result.err


def test_empty_standard_input_is_exit_2():
    result = run([BINARY, "check", "--old", ROOT / "examples" / "statefulset.yaml", "--new", "-"], "\n")
    assert (result.code, "standard input is empty" in result.err) == (2, True)


def test_a_broken_old_side_does_not_block_its_repair(check):
    result = check(OLD + "spec: {}\n", NEW, "-o", "json")
    assert (result.code, json.loads(result.out)["verdict"]) == (0, "warn")
    assert check(OLD + "---\n" + OLD, OLD).code == 0
    assert check(OLD.replace("ReadWriteOnce", "ReadWriteOnse"), OLD).code == 0


def test_a_variable_is_unknown_and_the_rest_still_counts(check):
    assert check(OLD, OLD.replace("10Gi", '"${SIZE}"')).code == 0
    assert check(OLD, NEW.replace("replicas: 3", "replicas: ${COUNT}")).code == 1


def test_planned_changes_and_strictness(check, tmp_path):
    assert check(OLD, NEW, "--allow", "statefulset/fixed-field", "--fail-on", "warn").code == 0
    assert check(OLD, NEW, "--allow", "statefulset/fixed-field=statefulset/ledger").code == 0
    assert check(OLD, NEW, "--allow", "statefulset/fixed-field=statefulset/other").code == 1
    assert "did you mean statefulset/fixed-field?" in check(OLD, NEW, "--allow", "statefulset/fixed").err
    assert [check(OLD, "#", *flags).code for flags in ([], ["--fail-on", "warn"], ["--mode", "strict"])] == [0, 1, 1]
    (tmp_path / "audit.yaml").write_text("defaultMode: audit\n")
    audited = check(OLD, NEW, "--config", "audit.yaml")
    assert (audited.code, "statefulset/fixed-field, audit mode" in audited.out) == (0, True)
    assert check(OLD, NEW, "--config", "audit.yaml", "--mode", "enforce").code == 1


def test_users_text_stays_text_in_each_output(check):
    nasty = "a```<b>&](x)\u0085\u202e\x1b[2J\n# c"
    edited = OLD.replace("serviceName: ledger", f"serviceName: {json.dumps(nasty)}")
    outputs = {name: check(OLD, edited, "-o", name).out for name in ("text", "markdown", "junit", "gitlab", "sarif")}
    for name in ("gitlab", "sarif"):
        outputs[name] = json.dumps(json.loads(outputs[name]), ensure_ascii=False)
    for text in outputs.values():
        assert "[2J # c" in text
        assert not set(text) & set("\x85\u202e\x1b")
    assert "\n````text\n" in outputs["markdown"]
    assert "<b>&](x)" in ElementTree.fromstring(outputs["junit"]).find(".//failure").text
    assert json.loads(outputs["gitlab"])[0]["location"] == {"path": "new.yaml", "lines": {"begin": ANY}}
    assert "](x)" not in outputs["sarif"]


def test_sarif_paths_start_at_the_repository(tmp_path):
    for folder in ("repo/.git", "repo/deploy", "base"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "base" / "db.yaml").write_text(OLD)

    def uri(*flags, stdin=""):
        command = [BINARY, "check", "-o", "sarif", "--old", tmp_path / "base", *flags]
        [result] = json.loads(run(command, stdin, tmp_path / "repo" / "deploy").out)["runs"][0]["results"]
        return result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]

    assert uri("--new", ".") == "deploy/db.yaml"
    assert uri("--new", "-", "--stdin-path", "chart/values.yaml", stdin=NEW) == "chart/values.yaml"


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(check, tmp_path, no_color, coloured):
    assert "\033" not in check(OLD, NEW).out
    screen, terminal = pty.openpty()
    subprocess.run(
        [BINARY, "check", "--old", "old.yaml", "--new", "new.yaml"],
        cwd=tmp_path,
        stdout=terminal,
        env=environment(NO_COLOR=no_color),
    )
    assert (b"\033[" in os.read(screen, 4096)) == coloured
    os.close(screen)
    os.close(terminal)


def check_live(ns, text, kubeconfig=None):
    command = [BINARY, "check", "--live", "-n", ns.name, "--new", "-", "-o", "json"]
    return run(command, text, KUBECONFIG=str(kubeconfig or ns.plane.kubeconfig))


def test_live_has_the_meaning_of_apply(ns):
    claim = json.dumps(manifest("v1", "PersistentVolumeClaim", "data", spec=claim_spec("5Gi")))
    assert check_live(ns, OLD).code == 0
    ns.kubectl("apply", "-f", "-", stdin=f"{OLD}---\n{claim}").must()
    ns.patch("pvc/data", {"spec": {"volumeName": "pv-1"}}).must()
    ns.set_status("pvc/data", phase="Bound", capacity={"storage": "5Gi"})
    before = ns.get("sts,pvc")

    assert policies(check_live(ns, f"{OLD}---\n{claim.replace('5Gi', '6Gi')}")) == []
    assert policies(check_live(ns, claim.replace("5Gi", "4Gi"))) == ["pvc/shrink"]
    assert policies(check_live(ns, NEW)) == ["statefulset/fixed-field"]
    assert policies(check_live(ns, OLD.replace("  replicas: 3\n", ""))) == ["statefulset/scale-deletes-claims"]
    assert ns.get("sts,pvc") == before


def test_a_dump_as_the_old_side_has_that_meaning_too(ns, check):
    ns.create_example("statefulset")
    dump = ns.kubectl("get", "statefulsets", "-o", "yaml").must()
    assert policies(check(dump, OLD, "-o", "json")) == []
    assert policies(check(dump, NEW, "-o", "json")) == ["statefulset/fixed-field"]


def test_live_looks_things_up_and_signs_in_with_a_certificate(ns, plane, tmp_path):
    ns.create_example("opensearch")
    ns.bind_claim("data-logs-nodes-0", "5Gi", "fixed")
    signer = ["-CA", plane.pki / "ca.crt", "-CAkey", plane.pki / "ca.key", "-subj", "/O=system:masters/CN=me"]
    run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-keyout", "me.key", "-out", "me.crt", *signer],
        cwd=tmp_path,
    ).must()
    kubeconfig = plane.kubeconfig_for(
        "me", {"client-certificate": str(tmp_path / "me.crt"), "client-key": str(tmp_path / "me.key")}
    )
    grown = (ROOT / "examples" / "opensearch.yaml").read_text().replace("5Gi", "6Gi")
    assert policies(check_live(ns, grown, kubeconfig)) == ["opensearch/disk-cannot-expand"]


def test_an_old_side_that_cannot_be_read_is_no_create(ns, plane):
    result = check_live(ns, NEW, plane.kubeconfig_for("stranger", {"token": "wrong"}))
    assert result.code == 2
    assert f"cannot read StatefulSet {ns.name}/ledger: HTTP 401" in result.err
