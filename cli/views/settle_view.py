"""Gathers the balances for `settle`, and prints the payments as they would be said."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from scorepad.analysis.settle import MOST_FOR_FEWEST, Transfer, balances, plan
from scorepad.cli.inputs.files import Files
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.schemas import results
from scorepad.schemas.errors import counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import HOUSE
from scorepad.scoring.tables import Totals

_NOTHING = "Nothing is settled"
_MOST_LISTED = 5
_AMOUNTS = ("carried", "last_session", "paid", "received", "balance")
_ACCOUNTS = pa.schema({"player": pa.string()} | dict.fromkeys(_AMOUNTS, results.TOTAL))
_LEGEND = (
    "balance = carried + last_session + paid - received. Above zero, it is owed to",
    "the player. carried is what stood open before the last session.",
)


def from_files(names: Sequence[str], skip_bad: bool, chosen: Mapping[str, Any]) -> None:
    run = Files(names, chosen)
    output = Output(chosen, run.inputs)
    totals, paid = Totals(), []
    for batch in run.batches():
        paid += [Transfer(each.payer, each.payee, each.amount) for each in batch.payments]
        for outcome in batch.scored.outcomes:
            totals.add(outcome)
    run.insist(skip_bad, _NOTHING)
    _write_plan(output, totals.nets(), paid)
    run.finish()


def from_history(
    names: Sequence[str], skip_bad: bool, explain: bool, chosen: Mapping[str, Any]
) -> None:
    from scorepad.cli.inputs.history import Archive

    archive = Archive(names, chosen)
    output = Output(chosen, archive.inputs)
    with archive.opened() as history:
        if archive.files:
            archive.files.insist(skip_bad, _NOTHING)
        if not history.count():
            terminal.complain("warning: no deal is among those chosen", "yellow")
        for warning in history.payment_warnings():
            terminal.complain(f"warning: {warning}", "yellow")
        if explain:
            _write_accounts(output, history.accounts(), history.players)
        else:
            paid = [Transfer(*each) for each in history.payments()]
            _write_plan(output, history.nets(), paid, history.players)


def _write_accounts(output: Output, accounts: pa.Table, only: Sequence[str]) -> None:
    """Where the nets do not sum to zero, the house has the difference, as it does in the plan."""
    rows = {row["player"]: row for row in accounts.to_pylist()}
    for part in "carried", "last_session":
        if difference := sum(row[part] for row in rows.values()):
            house = rows.setdefault(HOUSE, {"player": HOUSE} | dict.fromkeys(_AMOUNTS, 0))
            house[part] -= difference
            house["balance"] -= difference
    shown = (row for player, row in rows.items() if not only or player in only)
    output.table(results.from_rows(_ACCOUNTS, shown), [terminal.dim(line) for line in _LEGEND])


def _write_plan(
    output: Output, nets: Mapping[str, int], paid: list[Transfer], only: Sequence[str] = ()
) -> None:
    settlement = plan(nets, paid)
    payments = settlement.part_of(only)
    if output.for_reading:
        lines = [f"{payer} pays {payee} {to_decimal(amount)}" for payer, payee, amount in payments]
        output.lines(lines or ["All square: there is nothing to pay."])
    else:
        rows = (each._asdict() | {"amount": to_decimal(each.amount)} for each in payments)
        output.table(results.from_rows(results.SETTLEMENT, rows))
    if paid and payments != plan(nets).part_of(only):
        theirs = [each for each in paid if each.payer in only or each.payee in only]
        _tell_paid(theirs or paid)
    owing = len(balances(nets, paid))
    if not settlement.is_fewest and owing > MOST_FOR_FEWEST:
        terminal.complain(
            f"{owing:,} players have a balance. That takes at most {owing - 1:,} payments, "
            f"but past {MOST_FOR_FEWEST} players these may not be the fewest."
        )


def _tell_paid(paid: list[Transfer]) -> None:
    """On standard error, so that what is piped or pasted is only what is still to pay."""
    heading = "Already paid, and taken off"
    if len(paid) > _MOST_LISTED:
        total = to_decimal(sum(each.amount for each in paid))
        heading += f": {counted(len(paid), 'payment')}, {total} in all. The latest"
    terminal.complain(f"{heading}:")
    for payer, payee, amount in paid[-_MOST_LISTED:]:
        terminal.complain(f"  {payer} paid {payee} {to_decimal(amount)}")
