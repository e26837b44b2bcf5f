"""The deals of a database that some filters choose: their statistics and their balances."""

import re
from collections.abc import Iterable, Sequence, Set
from copy import copy
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.arrays import numbers_of, to_arrow
from scorepad.schemas.errors import ScorepadError, counted, listed
from scorepad.schemas.names import session_key
from scorepad.schemas.notices import Notice
from scorepad.schemas.problems import Problem
from scorepad.store.cuts import cut_value, read_cuts, with_cut_columns
from scorepad.store.database import define_macros
from scorepad.store.filters import Filters
from scorepad.store.lookups import find_player, make_calendar, session_ids, stored_stake, table_key
from scorepad.store.sql_files import needed_by, sql_file

_TABLES = re.findall(r"^((\w+) as .*?^\))", sql_file("chosen"), re.MULTILINE | re.DOTALL)
"""The text and the name of each table of chosen.sql."""
_FILTER = re.compile(r" +and .*\$(\w+).*\n")
_NETS = """
    select player, (100 * sum(net))::hugeint as cents
    from played join stored.players using (player_id) group by player
"""
_PAYMENTS = "select payer, payee, (100 * amount)::bigint from named_payments order by payment_id"
_LAST_SESSIONS = """
    with last as (
        select session_id, day from chosen_sessions join session_order using (session_id)
        where $players::integer[] is null or session_id in (
            select session_id from played where list_contains($players, player_id)
        )
        order by night desc limit $last
    )
    select session_id from last
    -- What was paid since the first of them, outside any night's play, goes with them.
    union all
    select session_id from chosen_sessions anti join stored.deals using (session_id)
    where day >= (select min(day) from last)
"""
# They stand in no night's play, and were not made before the chosen deals.
_LOOSE_PAYMENTS = """
    select payment_id from chosen_payments anti join stored.deals using (session_id)
    where coalesce(day >= $first_day::date, true)
        and ($own_game = '' or game is null or game = $own_game)
"""
_LATER_PAYMENTS = """
    select payment_id from chosen_payments where coalesce(day >= $first_day::date, true)
"""
# A night that has neither a deal nor a date may be of any time: its date may be what was wrong.
_NOTICES = """
    select title, session, date, game, "table", deal, doubt, cause, file, line
    from stored.notices join calendar using (session_id)
    where coalesce(game = $game, true) and (
        session_id in (select session_id from chosen_sessions)
        or $by_time and day is null and session_id not in (select session_id from stored.deals)
    )
    order by day nulls last, session_id, file, line, deal, doubt, cause
"""


