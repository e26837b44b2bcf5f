"""What makes a Chinese Poker deal an error."""

import numpy as np

from scorepad.games.chinese import declarations
from scorepad.games.chinese.rows import (
    MAX_PLAYERS,
    Hands,
    equal_rows_allowed,
    is_legal,
    row_strengths,
    unwritten_fouls,
    wheel_ranks_second,
)
from scorepad.schemas.cards import NO_CARD
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import UNSET
from scorepad.scoring.deck import check_players


def check_seats(checker: Checker, title: str) -> None:
    """There are two to four players, and each has cards or a word in their place."""
    batch = checker.deals
    check_players(checker, MAX_PLAYERS, title)
    checker.in_seats(
        (batch.seats["cards"][:, 0] == NO_CARD) & (batch.seats["declared"] == declarations.NOTHING),
        lambda seat: (
            f"{batch.player(seat)} has no cards",
            "give front / middle / back, or a word such as foul",
        ),
    )


def claim(batch: Deals, seat: int) -> str:
    return f"{batch.player(seat)} declares {declarations.NAMES[batch.seats['declared'][seat]]}"


def check_agreed(checker: Checker) -> None:
    """Specials and surrender need the table's agreement."""
    batch = checker.deals
    declared = batch.seats["declared"]
    if not declared.any():
        return
    checker.in_seats(
        np.isin(declared, declarations.SPECIAL_CODES)
        & ~batch.seat_rule(lambda rules: rules.specials),
        lambda seat: (
            f"{claim(batch, seat)}, but specials were not agreed",
            "set rules to special, or specials to on",
        ),
    )
    is_off = np.zeros((len(batch.rules), len(declarations.NAMES)), bool)
    for special in declarations.SPECIALS:
        is_off[:, special.code] = [rules.pays_for(special) == UNSET for rules in batch.rules]
    keys = {special.code: special.key for special in declarations.SPECIALS}
    checker.in_seats(
        is_off[batch.deals["rules"][batch.deal_of], declared],
        lambda seat: (
            f"{claim(batch, seat)}, but that special was not agreed",
            f"set {keys[declared[seat]]} to the units that it pays, or rules to taiwan",
        ),
    )
    no_surrender = batch.seat_rule(lambda rules: rules.surrender == UNSET)
    checker.in_seats(
        (declared == declarations.SURRENDER) & no_surrender,
        lambda seat: (
            f"{batch.player(seat)} surrenders, but surrender was not agreed",
            "set surrender to the units that it costs",
        ),
    )


def check_specials(checker: Checker) -> None:
    """The cards, where they are given, must bear a declared special out."""
    batch = checker.deals
    cards, declared = batch.seats["cards"], batch.seats["declared"]
    if not declared.any():
        return
    false = np.zeros(len(declared), bool)
    for special in declarations.SPECIALS:
        seats = np.flatnonzero((declared == special.code) & (cards[:, 0] != NO_CARD))
        if len(seats):
            false[seats] = ~special.holds(cards[seats])
    needs = {special.code: special.needs for special in declarations.SPECIALS}
    checker.in_seats(
        false,
        lambda seat: (
            f"{claim(batch, seat)}, but the cards are not {needs[declared[seat]]}",
            "check the cards, or set them as an ordinary hand",
        ),
    )


def check_row_order(checker: Checker, hands: Hands) -> None:
    """Thirteen cards with no marks may foul only because they were written back first."""
    batch = checker.deals
    unsplit = np.flatnonzero(unwritten_fouls(batch, hands) & batch.seats["unsplit"].view(bool))
    if not len(unsplit):
        return
    turned_round = batch.seats["cards"][unsplit][:, np.r_[10:13, 5:10, 0:5]]
    front, middle, back = row_strengths(turned_round, wheel_ranks_second(batch)[unsplit])
    backwards = np.zeros(len(hands.foul), bool)
    backwards[unsplit] = is_legal(front, middle, back, equal_rows_allowed(batch)[unsplit])
    checker.in_seats(
        backwards,
        lambda seat: (
            f"{batch.player(seat)}'s 13 cards foul if the front comes first, and not if the "
            "back does",
            "put / between the rows",
        ),
    )
