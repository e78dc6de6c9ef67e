"""What runs in a namespace, and what an edit did to it, in a fixed vocabulary."""

import json
import re
from dataclasses import dataclass, field
from enum import StrEnum

from lab.api import CLAIMS, Api
from lab.fields import leaves
from lab.troubles import REFUSED
from support import Object

CHILDREN = ("statefulsets", "deployments", "services", "configmaps", CLAIMS, "pods")
# These can depend on the namespace, and so differ between two resources with one spec.
DIGEST = re.compile(r"\.(annotations|labels)\..*(hash|checksum|last-applied)", re.IGNORECASE)
# A namespace, a uid, and the address of a pod or a Service.
ACCIDENTS = re.compile(r"lab-\d+|[0-9a-f]{8}-[0-9a-f-]{27}|127\.(64|96)\.\d+\.\d+")
# Where an operator keeps its own records: a status in a ConfigMap, or a copy of what it wrote.
NOTES = re.compile(r"^configmaps/[^.]+\.status|\.annotations\..*last-applied$")


class Outcome(StrEnum):
    """The worst comes first."""

    CLAIMS_DELETED = "claims deleted"
    PODS_STOPPED = "pods stopped"
    STATEFULSET_REFUSED = "StatefulSet refused"
    ERROR_LOOP = "error loop"
    IGNORED = "ignored"
    APPLIED = "applied"


@dataclass
class State:
    objects: dict[str, dict[str, Object]]

    @classmethod
    def of(cls, api: Api, namespace: str) -> "State":
        return cls({plural: api.named(plural, namespace) for plural in CHILDREN})

    def versions(self) -> list[str]:
        return [item["metadata"]["resourceVersion"] for items in self.objects.values() for item in items.values()]

    def claims(self) -> dict[str, str]:
        kept = [claim["metadata"] for claim in self.objects[CLAIMS].values()]
        # An ephemeral volume goes with its pod.
        kept = [each for each in kept if all(owner["kind"] != "Pod" for owner in each.get("ownerReferences", []))]
        return {each["uid"]: each["name"] for each in kept if "deletionTimestamp" not in each}

    def ready(self) -> int:
        return sum(pod["status"]["phase"] == "Running" for pod in self.objects["pods"].values())

    def is_short_of_pods(self) -> bool:
        wanted: int = sum(each["spec"]["replicas"] for each in self.objects["statefulsets"].values())
        unfinished: int = sum(pod["status"]["phase"] != "Succeeded" for pod in self.objects["pods"].values())
        return self.ready() < max(wanted, unfinished)

    def effect(self) -> Object:
        """The fields that follow from the resource, comparable between namespaces."""
        shown: Object = {}
        for plural in ("statefulsets", "deployments"):
            for name, each in self.objects[plural].items():
                shown[f"{plural}/{name}"] = {key: each["spec"][key] for key in ("replicas", "template")}
        for name, each in self.objects[CLAIMS].items():
            shown[f"claims/{name}"] = {key: each["spec"].get(key) for key in ("resources", "storageClassName")}
        for name, each in self.objects["services"].items():
            ports = sorted(port["port"] for port in each["spec"].get("ports", []))
            rest = {key: each["spec"].get(key) for key in ("type", "loadBalancerSourceRanges")}
            # JSON in an annotation is an operator's copy of the object, with its addresses.
            notes = {key: text for key, text in each["metadata"].get("annotations", {}).items() if text[:1] != "{"}
            shown[f"services/{name}"] = rest | {"ports": ports, "annotations": notes}
        shown |= {f"configmaps/{name}": each.get("data") for name, each in self.objects["configmaps"].items()}
        fields = leaves(json.loads(ACCIDENTS.sub("*", json.dumps(shown))))
        return {path: value for path, value in fields if not NOTES.search(path)}


@dataclass
class Observation:
    before: State
    after: State
    stuck: bool
    fewest_ready: int
    troubles: list[str]
    lost: list[str] = field(default_factory=list)

    def compare(self, fresh: State) -> None:
        """Notes the fields that the edit left alone, though a resource created from the new spec differs in them."""
        before, after, wanted = self.before.effect(), self.after.effect(), fresh.effect()
        differing = (key for key, value in wanted.items() if value != before.get(key) == after.get(key))
        self.lost = [key for key in differing if not DIGEST.search(key)]

    def is_sound(self) -> bool:
        denied = any("admission webhook" in each for each in self.troubles)
        return not (self.stuck or denied or self.after.is_short_of_pods())

    def is_refused(self) -> bool:
        """Some operators wait for the refusal, and then make the StatefulSet again. That does not count."""
        refusals = [each for each in self.troubles if each.startswith(f"{REFUSED} statefulsets")]
        before, after = self.before.objects["statefulsets"], self.after.objects["statefulsets"]
        for name in before.keys() & after.keys():
            if not self.stuck and before[name]["metadata"]["uid"] != after[name]["metadata"]["uid"]:
                refusals = [each for each in refusals if f'"{name}" is invalid' not in each]
        return bool(refusals)

    def deleted_claims(self) -> list[str]:
        left = self.after.claims()
        return sorted(name for uid, name in self.before.claims().items() if uid not in left)

    def outcomes(self) -> list[Outcome]:
        # A single pod cannot restart without a gap.
        stopped = self.after.ready() == 0 < self.before.ready() or (self.fewest_ready == 0 and self.before.ready() > 1)
        holds = {
            Outcome.CLAIMS_DELETED: bool(self.deleted_claims()),
            Outcome.PODS_STOPPED: stopped or self.after.is_short_of_pods(),
            Outcome.STATEFULSET_REFUSED: self.is_refused(),
            Outcome.ERROR_LOOP: self.stuck,
        }
        found = [outcome for outcome in holds if holds[outcome]]
        if self.lost or (not found and (self.before.effect() == self.after.effect() or not self.after.ready())):
            found.append(Outcome.IGNORED)
        return found or [Outcome.APPLIED]

    def detail(self) -> str:
        parts = [f"pods {self.before.ready()}, at least {self.fewest_ready}, then {self.after.ready()}"]
        parts += [f"{len(gone)} claims gone"] if (gone := self.deleted_claims()) else []
        parts += [f"not changed: {', '.join(self.lost[:2])}"] if self.lost else []
        telling = [each for each in self.troubles if each.startswith(REFUSED)] or self.troubles
        parts += [telling[-1][:300]] if telling and self.outcomes() != [Outcome.APPLIED] else []
        return "; ".join(parts)
