"""Telesina: from the stakes and the cards to the showdown order and who takes each pot."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina import hands as telesina_hands
from scorepad.games.telesina import pots
from scorepad.games.telesina.chips import chips_to_cents
from scorepad.games.telesina.codes import HAND_SIZE, is_mucked
from scorepad.games.telesina.hands import TELESINA_ORDER, Shown
from scorepad.games.telesina.pots import Pots
from scorepad.games.telesina.stakes import Stakes, find_stakes
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.cards import RANKS, SUITLESS, UNSEEN, card_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import AMOUNT
from scorepad.schemas.rules import UNSET
from scorepad.scoring.deck import check_deck, check_players
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Columns, Outcome, ResultRows
from scorepad.scoring.strength import CATEGORY_NAMES, Order, categories

MAX_PLAYERS = 6


class Showdown(NamedTuple):
    """How hands and pots are judged. Only an audit, trying out a slip, departs from the rules."""

    order: Order = TELESINA_ORDER
    vela: bool = True
    side_pots: bool = True
    uncalled_returns: bool = True


@dataclass(frozen=True)
class TelesinaOutcome(Outcome):
    grid: SeatGrid
    stakes: Stakes
    shown: Shown
    pots: list[Pots]
    put_in: Array
    """Less what came back uncalled."""
    won: Array

    @cached_property
    def show_order(self) -> Array:
        """From 1; 0 for a player who folded, and where there is no showdown."""
        live = self.grid.spread(~self.stakes.folded)
        turn, count = np.cumsum(live, axis=0), live.sum(axis=0)
        first = np.maximum((turn * self.grid.spread(self.stakes.last_bet)).max(axis=0), 1)
        return self.grid.gather(((turn - first) % np.maximum(count, 1) + 1) * live * (count > 1))

    def seat_columns(self) -> Columns:
        category = categories(self.shown.strength, TELESINA_ORDER)
        hands = Words(np.where(self.shown.power > 0, category + 1, 0), ["", *CATEGORY_NAMES])
        return {
            "hands": hands.to_text(),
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
        return ResultRows(deal, {"player": self.deals.starts[deal] + place}, columns)


def check(checker: Checker) -> None:
    batch = checker.deals
    cards, vela = batch.seats["cards"][:, :HAND_SIZE], batch.deals["vela"]
    check_players(checker, MAX_PLAYERS, "Telesina")
    lowest = telesina_hands.lowest_ranks(batch).astype(np.uint8)

    def outside(codes: Array, lowest: Array) -> Mask:
        return (codes < UNSEEN) & (codes & 15 < lowest)

    def wording(who: str, code: int, deal: int) -> tuple[str, str]:
        deck = f"which runs from {RANKS[lowest[deal]]} to ace"
        cause = f"{who} {card_text(code)} is not in the deck, {deck}"
        return cause, "check the card, or set lowest_rank"

    strays = outside(np.ascontiguousarray(cards.T), lowest[batch.deal_of])
    checker.in_seats(
        np.logical_or.reduce(strays),
        lambda seat: wording(
            f"{batch.player(seat)}'s", cards[seat][strays[:, seat]][0], batch.deal_of[seat]
        ),
    )
    checker.in_deals(outside(vela, lowest), lambda deal: wording("the Vela", vela[deal], deal))
    check_deck(checker, cards)


def _check_stakes(checker: Checker, grid: SeatGrid, put: Array, live: Mask) -> None:
    batch = checker.deals
    fix = "the last player left does not fold: mend their line"
    checker.in_deals(~np.logical_or.reduce(live), lambda _: ("all the players folded", fix))
    most_live = (put * live).max(axis=0)
    checker.in_seats(
        grid.gather(put > most_live),
        lambda seat: (
            f"{batch.player(seat)} folded with {amount_text(grid.gather(put)[seat])} in, more than "
            "any player who stayed",
            "check the stakes, and who folded",
        ),
    )


def _who_shows(checker: Checker, grid: SeatGrid, live: Mask) -> Mask:
    """The seats whose hands are ranked. All must be known where two or more are compared."""
    batch = checker.deals
    showing = live & ~grid.spread(is_mucked(batch))
    compared = showing.sum(axis=0, dtype=np.int8) > 1
    has_vela = batch.deals["vela"] < SUITLESS
    cards = batch.seats["cards"]
    known = np.bitwise_or.reduce([cards[:, c] for c in range(HAND_SIZE)]) < SUITLESS
    checker.in_deals(
        compared & ~has_vela,
        lambda _: ("there is a showdown but no Vela", "add it, as in 'vela: 7h'"),
    )
    checker.in_seats(
        grid.gather(showing & compared) & ~known,
        lambda seat: (
            f"{batch.player(seat)} is in the showdown with an unseen or missing card",
            "give all five cards, or mark the hand folded or mucked",
        ),
    )
    return grid.gather(showing & has_vela & (live.sum(axis=0, dtype=np.int8) > 1)) & known


def smallest_chip(batch: Deals, put: Array) -> Array:
    chip = batch.rule(lambda rules: rules.chip)
    whole = batch.rule(lambda rules: rules.ante == UNSET or rules.ante % 100 == 0)
    whole &= (put // 100 * 100 == put).all(axis=0)
    return np.where(chip == UNSET, np.where(whole, 100, 1), chip)


def score(
    checker: Checker, stakes: Stakes | None = None, how: Showdown | None = None
) -> TelesinaOutcome:
    batch = checker.deals
    stakes, how = stakes or find_stakes(checker), how or Showdown()
    grid = SeatGrid(batch)
    put, live = grid.spread(stakes.put), grid.spread(~stakes.folded)
    _check_stakes(checker, grid, put, live)
    shown = telesina_hands.show(batch, grid, _who_shows(checker, grid, live), how.order, how.vela)

    called = pots.return_uncalled(put) if how.uncalled_returns else put
    layers = pots.cut(called, live) if how.side_pots else [(np.arange(len(batch)), called, live)]
    table, mucked = Shown(*map(grid.spread, shown)), grid.spread(is_mucked(batch))
    chip = smallest_chip(batch, put)
    shared = [pots.share(deals, paid, among, mucked, table, chip) for deals, paid, among in layers]

    won, unclaimed = np.zeros_like(put), np.zeros(len(batch), bool)
    for pot in shared:
        won[:, pot.deals if len(pot.deals) < len(batch) else slice(None)] += pot.won
        unclaimed[pot.deals] |= ~pot.wins.any(axis=0)
    fix = "one of them must show: give that hand"
    checker.in_deals(unclaimed, lambda _: ("all who contend for a pot mucked", fix))
    put_in, won = grid.gather(called), grid.gather(won)
    chips = won - put_in
    net = chips_to_cents(checker, chips)
    return TelesinaOutcome(batch, None, chips, net, grid, stakes, shown, shared, put_in, won)
