"""The chart's alerts and dashboard, under the real promtool."""

import json
import shutil

import pytest
import yaml

from support.chart import CHART
from support.processes import run

pytestmark = pytest.mark.skipif(not shutil.which("promtool"), reason="no promtool on PATH")

RULES = CHART / "files" / "alerts.yaml"
ALERTS = {rule["alert"]: rule for rule in yaml.safe_load(RULES.read_text())["groups"][0]["rules"]}
RISING, FLAT, ZERO = "0+1x400", "5+0x400", "0+0x400"
# By alert: a series, its values when all is well, and when it is not.
SERIES = {
    "StateguardFailingOpen": ('apiserver_admission_webhook_fail_open_count{name="open.stateguard.dev"}', FLAT, RISING),
    "StateguardFailingClosed": (
        'apiserver_admission_webhook_rejection_count{name="pvc.stateguard.dev", error_type="calling_webhook_error"}',
        FLAT,
        RISING,
    ),
    "StateguardCertificateExpiring": (
        "stateguard_certificate_expiry_timestamp_seconds",
        "9000000+0x400",
        "900000+0x400",
    ),
    "StateguardLookupsFailing": ("stateguard_lookup_failures_total", FLAT, RISING),
    "StateguardReloadFailed": ('stateguard_reload_failures_total{what="policies"}', ZERO, RISING),
    "StateguardEditFailed": ('stateguard_failing_changes{target_namespace="shop"}', ZERO, FLAT),
    "StateguardTrashFailed": ("stateguard_trash_failures_total", ZERO, RISING),
    "StateguardTrashOverdue": ("stateguard_trash_overdue_volumes", ZERO, FLAT),
}


def promtool(folder, series, expression, at, samples):
    inputs = [{"series": name, "values": values} for name, values in series.items()]
    expectation = {"expr": expression, "eval_time": at, "exp_samples": samples}
    test = {"interval": "4m", "input_series": inputs, "promql_expr_test": [expectation]}
    (folder / "test.yaml").write_text(
        json.dumps({"rule_files": [str(RULES)], "evaluation_interval": "4m", "tests": [test]})
    )
    run(["promtool", "test", "rules", folder / "test.yaml"]).must()


@pytest.mark.parametrize("alert", ALERTS)
def test_each_alert_fires_and_only_then(tmp_path, alert):
    name, well, unwell = SERIES[alert]
    firing = f'count(ALERTS{{alertname="{alert}", alertstate="firing"}})'
    for values, samples in ((well, []), (unwell, [{"labels": "{}", "value": 1}])):
        promtool(tmp_path, {name: values, "stateguard_lookups_total": "0+2x400"}, firing, "25h", samples)


@pytest.mark.parametrize(
    ("panel", "name", "labels"),
    [
        (1, "stateguard_findings_total", '{policy="a/b", verdict="allow"}'),
        (7, "stateguard_namespace_findings_total", '{policy="a/b", target_namespace="shop"}'),
    ],
)
def test_the_dashboard_counts_a_first_finding(tmp_path, panel, name, labels):
    panels = json.loads((CHART / "files" / "dashboard.json").read_text())["panels"]
    [expression] = [each["targets"][0]["expr"] for each in panels if each["id"] == panel]
    series = {name + '{policy="a/b", target_namespace="shop", verdict="allow", enforce="deny"}': "_x20 1+0x10"}
    promtool(tmp_path, series, expression, "100m", [{"labels": labels, "value": 1}])
