"""Importing payments. They have no labels, so equal ones of a session are matched by count."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.parsers.formats.sources import NAMELESS
from scorepad.schemas.catalogue import Level
from scorepad.schemas.deals import Payment, to_date
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Problem
from scorepad.store.lookups import session_title
from scorepad.store.paying import PAID_TWICE, SESSION, may_be_one
from scorepad.store.staging import StagedDeals

_STORED = """
    select session_id, payer_id, payee_id, amount, payment_id, files, game, file is null,
        payer.player, payee.player, session, date
    from stored.payments join stored.sessions using (session_id)
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
    order by payment_id
"""
_SESSIONS = """
    select key, date, session_id, coalesce(date, named_day)
    from stored.sessions left join named_days using (session_id)
"""
_NAMES_OF_STORED_DEALS = """
    select distinct session_id, unnest(files) from stored.deals
    where session_id in (select session_id from stored.payments)
"""
_FILES_WITH_DEALS = "select session_id, file, bool_or(state = 'added') from incoming group by all"
_FILES_KNOWN_BY_DEALS = """
    select distinct session_id, recognised.file from recognised join stored.deals using (deal_id)
    where list_contains(files, recognised.file)
    union
    select moved.session_id, moved.file from moved semi join incoming
        on incoming.session_id = new_session_id and moved.file in (incoming.file, part)
"""
# Deals stay that came under the same name, so there is a second file, whose payments these may be.
_SHARED_NAMES = "select distinct session_id, file from absent anti join gone using (deal_id)"
_FILES_WITH_STORED_DEALS = """
    select distinct session_id, file from incoming
    where state <> 'added' or (session_id, path) in (select (new_session_id, path) from moved)
"""
_MOVES = """
    select session_id, list(distinct new_session_id order by new_session_id), not exists (
        from stored.deals as old anti join moved as away using (deal_id)
        anti join gone using (deal_id)
        where old.session_id = moved.session_id
    )
    from moved group by session_id
