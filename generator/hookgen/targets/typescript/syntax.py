"""Writes types, keys and prose as TypeScript, so that text from a schema stays text."""

import json
import re
import textwrap

from hookgen.files.json_text import Json
from hookgen.files.text import without_controls
from hookgen.runtime import camel
from hookgen.targets.python.literals import USUAL_WIDTH, WIDTH

_PLAIN_TYPES = {"integer": "number"} | {t: t for t in ("string", "number", "boolean", "null")}


def key(name: str) -> str:
    """A property's name, in quotes if it needs them."""
    return name if re.fullmatch(r"[A-Za-z_$][\w$]*", name, re.ASCII) else json.dumps(name)


def access(name: str) -> str:
    """What follows an object, to read this property."""
    return f".{name}" if key(name) == name else f"[{key(name)}]"


def _wrapped(text: str, width: int, hanging: str = "") -> list[str]:
    printable = re.sub(
        r"(?<=`event\.)[\w.]+", lambda python: camel(python[0]), without_controls(text)
    )
    return textwrap.wrap(
        printable, width, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )


def doc_comment(text: str) -> str:
    """Whole lines, with room to be indented. Nothing for no text."""
    lines = _wrapped(text.replace("*/", r"*\/"), WIDTH - len("  /**  */"))
    if len(lines) <= 1:
        return "".join(f"/** {line} */\n" for line in lines)
    return "".join(["/**\n", *(f" * {line}\n" for line in lines), " */\n"])


def line_comment(text: str, indent: int = 0, inset: int = 0, hanging: int = 0) -> str:
    """`indent` stands before the slashes. After them come `inset`, and on later lines `hanging`."""
    lines = _wrapped(" " * inset + text, USUAL_WIDTH - indent - len("// "), " " * hanging)
    # In a script, a comment that starts with `hookgen:` would declare a handler.
    lines = [re.sub(r"(?i)^(\s*)(hookgen)(?=\s*:)", r"\1`\2`", line) for line in lines]
    return "\n".join(f"{' ' * indent}// {line}" for line in lines)


def member(name: str, schema: Json, *, is_required: bool) -> str:
    """A property of an object type, under its description."""
    prose = schema.get("description", "") + " @deprecated" * bool(schema.get("deprecated"))
    start, choices = f"{key(name)}{'' if is_required else '?'}:", _choices(schema)
    line = f"{start} {' | '.join(choices)};"
    if choices[1:] and (len(line) > WIDTH - 2 or "\n" in line):
        rows = ("\n  | " + choice.replace("\n", "\n    ") for choice in choices)
        line = f"{start}{''.join(rows)};"
    return doc_comment(prose.strip()) + line


def type_of(schema: Json) -> str:
    return " | ".join(_choices(schema))


def _choices(schema: Json) -> list[str]:
    if "const" in schema or "enum" in schema:
        values = [schema["const"]] if "const" in schema else schema["enum"]
        return [json.dumps(value) for value in values] or ["never"]
    if "anyOf" in schema:
        shared = {name: value for name, value in schema.items() if name != "anyOf"}
        found = [choice for option in schema["anyOf"] for choice in _choices(shared | option)]
    else:
        kinds = schema.get("type", "object" if schema.get("properties") else "any")
        found = [_of_kind(schema, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds)]
    return list(dict.fromkeys(found))


def _of_kind(schema: Json, kind: str) -> str:
    if kind == "array":
        items = _choices(_inner(schema, "items"))
        return f"({' | '.join(items)})[]" if items[1:] else f"{items[0]}[]"
    return _object(schema) if kind == "object" else _PLAIN_TYPES.get(kind, "any")


def _inner(schema: Json, keyword: str) -> Json:
    inner = schema.get(keyword)
    return inner if isinstance(inner, dict) else {}


def _object(schema: Json) -> str:
    """Its keys are its owner's, so their case never changes."""
    if not schema.get("properties"):
        return f"Record<string, {type_of(_inner(schema, 'additionalProperties'))}>"
    members = [
        member(name, inner, is_required=name in schema.get("required", []))
        for name, inner in schema["properties"].items()
    ]
    if schema.get("additionalProperties"):
        members.append("[key: string]: any;")
    return "{\n" + textwrap.indent("\n".join(members), "  ") + "\n}"
