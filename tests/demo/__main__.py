import argparse
import signal
import sys
import tempfile
from pathlib import Path

from demo.stage import Stage, styled
from demo.stories import STORIES
from support.control_plane import assets, control_plane
from support.objects import prepare
from support.processes import on_stop_signals
from support.webhook import recorded_review, registered, serving

SETTINGS = """
operatorVersions: {cratedb: 2.63.0}
genericResources: [{group: db.example.com, kind: Acme, resource: acmes}]
history: {followUpFor: 60s}
"""


def wait_for_interrupt(advice: str) -> None:
    print(f"\n{advice}\nCtrl-C stops it and cleans up.", flush=True)
    signal.pause()


def with_control_plane(tools: Path, keep: bool) -> None:
    print("Starting etcd, kube-apiserver and stateguard on loopback. The demo plays the operators and the kubelet.")
    with tempfile.TemporaryDirectory(prefix="stateguard-") as name, control_plane(Path(name), tools) as plane:
        prepare(plane)
        settings = Path(name, "settings.yaml")
        settings.write_text(SETTINGS)
        with registered(plane, "--config", settings):
            for namespace, story in STORIES.items():
                print(styled(7, f"\n {story.__doc__} "))
                story(Stage(plane, namespace))
            if keep:
                exports = f"export KUBECONFIG={plane.kubeconfig} PATH={tools}:$PATH"
                wait_for_interrupt(
                    f"Try your own edits in another terminal:\n  {exports}\n  kubectl -n plant edit cratedb meters"
                )


def with_recorded_reviews(keep: bool) -> None:
    print("There is no control plane (set KUBEBUILDER_ASSETS, or install micromamba), so these are recorded reviews.")
    with serving() as webhook:
        for name in ("statefulset-update-image", "statefulset-update-service-name", "pvc-update-shrink"):
            response = webhook.review(recorded_review(name), "/mutate")
            print(f"\nPOST /mutate < tests/reviews/{name}.json")
            print("allowed" if response["allowed"] else response["status"]["message"])
        if keep:
            url = f"https://127.0.0.1:{webhook.port}/validate"
            wait_for_interrupt(
                f"Post your own:\n  curl --cacert {webhook.folder}/ca.crt --data-binary @REVIEW.json {url}"
            )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--keep", action="store_true")
    keep = parser.parse_args().keep
    on_stop_signals(lambda *_: sys.exit(0 if keep else 1))
    if tools := assets():
        with_control_plane(tools, keep)
    else:
        with_recorded_reviews(keep)


main()
