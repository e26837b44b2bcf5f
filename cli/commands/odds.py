"""`scorepad odds`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.cli.output.library_warnings import warnings_told
from scorepad.library.api import odds
from scorepad.schemas.remarks import remarks_of


@click.command("odds")
@click.argument("hands", nargs=-1, required=True, metavar="HAND HAND...")
@click.option("--vela", default="", metavar="CARD", help="The Vela, if it has been turned.")
@click.option("--dead", multiple=True, metavar="CARDS", help="Cards that are out of the deck.")
@options.rules
@options.output
def command(hands: tuple[str, ...], vela: str, dead: tuple[str, ...], **chosen: Any) -> None:
    """Give each Telesina hand's chances of taking the pot.

    A hand is from one to five cards, in quotes. ?? is a card that was dealt and not seen.

    \b
    Example:
      scorepad odds "Ah As Kd" "?? Qh Jh"
      scorepad odds "Ah As Kd 9c 9s" "?? Qh Jh Th 7c" --vela 8h --dead "Ks Kc"
    """
    output = Output(chosen, chosen["rules"])
    rules = {"rules": chosen["rules"], "settings": dict(chosen["settings"])}
    with warnings_told():
        table = odds(hands, vela=vela, dead=dead, **rules)
    output.table(table, remarks_of(table))
    if not output.for_reading:
        for remark in remarks_of(table):
            terminal.complain(remark)
