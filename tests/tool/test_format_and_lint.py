"""What format-on-edit and lint-feedback do to an edited file, and when."""

import pytest

from hookgen_events import PostToolUseInput, PreToolUseInput, StopInput
from hookgen_runtime import Formatters, Linters
from support.recipes import program, recipe


def about_to_edit(repo, name):
    arguments = {"file_path": str(repo.root / name)}
    return PreToolUseInput(
        host="claude", tool_name="Edit", tool_input=arguments, cwd=str(repo.root)
    )


def edited(repo, name, text):
    arguments = {"file_path": str(repo.write(name, text))}
    return PostToolUseInput(
        host="claude", tool_name="Edit", tool_input=arguments, cwd=str(repo.root)
    )


@pytest.mark.parametrize(
    ("name", "is_ours"),
    [
        ("a b.py", True),
        ("-c.py", True),
        ("vendor/a.py", False),
        ("../a.py", False),
        ("link.py", False),
        ("../my project 2/a.py", False),
    ],
)
def test_the_formatter_and_the_linter_keep_to_the_project_and_its_exclusions(repo, name, is_ours):
    repo.write("ruff.toml", 'extend-exclude = ["vendor"]\nfix = true\n')
    (repo.root / "link.py").symlink_to("../outside.py")
    event = edited(repo, name, "import   os\n")

    recipe("format_on_edit").format_now(event)
    answer = recipe("lint_feedback").lint_now(event)

    assert (repo.root / name).read_text() == ("import os\n" if is_ours else "import   os\n")
    assert "F401" in answer.additional_context if is_ours else answer is None


def test_the_formatter_and_the_linter_are_found_in_a_windows_environment(repo):
    program(repo.root / ".venv/Scripts/ruff", 'echo "ran $1" | tee -a log; false')
    event = edited(repo, "a.py", "")
    recipe("format_on_edit").format_now(event)
    assert "ran check" in recipe("lint_feedback").lint_now(event).additional_context
    assert (repo.root / "log").read_text() == "ran format\nran check\n"


@pytest.mark.parametrize("batch_file", ["tool.cmd", "tool.BAT"])
def test_a_batch_file_gets_no_name_that_cmd_would_run(repo, batch_file):
    program(repo.root / ".venv/Scripts" / batch_file, 'echo "$1" >> log')
    for file in ("a&calc.py", "plain.py"):
        Formatters({".py": batch_file}).after_edit(edited(repo, file, ""))
        Linters({".py": batch_file}).after_edit(edited(repo, file, ""))
    assert (repo.root / "log").read_text() == "./plain.py\n" * 2


def test_a_linters_own_trouble_is_no_finding(repo):
    program(repo.root / ".venv/bin/ruff", "echo no config; exit 2")
    assert recipe("lint_feedback").lint_now(edited(repo, "a.py", "")) is None


@pytest.mark.parametrize("style", ["concise", "grouped"])
def test_only_the_findings_that_the_agent_brought_are_reported(repo, style):
    linters = Linters({".py": f"ruff check --select F --output-format={style}"})

    def edit(text):
        linters.before_edit(about_to_edit(repo, "a.py"))
        return linters.after_edit(edited(repo, "a.py", text))

    repo.write("a.py", "import os\nimport re\nprint(re, 'a', x)\n")
    assert edit('\n\nimport os\nimport re\n\nprint(re, "a", x)\n') == ""
    assert "syntax" in edit("def (\n").lower()
    found = edit("import os\nimport re\nlen(x)\nprint(1, 'a')\n")
    assert all(part in found for part in ("a.py", "`re`", "3:5")) and "`os`" not in found


def test_a_finding_shows_no_secret(repo):
    program(repo.root / ".venv/bin/ruff", 'cat "$6"; false')
    answer = recipe("lint_feedback").lint_now(edited(repo, "a.py", 'password = "Xk29fj3kLm9s"'))
    assert 'password = "[REDACTED]"' in answer.additional_context


@pytest.mark.parametrize(
    ("formatter", "after"),
    [
        (': > "$1"', b"a\r\nb\r\n"),
        ('printf a > "$1"; kill -9 $$', b"a\r\nb\r\n"),
        (r'printf "A\nB\n" > "$1"', b"A\r\nB\r\n"),
        (r'printf "A\r\n" > "$1"; false', b"A\r\n"),
    ],
)
def test_a_formatter_neither_cuts_a_file_nor_changes_its_line_endings(repo, formatter, after):
    program(repo.root / ".venv/bin/fmt", formatter)
    event = edited(repo, "a.py", "")
    (repo.root / "a.py").write_bytes(b"a\r\nb\r\n")
    Formatters({".py": "fmt"}).after_edit(event)
    assert (repo.root / "a.py").read_bytes() == after


def test_a_package_of_a_monorepo_gets_its_own_formatter(repo):
    for folder, word in (("", "root"), ("web", "web")):
        program(repo.root / folder / "node_modules/.bin/prettier", f'echo {word} > "$2"')
    for name, word in (("web/src/a.ts", "web"), ("api/a.ts", "root")):
        recipe("format_on_edit").format_now(edited(repo, name, "x"))
        assert (repo.root / name).read_text() == f"{word}\n"


def test_rustfmt_gets_the_crates_edition_and_no_path_to_other_modules(repo):
    program(repo.root / ".venv/bin/rustfmt", 'echo "// $*"; cat')
    repo.write("Cargo.toml", '[workspace.package]\nedition = "2021"\n')
    repo.write("shop/Cargo.toml", "[package]\nedition.workspace = true\n")
    recipe("format_on_edit").format_now(edited(repo, "shop/src/lib.rs", "mod cart;\n"))
    assert (repo.root / "shop/src/lib.rs").read_text() == "// --edition 2021\nmod cart;\n"


@pytest.mark.parametrize("was_reported", [True, False])
def test_the_end_of_a_turn_formats_only_an_edit_that_was_reported_early(repo, was_reported):
    """Otherwise the edit was refused, and the change is the user's own."""
    hook = recipe("format_on_edit")
    hook.remember(about_to_edit(repo, "a.py"))
    event = edited(repo, "a.py", "x=1\n")
    if was_reported:
        event.tool_response = ""
        hook.format_now(event)
    assert (repo.root / "a.py").read_text() == "x=1\n"
    hook.format_later(StopInput(cwd=str(repo.root)))
    assert (repo.root / "a.py").read_text() == ("x = 1\n" if was_reported else "x=1\n")
