"""What the chart renders."""

import json
import re

import pytest
import yaml

from support import BINARY
from support.chart import CHART, NAMESPACE, find_helm, helm
from support.processes import run
from support.webhook import recorded_review, serving

IS_PROTECTED = {"key": "stateguard.dev/protect", "operator": "In", "values": ["true"]}
EVERYTHING = {
    "certificates": {"mode": "certManager", "clientCA": "pem"},
    "hostNetwork": True,
    "port": 9443,
    "networkPolicy": {"enabled": True, "metricsFrom": [{"podSelector": {}}]},
    "metrics": {"serviceMonitor": True, "alerts": True, "dashboard": True},
    "tolerations": [{"operator": "Exists"}],
    "policies": {"acme.yaml": "text"},
}


@pytest.fixture(params=[3, 4], ids="helm{}".format)
def program(request):
    return find_helm(request.param) or pytest.skip(f"no Helm {request.param}")


def render(program, values):
    return [item for item in yaml.safe_load_all(helm(program, "template", "sg", CHART, values=values).must()) if item]


def of_kind(objects, kind):
    return [item for item in objects if item["kind"].endswith(kind)]


def comparable(configurations):
    webhooks = {hook["name"]: hook for configuration in configurations for hook in configuration["webhooks"]}
    for hook in webhooks.values():
        client = hook.pop("clientConfig")
        hook["path"] = client["service"]["path"] if "service" in client else client["url"].removeprefix("https://a")
        hook["rules"].sort(key=lambda rule: json.dumps(rule, sort_keys=True))
    return webhooks, sorted(configuration["metadata"]["name"] for configuration in configurations)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"defaultMode": "audit", "failOpen": True},
        {"defaultMode": "off", "exempt": {"namespaces": ["b", "a"], "users": ["a.b+c@*"], "groups": ["ops-#"]}},
        {"genericResources": [{"group": "db.example.com", "kind": "Acme", "resource": "acmes"}]},
        {"trash": {"enabled": False}},
        {"policiesAsOf": "0.2"},
        {"policiesAsOf": "0.3", "defaultMode": "strict", "trash": {"keepFor": "7d"}, "groups": ["", "example.com"]},
    ],
)
def test_the_chart_registers_what_the_binary_does(program, settings, tmp_path):
    settings = dict(settings)
    groups = settings.pop("groups", [])
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    run([BINARY, "certs", "--dir", tmp_path]).must()
    flags = ["--url", "https://a", "--ca-file", "ca.crt", "--config", "settings.json", "-n", NAMESPACE]
    flags += [word for group in groups for word in ("--protect-group", group)]
    printed = yaml.safe_load_all(run([BINARY, "webhook-config", *flags], cwd=tmp_path).must())
    rendered = render(program, {"settings": settings, "protectGroups": groups})
    assert comparable(of_kind(rendered, "WebhookConfiguration")) == comparable(list(printed))


@pytest.mark.parametrize("values", [{}, EVERYTHING])
def test_it_renders_the_same_each_time(program, values):
    helm(program, "lint", "--strict", CHART, values=values).must()
    first, second = (helm(program, "template", "sg", CHART, values=values).must() for _ in range(2))
    assert first == second
    assert not re.search(r"caBundle|helm.sh/hook|kind: Job", first)


def test_it_asks_for_little(program):
    objects = render(program, {})
    rules = [rule for role in of_kind(objects, "Role") for rule in role["rules"]]
    for rule in rules:
        assert "*" not in json.dumps(rule)
        writes = set(rule["verbs"]) - {"get", "list", "watch"}
        written = (["events"], ["persistentvolumes"], ["changes"], ["secrets"])
        assert "resourceNames" in rule or not writes or rule["resources"] in written
        if "secrets" in rule["resources"]:
            assert "resourceNames" in rule or rule["verbs"] in (["create"], ["list", "delete"])
    guarded = {
        name
        for item in of_kind(objects, "WebhookConfiguration")
        for hook in item["webhooks"]
        if hook.get("objectSelector") != {"matchExpressions": [IS_PROTECTED]}
        for rule in hook["rules"]
        for name in rule["resources"]
    }
    assert {"statefulsets/scale", "kafkanodepools/scale", "prometheuses/scale"} <= guarded
    assert not guarded & {"*", "pods", "nodes", "configmaps"}


@pytest.mark.parametrize("trash", [False, True], ids=["off", "on"])
def test_only_the_trash_and_the_history_may_write_volumes_and_no_cluster_role_has_secrets(program, trash):
    objects = render(
        program, {} if trash else {"settings": {"trash": {"enabled": False}, "history": {"enabled": False}}}
    )
    assert len(of_kind(objects, "CronJob")) == trash
    roles = of_kind(objects, "ClusterRole")
    rights = {
        (name, verb) for role in roles for rule in role["rules"] for name in rule["resources"] for verb in rule["verbs"]
    }
    assert {verb for name, verb in rights if name == "persistentvolumes"} == {
        "get",
        "list",
        "watch",
        *(["patch"] if trash else []),
    }
    assert not [name for name, _ in rights if name in ("secrets", "configmaps")]


@pytest.mark.parametrize("owned", [True, False])
def test_with_cert_manager_only_ownership_needs_the_right_to_patch_webhooks(program, owned):
    objects = render(program, {"certificates": {"mode": "certManager"}, "ownedByNamespace": owned})
    assert ("validatingwebhookconfigurations" in json.dumps(of_kind(objects, "ClusterRole"))) == owned
    assert (f"--owner-namespace={NAMESPACE}" in json.dumps(of_kind(objects, "Deployment"))) == owned


