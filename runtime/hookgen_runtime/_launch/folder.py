"""Finds the hooks in a folder, and what each declares, from their text alone.

This runs on every call, so it uses no parser, no regular expression and no cache. It may only
rule a script out when the text is plain. In doubt the script is imported, and speaks for itself.
"""

from __future__ import annotations

import os
import time

from .._call.handlers import DEFAULT_TIMEOUT
from .._location import ARCHIVE, LAUNCHER, MANIFEST, RULES_SUFFIX, WRAPPER, is_rule_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

TYPESCRIPT_MODULE = "hookgen_events.mts"
OWN_FILES = (ARCHIVE, LAUNCHER, MANIFEST, TYPESCRIPT_MODULE, WRAPPER)
ADOPTED = "adopted"  # the subfolder for the records of adopted hooks
AGENT_MARK = "hookgen-agent"
MAX_SCRIPT_BYTES = 16 << 20
_HEAD_BYTES = 4096
RECENT_SECONDS = 10

_BACKUPS = ("~", "___", ".bak", ".backup", ".old", ".orig", ".rej", ".save", ".swp", ".tmp")
_DOCUMENTS = (".md", ".txt", ".json", ".jsonl", ".log")
_TESTS = ("_test.py", ".test.mts", ".spec.mts")
_MERGE_TOOL_COPIES = ("_BACKUP_", "_BASE_", "_LOCAL_", "_REMOTE_")
_READ_WHOLE = (".py", ".mts", RULES_SUFFIX)
_SDK_ADAPTERS = ("copilot_hooks", "claude_hooks")
_SIGNS = b"!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"
_SIGNS_AS_SPACES = bytes.maketrans(_SIGNS, b" " * len(_SIGNS))
# Decorators that shared modules use, and that can't make a handler.
_HARMLESS = """abstractmethod asynccontextmanager cache cached_property classmethod contextmanager
dataclass deleter final lru_cache overload property setter staticmethod total_ordering wraps"""


def is_test(name: str) -> bool:
    is_named_so = name.startswith("test_") or name.endswith(_TESTS) or name == "conftest.py"
    return is_named_so and not is_rule_file(name)


def may_be_source(name: str) -> bool:
    """False for hidden files, backups, documents, data, and hookgen's own files."""
    return not (
        name.startswith((".", "#"))
        or name.lower().endswith(_BACKUPS + _DOCUMENTS)
        or any(map(name.__contains__, _MERGE_TOOL_COPIES))
        or name in OWN_FILES
    )


def names_changed_files(source: bytes) -> bool:
    """A baseline for `changed_files` costs a run of git, so only projects that name it take one."""
    return b"changed_files" in source or b"changedFiles" in source


def record_paths(folder: str) -> list[str]:
    """The records of the folder's adopted hooks. Each is named `NAME.EVENT.DIGEST.json`."""
    inner = os.path.join(folder, ADOPTED)
    names = sorted(os.listdir(inner)) if os.path.isdir(inner) else []
    names = [name for name in names if name.lower().endswith(".json") and may_be_source(name[:-5])]
    return [os.path.join(inner, name) for name in names]


def adopted_names(folder: str) -> list[str]:
    return [os.path.basename(path).rsplit(".", 3)[0] for path in record_paths(folder)]


def rule_files_in_subfolders(folder: str) -> Iterator[str]:
    """Those one level down, where they never run. `hookgen check` looks deeper."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir() and not entry.name.startswith((".", "__", "hookgen")):
            try:
                names = os.listdir(entry.path)
            except OSError:
                continue
            if MANIFEST not in names:
                yield from (f"{entry.name}/{name}" for name in names if is_rule_file(name))


def comments_named(name: str, text: str) -> Iterator[tuple[int, str]]:
    """The line and the rest of each comment such as `# name: rest`, in any letter case."""
    for number, line in enumerate(text.splitlines(), 1) if name in text.lower() else ():
        if line.lstrip("\ufeff \t").startswith(("#", "//", "--")):
            label, colon, rest = line.lstrip("\ufeff \t#/-").partition(":")
            if colon and label.strip().lower() == name and rest.strip():
                yield number, rest.strip()


def declarations(source: bytes) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """The line, the event and the options of each `hookgen:` comment."""
    for number, rest in comments_named("hookgen", source.decode(errors="replace")):
        event, *words = rest.split()
        options: dict[str, Any] = {k: v for k, _, v in (w.partition("=") for w in words)}
        if "tools" in options:
            options["tools"] = options["tools"].split(",")
        if options.get("timeout", "").replace(".", "", 1).isdecimal():
            options["timeout"] = float(options["timeout"])
        yield number, event, options


class Declaration:
    """One decorator or `hookgen:` line. An option that can't be read is left at its default."""

    def __init__(self, event: str, options: dict[str, Any]) -> None:
        self.event = event
        self.tools: list[str] | None = options.get("tools")
        on_error = options.get("on_error")
        self.on_error: str | None = on_error if on_error in ("deny", "ignore") else None
        timeout = options.get("timeout")
        self.seconds: float = timeout if isinstance(timeout, float) else DEFAULT_TIMEOUT


