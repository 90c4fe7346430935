"""Finds the hooks that a typed name can mean, even where scripts or manifests are broken."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from .._location import name_without_suffix
from .files import USUAL_FOLDER
from .log_reader import LogReader
from .terminal import CommandError, short_path, suggestion

_ORIGINS = ("project", "user", "plugin")  # that can be disabled, in the order that a name is tried
_OWNERS_IN_OLD_LINES = {"project": f"project:{USUAL_FOLDER}", "user": "user", "managed": "managed"}


@dataclass(frozen=True)
class KnownHook:
    name: str
    origin: str
    owner: str  # empty for a plugin that release 0.2.0 packed, which obeys only a bare name
    folder: str = field(compare=False)

    @property
    def key(self) -> str:
        """In the switch."""
        return f"{self.owner}/{self.name}" if self.owner else self.name


def scripts_named(typed: str, known: Iterable[str]) -> list[str]:
    """A name may come with its folder, without its suffix, or in another letter case."""
    name, names = typed.strip().replace("\\", "/").rpartition("/")[2], set(known)
    if name in names:
        return [name]

    def plain(text: str) -> str:
        return text.lower().replace("-", "_")  # a recipe's name has dashes

    spellings = {one: (plain(one), plain(name_without_suffix(one))) for one in names}
    return sorted(one for one in names if plain(name) in spellings[one])


def older_release_warning(folder: str) -> str:
    """Empty unless the folder's runtime is from release 0.1.0 or 0.2.0."""
    if not os.path.exists(os.path.join(folder, "hookgen_runtime", "_models.py")):
        return ""
    return f"The runtime in {short_path(folder)} is from an older release. Run `hookgen install`."


class KnownHooks:
    """The hooks that are `present` in some folder, and those that the project's log has seen."""

    def __init__(self, root: str, present: list[KnownHook]) -> None:
        self._present = present
        try:
            calls = LogReader(root).read()
        except OSError:  # the switch must work without the log
            calls = []
        logged = [
            KnownHook(
                script.name,
                call.origin,
                call.owner or _OWNERS_IN_OLD_LINES.get(call.origin, ""),
                call.folder,
            )
            for call in reversed(calls)  # a plugin's latest folder counts
            for script in call.scripts
        ]
        self.all = list(dict.fromkeys([*present, *logged]))

    def named(self, typed: str, more_names: Sequence[str] = ()) -> list[str]:
        """One or more. A script that is here now comes before one that only the log knows."""
        for hooks in (self._present, self.all):
            if found := scripts_named(typed, (hook.name for hook in hooks)):
                return found
        stems = [PurePath(name).stem for name in (*(one.name for one in self.all), *more_names)]
        hint = suggestion(PurePath(typed).stem, stems)
        hint = hint or " To disable an entry in a host's config, first run `hookgen adopt`."
        raise CommandError(f"None of hookgen's hooks here is named {typed!r}.{hint}")

    def to_disable(self, typed: str, owner: str, *, only_that_owner: bool) -> KnownHook:
        """The hook of `owner`, or else the project's, the user's or a plugin's, in that order."""
        own = [hook for hook in self.all if hook.owner == owner] if owner else []
        name, *more = scripts_named(typed, (hook.name for hook in own)) or self.named(typed)
        if more:
            raise CommandError(f"{typed!r} can mean {' or '.join([name, *more])}. Give its suffix.")
        hooks = [hook for hook in own if hook.name == name]
        if only_that_owner and not hooks:
            raise CommandError(f"That folder has no hook named {name}.")
        hooks = hooks or [hook for hook in self.all if hook.name == name]
        switchable = [hook for hook in hooks if hook.origin in _ORIGINS]
        if not switchable:
            cause = (
                "is a managed hook. Only your administrator can remove it"
                if any(hook.origin == "managed" for hook in hooks)
                else "is not started by hookgen's launcher, so it can't be disabled"
            )
            raise CommandError(f"{name} {cause}.", status=1)
        # A hook that is gone, or on another branch, gives way to one that is here.
        switchable = [hook for hook in switchable if hook in self._present] or switchable
        origin = min((hook.origin for hook in switchable), key=_ORIGINS.index)
        chosen = [hook for hook in switchable if hook.origin == origin]
        chosen = [hook for hook in chosen if hook.owner] or chosen
        if len(chosen) > 1:
            folders = ", ".join(short_path(hook.folder) for hook in chosen)
            raise CommandError(f"Several folders have {name}. Choose one with --dir: {folders}.")
        return chosen[0]
