"""Using a second core. Arrow and NumPy release the interpreter's lock during a long call."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")
_Rows = TypeVar("_Rows", bound=Sized)

ROWS_WORTH_A_THREAD = 10_000
"""With fewer rows, two threads spend their time waiting for each other."""


def ahead(chunks: Iterable[_Rows]) -> Iterator[_Rows]:
    """Give the same chunks. After a long one, another thread makes each before it is wanted."""
    remaining = iter(chunks)
    while (chunk := next(remaining, None)) is not None and len(chunk) < ROWS_WORTH_A_THREAD:
        yield chunk
    if chunk is None:
        return
    with ThreadPoolExecutor(max_workers=1) as worker:
        while chunk is not None:
            coming = worker.submit(lambda: next(remaining, None))
            yield chunk
            chunk = coming.result()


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
