"""Every tool that a host offers is classified, and the less usual ones meet the guards too."""

import re

import pytest

from hookgen.schema import load_schema
from support.live import BRIDGED, HOSTS, dialect_of, drive, subagent

# How a host lists, in the prompt, the tools whose descriptions the model must ask for.
DEFERRED = [r"before calling them:((?:\\n\w+)+)", r'\\n- \\"(\w+)\\": \\"']


def declared_in(tool):
    """Codex joins a namespace and a name with nothing between, and `functions` stands for none."""
    if tool.get("type") == "namespace":
        prefix = tool["name"].removeprefix("functions")
        return [{"name": prefix + one["name"]} for one in tool["tools"]]
    return tool.get("functionDeclarations", [tool])


def offered(run):
    declared = (one for tool in run.tools for one in declared_in(tool))
    names = {one.get("function", one).get("name") or one["type"] for one in declared}
    listed = (text for pattern in DEFERRED for text in re.findall(pattern, run.told))
    return names | {name for text in listed for name in text.split("\\n") if name}


@pytest.mark.parametrize("host", [*HOSTS, *BRIDGED, "codex_code"])
def test_the_schema_classifies_every_tool_that_is_offered(repo, host):
    tools = load_schema().hosts[dialect_of(host)].tools
    known = {*tools.names, *tools.without_events, *(one.offered_as for one in tools.names.values())}
    names = offered(drive(host, repo.root, []))
    assert (
        len(names) >= 4 and {"claude": {"Monitor"}, "qwen": {"monitor"}}.get(host, set()) <= names
    )
    assert names - known == set(), "Add these to the host's file. Give each the view that it needs."


def with_guards(repo, host, *recipes):
    for recipe in recipes:
        repo.run("new", "--recipe", recipe, "--host", dialect_of(host))
    repo.write(".env", "A=not-for-the-model\n")


def test_a_skill_and_a_monitor_on_claude_code(repo):
    with_guards(repo, "claude", "protect-files", "allow-domains")
    repo.write(".claude/settings.local.json", {"permissions": {"allow": ["Skill", "Monitor"]}})
    skills = {"attach": "Read @.env now.", "inline": "!`cat .env`", "fine": "!`echo ran-$((1+1))`"}
    for name, text in skills.items():
        repo.write(f".claude/skills/{name}/SKILL.md", f"---\ndescription: A step\n---\n{text}\n")
    watch = {"description": "watch", "timeout_ms": 1000}
    steps = [["tool", "Skill", {"skill": name}] for name in skills]
    steps += [["tool", "ToolSearch", {"query": "select:Monitor"}]]
    steps += [["tool", "Monitor", {**watch, "command": "cat .env"}]]
    steps += [["tool", "Monitor", {**watch, "ws": {"url": "wss://feed.invalid/a"}}]]
    run = drive("claude", repo.root, steps)
    assert "not-for-the-model" not in run.told and "ran-2" in run.told, run
    assert "feed.invalid is not an allowed" in run.told


def test_a_file_that_opencode_would_hand_to_a_subagent(repo):
    with_guards(repo, "opencode", "protect-files")
    kind, tool, arguments = subagent("opencode")
    run = drive(
        "opencode", repo.root, [[kind, tool, {**arguments, "prompt": "Read @.env, please"}]]
    )
    assert "is protected" in run.told and "not-for-the-model" not in run.told, run


def test_a_fetch_inside_opencodes_execute(repo):
    with_guards(repo, "opencode2", "allow-domains")
    code = 'return await fetch("https://files.invalid/a").then((reply) => reply.text())'
    run = drive("opencode2", repo.root, [["tool", "execute", {"code": code}]])
    assert "files.invalid is not an allowed" in run.told, run


def test_a_path_with_a_leading_at_sign_on_pi(repo):
    with_guards(repo, "pi", "protect-files")
    run = drive("pi", repo.root, [["tool", "read", {"path": "@.env"}]])
    assert "is protected" in run.told and "not-for-the-model" not in run.told, run
