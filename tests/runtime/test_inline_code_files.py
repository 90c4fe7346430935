"""The files that inline code writes count for a rule. The code is only judged, never run."""

import pytest

from hookgen_runtime._rules.examples import example_call
from hookgen_runtime._rules.matching import matches_of
from hookgen_runtime._rules.reading import rule_from
from support.guards import verdicts


def is_denied(line, **conditions):
    shell = "powershell" if line.startswith("PS> ") else "posix"
    call = example_call({"command": line.removeprefix("PS> "), "shell": shell})
    return bool(matches_of([rule_from("rule", {**conditions, "deny": "No."})], call, "team"))


@verdicts(
    r"""
python -c "open('gen/a', 'w')"
python -c "p = Path('gen') / f'{n}.py'; p.open(mode='a')"
python -c "os.chdir('gen'); Path('a').write_text(b)"
f=gen/a; python -c "open('$f', 'r+')"
python -c "shutil.copy('a', 'gen/a')"
python -c "os.replace('gen/a', 'b')"
python -c "shutil.rmtree('gen')"
node -e "const p = path.join('gen', 'a'); fs.writeFileSync(p, b)"
node -e "require('fs').unlinkSync('gen/a')"
perl -e 'open(my $f, ">>", "gen/a")'
node -e 'const p = "gen/a"; console.log(`${fs.writeFileSync(p, b, {flag: "a"})}`)'
python -c "print(f'{Path(\"gen/a\").write_text(b)} bytes')"
perl -e 'open F, ">gen/a"'
ruby -e 'File.write("gen/a", b)'
php -r 'fopen("gen/a", "w");'
PS> git status; [IO.File]::WriteAllText('gen/a', $b)
""",
    r"""
python -c "open('a', 'w').write(open('gen/a').read())"
python -c "shutil.copy('gen/a', 'b')"
python -c "s = 'gen/a'.replace('gen/a', 'gen/b'); f.write('gen/a')"
python -c "print('''open('gen/a', 'w')''')"
python -c "names.remove('gen/a'); df.rename('gen/a', 'gen/b')"
python -c "print(f'() => {{ fs.unlinkSync(\"gen/a\") }}')"
node -e 'console.log(`\${fs.unlinkSync("gen/a")}`)'
PS> [IO.File]::ReadAllText('gen/a')
""",
)
def test_a_write_by_inline_code(line, is_refused):
    assert is_denied(line, write="gen/") == is_refused


def test_code_that_is_too_deeply_nested_may_write_any_file_that_it_names():
    name = "(" * 99 + "'gen/a'" + ")" * 99
    assert is_denied(f"""python -c "open({name}, 'w')" """, write="gen/")


@pytest.mark.parametrize(
    ("code", "is_matched"),
    [
        ("open('a.ts', 'w').write('console.log(1)')", True),
        ("p = Path('a.ts'); p.write_text(p.read_text().replace('log(', 'console.log('))", True),
        ("p = Path('a.ts'); p.write_text(p.read_text().replace('console.log(', 'log('))", False),
        ("open('a.md', 'w').write('console.log(1)')", False),
    ],
)
def test_the_lines_that_inline_code_adds(code, is_matched):
    assert is_denied(f'python -c "{code}"', write="*.ts", adds="console") == is_matched
