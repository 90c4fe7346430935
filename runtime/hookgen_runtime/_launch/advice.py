"""Words for messages at hook time, whose reader may not have hookgen installed."""

from __future__ import annotations

import os
import sys

from .._location import LAUNCHER, MANIFEST, WRAPPER, hooks_folder
from .._personal.files import origin_of, read_manifest

_WHO_CAN_INSTALL = {
    "project": "Someone who has hookgen can fix this with `hookgen install`.",
    "user": "Run `hookgen install --user`.",
    "plugin": "Tell the plugin's author.",
}


def install_advice() -> str:
    """A sentence for a fault that writing the entries again would fix."""
    origin = origin_of(read_manifest(os.path.join(hooks_folder(), MANIFEST)))
    return _WHO_CAN_INSTALL.get(origin, "Tell your administrator.")


def own_command(cwd: str, *words: str) -> str:
    """A command line for one of this folder's commands, such as `log`, which works from `cwd`."""
    import shlex

    folder = hooks_folder()
    lacks_sh = read_manifest(os.path.join(folder, MANIFEST)).get("no_shell")
    program, file = "sh", WRAPPER
    if lacks_sh or not os.path.exists(os.path.join(folder, WRAPPER)):
        program, file = "python" if sys.platform == "win32" else "python3", LAUNCHER
    path = os.path.join(folder, file)
    if os.path.isdir(cwd):  # `realpath` raises for a name that no file can have
        path = path.removeprefix(os.path.join(os.path.realpath(cwd), ""))
    return shlex.join([program, path.replace(os.sep, "/"), *words])
