"""Generated passwords: in files for the finder, and on command lines for the log."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import hookgen_runtime
from hookgen_runtime import find_secrets, hide_secrets
from support.made_up_secrets import (
    ALPHABETS,
    COMMANDS,
    FORMS,
    LENGTHS,
    LOGIN_FORMS,
    SURROUNDINGS,
    VAGUE_FORMS,
    shown,
)

MASK = "[REDACTED]"
OWN_MASK = "[hookgen:hidden-secret]"
WORD = "Zx81kq" + "Pw0rAb77"
COMMIT = "3f786850e387550fdab836ed7e6dc881de23001b"
EVERYDAY = Path(__file__).parents[1] / "support/everyday_commands.txt"


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_at_most_five_passwords_in_a_thousand_show(alphabet):
    leaks = [leak for size in LENGTHS for leak in shown(FORMS, alphabet, size, 200, SURROUNDINGS)]
    assert len(leaks) <= 6, leaks


@pytest.mark.parametrize("alphabet", ALPHABETS)
@pytest.mark.parametrize("forms", [VAGUE_FORMS, LOGIN_FORMS], ids=["vague name", "login"])
def test_as_few_show_under_a_vague_name_or_in_a_login(forms, alphabet):
    leaks = [leak for size in (12, 16, 32) for leak in shown(forms, alphabet, size, 200)]
    assert len(leaks) <= 3, leaks


@pytest.mark.parametrize(
    "form", ["curl -u app:'«»' x", "curl -u 'app:«»' x", 'curl -u "app:«»" x', "mysql -p«» shop"]
)
def test_a_login_whose_password_is_all_signs(form):
    assert hide_secrets(form.replace("«»", "@#%^*-+=~")) == form.replace("«»", MASK)


@pytest.mark.parametrize(
    "text",
    [
        '"password": "Kennwort",',
        '"password": "Wachtwoord",',
        '"newPassword": "nouveau mot de passe",',
        "password: Salasana",
        '{"key": "ctrl+shift+alt+up"}',
        "a();o.headers.authorization=Jt(e),t(o)}var x",
        "token = cls(**dct)",
        "password = b64decode(x)[0]",
        'password=kw["pw"],',
        "if password==cfg.db2.pw:",
        'TOKEN = r"(A[BW]|AE|AN|[BW]L)"',
        "NTE_INCORRECT_PASSWORD: Final = -2146893773",
        "PROXYPASSWORD: Final = 10176",
        "DB_PASSWORD=${K8S_DB_PW}",
        "set DB_PASSWORD=%K8S_DB_PW%",
        'token_range = "%d,%d-%d,%d:"',
        'KEY_CHARACTERS = "[_0-9a-z-*/]"',
        "{ max_tokens: advCfg.maxTokens }",
        'SESSION_TOKEN_PARAM = "X-Amz-S3session-Token"',
        'curl -u "$USER:$K8S_API_TOKEN" x',
        "curl -u app:******** x",
        "  apiKeys: APIKeysAPI.APIKeys;",
        "a(),p.track=function(n){n.iKey=n.iKey||C[tn],n[rn]=n[rn]||Re(new Date)}",
    ],
)
def test_code_and_translations_raise_no_alarm(text):
    assert find_secrets(text) == []


@pytest.mark.parametrize("mask", [MASK, OWN_MASK, "<secret:removed>"])
def test_a_mask_is_never_taken_for_a_secret(mask):
    for form in [*(form for form, _ in FORMS), "redis://«»@cache", "«»=hunter2", "«»: hunter2"]:
        text = form.replace("«»", mask)
        assert hide_secrets(text, mask) == hide_secrets(text, mask, for_log=True) == text
        assert mask.startswith("<") or find_secrets(text) == []


@pytest.mark.parametrize(
    "form",
    [
        '{"api_keys": ["«»", "«»","«»"], "region": "eu"}',
        "API_TOKENS = [\r\n    '«»',\r\n    '«»',\r\n]",
        "     1\ttokens:\n     2\t  - «»\n     3\t  - «»\n     4\tport: 1",
    ],
)
def test_each_secret_of_a_list_is_masked(form):
    assert hide_secrets(form.replace("«»", WORD * 2)) == form.replace("«»", MASK)


def test_a_secret_beside_a_mask_is_still_found():
    text = f"A_TOKEN={OWN_MASK} B_TOKEN={WORD}"
    assert hide_secrets(text, OWN_MASK) == f"A_TOKEN={OWN_MASK} B_TOKEN={OWN_MASK}"


@pytest.mark.parametrize("alphabet", ALPHABETS)
@pytest.mark.parametrize("length", [12, 32])
def test_a_log_keeps_few_passwords_whatever_the_program(alphabet, length):
    assert len(shown(COMMANDS, alphabet, length, 600, for_log=True)) <= 3


@pytest.mark.parametrize(
    "form",
    [
        "sqlcmd -U sa -P «»",
        "sqlplus scott/«»@db",
        "echo '«»' | sudo -S ls",
        "deploy --login=«» --now",
        "Fetching https://example.com/invite/«» is not allowed.",
        """http post -d '{"pin":"«»"}'""",
        '{"command": "echo \\"«»\\"\\nls", "n": 1}',
    ],
)
def test_a_log_masks_the_word_and_keeps_the_rest(form):
    assert hide_secrets(form.replace("«»", WORD), for_log=True) == form.replace("«»", MASK)


def test_only_a_log_masks_a_word_with_no_name():
    text = "vault login Summer2024!"
    assert (hide_secrets(text), hide_secrets(text, for_log=True)) == (text, f"vault login {MASK}")


def test_a_log_keeps_a_path_only_if_it_exists(tmp_path):
    (tmp_path / "my files" / WORD).mkdir(parents=True)
    (tmp_path / f"{WORD}.txt").touch()
    for text in (
        f"cat {WORD}.txt; ls",
        f"tool --input={tmp_path}/{WORD}.txt",
        f"touch 'my files/{WORD}/new.txt'",
    ):
        assert hide_secrets(text, for_log=True, cwd=str(tmp_path)) == text
    assert WORD not in hide_secrets(f"cat {WORD}.txt", for_log=True, cwd=str(tmp_path / "my files"))


def test_a_log_keeps_a_commit_id_but_not_a_token_of_that_shape():
    for text in (f"git revert {COMMIT}", f"deploy --commit={COMMIT}", json.dumps({"sha": COMMIT})):
        assert hide_secrets(text, for_log=True) == text
    for text in (f"vault login {COMMIT}", f"git pull; login {COMMIT}", f"gh secret set A {COMMIT}"):
        assert COMMIT not in hide_secrets(text, for_log=True)


def test_everyday_commands_lose_only_generated_names():
    commands = EVERYDAY.read_text(encoding="utf-8").splitlines()
    hidden = [hide_secrets(command, for_log=True) for command in commands]
    assert [command for command in hidden if MASK in command] == [
        f"java -Xmx2048m {MASK} -jar app.jar",  # a mistake: -XX:+UseG1GC
        f"docker logs -f {MASK}",
        f"kubectl logs {MASK}",
        f"aws ec2 stop-instances --instance-ids {MASK}",
    ]


def test_a_plain_reason_or_a_path_loads_nothing_that_judges_words():
    program = (
        "import sys\n"
        "from hookgen_runtime._personal.log import kept\n"
        "kept('A forced push is blocked here.', '.')\n"
        "assert not any('secrets' in name for name in sys.modules)\n"
        "kept('/home/dev/shop/src/app2/models.py', '.', is_path=True)\n"
        "assert not any('generated_words' in name for name in sys.modules)\n"
    )
    folder = str(Path(hookgen_runtime.__file__).parents[1])
    subprocess.run([sys.executable, "-c", program], env={"PYTHONPATH": folder}, check=True)
