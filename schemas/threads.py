"""Using a second core: the next batch is read while this one is scored."""

from collections.abc import Iterable, Iterator
from queue import Queue
from sys import is_finalizing
from threading import Event, Thread
from typing import Any, TypeVar

_T = TypeVar("_T")
_END = object()


def ahead(items: Iterable[_T]) -> Iterator[_T]:
    """The same items, made in another thread a step before they are wanted.

    It pays where making them is a few long calls into Arrow, which release the interpreter's
    lock. Two threads of short NumPy calls lose as much in passing the lock as they gain.
    """
    made: Queue[tuple[Any, BaseException | None]] = Queue(1)
    unwanted = Event()

    def make() -> None:
        try:
            for item in items:
                made.put((item, None))
                del item
                if unwanted.is_set():
                    break
            made.put((_END, None))
        except BaseException as error:
            made.put((_END, error))

    Thread(target=make, daemon=True).start()
    item = None
    try:
        while True:
            item, error = made.get()
            if error:
                raise error
            if item is _END:
                return
            yield item
    finally:
        unwanted.set()
        while item is not _END and not is_finalizing():
            item, _ = made.get()
