"""Records the operator's own admission requests, through a webhook that allows everything."""

import contextlib
import json
import ssl
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from lab.fields import leaves, merge_patch
from support import Object
from support.control_plane import ControlPlane
from support.http_servers import Handler, listening
from support.objects import OPERATOR, manifest

RECORDED = "lab.stateguard.dev/recorded"
DEPTHS = {"spec": 4, "metadata": 2}
KEPT = ("kind", "resource", "subResource", "name", "namespace", "operation", "object", "oldObject")


def compact(request: Object) -> Object:
    result = {key: request[key] for key in KEPT if request.get(key)}
    for side in ("object", "oldObject"):
        result.get(side, {}).get("metadata", {}).pop("managedFields", None)
    user = {key: request["userInfo"][key] for key in ("username", "groups")}
    return review_with({"uid": request["uid"], "userInfo": user} | result, "request")


def review_with(content: Object, side: str) -> Object:
    return {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", side: content}


def shape(request: Object) -> str:
    """Requests that change the same fields of one kind count as one. So do all that keep notes in annotations."""
    patch = merge_patch(request["oldObject"], request["object"]) if request["operation"] == "UPDATE" else {}
    paths = {".".join(path.split(".")[: DEPTHS.get(path.partition(".")[0], 1)]) for path, _ in leaves(patch)}
    paths -= {"metadata.managedFields", "metadata.generation"}
    stops = (patch.get("spec") or {}).get("replicas") == 0
    return json.dumps([request["resource"], request.get("subResource"), request["operation"], sorted(paths), stops])


@contextlib.contextmanager
def recording(plane: ControlPlane, group: str, target: Path) -> Iterator[None]:
    reviews: dict[str, Object] = {}

    class Recorder(Handler):
        def do_POST(self) -> None:
            request = json.loads(self.received())["request"]
            reviews.setdefault(shape(request), compact(request))
            self.reply(json.dumps(review_with({"uid": request["uid"], "allowed": True}, "response")))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(plane.pki / "tls.crt", plane.pki / "tls.key")
    kinds = {group: ["*/*"], "apps": ["statefulsets", "statefulsets/scale", "deployments"]}
    kinds[""] = ["persistentvolumeclaims"]
    with listening(Recorder, tls) as port:
        authority = b64encode((plane.pki / "ca.crt").read_bytes()).decode()
        everything = {"apiVersions": ["*"], "operations": ["CREATE", "UPDATE", "DELETE"]}
        hook = {
            "name": RECORDED.replace("/", "."),
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "clientConfig": {"url": f"https://127.0.0.1:{port}", "caBundle": authority},
            "namespaceSelector": {"matchLabels": {RECORDED: "true"}},
            "matchConditions": [{"name": "operator", "expression": f"request.userInfo.username == '{OPERATOR}'"}],
            "rules": [everything | {"apiGroups": [name], "resources": kinds[name]} for name in kinds],
        }
        kind = "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"
        plane.apply(manifest(*kind, "recorder", webhooks=[hook])).must()
        try:
            yield
        finally:
            if lines := [json.dumps(each, separators=(",", ":")) + "\n" for each in list(reviews.values())]:
                target.write_text("".join(lines))
