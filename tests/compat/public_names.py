"""Prints a release's public names and flags. make_release.py runs it on the released packages."""

import contextlib
import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import hookgen_events
import hookgen_runtime
from hookgen import testing
from support.repository import hookgen

PACKAGES = ["hookgen_runtime", "hookgen.testing", "hookgen_events"]
OPTION_VALUES = {"tools": ["shell"], "timeout": 5, "on_error": "ignore"}


def samples():
    """An object of each class that is not an event's model: some attributes exist only on one."""
    tool_input = hookgen_events.PreToolUseInput(tool_name="Bash", tool_input={})
    return {
        "hookgen_runtime.Edit": hookgen_events.PreToolUseInput(
            host="claude", tool_name="Write", tool_input={"file_path": "a", "content": "b"}
        ).tool.edits[0],
        "hookgen_runtime.Secret": hookgen_runtime.find_secrets("password = 'k3Zq9xW2vB7m'")[0],
        "hookgen_runtime.Input": hookgen_events.StopInput(),
        "hookgen_runtime.Output": hookgen_events.StopOutput(),
        "hookgen_runtime.PayloadError": hookgen_runtime.PayloadError("why"),
        "hookgen_runtime.SessionState": hookgen_runtime.SessionState("1"),
        "hookgen_runtime.ShellCommand": hookgen_runtime.shell_commands("ls")[0],
        "hookgen_runtime.Tool": tool_input.tool,
        "hookgen_runtime.ToolInput": tool_input,
        "hookgen.testing.Call": testing.shell("ls"),
        "hookgen.testing.Hook": testing.Hook(_empty_script()),
        "hookgen.testing.Verdict": testing.Verdict("claude", "Stop"),
        "hookgen.testing.Verdicts": testing.Verdicts([testing.Verdict("claude", "Stop")]),
        "hookgen_events.EventInput": hookgen_events.read_input({"hook_event_name": "BrandNew"}),
        "hookgen_events.EventOutput": hookgen_events.EventOutput({}),
    }


def _empty_script():
    path = Path("empty.py")
    path.touch()
    return path


def parameters(function):
    """Each as "name", "name=default", "*name" or "**name". Those after a "*" are keywords only."""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare))[1:-1]


def usage(command):
    """The arguments and options in a command's help. "" is the root."""
    text = hookgen(*command.split(), "--help", cwd=".").out
    arguments = text.partition("\n")[0].partition("[OPTIONS]")[2].split()
    options = {}
    section = text.partition("\nOptions:\n")[2].partition("\n\n")[0]
    for row in re.split(r"\n(?=  -)", section):
        head = re.split(r"\s{2,}", row.strip())[0]
        names, value = re.fullmatch(r"((?:-[\w-]+(?:, | / )?)*) ?(.*)", head).groups()
        for name in re.findall(r"-[\w-]+", names):
            options[name] = {
                "takes_value": bool(value),
                "choices": re.findall(r"\w+", value) if "|" in value else [],
                "is_required": "[required]" in row,
            }
    return arguments, options


def _public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


def _describe_callables():
    attributes, functions = {}, {}
    for package in PACKAGES:
        module = import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            is_decorator = name.startswith("on_") and name != "on_event"
            if inspect.isfunction(value) and not is_decorator:
                functions[f"{package}.{name}"] = parameters(value)
    for path, sample in samples().items():
        package, _, name = path.rpartition(".")
        kind = getattr(import_module(package), name)
        names = _public(kind if name in ("Input", "Output", "ToolInput") else sample)
        attributes[path] = " ".join(each for each in names if not hasattr(Exception, each))
        # A Tool is built from private tables, so no program can call its constructor.
        if inspect.isfunction(kind.__init__) and name != "Tool":
            functions[path] = parameters(kind)
        for each in names:
            if inspect.ismethod(method := getattr(sample, each)):
                functions[f"{path}.{each}"] = parameters(method)
    return {"attributes": attributes, "functions": functions}


def _keywords(function):
    found = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in found if each.kind is each.KEYWORD_ONLY}


