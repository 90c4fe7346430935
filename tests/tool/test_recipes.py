"""The recipes' rules, in more cases than their own short tests hold."""

import runpy
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from hookgen.resources import TEMPLATES
from hookgen_events import PostToolUseInput, PreToolUseInput


def recipe(name):
    return SimpleNamespace(**runpy.run_path(str(TEMPLATES / f"recipes/{name}.py")))


def bash(command, cwd="/p", **fields):
    return PreToolUseInput(
        host="claude", tool_name="Bash", tool_input={"command": command}, cwd=cwd, **fields
    )


DANGEROUS = """rm -fr x
rm -r -f x
rm x -Rf
rm --force --recursive x
rm --rec --for x
\\rm -rf x
"rm" '-rf' x
true;rm -rf x
ls|xargs rm -rf
true||(rm -rf x)
sudo -u root -- rm -rf /
A=1 env B=2 rm -rf x
bash -lc "cd a && sudo rm -rf x"
sh -c "sh -c 'rm -rf x'"
eval rm -rf x
echo "$(rm -rf x)"
echo `rm -rf x`
echo 'rm -rf x' | sh
find . -exec rm -rf {} +
if true; then rm -rf x; fi
>log rm -rf x
Remove-Item -Recurse -Force x
git push -f
git -C a push origin main --force-with-lease
git push -uf origin main
mysql -e "DELETE  FROM users"
sqlite3 a.db 'Drop Table t'
docker exec db psql -c 'drop table t'""".splitlines()
HARMLESS = """echo 'rm -rf x'
echo rm -rf x
echo '$(rm -rf x)'
git commit -m "never rm -rf; git push --force"
rm -f x; ls -r
rm -r -- -f
git push --follow-tags
git push origin feature-fix
grep -rf patterns .
psql -c 'select 1'
echo "DROP TABLE t" > notes.md
bash build.sh
echo it's""".splitlines()


@pytest.mark.parametrize(
    "command",
    [*DANGEROUS, "ls\nrm -rf x", "rm \\\n -rf x", "psql <<E\nDELETE FROM t; -- it's\nE", *HARMLESS],
)
def test_block_dangerous(command):
    assert (recipe("block_dangerous").guard(bash(command)) is None) == (command in HARMLESS)


TOUCHING = """echo x > .env
echo x>>sub/../.ENV
cat <.env.local
cat ~/.ssh/id_rsa
echo x | sudo tee .claude/settings.local.json
make 2>.codex/hooks.json
cd .claude && echo {} > settings.json
sed -i s/a/b/ .agents/hooks/guard.py
rm -r .claude
mv .agents x
sh -c 'echo x > server.pem'
echo x > link
echo x > folder/settings.json
dd of=.env""".splitlines()
LEAVING = [
    "cat .claude/settings.json",
    "echo x > env.py 2>&1",
    "git commit -m 'ignore .env'",
    "rm .github/workflows/ci.yml",
    "ls .env",
]


@pytest.mark.parametrize(
    "command", [*TOUCHING, "apply_patch <<E\n*** Update File: .codex/hooks.json\nE", *LEAVING]
)
def test_protect_files(tmp_path, command):
    (tmp_path / "link").symlink_to(".env")
    (tmp_path / "folder").symlink_to(".claude")
    assert (recipe("protect_files").guard(bash(command, str(tmp_path))) is None) == (
        command in LEAVING
    )


def redacted(text):
    output = recipe("redact_secrets").redact(
        PostToolUseInput(host="codex", tool_name="Bash", tool_response=text)
    )
    return output.modified_result if output else text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"password": "a b", "port": 1}', '{"password": "[REDACTED]", "port": 1}'),
        ("AWS_SECRET_ACCESS_KEY=abc/def rest", "AWS_SECRET_ACCESS_KEY=[REDACTED] rest"),
        ("id AKIA" + "A" * 16, "id [REDACTED]"),
        ("Authorization: Bearer " + "x" * 20, "Authorization: Bearer [REDACTED]"),
        (
            "a\n-----BEGIN RSA PRIVATE KEY-----\nxx\n-----END RSA PRIVATE KEY-----\nb",
            "a\n[REDACTED]\nb",
        ),
        ("a -----BEGIN PRIVATE KEY-----\ncut off", "a [REDACTED]"),
        (
            "if token == other: task-runner-configuration",
            "if token == other: task-runner-configuration",
        ),
    ],
)
def test_redact_secrets(text, expected):
    assert redacted(text) == expected


def test_audit_log_is_safe_in_parallel_and_a_session_id_stays_in_its_folder(tmp_path):
    log_call = recipe("audit_log").log_call
    event = bash(
        "curl -H 'Authorization: Bearer abc' https://u:pw@h " + "x" * 1500,
        str(tmp_path),
        session_id="../../up",
    )
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(log_call, [event] * 200))
    (log,) = (tmp_path / ".agents/logs/audit").glob("*.jsonl")
    lines = log.read_text().splitlines()
    assert len(lines) == 200 and len(set(map(len, lines))) == 1
    assert "abc" not in lines[0] and ":pw@" not in lines[0]
