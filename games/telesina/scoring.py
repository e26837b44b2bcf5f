"""Telesina: from the stakes and the cards to the showdown order and who takes each pot."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina import hands, pots, unknown_suits
from scorepad.games.telesina.codes import HAND_SIZE, WRONG_WINNER, Verb, says
from scorepad.games.telesina.hands import TELESINA_ORDER, ShownHands
from scorepad.games.telesina.pots import Pots
from scorepad.games.telesina.stakes import Stakes, find_stakes
from scorepad.schemas.arrays import Array, Mask, Words, scaled, sum_by, to_arrow
from scorepad.schemas.cards import UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import AMOUNT
from scorepad.schemas.rules import UNSET
from scorepad.scoring.grid import SeatGrid, players_at
from scorepad.scoring.outcome import Columns, Outcome, ResultRows
from scorepad.scoring.refusals import flag_seats, multiply_within_limit
from scorepad.scoring.strength import CATEGORY_NAMES, Order, categories


class Showdown(NamedTuple):
    """How hands and pots are judged. Only a slip or a doubt that is tried out departs from this."""

    order: Order = TELESINA_ORDER
    vela: bool = True
    side_pots: bool = True
    uncalled_returns: bool = True
    claims_share: bool = True
    """Several who `won` share each pot, as opposed to the smallest stake taking it."""
    needs_vela: bool = True
    """Hands are not compared where the Vela is not written."""


@dataclass(frozen=True, eq=False)
class TelesinaOutcome(Outcome):
    """The stakes, the hands that were shown and the pots."""

    grid: SeatGrid
    stakes: Stakes
    shown: ShownHands
    pots: list[Pots]
    put_in: Array
    """Less what came back uncalled."""
    won: Array

    @property
    def winnings(self) -> Array:
        return scaled(self.won, *chip_rate(self.batch))

    @property
    def is_after_rake(self) -> Mask:
        return np.ones(len(self.net), bool)

    @property
    def counted(self) -> Array:
        """Less the rake, to the nearest hundredth of a chip."""
        if self.rake is None:
            return self.points
        times, over = chip_rate(self.batch)
        return self.points - (scaled(self.rake, 2 * over, times) + 1) // 2

    def may_be_cut_short(self) -> Mask:
        """Only a player's last call can have been for less, and only if no amount is written."""
        batch, actions, seats = self.batch, self.batch.actions, self.batch.seats
        acts = batch.starts[actions["deal"]] + actions["position"]
        last = np.full(len(seats), -1)
        np.maximum.at(last, acts, np.arange(len(acts)))
        is_open = (actions["verb"] == Verb.CALLS) & (actions["amount"] == NO_AMOUNT)
        is_open &= last[acts] == np.arange(len(acts))
        is_open &= ((seats["put_in"] == NO_AMOUNT) & (seats["stack"] == NO_AMOUNT))[acts]
        unsure = sum_by(actions["deal"], self.stakes.played.added * is_open, len(batch))
        chips = (unsure * (batch.deals["size"] - 1))[batch.deal_of]
        most = np.where(self.in_money, scaled(chips, *chip_rate(batch)), chips) + self.allowance()
        return (unsure > 0) & ~batch.any_seat(np.abs(self.recorded_excess()) > most)

    @cached_property
    def show_order(self) -> Array:
        """From 1; 0 for a player who folded, and where there is no showdown."""
        live = self.grid.spread(~self.stakes.folded)
        turn, count = np.cumsum(live, axis=0), live.sum(axis=0)
        first = np.maximum((turn * self.grid.spread(self.stakes.last_bet)).max(axis=0), 1)
        return self.grid.gather(((turn - first) % np.maximum(count, 1) + 1) * live * (count > 1))

    def seat_columns(self) -> Columns:
        category = categories(self.shown.strength, TELESINA_ORDER)
        named = Words(np.where(self.shown.power > 0, category + 1, 0), ["", *CATEGORY_NAMES])
        return {
            "hands": named.to_text(),
            "show_order": to_arrow(self.show_order, valid=self.show_order > 0),
            "put_in": to_arrow(self.put_in, AMOUNT),
            "won": to_arrow(self.won, AMOUNT),
        }

    def pot_rows(self) -> ResultRows:
        """One row for each winner of each pot."""
        found = [np.zeros((5, 0), np.int64)]
        for number, layer in enumerate(self.pots, 1):
            pot, place = np.nonzero(layer.wins.T)
            deal, numbers = layer.deals[pot], np.full(len(pot), number)
            found.append(np.stack([deal, place, numbers, layer.amount[pot], layer.won[place, pot]]))
        winners = np.hstack(found)
        deal, place, numbers, amount, won = winners[:, np.argsort(winners[0], kind="stable")]
        columns = {
            "pot": to_arrow(numbers),
            "amount": to_arrow(amount, AMOUNT),
            "won": to_arrow(won, AMOUNT),
        }
        return ResultRows(deal, {"player": self.batch.starts[deal] + place}, columns)


