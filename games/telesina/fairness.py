"""Testing the shuffle in Telesina: the first up card, which is dealt before anyone can fold."""

import numpy as np

from scorepad.games.telesina.codes import HAND_SIZE
from scorepad.games.telesina.hands import lowest_ranks
from scorepad.schemas.cards import UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.scoring.fairness import DealtCards, Holdings, ShuffleEvidence


def dealt_cards(batch: Deals) -> DealtCards:
    """The up card is the second that is written, unless the writer sorted the hand."""
    cards = np.ascontiguousarray(batch.seats["cards"][:, :HAND_SIZE].T)
    is_whole = (cards < UNSEEN).all(axis=0)
    steps = np.diff((cards & 15).astype(np.int8), axis=0)
    by_rank = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
    pair_first = steps[0] == 0
    is_tidy = by_rank | pair_first
    return DealtCards(
        Holdings.of(cards[1][:, None]),
        lowest_ranks(batch).astype(np.uint8),
        looks_sorted=is_whole & is_tidy,
        looks_dealt=is_whole & ~is_tidy,
    )


EVIDENCE = ShuffleEvidence(dealt_cards, hand_size=1, label=" (up card)", is_optional=True)
