"""Lays out a deal's explanation for the terminal."""

from collections.abc import Iterator, Sequence

import click

from scorepad.cli.output.terminal import bold, cards, dim, filled, grid, red, signed
from scorepad.games.explainer import explain
from scorepad.games.explanation import (
    CardRow,
    Moment,
    PairResult,
    Passage,
    PlayerHand,
    PlayerResult,
    signed_units,
)
from scorepad.schemas.money import to_decimal
from scorepad.scoring.outcome import Outcome

_CARDS_IN_A_LINE = 7
_PHRASES_WIDTH = 56


def deal_lines(outcome: Outcome, with_odds: bool = False) -> list[str]:
    """The lines of `show`, for an outcome that holds one deal."""
    deal = explain(outcome, with_odds)
    hands = [line for hand in deal.hands for line in _hand(hand)]
    shared = [[dim(row.name), "", *_cells(row)] for row in deal.shared]
    results = [_result(each) for each in deal.results]
    blocks = [
        grid(hands + shared),
        _pairs(deal.pairs) if deal.pairs else [],
        *(list(_passage(passage)) for passage in deal.passages),
        [bold("Result"), *grid(results, [False, True, True], "  ")],
    ]
    lines = [bold(deal.title), dim(deal.rules)]
    for block in filter(None, blocks):
        lines += ["", *block]
    return lines


def _hand(hand: PlayerHand) -> Iterator[list[str]]:
    """The player's name stands before the first line, and a foul is marked under it."""
    margin = [bold(hand.player), red("foul") if hand.is_foul else ""]
    if hand.declared:
        yield [margin[0], "", margin[1] or hand.declared, "", "", ""]
        margin = []
    for row in hand.rows:
        for start in range(0, len(row.cards) or 1, _CARDS_IN_A_LINE):
            part = row._replace(cards=row.cards[start : start + _CARDS_IN_A_LINE])
            yield [margin.pop(0) if margin else "", row.name and dim(row.name), *_cells(part)]


def _cells(row: CardRow) -> list[str]:
    return [cards(row.cards), row.words, row.state, row.earns and bold(row.earns)]


def _pairs(pairs: Sequence[PairResult]) -> list[str]:
    headings = [*pairs[0].rows, "units"]
    table = [["", *map(bold, headings), ""]]
    for pair in pairs:
        rows = ["" if units is None else signed_units(units) for units in pair.rows.values()]
        total = signed(signed_units(pair.units))
        table.append([" v ".join(pair.players), *rows, total, pair.why and dim(pair.why)])
    return grid(table, [False] + [True] * len(headings))


def _passage(passage: Passage) -> Iterator[str]:
    indent = "  " if passage.heading else ""
    if passage.heading:
        yield bold(passage.heading) + (" " + dim(f"({passage.remark})") if passage.remark else "")
    yield from grid([line for moment in passage.moments for line in _moment(moment)], indent=indent)
    yield from (indent + note for note in passage.notes)
    for pot in passage.pots:
        yield indent + pot.summary
        for reason in pot.reasons:
            parts = (part if isinstance(part, str) else cards([part]) for part in reason)
            yield f"{indent}  {''.join(parts)}"


def _moment(moment: Moment) -> Iterator[list[str]]:
    phrases = [*(f"{each}," for each in moment.phrases[:-1]), *moment.phrases[-1:]]
    first, *rest = filled(phrases, _PHRASES_WIDTH)
    yield [moment.when and dim(moment.when), moment.subject, cards(moment.cards), first]
    yield from (["", "", "", line] for line in rest)


def _result(result: PlayerResult) -> list[str]:
    return [
        result.player,
        result.points,
        signed(f"{to_decimal(result.net):+}" if result.net else "0.00"),
        dim(f"after a rake of {to_decimal(result.rake)}") if result.rake else "",
        click.style(f"recorded as {result.recorded}", fg="yellow") if result.recorded else "",
    ]