class Selection:
    """A database seen through some filters. A name that it does not hold is an error."""

    def __init__(self, connection: Connection, filters: Filters) -> None:
        self.connection, self.filters = connection, filters
        make_calendar(connection)
        players = [find_player(connection, name) for name in filters.players]
        self.named_players = [name for _, name in players]
        """Those whom `--player` names, as they are shown."""
        sessions = [each for text in filters.sessions for each in session_ids(connection, text)]
        self._parameters: dict[str, Any] = {
            "game": filters.game or None,
            "players": [player_id for player_id, _ in players] or None,
            "sessions": sessions or None,
            "since": filters.since,
            "until": filters.until,
            "opponents": [find_player(connection, name)[0] for name in filters.opponents] or None,
            "tables": [table_key(connection, name) for name in filters.tables] or None,
            "stakes": [stored_stake(connection, stake) for stake in filters.stakes] or None,
            "min_deals": filters.min_deals or None,
        }
        if filters.last:
            last = self.rows(_LAST_SESSIONS, last=filters.last)
            self._parameters["sessions"] = [session_id for (session_id,) in last]

    @property
    def players(self) -> list[str]:
        """Those whose rows are shown. It is empty where everyone's are."""
        if not self.filters.min_deals:
            return self.named_players
        shown = [name for (name,) in self.rows("select player from shown order by sort_key")]
        if not shown:
            cause = f"no chosen player has {counted(self.filters.min_deals, 'deal')}"
            raise ScorepadError(f"{cause}; give a lower --min-deals")
        return shown

    def everyone(self) -> "Selection":
        """The same deals, with every player's rows shown."""
        wider = copy(self)
        wider.filters, wider.named_players = self.filters._replace(players=(), min_deals=0), []
        wider._parameters = self._parameters | {"players": None, "min_deals": None}
        return wider

    def select(self, query: str, by: Sequence[str] = (), /, **parameters: Any) -> pa.Table:
        """Run a query that may draw on the tables of chosen.sql. `by` fills their `cut`."""
        whole, given = self._prepared(query, by, parameters)
        return self.connection.sql(whole, params=given).to_arrow_table()

    def rows(self, query: str, by: Sequence[str] = (), /, **parameters: Any) -> list[Any]:
        """As `select`, with each row as a tuple. DuckDB plans the query only once for these."""
        return self.connection.execute(*self._prepared(query, by, parameters)).fetchall()

    def _prepared(
        self, query: str, by: Sequence[str], own: dict[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        """A query after the tables of chosen.sql that it needs, and the parameters they name."""
        define_macros(self.connection, query)
        given = self._parameters | own
        unset = {name for name, parameter in given.items() if parameter is None}
        tables = [
            (_FILTER.sub(lambda line: "" if line[1] in unset else line[0], text), name)
            for text, name in _TABLES
        ]
        needed = ", ".join(needed_by(query, tables)).replace("{cut}", cut_value(by))
        whole = f"with {needed}\nfrom ({query}\n)"
        return whole, {name: given[name] for name in re.findall(r"\$(\w+)", whole)}

    def answer(self, question: str, by: str | Iterable[str] | None = ()) -> pa.Table:
        """Each of `by` cuts the answer into parts, and adds a column before the others."""
        by = read_cuts(by)
        table = self.select(with_cut_columns(sql_file(f"questions/{question}"), by), by)
        if not (self.filters.min_deals and "deals" in table.column_names and len(table)):
            return table
        return table.filter(to_arrow(numbers_of(table["deals"]) >= self.filters.min_deals))

    def nets(self) -> dict[str, int]:
        """Each player's net, in cents."""
        return dict(self.rows(_NETS))

    def payments(self) -> list[tuple[str, str, int]]:
        """The payer, payee and cents of each payment, in the order in which they were stored."""
        return self.rows(_PAYMENTS)

    def accounts(self) -> pa.Table:
        return self.select(sql_file("accounts"))

    def notices(self) -> list[Notice]:
        """What was left out of the chosen nights, and the doubts that were allowed in them.

        They come in order of night. Who played in a deal that was left out, and for what stake, is
        not known, so the filters of players and stakes hide none.
        """
        given, tables = self.filters, self._parameters["tables"]
        by_time = bool(given.last or given.since or given.until) and not given.sessions
        found = (Notice(*row) for row in self.rows(_NOTICES, by_time=by_time))
        return [n for n in found if not (tables and n.deal) or session_key(n.table or "") in tables]

    def count(self, condition: str = "true", table: str = "chosen") -> int:
        """How many of the chosen deals, or rows of another table, meet a condition."""
        return self.rows(f"select count(*) from {table} where {condition}")[0][0]

    def warnings(self) -> list[str]:
        """Where the filters may not choose what was meant, because some deals have no date."""
        found, undated, dated = [], "day is null", "day is not null"
        if self.filters.since or self.filters.until:
            anytime = self._with(since=None, until=None, last=0)
            counts = {"deal": anytime.count(undated)}
            counts["payment"] = anytime.count(undated, "chosen_payments")
            if what := listed(counted(count, noun) for noun, count in counts.items() if count):
                found.append(f"--since and --until leave out {what} with no date")
        takes_undated = self.filters.last and self.count(undated)
        if takes_undated and self._with(last=0).count(dated) > self.count(dated):
            found.append("--last takes the sessions with no date for the latest")
        return found

    def payment_warnings(self) -> list[str]:
        """Where the filters, as the user chose them, leave out a payment that may be for them."""
        found = []
        if self.filters.game or self.filters.sessions:
            anywhere = self._with(game="", sessions=(), last=0)
            if loose := self._left_out(anywhere, _LOOSE_PAYMENTS, own_game=self.filters.game):
                cause = f"leave out {counted(loose, 'payment')} tied to no game or night"
                found.append(f"the filters {cause}; 'scorepad pay' takes --game and --session")
        if self.filters.last and (unlimited := self._with(last=0)).count() > self.count():
            fix = "without --last, every deal and payment counts"
            if later := self._left_out(unlimited, _LATER_PAYMENTS):
                cause = f"--last leaves out {counted(later, 'payment')} that may be for its nights"
                found.append(f"{cause}; {fix}")
        return found

    def doubts(self, allowed: Set[str]) -> list[Problem]:
        """Where the filters may settle the wrong amount, unless that doubt is `allowed`."""
        if self.everyone().filters == Filters():
            return []
        found = []
        for payer, payee, amount, session, owed in self.rows(sql_file("older_debts")):
            cause = (
                f"{payer} paid {payee} {amount}, which would be taken off here, but may be for "
                f"the {owed} that {payer} owed from play that the filters leave out"
            )
            fix = "settle without filters, or store such a payment with 'pay --session'"
            found.append(Problem("warning", session, None, cause, fix, "older-debt"))
        for session, after in self.rows(sql_file("cut_nights")):
            cause = f"its play goes on past midnight as {after}, and the filters take only one part"
            fix = "choose both, or read the file with --day-starts 06:00"
            found.append(Problem("warning", session, None, cause, fix, "midnight"))
        return [each.judged(allowed) for each in found if each.code not in allowed]

    def _left_out(self, wider: "Selection", query: str, **parameters: Any) -> int:
        """How many of the payments that a query finds in a wider selection are not in this one."""
        first_day = self.rows("select min(day) from chosen")[0][0]
        found = wider.rows(query, first_day=first_day, **parameters)
        return len(set(found) - set(self.rows("select payment_id from chosen_payments")))

    def _with(self, **changes: Any) -> "Selection":
        return Selection(self.connection, self.filters._replace(**changes))
