"""Adds one line of JSON to the project's log for each real call. It runs after the answer."""

from __future__ import annotations

import json
import os
import sys
import time

from .._call.jobs import OwnSeconds
from .._location import SETTINGS, SOURCES, name_without_suffix
from .._wire.json_rules import merge
from .files import prepare_folder, read_manifest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._wire.answers import Reply
    from .._wire.tables import FieldTable, Json
    from .files import PersonalFiles

LOG_FORMAT = 1
LOG_BYTES = 4 << 20  # then the file becomes the older of two
OLDER_LOG = ".1"
LOG_DAYS = 30
LOG_SECONDS = OwnSeconds(3)
_LONGEST_TEXT = 400
_SEARCHED = 4000  # for secrets, so that one which the cut would halve is still seen whole
_MOST_ITEMS = 10
# The secret finder is slow to load. All that it finds has one of these, or an unusual word.
_CLUES = """pass pw secret token key auth cred pat psk :// bearer cookie curl mysql mariadb redis
login identified securestring :5432: private salt @tcp( jdbc:"""


def is_logging() -> bool:
    is_off = os.environ.get("HOOKGEN_LOG", "").strip().lower() in ("off", "0", "false", "no")
    return not is_off and not os.environ.get("HOOKGEN_REHEARSAL")


def _is_plain(word: str) -> bool:
    """Whether the word is too short or too regular for the secret finder to mask it."""
    is_one_case = word.isalpha() and (word[1:].islower() or word.isupper())
    return len(word) < (14 if is_one_case else 8)


def kept(text: str, cwd: str, *, is_path: bool = False, longest: int = _LONGEST_TEXT) -> str:
    """The text as the log may hold it: masked, then shortened."""
    text, lower = text[:_SEARCHED], text[:_SEARCHED].lower()
    words = text.split()
    is_plain = all(len(word) < 20 for word in words) if is_path else all(map(_is_plain, words))
    if not is_plain or any(clue in lower for clue in _CLUES.split()):
        from .._secrets import hide_secrets

        text = hide_secrets(text, for_log=not is_path, cwd=cwd)
    return text if len(text) <= longest else f"{text[:longest]}..."


def without_file_contents(command: str) -> str:
    """Up to the line that opens a here-document, or one of PowerShell's here-strings."""
    head = command[:_SEARCHED]
    starts = [head.find(sign) for sign in ("<<", "@'\n", '@"\n', "@'\r", '@"\r') if sign in head]
    end = head.find("\n", min(starts)) if starts else -1
    return head if end < 0 else f"{head[:end]} ..."


def without_quotes(text: str, dispatch: Dispatch) -> str:
    """A script's own text as it may be kept: without the prompt, the result or a file's content."""
    values, tool = dispatch._as_sent, dispatch.tool
    result = tool.result_text if "tool_response" in values else ""
    if tool.command:
        text = text.replace(tool.command, without_file_contents(tool.command))
    for quote in (values.get("prompt") or "", result, tool.new_text):
        text = text.replace(quote.strip(), "[...]") if len(quote.strip()) >= 8 else text
    return kept(text, dispatch.cwd)


def _verdict(fields: dict[str, FieldTable], answer: Json) -> tuple[str | None, str]:
    """An answer's decision in one word, and its reason."""
    if not answer:
        return None, ""
    reasons = {field["explains"]: name for name, field in fields.items() if "explains" in field}
    if answer.get("continue") is False:
        return "stop", answer.get(reasons.get("continue", ""), "")
    for name, value in answer.items():
        if isinstance(value, str) and (name in reasons or "order" in fields[name]):
            return value, answer.get(reasons.get(name, ""), "")
    return "rewrite" if any("replaces" in fields[name] for name in answer) else None, ""


def _logged_rule(verdict: Json, allowed: dict[str, str]) -> Json:
    """`allowed` has the user's reason for each rule that was lifted."""
    rule, decision, would = verdict["rule"], verdict["decision"], verdict["would"]
    reason = allowed.get(rule) if verdict.get("is_excepted") else None
    if verdict.get("is_excepted") and reason is None:  # the call was refused all the same
        decision, would = would, None
    name = str(rule)[:_LONGEST_TEXT]
    return {"rule": name, "decision": decision, "would": would, "allowed": reason}


def _main_rule(rules: list[Json], decision: str | None) -> int | None:
    """The place of the rule that refused, or else of one that would have, or that allowed."""
    deciding = [at for at, one in enumerate(rules) if decision and one["decision"] == decision]
    held_back = [at for at, one in enumerate(rules) if one["would"]]
    held_back.sort(key=lambda at: rules[at]["would"] == "ask")
    return next(iter(held_back + deciding if decision == "allow" else deciding + held_back), None)


def _without_login(address: str) -> str:
    """A token may stand before the host, or in the query."""
    scheme, separator, rest = address.rpartition("://")
    if separator or ":" in rest.rpartition("@")[2]:  # the second is as in git@host:path
        rest = rest.rpartition("@")[2].partition("?")[0].partition("#")[0]
    return f"{scheme.rpartition('@')[2]}{separator}{rest}"[:_LONGEST_TEXT]


def _user() -> str | None:
    """`getpass` is slow to import, and a managed hook has none of these variables."""
    names = (os.environ.get(name) for name in ("LOGNAME", "USER", "USERNAME"))
    return next(filter(None, names), None) or os.path.basename(os.path.expanduser("~")) or None


