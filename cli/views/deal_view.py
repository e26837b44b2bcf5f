"""One deal for the terminal: its title, its game's explanation and its result."""

import click

from scorepad.cli.output import terminal
from scorepad.cli.output.terminal import bold, dim, grid, signed
from scorepad.games import registry
from scorepad.games.rule_sets import describe
from scorepad.schemas.deals import DealId
from scorepad.schemas.money import amount_text, to_decimal
from scorepad.scoring.outcome import Outcome


def deal_title(deal: DealId) -> str:
    parts = [f"Deal {deal.deal}", deal.session]
    if deal.date and str(deal.date) != deal.session:
        parts.append(str(deal.date))
    if deal.table:
        parts.append(f"table {deal.table}")
    return ", ".join(parts)


def deal_lines(outcome: Outcome) -> list[str]:
    """`outcome` holds one deal."""
    batch, game = outcome.deals, registry.BY_NAME.get(outcome.deals.game)
    lines = [bold(deal_title(batch.identify(0))), dim(describe(batch.rules_of(0), batch.game)), ""]
    if game and not outcome.result_only:
        lines += game.explain(outcome, terminal)
    else:
        lines.append("Only the result was recorded, and it counts as given.")
    has_points = outcome.units is not None or not outcome.result_only
    rows, differs = [], outcome.differs()
    for seat in batch.seats_of(0):
        points = remark = ""
        if game and has_points:
            points = f"{amount_text(outcome.points[seat], signed=True)} {game.points}"
        if differs[seat]:
            recorded = amount_text(batch.seats["result"][seat], signed=True)
            remark = click.style(f"recorded as {recorded}", fg="yellow")
        money = signed(f"{to_decimal(outcome.net[seat]):+}" if outcome.net[seat] else "0.00")
        paid = 0 if outcome.rake is None else outcome.rake[seat]
        rake = dim(f"after a rake of {to_decimal(paid)}") if paid else ""
        rows.append([batch.player(seat), points, money, rake, remark])
    return [*lines, "", bold("Result"), *grid(rows, [False, True, True], "  ")]
