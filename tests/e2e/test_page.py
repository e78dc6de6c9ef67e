"""The page of `stateguard report`, filled with made-up reports and read in a real Chromium."""

import base64
import hashlib
import json
import re

import pytest

from support import ROOT
from support.browser import ENTER, TAB, chromium, installed
from support.http_servers import Handler, listening

TEMPLATE = ROOT / "cli" / "overview" / "page.html"
PLACEHOLDER = '"REPORT_DATA"'
GI = 2**30
NAMES, OTHERS = "#databases .row button", "#others .row button"


def ref(path, kind):
    namespace, _, name = path.rpartition("/")
    return {"namespace": namespace, "kind": kind, "name": name}


def change(path, day, kind="StatefulSet", **more):
    usual = {"operation": "UPDATE", "user": "maria@example.com", "time": f"2030-01-0{day}T14:02:00Z", "count": 1}
    answer = {"verdict": "allow", "enforce": "allow", "findings": [], "outcome": "Healthy", "message": ""}
    return ref(path, kind) | usual | answer | {"fields": []} | more


def finding(path, kind="StatefulSet", **more):
    texts = {
        "what": "The spec asks for 200Gi, and the PVCs have 100Gi.",
        "why": "Kubernetes does not resize the PVCs of a StatefulSet.",
        "fix": "Run `stateguard grow` to resize them.",
    }
    return ref(path, kind) | {"policy": "scan/size-drift", "category": "ignored", "verdict": "deny"} | texts | more


def database(path, kind="StatefulSet", **more):
    usual = {"mode": "audit", "engine": "PostgreSQL", "version": "16.4", "bytes": 30 * GI, "pvcs": 3}
    state = {"ready": 3, "wanted": 3, "savedBy": ["trash"], "disposable": False, "exposed": False}
    return ref(path, kind) | usual | state | {"changes": [], "findings": []} | more


def report(*databases, **more):
    period = {"generated": "2030-01-07T08:00:00Z", "since": "2029-12-31T08:00:00Z", "scope": "", "history": True}
    return period | {"unread": [], "databases": databases, "changes": [], "findings": []} | more


