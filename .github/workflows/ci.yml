name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  stage:
    runs-on: ubuntu-latest
    container: gcc:16
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, gcc, sanitizers, threads, tidy]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: {node-version: 26}
      - uses: lukka/get-cmake@latest
        with: {cmakeVersion: ~4.4.0}
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run ${{ matrix.stage }}
