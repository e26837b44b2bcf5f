"""Using a second core. Arrow and NumPy release the interpreter's lock during a long call."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")


def ahead(items: Iterable[_T]) -> Iterator[_T]:
    """Give the same items, each made in another thread a step before it is wanted.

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


def two_at_a_time(work: Callable[[_T], _R], items: Iterable[_T]) -> Iterator[_R]:
    """As `map`, with two threads at work. Only a few items are taken before they are wanted.

    >>> list(two_at_a_time(abs, [-1, 2, -3, 4]))
    [1, 2, 3, 4]
    """
    begun: deque[Future[_R]] = deque()
    with ThreadPoolExecutor(max_workers=2) as workers:
        for item in items:
            begun.append(workers.submit(work, item))
            if len(begun) > 2:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
