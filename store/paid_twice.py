"""Whether a new payment may be an equal one that is stored under another session."""

from datetime import date

from duckdb import DuckDBPyConnection as Connection

CODE = "paid-twice"
_PLAYED_BETWEEN = """
    select exists (
        from stored.sessions left join named_days using (session_id)
        join stored.deals using (session_id) join stored.seats using (deal_id)
        where player_id = $payer and (
            coalesce(date, named_day) > $written and coalesce(date, named_day) <= $other
            or coalesce(date, named_day) > $other and coalesce(date, named_day) < $written
        )
    )
"""


def may_be_one(
    connection: Connection, payer_id: int, written: date | None, other: date | None
) -> bool:
    """Given the day under which a file has a payment, and the day of an equal payment.

    If the payer played in between, there was a new debt to pay. A file's line may well be for
    the night before its own, so that night is not between. It needs the table `named_days`.
    """
    if written is None or other is None:
        return True
    days = {"payer": payer_id, "written": written, "other": other}
    return not connection.execute(_PLAYED_BETWEEN, days).fetchall()[0][0]
