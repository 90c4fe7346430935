"""Checks `settings.json` against what the scripts read."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding, place_of
from hookgen.check.modes import mode_findings
from hookgen.check.setting_values import KINDS, misfits
from hookgen.errors import FileError, did_you_mean
from hookgen.files.text import BOM, read_text
from hookgen.project.location import Project
from hookgen.project.settings import (
    Setting,
    StoredValue,
    peoples_files,
    settings_read_in,
    stored_values,
)
from hookgen.runtime import SETTINGS, typed_as

READ_ELSEWHERE = "$read_elsewhere"


def setting_findings(folder: Path) -> Iterator[Finding]:
    try:
        stored = stored_values(folder)
    except FileError as error:
        problem = f"Each hook that reads a setting fails, because {error.cause}"
        yield Finding("bad-setting", error.path, place_of(error), problem, "Mend the file")
        return
    yield from mode_findings(folder)
    read = settings_read_in(folder) if stored else []
    for setting in read:
        if setting.name in stored and setting.default is not ...:
            chosen = stored[setting.name]
            try:
                typed_as(setting.default, chosen.value, setting.name)
            except ValueError as error:
                problem, fix = f"{error}, so {setting.path.name} fails", "Correct the value"
                yield Finding(
                    "bad-setting", chosen.file, _place(chosen, setting.name), problem, fix
                )
    own = {name: one for name, one in stored.items() if one.file == folder / SETTINGS}
    if own:
        yield from _repeated(folder / SETTINGS)
        yield from _unread(folder, own, read)


def value_findings(project: Project) -> Iterator[Finding]:
    """The values that can match nothing, in the file that decides or else in the default."""
    try:
        stored = stored_values(project.folder)
    except FileError:  # `setting_findings` reports it
        return
    for setting in settings_read_in(project.folder):
        path, place, value = setting.path, f"line {setting.line}", setting.default
        if setting.of is None:
            continue
        if not isinstance(setting.of, str) or setting.of not in KINDS:
            problem = "`of` is not a known kind of value, so the setting's values are not checked"
            yield Finding("bad-setting", path, place, problem, f"Write one of {', '.join(KINDS)}")
            continue
        if setting.name in stored:
            chosen = stored[setting.name]
            path, place, value = chosen.file, _place(chosen, setting.name), chosen.value
        for item, misfit in misfits(project, setting.of, value):
            # A default or a source's value may be there for a host that this project lacks.
            if misfit.is_for_other_hosts and path != project.folder / SETTINGS:
                continue
            problem = (
                f'{json.dumps(item, ensure_ascii=False)} in "{setting.name}" '
                f"{'can' if misfit.is_certain else 'may'} match nothing, because {misfit.cause}"
            )
            is_note = not misfit.is_certain
            yield Finding("dead-setting", path, place, problem, misfit.fix, is_note=is_note)


def _place(stored: StoredValue, name: str) -> str:
    before, key, _ = read_text(stored.file).partition(json.dumps(name, ensure_ascii=False))
    line = before.count("\n") + 1
    return f"line {line}" if key else ""


def _repeated(path: Path) -> Iterator[Finding]:
    """A merge of two branches that each set a name leaves it twice, with no conflict."""
    pairs = json.loads(read_text(path).lstrip(BOM), object_pairs_hook=list)
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1 and not name.startswith("//"):
            problem = f'"{name}" is given {count} times, and only the last counts'
            yield Finding("bad-setting", path, "", problem, "Keep one")


def _unread(folder: Path, own: dict[str, StoredValue], read: list[Setting]) -> Iterator[Finding]:
    files = list(peoples_files(folder))
    names = {setting.name for setting in read if setting.name}
    listed = own[READ_ELSEWHERE].value if READ_ELSEWHERE in own else []
    # A script may open the file itself, as one in another language must.
    texts = (path.read_bytes().decode(errors="replace") for path in files)
    others = "\n".join(text for text in texts if SETTINGS in text)
    is_in_doubt = not files or any(setting.name is None for setting in read)
    for name, stored in own.items():
        is_read = name in names or (isinstance(listed, list) and name in listed)
        if (
            is_read
            or name.startswith(("$", "//"))
            or re.search(rf"""['".]{re.escape(name)}\b""", others)
        ):
            continue
        problem = f'No script in this folder appears to read "{name}".{did_you_mean(name, names)}'
        fix = f'Correct or remove it. If a plugin reads it, list it under "{READ_ELSEWHERE}"'
        place = _place(stored, name)
        yield Finding("unread-setting", stored.file, place, problem, fix, is_note=is_in_doubt)
