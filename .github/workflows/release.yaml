# Publishes the tarballs, the image, the chart and a krew manifest for a tag such as v0.3.0. It has never run.
name: release
on:
  push: {tags: ["v*"]}
permissions: {contents: read}
jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, arch: amd64}
          - {runner: ubuntu-24.04-arm, arch: arm64}
    runs-on: ${{ matrix.runner }}
    permissions: {contents: read, packages: write}
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      # The tarball comes from the image's build stage, whose glibc is older than the runner's.
      - run: |
          docker build --target build --tag built .
          docker cp "$(docker create built):/src/dist" dist
          test "$(dist/rootfs/bin/stateguard --version)" = "stateguard ${GITHUB_REF_NAME#v}"
      - run: |
          image="$REGISTRY/stateguard:${GITHUB_REF_NAME#v}-$ARCH"
          docker login --username "$USERNAME" --password-stdin "${REGISTRY%%/*}" <<<"$TOKEN"
          docker build --tag "$image" .
          docker push "$image"
        env:
          REGISTRY: ${{ vars.REGISTRY }}
          USERNAME: ${{ vars.REGISTRY_USER || github.actor }}
          TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
      - uses: actions/upload-artifact@v4
        with: {name: "${{ matrix.arch }}", path: dist/*.tar.gz}

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions: {contents: write, packages: write}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/download-artifact@v5
        with: {path: dist, merge-multiple: true}
      - run: |
          version=${GITHUB_REF_NAME#v}
          image=$REGISTRY/stateguard:$version
          docker login --username "$USERNAME" --password-stdin "${REGISTRY%%/*}" <<<"$TOKEN"
          docker buildx imagetools create --tag "$image" "$image-amd64" "$image-arm64"
          sed -i "s|repository: stateguard|repository: $REGISTRY/stateguard|" charts/stateguard/values.yaml
          helm package charts/stateguard --destination dist
          helm push "dist/stateguard-$version.tgz" "oci://$REGISTRY/charts"
          scripts/krew-manifest "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" dist/*.tar.gz >dist/stateguard.yaml
          gh release create "$GITHUB_REF_NAME" --generate-notes dist/*
        env:
          REGISTRY: ${{ vars.REGISTRY }}
          USERNAME: ${{ vars.REGISTRY_USER || github.actor }}
          TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
          GH_TOKEN: ${{ github.token }}
