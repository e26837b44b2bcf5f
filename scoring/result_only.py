"""Deals with nothing but a result: it must sum to zero, and counts as given."""

import numpy as np

from scorepad.schemas import limits
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import Game
from scorepad.scoring.deck import check_players
from scorepad.scoring.outcome import Outcome, chips_to_cents, units_to_cents


def paid_as(batch: Deals) -> np.ndarray:
    """For each deal, the game whose units or chips its result counts; NONE where it is money."""
    in_money = batch.rule(lambda rules: rules.result_in == "money")
    return np.where(in_money, Game.NONE, batch.deals["game"])


def score(checker: Checker) -> Outcome:
    """Score deals that are all paid in the same way."""
    batch = checker.deals
    check_players(checker, limits.PLAYERS_IN_A_RESULT, "a result")
    missing = batch.seats["result"] == NO_AMOUNT
    checker.in_seats(
        missing,
        lambda seat: (
            f"{batch.player(seat)} has neither cards nor a result",
            "give the cards, or a result for every player",
        ),
    )
    result = np.where(missing, 0, batch.seats["result"])
    off = batch.total(result)
    lines = np.maximum(batch.deals["result_line"], batch.deals["line"])
    checker.in_deals(
        off != 0,
        lambda deal: (
            f"the results sum to {amount_text(off[deal], signed=True)}, not to zero",
            "check for a lost sign or a missing player",
        ),
        lines,
    )
    game = paid_as(batch)[0]
    if game == Game.CHINESE:
        fix = "if the result is money, set result_in to money"
        broken = batch.any_seat(result % 100 != 0)
        checker.in_deals(broken, lambda _: ("a result is no whole number of units", fix), lines)
        return Outcome(batch, result // 100, result, units_to_cents(checker, result // 100))
    net = chips_to_cents(checker, result) if game == Game.TELESINA else result
    return Outcome(batch, None, result, net)
