"""Checks `"$modes"`: its form, and that each name matches a hook or a rule."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding
from hookgen.errors import did_you_mean
from hookgen.files.text import BOM, read_text
from hookgen.project.settings import peoples_files
from hookgen.rules.files import parse_rule_file
from hookgen.runtime import (
    CODED_RULES,
    MODES_KEY,
    SETTINGS,
    adopted_names,
    family_sources,
    is_rule_file,
    name_without_suffix,
    parse_tables,
    read_modes,
)

_BUILT_IN = "block_dangerous"


def mode_findings(folder: Path) -> Iterator[Finding]:
    """For a folder whose settings files all parse."""
    modes, path = read_modes(str(folder)), folder / SETTINGS
    for file, mistake in modes.mistakes:
        yield Finding("bad-setting", Path(file), "", mistake, "")
    if not modes.own:
        return
    text = read_text(path)
    pairs = dict(json.loads(text.lstrip(BOM), object_pairs_hook=list))[MODES_KEY]
    known, may_name_more = _known_names(folder)
    for name, count in Counter(name for name, _ in pairs if name in modes.own).items():
        before, key, _ = text.partition(json.dumps(name, ensure_ascii=False))
        place = f"line {len(f'{before}.'.splitlines())}" if key else ""
        if count > 1:
            problem = f'"{MODES_KEY}" has "{name}" {count} times, and only the last counts'
            yield Finding("bad-setting", path, place, problem, "Keep one")
        if name not in known:
            problem = f'"{name}" in "{MODES_KEY}" matches no hook or rule in this folder.'
            fix = (
                "Correct or remove it. A repository's modes never apply to user hooks, plugins or "
                "managed hooks"
            )
            is_note = name.partition("/")[0] in may_name_more
            hint = did_you_mean(name, known)
            yield Finding("unknown-mode-name", path, place, problem + hint, fix, is_note=is_note)


def _known_names(folder: Path) -> tuple[set[str], set[str]]:
    """The names that match, and the hooks whose rules can't all be read from their text."""
    known, may_name_more = set(adopted_names(str(folder))), set()
    known |= set(map(name_without_suffix, known))
    for path in peoples_files(folder):
        source, stem = path.read_bytes(), name_without_suffix(path.name)
        if path.parent == folder:
            known |= {path.name, stem}
        if is_rule_file(path.name):
            parsed = parse_rule_file(path, source)
            known |= {f"{stem}/{rule}" for rule in parsed.tables}
            may_name_more |= {stem} if parsed.mistakes else set()
        if b"find_dangers" in source:
            families = (parse_tables(family) for family in family_sources().values())
            rules = [*CODED_RULES, *(rule for tables in families for rule in tables)]
            known |= {_BUILT_IN, *(f"{_BUILT_IN}/{rule}" for rule in rules)}
        if b"RuleMatch" in source:
            ids = re.findall(r"""["']([\w.-]+)/([\w./-]*)""", source.decode(errors="replace"))
            known |= {name for start, rest in ids for name in (start, f"{start}/{rest}")}
            may_name_more |= {start for start, rest in ids if not rest}  # as in f"team/{name}"
    return known, may_name_more
