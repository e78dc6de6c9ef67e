"""`stateguard check --git`, with the real git, kubectl and Helm."""

import os
import shutil

import pytest
import yaml

from support import BINARY, ROOT
from support.http_servers import Handler, listening
from support.objects import claim_spec, manifest, statefulset
from support.processes import run
from support.repository import Repository


@pytest.fixture
def repo(tools, tmp_path):
    if not shutil.which("helm"):
        pytest.skip("no Helm")
    return Repository(tmp_path / "repo")


def claim(size, storage_class="standard", name="data"):
    return manifest("v1", "PersistentVolumeClaim", name, spec=claim_spec(size) | {"storageClassName": storage_class})


def told(findings):
    return sorted((each["verdict"], each["policy"], each["namespace"], each["file"]) for each in findings)


def resize(size):
    patch = [{"op": "replace", "path": "/spec/resources/requests/storage", "value": size}]
    return [{"target": {"kind": "PersistentVolumeClaim"}, "patch": yaml.safe_dump(patch)}]


OVERLAYS = {
    "base/kustomization.yaml": {"resources": ["claim.yaml"]},
    "base/claim.yaml": claim("10Gi"),
    "dev/kustomization.yaml": {"resources": ["../base"], "namespace": "dev"},
    "test/kustomization.yaml": {"resources": ["../base"], "namespace": "test", "namePrefix": "t-"},
    "prod/kustomization.yaml": {"resources": ["../base"], "namespace": "prod", "patches": resize("50Gi")},
}
CHART = {
    "chart/Chart.yaml": {"apiVersion": "v2", "name": "db", "version": "1.0.0"},
    "chart/values.yaml": "replicas: 1\nsize: 10Gi\n",
    "chart/templates/db.yaml": yaml.safe_dump(statefulset("db", size="SIZE")).replace("SIZE", "{{ .Values.size }}"),
}


def flux(path, **spec):
    source = {"kind": "GitRepository", "name": "flux-system"}
    return manifest(
        "kustomize.toolkit.fluxcd.io/v1", "Kustomization", "app", spec={"path": path, "sourceRef": source} | spec
    )


def release(chart, source, **spec):
    spec["chart"] = {"spec": {"chart": chart, "version": "1.0.0", "sourceRef": {"kind": source, "name": "x"}}}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "db", spec=spec)


def application(**source):
    return manifest(
        "argoproj.io/v1alpha1", "Application", "db", spec={"source": source, "destination": {"namespace": "shop"}}
    )


def test_a_change_to_a_base_is_judged_in_each_overlay_and_leaves_the_repository_alone(repo):
    repo.commit(OVERLAYS)
    repo.write({"base/claim.yaml": claim("5Gi")})
    before = {path: path.stat().st_mtime_ns for path in repo.folder.rglob("*")}
    findings = repo.findings()
    assert told(findings) == [("deny", "pvc/shrink", ns, "base/claim.yaml") for ns in ("dev", "test")]
    assert repo.line_at(findings[0]) == "storage: 5Gi"
    assert [each["namespace"] for each in repo.findings("dev")] == ["dev"]
    assert repo.findings("--exclude", "base") == []
    assert {path: path.stat().st_mtime_ns for path in repo.folder.rglob("*")} == before
    repo.write({"base/claim.yaml": claim("20Gi")})
    assert repo.findings() == []


def test_it_points_at_the_patch_and_compares_with_the_merge_base(repo):
    repo.commit(OVERLAYS)
    repo.git("branch", "work")
    repo.commit({"base/claim.yaml": claim("99Gi")})
    repo.git("switch", "--quiet", "work")
    repo.commit({"prod/kustomization.yaml": OVERLAYS["prod/kustomization.yaml"] | {"patches": resize("40Gi")}})
    [finding] = repo.findings()
    assert (finding["file"], "40Gi" in repo.line_at(finding)) == ("prod/kustomization.yaml", True)


def test_a_move_is_no_delete_and_is_still_judged(repo):
    repo.commit({"a/claim.yaml": claim("10Gi")})
    repo.write(
        {"a/claim.yaml": None, "b/data.yaml": claim("10Gi"), "b/kustomization.yaml": {"resources": ["data.yaml"]}}
    )
    assert repo.findings() == []
    repo.write({"b/data.yaml": claim("5Gi")})
    assert told(repo.findings()) == [("deny", "pvc/shrink", "", "b/data.yaml")]


def test_what_is_no_longer_listed_is_deleted(repo):
    repo.commit(
        {
            "kustomization.yaml": "resources:\n- db\n- other.yaml\n",
            "other.yaml": manifest("v1", "Service", "a"),
            "db/kustomization.yaml": {"resources": ["claim.yaml"]},
            "db/claim.yaml": claim("10Gi"),
        }
    )
    repo.write({"kustomization.yaml": "resources:\n# - db\n- other.yaml\n"})
    [finding] = repo.findings()
    assert (finding["dataLoss"], repo.line_at(finding)) == (True, "# - db")


