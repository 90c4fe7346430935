"""A setting has the type of its default."""

import pytest

from hookgen_runtime._files.settings import typed_as


@pytest.mark.parametrize(
    ("default", "value", "result"),
    [
        (True, False, False),
        (3, 0, 0),
        (0.5, 2, 2.0),
        ("a", "", ""),
        (["a"], [], []),
        ([], ["a"], ["a"]),
        ([0.5], [1], [1]),
        (("a",), ["b"], ("b",)),
        ({"a"}, ["b"], {"b"}),
        ({"a": 1}, {"b": 2}, {"b": 2}),
        (None, [1, "a"], [1, "a"]),
    ],
)
def test_a_value_takes_the_defaults_type(default, value, result):
    typed = typed_as(default, value, "key")
    assert (typed, type(typed)) == (result, type(result))


@pytest.mark.parametrize(
    ("default", "value", "cause"),
    [
        (True, "false", 'must be true or false, not "false"'),
        (True, 1, "must be true or false, not 1"),
        (3, True, "must be a whole number, not true"),
        (3, 2.5, "must be a whole number, not 2.5"),
        ("a", None, "must be text, not null"),
        (["a"], "main", 'must be a list, not "main"'),
        ({"a"}, {"a": 1}, 'must be a list, not {"a": 1}'),
        ([0], ["5"], 'holds "5", which is not a whole number'),
        ([], [5], "holds 5, which is not text"),
        ({"a": "b"}, {"a": ["b"]}, 'holds ["b"], which is not text'),
    ],
)
def test_another_type_is_refused(default, value, cause):
    with pytest.raises(ValueError) as error:
        typed_as(default, value, "key")
    assert str(error.value) == f'"key" {cause}'
