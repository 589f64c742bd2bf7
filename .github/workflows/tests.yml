name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        group: [quick, slow, wayland]
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm # the rigs want Debian's Aisleriot and Chromium
      options: --init --shm-size 1g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run ${{ matrix.group }}

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      FREECELL_ASSISTANT_TEST_DESKTOP: "1" # a runner's desktop is nobody's
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv sync --locked --compile-bytecode
      - run: uv run pytest -n 0 # they share the one desktop
