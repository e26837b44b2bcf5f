"""Holds the ledger of a night against what the same night's deals come to, player by player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from scorepad.analysis.audit.audited_batch import AuditedBatch
from scorepad.analysis.audit.findings import Findings
from scorepad.analysis.audit.scope import days_of
from scorepad.cells.dates import day_named
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import EPOCH, NO_DATE, DealId, Deals
from scorepad.schemas.errors import counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import session_key
from scorepad.schemas.notices import Notice

CAUSE = "ledger"
_LEAST_IN_COMMON = 2
"""With fewer players in common, a ledger and some deals are of different games."""


class _Place(NamedTuple):
    day: int
    session: str
    game: str
    table: str


@dataclass(eq=False)
class _Sitting:
    """The ledger, or the deals, of one game at one table in one session."""

    place: _Place
    first: DealId
    file: str
    line: int
    is_chosen: bool = False
    nets: Counter[str] = field(default_factory=Counter)
    forgiven: Counter[str] = field(default_factory=Counter)
    lines: dict[str, int] = field(default_factory=dict)
    numbers: list[int] = field(default_factory=list)
    unreadable: int = 0


@dataclass
class Comparison:
    """What came of holding ledgers against deals."""

    findings: list[Findings] = field(default_factory=list)
    ledgers: list[int] = field(default_factory=list)
    """The numbers of the ledgers that were compared."""
    covered: list[int] = field(default_factory=list)
    """The numbers of the deals whose money a ledger shows."""


def compare(
    seen: Sequence[AuditedBatch],
    unreadable: Sequence[Deals],
    not_stored: Sequence[Notice],
    tolerance: int,
) -> Comparison:
    """Hold each chosen ledger against its night's deals. `tolerance` is in cents."""
    done = Comparison()
    marks = [each.batch.is_ledger() for each in seen]
    if not any(each.any() for each in marks) or all(each.all() for each in marks):
        return done
    ledgers, played = _sittings(seen, marks), _sittings(seen, [~mark for mark in marks])
    lost = Counter[_Place]()
    for batch in unreadable:
        for place, deals in _by_place(batch, np.ones(len(batch), bool)):
            lost[place._replace(game="", table="")] += len(deals)
    for notice in filter(lambda each: each.deal, not_stored):
        day = notice.date or day_named(notice.session)
        lost[
            _Place((day - EPOCH).days if day else NO_DATE, session_key(notice.session), "", "")
        ] += 1
    nights: dict[int | str, list[_Sitting]] = defaultdict(list)
    for place, sitting in played.items():
        sitting.unreadable = lost.pop(place._replace(game="", table=""), 0)
        nights[place.day].append(sitting)
        nights[place.session].append(sitting)
    # Two ledgers for the same deals, as of a night's two halves, are added up.
    groups: dict[tuple[_Sitting, ...], list[_Sitting]] = defaultdict(list)
    for ledger in ledgers.values():
        if ledger.is_chosen and (own := _deals_of(ledger, nights)):
            groups[own].append(ledger)
    for own, books in groups.items():
        _compare(done, books, own, tolerance)
    return done


def _by_place(batch: Deals, among: Mask) -> Iterator[tuple[_Place, Array]]:
    table, rows = batch.deals, np.flatnonzero(among)
    if not len(rows):
        return
    days = days_of(table)
    keys = np.stack([days, table["session"], table["table"]])[:, rows]
    order = np.lexsort(keys)
    for deals in np.split(rows[order], np.flatnonzero(np.diff(keys[:, order]).any(axis=0)) + 1):
        session, at = (session_key(table.text(name, deals[0])) for name in ("session", "table"))
        yield _Place(int(days[deals[0]]), session, batch.game, at), deals


def _sittings(seen: Sequence[AuditedBatch], among: Sequence[Mask]) -> dict[_Place, _Sitting]:
    """Some deals of each batch, gathered in the order in which they were read."""
    parts = [
        (int(each.batch.deals["number"][deals[0]]), place, each, deals)
        for each, mask in zip(seen, among, strict=True)
        for place, deals in _by_place(each.batch, mask)
    ]
    sittings: dict[_Place, _Sitting] = {}
    for _, place, each, deals in sorted(parts, key=lambda part: part[0]):
        _add(sittings, place, each, deals)
    return sittings


def _add(sittings: dict[_Place, _Sitting], place: _Place, seen: AuditedBatch, deals: Array) -> None:
    batch, names = seen.batch, seen.batch.seats.words("player")
    file, line = batch.deals.text("file", deals[0]), int(batch.deals["line"][deals[0]])
    sitting = sittings.setdefault(place, _Sitting(place, batch.identify(deals[0]), file, line))
    sitting.is_chosen |= bool(seen.chosen[deals].any())
    sitting.numbers += batch.deals["number"][deals].tolist()
    seats = batch.seat_rows(deals)
    codes, first, same = np.unique(names.codes[seats], return_index=True, return_inverse=True)
    nets = arrays.sum_by(same, seen.net[seats], len(codes)).tolist()
    if seen.forgiven is not None:
        sums = arrays.sum_by(same, seen.forgiven[seats], len(codes)).tolist()
        sitting.forgiven.update(dict(zip((names.words[c] for c in codes), sums, strict=True)))
    for index in np.argsort(first).tolist():
        name = names.words[codes[index]]
        sitting.nets[name] += nets[index]
        sitting.lines.setdefault(name, int(batch.seats["line"][seats[first[index]]]))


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


def _compare(
    done: Comparison, books: list[_Sitting], played: Sequence[_Sitting], tolerance: int
) -> None:
    written, due = Counter[str](), Counter[str]()
    for sums, sittings in (written, books), (due, played):
        for sitting in sittings:
            sums.update(sitting.nets)
    numbers = [number for each in played for number in each.numbers]
    detail = (
        f"the ledger differs from what the night's {counted(len(numbers), 'deal')} "
        f"at {played[0].file}:{played[0].line} come to"
    )
    if unreadable := sum(each.unreadable for each in played):
        detail += f"; {unreadable:,} more cannot be read, so this is not counted as overpaid"
    first, players = books[0], dict.fromkeys([*written, *due])
    # A ledger may add up the exact amounts, or the results as the site rounded them.
    rounded = {name: due[name] + sum(each.forgiven[name] for each in played) for name in players}
    wrong = [
        name
        for name in players
        if min(abs(written[name] - due[name]), abs(written[name] - rounded[name])) > tolerance
    ]
    rows: list[dict[str, Any]] = [
        first.first._asdict()
        | {
            "player": name,
            "kind": "mismatch",
            "cause": CAUSE,
            "recorded": to_decimal(written[name]),
            "computed": to_decimal(due[name]),
            "difference": to_decimal(written[name] - due[name]),
            "detail": detail,
            "file": first.file,
            "line": first.lines.get(name, first.line),
        }
        for name in wrong
    ]
    found = Findings.of_rows(rows, [first.first.number] * len(rows))
    done.ledgers += [number for each in books for number in each.numbers]
    if not unreadable:
        found = found._replace(owed=np.array([written[name] - due[name] for name in wrong], int))
        done.covered += numbers
    done.findings.append(found)