def _remote(git_folder: str) -> str | None:
    """The address of `origin`, or else of the first remote. Starting git would cost too much."""
    try:
        with open(os.path.join(git_folder, "config"), "rb", buffering=0) as file:
            lines = file.read().decode(errors="replace").splitlines()
    except OSError:
        return None
    addresses: dict[str, str] = {}
    section = ""
    for line in map(str.strip, lines):
        key, _, value = line.partition("=")
        if line.startswith("["):
            section = line.lower()
        elif section.startswith("[remote ") and key.strip().lower() == "url":
            addresses.setdefault(section, value.strip().strip('"'))
    address = addresses.get('[remote "origin"]') or next(iter(addresses.values()), "")
    return _without_login(address) or None


def _sources(folder: str) -> dict[str, Json]:
    """The source and the commit of each added file, by the file's name."""
    inner = os.path.join(folder, SOURCES)
    found: dict[str, Json] = {}
    for name in os.listdir(inner) if folder and os.path.isdir(inner) else ():
        pin = {} if name.endswith(SETTINGS) else read_manifest(os.path.join(inner, name))
        if isinstance(pin.get("files"), dict):
            source, commit = _without_login(str(pin.get("source", ""))), str(pin.get("commit", ""))
            origin = {"source": source or None, "commit": commit or None}
            found |= dict.fromkeys(pin["files"], origin)
    return found


def _scripts(dispatch: Dispatch, reply: Reply | None, folder: str) -> list[Json]:
    """What each script did, from the dispatch's history."""
    event, values = dispatch.table, dispatch._as_sent
    turns: dict[str, Json] = {}
    turn: Json = {}  # takes what was said outside any script's turn
    for kind, value in dispatch.history:
        turn = turns.setdefault(value, {}) if kind == "script" else turn
        turn.setdefault(kind, []).append(value)

    scripts, verdicts, sources = [], dispatch.verdicts(), _sources(folder) if turns else {}
    allowed = dict(value for _, value in dispatch.marked("allowed"))
    for name, turn in turns.items():
        answer = merge(event["output"], turn["answer"]) if "answer" in turn else {}
        decision, reason = _verdict(event["output"], answer)
        own_verdicts = [verdict for script_name, verdict in verdicts if script_name == name]
        rules = [_logged_rule(verdict, allowed) for verdict in own_verdicts]
        # An exception that a parallel call spent first leaves its rule's refusal standing.
        decision = decision or next((one["decision"] for one in rules if one["decision"]), None)
        main = {"rule": decision and name_without_suffix(name), "would": None, "allowed": None}
        if (place := _main_rule(rules, decision)) is not None:
            main = rules[place]
            reason = own_verdicts[place]["reason"] if main["would"] or not reason else reason
        script: Json = {"name": name, **main, "decision": decision, "rules": rules}
        script["reason"] = without_quotes(reason, dispatch) if reason else None
        script |= sources.get(name, {"source": None, "commit": None})
        script["ms"] = round(sum(turn.get("seconds", [])) * 1000, 1)
        script["outputs"] = [*answer, *(key for raw in turn.get("verbatim", []) for key in raw)]
        script["failure"] = (
            without_quotes("\n".join(turn["failure"]), dispatch) if "failure" in turn else None
        )
        if reply and reply.gaps:
            from .._wire.answers import encode

            own = encode(dispatch.model._catalog, event, dispatch.caller.host, answer, values)
            script["warnings"] = [gap for gap in reply.gaps if gap in own.gaps]
        scripts.append(script)
    return scripts


def log_call(files: PersonalFiles, dispatch: Dispatch, reply: Reply | None) -> None:
    if not os.path.isabs(files.log):  # with no home folder, it would land in the repository
        return
    tool, scripts = dispatch.tool, _scripts(dispatch, reply, files.folder)
    call = {"format": LOG_FORMAT, "time": round(time.time(), 3), "host": dispatch.caller.host}
    call |= {"event": dispatch.event, "origin": files.origin, "checkout": files.root}
    call |= {"owner": files.owner, "folder": files.folder}
    call["session_id"] = dispatch.session_id[:_LONGEST_TEXT]
    call |= {"user": _user(), "remote": _remote(files.git_folder)}
    call["tool_use_id"] = (dispatch._as_sent.get("tool_use_id") or "")[:_LONGEST_TEXT] or None
    call["unjudged"] = list(dict.fromkeys(name for _, name in dispatch.marked("unjudged")))
    call["tool_name"] = tool.name[:_LONGEST_TEXT] or None
    call["decision"] = _verdict(dispatch.table["output"], dispatch.answer)[0]
    call |= {"scripts": scripts, "disabled": dispatch.disabled or []}
    call["warnings"] = [kept(text, dispatch.cwd) for text in dispatch.notices[:_MOST_ITEMS]]
    keeps_call = call["decision"] or call["unjudged"] or any(one["rule"] for one in scripts)
    if tool.command and keeps_call:
        call["command"] = kept(without_file_contents(tool.command), dispatch.cwd)
    elif tool.name and keeps_call:
        call["paths"] = [
            kept(path, dispatch.cwd, is_path=True) for path in tool.paths[:_MOST_ITEMS]
        ]
    _add_line(files.log, json.dumps(call).encode() + b"\n")


def _add_line(path: str, line: bytes) -> None:
    def append() -> int:
        with open(path, "ab", 0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(line)
            return file.tell()

    if not os.path.exists(path):
        prepare_folder(path, LOG_DAYS)
    # Windows does not append in one step, so there every line needs the lock.
    if sys.platform == "win32" or append() > LOG_BYTES:
        from .state import locked

        with locked(path):  # a full log is renamed, not cut, so a parallel call's line is kept
            if sys.platform == "win32":
                append()
            if os.path.exists(path) and os.path.getsize(path) > LOG_BYTES:
                os.replace(path, path + OLDER_LOG)
