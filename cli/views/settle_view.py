"""Payments as they would be said, and the accounts behind them."""

import pyarrow as pa

from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.schemas.remarks import remarks_of


def write_payments(payments: pa.Table, output: Output, if_none: str) -> None:
    """Remarks go to standard error, so that what is piped or pasted is only what is to pay."""
    if output.for_reading:
        lines = ["{payer} pays {payee} {amount}".format_map(row) for row in payments.to_pylist()]
        output.lines(lines or [if_none])
    else:
        output.table(payments)
    for remark in remarks_of(payments):
        terminal.complain(remark)


def write_accounts(accounts: pa.Table, output: Output) -> None:
    output.table(accounts, [terminal.dim(line) for line in remarks_of(accounts)])
