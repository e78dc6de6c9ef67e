"""`stateguard check --git` does what the deployer does, and names what it did not check."""

import json
import shutil

import pytest
import yaml

from support import BINARY
from support.objects import claim_spec, manifest, statefulset
from support.processes import run
from support.repository import Repository

KEEP = {"helm.sh/resource-policy": "keep"}
PRUNES = {"automated": {"prune": True}}
CHART = {
    "chart/Chart.yaml": {"apiVersion": "v2", "name": "db", "version": "1.0.0"},
    "chart/templates/claim.yaml": """{{ if .Values.size }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: {{ .Release.Name }}, annotations: {{ toJson .Values.marks }} }
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.size }} }}}
{{ end }}""",
}


@pytest.fixture
def repo(tools, tmp_path):
    if not shutil.which("helm"):
        pytest.skip("no Helm")
    return Repository(tmp_path / "repo")


def claim(size, storage_class="standard", **annotations):
    result = manifest(
        "v1", "PersistentVolumeClaim", "data", spec=claim_spec(size) | {"storageClassName": storage_class}
    )
    result["metadata"]["annotations"] = annotations
    return result


def release(values, chart="./chart", version="1.0.0", **spec):
    source = {"kind": "GitRepository" if chart.startswith(".") else "HelmRepository", "name": "x"}
    spec |= {"chart": {"spec": {"chart": chart, "version": version, "sourceRef": source}}, "values": values}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "db", spec=spec)


def application(*sources, **spec):
    spec = {"sources": list(sources), "destination": {"namespace": "shop"}, "syncPolicy": PRUNES} | spec
    return manifest("argoproj.io/v1alpha1", "Application", "db", spec=spec)


def source(name="db", **helm):
    return {"path": "chart", "helm": {"releaseName": name} | helm}


def policies(repo, before, after):
    repo.commit(before)
    repo.write(after)
    return [each["policy"] for each in repo.findings()]


def unchecked(repo):
    return [each["file"] for each in json.loads(repo.check("-o", "json").must())["unchecked"]]


@pytest.mark.parametrize(
    ("deployer", "marks", "deletes"),
    [
        (release, KEEP, False),
        (release, {"argocd.argoproj.io/sync-options": "Prune=false"}, True),
        (lambda values: application(source(valuesObject=values)), KEEP, True),
        (
            lambda values: application(source(valuesObject=values)),
            {"argocd.argoproj.io/sync-options": "Prune=false"},
            False,
        ),
        (lambda values: application(source(valuesObject=values), syncPolicy={}), {}, False),
    ],
)
def test_a_mark_keeps_an_object_only_under_its_own_deployer(repo, deployer, marks, deletes):
    before = CHART | {"apps/db.yaml": deployer({"size": "5Gi", "marks": marks})}
    assert policies(repo, before, {"apps/db.yaml": deployer({"marks": marks})}) == ["pvc/delete"] * deletes


@pytest.mark.parametrize(("marks", "expected"), [({}, ["pvc/delete"]), (KEEP, [])])
def test_another_storage_namespace_uninstalls_the_release(repo, marks, expected):
    values = {"size": "5Gi", "marks": marks}
    after = {"apps/db.yaml": release(values, storageNamespace="other")}
    assert policies(repo, CHART | {"apps/db.yaml": release(values)}, after) == expected


def test_each_source_is_rendered_with_the_files_that_its_glob_finds(repo):
    app = application(source("a", values="size: 9Gi"), source("b", valueFiles=["/env/*.yaml"]))
    assert policies(repo, CHART | {"apps/db.yaml": app, "env/b.yaml": "size: 9Gi"}, {"env/b.yaml": "size: 5Gi"}) == [
        "pvc/shrink"
    ]


def test_values_from_a_target_path(repo):
    def size(value):
        return {"apps/size.yaml": manifest("v1", "ConfigMap", "size", data={"it": value})}

    entry = {"kind": "ConfigMap", "name": "size", "valuesKey": "it", "targetPath": "size"}
    assert policies(repo, CHART | size("9Gi") | {"apps/db.yaml": release({}, valuesFrom=[entry])}, size("5Gi")) == [
        "pvc/shrink"
    ]


