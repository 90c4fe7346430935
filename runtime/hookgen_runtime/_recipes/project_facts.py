"""Reads what a project says about itself."""

from __future__ import annotations

import json
import os
import re

from .git_calls import ask_git

_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "composer.json")


def project_facts(root: str) -> dict[str, str]:
    """The "name", "version" and "branch" of the project at `root`, each "" if unknown.

    The name and version come from the first of package.json, pyproject.toml, Cargo.toml and
    composer.json that has a name. Without one, the name is the folder's.
    """
    manifests = [_declared(os.path.join(root, name)) for name in _MANIFESTS]
    found = [facts for key in ("name", "version") for facts in manifests if facts.get(key)]
    declared = found[0] if found else {}
    return {
        "name": declared.get("name") or os.path.basename(root),
        "version": declared.get("version", ""),
        "branch": ask_git(root, "branch", "--show-current"),
    }


def _declared(path: str) -> dict[str, str]:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            facts = json.load(file) if path.endswith(".json") else _toml_strings(file.read())
    except (OSError, ValueError):  # as in the middle of a merge
        return {}
    items = facts.items() if isinstance(facts, dict) else ()
    return {key: value for key, value in items if isinstance(value, str)}


def _toml_strings(text: str) -> dict[str, str]:
    """The strings in the project's own table, since Python 3.9 can't parse TOML."""
    table = r"(?ms)^\[(?:project|package|workspace\.package|tool\.poetry)\](.*?)(?=^\[|\Z)"
    lines = "".join(re.findall(table, text))
    return dict(re.findall(r"""(?m)^\s*(\w+)\s*=\s*["']([^"']+)""", lines))
