"""redact-secrets acts before a search of a folder whose result the host may not let it mask."""

import pytest

from support.guards import TOKEN, call
from support.recipes import recipe


@pytest.mark.parametrize(
    ("line", "is_rewritten"),
    [
        ("grep -r TOKEN . missing", True),
        ("grep -r TOKEN .; grep -r ABSENT .", True),
        ("rg TOKEN && npm test", True),
        ("find . -name '*.ini' | xargs cat; exit 1", True),
        ("cd conf && grep -r TOKEN . | head", False),
        ("grep -r PORT . && npm test", False),
        ("grep -rl TOKEN . && npm test", False),
    ],
)
def test_a_line_that_may_fail_after_it_printed_a_secret_is_rewritten(tmp_path, line, is_rewritten):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/app.ini").write_text(f"TOKEN={TOKEN}\nPORT=80\n")
    answer = recipe("redact_secrets").guard(call("Bash", tmp_path, command=line))
    assert bool(answer and line in answer.updated_input["command"]) == is_rewritten
    assert is_rewritten or answer is None
