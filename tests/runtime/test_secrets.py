"""Samples are made up as the tests run, so that this file holds nothing for a scanner to flag."""

import json
import os
import random
import re
import string
import subprocess
import sys
from pathlib import Path

import pytest

import hookgen_runtime
from hookgen_runtime import find_secrets, hide_secrets
from hookgen_runtime._personal.log import kept
from hookgen_runtime._secrets import formats, names

MASK = "[REDACTED]"
ALPHABETS = {
    "": string.ascii_letters + string.digits,
    "h": "0123456789abcdef",
    "u": string.ascii_uppercase + "234567",
    "d": string.digits,
    "b": string.ascii_letters + string.digits + "+/",
}
# «» stand around the secret. {20} is 20 random letters and digits, and {20h} draws on ALPHABETS.
# A ¦ is dropped: it parts what would otherwise look like a real secret.
SECRETS = r"""
«ghp_{36}»
«github_pat_{22}_{59}»
«glpat-{20}»
«xoxb-{10d}-{10d}-{24}»
«sk_live_{24}»
«whsec_{32}»
«hf_{34}»
«npm_{36}»
«pypi-{90}»
«sk-ant-api03-{95}»
«sk-proj-{74}_{40}»
id «AKIA{16u}», and more
Use «AIza{35}».
«SG.{22}.{43}»
«dop_v1_{64h}»
«shpat_{32h}»
«hvs.{90}»
«AGE-SECRET-KEY-1{58u}»
«SK{32h}»
«key-{32h}»
«{32h}-us12»
«{3}8Q~{34}»
DISCORD_TOKEN=«M{25}.{6}.{38}»
«eyJ{30}.eyJ{60}.{43}»
https://api.telegram.org/bot«{10d}:AA{33}»/getMe
https://hooks.slack.com/services/«T{8u}/B{8u}/{24}»
https://discord.com/api/webhooks/{18d}/«{68}»
a\n«ghp_{36}»
q=a%3D«ghp_{36}»
İ密钥«ghp_{36}»
DB_PASSWORD=«{20}»
DB_PASS=«{20}»
DB_PASSWORD_PROD=«Summer2024!»
FB_PAGE_TOKEN=«{40}»
NEXT_SECRET=«{40}»
postgres://app:«{10}/{10}»@db/app
PGPASSWORD=«hunter2» psql
export API_TOKEN_PROD="«{32}»"
AWS_SECRET_ACCESS_KEY=«{40b}» rest
aws_secret_access_key = «{40b}»
SECRET_KEY_BASE=«abc»
STRIPE_KEY=«{32h}»
APP_KEY=«base64:{43b}=»
DB_PASSWORD=«{6}#&(!{6}»
DB_PASSWORD=${DB_PASSWORD:-«{20}»}
$env:API_KEY = "«{32}»"
ENV API_KEY «{32}»
ARG NPM_TOKEN=«{32}»
  password: «hunter2»
  password: «{6}#%!{6}»
  POSTGRES_PASSWORD: «swordfish»
  password: «swordfish»
  db_password: «letmein» # for now
spring.datasource.password=«swordfish»
  client-secret: «{32}» # rotate it
  client-key-data: «{200b}==»
  - name: DB_PASSWORD⏎    value: «{20}»
  api_key: >-⏎    «{32}»
CACHE_PASSWORD=«{20}»
GH_PAT=«{40}»
password: str = Field(default="«{20}»")
variable "db_password" { default = "«{20}»" }
get(url, auth=("me", "«{20}»"))
ConvertTo-SecureString "«{20}»" -AsPlainText
spring.datasource.password=«{20}»
{"password": "«a b»", "port": 1}
{"accessToken":"«{40}»"}
{"auths": {"h": {"auth": "«{40b}»"}}}
{"name": "API_KEY", "value": "«{32}»"}
{"api_keys": ["«{32}»"]}
'password' => '«x»',
PASSWORD: str = "«{20}»"
token: Optional[str] = "«{32}»"
SECRET_KEY = '«django-insecure-{9}$(#{9}%^{9}»'
secret = b"«{32}»"
password = SecretStr("«{20}»")
API_KEY = (⏎    "«{32}»"⏎)
os.environ["API_KEY"] = "«{32}»"
os.getenv("API_KEY", "«{32}»")
connect(user="a", password="«{20}»")
const apiKey: string = '«{32}»'
const token = process.env.TOKEN || `«{32}»`;
password := "«{20}»"
var apiKey string = "«{32}»"
const TOKEN: &'static str = "«{32}»";
#define API_KEY "«{32}»"
client.setPassword("«{20}»");
define('DB_PASSWORD', '«{20}»');
<password>«{20}»</password>
define( 'NONCE_SALT',    '«{9}$(#{9}%^{9}»' );
DB_PASSWORD=«={9}$(#{9}»
db: {user: a, password: «({9}#%!{9}»}
<db:Password type="plain">«{20}»</db:Password>
<secret><![CDATA[«{20}»]]></secret>
<add key="ApiKey" value="«{32}»" />
<key>API_KEY</key>⏎<string>«{32}»</string>
tool --password «hunter2» -v
tool --api-key=«{32}» -v
tool --token "«{32}»"
curl -s -u me:«hunter2» h
mysql -h a -p«hunter2» shop
sshpass -p '«{12}»' ssh h
redis-cli -h a -a «{20}» ping
docker login -u me -p «{20}» h
CREATE USER a IDENTIFIED BY '«{20}»';
ALTER ROLE a WITH PASSWORD '«hunter2»';
Server=a;User Id=b;Password=«{20}»;Encrypt=true
Server=a;Pwd=«hunter2»;
AccountName=a;AccountKey=«{86b}==»;EndpointSuffix=b
redis://:«{20}»@cache
postgres://dev:«{8}@{8}»@db/app
https://u:«pw»@h
https://«{40h}»@h/a.git
https://h/a?api_key=«{32}»&b=1
[![a](https://h/a.svg?token=«{20}»)](https://h/b)
https://h/a?sv=1&sig=«{43}%3D»&b=1
db.internal:5432:shop:dev:«{20}»
machine example.com login dev password «{20}»
machine h⏎  login dev⏎  password «hunter2»
//registry.example.com/:_authToken=«{8h}-{4h}-{4h}-{4h}-{12h}»
curl -H 'Authorization: Bearer «abc»' h
Authorization: token «hunter2»
Authorization: Basic «{22b}==»
{"Authorization": "Bearer «{32}»"}
X-Api-Key: «{32h}»
Cookie: «theme=dark; sid={32}»
log in with password=«hunter2»
My API key is «{32h}».
**Password:** «{20}»
| password | «{20}» |
gh secret set API_KEY --body "«{32}»"
«-----BEGIN RSA PRIV¦ATE KEY-----⏎{64b}⏎{64b}⏎{9b}=⏎-----END RSA PRIV¦ATE KEY-----»
«-----BEGIN PGP PRIV¦ATE KEY BLOCK-----⏎⏎{64b}⏎={4b}⏎-----END PGP PRIV¦ATE KEY BLOCK-----»
«-----BEGIN OPENSSH PRIV¦ATE KEY-----⏎{70b}⏎{70b}»
«{64b}⏎{64b}⏎{9b}=⏎-----END PRIV¦ATE KEY-----»
""".strip().splitlines()
NO_SECRETS = r"""
def login(name: str, password: str): ...
token = lexer.next_token()
key = f"{a}:{b}:{c}/{d}"
"i18nKey": "btn.ok.lbl.v2"
s3_key = "2024/q3/x9.csv.gz"
System.Xml, Version=4.0.0.0, PublicKeyToken=b77a5c561934e089
--- PASS: TestX509ECDSAP256 (0.00s)
api_key = os.environ["API_KEY"]
_TOKEN = re.compile(pattern)
Add a field password: str to the User model
if token == other: task-runner-configuration
connect(user=user, password=password)
connect(password=password1, token=self.oauth2_token)
self.password = form.password2
password = getpass("Password: ") or input("Again: ")
url = "https://h/?token=" + token + "&a=1"
type={shown ? "password" : "text"}
const token = await getAccessToken(req);
{token:e,secret:t.x(1),key:n[0]+r}
sorted(rows, key=lambda row: row[0])
RESET_PASSWORD = "reset_password"
password: Optional[SecretStr] = None
  password: string;
  password: string
create({⏎  name,⏎  password: digest⏎})
connect(⏎    password=entered⏎)
password = entered
Checking the password: incorrect
A password: something that only you know
DB_PASSWORD=${DB_PASSWORD}
DB_PASSWORD=$DB_PASSWORD
DB_PASSWORD=$(cat /run/secrets/db)
DB_PASSWORD=${DB_PASSWORD:?required}
DB_PASSWORD=⏎DB_HOST=db2.internal
DB_PASSWORD=changeme
DB_PASSWORD_FILE=/run/secrets/db
POSTGRES_PASSWORD: postgres
API_KEY=your-api-key-here
API_KEY=<your key>
API_KEY=xxxxxxxxxxxxxxxx
API_KEY=sk-...
api_key = "test-key-123"
password: "{{ vault_password }}"
token: ${{ secrets.GITHUB_TOKEN }}
password: ********
PWD=/home/dev/shop
PWD=/Users/dev/shop
'password' => 'hashed',
rpassword = "7.3"
SMTP_AUTH=login
docker run --name mysql -p3306:3306 mysql
"@inquirer/password": "npm:^4.0.1",
"generate-password": "latest",
ENABLE_AUTH=enabled
JWT_SECRET=<generate with openssl>
set PASSWORD=%1
url = f"postgresql://{user}:{quote(pw)}@{host}"
{"nextPageToken": "{40}", "page_token": "{40}"}
http://host:port/users/@me
MAX_TOKENS=4096
--- PASS: TestBase64 (0.00s)
{"password": null, "secret": true, "max_tokens": 100000, "eos_token": "<|endoftext|>"}
{"password": "Enter your password", "c": "token: ", "d": "x"}
{"password": "Passwort"}
{"confirmPassword": "Confirm", "forgotPassword": "Forgot?", "auth": "oauth2"}
| password | varchar(255) |
The password must be at least 8 characters.
Send a Bearer token in the header.
Authorization: Bearer $TOKEN
Authorization: Bearer <token>
postgres://user:password@localhost/db
postgres://dev:${PASSWORD}@db/app
http://localhost:8080/a@b
ssh://git@h:22/a.git
docker run -u 1000:1000 -p 5432:5432 mysql
mysql -u root -p shop
src/token.py:12:import base64
ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
AKIA¦IOSFODNN7EXAMPLE
npm_config_registry_for_the_whole_project sk-learn-compatible-estimators
commit {40h}
a.py,sha256=sk-{40},959
token = r"[-!#$%&'*+.^_`|~0-9A-Za-z]+"
jsonnet_token = r'[^\W\d]\w*'
"generate-password": "^1.7.0",
{"PasswordLastUsed": "2016-09-08T21:47:36Z", "NextToken": "{40}"}
def sign(private_key: ed25519.Ed25519PrivateKey, password: Uint8Array):
PRIVATE_KEY=keys/id_ed25519.pem
Authorization: Basic auth is supported
find /var/lib/mysql -name x -print
key: ubuntu-node-{40h}
"integrity": "sha512-{86b}=="
password_hash = "{64h}"
password: $2b$12${53}
cache_key = "{32h}"
{"key": "{8h}-{4h}-{4h}-{4h}-{12h}"}
PUBLIC_KEY={40}
token_id: {32}
sourceMappingURL=data:application/json;base64,eyJ{200}
if line == "-----BEGIN PRIV¦ATE KEY-----" or line == "-----END PRIV¦ATE KEY-----":
-----BEGIN CERTIFICATE-----⏎{64b}⏎-----END CERTIFICATE-----
""".strip().splitlines()
SURROUNDINGS = {
    "alone": lambda text: text,
    "between lines": lambda text: f"é\n{text}\nend of it.\n",
    "CRLF": lambda text: f"a\n{text}\nend of it.\n".replace("\n", "\r\n"),
    "numbered": lambda text: "".join(f"    12\t{line}\n" for line in text.split("\n")),
    "JSON": lambda text: json.dumps({"out": f"a\n{text}\n", "b": "c"}, ensure_ascii=False),
    "JSON twice": lambda text: json.dumps(
        [json.dumps([text], ensure_ascii=False)], ensure_ascii=False
    ),
}


