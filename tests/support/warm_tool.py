"""A `hookgen` command for shell scripts in tests, which skips the tool's start-up.

This file is both ends. As a server, it loads the tool and the stock schema once, and forks for each
command. As the command, it hands the server its words, folder, environment and standard streams.
"""

import json
import os
import socket
import sys


def ask(address, words):
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(json.dumps([words, os.getcwd(), dict(os.environ)]).encode() + b"\n")
        return int(server.recv(16) or 1)  # nothing comes back after a traceback


def serve(listener):
    import gc
    import importlib
    import pkgutil
    import signal

    import hookgen
    from hookgen.cli import main
    from hookgen.own_files.archive import _stock_archive

    for module in pkgutil.walk_packages(hookgen.__path__, "hookgen."):
        if not module.name.startswith(("hookgen.__main__", "hookgen.runtime.")):
            importlib.import_module(module.name)
    assert _stock_archive().zipped
    gc.freeze()
    signal.signal(signal.SIGCHLD, lambda *_: os.wait())
    while True:
        client, _ = listener.accept()
        if not os.fork():
            break
        client.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, stream in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(stream, number)
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, closefd=False) for number, mode in enumerate("rww")
    )
    words, folder, environment = json.loads(client.makefile().readline())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    try:
        main(words)
    except SystemExit as stop:
        sys.stdout.flush()
        sys.stderr.flush()
        client.sendall(b"%d" % (stop.code or 0))


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(socket.socket(fileno=int(sys.argv[2])))
    else:
        sys.exit(ask(sys.argv[1], sys.argv[2:]))
