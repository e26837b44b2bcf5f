from collections import Counter
from decimal import Decimal
from math import comb
from random import Random

import numpy as np
import pytest

from scorepad.analysis.fairness.counts import _chance_of_same_ranks
from scorepad.analysis.fairness.shuffle import fairness
from scorepad.games.chinese.fairness import EVIDENCE
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.scoring.fairness import Holdings

RANKS, SUITS, NAMES = "23456789TJQKA", "scdh", ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay"]
DECK = [rank + suit for rank in RANKS for suit in SUITS]
CHINESE = "session,deal,player,cards,result,surrender\n"
TELESINA = "session,deal,player,cards,put_in,status,lowest_rank\n"


def shuffles(seed, count, players=4, deck=DECK, size=13, keep=lambda hands: True):
    random, deals = Random(seed), []
    while len(deals) < count:
        cards = random.sample(deck, players * size)
        hands = [cards[at : at + size] for at in range(0, len(cards), size)]
        if keep(hands):
            deals.append(hands)
    return deals


def aces(hand):
    return sum(card[0] == "A" for card in hand)


def in_full(hand):
    return " / ".join(" ".join(row) for row in (hand[:3], hand[3:8], hand[8:]))


def suits_for_flushes(hand):
    """As a table does that sets every flush it can, and writes no other suits."""
    longest, length = Counter(card[1] for card in hand).most_common(1)[0]
    ranks = "".join(card[0] for card in sorted(hand, key=lambda card: card[1] == longest))
    return f"{ranks[:3]} / {ranks[3:8]} / {ranks[8:]}{longest if length >= 5 else ''}"


def gives_up_without_an_ace(hand):
    return in_full(hand) if aces(hand) else "surrender"


def chinese(deals, written=in_full, session="night", names=NAMES):
    return "".join(
        f"{session},{number},{name},{written(hand)},,1\n"
        for number, hands in enumerate(deals, 1)
        for name, hand in zip(names, hands, strict=False)
    )


def telesina(deals, written=" ".join, session="night", lowest=7):
    """All fold to Ann, so that no showdown asks for more cards than are written."""
    return "".join(
        f"{session},{number},{name},{written(hand)},1,{'' if name == 'Ann' else 'folded'},{lowest}\n"
        for number, hands in enumerate(deals, 1)
        for name, hand in zip(NAMES, hands, strict=False)
    )


def short_deck(lowest):
    return DECK[4 * (lowest - 2) :]


def flags(rows):
    return {(row["player"], row["test"]) for row in rows if row["flagged"]}


def row_of(rows, player, test):
    (row,) = [row for row in rows if (row["player"], row["test"]) == (player, test)]
    return row


def said(result):
    return " ".join(result.output.split())


@pytest.fixture
def ledger(write):
    return lambda rows, header=CHINESE, name="ledger.csv": write(header + rows, name)


def test_of_200_fair_ledgers_at_most_2_percent_are_flagged(ledger):
    styles = [in_full, in_full, suits_for_flushes, gives_up_without_an_ace]
    closed = [
        chinese(
            shuffles(seed, 40 if seed < 100 else 120, 2 + seed % 3), styles[seed % 4], f"L{seed}"
        )
        for seed in range(150)
    ]
    stud = [
        telesina(shuffles(seed, 100, 2 + seed % 5, short_deck(7), 2), session=f"L{seed}")
        for seed in range(150, 200)
    ]
    files = ledger("".join(closed)), ledger("".join(stud), TELESINA, "stud.csv")
    batches = read_and_score(sources.find(files), ReadOptions())
    outcomes = [outcome for batch in batches for outcome in batch.scored.outcomes]
    sessions = [outcome.batch.deals.words("session") for outcome in outcomes]
    found = [
        fairness(
            (outcome, own.spread([name == f"L{seed}" for name in own.words], bool))
            for outcome, own in zip(outcomes, sessions, strict=True)
        )
        for seed in range(200)
    ]
    assert [each.deals for each in found] == [40] * 100 + [120] * 50 + [100] * 50
    assert sum(each.is_flagged for each in found) <= 4


