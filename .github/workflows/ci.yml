name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, gcc, sanitizers, threads, tidy]
    steps:
      # Without git, the checkout would not be a repository.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run ${{ matrix.stage }}