def test_the_registration_fits_into_the_annotation_of_kubectl_apply(program):
    for configuration in of_kind(render(program, {"protectGroups": ["apps"]}), "WebhookConfiguration"):
        assert len(json.dumps(configuration, separators=(",", ":"))) < 230 * 1024  # The rest is for your own packs.


def test_the_service_reaches_the_ports_that_the_server_is_given(program):
    objects = render(program, {})
    [container] = of_kind(objects, "Deployment")[0]["spec"]["template"]["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    webhook, metrics = (ports[port["targetPort"]] for port in of_kind(objects, "Service")[0]["spec"]["ports"])
    assert webhook == 10250
    assert {f"--listen=:{webhook}", f"--metrics-listen=:{metrics}"} <= set(container["args"])


def test_own_resources_get_rules_and_permissions(program):
    acme = {"group": "db.example.com", "resource": "acmes", "deletes": True, "scale": True, "repairs": True}
    objects = render(program, {"extraResources": [acme]})
    webhooks, _ = comparable(of_kind(objects, "WebhookConfiguration"))
    found = {
        name.partition(".")[0]: {
            rule["resources"][0]: rule["operations"]
            for rule in hook["rules"]
            if rule["apiGroups"] == ["db.example.com"]
        }
        for name, hook in webhooks.items()
    }
    assert found["spec"] == found["other"] == found["advisory"] == {"acmes": ["UPDATE"]}
    assert found["open"] == {"acmes": ["CREATE"], "acmes/scale": ["UPDATE"]}
    assert found["delete"] == found["delete-other"] == found["delete-advisory"] == {"acmes": ["DELETE"]}
    assert found["early"] == {"acmes": ["CREATE", "UPDATE"]}
    assert ["acmes"] in [rule["resources"] for role in of_kind(objects, "ClusterRole") for rule in role["rules"]]


def rules_for(objects, resource):
    webhooks, _ = comparable(of_kind(objects, "WebhookConfiguration"))
    found = {
        name.partition(".")[0]: sorted(
            (rule["resources"][0], *rule["operations"])
            for rule in hook["rules"]
            if rule["resources"][0].partition("/")[0] == resource
        )
        for name, hook in webhooks.items()
    }
    return {name: rules for name, rules in found.items() if rules}


def own_pack(match):
    return {"own.yaml": f"# Ours.\r\n---\r\nkind: PolicyCases\r\n--- # next\r\nkind: PolicyPack\r\nmatch: {match}\r\n"}


def test_a_pack_in_the_values_is_enough_and_extra_resources_refine_it(program):
    policies = own_pack("{group: db.example.com, versions: v1, kind: Acme, resource: acmes, scale: spec.size}")
    objects = render(program, {"policies": policies})
    assert rules_for(objects, "acmes") == {
        "open": [("acmes", "CREATE", "UPDATE"), ("acmes/scale", "UPDATE")],
        **{name: [("acmes", "DELETE")] for name in ("delete", "delete-other", "delete-advisory")},
        "early": [("acmes", "CREATE", "UPDATE")],
    }
    assert ["acmes"] in [rule["resources"] for role in of_kind(objects, "ClusterRole") for rule in role["rules"]]

    refined = render(
        program, {"policies": policies, "extraResources": [{"group": "db.example.com", "resource": "acmes"}]}
    )
    assert rules_for(refined, "acmes") == {name: [("acmes", "UPDATE")] for name in ("spec", "other", "advisory")} | {
        "open": [("acmes", "CREATE")]
    }


def test_a_second_pack_for_a_kind_sends_no_request_twice(program):
    second = render(program, {"policies": own_pack("[{group: cloud.crate.io, versions: [v1], resource: cratedbs}]")})
    assert rules_for(second, "cratedbs") == rules_for(render(program, {}), "cratedbs")


def test_the_chart_takes_every_setting():
    chart = json.loads((CHART / "values.schema.json").read_text())["properties"]["settings"]["properties"]
    assert set(chart) == set(
        json.loads(run([BINARY, "schema", "settings"]).must())["definitions"]["settings"]["properties"]
    )


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"replica": 3}, "replica"),
        ({"policies": own_pack("{kind: Secret, resource: secrets}")}, "cannot guard the resource secrets"),
        ({"policies": own_pack("{group: '*', resource: a}")}, "cannot guard"),
        ({"protectGroups": ["*"]}, "protectGroups"),
        ({"hostNetwork": True}, "the kubelet has 10250"),
        ({"certificates": {"mode": "secret"}}, "certificates.secretName"),
        ({"settings": {"defaultMode": "lax"}}, "defaultMode"),
    ],
)
def test_bad_values_are_refused(program, values, cause):
    result = helm(program, "template", "sg", CHART, values=values)
    assert result.code != 0
    assert cause in result.err


def test_alerts_and_dashboard_name_metrics_that_exist():
    used = set(
        re.findall(
            r"stateguard_\w+",
            "".join((CHART / "files" / name).read_text() for name in ("alerts.yaml", "dashboard.json")),
        )
    )
    with serving() as webhook:
        webhook.review(recorded_review("pvc-update-shrink"))
        webhook.post(b"{}")
        served = set(re.findall(r"stateguard_\w+", webhook.get("/metrics")[1]))
    assert used
    # This gauge has a series only while a change is failing, which the tests of the history show.
    assert used - served == {"stateguard_failing_changes"}
