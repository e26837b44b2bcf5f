"""Holds what has been read until it is scored: in memory, and past a size in a temporary file."""

import pickle
import tempfile
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import IO, NamedTuple

from scorepad.parsers.account import Account
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.settings import settings_named
from scorepad.parsers.options import Reading
from scorepad.schemas.deals import Deals, Payment
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import Problem, Problems

SEATS_IN_MEMORY = 1_200_000


class ParsedBatch(NamedTuple):
    """One batch of one file, read and not yet scored."""

    source: int
    """The file's place among those of the run."""
    file: str
    batches: Sequence[Deals] = ()
    deal_problems: Problems = Problems()
    payments: Sequence[Payment] = ()
    games: Set[str] = frozenset()
    """Of all its deals, the bad ones too."""
    settings: Mapping[str, int] = {}
    """The rule keys and rule sets that it names, each with a line on which it does."""
    ignored: tuple[str, ...] = ()
    has_results: bool = False
    problems: Sequence[Problem] = ()
    """Those that belong to no deal. These and the accounts come with a file's last batch."""
    accounts: Sequence[Account] = ()
    left_out: Sequence[Deals] = ()
    """The deals with errors, as far as they could be read."""

    @classmethod
    def of(cls, source: int, reading: Reading, raw: RawDeals) -> "ParsedBatch":
        """Have the games read the cells of some raw deals."""
        built = build(reading, raw)
        return cls(
            source,
            reading.accounts[raw.file].file,
            built.batches,
            built.problems,
            left_out=built.left_out,
            payments=raw.payments,
            games=set(raw.deals.deals.words("game").in_use()),
            settings=settings_named(raw),
            ignored=raw.ignored,
            has_results=bool(raw.fills("result", "buy_in").any()),
        )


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
    return replace(batch, deals=Frame.concat([batch.deals]), seats=Frame.concat([batch.seats]))
