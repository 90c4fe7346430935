"""Where `hookgen_launcher.py` starts the runtime, once it has set up `sys.path`."""

import gc
import sys


def start(folder: str) -> None:
    """`folder` is the real path of the folder of hooks."""
    gc.disable()  # the imports make no garbage
    models = __import__("hookgen_events")
    named = "+".join(sys.argv).split("+")  # a call loads no optional host but its own
    models._OPTIONAL_HOSTS[:] = [one for one in models._OPTIONAL_HOSTS if one in named]
    # The launcher added the folder, and so did Python unless a flag forbade it. It must not come
    # before Python's own modules, or a folder named `json` in it would break every hook.
    del sys.path[: 1 if sys.flags.isolated or getattr(sys.flags, "safe_path", False) else 2]
    from ._launch.arguments import Arguments
    from ._launch.entry import Entry
    from ._launch.launcher import launch
    from ._location import set_hooks_folder

    set_hooks_folder(folder)
    try:
        arguments = Arguments(sys.argv[1:])
    except ValueError as error:
        raise SystemExit(f"hookgen: {error}") from None
    entry = Entry(models, __import__("hookgen_events._catalog")._catalog.CATALOG, folder, arguments)
    gc.freeze()  # what is loaded so far lives to the end, so no collection need look at it
    gc.enable()
    raise SystemExit(launch(entry))
