from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest

from sample_data.betting import BettingRules, play
from sample_data.deal import shuffled_deck
from scorepad.analysis.luck import Luck
from scorepad.games.telesina import all_in
from scorepad.games.telesina.all_in_count import AllInCards
from scorepad.games.telesina.hands import SUIT_MASKS
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.schemas.cards import UNSEEN, card_text
from tests import judge

CODES = {card_text(code): code for code in range(UNSEEN)}
DECK = [rank + suit for rank in "789TJQKA" for suit in "hdcs"]


def shoving_in(wanted):
    """Players check and call until this round. Then they go all-in, or one in four folds."""
    return lambda _, number: (0.25, 1, 1) if number == wanted else (0, 0, 0)


def all_in_deal(random, players, last_round):
    """A deal in which two or more are all-in in this round. Their stacks differ."""
    names = random.sample(["Ann", "Bob", "Cy", "Dee", "Zoë", "Marco"], players)
    while True:
        deck, stacks = shuffled_deck(random, "789TJQKA"), random.sample(range(20, 200), players)
        played = play(random, stacks, deck[1::5], BettingRules(), shoving_in(last_round))
        if players - len(played.folded) > 1 and played.moves[-1].round == last_round:
            break
    lines = [f"deal\nvela: {deck[-1]}"]
    for seat, name in enumerate(names):
        cards = deck[5 * seat :][: played.cards_dealt(seat)]
        lines.append(f"{name}: {' '.join(cards)}, stack {stacks[seat]}")
    lines += [f"round {number}: {moves}" for number, moves in played.rounds(names).items()]
    return "\n".join(lines)


def every_fall(deck, seats, draws, velas=1):
    if not seats:
        yield from ((vela, []) for vela in (deck if velas else [None]))
        return
    first, *rest = seats
    for drawn in combinations(deck, 0 if first["status"] else draws):
        for vela, others in every_fall(
            [card for card in deck if card not in drawn], rest, draws, velas
        ):
            yield vela, [first | {"cards": first["cards"] + list(drawn)}, *others]


