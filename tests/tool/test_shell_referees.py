"""Every command that another parser finds, the runtime's reader finds too."""

import json
import random
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import tree_sitter
import tree_sitter_bash

from hookgen_runtime import shell_commands

BASH = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
PWSH = shutil.which("pwsh")
RESERVED = {b"if", b"then", b"fi", b"do", b"done"}
FOLDERS = ["/usr/bin", "/usr/sbin", "/usr/lib/git-core", "/etc/init.d", "/var/lib/dpkg/info"]

# In a form, C is more code, S a simple command, W a word and N a new name.
POSIX = {
    "C": [
        *["S"] * 8,
        *("C; C", "C\nC", "S && C", "S ||\nC", "S | S", "( C )", "{ C; }", "S # it's (\nC"),
        *("if C; then C; else C; fi", "while S; do C; break; done", "for x in W; do C; done"),
        *("case W in a|b) C;; (*) C;; esac", "f() { C; }; f", "function f { C; }; f"),
        *("N <<'E-1'\nit's \"$(\\\nE-1\nC", "N <<E\nit's $(N)\nE\nC", "[[ W < W ]] || C"),
        *("x=W; C", "x=(W W); C", "((1 << 2)); C", "! S"),
    ],
    "S": ["N", "N W", "N W W", "x=W N", "N W 2>&1", "N \\\n W", "N <<< W"],
    "W": [
        *("a", "a#b", "'; \"('", '"it\'s )"', "$'\\''", "\\;", "\\'", "$x", "${#x}", "done"),
        *("$( C )", '"a $( C ) b"', "`N a`", '"`N`"', "${y:-$( C )}", "$((1 + $(N) 1))", "<( C )"),
    ],
}
POWERSHELL = {
    "C": [
        *["S"] * 8,
        *("C; C", "C\nC", "S && S", "S |\nS", "& { C }", "S | N { C }", "S # it's (\nC", "$x = S"),
        *("if (S) { C } else { C }", "if ($x) { C } C", "foreach ($x in S) { C }", "$x=@(C)"),
        *("try { C } catch { C }", "function f($a) { C }", "do { C } while (S)", "return S"),
        *("switch (S) { 1 { C } default { C } }", "$h = @{ a = S; b = { C } }", "<# ' #> C"),
        *("(S).Trim('a', (S))", "[void](S)", "$x.y[0] += S", "'a' | S", "$x -eq (S)"),
    ],
    "S": ["N", "N W", "N W W", "& N W", "& 'N' W", "N W 2>&1", "N `\n W", "N -a:W", "N W,W"],
    "W": [
        *("a", "a#b", "'; \"('", '"it\'s )"', "'it''s'", '"a\\"', ".\\a\\", '"`""', "$x", "${a b}"),
        *("$(C)", '"a $(S) b"', "(S)", "{ C }", "@'\nit's \"\n'@", '@"\n" $(S)\n"@', "a`;b"),
    ],
}


def generated(forms, count):
    chance, names = random.Random(12), iter(range(10**9))

    def filled(text, depth):
        def fill(place):
            if place[0] == "N":
                return f"run{next(names)}"
            options = forms[place[0]]
            return filled(chance.choice(options) if depth else options[0], max(depth - 1, 0))

        return re.sub(r"\b[CSWN]\b", fill, text)

    return [filled("C; C", 6) for _ in range(count)]


def missed(expected, text, shell="posix"):
    found = shell_commands(text, shell=shell)
    assert not any(one.is_guess for one in found)
    return Counter(expected) - Counter(one.program for one in found)


def by_tree_sitter(text):
    """The programs that are named by a plain word, or None if it can't parse the text."""
    source = text.encode()
    root = BASH.parse(source).root_node
    names, nodes = [], [root]
    while nodes:
        node = nodes.pop()
        nodes += node.children
        if node.type != "command_name" or not re.fullmatch(rb"[\w./:+-]*[\w.:]", node.text):
            continue
        # Its own mistakes: it can take a reserved word, or the `1` of `a=$b/$1`, for a program.
        if node.text not in RESERVED and source[node.start_byte - 1] != ord("$"):
            names.append(node.text.decode().rpartition("/")[2].lower().removesuffix(".exe"))
    return None if root.has_error else names


def scripts():
    for path in sorted(path for folder in FOLDERS for path in Path(folder).glob("*")):
        try:
            with path.open("rb") as file:
                if re.match(rb"#!.*\b(ba|da)?sh\b", file.readline(80)):
                    yield path, path.read_text("utf-8", "replace")
        except OSError:
            continue


def test_the_scripts_of_this_machine():
    parsed = [(path, text, names) for path, text in scripts() if (names := by_tree_sitter(text))]
    if not parsed:
        pytest.skip("this machine has no shell scripts in the usual places")
    assert {path: lost for path, text, names in parsed if (lost := missed(names, text))} == {}


def test_generated_posix_lines():
    parsed = [(line, names) for line in generated(POSIX, 1500) if (names := by_tree_sitter(line))]
    assert len(parsed) > 1000
    assert {line: lost for line, names in parsed if (lost := missed(names, line))} == {}


PARSE_ONLY = """
$found = foreach ($line in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    $errors = $null
    $tree = [System.Management.Automation.Language.Parser]::ParseInput(
        $line, [ref]$null, [ref]$errors)
    $all = $tree.FindAll({ $args[0] -is [System.Management.Automation.Language.CommandAst] }, $true)
    if ($errors) { '' } else { ($all | ForEach-Object { $_.GetCommandName() }) -join ' ' }
}
ConvertTo-Json $found
"""


@pytest.mark.skipif(not PWSH, reason="needs PowerShell's pwsh on PATH")
def test_generated_powershell_lines(home):
    lines = generated(POWERSHELL, 1500)
    command = [PWSH, "-NoProfile", "-Command", PARSE_ONLY]
    done = subprocess.run(command, input=json.dumps(lines), capture_output=True, text=True)
    parsed = [(a, b.split()) for a, b in zip(lines, json.loads(done.stdout), strict=True) if b]
    assert len(parsed) > 1000
    assert {a: lost for a, names in parsed if (lost := missed(names, a, "powershell"))} == {}
