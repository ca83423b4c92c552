name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  # New advisories appear without a commit.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: rust:1.95-bookworm
      # The sandbox's servers outlive their parent, so something has to reap them.
      options: --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/fetch-test-data.sh /tmp/test-data
      - run: bash .ci/run
        env:
          PILOTAGE_TEST_DATA: /tmp/test-data

  pods:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: helm/kind-action@v1
        with:
          install_only: true
      - uses: azure/setup-helm@v4
      - run: scripts/fetch-test-data.sh /tmp/test-data
      - run: cargo install --locked --debug --path host/cli
      - run: scripts/build-plugins.sh
      - run: scripts/pods/run.sh kind
        env:
          PILOTAGE_TEST_DATA: /tmp/test-data

  advisories:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      matrix:
        workspace: [Cargo.toml, plugins/Cargo.toml]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          manifest-path: ${{ matrix.workspace }}
          command: check advisories
          command-arguments: --config deny.toml