class ScriptText:
    """What a file's text says. `events` maps each decorator's name to its event."""

    def __init__(self, path: str, source: bytes, events: dict[str, str]) -> None:
        self.path = path
        self.source = source
        self.events = events
        self.declared: list[Declaration] = []
        self.mentioned: set[str] = set()  # events whose decorator it calls in some other way
        self.is_in_doubt = False  # it may handle any event
        self.is_program = not path.lower().endswith(".py")
        self.is_rules = is_rule_file(path)
        self.flaw = ""  # why it can't be the hook that it seems meant to be
        text = source.decode(errors="replace").lstrip("\ufeff")
        self.is_typescript = path.endswith(".mts") or (
            self.is_program and f'/{TYPESCRIPT_MODULE}"' in text.replace("'", '"')
        )
        self.is_an_agents = any(comments_named(AGENT_MARK, text))
        self.is_for_an_sdk = _is_for_an_sdk(text)
        if self.is_rules:
            self._read_rules(text)
        elif self._is_misnamed_rules(text):
            self.flaw = "a rule file's name must end in .rules.toml"
        elif "\0" in text[:_HEAD_BYTES]:
            is_meant = b"hookgen" in source.replace(b"\0", b"") and (
                b"\0" in source[:4] or path.endswith((".py", ".sh", ".mts"))
            )
            self.flaw = "it is not saved as UTF-8 text" * is_meant
        elif not text.strip():
            is_script = path.endswith((".py", ".sh", ".mts")) and not path.endswith("__init__.py")
            self.flaw = "it is empty" * is_script
        else:
            if not self.is_program:
                self._read_python(text, events)
            if not self.declared and not self.mentioned:
                self._read_comments(text, set(events.values()))

    def _read_rules(self, text: str) -> None:
        from .._rules.scanning import RULES_SECONDS, events_of_rules

        known = (event for event in events_of_rules(text) if event in self.events.values())
        self.declared = [Declaration(event, {"timeout": RULES_SECONDS}) for event in known]
        self.is_typescript = self.is_for_an_sdk = False  # whatever its patterns mention

    def _is_misnamed_rules(self, text: str) -> bool:
        name = os.path.basename(self.path).lower()
        if not (self.is_program and (".toml" in name or ".rule" in name)):
            return False
        from .._rules.scanning import is_misnamed_rule_file

        return is_misnamed_rule_file(name, text)

    def _read_comments(self, text: str, known: set[str]) -> None:
        for _, event, options in declarations(self.source):
            if event not in known:
                if self.is_program or event[0].isupper():  # Python files have other uses for it
                    self.flaw = f"there is no event named {event}"
            elif text.startswith("#!") or self.path.endswith(".mts") or not self.is_program:
                self.declared.append(Declaration(event, options))
            else:
                self.flaw = "its first line does not start with #!"
        for call in text.split("\nrun(")[1:] if self.is_typescript and not self.flaw else ():
            event = call.partition(",")[0].strip()
            if event in known and all(one.event != event for one in self.declared):
                self.flaw = f"it calls run({event}) but has no line `// hookgen: {event}`"
        if self.declared:
            self.is_program, self.is_in_doubt = True, False

    def _read_python(self, text: str, events: dict[str, str]) -> None:
        lines, names, has_alias = [*text.splitlines(), ""], dict(events), False
        for index, written in enumerate(lines):
            if not (has_alias or "on_" in written or "@" in written):
                continue
            line = _code(written)
            if line.startswith("@"):
                name = line[1:].partition("(")[0].strip().rpartition(".")[2]
                if name in names:
                    self.declared.append(Declaration(names[name], options_at(lines, index)))
                elif name not in _HARMLESS.split():
                    self.is_in_doubt = True
            elif "on_" in line or has_alias:
                if line.partition("(")[0] in names and _code(lines[index + 1]).startswith("def "):
                    self.flaw = f"the decorator on line {index + 1} lacks its @"
                self._read_mentions(line, names)
                has_alias = len(names) > len(events)

    def _read_mentions(self, line: str, names: dict[str, str]) -> None:
        """Note each use of a decorator that is not `@` or a plain import. Aliases join `names`."""
        words = [*_words(line), "", ""]
        for position, word in enumerate(words):
            if word not in names and word != "on_event":
                continue
            if word in names and words[position + 1] == "as":
                names[words[position + 2]] = names[word]
            elif word in names and f"{word}(" in line:
                self.mentioned.add(names[word])
            elif words[0] not in ("from", "import") and line != f"{word},":
                self.is_in_doubt = True


