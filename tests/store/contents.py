"""What a database holds, read straight from its file. A command takes ten times as long."""

import os
from contextlib import contextmanager

import duckdb

_READER = duckdb.connect(config={"threads": 1})
_BALANCES = """
    select player, sum(amount) from (
        select player_id, net as amount from seats
        union all select payer_id, amount from payments
        union all select payee_id, -amount from payments
    ) join players using (player_id) group by player
"""


@contextmanager
def _attached(database):
    _READER.execute(f"attach '{os.path.abspath(database)}' as book (read_only); use book.stored")
    try:
        yield lambda query: _READER.execute(query).fetchall()
    finally:
        _READER.execute("use memory; detach book")


def rows(query, database="scorepad.duckdb"):
    """The answer to a query over the stored tables."""
    with _attached(database) as answer:
        return answer(query)


def stored():
    """Every row of every table, whatever tables and columns there are."""
    with _attached("scorepad.duckdb") as answer:
        tables = answer("select table_name from duckdb_tables()")
        return {table: answer(f"from {table} order by all") for (table,) in tables}


def balances(database="scorepad.duckdb"):
    """What each player is owed, after the payments."""
    return dict(rows(_BALANCES, database))


def sessions():
    """How many deals each session has."""
    query = "select session, count(*) from deals join sessions using (session_id) group by all"
    return dict(rows(query))


def payments(database="scorepad.duckdb"):
    """The session and the amount of each."""
    query = "select session, amount from payments join sessions using (session_id) order by all"
    return rows(query, database)


def notices():
    """The session, the deal and the doubt of each."""
    query = "select session, deal, doubt from notices join sessions using (session_id)"
    return rows(f"{query} order by all")
