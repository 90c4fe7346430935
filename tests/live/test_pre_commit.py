"""The hooks in .pre-commit-hooks.yaml, installed and run by the real pre-commit."""

import os
import subprocess
import sys

from support.policies import STOP, Policy
from support.repository import CHECKOUT, Repository

# Read before the tests move HOME, since pip needs its config to install hookgen.
ENVIRONMENT = dict(os.environ)
IDS = ["hookgen-install-check", "hookgen-update-check"]


def test_it_passes_when_current_and_fails_when_stale(repo, tmp_path):
    tool = Repository(tmp_path / "hookgen")
    tool.git(f"--work-tree={CHECKOUT}", "add", "-A")
    tool.git("commit", "-qm", "This checkout, as it is now")
    tool.git("tag", "v0")
    hooks = [{"id": name} for name in IDS]
    repo.write(
        ".pre-commit-config.yaml",
        {"repos": [{"repo": str(tool.root), "rev": "v0", "hooks": hooks}]},
    )
    policy = Policy(tmp_path / "policy")
    repo.run("add", policy.url)

    def pre_commit(*options, status):
        repo.git("add", "-A")
        done = subprocess.run(
            [sys.executable, "-m", "pre_commit", "run", *options],
            cwd=repo.root,
            env=ENVIRONMENT | {"PRE_COMMIT_HOME": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    policy.change("reasons.py", "REASON = 'Two.'\n")
    assert "Passed" in pre_commit(status=0)
    assert "Run `hookgen update`" in pre_commit("--hook-stage=manual", status=1)
    repo.script("stop", STOP)
    assert "Run `hookgen install`" in pre_commit(status=1)
