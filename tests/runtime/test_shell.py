import random

import pytest

from hookgen_runtime import shell_commands


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("A=1 /bin/LS 'a b' c\\ d # e", [["ls", "a b", "c d"]]),
        ("a | b && c; d &\ne", [["a"], ["b"], ["c"], ["d"], ["e"]]),
        ("sudo -n tee x", [["sudo", "-n", "tee", "x"], ["tee", "x"], ["x"]]),
        ("sh -c 'a \"b\"'", [["sh", "-c", 'a "b"'], ["a", "b"]]),
        ("a `b` c", [["a", "c"], ["b"]]),
        ("", []),
    ],
)
def test_commands(line, expected):
    assert [[one.program, *one.arguments] for one in shell_commands(line)] == expected


def test_redirections_are_no_arguments():
    (command,) = shell_commands("a <in 2>&1 >>'o ut' b &>all <<E\ntext\nE")
    assert (command.arguments, command.reads, command.writes) == (["b"], ["in"], ["o ut", "all"])
    assert command.stdin == "text\n"


def test_no_line_fails_or_hides_what_comes_before_it():
    chance = random.Random(7)
    pieces = [*"'\"`\\()$<>|&;#\n ", "<<E\n", "\nE\n", "sh ", "sudo ", "eval ", "a"]
    for _ in range(2000):
        line = "first; " + "".join(chance.choices(pieces, k=chance.randrange(30)))
        assert "first" in [command.program for command in shell_commands(line)]


def table(text):
    """Rows of `line => result`. A pilcrow is a line break."""
    return [row.replace("¶", "\n").split(" => ") for row in text.strip().splitlines()]


def shown(line, shell="posix"):
    return " · ".join(
        " ".join([one.program, *one.arguments]) for one in shell_commands(line, shell=shell)
    )


def last(line, shell="posix"):
    return shell_commands(line, shell=shell)[-1]


POSIX = r"""
f() { a; }; function g { b; }; function h() (c) => a · b · c
$'\x72m' $'it\'s' $"b" r""m => rm it's b rm
a "b\"c" 'd\' "e\f" => a b"c d\ e\f
r\¶m -rf \¶ x => rm -rf x
a <<'END-OF-DOC'¶it's $(no)¶END-OF-DOC¶b 'c' => a · b c
a <<A && b <<-B¶it's¶A¶	it's¶	B¶c => a · b · c
a <<'E'¶make \¶E¶b => a · b
a <<E¶make \¶E¶it's¶E¶b 'c' => a · b c
a <<E¶"$(b)" `c` \$(no)¶E => a · b · c
a <<E $(b¶c)¶no¶E => a $(b¶c) · b · c
x=$(a <<E¶it's¶E)¶b 'c' => a · b c
x="$(a "$(b ")")")" c => c · a $(b ")") · b )
x=`a \`b\`` => a · b
x=${y:-$(a)} z="${y//'"'/}"; b "c" => a · b c
x="${y:-'$(a)'}" => a
x=$((1 << 2))¶a¶2 => a · 2
((x << $(a)))¶((b); c) => a · b · c
x=(no $(a) # it's¶ no); x[1]+=2 b 'c' => a · b c
case $(a) in no|no) b;; (no) c;& *) d;;& esac; e => a · b · c · d · e
x=$(case y in no) a;; no) b¶esac); c => a · b · c
for x in y; do a; done; for x do b; done => for x in y · a · for x · b
for ((x=0; x<2; x++)); do a; done => for · a
if ! a; then b; elif c; else d; fi; until e; do f; done => a · b · c · d · e · f
time { a; }; coproc N { b; } => a · b
[[ a > b && ( c || $(d) ) ]] && e => [[ a > b && ( c || $(d) ) ]] · d · e
a <(b) >(c) !(no) -r => a <(b) >(c) !(no) -r · b · c
a if { done } b#c 2 >x {fd}>y => a if { done } b#c 2
a it's; b => a it's · b
a "b; c => a "b · c
a <<NEVER¶b => a · b
'C:\Tools\Git.EXE' x; npm.cmd => git x · npm
trap 'a "$x"' EXIT; trap - INT => trap a "$x" EXIT · a $x · trap - INT
"""
POWERSHELL = r"""
Remove-Item "C:\app\" -Force; echo "b" => remove-item C:\app\ -Force · write-output b
del a,b; gc c | % { ri $_ } => remove-item a b · get-content c · foreach-object · remove-item $_
a `¶ b |¶ c¶ | d => a b · c · d
if (a) { b } elseif (c) { d } else { e } f => a · b · c · d · e · f
try { a } catch [X] { b } finally { c } => a · b · c
foreach ($x in a) { b }; function F($y) { return c } => a · b · c
$x = a; $y=b; [int]$z += c; $h = @{ k = d; l = 1 } => a · b · c · d
& 'C:\My Tools\git.exe' push; . .\a.ps1; & { b } => git push · a.ps1 · b
a 'it''s' "b`"c""d" '$(no)' "$(e)" => a it's b"c"d $(no) $(e) · e
a <# it's¶no #> b # no => a b
$x = @'¶it's $(no)¶'@¶a => a
$x = @"¶" $(a)¶"@¶b => a · b
'no'; 5; $no.Call((a)); 7z x => a · 7z x
a --% b;c | d => a b;c · d
git log --format=%h,%s => git log --format=%h,%s
Microsoft.PowerShell.Management\Remove-Item a => remove-item a
rm -r -fo a => remove-item -r -fo a
rm -rf a => remove-item -rf a · rm -rf a
rd /s /q a => remove-item /s /q a · rd /s /q a
"""
CMD = r"""
rd /s /q "C:\a b\" & b && c || d | e => rd /s /q C:\a b\ · b · c · d · e
@RD/s/q a => rd /s/q a
r^d a^&b 'c & d' => rd a&b 'c · d'
a ^¶ b => a b
if not exist "a b" (c) else (d) => c · d
if /i "%a%"=="b" c & if a equ b d & if a == b e => c · d · e
for /d %x in (a b) do rd %x => rd %x
for /f %x in ('a ^| b') do (c) => a · b · c
rem a & no¶:: no¶b (c) => b (c)
"""


