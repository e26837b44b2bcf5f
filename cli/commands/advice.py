"""The commands that ask about some cards, and read no deals: advise and odds."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import click
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.library import api
from scorepad.schemas.cards import ROWS, cards_in
from scorepad.schemas.errors import ScorepadWarning
from scorepad.schemas.remarks import remarks_of


@click.command("advise")
@click.argument("cards", nargs=-1, required=True, metavar="CARDS")
@click.option("--board", metavar="ROWS", help="Open Face: the cards placed, front / middle / back.")
@click.option(
    "--dead", multiple=True, metavar="CARDS", help="Open Face: all other cards that you have seen."
)
@click.option(
    "--top", type=click.IntRange(1, 100), default=5, show_default=True, help="How many plays."
)
@options.rules
@options.output
def advise(
    cards: tuple[str, ...], board: str | None, dead: tuple[str, ...], top: int, **chosen: Any
) -> None:
    """Say how to play a hand of Chinese Poker or Open Face.

    In Chinese Poker, give 13 cards. In Open Face, give the 13 to 17 of a Fantasyland hand, or the
    three of street 3 or 4 with --board. Write a whole hand as front / middle / back to see what
    that setting gives away.

    \b
    Example:
      scorepad advise Qh Qd 4c 9s 9d 9c 5s 2d Ah Kh 8h 6h 3h
      scorepad advise "Qh Qd 4c / 9s 9d 9c 5s 2d / Ah Kh 8h 6h 3h" --rules special
      scorepad advise Ah 7c 2d --board "Qs Qd / Ac 8d 8s / 4h 9h Jh Kh" --set game=open-face
    """
    output = Output(chosen, chosen["rules"])
    advice = _ask(api.advise, chosen, cards=cards, board=board, dead=dead, top=top)
    if output.for_reading:
        output.lines(_advice_lines(advice))
    else:
        output.data(advice)


def _advice_lines(advice: pa.Table) -> list[str]:
    filled = [name for name in advice.column_names if advice[name].null_count < len(advice)]
    of_cards = [name for name in (*ROWS, "discards") if name in filled]
    figures = [name for name in filled if name not in (*of_cards, "note")]
    cells = [[*map(terminal.bold, (*of_cards, *figures)), ""]]
    for row in advice.to_pylist():
        held = [terminal.cards(cards_in(row[name])) for name in of_cards]
        mark = "yours" if "yours" in (row["note"] or "") else ""
        cells.append([*held, *(str(row[name]) for name in figures), mark])
    lines = terminal.grid(cells, [False] * len(of_cards) + [True] * len(figures))
    units = terminal.dim("Expected units are against each opponent.")
    return [*lines, "", *remarks_of(advice), units]


@click.command("odds")
@click.argument("hands", nargs=-1, required=True, metavar="HAND HAND...")
@click.option("--vela", default="", metavar="CARD", help="The Vela, if it has been turned.")
@click.option("--dead", multiple=True, metavar="CARDS", help="Cards that are out of the deck.")
@options.rules
@options.output
def odds(hands: tuple[str, ...], vela: str, dead: tuple[str, ...], **chosen: Any) -> None:
    """Give each Telesina hand's chances of taking the pot.

    A hand is from one to five cards, in quotes. ?? is a card that was dealt and not seen.

    \b
    Example:
      scorepad odds "Ah As Kd" "?? Qh Jh"
      scorepad odds "Ah As Kd 9c 9s" "?? Qh Jh Th 7c" --vela 8h --dead "Ks Kc"
    """
    output = Output(chosen, chosen["rules"])
    table = _ask(api.odds, chosen, hands=hands, vela=vela, dead=dead)
    if output.for_reading:
        output.table(table, remarks_of(table))
    else:
        output.data(table)


def _ask(question: Callable[..., pa.Table], chosen: Mapping[str, Any], **given: Any) -> pa.Table:
    """The library's answer under the chosen rules. Its warnings go to standard error."""
    with warnings.catch_warnings(record=True, action="always", category=ScorepadWarning) as heard:
        answer = question(rules=chosen["rules"], settings=dict(chosen["settings"]), **given)
    for warning in heard:
        terminal.warn(str(warning.message))
    return answer
