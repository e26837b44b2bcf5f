"""Gathers the balances for `settle`, and prints the payments as they would be said."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorepad.analysis.settle import MOST_FOR_FEWEST, Transfer, balances, settle
from scorepad.cli.inputs.files import Files
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.schemas import results
from scorepad.schemas.money import to_decimal
from scorepad.scoring.tables import Totals

_NOTHING = "Nothing is settled"


def from_files(names: Sequence[str], skip_bad: bool, chosen: Mapping[str, Any]) -> None:
    run = Files(names, chosen)
    output = Output(chosen, run.inputs)
    totals, paid = Totals(), []
    for batch in run.batches():
        paid += [Transfer(each.payer, each.payee, each.amount) for each in batch.payments]
        for outcome in batch.scored.outcomes:
            totals.add(outcome)
    run.insist(skip_bad, _NOTHING)
    _write(output, balances(totals.nets(), paid))
    run.finish()


def from_history(names: Sequence[str], skip_bad: bool, chosen: Mapping[str, Any]) -> None:
    from scorepad.cli.inputs.history import Archive

    archive = Archive(names, chosen)
    output = Output(chosen, archive.inputs)
    with archive.opened() as history:
        if archive.files:
            archive.files.insist(skip_bad, _NOTHING)
        if not history.count():
            terminal.complain("warning: no deal is among those chosen", "yellow")
        _write(output, balances(history.nets_less_paid(), ()), history.players)


def _write(output: Output, owed: dict[str, int], only: Sequence[str] = ()) -> None:
    payments = settle(owed, only)
    if output.for_reading:
        lines = [f"{payer} pays {payee} {to_decimal(amount)}" for payer, payee, amount in payments]
        output.lines(lines or ["All square: there is nothing to pay."])
    else:
        rows = (paid._asdict() | {"amount": to_decimal(paid.amount)} for paid in payments)
        output.table(results.from_rows(results.SETTLEMENT, rows))
    if len(owed) > MOST_FOR_FEWEST:
        terminal.complain(
            f"{len(owed):,} players have a balance. That takes at most {len(owed) - 1:,} payments, "
            f"but past {MOST_FOR_FEWEST} players these may not be the fewest."
        )
