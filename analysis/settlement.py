"""The answer to "who pays whom" as a table, with what a payer should know about it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import pyarrow as pa

from scorepad.analysis.settle import MOST_FOR_FEWEST, Transfer, balances, plan
from scorepad.pipeline.batches import Batch
from scorepad.schemas import results
from scorepad.schemas.errors import counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import HOUSE
from scorepad.schemas.remarks import with_remarks
from scorepad.scoring.tables import Totals

_MOST_LISTED = 5
_AMOUNTS = ("carried", "last_session", "paid", "received", "balance")
_ACCOUNTS = pa.schema({"player": pa.string()} | dict.fromkeys(_AMOUNTS, results.TOTAL))
_LEGEND = (
    "balance = carried + last_session + paid - received. Above zero, it is owed to",
    "the player. carried is what stood open before the last session.",
)


def nets_and_payments(batches: Iterable[Batch]) -> tuple[dict[str, int], list[Transfer]]:
    """Each player's net in cents, and what was paid."""
    totals, paid = Totals(), []
    for batch in batches:
        paid += [Transfer(each.payer, each.payee, each.amount) for each in batch.payments]
        for outcome in batch.scored.outcomes:
            totals.add(outcome)
    return totals.nets(), paid


def payments_table(payments: Sequence[Transfer]) -> pa.Table:
    rows = (each._asdict() | {"amount": to_decimal(each.amount)} for each in payments)
    return results.from_rows(results.SETTLEMENT, rows)


def plan_table(nets: Mapping[str, int], paid: list[Transfer], only: Sequence[str] = ()) -> pa.Table:
    """`only` names the players whose part of the plan is wanted, if not everyone's."""
    settlement, remarks = plan(nets, paid), list[str]()
    payments = settlement.part_of(only)
    if paid and payments != plan(nets).part_of(only):
        theirs = [each for each in paid if each.payer in only or each.payee in only]
        remarks += _listed("Owed from before, and added", "debt", "owes", theirs or paid, -1)
        remarks += _listed("Already paid, and taken off", "payment", "paid", theirs or paid, 1)
    owing = len(balances(nets, paid))
    if not settlement.is_fewest and owing > MOST_FOR_FEWEST:
        remarks.append(
            f"{owing:,} players have a balance. That takes at most {owing - 1:,} payments, "
            f"but past {MOST_FOR_FEWEST} players these may not be the fewest."
        )
    return with_remarks(payments_table(payments), remarks)


def _listed(heading: str, noun: str, verb: str, among: list[Transfer], sign: int) -> Iterator[str]:
    """The payments, or with a sign of -1 the debts."""
    own = [each for each in among if sign * each.amount > 0]
    if len(own) > _MOST_LISTED:
        total = to_decimal(sign * sum(each.amount for each in own))
        heading += f": {counted(len(own), noun)}, {total} in all. The latest"
    if own:
        yield f"{heading}:"
    for payer, payee, amount in own[-_MOST_LISTED:]:
        yield f"  {payer} {verb} {payee} {to_decimal(sign * amount)}"


def accounts_table(accounts: pa.Table, only: Sequence[str]) -> pa.Table:
    """Where the nets do not sum to zero, the house has the difference, as it does in the plan."""
    rows = {row["player"]: row for row in accounts.to_pylist()}
    for part in "carried", "last_session":
        if difference := sum(row[part] for row in rows.values()):
            house = rows.setdefault(HOUSE, {"player": HOUSE} | dict.fromkeys(_AMOUNTS, 0))
            house[part] -= difference
            house["balance"] -= difference
    shown = (row for player, row in rows.items() if not only or player in only)
    return with_remarks(results.from_rows(_ACCOUNTS, shown), _LEGEND)
