"""Each mistake in a rule file is named with its rule, its line and its fix."""

import copy
import json
import random

import jsonschema
import pytest

from hookgen.rules.format import RULES_SCHEMA
from hookgen_events._rule_format import RULE_FORMAT
from hookgen_runtime._rules.reading import MAX_RULE_FILE_BYTES, RuleFileError
from hookgen_runtime._rules.validation import mistakes_in, valid_rules

GOOD = '[good]\ncommand = "ls"\ndeny = "No."\n'


def mistake_in(source):
    with pytest.raises(RuleFileError) as raised:
        valid_rules(source if isinstance(source, bytes) else source.encode(), RULE_FORMAT)
    return raised.value


@pytest.mark.parametrize(
    ("last_lines", "fix"),
    [
        ('comand = "a"', "Did you mean `command`?"),
        ('under = "a"', "Write `unless.under`."),
        ('command = "a"\nunless.undr = "a"', "Did you mean `unless.under`?"),
        ('command = "a"\nunless = "b"', "It must be a table"),
        ('command = "a"\nask = "Why?"', "has both `deny` and `ask`"),
        ('command = "a"\nmode = "warn"', 'It must be "off"'),
        ('command = "a"\nexamples = [{ writ = "a" }]', "Did you mean `examples.write`?"),
        ('command = "a"\nexamples = [{ adds = "a" }]', "names no call"),
        ('mcp = "a"\ncommand = "a"', "can't go together"),
        ('prompt = "a"\nwrite = "a"', "A prompt is not a tool call"),
        ('command = "a"\nunless.mcp = "a"', "can't go together"),
        ('command = "a"\nunless.command = ["a", "b"]', "leaves out all"),
        ("command = []", "a command pattern, or a list"),
        ('command = ["a", 1]', "a command pattern, or a list"),
        ("command = 2026-01-01", "a command pattern, or a list"),
        ('command = "a && b"', "matches one command"),
        ("adds = 'log('", "backslash before a literal"),
        ('adds = "\\bword"', "Use single quotes"),
        ("adds = '[[:space:]]'", "no classes such as"),
        ("adds = 'a(?i)b'", "Python regular expression"),
        ("adds = 'a*+'", "Python"),
        ('adds = "log\\("', "in single quotes"),
        ('write = "*.{ts,js}"', "Write a list"),
        ('write = "../a"', "from the project's root"),
        ('write = "!a"', "List the paths to match first"),
        ('fetch = "https://a.example/"', "only the domain"),
        ('mcp = "mcp__a__b"', "SERVER/TOOL"),
        ("command = npm", 'key = "text"'),
        ('command = "a"\ncommand = "b"', "as one list"),
        ("command = \u201ca\u201d", "U+201C"),
        ("```", "backquotes"),
        ("<<<<<<< HEAD", "merge conflict"),
    ],
)
def test_a_mistake_in_a_rule(last_lines, fix):
    text = f'{GOOD}[bad]\ndeny = "No."\n{last_lines}\n'
    mistake = mistake_in(text)
    assert "the rule [bad]" in str(mistake) and fix in str(mistake)
    assert mistake.line == text.count("\n")


@pytest.mark.parametrize(
    ("source", "fix"),
    [
        ('[a]\ndeny = "No."', "[a] has no condition"),
        ('[a]\ncommand = "a"', "[a] has no decision"),
        ('[a]\ncommand = "a"\ndeny = " "', "gives the reason"),
        ('[a]\nprompt = "a"\nask = "Why?"', "can only be denied"),
        ('[a]\nadds = "a"\nallow = "Yes."', "An approval must cover all"),
        ('command = "a"', "is in no rule"),
        ('[[rule]]\ncommand = "a"', "list of tables"),
        ('["a/b"]\ncommand = "a"', "only letters"),
        (GOOD.replace("\n", "\r"), "LF or CRLF"),
        (GOOD * 2, "its own name"),
        (GOOD.encode("utf-16"), "Save it as UTF-8"),
        (b'[a]\ndeny = "\xe9"', "Save it as UTF-8"),
        ("#" * (MAX_RULE_FILE_BYTES + 1), "larger than 1 MB"),
        ("".join(f"[a{n}]\n" for n in range(1001)), "more than 1000 rules"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_mistake_in_a_file(source, fix):
    assert fix in str(mistake_in(source))


def test_a_bom_and_crlf_change_nothing():
    text = '[a]\ncommand = "a"\ndeny = """\nOne.\nTwo.\n"""\n'
    saved = f"\ufeff{text}".replace("\n", "\r\n")
    assert valid_rules(saved.encode(), RULE_FORMAT) == valid_rules(text.encode(), RULE_FORMAT)


def test_the_validator_agrees_with_jsonschema():
    schema = json.loads(RULES_SCHEMA.read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    referee, choose = jsonschema.Draft7Validator(schema), random.Random(1).choice
    keys = RULE_FORMAT["additionalProperties"]["properties"]
    inner = [*keys["unless"]["properties"], "shell", "other"]
    verdicts = set()
    for _ in range(1500):
        rule = {choose(["deny", "ask", "allow"]): "a", choose(inner): "a"}
        table = {choose(inner): choose(["c", "cmd", ["c"], 1])}
        values = ["b", "b", ["b"], "off", "", [], [""], 1, True, {}, table, [table], [["b"]]]
        rule[choose([*keys, "unless", "unless"])] = copy.deepcopy(choose([*values, table]))
        is_valid = referee.is_valid({"a": rule})
        assert is_valid == (not any(mistakes_in(b"", {"a": rule}, RULE_FORMAT))), rule
        verdicts.add(is_valid)
    assert verdicts == {True, False}
