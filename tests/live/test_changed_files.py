"""`require-tests` in real hosts: it follows the files, and not the tool calls."""

import pytest

from support.live import drive, shell

COMMIT = "git -c user.name=test -c user.email=test@example.com commit -qm Edit app.py"


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_require_tests_blocks_only_a_turn_that_changed_a_file(repo, host):
    repo.run("new", "--recipe", "require-tests", "--host", host)
    repo.write(".agents/hooks/settings.json", {"test_command": ["false"]})
    repo.write("app.py", "x = 1\n")
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Start")
    repo.write("draft.py", "the user's own work, from before the session")

    looked = drive(host, repo.root, [shell("cat app.py")])
    changed = drive(host, repo.root, [shell(f"sed -i s/1/2/ app.py && {COMMIT}")])

    assert "x = 1" in looked.told and "The tests fail." not in looked.told, looked
    assert "The tests fail." in changed.told, changed
