# For a runner that has stateguard on its PATH. In `uses`, name the repository and the release that you take it from.
on: pull_request
permissions: {contents: read, actions: read, security-events: write}
jobs:
  stateguard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 0, persist-credentials: false}
      - uses: OWNER/stateguard@v0.3.0
        with: {sarif: stateguard.sarif}
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with: {sarif_file: stateguard.sarif}