@pytest.mark.parametrize(("options", "expected"), [([], ["pvc/shrink"]), (["RespectIgnoreDifferences=true"], [])])
def test_an_ignored_difference_is_applied_unless_it_is_respected(repo, options, expected):
    rule = {"kind": "PersistentVolumeClaim", "jsonPointers": ["/spec/resources"]}
    app = application({"path": "db"}, ignoreDifferences=[rule], syncPolicy={"syncOptions": options})
    assert policies(repo, {"apps/db.yaml": app, "db/a.yaml": claim("9Gi")}, {"db/a.yaml": claim("5Gi")}) == expected


def test_flux_does_not_update_what_is_marked_if_not_present(repo):
    mark = {"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"}
    assert policies(repo, {"a.yaml": claim("9Gi", **mark)}, {"a.yaml": claim("5Gi", **mark)}) == []


@pytest.mark.parametrize(("policy", "expected"), [("Retain", []), ("Delete", ["pvc/delete"])])
def test_a_storage_class_counts_from_anywhere(repo, policy, expected):
    kept = manifest("storage.k8s.io/v1", "StorageClass", "own", provisioner="example.com/a", reclaimPolicy=policy)
    assert policies(repo, {"app/a.yaml": claim("9Gi", "own"), "infra/b.yaml": kept}, {"app/a.yaml": None}) == expected


def test_a_file_that_nothing_lists_gets_only_a_warning(repo):
    repo.commit({"app/kustomization.yaml": "resources:\n# - a.yaml\n", "app/a.yaml": claim("9Gi")})
    repo.write({"app/a.yaml": claim("5Gi")})
    assert [each["verdict"] for each in repo.findings()] == ["warn"]


def test_a_remote_chart_is_named_in_every_output(repo):
    repo.commit({"db.yaml": release({}, "postgresql", "15.5.0")})
    repo.write({"db.yaml": release({}, "postgresql", "16.0.0")})
    for output in ("text", "json", "sarif", "markdown", "junit", "gitlab"):
        assert "postgresql 16.0.0" in repo.check("-o", output).must()
    assert [repo.check("--fail-on", what).code for what in ("warn", "warn,unchecked")] == [0, 1]


def test_a_submodule_and_a_sparse_checkout_are_named(repo):
    repo.commit({"app/a.yaml": claim("9Gi"), "docs/a.md": "a"})
    repo.git("switch", "--quiet", "--create", "work")
    repo.commit({"app/a.yaml": claim("5Gi")})
    repo.git("sparse-checkout", "set", "docs")
    Repository(repo.folder / "vendor").commit({"a.md": "a"})
    repo.git("add", "--sparse", "vendor")
    assert unchecked(repo) == ["app/a.yaml", "vendor"]


def test_a_chain_of_links_is_followed_and_a_circle_ends(repo):
    repo.write({"data.txt": yaml.safe_dump(claim("9Gi"))})
    for link, target in {"a.yaml": "b", "b": "data.txt", "c": "d", "d": "c"}.items():
        (repo.folder / link).symlink_to(target)
    assert policies(repo, {}, {"data.txt": yaml.safe_dump(claim("5Gi"))}) == ["pvc/shrink"]


def test_a_broken_overlay_hides_no_finding_and_quotes_no_secret(repo):
    secret = manifest("v1", "Secret", "a", stringData={"password": "hunter2222"})
    repo.commit({"a/kustomization.yaml": {"resources": ["a.yaml"]}, "a/a.yaml": claim("1Gi"), "b/a.yaml": claim("9Gi")})
    repo.write({"b/a.yaml": claim("5Gi"), "a/a.yaml": yaml.safe_dump_all([claim("2Gi"), secret | {"metadata": {}}])})
    result = repo.check("-o", "markdown")
    assert (result.code, "pvc/shrink" in result.out, "Error: a: " in result.out) == (2, True, True)
    assert "hunter2222" not in result.text


