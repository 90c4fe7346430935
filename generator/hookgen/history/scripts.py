"""Finds the tool calls in a JavaScript program that a model wrote. The program is never run."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_WORDS = {"true": True, "false": False, "null": None}
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0"}
_NAMES = ("identifier", "shorthand_property_identifier")


class _NotLiteral(Exception):
    """The value is known only when the program runs."""


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_javascript.language()))


def calls_in_script(script: str, tools_object: str) -> Iterator[tuple[str, Any] | None]:
    """The name and argument of each `tools.NAME(LITERAL)`, and None for other uses of `tools`.

    A program that does not parse gives one None.
    """
    root = _parser().parse(script.encode(errors="replace")).root_node
    if root.has_error:
        yield None
        return
    waiting = [root]
    while waiting:
        node = waiting.pop()
        waiting += reversed(node.named_children)
        if node.type in _NAMES and _text(node) == tools_object:
            try:
                yield _call_on(node)
            except (_NotLiteral, RecursionError, ValueError):
                yield None


def _call_on(tools: Node) -> tuple[str, Any]:
    member = tools.parent
    call = member.parent if member else None
    if not (member and call and call.type == "call_expression"):
        raise _NotLiteral
    arguments = _field(call, "arguments")
    if _field(call, "function") != member or arguments.type != "arguments":
        raise _NotLiteral
    if member.type == "subscript_expression":
        name = _value(_field(member, "index"))
    else:
        name = _text(_field(member, "property"))
    values = [_value(one) for one in _parts(arguments)]
    return str(name), values[0] if values else {}


def _value(node: Node) -> Any:
    match node.type:
        case "string" | "template_string":
            text = "".join(map(_piece_of_string, node.named_children))
            # JavaScript spells a character such as an emoji as two escapes.
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case "number" | "unary_expression":
            try:
                return int(_text(node), 0)
            except ValueError:
                return float(_text(node))
        case "true" | "false" | "null":
            return _WORDS[node.type]
        case "array":
            return [_value(item) for item in _parts(node)]
        case "object":
            return {_key(pair): _value(_field(pair, "value")) for pair in _parts(node)}
    raise _NotLiteral


def _key(pair: Node) -> str:
    key = _field(pair, "key")
    return _text(key) if key.type == "property_identifier" else str(_value(key))


def _piece_of_string(node: Node) -> str:
    if node.type == "template_substitution":
        raise _NotLiteral
    if node.type != "escape_sequence":
        return _text(node).replace("\r\n", "\n")
    escaped = _text(node)[1:]
    if digits := re.fullmatch(r"[xu]\{?([0-9a-fA-F]+)\}?", escaped):
        return chr(int(digits[1], 16))
    if escaped.isdigit() and escaped != "0":  # an octal escape, which a module may not hold
        raise _NotLiteral
    return "" if escaped[0] in "\r\n" else _ESCAPED.get(escaped, escaped)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _field(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    if child is None:
        raise _NotLiteral
    return child


def _text(node: Node) -> str:
    return (node.text or b"").decode()
