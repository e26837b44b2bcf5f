"""One deal of Chinese Poker, explained: the hands, the grid of pairs and the close calls."""

from collections.abc import Iterator

import click

from scorepad.cli.output.cards import cards_view
from scorepad.cli.output.terminal import bold, dim, grid, signed
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, ROWS
from scorepad.schemas.deals import DECLARED_NAMES, SPECIALS, Declared
from scorepad.schemas.errors import counted
from scorepad.schemas.rules import DOUBLE
from scorepad.scoring.words import foul_words, hand_words, kicker_words


def lines(outcome: ChineseOutcome) -> list[str]:
    names = [outcome.deals.player(seat) for seat in outcome.deals.seats_of(0)]
    pairs = outcome.pairs
    table = [["", *map(bold, ROWS), bold("units"), ""]]
    calls = list(_fouls(outcome, names))
    for pair, (one, other) in enumerate(zip(pairs.first, pairs.second, strict=True)):
        compared = pairs.compared[pair, 0]
        rows = [_units(units) if compared else "" for units in outcome.row_units[:, pair, 0]]
        why = _extras(outcome, pair, names) if compared else _declared(outcome, one, other, names)
        total = signed(_units(outcome.pair_units[pair, 0]))
        table.append([f"{names[one]} v {names[other]}", *rows, total, dim(why) if why else ""])
        calls += _close_calls(outcome, pair, names) if compared else []
    found = [*grid(list(_hands(outcome, names))), "", *grid(table, [False, True, True, True, True])]
    return found + (["", bold("Close calls"), *(f"  {call}" for call in calls)] if calls else [])


def _units(units: int) -> str:
    return f"{units:+}" if units else "0"


def _hands(outcome: ChineseOutcome, names: list[str]) -> Iterator[list[str]]:
    seats, hands = outcome.deals.seats, outcome.hands
    for seat, name in enumerate(names):
        cards, declared = seats["cards"][seat], seats["declared"][seat]
        foul = click.style("foul", fg="red") if hands.foul[seat] else ""
        if hands.is_set[seat]:
            for row, first in enumerate((bold(name), foul, "")):
                shown = cards_view(cards[ROW_SLICES[row]])
                yield [first, dim(ROWS[row]), shown, hand_words(hands.strengths[row, seat])]
            continue
        yield [bold(name), "", foul or DECLARED_NAMES[declared], ""]
        # A declared hand is never set, so its cards are shown sorted and not as rows.
        by_suit = declared == Declared.THREE_FLUSHES
        held = sorted(cards[cards != NO_CARD], key=lambda code: code if by_suit else code & 15)
        yield from (["", "", cards_view(held[at : at + 7]), ""] for at in range(0, len(held), 7))


def _fouls(outcome: ChineseOutcome, names: list[str]) -> Iterator[str]:
    equal_rows = outcome.deals.rules_of(0).allows_equal_rows
    for seat, name in enumerate(names):
        if outcome.hands.foul[seat]:
            front, middle, back = outcome.hands.strengths[:, seat]
            why = foul_words((front, middle, back), equal_rows)
            if outcome.deals.seats["declared"][seat] == Declared.FOUL:
                why = "it was written down as one"
            elif kicker := kicker_words(*((middle, back) if middle > back else (front, middle))):
                why += f" ({kicker})"
            yield f"{name} fouls: {why}. A foul loses all three rows."


def _close_calls(outcome: ChineseOutcome, pair: int, names: list[str]) -> Iterator[str]:
    seats = outcome.pairs.first[pair], outcome.pairs.second[pair]
    fouls = sum(bool(outcome.hands.foul[seat]) for seat in seats)
    for row in range(3 if fouls < 2 else 0):
        units = int(outcome.row_units[row, pair, 0])
        winner, loser = seats if outcome.pairs.signs[row, pair, 0] >= 0 else seats[::-1]
        better, worse = outcome.hands.strengths[row, [winner, loser]]
        about = f"{names[seats[0]]} v {names[seats[1]]}, {ROWS[row]}"
        if not fouls and better == worse:
            yield f"{about}: the ranks are equal, and suits break no tie."
        elif not fouls and (kicker := kicker_words(better, worse)):
            yield f"{about}: {kicker}, for {names[winner]}."
        if abs(units) > 1:
            yield f"{about}: a bonus of {abs(units)} to {names[winner]} for {hand_words(better)}."


def _extras(outcome: ChineseOutcome, pair: int, names: list[str]) -> str:
    rules, pairs = outcome.deals.rules_of(0), outcome.pairs
    seats = pairs.first[pair], pairs.second[pair]
    if all(outcome.hands.foul[seat] for seat in seats):
        return "two fouls pay each other nothing"
    extras = []
    if rules.overall and outcome.row_units[:, pair, 0].sum():
        extras.append(f"{rules.overall} for being ahead")
    if rules.scoop and abs(pairs.signs[:, pair, 0].sum()) == 3:
        extras.append(f"{'doubled' if rules.scoop == DOUBLE else rules.scoop} for the scoop")
    extras += [f"doubled for {names[s]}'s home run" for s in seats if outcome.home_runs[s]]
    return ", ".join(extras)


def _declared(outcome: ChineseOutcome, one: int, other: int, names: list[str]) -> str:
    declared = {seat: outcome.deals.seats["declared"][seat] for seat in (one, other)}
    if gave_up := [names[seat] for seat, kind in declared.items() if kind == Declared.SURRENDER]:
        price = counted(outcome.deals.rules_of(0).surrender, "unit")
        return "both surrender" if gave_up[1:] else f"{gave_up[0]} surrenders for {price}"
    if declared[one] == declared[other]:
        return "the same special pays nothing"
    best, *beaten = sorted((kind for kind in declared.values() if kind in SPECIALS), reverse=True)
    loser = DECLARED_NAMES[beaten[0]] if beaten else "any ordinary hand"
    return f"{DECLARED_NAMES[best]} beats {loser}"
