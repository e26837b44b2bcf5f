"""The stored sessions: adding those of an import, and dating those that are named like a date."""

from duckdb import DuckDBPyConnection as Connection

from scorepad.cells.dates import day_named
from scorepad.schemas.deals import to_date
from scorepad.schemas.names import session_key
from scorepad.store.arrow_views import DATE, NUMBER, TEXT, register
from scorepad.store.staging import StagedDeals


def add_sessions(connection: Connection, staged: StagedDeals) -> None:
    rows = {(session_key(p.session), p.session, to_date(p.date)): None for _, p in staged.payments}
    register(connection, "paid_sessions", rows, key=TEXT, session=TEXT, date=DATE)
    of_deals = "union select session_key, session, date from new_deals" if staged.tables else ""
    connection.execute(f"""
        insert into stored.sessions
        select (select coalesce(max(session_id), 0) from stored.sessions)
            + row_number() over (order by date, key), key, session, date
        from (from paid_sessions {of_deals}) as new
        anti join stored.sessions as old
            on old.key = new.key and old.date is not distinct from new.date
    """)


def register_named_days(connection: Connection) -> None:
    """Offer the table `named_days`. The sessions stay undated, as that is part of who they are."""
    query = "select session_id, session from stored.sessions where date is null"
    days = [(number, day_named(name)) for number, name in connection.execute(query).fetchall()]
    register(connection, "named_days", days, session_id=NUMBER, named_day=DATE)
