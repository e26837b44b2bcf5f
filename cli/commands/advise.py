"""`scorepad advise`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("advise")
@click.argument("cards", nargs=-1, required=True, metavar="CARDS")
@click.option(
    "--top", type=click.IntRange(1, 100), default=5, show_default=True, help="How many settings."
)
@options.rules
@options.output
def command(cards: tuple[str, ...], top: int, **chosen: Any) -> None:
    """Say how to set 13 cards in Chinese Poker.

    Expected units are against one sensible opponent. Write the cards as front / middle / back to
    see what that setting gives away.

    \b
    Example:
      scorepad advise Qh Qd 4c 9s 9d 9c 5s 2d Ah Kh 8h 6h 3h
      scorepad advise "Qh Qd 4c / 9s 9d 9c 5s 2d / Ah Kh 8h 6h 3h" --rules special
    """
    import warnings

    from scorepad import ScorepadWarning, advise
    from scorepad.cli.output import terminal
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.advise_view import write_advice

    output = Output(chosen, chosen["rules"])
    with warnings.catch_warnings(record=True, action="always", category=ScorepadWarning) as heard:
        advice = advise(cards, top=top, rules=chosen["rules"], settings=dict(chosen["settings"]))
    for warning in heard:
        terminal.complain(f"warning: {warning.message}", "yellow")
    write_advice(advice, output)
