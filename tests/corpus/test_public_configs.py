"""Hook configs from public repositories: kept whole, or refused where the host would refuse too."""

import json
import os
from pathlib import Path

import pytest

from hookgen.configs.entries import entries_in
from hookgen.configs.registered import launcher_of
from support.adoption import records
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


def test_adopt_and_uninstall(repo, entry):
    """No command of these files is run: neither of the two runs any."""
    data = (CONFIGS / entry["file"]).read_bytes()
    path = repo.write(entry["path"], data)
    count = len(theirs(path))

    said = repo.run("adopt", "--host", "all").out
    adopted, left = len(records(repo)), said.count("stays where it is")
    assert len(theirs(path)) == count - adopted
    assert adopted or left
    assert count in (0, adopted + left), "an entry is adopted, or is left with a reason"
    once = repo.snapshot()
    repo.run("adopt")
    assert repo.snapshot() == once

    repo.run("uninstall")
    files = {name: content for name, content in repo.snapshot().items() if content is not False}
    assert files == {entry["path"]: data}


def theirs(path):
    config = {} if path.suffix == ".md" else json.loads(path.read_bytes())
    return [entry for _, entry in entries_in(config) if not launcher_of(entry)]
