"""Mistakes in judging a showdown or sharing a pot, for an audit to try."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations

import numpy as np

from scorepad.games.telesina.codes import Status, says, with_all_in
from scorepad.games.telesina.rules import BY_PLAYERS, TelesinaRules
from scorepad.games.telesina.scoring import Showdown, TelesinaOutcome, score
from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.problems import Checker
from scorepad.scoring.strength import STANDARD_ORDER
from scorepad.scoring.trials import Alternatives, Slip, SlipFinder, alters, attempt


class TelesinaSlipFinder(SlipFinder):
    """Tries other showdowns, other decks and other ways to share the chips."""

    def slips(self, base: TelesinaOutcome) -> Iterator[Slip]:
        def fits(how: Showdown) -> Mask:
            return attempt(base.batch, partial(score, stakes=base.stakes, how=how)).fits()

        words = "a flush beats a full house in Telesina; the recorded results have it the other way"
        yield Slip("flush-under-full-house", fits(Showdown(order=STANDARD_ORDER)), words)
        words = "suit breaks the tie; the recorded results split the pot"
        yield Slip("suit-ignored", self.under(base, {"suit_ties": "none"}).fits(), words)
        words = "the hands were ranked without the Vela"
        yield Slip("vela-ignored", fits(Showdown(vela=False)), words)
        words = "the best hand took every chip, though it had no claim to a side pot"
        for returns in (True, False):
            one_pot = Showdown(side_pots=False, uncalled_returns=returns)
            yield Slip("side-pot-ignored", fits(one_pot), words)
        words = "all the odd chips go to the winner nearest the box's left"
        yield Slip("odd-chip", _odd_chips_elsewhere(base), f"{words}; they were shared another way")

    def house_rules(
        self, in_force: Sequence[TelesinaRules], regulars: Sequence[str]
    ) -> Alternatives:
        ties, chips = ["none", "every-card", "deciding-card"], [1, 50, 100, 500]
        decks = [BY_PLAYERS, *range(2, 10)]
        return Alternatives({"lowest_rank": decks}, together={"suit_ties": ties, "chip": chips})

    def rescore(self, base: TelesinaOutcome, checker: Checker) -> TelesinaOutcome:
        if alters(base.batch, checker.batch, "lowest_rank", "velas"):
            self.engine.check(checker)
        return score(checker, base.stakes)

    def without_breaches(self, outcome: TelesinaOutcome, among: Mask) -> Deals:
        """The deals `among` lose their rounds and stacks, and `won` where the cards decide."""
        batch, stakes = outcome.batch, outcome.stakes
        seats, own = batch.seats, among[batch.deal_of]
        all_in = stakes.put < batch.highest(stakes.put)[batch.deal_of]
        won, mucked = says(batch, "won") & (outcome.won > 0), says(batch, "mucked")
        # A claim that the cards contradict falls with all others of its deal.
        wins_unclaimed = (outcome.won > 0) & (outcome.shown.power > 0) & ~says(batch, "won")
        won &= ~(batch.any_seat(wins_unclaimed)[batch.deal_of] & (outcome.shown.power > 0))
        status = np.select([stakes.folded, won, mucked], [Status.FOLDED, Status.WON, Status.MUCKED])
        seats = seats.replace(
            put_in=np.where(own, stakes.put, seats["put_in"]),
            status=np.where(own, with_all_in(status, all_in), seats["status"]),
            stack=np.where(own, NO_AMOUNT, seats["stack"]),
            last_bet=np.where(own, stakes.last_bet & ~stakes.folded, seats["last_bet"]),
        )
        actions = batch.actions.take(np.flatnonzero(~among[batch.actions["deal"]]))
        return replace(batch, seats=seats, actions=actions)


def _odd_chips_elsewhere(base: TelesinaOutcome) -> Mask:
    """The deals whose results come from some other sharing of each pot's odd chips."""
    odd_pots: dict[int, list[tuple[int, list[int]]]] = {}
    for pots in base.pots:
        for pot in np.flatnonzero(pots.odd).tolist():
            winners = np.flatnonzero(pots.wins[:, pot]).tolist()
            odd_pots.setdefault(int(pots.deals[pot]), []).append((int(pots.odd[pot]), winners))
    fits, counted = np.zeros(len(base.batch), bool), base.counted
    for deal, odd in odd_pots.items():
        rules = base.batch.rules_of(deal)
        rate = rules.chip_rate if rules.result_in == "money" else 1
        extra = {}
        for place, seat in enumerate(base.batch.seats_of(deal)):
            if (recorded := int(base.batch.seats["result"][seat])) != NO_AMOUNT:
                even_share = int(counted[seat]) - sum(n for n, won in odd if won[0] == place)
                extra[place] = Fraction(recorded) / rate - even_share
        # A sharing exists if every group of players got at least the odd chips of the pots that
        # only they won, and at most those of the pots that any of them won.
        groups = (set(group) for n in range(len(extra)) for group in combinations(extra, n + 1))
        fits[deal] = all(
            sum(n for n, won in odd if group.issuperset(won))
            <= sum(extra[place] for place in group)
            <= sum(n for n, won in odd if group.intersection(won))
            for group in groups
        )
    return fits
