"""Holds the ledger of a night against what the same night's deals come to, player by player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit.audited import AuditedBatch, sum_by_player
from scorepad.analysis.audit.findings import Row
from scorepad.analysis.audit.scope import days_of
from scorepad.cells.dates import day_named
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import EPOCH, NO_DATE, Deals
from scorepad.schemas.errors import counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import session_key
from scorepad.schemas.notices import Notice

CAUSE = "ledger"
_LEAST_IN_COMMON = 2
"""With fewer players in common, a ledger and some deals are of different games."""
_Night = tuple[int, str]
"""A day and a session."""


class _SittingKey(NamedTuple):
    day: int
    session: str
    game: str
    table: str


class _Sitting:
    """The ledger, or the deals, of one game at one table in one session."""

    def __init__(self, place: _SittingKey, batch: Deals, first: int) -> None:
        self.place, self.first_deal = place, batch.identify(first)
        self.file, self.line = batch.deals.text("file", first), int(batch.deals["line"][first])
        self.is_chosen, self.unreadable = False, 0
        self.nets, self.as_rounded = Counter[str](), Counter[str]()
        self.lines: dict[str, int] = {}
        """Where each player first stands, in that order."""
        self.numbers: list[int] = []

    def add(self, audited: AuditedBatch, deals: Array) -> None:
        batch, seats = audited.batch, audited.batch.seat_rows(deals)
        names = batch.seats.words("player").select(seats)
        self.is_chosen |= bool(audited.chosen[deals].any())
        self.numbers += batch.deals["number"][deals].tolist()
        self.nets.update(sum_by_player(names, audited.net[seats]))
        self.as_rounded.update(sum_by_player(names, audited.as_rounded[seats]))
        for row in np.sort(np.unique(names.codes, return_index=True)[1]):
            self.lines.setdefault(names.at(row), int(batch.seats["line"][seats[row]]))


class LedgerCheck(NamedTuple):
    """What came of holding ledgers against deals."""

    rows: list[Row]
    """Those of the findings."""
    ledgers: list[int]
    """The numbers of the ledgers that were compared."""
    covered: list[int]
    """The numbers of the deals whose money a ledger shows."""


def compare(
    audited: Sequence[AuditedBatch],
    unreadable: Sequence[Deals],
    not_stored: Sequence[Notice],
    tolerance: int,
) -> LedgerCheck:
    """Hold each chosen ledger against its night's deals. `tolerance` is in cents."""
    check, marks = LedgerCheck([], [], []), [each.batch.is_ledger() for each in audited]
    if not any(each.any() for each in marks) or all(each.all() for each in marks):
        return check
    lost = _lost_deals(unreadable, not_stored)
    nights: dict[int | str, list[_Sitting]] = defaultdict(list)
    for sitting in _sittings(audited, [~mark for mark in marks]):
        day, session, *_ = sitting.place
        sitting.unreadable = lost.pop((day, session), 0)
        nights[day].append(sitting)
        nights[session].append(sitting)
    # Two ledgers for the same deals, as of a night's two halves, are added up.
    groups: dict[tuple[_Sitting, ...], list[_Sitting]] = defaultdict(list)
    for ledger in _sittings(audited, marks):
        if ledger.is_chosen and (played := _deals_of(ledger, nights)):
            groups[played].append(ledger)
    for played, books in groups.items():
        check.rows.extend(_differences(books, played, tolerance))
        check.ledgers.extend(number for each in books for number in each.numbers)
        if not any(each.unreadable for each in played):
            check.covered.extend(number for each in played for number in each.numbers)
    return check


def _lost_deals(unreadable: Sequence[Deals], not_stored: Sequence[Notice]) -> Counter[_Night]:
    """How many deals are missing from each night."""
    lost = Counter[_Night]()
    for batch in unreadable:
        for place, deals in _by_place(batch, np.ones(len(batch), bool)):
            lost[place.day, place.session] += len(deals)
    for notice in filter(lambda each: each.deal, not_stored):
        day = notice.date or day_named(notice.session)
        lost[(day - EPOCH).days if day else NO_DATE, session_key(notice.session)] += 1
    return lost


def _by_place(batch: Deals, among: Mask) -> Iterator[tuple[_SittingKey, Array]]:
    table, rows = batch.deals, np.flatnonzero(among)
    if not len(rows):
        return
    days = days_of(table)
    keys = np.stack([days, table["session"], table["table"]])[:, rows]
    order = np.lexsort(keys)
    for deals in np.split(rows[order], np.flatnonzero(np.diff(keys[:, order]).any(axis=0)) + 1):
        session, at = (session_key(table.text(name, deals[0])) for name in ("session", "table"))
        yield _SittingKey(int(days[deals[0]]), session, batch.game, at), deals


def _sittings(audited: Sequence[AuditedBatch], among: Sequence[Mask]) -> list[_Sitting]:
    """Some deals of each batch, gathered in the order in which they were read."""
    parts = [
        (int(each.batch.deals["number"][deals[0]]), place, each, deals)
        for each, mask in zip(audited, among, strict=True)
        for place, deals in _by_place(each.batch, mask)
    ]
    sittings: dict[_SittingKey, _Sitting] = {}
    for _, place, each, deals in sorted(parts, key=lambda part: part[0]):
        sittings.setdefault(place, _Sitting(place, each.batch, deals[0])).add(each, deals)
    return list(sittings.values())


def _deals_of(ledger: _Sitting, nights: dict[int | str, list[_Sitting]]) -> tuple[_Sitting, ...]:
    """Those of its date, or of its name where one has no date; and of these the most alike."""
    place = ledger.place
    found = [each for each in nights[place.session] if NO_DATE in (place.day, each.place.day)]
    if place.day == NO_DATE and len({each.place.day for each in found}) > 1:
        found = [each for each in found if each.place.day == NO_DATE]
    elif place.day != NO_DATE:
        found = nights[place.day] or found
    for part in "session", "game", "table":
        own = getattr(place, part)
        found = [each for each in found if own and getattr(each.place, part) == own] or found
    return tuple(
        each for each in found if len(each.nets.keys() & ledger.nets.keys()) >= _LEAST_IN_COMMON
    )


def _differences(
    books: Sequence[_Sitting], played: Sequence[_Sitting], tolerance: int
) -> Iterator[Row]:
    """A finding for each player whose ledger is not what their deals come to."""
    deals = counted(sum(len(each.numbers) for each in played), "deal")
    place, first = f"{played[0].file}:{played[0].line}", books[0]
    detail = f"the ledger differs from what the night's {deals} at {place} come to"
    if unreadable := sum(each.unreadable for each in played):
        detail += f"; {unreadable:,} more cannot be read, so this is not counted as overpaid"
    for name in dict.fromkeys(name for each in (*books, *played) for name in each.lines):
        written = sum(each.nets[name] for each in books)
        due = sum(each.nets[name] for each in played)
        # A ledger may add up the exact amounts, or the results as the site rounded them.
        as_rounded = sum(each.as_rounded[name] for each in played)
        if min(abs(written - due), abs(written - as_rounded)) > tolerance:
            yield first.first_deal._asdict() | {
                "player": name,
                "kind": "mismatch",
                "cause": CAUSE,
                "recorded": to_decimal(written),
                "computed": to_decimal(due),
                "difference": to_decimal(written - due),
                "owed": 0 if unreadable else written - due,
                "detail": detail,
                "file": first.file,
                "line": first.lines.get(name, first.line),
            }