ALL_INS = {
    "on the Vela, with a side pot": (
        {}, 4, ["Ah Ad 9c 8s 7h", "Kh Kd Ks Qc Jc", "Th Jh Qh 9h 7s"], [5, 12, 12], "Kc",
    ),
    "two cards to come, and a fold": (
        {"lowest_rank": 9}, 3, ["Ah Ad 9c 9s 9h", "Kh Kd Qc Jc Tc", "As Ks Td Jh", "Ac Qh Qs 9d"],
        [9, 9, 1, 1], "Qd",
    ),
    "three ways, with ties and odd chips": (
        {"lowest_rank": 9, "suit_ties": "none", "chip": 2}, 3,
        ["Ah Kd Qc Js 9h", "Ad Kh Qs Jc 9d", "Ac Ks Qd Jh 9c", "As Kc Qh Jd", "Ts Tc"],
        [7, 7, 4, 1, 1], "Th",
    ),
    "four ways, with two side pots": (
        {"lowest_rank": 9}, 3,
        ["Ah Ad 9c Ts Th", "Kh Kd Qc Jc Tc", "As Ks Qs Js 9s", "Qh Qd Jh Jd 9h", "Td 9d"],
        [3, 6, 9, 9, 1], "Kc",
    ),
    "lowest against highest": (
        {"lowest_rank": 9, "chip_value": 3}, 4, ["Ah Kh Qh Jh Th", "As 9s Ts Js Kd"], [8, 8], "Qs",
    ),
    "two cards each to come": (
        {"lowest_rank": 9}, 2,
        ["Ah Kh Qh 9c 9d", "As 9s Ts Tc Kd", "Ac Ad Kc", "Ks Qc Qd", "Jc Td 9h", "Qs Js Th"],
        [8, 8, 1, 1, 1, 1], "Jd",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", ALL_INS)
def test_all_in_shares_equal_a_plain_enumeration(write, ask, monkeypatch, name):
    rules, last_round, hands, stakes, vela = ALL_INS[name]
    monkeypatch.setattr(judge, "telesina_hand", _remembered(judge.telesina_hand))
    seats = [
        {"cards": hand.split(), "put": put, "status": "folded" if put == 1 else None}
        for hand, put in zip(hands, stakes, strict=True)
    ]
    lines = [f"{key}: {value}" for key, value in (rules | {"ante": 1, "bring_in": 0}).items()]
    lines += [
        f"P{s}: {hand}, stack {put if put > 1 else 9}"
        for s, (hand, put) in enumerate(zip(hands, stakes, strict=True))
    ]
    moves = ", ".join(f"P{s} {'all-in' if put > 1 else 'folds'}" for s, put in enumerate(stakes))
    rows = ask("luck", write("\n".join([*lines, f"vela: {vela}", f"round {last_round}: {moves}"])))

    known = [seat | {"cards": seat["cards"][: last_round + 1]} for seat in seats]
    deck = [r + s for r in judge.RANKS[rules.get("lowest_rank", 7) - 2 :] for s in "hdcs"]
    deck = [card for card in deck if not any(card in seat["cards"] for seat in known)]
    falls = [
        judge.telesina_chips(full, v, rules) for v, full in every_fall(deck, known, 4 - last_round)
    ]
    actual = judge.telesina_chips(seats, vela, rules)
    for row in rows:
        seat = int(row["player"][1])
        chance = (
            actual[seat] - Fraction(sum(fall[seat] for fall in falls), len(falls))
        ) * rules.get("chip_value", 1)
        assert (row["chance"], row["cards"]) == (round(chance, 2), None)
        assert row["play"] + row["chance"] == row["net"]
    assert len(rows) == len(seats)


def _remembered(function):
    found = {}

    def remembering(cards, *rest):
        key = frozenset(cards)
        if key not in found:
            found[key] = function(cards, *rest)
        return found[key]

    return remembering


def layout_of(held, deck, velas, suit_ties):
    codes = np.array([[CODES[card] for card in own] for own in held], np.uint8)
    rest = np.array(sorted(CODES[card] for card in deck), np.uint8)
    return AllInCards(codes, rest, velas, 5, SUIT_MASKS[suit_ties])


def pots_of(stakes):
    """From stakes in whole chips, of which the two highest are equal."""
    levels = sorted(set(stakes))
    return [
        all_in.Pot(
            100 * (level - below) * sum(s >= level for s in stakes), np.array(stakes) >= level
        )
        for below, level in zip([0, *levels], levels, strict=False)
    ]


@pytest.mark.parametrize("velas", [0, 1])
@pytest.mark.parametrize(
    ("stakes", "seen", "left"),
    [([5, 5], 2, 7), ([5, 5], 3, 6), ([7, 3, 7], 3, 7), ([2, 9, 5, 9], 4, 5), ([3] * 5, 4, 6)],
)
def test_counting_equals_a_plain_enumeration_of_a_short_deck(
    monkeypatch, velas, stakes, seen, left
):
    monkeypatch.setattr(judge, "telesina_hand", _remembered(judge.telesina_hand))
    random = Random(f"{velas}{stakes}{seen}")
    rules = {"suit_ties": random.choice(list(SUIT_MASKS))}
    # Cards of few ranks make for many ties.
    cards = random.sample(DECK[-(len(stakes) * seen + left) :], len(stakes) * seen + left)
    held, deck = [cards[left + at * seen :][:seen] for at in range(len(stakes))], cards[:left]
    seats = [
        {"cards": own, "put": put, "status": None} for own, put in zip(held, stakes, strict=True)
    ]
    falls = [
        judge.telesina_chips(full, vela, rules)
        for vela, full in every_fall(deck, seats, 5 - seen, velas)
    ]
    expected = [
        100 * (put + sum(f[at] for f in falls) / len(falls)) for at, put in enumerate(stakes)
    ]
    layout = layout_of(held, deck, velas, rules["suit_ties"])
    assert all_in.shares(layout, pots_of(stakes), 100) == (expected, None)


def test_a_sample_lies_within_its_margin_of_the_count():
    random, errors = Random(1), []
    for _ in range(30):
        stakes, seen = random.choice([([5, 5], 3), ([7, 3, 7], 4), ([9, 9, 4], 4)])
        cards, velas = random.sample(DECK, 32), random.choice([0, 1, 1])
        held = [cards[at * seen :][:seen] for at in range(len(stakes))]
        layout = layout_of(
            held, cards[len(stakes) * seen :], velas, random.choice(list(SUIT_MASKS))
        )
        counted = all_in.counted_shares(layout, pots_of(stakes), 100)
        sampled = all_in.sampled_shares(layout, pots_of(stakes), 100)
        assert sum(sampled.expected) == 100 * sum(stakes)
        assert 1.96 * np.sqrt(sampled.variance.max()) <= sum(stakes)
        errors.append((sampled.expected[0] - counted.expected[0]) / np.sqrt(sampled.variance[0]))
    assert np.mean(np.abs(errors) > 1.96) <= 0.1
    assert np.abs(errors).max() < 4
    # The margin is not idly wide either.
    assert np.std(errors) > 0.6


@pytest.fixture
def night(write):
    """Early all-ins of three to six players, in two sessions."""
    random = Random(7)
    deals = [all_in_deal(random, 3 + deal % 4, 1 + deal % 2) for deal in range(8)]
    return write("\n".join(["ante: 1", "session: one", *deals[:3], "session: two", *deals[3:]]))


def test_no_all_in_is_too_large_and_a_sample_is_said_with_its_margin(night, run, ask, nets):
    rows, remarks = ask("luck", night), run("luck", night).stderr
    assert {row["player"]: row["net"] for row in rows} == nets(night)
    assert all(row["play"] + row["chance"] == row["net"] for row in rows)
    assert "a sample of 10,000" in remarks
    assert f"by {max(row['sample_margin'] for row in rows)} (95%)" in remarks


def test_chance_sums_to_exactly_zero_in_every_deal(night):
    batch, *_ = read_and_score(sources.find([night]), ReadOptions())
    luck = Luck([(batch.scored.outcomes[0], np.ones(8, bool))], by_deal=True)
    totals = luck.deals().group_by("number").aggregate([("chance", "sum"), ("chance", "max")])
    assert totals["chance_sum"].to_pylist() == [0] * 8
    assert min(totals["chance_max"].to_pylist()) > 0


def test_a_sample_depends_on_nothing_but_its_deal(night, write, run, ask):
    rows = ask("luck", night)
    run("import", night)
    assert ask("luck") == rows
    assert ask("luck", "--player", "Bob") == [row for row in rows if row["player"] == "Bob"]
    later = Path(night).read_text("utf-8").split("session: two")[1]
    assert ask("luck", "--session", "two") == ask("luck", write(f"ante: 1{later}", "later.txt"))


def test_an_all_in_of_two_with_52_cards_is_sampled_near_its_count(write, ask):
    name = write("""
        lowest_rank: 2
        ante: 1
        bring_in: 0
        Ann: Ah Ad 9c 4s 2d, stack 100
        Bob: As Ac 7h 5c 3s, stack 100
        vela: Qd
        round 1: Ann all-in, Bob calls
        suit_ties: none
    """)
    ann = next(row for row in ask("luck", name) if row["player"] == "Ann")
    # With no suit above another, the two pairs of aces have the same odds.
    assert abs(ann["play"]) <= ann["sample_margin"] <= Decimal(2)
    assert ann["net"] == 100


def test_an_all_in_with_unseen_cards_or_a_deck_that_runs_out_is_not_judged(write, run):
    hands = ["Ah Ad", "Kh Kd", "Qh Qd", "Jh Jd", "Th Td"]
    players = [f"P{seat}: {hand}, stack 5, mucked" for seat, hand in enumerate(hands)]
    moves = "round 1: " + ", ".join(f"P{seat} all-in" for seat in range(5))
    deal = "\n".join(["lowest_rank: 9", "ante: 1", "bring_in: 0", *players, moves])
    deal = deal.replace("mucked", "won", 1)
    assert "too few cards to finish" in run("luck", write(deal)).stderr
    assert "not all known" in run("luck", write(deal.replace("Kh Kd", "?? Kd"))).stderr
