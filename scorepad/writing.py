"""Writing a file whole: it is drafted beside its place, and takes that place when it is finished.

This also knows how far a run has got, so that Ctrl-C can tidy up and tell the truth.
"""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

publishing = threading.Lock()
"""Held while a change or a file becomes permanent. Whoever stops the run takes it first."""
committed = threading.Event()
_drafts: dict[str, bool] = {}
"""For each, whether a change was stored before it was begun, and so cannot lie in it."""
_folders: set[str] = set()


@contextmanager
def whole_file(path: str, check: Callable[[str], None] | None = None) -> Iterator[IO[bytes]]:
    """A file to write to. A kill leaves the old file at `path`, or the new one, and never a part.

    A link is followed, and the old file's permissions are kept. `check` is given the path of the
    finished draft, and may raise an error to keep the old file.
    """
    target = os.path.realpath(path)
    with draft_for(target) as draft:
        with open(draft, "xb") as file:
            yield file
        if check:
            check(draft)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        publish(draft, target)


def spool() -> IO[bytes]:
    """A temporary file, which stays in memory while it is small."""
    return tempfile.SpooledTemporaryFile(1 << 24)


@contextmanager
def draft_for(target: str) -> Iterator[str]:
    """The path of a hidden file beside the target, which is removed unless it is published."""
    draft = os.path.join(os.path.dirname(target), f".scorepad-{os.urandom(6).hex()}.tmp")
    _drafts[draft] = committed.is_set()
    try:
        yield draft
    finally:
        with publishing:
            if draft in _drafts and not _drafts[draft]:
                committed.clear()
            _remove(draft)


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A place for a library's temporary files, which Ctrl-C does not leave behind."""
    with publishing:
        _folders.add(folder := tempfile.mkdtemp(prefix="scorepad-"))
    try:
        yield folder
    finally:
        with publishing:
            _remove_folder(folder)


def publish(draft: str, target: str) -> None:
    """When this returns, the file is on the disk under its name, even if the power then fails."""
    _sync(draft, os.O_RDWR)
    with publishing:
        os.replace(draft, target)
        del _drafts[draft]
    # Windows and some network drives cannot do this for a folder.
    with suppress(OSError):
        _sync(os.path.dirname(target), os.O_RDONLY)


def _sync(path: str, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_stored() -> bool:
    """Whether a change is in the database. One in the draft of a new database is not yet."""
    return committed.is_set() and all(_drafts.values())


def remove_drafts() -> None:
    for draft in list(_drafts):
        _remove(draft)
    for folder in list(_folders):
        _remove_folder(folder)


def _remove_folder(folder: str) -> None:
    """It is renamed first, so that a thread that is still at work can add nothing to it."""
    _folders.discard(folder)
    with suppress(OSError):
        os.rename(folder, f"{folder}-done")
        folder += "-done"
    shutil.rmtree(folder, ignore_errors=True)


def _remove(draft: str) -> None:
    _drafts.pop(draft, None)
    for leftover in draft, f"{draft}.wal":
        with suppress(OSError):
            os.remove(leftover)
