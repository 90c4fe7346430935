"""`hookgen install` brings every recipe of every release up to date."""

import json
import subprocess
import sys

import pytest

from compat.release import ARCHIVES, RELEASES, unpack_recipes
from hookgen.project.recipe_history import CHANGES, RELEASED, digest, edition_of
from hookgen.project.recipes import recipe_names, recipe_texts


@pytest.fixture(scope="module", params=RELEASES)
def recipes(request):
    return unpack_recipes(ARCHIVES / f"{request.param}.tar.xz")


def test_each_is_replaced_with_its_test_under_any_name(repo, recipes):
    for number, (script, test) in enumerate(recipes.values()):
        repo.write(f".agents/hooks/hook_{number}.py", script)
        repo.write(f".agents/hooks/test_hook_{number}.py", test)
    repo.run("install", "--host", "claude")
    for number, name in enumerate(recipes):
        paths = (repo.hooks / f"{prefix}hook_{number}.py" for prefix in ("", "test_"))
        assert tuple(path.read_text("utf-8") for path in paths) == recipe_texts(name), name
    repo.run("install", "--check")


def test_each_is_recognised_after_an_edit_and_under_another_name(recipes):
    for name, (script, _) in recipes.items():
        edited = script.replace('"""', '"""Ours. ', 1) + "\nOURS = 1\n"
        assert edition_of("ours", edited).recipe == name


def test_the_history_names_real_releases_and_recipes():
    assert list(json.loads(RELEASED.read_bytes())) == RELEASES
    for sentences in json.loads(CHANGES.read_bytes()).values():
        assert set(sentences) <= set(recipe_names())


def test_a_formatter_makes_no_edit_but_a_comment_or_a_value_does(recipes, tmp_path):
    for name, (script, _) in recipes.items():
        (tmp_path / f"{name}.py").write_text(script)
    style = ["line-length=60", "format.quote-style='single'", "format.indent-style='tab'"]
    style += ["lint.isort.force-single-line=true"]
    options = ["--isolated", "--no-cache", "-q", *(f"--config={one}" for one in style), tmp_path]
    for command in (["check", "--select=I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, *options], check=True)
    for name, (script, _) in recipes.items():
        formatted = (tmp_path / f"{name}.py").read_text()
        assert formatted != script and edition_of("ours", formatted).script == digest(formatted)
        assert digest(formatted) == digest(script), name
        edits = [f"{script}# Ours.\n", f"import ours\n{script}", script.replace("__main__", "main")]
        assert digest(script) not in map(digest, edits), name
