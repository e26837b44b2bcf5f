"""Ctrl-C. Python sees it only between calls, and one call into DuckDB or Arrow can take hours.

So a command runs in a second thread, while the first only waits, and ends the process when asked.
"""

import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NoReturn

from scorepad import writing

STATUS = 130
_CHANGING = ("import", "pay", "merge", "remove", "undo")
_INTERACTIVE = ("record", "serve")
"""A prompt and a server need the first thread, and deal with Ctrl-C themselves."""
_SECONDS_FOR_A_COMMIT = 1.5


def run(work: Callable[[], object], command: str) -> None:
    """Do the work of the command of that name, and say what Ctrl-C left of it."""
    if command in _INTERACTIVE:
        work()
        return
    try:
        running = ThreadPoolExecutor(1).submit(work)
        # Windows cannot interrupt a wait that has no end.
        while not wait([running], timeout=0.1).done:
            pass
    except KeyboardInterrupt:
        _stop(command)
    # The work is done and told, so there is nothing left to interrupt.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    running.result()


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
    os._exit(STATUS)