"""


class _Key(NamedTuple):
    session: int
    payer: int
    payee: int
    amount: Decimal


class _StoredPayment(NamedTuple):
    id: int
    files: list[str]
    game: str | None
    by_hand: bool
    """It came from `pay`, and no file has a say in whether it stays."""
    words: str
    session: str


class _New(NamedTuple):
    key: _Key
    file: str
    paid: Payment


class _Move(NamedTuple):
    """Where the deals of a stored session went, and whether none is left."""

    to: list[int]
    is_whole: bool


@dataclass
class PaymentChanges:
    """What an import does to the stored payments."""

    added: int = 0
    unchanged: int = 0
    updated: int = 0
    """Of the unchanged, those that now have another game or file."""
    removed: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _told: set[tuple[str, Payment]] = field(default_factory=set)

    @property
    def count(self) -> int:
        return self.added + self.updated + len(self.removed) + len(self.moved)

    def tell(self, code: str, paid: Payment, cause: str, fix: str) -> None:
        """A payment is told of once under each code."""
        level: Level = "error" if code == "invalid" else "warning"
        if (code, paid) not in self._told:
            self._told.add((code, paid))
            self.problems.append(Problem(level, paid.file, paid.line, cause, fix, code))


def change_payments(
    connection: Connection, staged: StagedDeals, players: dict[str, int], replace: bool
) -> PaymentChanges:
    """Add the new payments, and keep, move or remove each stored one. This follows the deals."""
    changes, unmatched, new = PaymentChanges(), _stored(connection), list[_New]()
    deals_matter = bool(staged.tables and unmatched)

    def of_deals(query: str) -> list[Any]:
        return connection.execute(query).fetchall() if deals_matter else []

    found = connection.execute(_SESSIONS).fetchall()
    sessions = {(key, day): session_id for key, day, session_id, _ in found}
    days = {session_id: day for *_, session_id, day in found}
    has_new_deals = {(session, file): adds for session, file, adds in of_deals(_FILES_WITH_DEALS)}
    kept: list[tuple[int, str]] = []
    for file, paid in staged.payments:
        session = sessions[session_key(paid.session), to_date(paid.date)]
        key = _Key(session, players[paid.payer], players[paid.payee], to_decimal(paid.amount))
        if key.payer == key.payee:
            cause = f"{paid.payer} and {paid.payee} were merged into one player"
            changes.tell("invalid", paid, cause, "check the names")
        elif unmatched[key]:
            stored = _take(unmatched[key], file)
            if file in stored.files:
                kept.append((session, file))
            in_doubt = has_new_deals.get((session, file)) or (
                stored.by_hand and paid.session != SESSION
            )
            _keep(connection, changes, stored, _New(key, file, paid), bool(in_doubt))
        else:
            new.append(_New(key, file, paid))

    # The files, by session, that have shown by more than their name that they were stored before.
    known = _known_by_payments(connection, kept, unmatched, new, has_new_deals)
    known |= set(of_deals(_FILES_KNOWN_BY_DEALS))
    known -= set(of_deals(_SHARED_NAMES))
    staying: list[tuple[_Key, _StoredPayment]] = []
    moves = {session: _Move(*rest) for session, *rest in of_deals(_MOVES)}
    copies = set(of_deals(_FILES_WITH_STORED_DEALS))
    for key, left in unmatched.items():
        for stored in left:
            move = moves.get(key.session, _Move([], False))
            rivals = [each for each in new if each.file in stored.files]
            holders = _holders(key, stored, rivals, known, has_new_deals) - staged.with_errors
            if again := [n for n in new if n.key.session in move.to and n.key[1:] == key[1:]]:
                new.remove(again[0])
                _move(connection, changes, stored, again[0].key.session, again[0].file)
            elif replace and (files := sorted(holders.difference(NAMELESS))):
                connection.execute("delete from stored.payments where payment_id = ?", [stored.id])
                changes.removed.append(f"{stored.words}, from {files[0]}")
            elif move.is_whole:
                _move(connection, changes, stored, move.to[-1])
                if not holders:
                    _warn_of_both(changes, key._replace(session=move.to[-1]), stored, new, copies)
            else:
                staying.append((key, stored))
                _question(changes, key, stored, sorted(holders), rivals)
                others = [each for each in new if each not in rivals]
                _warn_of_both(changes, key, stored, others, copies)

    _doubt_repeats(connection, changes, staying, new, days, has_new_deals)
    _add(connection, new)
    changes.added = len(new)
    return changes


def _stored(connection: Connection) -> dict[_Key, list[_StoredPayment]]:
    stored: dict[_Key, list[_StoredPayment]] = defaultdict(list)
    for row in connection.execute(_STORED).fetchall():
        *key, number, files, game, by_hand, payer, payee, session, day = row
        what = f"the {'debt' if key[3] < 0 else 'payment'} of {abs(key[3])}"
        words = f"{what} from {payer} to {payee} in {session_title(session, day)}"
        stored[_Key(*key)].append(_StoredPayment(number, files, game, by_hand, words, session))
    return stored


def _take(equal: list[_StoredPayment], file: str) -> _StoredPayment:
    """Of some equal payments, take out the first that this file gave, or else the first."""
    own = [place for place, each in enumerate(equal) if file in each.files]
    return equal.pop(own[0] if own else 0)


def _known_by_payments(
    connection: Connection,
    kept: list[tuple[int, str]],
    unmatched: dict[_Key, list[_StoredPayment]],
    new: list[_New],
    with_deals: Container[tuple[int, str]],
) -> set[tuple[int, str]]:
    """The files, by session, that still have as many of their stored payments as they changed.

    A file that had deals in a session, and now has none there, is another of the same name.
    """
    if not kept:
        return set()
    still, added = Counter(file for _, file in kept), Counter(each.file for each in new)
    lost = Counter(file for left in unmatched.values() for each in left for file in each.files)
    had_deals = connection.execute(_NAMES_OF_STORED_DEALS).fetchall()
    return {
        (session, file) for session, file in kept if still[file] >= min(lost[file], added[file])
    }.difference(each for each in had_deals if each not in with_deals)


def _holders(
    key: _Key,
    stored: _StoredPayment,
    rivals: list[_New],
    known: set[tuple[int, str]],
    with_deals: Container[tuple[int, str]],
) -> set[str]:
    """The files of this import that once gave a payment, and no longer do.

    Where it has payments alone in a session, a file that is known by another session will do, if
    it has one that differs only in a name or in the amount.
    """
    if stored.by_hand:
        return set()
    holders = {file for file in stored.files if (key.session, file) in known}
    for rival in rivals:
        is_alone = (key.session, rival.file) not in with_deals
        if is_alone and _may_correct(key, rival.key) and any(rival.file == f for _, f in known):
            holders.add(rival.file)
    return holders


def _may_correct(old: _Key, new: _Key) -> bool:
    """Whether two payments of a session differ only in one name, the amount or the direction."""
    differences = sum(ours != theirs for ours, theirs in zip(old, new, strict=True))
    is_swap = new == old._replace(payer=old.payee, payee=old.payer)
    return new.session == old.session and (differences == 1 or is_swap)


def _warn_of_both(
    changes: PaymentChanges,
    key: _Key,
    stored: _StoredPayment,
    new: list[_New],
    copies: Container[tuple[int, str]],
) -> None:
    """A stored payment stays, though a copy of its night has what may be its correction."""
    for each in new:
        is_in_a_copy = (key.session, each.file) in copies
        if is_in_a_copy and not stored.by_hand and _may_correct(key, each.key):
            cause = f"it would count as well as {stored.words}, which this file does not have"
            fix = "if they are one, 'scorepad remove' the session and import this file again"
            changes.tell(PAID_TWICE, each.paid, cause, fix)
            return


def _doubt_repeats(
    connection: Connection,
    changes: PaymentChanges,
    staying: list[tuple[_Key, _StoredPayment]],
    new: list[_New],
    days: dict[int, date | None],
    with_deals: Container[tuple[int, str]],
) -> None:
    """A new payment may be an equal one of another session, which this import does not give.

    That one came from `pay`, or the new one is in no night's play and its file may be a copy.
    """
    equal: dict[tuple[object, ...], list[tuple[_Key, _StoredPayment]]] = defaultdict(list)
    for key, stored in staying:
        equal[key[1:]].append((key, stored))
    for each in new:
        day = days[each.key.session]
        for key, stored in equal[each.key[1:]]:
            old_day = days[key.session]
            may_be_a_copy = (each.key.session, each.file) not in with_deals and (
                each.file in stored.files or not (day and old_day) or day == old_day
            )
            if not (stored.by_hand or stored.session == SESSION or may_be_a_copy):
                continue
            if may_be_one(connection, key.payer, day, old_day):
                giver = "'scorepad pay'" if stored.by_hand else stored.files[0]
                cause = f"it would count as well as {stored.words}, which {giver} stored"
                fix = "if they are one, take this one out, or 'scorepad remove' that session"
                changes.tell(PAID_TWICE, each.paid, cause, fix)
                equal[each.key[1:]].remove((key, stored))
                break


def _add(connection: Connection, new: list[_New]) -> None:
    query = "select coalesce(max(payment_id), 0) from stored.payments"
    first_id = connection.execute(query).fetchall()[0][0] + 1
    for number, (key, file, paid) in enumerate(new, first_id):
        values = [number, key.session, paid.game or None, *key[1:], file, [file], paid.line]
        connection.execute("insert into stored.payments values (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)


def _move(
    connection: Connection,
    changes: PaymentChanges,
    stored: _StoredPayment,
    session: int,
    *files: str,
) -> None:
    """A payment follows its night to the corrected date or name."""
    changes.moved.append(f"{stored.words} with its night")
    update = "update stored.payments set session_id = ?, files = ? where payment_id = ?"
    connection.execute(update, [session, sorted({*stored.files, *files}), stored.id])


def _keep(
    connection: Connection,
    changes: PaymentChanges,
    stored: _StoredPayment,
    new: _New,
    in_doubt: bool,
) -> None:
    """A payment that is stored already takes on its file's name and game.

    It is `in_doubt` where the file is no mere copy, and so might mean a second payment.
    """
    changes.unchanged += 1
    game, files = new.paid.game or stored.game, sorted({*stored.files, new.file})
    if new.file not in stored.files and in_doubt:
        giver = stored.files[0] if stored.files else "'scorepad pay'"
        cause = f"{giver} gave this payment for the same session, so it counts once"
        changes.tell("duplicate", new.paid, cause, "if it was made twice, write both in one file")
    if (game, files) != (stored.game, stored.files):
        changes.updated += 1
        update = "update stored.payments set game = ?, files = ? where payment_id = ?"
        connection.execute(update, [game, files, stored.id])


def _question(
    changes: PaymentChanges,
    key: _Key,
    stored: _StoredPayment,
    holders: list[str],
    rivals: list[_New],
) -> None:
    """A stored payment stays that its file no longer has. A new one there may be it, put right."""
    cause = f"{stored.words} is stored, and not in the file"
    removable = any(file not in NAMELESS for file in holders)
    fix = "--replace removes it" if removable else "if it is wrong, see 'scorepad remove'"
    same_session = [each for each in rivals if each.key.session == key.session]
    corrections = [each for each in rivals if _may_correct(key, each.key)]
    if same_session and removable:
        changes.tell("invalid", same_session[0].paid, cause, fix)
    elif corrections:
        cause = f"it would count as well as {stored.words}, from an earlier file of this name"
        fix = "if it corrects that one, 'scorepad remove' that session and import its files again"
        changes.tell(PAID_TWICE, corrections[0].paid, cause, fix)
    elif removable:
        changes.problems.append(Problem("warning", holders[0], None, cause, fix, "stored"))