def _who_shows(
    checker: Checker, grid: SeatGrid, put: Array, live: Mask, claims: Mask | None, how: Showdown
) -> Mask:
    """The seats whose hands are ranked. All must be known where two or more are compared.

    They need not be compared for a pot that is contended by a player who is said to have won.
    """
    batch = checker.batch
    showing = live & ~grid.spread(says(batch, "mucked"))
    must_show = showing
    if claims is not None:
        must_show = showing & (put > np.where(claims, put, -1).max(axis=0))
    compared = must_show.sum(axis=0, dtype=np.int8) > 1
    has_vela = (batch.deals["vela"] < UNSEEN) | batch.rule(lambda rules: not rules.velas)
    has_vela |= not how.needs_vela
    cards = batch.seats["cards"]
    known = np.maximum.reduce([cards[:, c] for c in range(HAND_SIZE)]) < UNSEEN
    fix = "add it, as in 'vela: 7h', or set 'velas: 0' if none is dealt"
    checker.refuse(compared & ~has_vela, "there is a showdown but no Vela", fix)
    cause = "{player} is in the showdown with an unseen or missing card"
    fix = "give all five cards, or mark the hand folded or mucked, or mark who won"
    flag_seats(checker, grid.gather(must_show & compared) & ~known, cause, fix)
    return grid.gather(showing & has_vela & (live.sum(axis=0, dtype=np.int8) > 1)) & known


def _check_claims(checker: Checker, claims: Mask, shared: list[Pots]) -> None:
    """Where the cards pay others than those who are said to have won, the cards count.

    Of several who are said to have won, each may have won a different pot.
    """
    batch = checker.batch
    said, paid, wins_a_pot = np.zeros((3, *claims.shape), bool)
    for pot in shared:
        wins_a_pot[:, pot.deals] |= pot.wins
    for pot in reversed(shared):
        own = claims[:, pot.deals] & pot.contends
        wrong = own.any(axis=0) & np.any(pot.wins & ~own | own & ~wins_a_pot[:, pot.deals], axis=0)
        said[:, pot.deals[wrong]], paid[:, pot.deals[wrong]] = own[:, wrong], pot.wins[:, wrong]

    def wording(deal: int) -> tuple[str, str]:
        marked, winners = (players_at(batch, deal, places) for places in (said, paid))
        cause = f"it says that {marked} won, but the cards give the pot to {winners}"
        return cause, "the cards count: check them, and who was paid"

    checker.in_deals(said.any(axis=0), wording, code=WRONG_WINNER)


def smallest_chip(batch: Deals, put: Array) -> Array:
    """For each deal, the amount below which a pot is not split."""
    chip = batch.rule(lambda rules: rules.chip)
    whole = batch.rule(lambda rules: rules.ante == UNSET or rules.ante % 100 == 0)
    whole &= (put // 100 * 100 == put).all(axis=0)
    return np.where(chip == UNSET, np.where(whole, 100, 1), chip)


def score(
    checker: Checker, stakes: Stakes | None = None, how: Showdown | None = None
) -> TelesinaOutcome:
    """Cut the pots and share them. `stakes` spares a second replay of the betting."""
    batch, grid = checker.batch, SeatGrid(checker.batch)
    stakes, how = stakes or find_stakes(checker), how or Showdown()
    put, live = grid.spread(stakes.put), grid.spread(~stakes.folded)
    fix = "the last player left does not fold: mend their line"
    checker.refuse(~np.logical_or.reduce(live), "all the players folded", fix)
    cause = "{player} folded with {put} in, more than any player who stayed"
    too_much = grid.gather(put > (put * live).max(axis=0))
    flag_seats(checker, too_much, cause, "check the stakes, and who folded", put=stakes.put)

    claims = grid.spread(marked) if (marked := says(batch, "won")).any() else None
    shows = _who_shows(checker, grid, put, live, claims, how)
    called = pots.return_uncalled(put) if how.uncalled_returns else put
    one_pot = np.arange(len(batch)), called, live
    layers = list(pots.cut(called, live)) if how.side_pots else [one_pot]
    if unknown_suits.lacks_suits(batch, shows):
        shown = unknown_suits.show(checker, grid, shows, layers, how.order, how.vela)
    else:
        shown = hands.show(batch, grid, shows, how.order, how.vela)

    table, mucked = ShownHands(*map(grid.spread, shown)), grid.spread(says(batch, "mucked"))
    chip, shared = smallest_chip(batch, put), []
    won, unclaimed = np.zeros_like(put), np.zeros(len(batch), bool)
    for layer in layers:
        believed = claims
        if claims is not None and not how.claims_share:
            believed = pots.smallest_claims(layer, called, claims)
        shared.append(pot := pots.share(layer, mucked, table, chip, believed))
        for place, chips in enumerate(pot.won):
            np.add.at(won[place], pot.deals, chips)
        unclaimed[pot.deals] |= ~pot.wins.any(axis=0)
    if claims is not None:
        _check_claims(checker, claims, shared)
    fix = "one of them must show: give that hand"
    checker.refuse(unclaimed, "all who contend for a pot mucked", fix)

    put_in, won = grid.gather(called), grid.gather(won)
    net = chips_to_cents(checker, chips := won - put_in)
    return TelesinaOutcome(batch, None, chips, net, grid, stakes, shown, shared, put_in, won)


def chip_rate(batch: Deals) -> tuple[Array, Array]:
    """For each seat, a chip's value as a fraction in its lowest terms."""
    times = batch.seat_rule(lambda rules: rules.chip_rate.numerator)
    return times, batch.seat_rule(lambda rules: rules.chip_rate.denominator)


def chips_to_cents(checker: Checker, chips: Array) -> Array:
    """Each seat's chips as money. A fraction of a cent is an error."""
    batch = checker.batch
    if all(rules.chip_rate == 1 for rules in batch.rules):
        return chips
    times, over = chip_rate(batch)
    whole, rest = np.divmod(chips, over)
    checker.in_seats(
        rest != 0,
        lambda seat: (
            f"{batch.player(seat)}'s {amount_text(chips[seat])} chips at a chip_value of "
            f"{batch.rules_of(batch.deal_of[seat]).text('chip_value')} are no whole cent",
            "set chip to the smallest chip on the table, or check chip_value",
        ),
    )
    return multiply_within_limit(checker, whole, times)
