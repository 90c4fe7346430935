"""Knows what decides which hooks run: their folder, the hosts' configs and hookgen's commands."""

from __future__ import annotations

import os

from .._files.patterns import PathPatterns, names_below, names_in
from .._files.uses import file_uses
from .._launch.own_commands import hookgen_command
from .._location import cache_folder, hooks_folder
from .._personal.files import state_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._call.models import ToolInput
    from .._files.uses import FileUse

# These match at any depth, so that they also cover another checkout and another system's layout.
_OWN_PATHS = (".agents/hooks", ".local/state/hookgen", ".cache/hookgen", "hookgen/disabled")
_FILES_OF_HOOKS = ("/*.py", "/*.ts", "/*.mts", "/*.rules.toml", "/hookgen*", "/settings.json")
# A test holds this to the command line, so that a new command can't be forgotten.
CHANGING_COMMANDS = frozenset(
    (
        "add",
        "adopt",
        "allow",
        "disable",
        "generate",
        "install",
        "new",
        "remove",
        "uninstall",
        "update",
    )
)


def hook_setup_changed(event: ToolInput, more: Iterable[str] = ()) -> str | None:
    """The path or hookgen command with which the call would change the hooks, or None.

    That covers the hooks folder, each host's config files, the unpacked runtime, the user's log and
    the list of disabled hooks. `more` adds paths to protect, written as in `.gitignore`.
    """
    tool = event.tool
    for command in tool.commands:
        if name := hookgen_command(command, CHANGING_COMMANDS):
            return f"hookgen {name}"
    changes = [one for one in file_uses(tool) if one.use in ("write", "remove")]
    if not changes:
        return None
    root = event.project_dir
    hosts = event._catalog["hosts"].values()
    paths = [*_OWN_PATHS, *(path for host in hosts for path in host.get("setup_paths", ()))]
    usual, added = PathPatterns([f"**/{path}" for path in paths], root), PathPatterns(more, root)
    tops = {path.partition("/")[0] for path in paths}
    for one in changes:
        if one._is_cleaned and _is_made_again(one.path, tops):
            continue
        for place in one.places:
            if usual.matches(place) or added.matches(place) or _is_hookgens_own(place, root):
                return one.path
            if _takes_a_folder(one) and _holds_the_setup(place, one, root, tops):
                holds_hooks = names_below(place, hooks_folder()) is not None
                if not one._is_cleaned or holds_hooks or usual.first_under(place):
                    return one.path
        if one.use == "remove" and (inside := added.first_under(one.path)):
            return inside
    return None


def _is_made_again(path: str, tops: set[str]) -> bool:
    """Whether it is a cache or type stubs. Their makers put a `.gitignore` with `*` beside them."""
    from .._files.disk import text_in

    return os.path.basename(path) in ("__pycache__", "node_modules", ".DS_Store") or any(
        "*" in text_in(os.path.join(folder, ".gitignore")).splitlines()
        for folder in (path, os.path.dirname(path))
        if os.path.basename(folder) not in tops and names_below(folder, hooks_folder()) is None
    )


def _is_hookgens_own(path: str, root: str) -> bool:
    if any(names_below(top, path) is not None for top in (state_folder(), cache_folder())):
        return True
    if names_below(hooks_folder(), root) is None:
        return names_below(hooks_folder(), path) is not None
    # With `--dir .`, the folder of hooks also holds the rest of the project.
    return PathPatterns(_FILES_OF_HOOKS, hooks_folder()).matches(path)


def _takes_a_folder(one: FileUse) -> bool:
    """Whether all that is inside the path changes too, as it does with `rm -r` or `git restore`."""
    command = one.command
    if command is None or one.use == "remove":
        return one.use == "remove"
    if command.program in ("cp", "rsync", "copy-item"):  # `cp -r old/.claude .`, but not into it
        return os.path.basename(one.path) in map(os.path.basename, command.operands()[:-1])
    return command.program in ("git", "find", "chmod", "chown")


def _holds_the_setup(path: str, one: FileUse, root: str, tops: set[str]) -> bool:
    """Whether it is a folder such as `.claude`, or one above the hooks that would be removed."""
    if one.use == "remove" and names_below(path, hooks_folder()) is not None:
        return True
    is_at_the_top = names_in(os.path.dirname(path)) in map(
        names_in, (root, os.path.expanduser("~"))
    )
    return is_at_the_top and names_in(path)[-1] in tops
