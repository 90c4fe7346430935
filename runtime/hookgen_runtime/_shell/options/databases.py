"""The options of the databases' clients and tools. `__init__.py` explains the rows."""

_POSTGRES = (
    "abbreviates -h|--host= -p|--port= -U|--username= -w|--no-password -W|--password "
    "--maintenance-db="
)
_MYSQL = (
    "-h|--host= -P|--port= -S|--socket= -u|--user= -p|--password? --protocol= --bind-address= "
    "--default-character-set= --default-auth= --plugin-dir= --connect-timeout= --ssl-mode= "
    "--ssl-ca= --ssl-capath= --ssl-cert= --ssl-cipher= --ssl-key= --tls-version= -f|--force "
    "-v|--verbose -s|--silent"
)

SAME_AS = {
    **dict.fromkeys(("valkey-cli", "keydb-cli"), "redis-cli"),
    "mariadb": "mysql",
    "mariadb-admin": "mysqladmin",
}
ROWS = {
    "psql, createdb, dropdb, createuser, dropuser, pg_restore": _POSTGRES,
    "psql": (
        "-c|--command= -d|--dbname= -f|--file= -v|--set|--variable= -L|--log-file= -o|--output= "
        "-F|--field-separator= -P|--pset= -R|--record-separator= -T|--table-attr= -l|--list "
        "-1|--single-transaction -q|--quiet -A|--no-align -t|--tuples-only -X|--no-psqlrc"
    ),
    "createdb": (
        "-D|--tablespace= -E|--encoding= -l|--locale= -O|--owner= -S|--strategy= -T|--template= "
        "--lc-collate= --lc-ctype= --icu-locale= --locale-provider= -e|--echo"
    ),
    "createuser": "-c|--connection-limit= -g|--role= -e|--echo",
    "dropdb, dropuser": "-f|--force -i|--interactive -e|--echo --if-exists",
    "pg_restore": (
        "-d|--dbname= -f|--file= -F|--format= -j|--jobs= -n|--schema= -N|--exclude-schema= "
        "-t|--table= -I|--index= -P|--function= -T|--trigger= -S|--superuser= -L|--use-list= "
        "--section= --role= --restrict-key= -c|--clean -C|--create -l|--list"
    ),
    "mysql, mysqladmin": _MYSQL,
    "mysql": (
        "-e|--execute= -D|--database= --delimiter= --init-command= --prompt= --tee= "
        "--max-allowed-packet= -B|--batch -N|--skip-column-names"
    ),
    "mysqladmin": "-c|--count= -i|--sleep= --shutdown-timeout=",
    "redis-cli": (
        "-h= -p= -s= -a|--pass= -u= -n= -r= -i= -d= -t= --user= --cacert= --cert= --key= --sni= "
        "--pattern= --eval= --cluster= -c -x --tls --raw --scan"
    ),
    "alembic": "-c|--config= -n|--name= -x= --sql",
    "migrate": "whole-words -path= -database= -source= -ext= -dir= -all -f",
}