@pytest.mark.parametrize(
    ("shell", "line", "expected"),
    [
        (shell, *row)
        for shell, rows in (("posix", POSIX), ("powershell", POWERSHELL), ("cmd", CMD))
        for row in table(rows)
    ],
)
def test_syntax(shell, line, expected):
    assert shown(line, shell) == expected
    saved = "\ufeff" + line.replace("\n", "\r\n")
    assert shown(saved, shell) == expected


def test_powershell_takes_typographic_signs_for_plain_ones():
    assert shown("a \u2013Force \u201cb; c\u201d", "powershell") == "a -Force b; c"


RUN_RM = r"""sudo -u app -- rm -rf x
sudo -Eu app A=1 rm -rf x
sudo --unheard-of value rm -rf x
sudo -i <<E¶rm -rf x¶E
su app -c 'rm -rf x'
runuser app -c 'rm -rf x'
runuser -u app -- rm -rf x
bash -login +n -c 'rm -rf x'
env -i -u A B=1 rm -rf x
env -S 'rm -rf x'
time -p nice -n 5 nohup timeout -s KILL 5 rm -rf x
flock lock -c 'rm -rf x'
xargs -0 -I {} -n1 rm -rf x
find . -exec a {} + -execdir rm -rf x \; -print
parallel -j 4 rm -rf x
parallel ::: a 'rm -rf x'
watch -n 1 'a; rm -rf x'
git -C a submodule --quiet foreach --recursive 'rm -rf x'
git rebase -i main --exec='rm -rf x'
rtk rm -rf x
rtk proxy rm -rf x
docker --context a container exec -it -e A=1 web rm -rf x
docker run --rm --network host --cpus 2 node rm -rf x
docker-compose -f a.yml exec -T db sh -c 'rm -rf x'
podman compose run web rm -rf x
kubectl -n a exec pod -c b -- rm -rf x
uv run --with a rm -rf x
poetry -C a run rm -rf x
conda run -n a rm -rf x
pnpm --filter a -r exec rm -rf x
npm exec -- rm -rf x
npx -c 'rm -rf x'
yarn workspace a exec rm -rf x
bash -o pipefail -euc 'rm -rf x' name
bash -c "$(cat <<'E'¶a¶rm -rf x¶E¶)"
bash <(echo rm -rf x)
. /dev/stdin <<< 'rm -rf x'
eval "a;" rm -rf x
ssh -p 22 host -t 'cd a && rm -rf x'
ssh host sudo bash -c 'rm -rf x'
ssh host <<E¶rm -rf x¶E
wsl.exe -d Ubuntu -- rm -rf x
printf '%s\n' a 'rm -rf x' | tee log | sudo sh -s b
echo -e 'a\nrm -rf\x20x' | sh
{ echo a; echo rm -rf x; } | (cd b; sh)
echo 'rm -rf x' | xargs -I{} sh -c {}
$SUDO rm -rf x
$(which rm) -rf x
pwsh -NoProfile -ExecutionPolicy Bypass -c "bash -c 'rm -rf x'"
pwsh -enc cgBtACAALQByAGYAIAB4AA==
echo 'rm -rf x' | pwsh -Command -
cmd //d //c "a & rm -rf x"
cmd /s/c start "a title" /b call rm -rf x
powershell "iex 'rm -rf x'"
pwsh -c "'rm -rf x' | iex"
pwsh -c "Start-Process -Verb RunAs cmd -ArgumentList '/c','rm -rf x' -Wait"
"""
RUN_NO_RM = r"""xargs git rm -rf x
xargs -0 -r git rm -rf x
sudo -n git rm -rf x
sudo -u rm ls
docker rm -f x
docker exec rm ls
pnpm -r rm x
npm run rm
command -v rm
find . -name rm -o -name x
ssh rm ls
bash rm -rf x
bash -c 'echo "$@"' name 'rm -rf x'
bash -n <<E¶rm -rf x¶E
bash a.sh <<E¶rm -rf x¶E
ssh host 'cat > a.sh' <<E¶rm -rf x¶E
echo 'rm -rf x' > a.sh; ls | sh
pwsh -File a.ps1 rm
"""


