"""Holds what has been read until it is scored: in memory, and past a size in a temporary file."""

import pickle
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from scorepad.parsers.deals.build import ParsedBatch
from scorepad.schemas.deals import Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import Problems

SEATS_IN_MEMORY = 1_200_000
_SEATS_WORTH_A_COPY = 1_000


class Spool:
    """A list of parsed batches whose memory does not grow with the job."""

    def __init__(self) -> None:
        self._items: list[ParsedBatch | int] = []
        """Each is a batch, or the place in the file at which it was written."""
        self.seats = 0
        self._file: IO[bytes] | None = None

    def __len__(self) -> int:
        return len(self._items)

    def append(self, parsed: ParsedBatch) -> None:
        self.seats += sum(len(batch.seats) for batch in parsed.batches)
        parsed = parsed._replace(batches=[_compact(batch) for batch in parsed.batches])
        if self.seats <= SEATS_IN_MEMORY:
            self._items.append(parsed)
            return
        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115 - close() ends it
        self._items.append(self._file.tell())
        plain = parsed._replace(deal_problems=Problems.of(parsed.deal_problems))
        pickle.dump(plain, self._file, pickle.HIGHEST_PROTOCOL)

    def cut(self, length: int) -> None:
        """Forget all but the first so many batches."""
        del self._items[length:]

    def drain(self) -> Iterator[ParsedBatch]:
        """Give each batch once, in order."""
        self._items.reverse()
        while self._items:
            item = self._items.pop()
            if isinstance(item, int):
                assert self._file
                self._file.seek(item)
                yield pickle.load(self._file)
            else:
                yield item

    def close(self) -> None:
        if self._file:
            self._file.close()


def _compact(batch: Deals) -> Deals:
    """A copy without the cached arrays. The next batch can then be read in this one's memory."""
    if len(batch.seats) < _SEATS_WORTH_A_COPY:
        return batch
    return replace(batch, deals=Frame.concat([batch.deals]), seats=Frame.concat([batch.seats]))
