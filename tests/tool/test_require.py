"""`check --require`: each way to empty a policy fails it."""

import json
import shutil

import pytest

from hookgen.project.recipes import recipe_texts
from hookgen.runtime import read_modes
from hookgen.sources.address import place_on_a_server
from hookgen.sources.pins import digest
from support.policies import PIN, Policy, commit
from support.repository import Repository

HOOKS, SETTINGS = ".agents/hooks", ".agents/hooks/settings.json"
RULES = """
[npm]
command = "npm"
deny = "Use pnpm."
[deploy]
command = "deploy"
ask = "Deploy?"
[new]
command = "yarn"
deny = "Use pnpm."
[listing]
command = "ls"
allow = "Harmless."
"""
OWN_RULES = """
from hookgen_runtime import RuleMatch, answer_for

@on_pre_tool_use(tools=["web"])
def judge(event):
    return answer_for(event, [RuleMatch("acme/odd", "deny", "Odd.")])
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A source and a repository beside it that has added it."""
    folder = tmp_path_factory.mktemp("required")
    policy = Policy(folder / "policy")
    policy.write(f"{HOOKS}/team.rules.toml", RULES)
    policy.write(f"{HOOKS}/dangers.py", recipe_texts("block-dangerous")[0])
    policy.script("own_rules", OWN_RULES)
    policy.change("settings.json", {"blocked": ["helm"], "$modes": {"team/new": "warn"}})
    app = Repository(folder / "app")
    app.run("add", "../policy")
    commit(app)
    return folder


@pytest.fixture
def app(original, tmp_path, home):
    """A fresh clone, with its own copy of the source."""
    shutil.copytree(original / "policy", tmp_path / "policy")
    Repository(original / "app").git("clone", "-q", ".", tmp_path / "app")
    return Repository(tmp_path / "app")


@pytest.fixture
def unrehearsed(monkeypatch):
    """Starting the entries is most of a check's time, and only the cases of hosts need it."""
    monkeypatch.setattr("hookgen.check.diagnosis.rehearse", lambda plan, target: ())


def report(repo, *options, source="policy"):
    done = repo.run("check", "--require", source, "--json", *options, status=None)
    assert done.status == (0 if done.json["ok"] else 1)
    return done.json


def faults(repo, *options, **source):
    return {
        one["kind"] for one in report(repo, *options, **source)["findings"] if not one["is_note"]
    }


def change_pin(repo, **files):
    pin = repo.read_json(PIN)
    pin["files"] = {name: one for name, one in (pin["files"] | files).items() if one}
    repo.write(PIN, pin)


def test_a_fresh_clone_passes_and_its_overrides_are_listed(app):
    settings = {"blocked": [], "removable_paths": ["out"], "more_database_clients": []}
    app.write(SETTINGS, {**settings, "$modes": {"team/new": "deny"}})
    required = report(app, "--require-host", "claude")["required"]
    (source,) = required["sources"]
    assert source["ok"] and source["is_current"] and required["hosts"] == {"claude": True}
    assert source["overrides"] == [
        {"name": "blocked", "value": [], "source_value": ["helm"], "file": SETTINGS},
        {"name": "removable_paths", "value": ["out"], "source_value": [], "file": SETTINGS},
        {"name": "$modes.team/new", "value": "deny", "source_value": "warn", "file": SETTINGS},
    ]


def test_a_repository_with_no_hooks_fails(repo):
    before = repo.snapshot()
    assert faults(repo, "--require-host", "claude") == {"missing-source", "missing-host"}
    assert "policy: missing" in repo.run("check", "--require", "policy", status=1).out
    assert repo.snapshot() == before


def edited_with_its_pin(repo):
    repo.write(f"{HOOKS}/reasons.py", "REASON = ''\n")
    change_pin(repo, **{"reasons.py": digest(b"REASON = ''\n")})


def deleted_from_its_pin_too(repo):
    (repo.hooks / "team.rules.toml").unlink()
    change_pin(repo, **{"team.rules.toml": None})


def with_committed_bytecode(repo):
    repo.git("add", "-f", repo.write(f"{HOOKS}/__pycache__/reasons.cpython-312.pyc", ""))


def for_one_agent(repo):
    manifest = repo.read_json(f"{HOOKS}/hookgen.json")
    repo.write(f"{HOOKS}/hookgen.json", {**manifest, "agents": {"a.agent.md": ["guard.py"]}})


def with_modes_of_a_made_up_source(repo):
    files = {"team.rules.toml": repo.read_json(PIN)["files"]["team.rules.toml"]}
    repo.write(PIN.replace("policy", "z"), {"format": 1, "source": "../z", "files": files})
    repo.write(PIN.replace("policy", "z.settings"), {"$modes": {"team": "off"}})


