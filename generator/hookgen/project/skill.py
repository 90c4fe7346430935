"""The skill that teaches an agent to write this project's hooks."""

import hashlib
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.changes import Change, apply, current_text
from hookgen.files.text import BOM
from hookgen.project.location import Project
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.support import UNSUPPORTED, SupportRow, support_rows
from hookgen.targets.reference.markdown import code
from hookgen.targets.reference.rule_keys import rule_page_facts
from hookgen.targets.rendering import render

MOST_LINES = 200
_STAMP = "<!-- Written by `hookgen docs --skill`, which updates it until you edit it. {} -->\n"


@dataclass(frozen=True)
class EventRow:
    event: Event
    hosts: list[str]
    fields: list[str]
    answers: list[str]


def write_skill(project: Project) -> list[Change]:
    """One change for each folder in which a chosen host looks, also if the file is up to date."""
    paths = _skill_files(project, project.hosts)
    if not paths:
        raise HookgenError(
            "The schema does not say where these hosts look for skills. "
            'Set "skills" under "config" in a host\'s file, for example to ".agents/skills".'
        )
    text = skill_text(project.schema, project.hosts, project.relative(project.folder))
    changes = [Change(path, current_text(path), text) for path in paths]
    for change in changes:
        if change.old is not None and not _is_unedited(change.old):
            raise HookgenError(
                f"{shown(change.path)} was edited, or is not hookgen's. Move or remove it, then "
                "run the command again. No file was changed."
            )
    changes = [
        Change(one.path, text, text) if one.old and _as_written(one.old) == text else one
        for one in changes
    ]
    apply(change for change in changes if change.old != change.new)
    return changes


def skill_updates(project: Project) -> list[Change]:
    """What brings the unedited skills about this folder of hooks up to date. None is created."""
    folder = project.relative(project.folder)
    paths = _skill_files(project, project.schema.hosts.values())
    saved = {path: path.read_bytes().decode(errors="replace") for path in paths if path.is_file()}
    ours = [
        path
        for path, old in saved.items()
        if _is_unedited(old) and f" hooks are in {code(folder)}." in old
    ]
    text = skill_text(project.schema, project.hosts, folder) if ours else ""
    return [Change(path, saved[path], text) for path in ours if _as_written(saved[path]) != text]


def _skill_files(project: Project, hosts: Iterable[Host]) -> list[Path]:
    """Teams often link one host's folder of skills to another's, and that counts once."""
    folders = sorted({host.config.skills for host in hosts} - {""})
    files = [project.root / folder / "hookgen" / "SKILL.md" for folder in folders]
    return list({path.resolve(): path for path in files}.values())


def skill_text(schema: Schema, hosts: list[Host], folder: str) -> str:
    """If the events do not fit, those that the fewest hosts have are only named."""
    rows = [_row(schema, hosts, event) for event in schema.events.values()]
    rows = sorted((row for row in rows if row.hosts), key=lambda row: -len(row.hosts))

    def with_rows(count: int) -> str:
        text = render(
            "skill/SKILL.md",
            hosts=hosts,
            folder=folder,
            in_shell=lambda name: shlex.quote(f"{folder}/{name}"),
            rows=rows[:count],
            others=rows[count:],
            has_guards=any(row.event.name == "PreToolUse" for row in rows),
            conditions=rule_page_facts()["sections"]["Conditions: at least one"],
        )
        # In a skill, a host runs the command in !`...`. A schema's descriptions must stay text.
        return _stamped(re.sub(r"!(?=`)", "! ", text))

    excess = with_rows(len(rows)).count("\n") - MOST_LINES
    # Naming the other events takes two lines.
    return with_rows(len(rows) - excess - 2 if excess > 0 else len(rows))


def _row(schema: Schema, chosen: list[Host], event: Event) -> EventRow:
    hosts = [host for host in chosen if event.name in host.wires]
    fields = [
        field.attribute
        for name, field in event.inputs.items()
        if not schema.is_common(field)
        if schema.is_unmapped(event, name) or any(name in h.wires[event.name].fields for h in hosts)
    ]
    answers = [_answer(row, hosts, event) for row in support_rows(event)]
    return EventRow(event, [host.name for host in hosts], fields, list(filter(None, answers)))


def _answer(row: SupportRow, hosts: list[Host], event: Event) -> str:
    """The answer and the hosts that can't honour it, or nothing if none can."""
    lacking = [host.name for host in hosts if row.on(host, event).level == UNSUPPORTED]
    label = f"`{row.label}`" if row.verb else f"`{row.label}=`"
    if len(lacking) == len(hosts):
        return ""
    return f"{label} (not on {', '.join(lacking)})" if lacking else label


def _stamped(text: str) -> str:
    return text + _STAMP.format(hashlib.sha256(text.encode()).hexdigest()[:16])


def _as_written(saved: str) -> str:
    """Git or an editor may have added CRLF or a BOM, which is not an edit."""
    return saved.removeprefix(BOM).replace("\r\n", "\n")


def _is_unedited(saved: str) -> bool:
    text = _as_written(saved)
    body = text.removesuffix("\n").rpartition("\n")[0] + "\n"
    return _stamped(body) == text
