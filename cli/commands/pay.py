"""`scorepad pay`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request, given_options
from scorepad.cli.output import terminal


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
    occasion = given_options(chosen, ("date", "session", "game", "allow"))
    with Request((), chosen).answering() as history:
        done = history.pay(payer, payee, amount, dry_run=dry_run, **occasion)
        terminal.say_change([done], dry_run)
