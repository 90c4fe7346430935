"""An author is told where a script relies on what a chosen host never sends."""

import textwrap

import pytest

from hookgen.project.inputs.blind_spots import blind_spots
from hookgen.project.recipes import recipe_names
from hookgen.project.scanner import read_script
from hookgen.resources import TEMPLATES
from hookgen.schema import load_schema

SCHEMA = load_schema()
FIELD = "last_assistant_message"
STOP = "@on_stop()\ndef stop(e):\n"


def spots_in(path, *hosts):
    script = read_script(SCHEMA, path, path.read_bytes())
    return blind_spots(SCHEMA, script, [SCHEMA.hosts[host] for host in hosts])


def assert_as_marked(repo, source, hosts=("copilot", "claude")):
    """Each line that ends in `# fault` or `# note` is found as that, on the first host alone."""
    path = repo.script("hook", textwrap.dedent(source).replace("FIELD", FIELD))
    lines = enumerate(path.read_text().splitlines(), 1)
    marked = {(n, line.rpartition("# ")[2]) for n, line in lines if "  # " in line}
    spots = spots_in(path, *hosts)
    assert {(spot.line, "fault" if spot.is_fault else "note") for spot in spots} == marked
    assert all(found == [hosts[0]] for found in spots.values())


@pytest.mark.parametrize(
    "body",
    [
        "return e.FIELD.lower()  # fault",
        "return 'done' in e.FIELD  # fault",
        "return e.FIELD[-4:]  # fault",
        "return len(e.FIELD)  # fault",
        "return 'Said: ' + e.FIELD  # fault",
        "import re\nreturn re.search('done', e.FIELD)  # fault",
        "said = e.FIELD  # fault\nreturn said.split()",
        "same = e\nreturn same.FIELD.split()  # fault",
        "return getattr(e, 'FIELD').split()  # fault",
        "return [word for word in e.FIELD.split()]  # fault",
        "print(e.FIELD)  # note",
        "return 'Said: %s' % e.FIELD  # note",
        "return 'done' in (e.FIELD or '')  # note",
        "return e.FIELD and e.FIELD.lower()  # note",
        "if e.FIELD is None:  # note\n    return\nreturn e.FIELD.lower()  # note",
        "said = e.FIELD  # note\nif not said:\n    return\nreturn said.lower()",
        "if said := e.FIELD:  # note\n    return said.lower()",
        "try:\n    e.FIELD.lower()  # note\nexcept AttributeError:\n    pass",
        "if e.host.startswith('cl'):\n    return e.FIELD.lower()  # note",
        "if e.host == 'copilot':\n    return e.FIELD.lower()  # note",
        "if e.host == 'claude':\n    return e.FIELD.lower()",
        "if e.host in {'copilot', 'vscode'}:\n    return\nreturn e.FIELD.lower()",
        "host = e.host\nif not host == 'claude':\n    return\nreturn e.FIELD.lower()",
        "return e.host != 'copilot' and e.FIELD.lower()",
        "return '' if 'copilot' == e.host else e.FIELD.lower()",
        "match e.host:\n    case 'copilot':\n        pass\n    case _:\n        e.FIELD.lower()",
        "return e.cwd.lower(), e.stop_hook_active, e.hook_event_name.lower()",
        "return other.FIELD.lower(), 'e.FIELD'",
        "return lambda e: e.FIELD.lower()",
        "return e.raw['FIELD']  # note",
        "return e.raw.get('FIELD') or e.raw.get('stop_reason')",
        "return e.raw.get('brand_new')",
        "a = b\nb = a\nreturn a.FIELD.lower()",
    ],
)
def test_how_a_handler_reads_a_field(repo, body):
    assert_as_marked(repo, STOP + textwrap.indent(body, "    "))


