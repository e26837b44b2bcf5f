"""Importing payments. They have no labels, so equal ones of a session are matched by count."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.parsers.formats.sources import NAMELESS
from scorepad.schemas.catalogue import Level
from scorepad.schemas.deals import Payment
from scorepad.schemas.money import to_decimal
from scorepad.schemas.problems import Problem
from scorepad.store.database import insert, rows, value
from scorepad.store.lookups import add_sessions, session_of
from scorepad.store.matching import ImportTally, SessionMove
from scorepad.store.paying import PAID_TWICE, SESSION, may_be_one
from scorepad.store.staging import StagedDeals

_STORED = f"""
    select session_id, payer_id, payee_id, amount, payment_id, files, game, file is null,
        session = '{SESSION}',
        concat_ws(' ', 'the', if(amount < 0, 'debt', 'payment'), 'of', abs(amount),
            'from', payer.player, 'to', payee.player, 'in', title)
    from stored.payments join calendar using (session_id)
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
    order by payment_id
"""
# These give files, each with a session.
_WITH_DEALS = "select session_id, file, bool_or(state = 'added') from incoming group by all"
_HAD_DEALS = """
    select distinct session_id, unnest(files) from stored.deals
    where session_id in (select session_id from stored.payments)
"""
_KNOWN_BY_DEALS = """
    select session_id, recognised.file from recognised join stored.deals using (deal_id)
    where list_contains(files, recognised.file)
    union
    select moved.session_id, moved.file from moved semi join incoming
        on incoming.session_id = new_session_id and moved.file in (incoming.file, part)
"""
# Deals stay that came under the same name, so there is a second file, whose payments these may be.
_SHARED_NAMES = "select distinct session_id, file from absent anti join gone using (deal_id)"
_COPIES = """
    select distinct session_id, file from incoming
    where state <> 'added' or (session_id, path) in (select (new_session_id, path) from moved)
