"""Merges an overlay into the stock schema, and a host into the host that it extends.

A host is built in this order: its parent, with an overlay's changes to that parent; the stock file
of the host; an overlay's changes to the host. The result has no `extends`, and stands alone.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from hookgen.errors import did_you_mean
from hookgen.files.json_text import Json, Steps
from hookgen.schema.nodes import Node

_NEVER_INHERITED = ("title", "version")
_EVIDENCE_KEYS = ("evidence", "x-evidence")
_INHERITED_EVIDENCE = {
    **dict.fromkeys(("observed", "source", "docs", "reported"), "inherited"),
    "no effect observed": "no effect inherited",
}


def overlaid(base: Any, overlay: Node, base_name: str = "the stock schema") -> Any:
    """Objects merge, null removes a key, and any other value replaces."""
    if overlay.steps[-1:] == ("forms",) and isinstance(base, list):
        return _overlaid_forms(base, overlay, base_name)
    if not isinstance(base, dict) or not isinstance(overlay.value, dict):
        return overlay.value
    merged = dict(base)
    for key, node in overlay.members().items():
        if node.value is not None:
            merged[key] = overlaid(base.get(key), node, base_name)
        elif key in merged:
            del merged[key]
        else:
            hint = did_you_mean(key, base) or " Remove an inherited key where it is defined."
            raise node.error(f"null removes a key, but {base_name} has none here.{hint}")
    return merged


def _overlaid_forms(forms: list[Any], overlay: Node, base_name: str) -> Any:
    """An object changes the forms that its keys name, and leaves the rest of the list."""
    if not isinstance(overlay.value, dict) or not all(isinstance(one, dict) for one in forms):
        return overlay.value
    named = {str(form.get("name")): form for form in forms}
    for name, node in overlay.members().items():
        node.must_be_in(named, "form", name)
    return list(overlaid(named, overlay, base_name).values())


def rebased(value: Any, old: str, new: str) -> Any:
    """A copy in which each `$ref` that starts with `old` starts with `new`."""
    if isinstance(value, list):
        return [rebased(item, old, new) for item in value]
    if not isinstance(value, dict):
        return value
    copy = {key: rebased(item, old, new) for key, item in value.items()}
    if isinstance(value.get("$ref"), str) and value["$ref"].startswith(old):
        copy["$ref"] = new + value["$ref"].removeprefix(old)
    return copy


class Hosts:
    """Builds whole hosts out of what one schema says of them, over the `stock` hosts if given."""

    def __init__(self, written: dict[str, Node], stock: Hosts | None = None) -> None:
        self._written = written
        self._stock = stock
        self._built: dict[str, Any] = {}
        self._in_stock: dict[str, Node] = stock._written if stock else {}

    def all(self) -> Json:
        """A host that an overlay removes is left out, but can still be extended."""
        removed = {name for name, node in self._written.items() if node.value is None}
        for name in removed:
            self._written[name].must_be_in(self._in_stock, "host to remove", name)
        names = self._in_stock | self._written
        return {name: self._whole(name) for name in names if name not in removed}

    def source_of(self, name: str, steps: Steps) -> Node | None:
        """The host, as it was written, in which `name` got the value at `steps`."""
        for node in (self._written.get(name), self._in_stock.get(name)):
            if node and _find(node.value, steps) is not None:
                return node
        parent = self.parent_of(name)
        return self.source_of(parent, steps) if parent else None

    def parent_of(self, name: str) -> str | None:
        first = self._in_stock.get(name) or self._written.get(name)
        parent: str | None = first.get("extends") if first else None
        return parent

    def _whole(self, name: str, children: tuple[str, ...] = ()) -> Any:
        if name not in self._built:
            first = self._in_stock.get(name) or self._written[name]
            host = first.value
            if isinstance(host, dict) and "extends" in host:
                host = self._extended(name, first, children)
            changes = self._written.get(name)
            if name in self._in_stock and changes and changes.value is not None:
                if changes.get("extends"):
                    cause = f"{name} is a stock host. Give a host that extends another a new name."
                    raise changes.child("extends").error(cause)
                host = overlaid(host, changes)
            self._built[name] = host
        return self._built[name]

    def _extended(self, name: str, child: Node, children: tuple[str, ...]) -> Any:
        parent_name = self._checked_parent(name, child, children)
        parent = as_confirmed = self._whole(parent_name, (*children, name))
        own = {key: one for key, one in child.value.items() if key not in ("extends", "confirmed")}
        if self._stock and name in self._in_stock:  # it was written for the stock parent
            as_confirmed = self._stock._whole(parent_name)
            own = _less_what_was_removed(own, as_confirmed, parent)
        confirmed = _confirmed_places(child.child("confirmed", []), as_confirmed, parent_name)
        marked = _as_inherited(parent, (), as_confirmed, confirmed)
        inherited = rebased(marked, f"#/x-hosts/{parent_name}/", f"#/x-hosts/{name}/")
        return _in_order(overlaid(inherited, replace(child, value=own), parent_name), own, parent)

    def _checked_parent(self, name: str, child: Node, children: tuple[str, ...]) -> str:
        extends = child.child("extends")
        if not isinstance(extends.value, str):
            raise extends.error('give the name of one host, as in "extends": "NAME".')
        known = (self._in_stock | self._written).items()
        extends.must_be_in(
            [one for one, node in known if node.value or one in self._in_stock], "host"
        )
        chain = [*children, name]
        if extends.value in chain:
            circle = " extends ".join([*chain[chain.index(extends.value) :], extends.value])
            raise extends.error(
                f"these hosts extend each other in a circle: {circle}. Write one of them in full."
            )
        for key in _NEVER_INHERITED:
            if not child.get(key):
                raise child.error(f"a host that extends another needs a {key!r} of its own.")
        return extends.value


def _find(value: Any, steps: Steps) -> Any:
    for step in steps:
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _confirmed_places(confirmed: Node, parent: Any, parent_name: str) -> set[Steps]:
    if not isinstance(confirmed.value, list) or not all(
        isinstance(p, str) for p in confirmed.value
    ):
        raise confirmed.error('give a list of places, such as ["events/PreToolUse"].')
    places: set[Steps] = set()
    for item in confirmed.items():
        steps = tuple(item.value.split("/"))
        for depth, step in enumerate(steps):
            above = _find(parent, steps[:depth])
            item.must_be_in(above if isinstance(above, dict) else (), f"key in {parent_name}", step)
        places.add(steps)
    return places


def _as_inherited(value: Any, steps: Steps, as_confirmed: Any, confirmed: set[Steps]) -> Any:
    """A parent's evidence holds for the child only where the child confirmed that very claim."""
    if isinstance(value, list):
        items = enumerate(value)
        return [_as_inherited(one, (*steps, n), as_confirmed, confirmed) for n, one in items]
    if not isinstance(value, dict):
        return value
    copy = {k: _as_inherited(v, (*steps, k), as_confirmed, confirmed) for k, v in value.items()}
    for key in _EVIDENCE_KEYS:
        if isinstance(value.get(key), str):
            is_listed = any(steps[:depth] in confirmed for depth in range(len(steps) + 1))
            if not is_listed or value != _find(as_confirmed, steps):
                copy[key] = _INHERITED_EVIDENCE.get(value[key], value[key])
    return copy


def _less_what_was_removed(own: Any, before: Any, after: Any) -> Any:
    """A stock child's changes, without those to what an overlay has taken from its parent."""
    if not all(isinstance(one, dict) for one in (own, before, after)):
        return own
    return {
        key: _less_what_was_removed(value, before.get(key), after.get(key))
        for key, value in own.items()
        if key in after or key not in before
    }


def _in_order(merged: Any, own: Any, parent: Any) -> Any:
    """A new key goes before the next inherited key that the child names, or else at the end."""
    if not all(isinstance(one, dict) for one in (merged, own, parent)):
        return merged
    keys = [key for key in parent if key in merged]
    position = len(keys)
    for key in reversed(own):
        if key in keys:
            position = keys.index(key)
        elif key in merged:
            keys.insert(position, key)
    return {key: _in_order(merged[key], own.get(key), parent.get(key)) for key in keys}
