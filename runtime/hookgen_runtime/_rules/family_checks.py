"""What some built-in rules must also check, because a rule file can't say it.

The rule stays in its family's file, with its reason and examples. Its keys pick the commands, and
the function here decides on each of them.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._shell import ShellCommand
    from .calls import JudgedCall

_DISKS = ("sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "md", "dm-", "mapper/", "mem")
_VITAL_PATHS = (
    *(f"/dev/{name}" for name in _DISKS),
    *("/boot/", "/proc/sysrq-trigger"),
)
_VITAL_FILES = ("/etc/passwd", "/etc/shadow", "/etc/group", "/etc/sudoers", "/etc/fstab")
_REDIS_LOSSES = (
    r"(^[ \t]*|^\S+:\d+ |redis\.p?call\(\s*['\"])"  # `--cluster call` names a node first
    r"(flushall|flushdb|shutdown|cluster reset|debug (segfault|crash))(?![\w:-])"
)
_SYSTEM_PROGRAMS = r"^(/usr(/local)?)?/(s?bin|lib)\b|^/(run|nix|system)/|system32|syswow64"
_ANY_NAME = (".", ".*", "", "^", "*")


def overwrites_disk_or_system_file(command: ShellCommand, call: JudgedCall) -> bool:
    for one in command._expanded:
        paths = list(one.writes)
        if one.program in ("tee", "truncate", "shred"):
            paths += one.operands()
        elif one.program in ("cp", "mv", "ddrescue", "install"):
            paths += one.operands()[1:][-1:]
        for path in paths:
            if path.startswith(_VITAL_PATHS):
                return True
            if path in _VITAL_FILES and not _appends(one, path, call):
                return True
    return False


def _appends(command: ShellCommand, path: str, call: JudgedCall) -> bool:
    if command.program == "tee":
        return command.has_option("-a", "--append")
    return f">>{path}" in _line(call).replace(" ", "")


def _line(call: JudgedCall) -> str:
    return (call.tool.command or "") if call.tool else ""


def kills_every_process(command: ShellCommand, call: JudgedCall) -> bool:
    words = command.arguments
    if command.program == "kill":
        signal, ids = "term", words
        if words[:1] in (["-s"], ["-n"]):
            signal, ids = "".join(words[1:2]), words[2:]
        elif words and words[0][:1] == "-":  # here `-1` is a signal, and later every process
            signal, ids = words[0][1:], words[1:]
        signal = signal.lower().removeprefix("sig")
        ends_the_first = "1" in ids and signal in ("term", "15", "kill", "9", "-")
        return ends_the_first or ("-1" in ids and signal not in ("0", "l"))
    if command.program in ("pkill", "killall"):
        names = command.operands("-u -U -g -G -P -s -t -F --user --euid --uid --signal --parent")
        if names:
            return names[0] in _ANY_NAME
        return command.has_option("-u", "-U", "--user", "--euid", "--uid")
    if command.program == "stop-process":
        source = command.piped_from
        lists_all = source is not None and source.program == "get-process" and not source.arguments
        return lists_all or "*" in words
    return command.program == "killall5" or "*" in words


def is_fork_bomb(command: ShellCommand, call: JudgedCall) -> bool:
    """A function of this line that is piped to itself."""
    name, source = command.program, command.piped_from
    if not source or source.program != name or command.arguments or source.arguments:
        return False
    line = "".join(_line(call).lower().split())
    return f"{name}(){{" in line or f"function{name}{{" in line


def flushes_redis(command: ShellCommand, call: JudgedCall) -> bool:
    """Redis reads its commands in any letter case, from the arguments or from stdin."""
    given = [" ".join(one.operands()) for one in command._expanded]
    lines = "\n".join([*given, command.stdin])
    return re.search(_REDIS_LOSSES, lines, re.IGNORECASE | re.MULTILINE) is not None


def is_outside_tests(command: ShellCommand, call: JudgedCall) -> bool:
    """The test database is made again for each run, so it may be dropped."""
    variable = "MIX_ENV" if command.program == "mix" else "RAILS_ENV"
    return command.env.get(variable) != "test"


def is_the_systems_program(command: ShellCommand, call: JudgedCall) -> bool:
    """A project may have a script of its own that is named `shutdown`."""
    path = command.path.replace("\\", "/").lower()
    if path.endswith((".sh", ".ps1", ".bat", ".cmd")):
        return False
    if "/" not in path or "$" in path or command.cwd is None:
        return True
    import posixpath

    folder = posixpath.dirname(posixpath.normpath(posixpath.join(command.cwd, path)))
    return re.search(_SYSTEM_PROGRAMS, folder, re.IGNORECASE) is not None


def runs_a_download(command: ShellCommand, call: JudgedCall) -> bool:
    from .downloads import runs_a_download

    return runs_a_download(command)


CHECKS: dict[str, Callable[[ShellCommand, JudgedCall], bool]] = {
    "disk-or-system-file-write": overwrites_disk_or_system_file,
    "kill-every-process": kills_every_process,
    "redis-flush": flushes_redis,
    "rails-database-reset": is_outside_tests,
    "migrations-undo-all": is_outside_tests,
    "shutdown": is_the_systems_program,
    "fork-bomb": is_fork_bomb,
    "download-to-interpreter": runs_a_download,
}
