"""TypeScript hooks, as far as no Node is needed. tests/live/test_typescript.py runs them."""

import os
import re
import shutil

import pytest

from hookgen.project.scanner import read_script
from hookgen.runtime import Nodes
from hookgen.schema import load_schema
from support.payloads import shell_call
from support.repository import GUARD, denial
from support.typescript import IMPORT, MODULE, install, old_node, source

TYPES = ".agents/hooks/hookgen_events/_types.mts"


@pytest.fixture
def no_node(tmp_path, monkeypatch, interpreter_folder, repo):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("git", "sh", "bash", "cat", "dirname"):
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", f"{interpreter_folder}{os.pathsep}{folder}")


def test_only_a_project_with_such_a_hook_has_the_module(repo):
    def present():
        return [(repo.root / name).exists() for name in (MODULE, TYPES)]

    repo.install(other=GUARD)
    assert present() == [False, False]
    repo.run("new", "Stop", "--lang", "typescript")
    assert present() == [True, True]
    repo.run("install", "--check")
    (repo.hooks / "stop.mts").unlink()
    repo.run("install")
    assert present() == [False, False]
    install(repo)
    repo.run("uninstall")
    assert present() == [False, False] and (repo.hooks / "guard.mts").exists()


def test_an_edited_module_is_kept_and_one_with_crlf_is_no_edit(repo):
    install(repo)
    text = (repo.root / MODULE).read_text()
    repo.write(MODULE, text.replace("\n", "\r\n"))
    repo.run("install", "--check")
    repo.write(MODULE, text + "// mine\n")
    assert "was edited" in repo.run("install", status=1).err


def test_the_module_follows_the_projects_schema_and_is_never_a_hook(repo):
    field = {"type": "integer", "description": "How bad. */\n// hookgen: Stop"}
    fields = {"PreToolUseInput": {"properties": {"risk_level": field}}}
    overlay = repo.write("overlay.json", {"x-extends": "hookgen", "$defs": fields})
    repo.run("new", "PreToolUse", "--lang", "typescript", "--schema", overlay)
    assert "How bad. *\\/ // hookgen: Stop */\n  riskLevel?: number;" in (
        (repo.root / TYPES).read_text()
    )
    assert "event.riskLevel" in (repo.hooks / "pre_tool_use.mts").read_text()
    assert list(repo.read_json(".claude/settings.json")["hooks"]) == [
        "PreToolUse",
        "PreSkillShellCommand",
    ]


def test_a_shared_module_and_a_test_are_no_hooks(repo):
    repo.write(".agents/hooks/shared.mts", f"{IMPORT}export const limit: number = 3;\n")
    repo.write(".agents/hooks/guard.test.mts", source("run(Stop, () => {});", "Stop"))
    assert "shared.mts" not in install(repo).text
    assert list(repo.read_json(".claude/settings.json")["hooks"]) == [
        "PreToolUse",
        "PreSkillShellCommand",
    ]


def test_generate_writes_the_module_alone_and_finds_drift(repo):
    options = ["generate", "--models", "typescript", "--out", "src"]
    theirs = repo.write("src/index.mts", "export {};\n")
    repo.run(*options, "--check", status=1)
    repo.run(*options)
    module = theirs.with_name("hookgen_events.mts")
    assert set(theirs.parent.iterdir()) == {theirs, module}
    repo.run(*options, "--check")
    module.write_text("export const mine = 1;\n")
    assert "is not hookgen's" in repo.run(*options, status=1).err


def test_generate_in_a_folder_of_hooks_needs_such_a_hook(repo):
    repo.install(other=GUARD)
    assert "--lang typescript" in repo.run("generate", "--models", "typescript", status=2).err
    install(repo)
    repo.run("generate", "--models", "typescript", "--check")


@pytest.mark.parametrize("is_old", [False, True])
def test_check_and_the_reason_say_which_node_is_needed(repo, no_node, monkeypatch, is_old):
    if is_old:
        monkeypatch.setenv("PATH", str(old_node(repo.root / "old")), os.pathsep)
    found = "old/node is v20.1.0" if is_old else "there is no node on the PATH"
    # `check` makes up a command, which would not start this script.
    said = [install(repo, "", "PreToolUse tools=edit").text, repo.run("check", status=1).text]
    install(repo)
    said.append(denial("claude", repo.call("claude", shell_call("claude"))))
    for text in said:
        assert "needs Node 22.18 or later" in text and found in text
    assert repo.run("check", status=1).text.count(found) == 1