def test_the_rest_of_a_root_stands_in_for_look_ups(repo):
    fixed = manifest("storage.k8s.io/v1", "StorageClass", "fixed", provisioner="example.com/disk")
    repo.commit({"app/class.yaml": fixed, "app/claim.yaml": claim("10Gi", "fixed")})
    repo.write({"app/claim.yaml": claim("20Gi", "fixed")})
    assert [each["policy"] for each in repo.findings()] == ["pvc/cannot-expand"]


def test_flux_gives_the_namespace_and_its_literal_values(repo):
    def applied(size):
        return flux("./app", targetNamespace="shop", components=["../volume"], postBuild={"substitute": {"SIZE": size}})

    component = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component", "resources": ["claim.yaml"]}
    repo.commit(
        {
            "ks.yaml": applied("10Gi"),
            "app/service.yaml": manifest("v1", "Service", "a"),
            "volume/kustomization.yaml": component,
            "volume/claim.yaml": claim("${SIZE:=1Gi}", "${CLASS}"),
        }
    )
    repo.write({"volume/claim.yaml": claim("${SIZE:=1Gi}", "${OTHER}")})
    assert repo.findings() == []
    repo.write({"ks.yaml": applied("5Gi")})
    [finding] = repo.findings()
    assert (finding["namespace"], finding["change"], repo.line_at(finding)) == ("shop", "10Gi -> 5Gi", "SIZE: 5Gi")


def test_a_local_chart_with_each_file_of_values(repo):
    repo.commit(CHART | {"chart/values-prod.yaml": "size: 50Gi\n"})
    repo.write({"chart/values-prod.yaml": "replicas: 2\nsize: 60Gi\n"})
    [finding] = repo.findings()
    assert (finding["policy"], repo.line_at(finding)) == ("statefulset/fixed-field", "size: 60Gi")
    assert "helm is not on PATH" in repo.check(PATH=os.path.dirname(shutil.which("git"))).err


@pytest.mark.parametrize(
    "deployer",
    [
        lambda size: release("./chart", "GitRepository", values={"size": size}),
        lambda size: application(path="chart", helm={"values": f"size: {size}\n"}),
        lambda size: application(path="chart", helm={"parameters": [{"name": "size", "value": size}]}),
    ],
    ids=["flux", "argo text", "argo parameter"],
)
def test_a_release_of_a_chart_in_the_repository_is_rendered(repo, deployer):
    repo.commit(CHART | {"apps/db.yaml": deployer("10Gi")})
    repo.write({"apps/db.yaml": deployer("20Gi")})
    assert [(each["policy"], each["file"]) for each in repo.findings()] == [("statefulset/fixed-field", "apps/db.yaml")]
    template = CHART["chart/templates/db.yaml"].replace("serviceName: db", "serviceName: other")
    repo.write({"apps/db.yaml": deployer("10Gi"), "chart/templates/db.yaml": template})
    [finding] = repo.findings()
    assert repo.line_at(finding) == "serviceName: other"


def test_another_chart_is_rendered_from_a_named_folder_or_else_judged_by_shape(repo, tmp_path):
    def values(size):
        return release("chart", "HelmRepository", values={"size": size, "persistence": {"size": size}})

    Repository(tmp_path / "charts").write(CHART)
    repo.commit({"db.yaml": values("10Gi")})
    repo.write({"db.yaml": values("5Gi")})
    assert [each["policy"] for each in repo.findings()] == ["generic/disk-shrink"]
    assert [each["policy"] for each in repo.findings("--charts", str(tmp_path / "charts"))] == [
        "statefulset/fixed-field"
    ]


def test_only_the_undoing_of_a_refused_and_recent_commit_passes(repo):
    repo.commit(OVERLAYS, GIT_COMMITTER_DATE="2020-01-01T00:00:00Z")
    repo.commit({"base/claim.yaml": claim("20Gi", "fast")}, GIT_COMMITTER_DATE="2020-01-02T00:00:00Z")
    repo.write({"base/claim.yaml": claim("20Gi")})
    assert {each["verdict"] for each in repo.findings()} == {"warn"}
    for other in (claim("20Gi", "third"), claim("10Gi", "fast")):
        repo.write({"base/claim.yaml": other})
        assert repo.check().code == 1
    repo.commit({"base/claim.yaml": claim("20Gi", "fast")}, GIT_COMMITTER_DATE="2020-06-01T00:00:00Z")
    repo.write({"base/claim.yaml": claim("20Gi")})
    assert repo.check().code == 1


def test_the_printed_trailer_lets_a_planned_change_pass(repo):
    repo.commit({"db.yaml": statefulset("db")})
    repo.git("switch", "--quiet", "--create", "work")
    repo.commit({"db.yaml": statefulset("db", size="9Gi")})
    trailer = repo.check().out.partition("message with: ")[2].splitlines()[0]
    repo.commit({}, f"Grow it\n\n{trailer}")
    result = repo.check()
    assert (result.code, "allowed as planned" in result.out) == (0, True)