@pytest.mark.parametrize("written", [in_full, suits_for_flushes])
@pytest.mark.parametrize("wanted", [{1, 2, 3, 4}, {1}], ids=["any aces", "exactly one"])
def test_an_ace_in_each_of_300_hands_is_flagged_and_nobody_else_is_favoured(
    ledger, ask, wanted, written
):
    deals = shuffles(1, 300, keep=lambda hands: aces(hands[1]) in wanted)
    rows = ask("fairness", ledger(chinese(deals, written)), status=1)
    assert {r["player"] for r in rows if r["flagged"] and r["observed"] > r["expected"]} == {"Bob"}
    chance = 1 - comb(48, 13) / comb(52, 13)
    assert row_of(rows, "Bob", "hands with an ace") == {
        "player": "Bob",
        "test": "hands with an ace",
        "deals": 300,
        "observed": 300,
        "expected": Decimal(f"{300 * chance:.2f}"),
        "p_value": Decimal(f"{2 * chance**300:.2g}"),
        "flagged": True,
    }


def test_a_flag_is_explained_and_a_name_stays_text(ledger, run):
    deals = shuffles(1, 300, keep=lambda hands: aces(hands[0]))
    name = ledger(chinese(deals, names=["=Ann", *NAMES[1:]]))
    text = said(run("fairness", name, status=1))
    assert "=Ann was dealt too many aces" in text and "It does not prove cheating" in text
    assert "'=Ann,aces,300," in run("fairness", name, "--format", "csv", status=1).stdout


def made_hands(hand):
    def has_run(cards):
        held = {card[0] for card in cards}
        return any(set(("A" + RANKS)[low : low + 5]) <= held for low in range(10))

    most, next_most = sorted(Counter(card[0] for card in hand).values())[:-3:-1]
    by_suit = [[card for card in hand if card[1] == suit] for suit in SUITS]
    return {
        "aces": aces(hand),
        "hands with an ace": aces(hand) > 0,
        "high cards": sum(card[0] in "JQKA" for card in hand),
        **dict(zip(["spades", "clubs", "diamonds", "hearts"], map(len, by_suit), strict=True)),
        "hands with a straight": has_run(hand),
        "hands with a flush": max(map(len, by_suit)) >= 5,
        "hands with a full house": most >= 3 and next_most >= 2,
        "hands with four of a kind": most == 4,
        "hands with a straight flush": any(map(has_run, by_suit)),
    }


def test_every_count_is_what_a_plain_count_gives(ledger, ask):
    deals = shuffles(2, 400, players=3)
    rows = ask("fairness", ledger(chinese(deals)))
    for seat, name in enumerate(NAMES[:3]):
        totals = Counter()
        for hands in deals:
            totals.update(made_hands(hands[seat]))
        assert {row["test"]: row["observed"] for row in rows if row["player"] == name} == totals
    dealt = Counter(card for hands in deals for hand in hands for card in hand)
    assert {card: row_of(rows, None, f"card {card}")["observed"] for card in DECK} == dealt
    assert row_of(rows, None, "card Ah")["expected"] == 300
    assert row_of(rows, None, "rank 5")["expected"] == 1200
    assert row_of(rows, "Cy", "high cards")["expected"] == 1600


def test_the_odds_of_made_hands_agree_with_dealing():
    codes = np.array([16 * suit + rank for suit in range(4) for rank in range(13)], np.uint8)
    decks = np.random.default_rng(3).permuted(np.tile(codes, (200_000, 1)), axis=1)
    hands = Holdings.of(decks[:, :13])
    for trait in EVIDENCE.made_hands:
        chance = trait.odds(0)[1]
        assert (
            abs(trait.in_each(hands).mean() - chance) < 4 * (chance * (1 - chance) / 200_000) ** 0.5
        )
    odds = {trait.name: trait.odds(0)[1] for trait in EVIDENCE.made_hands}
    quads = 13 * comb(48, 9) - comb(13, 2) * comb(44, 5) + comb(13, 3) * 40
    assert odds["hands with four of a kind"] == pytest.approx(quads / comb(52, 13))