@pytest.mark.parametrize(
    "source",
    [
        STOP
        + "    words(1, e)\ndef words(n, given):\n    words(n, given)\n    given.FIELD[n]  # fault",
        STOP + "    words(given=e)\ndef words(*, given):\n    given.FIELD.split()  # fault",
        STOP + "    if e.FIELD:  # note\n        words(e)\ndef words(x):\n    x.FIELD[0]  # note",
        STOP
        + "    if e.host == 'claude':\n        words(e)\ndef words(x: StopInput):\n    x.FIELD[0]",
        STOP + "    ...\nclass A:\n    def b(self, x: StopInput):\n        x.FIELD[0]  # fault",
        STOP + "    ...\ndef words(x: 'StopInput | None'):\n    x.FIELD[0]  # fault",
        STOP
        + "    ...\nfrom hookgen_events import StopInput as S\ndef b(x: S): x.FIELD[0]  # fault",
        STOP
        + "    ...\ndef words(x: SubagentStopInput, y: list[StopInput]):\n    x.FIELD, y.FIELD",
        STOP + "    ...\ndef unrelated(e):\n    e.FIELD[0]",
        "@on_stop\nasync def stop(e):\n    e.FIELD[0]  # fault",
        "@on_stop(\n    timeout=5,\n)\ndef stop(e):\n    e.FIELD[0]  # fault",
        "hook = on_stop()\n@hook\ndef stop(e):\n    e.FIELD[0]  # fault",
        "def stop(e):\n    e.FIELD[0]  # fault\non_stop()(stop)",
        "SAYS = ('claude',)\n" + STOP + "    if e.host in SAYS:\n        e.FIELD[0]",
        "@on_subagent_stop()\n" + STOP + "    if isinstance(e, SubagentStopInput): e.FIELD[0]",
        "@on_subagent_stop()\n" + STOP + "    if e.hook_event_name != 'Stop': e.FIELD[0]",
        "@on_subagent_stop()\n" + STOP + "    e.FIELD[0]  # fault",
    ],
)
def test_how_the_input_reaches_a_function(repo, source):
    assert_as_marked(repo, source)


@pytest.mark.parametrize(
    "source",
    [
        "@on_pre_tool_use(tools=['Bash', 'edit'])  # note\ndef g(e): ...",
        "@on_pre_tool_use(tools=['Bash'])  # fault\ndef g(e): e.tool_use_id[0]",
        "@on_pre_tool_use(tools=['mcp__github__get-issue', 'edit'])  # note\ndef g(e): ...",
        "@on_pre_tool_use(tools=['Bash', 'shell'])\ndef g(e): ...",
        "@on_pre_tool_use(tools=['Bash', 'run_shell_command', 'Novel'])\ndef g(e): ...",
        "@on_pre_tool_use()\ndef g(e):\n    return e.tool_name == 'Bash'  # note",
        "@on_pre_tool_use()\ndef g(e):\n    t = e.tool\n    t.name in ('Edit', 'Write')  # note",
        "@on_pre_tool_use()\ndef g(e):\n    e.tool.name in ('Bash', 'run_shell_command')",
        "@on_pre_tool_use()\ndef g(e):\n    e.host == 'claude' and e.tool_name == 'Bash'",
    ],
)
def test_names_of_tools(repo, source):
    assert_as_marked(repo, source, ("gemini", "claude"))


@pytest.mark.parametrize(
    ("host", "tools", "body"),
    [
        ("copilot", "['edit']", "e.tool_input['content']  # note"),
        ("codex", "None", "e.tool_input.get('content', '')  # note"),
        ("copilot", "['edit']", "e.tool_input.get('content') or e.tool_input.get('file_text')"),
        ("copilot", "['mcp']", "e.tool_input['content']"),
        ("copilot", "['shell']", "e.tool_input['command'], e.tool_input['novel']"),
        ("codex", "['shell']", "e.tool.exit_code  # note"),
        ("copilot", "['shell']", "e.tool.exit_code"),
    ],
)
def test_parts_of_a_call(repo, host, tools, body):
    source = f"@on_post_tool_use(tools={tools})\ndef g(e):\n    {body}"
    assert_as_marked(repo, source, (host, "claude"))


@pytest.mark.parametrize(
    ("line", "is_read"),
    [
        (f"said=$(jq -r .{FIELD})", True),
        (f"""jq -r '.["{FIELD}"] // ""'""", True),
        ("jq -r '.model'", True),
        ("const said = event?.lastAssistantMessage;", True),
        ("const { cwd, lastAssistantMessage } = event;", True),
        (f"said = hook['{FIELD}']", True),
        (f"# jq .{FIELD}", False),
        (f"true // event.{FIELD}", False),
        ("jq .tool_input.model; cat ./my.model ~/.model", False),
        ("if (spawn().status || child.status) fail()", False),
    ],
)
def test_a_script_in_another_language(repo, line, is_read):
    path = repo.write("hook.sh", f"#!/bin/sh\n# hookgen: Stop\n{line}\n")
    found = [(spot.line, spot.is_fault) for spot in spots_in(path, "copilot")]
    assert found == [(3, False)] * is_read


def test_a_shared_modules_read_is_named_by_its_own_file(repo):
    shared = repo.write(".agents/hooks/shared.py", f"def words(x):\n    return x.{FIELD}.split()\n")
    repo.write(".agents/hooks/broken.py", "def (")
    path = repo.script("hook", f"import shared, broken\n{STOP}    shared.words(e), broken.f(e)")
    assert [(spot.path, spot.line) for spot in spots_in(path, "copilot")] == [(shared, 2)]


