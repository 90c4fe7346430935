"""The tool's commands know a rule file."""

import json
import os
import sys

import pytest

from hookgen.own_files.archive import TOMLI_VERSION, archive_for
from hookgen.project.location import project_of
from hookgen.rules import examples
from hookgen.rules.format import RULES_SCHEMA
from support.packs import call_in, call_plugin, entry_in, run_line
from support.policies import commit
from support.repository import CHECKOUT, Repository, denial
from support.rule_files import TEAM_FILE, TEAM_RULES


def test_new_writes_rules_that_pass_their_examples_with_a_schema_for_editors(repo):
    repo.run("new", "--rules", "--name", "our-team", "--host", "claude")
    repo.run("check")
    first_line = (repo.hooks / "our-team.rules.toml").read_text().partition("\n")[0]
    copy = repo.hooks / first_line.removeprefix("#:schema ")
    assert json.loads(copy.read_bytes()).items() > json.loads(RULES_SCHEMA.read_bytes()).items()
    assert repo.git("check-ignore", copy)
    assert "lock-files, publishing" in repo.run("list").out
    assert "already there" in repo.run("new", "--rules", "--name", "our-team", status=1).err
    assert "can't be named" in repo.run("new", "--rules", "--name", "../a", status=1).err
    repo.run("uninstall")
    assert not copy.exists()


def test_check_names_wrong_examples_slow_rules_and_files_that_never_run(repo, monkeypatch):
    monkeypatch.setattr(examples, "RULES_SECONDS", 2)
    slow = f"[slow]\nargument = '(a+)+$'\ndeny = 'No.'\nexamples = 'echo {'a' * 60}b'"
    repo.write(TEAM_FILE, TEAM_RULES.replace("npm i left-pad", "npm ci") + slow)
    for name in ("deep/er/a.rules.toml", "b.rules.toml.txt"):
        repo.write(f".agents/hooks/{name}", TEAM_RULES)
    repo.install("--host", "claude")
    said = repo.run("check", status=1).out
    assert "team.rules.toml: line 4\n    The rule [use-pnpm] does not match its example" in said
    assert "[slow] did not finish" in said
    assert "in a subfolder" in said and "b.rules.toml.txt" in said


def test_install_refuses_a_mistake_and_check_lists_each_once(repo):
    repo.write(TEAM_FILE, TEAM_RULES.replace("unless.", "unles."))
    assert "[pytest-through-uv]" in repo.run("install", status=1).err
    assert repo.run("check", status=1).out.count("Did you mean `unless`?") == 3


def test_it_is_added_from_a_source_and_updated(repo, tmp_path):
    policy = Repository(tmp_path / "policy")
    policy.write(TEAM_FILE, TEAM_RULES)
    policy.write(".agents/hooks/other.rules.toml", TEAM_RULES)
    commit(policy)
    repo.run("add", policy.root.as_uri(), "--only", "team", "--host", "claude")
    assert not (repo.hooks / "other.rules.toml").exists()
    policy.write(TEAM_FILE, TEAM_RULES.replace("Use pnpm", "Use bun"))
    commit(policy)
    repo.run("update")
    assert (
        denial("claude", repo.call("claude", call_in(repo, "claude", "npm i"))) == "Use bun here."
    )


def test_it_is_packed_and_a_managed_pack_uses_no_cache(repo, tmp_path):
    repo.write(TEAM_FILE, TEAM_RULES)
    app, plugin, tree = Repository(tmp_path / "app"), tmp_path / "plugin", tmp_path / "tree"
    assert "interpreter" not in repo.run("pack", "--name", "guards", "--out", plugin).err
    assert denial("claude", call_plugin(plugin, "claude", app, "npm i")) == "Use pnpm here."

    python = os.path.realpath(os.environ.get("HOOKGEN_TEST_PYTHON", sys.executable))
    options = ["--python", python, "--keep-env", "HOOKGEN_CACHE_DIR"]
    repo.run("pack", "--managed", "--name", "guards", "--out", tree, *options)
    policy = tree / "etc/claude-code/managed-settings.d/hookgen-guards.json"
    line = entry_in(policy, "claude")["command"].replace(" /etc/hookgen/", f" {tree}/etc/hookgen/")
    cache = tmp_path / "cache"
    done = run_line(line, call_in(app, "claude", "npm i"), app.root, HOOKGEN_CACHE_DIR=str(cache))
    assert denial("claude", done) == "Use pnpm here." and not cache.exists()


@pytest.mark.parametrize("first_line", ["", "#:schema ./hookgen_runtime/rules.schema.json\n"])
def test_it_can_be_one_custom_agents_own(repo, first_line):
    agent = repo.write(".github/agents/reviewer.agent.md", "---\nname: reviewer\n---\nReview.\n")
    repo.write(TEAM_FILE, first_line + TEAM_RULES)
    repo.install("--host", "vscode", "--agent", agent, "--script", "team.rules.toml")
    assert "team.rules.toml" in agent.read_text()
    assert (repo.root / TEAM_FILE).read_text().startswith(f"{first_line}# hookgen-agent: ")
    assert "Use pnpm here." in repo.run("try", TEAM_FILE, "--shell", "npm i").out


def test_the_archive_has_the_pinned_toml_parser_and_its_licence(repo):
    files = archive_for(project_of(repo.write(TEAM_FILE, TEAM_RULES))).files
    assert b"MIT License" in files["tomli/LICENSE"]
    assert TOMLI_VERSION.encode() in files["tomli/__init__.py"]
    assert f'"tomli=={TOMLI_VERSION}"' in (CHECKOUT / "pyproject.toml").read_text()


def test_try_refuses_a_misnamed_rule_file(repo):
    path = repo.write(".agents/hooks/rules.toml", TEAM_RULES)
    assert "NAME.rules.toml" in repo.run("try", path, "--shell", "ls", status=1).err


def test_the_readmes_rule_denies(repo):
    rule = (CHECKOUT / "README.md").read_text().partition("```toml\n")[2].partition("```")[0]
    repo.write(TEAM_FILE, rule)
    said = repo.run("try", TEAM_FILE, "--shell", "terraform destroy", "--host", "claude").out
    assert "Ask the platform team." in said
