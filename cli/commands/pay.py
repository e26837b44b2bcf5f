"""`scorepad pay`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("pay")
@click.argument("payer")
@click.argument("payee")
@click.argument("amount")
@click.option("--date", metavar="DATE", help="When it was paid. Default: today.")
@click.option("--session", metavar="NAME", help="The night that it is for, whose date it takes.")
@click.option("--game", metavar="GAME", help="The game that it is for.")
@options.allow
@options.dry_run
@options.database
def command(payer: str, payee: str, amount: str, dry_run: bool, **chosen: Any) -> None:
    """Store a payment, so that settle takes it off the debt.

    Each call stores a new payment, unless it may be one that a file gave. With --session, add
    --date if several sessions have that name.

    \b
    Example:
      scorepad pay Bob Ann 12.50
      scorepad pay Bob Ann 5 --date 2026-03-09
    """
    from scorepad.analysis.settle import Transfer, balances
    from scorepad.cli.inputs.changing import to_change
    from scorepad.cli.inputs.choosing import chosen_amount
    from scorepad.cli.output import terminal
    from scorepad.cli.views.change_view import tell_change
    from scorepad.schemas.catalogue import read_allowed
    from scorepad.schemas.money import to_decimal
    from scorepad.store import paying
    from scorepad.store.filters import Filters, chosen_date, chosen_game
    from scorepad.store.journal import Change
    from scorepad.store.selection import Selection

    cents, day = chosen_amount(amount), chosen_date("--date", chosen["date"])
    game, by_date = chosen_game(chosen["game"]), chosen["date"] is not None
    occasion = paying.Occasion(day, chosen["session"], game, by_date)
    allowed = read_allowed(chosen["allow"])
    with to_change(chosen["db"], dry_run) as connection:
        selection = Selection(connection, Filters())
        owed = balances(selection.nets(), [Transfer(*each) for each in selection.payments()])
        change = Change(connection, dry_run)
        paid = paying.pay(change, payer, payee, to_decimal(cents), occasion, allowed)
    if paid.doubt:
        terminal.complain(str(paid.doubt), "red")
        terminal.complain("Nothing was stored.")
        raise click.exceptions.Exit(1)
    tell_change([f"{paid.words}."], dry_run)
    debt = max(-owed.get(paid.payer, 0), 0)
    if cents > debt:
        cause = f"{paid.payer} owed {to_decimal(debt) if debt else 'nothing'} in all"
        fix = "if the names or the amount are a slip, 'scorepad undo' takes it back"
        terminal.complain(f"warning: {cause}; {fix}", "yellow")