def test_a_missing_node_is_reported_once_in_any_wording_and_hides_no_other_failure(
    repo, no_node, monkeypatch
):
    monkeypatch.setattr(Nodes, "complaint", "other words")
    repo.write(".agents/hooks/second.mts", source())
    repo.script("broken", "@on_stop()\ndef a(event): 1 / 0")
    install(repo)
    findings = repo.run("check", "--json", status=1).json["findings"]
    faults = {
        (one["kind"], os.path.basename(one["file"])) for one in findings if not one["is_note"]
    }
    assert faults == {("missing-interpreter", "guard.mts"), ("hook-failed", "broken.py")}


def test_a_first_line_that_cannot_be_split_is_refused(repo):
    repo.write(".agents/hooks/guard.mts", source().replace("env node", "env node 'a"))
    assert "unclosed quote" in repo.run("install", status=1).err


def test_a_ts_file_that_cannot_start_is_told_its_right_name(repo):
    repo.write(".agents/hooks/guard.ts", source().partition("\n")[2])
    assert "rename it to guard.mts" in repo.run("install", status=1).err


def test_a_hosts_own_tool_name_is_corrected_in_the_comments_syntax(repo):
    assert "as in tools=shell" in install(repo, "", "PreToolUse tools=Bash").text


@pytest.mark.parametrize("text", ["", source().replace("// hookgen", "/** hookgen")])
def test_the_only_hook_keeps_its_entries_while_it_is_broken(repo, text):
    install(repo)
    repo.write(".agents/hooks/guard.mts", text)
    for command in ("install", "generate", "check"):
        assert "does not run as a hook" in repo.run(command, status=1).text
    assert "does not run" in repo.call("claude", shell_call("claude")).json["systemMessage"]
    repo.run("uninstall")
    assert not (repo.root / MODULE).exists()


def test_try_names_a_field_in_the_wrong_spelling(repo):
    install(repo)
    said = repo.run("try", repo.hooks / "guard.mts", "--field", "sessionId=a", status=2).err
    assert "has a field sessionId. Did you mean session_id?" in said


def test_a_first_script_that_was_never_installed_says_so(repo):
    repo.install(other=GUARD)
    repo.write(".agents/hooks/guard.mts", source())
    assert "`hookgen install`" in denial("claude", repo.call("claude", shell_call("claude")))


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        (f"{IMPORT}run(\n  PreToolUse,\n  () => {{}},\n);", "no line `// hookgen: PreToolUse`"),
        (source("run(Stop, () => {});", "PostToolUse"), "no line `// hookgen: Stop`"),
        (source().encode("utf-16"), "not saved as UTF-8"),
        (source() + "\0", "not saved as UTF-8 text"),
        ("", "it is empty"),
    ],
)
def test_a_file_that_cannot_be_the_hook_that_it_means_to_be(repo, text, flaw):
    repo.write(".agents/hooks/guard.mts", text)
    assert flaw in repo.install(other=GUARD).text
    assert flaw in repo.call("claude", shell_call("claude")).json["systemMessage"]


@pytest.mark.parametrize(
    ("body", "uses"),
    [
        ("run(Stop, () => Stop.block(why));", [(4, "Stop", "decision", "reason")]),
        (
            "run(PostToolUse, () => ({\n  modifiedResult }));\n"
            "run(Stop, () => ({ a: 1, systemMessage: '' }));",
            [(5, "PostToolUse", "modified_result"), (6, "Stop", "system_message")],
        ),
        ("// Stop.block()\n/* Stop.block()\n*/ `Stop.block(`; 'Stop.block(';", []),
        ("run(Stop, (e) => log({ reason: e.systemMessage }));", []),
    ],
)
def test_the_answers_that_a_script_gives(repo, body, uses):
    text = source(body, "Stop") + "\n// hookgen: PostToolUse\n"
    script = read_script(load_schema(), repo.hooks / "guard.mts", text.encode())
    assert [(use.line, use.event.name, *use.values) for use in script.uses] == uses


def test_install_says_what_a_host_will_not_do_or_send(repo):
    body = "run(PostToolUse, (event) => ({ modifiedResult: event.transcriptPath + event.model }));"
    said = install(repo, body, "PostToolUse", "--host", "vscode").text
    assert "line 4" in said and "sees the original" in said and "never has model" in said


def test_the_typed_tool_view_is_the_one_that_is_sent(repo):
    from hookgen_events import read_input

    install(repo)
    view = read_input(shell_call("claude")).tool.to_dict()
    for name, keys in (("Tool", view), ("ShellCommand", view["commands"][0])):
        body = re.search(rf"(?s)interface {name} {{.*?\n}}", (repo.root / TYPES).read_text())[0]
        declared = {key.lower() for key in re.findall(r"(?m)^  (\w+)\??:", body)}
        assert declared == {key.replace("_", "") for key in keys}
