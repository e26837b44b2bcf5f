"""The deals of a database that some filters choose: their statistics and their balances."""

from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.names import session_key
from scorepad.store.editing import find_player, find_sessions
from scorepad.store.filters import Filters
from scorepad.store.sessions import register_named_days
from scorepad.store.sql_files import sql_file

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


class Selection:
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
        anytime = Selection(self.connection, self.filters._replace(since=None, until=None))
        return anytime.count("day is null"), anytime.count("day is null", "chosen_payments")

    def loose_payments_left_out(self) -> int:
        """How many payments `game` and `sessions` leave out that might be meant for those deals.

        They stand in no night's play, and were not made before the chosen deals.
        """
        if not (self.filters.game or self.filters.sessions):
            return 0
        first_day = self.select("select min(day) from chosen")[0][0].as_py()
        anywhere = Selection(self.connection, self.filters._replace(game="", sessions=()))
        loose = anywhere.select(_LOOSE_PAYMENTS, first_day=first_day, own_game=self.filters.game)
        chosen = self.select("select payment_id from chosen_payments")
        return len(set(loose[0].to_pylist()) - set(chosen[0].to_pylist()))
