"""protect-files asks git what `git clean` would remove. The commands are only judged."""

import pytest

from support.guards import refuses
from support.workshop import Workshop


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """It has an ignored `.env`, committed hooks, and the folders that hookgen makes again."""
    shop = Workshop(tmp_path)
    monkeypatch.setattr("hookgen_runtime._location._folder", str(shop.root / ".agents/hooks"))
    shop.write(".agents/hooks/guard.py")
    shop.write(".claude/settings.json")
    shop.commit()
    for folder in (".agents/hooks/hookgen_events", ".agents/hooks/__pycache__", ".claude/.hookgen"):
        shop.write(f"{folder}/.gitignore", "*\n")
        shop.write(f"{folder}/made")
    shop.write(".github/notes.md")
    return shop


def test_a_secret_file_that_git_would_remove(shop):
    for line in ("git clean -fdx", "git clean -fX", "cd src && git -C .. clean -xf"):
        assert refuses("protect_files", line, shop.root), line
    for line in ("git clean -fd", "git clean -ndx", "git clean -fdx -e .env", "git clean -fdx src"):
        assert not refuses("protect_files", line, shop.root), line


def test_the_sample_secrets_of_dependencies_may_go(shop):
    shop.write("node_modules/a/.env")
    shop.write("node_modules/a/test/key.pem")
    for line in ("git clean -fdx node_modules", "git clean -fdx -e .env", "git commit -m clean"):
        assert not refuses("protect_files", line, shop.root), line


@pytest.mark.parametrize(
    "name",
    ["keys/old/id_rsa", ".agents/hooks/new.py", ".claude/settings.local.json", ".codex/hooks.json"],
)
def test_an_untracked_file_that_is_protected(shop, name):
    shop.write(name)
    assert refuses("protect_files", "git clean -fd", shop.root)
