"""A host that extends another gives only what differs."""

import json

import pytest

from hookgen.schema import load_schema
from hookgen.schema.document import Document
from hookgen.schema.nodes import SchemaError
from hookgen.schema.support import support

FORK = {"extends": "claude", "title": "Fork", "version": "1"}
RISK = {"type": "number", "x-evidence": "observed"}


@pytest.fixture
def overlay(tmp_path):
    """Writes an overlay with a file for each host, and gives its path."""

    def write(**hosts):
        for name, host in hosts.items():
            (tmp_path / f"{name}.json").write_text(json.dumps(host))
        named = {name: host and {"$ref": f"{name}.json"} for name, host in hosts.items()}
        path = tmp_path / "overlay.json"
        path.write_text(json.dumps({"x-extends": "hookgen", "x-hosts": named}))
        return path

    return write


def hosts_in(path):
    return Document.read(path).root.value["x-hosts"]


def test_objects_merge_null_removes_and_the_parent_stays(overlay):
    changes = {"config": {"file": ".fork/hooks.json"}, "events": {"Setup": None}, "sdk": None}
    schema = load_schema(overlay(fork=FORK | changes))
    fork, claude = schema.hosts["fork"], schema.hosts["claude"]
    assert (fork.config.file, fork.config.layout) == (".fork/hooks.json", claude.config.layout)
    assert list(fork.wires) == [name for name in claude.wires if name != "Setup"]
    assert fork.sdk is None and not any(wire.callback for wire in fork.wires.values())
    assert claude == load_schema().hosts["claude"]

    denial = support(fork, schema.events["PreToolUse"], "permission_decision", "deny")
    assert (denial.level, denial.evidence) == ("as inherited", "inherited")
    assert claude.was_run and not fork.was_run


def test_the_printed_document_is_whole(overlay, tmp_path):
    document = Document.read(overlay(fork=FORK)).root.value
    assert "#/x-hosts/claude/" not in json.dumps(document["x-hosts"]["fork"])
    assert not any(
        "extends" in host or "confirmed" in host for host in document["x-hosts"].values()
    )
    (tmp_path / "whole.json").write_text(json.dumps(document))
    assert Document.read(tmp_path / "whole.json").root.value == document


def test_only_confirmed_evidence_and_the_childs_own_is_kept(overlay):
    own = {"confirmed": ["tools/names/Bash"], "$defs": {"envelope": {"properties": {"risk": RISK}}}}
    hosts = hosts_in(overlay(grandchild=FORK | {"extends": "fork"}, fork=FORK | own))
    assert json.dumps(hosts["fork"]).count('"observed"') == 2
    assert hosts["fork"]["tools"]["names"]["Bash"]["evidence"] == "observed"
    assert 'observed"' not in json.dumps(hosts["grandchild"])


def test_an_answer_with_no_effect_on_the_parent_is_still_a_gap(overlay):
    schema = load_schema(overlay(fork=FORK | {"extends": "opencode"}))
    found = support(schema.hosts["fork"], schema.events["Stop"], "system_message")
    assert (found.level, found.evidence) == ("not supported", "inherited")


def test_a_change_to_the_parent_reaches_each_child_but_confirms_nothing(overlay):
    change = {"$defs": {"envelope": {"properties": {"risk": RISK}}}}
    hosts = hosts_in(overlay(opencode=change, fork=FORK | {"extends": "pi"}))
    fields = {name: hosts[name]["$defs"]["envelope"]["properties"] for name in ("pi", "fork")}
    assert fields["pi"]["risk"] == fields["fork"]["risk"] == RISK | {"x-evidence": "inherited"}
    assert fields["pi"]["cwd"]["x-evidence"] == "observed"


def test_an_overlay_changes_a_stock_child_as_if_it_were_written_in_full(overlay):
    hosts = hosts_in(overlay(pi={"events": {"SessionEnd": None}, "answers": {"nulls": None}}))
    assert "SessionEnd" not in hosts["pi"]["events"] and "nulls" not in hosts["pi"]["answers"]
    assert "SessionEnd" in hosts["opencode"]["events"]


def test_an_overlay_may_remove_what_a_stock_child_builds_on(overlay):
    hosts = hosts_in(overlay(opencode=None))
    assert "opencode" not in hosts and hosts["pi"] == load_schema().document["x-hosts"]["pi"]
    hosts = hosts_in(overlay(opencode={"events": {"Stop": None, "PostToolUseFailure": None}}))
    assert "Stop" not in hosts["pi"]["events"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"extends": "cluade"}, r"fork.json#/extends: .*'cluade'. Did you mean claude"),
        ({"extends": ["claude"]}, r"fork.json#/extends: give the name of one host"),
        ({"extends": "fork"}, r"fork.json#/extends: .*circle: fork extends fork\."),
        ({"extends": "other"}, r"other.json#/extends: .*fork extends other extends fork\."),
        ({"version": None}, r"fork.json#: .*needs a 'version' of its own"),
        ({"events": {"Stpo": None}}, r"fork.json#/events/Stpo: .*claude has none.*mean Stop"),
        ({"confirmed": ["events/Stpo"]}, r"fork.json#/confirmed/0: .*Did you mean Stop"),
        ({"confirmed": "events"}, r"fork.json#/confirmed: give a list"),
        ({"config": {"layout": "round"}}, r"fork.json#/config/layout: 'round'"),
        ({"config": {"file": None}}, r"fork.json#/config: 'file' is a required"),
        ({"$defs": {"envelope": None}}, r"hosts.claude.json#/events/.*, which fork inherits: "),
    ],
)
def test_a_mistake_is_named_in_its_own_file(overlay, changes, message):
    with pytest.raises(SchemaError, match=message):
        load_schema(overlay(fork=FORK | changes, other=FORK | {"extends": "fork"}))