def made_up(form, chance):
    def fill(place):
        return "".join(chance.choices(ALPHABETS[place[2]], k=int(place[1])))

    return re.sub(r"{(\d+)([hudb]?)}", fill, form).replace("¦", "").replace("⏎", "\n")


def unmarked(text):
    return text.replace("«", "").replace("»", "")


def jumbles(count):
    """Samples cut up and joined at random."""
    chance = random.Random(1)
    for _ in range(count):
        pieces = [
            unmarked(made_up(form, chance)) for form in chance.sample(SECRETS + NO_SECRETS, 3)
        ]
        pieces = [
            piece[chance.choice([0, 0, 3, 9]) :][: chance.randint(5, 150)] for piece in pieces
        ]
        text = chance.choice(["\n", " ", ", ", ""]).join(pieces)
        yield chance.choice([str, str, str, str.upper, str.lower])(text)


@pytest.mark.parametrize("form", SECRETS)
def test_a_secret_is_masked_and_nothing_else(form):
    for name, surround in SURROUNDINGS.items():
        marked = surround(made_up(form, random.Random(form + name)))
        hidden = hide_secrets(unmarked(marked))
        assert hidden == re.sub("(?s)«.*»", MASK, marked), name
        assert find_secrets(hidden) == [], name


@pytest.mark.parametrize("form", NO_SECRETS)
def test_what_is_no_secret_stays(form):
    for name, surround in SURROUNDINGS.items():
        text = surround(made_up(form, random.Random(form + name)))
        assert hide_secrets(text) == text, name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id AKIA" + "A" * 16, f"id {MASK}"),
        ("Authorization: Bearer " + "x" * 20, f"Authorization: Bearer {MASK}"),
        ("\x1b[32mghp_" + "a" * 20, f"\x1b[32m{MASK}"),
        ("\x1b[31mPASSWORD\x1b[m\x1b[K=hunter2", f"\x1b[31mPASSWORD\x1b[m\x1b[K={MASK}"),
        ('log {"token":12345,"a":1}', f'log {{"token":"{MASK}","a":1}}'),
        (r'["{\"password\": 12345}"]', rf'["{{\"password\": \"{MASK}\"}}"]'),
        (r'["{\"secret\": \"a\"}"]', rf'["{{\"secret\": \"{MASK}\"}}"]'),
        (r'{"out": "PASSWORD=a\nb"}', rf'{{"out": "PASSWORD={MASK}\nb"}}'),
        (r'{"password": "a\"b\\", "c": 1}', f'{{"password": "{MASK}", "c": 1}}'),
        ("a -----BEGIN PRIV¦ATE KEY-----\ncut off", f"a {MASK}"),
        ("-----BEGIN PRIV¦ATE KEY-----\nxx\n-----END PRIV¦ATE KEY-----\nb", f"{MASK}\nb"),
        ("\ud800\0 PASSWORD=abc", f"\ud800\0 PASSWORD={MASK}"),
        ("", ""),
    ],
)
def test_edges(text, expected):
    assert hide_secrets(text.replace("¦", "")) == expected


