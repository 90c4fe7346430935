"""What scan-writes refuses, and the ordinary work that looks like it."""

import pytest

from support.guards import TOKEN, call, refuses, verdicts
from support.recipes import recipe


@verdicts(
    """
cat > app.yml <<E⏎db:⏎  password: swordfish⏎E
echo «token» | sudo tee -a notes
{ echo a; echo «token»; } > notes
sed -i 's/KEY/«token»/' app.py
yq -i '.a = "«token»"' app.yml
git apply <<E⏎+«token»⏎E
jq '.a = "«token»"' a.json | sponge a.json
KEY=«token»; echo "$KEY" > notes
cd src && printf '%s' «token» > notes
python3 -c "open('notes', 'w').write('«token»')"
node <<E⏎require('fs').writeFileSync('notes', '«token»')⏎E
dd of=notes <<< «token»
git -C src apply <<E⏎+«token»⏎E
jq '.a = "«token»"' a.json | tee b.json
apply_patch <<E⏎*** Begin Patch⏎*** Add File: a⏎+«token»⏎*** End Patch⏎E
PS> Set-Content notes '«token»'
PS> '«token»' > notes
""",
    """
echo 'API_KEY=your-key-here' > .env.example
python3 -c "print(len('«token»'))"
echo «token» 2>/dev/null | gh auth login --with-token
curl -H 'Authorization: Bearer «token»' localhost > out.json
curl -H 'Authorization: Bearer «token»' localhost | tee out.json
""",
)
def test_scan_writes(line, is_refused):
    assert refuses("scan_writes", line) == is_refused


def test_scan_writes_judges_only_new_secrets_outside_exempt_files(tmp_path, monkeypatch):
    guard = recipe("scan_writes").guard
    monkeypatch.setitem(guard.__globals__, "EXEMPT", ["fixtures/*"])
    (tmp_path / "old.py").write_text(f"a = '{TOKEN}'")

    def edit(name, old, new):
        return guard(call("Edit", tmp_path, file_path=name, old_string=old, new_string=new))

    assert edit("old.py", f"a = '{TOKEN}'", f"b = '{TOKEN}'") is None
    assert edit("old.py", TOKEN, "") is None
    assert edit("fixtures/a.py", "", TOKEN) is None
    assert edit("old.py", TOKEN, TOKEN.replace("Z", "Y")) is not None
    assert "Line 2" in edit("new.py", "", f"\n{TOKEN}").permission_decision_reason


def test_scan_writes_judges_a_new_value_by_the_line_that_it_lands_in(tmp_path):
    (tmp_path / "a.py").write_text('name = "later"\npassword = "changeme"\n')

    def edit(old):
        change = call("Edit", tmp_path, file_path="a.py", old_string=old, new_string="Xk29fj3kLm9s")
        return recipe("scan_writes").guard(change)

    assert edit("later") is None
    assert "Line 2" in edit("changeme").permission_decision_reason


@pytest.mark.parametrize(
    ("held", "is_refused"),
    [(f"a = '{TOKEN}'", True), ("a = 1", False), (f"a = '{TOKEN}' # [REDACTED]", False)],
)
def test_scan_writes_keeps_a_mask_from_replacing_the_secret(tmp_path, held, is_refused):
    (tmp_path / "a.py").write_text(held)
    write = call("Write", tmp_path, file_path="a.py", content="a = '[REDACTED]'")
    assert (recipe("scan_writes").guard(write) is not None) == is_refused


def test_a_line_past_the_readers_limits_is_refused():
    assert refuses("scan_writes", "echo " + "$(" * 100 + "date" + ")" * 100)


def test_scan_writes_sees_an_mcp_tool_that_writes_a_file():
    guard = recipe("scan_writes").guard
    assert guard(call("mcp__files__write_file", path="a.py", content=f"a = '{TOKEN}'"))
    assert not guard(call("mcp__github__get_me", token=TOKEN))


def test_scan_writes_finds_one_new_secret_among_thousands_that_the_file_holds(tmp_path):
    held = "".join(f"{TOKEN[:-4]}{number:04}\n" for number in range(3000))
    (tmp_path / "keys").write_text(held)
    guard = recipe("scan_writes").guard
    assert not guard(call("Write", tmp_path, file_path="keys", content=held + "\n"))
    answer = guard(call("Write", tmp_path, file_path="keys", content=held + TOKEN))
    assert "Line 3001" in answer.permission_decision_reason
