"""Putting history right: removing a session, and merging two spellings of a player."""

from datetime import date

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas import limits
from scorepad.schemas.errors import ScorepadError, counted
from scorepad.schemas.names import clean, player_key
from scorepad.store.journal import DEAL_TABLES, Change
from scorepad.store.lookups import find_player, find_session, session_title
from scorepad.store.notices import forget_near_names

_PLAYER_COLUMNS = (
    *(("spellings", "player_id"), ("pairs", "opponent_id")),
    *(("payments", "payer_id"), ("payments", "payee_id")),
    *((table, "player_id") for table in DEAL_TABLES if table != "deals"),
)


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


def remove_session(change: Change, name: str, day: date | None, by_date: bool) -> str:
    """Says what went: the session's title, and how many deals and payments."""
    connection = change.connection
    session_id, title, day = find_session(connection, name, day, by_date)
    of_session = f"where session_id = {session_id}"
    deals = change.delete_deals(f"select deal_id from stored.deals {of_session}")
    paid = connection.execute(f"delete from stored.payments {of_session}").fetchall()[0][0]
    connection.execute(f"delete from stored.notices {of_session}")
    forget_the_unused(connection)
    what = f"{session_title(title, day)}: {counted(deals, 'deal')} and {counted(paid, 'payment')}"
    change.commit("remove", what)
    return what


def merge_players(change: Change, wrong: str, right: str) -> tuple[str, str, bool]:
    """Make `wrong` a spelling of `right`. Gives both names, and whether `right` was new."""
    connection = change.connection
    old_id, old_name = find_player(connection, wrong)
    if not 0 < len(clean(right)) <= limits.NAME_LENGTH or not player_key(right):
        raise ScorepadError(f"a name has 1 to {limits.NAME_LENGTH} characters; give another")
    try:
        new_id, new_name = find_player(connection, right)
    except ScorepadError:
        new_id = old_id
    if renamed := new_id == old_id:
        new_name, key = clean(right), player_key(right)
        connection.execute("delete from stored.spellings where key = ?", [key])
        connection.execute("insert into stored.spellings values (?, ?)", [key, old_id])
        update = "update stored.players set player = ?, sort_key = ? where player_id = ?"
        connection.execute(update, [new_name, key, old_id])
    else:
        _check_never_met(connection, [old_id, new_id], f"{old_name} and {new_name}")
        for table, column in _PLAYER_COLUMNS:
            if table in DEAL_TABLES:
                change.keep(table, f"select deal_id from stored.{table} where {column} = {old_id}")
            connection.execute(
                f"update stored.{table} set {column} = {new_id} where {column} = {old_id}"
            )
        connection.execute(f"delete from stored.players where player_id = {old_id}")
    forget_near_names(connection, old_name, new_name)
    change.commit("merge", f"{old_name} into {new_name}")
    return old_name, new_name, renamed


def _check_never_met(connection: Connection, ids: list[int], both: str) -> None:
    met = connection.execute(
        """
        select 'both play in deal ' || deal || ' of ' || session
        from stored.deals join stored.sessions using (session_id)
        where deal_id in (
            select deal_id from stored.seats where list_contains($ids, player_id)
            group by deal_id having count(*) > 1
        )
        union all
        select 'have a payment between them in ' || session
        from stored.payments join stored.sessions using (session_id)
        where list_contains($ids, payer_id) and list_contains($ids, payee_id)
        order by all limit 1
        """,
        {"ids": ids},
    ).fetchall()
    if met:
        fix = "if that is a slip, mend the file and import it with --replace"
        raise ScorepadError(f"{both} {met[0][0]}, so they are two people; {fix}")