DENIED = {"verdict": "deny", "enforce": "deny", "outcome": "NotApplied"}
EXPOSED = {"exposed": True, "savedBy": []}
ORDERS = [
    change(
        "shop/orders",
        6,
        user="system:serviceaccount:argocd:argocd-application-controller",
        fields=[{"path": "spec.template.spec.containers[name=db].image", "old": "postgres:16.4", "new": "postgres:17"}],
        enforce="deny",
        findings=[{"policy": "postgres/major-version", "category": "outage", "message": "17 cannot read 16's data."}],
        outcome="Down",
        message="Pod orders-2 crashes. Revert with `kubectl -n shop rollout undo statefulset/orders`.",
    ),
    change("shop/orders", 4, operation="DELETE", count=4, **DENIED),
    change(
        "shop/orders",
        2,
        fields=[
            {"path": "spec.replicas", "old": 0, "new": 3},
            {"path": "spec.minReadySeconds", "new": "10"},
            {"path": "spec.serviceName", "old": ""},
            {"path": "spec.template.spec.containers[name=db].env"},
        ],
        failed={"outcome": "Stuck", "message": "Pod orders-2 stayed Pending."},
    ),
]
WEEK = report(
    database("shop/orders", ready=2, changes=ORDERS, findings=[finding("shop/orders")]),
    database("shop/cache", engine="Redis", version="7.2", bytes=GI // 2, savedBy=[], disposable=True),
    database("shop/ledger", version="9.6", mode="strict", savedBy=["protect", "retain"], changes=ORDERS[2:]),
    database("plant/meters", "CrateDB", engine="CrateDB", version="5.8.1", bytes=1536 * GI, **EXPOSED)
    | {"changes": [change("plant/meters", 3, "CrateDB", verdict="warn", enforce="deny", outcome="Ignored")]},
    database("logs/search", "OpenSearchCluster", engine="OpenSearch", version="2.17", bytes=600 * GI)
    | {"changes": [change("logs/search", 5, "OpenSearchCluster", user="omar@example.com", outcome="Stuck")]},
    database("logs/queue", "Kafka", engine="Kafka", version="3.8", mode="enforce", bytes=90 * GI, ready=1),
    database("crm/contacts", engine="MySQL", version="8.4", findings=[finding("crm/contacts")]),
    database("crm/files", "Acme", engine="", version="", ready=None, wanted=3, bytes=5 * GI, pvcs=1, **EXPOSED)
    | {"findings": [finding("crm/files", "Acme", verdict="warn")]},
    changes=[
        change("staging", 1, "Namespace", operation="DELETE", **DENIED),
        change("staging", 5, "Namespace", operation="DELETE", enforce="deny", outcome="Unknown"),
    ],
    findings=[finding("pv-old", "PersistentVolume", policy="scan/released", what="The PV is released.")],
)
TROUBLED = ["orders", "search", "queue", "meters", "contacts"]


def filled(data):
    text = re.sub("[<>&]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(data))
    return TEMPLATE.read_text().replace(PLACEHOLDER, text)


@pytest.fixture(scope="module")
def browser():
    if not installed():
        pytest.skip("no chromium and chromedriver on PATH: install Debian's chromium and chromium-driver")
    with chromium() as started:
        yield started


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. No test may leave an error in the console, or ask for anything but the page."""
    file = tmp_path / "report.html"

    def open_report(data=WEEK, **window):
        file.write_text(filled(data))
        browser.open(file, **window)
        return browser

    yield open_report
    assert browser.errors() == []
    assert browser.requests() == [file.as_uri()]


def open_every_row(page):
    page.evaluate("document.querySelectorAll('.row button').forEach(button => button.click())")


def focused(page):
    return page.evaluate("document.activeElement.innerText")


def fits(page):
    """Whether no element reaches beyond the window. The panels clip, so the page's own width would not show it."""
    return page.evaluate(
        "[...document.querySelectorAll('*')].every(e => e.getBoundingClientRect().right <= innerWidth)"
    )


def test_the_template_has_one_placeholder_and_admits_only_its_own_code():
    text = TEMPLATE.read_text()
    assert text.count("REPORT_DATA") == 1
    assert f'<script type="application/json" id="data">{PLACEHOLDER}</script>' in text
    wanted = ["default-src 'none'", "base-uri 'none'", "form-action 'none'"]
    for tag in ("style", "script"):
        (code,) = re.findall(f"<{tag}>(.*?)</{tag}>", text, re.S)
        wanted.append(f"{tag}-src 'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'")
    wanted.append("require-trusted-types-for 'script'")
    policy = re.search(r'"Content-Security-Policy" content="(.*?)"', text, re.S)[1]
    assert re.split(r";\s+", policy) == wanted, f"page.html needs this policy: {'; '.join(wanted)}"


def test_the_top_answers_the_three_questions(show):
    page = show()
    assert page.texts(".count") == ["5", "2", "3"]
    assert page.texts("#trouble li") == [
        "shop/orders Down",
        "logs/search Stuck",
        "logs/queue 1 of 3 pods ready",
        "plant/meters Edit ignored",
        "crm/contacts 1 serious finding",
    ]
    assert page.texts("#trouble footer") == ["1 other object is in trouble."]
    assert page.texts("#exposed li") == ["plant/meters 1.5Ti", "crm/files 5Gi"]
    assert page.texts("#wouldStop li button") == ["shop/orders", "staging", "plant/meters"]
    assert page.texts("#wouldStop footer") == ["stateguard did stop 2 changes, the latest to shop/orders."]


def test_a_row_has_the_engine_the_size_and_what_saves_the_data(show):
    rows = show().texts("#databases .row")
    assert rows[5:] == [
        "files crm · Acme 1 warning Unknown engine 5Gi 1 PVC Would lose data audit",
        "cache shop · StatefulSet 3 of 3 pods ready Redis 7.2 512Mi 3 PVCs Disposable audit",
        "ledger shop · StatefulSet 3 of 3 pods ready PostgreSQL 9.6 30Gi 3 PVCs Protected Retain strict"
        " Wed 2 Jan, 14:02 1 change",
    ]


@pytest.mark.parametrize(("answer", "name"), [("#exposed li", "meters"), ("#wouldStop li:nth-child(2)", "staging")])
def test_a_name_leads_to_its_row_even_if_a_filter_hides_it(show, answer, name):
    page = show(height=500)
    page.click("#search")
    page.press("redis")
    page.click(f"{answer} button")
    assert page.texts("[aria-expanded=true]") == [name] == [focused(page)]
    assert 0 < page.evaluate("document.activeElement.getBoundingClientRect().top") < 500


@pytest.mark.parametrize(
    ("control", "databases", "others"),
    [
        ("#only-trouble", TROUBLED, ["pv-old"]),
        ("#only-exposed", ["meters", "files"], []),
        ("#only-wouldStop", ["orders", "meters"], ["staging"]),
        ("#only-stopped", ["orders"], ["staging"]),
        ("#wouldStop footer button", ["orders"], ["staging"]),
    ],
)
def test_the_questions_filter_both_tables(show, control, databases, others):
    page = show()
    page.click(control)
    assert (page.texts(NAMES), page.texts(OTHERS)) == (databases, others)


@pytest.mark.parametrize(
    ("text", "names"),
    [("SHOP postgres", ["orders", "ledger"]), ("crm/f", ["files"]), ("omar", ["search"]), ("major-v", ["orders"])],
)
def test_text_filters_by_name_engine_user_and_policy(show, text, names):
    page = show()
    page.click("#search")
    page.press(text)
    assert page.texts(NAMES) == names


def test_filters_add_up_and_can_be_cleared(show):
    page = show()
    page.click("#only-exposed")
    page.click("#search")
    page.press("shop")
    assert page.texts("#databases [role=status]") == ["No database matches the filter. Clear the filter"]
    page.click(".clear")
    assert len(page.texts(NAMES)) == 8
    assert page.texts("[aria-pressed=true]") == ["All"]


def test_each_column_sorts_and_a_second_click_reverses_it(show):
    page = show()
    assert page.texts(NAMES) == [*TROUBLED, "files", "cache", "ledger"]
    for column, first in [
        ("name", ["contacts", "files", "queue"]),
        ("engine", ["meters", "queue", "contacts", "search", "ledger", "orders", "cache", "files"]),
        ("saved", ["files", "meters"]),
        ("changed", ["orders", "search", "meters"]),
        ("mode", ["contacts"]),
        ("mode", ["ledger", "queue"]),
        ("size", ["meters", "search", "queue"]),
        ("size", ["cache", "files"]),
    ]:
        page.click(f"#databases thead .{column} button")
        assert page.texts(NAMES)[: len(first)] == first, column
    assert page.texts("[aria-sort=ascending]") == ["Size"]


def test_a_row_opens_to_its_timeline_and_findings(show):
    page = show()
    page.click("#databases .row .engine")
    down, denied, recovered = page.texts(".timeline > li")
    assert down.startswith("Sun 6 Jan, 14:02 Down Enforce would have stopped this system:serviceaccount:argocd")
    assert "postgres:16.4 → postgres:17" in down
    assert "postgres/major-version 17 cannot read 16's data." in down
    assert denied.endswith(
        "Stopped maria@example.com tried to delete StatefulSet orders. The request was sent 4 times."
    )
    assert "Before it recovered, the outcome was Stuck. Pod orders-2 stayed Pending." in recovered
    assert page.texts(".field")[1:] == [
        "spec.replicas: 0 → 3",
        "spec.minReadySeconds set to 10",
        'spec.serviceName was ""',
        "spec.template.spec.containers[name=db].env changed",
    ]
    assert page.texts(".findings li")[0].endswith("Fix: Run stateguard grow to resize them.")
    assert {"stateguard grow", "kubectl -n shop rollout undo statefulset/orders"} <= set(page.texts(".details code"))
    page.click(NAMES)
    assert page.texts(".details") == []


def test_it_works_by_keyboard(show):
    page = show(report(database("a/small", bytes=GI), database("b/large")))
    page.press(TAB + "postgres" + TAB * 9 + ENTER)
    assert (focused(page), page.texts(NAMES)) == ("Size", ["large", "small"])
    page.press(TAB * 4 + ENTER)
    assert page.texts("[aria-expanded=true]") == ["large"]
    page.press(" ")
    assert page.texts(".details") == []


def test_an_empty_report_says_so(show):
    page = show(report(scope="shop"))
    assert page.texts("h1") == ["Databases in namespace shop"]
    assert page.texts(".count") == ["0", "0", "0"]
    assert page.texts("[role=status]") == ["stateguard found no database in this namespace."]
    assert page.texts("#tools, #others, #unread, table") == []


def test_what_is_not_known_is_no_all_clear(show):
    page = show(report(database("shop/orders"), history=False, unread=["PVs: forbidden"]))
    assert page.texts("#unread li") == ["PVs: forbidden"]
    assert page.texts(".count") == ["0", "0", "?"]
    assert page.texts("article.good") == []
    page.click(NAMES)
    assert "The history is off." in page.texts(".details p")


def test_hostile_text_in_every_field_stays_text(show):
    asked = []

    class Recorder(Handler):
        def do_GET(self):
            asked.append(self.path)
            self.reply("")

    with listening(Recorder) as port:
        markup = (
            f"""</script><!--"'><img src=http://127.0.0.1:{port}/ onerror=alert(1)> `<i>&amp;</i>` $& {"x" * 200}"""
        )

        def hostile(value, key=""):
            if isinstance(value, dict):
                return {name: hostile(item, name) for name, item in value.items()}
            if isinstance(value, list | tuple):
                return [hostile(item, key) for item in value]
            return f"[{key}]{markup}" if isinstance(value, str) else value

        data = hostile(WEEK | {"unread": [""]})
        # These keep their verdicts and outcomes, so that their names reach the answers at the top.
        data["databases"] += [WEEK["databases"][0] | {"name": markup, "changes": [ORDERS[0] | {"name": markup}]}]
        page = show(data)
        open_every_row(page)
        (text,) = page.texts("body")
        shown = "generated since scope unread namespace kind name mode engine version savedBy operation user time"
        for key in f"{shown} path old new policy category message outcome what why fix".split():
            assert f"[{key}]</script><!--\"'><img src=" in text, key
        assert page.texts("#trouble li button")[0] == f"shop/{markup}"
        assert "<i>&amp;</i>" in page.texts("code")
        assert page.evaluate("[document.scripts.length, document.querySelectorAll('img, i').length]") == [2, 0]
        assert fits(page)
    assert asked == []


@pytest.mark.parametrize("dark", [False, True])
def test_both_colour_schemes_are_readable(show, dark):
    def luminance(colour):
        channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    page = show(dark=dark)
    open_every_row(page)
    styles = "[...new Set([...document.querySelectorAll(arguments[0])].map(e => getComputedStyle(e)[arguments[1]]))]"
    for background in page.evaluate(styles, "body, article", "backgroundColor"):
        assert (luminance(background) < 0.5) == dark
        for colour in page.evaluate(styles, "main :not([aria-pressed=true])", "color"):
            darker, lighter = sorted([luminance(colour), luminance(background)])
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colour  # The contrast that WCAG asks for at level AA.


@pytest.mark.parametrize("width", [340, 1050])
def test_it_fits_a_narrow_window_and_still_sorts(show, width):
    page = show(width=width)
    page.click("#databases thead .size button")
    open_every_row(page)
    assert page.texts(NAMES)[0] == "meters"
    assert fits(page)


def test_two_thousand_databases_are_counted_in_full_and_drawn_on_demand(show):
    def numbered(n):
        path = f"team-{n // 20}/db-{n}"
        changes = [change(path, day, outcome="Stuck" if n % 4 == 0 else "Healthy") for day in (5, 3, 1)]
        return database(path, bytes=n * GI, changes=changes, exposed=n == 1999)

    page = show(report(*map(numbered, range(2000))))
    assert page.texts(".count") == ["500", "1", "0"]
    assert (len(page.texts("#trouble li")), len(page.texts(NAMES))) == (5, 100)
    page.click("#trouble > button")
    assert page.texts(".more") == ["Show all 500"]
    page.click("#exposed li button")
    assert page.texts("[aria-expanded=true]") == ["db-1999"]
    page.click("#search")
    page.press("db-1234")
    assert page.texts(NAMES) == ["db-1234"]
    page.click(".clear")
    page.click("#databases thead .size button")
    page.click(".more")
    assert page.texts(NAMES) == [f"db-{n}" for n in reversed(range(2000))]
    assert focused(page) == "db-1899"
