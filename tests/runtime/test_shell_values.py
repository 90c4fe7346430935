"""The values of the variables that a line sets, and the members that tell how a command starts."""

import random
import re
import shutil
import subprocess

import pytest

from hookgen_runtime import files_used, shell_commands
from hookgen_runtime._shell.words import has_glob, has_tilde, is_known

TEMPORARY = "/tmp/tmp.XXXXXXXXXX"


def show_in(line, shell="posix"):
    return next(one for one in shell_commands(line, shell=shell, cwd="/p") if one.program == "show")


def values(line, shell="posix"):
    """The arguments of `show` in each expansion. `?` is one that can't be known."""
    commands = shell_commands(line, shell=shell, cwd="/p")
    each = (one for command in commands if command.program == "show" for one in command._expanded)
    return {"|".join(word if is_known(word) else "?" for word in one.arguments) for one in each}


POSIX = {
    "x=a; show $x ${x}b \"$x\" '$x' \\$x": {"a|ab|a|$x|$x"},
    'x=\'a b\' e=; show $x "$x" $e "$e"': {"a|b|a b|"},
    "x=a; x=$x/b; show $x; x=c": {"a/b"},
    "x=a show $x": {"?"},
    "x=a; (x=b); x=c | cat; x=d & show $x": {"a"},
    "x=a; if t; then x=b; fi; show $x": {"a", "b"},
    "if t; then x=a; elif u; then x=b; else x=c; fi; show $x": {"a", "b", "c"},
    "if t; then x=a; elif u; then x=b; fi; show $x": {"a", "b", "?"},
    "x=a; if t; then x=b; else show $x; fi": {"a"},
    "x=a; t && x=b; show $x": {"a", "b"},
    "x=a; t && x=b && show $x": {"b"},
    "[ -d a ] && x=b; show $x": {"b", "?"},
    'for x in a \'b c\'; do show "$x" "$x.bak"; done': {"a|a.bak", "b c|b c.bak"},
    "x=a; while t; do show $x; x=b; done": {"a", "b", "?"},
    "x=a; read x; show $x": {"?"},
    "x=a; cat l | while read -r x; do show $x; done": {"?"},
    'x=a; x=b eval "show \\$x"': {"b"},
    't=$(mktemp -d "${TMPDIR:-/tmp}/a.XXX"); show "$t"': {"/tmp/a.XXX"},
    "x=(a b); y=a; y+=b; show $x $y ${z%a} $1 $(z)": {"?|?|?|?|?"},
    "export OUT=a; show ${OUT:?} ${OUT:-d}": {"a|a"},
    "show ${X:-d}": {"d", "?"},
    "x=a; sh -c 'show $x'": {"?"},
    "export x=a; sh -c 'show $x'": {"a"},
    "x=a env y=b sh -c 'show $x $y'": {"a|b"},
    "export x=a; ssh box 'show $x'": {"?"},
    'x=a; sudo sh -c "show $x"; sudo show $x': {"a"},
    "run='show a'; $run b": {"a|b"},
    "f() { x=b; }; x=a; f; show $x": {"a", "?"},
    "x=a; f() { show $x; }; x=b; f": {"a", "b"},
    "t=$(mktemp -d); trap 'show \"$t\"' EXIT": {TEMPORARY},
    "show $(mktemp -p /a) $(mktemp b.XXX) `mktemp -t c.XXX`": {
        "/a/tmp.XXXXXXXXXX|b.XXX|/tmp/c.XXX"
    },
    "top=$(pwd); cd a; show $top $PWD": {"/p|/p/a"},
}
WINDOWS = [
    ("powershell", "$X = 'a b'; show $x \"$x/c\" '$x' $x.Length", {"a b|a b/c|$x|?"}),
    ("powershell", "$x = 'a'; $x += 'b'; $y = 'a' + 'b'; $z = Get-Z; show $x $y $z", {"?|?|?"}),
    ("powershell", "$x = 'a'; if ($t) { $x = 'b' }; show $x", {"a", "b"}),
    ("powershell", "foreach ($x in 'a', 'b') { show $x }", {"a", "b"}),
    ("powershell", "$x = 'a'; $y = Join-Path $x b; show $y", {"a/b"}),
    ("powershell", "$x = 'a'; 1..2 | % { show $x; $x = 'b' }", {"a", "b", "?"}),
    ("cmd", 'set "X=a"\nshow %x%\\b %y%', {"a\\b|?"}),
    ("cmd", "set X=a& show %X%", {"a", "?"}),
]


