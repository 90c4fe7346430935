"""The wording that errors share."""

import pytest

from hookgen.errors import did_you_mean


@pytest.mark.parametrize(
    ("known", "question"),
    [
        (["other"], ""),
        (["stop"], " Did you mean stop?"),
        (["stop", "stops"], " Did you mean stop or stops?"),
        (["stop", "stops", "stopped"], " Did you mean stop, stops or stopped?"),
    ],
)
def test_the_nearest_names_read_as_a_question(known, question):
    assert did_you_mean("Stop", known) == question