def _fields(model):
    """A model's keywords with their defaults, from its table: its signature says `**fields`."""
    return {
        field.get("attribute", name): (
            inspect.Parameter.empty if field.get("required") else field.get("default")
        )
        for name, field in model._fields.items()
        if name != "hook_event_name"
    }


def _input_keywords(model):
    return {"host": next(iter(model._event["wires"])), "raw": None, **_fields(model)}


def _options(decorator):
    """Those that it accepts, since its signature says `**options`."""
    for option, value in OPTION_VALUES.items():
        with contextlib.suppress(TypeError):
            decorator(**{option: value})(lambda event: None)
            yield option


def _describe_events():
    """To stay short: a default is None unless listed, and shared fields are listed once."""
    names = [name[:-5] for name in hookgen_events.__all__ if re.fullmatch("(?!Event).+Input", name)]
    inputs = {name: _input_keywords(getattr(hookgen_events, f"{name}Input")) for name in names}
    shared = {
        field: default
        for field, default in inputs[names[0]].items()
        if all(own.get(field, ...) == default for own in inputs.values())
    }
    events = {}
    for name in names:
        input_model, output_model = (getattr(hookgen_events, name + s) for s in ("Input", "Output"))
        module = input_model.__module__.rpartition(".")[2]
        own = {field: default for field, default in inputs[name].items() if field not in shared}
        outputs, options = _fields(output_model), _options(getattr(hookgen_events, f"on_{module}"))
        assert all(default is None for default in outputs.values())
        verbs = set(_public(output_model)) - {*outputs, *_public(hookgen_runtime.Output)}
        events[name] = {
            "module": module,
            "base": "ToolInput" if issubclass(input_model, hookgen_runtime.ToolInput) else "Input",
            "options": " ".join(options),
            "input": _describe_fields(input_model, own),
            "output": " ".join(outputs),
            "verbs": {v: _describe_verb(getattr(output_model, v), outputs) for v in sorted(verbs)},
        }
    return {"every_input": _describe_fields(hookgen_events.StopInput, shared), "events": events}


def _describe_fields(model, keywords):
    required = [name for name, each in _fields(model).items() if each is inspect.Parameter.empty]
    plain = model(**dict.fromkeys(required))
    return {
        "fields": " ".join(name for name in keywords if name not in required),
        "required": " ".join(name for name in keywords if name in required),
        "defaults": {name: v for name in keywords if (v := getattr(plain, name)) is not None},
    }


def _describe_verb(verb, outputs):
    """A verb takes every output field as a keyword, but for those in `without`."""
    keywords = _keywords(verb)
    assert all(default is None for default in keywords.values())
    return {
        "arguments": " ".join(p for p in inspect.signature(verb).parameters if p not in keywords),
        "without": " ".join(name for name in outputs if name not in keywords),
    }


def _describe_commands():
    listed = hookgen("--help", cwd=".").out.partition("\nOptions:\n")[2]
    commands = {}
    for command in ["", *re.findall(r"(?m)^  (\w+)", listed)]:
        arguments, options = usage(command)
        del options["--help"]
        commands[command] = {
            "arguments": " ".join(arguments),
            "flags": " ".join(name for name, o in options.items() if not o["takes_value"]),
            "options": " ".join(name for name, o in options.items() if o["takes_value"]),
            "required": " ".join(name for name, o in options.items() if o["is_required"]),
            "choices": {name: o["choices"] for name, o in options.items() if o["choices"]},
        }
    return commands


def main():
    snapshot = {
        "exports": {name: " ".join(import_module(name).__all__) for name in PACKAGES},
        **_describe_callables(),
        "shapes": {"ToolResult": " ".join(hookgen_events.ToolResult.__annotations__)},
        **_describe_events(),
        "commands": _describe_commands(),
    }
    sections = (
        f'"{title}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(row)}' for name, row in rows.items())
        + "\n}"
        for title, rows in snapshot.items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")


if __name__ == "__main__":
    main()