def test_the_chance_that_two_deals_have_the_same_ranks():
    # With a card each, two players hold a given pair in 4 * 3 ways and two given ranks in 4 * 4.
    assert _chance_of_same_ranks(1, 1) == pytest.approx(1 / 13)
    assert _chance_of_same_ranks(2, 1) == pytest.approx((13 * 12**2 + 156 * 16**2) / (52 * 51) ** 2)
    assert _chance_of_same_ranks(4, 13) == _chance_of_same_ranks(3, 13)


def test_surrendering_poor_hands_does_not_look_like_luck(ledger, ask, run):
    deals = shuffles(4, 500, players=3)
    name = ledger(chinese(deals, gives_up_without_an_ace))
    row = row_of(ask("fairness", name), "Ann", "hands with an ace")
    assert row["observed"] == row["deals"] == sum(aces(hands[0]) > 0 for hands in deals)
    hidden = sum(not aces(hand) for hands in deals for hand in hands)
    assert f"Not shown: the cards of {hidden} hands." in said(run("fairness", name))


def test_nor_does_writing_only_the_result_of_dull_deals(ledger, ask, run):
    deals = shuffles(5, 400, players=2)
    rows = chinese([hands for hands in deals if aces(hands[0])])
    dull = sum(not aces(hands[0]) for hands in deals)
    rows += "".join(f"night,b{n},Ann,,-1,1\nnight,b{n},Bob,,1,1\n" for n in range(dull))
    rows += "other night,1,Ann,,-1,1\nother night,1,Bob,,1,1\n"
    text = said(run("fairness", ledger(rows)))
    assert (
        f"the cards of {2 * dull} hands" in text and "Not used: 1 deal with only a result" in text
    )


def test_one_hidden_hand_of_four_is_worked_out_from_the_others(ledger, ask):
    deals = shuffles(6, 100)
    hiding = [[*hands[:3], None] for hands in deals]
    shown = ask("fairness", ledger(chinese(deals)))
    assert ask("fairness", ledger(chinese(hiding, lambda h: in_full(h) if h else "foul"))) == shown


def test_suits_count_only_in_sessions_that_write_them_all(ledger, ask, run):
    name = ledger(
        chinese(shuffles(7, 300), suits_for_flushes) + chinese(shuffles(8, 50), session="tidy")
    )
    rows = ask("fairness", name, "--allow=missing-suit")
    assert row_of(rows, "Ann", "aces")["deals"] == 350
    assert row_of(rows, "Ann", "hands with a flush")["deals"] == 50
    assert "Used for ranks only: 300 deals" in said(run("fairness", name, "--allow=missing-suit"))


def test_a_card_that_comes_too_often_and_one_that_is_missing(ledger, ask):
    deck = [card for card in DECK if card != "2c"]
    deals = shuffles(9, 60, 2, deck, keep=lambda hands: "9h" in hands[0] + hands[1])
    assert flags(ask("fairness", ledger(chinese(deals)), status=1)) >= {
        (None, "card 9h"),
        (None, "card 2c"),
    }


def test_a_hand_that_comes_again_to_another_player(ledger, ask):
    deals = shuffles(10, 100, players=2)
    others = [card for card in DECK if card not in deals[0][0]]
    deals.append([Random(1).sample(others, 13), deals[0][0][::-1]])
    rows = ask("fairness", ledger(chinese(deals)), status=1)
    assert flags(rows) == {(None, "same hand again")}
    chance = (101 * 101 - 101) / comb(52, 13)
    assert row_of(rows, None, "same hand again")["p_value"] == Decimal(f"{chance:.2g}")


def test_a_deal_that_comes_again_to_other_players_is_found_without_suits(ledger, ask):
    deals = shuffles(11, 100)
    rows = chinese([*deals, deals[5][::-1]], suits_for_flushes)
    assert flags(ask("fairness", ledger(rows), status=1)) == {(None, "same deal again")}


