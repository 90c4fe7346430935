"""Builds a host's profile: all that the runtime needs to run that host's hooks on other hosts."""

import re
from typing import Any

from hookgen.runtime import FormTable, HostProfile, SentKey, StartRules
from hookgen.schema.emulation_tables import answer_table, matcher_table, sent_key, toolbox
from hookgen.schema.examples import example_of
from hookgen.schema.model import Event, Form, Host, Schema, WireKey

_USUAL_SECONDS = 60
_BLANK: dict[str, Any] = {"string": "", "integer": 0, "number": 0, "boolean": False}


def is_shared(schema: Schema, event: str) -> bool:
    """A hook for an event that only one host has would gain nothing by adoption."""
    return len(schema.hosts_with(schema.events[event])) > 1


def host_profile(schema: Schema, host: Host) -> HostProfile:
    forms = {
        form.name: _form(host, schema.events[event], form)
        for event, wire in host.wires.items()
        if is_shared(schema, event)
        for form in wire.forms
    }
    aliases = host.loading.event_aliases.items()
    forms |= {alias: forms[name] for alias, name in aliases if name in forms}
    tools = toolbox(host)
    for tool in tools["tools"].values():
        if "example" in tool:
            tool["example"] = _without_prose(tool["example"])
        if "example_result" in tool:
            tool["example_result"] = _without_prose(tool["example_result"])
    return HostProfile(
        forms=forms,
        toolbox=tools,
        starting=_starting(schema, host),
        routine_answer=host.loading.routine_answer,
    )


def _without_prose(example: Any) -> Any:
    """A real call must not hold an example's made-up text. One word, such as `success`, is none."""
    if isinstance(example, dict):
        return {key: _without_prose(value) for key, value in example.items()}
    return "" if isinstance(example, str) and re.search(r"\s", example) else example


def _form(host: Host, event: Event, form: Form) -> FormTable:
    timeouts = host.loading.default_timeouts
    most_blocks = (x.most for x in host.limits_on(event.name) if x.unit == "blocks in a row")
    return FormTable(
        name=form.name,
        event=event.name,
        keys=[_key(host, event, key) for key in form.payload.keys if key.written],
        derives=form.derives,
        answer=answer_table(host, event, form),
        matcher=matcher_table(host, form.name),
        seconds=timeouts.get(form.name, timeouts.get("*", _USUAL_SECONDS)),
        most_blocks=next(most_blocks, 0),
        file_text_key=host.loading.file_text_keys.get(form.name, ""),
    )


def _key(host: Host, event: Event, key: WireKey) -> SentKey:
    """A key that the host always sends is blank when the caller has no value for it."""
    table = sent_key(event, key)
    if key.field == "tool_name" and key.values:  # this form calls each tool by its other name
        table["values"] = [
            [name, t.aliases[0]] for name, t in host.tools.names.items() if t.aliases
        ]
    if key.field and (synonyms := event.inputs[key.field].schema.get("x-synonyms")):
        own = next((word for word in key.schema.get("examples", ()) if word in synonyms), None)
        table["values"] = [*key.values, *([word, own or synonyms[0]] for word in synonyms)]
    if key.field == "tool_response" and key.schema.get("type") == "string":
        table["sent_as"] = "text"
    if key.required or key.field == "tool_response":
        kinds = key.schema.get("type", "string")
        kind = kinds if isinstance(kinds, str) else kinds[0]
        choices = key.schema.get("enum") or (
            key.field and event.inputs[key.field].schema.get("enum")
        )
        usual = _BLANK[kind] if kind in _BLANK else _without_prose(example_of(key.schema))
        table["filler"] = choices[0] if choices else usual
    return table


def _variables(host: Host) -> set[str]:
    return {*host.recognition.environment, *host.loading.variables, *host.loading.session_variables}


def _starting(schema: Schema, host: Host) -> StartRules:
    config, loading = host.config, host.loading
    usual = next(iter(config.commands))

    def keys_for(system: str) -> list[str]:
        return [
            k for k, form in config.commands.items() if form.os == system and not form.for_others
        ]

    everyones = {name for other in schema.hosts.values() for name in _variables(other)}
    wrapper = loading.windows_wrapper
    return StartRules(
        command_keys={
            "linux": loading.command_keys,
            "darwin": [
                *keys_for("macos"),
                *(key for key in loading.command_keys if key != "linux"),
            ],
            "win32": loading.windows_keys or [*keys_for("windows"), usual],
        },
        program_key=loading.program_key,
        shell=loading.shell,
        windows_shells=loading.windows_shells,
        windows_wrapper="{command}" if loading.pipes_payload else wrapper,
        timeout_keys=loading.timeout_keys or [config.timeout.key],
        per_second=config.timeout.per_second,
        seconds_below=loading.seconds_below,
        fail_closed=config.fail_closed,
        options=[*config.options, *(["env"] if loading.reads_env else [])],
        sees_changes=loading.sees_changes,
        follows_cd=loading.follows_cd,
        root_variables=loading.variables,
        session_variables=loading.session_variables,
        foreign_variables=sorted(everyones - _variables(host)),
    )