@pytest.mark.parametrize(
    ("read", "status", "key"), [(f"e.{FIELD}", 1, "warnings"), (f"(e.{FIELD} or '')", 0, "notes")]
)
def test_install_check_and_try_name_the_host_and_the_line(repo, read, status, key):
    hook = f"{STOP}    if 'done' not in {read}:\n        return StopOutput.block('Go on.')\n"
    script = repo.hooks / "hook.py"
    for said in (
        repo.install("--host", "copilot", "--host", "claude", hook=hook).text,
        repo.run("check", status=status).text,
        repo.run("try", script).text,
    ):
        assert "line 5" in said
        assert any(FIELD in line and "copilot" in line for line in said.splitlines())
    verdicts = repo.run("try", script, "--json").json
    assert [v["host"] for v in verdicts if any(FIELD in text for text in v[key])] == ["copilot"]


def test_a_handler_for_one_hosts_tool_fails_only_if_it_runs_nowhere(repo):
    repo.install("--host", "gemini", hook="@on_pre_tool_use(tools=['Bash'])\ndef g(e): ...")
    assert "gemini no tool is named Bash" in repo.run("check", status=1).text
    repo.run("install", "--host", "claude")
    assert "gemini no tool is named Bash" in repo.run("check").text


def test_a_field_of_an_overlay_may_come_from_any_host(repo):
    fields = {"StopInput": {"properties": {"mood": {"type": "string"}}}}
    overlay = repo.write("overlay.json", {"x-extends": "hookgen", "$defs": fields})
    assert "mood" not in repo.install("--schema", overlay, hook=f"{STOP}    e.mood[0]").text


def test_no_skeleton_has_a_blind_spot_and_no_recipe_a_fault(repo):
    for name in recipe_names():
        spots = spots_in(TEMPLATES / f"recipes/{name.replace('-', '_')}.py", *SCHEMA.hosts)
        assert not any(spot.is_fault for spot in spots), name
    for event, language in [("Stop", "python"), ("Stop", "bash"), ("PostToolUse", "bash")]:
        repo.run("new", event, "--lang", language, "--name", f"{event}_{language}".lower())
    skeletons = [*repo.hooks.glob("stop_*"), *repo.hooks.glob("posttooluse_*")]
    assert [spots_in(path, *SCHEMA.hosts) for path in skeletons] == [{}, {}, {}]


def test_very_long_code_is_no_trouble(repo):
    chain = "    if a: return\n" + "    elif a: return\n" * 400
    assert_as_marked(repo, f"{STOP}{chain}    e.FIELD[0], {'long.' * 80}call(e)  # fault")
    assert_as_marked(repo, STOP + "    e.FIELD" + " + 'a'" * 400 + "  # fault")


@pytest.mark.parametrize(
    ("body", "fix"),
    [
        ("'npm' in e.tool.commands", 'any(command.matches("npm") for command in e.tool.commands)'),
        ("all = e.tool.commands\n'npm' not in all", 'not any(command.matches("npm") for'),
        ("e.tool.commands == ['npm']", 'any(command.matches("npm") for'),
        ("set(e.tool.commands) & {'a', 'b'}", 'any(command.matches("a", "b") for'),
        ("any(n in e.tool.commands for n in ('a', 'b'))", "any(command.matches(n) for"),
        ("for c in e.tool.commands:\n    c == 'npm'", 'c.matches("npm")'),
        ("names = ['a']\n[c in names for c in e.tool.commands]", "c.matches(*names)"),
        ("e.tool.commands[0] != 'npm'", 'not e.tool.commands[0].matches("npm")'),
        ("'npm' in e.tool.command or e.tool.commands == []", None),
        ("'npm' in [c.program for c in e.tool.commands]", None),
        ("for c in e.tool.commands:\n    c = c.program\n    c == 'npm'", None),
        ("[c.program == 'a' for c in e.tool.commands], [c == 'a' for c in e.tool.paths]", None),
    ],
)
def test_a_command_is_not_compared_with_text(repo, body, fix):
    source = "@on_pre_tool_use()\ndef guard(e):\n" + textwrap.indent(body, "    ") + "\n"
    spots = spots_in(repo.script("hook", source), "claude")
    found = [(spot.is_fault, spot.fix.startswith(f"Write {fix}")) for spot in spots]
    assert found == ([(True, True)] if fix else [])
