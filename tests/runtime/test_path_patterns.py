"""Patterns of paths mean what they mean in `.gitignore`."""

import random
import shutil
import subprocess

import pytest

from hookgen_runtime import matches_path
from hookgen_runtime._rules.paths import RulePaths

PIECES = ["a", "b", "a.py", "*", "**", "*.py", "a*", "?", "[ab]", "[!a]", "\\*"]


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("git"), reason="git is the referee")
def test_git_agrees(tmp_path):
    paths = ["a.py", "*", "b/a.py", "b/b", "a/b/a.py", "a/b/a/b", "a/a", "ab/a/a.py"]
    for path in paths:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    chance, matched = random.Random(4), 0

    def pattern():
        names = "/".join(chance.choices(PIECES, k=chance.randint(1, 3)))
        return (
            chance.choice(["", "", "!"])
            + chance.choice(["", "/"])
            + names
            + chance.choice(["", "/"])
        )

    for _ in range(150):
        patterns = [pattern() for _ in range(chance.randint(1, 4))]
        (tmp_path / ".gitignore").write_text("\n".join(patterns))
        asked = ["git", "-c", "core.excludesFile=", "check-ignore", "--no-index", "--", *paths]
        said = subprocess.run(asked, cwd=tmp_path, capture_output=True, text=True).stdout
        assert [p for p in paths if matches_path(p, patterns, str(tmp_path))] == said.split(), (
            patterns
        )
        matched += len(said.split())
    assert matched > 100


@pytest.mark.parametrize(
    ("path", "pattern", "root", "matches"),
    [
        ("/p/db/a.sql", "./db", "/p", True),
        ("/p/web/db/a.sql", "./db", "/p", False),
        ("/p/DB/A.SQL", "db/*.sql", "/p", True),
        ("/p/db/a.sql", "db\\a.sql", "/p", True),
        ("C:\\shop\\db\\a.sql", "db/", "c:\\Shop", True),
        ("/[id]/db/a.sql", "/db", "/[id]", True),
        ("/db/p/a.sql", "db", "/db/p", False),
        ("/elsewhere/vault.txt", "vault.txt", "/p", True),
        ("/elsewhere/db/a.sql", "db/a.sql", "/p", False),
        ("~/.aws/config", "~/.aws/", "/p", True),
        ("/p/.aws/config", "~/.aws/", "/p", False),
        ("/p/#a", "#a", "/p", False),
    ],
)
def test_beyond_git(path, pattern, root, matches):
    assert matches_path(path, [pattern], root) == matches


@pytest.mark.parametrize("in_path", ["\u00e9", "e\u0301"])
@pytest.mark.parametrize("in_pattern", ["\u00c9", "e\u0301", "?"])
def test_an_accent_matches_however_it_is_encoded(in_path, in_pattern):
    path, patterns = f"/caf{in_path}/cl{in_path}s/a", [f"/cl{in_pattern}s/"]
    assert matches_path(path, patterns, "/caf\u00e9")
    rule = RulePaths(patterns, "/caf\u00e9")
    assert rule.candidates([path]) and rule.matches(path)
