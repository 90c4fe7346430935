"""Lets one command at a time change a project.

The lock is the operating system's, so it ends with its process, even a killed one. Its file is
beside the user's logs, and so never in a repository.
"""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from hookgen.runtime import PersonalFiles, prepare_folder

_QUIET_SECONDS = 3


@contextlib.contextmanager
def project_lock(root: Path, on_long_wait: Callable[[], None]) -> Iterator[None]:
    log = Path(PersonalFiles(str(root)).log)
    path = log.parent.with_name("locks") / f"{log.stem}.lock"
    with contextlib.ExitStack() as held:
        # A sandbox may let a command write to the project alone. It then runs without the lock,
        # and `apply` still refuses to replace a file that has changed meanwhile.
        with contextlib.suppress(OSError):
            prepare_folder(str(path))
            lock = FileLock(path)
            try:
                held.enter_context(lock.acquire(timeout=_QUIET_SECONDS))
            except Timeout:
                on_long_wait()
                held.enter_context(lock.acquire())
        yield
