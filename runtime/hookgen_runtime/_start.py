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

    catalog, words = __import__("hookgen_events._catalog")._catalog.CATALOG, sys.argv[1:]
    if words and words[0].isalpha() and words[0].islower():  # such as `log`. An event has capitals
        from ._launch.teammate_commands import run_command

        gc.enable()
        raise SystemExit(run_command(models, catalog["hosts"], folder, words))
    try:
        arguments = Arguments(words)
    except ValueError as error:
        raise SystemExit(f"hookgen: {error}") from None
    entry = Entry(models, catalog, folder, arguments)
    gc.freeze()  # what is loaded so far lives to the end, so no collection need look at it
    gc.enable()
    raise SystemExit(launch(entry))
