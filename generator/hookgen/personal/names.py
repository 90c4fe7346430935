"""The scripts that a typed name can mean, found with no need of a sound script or manifest."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from hookgen.errors import HookgenError, UsageError, shown
from hookgen.personal.calls import LogReader
from hookgen.personal.queries import unknown_script
from hookgen.project.location import DEFAULT_FOLDER, registered_folders
from hookgen.project.scanner import possible_hooks
from hookgen.project.scripts import scripts_named
from hookgen.schema import load_schema

_SWITCHABLE = ("project", "user", "plugin")


def has_older_copies(folder: Path) -> bool:
    """Whether its launcher is from before the log and the switch."""
    return (folder / "hookgen_runtime/_process.py").exists()  # only release 0.1.0 had it


class KnownScripts:
    """Those in the project's folders and the user's, and those that its log has seen run."""

    def __init__(self, root: Path, folder: Path | None = None) -> None:
        self._root = root
        usual = [root / DEFAULT_FOLDER, *registered_folders(root), Path.home() / DEFAULT_FOLDER]
        self._folders = {
            one: possible_hooks(load_schema(), one)
            for one in dict.fromkeys([folder.expanduser()] if folder else usual)
        }

    @cached_property
    def _origins(self) -> dict[str, set[str]]:
        origins = {name: {"project"} for names in self._folders.values() for name in names}
        try:
            calls = LogReader(self._root).read()
        except OSError:  # the switch must work without it
            calls = []
        for call in calls:
            for script in call.scripts:
                origins.setdefault(script.name, set()).add(call.origin)
        return origins

    def named(self, typed: str, others: Sequence[str] = ()) -> list[str]:
        """One or more. A script that is here now comes before one that only the log knows."""
        present = [name for names in self._folders.values() for name in names]
        found = scripts_named(typed, present) or scripts_named(typed, list(self._origins))
        if not found:
            raise unknown_script(typed, [*self._origins, *others])
        return found

    def to_disable(self, typed: str) -> str:
        name, *more = self.named(typed)
        if more:
            raise UsageError(f"{typed!r} can mean {' or '.join([name, *more])}. Give its suffix.")
        origins = self._origins[name]
        if origins.isdisjoint(_SWITCHABLE):
            cause = (
                "is a managed hook. Only your administrator can remove it"
                if "managed" in origins
                else "is not started by hookgen's launcher, so the switch can't reach it"
            )
            raise HookgenError(f"{name} {cause}.")
        return name

    def caveats(self, name: str) -> Iterator[str]:
        """Where a disabled script still runs."""
        if "managed" in self._origins[name]:
            yield f"A managed hook is also named {name}, and stays on."
        for folder, names in self._folders.items():
            if name in names and has_older_copies(folder):
                yield (
                    f"It still runs, since the copies in {shown(folder)} are older than the "
                    "switch. Run `hookgen install`."
                )
