"""Using a second core: the next batch is made while this one is in use."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_T = TypeVar("_T")


def ahead(items: Iterable[_T]) -> Iterator[_T]:
    """Give the same items, each made in another thread a step before it is wanted.

    It pays where making them is a few long calls into Arrow, which release the interpreter's
    lock. Two threads of short NumPy calls lose as much in passing the lock as they gain.
    No item may be None.
    """
    remaining = iter(items)

    def make_next() -> _T | None:
        return next(remaining, None)

    with ThreadPoolExecutor(max_workers=1) as worker:
        coming = worker.submit(make_next)
        while (item := coming.result()) is not None:
            coming = worker.submit(make_next)
            yield item