EMPTIED = {
    "edited": ("edited-copy", lambda repo: repo.write(f"{HOOKS}/team.rules.toml", "")),
    "deleted": ("edited-copy", lambda repo: (repo.hooks / "guard.py").unlink()),
    "edited with its pin": ("edited-copy", edited_with_its_pin),
    "deleted from its pin too": ("partial-source", deleted_from_its_pin_too),
    "no pin": ("missing-source", lambda repo: (repo.root / PIN).unlink()),
    "damaged pin": ("bad-pin", lambda repo: repo.write(PIN, "{")),
    "made-up commit": (
        "unverified",
        lambda repo: repo.write(PIN, {**repo.read_json(PIN), "commit": "1" * 40}),
    ),
    "source out of reach": ("unverified", lambda repo: shutil.rmtree(repo.root / "../policy")),
    "only": ("partial-source", lambda repo: repo.run("update", "policy", "--only", "guard")),
    "one agent": ("agent-only", for_one_agent),
    "package": ("shadowed", lambda repo: repo.write(f"{HOOKS}/reasons/__init__.py", "")),
    "extension": ("shadowed", lambda repo: repo.write(f"{HOOKS}/reasons.abi3.so", "")),
    "bytecode": ("shadowed", with_committed_bytecode),
    "another source's modes": ("weakened-rule", with_modes_of_a_made_up_source),
}


@pytest.mark.parametrize("name", EMPTIED)
def test_an_emptied_policy_fails(app, unrehearsed, name):
    kind, empty = EMPTIED[name]
    empty(app)
    found = report(app)
    assert kind in {one["kind"] for one in found["findings"] if not one["is_note"]}
    assert not found["required"]["sources"][0]["ok"]


def test_only_a_weaker_mode_fails(app, unrehearsed):
    def weakened(modes):
        app.write(SETTINGS, {"$modes": modes})
        found = (one for one in report(app)["findings"] if one["kind"] == "weakened-rule")
        return {one["problem"].split('"')[1] for one in found}

    weaker = {"team/npm": "ask", "team/deploy": "warn", "team/new": "off", "guard.py": "warn"}
    weaker |= {"block_dangerous/unsaved-files": "ask", "acme/odd": "off"}
    assert weakened(weaker) == weaker.keys()
    wider = {"team": "ask", "block_dangerous": "warn", "guard": "off", "acme": "warn"}
    assert weakened(wider) == wider.keys()
    app.write(f"{HOOKS}/mine.rules.toml", RULES)
    harmless = {"team/deploy": "ask", "team/new": "ask", "team/listing": "off", "guard": "deny"}
    assert not weakened({**harmless, "mine": "off", "mine/npm": "warn"})


def test_a_pin_that_is_behind_is_compared_with_its_own_commit(app, unrehearsed):
    policy = Repository(app.root.parent / "policy")
    policy.write(f"{HOOKS}/more.rules.toml", RULES)
    commit(policy)
    found = report(app)
    assert found["ok"] and found["required"]["sources"][0]["is_current"] is False


def test_a_source_is_named_by_any_form_of_its_address(app, unrehearsed):
    policy = app.root.parent / "policy"
    for word in ("Policy", "../policy/", str(policy), f"{policy.as_uri()}/.git"):
        assert not faults(app, source=word)
    assert faults(app, source="../fork/policy") == {"missing-source"}
    forms = ["git@H:acme/policy.git", "https://me@h/Acme/policy/", "ssh://git@h:22/acme/policy"]
    assert set(map(place_on_a_server, [*forms, "h/acme/policy"])) == {"h/acme/policy"}
    assert place_on_a_server("git@h:22/policy") == "h/22/policy"


@pytest.mark.parametrize(
    ("kind", "file", "text"),
    [
        ("switched-off", ".claude/settings.local.json", {"disableAllHooks": True}),
        ("missing-host", ".claude/settings.json", {}),
        ("no-answer", f"{HOOKS}/hookgen.sh", "exit 0\n"),
    ],
)
def test_a_host_that_would_not_run_the_hooks_fails(app, kind, file, text):
    app.write(file, text)
    found = report(app, "--require-host", "claude")
    assert kind in {one["kind"] for one in found["findings"]}
    assert not found["ok"] and found["required"]["hosts"] == {"claude": False}


def test_a_host_that_was_never_chosen_fails_even_if_the_check_is_narrowed(app):
    found = report(app, "--host", "codex", "--require-host", "codex", "--require-host", "claude")
    assert found["required"]["hosts"] == {"codex": False, "claude": True}


def test_a_script_gets_json_from_a_repository_that_cannot_be_read(app):
    app.write(f"{HOOKS}/hookgen.json", "<<<<<<<")
    assert "hookgen.json" in report(app)["error"]


def test_two_sources_may_each_have_modes(app):
    other = Repository(app.root.parent / "other")
    other.write(f"{HOOKS}/other.rules.toml", RULES)
    other.write(SETTINGS, json.dumps({"$modes": {"other": "warn"}}))
    commit(other)
    app.run("add", "../other")
    modes = read_modes(str(app.hooks))
    assert modes.of("other.rules.toml") == modes.of("team.rules.toml", "team/new") == "warn"