def test_strays_are_counted_and_broken_manifests_are_told_at_once(repo):
    broken = "apiVersion: v1\nkind: Service\nmetadata: {name: a\n"
    repo.commit(
        {
            "app/claim.yaml": claim("10Gi"),
            "app/old.yaml": broken,
            "app/mend.yaml": broken,
            "a.yaml": "{}",
            "b.yaml": "{}",
        }
    )
    repo.write({"app/claim.yaml": claim("20Gi"), "app/mend.yaml": claim("1Gi", name="b"), "app/x.json": "// no\n{"})
    result = repo.check()
    assert (result.code, "Skipped: files that are no manifests (1)" in result.out) == (0, True)
    repo.write({"a.yaml": broken, "b.yaml": broken})
    result = repo.check()
    assert (result.code, [line.split(":")[1] for line in result.err.splitlines()]) == (2, [" a.yaml", " b.yaml"])
    repo.write({".stateguard.yaml": "check: {exclude: ['a.*', b.yaml]}\n"})
    assert repo.check().code == 0


def test_a_root_that_the_change_breaks_is_an_error_and_its_repair_is_none(repo):
    repo.commit(OVERLAYS)
    repo.write({"dev/kustomization.yaml": {"resources": ["../missing"]}})
    assert (repo.check().code, "missing" in repo.check().err) == (2, True)
    repo.commit({})
    repo.write(OVERLAYS)
    assert repo.check().code == 0
    assert "found no merge base with 'nowhere'" in repo.check(revision="nowhere").err


def test_nothing_is_fetched_run_or_read_from_outside(repo, tmp_path):
    asked = []

    class Remote(Handler):
        def do_GET(self):
            asked.append(self.path)
            self.reply(yaml.safe_dump(manifest("v1", "Service", "remote")))

    (tmp_path / "outside.yaml").write_text(yaml.safe_dump(claim("1Gi", name="outside")))
    plugin = manifest("example.com/v1", "Plugin", "p")
    plugin["metadata"]["annotations"] = {"config.kubernetes.io/function": "exec: {path: ./plugin.sh}"}
    with listening(Remote) as port:
        url = f"http://127.0.0.1:{port}/remote.yaml"
        resources = ["claim.yaml", url, str(tmp_path / "outside.yaml"), "../../outside.yaml"]
        repo.commit(
            {
                "a/kustomization.yaml": {"resources": resources, "generators": ["plugin.yaml"]},
                "a/plugin.yaml": plugin,
                "a/plugin.sh": f"#!/bin/sh\ntouch {tmp_path}/ran\n",
                "a/claim.yaml": claim("10Gi"),
                "b/kustomization.yaml": {"resources": ["../a"], "patches": [{"path": url}]},
                "c/kustomization.yaml": {"resources": ["../a"]},
            }
        )
        (repo.folder / "a" / "plugin.sh").chmod(0o755)
        (repo.folder / "link.yaml").symlink_to(tmp_path / "outside.yaml")
        repo.write({"a/claim.yaml": claim("5Gi")})
        result = repo.check()
        assert (result.code, asked, (tmp_path / "ran").exists()) == (1, [], False)
        assert "1 problem" in result.out
        assert (repo.check("--fetch", "c").code, set(asked), (tmp_path / "ran").exists()) == (
            1,
            {"/remote.yaml"},
            False,
        )


def test_a_tool_has_a_time_limit(repo):
    repo.commit(CHART)
    repo.write({"chart/templates/slow.yaml": "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}"})
    result = repo.check("--tool-timeout", "2s")
    assert (result.code, "helm did not finish in 2 seconds" in result.err) == (2, True)


def test_the_action_passes_actionlint_and_writes_its_reports(repo, integrations, tmp_path):
    workflow = (ROOT / "examples" / "github-workflow.yaml").read_text().replace("OWNER/stateguard@v0.3.0", "./")
    repo.commit(
        {"action.yml": (ROOT / "action.yml").read_text(), ".github/workflows/a.yaml": workflow, "db.yaml": claim("9Gi")}
    )
    run([integrations / "actionlint"], cwd=repo.folder).must()
    repo.write({"db.yaml": claim("5Gi")})
    inputs = {
        "BASE": "main",
        "PATHS": "",
        "FAIL_ON": "deny",
        "FETCH_CHARTS": "true",
        "SARIF": str(tmp_path / "a.sarif"),
        "STATEGUARD": str(BINARY),
    }
    assert inputs.keys() == yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["env"].keys()
    runner = {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    assert run([ROOT / "scripts" / "action"], "", repo.folder, **inputs, **runner).code == 1
    assert all("pvc/shrink" in (tmp_path / name).read_text() for name in ("a.sarif", "summary.md"))


def test_the_pre_commit_hook(repo, integrations, tmp_path):
    hooks = Repository(tmp_path / "hooks")
    hooks.commit({".pre-commit-hooks.yaml": (ROOT / ".pre-commit-hooks.yaml").read_text()})
    repo.commit({"db.yaml": claim("9Gi")})
    path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
    for size, code in (("5Gi", 1), ("10Gi", 0)):
        repo.write({"db.yaml": claim(size)})
        repo.git("add", "--all")
        result = run(
            [integrations / "pre-commit", "try-repo", hooks.folder], "", repo.folder, PATH=path, HOME=str(tmp_path)
        )
        assert (result.code, "pvc/shrink" in result.out) == (code, bool(code))