def test_the_comment_groups_equal_findings_and_links_to_them(repo):
    repo.commit({f"app {i}/a.yaml": claim("9Gi") for i in range(9)})
    repo.write({f"app {i}/a.yaml": claim("5Gi") for i in range(9)})
    comment = repo.check("-o", "markdown", "--link-base", "https://example.com/r").out
    assert [comment.count(text) for text in ("<details", "Why:", "](https://example.com/r/app%20")] == [1, 1, 9]


def test_both_sides_may_be_pipes():
    sides = [json.dumps(claim(size)) for size in ("9Gi", "5Gi")]
    result = run(["bash", "-c", '"$0" check --old <(echo "$1") --new <(echo "$2")', BINARY, *sides])
    assert (result.code, "pvc/shrink" in result.out) == (1, True)


def application_set(generator, template, **spec):
    spec |= {
        "generators": [generator],
        "template": {"metadata": {"name": "db-{{name}}"}, "spec": application(template)["spec"]},
    }
    return manifest("argoproj.io/v1alpha1", "ApplicationSet", "all", spec=spec)


def listed(*sizes, **spec):
    elements = [{"name": name, "size": size} for name, size in zip("ab", sizes, strict=False)]
    template = source("{{ name }}", values="size: {{size}}")
    return {"set.yaml": application_set({"list": {"elements": elements}}, template, **spec)}


@pytest.mark.parametrize(
    ("sizes", "spec", "expected"),
    [
        (("9Gi", "5Gi"), {}, ["pvc/shrink"]),
        (("9Gi", "9216Mi"), {}, []),
        (("9Gi",), {}, ["pvc/delete"]),
        (("9Gi",), {"syncPolicy": {"preserveResourcesOnDeletion": True}}, []),
    ],
)
def test_the_list_of_an_application_set(repo, sizes, spec, expected):
    assert policies(repo, CHART | listed("9Gi", "9Gi", **spec), listed(*sizes, **spec)) == expected
    assert {each["file"] for each in repo.findings()} <= {"set.yaml"}


def test_the_files_of_an_application_set(repo):
    template = source("{{ index .path.segments 1 }}", values="size: {{ .disk.size }}")
    files = {"set.yaml": application_set({"git": {"files": [{"path": "envs/*.json"}]}}, template, goTemplate=True)}
    config = '{"name": "a", "disk": {"size": "%s"}}'
    repo.commit(CHART | files | {"envs/a/config.json": config % "9Gi"})
    repo.write({"envs/a/config.json": config % "5Gi"})
    assert [(each["policy"], each["file"]) for each in repo.findings()] == [("pvc/shrink", "envs/a/config.json")]


@pytest.mark.parametrize(("excluded", "expected"), [("apps/db", ["pvc/delete"]), ("apps/other", [])])
def test_the_folders_of_an_application_set(repo, excluded, expected):
    def files(*more):
        generator = {"git": {"directories": [{"path": "apps/*"}, *more], "values": {"name": "{{path.basename}}"}}}
        text = yaml.safe_dump(application_set(generator, {"path": "{{path}}"}))
        return {"set.yaml": text.replace("{{name}}", "{{values.name}}")}

    folder = {"apps/db/kustomization.yaml": {"resources": ["a.yaml"]}, "apps/db/a.yaml": claim("9Gi")}
    assert policies(repo, folder | files(), files({"path": excluded, "exclude": True})) == expected


@pytest.mark.parametrize("generator", [{"clusters": {}}, {"list": {"elements": [], "elementsYaml": "[{name: a}]"}}])
def test_a_set_that_is_not_followed_is_named_and_deletes_nothing(repo, generator):
    after = {"set.yaml": application_set(generator, source())}
    assert (policies(repo, CHART | listed("9Gi"), after), unchecked(repo)) == ([], ["set.yaml"])


@pytest.mark.parametrize(
    ("policy", "option", "expected"),
    [
        (PRUNES | {"syncOptions": ["Prune=false"]}, "", []),
        (PRUNES | {"syncOptions": ["Prune=false"]}, "Prune=confirm", ["pvc/delete"]),
        ({"automated": {"prune": True, "enabled": False}}, "", []),
    ],
)
def test_the_options_of_an_application_are_defaults(repo, policy, option, expected):
    files = {
        "app.yaml": application({"path": "db"}, syncPolicy=policy),
        "db/a.yaml": claim("9Gi", **{"argocd.argoproj.io/sync-options": option}),
    }
    assert policies(repo, files, {"db/a.yaml": None}) == expected


