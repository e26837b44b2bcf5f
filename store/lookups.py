"""What a name means in one database. One that means nothing there is an error."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.cells.dates import NOTHING, day_named, is_date
from scorepad.schemas.deals import Payment, to_date
from scorepad.schemas.errors import ScorepadError, listed, listed_briefly, quoted, suggest
from scorepad.schemas.names import player_key, session_key
from scorepad.store.database import insert, rows
from scorepad.store.filters import chosen_date, stake_text

SessionName = tuple[str, date | None]
"""A session's name and its date, which together say which it is."""
_MOST_LISTED = 8
_CALENDAR = """
    create or replace temporary table calendar as
    select *, date as day,
        if(date::varchar <> session, session || ' (' || date || ')', session) as title
    from stored.sessions
"""
_NAMED_DAYS = """
    update calendar set day = named.day
    from (select unnest(?) as session, unnest(?) as day) as named
    where date is null and calendar.session = named.session
"""


class StoredSession(NamedTuple):
    """A row of `calendar`."""

    id: int
    key: str
    name: str
    own_date: date | None
    day: date | None
    title: str


def make_calendar(connection: Connection) -> None:
    """Make the table `calendar`, which has each session with its day and its title.

    The day is its date, or else the date that its name is. Such a session stays undated, as that
    is part of who it is. The title is its name, with its date unless it is named after that.
    """
    connection.execute(_CALENDAR)
    undated = rows(connection, "select session from calendar where date is null")
    if days := {name: day for (name,) in undated if (day := day_named(name))}:
        connection.execute(_NAMED_DAYS, [list(days), list(days.values())])


def _stored_sessions(connection: Connection) -> list[StoredSession]:
    return [StoredSession(*row) for row in rows(connection, "from calendar order by date")]


def session_of(paid: Payment) -> SessionName:
    return paid.session, to_date(paid.date)


def add_sessions(connection: Connection, names: Iterable[SessionName]) -> dict[SessionName, int]:
    """The id of each session. Those that are not stored yet are added, in order of date."""
    stored = rows(connection, "select key, date, session_id from stored.sessions")
    ids = {(key, day): number for key, day, number in stored}
    last, new, found = max(ids.values(), default=0), [], {}
    distinct = dict.fromkeys(names)
    for name, day in sorted(distinct, key=lambda each: (each[1] or date.max, session_key(each[0]))):
        key = session_key(name)
        if (key, day) not in ids:
            last = ids[key, day] = last + 1
            new.append((last, key, name, day))
        found[name, day] = ids[key, day]
    insert(connection, "stored.sessions", new)
    return found


def _of_name(sessions: list[StoredSession], name: str) -> list[StoredSession]:
    if found := [each for each in sessions if each.key == session_key(name)]:
        return found
    fix = suggest(name, [each.name for each in sessions], "'scorepad stats sessions' lists them")
    raise ScorepadError(f"there is no session {quoted(name)}; {fix}")


def find_session(connection: Connection, name: str, given: str | date | None) -> StoredSession:
    """The one session of that name, and of the date that is `given`, which may be "none"."""
    day, every = chosen_date("--date", given), _of_name(_stored_sessions(connection), name)
    found = [each for each in every if given is None or each.own_date == day]
    if len(found) != 1:
        dates = listed([str(each.own_date or "none") for each in every], "or")
        what = "there are several sessions" if found else "that is not the date of the session"
        raise ScorepadError(f"{what} {quoted(name)}; pass --date {dates}")
    return found[0]


def session_ids(connection: Connection, text: str) -> list[int]:
    """The sessions of that name. If there are none and it is a date, those played on that day."""
    sessions = _stored_sessions(connection)
    is_a_name = any(each.key == session_key(text) for each in sessions)
    # A short number is a mistyped name, rather than a spreadsheet's number for a day.
    if is_a_name or not is_date(text) or (text.isdigit() and not day_named(text)):
        return [each.id for each in _of_name(sessions, text)]
    wanted = chosen_date("--session", text)
    assert wanted
    query = "select session_id, day from calendar semi join stored.deals using (session_id)"
    days: dict[int, date] = dict(rows(connection, f"{query} where day is not null order by day"))
    if found := [session_id for session_id, day in days.items() if day == wanted]:
        return found
    nearest = min(days.values(), key=lambda day: abs(day - wanted), default=None)
    fix = f"the nearest is on {nearest}" if nearest else "no session has a date"
    raise ScorepadError(f"there is no session on {wanted}; {fix}")


def spellings(connection: Connection) -> dict[str, tuple[int, str]]:
    """By the key of each spelling or id, the stored number and the name of the player it means."""
    named = "stored.spellings join stored.players using (player_id)"
    found = rows(connection, f"select key, player_id, player from {named} order by sort_key, key")
    return {key: (number, name) for key, number, name in found}


def find_player(connection: Connection, name: str) -> tuple[int, str]:
    """The number and the shown name of the player whom a spelling means."""
    known = spellings(connection)
    if player_key(name) in known:
        return known[player_key(name)]
    names = [shown for _, shown in known.values()]
    fix = suggest(name, names, "'scorepad stats leaderboard' lists them")
    raise ScorepadError(f"there is no player {quoted(name)}; {fix}")


def table_key(connection: Connection, name: str) -> str:
    """It is empty for `none`, which means the deals that name no table."""
    query = """
        select coalesce(table_key, '') as key, coalesce(min("table"), 'none') from stored.deals
        group by key order by key
    """
    tables, key = dict(rows(connection, query)), session_key(name)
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
    stakes = [each for (each,) in rows(connection, query)]
    if stake in stakes:
        return stake
    nearest = sorted(sorted(stakes, key=lambda other: abs(other - stake))[:_MOST_LISTED])
    choices = listed(map(stake_text, nearest), "or")
    fix = f"use {choices}" if stakes else "a result with no game has no stake"
    raise ScorepadError(f"there is no deal at a stake of {stake_text(stake)}; {fix}")
