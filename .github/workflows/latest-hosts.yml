name: The hosts' latest releases

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  live:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    container:
      image: python:3.12-bookworm # the rig installs Debian's chromium; Ubuntu's is a snap
      options: --privileged # each host runs in network and process namespaces of its own
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Install
        run: |
          micromamba create --yes --quiet --prefix /opt/tools --channel conda-forge nodejs=22 powershell actionlint jq
          echo /opt/tools/bin >> "$GITHUB_PATH"
          python3 -m venv .venv
          .venv/bin/pip install -q -e '.[dev]'
      # It ends by printing the overlay that `hookgen schema --learn` makes of the hosts' calls,
      # in the log and in the job's summary, whether or not the tests passed.
      - name: Test the hosts, and learn what is new
        run: .venv/bin/pytest -q -n 2 --dist worksteal tests/live --latest
