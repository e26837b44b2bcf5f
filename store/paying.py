"""Storing one payment that no file gave."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.names import HOUSE, player_key, session_key
from scorepad.store.editing import find_player, find_session, session_title
from scorepad.store.journal import Change

SESSION = "Payments"
"""The session, one for each date, of the payments that are not for a night."""


class Occasion(NamedTuple):
    """What a payment belongs to, as far as the user said."""

    day: date | None = None
    session: str | None = None
    game: str = ""
    by_date: bool = False
    """Whether `day` was given, if only as none."""


class Paid(NamedTuple):
    payer: str
    payee: str
    words: str


def pay(change: Change, payer: str, payee: str, amount: Decimal, occasion: Occasion) -> Paid:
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
    connection.execute(
        """
        insert into stored.payments
            (payment_id, session_id, game, payer_id, payee_id, amount, files)
        select coalesce(max(payment_id), 0) + 1, ?, ?, ?, ?, ?, [] from stored.payments
        """,
        [session_id, game or None, payer_id, payee_id, amount],
    )
    words = f"{payer} paid {payee} {amount} {when}"
    change.commit("pay", words)
    return Paid(payer, payee, words)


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
