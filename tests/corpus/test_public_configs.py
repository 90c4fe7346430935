"""Hook configs from public repositories: kept whole, or refused where the host would refuse too."""

import json
import os
from pathlib import Path

import pytest

from support.saved import assert_round_trip

CONFIGS = Path(os.environ["HOOKGEN_CORPUS"], "configs")
INDEX = json.loads((CONFIGS / "index.json").read_bytes())
pytestmark = pytest.mark.parametrize("entry", INDEX, ids=lambda entry: entry["file"])


def test_install_and_uninstall(repo, entry):
    data, path = (CONFIGS / entry["file"]).read_bytes(), entry["path"]
    if path.endswith(".md"):
        assert_round_trip(repo, path, data, "vscode", "--agent", path)
    elif not path.startswith(".github"):
        assert_round_trip(repo, path, data, path[1:].partition("/")[0])
    elif "hooks-is-array" in entry["forms"]:
        repo.write(".github/hooks/hookgen.json", data)
        assert "hooks must be an object" in repo.run("new", "Stop", status=1).err
    else:  # under our own file's name, since under any other it is not even opened
        assert_round_trip(repo, ".github/hooks/hookgen.json", data, "copilot")


def test_check_reads_it(repo, entry):
    repo.write(entry["path"], (CONFIGS / entry["file"]).read_bytes())
    findings = repo.run("check", "--json", status=None).json["findings"]
    assert all(finding["file"] == entry["path"] and finding["problem"] for finding in findings)
