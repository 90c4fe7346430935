"""The spellings that block-dangerous sees through, with `any-forced-removal` counted as on."""

from support.guards import refuses, verdicts
from support.workshop import denials


@verdicts(
    r"""
wipe() { rm -rf out; }; wipe
trap 'rm -fr "$work"' EXIT
poetry run rm -rf out
git submodule foreach 'git push -f'
npx rimraf out
npx -y rimraf@5 out
pnpm rimraf out
lerna exec -- rm -rf out
mise exec node@22 -- rm -rf out
docker compose run --entrypoint "rm -rf out" web
pnpm -r --filter web rimraf out
yarn workspace web rimraf out
yarn workspaces foreach -A exec rm -rf out
sqlcmd -Q "DELETE Carts"
sqlcmd -Q "SELECT 1; DELETE TOP (9) FROM Carts"
mysql -e 'DELETE a, b FROM a JOIN b'
psql -c 'ALTER TABLE carts DROP total'
psql -c 'ALTER TABLE "Carts" DROP total'
npx shx rm -rf out
op run -- psql -c 'ALTER TABLE carts DROP COLUMN total'
aws-vault exec prod -- cqlsh -e 'DROP KEYSPACE shop'
mysql <<E⏎# don't keep it⏎DROP TABLE carts; # isn't used⏎E
cat >a <<'THE-END'⏎isn't⏎THE-END⏎rm -rf out
git -c a=b push origin +topic
git push --mirror spare
psql -c 'TRUNCATE carts'
psql -c 'truncate "Carts";'
psql --command='DROP TABLE carts'
mysql -Ne'DROP DATABASE shop'
mysql -e 'DELETE c FROM carts c'
mysql -e "select 'it\'s'; drop table t; select 'a'"
psql <<E⏎-- don't keep it⏎DROP⏎  TABLE carts; -- isn't used⏎E
psql -c "DO \$\$ BEGIN EXECUTE 'DROP TABLE carts'; END \$\$"
printf 'delete from carts;' | docker exec -i db psql
sqlcmd -Q "DROP DATABASE shop"
sudo -u postgres dropdb shop
mysqladmin -f drop shop
rd /s /q out
cmd //c rmdir //s //q out
PS> rd /s /q out
PS> cmd /c "del /f /s /q out\*"
PS> ri out -Rec -Fo
PS> gci out -Recurse | Remove-Item -Force
PS> gci out | % { Remove-Item $_ -Recurse -Force }
PS> Remove-Item out `⏎  -Recurse -Force
PS> Invoke-Sqlcmd -Query 'TRUNCATE TABLE carts'
""",
    r"""
git ls-files -z | xargs -0 git rm -rf --cached
git stash push -m '+ draft'
git push -o ci.skip origin topic
git push -o +x --dry-run --force
git commit -m push -f
psql -c '\dt' && grep -ri 'drop table' migrations
psql -c "SELECT 1 FROM log WHERE line = 'DROP TABLE carts'"
psql <<E⏎-- was: delete from carts⏎SELECT 1;⏎E
psql -f truncate.sql -d truncate
psql -c 'GRANT TRUNCATE ON carts TO app'
mysql -e 'SELECT TRUNCATE (price, 1) FROM carts'
sqlite3 a.db 'PRAGMA wal_checkpoint(TRUNCATE);'
sqlite3 a.db 'CREATE TABLE a (b REFERENCES c ON DELETE CASCADE)'
truncate -s 0 out.log
dropdb --help
sqlite3 a.db 'PRAGMA journal_mode = TRUNCATE ;'
yarn workspace web add rimraf
psql -d delete -c "ALTER TABLE a DROP CONSTRAINT b; ALTER TABLE a ALTER c DROP DEFAULT"
dropdb --version; npx rimraf --help; pnpm add -D rimraf
psql -c "COMMENT ON TABLE a IS 'exec: drop table #1 later'"
psql -c 'CREATE TRIGGER t BEFORE TRUNCATE OR DELETE ON a EXECUTE FUNCTION f()'
rmdir /srv/q
PS> Remove-Item out.log -Force -ErrorAction Ignore
PS> Remove-Item out -Recurse -Force -WhatIf
PS> Write-Host 'rd /s /q out'
PS> gci -Recurse -Filter *.pyc | Remove-Item -Force
PS> gci *.pyc -Recurse | Remove-Item -Force
PS> gci -Recurse | ? Length -eq 0 | Remove-Item -Force
PS> cmd /c del /q out.log
""",
)
def test_block_dangerous(line, is_refused):
    assert bool(denials(line, "/p", with_those_off=True)) == is_refused


def test_the_old_strictness_is_off():
    assert not denials("rm -rf out", "/p")


def test_a_line_past_the_readers_limits_is_refused():
    assert refuses("block_dangerous", "echo " + "$(" * 100 + "date" + ")" * 100)
