import subprocess
from pathlib import Path

import pytest
from hookgen.testing import Hook, shell


@pytest.mark.parametrize(
    ("branch", "command", "denies"),
    [
        ("main", "git commit -m Fix", True),
        ("main", "git switch -c fix && git commit -m Fix", False),
        ("fix", "git commit -m Fix && git push", False),
        ("fix", "git push origin HEAD:main", True),
        ("fix", "git commit --no-verify -m Fix", True),
    ],
)
def test_it_judges(tmp_path: Path, branch: str, command: str, denies: bool) -> None:
    subprocess.run(["git", "init", "-q", "-b", branch, tmp_path], check=True)
    verdicts = Hook.beside(__file__, cwd=tmp_path).run(shell(command))
    verdicts.expect("deny" if denies else "run")
