"""How far a run has got with what it writes, so that Ctrl-C can tidy up and tell the truth."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

publishing = threading.Lock()
"""Held while a change or a file becomes permanent. Whoever stops the run takes it first."""
committed = threading.Event()
_drafts: set[str] = set()


@contextmanager
def draft_for(target: str) -> Iterator[str]:
    """The path of a hidden file beside the target, which is removed unless it is published."""
    draft = os.path.join(os.path.dirname(target), f".scorepad-{os.urandom(6).hex()}.tmp")
    _drafts.add(draft)
    try:
        yield draft
    finally:
        with publishing:
            if draft in _drafts:
                committed.clear()
            _remove(draft)


def publish(draft: str, target: str) -> None:
    with publishing:
        os.replace(draft, target)
        _drafts.remove(draft)


def is_stored() -> bool:
    """Whether a change is in the database. One in the draft of a new database is not yet."""
    return committed.is_set() and not _drafts


def remove_drafts() -> None:
    for draft in list(_drafts):
        _remove(draft)


def _remove(draft: str) -> None:
    _drafts.discard(draft)
    for leftover in draft, f"{draft}.wal":
        with suppress(OSError):
            os.remove(leftover)
