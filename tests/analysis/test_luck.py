from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from scorepad import pipeline
from scorepad.analysis.luck import Luck
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.schemas.cards import ROWS
from tests import dealer, judge

SAMPLES = Path(__file__).parents[2] / "sample_data"


def test_the_parts_sum_to_net_and_each_to_zero_over_the_table(write, ask, nets):
    name = write(dealer.notebook(dealer.deals(1, 120, ["chinese"], plain=True)))
    rows = ask("luck", name)
    assert {row["player"]: row["net"] for row in rows} == nets(name)
    assert all(row["cards"] + row["play"] + row["chance"] == row["net"] for row in rows)
    for part in ("cards", "play", "chance"):
        assert abs(sum(row[part] for row in rows)) <= Decimal("0.01") * len(rows)
    assert ask("luck", name, "--player", "zoë") == [row for row in rows if row["player"] == "Zoë"]


def test_cards_and_play_are_the_values_that_advise_gives(write, ask, run):
    hands = {
        "Ann": "2h 3d 5c / 7s 8s 9d Jc Qc / Ah Ad Ac Kh Kd",
        "Bob": "4h 4d 2c / 6s 6d Tc Th 3s / Qh Qd Qs 9c 9h",
        "Cy": "Ks Kc As / 7h 7d 5h 3h 2d / Jh Jd 8h 8d 4c",
    }
    best = {name: ask("advise", hand)[0]["expected"] for name, hand in hands.items()}
    lost = {
        n: Decimal(
            run("advise", h).stdout.split("gives away ")[1].split()[0].replace("nothing.", "0")
        )
        for n, h in hands.items()
    }
    name = write("unit: 10\n" + "\n".join(f"{name}: {hand}" for name, hand in hands.items()))
    for row in ask("luck", name):
        me = row["player"]
        assert abs(row["cards"] - 10 * sum(best[me] - other for other in best.values())) < Decimal(
            "0.03"
        )
        assert abs(row["play"] - 10 * sum(other - lost[me] for other in lost.values())) < Decimal(
            "0.03"
        )
        assert (row["gives_away"], row["best_found"]) == (lost[me], 100 * (lost[me] == 0))
    (mistake,) = ask("luck", name, "--player", "Ann", "--mistakes")
    top = ask("advise", hands["Ann"])[0]
    assert (mistake["better"], mistake["gives_away"]) == (
        " / ".join(top[row] for row in ROWS),
        lost["Ann"],
    )


def every_fall(deck, seats, draws):
    if not seats:
        yield from ((vela, []) for vela in deck)
        return
    first, *rest = seats
    for drawn in combinations(deck, 0 if first["status"] else draws):
        for vela, others in every_fall([card for card in deck if card not in drawn], rest, draws):
            yield vela, [first | {"cards": first["cards"] + list(drawn)}, *others]


ALL_INS = {
    "on the Vela, with a side pot": (
        {}, 4, ["Ah Ad 9c 8s 7h", "Kh Kd Ks Qc Jc", "Th Jh Qh 9h 7s"], [5, 12, 12], "Kc",
    ),
    "two cards to come, and a fold": (
        {"lowest_rank": 8}, 3, ["Ah Ad 9c 8s 8h", "Kh Kd Qc Jc Tc", "As Ks"], [9, 9, 1], "Qd",
    ),
    "three ways, with ties and odd chips": (
        {"lowest_rank": 8, "suit_ties": "none", "chip": 2}, 3,
        ["Ah Kd Qc Js 8h", "Ad Kh Qs Jc 8d", "Ac Ks Qd Jh 9c"], [7, 7, 4], "Th",
    ),
    "four ways, with two side pots": (
        {"lowest_rank": 9}, 3,
        ["Ah Ad 9c Ts Th", "Kh Kd Qc Jc Tc", "As Ks Qs Js 9s", "Qh Qd Jh Jd 9h"], [3, 6, 9, 9], "Kc",
    ),
    "lowest against highest": (
        {"lowest_rank": 9, "chip_value": 3}, 4, ["Ah Kh Qh Jh Th", "As 9s Ts Js Kd"], [8, 8], "Qs",
    ),
    "two cards each to come": (
        {"lowest_rank": 9}, 2, ["Ah Kh Qh 9c 9d", "As 9s Ts Tc Kd"], [8, 8], "Jd",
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


def test_what_cannot_be_judged_is_counted_and_said(write, run, ask):
    name = write("""
        deal no-suits
        Ann: A98 / KK762 / 555QJ
        Bob: foul
        deal bare
        result: Ann 1, Bob -1
        deal no-rounds
        Ann: Ah Kd 9c 8s 7h, all-in 2
        Bob: As Kc 9d 8h Js, in 2
        vela: Qd
        deal no-all-in
        Ann: in 5
        Bob: folded, in 3
    """)
    assert run("luck", name).stderr.count("Not judged") == 3
    found = [
        (r["player"], r["deals"], r["net"], r["play"], r["chance"], r["unjudged"])
        for r in ask("luck", name)
    ]
    assert found == [("Ann", 1, 3, 3, 0, 1), ("Bob", 1, -3, -3, 0, 1)]


def test_a_players_deals_sum_to_their_row():
    batches = pipeline.run(sources.find([SAMPLES / "chinese", SAMPLES / "telesina"]), ReadOptions())
    outcomes = [(o, np.ones(len(o.deals), bool)) for b in batches for o in b.scored.outcomes]
    luck = Luck(outcomes, ["Ann"], by_deal=True)
    deals, rows = luck.deals().to_pylist(), luck.table().to_pylist()
    assert {deal["player"] for deal in deals} == {"Ann"}
    assert [row["game"] for row in rows] == ["chinese", "telesina"]
    for row in rows:
        own = [deal for deal in deals if deal["game"] == row["game"]]
        assert len({deal["number"] for deal in own}) == row["deals"]
        for part in ("net", "cards", "play", "chance"):
            assert abs(sum(deal[part] or 0 for deal in own) - (row[part] or 0)) <= Decimal("0.01")
        assert all(d["expected"] == d["net"] - (d["cards"] or 0) - d["chance"] for d in own)
    with pytest.raises(ValueError, match="by_deal"):
        Luck([]).deals()
