"""Importing payments. They have no labels, so equal ones of a session are matched by count."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.deals import Payment, to_date
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Level, Problem
from scorepad.store.editing import session_title
from scorepad.store.staging import NO_FILE, Staged

_STORED = """
    select session_id, payer_id, payee_id, amount, payment_id, files, game,
        payer.player, payee.player, session, date
    from stored.payments join stored.sessions using (session_id)
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
    order by payment_id
"""


class _Key(NamedTuple):
    session: int
    payer: int
    payee: int
    amount: Decimal


class _Stored(NamedTuple):
    id: int
    files: list[str]
    game: str | None
    words: str


class _New(NamedTuple):
    key: _Key
    file: str
    paid: Payment


@dataclass
class PaymentChanges:
    added: int = 0
    unchanged: int = 0
    updated: int = 0
    """Of the unchanged, those that now have another game or file."""
    removed: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.added + self.updated + len(self.removed)

    def tell(self, level: Level, paid: Payment, cause: str, fix: str) -> None:
        self.problems.append(Problem(level, paid.file, paid.line, cause, fix))


def change_payments(
    connection: Connection, staged: Staged, players: dict[str, int], replace: bool
) -> PaymentChanges:
    changes, last_id = PaymentChanges(), 0
    unmatched: dict[_Key, list[_Stored]] = defaultdict(list)
    for *row, last_id, files, game, payer, payee, session, day in connection.execute(
        _STORED
    ).fetchall():
        words = f"the payment of {row[3]} from {payer} to {payee} in {session_title(session, day)}"
        unmatched[_Key(*row)].append(_Stored(last_id, files, game, words))
    found = connection.execute("select key, date, session_id from stored.sessions").fetchall()
    sessions = {(key, day): session_id for key, day, session_id in found}
    query = """
        select session_id, file, bool_or(state = 'added') from incoming group by all
        union select session_id, file, true from moved
    """
    grown = (
        {(s, f): adds for s, f, adds in connection.execute(query).fetchall()}
        if staged.tables
        else {}
    )

    new = []
    for file, paid in staged.payments:
        session = sessions[session_key(paid.session), to_date(paid.date)]
        key = _Key(session, players[paid.payer], players[paid.payee], to_decimal(paid.amount))
        has_new_deals = grown.setdefault((session, file), False)
        if key.payer == key.payee:
            cause = f"{paid.payer} and {paid.payee} were merged into one player"
            changes.tell("error", paid, cause, "check the names")
        elif unmatched[key]:
            _keep(connection, changes, unmatched[key].pop(0), _New(key, file, paid), has_new_deals)
        else:
            new.append(_New(key, file, paid))

    for key, left in unmatched.items():
        for stored in left:
            rivals = [each for each in new if each.file in stored.files]
            holders = [
                f for f in stored.files if (key.session, f) in grown and f not in staged.with_errors
            ]
            if replace and (files := [file for file in holders if file != NO_FILE]):
                connection.execute("delete from stored.payments where payment_id = ?", [stored.id])
                changes.removed.append(f"{stored.words}, from {files[0]}")
            else:
                _question(changes, key, stored, holders, rivals)

    changes.added = len(new)
    for number, (key, file, paid) in enumerate(new, last_id + 1):
        values = [
            number,
            key.session,
            paid.game or None,
            *key[1:],
            file,
            [file],
            paid.line,
        ]
        connection.execute("insert into stored.payments values (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    return changes


def _keep(
    connection: Connection, changes: PaymentChanges, stored: _Stored, new: _New, has_new_deals: bool
) -> None:
    """A payment that is stored already takes on its file's name and game."""
    changes.unchanged += 1
    game, files = new.paid.game or stored.game, sorted({*stored.files, new.file})
    if new.file not in stored.files and has_new_deals:
        cause = f"{stored.files[0]} gave this payment for the same session, so it counts once"
        changes.tell("warning", new.paid, cause, "if it was made twice, write both in one file")
    if (game, files) != (stored.game, stored.files):
        changes.updated += 1
        update = "update stored.payments set game = ?, files = ? where payment_id = ?"
        connection.execute(update, [game, files, stored.id])


def _question(
    changes: PaymentChanges, key: _Key, stored: _Stored, holders: list[str], rivals: list[_New]
) -> None:
    """A stored payment stays that its file no longer has. A new one there may be it, put right."""
    cause = f"{stored.words} is stored, and not in the file"
    removable = any(file != NO_FILE for file in holders)
    fix = "--replace removes it" if removable else "if it is wrong, see 'scorepad remove'"
    same_session = [each for each in rivals if each.key.session == key.session and holders]
    same_amount = [each for each in rivals if each.key[1:] == key[1:]]
    if suspects := same_session or same_amount:
        changes.tell(
            "error" if same_session and removable else "warning", suspects[0].paid, cause, fix
        )
    elif removable:
        changes.problems.append(Problem("warning", holders[0], None, cause, fix))
