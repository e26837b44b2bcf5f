"""What holds in every game: the deck, that a deal's cards came from one, and its players."""

from collections import Counter, defaultdict

import numpy as np

from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import ACE, SUITLESS, UNSEEN, card_text, plural_rank
from scorepad.schemas.problems import Checker
from scorepad.scoring.strength import CardSum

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
_bits = CardSum(
    np.array(
        [1 << _COUNT_SHIFT | 1 << 13 * (code >> 4) + min(code & 15, 12) for code in range(SUITLESS)]
        + [1 << _SUITLESS_SHIFT] * (UNSEEN - SUITLESS),
        np.uint64,
    )
)


def ranks_held_at_least(counts: Array, times: int) -> Array:
    """From `rank_counts`: the lowest of a rank's four bits is set if it comes so many times."""
    # Topped up like this, just those counts reach 8, which is the highest of their four bits.
    return (counts + (8 - times) * ONE_OF_EACH_RANK) >> 3 & ONE_OF_EACH_RANK


def check_players(checker: Checker, most: int, title: str) -> None:
    """A deal has from two to `most` players, and none of them twice."""
    batch = checker.deals
    sizes = batch.deals["size"]
    places = batch.deal_of << 32 | batch.seats["player"]
    # At a table of the usual size, a player's two seats are only a few rows apart.
    if sizes.max() > most or any((places[n:] == places[:-n]).any() for n in range(1, sizes.max())):
        again = np.ones(len(places), bool)
        again[np.unique(places, return_index=True)[1]] = False
        fix = "check the name, or whether a new deal should begin here"
        checker.in_seats(again, lambda seat: (f"{batch.player(seat)} is in this deal twice", fix))
    checker.in_deals(
        sizes == 1,
        lambda deal: (
            f"{batch.player(batch.starts[deal])} is the only player",
            "a deal needs two or more: add the others, or check its label",
        ),
    )
    checker.in_deals(
        sizes > most,
        lambda deal: (
            f"it has {sizes[deal]:,} players and {title} takes at most {most:,}",
            "check whether a new deal should begin among them",
        ),
    )


def check_deck(checker: Checker, cards: Array) -> None:
    """No card twice and no rank five times, as far as suits are known."""
    batch = checker.deals
    total = batch.total(_bits(cards)) + _bits.singles.take(batch.deals["vela"])
    counted = total >> np.uint64(_COUNT_SHIFT)
    suspect = np.bitwise_count(total & np.uint64((1 << _SUITLESS_SHIFT) - 1)) != counted
    vela = batch.deals["vela"]
    if (total & np.uint64((1 << _COUNT_SHIFT) - (1 << _SUITLESS_SHIFT))).any():
        places = batch.deal_of[:, None] * 16 + np.where(cards < UNSEEN, cards & 15, 15)
        copies = np.bincount(places.ravel(), minlength=16 * len(batch)).reshape(-1, 16)
        shared = np.flatnonzero(vela < UNSEEN)
        copies[shared, vela[shared] & 15] += 1
        suspect |= (copies[:, :13] > 4).any(axis=1)
    deals = np.flatnonzero(suspect & ~checker.bad)
    if len(deals):
        clashes = [_first_clash(checker, cards, deal) for deal in deals.tolist()]
        seats = np.array([seat for seat, _ in clashes])
        fix = "check these cards for a slip of the pen"
        checker.at(deals, batch.seats["line"][seats], lambda k: (clashes[k][1], fix), seats=seats)


def _first_clash(checker: Checker, cards: Array, deal: int) -> tuple[int, str]:
    """The seat whose card the deck cannot supply, and what is wrong."""
    batch = checker.deals
    vela = int(batch.deals["vela"][deal])
    holders = {vela: "the Vela"}
    copies: dict[int, Counter[str]] = defaultdict(Counter)
    if vela < UNSEEN:
        copies[vela & 15]["the Vela"] = 1
    for seat in batch.seats_of(deal):
        name = batch.player(seat)
        for code in cards[seat][cards[seat] < UNSEEN].tolist():
            if code < SUITLESS and code in holders:
                both = f"both in {name}'s hand"
                if holders[code] != name:
                    both = f"to {name} and {'as' if holders[code] == 'the Vela' else 'to'} "
                    both += holders[code]
                return seat, f"the card {card_text(code)} is dealt twice, {both}"
            holders[code] = name
            of_rank = copies[code & 15]
            of_rank[name] += 1
            if of_rank.total() > 4:
                cause = f"the deck has four {plural_rank(code & 15)} and {name} has a fifth"
                return seat, f"{cause} ({', '.join(f'{who} {n}' for who, n in of_rank.items())})"
    raise AssertionError("a suspect deal has a clash")
