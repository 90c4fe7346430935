"""What the guards load for an everyday line, since each module costs time on every call."""

import subprocess
import sys

import pytest

JUDGE = """
import sys
from hookgen_events import PreToolUseInput
from hookgen_runtime import find_dangers, hook_setup_changed, secret_file_used
from hookgen_runtime._rules.built_in import _index

_index()  # an archive holds it ready made
sys.modules.pop("hookgen_runtime._rules.sql", None)  # making the index loads it
event = PreToolUseInput(host="claude", tool_name="Bash", tool_input={"command": sys.argv[1]})
assert not (find_dangers(event) or secret_file_used(event) or hook_setup_changed(event))
print(*sys.modules)
"""


@pytest.mark.parametrize("line", ["git status", "cd web && cargo build"])
def test_a_line_without_options_loads_no_option_table(line, tmp_path):
    command = [sys.executable, "-c", JUDGE, line]
    loaded = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    unneeded = ("_shell.options", "_shell.printing", "_rules.sql", "_dangers.judging")
    assert [name for name in loaded.stdout.split() if name.endswith(unneeded)] == []
