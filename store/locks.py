"""Keeping a file's name for one process, even while the file is replaced or does not yet exist."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from scorepad.schemas.errors import ScorepadError


@contextmanager
def held(path: str, seconds: float, if_taken: str) -> Iterator[None]:
    """Wait at most `seconds` for the lock on a path, and else raise an error that says `if_taken`.

    The lock is on a hidden file beside it. One that a killed process leaves behind locks nothing,
    and the next holder removes it.
    """
    folder, name = os.path.split(os.path.realpath(path))
    # A name may already be as long as the file system allows.
    lock = FileLock(os.path.join(folder, f".{name[:60]}.lock"))
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        raise ScorepadError(if_taken) from None
    try:
        yield
    finally:
        # filelock lets nobody hold a file that was removed. On Windows it removes it itself.
        with suppress(OSError):
            os.remove(lock.lock_file)
        lock.release()
