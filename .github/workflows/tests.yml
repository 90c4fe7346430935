name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.x"] # the oldest that is supported, and the newest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      SCRIPTS: ${{ matrix.os == 'windows-latest' && 'Scripts' || 'bin' }}
      PYTHONUTF8: "1" # the tests read this repository's files in the default encoding
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python -m venv .venv
      - run: .venv/"$SCRIPTS"/pip install -q -e '.[test]'
      # With CI set, the tests insist on pyright and shellcheck, which the README does not install.
      - run: env -u CI .venv/"$SCRIPTS"/pytest -q -n auto
