"""The built-in rule files of block-dangerous. Every command here is judged, and none is run."""

import pytest

from hookgen.rules.format import rule_format
from hookgen_runtime._rules.built_in import built_in_matches_of, family_sources
from hookgen_runtime._rules.examples import example_call
from hookgen_runtime._rules.reading import parse_tables
from hookgen_runtime._rules.validation import mistakes_in

FAMILIES = {name: parse_tables(source) for name, source in family_sources().items()}


def rules_matching(example, database_clients=()):
    matches = built_in_matches_of(example_call(example), database_clients)
    return [match.rule.removeprefix("block_dangerous/") for match in matches]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_a_valid_rule_file_with_complete_rules(family):
    schema = rule_format()
    assert [
        str(one) for one in mistakes_in(family_sources()[family], FAMILIES[family], schema)
    ] == []
    for name, table in FAMILIES[family].items():
        assert all(map(table.get, ("description", "deny", "examples", "counterexamples"))), name
        assert "command" in table or "sql" in table, name


@pytest.mark.parametrize("family", FAMILIES)
def test_examples_match_their_rule_and_counterexamples_match_none(family):
    wrong = []
    for name, table in FAMILIES[family].items():
        wrong += [one for one in table["examples"] if name not in rules_matching(one)]
        wrong += [one for one in table["counterexamples"] if rules_matching(one)]
    assert wrong == []


def test_no_two_rules_share_an_id():
    names = [name for tables in FAMILIES.values() for name in tables]
    assert len(names) == len(set(names)) > 0


def test_a_team_can_name_its_own_sql_client():
    assert rules_matching("shopdb 'DROP TABLE carts'") == []
    assert rules_matching("shopdb 'DROP TABLE carts'", ["ShopDB"]) == ["sql-drop"]


def test_sql_counts_only_for_the_client_that_is_given_it():
    assert rules_matching("psql -c 'SELECT 1' && git commit -m 'drop table carts'") == []


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("terraform destroy -h", []),
        ("redis-cli -h cache flushall", ["redis-flush"]),
        ("shutdown -h", ["shutdown"]),
    ],
)
def test_a_short_h_is_help_only_where_it_means_nothing_else(line, rules):
    assert rules_matching(line) == rules


def test_a_quote_that_never_closes_hides_no_statement():
    assert rules_matching("sqlite3 a.db <<E\n.print don't\nDROP TABLE a;\nE") == ["sql-drop"]