@pytest.mark.parametrize("line", RUN_RM.splitlines())
def test_a_command_that_another_runs_is_found(line):
    assert "rm -rf x" in shown(line.replace("¶", "\n")).split(" · ")


@pytest.mark.parametrize("line", RUN_NO_RM.splitlines())
def test_a_word_that_nothing_runs_is_no_command(line):
    assert "rm" not in [one.program for one in shell_commands(line.replace("¶", "\n"))]


def test_code_is_read_in_the_shell_that_gets_it():
    found = shell_commands(r"""cmd /c pwsh -c "wsl a\b" """, shell="powershell")
    assert [one.shell for one in found][:4] == ["powershell", "cmd", "powershell", "posix"]


def test_an_alias_that_is_a_program_outside_windows_is_both_in_a_posix_line():
    _, cmdlet, program = shell_commands("pwsh -c 'rm a'")
    assert (cmdlet.program, program.program) == ("remove-item", "rm")


@pytest.mark.parametrize(
    ("shell", "line", "expected"),
    [
        ("posix", "db <<< 'a b'", "a b"),
        ("posix", "db <<-E\n\ta \\$b 'c'\n\tE", "a $b 'c'\n"),
        ("posix", "cat <<E | sed s/x/y/ | db\na\nE", "a\n"),
        ("posix", "echo -n a b |\n db", "a b"),
        ("posix", "printf '%s=%-3d%%;' a 1 b 2 | db", "a=1%;b=2%;"),
        ("posix", "sudo echo a | docker exec -i x sh -c db", "a\n"),
        ("posix", "db < <(echo a)", "a\n"),
        ("posix", "if x; then db; fi <<E\na\nE", "a\n"),
        ("posix", "echo a | db <<< b", "b"),
        ("posix", "echo a; db", ""),
        ("posix", "echo a | wc | db", ""),
        ("powershell", "'a', \"b\" | db", "a\nb\n"),
        ("powershell", "@'\na\n'@ | db", "a\n"),
        ("powershell", "echo a b | db", "a\nb\n"),
        ("cmd", "echo a b| db", "a b\n"),
    ],
)
def test_stdin(shell, line, expected):
    found = shell_commands(line, shell=shell)
    assert [one.stdin for one in found if one.program == "db"] == [expected]


def test_piped_from():
    a, b, sudo, c, d = shell_commands("a | b |& sudo c || d")
    assert [one.piped_from for one in (a, b, sudo, c, d)] == [None, a, b, b, None]
    assert last("gci | % { ri $_ }", "powershell").piped_from.program == "get-childitem"


