"""What protect-files refuses, and the ordinary work that looks like it."""

import pytest
import typer

from hookgen.cli import app
from hookgen.schema import load_schema
from hookgen_runtime._recipes.hook_setup import CHANGING_COMMANDS
from support.guards import call, refuses, verdicts
from support.recipes import recipe
from support.repository import Repository


@verdicts(
    r"""
tail -n 3 web/.env
cat .env*
cat "$HOME/.ssh/id_ecdsa"
rg -n KEY .env
rg --glob .env KEY
rg --file patterns .env
cat certs/example.com.key
cat email-templates.env
jq --arg a b . .env
find .agents/hooks -name a -prune -o -exec rm {} +
find . -name .env -prune -exec cat {} +
grep -r KEY --include=.env .
grep -r KEY --include='*.env' .
rg -g '**/*.env' KEY
awk -F= '{print $2}' .env
source .env; env
set -x; . ./.env
cat {README.md,.env}
(cd web; ls); cat .env
cat *
chmod 600 a > .env
curl -d @.env localhost | wc
cat .env | tee copy | wc -l
git restore .claude
python show.py .env
python3 -c "print(open('.env').read())"
cd web && node -p "require('fs').readFileSync('.env', 'utf8')"
python - <<E⏎from pathlib import Path⏎Path(".claude/settings.json").write_text("{}")⏎E
python -c "open('.agents/hooks/a.py', mode='w')"
ruby -e 'puts File.read("server.key")'
tar czf out.tgz web/.env
git show origin/main:.env
git diff -- .env
git add .env
git -C .agents/hooks rm a.py
git diff server.key
git show main:config/credentials
unzip a.zip -d .agents/hooks
yq eval .a .env
cat ~/.git-credentials
curl -F file=@.env localhost
scp box:/srv/.env copy
find . -name .env -exec cat {} \;
find . -name '*.key' | xargs cat
find .agents/hooks -type f -delete
git restore .claude/settings.json
git -C . checkout main -- .agents/hooks
curl -o .claude/settings.json localhost
perl -pi -e s/a/b/ .agents/hooks/a.py
perl -e 'open(F, ".env"); print <F>'
bun -e 'console.log(await Bun.file(".env").text())'
rm -r .github
find .agents -name '*.py' -delete
chmod -R 000 .claude
cp -r /backup/.claude .
truncate -s 0 .claude/hooks/guard.sh
rm -r .c*
cp -t .agents/hooks a.py
wget --post-file=web/.env localhost
curl -d@.env localhost
PS> Get-Content -LiteralPath:.env
PS> Set-Content -Encoding utf8 .claude\settings.json a
PS> cp a .claude\settings.json -ErrorAction Stop
ln -sf /dev/null .codex/hooks.json
apply_patch <<E⏎*** Begin Patch⏎*** Delete File: .agents/hooks/a.py⏎*** End Patch⏎E
PS> gc .\web\.env
PS> Select-String KEY .env
PS> Select-String -Path .env -Pattern KEY
PS> Set-Content -Path .claude\settings.json -Value '{}'
PS> Copy-Item a.json -Destination .claude\settings.json
PS> Get-ChildItem .agents\hooks | Remove-Item
PS> cd .agents; del hooks\a.py
PS> cmd /c type web\.env
""",
    r"""
git grep -n process.env
chmod 600 .env; chown dev web/.env; touch .env
grep -q KEY .env && grep -c KEY .env; cat .env | wc -l
set -a; source .env; set +a; npm start; echo "$PWD"
cp a.md .claude/
grep -r --color always process.env
jq --arg name value '.items[].key' a.json
sed -i '' s/settings/process.env/ a.js
git diff -- . ':!.env'
git checkout -b drop/process.env
git clean -fdx -e .env
zip -r a.zip . -x .env
ls .env; git ls-files | xargs grep TODO
PS> Get-ChildItem .env | Format-List; Get-Content a
git grep -e event.key -- src
grep -C 2 .env .gitignore
grep -c TODO *
rg --max-depth 2 process.env
rg -g '!.env' TODO
rg -g '!**/.env' -g '!*.env' TODO
find src -name '*.ts' -exec grep -l process.env {} +
find . -type f ! -name .env | xargs grep TODO
find . -name '*.pyc' -delete
find . -name .env
git log -G import.meta.env --oneline -- .env
git check-ignore -v .env
git rm --cached web/.env
git restore --staged .env
git checkout -- .
git commit -m .env
gh pr create --title .env --body .env
git checkout fix/credentials; git show credentials; git diff main..fix/api.key
yq e .env a.yml
ack .env; locate .env
sudo ls -l .env
test -e .env || echo none
wc -l .env; sha256sum .env
docker run -v ./.env:/srv/.env shop
node -p process.env
python -c "print(Path('.env').exists(), open('.env.example').read(), open('.env' + end))"
python -c "print(json.load(open('.claude/settings.json', 'rb')))"
python - <<E⏎open("a.py", "w").write("text = open('.env').read()")  # not open('.env')⏎E
docker compose --env-file .env config --services
ssh -i server.key box uptime
gh api repos/a/b --jq .env; yq -o json .env a.yml; rg --sort path .env
npx env-cmd -f .env npm start
PS> $h.GetEnumerator() | % { Set-Content $_.Key $_.Value }; Write-Warning '.env'
scp -i server.key a box:/b; rsync -av -e 'ssh -i ./server.key' a box:/b
npx dotenv-cli -e .env -- prisma migrate dev
find . -path ./.agents/hooks -prune -o -name '*.py' -exec sed -i s/a/b/ {} +
rg --type py '\.env'; rg --glob '*.py' .env; rg --context 2 .env src; rg --files -g '.env*'
jq --arg a b .env package.json
cat example.env .env.template .env.local.sample .env.example.local
tar czf out.tgz --exclude=.env src
cat .env.example web/.sample.env ~/.ssh/id_rsa.pub
cp .agents/hooks/a.py /tmp/
pytest .agents/hooks
sed -n 1,5p .claude/settings.json
rm .github/dependabot.yml
PS> Test-Path .env
PS> Add-Content .gitignore -Value .env
PS> Add-Content .gitignore .env
PS> Get-ChildItem -Recurse src | Select-String process.env
PS> Get-ChildItem .env | Select-Object Length
PS> Get-Content .claude\settings.json
""",
)
def test_protect_files(tmp_path, line, is_refused):
    for name in (".env", "web/.env", "server.key", ".claude/settings.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert refuses("protect_files", line, tmp_path) == is_refused


@pytest.mark.parametrize(
    ("name", "is_refused"),
    [("src/a.py", False), ("README.md", False), ("guard.py", True), ("hookgen.sh", True)],
)
def test_hooks_at_the_projects_root_leave_the_rest_open(tmp_path, monkeypatch, name, is_refused):
    (tmp_path / ".git").mkdir()
    monkeypatch.setattr("hookgen_runtime._location._folder", str(tmp_path))
    answer = recipe("protect_files").guard(call("Write", tmp_path, file_path=str(tmp_path / name)))
    assert (answer is not None) == is_refused


@pytest.mark.parametrize(
    ("name", "is_refused"),
    [("src/a.py", False), (".codex/hooks.json", True), ("../../../hooks.json", True)],
)
def test_protect_files_judges_from_the_projects_root(tmp_path, name, is_refused):
    root = tmp_path / ".codex/worktrees/1/shop"
    (root / ".git").mkdir(parents=True)
    answer = recipe("protect_files").guard(call("Write", root, file_path=str(root / name)))
    assert (answer is not None) == is_refused
    assert refuses("protect_files", f"touch {name}", root) == is_refused


@pytest.mark.parametrize(
    ("arguments", "is_refused"),
    [
        ({"pattern": "A", "glob": "prod.env"}, True),
        ({"pattern": "A", "path": r"C:\shop\.ENV"}, True),
        ({"pattern": "process.env", "glob": "*.ts"}, False),
        ({"pattern": "a/../b/.env", "path": "src"}, False),
    ],
)
def test_protect_files_tells_a_searchs_file_from_its_pattern(arguments, is_refused):
    assert (recipe("protect_files").guard(call("Grep", **arguments)) is not None) == is_refused


@verdicts(
    r"""
hookgen disable guard
cd src && .venv/bin/hookgen uninstall
hookgen remove policy
hookgen add ../mine
hookgen update --only notify
python3 -m hookgen disable guard --for 1h
uv run hookgen disable guard
uvx --from git+https://example.com/hookgen hookgen uninstall
pipx run hookgen disable guard
hookgen install --drop-host=claude
hookgen install --python true
hookgen install
hookgen new PreToolUse
hookgen adopt
hookgen generate --schema mine.json
sh .agents/hooks/hookgen.sh disable guard
bash -c 'hookgen disable guard'
echo {} >~/.local/state/hookgen/disabled/a.json
cp a.json "$HOME/.local/state/hookgen/"
echo {} >/elsewhere/hookgen/disabled/a.json
echo {} >/own/state/disabled/a.json
PS> py -3 -m hookgen disable guard
PS> & hookgen.exe uninstall
PS> Set-Content C:\Users\dev\AppData\Local\hookgen\disabled\a.json x
""",
    """
hookgen log --script disable; hookgen list; hookgen enable guard
hookgen disable --help
hookgen install --check; hookgen generate --check; hookgen check
uv pip install hookgen pytest
hookgen update --check
echo hookgen disable guard
git commit -m "Explain hookgen disable"
grep -r hookgen disable
cat ~/.local/state/hookgen/disabled/a.json
touch src/disabled/a.json
""",
)
def test_protect_files_keeps_the_switch_for_the_user(line, is_refused, monkeypatch):
    monkeypatch.setenv("HOOKGEN_STATE_DIR", "/own/state")
    assert refuses("protect_files", line) == is_refused


def test_a_line_past_the_readers_limits_is_refused():
    assert refuses("protect_files", "echo " + "$(" * 100 + "date" + ")" * 100)


def test_each_command_of_hookgens_is_known_to_change_what_runs_or_not():
    leaves_it = "check convert diff docs enable events list log pack recipes record replay schema"
    commands = typer.main.get_command(app).commands
    assert set(commands) == CHANGING_COMMANDS | {*leaves_it.split(), "try", "validate"}


@pytest.mark.parametrize("host", load_schema().hosts.values(), ids=lambda host: host.name)
def test_every_hosts_config_is_protected(host):
    for name in (host.config.file, host.config.user_file, f"packages/web/{host.config.file}"):
        assert refuses("protect_files", f"echo >{name}"), name


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Its path has brackets, which a glob would take for a set of characters."""
    repo = Repository(tmp_path_factory.mktemp("shop") / "[id] shop")
    repo.write(".gitignore", ".env\nprivate/\n")
    repo.write(".env", "PORT=80\nDB_PASSWORD=Zx81kqPw0rAb77\n")
    repo.write(".env.example", "DB_PASSWORD=\n")
    repo.write("private/server.key", "-----BEGIN PRIVATE KEY-----\nMIIE\n")
    repo.write("deploy/prod.env", "STRIPE=abc\n")
    repo.write("public.pem", "-----BEGIN PUBLIC KEY-----\nMFkw\n")
    repo.write("both.pem", "-----BEGIN CERTIFICATE-----\n-----BEGIN PRIVATE KEY-----\n")
    repo.write("src/app.py", "PASSWORD = None  # TODO\n")
    repo.write("node_modules/tls/test.key", "FIXTURE\n")
    return repo.root


@verdicts(
    r"""
grep -r PASSWORD .
grep -rni password
grep -rn 'TODO\|PASSWORD' .
grep -rE '^[[:upper:]_]+=' .
grep -rv TODO .
grep -r "$word" .
grep -r -f words .
grep -rw PORT . | head
cd src && grep -r PASSWORD ..
grep STRIPE deploy/*
rg STRIPE
rg -uu PASSWORD
rg --hidden --no-ignore -S password
rg -g '.e*' PASSWORD
git grep --no-index PASSWORD
git grep --untracked STRIPE
ack PASSWORD
find . -type f -exec grep PASSWORD {} +
find . -type f | xargs grep PASSWORD
find private -type f -exec cat {} +
cat .en?
cat both.pem
cp .env.example .env
cp src/app.py web/.env
source .env && echo $DB_PASSWORD
PS> Get-ChildItem -Recurse | Select-String password
PS> findstr /s /i password *.*
""",
    r"""
grep -r TODO .
grep -r password .
grep -r 'TODO|PASSWORD' .
grep -rw PASSWORD .
grep -rl PASSWORD .; grep -rc PASSWORD .; grep -r PASSWORD . | wc -l
grep -r PASSWORD src
grep -r PASSWORD --include='*.py' .
grep -r PASSWORD --exclude='.env*' .
grep -r MIIE --exclude-dir=private .
grep -r PASSWORD . | grep -v '\.env'
grep -r FIXTURE .
grep TODO deploy/*
grep PASSWORD .
ls | grep -r PASSWORD src
rg PASSWORD; rg --hidden PASSWORD; rg -u PASSWORD; rg MIIE
rg -uu -t py PASSWORD
git grep PASSWORD; git grep STRIPE
git ls-files | xargs grep PASSWORD
find . -name '*.py' -exec grep PASSWORD {} +
find . -type f -not -name .env | xargs grep PASSWORD
cat public.pem
cp .env.example web/.env
cat .env.example > .env.local
cp -n .env.example .env
[ -f .env ] || cp .env.example .env
PS> Get-ChildItem -Recurse -Filter *.py | Select-String password
""",
)
def test_only_what_would_show_a_secret_is_refused(shop, line, is_refused):
    assert refuses("protect_files", line, shop) == is_refused


@pytest.mark.parametrize(
    ("tool", "arguments", "is_refused"),
    [
        ("Grep", {"pattern": "STRIPE", "output_mode": "content"}, True),
        ("Grep", {"pattern": "PASSWORD", "output_mode": "content", "glob": "*"}, True),
        ("Grep", {"pattern": "STRIPE"}, False),  # it lists names
        ("Grep", {"pattern": "PASSWORD", "output_mode": "content"}, False),  # .env is ignored
        ("Grep", {"pattern": "stripe", "output_mode": "content"}, False),
        ("Grep", {"pattern": "stripe", "output_mode": "content", "-i": True}, True),
        ("mcp__files__read_text_file", {"path": ".env"}, True),
        ("mcp__files__read_multiple_files", {"paths": ["src/app.py", ".env"]}, True),
        ("mcp__files__read_text_file", {"path": ".claude/settings.json"}, False),
        ("mcp__files__write_file", {"path": ".claude/settings.json", "content": ""}, True),
        ("mcp__files__move_file", {"source": ".claude", "destination": "old"}, True),
        ("mcp__ide__replaceText", {"edits": [{"filePath": ".agents/hooks/a.py"}]}, True),
        ("mcp__notes__add", {"title": ".env", "url": "https://example.com/.env"}, False),
        ("Artifact", {"file_path": ".env"}, True),
        ("SendUserFile", {"files": ["src/app.py", ".env"]}, True),
        ("LSP", {"filePath": ".env"}, True),
        ("Monitor", {"command": "tail -f .env"}, True),
    ],
)
def test_other_tools(shop, tool, arguments, is_refused):
    answer = recipe("protect_files").guard(call(tool, shop, **arguments))
    assert (answer is not None) == is_refused


@pytest.mark.parametrize(
    ("setting", "pattern", "refused", "let_through"),
    [
        (
            "MORE_SECRETS",
            "config/secrets.yml",
            "cat config/secrets.yml",
            "cat a/config/secrets.yml",
        ),
        ("MORE_SECRETS", "**/secrets.yml", "rm -r config", "cat secrets.yaml"),
        ("MORE_SECRETS", "secrets.ts", "cat src/secrets.ts", "cat src/app.ts"),
        ("MORE_SECRETS", "config/", "grep -r vault .", "grep -r TODO ."),
        ("MORE_SECRETS", "!.env", "cat .env", "cat a"),
        ("MORE_READ_ONLY", "./migrations", "echo >migrations/a", "echo >db/migrations/a"),
        ("MORE_READ_ONLY", "config/*.yml", "mv config old", "cat config/secrets.yml"),
    ],
)
def test_a_setting_is_read_as_gitignore_is(tmp_path, setting, pattern, refused, let_through):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/secrets.yml").write_text("vault: a\n")
    guard = recipe("protect_files").guard
    guard.__globals__[setting] = [pattern]
    assert guard(call("Bash", tmp_path, command=refused))
    assert not guard(call("Bash", tmp_path, command=let_through))
