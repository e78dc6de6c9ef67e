"""`stateguard check --git --fetch-charts`, against a chart repository and an OCI registry."""

import json
import shutil

import pytest
import yaml

from support import BINARY, ROOT
from support.chart_server import chart_server
from support.objects import claim_spec, manifest
from support.processes import run
from support.repository import Repository

SIZES = {"1.0.0": "9Gi", "1.1.0": "9Gi", "2.0.0": "5Gi"}
FLUX_SOURCE = "source.toolkit.fluxcd.io/v1"


@pytest.fixture(scope="module")
def server():
    claims = {each: manifest("v1", "PersistentVolumeClaim", "data", spec=claim_spec(SIZES[each])) for each in SIZES}
    with chart_server({version: yaml.safe_dump(claim) for version, claim in claims.items()}) as running:
        yield running


@pytest.fixture
def repo(tools, tmp_path):
    if not shutil.which("helm"):
        pytest.skip("no Helm")
    return Repository(tmp_path / "repo")


def release(**spec):
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "db", spec=spec)


def flux(address, version, **source):
    chart = {"chart": "db", "version": version, "sourceRef": {"kind": "HelmRepository", "name": "x"}}
    spec = {"url": f"http://{address}"} | source
    return {
        "sources/x.yaml": manifest(FLUX_SOURCE, "HelmRepository", "x", spec=spec),
        "apps/db.yaml": release(chart={"spec": chart}),
    }


def flux_registry(address, version):
    return flux(address, version, url=f"oci://{address}/charts", type="oci", insecure=True)


def flux_chart_ref(address, version):
    spec = {"url": f"oci://{address}/charts/db", "insecure": True, "ref": {"tag": version}}
    return {
        "apps/x.yaml": manifest(FLUX_SOURCE, "OCIRepository", "x", spec=spec),
        "apps/db.yaml": release(chartRef={"kind": "OCIRepository", "name": "x"}),
    }


def argo(address, version):
    source = {"repoURL": f"http://{address}/", "chart": "db", "targetRevision": version}
    return {"db.yaml": manifest("argoproj.io/v1alpha1", "Application", "db", spec={"source": source})}


def kustomize(address, version):
    return {"db/kustomization.yaml": {"helmCharts": [{"name": "db", "repo": f"http://{address}", "version": version}]}}


def umbrella(address, version):
    dependency = {"name": "db", "repository": f"http://{address}", "version": version}
    return {"a/Chart.yaml": {"apiVersion": "v2", "name": "a", "version": "1.0.0", "dependencies": [dependency]}}


def report(repo, *flags):
    return json.loads(repo.check("-o", "json", *flags).out)


@pytest.mark.parametrize("files", [flux, flux_registry, flux_chart_ref, argo, kustomize, umbrella])
def test_a_bump_is_rendered_and_its_charts_are_kept(repo, server, tmp_path, files):
    fetch = ("--fetch-charts", str(tmp_path / "charts"))
    repo.commit(files(server.address, "1.0.0"))
    repo.write(files(server.address, "1.1.0"))
    server.requests.clear()
    assert "--fetch-charts" in report(repo)["unchecked"][0]["remedy"]
    assert not server.requests
    harmless = report(repo, *fetch)
    assert (harmless["verdict"], harmless["unchecked"]) == ("allow", [])
    repo.write(files(server.address, "2.0.0"))
    for is_kept in (False, True):
        server.requests.clear()
        [finding] = repo.findings(*fetch)
        assert (finding["policy"], not server.requests) == ("pvc/shrink", is_kept)
    assert "2.0.0" in repo.line_at(finding)


@pytest.mark.parametrize("files", [flux, flux_chart_ref, argo, kustomize, umbrella])
def test_a_source_that_only_the_change_names_is_not_asked(repo, server, tmp_path, files):
    repo.commit(files(server.address, "1.0.0"))
    with chart_server({"2.0.0": ""}) as other:
        repo.write(files(other.address, "2.0.0"))
        [unchecked] = report(repo, "--fetch-charts", str(tmp_path / "charts"))["unchecked"]
        assert ("the merge base does not name its source" in unchecked["remedy"], other.requests) == (True, [])


def test_a_chart_that_cannot_be_fetched_is_not_checked(repo, server, tmp_path):
    repo.commit(argo(server.address, "1.0.0"))
    repo.write(argo(server.address, "3.0.0"))
    result = repo.check("--fetch-charts", str(tmp_path / "charts"), "--fail-on", "unchecked")
    assert (result.code, "not found" in result.text) == (1, True)


def test_one_unversioned_chart_does_not_pass_for_both_sides_of_a_bump(repo, server, tmp_path):
    def pull(version, *flags):
        source = ("db", "--repo", f"http://{server.address}", "--version", version)
        run(["helm", "pull", *source, "--destination", charts, *flags], HOME=str(tmp_path)).must()

    charts = tmp_path / "charts"
    pull("1.0.0", "--untar")
    repo.commit(argo(server.address, "1.0.0"))
    repo.write(argo(server.address, "2.0.0"))
    [unchecked] = report(repo, "--charts", str(charts))["unchecked"]
    assert "one copy of it stood for both" in unchecked["what"]
    pull("2.0.0")
    assert [each["policy"] for each in repo.findings("--charts", str(charts))] == ["pvc/shrink"]


def test_two_sources_of_one_name_are_not_guessed_between(repo, server, tmp_path):
    other = {"staging/x.yaml": flux(server.address + "/other", "")["sources/x.yaml"]}
    repo.commit(flux(server.address, "1.0.0") | other)
    repo.write(flux(server.address, "2.0.0"))
    found = report(repo, "--fetch-charts", str(tmp_path / "charts"))
    assert (found["findings"], len(found["unchecked"])) == ([], 1)


def test_a_version_that_other_overlays_share_is_not_checked(repo, server):
    repo.commit({"x.yaml": flux_chart_ref(server.address, "1.0.0")["apps/x.yaml"]})
    repo.write({"x.yaml": flux_chart_ref(server.address, "2.0.0")["apps/x.yaml"]})
    assert [each["file"] for each in report(repo)["unchecked"]] == ["x.yaml"]


def test_the_action_fetches_and_judges_only_its_own_pull_request(repo, server, tmp_path):
    repo.commit(argo(server.address, "1.0.0"))
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.git("branch", "bump")
    repo.commit({}, "Another pull request\n\nStateguard-Allow: pvc/shrink")
    repo.git("checkout", "--quiet", "bump")
    repo.commit(argo(server.address, "2.0.0"))
    repo.git("checkout", "--quiet", "main")
    repo.git("merge", "--no-ff", "--no-edit", "bump")
    event = {"GITHUB_REF": "refs/pull/2/merge", "GITHUB_SHA": repo.git("rev-parse", "HEAD").strip()}
    runner = {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    place = {"GITHUB_BASE_REF": "main", "GITHUB_SERVER_URL": "https://example.com", "GITHUB_REPOSITORY": "a/b"}
    inputs = {"BASE": "", "SARIF": "", "STATEGUARD": str(BINARY)}
    result = run([ROOT / "scripts" / "action"], "", repo.folder, **event, **runner, **place, **inputs)
    assert (result.code, "pvc/shrink" in result.out) == (1, True)
