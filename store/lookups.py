"""What a name means in one database. One that means nothing there is an error."""

from datetime import date
from decimal import Decimal

from duckdb import DuckDBPyConnection as Connection

from scorepad.cells.dates import NOTHING, day_named, is_date
from scorepad.schemas.errors import ScorepadError, listed, listed_briefly, quoted, suggest
from scorepad.schemas.names import player_key, session_key
from scorepad.store.database import DATE, NUMBER, register
from scorepad.store.filters import chosen_date, stake_text

_MOST_LISTED = 8
_DAYS_OF_PLAY = """
    select session_id, coalesce(date, named_day) as day
    from stored.sessions left join named_days using (session_id)
    where day is not null and session_id in (select session_id from stored.deals)
    order by day
"""


def register_named_days(connection: Connection) -> None:
    """Offer the table `named_days`, for the undated sessions that are named like a date.

    They stay undated, as that is part of who they are.
    """
    query = "select session_id, session from stored.sessions where date is null"
    days = [(number, day_named(name)) for number, name in connection.execute(query).fetchall()]
    register(connection, "named_days", days, session_id=NUMBER, named_day=DATE)


def session_title(name: str, day: object) -> str:
    """A session's name, with its date unless it is named after that."""
    return name if day is None or str(day) == name else f"{name} ({day})"


def find_player(connection: Connection, name: str) -> tuple[int, str]:
    """The id and the shown name of the player whom a spelling means."""
    query = "select player_id, player from stored.spellings join stored.players using (player_id)"
    if found := connection.execute(f"{query} where key = ?", [player_key(name)]).fetchall():
        return found[0][0], found[0][1]
    names = [row[1] for row in connection.execute(query).fetchall()]
    fix = suggest(name, names, "'scorepad stats leaderboard' lists them")
    raise ScorepadError(f"there is no player {quoted(name)}; {fix}")


def _find_sessions(connection: Connection, name: str) -> list[tuple[int, str, date | None]]:
    """The id, name and date of each session of that name."""
    query = "select session_id, session, date from stored.sessions"
    if found := connection.execute(
        f"{query} where key = ? order by date", [session_key(name)]
    ).fetchall():
        return [(row[0], row[1], row[2]) for row in found]
    names = [row[1] for row in connection.execute(query).fetchall()]
    fix = suggest(name, names, "'scorepad stats sessions' lists them")
    raise ScorepadError(f"there is no session {quoted(name)}; {fix}")


def find_session(
    connection: Connection, name: str, day: date | None, by_date: bool
) -> tuple[int, str, date | None]:
    """The one session of that name; with `by_date`, the one that has that day or no day."""
    every = _find_sessions(connection, name)
    found = [each for each in every if each[2] == day] if by_date else every
    if len(found) != 1:
        dates = listed([str(each[2] or "none") for each in every], "or")
        what = "there are several sessions" if found else "that is not the date of the session"
        raise ScorepadError(f"{what} {quoted(name)}; pass --date {dates}")
    return found[0]


def session_ids(connection: Connection, text: str) -> list[int]:
    """The sessions of that name. If there are none and it is a date, those played on that day."""
    query = "from stored.sessions where key = ?"
    is_a_name = connection.execute(query, [session_key(text)]).fetchall()
    # A short number is a mistyped name, rather than a spreadsheet's number for a day.
    if is_a_name or not is_date(text) or (text.isdigit() and not day_named(text)):
        return [session_id for session_id, _, _ in _find_sessions(connection, text)]
    wanted = chosen_date("--session", text)
    assert wanted
    days: dict[int, date] = dict(connection.execute(_DAYS_OF_PLAY).fetchall())
    if found := [session_id for session_id, day in days.items() if day == wanted]:
        return found
    nearest = min(days.values(), key=lambda day: abs(day - wanted), default=None)
    fix = f"the nearest is on {nearest}" if nearest else "no session has a date"
    raise ScorepadError(f"there is no session on {wanted}; {fix}")


def table_key(connection: Connection, name: str) -> str:
    """It is empty for `none`, which means the deals that name no table."""
    query = """
        select coalesce(table_key, '') as key, coalesce(min("table"), 'none') from stored.deals
        group by key order by key
    """
    tables: dict[str, str] = dict(connection.execute(query).fetchall())
    key = session_key(name)
    if key in tables:
        return key
    if key in NOTHING and "" in tables:
        return ""
    names = list(tables.values())
    known = f"the tables are {listed_briefly(names, _MOST_LISTED)}"
    fix = suggest(name, names, known if any(tables) else "no deal names its table")
    raise ScorepadError(f"there is no table {quoted(name)}; {fix}")


def stored_stake(connection: Connection, stake: Decimal) -> Decimal:
    """The stake, if some deal was played at it."""
    query = "select distinct stake from stored.deals where stake is not null"
    stakes: list[Decimal] = [row[0] for row in connection.execute(query).fetchall()]
    if stake in stakes:
        return stake
    nearest = sorted(sorted(stakes, key=lambda other: abs(other - stake))[:_MOST_LISTED])
    fix = f"use {listed([stake_text(each) for each in nearest], 'or')}"
    if not stakes:
        fix = "a result with no game has no stake"
    raise ScorepadError(f"there is no deal at a stake of {stake_text(stake)}; {fix}")
