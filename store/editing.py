"""Putting history right: removing a session, and merging two spellings of a player."""

from datetime import date

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas import limits
from scorepad.schemas.errors import ScorepadError, counted, quoted
from scorepad.schemas.names import clean, player_key
from scorepad.store.database import rows, value
from scorepad.store.journal import DEAL_TABLES, Change
from scorepad.store.lookups import find_player, find_session, make_calendar, spellings

_PLAYER_COLUMNS = (
    *((table, "player_id") for table in ("spellings", "seats", "pairs", "pots", "actions")),
    ("pairs", "opponent_id"),
    ("payments", "payer_id"),
    ("payments", "payee_id"),
)
_MEETING = """
    select 'both play in deal ' || deal || ' of ' || session
    from stored.deals join stored.sessions using (session_id)
    where deal_id in (
        select deal_id from stored.seats where list_contains($1, player_id)
        group by deal_id having count(*) > 1
    )
    union all
    select 'have a payment between them in ' || session
    from stored.payments join stored.sessions using (session_id)
    where list_contains($1, payer_id) and list_contains($1, payee_id)
    order by all limit 1
"""
_FORGET_NEAR_NAMES = """
    delete from stored.notices
    where doubt = 'near-name' and contains(cause, ?) and contains(cause, ?)
"""


def forget_the_unused(connection: Connection) -> None:
    """Drop the sessions and players that nothing refers to. A merge is remembered."""
    connection.execute("""
        delete from stored.sessions where session_id not in (
            select session_id from stored.deals union select session_id from stored.payments
            union select session_id from stored.notices
        );
        delete from stored.players where player_id not in (
            select player_id from stored.seats
            union select unnest([payer_id, payee_id]) from stored.payments
            union select player_id from stored.spellings where not contains(key, ' ')
            group by all having count(*) > 1
        );
        delete from stored.spellings where player_id not in (select player_id from stored.players)
    """)


def remove_session(change: Change, name: str, day: str | date | None) -> str:
    """Take out a session with its payments and notices, and say what went."""
    connection = change.connection
    make_calendar(connection)
    session = find_session(connection, name, day)
    of_session = f"where session_id = {session.id}"
    deals = change.delete_deals(f"select deal_id from stored.deals {of_session}")
    paid = value(connection, f"delete from stored.payments {of_session}")
    connection.execute(f"delete from stored.notices {of_session}")
    forget_the_unused(connection)
    what = f"{session.title}: {counted(deals, 'deal')} and {counted(paid, 'payment')}"
    change.commit("remove", what)
    return f"Removed {what}."


def merge_players(change: Change, wrong: str, right: str) -> str:
    """Make `wrong` a spelling of `right`, or rename its player if `right` is new, and say which."""
    connection, key = change.connection, player_key(right)
    old_id, old_name = find_player(connection, wrong)
    if not 0 < len(clean(right)) <= limits.NAME_LENGTH or not key:
        raise ScorepadError(f"a name has 1 to {limits.NAME_LENGTH} characters; give another")
    new_id, new_name = spellings(connection).get(key, (old_id, old_name))
    if is_renamed := new_id == old_id:
        new_name = clean(right)
        connection.execute("delete from stored.spellings where key = ?", [key])
        connection.execute("insert into stored.spellings values (?, ?)", [key, old_id])
        update = "update stored.players set player = ?, sort_key = ? where player_id = ?"
        connection.execute(update, [new_name, key, old_id])
    elif met := rows(connection, _MEETING, [old_id, new_id]):
        fix = "if that is a slip, mend the file and import it with --replace"
        raise ScorepadError(f"{old_name} and {new_name} {met[0][0]}, so they are two people; {fix}")
    else:
        for table, column in _PLAYER_COLUMNS:
            of_player = f"where {column} = {old_id}"
            if table in DEAL_TABLES:
                change.keep(table, f"select deal_id from stored.{table} {of_player}")
            connection.execute(f"update stored.{table} set {column} = {new_id} {of_player}")
        connection.execute(f"delete from stored.players where player_id = {old_id}")
    connection.execute(_FORGET_NEAR_NAMES, [quoted(old_name), quoted(new_name)])
    change.commit("merge", f"{old_name} into {new_name}")
    how = "renamed to" if is_renamed else "merged into"
    return f"{old_name} is {how} {new_name}, in later imports too."
