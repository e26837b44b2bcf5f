"""Rake: what winners pay to the house, in any game. All amounts here are cents."""

from dataclasses import replace

import numpy as np

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import ONE_PERCENT, UNSET, Need
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.refusals import OVER_THE_LIMIT, flag_seats


def is_possible(batch: Deals) -> bool:
    """A quick look, after which deals without rake cost nothing more."""
    by_rule = any(rules.rake_percent for rules in batch.rules)
    return by_rule or batch.seats.has("rake") or batch.deals.has("deal_rake")


def is_written(batch: Deals) -> Mask:
    """The deals whose rake is written down, for the deal or for a player."""
    if not (batch.seats.has("rake") or batch.deals.has("deal_rake")):
        return np.zeros(len(batch), bool)
    by_seat = batch.any_seat(batch.seats["rake"] != NO_AMOUNT)
    return by_seat | (batch.deals["deal_rake"] != NO_AMOUNT)


def applies(batch: Deals) -> Mask:
    """The deals that are played with rake, even if it comes to nothing."""
    return is_written(batch) | batch.rule(lambda rules: rules.rake_percent > 0)


def need(batch: Deals) -> Need:
    """What `rake_cap` needs before it can have any effect."""
    has_percent = any(rules.rake_percent for rules in batch.rules)
    fix, turn_on = "set that, or take it out", {"rake_percent": 100 * ONE_PERCENT}
    return Need(["rake_cap"], has_percent, "without rake_percent", fix, turn_on)


def taken(checker: Checker, outcome: Outcome) -> Outcome:
    """A game's outcome, with the rake taken off its nets."""
    batch = checker.batch
    if not is_possible(batch):
        return outcome
    winnings = outcome.winnings
    too_much = (winnings > MAX_HUNDREDTHS) & applies(batch)[batch.deal_of]
    flag_seats(checker, too_much, "{player}'s winnings are " + OVER_THE_LIMIT, "check the stakes")
    winnings = np.minimum(winnings, MAX_HUNDREDTHS).astype(np.int64)
    rake = by_the_rules(batch, winnings)
    if (written := is_written(batch)).any():
        rake = np.where(written[batch.deal_of], as_written(checker, winnings), rake)
        check_winnings(checker, rake, winnings)
    return replace(outcome, net=outcome.net - rake, rake=rake)


def by_the_rules(batch: Deals, winnings: Array) -> Array:
    """Each seat's rake under `rake_percent` and `rake_cap`."""
    percent, cap = batch.rule(lambda r: r.rake_percent), batch.rule(lambda r: r.rake_cap)
    return by_percent(batch, winnings, percent[batch.deal_of], cap)


def by_percent(batch: Deals, winnings: Array, percent: Array | int, cap: Array | int) -> Array:
    """`percent` is one for all or one for each seat, and `cap` one for all or for each deal."""
    rake = arrays.scaled(winnings, percent, 100 * ONE_PERCENT)
    if np.all(cap == UNSET):
        return rake
    capped = (cap != UNSET) & (batch.total(rake) > cap)
    return np.where(capped[batch.deal_of], shared(batch, cap * capped, winnings), rake)


def shared(batch: Deals, totals: Array, winnings: Array) -> Array:
    """Each deal's total in proportion to winnings. The cents left go to the earliest winner."""
    every = np.maximum(batch.total(winnings), 1)
    shares = arrays.scaled(totals[batch.deal_of], winnings, every[batch.deal_of])
    winners = np.flatnonzero(winnings)
    earliest = winners[np.diff(batch.deal_of[winners], prepend=-1) != 0]
    shares[earliest] += (totals - batch.total(shares))[batch.deal_of[earliest]]
    return shares


def as_written(checker: Checker, winnings: Array) -> Array:
    """What the column `rake` gives, or else each seat's share of `deal_rake`."""
    batch = checker.batch
    has_own, whole = batch.seats["rake"] != NO_AMOUNT, batch.deals["deal_rake"]
    own, has_whole = np.where(has_own, batch.seats["rake"], 0), whole != NO_AMOUNT
    is_negative = batch.any_seat(own < 0) | (has_whole & (whole < 0))
    checker.refuse(is_negative, "a rake is negative", "write it without a sign")
    if not has_whole.any():
        return own
    summed = batch.total(own)

    def wording(deal: int) -> tuple[str, str]:
        but = f"deal_rake is {amount_text(whole[deal])}, but"
        if summed[deal]:
            cause = f"{but} the players' rake comes to {amount_text(summed[deal])}"
            return cause, "make them agree, or write only one"
        return f"{but} nobody has winnings to pay it from", "check the deal, or take the rake out"

    to_share = np.maximum(whole, 0) * (summed == 0)
    disagrees = has_whole & (summed != 0) & (summed != whole)
    checker.in_deals(disagrees | (to_share > 0) & (batch.total(winnings) == 0), wording)
    return own + shared(batch, to_share, winnings)


def check_winnings(checker: Checker, rake: Array, winnings: Array) -> None:
    """A rake that is written for a player comes out of that player's winnings."""
    batch = checker.batch
    cause = "{player} has a rake of {rake} and no winnings"
    fix = "if that is the whole deal's rake, write it as deal_rake"
    flag_seats(checker, (rake > 0) & (winnings == 0), cause, fix, rake=rake)

    deal_is_short = (batch.total(rake) > batch.total(winnings))[batch.deal_of]
    too_much = (batch.seats["rake"] > winnings) | deal_is_short & (rake > winnings)
    cause = "{player}'s rake of {rake} is more than their winnings of {won}"
    fix = "check the rake, which is in money"
    flag_seats(checker, too_much, cause, fix, rake=rake, won=winnings)
