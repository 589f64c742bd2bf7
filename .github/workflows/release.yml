name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and checks, but releases nothing

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  FREECELL_ASSISTANT_TEST_DESKTOP: "1" # a runner's desktop is nobody's

jobs:
  on-debian:
    strategy:
      fail-fast: false
      matrix:
        system: [linux, windows]
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm # a Linux build needs a system no older than the one that made it
      options: --init --shm-size 1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.system == 'windows'
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: packaging/build ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/
      - run: packaging/check ${{ matrix.system }}

  on-windows:
    needs: on-debian
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist/
      - run: Set-DisplayResolution -Width 1920 -Height 1080 -Force # a runner's is 1024 by 768
        shell: powershell
      - run: packaging/check windows

  on-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: astral-sh/setup-uv@v6
      - run: packaging/build macos
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/
      - run: packaging/check macos

  draft:
    if: github.ref_type == 'tag'
    needs: [on-debian, on-windows, on-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist/
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
