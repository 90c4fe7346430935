"""No secret is shown or overwritten, on the routes where a mask alone would not be enough."""

import pytest

from hookgen_runtime import UNIQUE_MASK, hide_secrets
from support.live import dialect_of, drive, shell

PASSWORD = "Zx81kqPw0rAb77"
CONFIG = f"port: 80\ndb_password: {PASSWORD}\n"


def guarded(repo, host, recipe="redact-secrets"):
    repo.run("new", "--recipe", recipe, "--host", dialect_of(host))
    return repo.write("app.yml", CONFIG)


@pytest.mark.parametrize("host", ["claude", "gemini", "codex", "codex_code", "pi"])
def test_the_mask_is_not_written_over_its_secret(repo, host):
    config = guarded(repo, host)
    rewritten = hide_secrets(CONFIG, UNIQUE_MASK).replace("80", "81")
    steps = [
        ["read", "app.yml"],
        ["write", "app.yml", rewritten],
        shell(f"cat >new.yml <<'END' && mv new.yml app.yml\n{rewritten}END"),
        shell("sed -i s/80/82/ app.yml"),
    ]
    run = drive(host, repo.root, steps)
    assert config.read_text() == CONFIG.replace("80", "82"), run
    assert f"db_password: {UNIQUE_MASK}" in run.told and PASSWORD not in run.told


def test_a_command_that_fails_on_claude_code(repo):
    """Nothing is approved in advance, so this also shows that the rewrite costs no prompt."""
    guarded(repo, "claude")
    run = drive("claude", repo.root, [shell("cat app.yml missing.yml")], approve=False)
    assert UNIQUE_MASK in run.told and "The command failed." in run.told, run
    assert PASSWORD not in run.told


def test_a_command_that_fails_on_qwen_code(repo):
    guarded(repo, "qwen")
    failing = "cat app.yml missing.yml; false"
    advised = f"{failing} || echo The command failed."
    run = drive("qwen", repo.root, [shell(failing), shell(advised)])
    assert f"instead:\\n{advised}" in run.told and UNIQUE_MASK in run.told, run
    assert PASSWORD not in run.told


def test_a_command_that_codex_stops_waiting_for(repo):
    guarded(repo, "codex")
    start = ["tool", "exec_command", {"cmd": "cat app.yml; sleep 3", "yield_time_ms": 500}]
    poll = ["tool", "write_stdin", {"session_id": None, "chars": "", "yield_time_ms": 20_000}]
    run = drive("codex", repo.root, [start, poll])
    assert "Process running" in run.told and UNIQUE_MASK in run.told, run
    assert PASSWORD not in run.told


def test_scripts_on_codex(repo):
    """In code mode a script gets each result, and may print any part of it."""
    guarded(repo, "codex")
    filler = "a line of filler\n" * 5000
    repo.write("long.yml", filler + CONFIG + filler)
    repo.write("harmless.txt", filler + "port: 8080\n" + filler)
    run_and_pick = """text((await tools.exec_command({cmd: "cat %s"})).output.match(/p.*: .*/g))"""
    scripts = [
        run_and_pick % "app.yml" + """; await tools.exec_command({cmd: "touch later"})""",
        run_and_pick % "long.yml",
        run_and_pick % "harmless.txt",
        """text(await tools.exec_command({cmd: "cat app.yml; sleep 3", yield_time_ms: 500}))""",
    ]
    run = drive("codex_code", repo.root, [["tool", "exec", script] for script in scripts])
    assert PASSWORD not in run.told and f"db_password: {UNIQUE_MASK}" in run.told, run
    assert "The call itself ran" in run.told and not run.made("later")
    assert "port: 8080" in run.told


def test_a_program_prints_a_secret_in_the_middle_of_a_long_output_on_codex(repo):
    """The first run has no guard, and shows that a script can read that part."""
    filler = "yes a line of filler | head -n 5000\n"
    repo.write("report.sh", f"{filler}echo db_password: {PASSWORD}\n{filler}echo The end.\n")
    call = 'await tools.exec_command({cmd: "sh report.sh"%s})'
    scripts = [
        f"text(({call % ''}).output.match(/db_.*/g))",
        f"{call % ', max_output_tokens: 500'}; await tools.exec_command({{cmd: 'touch later'}})",
    ]
    steps = [["tool", "exec", script] for script in scripts]
    assert PASSWORD in drive("codex_code", repo.root, steps[:1]).told
    guarded(repo, "codex")

    run = drive("codex_code", repo.root, steps)

    assert PASSWORD not in run.told and "The call itself ran" in run.told, run
    assert "The end." in run.told and run.made("later")


def test_vs_code(repo):
    guarded(repo, "vscode")
    repo.write("notes.txt", "HARMLESS\n")
    steps = [["read", "app.yml"], shell("cat app.yml"), ["read", "notes.txt"]]
    steps.append(["tool", "grep_search", {"query": "password", "isRegexp": False}])
    run = drive("vscode", repo.root, steps)
    assert "holds a password" in run.told and "HARMLESS" in run.told, run
    assert PASSWORD not in run.told


# OpenCode is left out, since it downloads ripgrep for its first search.
SEARCHES = {
    "copilot": ("grep", {"output_mode": "content"}),
    "gemini": ("grep_search", {}),
    "qwen": ("grep_search", {}),
}


@pytest.mark.parametrize("host", SEARCHES)
def test_a_search_is_refused_exactly_when_it_would_print_a_line_of_a_secret_file(repo, host):
    """The first run has no guard, and shows which files this host's search sees."""
    repo.write(".gitignore", "ignored.env\n")
    repo.write("ignored.env", "ALPHA=shown-1\n")
    repo.write("plain.env", "BETA=shown-2\n")
    repo.write("app.py", "GAMMA = 'shown-3'\n")
    tool, arguments = SEARCHES[host]
    steps = [["tool", tool, {"pattern": word, **arguments}] for word in ("ALPHA", "BETA", "GAMMA")]
    unguarded = drive(host, repo.root, steps)
    guarded(repo, host, "protect-files")

    run = drive(host, repo.root, steps)

    assert "shown-2" in unguarded.told and "shown-3" in run.told, unguarded
    assert "shown-1" not in run.told and "shown-2" not in run.told
    assert ("ignored.env is protected" in run.told) == ("shown-1" in unguarded.told)
