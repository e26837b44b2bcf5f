"""Reads small files in bundles, since a batch takes about as long for one deal as for a thousand.

The results must be those of reading each file alone. So a file's text is read on its own, unless
it is a plain table (see `parsers/tables/joined.py`), and only the deals share a batch. Wherever
one file may have changed how another was read, the work is dropped and done again in smaller
bundles, and in the end file by file.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from scorepad.intake import Intake
from scorepad.parsers.deals.build import UNSPLIT
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.together import build_together
from scorepad.parsers.formats.small import small_contents
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.text import Text
from scorepad.parsers.options import Reading
from scorepad.parsers.read import is_workbook, open_file, read_opened, refusing_damage
from scorepad.parsers.tables.joined import Joined, Loaded, join, loaded
from scorepad.parsers.tables.read import FoundTable
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import printable
from scorepad.schemas.problems import Problem
from scorepad.spool import Parsed

SMALL_BYTES = 1 << 17
_MOST_ROWS = SMALL_BYTES
"""No small file of text has more, but a small Parquet file may have millions."""
_MOST_BATCHES = 2
"""A file in a bundle has one batch of deals, and perhaps one of payments."""
_BYTES_IN_A_BUNDLE = 1 << 21
_FILES_IN_A_BUNDLE = 1024
_PARTS = 8
"""A bundle that fails is tried again in so many parts."""


class _Small(NamedTuple):
    place: int
    """Among the files of the run."""
    source: Source
    contents: bytes


class _Opened(NamedTuple):
    file: _Small
    reading: Reading
    found: FoundTable | Text | None = None
    table: Loaded | None = None
    is_refused: bool = False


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
    bundle = _Bundle(intake)
    for is_joined, group in groupby(opened, lambda each: each.file.place in joined):
        for step in [list(group)] if is_joined else ([each] for each in group):
            mark = intake.mark()
            if not (bundle.add_tables(step, joined) if is_joined else bundle.add_file(step[0])):
                intake.go_back(mark)
                _close(intake, bundle)
                _read_in_parts(intake, step)
                bundle = _Bundle(intake)
    _close(intake, bundle)


def _open(reading: Reading, file: _Small) -> _Opened:
    account = reading.open_account(printable(file.source.name), file.source.stem)
    try:
        with refusing_damage(file.source.name):
            found = open_file(reading, account, BytesIO(file.contents), {})
            table = loaded(found, _MOST_ROWS) if isinstance(found, FoundTable) else None
    except UnreadableFile:
        return _Opened(file, reading, is_refused=True)
    return _Opened(file, reading, table.found if table else found, table)


def _close(intake: Intake, bundle: "_Bundle") -> None:
    if not bundle.files:
        return
    if parsed := bundle.built():
        intake.keep_bundle(parsed)
    else:
        intake.go_back(bundle.start)
        _read_in_parts(intake, bundle.files)


def _read_in_parts(intake: Intake, failed: list[_Opened]) -> None:
    size = math.ceil(len(failed) / _PARTS)
    for start in range(0, len(failed), size):
        _read_small(intake, [each.file for each in failed[start : start + size]])


class _Bundle:
    """Files that have been read as far as raw deals. What it does not take leaves no trace."""

    def __init__(self, intake: Intake) -> None:
        self._intake, self.start = intake, intake.mark()
        self.files: list[_Opened] = []
        self._deals: list[tuple[RawDeals, Array]] = []
        """Each batch comes with the place of each deal's file in the run."""
        self._rest: dict[int, list[tuple[Parsed, int]]] = defaultdict(list)
        """By a file's place, its batches without their deals, each with the number of those."""

    def add_file(self, opened: _Opened) -> bool:
        if opened.is_refused:
            return False
        place, reading = opened.file.place, opened.reading
        reading.ids = self._intake.ids.for_next_file()
        try:
            with refusing_damage(opened.file.source.name):
                raws = list(islice(read_opened(reading, 0, opened.found), _MOST_BATCHES + 1))
        except UnreadableFile:
            return False
        with_deals = [raw for raw in raws if len(raw.deals)]
        if len(raws) > _MOST_BATCHES or len(with_deals) > 1 or not _is_settled(reading):
            return False
        self._deals += [(raw, np.full(len(raw.deals), place)) for raw in with_deals]
        for raw in raws:
            parsed = Parsed.without_deals(place, reading.accounts[0].file, raw)
            self._rest[place].append((parsed, len(raw.deals)))
        self._intake.accept(reading)
        self.files.append(opened)
        return True

    def add_tables(self, tables: list[_Opened], joined: Mapping[int, Joined]) -> bool:
        """The tables of each header are read at once, whatever others stand among them."""
        mark, reading = self._intake.mark(), self._shared_reading(tables)
        reading.files_are_apart = True
        places = range(tables[0].file.place, tables[-1].file.place + 1)
        kinds = {id(joined[place]): joined[place] for place in places}.values()
        try:
            raws = [raw for each in kinds for raw in each.raw_deals(reading, places)]
        except UnreadableFile:
            return False
        if len(raws) != len(kinds) or reading.problems or not reading.dates.each_stands_alone:
            return False
        # Names were not met file by file, so the spelling that was met first may be the wrong one.
        if reading.players.has_respelled_after(mark.players):
            return False
        if reading.sessions.has_respelled_after(mark.sessions):
            return False
        for raw in raws:
            self._add_joined(raw, places.start)
        for each in tables:
            joined[each.file.place].tell_of_header(each.reading)
            each.reading.ids = self._intake.ids
            self._intake.accept(each.reading)
        self.files += tables
        return True

    def _add_joined(self, raw: RawDeals, first_place: int) -> None:
        deals, common = raw.deals.deals, Parsed.without_deals(0, "", raw)
        files, games = deals.words("file"), deals.words("game")
        self._deals.append((raw, first_place + files.codes))
        with_results = set(files.codes[raw.with_results].tolist())
        games_of: dict[int, set[str]] = defaultdict(set)
        for file, game in zip(files.codes.tolist(), games.codes.tolist(), strict=True):
            games_of[file].add(games.words[game])
        for file, count in Counter(files.codes.tolist()).items():
            own = common._replace(
                source=first_place + file,
                file=files.words[file],
                games=games_of[file],
                has_results=file in with_results,
            )
            self._rest[own.source].append((own, count))

    def _shared_reading(self, files: list[_Opened]) -> Reading:
        reading = self._intake.reading("")
        reading.accounts = [each.reading.accounts[0] for each in files]
        return reading

    def built(self) -> Parsed | None:
        """None where the cells of one file may have changed how those of another were read."""
        first, reading = self.files[0].file, self._shared_reading(self.files)
        deals_read = reading.deals_read
        built = build_together(reading, [(raw, at - first.place) for raw, at in self._deals])
        currencies = set(reading.amounts.currencies)
        currencies.update(*(each.reading.amounts.currencies for each in self.files))
        if reading.amounts.met_a_doubt or len(currencies) > 1:
            return None
        warnings: dict[str, list[Problem]] = defaultdict(list)
        for problem in reading.problems:
            if problem.code != UNSPLIT:  # Only that one is given for each file that earns it.
                return None
            warnings[problem.file].append(problem)

        bundled = []
        for (place, source, _), own, *_ in self.files:
            for parsed, count in self._rest[place]:
                deals_read += count
                bundled.append(parsed._replace(deals_read=deals_read))
            problems = own.problems + warnings[own.accounts[0].file]
            bundled.append(
                Parsed(
                    place,
                    source.name,
                    problems=problems,
                    accounts=own.accounts,
                    deals_read=deals_read,
                )
            )
        return Parsed(first.place, first.source.name, bundled=bundled).with_deals(built)


def _is_settled(reading: Reading) -> bool:
    """Whether a file need not be read again, and has no error but those of its deals.

    An audit places any other error after the deals that were scored before it.
    """
    if reading.dates.guessed_wrongly or reading.ids.guessed_wrongly or reading.amounts.met_a_doubt:
        return False
    return all(problem.level == "warning" for problem in reading.problems)