def test_a_class_that_is_newly_set_in_values(repo):
    def files(**more):
        return {"db.yaml": release({"persistence": {"size": "9Gi"} | more}, chart="db")}

    assert policies(repo, files(), files(storageClass="fast")) == ["generic/storage-class"]


def test_braces_are_escaped_in_sarif(repo):
    named = {"metadata": {"name": "{a}"}}
    repo.commit({"a.yaml": claim("9Gi") | named})
    repo.write({"a.yaml": claim("5Gi") | named})
    [result] = json.loads(repo.check("-o", "sarif").out)["runs"][0]["results"]
    assert "{{a}}" in result["message"]["text"]


def test_an_ignored_field_that_is_new(repo):
    rule = {"group": "", "kind": "PersistentVolumeClaim", "jsonPointers": ["/spec/dataSourceRef"]}
    restored = claim("9Gi")
    restored["spec"]["dataSourceRef"] = {"kind": "PersistentVolumeClaim", "name": "other"}
    for options, expected in (([], ["pvc/data-source"]), (["RespectIgnoreDifferences=true"], [])):
        app = application({"path": "db"}, ignoreDifferences=[rule], syncPolicy={"syncOptions": options})
        assert policies(repo, {"app.yaml": app, "db/a.yaml": claim("9Gi")}, {"db/a.yaml": restored}) == expected


def test_a_file_that_an_applications_kustomization_does_not_list(repo):
    files = {"app.yaml": application({"path": "db"}), "db/kustomization.yaml": {"resources": []}}
    assert policies(repo, files | {"db/old.yaml": claim("9Gi")}, {"db/old.yaml": None}) == []


@pytest.mark.parametrize(("name", "expected"), [("used", ["pvc/delete"]), ("dead", [])])
def test_a_folder_that_is_not_applied_as_its_neighbours_are(repo, name, expected):
    app = application({"path": "apps/used"})
    app["metadata"]["finalizers"] = ["resources-finalizer.argocd.argoproj.io"]
    files = {"app.yaml": app}
    for each in ("used", "dead"):
        files |= {f"apps/{each}/kustomization.yaml": {"resources": ["a.yaml"]}, f"apps/{each}/a.yaml": claim("9Gi")}
    assert policies(repo, files, {path: None for path in files if name in path}) == expected
    assert bool(unchecked(repo)) == (name == "dead")


def test_a_secret_that_an_external_one_replaces(repo):
    secret = manifest("v1", "Secret", "keys", stringData={"ENCRYPTION_KEY": "1234"})
    external = manifest("external-secrets.io/v1", "ExternalSecret", "all", spec={"target": {"name": "keys"}})
    assert (policies(repo, {"a.yaml": secret}, {"a.yaml": external}), unchecked(repo)) == ([], ["a.yaml"])


def test_a_trailer_that_names_no_object_allows_none(repo):
    repo.commit({"a.yaml": claim("9Gi")})
    repo.git("checkout", "--quiet", "-b", "change")
    repo.commit({"a.yaml": claim("5Gi")}, "Shrink\n\nStateguard-Allow: pvc/shrink=")
    assert repo.check().code == 1


def test_flux_applies_a_hidden_folder_that_its_path_names(repo):
    spec = {"path": "./.deploy", "prune": True, "targetNamespace": "shop"}
    flux = manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps", spec=spec)
    repo.commit({"flux.yaml": flux, ".deploy/data.yaml": claim("9Gi")})
    repo.write({".deploy/data.yaml": claim("5Gi")})
    assert [(each["policy"], each["namespace"]) for each in repo.findings()] == [("pvc/shrink", "shop")]


def resizing(size):
    patch = [{"op": "replace", "path": "/spec/resources/requests/storage", "value": size}]
    return [{"patch": json.dumps(patch), "target": {"kind": "PersistentVolumeClaim"}}]


