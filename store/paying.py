"""Storing one payment that no file gave, and telling whether two equal ones may be one."""

from collections.abc import Set
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.names import HOUSE, player_key, session_key
from scorepad.schemas.problems import Problem
from scorepad.store import notices
from scorepad.store.journal import Change
from scorepad.store.lookups import find_player, find_session, register_named_days, session_title
from scorepad.store.notices import StoredNotice

SESSION = "Payments"
"""The session, one for each date, of the payments that are not for a night."""
PAID_TWICE = "paid-twice"
_PLAYED_BETWEEN = """
    select exists (
        from stored.sessions left join named_days using (session_id)
        join stored.deals using (session_id) join stored.seats using (deal_id)
        where player_id = $payer and (
            coalesce(date, named_day) > $written and coalesce(date, named_day) <= $other
            or coalesce(date, named_day) > $other and coalesce(date, named_day) < $written
        )
    )
"""
_DAY_OF_SESSION = """
    select coalesce(date, named_day) from stored.sessions left join named_days using (session_id)
    where session_id = ?
"""
# Those in the session of `pay` came from it too, by way of a backup.
_WRITTEN = f"""
    select file, line, session, date, coalesce(date, named_day)
    from stored.payments join stored.sessions using (session_id)
    left join named_days using (session_id)
    where (payer_id, payee_id, amount) = (?, ?, ?) and file is not null and session <> '{SESSION}'
    order by payment_id desc
"""


class Occasion(NamedTuple):
    """What a payment belongs to, as far as the user said."""

    day: date | None = None
    session: str | None = None
    game: str = ""
    by_date: bool = False
    """Whether `day` was given, if only as none."""


class Receipt(NamedTuple):
    """A payment, with the names as they are stored."""

    payer: str
    payee: str
    words: str
    doubt: Problem | None
    """With a doubt, nothing was stored."""


def pay(
    change: Change, payer: str, payee: str, amount: Decimal, occasion: Occasion, allowed: Set[str]
) -> Receipt:
    """It has no file, so no import ever removes it, and two equal ones are two."""
    connection = change.connection
    (payer_id, payer), (payee_id, payee) = _party(connection, payer), _party(connection, payee)
    if payer_id == payee_id:
        raise ScorepadError(f"both names mean {payer}; a payment needs two different players")
    if occasion.session is None:
        day = occasion.day or date.today()
        session_id, when = _session_of_payments(connection, day), f"on {day}"
        game = occasion.game or _only_game(connection)
    else:
        found = find_session(connection, occasion.session, occasion.day, occasion.by_date)
        session_id, when, game = found[0], f"for {session_title(*found[1:])}", occasion.game
    words = f"{payer} paid {payee} {amount} {when}"
    twin = _written_twin(connection, session_id, payer_id, payee_id, amount)
    if twin:
        file, line, session = twin
        cause = (
            f"this line already has {payer} paying {payee} {amount}, in {session}, and with "
            f"another payment {payer} would have paid {2 * amount}"
        )
        if PAID_TWICE not in allowed:
            fix = "if they are one, there is nothing to store"
            doubt = Problem("warning", file, line, cause, fix, PAID_TWICE)
            change.abandon()
            return Receipt(payer, payee, words, doubt.judged(allowed))
        notice = StoredNotice(session_id, None, None, None, PAID_TWICE, cause, file, line, "")
        notices.add(connection, [notice])
    connection.execute(
        """
        insert into stored.payments
            (payment_id, session_id, game, payer_id, payee_id, amount, files)
        select coalesce(max(payment_id), 0) + 1, ?, ?, ?, ?, ?, [] from stored.payments
        """,
        [session_id, game or None, payer_id, payee_id, amount],
    )
    change.commit("pay", words)
    return Receipt(payer, payee, words, None)


def may_be_one(
    connection: Connection, payer_id: int, written: date | None, other: date | None
) -> bool:
    """Given the day under which a file has a payment, and the day of an equal payment.

    If the payer played in between, there was a new debt to pay. A file's line may well be for
    the night before its own, so that night is not between. It needs the table `named_days`.
    """
    if written is None or other is None:
        return True
    days = {"payer": payer_id, "written": written, "other": other}
    return not connection.execute(_PLAYED_BETWEEN, days).fetchall()[0][0]


def _written_twin(
    connection: Connection, session_id: int, payer_id: int, payee_id: int, amount: Decimal
) -> tuple[str, int, str] | None:
    """The file, line and session of a stored `paid:` line that a new payment may repeat."""
    register_named_days(connection)
    day = connection.execute(_DAY_OF_SESSION, [session_id]).fetchall()[0][0]
    equal = connection.execute(_WRITTEN, [payer_id, payee_id, amount]).fetchall()
    for file, line, session, written_date, written_day in equal:
        if may_be_one(connection, payer_id, written_day, day):
            return file, line, session_title(session, written_date)
    return None


def _party(connection: Connection, name: str) -> tuple[int, str]:
    """A stored player, or the house, which a plan may name though it never played."""
    if player_key(name) == HOUSE:
        connection.execute(f"""
            insert into stored.players
            select coalesce(max(player_id), 0) + 1, '{HOUSE}', '{HOUSE}' from stored.players
            having not exists (from stored.spellings where key = '{HOUSE}');
            insert into stored.spellings
            select '{HOUSE}', max(player_id) from stored.players
            having not exists (from stored.spellings where key = '{HOUSE}')
        """)
    return find_player(connection, name)


def _session_of_payments(connection: Connection, day: date) -> int:
    query = "select session_id from stored.sessions where key = ? and date = ?"
    if found := connection.execute(query, [session_key(SESSION), day]).fetchall():
        return int(found[0][0])
    insert = """
        insert into stored.sessions
        select coalesce(max(session_id), 0) + 1, ?, ?, ? from stored.sessions returning session_id
    """
    return int(connection.execute(insert, [session_key(SESSION), SESSION, day]).fetchall()[0][0])


def _only_game(connection: Connection) -> str:
    """Where only one game was ever played, a payment can be for no other."""
    games = connection.execute("select distinct game from stored.deals").fetchall()
    return (games[0][0] or "") if len(games) == 1 else ""