def test_a_key_in_separate_strings_keeps_their_quotes():
    form = "-----BEGIN PRIV¦ATE KEY-----⏎{64b}⏎{64b}⏎{9b}=⏎-----END PRIV¦ATE KEY-----"
    lines = made_up(form, random.Random(1)).split("\n")
    hidden = json.loads(hide_secrets(json.dumps([{"line": line} for line in lines])))
    assert [one["line"] for one in hidden] == [lines[0], MASK, MASK, MASK, lines[-1]]


def test_a_secret_has_a_kind_and_a_place_and_never_shows_itself():
    token = made_up("ghp_{36}", random.Random(1))
    text = f"İ\npassword=hunter2\n\nTOKEN={token}"
    found = find_secrets(text)
    assert [(one.kind, one.line, text[one.start : one.end]) for one in found] == [
        ("password", 2, "hunter2"),
        ("GitHub token", 4, token),
    ]
    assert token not in repr(found)


@pytest.mark.parametrize("form", ["token: {20}", "api_key = {32h}", "X_KEY={24u}", "hf_{34}"])
def test_few_random_values_pass_for_words(form):
    chance = random.Random(1)
    assert sum(not find_secrets(made_up(form, chance)) for _ in range(1000)) <= 5


def test_hiding_twice_changes_nothing_more():
    for text in jumbles(3000):
        hidden = hide_secrets(text)
        assert hide_secrets(hidden) == hidden, text