@pytest.mark.parametrize("line", POSIX)
def test_values_in_a_posix_shell(line):
    assert values(line) == POSIX[line]


@pytest.mark.parametrize(("shell", "line", "expected"), WINDOWS)
def test_values_on_windows(shell, line, expected):
    assert values(line, shell) == expected


def test_a_word_tells_whether_its_glob_and_its_tilde_are_expanded():
    line = """g='*' h=~/a q='~'; for f in *.c; do show * '*' $g "$g" "$f" ~ '~' "$h" $q; done"""
    [show] = show_in(line)._expanded
    assert [at for at, word in enumerate(show.operands()) if has_glob(word)] == [0, 2, 4]
    assert [at for at, word in enumerate(show.operands()) if has_tilde(word)] == [5, 7]


def test_arguments_patterns_files_and_folders_use_the_values():
    line = 'work=$(mktemp -d); f=-rf; cd "$work"; rm $f a > $work/log'
    commands = shell_commands(line, cwd="/p")
    assert (commands[-1].arguments, commands[-1].cwd) == (["-rf", "a"], TEMPORARY)
    assert commands[-1].matches("rm --recursive a")
    assert files_used(commands) == [(f"{TEMPORARY}/a", "remove"), (f"{TEMPORARY}/log", "write")]


def test_env_and_path():
    show = show_in("export A=1; x=2; (export Z=1); B=$x env C=3 ./bin/Show.exe")
    assert (show.env, show.path) == ({"A": "1", "B": "2", "C": "3"}, "./bin/Show.exe")
    assert show_in("$env:Mode = 'a'; show", "powershell").env == {"MODE": "a"}
    assert show_in("A=1 make; show").env == {}


@pytest.mark.parametrize(
    ("line", "chain"),
    [
        ("uv run python3.12 -X dev -Bm show a", ["python3.12", "uv"]),
        ("py -3 -mshow a", ["py"]),
        ("mise exec node@20 go@1 -- show a", ["mise"]),
        ("mise -C web x -c 'show a'", ["mise"]),
    ],
)
def test_a_module_or_a_tool_is_unwrapped(line, chain):
    command, parents = show_in(line), []
    assert command.arguments == ["a"]
    while command := command.parent:
        parents.append(command.program)
    assert parents == chain


def test_a_script_of_python_is_not_unwrapped():
    assert len(shell_commands("python a.py -m show; python -c pass -m show")) == 2


# In a form, C is more code, T a test, V a variable's name and W a word. N numbers each `show`.
FORMS = {
    "C": [
        *["show N W W", "V=W"] * 3,
        *("C; C", "C; C; C", "( C )", "{ C; } | cat", "T && { C; }", "T || { C; }", "export V=W"),
        *("if T; then C; fi", "if T; then C; else C; fi", "for V in W k; do C; done", "unset V"),
        *("if C; T; then C; elif C; T; then C; else C; fi", "case a in a) C;; b) C;; esac"),
        *("for i in 1 2; do C; T && break; C; done", "fN() { C; }; C; fN", "V=W show N W"),
    ],
    "T": ["[ a ]", "[ ]"],
    "V": ["x", "y"],
    "W": ["a", "b", "'c d'", "''", "$V", '"$V"', "${V}e", "'$x'", '"${V:-f}"', "${V:-g}", '"h $V"'],
}


def generated(count):
    chance, numbers = random.Random(21), iter(range(10**9))

    def filled(text, depth):
        def fill(place):
            options = FORMS[place[0]]
            is_last = place[0] == "C" and depth <= 0
            return filled(chance.choice(options[:2] if is_last else options), depth - 1)

        return re.sub(r"[CTVW]", fill, text.replace("N", str(next(numbers))))

    return [filled("x=a; y=b; C; C; show N $x $y", 3) for _ in range(count)]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_what_bash_passes_is_among_the_values():
    """The lines hold only assignments, tests and `show`, which prints its arguments."""
    lines = generated(300)
    script = 'show() { local IFS="|"; echo "$*"; }\n' + "".join(f"( {one} )\n" for one in lines)
    done = subprocess.run(["bash"], input=script, capture_output=True, text=True, check=True)
    expected = {}
    for one in (one for line in lines for one in values(line)):
        expected.setdefault(one.partition("|")[0], set()).add(one)
    printed = [(one, expected[one.partition("|")[0]]) for one in done.stdout.splitlines()]
    told = [(one, options) for one, options in printed if "?" not in "".join(options)]
    assert len(told) > len(printed) * 0.6 > 300
    assert [(one, options) for one, options in told if one not in options] == []
