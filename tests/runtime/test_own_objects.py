"""block-dangerous lets a line destroy what it made itself. The commands are only judged."""

from support.guards import verdicts
from support.workshop import denials


@verdicts(
    r"""
createdb a; make test; dropdb a
createdb a && psql a -f a.sql; dropdb a
createdb a && make test || dropdb a
createdb a | cat && dropdb a
set -e; createdb a && make; dropdb a
set -e; set +e; createdb a; dropdb a
set -e; createdb a | cat; dropdb a
(createdb a || exit 1); dropdb a
(make; createdb a || exit 1); dropdb a
! createdb a && dropdb a
echo $(createdb a) && dropdb a
createdb a || make && dropdb a
set -e; ! createdb a; dropdb a
set -e; until createdb a; do dropdb a; done
set -e; set +o errexit; createdb a; dropdb a
(set -e; make); createdb a; dropdb a
set -e; ssh box 'createdb a; dropdb a'
set -e; (make; createdb a; dropdb a) || true
createdb a && unset PGHOST && dropdb a
mysqladmin create a && mysqladmin --defaults-extra-file=live.cnf drop a
kubectl create ns a && aws eks update-kubeconfig --name live && kubectl delete ns a
psql -c 'create table t(a int)' -c 'drop table t'
psql <<E⏎create table t(a int);⏎drop table t;⏎E
mysql --force -e 'create table t(a int); drop table t'
psql -c 'create database a'; psql -c 'drop database a'
createdb a && dropdb b
dropdb --if-exists a; createdb a
createdb a || true; dropdb a
createdb a 2>/dev/null; dropdb a
sudo -u postgres createdb a || :; sudo -u postgres dropdb a
psql -l | grep -q a || createdb a; dropdb a
[ -f new ] && createdb a; dropdb a
if grep -q a b; then createdb a; else dropdb a; fi
createdb a && dropdb -h live a
createdb a && PGHOST=live dropdb a
createdb a && source live.env && dropdb a
createdb a && ssh box dropdb a
docker exec one createdb a && docker exec two dropdb a
createdb -T shop a && dropdb shop
createdb "$DB" && dropdb "$DB"
d=a && createdb $d && d=shop && dropdb $d
kubectl create ns a && kubectl --context live delete ns a
kubectl create ns a --dry-run=client -o yaml | kubectl apply -f -; kubectl delete ns a
kubectl create ns a && kubectl delete ns a b
kind create cluster --name a && kind delete cluster
psql -c 'create temp table t(a int); drop table t, users'
psql -c 'create temp table t(a int); drop table t; drop table t'
psql -c 'create temp table t(a int)' && psql -c 'drop table t'
psql -c 'create table if not exists t(a int); drop table t'
psql -c 'create table t(a int); drop database t'
psql -c 'create view t as select * from users; delete from t'
psql -c 'create table t(a int); set search_path to live; drop table t'
psql -c 'create table n as select * from t; drop table t; alter table n rename to t'
psql a -c 'create table t(a int)' && psql shop -c 'drop table t'
psql 'host=a dbname=a' -c 'create table t(a int)' && psql 'host=b dbname=a' -c 'drop table t'
sqlcmd -Q 'create table t(a int); update t set a = 1 drop table users'
mysql -e 'create table t(a int); use shop; drop table t'
psql -c 'begin; delete from a; commit; rollback'
psql -c 'begin; delete from a; end; rollback'
psql -c 'begin; delete from a; savepoint s; rollback to s; commit'
psql -c 'begin; rollback; delete from a'
psql -c 'delete from a; begin; rollback'
psql -c commit -c begin -c 'delete from a' -c commit -c rollback
psql -c begin -c 'delete from a' -f more.sql -c rollback
psql -c 'begin; delete from a'; psql -c rollback
psql -c "begin; delete from a; select 'rollback'"
mysql -e 'begin; drop table a; rollback'
mysql -e 'begin; delete from a; create table b(c int); rollback'
clickhouse-client -q 'begin; delete from a; rollback'
a=(/tmp/a ~/Documents); rm -rf "${a[@]}"
a=(/tmp/a); a+=("$b"); rm -rf "${a[@]}"
a=(/tmp/a); a[1]=/srv; rm -rf "${a[@]}"
a=(/tmp/a /srv); a=/tmp/b; rm -rf "${a[@]}"
a=(/tmp/a "$b"); rm -rf "${a[@]}"
a=(/tmp/a); mapfile -t a <list; rm -rf "${a[@]}"
a=("/tmp/a /srv"); rm -rf ${a[@]}
a=(/tmp/a); [ -d b ] && a=(/srv); rm -rf "${a[@]}"
a=(rm -rf /srv); "${a[@]}"
a=(-r -f); rm "${a[@]}" /srv/app
a=($(rm -rf /srv))
""",
    r"""
createdb a && psql a -f a.sql && dropdb a
createdb a && (cd web && make) && make test | tee log && dropdb a
set -o errexit; sudo -u postgres createdb a; make test; sudo -u postgres dropdb a
ssh box 'createdb a && make test && dropdb a'
createdb -T shop -U me a || exit 1; make test; dropdb --if-exists -f -U me a
db=t_$$; createdb $db; trap "dropdb $db" EXIT; make test
for n in a b; do createdb $n && make test && dropdb $n; done
set -euo pipefail; export PGHOST=db; createdb a; make test; dropdb a
docker exec db createdb a && make && docker exec db dropdb a
mysqladmin -u root -p create a && mysqladmin -u root -p -f drop a
kubectl create namespace a && kubectl -n a apply -f a.yml && kubectl delete ns a --wait=false
set -e⏎kind create cluster --name a⏎make test⏎kind delete cluster --name a
psql -v ON_ERROR_STOP=1 <<E⏎create table t(a int);⏎drop table t;⏎E
psql -c 'create temp table t(a int); drop table t'
psql -c 'CREATE TEMPORARY TABLE t AS SELECT 1; UPDATE t SET a = 2; DROP TABLE IF EXISTS t'
sqlite3 /srv/shop.db 'create table probe(a); delete from probe; drop table probe'
psql -c 'create database a' && psql a -f a.sql && psql -c 'drop database a'
psql -c 'begin; delete from a; rollback;'
psql -c BEGIN -c 'DROP TABLE a' -c ROLLBACK
psql <<E⏎BEGIN;⏎UPDATE a SET b = 1;⏎SELECT count(*) FROM a;⏎ROLLBACK;⏎E
mysql -e 'start transaction; delete from a; rollback'
a=(/tmp/a /tmp/b); rm -rf "${a[@]}"
declare -a a=(⏎  "/tmp/a b" # one⏎  /tmp/probe-*⏎); rm -rf -- "${a[@]}"
t=$(mktemp -d); a=("$t/a" "$t/b"); b=("${a[@]}" /tmp/c); rm -rf ${b[*]}
a=(a b); for n in "${a[@]}"; do rm -rf "/tmp/probe-$n"; done
a=(); rm -rf "${a[@]}"
for d in /tmp/a /tmp/b; do rm -rf "$d"; done
for n in {1..3}; do rm -rf /tmp/probe-$n; done
for a in x y; do for b in 1 2; do rm -rf "/tmp/$a/${b}"; done; done
""",
)
def test_what_the_line_made_or_spells_out(line, is_refused, tmp_path):
    assert bool(denials(line, tmp_path)) == is_refused
