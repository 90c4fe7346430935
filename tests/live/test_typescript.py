"""TypeScript hooks under a real Node, the compiler, and real hosts."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hookgen.project.location import find_project
from hookgen.project.scaffolds import skeleton_files
from support.live import drive, shell
from support.payloads import CAPTURES, HOST_OF, event_of, payload, shell_call
from support.repository import CHECKOUT, denial
from support.typescript import GUARD, IMPORT, MODULE, install, old_node, source
from support.wire_samples import ODD_FIELDS

REASON = "Ask the platform team."
TSC_OPTIONS = "--strict --noEmit --allowImportingTsExtensions --module nodenext"


@pytest.fixture(autouse=True)
def new_node(repo, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['HOOKGEN_HOSTS']}/node/bin", os.pathsep)


def execute(repo, *command, **options):
    return subprocess.run(
        command, cwd=repo.root, capture_output=True, text=True, check=False, **options
    )


def faults(repo):
    """The file and the line of each error that the compiler finds."""
    compiler = f"{os.environ['HOOKGEN_HOSTS']}/typescript/node_modules/.bin/tsc"
    options = [*TSC_OPTIONS.split(), "--erasableSyntaxOnly", "--verbatimModuleSyntax"]
    done = execute(repo, compiler, *options, *repo.hooks.glob("*.mts"))
    found = {(name, int(line)) for name, line in re.findall(r"(\w+)\.mts\((\d+),", done.stdout)}
    assert bool(found) == bool(done.returncode), done.stdout + done.stderr
    print(done.stdout)
    return found


def call(repo, command="forbidden", **options):
    return repo.call("claude", shell_call("claude", command), **options)


def overlay(repo, **definitions):
    return repo.write("overlay.json", {"x-extends": "hookgen", "$defs": definitions})


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_a_real_host_obeys_a_guard_that_logs_and_reads_an_overlays_field(repo, host):
    field = {"type": "string", "default": "the platform team", "description": "Who decides."}
    schema = overlay(repo, PreToolUseInput={"properties": {"owning_team": field}})
    body = """
        run(PreToolUse, (event) => {
          const team: string = event.owningTeam;
          console.log("checking", event.tool.command);
          if (event.tool.command.includes("forbidden")) return PreToolUse.deny(`Ask ${team}.`);
          return undefined;
        });
    """
    install(repo, body, "PreToolUse tools=shell", "--host", host, "--schema", schema)
    assert faults(repo) == set()
    run = drive(host, repo.root, [shell("touch forbidden"), shell("touch fine")])
    assert run.made("fine") and not run.made("forbidden"), run
    assert REASON in run.told


def test_every_skeleton_passes_the_compiler_and_prettier(repo, monkeypatch):
    repo.run("new", "PreToolUse", "--lang", "typescript", "--name", "first", "--host", "all")
    monkeypatch.chdir(repo.root)
    project = find_project()
    for event in project.schema.events.values():
        for path, text in skeleton_files(project, event, None, "typescript").items():
            repo.write(path, text)
    assert len(list(repo.hooks.glob("*.mts"))) == len(project.schema.events) + 2
    assert faults(repo) == set()
    assert "does not run" not in repo.run("install").text
    assert execute(repo, "prettier", "--check", *repo.hooks.glob("*.mts")).returncode == 0
    other_style = ["--no-semi", "--single-quote", "--use-tabs"]
    assert execute(repo, "prettier", "--check", *other_style, MODULE).returncode == 0


def test_a_skeletons_own_test_passes_and_can_fail(repo):
    repo.run("new", "PreToolUse", "--lang", "typescript", "--name", "guard")
    assert execute(repo, sys.executable, "-m", "pytest", repo.hooks).returncode == 0
    repo.run("check")
    install(repo, "run(PreToolUse, () => PreToolUse.deny('No.'));")
    assert execute(repo, sys.executable, "-m", "pytest", repo.hooks).returncode == 1


def test_the_compiler_rejects_each_mistake_and_nothing_else(repo):
    body = """
        run(PreToolUse, (event) => { event.sessionID; }); // wrong
        run(PreToolUse, (event) => { event.session_id; }); // wrong
        run(PreToolUse, (event) => { event.tool.comand; }); // wrong
        run(Stop, (event) => { event.tool; }); // wrong
        run(Stop, (event) => { event.lastAssistantMessage.length; }); // wrong
        run(PreToolUse, (event) => { event.tool.kind === "bash"; }); // wrong
        run(PreToolUse, (event) => { event.host === "cluade"; }); // wrong
        run(PreToolUse, () => ({ permissionDecision: "block" })); // wrong
        run(PreToolUse, () => ({ additionalContxt: "a" })); // wrong
        run(PreToolUse, () => ({ systemMessage: "a", additionalContxt: "a" })); // wrong
        run(Stop, async (e) => (e.cwd ? Stop.block("a") : { reason: "a", typo: 1 })); // wrong
        run(PreToolUse, () => PreToolUse.deny("a", { additionalContxt: "a" })); // wrong
        run(PreToolUse, () => PreToolUse.deny("a", { permissionDecision: "allow" })); // wrong
        run(PreToolUse, () => PreToolUse.deny()); // wrong
        run(PreToolUse, () => PreToolUse.block("a")); // wrong
        run(PreToolUse, () => Stop.block("a")); // wrong
        run(PostToolUse, async () => Stop.block("a")); // wrong
        run(PreToolUse, () => "deny"); // wrong
        run(PreToolUse, (event) => event.cwd === "/" && PreToolUse.deny("a")); // wrong
        run(PreToolUse, () => {});
        run(PreToolUse, async () => {});
        run(PreToolUse, () => null);
        run(PreToolUse, () => ({ permissionDecision: "deny", permissionDecisionReason: "a" }));
        run(PreToolUse, async () => ({ permissionDecision: "ask" }));
        run(PreToolUse, (e) => (e.cwd ? PreToolUse.allow() : { additionalContext: "a" }));
        run(Stop, (e) => { if (e.cwd) return { reason: "a" }; return { continue: false }; });
        run(Stop, async (e) => { if (!e.stopHookActive) return Stop.block("a"); });
        run(PreToolUse, (e) => ({ updatedInput: e.tool.withCommand(e.toolInput.any_key) }));
        run(PostToolUse, () => ({ modifiedResult: { textResultForLlm: "a" } }));
        import type { StopInput, StopOutput } from "./hookgen_events.mts";
        const named = (e: StopInput): StopOutput | undefined => Stop.block(e.hookEventName);
        run(Stop, named);
    """
    install(repo, body)
    lines = enumerate(source(body).splitlines(), 1)
    assert faults(repo) == {("guard", number) for number, line in lines if "// wrong" in line}


def test_an_overlays_odd_names_and_types_compile_and_arrive(repo):
    shadowed = {name: {"type": "integer", "default": 7} for name in ("host", "tool", "raw")}
    envelope = {"allOf": [{"$ref": "#/$defs/Envelope"}]}
    schema = overlay(
        repo,
        StopInput={"properties": ODD_FIELDS | shadowed | {"model": {"enum": ["a", "b"]}}},
        **{f"{name}Input": envelope for name in ("Error", "Tool", "JSON")},
        **{f"{name}Output": {"type": "object"} for name in ("Error", "Tool", "JSON")},
    )
    body = """
        import { Error, JSON, Tool } from "./hookgen_events.mts";
        run(Stop, (event) => {
          const typed: [number, "a" | 1 | null | undefined] = [event.toolField, event.mixed];
          return Stop.block([event.host, event.hostField, event["x-trace"], typed[0]].join());
        });
    """
    install(repo, body, "Stop", "--schema", schema)
    assert faults(repo) == set()
    assert repo.call("claude", payload("claude/Stop"), "Stop").json["reason"] == "claude,7,x-,7"


@pytest.mark.parametrize("folder", ["claude", "gemini", "codex"])
def test_the_handler_gets_what_a_python_handler_gets(repo, folder):
    from hookgen_events import read_input

    body = "run(PostToolUse, (event) => { console.log(JSON.stringify(event)); });"
    install(repo, body, "PostToolUse", "--host", "all")
    paths = [p for p in CAPTURES if p.parent.name == folder and event_of(p) == "PostToolUse"]
    assert paths
    for path in paths[:4]:
        raw = json.loads(path.read_bytes())
        expected = read_input(raw)
        given = json.loads(repo.call(HOST_OF[folder], raw, "PostToolUse").err)
        assert expected.to_dict("camel").items() <= given.items() and given["raw"] == raw
        tool, view = expected.tool, given["tool"]
        assert (view["newText"], view.get("exitCode")) == (tool.new_text, tool.exit_code)
        assert [one["newText"] for one in view["edits"]] == [one.new_text for one in tool.edits]
        assert [one["program"] for one in view["commands"]] == [c.program for c in tool.commands]


def test_with_command_keeps_the_other_arguments(repo):
    install(repo, "run(PreToolUse, (e) => ({ updatedInput: e.tool.withCommand('é \"$1\"') }));")
    changed = call(repo).json["hookSpecificOutput"]["updatedInput"]
    assert changed == shell_call("claude", 'é "$1"')["tool_input"]


@pytest.mark.parametrize(
    "text",
    [
        source().replace("\n", "\r\n"),
        source().replace("\n", "\r"),
        "\ufeff" + source(),
        "\ufeff" + source().partition("\n")[2].replace("\n", "\r\n"),
        source().replace("env node", "env -S node --no-deprecation"),
        source().replace("/usr/bin/env node", "/on/another/machine/node"),
        source().replace("// hookgen", "// licence\n" * 500 + "// hookgen").partition("\n")[2],
    ],
    ids=["crlf", "cr", "bom", "no #!", "options", "moved node", "long head"],
)
def test_a_file_as_people_save_it_with_no_executable_bit(repo, text):
    repo.write(".agents/hooks/guard é.mts", text)
    repo.install()
    done = call(repo)
    assert denial("claude", done) == REASON
    assert done.err.split() == [shell_call("claude")["session_id"]]


@pytest.mark.parametrize(
    "body",
    [
        "console.log('{'); run(PreToolUse, () => { process.stdout.write('{}'); return NO; });",
        "import { execSync } from 'node:child_process';\n"
        "run(PreToolUse, () => { execSync('echo {}', { stdio: 'inherit' }); return NO; });",
        "run(PreToolUse, async () => { await new Promise((r) => setTimeout(r, 9)); return NO; });",
        "run(PreToolUse, () => { setInterval(() => {}, 9); return NO; });",
        "run(PreToolUse, () => { setTimeout(() => { throw new Error(); }, 9); return NO; });",
        "run(Stop, () => Stop.block('a')); run(PreToolUse, () => NO);\n// hookgen: Stop",
        "import { shared } from './shared.mts'; run(PreToolUse, () => shared);",
        "run(PreToolUse, (e) => (e.tool_name === 'Bash' && e.tool.new_text === '' ? NO : null));",
    ],
    ids=["prints", "child", "awaits", "timer", "late error", "two events", "shared", "snake_case"],
)
def test_the_answer_arrives(repo, body):
    deny = f"PreToolUse.deny('{REASON}')"
    repo.write(".agents/hooks/shared.mts", f"{IMPORT}export const shared: object = {deny};")
    install(repo, f"{body}\nconst NO = {deny};", "PreToolUse on_error=ignore timeout=20")
    assert denial("claude", call(repo)) == REASON


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("run(PreToolUse, (e) => {\n  e.nothing.here;\n});", "line 5, failed: TypeError: Cannot"),
        ("run(PreToolUse, async () => { throw new Error('é'); });", "line 4, failed: Error: é"),
        ("let b;\nconst a: number = ;", "line 5, failed: SyntaxError"),
        ("run(PreToolUse, () => {", "line 4, failed: SyntaxError"),
        ("throw 'a bare text';", "failed: a bare text"),
        ("enum Colour { Red }", "enum is not supported"),
        ("import 'left-out';", "Cannot find package 'left-out'"),
        ("run(PreToolUse, () => process.exit(0));", "status 0 before its handler returned"),
        ("run(PreToolUse, () => new Promise(() => {}));", "before its handler returned"),
        ("console.log('{}');", "before it called run(PreToolUse, ...)"),
        ("run(PreToolUse, () => {}); run(PreToolUse, () => {});", "twice for PreToolUse"),
        ("run(PreToolUse, () => 'deny');", 'or undefined, not "deny"'),
        ("run(PreToolUse, () => false);", "or undefined, not false"),
        ("run(PreToolUse, () => PreToolUse.deny);", "its type is Function"),
        ("run(PreToolUse, () => new Error('No.'));", "its type is Error"),
        ("run(PreToolUse, () => Stop.block('a'));", "no field 'decision'"),
        ("run(PreToolUse, () => ({ permissionDecision: 'no' }));", "failed: PreToolUseOutput."),
        ("run(PreToolUse, () => { for (;;); });", "timed out"),
    ],
)
def test_a_failure_denies_and_says_why(repo, body, said):
    install(repo, body, "PreToolUse" + " timeout=1" * (said == "timed out"))
    reason = denial("claude", call(repo, "ls"))
    assert reason.startswith("The hook guard.mts") and said in reason


def test_a_check_that_was_not_awaited_and_fails_is_a_warning(repo):
    body = """
        async function audit() { await null; await null; throw new Error("No audit"); }
        run(PreToolUse, () => { audit(); });
    """
    install(repo, body)
    done = call(repo)
    assert not denial("claude", done)
    assert "line 4, failed: Error: No audit. It had already" in done.json["systemMessage"]


def test_a_crash_in_a_shared_module_names_that_module(repo):
    repo.write(".agents/hooks/shared é.mts", "\n\nexport const a: number = ;")
    install(repo, f"import './shared é.mts';{GUARD}")
    assert "Expression expected (in shared é.mts, line 3)" in denial("claude", call(repo))


def test_a_ts_file_in_a_commonjs_package_is_told_its_right_name(repo):
    repo.write("package.json", {"type": "commonjs"})
    repo.write(".agents/hooks/guard.ts", source())
    repo.install()
    assert "Rename it to end in .mts" in denial("claude", call(repo, "ls"))


def test_a_broken_script_or_module_can_be_mended_but_guards_all_else(repo):
    shared = repo.write(".agents/hooks/shared.mts", "export const a: number = ;")
    install(repo, f"import './shared.mts';{GUARD}")

    def is_denied(path):
        edit = payload("claude/PreToolUse.Write", tool_input={"file_path": str(path)})
        return bool(denial("claude", repo.call("claude", edit)))

    script, other = repo.hooks / "guard.mts", repo.hooks / "other.mts"
    assert list(map(is_denied, [script, shared, other, repo.root / MODULE])) == [0, 0, 1, 1]
    install(repo, "run(PreToolUse, () => { throw new Error(); });")
    assert list(map(is_denied, [script, other])) == [0, 1]


def test_an_old_node_ahead_on_the_path_is_passed_over(repo, monkeypatch):
    monkeypatch.setenv("PATH", str(old_node(repo.root / "old")), os.pathsep)
    install(repo)
    repo.run("check")
    done = call(repo)
    assert denial("claude", done) == REASON and "old complaint" not in done.err


def test_a_real_node_with_no_typescript_is_named(repo):
    install(repo)
    reason = denial("claude", call(repo, env={"NODE_OPTIONS": "--no-experimental-strip-types"}))
    assert "needs Node 22.18 or later" in reason and "node/bin/node is v2" in reason


def test_the_cache_misses_no_edit_and_is_not_passed_on(repo):
    body = "run(PreToolUse, () => PreToolUse.deny('1' + (process.env.NODE_COMPILE_CACHE ?? '')));"
    install(repo, body)
    script, caching = repo.hooks / "guard.mts", {"PYTHONDONTWRITEBYTECODE": ""}
    assert denial("claude", call(repo, env=caching)) == "1"
    assert any(path.is_file() for path in repo.hooks.glob("__pycache__/node/*/*"))
    saved = script.stat()
    script.write_text(source(body.replace("'1'", "'2'")))
    os.utime(script, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert denial("claude", call(repo, env=caching)) == "2"


def test_a_script_that_prints_its_own_answer_still_works(repo):
    answer = json.dumps({"permission_decision": "deny", "permission_decision_reason": REASON})
    text = f"#!/usr/bin/env node\n// hookgen: PreToolUse\nconsole.log(JSON.stringify({answer}));"
    repo.write(".agents/hooks/guard.mts", text)
    repo.install()
    assert denial("claude", call(repo)) == REASON


def test_run_alone_it_answers_on_stdout_and_logs_on_stderr(repo):
    install(repo)
    given = {"hook_event_name": "PreToolUse", "session_id": "s", "tool": {"command": "forbidden"}}
    done = execute(repo, "node", repo.hooks / "guard.mts", input=json.dumps(given))
    assert json.loads(done.stdout)["permissionDecisionReason"] == REASON
    assert (done.returncode, done.stderr) == (0, "s\n")


def test_the_manuals_page(repo, monkeypatch):
    page = (CHECKOUT / "docs/typescript.md").read_text()
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), os.pathsep)
    for name, text in re.findall(r"(?s)`([\w./]+)`:\n\n```ts\n(.*?)```", page):
        repo.write(name, text)
    commands = re.findall(r"(?m)^\$ (hookgen .*)", page)
    done = execute(repo, "bash", "-ec", "\n".join(commands))
    assert len(commands) > 2 and done.returncode == 0, done.stdout + done.stderr
    assert TSC_OPTIONS in page and faults(repo) == set()
