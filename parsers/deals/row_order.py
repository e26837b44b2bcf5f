"""Thirteen cards with no marks between the rows are read front first. Were they meant so?"""

from dataclasses import replace

import numpy as np

from scorepad.games.rows.comparing import RowOutcome, judge_hands
from scorepad.games.scorer import score
from scorepad.parsers.options import Reading
from scorepad.schemas.cards import TURNED_ROUND
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import amount_text

_DEALS_TRIED = 1000
"""Nearly every hand fouls when it is read the wrong way round, so these are plenty."""
_FIX = "put / between the rows"


def question_row_order(reading: Reading, file: int, batch: Deals) -> None:
    """One hand that is legal only front first shows how they all were typed."""
    has_unsplit = batch.any_seat(batch.seats["unsplit"] != 0)
    cause = "13 cards with no mark between the rows are read front first"
    line, code = batch.seats["line"][np.argmax(batch.seats["unsplit"])], "unsplit"
    for outcome in score(batch.only(has_unsplit & (has_unsplit.cumsum() <= _DEALS_TRIED))).outcomes:
        if isinstance(outcome, RowOutcome) and (other := _other_reading(outcome)):
            line, cause, code = other[0], f"{cause}, {other[1]}", "row-order"
    reading.warn(file, line, cause, _FIX, code)


def _other_reading(outcome: RowOutcome) -> tuple[int, str] | None:
    """The line of a hand that is legal either way, and what its deal would pay back first."""
    deals = outcome.batch
    cards, unsplit = deals.seats["cards"], deals.seats["unsplit"] != 0
    turned_cards = np.where(unsplit[:, None], cards[:, TURNED_ROUND], cards)
    turned = replace(deals, seats=deals.seats.replace(cards=turned_cards))
    is_legal = unsplit & ~outcome.hands.foul
    if (is_legal & judge_hands(turned).foul).any():
        return None
    for other in score(turned).outcomes:
        same = np.isin(deals.deals["number"], other.batch.deals["number"])[deals.deal_of]
        nets = outcome.net.copy()
        nets[same] = other.net
        for seat in np.flatnonzero(is_legal & (nets != outcome.net))[:1]:
            one, two = (amount_text(each[seat], signed=True) for each in (outcome.net, nets))
            words = f"which gives {deals.player(seat)} {one}, where back first would give {two}"
            return deals.seats["line"][seat], words
    return None
