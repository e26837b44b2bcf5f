from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
from phevaluator import evaluate_cards

from scorepad.games.telesina.hands import TELESINA_ORDER
from scorepad.schemas.cards import card, card_text
from scorepad.scoring import strength
from scorepad.scoring.words import hand_words
from tests import judge


def every_hand(lowest, size=5):
    """Each card is added to every shorter hand whose cards all come before it."""
    deck = np.array(
        sorted(card(rank, suit) for rank in range(lowest, 13) for suit in range(4)), np.uint8
    )
    hands = deck[:, None]
    for _ in range(size - 1):
        hand, last = np.nonzero(hands[:, -1:] < deck)
        hands = np.column_stack([hands[hand], deck[last]])
    return hands


def census(strengths, order):
    return np.bincount(strength.categories(strengths, order), minlength=9).tolist()


def test_all_2598960_hands_fall_into_the_known_categories():
    strengths = strength.evaluate(every_hand(0))
    known = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
    assert census(strengths, strength.STANDARD_ORDER) == known
    assert len(np.unique(strengths)) == 7462


def test_all_201376_telesina_hands_fall_into_the_known_categories():
    # 8 ranks give 56 sets of five, of which 5 are straights: 51 x 1020, 5 x 1020, 51 x 4, 5 x 4.
    strengths = strength.evaluate(every_hand(5), TELESINA_ORDER, 5)
    known = [52020, 107520, 24192, 10752, 5100, 204, 1344, 224, 20]
    assert census(strengths, TELESINA_ORDER) == known
    assert sum(known) == 201376


def test_a_front_knows_only_high_card_pair_and_three_of_a_kind():
    found = census(strength.evaluate(every_hand(0, 3)), strength.STANDARD_ORDER)
    assert found == [18304, 3744, 0, 52, 0, 0, 0, 0, 0]


def test_every_distinct_hand_ranks_as_phevaluator_ranks_it():
    hands = every_hand(0)
    _, examples = np.unique(strength.evaluate(hands), return_index=True)
    theirs = [evaluate_cards(*map(card_text, hand)) for hand in hands[examples].tolist()]
    assert theirs == list(range(7462, 0, -1))


def test_fronts_and_fives_share_one_order_with_the_judge():
    random = Random(1)
    deck = [card(rank, suit) for rank in range(8, 13) for suit in range(4)]
    hands = [random.sample(deck, random.choice([3, 5])) for _ in range(300)]
    ours = [int(strength.evaluate(np.array([hand], np.uint8))[0]) for hand in hands]
    theirs = [judge.hand(list(map(card_text, hand))) for hand in hands]
    verdicts = Counter(
        ((ours[a] > ours[b], ours[a] == ours[b]), (theirs[a] > theirs[b], theirs[a] == theirs[b]))
        for a, b in combinations(range(len(hands)), 2)
    )
    assert len(verdicts) == 3
    assert all(one == other for one, other in verdicts)


def test_hands_are_named_as_players_name_them():
    names = {
        "9h 9d 9c 5s 5d": "nines full of fives",
        "Ah 2d 3c 4s 5d": "a straight, five high",
        "Ah Kh Qh Jh Th": "a royal flush",
        "6h 6d 2c 2s Ad": "two pair, sixes and twos",
        "Kh 9h 7h 4h 2h": "a flush, king high",
    }
    for text, words in names.items():
        cards = [card(judge.RANKS.index(c[0]), judge.SUITS.index(c[1])) for c in text.split()]
        assert hand_words(int(strength.evaluate(np.array([cards], np.uint8))[0])) == words
