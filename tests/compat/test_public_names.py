"""Every public name and flag of the last release is still there. New ones are welcome."""

import json
import pkgutil
from functools import partial
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

import pytest

import hookgen_events
import hookgen_runtime
from compat.public_names import OPTION_VALUES, parameters, samples, usage
from support.repository import hookgen

RELEASED = json.loads(Path(__file__).with_name("public_names.json").read_bytes())
EVENTS = RELEASED["events"]
each_event = pytest.mark.parametrize("name", EVENTS)


@pytest.fixture
def objects(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return samples()


def lacking(thing, names):
    return [name for name in names.split() if not hasattr(thing, name)]


@pytest.mark.parametrize(("package", "names"), RELEASED["exports"].items(), ids=RELEASED["exports"])
def test_a_package_exports_its_names(package, names):
    module = import_module(package)
    assert set(names.split()) - set(module.__all__) == set()
    assert lacking(module, names) == []


@pytest.mark.parametrize("path", RELEASED["attributes"])
def test_a_class_keeps_its_attributes(objects, path):
    assert isinstance(objects[path], pkgutil.resolve_name(path))
    assert lacking(objects[path], RELEASED["attributes"][path]) == []


@pytest.mark.parametrize("name", RELEASED["shapes"])
def test_a_typed_dict_keeps_its_keys(name):
    assert set(RELEASED["shapes"][name].split()) <= set(
        getattr(hookgen_events, name).__annotations__
    )


@pytest.mark.parametrize("path", RELEASED["functions"])
def test_a_function_takes_every_call_that_it_took(objects, path):
    owner, _, name = path.rpartition(".")
    function = getattr(objects[owner], name) if owner in objects else pkgutil.resolve_name(path)
    then, now = (
        [word.partition("=") for word in text.split(", ") if word]
        for text in (RELEASED["functions"][path], parameters(function))
    )
    assert positions(now)[: len(positions(then))] == positions(then)
    defaults = {name: default for name, _, default in now}
    for name, _, default in then:
        assert name == "*" or name in defaults
        assert not default or defaults[name] == default, name
    added = defaults.keys() - {name for name, _, _ in then}
    assert [name for name in added if not defaults[name] and name[0] != "*"] == []


def positions(words):
    names = [name for name, _, _ in words]
    return names[: next((i for i, name in enumerate(names) if name[0] == "*"), len(names))]


@each_event
def test_an_events_module_holds_its_names(name):
    module = import_module(f"hookgen_events.{EVENTS[name]['module']}")
    for each in (f"{name}Input", f"{name}Output", f"on_{EVENTS[name]['module']}"):
        assert getattr(module, each) is getattr(hookgen_events, each)


def check_keywords(build, fields, defaults):
    """By calling, since a signature of `**fields` says nothing."""
    for field in fields:
        default = defaults.get(field)
        value = {"host": "claude", "raw": {"a": 1}}.get(field, "a value")
        assert getattr(build(**{field: value}), field) == value
        assert getattr(build(), field) == default, field
        # The release's signatures say None where the default is a list or a dict.
        given = None if isinstance(default, list | dict) else default
        assert getattr(build(**{field: given}), field) == default, field
    with pytest.raises(TypeError):
        build(misspelt="a value")


@each_event
def test_an_input_takes_its_fields(name):
    model, base = getattr(hookgen_events, f"{name}Input"), EVENTS[name]["base"]
    required = {field: f"the {field}" for field in EVENTS[name]["input"]["required"].split()}
    build = partial(model, **required)
    assert {field: getattr(build(), field) for field in required} == required
    for group in (RELEASED["every_input"], EVENTS[name]["input"]):
        check_keywords(build, group["fields"].split(), group["defaults"])
    assert build().hook_event_name == name
    assert issubclass(model, getattr(hookgen_runtime, base))


@each_event
def test_an_output_takes_its_fields_and_has_its_verbs(name):
    model, fields = getattr(hookgen_events, f"{name}Output"), EVENTS[name]["output"].split()
    assert issubclass(model, hookgen_runtime.Output)
    check_keywords(model, fields, {})
    for verb_name, released in EVENTS[name]["verbs"].items():
        verb = getattr(model, verb_name)
        arguments = {each: f"the {each}" for each in released["arguments"].split()}
        assert type(verb(**arguments)) is model
        assert verb(**arguments) == verb(*arguments.values()) != model()
        keywords = [field for field in fields if field not in released["without"].split()]
        check_keywords(partial(verb, **arguments), keywords, {})


@each_event
def test_a_decorator_takes_its_options(name):
    decorator = getattr(hookgen_events, f"on_{EVENTS[name]['module']}")
    forms = [decorator, decorator()]
    for option in EVENTS[name]["options"].split():
        forms += [decorator(**{option: value}) for value in (None, OPTION_VALUES[option])]
    for decorate in forms:
        assert decorate(lambda event: event)("still callable") == "still callable"
    with pytest.raises(TypeError):
        decorator(misspelt=5)


@pytest.mark.parametrize("command", RELEASED["commands"], ids=lambda command: command or "root")
def test_a_command_keeps_its_arguments_and_options(home, command):
    released = RELEASED["commands"][command]

    def parses(*words):
        """`--help` ends the command once its line is parsed, so nothing else runs."""
        return hookgen(*command.split(), "--help", *words, cwd=home, status=None).status == 0

    assert not parses("--misspelt")
    for flag in released["flags"].split():
        assert parses(flag), flag
    for option in released["options"].split():
        assert parses(option, "a value") and not parses(option), option

    arguments, options = usage(command)
    required = {name for name, option in options.items() if option["is_required"]}
    assert required <= set(released["required"].split())
    for option, choices in released["choices"].items():
        assert set(choices) <= set(options[option]["choices"] or choices), option
    # Usage shows an optional argument in square brackets, and a list with three dots.
    for then, now in zip_longest(released["arguments"].split(), arguments, fillvalue=""):
        assert now, f"{then} is gone"
        assert now.startswith("[") or (then and not then.startswith("[")), f"{now} is required"
        assert now.endswith("...") or not then.endswith("..."), f"{now} is no longer a list"
