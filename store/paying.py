"""Storing one payment that no file gave, and telling whether two equal ones may be one."""

from collections.abc import Set
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.names import HOUSE, player_key
from scorepad.schemas.problems import Problem
from scorepad.store.database import insert, rows
from scorepad.store.filters import Keywords, chosen_date, chosen_game
from scorepad.store.journal import Change
from scorepad.store.lookups import add_sessions, find_player, find_session, make_calendar, spellings
from scorepad.store.notices import StoredNotice

SESSION = "Payments"
"""The session, one for each date, of the payments that are not for a night."""
PAID_TWICE = "paid-twice"
_PLAYED_BETWEEN = """
    select 1 from calendar join stored.deals using (session_id) join stored.seats using (deal_id)
    where player_id = $1 and (day > $2 and day <= $3 or day > $3 and day < $2) limit 1
"""
# Those in the session of `pay` came from it too, by way of a backup.
_WRITTEN = f"""
    select file, line, title, day from stored.payments join calendar using (session_id)
    where (payer_id, payee_id, amount) = (?, ?, ?) and file is not null and session <> '{SESSION}'
    order by payment_id desc
"""
_STORE = """
    insert into stored.payments (payment_id, session_id, game, payer_id, payee_id, amount, files)
    select coalesce(max(payment_id), 0) + 1, ?, ?, ?, ?, ?, [] from stored.payments
"""


class Receipt(NamedTuple):
    """A payment, with the names as they are stored."""

    payer: str
    words: str
    doubt: Problem | None = None
    """With a doubt, nothing was stored."""


def pay(
    change: Change, payer: str, payee: str, amount: Decimal, given: Keywords, allowed: Set[str]
) -> Receipt:
    """It has no file, so no import ever removes it, and two equal ones are two.

    `given` has its `date`, `session` and `game`, as the user gave them.
    """
    connection, game = change.connection, chosen_game(given["game"])
    make_calendar(connection)
    (payer_id, payer), (payee_id, payee) = _party(connection, payer), _party(connection, payee)
    if payer_id == payee_id:
        raise ScorepadError(f"both names mean {payer}; a payment needs two different players")
    if given["session"] is None:
        day: date | None = chosen_date("--date", given["date"]) or date.today()
        session_id, when = add_sessions(connection, [(SESSION, day)])[SESSION, day], f"on {day}"
        # Where only one game was ever played, a payment can be for no other.
        games = rows(connection, "select distinct game from stored.deals")
        game = game or (games[0][0] if len(games) == 1 else "")
    else:
        session = find_session(connection, given["session"], given["date"])
        session_id, day, when = session.id, session.day, f"for {session.title}"
    words = f"{payer} paid {payee} {amount} {when}"
    for file, line, title, its_day in rows(connection, _WRITTEN, payer_id, payee_id, amount):
        if may_be_one(connection, payer_id, its_day, day):
            cause = (
                f"this line already has {payer} paying {payee} {amount}, in {title}, and with "
                f"another payment {payer} would have paid {2 * amount}"
            )
            if PAID_TWICE not in allowed:
                fix = "if they are one, there is nothing to store"
                doubt = Problem("warning", file, line, cause, fix, PAID_TWICE)
                return Receipt(payer, words, doubt.judged(allowed))
            notice = StoredNotice(session_id, None, None, None, PAID_TWICE, cause, file, line, "")
            insert(connection, "stored.notices", [notice])
            break
    connection.execute(_STORE, [session_id, game or None, payer_id, payee_id, amount])
    change.commit("pay", words)
    return Receipt(payer, words)


def may_be_one(
    connection: Connection, payer_id: int, written: date | None, other: date | None
) -> bool:
    """Given the day under which a file has a payment, and the day of an equal payment.

    If the payer played in between, there was a new debt to pay. A file's line may well be for
    the night before its own, so that night is not between.
    """
    return not (written and other and rows(connection, _PLAYED_BETWEEN, payer_id, written, other))


def _party(connection: Connection, name: str) -> tuple[int, str]:
    """A stored player, or the house, which a plan may name though it never played."""
    if player_key(name) == HOUSE and HOUSE not in (known := spellings(connection)):
        number = max((number for number, _ in known.values()), default=0) + 1
        insert(connection, "stored.players", [(number, HOUSE, HOUSE)])
        insert(connection, "stored.spellings", [(HOUSE, number)])
    return find_player(connection, name)