def with_options(name="db", **options):
    result = application({"path": "db"} | ({"kustomize": options} if options else {}))
    result["metadata"] = {"name": name, "finalizers": ["resources-finalizer.argocd.argoproj.io"]}
    return {f"apps/{name}.yaml": result}


@pytest.fixture
def overlay():
    database = statefulset("db", image="postgres:15")
    mount = {"name": "data", "mountPath": "/var/lib/postgresql/data"}
    database["spec"]["template"]["spec"]["containers"][0]["volumeMounts"] = [mount]
    kustomization = {"resources": ["db.yaml", "data.yaml"], "images": [{"name": "postgres", "newTag": "16.1"}]}
    return {"db/kustomization.yaml": kustomization, "db/db.yaml": database, "db/data.yaml": claim("9Gi")}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"images": ["postgres:17.2"]}, ["workload/version-step"]),
        ({"images": ["postgres=mirror:5000/postgres:17.2"]}, ["workload/version-step"]),
        ({"images": ["postgres:16.4"]}, []),
        ({"images": ["postgres=mirror:5000/postgres:*"]}, []),
        ({"patches": resizing("5Gi")}, ["pvc/shrink"]),
        ({"components": ["../none"], "ignoreMissingComponents": True}, []),
        ({"commonLabels": {"team": "a"}}, ["statefulset/fixed-field"]),
        ({"commonLabels": {"team": "a"}, "labelWithoutSelector": True}, []),
        ({"commonAnnotations": {"team": "a"}, "replicas": [{"name": "db", "count": "1"}]}, []),
    ],
    ids=str,
)
def test_the_kustomize_options_of_an_application(repo, overlay, options, expected):
    assert sorted(set(policies(repo, overlay | with_options(), with_options(**options)))) == expected
    assert {each["file"] for each in repo.findings()} <= {"apps/db.yaml"}
    assert repo.check().code == len(expected)


@pytest.mark.parametrize("changed", ["east/db.yaml", "west/db.yaml"])
def test_two_clusters_have_an_application_of_one_name(repo, overlay, changed):
    [large], [small] = (with_options(patches=resizing(size)).values() for size in ("20Gi", "5Gi"))
    assert policies(repo, overlay | {"east/db.yaml": large, "west/db.yaml": large}, {changed: small}) == ["pvc/shrink"]


def test_an_application_with_options_may_move_or_get_another_name(repo, overlay):
    repo.commit(overlay | with_options(namePrefix="a-"))
    repo.write({"apps/db.yaml": None})
    for name in ("db", "other"):
        [moved] = with_options(name, namePrefix="a-").values()
        repo.write({"apps/moved.yaml": moved})
        assert (repo.findings(), repo.check().code) == ([], 0)
    [shrunk] = with_options(namePrefix="a-", patches=resizing("5Gi")).values()
    repo.write({"apps/moved.yaml": shrunk})
    assert [each["policy"] for each in repo.findings()] == ["pvc/shrink"]


def test_a_changed_option_is_reported_once(repo, overlay):
    before, after = (with_options(images=[f"postgres:{tag}"]) for tag in ("16.4", "17.2"))
    assert policies(repo, overlay | before, after) == ["workload/version-step"]


def test_each_application_renders_a_shared_folder_with_its_own_options(repo, overlay):
    pinned = with_options("a", namespace="a", patches=resizing("20Gi"))
    repo.commit(overlay | pinned | with_options("b", namespace="b"))
    repo.write({"db/data.yaml": claim("5Gi")})
    assert [(each["policy"], each["namespace"]) for each in repo.findings()] == [("pvc/shrink", "b")]
    repo.write({"db/data.yaml": claim("9Gi"), "apps/a.yaml": None})
    assert {each["namespace"] for each in repo.findings()} == {"a"}


@pytest.mark.parametrize(("before", "after", "expected"), [("9Gi", "5Gi", ["pvc/shrink"]), ("9Gi", "9Gi", [])])
def test_a_post_renderer_has_the_last_word(repo, before, after, expected):
    def patched(value, size):
        return {"db.yaml": release({"size": value}, postRenderers=[{"kustomize": {"patches": resizing(size)}}])}

    assert policies(repo, CHART | patched("8Gi", before), patched("1Gi", after)) == expected
