"""Seeded passwords in the forms that people keep them in. Tests and the benchmark share them."""

import json
import random
import shlex
import string
from urllib.parse import quote
from xml.sax.saxutils import escape

from hookgen_runtime import hide_secrets

LETTERS_AND_DIGITS = string.ascii_letters + string.digits
ALPHABETS = {
    "Django": string.ascii_lowercase + string.digits + "!@#$%^&*(-_=+)",
    "eight signs": LETTERS_AND_DIGITS + "!@#$%^&*",
    "six signs": LETTERS_AND_DIGITS + "!@.-_*",
    "every sign": LETTERS_AND_DIGITS + string.punctuation,
    "letters and digits": LETTERS_AND_DIGITS,
    "base64": LETTERS_AND_DIGITS + "+/",
    "hex": "0123456789abcdef",
}
LENGTHS = (12, 16, 20, 32, 50, 64)


def in_double_quotes(value):
    return json.dumps(value)[1:-1]


def in_python(value):
    return value.replace("\\", "\\\\").replace("'", "\\'")


def in_shell(value):
    return shlex.quote(f" {value}")[2:-1]


def in_yaml(value):
    return value.replace("'", "''")


def in_url(value):
    return quote(value, safe="")


# Each form, and how it spells a value.
FORMS = [
    ("SECRET_KEY=«»", str),
    ("DB_PASSWORD=«»", str),
    ("DB_PASS=«» # rotate it", str),
    ('API_TOKEN="«»"', in_double_quotes),
    ("export DB_PASSWORD='«»'", in_shell),
    ("export JWT_SECRET=«»", str),
    ("SECRET_KEY = '«»'", in_python),
    ('SECRET_KEY = "django-insecure-«»"', in_double_quotes),
    ("SECRET_KEY = os.environ.get('SECRET_KEY', '«»')", in_python),
    ("    'PASSWORD': '«»',", in_python),
    ('connect(user="app", password="«»", port=5432)', in_double_quotes),
    ("  password: «»", str),
    ("db: {user: app, password: «»}", str),
    ("db: {password: «», port: 5432}", str),
    ("db: { password: «» }", str),
    ("  client_secret: '«»'", in_yaml),
    ('  password: "«»"', in_double_quotes),
    ('  "password": "«»",', in_double_quotes),
    ('{"user":"app","apiKey":"«»","port":1}', in_double_quotes),
    ('secret_key = "«»"', in_double_quotes),
    ("password = «»", str),
    ("spring.datasource.password=«»", str),
    ("      - POSTGRES_PASSWORD=«»", str),
    ('      - "POSTGRES_PASSWORD=«»"', in_double_quotes),
    ("      MYSQL_ROOT_PASSWORD: «»", str),
    ("ENV DB_PASSWORD=«»", str),
    ("tool --password «» -v", str),
    ("<password>«»</password>", escape),
    ("Server=db;User Id=app;Password=«»;Encrypt=true", str),
    ('"Default": "Server=db;Password=«»;Initial Catalog=shop"', in_double_quotes),
    ("DATABASE_URL=postgres://app:«»@db:5432/shop", str),
    ('url = "mongodb+srv://app:«»@db.example.com/shop"', in_url),
    ("jdbc:mysql://db/shop?user=app&password=«»&ssl=true", in_url),
]
# Here the name says little, or the password has only its place to go by.
VAGUE_FORMS = [
    ("STRIPE_KEY=«»", str),
    ('export MAILGUN_KEY="«»"', in_double_quotes),
    ("GITHUB_PAT=«»", str),
    ("WIFI_PSK='«»'", in_shell),
    ("HASH_SALT = '«»'", in_python),
    ("DB_PASSWORD_OLD=«»", str),
    ("  sendgrid_key: «»", str),
    ('  "mapsKey": "«»",', in_double_quotes),
    ('credentials = "«»"', in_double_quotes),
    ("maps.key=«»", str),
]
LOGIN_FORMS = [
    ("curl -u app:«» https://example.com", str),
    ("curl -s -u 'app:«»' https://example.com", in_shell),
    ('curl --user "app:«»" https://example.com', in_double_quotes),
    ("mysql -u root -p'«»' shop", in_shell),
    ("sshpass -p '«»' ssh db", in_shell),
    ("redis-cli -a '«»' ping", in_shell),
    ("machine example.com login app password «»", str),
]
SURROUNDINGS = [
    "{}",
    "A=1\n{}\nB=2\n",
    "A=1\r\n{}\r\nB=2\r\n",
    "    11\tA=1\n    12\t{}\n    13\tB=2\n",
    "11→A=1\n12→{}\n13→B=2\n",
    "00012| {}\n",
    "config/prod.env:12:{}\nconfig/prod.env-13-B=2\n",
]
COMMANDS = [
    ("sqlcmd -U sa -P «»", str),
    ("mongosh -u app -p '«»' shop", in_shell),
    ("sqlplus scott/«»@db", str),
    ('echo "«»" | sudo -S ls', in_double_quotes),
    ("vault login «»", str),
    ("7z x -p«» a.7z", str),
    ("deploy --login=«» --now", str),
    ("smbclient -U 'app%«»' -L files", in_shell),
]


def shown(forms, alphabet, length, count, surroundings=("{}",), **options):
    """The masked texts in which three characters in a row of a password still stand."""
    chance, leaks = random.Random(f"{alphabet} {length}"), []
    for number in range(count):
        form, spell = forms[number % len(forms)]
        value = spell("".join(chance.choices(ALPHABETS[alphabet], k=length)))
        frame = chance.choice(surroundings).format(form)
        hidden = hide_secrets(frame.replace("«»", value), "\0", **options)
        parts = (value[at : at + 3] for at in range(len(value) - 2))
        if any(part in hidden and part not in frame.replace("«»", "") for part in parts):
            leaks.append((frame.replace("«»", value), hidden))
    return leaks
