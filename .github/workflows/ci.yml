name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.4.2
        with:
          python-version: "3.15"
      - run: .ci/run

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.4.2
        with:
          python-version: "3.15"
      - uses: mamba-org/setup-micromamba@v3
      - run: uv run python -m tools.site
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: _docs

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.4.2
      - run: uvx cibuildwheel --output-dir wheelhouse
        env:
          CIBW_BUILD: cp315-*
          CIBW_SKIP: "*-musllinux_*"
          CIBW_ARCHS: native
          # Each wheel must be compiled, and must link a sample.
          CIBW_TEST_COMMAND: >-
            python -c "from dxil_nb.link.version import is_compiled; assert is_compiled()" &&
            dxil-nb link {project}/tests_data/bench/small/entry.dxil {project}/tests_data/bench/small/post.dxil
            -T ps_6_6 -Fo post.dxil --bindings
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