@pytest.mark.parametrize(
    ("shell", "line", "reads", "writes"),
    [
        ("posix", "a <>b >|c >&d 3<&- 2>&1", ["b"], ["b", "c", "d"]),
        ("posix", "while a; do b; done <c >d", ["c"], ["d"]),
        ("posix", "[[ a > b ]]", [], []),
        ("powershell", r"a *>> .\b 2>&1 >'c d'", [], [r".\b", "c d"]),
        ("powershell", "'text' > a", [], ["a"]),
        ("cmd", r'>a\b c 2>&1 < "d e"', ["d e"], [r"a\b"]),
    ],
)
def test_files(shell, line, reads, writes):
    found = shell_commands(line, shell=shell)
    assert [name for one in found for name in one.reads] == reads
    assert [name for one in found for name in one.writes] == writes


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ("rm x -vrf", "-r", True),
        ("rm -R", "-r", False),
        ("rm -- -r", "-r", False),
        ("rm --rec", "--recursive", True),
        ("rm --force", "-r", False),
        ("git --force-with-lease=a", "--force-with-lease", True),
        ("git --force-with-lease", "--force", False),
        ("git --force", "--force-with-lease", False),
        ("git -m -n", "-n", False),
        ("git -amnote", "-n", False),
        ("git -nm note", "-n", True),
        ("find . -delete", "-delete", True),
        ("find . -depth", "-delete", False),
        ("Remove-Item -rEc", "-Recurse", True),
        ("Remove-Item -Recurse:$true", "-Recurse", True),
        ("Remove-Item -Recurse:$False", "-Recurse", False),
        ("Remove-Item -Force -Verbose", "-r", False),
        ("Remove-Item -Filter a", "-Force", False),
        ("rd /Q/S a", "/s", True),
        ("rd //s a", "/s", True),
        ("rd /srv/s", "/s", False),
    ],
)
def test_has_option(line, name, expected):
    assert last(line).has_option(name, valued="-m") is expected


def test_values_and_operands():
    grep = last("grep -rnA 3 -ea --regexp=b --regexp c - d -- -e")
    assert grep.option_values("-e", "--regexp", valued="-A") == ["a", "b", "c"]
    assert grep.operands("-A -e --regexp") == ["-", "d", "-e"]
    cmdlet = last("sc -Pa a -Value:b c", "powershell")
    assert cmdlet.option_values("-Path", "-Value") == ["a", "b"]
    assert cmdlet.operands("-Path") == ["c"]
    assert last("del /q /a:h a", "cmd").operands() == ["a"]
    assert last("rm /a").operands() == ["/a"]


@pytest.mark.parametrize("folder", ["a", "`pwd`", "$(pwd)", "''"])
def test_subcommand(folder):
    push = shell_commands(f"git -C {folder} --no-pager push -f b")[0].subcommand("-C -c")
    assert (push.program, push.arguments) == ("push", ["-f", "b"])


def test_an_unknown_shell_is_named():
    with pytest.raises(ValueError, match="fish"):
        shell_commands("a", shell="fish")


@pytest.mark.parametrize(
    ("shell", "opener", "closer"),
    [
        ("posix", 'a "$(', ')"'),
        ("posix", "{ ", "; }"),
        ("posix", "sudo ", ""),
        ("powershell", "& { ", " }"),
        ("cmd", "(", ")"),
    ],
)
def test_past_the_limit_of_nesting_every_word_may_be_a_program(shell, opener, closer):
    for depth, is_guess in ((39, False), (41, True), (2000, True)):
        found = shell_commands(f"{opener * depth}rm -rf x >out{closer * depth}", shell=shell)
        assert {one.is_guess for one in found} == {is_guess}
        assert any(one.program in ("rm", "remove-item") and one.has_option("-f") for one in found)
        assert any(one.writes == ["out"] for one in found)


def test_text_that_multiplies_is_past_the_limits_and_a_long_line_is_not():
    assert last("echo a" + " | (cat; cat)" * 60).is_guess
    assert not last("echo 'a b' | sh; " * 2000).is_guess


@pytest.mark.parametrize("shell", ["posix", "powershell", "cmd"])
def test_no_text_fails(shell):
    chance = random.Random(12)
    pieces = [*"'\"`\\()$<>|&;#\n {}[]@^%=,-/!\r\0\ud800", "$(", "${", "$'", "((", "@'\n", '@"\n']
    pieces += [f" {word} " for word in (POSIX + POWERSHELL + CMD + RUN_RM).split()]
    for _ in range(3000):
        line = "".join(chance.choices(pieces[: chance.choice([36, None])], k=chance.randrange(20)))
        found = shell_commands(f"first\n{line}", shell=shell)
        assert found[0].program == "first", line
        assert not any(one.has_option("--unheard-of-option", "/~") for one in found), line
