"""What the games share in asking whether another reading of a deal would pay otherwise."""

from collections.abc import Callable

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, to_decimal
from scorepad.schemas.problems import Checker
from scorepad.scoring import rake
from scorepad.scoring.outcome import Outcome


def unconfirmed(outcome: Outcome, among: Mask) -> Mask:
    """Those of some deals that no written result bears out. It may leave one player out."""
    batch = outcome.deals
    if not among.any() or not batch.seats.has("result"):
        return among
    is_partial = batch.total(batch.seats["result"] == NO_AMOUNT) > 1
    return among & (is_partial | batch.any_seat(outcome.differs()))


def nets_if(outcome: Outcome, among: Mask, score: Callable[[Checker], Outcome]) -> Array:
    """Each seat's net, if the deals `among` were scored another way where they can be."""
    batch, nets = outcome.deals, outcome.net.copy()
    if among.any():
        checker, seats = Checker(batch.only(among)), among[batch.deal_of].nonzero()[0]
        other = rake.taken(checker, score(checker)).net
        is_scored = ~checker.bad[checker.deals.deal_of]
        nets[seats[is_scored]] = other[is_scored]
    return nets


def nets_in_words(batch: Deals, deal: int, nets: Array) -> str:
    """As in `Ann +3.00, Bob -3.00`."""
    return ", ".join(
        f"{batch.player(seat)} {to_decimal(nets[seat]):+}" for seat in batch.seats_of(deal)
    )
