"""The declarations of closed Chinese Poker that are errors."""

import numpy as np

from scorepad.games.rows import declarations
from scorepad.games.rows.checks import claim
from scorepad.schemas.cards import NO_CARD
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import UNSET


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
