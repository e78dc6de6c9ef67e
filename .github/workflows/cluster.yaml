# Runs tests/cluster on kind for each pull request. It has passed actionlint, and has never run.
name: cluster
on: pull_request
permissions: {contents: read}
jobs:
  kind:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: mamba-org/setup-micromamba@v2
      - uses: helm/kind-action@v1
        with: {install_only: true}
      - run: |
          docker build --tag stateguard:test .
          kind create cluster --kubeconfig "$RUNNER_TEMP/kind.yaml" --wait 3m
          kind load docker-image stateguard:test
      - run: scripts/test-cluster --kubeconfig="$RUNNER_TEMP/kind.yaml" --image=stateguard:test
