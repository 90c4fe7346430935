"""What a managed pack relies on in each operating system."""

from dataclasses import dataclass


@dataclass(frozen=True)
class System:
    name: str
    root: str  # what the tree is laid over
    code: str  # only an administrator can write here
    python: str
    search_path: str
    variables: tuple[str, ...]  # that programs can't do without
    unset_first: tuple[str, ...] = ()  # these choose another Python, or its modules, even under -I

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"


_MOVE_PYTHON = ("PYTHONEXECUTABLE", "__PYVENV_LAUNCHER__")
_POSIX_VARIABLES = ("HOME", "LANG", "LC_ALL", "LC_CTYPE", "LOGNAME", "USER", "XDG_STATE_HOME")
_WINDOWS_VARIABLES = ("APPDATA", "LOCALAPPDATA", "OS", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP")

SYSTEMS = {
    system.name: system
    for system in (
        System(
            name="linux",
            root="/",
            code="/etc/hookgen",
            python="/usr/bin/python3",
            search_path="/usr/local/bin:/usr/bin:/bin",
            variables=_POSIX_VARIABLES,
            unset_first=_MOVE_PYTHON,
        ),
        System(
            name="macos",
            root="/",
            code="/Library/Application Support/hookgen",
            python="/usr/bin/python3",
            search_path="/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin",
            variables=_POSIX_VARIABLES,
            unset_first=(*_MOVE_PYTHON, "DEVELOPER_DIR"),  # Apple's python3 is a stub that obeys it
        ),
        System(
            name="windows",
            root="C:/",
            code="C:/Program Files/hookgen",
            python="C:/Windows/py.exe -3",
            search_path=r"C:\Windows\System32;C:\Windows;C:\Program Files\Git\bin",
            variables=(*_WINDOWS_VARIABLES, "USERNAME", "USERPROFILE"),
        ),
    )
}
