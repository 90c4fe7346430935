"""Where `hookgen_launcher.py` starts the runtime, once it has set up `sys.path`."""

import gc
import sys


def start(folder: str) -> None:
    """`folder` is the real path of the folder of hooks."""
    gc.disable()  # the imports make no garbage
    models = __import__("hookgen_events")
    from ._launch.arguments import Arguments
    from ._launch.entry import Entry
    from ._launch.launcher import launch

    try:
        arguments = Arguments(sys.argv[1:])
    except ValueError as error:
        raise SystemExit(f"hookgen: {error}") from None
    entry = Entry(models, __import__("hookgen_events._catalog")._catalog.CATALOG, folder, arguments)
    gc.freeze()  # what is loaded so far lives to the end, so no collection need look at it
    gc.enable()
    raise SystemExit(launch(entry))
