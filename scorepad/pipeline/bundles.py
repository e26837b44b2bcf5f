"""Reads small files in bundles, since a batch takes about as long for one deal as for a thousand.

The results must be those of reading each file alone. So a file's text is read on its own, unless
it is a plain table (see `parsers/tables/joined.py`), and only the deals share a batch (see
`parsers/deals/together.py`). A file that cannot share one is read again, alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from scorepad.games import registry
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.together import build_together
from scorepad.parsers.formats.small import small_contents
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.text import Text
from scorepad.parsers.notebook.batches import TypedBatch, as_raw_deals
from scorepad.parsers.notebook.reader import typed_batches
from scorepad.parsers.options import Reading
from scorepad.parsers.read import is_workbook, open_file, refusing_damage
from scorepad.parsers.tables.joined import Joined, Loaded, join, loaded
from scorepad.parsers.tables.read import FoundTable, read_table
from scorepad.pipeline.intake import Intake
from scorepad.pipeline.spool import Parsed
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import printable

SMALL_BYTES = 1 << 17
_MOST_ROWS = SMALL_BYTES
"""No small file of text has more, but a small Parquet file may have millions."""
_BYTES_IN_A_BUNDLE = 1 << 21
_FILES_IN_A_BUNDLE = 1024
_PARTS = 8
"""Tables that cannot be read at once are tried again in so many parts, if each gets several."""


class _Small(NamedTuple):
    place: int
    """Among the files of the run."""
    source: Source
    contents: bytes


class _Opened(NamedTuple):
    file: _Small
    reading: Reading
    found: FoundTable | Text | None = None
    """None for a file that is refused or has no rows."""
    table: Loaded | None = None


def read_in_bundles(intake: Intake, sources: Sequence[Source]) -> None:
    waiting: list[_Small] = []
    size = 0
    for place, contents in enumerate(small_contents(sources, SMALL_BYTES)):
        source = sources[place]
        if contents and is_workbook(BytesIO(contents)):
            contents = None
        if contents is not None:
            waiting.append(_Small(place, source, contents))
            size += len(contents)
        if contents is None or size > _BYTES_IN_A_BUNDLE or len(waiting) == _FILES_IN_A_BUNDLE:
            _read_small(intake, waiting)
            waiting, size = [], 0
        if contents is None:
            intake.read(place, source)
    _read_small(intake, waiting)


def _read_small(intake: Intake, files: list[_Small]) -> None:
    """Read some small files that follow one another in the run."""
    if len(files) < 2:
        for file in files:
            intake.read(file.place, file.source)
        return
    opened = [_open(intake.reading(file.source.name), file) for file in files]
    tables = {each.file.place: each.table for each in opened if each.table}
    joined = join(tables, lambda: intake.reading(""))
    bundle, misfits = _Bundle(intake), 0
    for is_joined, group in groupby(opened, lambda each: each.file.place in joined):
        for each in bundle.add_tables(list(group), joined) if is_joined else group:
            if bundle.files:
                misfits = 0
            # A try that fails is wasted, so it is made only after 0, 1, 2, 4... misfits in a row.
            if misfits.bit_count() > 1 or not bundle.add_file(each):
                bundle.close()
                intake.read(each.file.place, each.file.source)
                misfits += 1
    bundle.close()


def _open(reading: Reading, file: _Small) -> _Opened:
    account = reading.open_account(printable(file.source.name), file.source.stem)
    try:
        with refusing_damage(file.source.name):
            found = open_file(reading, account, BytesIO(file.contents), {})
            table = loaded(found, _MOST_ROWS) if isinstance(found, FoundTable) else None
    except UnreadableFile:
        return _Opened(file, reading)
    return _Opened(file, reading, table.found if table else found, table)


class _Bundle:
    """Files that follow one another, read but for their cells. What it refuses leaves no trace."""

    def __init__(self, intake: Intake) -> None:
        self._intake = intake
        self._begin()

    def _begin(self) -> None:
        self.files: list[_Opened] = []
        self._rest: list[list[Parsed]] = []
        """Each file's batches without their deals. Only its first batch may have had any."""
        self._deals: list[tuple[RawDeals, Array]] = []
        """Each batch comes with each deal's file, as a place among `files`."""
        self._notebooks: dict[object, dict[int, TypedBatch]] = defaultdict(dict)
        """By their columns, and then by their place among `files`."""

    def add_file(self, opened: _Opened) -> bool:
        mark, reading, found = self._intake.mark(), opened.reading, opened.found
        reading.ids = self._intake.ids.for_next_file()
        with suppress(UnreadableFile), refusing_damage(opened.file.source.name):
            if isinstance(found, Text) and self._add_notebook(opened, found):
                return True
            if isinstance(found, FoundTable) and self._add_table(opened, found):
                return True
        self._intake.go_back(mark)
        return False

    def _add_notebook(self, opened: _Opened, text: Text) -> bool:
        batch, *later = islice(typed_batches(opened.reading, 0, text.lines), 2)
        if later or not _is_settled(opened.reading):
            return False
        if batch.deals:
            self._notebooks[batch.columns][len(self.files)] = batch
        self._accept(opened, [Parsed.without_deals(0, "", batch.rest)])
        return True

    def _add_table(self, opened: _Opened, table: FoundTable) -> bool:
        """Its deals may be followed by a batch of payments, and by nothing else."""
        reading, batches = opened.reading, read_table(opened.reading, table)
        raws = list(islice(batches, 1))
        # Alone, the deals' cells would be read here, and so before whatever comes later.
        told = len(reading.problems), len(reading.amounts.currencies)
        raws += islice(batches, 2)
        if len(raws) > 2 or any(len(raw.deals) for raw in raws[1:]) or not _is_settled(reading):
            return False
        if raws and told != (len(reading.problems), len(reading.amounts.currencies)):
            return False
        if raws and len(raws[0].deals):
            self._deals.append((raws[0], np.full(len(raws[0].deals), len(self.files))))
        self._accept(opened, [Parsed.without_deals(0, "", raw) for raw in raws])
        return True

    def add_tables(self, tables: list[_Opened], joined: Mapping[int, Joined]) -> Iterator[_Opened]:
        """Add joined tables many at a time. Each that cannot be added so is given in its turn."""
        mark = self._intake.mark()
        if len(tables) > 1 and self._add_at_once(tables, joined):
            return
        self._intake.go_back(mark)
        if (size := len(tables) // _PARTS) < _PARTS:
            yield from tables
            return
        for start in range(0, len(tables), size):
            yield from self.add_tables(tables[start : start + size], joined)

    def _add_at_once(self, tables: list[_Opened], joined: Mapping[int, Joined]) -> bool:
        """The tables of each header are read at once, whatever others stand among them."""
        mark, reading = self._intake.mark(), self._intake.reading("")
        reading.accounts = [each.reading.accounts[0] for each in tables]
        reading.files_are_apart = True
        places = range(tables[0].file.place, tables[-1].file.place + 1)
        kinds = {id(joined[place]): joined[place] for place in places}
        try:
            raws = [raw for each in kinds.values() for raw in each.raw_deals(reading, places)]
        except UnreadableFile:
            return False
        if len(raws) != len(kinds) or reading.problems or not reading.dates.each_stands_alone:
            return False
        # Names were not met file by file, so the spelling that was met first may be the wrong one.
        if reading.players.has_respelled_after(mark.players):
            return False
        if reading.sessions.has_respelled_after(mark.sessions):
            return False
        self._deals += [(raw, len(self.files) + raw.deals.deals["file"]) for raw in raws]
        rest = {
            kind: Parsed.without_deals(0, "", raw) for kind, raw in zip(kinds, raws, strict=True)
        }
        for each in tables:
            joined[each.file.place].tell_of_header(each.reading)
            each.reading.ids = self._intake.ids
            self._accept(each, [rest[id(joined[each.file.place])]])
        return True

    def _accept(self, opened: _Opened, rest: list[Parsed]) -> None:
        self._intake.accept(opened.reading)
        self.files.append(opened)
        self._rest.append(rest)

    def close(self) -> None:
        """Hand the files over to the intake, and begin anew."""
        if not self.files:
            return
        reading = self._intake.reading("")
        deals_read = reading.deals_read
        for alike in self._notebooks.values():
            files = np.repeat(list(alike), [len(batch.deals) for batch in alike.values()])
            self._deals.append((as_raw_deals(reading, list(alike.values())), files))
        built = build_together([each.reading for each in self.files], self._deals, deals_read)

        bundled, (games, with_results) = [], _games_and_results(self._deals)
        for file, (opened, rest) in enumerate(zip(self.files, self._rest, strict=True)):
            (place, source, _), own = opened.file, opened.reading
            deals_read += len(games[file])
            bundled += [
                parsed._replace(
                    source=place,
                    file=own.accounts[0].file,
                    games=set(games[file] if count == 0 else ()),
                    has_results=count == 0 and file in with_results,
                    deals_read=deals_read,
                )
                for count, parsed in enumerate(rest)
            ]
            own.report_conventions()
            bundled.append(
                Parsed(
                    place,
                    source.name,
                    problems=own.problems,
                    accounts=own.accounts,
                    deals_read=deals_read,
                )
            )
        first = self.files[0].file
        self._intake.keep_bundle(
            Parsed(first.place, first.source.name, bundled=bundled).with_deals(built)
        )
        self._begin()


def _games_and_results(
    deals: list[tuple[RawDeals, Array]],
) -> tuple[dict[int, list[str]], set[int]]:
    """The game of each deal of each file, and the files that have results."""
    games, with_results = defaultdict(list), set()
    for raw, files in deals:
        with_results.update(files[raw.with_results].tolist())
        for file, game in zip(files.tolist(), raw.deals.deals["game"].tolist(), strict=True):
            games[file].append(registry.NAMES[game])
    return games, with_results


def _is_settled(reading: Reading) -> bool:
    """Whether a file need not be read again, and has no error but those of its deals.

    An audit places any other error after the deals that were scored before it.
    """
    if reading.dates.guessed_wrongly or reading.ids.guessed_wrongly or reading.amounts.met_a_doubt:
        return False
    return all(problem.level == "warning" for problem in reading.problems)