def test_a_night_that_was_entered_twice_counts_once(ledger, ask, run):
    deals = shuffles(12, 50)
    once = ask("fairness", ledger(chinese(deals)))
    name = ledger(chinese(deals) + chinese(deals, session="copy"))
    assert ask("fairness", name) == once
    assert "Not used: 50 deals in which the same players" in said(run("fairness", name))


def test_telesina_uses_the_first_up_card_and_each_deals_own_deck(ledger, ask):
    def ann_shows_an_ace(hands):
        return hands[0][1][0] == "A"

    rows = telesina(shuffles(13, 24, 2, short_deck(9), 5, ann_shows_an_ace), lowest="players")
    rows += telesina(
        shuffles(14, 36, 5, short_deck(6), 5, ann_shows_an_ace), session="b", lowest="players"
    )
    found = ask("fairness", ledger(rows, TELESINA), status=1)
    row = row_of(found, "Ann", "aces (up card)")
    assert (row["observed"], row["expected"], row["flagged"]) == (60, 24 / 6 + 36 / 9, True)
    assert row["p_value"] == Decimal(f"{2 * 6.0**-24 * 9.0**-36:.2g}")
    assert row_of(found, None, "rank 6 (up card)")["deals"] == 36
    assert (None, "rank A (up card)") in flags(found)


@pytest.mark.parametrize(
    ("written", "why"),
    [
        (
            lambda hand: " ".join(sorted(hand, key=DECK.index, reverse=True)),
            "whose hands look sorted",
        ),
        (
            lambda hand: " ".join(hand) if hand[1][0] in "JQKA" else "",
            "in which many up cards were not",
        ),
    ],
)
def test_telesina_sessions_whose_up_cards_cannot_be_trusted_are_left_out(ledger, run, written, why):
    rows = telesina(shuffles(15, 200, 4, short_deck(7), 5), written)
    text = said(run("fairness", ledger(rows, TELESINA)))
    assert "Nothing was tested" in text and f"Not used: 200 deals from sessions {why}" in text


def test_short_sessions_are_judged_together(ledger, run):
    def if_high(hand):
        return " ".join(hand) if hand[1][0] in "JQKA" else ""

    deals = shuffles(16, 400, 2, short_deck(7), 2)
    rows = "".join(telesina([hands], if_high, f"s{n}") for n, hands in enumerate(deals))
    assert "Nothing was tested" in said(run("fairness", ledger(rows, TELESINA)))


def test_open_face_is_not_used(write, run, ask):
    name = write("game: open-face\nAnn: KK2 / 34567 / 999TT\nBob: A83 / JJ752 / 8TJQ9\n")
    assert "Not used: 1 deal of Open Face" in said(run("fairness", name))
    assert ask("fairness", name) == []


def test_too_few_deals_get_no_all_clear(ledger, run):
    few = said(run("fairness", ledger(chinese(shuffles(17, 12)))))
    assert "there are too few deals to tell" in few and "for Ann, Bob, Cy and Dee" in few
    many = said(run("fairness", ledger(chinese(shuffles(17, 200)))))
    assert "Nothing is flagged in 200 deals." in many and "oo few" not in many


def test_the_database_and_the_filters_give_what_the_files_do(ledger, ask, run):
    fair = chinese(shuffles(18, 60, 3), gives_up_without_an_ace, "fair")
    rigged = chinese(shuffles(19, 200, keep=lambda hands: aces(hands[0])), session="rigged")
    stud = ledger(telesina(shuffles(20, 30, 3, short_deck(8), 5), lowest=8), TELESINA, "stud.csv")
    name = ledger(fair + rigged)
    rows = ask("fairness", name, stud, status=1)
    run("import", name, stud)
    assert ask("fairness", status=1) == rows
    assert ask("fairness", "--player", "ann", status=1) == [
        r for r in rows if r["player"] in ("Ann", None)
    ]
    assert ask("fairness", "--game", "telesina") == ask("fairness", stud)
    alone = ask("fairness", ledger(fair, name="fair.csv"))
    assert ask("fairness", name, "--session", "fair") == alone
