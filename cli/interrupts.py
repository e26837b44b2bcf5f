"""Ctrl-C. Python sees it only between calls, and one call into DuckDB or Arrow can take hours."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from scorepad import writing

_CHANGING = ("import", "pay", "merge", "remove", "undo")
_INTERACTIVE = ("record", "serve")
"""A prompt and a server need the first thread, and deal with Ctrl-C themselves."""
_INTERRUPTED = 130
_SECONDS_FOR_A_COMMIT = 1.5


def run(work: Callable[[], None], command: str) -> None:
    """Do a command's work, which ends the process, in a second thread. The first only waits."""
    if command in _INTERACTIVE:
        work()
    try:
        (worker := threading.Thread(target=work)).start()
        while worker.is_alive():
            worker.join(0.1)  # Windows cannot interrupt a wait that has no end.
    except KeyboardInterrupt:
        _stop(command)
    sys.exit(1)  # The worker has ended in a traceback.


def _stop(command: str) -> NoReturn:
    """Ending here is as safe as a kill: a transaction that is open was never stored."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    is_known = writing.publishing.acquire(timeout=_SECONDS_FOR_A_COMMIT)
    if command not in _CHANGING:
        words = "Interrupted."
    elif not is_known:
        words = "Interrupted while storing. 'scorepad log' shows if all was stored, or nothing."
    elif writing.is_stored():
        words = "Interrupted, but the change was stored."
    else:
        words = "Interrupted. Nothing was changed."
    writing.remove_drafts()
    # The other thread may hold the lock of sys.stderr.
    with suppress(OSError):
        os.write(2, f"\n{words}\n".encode())
    os._exit(_INTERRUPTED)