"""


class _PaymentKey(NamedTuple):
    """What equal payments share."""

    session: int
    payer: int
    payee: int
    amount: Decimal

    def may_correct(self, old: "_PaymentKey") -> bool:
        """Whether two of one session differ only in one name, the amount or the direction."""
        differences = sum(ours != theirs for ours, theirs in zip(self, old, strict=True))
        is_swap = self == old._replace(payer=old.payee, payee=old.payer)
        return self.session == old.session and (differences == 1 or is_swap)


class _StoredPayment(NamedTuple):
    key: _PaymentKey
    id: int
    files: list[str]
    game: str | None
    by_hand: bool
    """It came from `pay`, and no file has a say in whether it stays."""
    is_for_no_night: bool
    """It is in the session of `pay`, if only by way of a backup."""
    words: str


class _NewPayment(NamedTuple):
    key: _PaymentKey
    file: str
    paid: Payment

    @property
    def place(self) -> tuple[int, str]:
        return self.key.session, self.file


def change_payments(
    connection: Connection,
    staged: StagedDeals,
    players: dict[str, int],
    moves: Mapping[int, SessionMove],
    replace: bool,
) -> ImportTally:
    """Add the new payments, and keep, move or remove each stored one. This follows the deals."""
    changes, new = ImportTally(), []
    sessions = add_sessions(connection, (session_of(paid) for _, paid in staged.payments))
    for file, paid in staged.payments:
        payer, payee = players[paid.payer], players[paid.payee]
        if payer == payee:
            cause = f"{paid.payer} and {paid.payee} were merged into one player"
            fix = "check the names"
            changes.problems.append(Problem("error", paid.file, paid.line, cause, fix, "invalid"))
        else:
            key = _PaymentKey(sessions[session_of(paid)], payer, payee, to_decimal(paid.amount))
            new.append(_NewPayment(key, file, paid))
    last_id = "select coalesce(max(payment_id), 0) from stored.payments"
    if value(connection, last_id):
        matcher = _PaymentMatcher(connection, new, changes)
        matcher.decide(moves, staged.with_errors, replace)
        new = matcher.new
    if new:
        added = [
            (number, key.session, paid.game or None, *key[1:], file, None, paid.line)
            for number, (key, file, paid) in enumerate(new, value(connection, last_id) + 1)
        ]
        insert(connection, "stored.payments", added)
        connection.execute("update stored.payments set files = [file] where files is null")
    changes.added = len(new)
    return changes


class _PaymentMatcher:
    """Pairs an import's payments with equal stored ones, and then decides on the rest of those."""

    def __init__(
        self, connection: Connection, given: list[_NewPayment], changes: ImportTally
    ) -> None:
        self._connection, self._changes = connection, changes
        self._adds_deals = {(row[0], row[1]): row[2] for row in rows(connection, _WITH_DEALS)}
        """For each session and file that has deals in this import, whether any of them is new."""
        self._copies = set(rows(connection, _COPIES))
        self.new: list[_NewPayment] = []
        self._given_again: list[_NewPayment] = []
        self._told: set[tuple[str, Payment]] = set()
        unmatched = defaultdict(list)
        for row in rows(connection, _STORED):
            unmatched[row[:4]].append(_StoredPayment(_PaymentKey(*row[:4]), *row[4:]))
        for each in given:
            if equal := unmatched[each.key]:
                stored = next((old for old in equal if each.file in old.files), equal[0])
                equal.remove(stored)
                self._keep(stored, each)
            else:
                self.new.append(each)
        self._left = [stored for equal in unmatched.values() for stored in equal]

    def _keep(self, stored: _StoredPayment, new: _NewPayment) -> None:
        """It takes on its file's name and game. A file that is no mere copy might mean a second."""
        self._changes.unchanged += 1
        if new.file in stored.files:
            self._given_again.append(new)
        elif self._adds_deals.get(new.place) or (stored.by_hand and new.paid.session != SESSION):
            giver = stored.files[0] if stored.files else "'scorepad pay'"
            cause = f"{giver} gave this payment for the same session, so it counts once"
            fix = "if it was made twice, write both in one file"
            self._tell("duplicate", new.paid, cause, fix)
        game, files = new.paid.game or stored.game, sorted({*stored.files, new.file})
        if (game, files) != (stored.game, stored.files):
            self._changes.updated += 1
            update = "update stored.payments set game = ?, files = ? where payment_id = ?"
            self._connection.execute(update, [game, files, stored.id])

    def decide(self, moves: Mapping[int, SessionMove], unsure: set[str], replace: bool) -> None:
        """Move, remove or leave each stored payment that the import does not give."""
        known, staying = self._known_files(), defaultdict(list)
        for stored in self._left:
            key, move = stored.key, moves.get(stored.key.session, SessionMove([], False))
            rivals = [each for each in self.new if each.file in stored.files]
            holders = sorted(self._holders(stored, rivals, known) - unsure)
            removers = [file for file in holders if file not in NAMELESS]
            again = [n for n in self.new if n.key.session in move.to and n.key[1:] == key[1:]]
            if again:
                self.new.remove(again[0])
                self._move(stored, again[0].key.session, again[0].file)
            elif replace and removers:
                delete = "delete from stored.payments where payment_id = ?"
                self._connection.execute(delete, [stored.id])
                self._changes.removed.append(f"{stored.words}, from {removers[0]}")
            elif move.is_whole:
                self._move(stored, move.to[-1])
                if not holders:
                    self._doubt_copies(stored, key._replace(session=move.to[-1]), self.new)
            else:
                staying[key[1:]].append(stored)
                self._doubt_rivals(stored, holders[0] if removers else None, rivals)
                others = [each for each in self.new if each.file not in stored.files]
                self._doubt_copies(stored, key, others)
        days = dict(rows(self._connection, "select session_id, day from calendar"))
        for each in self.new:
            self._doubt_repeat(each, staying[each.key[1:]], days)

    def _known_files(self) -> set[tuple[int, str]]:
        """The files, by session, that have shown by more than their name that they were stored.

        They show it by their deals, or by still having as many payments as they changed. But one
        that had deals in a session, and now has none there, is another of the same name.
        """
        still = Counter(each.file for each in self._given_again)
        added = Counter(each.file for each in self.new)
        lost = Counter(file for each in self._left for file in each.files)
        known = {
            each.place
            for each in self._given_again
            if still[each.file] >= min(lost[each.file], added[each.file])
        }
        known -= set(rows(self._connection, _HAD_DEALS)).difference(self._adds_deals)
        known |= set(rows(self._connection, _KNOWN_BY_DEALS))
        return known - set(rows(self._connection, _SHARED_NAMES))

    def _holders(
        self, stored: _StoredPayment, rivals: list[_NewPayment], known: set[tuple[int, str]]
    ) -> set[str]:
        """The files of this import that once gave a payment, and no longer do.

        Where it has payments alone in a session, a file that is known by another session will do,
        if it has one that may correct this.
        """
        if stored.by_hand:
            return set()
        holders = {file for file in stored.files if (stored.key.session, file) in known}
        for rival in rivals:
            if rival.key.may_correct(stored.key) and rival.place not in self._adds_deals:
                holders |= {file for _, file in known if file == rival.file}
        return holders

    def _move(self, stored: _StoredPayment, session: int, *files: str) -> None:
        """A payment follows its night to the corrected date or name."""
        self._changes.moved.append(f"{stored.words} with its night")
        update = "update stored.payments set session_id = ?, files = ? where payment_id = ?"
        self._connection.execute(update, [session, sorted({*stored.files, *files}), stored.id])

    def _tell(self, code: str, paid: Payment, cause: str, fix: str) -> None:
        """A payment is told of once under each code."""
        level: Level = "error" if code == "invalid" else "warning"
        if (code, paid) not in self._told:
            self._told.add((code, paid))
            self._changes.problems.append(Problem(level, paid.file, paid.line, cause, fix, code))

    def _doubt(self, new: _NewPayment, stored: _StoredPayment, whose: str, fix: str) -> None:
        cause = f"it would count as well as {stored.words}, {whose}"
        self._tell(PAID_TWICE, new.paid, cause, fix)

    def _doubt_rivals(
        self, stored: _StoredPayment, holder: str | None, rivals: list[_NewPayment]
    ) -> None:
        """It stays, though its file no longer has it. A new one there may be it, put right."""
        cause, fix = f"{stored.words} is stored, and not in the file", "--replace removes it"
        same_session = [each for each in rivals if each.key.session == stored.key.session]
        corrections = [each for each in rivals if each.key.may_correct(stored.key)]
        if same_session and holder:
            self._tell("invalid", same_session[0].paid, cause, fix)
        elif corrections:
            fix = "'scorepad remove' that session and import its files again"
            fix = f"if it corrects that one, {fix}"
            self._doubt(corrections[0], stored, "from an earlier file of this name", fix)
        elif holder:
            self._changes.problems.append(Problem("warning", holder, None, cause, fix, "stored"))

    def _doubt_copies(
        self, stored: _StoredPayment, key: _PaymentKey, new: list[_NewPayment]
    ) -> None:
        """It stays under `key`, though a copy of its night has what may be its correction."""
        found = [each for each in new if each.place in self._copies and each.key.may_correct(key)]
        if found and not stored.by_hand:
            fix = "if they are one, 'scorepad remove' the session and import this file again"
            self._doubt(found[0], stored, "which this file does not have", fix)

    def _doubt_repeat(
        self, new: _NewPayment, equal: list[_StoredPayment], days: dict[int, date | None]
    ) -> None:
        """A new payment may be one of the `equal` ones that stay in other sessions.

        That one came from `pay`, or the new one is in no night's play and its file may be a copy.
        """
        for stored in equal:
            day, old_day = days[new.key.session], days[stored.key.session]
            may_be_a_copy = new.place not in self._adds_deals and (
                new.file in stored.files or not (day and old_day) or day == old_day
            )
            is_likely = stored.by_hand or stored.is_for_no_night or may_be_a_copy
            if is_likely and may_be_one(self._connection, new.key.payer, day, old_day):
                giver = "'scorepad pay'" if stored.by_hand else stored.files[0]
                fix = "if they are one, take this one out, or 'scorepad remove' that session"
                self._doubt(new, stored, f"which {giver} stored", fix)
                equal.remove(stored)
                return
