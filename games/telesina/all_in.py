"""Exact shares of an all-in in Telesina, over every way in which the remaining cards could fall.

Each pot is counted among its own contenders. The draws of all but the last of them are listed;
the last one's are bits in a few words, so that those which beat a hand are counted all at once.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import comb, prod

import numpy as np

from scorepad.games.telesina import pots
from scorepad.games.telesina.codes import HAND_SIZE
from scorepad.games.telesina.hands import SUIT_MASKS, Shown, lowest_ranks, rank_hands
from scorepad.games.telesina.scoring import TelesinaOutcome, smallest_chip
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, SUITLESS, card

MOST_STEPS = 4 * 10**9
"""An all-in that would take more steps to count is not judged."""
_WORDS_AT_ONCE = 1 << 17

_Case = tuple[int, int]
"""Who has the best hand, and who has the lowest against the highest: a bit for each contender."""


def expected_winnings(
    outcome: TelesinaOutcome, deal: int, last_round: int
) -> list[Fraction] | None:
    """What each seat could expect to take from the pots when the betting ended in `last_round`."""
    batch = outcome.deals
    seats = np.array(batch.seats_of(deal))
    dealt = batch.seats["cards"][seats, : last_round + 1]
    live = ~outcome.stakes.folded[seats]
    lowest = int(lowest_ranks(batch)[deal])
    whole = [card(rank, suit) for rank in range(lowest, 13) for suit in range(4)]
    deck = np.setdiff1d(whole, dealt).astype(np.uint8)
    draws = HAND_SIZE - dealt.shape[1]
    rules = batch.rules_of(deal)
    steps = _steps(len(deck), draws, live.sum(), rules.velas)
    if (dealt[live] >= SUITLESS).any() or not 0 < steps <= MOST_STEPS:
        return None

    suit_mask = SUIT_MASKS[rules.suit_ties]
    picks = np.array(list(combinations(range(len(deck) - rules.velas), draws)), int)
    hands = {
        place: _every_hand(dealt[place], deck, picks, lowest, suit_mask, rules.velas)
        for place in np.flatnonzero(live).tolist()
    }
    chip = smallest_chip(batch, outcome.grid.spread(outcome.stakes.put))[deal]
    expected = [Fraction(0)] * len(seats)
    for _, paid, contends in pots.cut(outcome.put_in[seats, None], live[:, None]):
        places = np.flatnonzero(contends).tolist()
        cases = _count([hands[place] for place in places], picks) if places[1:] else {(1, 0): 1}
        won = _pay(list(cases), places, paid, contends, chip)
        for place, amounts in enumerate(won.tolist()):
            total = sum(amount * ways for amount, ways in zip(amounts, cases.values(), strict=True))
            expected[place] += Fraction(total, sum(cases.values()))
    return expected


def _steps(deck: int, draws: int, players: int, velas: int) -> int:
    left = deck - velas
    if left < draws * players:
        return 0
    listed = prod(comb(left - draws * before, draws) for before in range(players - 1))
    # Listing a draw costs about as much as eight words of bits.
    return comb(deck, velas) * listed * (comb(left, draws) // 64 + 8)


def _every_hand(
    held: Array, deck: Array, picks: Array, lowest: int, suit_mask: int, velas: int
) -> Shown:
    """A player's hand for each Vela (the rows) and each draw from the other cards (the columns).

    Where no Vela is dealt, there is one row.
    """
    shared = deck if velas else np.array([NO_CARD])
    six = np.empty((len(shared), len(picks), 6), np.uint8)
    six[:, :, : len(held)], six[:, :, -1] = held, shared[:, None]
    for row, vela in enumerate(shared):
        six[row, :, len(held) : -1] = deck[deck != vela][picks]
    count = len(shared) * len(picks)
    ranked = rank_hands(
        six.reshape(-1, 6), np.full(count, lowest), lambda _: np.full(count, suit_mask)
    )
    return Shown(*(each.reshape(len(shared), -1) for each in ranked))


def _bits(rows: Mask) -> Array:
    """Each row's truth values as 64-bit words."""
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)


def _how_many(words: Array) -> Array:
    return np.einsum("ij->i", np.bitwise_count(words), dtype=np.int16).astype(np.int64)


def _listed(apart: Mask, players: int, rows: Array) -> Iterator[Array]:
    """Every way for so many players to draw different cards, some at a time."""
    step = max(_WORDS_AT_ONCE * 64 // len(apart) // (1 if len(rows) == players else 64), 1)
    for at in range(0, rows.shape[1], step):
        some = rows[:, at : at + step]
        if len(rows) == players:
            yield some
        else:
            before, pick = np.nonzero(np.logical_and.reduce(apart[some]))
            yield from _listed(apart, players, np.vstack([some[:, before], pick]))


def _count(hands: list[Shown], picks: Array) -> dict[_Case, int]:
    """In how many ways each case comes about."""
    *others, last = hands
    used = (1 << picks).sum(axis=1)
    apart = used[:, None] & used == 0
    apart_bits, last_bit = _bits(apart), 1 << len(others)
    velas = []
    for vela in range(len(last.power)):
        powers = np.stack([hand.power[vela] for hand in hands])
        levels = np.unique(powers, return_inverse=True)[1].reshape(powers.shape).astype(np.int16)
        ladder = np.arange(levels.max() + 1, dtype=np.int16)[:, None]
        equal = levels[-1] == ladder
        velas.append((levels, _bits(levels[-1] < ladder), _bits(equal), equal.any(axis=1)))

    ways = np.zeros(2 * last_bit, np.int64)
    for rows in _listed(apart, len(others), np.arange(len(picks))[None]):
        free = np.bitwise_and.reduce([apart_bits.take(row, axis=0) for row in rows])
        possible = len(free) * int(_how_many(free[:1])[0])
        for levels, below, level, may_tie in velas:
            held = [levels[player].take(row) for player, row in enumerate(rows)]
            best = np.maximum.reduce(held).astype(np.intp)
            leaders = np.sum([(own == best) << player for player, own in enumerate(held)], axis=0)
            loses = _how_many(free & below.take(best, axis=0))
            tying = np.flatnonzero(may_tie.take(best))
            ties = _how_many(free[tying] & level.take(best[tying], axis=0))
            np.add.at(ways, leaders, loses)
            np.add.at(ways, np.take(leaders, tying) + last_bit, ties)
            ways[last_bit] += possible - loses.sum() - ties.sum()

    cases = Counter({(best, 0): count for best, count in enumerate(ways.tolist())})
    for high, low in ((0, 1), (1, 0)) if len(hands) == 2 else ():
        for highest, lowest in zip(hands[high].highest, hands[low].lowest, strict=True):
            count = int(apart[highest][:, lowest].sum())
            cases[1 << high, 0] -= count
            cases[1 << high, 1 << low] += count
    return +cases


def _pay(cases: list[_Case], places: list[int], paid: Array, contends: Mask, chip: int) -> Array:
    """Each case as a pot for the scorer to share."""
    best, lowest = np.zeros((2, len(paid), len(cases)), bool)
    for bit, place in enumerate(places):
        best[place], lowest[place] = np.array(cases).T >> bit & 1
    shown = Shown(best.astype(np.int64), best & lowest.any(axis=0), lowest)
    every, copies = np.arange(len(cases)), (1, len(cases))
    paid, contends = np.tile(paid, copies), np.tile(contends, copies)
    return pots.share(
        every, paid, contends, np.zeros_like(best), shown, np.full(len(cases), chip)
    ).won
