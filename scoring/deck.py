"""What holds in every game: the deck, and that a deal's cards came from one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, combinations
from math import comb

import numpy as np

from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import ACE, SUITLESS, UNSEEN, card, card_text, plural_rank
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.scoring.strength import CardSum

DECK_SIZE = 52
_CODES = np.arange(UNSEEN)
_RANK_OF = np.minimum(_CODES & 15, ACE)
rank_counts = CardSum(1 << 4 * _RANK_OF)
"""Counts a hand's cards of each rank, in four bits apiece."""
ONE_OF_EACH_RANK = sum(1 << 4 * rank for rank in range(13))
card_bits = CardSum(np.where(_CODES < SUITLESS, 1 << 13 * (_CODES >> 4 & 3) + _RANK_OF, 0))
"""Gives each card a bit of its own, and a card without a suit none."""

# A card with a suit adds a bit of its own, and 1 to the count in the top six bits. Adding a card
# to itself carries, which leaves fewer bits set than cards counted. A card without a suit adds 1
# to the count in the six bits between.
_SUITLESS_SHIFT, _COUNT_SHIFT = 52, 58
_COUNTERS = np.where(_CODES < SUITLESS, 1 << _COUNT_SHIFT, 1 << _SUITLESS_SHIFT)
_bits = CardSum((card_bits.singles[:UNSEEN] + _COUNTERS).astype(np.uint64))


def rest_of_deck(seen: Iterable[int], lowest_rank: int = 0) -> list[int]:
    """The cards that have not been seen, in the order of their codes."""
    whole = {card(rank, suit) for rank in range(lowest_rank, ACE + 1) for suit in range(4)}
    return sorted(whole.difference(seen))


@cache
def choices(cards: int, size: int) -> Array:
    """A row for each way to choose some of so many cards, with their places from low to high."""
    every = np.fromiter(chain.from_iterable(combinations(range(cards), size)), np.int64)
    return every.reshape(comb(cards, size), size)


def ranks_held_at_least(counts: Array, times: int) -> Array:
    """From `rank_counts`: the lowest of a rank's four bits is set if it comes so many times."""
    # Topped up like this, just those counts reach 8, which is the highest of their four bits.
    return (counts + (8 - times) * ONE_OF_EACH_RANK) >> 3 & ONE_OF_EACH_RANK


def check_deck(checker: Checker, cards: Array) -> None:
    """No card twice and no rank five times, as far as suits are known."""
    batch, vela = checker.batch, checker.batch.deals["vela"]
    total = batch.total(_bits(cards)) + _bits.singles.take(vela)
    suspect = np.bitwise_count(total & (1 << _SUITLESS_SHIFT) - 1) != total >> _COUNT_SHIFT
    if (total & (1 << _COUNT_SHIFT) - (1 << _SUITLESS_SHIFT)).any():
        places = batch.deal_of[:, None] * 16 + np.where(cards < UNSEEN, cards & 15, 15)
        copies = np.bincount(places.ravel(), minlength=16 * len(batch)).reshape(-1, 16)
        shared = np.flatnonzero(vela < UNSEEN)
        copies[shared, vela[shared] & 15] += 1
        suspect |= (copies[:, :13] > 4).any(axis=1)
    deals = np.flatnonzero(suspect & ~checker.bad)
    if len(deals):
        clashes = [_first_clash(batch, cards, deal) for deal in deals.tolist()]
        seats = np.array([seat for seat, _ in clashes])
        fix = "check these cards for a slip of the pen"
        checker.at(deals, batch.seats["line"][seats], lambda k: (clashes[k][1], fix), seats=seats)


def _first_clash(batch: Deals, cards: Array, deal: int) -> tuple[int, str]:
    """The seat whose card the deck cannot supply, and what is wrong."""
    vela = int(batch.deals["vela"][deal])
    holders = {vela: "the Vela"}
    copies: dict[int, Counter[str]] = defaultdict(Counter)
    if vela < UNSEEN:
        copies[vela & 15]["the Vela"] = 1
    for seat in batch.seats_of(deal):
        name = batch.player(seat)
        for code in cards[seat][cards[seat] < UNSEEN].tolist():
            if code < SUITLESS and code in holders:
                twice = f"the card {card_text(code)} is dealt twice"
                if holders[code] == name:
                    return seat, f"{twice}, both in {name}'s hand"
                other = "as the Vela" if code == vela else f"to {holders[code]}"
                return seat, f"{twice}, to {name} and {other}"
            holders[code] = name
            of_rank = copies[code & 15]
            of_rank[name] += 1
            if of_rank.total() > 4:
                cause = f"the deck has four {plural_rank(code & 15)} and {name} has a fifth"
                return seat, f"{cause} ({', '.join(f'{who} {n}' for who, n in of_rank.items())})"
    raise AssertionError("a suspect deal has a clash")