def _code(line: str) -> str:
    return line.partition("#")[0].strip()


def _words(code: str) -> list[str]:
    return code.encode().translate(_SIGNS_AS_SPACES).decode().split()


def options_at(lines: list[str], start: int) -> dict[str, Any]:
    """The options of the decorator that starts at this line, where they are plain literals."""
    end = start + 1
    while end < len(lines) and not _code(lines[end]).startswith(("@", "def ", "async ")):
        end += 1
    call = " ".join(map(_code, lines[start:end])).replace(" =", "=").replace("'", '"')
    options: dict[str, Any] = {}
    if "on_error=" in call:
        options["on_error"] = _value(call, "on_error=", lines).strip('"')
    if "timeout=" in call and _value(call, "timeout=", lines).replace(".", "", 1).isdecimal():
        options["timeout"] = float(_value(call, "timeout=", lines))
    listed, _, after = call.partition("tools=[")[2].partition("]")
    items = [item.strip() for item in listed.split(",") if item.strip()]
    is_plain = all(item[0] == item[-1] == '"' and item.count('"') == 2 for item in items)
    if items and is_plain and "\\" not in listed and after.lstrip()[:1] in (",", ")"):
        options["tools"] = [item[1:-1] for item in items]
    return options


def _value(call: str, key: str, lines: list[str]) -> str:
    """An option's text, or that of the constant that it names."""
    value = call.partition(key)[2].replace(")", ",").partition(",")[0].strip()
    for line in map(_code, lines) if value.isidentifier() else ():
        target, equals, constant = line.partition("=")
        if equals and target.partition(":")[0].strip() == value:
            return constant.strip().replace("'", '"')
    return value


def _is_for_an_sdk(text: str) -> bool:
    """Whether it gives its handlers to an SDK, and not to `run` as well."""
    if not any(map(text.__contains__, _SDK_ADAPTERS)):
        return False
    used = {name for name in (*_SDK_ADAPTERS, "run") if f"runtime.{name}(" in text}
    for rest in text.split("from hookgen_runtime import")[1:]:
        used.update(_words(rest.partition(")" if rest.startswith(" (") else "\n")[0]))
    return "run" not in used and not used.isdisjoint(_SDK_ADAPTERS)


def read_folder(folder: str, events: dict[str, str]) -> list[ScriptText]:
    """The folder's possible hooks, in the order of their names."""
    before = os.stat(folder).st_mtime_ns
    texts, changed = _look(folder, events)
    if abs(time.time() - max(changed, os.stat(folder).st_mtime)) > RECENT_SECONDS:
        return texts
    from .._files.git import between_checkouts

    return between_checkouts(folder, lambda: _look(folder, events)[0], texts, before)


def hook_names(folder: str, events: dict[str, str]) -> list[str]:
    """The names of all that the launcher may run or complain of."""
    texts = read_folder(folder, events) if os.path.isdir(folder) else []
    return adopted_names(folder) + [
        os.path.basename(text.path)
        for text in texts
        if not text.is_for_an_sdk
        and (text.declared or text.mentioned or text.is_in_doubt or text.flaw)
    ]


def _look(folder: str, events: dict[str, str]) -> tuple[list[ScriptText], float]:
    """The texts, and when the last of them was changed."""
    texts, changed = [], 0.0
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_test(entry.name) or not may_be_source(entry.name):
            continue
        source, flaw = b"", ""
        try:
            if entry.is_file():
                with open(entry.path, "rb", buffering=0) as file:
                    status = os.fstat(file.fileno())
                    changed = max(changed, status.st_mtime)
                    source = file.read(_HEAD_BYTES)
                    is_code = entry.name.lower().endswith(_READ_WHOLE) or b"#!" in source[:5]
                    if is_code and status.st_size > MAX_SCRIPT_BYTES:
                        flaw = f"it is larger than {MAX_SCRIPT_BYTES >> 20} MB"
                    elif is_code and status.st_size > len(source):
                        source += file.read()
            elif entry.is_symlink() and not os.path.exists(entry.path):
                flaw = "it is a link to nothing"
            else:
                continue
        except OSError as error:
            flaw = f"it can't be read: {error.strerror}"
        text = ScriptText(entry.path, b"" if flaw else source, events)
        text.flaw = flaw or text.flaw
        texts.append(text)
    return texts, changed
