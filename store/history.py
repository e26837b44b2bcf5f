"""Asking the database: the statistics questions, the balances, and a user's own SQL."""

from datetime import date
from typing import Any, NamedTuple

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import ScorepadError, listed
from scorepad.schemas.names import session_key
from scorepad.store.database import is_about_the_file
from scorepad.store.editing import find_player, find_sessions
from scorepad.store.sessions import register_named_days
from scorepad.store.sql_files import sql_file

VIEWS = ("deals", "seats", "pairs", "pots", "actions", "payments")
_NETS = """
    select player, (100 * sum(net))::hugeint as cents
    from played join stored.players using (player_id) group by player
"""
_PAYMENTS = """
    select payer.player as payer, payee.player as payee, (100 * amount)::bigint as cents
    from chosen_payments
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
    order by payment_id
"""
_LOOSE_PAYMENTS = """
    select payment_id from chosen_payments anti join stored.deals using (session_id)
    where coalesce(day >= $first_day::date, true)
        and ($own_game = '' or game is null or game = $own_game)
"""


class Filters(NamedTuple):
    game: str = ""
    players: tuple[str, ...] = ()
    sessions: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None


class History:
    """A database seen through some filters. A name that it does not hold is an error."""

    def __init__(self, connection: Connection, filters: Filters) -> None:
        self.connection, self.filters = connection, filters
        players = [find_player(connection, name) for name in filters.players]
        self.players = [name for _, name in players]
        for name in filters.sessions:
            find_sessions(connection, name)
        register_named_days(connection)
        self._parameters = {
            "game": filters.game or None,
            "players": [player_id for player_id, _ in players] or None,
            "sessions": [session_key(name) for name in filters.sessions] or None,
            "since": filters.since,
            "until": filters.until,
        }

    def select(self, query: str, **parameters: Any) -> pa.Table:
        """Run a query that may draw on the tables of chosen.sql."""
        whole = f"{sql_file('chosen')}\nfrom ({query}\n)"
        return self.connection.sql(whole, params=self._parameters | parameters).to_arrow_table()

    def answer(self, question: str) -> pa.Table:
        return self.select(sql_file(f"questions/{question}"))

    def nets(self) -> dict[str, int]:
        """Each player's net, in cents."""
        return {row["player"]: int(row["cents"]) for row in self.select(_NETS).to_pylist()}

    def payments(self) -> list[tuple[str, str, int]]:
        """The payer, payee and cents of each payment, in the order in which they were stored."""
        rows = self.select(_PAYMENTS).to_pylist()
        return [(row["payer"], row["payee"], row["cents"]) for row in rows]

    def accounts(self) -> pa.Table:
        return self.select(sql_file("accounts"))

    def count(self, condition: str = "true", table: str = "chosen") -> int:
        """How many of the chosen deals, or rows of another table, meet a condition."""
        return int(self.select(f"select count(*) from {table} where {condition}")[0][0].as_py())

    def undated_left_out(self) -> tuple[int, int]:
        """How many deals and payments `since` and `until` leave out because they have no date."""
        if not (self.filters.since or self.filters.until):
            return 0, 0
        anytime = History(self.connection, self.filters._replace(since=None, until=None))
        return anytime.count("day is null"), anytime.count("day is null", "chosen_payments")

    def loose_payments_left_out(self) -> int:
        """How many payments `game` and `sessions` leave out that might be meant for those deals.

        They stand in no night's play, and were not made before the chosen deals.
        """
        if not (self.filters.game or self.filters.sessions):
            return 0
        first_day = self.select("select min(day) from chosen")[0][0].as_py()
        anywhere = History(self.connection, self.filters._replace(game="", sessions=()))
        loose = anywhere.select(_LOOSE_PAYMENTS, first_day=first_day, own_game=self.filters.game)
        chosen = self.select("select payment_id from chosen_payments")
        return len(set(loose[0].to_pylist()) - set(chosen[0].to_pylist()))


def run_sql(connection: Connection, query: str) -> pa.Table:
    """A user's query, which can neither write nor reach any file. The connection stays locked."""
    connection.execute(sql_file("views"))
    # Without external access DuckDB still lets a statement write to the attached file and its log.
    # With no file system, it reads the database through the handle that it has, and opens nothing.
    connection.execute("""
        set enable_external_access = false;
        set disabled_filesystems = 'LocalFileSystem';
        set lock_configuration = true
    """)
    views = f"The views are {listed(VIEWS)}; 'describe seats' lists a view's columns."
    try:
        kinds = [statement.type.name for statement in connection.extract_statements(query)]
        # DuckDB makes a pivot into temporary types and then a select.
        is_pivot = "pivot" in query.lower() and (
            kinds == ["MULTI"] or (set(kinds[:-1]) == {"CREATE"} and kinds[-1] == "SELECT")
        )
        if not is_pivot and kinds not in (["SELECT"], ["EXPLAIN"]):
            raise ScorepadError(f"sql runs one query, and only one that reads.\n{views}")
        answer = connection.sql(query)
        if answer is None:
            raise ScorepadError(f"sql runs only a query that reads.\n{views}")
        return answer.to_arrow_table()
    except (duckdb.Error, UnicodeError, TypeError) as error:
        if is_about_the_file(error) and "database file" in str(error):
            raise
        raise ScorepadError(f"{error}\n{views}") from None