@pytest.mark.parametrize("for_log", [False, True])
def test_json_stays_json(for_log):
    texts = list(jumbles(3000))
    for a, b, c in zip(texts[::3], texts[1::3], texts[2::3]):
        text = json.dumps({"a": a, b: [c, 1], "c": json.dumps({"d": a})})
        json.loads(hide_secrets(text, for_log=for_log))


def test_no_shortcut_hides_a_match(monkeypatch):
    texts = [*jumbles(2000), *(unmarked(made_up(form, random.Random(1))) for form in SECRETS)]
    texts += [
        prefix + made_up(f"{{{fewest}}}", random.Random(prefix))
        for _, prefixes, fewest, _ in formats.PROVIDERS
        for prefix in prefixes.split()
    ]
    with_shortcuts = [repr(find_secrets(text)) for text in texts]
    monkeypatch.setattr(formats, "holds", lambda text, clues: True)
    monkeypatch.setattr(formats, "runs_in", lambda text, _: [text.encode().ljust(20)])
    monkeypatch.setattr(names, "could_be_given", lambda vague, rest: True)
    monkeypatch.setattr(names, "STEMS", string.ascii_lowercase)
    for text, expected in zip(texts, with_shortcuts):
        assert repr(find_secrets(text)) == expected, text


def test_it_loads_on_first_use_and_plain_code_compiles_no_pattern():
    program = (
        "import re, sys, hookgen_runtime\n"
        "assert not any('secrets' in name for name in sys.modules)\n"
        "re._compile = None\n"
        "hookgen_runtime.hide_secrets('for key in sorted(rows, key=len):\\n  pass # https://h/a')"
    )
    folder = str(Path(hookgen_runtime.__file__).parents[1])
    subprocess.run([sys.executable, "-c", program], env={"PYTHONPATH": folder}, check=True)


def test_the_standard_library_stays_as_it_is():
    modules = sorted(Path(os.__file__).parent.glob("*.py"))
    texts = {module.name: module.read_text(encoding="utf-8") for module in modules}
    assert len(texts) > 100
    assert [name for name, text in texts.items() if hide_secrets(text) != text] == []


def test_the_log_skips_the_finder_only_where_it_would_find_nothing():
    texts = [unmarked(made_up(form, random.Random(form))) for form in SECRETS]
    texts += [part for text in texts for part in text.split()]
    for text in [*texts, *jumbles(1000)]:
        assert kept(text, "")[:400] == hide_secrets(text, for_log=True)[:400]
        assert kept(text, "", is_path=True)[:400] == hide_secrets(text)[:400]
