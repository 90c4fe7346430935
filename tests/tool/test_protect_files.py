"""What protect-files refuses, and the ordinary work that looks like it."""

import pytest

from support.guards import call, refuses, verdicts
from support.recipes import recipe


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
source .env
python show.py .env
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
rm -r .github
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
hookgen install --host codex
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
